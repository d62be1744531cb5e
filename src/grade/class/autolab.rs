//! Autolab puts the address before the last two parts of the name that it stores, so the start of
//! `my_hw_a.py` ends up in front of the address, which may hold underscores itself.

use std::path::PathBuf;

use super::layout::Owner;

/// Every student's file has the same name, so that start is what all the addresses share.
pub fn split_names(found: &mut [(PathBuf, Owner)]) {
    let owners = found.iter_mut().map(|(_, owner)| owner);
    let mut owners: Vec<&mut Owner> =
        owners.filter(|it| it.identity.layout.is_some_and(|it| it.splits_file)).collect();
    let heads: Vec<String> = owners.iter().map(|it| it.identity.name.clone()).collect();
    let Some(first) = heads.first().filter(|first| heads.iter().any(|it| it != *first)) else {
        return;
    };
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let Some(start) = starts.find(|start| heads.iter().all(|it| it.starts_with(start))) else {
        return;
    };
    for (owner, head) in owners.iter_mut().zip(&heads) {
        owner.identity.name = head[start.len()..].into();
        owner.identity.aliases.push(head.clone());
        owner.original = owner.original.take().map(|file| format!("{start}{file}"));
    }
}
