//! Finds each student's row: by the course system's number, then by username, then by name.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Roster;
use super::columns::ColumnRole;
use crate::class::Identity;

/// A cell with more words than this is no name, and trying each order of them would take hours.
const MAX_NAME_WORDS: usize = 16;

/// The outcome for a whole class.
pub struct Matches {
    /// For each student, a position among the roster's people.
    pub rows: Vec<Option<usize>>,
    /// The columns that hold what the download gives as names and as ids.
    pub(super) name_column: Option<usize>,
    pub(super) id_column: Option<usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum MatchKey {
    InColumn(usize, String),
    Id(String),
    /// The part of an address before the `@`.
    Mailbox(String),
    /// The words of a name, in order.
    Name(Vec<String>),
    /// Its letters, with no accents or spaces.
    Letters(String),
}

struct Index(HashMap<MatchKey, BTreeSet<usize>>);

impl Index {
    fn of(roster: &Roster) -> Self {
        let mut index: HashMap<MatchKey, BTreeSet<usize>> = HashMap::new();
        for (at, person) in roster.people.iter().enumerate() {
            let mut keys = name_keys(&person.name).into_iter().flatten().collect::<Vec<_>>();
            let one_word = Some(&person.name).filter(|name| !name.contains(' '));
            for id in person.ids.iter().map(|(_, id)| id).chain(one_word) {
                keys.push(MatchKey::Id(plain(id)));
                keys.extend(
                    id.split_once('@').map(|(mailbox, _)| MatchKey::Mailbox(plain(mailbox))),
                );
            }
            keys.extend(
                person.ids.iter().map(|(column, id)| MatchKey::InColumn(*column, plain(id))),
            );
            // Canvas runs the last name and the first together.
            let words = words(&person.name);
            let rotated = (1..words.len().min(MAX_NAME_WORDS))
                .map(|at| [&words[at..], &words[..at]].concat());
            keys.extend(rotated.map(|words| MatchKey::Letters(letters(&words))));
            for key in keys {
                index.entry(key).or_default().insert(at);
            }
        }
        Self(index)
    }

    fn any(&self, keys: impl IntoIterator<Item = MatchKey>) -> BTreeSet<usize> {
        keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect()
    }

    fn by_username(&self, student: &Identity) -> BTreeSet<usize> {
        let names = || names(student);
        let in_part = |name: &String| match name.split_once('@') {
            Some((mailbox, _)) => MatchKey::Id(plain(mailbox)),
            None => MatchKey::Mailbox(plain(name)),
        };
        first_found([
            self.any(names().map(|it| MatchKey::Id(plain(it)))),
            self.any(names().map(in_part)),
        ])
    }

    fn by_name(&self, student: &Identity) -> BTreeSet<usize> {
        let names = names(student);
        let (exact, loose): (Vec<_>, Vec<_>) = names.map(|it| name_keys(it).into()).unzip();
        // As in `ada_20231`.
        let is_number = |word: &String| {
            student.layout.is_none() && word.bytes().filter(u8::is_ascii_digit).count() >= 4
        };
        let numbers =
            words(&student.name).into_iter().filter(is_number).map(|it| MatchKey::Id(plain(&it)));
        let [exact, loose] =
            [exact, loose].map(|keys: Vec<Vec<MatchKey>>| self.any(keys.into_iter().flatten()));
        first_found([exact, loose, self.any(numbers)])
    }
}

impl Roster {
    /// Whether a Moodle folder may be this person's. A team's has the team's name and the team's id.
    fn may_be(&self, folder: &Identity, row: usize) -> bool {
        let (person, own) = (&self.people[row], words(&folder.name));
        let is_anonymous = (self.columns.participants.iter())
            .any(|(_, prefix)| letters(&words(prefix)) == letters(&own));
        is_anonymous
            || match person.has_name {
                true => words(&person.name).iter().any(|word| own.contains(word)),
                false => {
                    self.sheet.columns(&["group"]).iter().all(|&at| person.row.get(at).is_empty())
                }
            }
    }

    /// A student who matches two rows is an error.
    pub fn find(&self, students: &[&Identity]) -> Result<Matches> {
        let index = Index::of(self);
        let id_columns = |student: &Identity| match (&student.id, student.layout) {
            (Some(_), Some(layout)) => {
                let participants =
                    self.columns.participants.iter().filter(|_| student.is_moodles());
                let mut columns = self.sheet.columns(&layout.id_columns);
                columns.extend(participants.map(|(at, _)| at));
                columns.extend(self.columns.named(ColumnRole::Id));
                columns
            }
            _ => Vec::new(),
        };
        let by_id = |student: &Identity| {
            let id = plain(student.id.as_deref().unwrap_or_default());
            index.any(
                id_columns(student)
                    .into_iter()
                    .map(|column| MatchKey::InColumn(column, id.clone())),
            )
        };
        // A column of the same heading may hold numbers of another kind, and then names contradict it.
        let pairs = students.iter().map(|&it| (it, by_id(it))).filter(|it| !it.1.is_empty());
        let (against, agreeing): (Vec<_>, Vec<_>) =
            pairs.partition(|(student, by_id)| match index.by_name(student) {
                by_name if !by_name.is_empty() => by_id.is_disjoint(&by_name),
                _ => student.is_moodles() && by_id.iter().all(|&row| !self.may_be(student, row)),
            });
        let trusts_ids = agreeing.len() > against.len();

        let mut rows = Vec::new();
        for &student in students {
            // A namesake who has left the course must not take another's row.
            let has_id = trusts_ids && !id_columns(student).is_empty();
            let mut found = match has_id {
                true => first_found([by_id(student), index.by_username(student)]),
                false => first_found([index.by_username(student), index.by_name(student)]),
            };
            if found.len() > 1 {
                let with_id = index.any(student.id.iter().map(|id| MatchKey::Id(plain(id))));
                found = first_found([&found & &with_id, found]);
            }
            let mut found = found.into_iter();
            rows.push(found.next());
            if let (Some(Some(first)), Some(second)) = (rows.last(), found.next()) {
                let (name, line) =
                    (student.name_and_id(), self.sheet.line(&self.people[*first].row));
                let message = format!("`{name}` matches two rows: this one, and line {line}");
                let help = "remove a row, or in --map give the student's files a username or id that only one has";
                return Err(self
                    .sheet
                    .error(&self.people[second].row, 0, message)
                    .help(help)
                    .into());
            }
        }
        let column_of = |text: fn(&Identity) -> Option<&String>| {
            students.iter().zip(&rows).find_map(|(student, row)| {
                let wanted = plain(text(student)?);
                let mut ids = self.people[(*row)?].ids.iter();
                Some(ids.find(|(_, id)| plain(id) == wanted)?.0)
            })
        };
        let (name_column, id_column) =
            (column_of(|it| Some(&it.name)), column_of(|it| it.id.as_ref()));
        Ok(Matches { rows, name_column, id_column })
    }
}

/// A course system's number may stand in for a name, and means nothing in another column.
fn names(student: &Identity) -> impl Iterator<Item = &String> {
    let name = Some(&student.name).filter(|&name| student.id.as_ref() != Some(name));
    name.into_iter().chain(&student.aliases)
}

fn first_found<const N: usize>(sets: [BTreeSet<usize>; N]) -> BTreeSet<usize> {
    sets.into_iter().find(|set| !set.is_empty()).unwrap_or_default()
}

/// A spreadsheet drops a number's leading zeros.
fn plain(id: &str) -> String {
    let is_number = id.bytes().all(|it| it.is_ascii_digit());
    if is_number {
        id.trim_start_matches('0').into()
    } else {
        id.nfc().collect::<String>().to_lowercase()
    }
}

/// The exact key, with `Byron, Ada` as `Ada Byron`; and the loose one.
fn name_keys(name: &str) -> [Vec<MatchKey>; 2] {
    let words = match name.split_once(',') {
        Some((last, first)) => [words(first), words(last)].concat(),
        None => words(name),
    };
    match words.is_empty() {
        true => Default::default(),
        false => [vec![MatchKey::Name(words.clone())], vec![MatchKey::Letters(letters(&words))]],
    }
}

pub(super) fn words(name: &str) -> Vec<String> {
    let name = name.nfc().collect::<String>().to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Only Latin accents go: in other scripts a mark may be a vowel.
pub(super) fn letters(words: &[String]) -> String {
    words.concat().nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).collect()
}
