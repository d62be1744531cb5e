//! Sorts students' files into students and problems, and lists each file that has no place.

mod gather;
mod layout;
mod names;
mod outline;
mod programs;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
pub use names::Names;
use serde::Serialize;
use tempfile::TempDir;

use crate::judge::language::Languages;

/// Students and their work.
pub struct Class {
    /// In order of name.
    pub students: Vec<Student>,
    /// The files that belong to no student.
    pub skipped: Vec<Skipped>,
    /// Holds the files of every zip.
    _unpacked: Vec<TempDir>,
}

/// One student's attempts, and the files that are in none.
pub struct Student {
    /// Unique within the class.
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// For each problem, the attempts from first to last.
    pub work: Vec<Vec<Program>>,
    pub skipped: Vec<Skipped>,
}

/// One attempt at a problem.
#[derive(Clone, Debug)]
pub struct Program {
    pub main: File,
    /// The student's other files that it brings in.
    pub parts: Vec<File>,
    /// A file that it may need, but that could not be joined to it.
    pub left_out: Option<String>,
}

/// One file that a student handed in.
#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    /// Its path within the class, as the teacher sees it.
    pub shown: String,
    /// Its path within the student's work, as the student named it.
    pub own: PathBuf,
    /// The name by which the student's other files know it.
    pub name: String,
    modified: Option<SystemTime>,
}

/// A file that is not graded, and why.
#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    pub file: String,
    pub student: Option<String>,
    pub reason: String,
}

/// What tells one file from another.
pub struct Search<'a> {
    pub problems: &'a [Names],
    pub languages: &'a Languages,
    pub is_source: &'a dyn Fn(&Path) -> bool,
    /// The teacher's own files and folders, which may lie among the students'.
    pub excluded: &'a [PathBuf],
}

impl Class {
    /// `path` is a folder or a zip.
    pub fn read(path: &Path, search: &Search) -> Result<Self> {
        let gathered = gather::gather(path, search)?;
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for student in gathered.students.values() {
            *namesakes.entry(student.name.clone()).or_default() += 1;
        }
        let student = |student: gather::StudentFiles| {
            let name = match &student.id {
                Some(id) if namesakes[&student.name] > 1 => format!("{} ({id})", student.name),
                _ => student.name,
            };
            let (work, unused) = programs::sort(student.files, search);
            let mut skipped: Vec<Skipped> = (student.skipped.into_iter().chain(unused))
                .map(|(file, reason)| Skipped { file, student: Some(name.clone()), reason })
                .collect();
            skipped.sort_by(|a, b| a.file.cmp(&b.file));
            Student { name, id: student.id, late: student.late, work, skipped }
        };
        let mut students: Vec<Student> = gathered.students.into_values().map(student).collect();
        students.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
        let stray = |(file, reason)| Skipped { file, student: None, reason };
        let skipped = gathered.strays.into_iter().map(stray).collect();
        Ok(Self { students, skipped, _unpacked: gathered.unpacked })
    }
}

impl Program {
    pub fn files(&self) -> impl Iterator<Item = &File> {
        [&self.main].into_iter().chain(&self.parts)
    }

    /// Where one of its files lies, from the nearest folder that holds them all.
    pub fn place(&self, file: &File) -> PathBuf {
        let holds_all = |folder: &&Path| self.files().all(|it| it.own.starts_with(folder));
        let top = self.main.own.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
        file.own.strip_prefix(top).unwrap_or(&file.own).with_file_name(&file.name)
    }
}

impl File {
    pub fn text(&self) -> std::io::Result<String> {
        Ok(encoding_rs::UTF_8.decode(&std::fs::read(&self.path)?).0.into_owned())
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
