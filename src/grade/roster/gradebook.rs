//! One column of a course system's export, filled with the marks.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use sprague_base::diagnostic::{Diagnostic, nearest};
use sprague_base::printable::printable_line;
use sprague_base::sheet::{Sheet, as_text};
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;
use unicode_normalization::UnicodeNormalization;

use super::columns::{ColumnRole, KNOWN};
use super::{Roster, number, scale};
use crate::output::feedback;
use crate::{Assignment, AttemptStatus, Grades, Marks, first_few};

/// What Canvas and Blackboard write for a student who need not hand in.
const EXCUSED: [&str; 4] = ["ex", "excused", "exempt", "n/a"];
/// Starts what is written in a feedback cell, so that a later run replaces only that.
const OWN_FEEDBACK: &str = "[Result]";

/// A column of the roster that can take marks.
pub struct Gradebook<'a> {
    roster: &'a Roster,
    column: usize,
    /// For each of the roster's people, the column's maximum.
    maxima: Vec<f64>,
    has_decimal_commas: bool,
}

impl<'a> Gradebook<'a> {
    /// `out_of` is the column's maximum, for a file that does not give it.
    pub fn new(
        roster: &'a Roster,
        wanted: &str,
        out_of: Option<f64>,
        assignment: &Assignment,
    ) -> Result<Self> {
        let column = find_column(roster, wanted)?;
        ensure!(
            assignment.max_total() > Score::ZERO,
            "the problems have no full score, so marks cannot be scaled to `{wanted}`"
        );
        let maxima = scale::maxima(roster, column, out_of, assignment)?;
        // Only cells that hold points tell: `1,2` may as well list two sections.
        let maximum_grade = roster.columns.get(ColumnRole::Maximum);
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
        Sheet::read_unchecked(path, &KNOWN).is_some_and(|sheet| {
            let headings = &sheet.header.cells;
            headings.contains(&own[self.column]) && headings.iter().all(|it| own.contains(it))
        })
    }

    /// The file, and a sentence on what was written. It warns of marks that it replaces.
    pub fn fill(&self, grades: &Grades) -> (Vec<u8>, String) {
        let Roster { sheet, people, columns, .. } = self.roster;
        let comments = columns.get(ColumnRole::Feedback).filter(|&at| at != self.column);
        let (mut cells, mut replaced, mut excused) = (Vec::new(), Vec::new(), Vec::new());
        for marks in &grades.students {
            let Some(at) = marks.roster_row else { continue };
            let (person, old) = (&people[at], people[at].row.get(self.column));
            let is_excused = EXCUSED.contains(&&*old.to_lowercase()) && !marks.has_teachers_score();
            let total = marks.total.filter(|_| !is_excused);
            if let Some(column) = comments.filter(|_| total.is_some() || marks.has_comment()) {
                let text = with_feedback(person.row.get(column), marks, grades);
                cells.push((&person.row, column, text));
            }
            excused.extend((is_excused && marks.total.is_some()).then(|| person.name.clone()));
            let Some(total) = total else { continue };
            let mark = total.rescaled(grades.max_total(), Score::new(self.maxima[at])).rounded();
            let is_blank = ["", "-", "Needs Grading", "In Progress"].contains(&old);
            if !is_blank && number(old).map(Score::new) != Some(mark) {
                replaced.push(format!("{} had {old}", person.name));
            }
            let point = if self.has_decimal_commas { "," } else { "." };
            cells.push((&person.row, self.column, mark.to_string().replace('.', point)));
        }
        let heading = sheet.header.get(self.column);
        if !replaced.is_empty() {
            warn(format!("marks in `{heading}` are replaced: {}", first_few(&replaced)));
        }
        if !excused.is_empty() {
            warn(format!("these are excused in `{heading}`, and stay so: {}", first_few(&excused)));
        }
        let is_in_doubt = |marks: &&Marks| {
            let lacks_one = marks.results.iter().any(|it| it.lacks_score(AttemptStatus::Missing));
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
        let filled = cells.iter().filter(|(_, column, _)| *column == self.column).count();
        let (all, most) = (people.len(), self.maxima[0]);
        let mut said =
            format!("`{heading}` has marks for {filled} of {all} students, out of {most}");
        if let Some(column) = comments {
            said += &format!(", and `{}` their feedback", sheet.header.get(column));
        }
        (sheet.with_cells(cells), printable_line(&said))
    }
}

/// Keeps what the teacher wrote in the cell. Moodle reads it as HTML.
fn with_feedback(old: &str, marks: &Marks, grades: &Grades) -> String {
    let kept =
        old.split(OWN_FEEDBACK).next().unwrap_or_default().trim_end().trim_end_matches("<br>");
    let lines = feedback::summary(marks, grades).into_iter();
    let lines: Vec<String> = lines.map(|line| maud::html! { (line) }.into_string()).collect();
    let own = as_text(&format!("{OWN_FEEDBACK} {}", lines.join("<br>")));
    if kept.is_empty() { own } else { format!("{kept}<br>{own}") }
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
    let mut found = ways.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
    // Moodle may export one grade as points, as a percentage and as a letter.
    let is_points = |at: &usize| plain(header.get(*at)).ends_with("(real)");
    if found.iter().any(is_points) {
        found.retain(is_points);
    }
    match found[..] {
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
        [only] if roster.columns.that_identify().any(|at| at == only) => {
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
