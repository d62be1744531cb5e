//! What a dry run shows: whose file goes to which problem.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{BOLD, DIM, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::{output, sheet};

use crate::class::{Student, StudentProgram};
use crate::{Assignment, Class, Map, Skipped};

/// As JSON, this is the document that `grade --dry-run --format json` prints.
#[derive(Serialize)]
pub struct DryRun {
    name: String,
    files: Vec<Placement>,
    /// The students who have no file at all.
    missing: Vec<String>,
    #[serde(skip)]
    students: usize,
}

#[derive(Default, Serialize)]
struct Placement {
    file: String,
    student: Option<String>,
    /// `None` unless it is an attempt.
    problem: Option<String>,
    suggested: Option<String>,
    note: String,
}

impl DryRun {
    pub fn of(assignment: &Assignment, class: &Class) -> Self {
        let (mut files, mut missing) = (Vec::new(), Vec::new());
        let has_roster = class.students.iter().any(|it| it.identity.roster_row.is_some());
        for student in &class.students {
            let mut own = placements(assignment, student);
            if own.is_empty() {
                missing.push(student.name.clone());
            } else if has_roster && student.identity.roster_row.is_none() {
                own[0].note =
                    format!("not on the roster; {}", own[0].note).trim_end_matches("; ").into();
            }
            files.append(&mut own);
        }
        files.extend(class.skipped.iter().map(unused));
        Self { name: assignment.name.clone(), files, missing, students: class.students.len() }
    }

    pub fn table(&self) -> String {
        let mut table = Table::with_header(["student", "problem", "file"]);
        let text = |text: &Option<String>| text.as_deref().map_or(paint(DIM, "-"), printable_line);
        for Placement { file, student, problem, suggested, note } in &self.files {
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
        let row = |Placement { file, student, problem, suggested, note }: &Placement| {
            let left_out = (note == Map::LEFT_OUT).then_some(Map::NONE);
            let problem = problem.as_deref().or(suggested.as_deref()).or(left_out);
            let cells = [file, student.as_deref().unwrap_or(""), problem.unwrap_or(""), note];
            cells.map(sheet::as_text).into()
        };
        let header = ["file", "student", "problem", "note"].map(String::from).into();
        let map = sheet::to_csv([header].into_iter().chain(self.files.iter().map(row)))?;
        ensure!(
            !path.is_file() || std::fs::read(path).is_ok_and(|old| old.is_empty() || old == map),
            "{} exists, and may hold your corrections: remove it, or write to another name",
            path.display()
        );
        output::write(path, &map)
    }
}

fn placements(assignment: &Assignment, student: &Student) -> Vec<Placement> {
    let placement = |file: &str, problem, note| Placement {
        file: file.into(),
        student: Some(student.name.clone()),
        problem,
        suggested: None,
        note,
    };
    let mut placed = Vec::new();
    for (problem, programs) in assignment.problems.iter().zip(&student.work) {
        let attempt =
            |it: &StudentProgram| placement(&it.main.shown, Some(problem.name.clone()), note(it));
        placed.extend(programs.iter().map(attempt));
    }
    for program in student.work.iter().flatten() {
        for part in &program.parts {
            if placed.iter().all(|it| it.file != part.shown) {
                placed.push(placement(
                    &part.shown,
                    None,
                    format!("part of {}", program.main.name()),
                ));
            }
        }
    }
    placed.extend(student.skipped.iter().map(unused));
    placed
}

fn note(program: &StudentProgram) -> String {
    let guess = program.is_guess.then(|| "by a label or a shortened name".to_owned());
    let late = (program.days_late > 0).then(|| count(program.days_late as usize, "day") + " late");
    guess.into_iter().chain(late).collect::<Vec<_>>().join("; ")
}

fn unused(Skipped { file, student, reason, suggested, .. }: &Skipped) -> Placement {
    let (file, student, suggested) = (file.clone(), student.clone(), suggested.clone());
    let note = if suggested.is_some() { "it passes those samples" } else { reason };
    Placement { file, student, problem: None, suggested, note: note.into() }
}
