//! Tells which of one student's files make one program, from what each says of the others.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use sprague_judge::language::{Language, Languages};
use sprague_source::{Code, Definition, DefinitionKind, Syntax, TokenKind, words};

use super::{StudentFile, extension, stem};

pub fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx"].contains(&extension(path).as_str())
}

/// For each file, the files that it brings in, directly or not.
pub fn parts(files: &[Outline]) -> Vec<Vec<usize>> {
    let direct = |whole: &Outline| {
        let mut all: Vec<usize> =
            (0..files.len()).rev().filter(|&it| whole.imports_file(&files[it])).collect();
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
            && main.may_build_with(other)
            && own().all(|it| it.name != other.name)
            && (may_link && !other.is_header || own().any(|it| it.mentions.contains(&other.stem)))
    })
}

/// As much of a source file as tells how it joins the others.
#[derive(Default)]
pub struct Outline {
    folder: PathBuf,
    name: String,
    stem: String,
    extension: String,
    is_header: bool,
    pub has_main: bool,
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

    pub fn of_each(files: &[impl Borrow<StudentFile>], languages: &Languages) -> Vec<Self> {
        // A file that is alone joins nothing, whatever it says.
        let text = |file: &StudentFile| (files.len() > 1).then(|| file.text().unwrap_or_default());
        files
            .iter()
            .map(Borrow::borrow)
            .map(|file| Self::of(file, text(file).as_deref(), languages))
            .collect()
    }

    fn of(file: &StudentFile, text: Option<&str>, languages: &Languages) -> Self {
        let mut outline = Self {
            // No import names a folder that starts with a dot.
            folder: Path::new(&format!(".{}", file.upload.version))
                .join(file.own.with_file_name("")),
            name: file.name.clone(),
            stem: stem(Path::new(&file.name)),
            extension: extension(&file.own),
            is_header: is_header(&file.own),
            ..Self::default()
        };
        let language =
            languages.of_file(&file.own).ok().or(languages.of_header(&outline.extension));
        if let Some(text) = text {
            outline.read(text, language);
        }
        outline
    }

    fn read(&mut self, text: &str, language: Option<&Language>) {
        let code =
            Code::new(language.map_or(Syntax::named(&self.extension), Language::syntax), text);
        self.has_main = code.has_main();
        self.may_run = code.may_run() || code.literals().any(|it| it.text.contains("__main__"));
        if Self::OPEN.contains(&&*self.extension) {
            // A name may be in a string too, as in Kotlin's "${Helper.x}".
            let code = code.hiding(&[TokenKind::Comment], b' ');
            self.mentions.extend(words(&code).map(Into::into));
        } else if let Some(language) = language {
            let own = language.imports(text).into_iter().filter(|import| !import.is_library);
            self.mentions.extend(own.flat_map(|import| [import.names, import.members]).flatten());
        }
        if self.is_c() || self.is_header {
            let all = code.definitions();
            let is_free = |it: &&Definition| {
                it.owner.is_none_or(|owner| all[owner].kind != DefinitionKind::Type)
            };
            for function in all.iter().filter(is_free) {
                match function.kind {
                    DefinitionKind::Prototype => self.declares.insert(function.name.into()),
                    DefinitionKind::Function => self.defines.insert(function.name.into()),
                    DefinitionKind::Type | DefinitionKind::Block => continue,
                };
            }
        }
    }

    fn is_c(&self) -> bool {
        ["c", "cc", "cpp", "cxx", "c++"].contains(&&*self.extension)
    }

    fn may_build_with(&self, part: &Self) -> bool {
        part.extension == self.extension
            || part.is_header && (self.is_header || self.is_c())
            || self.is_header && part.is_c()
    }

    /// A file in another folder counts if the way down to it is named too, as in `lib.calc`.
    fn imports_file(&self, part: &Self) -> bool {
        let shared = self.folder.iter().zip(&part.folder).take_while(|(a, b)| a == b).count();
        let way = || part.folder.iter().skip(shared);
        let is_package = ["__init__", "mod", "index"].contains(&&*part.stem) && way().count() > 0;
        let is_go_package = self.extension == "go" && self.folder == part.folder;
        self.may_build_with(part)
            && (!part.has_main || Self::SCRIPTS.contains(&&*part.extension))
            && (self.mentions.contains(&part.stem) || is_package || is_go_package)
            && way().all(|step| self.mentions.contains(&*step.to_string_lossy()))
    }
}
