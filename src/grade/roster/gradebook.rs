//! One column of a course system's export, filled with the marks.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use sprague_base::diagnostic::{Diagnostic, nearest};
use sprague_base::printable::printable_line;
use sprague_base::sheet::{Row, Sheet};
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;
use unicode_normalization::UnicodeNormalization;

use super::{FIRST_NAME, IDS, LAST_NAME, NAME, Roster};
use crate::{AttemptStatus, Grades, Marks, first_few};

/// A column of the roster that can take marks.
pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
    /// For each of the roster's people, the column's maximum if the file gives one.
    maxima: Vec<Option<f64>>,
    has_decimal_commas: bool,
}

impl<'a> Gradebook<'a> {
    pub fn new(roster: &'a Roster, wanted: &str, max_total: Score) -> Result<Self> {
        let (sheet, column) = (&roster.sheet, find_column(roster, wanted)?);
        let maxima = roster.people.iter().map(|it| maximum(roster, column, &it.row));
        let maxima = maxima.collect::<Result<Vec<_>, _>>()?;
        ensure!(
            max_total > Score::ZERO || maxima.iter().all(Option::is_none),
            "the problems have no full score, so marks cannot be scaled to `{wanted}`"
        );
        // Only cells that hold points tell: `1,2` may as well list two sections.
        let maximum_grade = sheet.column(&["maximum grade"])?;
        let points = || roster.points_possible.iter();
        let own =
            roster.people.iter().flat_map(|it| [it.row.get(maximum_grade), it.row.get(column)]);
        let others = points().flat_map(|row| &row.cells).map(String::as_str);
        let numbers = points().map(|row| row.get(column)).chain(own).chain(others);
        let mut marks = numbers
            .filter(|it| number(it).is_some())
            .filter_map(|it| it.rmatches(['.', ',']).next());
        let has_decimal_commas = marks.next() == Some(",");
        Ok(Self { roster, column, maxima, has_decimal_commas })
    }

    /// Whether the file has this column and only others of the roster's, as an earlier upload does.
    pub fn resembles(&self, path: &Path) -> bool {
        let own = &self.roster.sheet.header.cells;
        Sheet::read_unchecked(path, &[NAME, FIRST_NAME, LAST_NAME, IDS]).is_some_and(|sheet| {
            let headings = &sheet.header.cells;
            headings.contains(&own[self.column]) && headings.iter().all(|it| own.contains(it))
        })
    }

    /// The file, and a sentence on what was written. It warns of marks that it replaces.
    pub fn fill(&self, grades: &Grades) -> (Vec<u8>, String) {
        let Roster { sheet, people, .. } = self.roster;
        let mut totals: Vec<(usize, Score)> =
            grades.students.iter().filter_map(|it| it.roster_row.zip(it.total)).collect();
        totals.sort();
        let (mut cells, mut replaced) = (Vec::new(), Vec::new());
        for (at, total) in totals {
            let most = self.maxima[at].map_or(grades.max_total(), Score::new);
            let mark = total.rescaled(grades.max_total(), most).rounded();
            let old = people[at].row.get(self.column);
            let is_blank = ["", "-", "Needs Grading", "In Progress"].contains(&old);
            if !is_blank && number(old).map(Score::new) != Some(mark) {
                replaced.push(format!("{} had {old}", people[at].name));
            }
            let point = if self.has_decimal_commas { "," } else { "." };
            cells.push((&people[at].row, mark.to_string().replace('.', point)));
        }
        let heading = sheet.header.get(self.column);
        if !replaced.is_empty() {
            warn(format!("marks in `{heading}` are replaced: {}", first_few(&replaced)));
        }
        let is_in_doubt = |marks: &&Marks| {
            let lacks_one =
                marks.results.iter().any(|it| it.attempt.status == AttemptStatus::Missing);
            lacks_one && marks.skipped > 0 && marks.total.is_some()
        };
        let in_doubt = grades.students.iter().filter(is_in_doubt).map(|it| it.shown_name().into());
        let in_doubt: Vec<String> = in_doubt.collect();
        if !in_doubt.is_empty() {
            let names = first_few(&in_doubt);
            warn(format!(
                "before you upload, see why these lack a problem and have a file that was not graded: {names}"
            ));
        }
        let scale = match self.maxima.iter().flatten().next() {
            Some(most) => format!("out of {most}"),
            None => format!("out of {}, as the file gives no maximum", grades.max_total()),
        };
        let said = format!(
            "`{heading}` has marks for {} of {} students, {scale}",
            cells.len(),
            people.len()
        );
        (sheet.with_cells(self.column, &cells), printable_line(&said))
    }
}

fn find_column(roster: &Roster, wanted: &str) -> Result<usize, Diagnostic> {
    let (sheet, header) = (&roster.sheet, &roster.sheet.header);
    let plain = |text: &str| text.trim().nfkc().collect::<String>().to_lowercase();
    let is_wanted = |text: &str| plain(text) == plain(wanted);
    let with = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.cells.len()).filter(|&at| test(&plain(header.get(at)))).collect()
    };
    let ways = [
        with(&is_wanted),
        with(&|heading| is_wanted(title(heading))),
        // Moodle puts the kind of activity in front.
        with(&|heading| title(heading).split_once(": ").is_some_and(|(_, it)| is_wanted(it))),
    ];
    let error = |column, message: String| sheet.error(header, column, message);
    match ways.into_iter().find(|found| !found.is_empty()).unwrap_or_default()[..] {
        [] => {
            let titles: Vec<String> =
                header.cells.iter().map(|it| title(it).to_lowercase()).collect();
            let near = nearest(wanted, titles.iter().map(String::as_str));
            let help = match titles.iter().position(|it| Some(&**it) == near) {
                Some(at) => format!("did you mean `{}`?", title(header.get(at))),
                None => "make the assignment in the course system, and export the gradebook again"
                    .into(),
            };
            Err(error(0, format!("no column is named `{wanted}`")).help(help))
        }
        [only]
            if [NAME, FIRST_NAME, LAST_NAME, IDS]
                .iter()
                .any(|it| sheet.columns(it).contains(&only)) =>
        {
            Err(error(only, format!("`{wanted}` says who each student is"))
                .help("name the assignment's column"))
        }
        [only] => Ok(only),
        [one, other, ..] => {
            let help = format!("write `{}` or `{}` in full", header.get(one), header.get(other));
            Err(error(other, format!("two columns are named `{wanted}`")).help(help))
        }
    }
}

/// Without Canvas's `(501)`, Blackboard's `[Total Pts: 20 Score] |501` or Moodle's `(Real)`.
fn title(heading: &str) -> &str {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        let added = r"(?i) *(?:\((?:\d+|real|percentage|letter)\)|\[[^\[]*\] *(?:\|\d+)?|\|\d+)$";
        Regex::new(added).expect("a valid pattern")
    });
    ADDED.find(heading).map_or(heading, |added| &heading[..added.start()])
}

fn maximum(roster: &Roster, column: usize, row: &Row) -> Result<Option<f64>, Diagnostic> {
    static IN_HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[[^\[:]*:\D*(\d[\d.,]*)[^\[]*\] *(?:\|\d+)?$").expect("a valid pattern")
    });
    let sheet = &roster.sheet;
    let heading = sheet.header.get(column);
    let beside =
        sheet.column(&["maximum grade"])?.filter(|_| heading.eq_ignore_ascii_case("grade"));
    let (row, column, text) = match (&roster.points_possible, beside, IN_HEADING.captures(heading))
    {
        (Some(points), ..) => (points, column, points.get(column)),
        (_, Some(beside), _) => (row, beside, row.get(beside)),
        (_, _, Some(parts)) => (&sheet.header, column, parts.get(1).map_or("", |it| it.as_str())),
        _ => return Ok(heading.to_lowercase().ends_with("(percentage)").then_some(100.0)),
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

/// With a decimal point or comma. `1,000` may be either a thousand or one, and is neither.
fn number(text: &str) -> Option<f64> {
    let (whole, part) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let number = format!("{}.{part}", whole.replace(['.', ',', ' ', '\u{a0}'], ""));
    number.parse().ok().filter(|it: &f64| it.is_finite() && part.len() != 3)
}
