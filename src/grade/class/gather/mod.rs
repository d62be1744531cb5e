//! Walks a class's folder or archive, and gives each file to its student.

mod walk;
mod wrapping;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sprague_base::archive::{self, Unpacked};
use sprague_base::temporary::TempDir;
use sprague_base::terminal::style::warn;

use self::walk::{FolderWalk, WalkEntry, is_system_file};
use super::file::text_of;
use super::layout::{self, Owner};
use super::{
    FileRules, Identity, Skipped, StudentFile, extension, gradescope, is_folder, name, names,
    outline, sources, stem,
};
use crate::output::is_feedback;

/// All that one student handed in.
#[derive(Default)]
pub struct StudentFiles {
    pub identity: Identity,
    /// Source code or not.
    pub files: Vec<StudentFile>,
    pub skipped: Vec<Skipped>,
    unpacked_bytes: u64,
}

impl StudentFiles {
    pub fn new(identity: Identity) -> Self {
        Self { identity, ..Self::default() }
    }

    /// Keeps a file apart from one of the same name that is here already.
    pub fn adopt(&mut self, mut files: Vec<StudentFile>, from: &str) {
        let clashes = |new: &StudentFile| {
            self.files.iter().any(|old| old.own == new.own && old.shown != new.shown)
        };
        if files.iter().any(clashes) {
            files.iter_mut().for_each(|file| file.upload.version += from);
        }
        self.files.append(&mut files);
    }
}

#[derive(Default)]
pub struct GatheredFiles {
    pub students: Vec<StudentFiles>,
    /// Plain files that are nobody's.
    pub strays: Vec<StudentFile>,
    pub skipped: Vec<Skipped>,
    /// The folders and archives that lead down to the students, from the class's own.
    pub wrappers: Vec<String>,
    pub unpacked: Vec<TempDir>,
}

pub fn gather(path: &Path, search: &FileRules) -> Result<GatheredFiles> {
    let mut gatherer = Gatherer {
        search,
        gathered: GatheredFiles { wrappers: vec![name(path)], ..GatheredFiles::default() },
        base: PathBuf::new(),
        positions: HashMap::new(),
        spellings: HashMap::new(),
        has_guessed_names: false,
    };
    let mut root =
        path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    if search.guide.is_one_student {
        let own = if root.is_dir() { String::new() } else { name(&root) };
        gatherer.add(Owner::default(), &root, own.into());
        // A source file that is named alone may include the headers beside it.
        let folder =
            root.parent().filter(|_| search.languages.of_file(&root).is_ok() && root.is_file());
        let beside = folder.and_then(|it| children(it, search).ok()).unwrap_or_default();
        for header in beside.iter().filter(|it| outline::is_header(it)) {
            gatherer.add(Owner::default(), header, name(header).into());
        }
        return Ok(gatherer.gathered);
    } else if !root.is_dir() {
        ensure!(
            is_archive(path),
            "{} is not a folder, a zip or a tar.gz: unpack it, or to judge one file use `sprague judge`",
            path.display()
        );
        root = gatherer.keep(archive::unpack_with(path, walk::options(search))?, path)?;
    }
    let root = gatherer.unwrapped(root)?;
    gatherer.base = root.clone();
    gatherer.students_in(&root, Path::new(""))?;
    Ok(gatherer.gathered)
}

struct Gatherer<'a> {
    search: &'a FileRules<'a>,
    gathered: GatheredFiles,
    base: PathBuf,
    /// Of the students, by name and number.
    positions: HashMap<(String, Option<String>), usize>,
    /// The first spelling of each name, by its folded form.
    spellings: HashMap<String, String>,
    has_guessed_names: bool,
}

impl Gatherer<'_> {
    /// The very top of the class's archive: its wrapping folder may be the only student's.
    fn keep(&mut self, unpacked: Unpacked, archive: &Path) -> Result<PathBuf> {
        ensure!(
            !unpacked.has_repeated_names,
            "{} has two files of one name, which may be two students': unpack it with a tool that keeps both",
            archive.display()
        );
        if unpacked.has_guessed_names {
            self.has_guessed_names = true;
            warn(format!(
                "some names in {} are not UTF-8: if they look wrong, say what they are, as in `--zip-encoding gbk`",
                archive.display()
            ));
        }
        let top = unpacked.root.ancestors().find(|it| it.parent() == Some(unpacked.folder.path()));
        let top = top.unwrap_or(&unpacked.root).to_owned();
        self.gathered.unpacked.push(unpacked.folder);
        Ok(top)
    }

    fn is_work(&self, file: &Path) -> bool {
        sources::is_work(file, self.search) || is_archive(file)
    }

    fn has_problems_name(&self, folder: &Path) -> bool {
        self.search.problems.iter().any(|it| it.id.eq_ignore_ascii_case(&name(folder)))
    }

    /// Whether it holds the class's work on one problem. A student may be called `a` too.
    fn is_problems(&self, folder: &Path) -> Result<bool> {
        let mut labels = self.search.problems.iter().filter_map(|it| it.label.as_ref());
        Ok(self.has_problems_name(folder)
            || labels.any(|label| label.eq_ignore_ascii_case(&name(folder)))
                && !self.is_one_students(folder)?)
    }

    /// `Ada_nim.c` and `ada_sprouts.c` are one student's. A name that `stands_alone`, as all of a
    /// file's or folder's name, is kept: `Ada` and `ada` side by side may be two people.
    fn with_known_spelling(&mut self, mut owner: Owner, stands_alone: bool) -> Owner {
        let name = &mut owner.identity.name;
        // In an unknown encoding, what reads as another case may be another character.
        if name.contains('%') || self.has_guessed_names && !name.is_ascii() {
            return owner;
        }
        let first = self.spellings.entry(names::folded(name)).or_insert(name.clone());
        if !stands_alone && !self.positions.contains_key(&(name.clone(), None)) {
            name.clone_from(first);
        }
        owner
    }

    /// Without the feedback of an earlier run.
    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = children(folder, self.search)?;
        paths.retain(|path| !is_feedback(path));
        Ok(paths)
    }

    /// `within` is the problem's folder, in a class that is sorted by problem first.
    fn students_in(&mut self, folder: &Path, within: &Path) -> Result<()> {
        let problems = self.search.problems;
        let mut children = self.children(folder)?;
        let metadata = children.extract_if(.., |it| it.ends_with(gradescope::METADATA)).next();
        let submissions = metadata.map(|path| gradescope::read(&path)).transpose()?;
        let mut named = layout::owners(&children, problems);
        let (folders, files): (Vec<_>, Vec<_>) = children.into_iter().partition(|it| is_folder(it));
        let prefix = layout::classroom_prefix(folder, &folders, problems);
        let is_top = folder == self.base;
        let by_label = is_top && folders.iter().all(|it| self.is_problems(it).unwrap_or(false));
        for path in folders {
            let (name, shown) = (name(&path), self.shown(&path));
            if by_label || is_top && self.has_problems_name(&path) {
                self.students_in(&path, Path::new(&name))?;
                continue;
            } else if walk::is_made_by_a_tool(&path, &shown, self.search) || name == "venv" {
                self.gathered.skipped.push(Skipped::new(&shown, walk::MADE_BY_A_TOOL));
                continue;
            }
            let owner = named.remove(&path).unwrap_or_else(|| {
                self.with_known_spelling(
                    Owner::named(name.strip_prefix(&prefix).unwrap_or(&name)),
                    is_top,
                )
            });
            let listed = submissions.as_ref().and_then(|it| it.get(&name));
            for owner in listed.map_or_else(|| vec![owner.clone()], |it| it.owners(&owner)) {
                self.add(owner, &path, within.into());
            }
        }
        for path in files {
            let owner = match named.remove(&path) {
                Some(owner) => owner,
                None if self.is_work(&path) => {
                    let (stem, original) = self.without_test(&path);
                    // Where the folder tells the problem, a letter is an initial.
                    let owner = layout::plain(&stem, problems, is_top);
                    let stands_alone = is_top && owner.identity.name == stem;
                    let mut owner = self.with_known_spelling(owner, stands_alone);
                    owner.original = original;
                    owner
                }
                None => {
                    self.add_stray(&path, self.shown(&path));
                    continue;
                }
            };
            let own = within.join(owner.original.clone().unwrap_or(name(&path)));
            self.add(owner, &path, own);
        }
        Ok(())
    }

    /// A loose file's stem. For an output such as `ada_02.out` that is `ada`, with the path `ada/02.out`.
    fn without_test(&self, path: &Path) -> (String, Option<String>) {
        let whole = whole_stem(path, self.search);
        let mut problems =
            self.search.problems.iter().filter(|_| sources::is_output(path, self.search));
        match problems.find_map(|it| it.output_in(&whole)).filter(|test| test.len() < whole.len()) {
            Some(test) => {
                let rest = names::without(&whole, test.clone());
                let own = format!("{rest}/{}.{}", &whole[test], extension(path));
                (rest, Some(own))
            }
            None => (whole, None),
        }
    }

    fn shown(&self, path: &Path) -> String {
        text_of(path.strip_prefix(&self.base).unwrap_or(path).as_os_str())
    }

    fn add(
        &mut self,
        Owner { identity, upload, is_receipt, .. }: Owner,
        path: &Path,
        own: PathBuf,
    ) {
        let place = WalkEntry { path: path.into(), shown: self.shown(path), own };
        let GatheredFiles { students, unpacked, .. } = &mut self.gathered;
        let key = (identity.name.clone(), identity.id.clone());
        let at = *self.positions.entry(key).or_insert_with(|| {
            students.push(StudentFiles::new(identity));
            students.len() - 1
        });
        if !is_receipt {
            let student = &mut students[at];
            FolderWalk { search: self.search, student, unpacked, upload }.add(place);
        }
    }

    fn add_stray(&mut self, path: &Path, shown: String) {
        let mut nobody = StudentFiles::default();
        let GatheredFiles { strays, skipped, unpacked, .. } = &mut self.gathered;
        let place = WalkEntry { path: path.into(), shown, own: name(path).into() };
        let upload = Default::default();
        FolderWalk { search: self.search, student: &mut nobody, unpacked, upload }.add(place);
        strays.append(&mut nobody.files);
        skipped.append(&mut nobody.skipped);
    }
}

fn children(folder: &Path, search: &FileRules) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !is_system_file(path) && !search.excluded.contains(path));
    paths.sort();
    Ok(paths)
}

fn is_archive(path: &Path) -> bool {
    archive::stem(&name(path)).is_some()
}

/// Without both endings of `ada.tar.gz` or `ada.py.txt`.
fn whole_stem(path: &Path, search: &FileRules) -> String {
    match archive::stem(&name(path)) {
        Some(stem) => stem.into(),
        None => stem(&sources::without_txt(path, search).unwrap_or(path.into())),
    }
}
