//! Moodle's grading worksheet, in any language.
//!
//! Its columns are the participant's number; the name and addresses, unless marking is anonymous;
//! the status; the team and the marker, if there are any; the grade and its maximum; whether the
//! grade can be changed; the time of the submission; any online text; the time of the grade; and
//! the feedback, if that is enabled.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use sprague_base::sheet::Sheet;

use super::number;
use crate::{DateOrder, WrittenTime};

/// What headings for feedback hold, in several languages.
const FEEDBACK: [&str; 5] = ["feedback", "comment", "coment", "komment", "коммент"];

/// Positions of columns.
pub struct Worksheet {
    pub name: Option<usize>,
    /// The maximum is the next.
    pub grade: usize,
    pub submitted: Option<usize>,
    pub feedback: Option<usize>,
}

impl Worksheet {
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let prefix = prefix(sheet, 0)?;
        let rows = || sheet.rows.iter().filter(|row| row.get(0).starts_with(&prefix));
        let values = |at: usize| rows().map(|row| row.get(at)).collect::<HashSet<_>>();
        let width = sheet.header.cells.len();
        let is_maximum = |at| {
            let values = values(at);
            values.len() == 1 && values.iter().all(|it| number(it).is_some_and(|most| most > 0.0))
        };
        let takes_marks = |at| values(at).iter().all(|it| it.is_empty() || number(it).is_some());
        // The last such pair, since everyone may have the same grade too.
        let grade = (2..width).rfind(|&at| takes_marks(at) && is_maximum(at + 1))?;
        // A status comes between the name and the grade, and many have the same one.
        let name = Some(1).filter(|_| grade > 2 && 2 * values(1).len() > rows().count());
        let has_times = |&at: &usize| {
            let values = values(at);
            values.iter().any(|it| !it.is_empty())
                && values.iter().all(|it| ["", "-"].contains(it) || has_time(it))
        };
        let times: Vec<usize> = (grade + 2..width).filter(has_times).collect();
        let heading = sheet.header.get(width - 1).to_lowercase();
        let has_feedback = times.get(1) == Some(&(width - 2))
            || width > grade + 2 && FEEDBACK.iter().any(|it| heading.contains(it));
        Some(Self {
            name: name.filter(|&at| !values(at).contains("")),
            grade,
            submitted: times.first().copied(),
            feedback: has_feedback.then_some(width - 1),
        })
    }
}

/// The words before the number, where most of a column is like `Participant 123`.
pub fn prefix(sheet: &Sheet, column: usize) -> Option<String> {
    let of = |cell: &'_ str| {
        let words = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        (words.len() < cell.len() && words.contains(char::is_alphabetic)).then(|| words.to_owned())
    };
    let first = of(sheet.rows.first()?.get(column))?;
    let alike = sheet.rows.iter().filter(|row| of(row.get(column)).as_ref() == Some(&first));
    (2 * alike.count() > sheet.rows.len()).then_some(first)
}

/// Whether it holds a year and a time of day.
pub fn has_time(text: &str) -> bool {
    static PARTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"(?:^|\D)\d{4}(?:\D|$)", r"\d:\d\d"].map(|it| Regex::new(it).expect("a valid pattern"))
    });
    PARTS.iter().all(|part| part.is_match(text))
}

/// The date that ends a status such as `Submitted - Extension granted until: Friday, 11 January
/// 2030, 11:59 PM`. No other part of a status has one.
pub fn extension(status: &str, order: Option<DateOrder>) -> Result<Option<WrittenTime>, String> {
    let Some(part) = status.split(" - ").find(|it| has_time(it)) else { return Ok(None) };
    match part.split_once(": ").or(part.split_once('：')).filter(|(_, date)| has_time(date)) {
        Some((_, date)) => WrittenTime::parse(date, order).map(Some),
        // Some languages have no colon. A date that stands alone is no status.
        None if WrittenTime::parse(part, order).is_ok() => Ok(None),
        None => (part.match_indices(' '))
            .find_map(|(at, _)| WrittenTime::parse(&part[at..], order).ok())
            .map(Some)
            .ok_or_else(|| format!("`{part}` holds a date that cannot be read")),
    }
}
