//! How late each attempt is, by a time that a course system or the teacher recorded. A file's date
//! on disk is never one: saving, copying and unpacking all change it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use jiff::SignedDuration;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use sprague_base::sheet::{Headings, Sheet};
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Score;

use super::class::{Class, StudentFile, StudentIndex};
use super::roster::Roster;
use super::{DateOrder, WrittenTime};

const DAY: SignedDuration = SignedDuration::from_hours(24);
const MAX_EXTRA_DAYS: f64 = 366.0;

const EXAMPLE: &str = "student,due";
const STUDENT: Headings = &["student", "username", "email", "id", "name"];
const EXTENSION: Headings = &["due", "days", "extension", "due date"];
const NOTE: Headings = &["note", "notes", "reason"];

/// The share of a score that each day begun takes off.
#[derive(Clone, Copy, Default)]
pub struct LatePenalty(f64);

impl std::str::FromStr for LatePenalty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent = text.strip_suffix('%').and_then(|it| it.trim().parse().ok());
        let percent: Option<f64> = percent.filter(|it| (0.0..=100.0).contains(it));
        Ok(Self(percent.ok_or("write a share from 0% to 100%, as in 10%")? / 100.0))
    }
}

impl LatePenalty {
    pub fn applied(self, score: Score, days_late: u32) -> Score {
        Score::new(score.points() * (1.0 - self.0 * f64::from(days_late)).max(0.0))
    }
}

/// Times are compared as clocks show them, so a day is a day when summer time starts too.
pub struct Deadline {
    due: DateTime,
    /// The one that `due` was written in, or else this machine's.
    zone: TimeZone,
    order: Option<DateOrder>,
}

impl Deadline {
    pub fn new(due: WrittenTime, order: Option<DateOrder>) -> Self {
        let zone = due.offset.map_or_else(TimeZone::system, TimeZone::fixed);
        Self { due: due.clock, zone, order }
    }

    /// Dates every attempt, and warns of those that it cannot.
    pub fn apply(
        &self,
        class: &mut Class,
        extensions: Option<&Path>,
        roster: Option<&Roster>,
    ) -> Result<()> {
        let extended = extensions.map(|path| self.extensions(path, class, roster.is_some()));
        let mut extended = extended.transpose()?.unwrap_or_default();
        if let Some(roster) = roster {
            self.add_recorded_extensions(class, roster, &mut extended)?;
        }
        share_within_teams(class, &mut extended);
        let (mut undated, mut at_least_a_day) = (Vec::new(), Vec::new());
        for (at, student) in class.students.iter_mut().enumerate() {
            let listed = roster.zip(student.identity.roster_row);
            let listed = listed.map(|(roster, row)| roster.submitted(row)).transpose()?.flatten();
            let due = extended.get(&at).copied();
            for program in student.work.iter_mut().flatten() {
                let recorded =
                    |file: &StudentFile| Some(file.upload.time.or(listed)?.in_zone(&self.zone));
                let own = program.main.upload.time.map(|it| it.in_zone(&self.zone));
                let recorded = own.or(program.files().filter_map(recorded).max());
                let marked = program.files().filter_map(|file| file.upload.is_marked_late).max();
                program.submitted = recorded;
                program.days_late = match program.submitted {
                    Some(time) => days_begun(due.unwrap_or(self.due), time),
                    None => u32::from(marked == Some(true) && due.is_none()),
                };
                match (recorded, marked) {
                    (None, Some(true)) if due.is_none() => {
                        at_least_a_day.push(student.name.clone())
                    }
                    (None, None | Some(true)) => undated.push(student.name.clone()),
                    _ => {}
                }
            }
        }
        let fix = "To give the real times, add a `submitted` column to the roster or the map";
        for (mut names, what) in [
            (undated, "the download records no time for these, so they count as on time"),
            (
                at_least_a_day,
                "the download marks these late but records no time, so they count as one day late",
            ),
        ] {
            names.dedup();
            if !names.is_empty() {
                warn(format!("{what}: {}. {fix}", super::first_few(&names)));
            }
        }
        Ok(())
    }

    /// For those whom the teacher's own table does not name.
    fn add_recorded_extensions(
        &self,
        class: &Class,
        roster: &Roster,
        extended: &mut HashMap<usize, DateTime>,
    ) -> Result<()> {
        roster.warn_of_unread_dates();
        let own_deadlines = roster.own_deadlines()?;
        for (at, student) in class.students.iter().enumerate() {
            let row = student.identity.roster_row.filter(|_| !extended.contains_key(&at));
            let Some(row) = row else { continue };
            let dates = [roster.extension(row)?, own_deadlines[row]].into_iter().flatten();
            let latest = dates.map(|it| it.in_zone(&self.zone)).max();
            extended.extend(latest.filter(|&it| it > self.due).map(|due| (at, due)));
        }
        Ok(())
    }

    /// Each extended student's own deadline, by position in the class.
    fn extensions(
        &self,
        path: &Path,
        class: &Class,
        has_roster: bool,
    ) -> Result<HashMap<usize, DateTime>> {
        let sheet = Sheet::read(path, &[STUDENT, EXTENSION], EXAMPLE)?;
        let student = sheet.needed(STUDENT, EXAMPLE)?;
        sheet.needed(EXTENSION, EXAMPLE)?;
        let columns = sheet.columns(EXTENSION);
        let is_used =
            |at| at == student || columns.contains(&at) || sheet.columns(NOTE).contains(&at);
        sheet.ignored(is_used).iter().for_each(warn);
        let mut extended = HashMap::new();
        let index = StudentIndex::of(class.students.iter().map(|it| &it.identity));
        for row in &sheet.rows {
            let who = row.get(student);
            if who.is_empty() {
                return Err(sheet.error(row, student, "this row names no student").into());
            }
            let filled: Vec<usize> =
                columns.iter().copied().filter(|&at| !row.get(at).is_empty()).collect();
            let [column] = filled[..] else {
                let error = sheet.error(row, columns[0], format!("`{who}` needs one extension"));
                return Err(error.help("write either a date or a number of days").into());
            };
            let due =
                self.extended(row.get(column)).map_err(|why| sheet.error(row, column, why))?;
            let error = |message| sheet.error(row, student, message);
            let found = index.find_all(who).map_err(error)?;
            match found.first() {
                Some(_) => {
                    let differs =
                        |&at: &usize| extended.insert(at, due).is_some_and(|it| it != due);
                    if found.iter().any(differs) {
                        let error = error(format!("`{who}` has two extensions"));
                        return Err(error.help("keep one").into());
                    }
                }
                None if has_roster => {
                    let help = "write a name, an id or a username as the roster has it";
                    return Err(error(format!("`{who}` is not in the class")).help(help).into());
                }
                None => warn(sheet.warning(row, &format!("`{who}` has an extension, but no work"))),
            }
        }
        Ok(extended)
    }

    /// `text` is a date, or a number of days.
    fn extended(&self, text: &str) -> Result<DateTime, String> {
        let number = text.to_lowercase();
        let number = number.trim_end_matches("days").trim_end_matches("day").trim_end_matches('d');
        match number.trim().replace(',', ".").parse::<f64>() {
            Ok(days) if (0.0..=MAX_EXTRA_DAYS).contains(&days) => {
                Ok(self.due.saturating_add(DAY.mul_f64(days)))
            }
            Ok(_) => Err(format!(
                "an extension is from 0 to {MAX_EXTRA_DAYS} days, or a date such as 2030-01-05"
            )),
            Err(_) => Ok(WrittenTime::parse(text, self.order)?.in_zone(&self.zone)),
        }
    }
}

/// A team hands in once, so it has the latest of its members' deadlines.
fn share_within_teams(class: &Class, extended: &mut HashMap<usize, DateTime>) {
    let teams = || {
        let students = class.students.iter().enumerate();
        students.filter_map(|(at, student)| Some((at, student.identity.team.as_ref()?)))
    };
    let mut latest: HashMap<&String, DateTime> = HashMap::new();
    for (team, &due) in teams().filter_map(|(at, team)| Some((team, extended.get(&at)?))) {
        latest.entry(team).and_modify(|it| *it = due.max(*it)).or_insert(due);
    }
    extended.extend(teams().filter_map(|(at, team)| Some((at, *latest.get(team)?))));
}

fn days_begun(due: DateTime, submitted: DateTime) -> u32 {
    let seconds = submitted.duration_since(due).as_secs().max(0).unsigned_abs();
    seconds.div_ceil(DAY.as_secs().unsigned_abs()) as u32
}
