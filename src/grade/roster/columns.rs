//! Which of a roster's columns holds what: as the teacher names it, by its heading, or by its shape.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use clap::ValueEnum;
use sprague_base::diagnostic::{Diagnostic, nearest};
use sprague_base::sheet::{Headings, Row, Sheet, is_same};

use super::worksheet::{self, Worksheet};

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
/// Those that say who a student is.
pub const KNOWN: [Headings; 4] = [NAME, FIRST_NAME, LAST_NAME, IDS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum ColumnRole {
    Name,
    FirstName,
    LastName,
    Id,
    Team,
    Submitted,
    Due,
    Maximum,
    Feedback,
}

impl ColumnRole {
    fn headings(self) -> Headings {
        match self {
            Self::Name => NAME,
            Self::FirstName => FIRST_NAME,
            Self::LastName => LAST_NAME,
            Self::Id => &[],
            Self::Team => &["team", "team name"],
            Self::Submitted => &["submitted", "last modified (submission)"],
            Self::Due => &["due", "due date"],
            Self::Maximum => &["maximum grade"],
            Self::Feedback => &["feedback comments"],
        }
    }
}

/// The teacher's word on a column, as in `name=Nom`.
#[derive(Clone, Debug)]
pub struct NamedColumn(ColumnRole, String);

impl FromStr for NamedColumn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = text.split_once('=').and_then(|(role, heading)| {
            Some(Self(ValueEnum::from_str(role.trim(), true).ok()?, heading.trim().into()))
        });
        named.ok_or_else(|| {
            let roles = ColumnRole::value_variants().iter().flat_map(ValueEnum::to_possible_value);
            let roles: Vec<String> = roles.map(|it| it.get_name().into()).collect();
            format!("write ROLE=HEADING, as in name=Nom. The roles are {}", roles.join(", "))
        })
    }
}

pub struct Columns {
    by_role: HashMap<ColumnRole, usize>,
    named: Vec<ColumnRole>,
    pub ids: Vec<usize>,
    /// Moodle's column of `Participant 123`, and the words before each number.
    pub participants: Option<(usize, String)>,
    pub worksheet: Option<Worksheet>,
}

impl Columns {
    pub fn of(sheet: &Sheet, named: &[NamedColumn]) -> Result<Self, Diagnostic> {
        let mut by_role = HashMap::new();
        for NamedColumn(role, heading) in named {
            by_role.insert(*role, position(sheet, heading)?);
        }
        let named: Vec<ColumnRole> = by_role.keys().copied().collect();
        for &role in ColumnRole::value_variants().iter().filter(|it| !named.contains(it)) {
            let found = sheet.column(role.headings())?;
            let free = found.filter(|at| by_role.values().all(|taken| taken != at));
            by_role.extend(free.map(|at| (role, at)));
        }
        let mut ids: Vec<usize> = by_role.get(&ColumnRole::Id).copied().into_iter().collect();
        let numbered = ids.first().copied().or(sheet.columns(&["identifier"]).first().copied());
        ids.extend(sheet.columns(IDS));

        let first = sheet.header.get(0);
        let is_other = |known: &Headings| known.iter().any(|it| is_same(first, it));
        let may_be_moodles =
            numbered == Some(0) || is_same(first, "id") || !KNOWN.iter().any(is_other);
        let worksheet = Worksheet::of(sheet).filter(|_| may_be_moodles);
        let participants = numbered.or(worksheet.as_ref().map(|_| 0));
        let participants = participants.and_then(|at| Some((at, worksheet::prefix(sheet, at)?)));
        ids.extend(participants.iter().map(|(at, _)| at));
        ids.extend(with_addresses(sheet));
        let mut columns = Self { by_role, named, ids, participants, worksheet };
        columns.add_by_place(sheet);
        let mut seen = HashSet::new();
        columns.ids.retain(|at| seen.insert(*at));
        Ok(columns)
    }

    /// Each course system writes its columns in one order, whatever the language of their headings.
    fn add_by_place(&mut self, sheet: &Sheet) {
        use ColumnRole::{Feedback, FirstName, LastName, Maximum, Name, Submitted};
        let has_name = [Name, FirstName, LastName].iter().any(|it| self.by_role.contains_key(it));
        let headings = || sheet.header.cells.iter();
        let places = match &self.worksheet {
            Some(it) => vec![
                (Name, it.name.filter(|_| !has_name)),
                (Maximum, Some(it.grade + 1)),
                (Submitted, it.submitted),
                (Feedback, it.feedback),
            ],
            None if has_name => Vec::new(),
            None if headings().skip(2).any(|it| is_canvas_assignment(it)) => {
                self.ids.push(1);
                vec![(Name, Some(0))]
            }
            None if headings().skip(3).any(|it| it.contains("] |")) && self.ids.is_empty() => {
                self.ids.push(2);
                vec![(LastName, Some(0)), (FirstName, Some(1))]
            }
            None => Vec::new(),
        };
        for (role, at) in places.into_iter().filter_map(|(role, at)| Some((role, at?))) {
            self.by_role.entry(role).or_insert(at);
        }
    }

    pub fn get(&self, role: ColumnRole) -> Option<usize> {
        self.by_role.get(&role).copied()
    }

    /// Only if the teacher named it.
    pub fn named(&self, role: ColumnRole) -> Option<usize> {
        self.get(role).filter(|_| self.named.contains(&role))
    }

    pub fn that_identify(&self) -> impl Iterator<Item = usize> {
        let names = [ColumnRole::Name, ColumnRole::FirstName, ColumnRole::LastName];
        names.into_iter().filter_map(|role| self.get(role)).chain(self.ids.iter().copied())
    }

    /// Those that may hold a participant's status or team in Moodle, with the English ones first.
    pub fn beside_name(&self, sheet: &Sheet, english: Headings) -> Vec<usize> {
        let between = 1..self.worksheet.as_ref().map_or(0, |it| it.grade);
        let mut all = sheet.columns(english);
        all.extend(between.filter(|at| self.that_identify().all(|it| it != *at)));
        all
    }

    /// With the first name first, if there is a column for each.
    pub fn name_in(&self, row: &Row) -> String {
        let [full, first, last] =
            [ColumnRole::Name, ColumnRole::FirstName, ColumnRole::LastName].map(|it| self.get(it));
        let in_parts =
            |first, last| format!("{} {}", row.get(first), row.get(last)).trim().to_owned();
        match (first, last) {
            // Beside a first name, `Name` is the last.
            (Some(_), None) => in_parts(first, full),
            (None, Some(_)) => in_parts(full, last),
            _ if row.get(full).is_empty() => in_parts(first, last),
            _ => row.get(full).to_owned(),
        }
    }
}

/// As in `Lab 1 (501)`.
pub fn is_canvas_assignment(heading: &str) -> bool {
    let id = heading.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    id.is_some_and(|(_, id)| id.parse::<u64>().is_ok())
}

/// A column in which every row has an e-mail address of its own.
fn with_addresses(sheet: &Sheet) -> Option<usize> {
    (0..sheet.header.cells.len()).find(|&at| {
        let addresses = sheet.rows.iter().map(|row| row.get(at));
        let addresses = addresses.filter(|it| it.contains('@') && !it.contains(' '));
        addresses.collect::<HashSet<_>>().len() == sheet.rows.len().max(1)
    })
}

fn position(sheet: &Sheet, heading: &str) -> Result<usize, Diagnostic> {
    let error = |at, message| sheet.error(&sheet.header, at, message);
    match sheet.columns(&[heading])[..] {
        [only] => Ok(only),
        [_, second, ..] => {
            Err(error(second, format!("two columns are named `{heading}`")).help("rename one"))
        }
        [] => {
            let help = nearest(heading, sheet.header.cells.iter().map(String::as_str))
                .map_or("write a heading from this line".into(), |it| {
                    format!("did you mean `{it}`?")
                });
            Err(error(0, format!("no column is named `{heading}`")).help(help))
        }
    }
}
