//! The list of a class: a plain table of names, or a course system's export of its gradebook.

mod columns;
mod gradebook;
mod matching;
mod scale;
mod teams;
mod worksheet;

use std::path::Path;

use anyhow::Result;
use sprague_base::sheet::{Row, Sheet, SheetText, is_same};
use sprague_base::terminal::style::warn;

pub use self::columns::NamedColumn;
use self::columns::{ColumnRole, Columns};
pub use self::gradebook::Gradebook;
use self::matching::Matches;
use super::class::Identity;
use super::{DateOrder, WrittenTime};

/// What a spreadsheet's last rows may be called.
const SUMS: [&str; 3] = ["total", "average", "median"];

/// The people of a class, each with a row.
pub struct Roster {
    sheet: Sheet,
    columns: Columns,
    people: Vec<Person>,
    /// Canvas's row of each column's maximum.
    points_possible: Option<Row>,
    order: Option<DateOrder>,
}

struct Person {
    row: Row,
    /// Its first id, if it has no name.
    name: String,
    has_name: bool,
    /// Each with its column.
    ids: Vec<(usize, String)>,
}

impl Roster {
    pub fn read(path: &Path, named: &[NamedColumn], order: Option<DateOrder>) -> Result<Self> {
        let sheet = SheetText::read_any_encoding(path)?.under_any_header(&columns::KNOWN)?;
        let columns = Columns::of(&sheet, named)?;
        if columns.that_identify().next().is_none() {
            let help = "start the file with a line such as `name,username`, or name a column, as \
                        in `--roster-column name=Nom`";
            let message = "this table has no header that tells who each student is";
            return Err(sheet.error(&sheet.header, 0, message).help(help).into());
        }
        sheet.ignored(|_| true).iter().for_each(warn);
        let points = points_possible(&sheet, &columns);
        let mut people = Vec::new();
        for (at, row) in sheet.rows.iter().enumerate().filter(|&(at, _)| Some(at) != points) {
            let number = columns
                .participants
                .as_ref()
                .and_then(|(column, words)| Some((*column, row.get(*column).strip_prefix(words)?)));
            let cells = columns.ids.iter().map(|&column| (column, row.get(column)));
            let cells: Vec<_> = cells.filter(|(_, id)| !id.is_empty()).collect();
            let name = Some(columns.name_in(row)).filter(|it| !it.is_empty());
            let has_name = name.is_some();
            match name.or(cells.first().map(|&(_, id)| id.into())) {
                Some(name) if cells.len() < 2 && SUMS.iter().any(|it| is_same(&name, it)) => {
                    warn(sheet.warning(row, &format!("`{name}` is not taken for a student")))
                }
                Some(name) => {
                    let ids = number.into_iter().chain(cells).map(|(at, id)| (at, id.into()));
                    people.push(Person { row: row.clone(), name, has_name, ids: ids.collect() })
                }
                None if points.is_some_and(|points| at < points) => {}
                None => warn(sheet.warning(row, "this row has no name or id, and is skipped")),
            }
        }
        if people.is_empty() {
            let message = "no student is listed below this header";
            return Err(sheet.error(&sheet.header, 0, message).into());
        }
        let points_possible = points.map(|at| sheet.rows[at].clone());
        Ok(Self { points_possible, sheet, columns, people, order })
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
        let person @ Person { name, ids, .. } = &self.people[row];
        let first_name_first =
            name.split_once(',').map(|(last, first)| format!("{} {last}", first.trim()));
        let ids = ids.iter().map(|(_, id)| id.clone());
        identity.aliases.extend(ids.chain([name.clone()]).chain(first_name_first));
        (identity.roster_row, identity.roster_name) = (Some(row), Some(name.clone()));
        identity.team = identity.team.take().or_else(|| self.team_of(person, identity));
    }

    /// Someone whom only the roster names.
    pub fn identity(&self, row: usize) -> Identity {
        let Person { name, ids, .. } = &self.people[row];
        let id = ids.iter().map(|(_, id)| id).find(|id| *id != name);
        Identity { id: id.cloned(), ..Identity::named(name) }
    }

    /// A student who sent nothing, named as the download names the others.
    pub fn absent(&self, row: usize, matches: &Matches) -> Identity {
        let Person { name, ids, .. } = &self.people[row];
        let id = |column| ids.iter().find(|(at, _)| Some(*at) == column).map(|(_, id)| id);
        let mut identity = Identity::named(id(matches.name_column).unwrap_or(name));
        let other = ids.iter().map(|(_, id)| id).find(|id| **id != identity.name);
        identity.id = id(matches.id_column).or(other).cloned();
        self.complete_identity(&mut identity, row);
        identity
    }

    /// When the student's work was handed in, as Moodle's grading worksheet has it.
    pub fn submitted(&self, person: usize) -> Result<Option<WrittenTime>> {
        self.time(&self.people[person].row, ColumnRole::Submitted)
    }

    /// The deadline that the `due` column gives each person, if it is not the same for all.
    pub fn own_deadlines(&self) -> Result<Vec<Option<WrittenTime>>> {
        let all = self.people.iter().map(|it| self.time(&it.row, ColumnRole::Due));
        let all = all.collect::<Result<Vec<_>>>()?;
        let usual = all.iter().map(|it| it.map(|it| it.clock)).min().flatten();
        Ok(all.into_iter().map(|own| own.filter(|it| Some(it.clock) != usual)).collect())
    }

    /// The extension that Moodle records in a participant's status.
    pub fn extension(&self, person: usize) -> Result<Option<WrittenTime>> {
        let row = &self.people[person].row;
        let statuses = self.columns.beside_name(&self.sheet, &["status"]);
        for column in statuses.into_iter().filter(|_| self.columns.participants.is_some()) {
            let granted = worksheet::extension(row.get(column), self.order).map_err(|why| {
                self.sheet
                    .error(row, column, why)
                    .help("give this student's date with --extensions")
            })?;
            if granted.is_some() {
                return Ok(granted);
            }
        }
        Ok(None)
    }

    /// Warns of a column of dates before a worksheet's grade, which may be students' own deadlines.
    pub fn warn_of_unread_dates(&self) {
        let is_date =
            |text: &str| worksheet::has_time(text) && WrittenTime::parse(text, self.order).is_ok();
        let has_dates = |&at: &usize| self.people.iter().any(|it| is_date(it.row.get(at)));
        let unread = self.columns.beside_name(&self.sheet, &[]).into_iter().find(has_dates);
        if let Some(at) = unread.filter(|_| self.columns.get(ColumnRole::Due).is_none()) {
            let message = format!(
                "dates such as those in `{}` are not read: if a column has each student's \
                 deadline, name it with `--roster-column due=HEADING`",
                self.sheet.header.get(at)
            );
            warn(self.sheet.warning(&self.sheet.header, &message));
        }
    }

    fn time(&self, row: &Row, role: ColumnRole) -> Result<Option<WrittenTime>> {
        let Some(column) = self.columns.get(role) else { return Ok(None) };
        let text = Some(row.get(column)).filter(|text| !["", "-"].contains(text));
        let time = text.map(|text| WrittenTime::parse(text, self.order)).transpose();
        Ok(time.map_err(|why| self.sheet.error(row, column, why))?)
    }
}

/// Canvas has up to two rows about its columns, and this is the last. Only its label is translated.
fn points_possible(sheet: &Sheet, columns: &Columns) -> Option<usize> {
    let has_label = |row: &Row| row.cells.iter().any(|it| is_same(it, "points possible"));
    let is_canvas = !sheet.columns(&["sis login id"]).is_empty()
        || !columns.ids.is_empty()
            && sheet.header.cells.iter().any(|it| columns::is_canvas_assignment(it));
    let has_no_id = |row: &&Row| is_canvas && columns.ids.iter().all(|&at| row.get(at).is_empty());
    let above_students = sheet.rows.iter().take_while(has_no_id).take(2).count();
    sheet.rows.iter().position(has_label).or(above_students.checked_sub(1))
}

/// With a decimal point or comma. `1,000` may be either a thousand or one, and is neither.
pub(crate) fn number(text: &str) -> Option<f64> {
    let (whole, part) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    let number = format!("{}.{part}", whole.replace(['.', ',', ' ', '\u{a0}'], ""));
    number.parse().ok().filter(|it: &f64| it.is_finite() && part.len() != 3)
}
