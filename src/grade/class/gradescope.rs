//! Gradescope numbers its folders, and says in one file who made each and when.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer};
use sprague_base::diagnostic::Document;
use sprague_base::text;
use sprague_base::yaml;

use super::layout::Owner;
use crate::WrittenTime;

pub const METADATA: &str = "submission_metadata.yml";

/// By the name of the folder.
pub type Submissions = HashMap<String, GradescopeSubmission>;

#[derive(Deserialize)]
pub struct GradescopeSubmission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created_at: Option<CreatedAt>,
}

#[derive(Clone, Copy)]
struct CreatedAt(WrittenTime);

impl<'de> Deserialize<'de> for CreatedAt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        yaml::scalar(deserializer, |text| WrittenTime::parse(text, None)).map(Self)
    }
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Earlier autograder runs make the file far larger than a document may be, and their output can
/// leave a `...` in the middle of it. Those lines are blanked, so that the rest keep their numbers.
pub fn read(path: &Path) -> Result<Submissions> {
    let unreadable = || format!("cannot read {}", path.display());
    let (mut text, mut is_wanted) = (String::new(), true);
    let file = text::reader(File::open(path).with_context(unreadable)?);
    for line in BufReader::new(file).split(b'\n') {
        let line = line.with_context(unreadable)?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_end();
        if line.starts_with("  :") || !line.starts_with(' ') && line.ends_with(':') {
            is_wanted = !["  :results:", "  :history:"].iter().any(|it| line.starts_with(it));
        }
        if is_wanted && !["---", "..."].contains(&line) {
            text += line;
        }
        text.push('\n');
    }
    Ok(yaml::parse(&Document::new(METADATA, &text))?)
}

impl GradescopeSubmission {
    /// One for each of a group. `numbered` is what the folder's name says.
    pub fn owners(&self, numbered: &Owner) -> Vec<Owner> {
        let folder = &numbered.identity.name;
        let owner = |submitter: &Submitter| {
            let [name, sid, email] = [&submitter.name, &submitter.sid, &submitter.email]
                .map(|text| text.clone().filter(|text| !text.trim().is_empty()));
            let mut owner = numbered.clone();
            owner.identity.name = name.or(email.clone()).unwrap_or(folder.clone());
            owner.identity.id = sid.or(email.clone()).or(Some(folder.clone()));
            owner.identity.aliases.extend(email);
            owner.identity.team = (self.submitters.len() > 1).then(|| folder.clone());
            owner.upload.time = self.created_at.map(|it| it.0);
            owner.upload.version.clone_from(folder);
            owner
        };
        match self.submitters.is_empty() {
            true => vec![numbered.clone()],
            false => self.submitters.iter().map(owner).collect(),
        }
    }
}
