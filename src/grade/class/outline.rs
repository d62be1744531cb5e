//! Tells which of one student's files make one program, from what each says of the others.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use sprague_judge::language::{Languages, words};

use super::{File, extension, stem};

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx"].contains(&extension(path).as_str())
}

/// For each file, the files that it brings in, directly or not.
pub fn parts(files: &[Outline]) -> Vec<Vec<usize>> {
    let direct = |whole: &Outline| {
        let mut all: Vec<usize> =
            (0..files.len()).rev().filter(|&it| whole.brings_in(&files[it])).collect();
        let beside = all.iter().map(|&it| &files[it]).filter(|it| it.folder == whole.folder);
        let beside: HashSet<&str> = beside.map(|it| &*it.name).collect();
        all.retain(|&it| files[it].folder == whole.folder || !beside.contains(&*files[it].name));
        all
    };
    let direct: Vec<Vec<usize>> = files.iter().map(direct).collect();
    let reach = |start: usize| {
        let place = |at: usize| (&files[at].folder, &files[at].name);
        let (mut found, mut places) = (vec![start], HashSet::from([place(start)]));
        let mut next = 0;
        while let Some(&whole) = found.get(next) {
            // Of two versions of a file, the later comes first.
            found.extend(direct[whole].iter().filter(|&&part| places.insert(place(part))));
            next += 1;
            if next == found.len() && files[start].has_main {
                found.extend(to_link(files, &found).filter(|&part| places.insert(place(part))));
            }
        }
        found.split_off(1)
    };
    (0..files.len()).map(reach).collect()
}

/// The C or C++ file that defines a function which `program` only declares.
fn to_link(files: &[Outline], program: &[usize]) -> Option<usize> {
    let (start, own) = (&files[program[0]], || program.iter().map(|&at| &files[at]));
    let defined: HashSet<&String> = own().flat_map(|it| &it.defines).collect();
    let wanted: Vec<&String> =
        own().flat_map(|it| &it.declares).filter(|it| !defined.contains(it)).collect();
    let serves = |it: &Outline| {
        !it.has_main
            && it.extension == start.extension
            && wanted.iter().any(|name| it.defines.contains(*name))
    };
    let serving = (0..files.len()).filter(|&at| serves(&files[at]));
    serving.max_by_key(|&at| files[at].folder == start.folder)
}

/// A file that the program at `start` may need, and that is not among its `parts`.
pub fn left_out(files: &[Outline], start: usize, parts: &[usize]) -> Option<usize> {
    let own = || parts.iter().chain([&start]).map(|&at| &files[at]);
    let main = &files[start];
    files.iter().position(|other| {
        let may_link = main.is_c() && main.has_main && other.folder == main.folder;
        !other.has_main
            && main.is_kin(other)
            && own().all(|it| it.name != other.name)
            && (may_link && !other.is_header || own().any(|it| it.mentions.contains(&other.stem)))
    })
}

/// As much of a source file as tells how it joins the others.
pub struct Outline {
    folder: PathBuf,
    name: String,
    stem: String,
    extension: String,
    is_header: bool,
    has_main: bool,
    /// The words that may name another file.
    mentions: HashSet<String>,
    /// It has a `main`, or reads input.
    pub may_run: bool,
    /// Functions of C and C++.
    declares: HashSet<String>,
    defines: HashSet<String>,
}

impl Outline {
    /// Languages whose files see each other with no import.
    const OPEN: [&'static str; 4] = ["java", "kt", "cs", "scala"];
    /// Languages in which a file with a `main` of its own can still be imported.
    const SCRIPTS: [&'static str; 5] = ["py", "js", "mjs", "ts", "rb"];

    pub fn of(file: &File, languages: &Languages) -> Self {
        static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
            let head = r"(?m)^\w[\w \t*&:<>,]*[ \t*&](\w+)\s*\([^()]*\)\s*([;{])";
            Regex::new(head).expect("a valid pattern")
        });
        let (text, extension) = (file.text().unwrap_or_default(), extension(&file.own));
        let mut mentions: HashSet<String> = HashSet::new();
        if Self::OPEN.contains(&&*extension) {
            mentions.extend(words(&text).map(Into::into));
        } else if let Some(language) =
            languages.of_file(&file.own).ok().or(languages.of_header(&extension))
        {
            for import in language.imports(&text).filter(|import| !import.is_library) {
                mentions.extend(import.names().chain(words(import.members)).map(Into::into));
            }
        }
        let mut outline = Self {
            // No import names a folder that starts with a dot.
            folder: Path::new(&format!(".{}", file.upload.version))
                .join(file.own.with_file_name("")),
            name: file.name(),
            may_run: ["main(", "main (", "__main__", "input(", "stdin", "open(0", "gets"]
                .iter()
                .any(|it| text.contains(it)),
            declares: HashSet::new(),
            defines: HashSet::new(),
            stem: stem(Path::new(&file.name())),
            is_header: is_header(&file.own),
            has_main: ["main(", "main (", " Main(string", "void Main("]
                .iter()
                .any(|it| text.contains(it)),
            mentions,
            extension,
        };
        if outline.is_c() || outline.is_header {
            for head in FUNCTION.captures_iter(&text) {
                let names =
                    if &head[2] == ";" { &mut outline.declares } else { &mut outline.defines };
                names.insert(head[1].to_owned());
            }
        }
        outline
    }

    fn is_c(&self) -> bool {
        ["c", "cc", "cpp", "cxx", "c++"].contains(&&*self.extension)
    }

    fn is_kin(&self, part: &Self) -> bool {
        part.extension == self.extension
            || part.is_header && (self.is_header || self.is_c())
            || self.is_header && part.is_c()
    }

    /// A file in another folder counts if the way down to it is named too, as in `lib.calc`.
    fn brings_in(&self, part: &Self) -> bool {
        let shared = self.folder.iter().zip(&part.folder).take_while(|(a, b)| a == b).count();
        let way = || part.folder.iter().skip(shared);
        let is_package = ["__init__", "mod", "index"].contains(&&*part.stem) && way().count() > 0;
        let is_go_package = self.extension == "go" && self.folder == part.folder;
        self.is_kin(part)
            && (!part.has_main || Self::SCRIPTS.contains(&&*part.extension))
            && (self.mentions.contains(&part.stem) || is_package || is_go_package)
            && way().all(|step| self.mentions.contains(&*step.to_string_lossy()))
    }
}
