//! Sorts students' files into students and problems, and lists each file that has no place.
//!
//! Each step decides one thing about a file, and [`record`] lists the rules and gives the outcome.
//!
//! 1. Its owner: [`gather`] reads that from its [`layout`], the teacher's [`Map`] overrules it, and
//!    [`enrol`] finds the person or the team on the roster.
//! 2. What it holds: [`sources`] tells source code and outputs from the rest.
//! 3. Its problem: [`placement`].
//! 4. Its attempt: [`programs`] and [`outputs`] join the files that belong together.

mod autolab;
mod blackboard;
mod canvas;
mod enrol;
mod file;
mod gather;
mod gradescope;
mod identity;
mod layout;
mod map;
mod names;
mod notebook;
mod outline;
mod outputs;
mod placement;
mod problem;
mod programs;
mod record;
mod sources;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::Encoding;
use jiff::civil::DateTime;
use serde::Serialize;
use sprague_base::temporary::TempDir;
use sprague_judge::language::Languages;

pub use self::file::{StudentFile, extension};
use self::file::{Upload, is_folder, name, stem};
use self::gather::StudentFiles;
pub use self::identity::{Identity, StudentIndex};
pub use self::map::Map;
pub use self::problem::ProblemNames;
pub use self::record::{FileRecord, OwnerRule, ProblemRule, Role};
use super::roster::Roster;

/// Students and their work.
pub struct Class {
    /// In order of name.
    pub students: Vec<Student>,
    /// The files that belong to no student.
    pub skipped: Vec<Skipped>,
    /// Holds the files of every archive and notebook.
    _unpacked: Vec<TempDir>,
}

/// One student's attempts, and the files that are in none.
pub struct Student {
    /// Unique within the class.
    pub name: String,
    pub identity: Identity,
    /// The course system says that some of the work was late.
    pub is_marked_late: bool,
    /// For each problem, the attempts from first to last.
    pub work: Vec<Vec<StudentProgram>>,
    /// Programs whose names tell no problem. They are among `skipped` too.
    pub unplaced: Vec<StudentProgram>,
    pub skipped: Vec<Skipped>,
}

/// One attempt at a problem.
#[derive(Clone, Debug)]
pub struct StudentProgram {
    pub main: StudentFile,
    /// The student's other files that it brings in, or the other outputs.
    pub parts: Vec<StudentFile>,
    /// The outputs of earlier attempts, the latest first. They count for the tests that it lacks.
    pub earlier: Vec<StudentFile>,
    /// A file that it may need, but that could not be joined to it.
    pub left_out: Option<String>,
    /// `None` if nothing tells its problem.
    pub placed_by: Option<ProblemRule>,
    /// Known only where there is a deadline.
    pub submitted: Option<DateTime>,
    pub days_late: u32,
}

/// A file that is not graded, and why.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Skipped {
    pub file: String,
    pub student: Option<String>,
    pub reason: String,
    /// The problem whose samples it passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<String>,
    /// Set where it may be the student's real work.
    #[serde(skip)]
    pub doubt: Option<Doubt>,
    #[serde(skip)]
    pub role: Role,
    #[serde(skip)]
    owner_by: Option<OwnerRule>,
}

/// The marks that a file which was not looked at might have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    Problem(usize),
    /// It is an earlier attempt at that problem.
    Earlier(usize),
    Every,
}

/// What tells one file from another.
pub struct FileRules<'a> {
    pub problems: &'a [ProblemNames],
    pub languages: &'a Languages,
    /// The teacher's own files and folders, which may lie among the students'.
    pub excluded: &'a [PathBuf],
    pub guide: Guide<'a>,
}

/// What the teacher says of a class.
#[derive(Clone, Copy, Default)]
pub struct Guide<'a> {
    pub map: Option<&'a Map>,
    pub roster: Option<&'a Roster>,
    /// Of the names in a zip that are not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The path holds one student's files, and not a class.
    pub is_one_student: bool,
}

impl Class {
    /// `path` is a folder or an archive.
    pub fn read(path: &Path, search: &FileRules) -> Result<Self> {
        let mut gathered = gather::gather(path, search)?;
        // The folder may hold a toolchain, so files are named too.
        let work = gathered.students.iter().flat_map(|it| &it.files).map(|file| &*file.path);
        sprague_base::private::hide_all([path].into_iter().chain(work));
        if let Some(map) = search.guide.map {
            map.apply(&mut gathered, search)?;
        }
        let mut found = gathered.students;
        if let Some(roster) = search.guide.roster.filter(|_| !found.is_empty()) {
            found = enrol::enrol(found, roster)?;
        }
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for student in &found {
            *namesakes.entry(student.identity.name.clone()).or_default() += 1;
        }
        let mut converted = sources::ConvertedSource::default();
        let student = |StudentFiles { identity, files, mut skipped, .. }| {
            let name = match namesakes[&identity.name] {
                1 => identity.name.clone(),
                _ => identity.name_and_id(),
            };
            let is_marked_late =
                files.iter().any(|it: &StudentFile| it.upload.is_marked_late == Some(true));
            let (author, problems) = (&identity.name, search.problems);
            let mut files = converted.sources(files, author, search, &mut skipped);
            canvas::restore_names(&mut files, problems);
            let (answers, sources) = files.into_iter().partition(|file| file.is_output);
            let (mut work, unplaced) = programs::sort(sources, author, search, &mut skipped);
            outputs::sort(answers, author, problems, &mut work, &mut skipped);
            skipped.iter_mut().for_each(|it: &mut Skipped| it.student = Some(name.clone()));
            skipped.sort_by(|a, b| a.file.cmp(&b.file));
            Student { name, identity, is_marked_late, work, unplaced, skipped }
        };
        let mut students: Vec<Student> = found.into_iter().map(student).collect();
        students.sort_by(|a, b| {
            let by = natord::compare_ignore_case;
            by(a.shown_name(), b.shown_name())
                .then_with(|| by(&a.name, &b.name))
                .then(a.name.cmp(&b.name))
        });
        let strays = gathered.strays.iter().map(|it| Skipped::of(it, sources::NOT_SOURCE));
        let mut skipped: Vec<Skipped> = strays.chain(gathered.skipped).collect();
        skipped.sort_by(|a, b| a.file.cmp(&b.file));
        gathered.unpacked.extend(converted.folder);
        Ok(Self { students, skipped, _unpacked: gathered.unpacked })
    }
}

impl Student {
    pub fn has_files(&self) -> bool {
        !self.skipped.is_empty() || self.work.iter().any(|it| !it.is_empty())
    }

    fn shown_name(&self) -> &str {
        self.identity.roster_name.as_ref().unwrap_or(&self.name)
    }
}

impl Skipped {
    fn new(file: &str, reason: impl Into<String>) -> Self {
        Self { file: file.into(), reason: reason.into(), ..Self::default() }
    }

    fn of(file: &StudentFile, reason: impl Into<String>) -> Self {
        Self { owner_by: Some(file.owner_by), ..Self::new(&file.shown, reason) }
    }

    fn unplaced(file: &StudentFile) -> Self {
        let reason = "its name does not tell the problem: say which with --map";
        Self { role: Role::Unplaced, ..Self::of(file, reason) }
    }

    fn with_doubt(self, doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), role: Role::Unread, ..self }
    }
}

impl StudentProgram {
    fn new(main: StudentFile, placed_by: Option<ProblemRule>) -> Self {
        let (parts, earlier) = Default::default();
        Self { main, parts, earlier, left_out: None, placed_by, submitted: None, days_late: 0 }
    }

    pub fn is_guess(&self) -> bool {
        self.placed_by.is_some_and(|rule| !rule.grounds().is_known())
    }

    pub fn files(&self) -> impl Iterator<Item = &StudentFile> {
        [&self.main].into_iter().chain(&self.parts)
    }

    /// Where one of its files lies, from the nearest folder that holds them all.
    pub fn place(&self, file: &StudentFile) -> PathBuf {
        let holds_all = |folder: &&Path| self.files().all(|it| it.own.starts_with(folder));
        let top = self.main.own.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
        file.own.strip_prefix(top).unwrap_or(&file.own).with_file_name(&file.name)
    }
}
