//! Walks a class's folder or zip, and gives each file to its student.

mod wrapping;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::layout::{self, Owner};
use super::{File, Search, extension, names, stem};
use crate::base::archive;
use crate::base::units::Size;

const MAX_SOURCE: Size = Size::mib(1);
/// For all of one student's zips together.
const MAX_UNPACKED: Size = Size::mib(64);
const MAX_STUDENT_FILES: usize = 1000;
const MAX_STUDENT_SOURCES: usize = 200;
const NOT_PLAIN: &str = "a link or a special file: only plain files are graded";
const NOT_SOURCE: &str = "not source code in a known language";
/// Folders that tools fill.
const MADE_BY_TOOLS: [&str; 4] = ["node_modules", "venv", "CMakeFiles", "target"];

/// A file as the teacher sees it, and why it is not graded.
pub type Unused = (String, String);

/// All that one student handed in.
#[derive(Default)]
pub struct StudentFiles {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    pub files: Vec<File>,
    pub skipped: Vec<Unused>,
    unpacked_bytes: u128,
}

#[derive(Default)]
pub struct GatheredFiles {
    /// By name and number.
    pub students: BTreeMap<(String, Option<String>), StudentFiles>,
    pub strays: Vec<Unused>,
    pub unpacked: Vec<TempDir>,
}

pub fn gather(path: &Path, search: &Search) -> Result<GatheredFiles> {
    let mut gatherer = Gatherer {
        search,
        gathered: GatheredFiles::default(),
        base: PathBuf::new(),
        spellings: HashMap::new(),
    };
    let mut root =
        path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    if !root.is_dir() {
        ensure!(
            extension(path) == "zip",
            "{} is not a folder or a zip: to judge one file, use `sprague judge`",
            path.display()
        );
        root = gatherer.keep(archive::unpack(path)?);
    }
    let root = gatherer.unwrapped(root)?;
    gatherer.base = root.clone();
    gatherer.students_in(&root, Path::new(""))?;
    Ok(gatherer.gathered)
}

struct Gatherer<'a> {
    search: &'a Search<'a>,
    gathered: GatheredFiles,
    base: PathBuf,
    /// The first spelling of each name, by its folded form.
    spellings: HashMap<String, String>,
}

impl Gatherer<'_> {
    /// The very top of a zip: its wrapping folder may be the only student's.
    fn keep(&mut self, unpacked: archive::Unpacked) -> PathBuf {
        let top = unpacked.root.ancestors().find(|it| it.parent() == Some(unpacked.folder.path()));
        let top = top.unwrap_or(&unpacked.root).to_owned();
        self.gathered.unpacked.push(unpacked.folder);
        top
    }

    fn is_work(&self, file: &Path) -> bool {
        (self.search.is_source)(file) || extension(file) == "zip"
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
    fn respelled(&mut self, mut owner: Owner, stands_alone: bool) -> Owner {
        let first = self.spellings.entry(names::folded(&owner.name)).or_insert(owner.name.clone());
        if !stands_alone && !self.gathered.students.contains_key(&(owner.name.clone(), None)) {
            owner.name.clone_from(first);
        }
        owner
    }

    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
        let listed: std::io::Result<Vec<PathBuf>> = list();
        let mut paths = listed.with_context(|| format!("cannot read {}", folder.display()))?;
        paths.retain(|path| !is_litter(path) && !self.search.excluded.contains(path));
        paths.sort();
        Ok(paths)
    }

    /// `within` is the problem's folder, in a class that is sorted by problem first.
    fn students_in(&mut self, folder: &Path, within: &Path) -> Result<()> {
        let problems = self.search.problems;
        let (folders, files): (Vec<_>, Vec<_>) =
            self.children(folder)?.into_iter().partition(|path| is_folder(path));
        let prefix = layout::classroom_prefix(folder, &folders, problems);
        let is_top = folder == self.base;
        let by_label = is_top && folders.iter().all(|it| self.is_problems(it).unwrap_or(false));
        for path in folders {
            let name = name(&path);
            if by_label || is_top && self.has_problems_name(&path) {
                self.students_in(&path, Path::new(&name))?;
                continue;
            }
            let owner = layout::moodle(&name).unwrap_or_else(|| {
                let name = name.strip_prefix(&prefix).unwrap_or(&name).into();
                self.respelled(Owner { name, ..Owner::default() }, is_top)
            });
            self.add_folder(&owner, &path, &self.shown(&path), within, true);
        }
        let mut canvas = layout::canvas_owners(files.iter().map(|path| name(path)));
        for path in files {
            let (name, shown) = (name(&path), self.shown(&path));
            let owner = match layout::moodle(&name).or_else(|| canvas.remove(&name)) {
                Some(owner) => owner,
                None if self.is_work(&path) => {
                    // Where the folder tells the problem, a letter is an initial.
                    let owner = layout::plain(&stem(&path), problems, is_top);
                    let stands_alone = is_top && owner.name == stem(&path);
                    self.respelled(owner, stands_alone)
                }
                None => {
                    self.gathered.strays.push((shown, why_stray(&path)));
                    continue;
                }
            };
            let own = within.join(owner.original.as_ref().unwrap_or(&name));
            self.add_file(&owner, &path, shown, own, true);
        }
        Ok(())
    }

    fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.base).unwrap_or(path).to_string_lossy().into_owned()
    }

    fn student(&mut self, owner: &Owner) -> &mut StudentFiles {
        let Owner { name, id, .. } = owner;
        let new = || StudentFiles { name: name.clone(), id: id.clone(), ..StudentFiles::default() };
        let student = self.gathered.students.entry((name.clone(), id.clone())).or_insert_with(new);
        student.late |= owner.late;
        student
    }

    fn add_folder(&mut self, owner: &Owner, folder: &Path, shown: &str, own: &Path, unzip: bool) {
        self.student(owner);
        let excluded = self.search.excluded;
        let mut walk = (WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter())
            .filter_entry(|it| !is_litter(it.path()) && !excluded.iter().any(|no| no == it.path()));
        for count in 0.. {
            let entry = match walk.next() {
                None => return,
                Some(_) if count == MAX_STUDENT_FILES => {
                    let reason = format!("only its first {MAX_STUDENT_FILES} files were looked at");
                    return self.student(owner).skipped.push((shown.into(), reason));
                }
                Some(Err(error)) => {
                    self.student(owner).skipped.push((shown.into(), error.to_string()));
                    continue;
                }
                Some(Ok(entry)) => entry,
            };
            let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let shown = format!("{shown}/{}", inner.display());
            if !entry.file_type().is_dir() {
                self.add_file(owner, entry.path(), shown, own.join(inner), unzip);
            } else if MADE_BY_TOOLS.contains(&name(entry.path()).as_str())
                && !self.search.problems.iter().any(|problem| entry.file_name() == &*problem.id)
            {
                self.student(owner).skipped.push((shown, "a folder that a tool made".into()));
                walk.skip_current_dir();
            }
        }
    }

    fn add_file(&mut self, owner: &Owner, path: &Path, shown: String, own: PathBuf, unzip: bool) {
        if let Err(error) = self.try_file(owner, path, &shown, own, unzip) {
            self.student(owner).skipped.push((shown, format!("{error:#}")));
        }
    }

    fn try_file(
        &mut self,
        owner: &Owner,
        path: &Path,
        shown: &str,
        own: PathBuf,
        unzip: bool,
    ) -> Result<()> {
        let about = path.symlink_metadata()?;
        // A link may lead to the answers, or to someone else's work.
        ensure!(about.is_file(), NOT_PLAIN);
        if extension(path) == "zip" {
            ensure!(unzip, "a zip inside a student's zip: unpack it");
            let zip = zip::ZipArchive::new(fs::File::open(path)?)?;
            let sizes = (0..zip.len()).filter_map(|at| zip.by_index_data(at).ok());
            let size: u128 = sizes.map(|entry| u128::from(entry.size())).sum();
            let used = &mut self.student(owner).unpacked_bytes;
            ensure!(
                *used + size <= MAX_UNPACKED.0.into(),
                "over the limit of {MAX_UNPACKED} for a student: unpack it yourself if you trust it"
            );
            *used += size;
            let unpacked =
                archive::unpack(path).map_err(|it| anyhow::anyhow!("{}", it.root_cause()))?;
            let own = own.with_extension("").join(name(&unpacked.root));
            self.add_folder(owner, &unpacked.root, shown, &own, false);
            self.gathered.unpacked.push(unpacked.folder);
            return Ok(());
        }
        ensure!((self.search.is_source)(&own) || super::outline::is_header(&own), NOT_SOURCE);
        ensure!(about.len() <= MAX_SOURCE.0, "over the limit of {MAX_SOURCE} for a source file");
        ensure!(
            self.student(owner).files.len() < MAX_STUDENT_SOURCES,
            "over the limit of {MAX_STUDENT_SOURCES} source files for a student"
        );
        let name = if owner.numbers_repeats { unnumbered(&own) } else { name(&own) };
        let modified = about.modified().ok();
        let file = File { path: path.into(), shown: shown.into(), own, name, modified };
        self.student(owner).files.push(file);
        Ok(())
    }
}

fn why_stray(path: &Path) -> String {
    if path.is_symlink() { NOT_PLAIN } else { NOT_SOURCE }.into()
}

/// `Reader-1.java` as `Reader.java`.
fn unnumbered(path: &Path) -> String {
    match stem(path).rsplit_once('-') {
        Some((stem, number)) if number.parse::<u8>().is_ok() => {
            format!("{stem}.{}", extension(path))
        }
        _ => name(path),
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|about| about.is_dir())
}

/// What systems and editors leave about, which nobody hands in.
fn is_litter(path: &Path) -> bool {
    let name = name(path);
    name.starts_with('.')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name)
}
