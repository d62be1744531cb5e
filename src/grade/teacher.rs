//! The teacher's own scores and comments, which win over the judge's.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use sprague_base::diagnostic::nearest;
use sprague_base::printable::printable;
use sprague_base::sheet::{Headings, Sheet, unescaped};
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;

use crate::class::{ProblemNames, StudentIndex};
use crate::roster::number;
use crate::{Assignment, Class, Grades, Marks};

const EXAMPLE: &str = "student,problem,score,comment";
const COLUMNS: [Headings; 5] = [
    &["student", "team", "username", "email", "name", "id"],
    &["problem"],
    &["score", "mark", "points", "grade"],
    &["comment", "comments", "feedback"],
    &["note", "notes"],
];

/// The rows of `--marks`.
#[derive(Default)]
pub struct TeacherMarks(Vec<Change>);

struct Change {
    student: usize,
    /// `None` for the total.
    problem: Option<usize>,
    score: Option<Score>,
    comment: String,
    /// The row names the student, and not the team.
    is_personal: bool,
}

impl TeacherMarks {
    pub fn read(path: &Path, assignment: &Assignment, class: &Class) -> Result<Self> {
        let sheet = Sheet::read(path, &COLUMNS, EXAMPLE)?;
        let student = sheet.needed(COLUMNS[0], EXAMPLE)?;
        let found = COLUMNS.iter().map(|it| sheet.column(it)).collect::<Result<Vec<_>, _>>()?;
        let (problem, score, comment) = (found[1], found[2], found[3]);
        if comment.is_none() {
            sheet.needed(COLUMNS[2], EXAMPLE)?;
        }
        sheet.ignored(|column| found.contains(&Some(column))).iter().for_each(warn);
        let index = StudentIndex::of(class.students.iter().map(|it| &it.identity));
        let (mut changes, mut scores) = (Vec::new(), HashMap::new());
        for row in &sheet.rows {
            let error =
                |column: Option<usize>, why| sheet.error(row, column.unwrap_or(student), why);
            let who = unescaped(row.get(student));
            let students = index.find_all(&who).map_err(|why| error(None, why))?;
            if students.is_empty() {
                let names = class.students.iter().map(|it| &*it.name);
                let help = nearest(&who, names).map_or(
                    "write a name or an id as --dry-run shows it. For one who sent nothing, add --roster".into(),
                    |near| format!("did you mean `{near}`?"),
                );
                return Err(error(None, format!("`{who}` is not in the class")).help(help).into());
            }
            let at = match row.get(problem) {
                "" => (assignment.names.len() == 1).then_some(0),
                name => Some(
                    ProblemNames::position(name, &assignment.names)
                        .map_err(|(why, help)| error(problem, why).help(help))?,
                ),
            };
            let most = at.map_or(assignment.max_total(), |at| assignment.max_scores[at]);
            let given = Some(row.get(score)).filter(|it| !it.is_empty());
            let given = given.map(|text| {
                points(text, most).ok_or_else(|| {
                    let help =
                        format!("write the whole score, from 0 to {most}, or a share such as 60%");
                    error(score, format!("`{text}` is not a score")).help(help)
                })
            });
            let given = given.transpose()?;
            if let Some(given) = given.filter(|&it| it > most && most > Score::ZERO) {
                warn(sheet.warning(row, &format!("{given} is more than the full score of {most}")));
            }
            let is_personal = matches!(index.find(&who), Ok(Some(_)));
            for student in students {
                let earlier = given.and_then(|it| scores.insert((student, at, is_personal), it));
                if earlier.is_some_and(|it| Some(it) != given) {
                    return Err(error(score, format!("`{who}` has two scores"))
                        .help("keep one")
                        .into());
                }
                let comment = printable(&unescaped(row.get(comment)).replace("\r\n", "\n"));
                changes.push(Change { student, problem: at, score: given, comment, is_personal });
            }
        }
        // A member's own score wins over the team's.
        changes.sort_by_key(|it| it.is_personal);
        Ok(Self(changes))
    }

    /// Whether the file has the columns of such a table.
    pub fn is_at(path: &Path) -> bool {
        let has = |sheet: &Sheet, column: usize| !sheet.columns(&COLUMNS[column][..1]).is_empty();
        Sheet::read_unchecked(path, &COLUMNS)
            .is_some_and(|sheet| has(&sheet, 0) && (has(&sheet, 2) || has(&sheet, 3)))
    }

    pub fn apply(&self, grades: &mut Grades) {
        for Change { student, problem, score, comment, is_personal } in &self.0 {
            let marks = &mut grades.students[*student];
            marks.has_personal_changes |= is_personal;
            let said = match problem {
                Some(at) => {
                    let mark = &mut marks.results[*at];
                    score.iter().for_each(|&score| mark.overrule(score));
                    &mut mark.comment
                }
                None => {
                    marks.teachers_total = score.or(marks.teachers_total);
                    &mut marks.comment
                }
            };
            *said = format!("{said}\n{comment}").trim().into();
            marks.total = marks.teachers_total.or(Marks::total_of(&marks.results));
        }
    }
}

/// A sign is refused: `-5` and `+5` read as changes to a score.
fn points(text: &str, most: Score) -> Option<Score> {
    let unsigned = |text: &str| {
        let plain = text.parse().ok().filter(|it: &f64| it.is_finite());
        plain.or(number(text)).filter(|it| !text.starts_with(['+', '-']) && *it < 1e9)
    };
    Some(Score::new(match text.strip_suffix('%') {
        Some(share) => unsigned(share.trim_end())? / 100.0 * most.points(),
        None => unsigned(text)?,
    }))
}
