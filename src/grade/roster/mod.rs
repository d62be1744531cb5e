//! The list of a class: a plain table of names, or a course system's export of its gradebook.

mod gradebook;
mod matching;

use std::path::Path;

use anyhow::Result;
use sprague_base::sheet::{Headings, Row, Sheet, is_same};
use sprague_base::terminal::style::warn;

pub use self::gradebook::Gradebook;
use self::matching::Matches;
use super::WrittenTime;
use super::class::Identity;

const EXAMPLE: &str = "name,username";
const NAME: Headings = &["student", "name", "full name", "student name"];
const FIRST_NAME: Headings = &["first name", "given name"];
const LAST_NAME: Headings = &["last name", "surname", "family name"];
/// Columns whose every value is one student's alone.
const IDS: Headings = &[
    "username",
    "login",
    "sis login id",
    "user id",
    "netid",
    "github username",
    "github",
    "email",
    "email address",
    "id",
    "student id",
    "student number",
    "id number",
    "sid",
    "sis user id",
    "identifier",
];
/// What a spreadsheet's last rows may be called.
const SUMS: [&str; 3] = ["total", "average", "median"];
const SUBMITTED: Headings = &["submitted", "last modified (submission)"];

/// The people of a class, each with a row.
pub struct Roster {
    sheet: Sheet,
    people: Vec<Person>,
    /// Canvas's row of each column's maximum.
    points_possible: Option<Row>,
}

struct Person {
    row: Row,
    /// As the roster writes it, with the first name first if it has a column for each.
    name: String,
    /// Each with its column.
    ids: Vec<(usize, String)>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path, &[NAME, FIRST_NAME, LAST_NAME, IDS], EXAMPLE)?;
        let (full, first, last) =
            (sheet.column(NAME)?, sheet.column(FIRST_NAME)?, sheet.column(LAST_NAME)?);
        let id_columns = sheet.columns(IDS);
        sheet.ignored(|_| true).iter().for_each(warn);
        // Canvas has up to two rows about its columns, and this is the second. Only its label is translated.
        let has_ids = |row: &Row| id_columns.iter().any(|&at| !row.get(at).is_empty());
        let is_canvas = !sheet.columns(&["sis login id"]).is_empty();
        let has_label = |row: &Row| row.cells.iter().any(|it| is_same(it, "points possible"));
        let points = sheet.rows.iter().position(has_label).or_else(|| {
            sheet
                .rows
                .iter()
                .take_while(|row| is_canvas && !has_ids(row))
                .take(2)
                .count()
                .checked_sub(1)
        });
        let mut people = Vec::new();
        for (at, row) in sheet.rows.iter().enumerate().filter(|&(at, _)| Some(at) != points) {
            let ids = id_columns.iter().map(|&column| (column, row.get(column).to_owned()));
            let ids: Vec<_> = ids.filter(|(_, id)| !id.is_empty()).collect();
            let in_parts =
                |first, last| format!("{} {}", row.get(first), row.get(last)).trim().to_owned();
            let name = match (first, last) {
                // Beside a first name, `Name` is the last.
                (Some(_), None) => in_parts(first, full),
                (None, Some(_)) => in_parts(full, last),
                _ if row.get(full).is_empty() => in_parts(first, last),
                _ => row.get(full).to_owned(),
            };
            match Some(name).filter(|it| !it.is_empty()).or(ids.first().map(|(_, id)| id.clone())) {
                Some(name) if ids.len() < 2 && SUMS.iter().any(|it| is_same(&name, it)) => {
                    warn(sheet.warning(row, &format!("`{name}` is not taken for a student")))
                }
                Some(name) => people.push(Person { row: row.clone(), name, ids }),
                None if points.is_some_and(|points| at < points) => {}
                None => warn(sheet.warning(row, "this row has no name or id, and is skipped")),
            }
        }
        if people.is_empty() {
            return Err(sheet
                .error(&sheet.header, 0, "no student is listed below this header")
                .into());
        }
        Ok(Self { points_possible: points.map(|at| sheet.rows[at].clone()), sheet, people })
    }

    pub fn people(&self) -> usize {
        self.people.len()
    }

    /// As in `roster.csv:3`.
    pub fn place(&self, person: usize) -> String {
        format!("{}:{}", self.sheet.path().display(), self.sheet.line(&self.people[person].row))
    }

    /// Adds what the roster knows of a student.
    pub fn complete_identity(&self, identity: &mut Identity, row: usize) {
        let Person { name, ids, .. } = &self.people[row];
        let first_name_first =
            name.split_once(',').map(|(last, first)| format!("{} {last}", first.trim()));
        let ids = ids.iter().map(|(_, id)| id.clone());
        identity.aliases.extend(ids.chain([name.clone()]).chain(first_name_first));
        (identity.roster_row, identity.roster_name) = (Some(row), Some(name.clone()));
    }

    /// A student who sent nothing, named as the download names the others.
    pub fn absent(&self, row: usize, matches: &Matches) -> Identity {
        let Person { name, ids, .. } = &self.people[row];
        let id = |column| ids.iter().find(|(at, _)| Some(*at) == column).map(|(_, id)| id);
        let mut identity = Identity::named(id(matches.name_column).unwrap_or(name));
        let other = ids.iter().map(|(_, id)| id).find(|id| **id != identity.name);
        identity.id = id(matches.id_column).or(other).map(|id| matching::bare_id(id).into());
        self.complete_identity(&mut identity, row);
        identity
    }

    /// When the student's work was handed in, as Moodle's grading worksheet has it.
    pub fn submitted(&self, person: usize) -> Result<Option<WrittenTime>> {
        let Some(column) = self.sheet.column(SUBMITTED)? else { return Ok(None) };
        let row = &self.people[person].row;
        let text = Some(row.get(column)).filter(|text| !["", "-"].contains(text));
        Ok(text.map(str::parse).transpose().map_err(|why| self.sheet.error(row, column, why))?)
    }
}
