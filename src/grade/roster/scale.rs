//! What a gradebook's column is out of. No mark is written on a scale that is a guess.

use std::sync::LazyLock;

use regex_lite::Regex;
use sprague_base::diagnostic::Diagnostic;
use sprague_base::sheet::Row;

use super::columns::{ColumnRole, KNOWN};
use super::{Roster, number};
use crate::Assignment;

/// For each of the roster's people. `out_of` is the teacher's word.
pub fn maxima(
    roster: &Roster,
    column: usize,
    out_of: Option<f64>,
    assignment: &Assignment,
) -> Result<Vec<f64>, Diagnostic> {
    let (sheet, heading) = (&roster.sheet, roster.sheet.header.get(column));
    let error = |message| sheet.error(&sheet.header, column, message);
    // A worksheet with no maximum has a scale of words.
    let are_points_meant = (assignment.has_points || is_bare_list(roster, column))
        && roster.columns.participants.is_none();
    let points = are_points_meant.then(|| assignment.max_total().points());
    let all = roster.people.iter().map(|person| written(roster, column, &person.row));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    // A row that lacks it has the one that all the others have.
    let first = all.iter().find_map(|it| *it);
    let common = first.filter(|first| all.iter().flatten().all(|it| it == first));
    let each = |written: &Option<f64>| match (written.or(common), out_of) {
        (Some(written), Some(said)) if written != said => {
            Err(error(format!("`{heading}` is out of {written}, not {said}"))
                .help("leave out --out-of"))
        }
        (written, said) => written.or(said).or(points).ok_or_else(|| {
            let why = match heading.to_lowercase().ends_with("(percentage)") {
                true => "Moodle imports that column as points. ",
                false => "",
            };
            error(format!("nothing tells how many points `{heading}` is out of"))
                .help(format!("{why}Say what a full mark is, as in `--out-of 20`"))
        }),
    };
    all.iter().map(each).collect()
}

/// Whether it is no course system's export, but names alone, beside a new column with a plain heading.
fn is_bare_list(Roster { sheet, columns, .. }: &Roster, column: usize) -> bool {
    let is_empty = |at| sheet.rows.iter().all(|row| row.get(at).is_empty());
    let is_name = |at: usize| KNOWN.iter().any(|it| sheet.columns(it).contains(&at));
    columns.that_identify().all(is_name)
        && !sheet.header.get(column).contains(['(', '[', '<', '|', ':'])
        && (0..sheet.header.cells.len()).all(|at| is_name(at) || is_empty(at))
}

fn written(roster: &Roster, column: usize, row: &Row) -> Result<Option<f64>, Diagnostic> {
    static IN_HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[[^\[:]*:\D*(\d[\d.,]*)[^\[]*\] *(?:\|\d+)?$").expect("a valid pattern")
    });
    let Roster { sheet, columns, points_possible, .. } = roster;
    let heading = sheet.header.get(column);
    let is_its_own = |&at: &usize| at == column + 1 || heading.eq_ignore_ascii_case("grade");
    let beside =
        columns.named(ColumnRole::Maximum).or(columns.get(ColumnRole::Maximum).filter(is_its_own));
    let (row, column, text) = match (beside, points_possible, IN_HEADING.captures(heading)) {
        (Some(beside), ..) => (row, beside, row.get(beside)),
        (_, Some(points), _) => (points, column, points.get(column)),
        (.., Some(parts)) => (&sheet.header, column, parts.get(1).map_or("", |it| it.as_str())),
        _ => return Ok(None),
    };
    match number(text) {
        Some(most) => Ok(Some(most).filter(|&most| most > 0.0)),
        None if text.is_empty() => Ok(None),
        None => {
            let error =
                sheet.error(row, column, format!("`{text}` is not clear as a number of points"));
            Err(error.help("name a column that takes marks, and write its maximum as in 20 or 7.5"))
        }
    }
}
