//! Blackboard's names start `<assignment>_<username>`, and either part may hold underscores.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sprague_base::diagnostic::Document;
use sprague_base::text::decode;

use super::layout::Owner;
use super::{ProblemNames, names};

/// Leaves each owner with the username, which a receipt tells or else what all the names share.
pub fn split_names(found: &mut [(PathBuf, Owner)], problems: &[ProblemNames]) {
    let receipts = found.iter().filter(|(_, owner)| owner.is_receipt);
    let people: HashMap<String, (String, String)> = receipts
        .filter_map(|(path, owner)| Some((owner.identity.name.clone(), person(path)?)))
        .filter(|(head, (_, username))| head.ends_with(&format!("_{username}")))
        .collect();
    let heads: Vec<&String> = found.iter().map(|(_, owner)| &owner.identity.name).collect();
    let told = people.iter().map(|(head, (_, username))| &head[..head.len() - username.len()]);
    let shared = heads[0].rmatch_indices('_').map(|(at, _)| &heads[0][..=at]);
    let common = told.chain(shared).find(|it| heads.iter().all(|head| head.starts_with(it)));
    let common = common.map(str::len);

    for (_, Owner { identity, original, .. }) in found {
        let head = identity.name.clone();
        let start = match people.get(&head) {
            Some((full_name, username)) => {
                identity.aliases.push(full_name.clone());
                head.len() - username.len()
            }
            None => common.or(head.find('_').map(|at| at + 1)).unwrap_or(0),
        };
        let (assignment, username) = head.split_at(start);
        identity.name = username.into();
        // Several assignments may be unpacked into one folder.
        if problems.len() > 1 && names::mention(assignment, problems).is_some() {
            *original = original.take().map(|file| format!("{assignment}/{file}"));
        }
    }
}

/// A receipt starts with a line such as `Name: Ada Byron (abyron)`.
fn person(receipt: &Path) -> Option<(String, String)> {
    receipt.symlink_metadata().ok().filter(|about| about.is_file())?;
    let bytes = Document::bytes(receipt).ok()?;
    let text = decode(&bytes).text;
    let line = text.lines().next()?.split_once(':')?.1.trim();
    let (name, username) = line.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().into(), username.into()))
}
