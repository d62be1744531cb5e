//! One row per student, for a spreadsheet.

use std::path::Path;

use anyhow::Result;
use sprague_base::sheet::{self, Headings, Sheet, as_text as text};
use sprague_base::verdict::Score;

use crate::Grades;

pub fn render(grades: &Grades) -> Result<Vec<u8>> {
    let ids = || grades.problems.iter().map(|problem| &problem.id);
    let mut header = vec!["student".to_owned(), "id".into()];
    header.extend(ids().map(|id| text(id)));
    header.push("total".into());
    header.extend(ids().map(|id| text(&format!("{id} verdict"))));
    header.push("notes".into());
    let has_roster = grades.students.iter().any(|marks| marks.on_roster.is_some());
    header.extend(has_roster.then(|| "roster name".into()));
    let mut rows = vec![header];

    let number = |score: Option<Score>| score.map(|it| it.to_string()).unwrap_or_default();
    for marks in &grades.students {
        let attempts = || marks.results.iter().map(|mark| &mark.attempt);
        let mut row = vec![text(&marks.name), text(marks.id.as_deref().unwrap_or_default())];
        row.extend(attempts().map(|attempt| number(attempt.score)));
        row.push(number(marks.total));
        row.extend(attempts().map(|attempt| attempt.outcome().into()));
        row.push(text(&marks.notes()));
        row.extend(has_roster.then(|| text(marks.roster_name.as_deref().unwrap_or_default())));
        rows.push(row);
    }
    sheet::to_csv(rows)
}

pub fn is_marks(path: &Path) -> bool {
    let known: [Headings; 4] = [&["student"], &["id"], &["total"], &["notes"]];
    Sheet::read_unchecked(path, &known)
        .is_some_and(|sheet| known.iter().all(|it| !sheet.columns(it).is_empty()))
}
