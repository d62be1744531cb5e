//! What a student is called.

use std::collections::HashMap;

use super::layout::DownloadLayout;
use super::names::folded;

/// All the names that a download and a roster have for one student.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: String,
    /// The course system's number for the student.
    pub id: Option<String>,
    /// Addresses, usernames and other spellings.
    pub aliases: Vec<String>,
    /// `None` unless a course system named the files.
    pub layout: Option<&'static DownloadLayout>,
    /// The folder in which Moodle takes feedback back.
    pub feedback_folder: Option<String>,
    /// Those of one team hand in together.
    pub team: Option<String>,
    /// A position among the roster's people, and the name there.
    pub roster_row: Option<usize>,
    pub roster_name: Option<String>,
}

impl Identity {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn is_moodles(&self) -> bool {
        self.feedback_folder.is_some()
    }

    /// As in `Ada Byron (123)`, which tells namesakes apart.
    pub fn name_and_id(&self) -> String {
        self.id.as_ref().map_or(self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

/// Finds students by what a teacher calls them.
#[derive(Default)]
pub struct StudentIndex {
    /// Each student's name and id, by position.
    shown: Vec<String>,
    exact: HashMap<String, Vec<usize>>,
    folded: HashMap<String, Vec<usize>>,
    teams: HashMap<String, Vec<usize>>,
}

impl StudentIndex {
    pub fn of<'a>(students: impl Iterator<Item = &'a Identity>) -> Self {
        let mut index = Self::default();
        students.for_each(|student| index.push(student));
        index
    }

    pub fn push(&mut self, student: &Identity) {
        let (at, shown) = (self.shown.len(), student.name_and_id());
        let add = |index: &mut HashMap<String, Vec<usize>>, name: String| {
            let found = index.entry(name).or_default();
            if found.last() != Some(&at) {
                found.push(at);
            }
        };
        for name in [&student.name, &shown] {
            add(&mut self.exact, name.clone());
        }
        for name in [&student.name, &shown].into_iter().chain(&student.id).chain(&student.aliases) {
            add(&mut self.folded, folded(name));
        }
        student.team.iter().for_each(|team| add(&mut self.teams, folded(team)));
        self.shown.push(shown);
    }

    /// As [`Self::find`], or else the members of the team that is so called.
    pub fn find_all(&self, wanted: &str) -> Result<Vec<usize>, String> {
        Ok(match self.find(wanted)? {
            Some(at) => vec![at],
            None => self.teams.get(&folded(wanted)).cloned().unwrap_or_default(),
        })
    }

    /// The student's position. Two are an error.
    pub fn find(&self, wanted: &str) -> Result<Option<usize>, String> {
        let found = self.exact.get(wanted).or_else(|| self.folded.get(&folded(wanted)));
        match found.map_or(&[][..], Vec::as_slice) {
            &[one, other, ..] => {
                let [one, other] = [&self.shown[one], &self.shown[other]];
                Err(format!("`{wanted}` may be `{one}` or `{other}`: write which"))
            }
            found => Ok(found.first().copied()),
        }
    }
}
