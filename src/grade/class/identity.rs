//! What a student is called.

use super::layout::Layout;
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
    pub layout: Option<&'static Layout>,
    /// The folder in which Moodle takes feedback back.
    pub feedback_folder: Option<String>,
    /// A position among the roster's people, and the name there.
    pub roster_row: Option<usize>,
    pub roster_name: Option<String>,
}

impl Identity {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// As in `Ada Byron (123)`, which tells namesakes apart.
    pub fn name_and_id(&self) -> String {
        self.id.as_ref().map_or(self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

/// The position of the student that a teacher calls `wanted`. Two are an error.
pub fn find_student<'a>(
    students: impl Iterator<Item = &'a Identity> + Clone,
    wanted: &str,
) -> Result<Option<usize>, String> {
    let plain = folded(wanted);
    let tests: [&dyn Fn(&Identity) -> bool; 2] =
        [&|it| it.name == wanted || wanted.ends_with(')') && it.name_and_id() == wanted, &|it| {
            let mut names = [&it.name].into_iter().chain(&it.id).chain(&it.aliases);
            names.any(|name| folded(name) == plain) || folded(&it.name_and_id()) == plain
        }];
    for is_called in tests {
        let found: Vec<_> = students.clone().enumerate().filter(|(_, it)| is_called(it)).collect();
        match found[..] {
            [] => {}
            [(at, _)] => return Ok(Some(at)),
            [(_, one), (_, other), ..] => {
                let [one, other] = [one, other].map(Identity::name_and_id);
                return Err(format!("`{wanted}` may be `{one}` or `{other}`: write which"));
            }
        }
    }
    Ok(None)
}
