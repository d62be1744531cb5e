//! What a dry run shows: whose file goes to which problem.

use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{BOLD, DIM, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::{output, sheet};

use crate::class::{FileRecord, OwnerRule, Role};
use crate::{Assignment, Class, Map};

/// As JSON, this is the document that `grade --dry-run --format json` prints.
#[derive(Serialize)]
pub struct DryRun {
    name: String,
    files: Vec<FileRecord>,
    /// The students who have no file at all.
    missing: Vec<String>,
    #[serde(skip)]
    students: usize,
}

impl DryRun {
    pub fn of(assignment: &Assignment, class: &Class) -> Self {
        let files = class.records(&assignment.names);
        let without_files = class.students.iter().filter(|it| !it.has_files());
        let missing = without_files.map(|it| it.name.clone()).collect();
        Self { name: assignment.name.clone(), files, missing, students: class.students.len() }
    }

    pub fn table(&self) -> String {
        let mut table = Table::with_header(["student", "problem", "file"]);
        let text = |text: &Option<String>| text.as_deref().map_or(paint(DIM, "-"), printable_line);
        for FileRecord { file, student, problem, suggested, note, .. } in &self.files {
            let suggested = suggested.as_ref().map(|it| paint(WARN, printable_line(it) + "?"));
            let cells = [text(student), suggested.unwrap_or(text(problem)), printable_line(file)];
            table.row(cells.into_iter().chain(
                Some(note).filter(|it| !it.is_empty()).map(|it| paint(DIM, printable_line(it))),
            ));
        }
        for student in &self.missing {
            table.row([printable_line(student), text(&None), paint(WARN, "no files")]);
        }
        let heading =
            format!("{} · {}", printable_line(&self.name), count(self.students, "student"));
        format!("{}\n{table}", paint(BOLD, heading))
    }

    /// Writes a file for `--map`, in which each suggestion is filled in.
    pub fn write_map(&self, path: &Path) -> Result<()> {
        let row = |record: &FileRecord| -> Vec<String> {
            let FileRecord { file, student, problem, suggested, note, .. } = record;
            // A team's files stay the team's.
            let student = student.as_deref().filter(|_| record.student_by != Some(OwnerRule::Team));
            let left_out = (record.role == Role::LeftOut).then_some(Map::NONE);
            let problem = problem.as_deref().or(suggested.as_deref()).or(left_out);
            let cells = [file, student.unwrap_or(""), problem.unwrap_or(""), note];
            cells.map(sheet::as_text).into()
        };
        let header = ["file", "student", "problem", "note"].map(String::from).into();
        let rows: IndexSet<_> = [header].into_iter().chain(self.files.iter().map(row)).collect();
        let map = sheet::to_csv(rows)?;
        ensure!(
            !path.is_file() || std::fs::read(path).is_ok_and(|old| old.is_empty() || old == map),
            "{} exists, and may hold your corrections: remove it, or write to another name",
            path.display()
        );
        output::write(path, &map)
    }
}
