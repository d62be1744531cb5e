//! One row per student, for a spreadsheet.

use anyhow::Result;

use crate::base::printable::printable_line;
use crate::base::verdict::Score;
use crate::grade::Grades;

pub fn render(grades: &Grades) -> Result<Vec<u8>> {
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    let start = Vec::from("\u{feff}");
    let mut out = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    let ids = || grades.problems.iter().map(|problem| &problem.id);
    let mut header = vec!["student".to_owned(), "id".into()];
    header.extend(ids().map(|id| text(id)));
    header.push("total".into());
    header.extend(ids().map(|id| text(&format!("{id} verdict"))));
    header.push("notes".into());
    out.write_record(header)?;

    let number = |score: Option<Score>| score.map(|it| it.to_string()).unwrap_or_default();
    for marks in &grades.students {
        let attempts = || marks.results.iter().map(|mark| &mark.attempt);
        let mut row = vec![text(&marks.name), marks.id.clone().unwrap_or_default()];
        row.extend(attempts().map(|attempt| number(attempt.score)));
        row.push(number(marks.total));
        row.extend(attempts().map(|attempt| attempt.outcome().into()));
        row.push(text(&marks.notes()));
        out.write_record(row)?;
    }
    Ok(out.into_inner()?)
}

/// A spreadsheet runs a cell that starts like a formula, even one in quotes. Some split cells at
/// semicolons, so what follows one is guarded too.
fn text(text: &str) -> String {
    let guard =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    printable_line(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
