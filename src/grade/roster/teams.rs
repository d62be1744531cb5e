//! Finds the members of a team that handed in under its own name.

use std::collections::HashMap;

use super::columns::ColumnRole;
use super::matching::{letters, words};
use super::{Person, Roster};
use crate::class::Identity;

/// A roster's teams, by the letters of their names.
pub struct Teams<'a> {
    roster: &'a Roster,
    /// With whether only Moodle's folders may name it, since elsewhere a group may be a whole tutorial.
    members: HashMap<String, (&'a str, bool, Vec<usize>)>,
    people: HashMap<String, Vec<&'a Person>>,
}

impl Roster {
    pub fn teams(&self) -> Teams<'_> {
        let stated = self.columns.get(ColumnRole::Team).map(|at| (at, false));
        let columns: Vec<_> =
            stated.into_iter().chain(self.groups().into_iter().map(|at| (at, true))).collect();
        let mut teams = Teams { roster: self, members: HashMap::new(), people: HashMap::new() };
        for (at, person) in self.people.iter().enumerate() {
            teams.people.entry(key(&person.name)).or_default().push(person);
            for &(column, is_moodles) in &columns {
                let team = person.row.get(column);
                let (.., rows) =
                    teams.members.entry(key(team)).or_insert((team, is_moodles, Vec::new()));
                rows.extend((rows.last() != Some(&at)).then_some(at));
            }
        }
        teams.members.remove("");
        teams
    }

    pub(super) fn groups(&self) -> Vec<usize> {
        self.columns.beside_name(&self.sheet, &["group", "groups"])
    }

    /// The team of someone whose files have their own name. Before 4.1, Moodle puts it in front.
    pub(super) fn team_of(&self, person: &Person, identity: &Identity) -> Option<String> {
        let stated = Some(person.row.get(self.columns.get(ColumnRole::Team)));
        let groups = self.groups().into_iter().map(|at| person.row.get(at));
        let in_front = groups.filter(|group| {
            identity.is_moodles()
                && identity.name.starts_with(&format!("{}-", group.replace('_', " ")))
        });
        stated.into_iter().chain(in_front).find(|it| !it.is_empty()).map(Into::into)
    }
}

impl Teams<'_> {
    /// The team's name and its members' positions, unless `owner` is a person.
    pub fn find(&self, owner: &Identity) -> Option<(String, Vec<usize>)> {
        let name = key(&owner.name);
        let (team, is_moodles, rows) = self.members.get(&name)?;
        let has_id = |person: &&Person| {
            self.roster.columns.participants.is_none()
                || !owner.is_moodles()
                || person.ids.iter().any(|(_, id)| Some(id) == owner.id.as_ref())
        };
        let is_person = self.people.get(&name).is_some_and(|people| people.iter().any(has_id));
        (!is_person && (!is_moodles || owner.is_moodles())).then(|| ((*team).into(), rows.clone()))
    }
}

/// Moodle and Canvas drop punctuation from a name, and Canvas its spaces too.
fn key(name: &str) -> String {
    let words = words(name);
    // `Team 1.1` is not `Team 11`.
    let runs =
        words.chunk_by(|a, b| !a.ends_with(char::is_numeric) || !b.starts_with(char::is_numeric));
    runs.map(letters).collect::<Vec<_>>().join(" ")
}
