//! Whose a file or folder at the top of a class is, by how course systems name them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Deserializer};
use sprague_base::diagnostic::Document;
use sprague_base::terminal::style::warn;
use sprague_base::yaml;

use super::{
    Identity, ProblemNames, Upload, autolab, blackboard, canvas, is_folder, name, names, stem,
};
use crate::WrittenTime;

static LAYOUTS: LazyLock<Vec<DownloadLayout>> = LazyLock::new(|| {
    yaml::parse(&Document::new("layouts.yaml", include_str!("layouts.yaml"))).expect("valid rows")
});

/// A row of `layouts.yaml`, which says what each field means.
#[derive(Debug, Deserialize)]
pub struct DownloadLayout {
    pub system: String,
    #[serde(deserialize_with = "whole_name")]
    pattern: Regex,
    #[serde(default)]
    pub id_columns: Vec<String>,
    #[serde(default)]
    folders: bool,
    #[serde(default)]
    marks_late: bool,
    #[serde(default)]
    numbers_repeats: bool,
    #[serde(default)]
    receipts: bool,
    #[serde(default)]
    pub(super) splits_file: bool,
    #[serde(default)]
    weak: bool,
    #[cfg(test)]
    examples: HashMap<String, String>,
}

fn whole_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    yaml::scalar(deserializer, |text| {
        Regex::new(&format!("(?s)^{text}$")).map_err(|it| it.to_string())
    })
}

/// What the name of a file or folder says.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub identity: Identity,
    pub upload: Upload,
    /// What the student called the file, where the course system put more in front.
    pub original: Option<String>,
    /// The course system's own note of an attempt, which is no part of the work.
    pub is_receipt: bool,
    shared: Option<String>,
}

impl Owner {
    pub fn named(name: &str) -> Self {
        Self { identity: Identity::named(name), ..Self::default() }
    }

    fn is(&self, test: impl Fn(&DownloadLayout) -> bool) -> bool {
        self.identity.layout.is_some_and(test)
    }
}

impl DownloadLayout {
    fn read(&'static self, name: &str) -> Option<Owner> {
        let parts = self.pattern.captures(name)?;
        let part = |group| Some(parts.name(group)?.as_str()).filter(|it| !it.is_empty());
        let text = |group| part(group).map(String::from);
        let identity = Identity {
            id: text("id"),
            layout: Some(self),
            feedback_folder: text("folder"),
            ..Identity::named(part("student")?)
        };
        let upload = Upload {
            version: text("time").or(text("attempt")).unwrap_or_default(),
            attempt: part("attempt").and_then(|it| it.parse().ok()).unwrap_or(0),
            time: part("time").and_then(|it| WrittenTime::parse(it, None).ok()),
            is_marked_late: self.marks_late.then(|| part("late").is_some()),
            numbers_repeats: self.numbers_repeats,
            file_id: part("file_id").and_then(|it| it.parse().ok()),
        };
        Some(Owner {
            identity,
            upload,
            original: match self.numbers_repeats {
                true => part("file").map(canvas::original_name),
                false => text("file"),
            },
            is_receipt: self.receipts && part("file").is_none(),
            shared: text("shared"),
        })
    }
}

/// The owners of those of one folder's `paths` that a course system named.
pub fn owners(paths: &[PathBuf], problems: &[ProblemNames]) -> HashMap<PathBuf, Owner> {
    let (mut read, mut counts) = (Vec::new(), vec![0; LAYOUTS.len()]);
    for path in paths {
        let (name, is_folder) = (name(path), is_folder(path));
        let mut layouts = LAYOUTS.iter().enumerate().filter(|(_, it)| it.folders || !is_folder);
        if let Some((row, owner)) = layouts.find_map(|(row, it)| Some((row, it.read(&name)?))) {
            counts[row] += 1;
            read.push((row, path, owner));
        }
    }
    let usual = (0..counts.len()).max_by_key(|&row| counts[row]).unwrap_or(0);
    let mut systems: HashMap<&str, Vec<(PathBuf, Owner)>> = HashMap::new();
    for (row, path, owner) in read {
        // What a student called a file may fit another row, which then takes too much for the name.
        let is_shorter =
            |it: &Owner| owner.identity.name.starts_with(&format!("{}_", it.identity.name));
        let other = (row != usual).then(|| LAYOUTS[usual].read(&name(path))).flatten();
        let (row, owner) = other.filter(is_shorter).map_or((row, owner), |it| (usual, it));
        systems.entry(&LAYOUTS[row].system).or_default().push((path.clone(), owner));
    }
    for (system, found) in &mut systems {
        let matched = found.len();
        keep_plausible(found, problems);
        if (1..matched).contains(&found.len()) {
            let odd = matched - found.len();
            warn(format!(
                "{odd} of the names that look like {system}'s clash, and are read as plain names: check them with --dry-run"
            ));
        }
        if found.iter().any(|(_, owner)| owner.is(|layout| layout.receipts)) {
            blackboard::split_names(found, problems);
        }
        autolab::split_names(found);
    }
    systems.into_values().flatten().collect()
}

/// A system gives no two of a student's files one number, so `cs_101_2025_ada.c` beside `cs_101_2025_bo.c` is not
/// its work. Nor does it give two students one number.
fn keep_plausible(found: &mut Vec<(PathBuf, Owner)>, problems: &[ProblemNames]) {
    // Members of a group may share a file.
    let file = |Owner { identity, upload, .. }: &Owner| {
        Some((identity.id.clone().filter(|id| *id != identity.name), upload.file_id?))
    };
    let mut uses: HashMap<_, usize> = HashMap::new();
    for id in found.iter().filter_map(|(_, owner)| file(owner)) {
        *uses.entry(id).or_default() += 1;
    }
    let all = || found.iter().map(|(_, owner)| owner);
    let students: HashSet<_> = all().map(|it| (&it.identity.name, &it.identity.id)).collect();
    let ids: HashSet<_> = students.iter().map(|(name, id)| id.as_ref().unwrap_or(name)).collect();
    let says_no_name = |owner: &Owner| {
        names::names_no_student(&stem(Path::new(owner.original.as_deref().unwrap_or(""))), problems)
    };
    let is_borne_out = uses.values().all(|&count| count == 1)
        && ids.len() == students.len()
        && (students.len() > 1 || all().all(says_no_name));
    let is_shared = all().map(|owner| &owner.shared).collect::<HashSet<_>>().len() == 1;
    found.retain(|(_, owner)| {
        is_shared
            && file(owner).is_none_or(|id| uses[&id] == 1)
            && (is_borne_out || !owner.is(|layout| layout.weak))
    });
}

/// The owner of `ada.py`, `ada_nim.py` or `ada (2).zip`, given its stem.
pub fn plain(whole: &str, problems: &[ProblemNames], may_guess: bool) -> Owner {
    let stem = names::without_attempt(whole).0;
    // A browser numbers the `main.c` of each student, one after another.
    if stem != whole && names::names_no_student(stem, problems) {
        return Owner::named(whole);
    }
    let guess = || names::guess(stem, problems, names::first_word(stem));
    let mention = names::mention(stem, problems)
        .or_else(|| guess().filter(|_| may_guess && problems.len() > 1));
    let rest = mention.and_then(|(_, span)| names::author(stem, span)).filter(|it| !it.is_empty());
    Owner::named(rest.as_deref().map_or(stem, |rest| names::without_attempt(rest).0))
}

fn is_clone(folder: &Path) -> bool {
    [".git", ".github"].iter().any(|it| folder.join(it).exists())
}

/// GitHub Classroom calls each repository `<assignment>-<user>`. This is that `<assignment>-`,
/// where there is more to go by than a common start: `student-1` is a name in full.
pub fn classroom_prefix(root: &Path, folders: &[PathBuf], problems: &[ProblemNames]) -> String {
    let clones: Vec<&PathBuf> = folders.iter().filter(|it| is_clone(it)).collect();
    let all: Vec<String> = match clones.len() {
        0 => folders.iter().map(|it| name(it)).collect(),
        _ => clones.iter().map(|it| name(it)).collect(),
    };
    let Some(first) = all.first() else { return String::new() };
    let mut common = (first.rmatch_indices('-').map(|(at, _)| &first[..=at]))
        .filter(|prefix| all.iter().all(|name| name.starts_with(prefix) && name != prefix));
    let is_named = |prefix: &&str| {
        name(root) == format!("{prefix}submissions")
            || problems.iter().any(|problem| format!("{}-", problem.id) == *prefix)
    };
    let named = common.clone().find(is_named);
    named.or_else(|| common.next().filter(|_| clones.len() > 1)).unwrap_or_default().into()
}

#[test]
fn every_layout_reads_its_examples() {
    for layout in LAYOUTS.iter() {
        assert!(!layout.examples.is_empty(), "{}", layout.pattern);
        for (name, expected) in &layout.examples {
            let mut found =
                vec![(name.into(), LAYOUTS.iter().find_map(|it| it.read(name)).unwrap())];
            if layout.receipts {
                blackboard::split_names(&mut found, &[]);
            }
            let (_, Owner { identity, upload, original, .. }) = found.remove(0);
            assert!(std::ptr::eq(identity.layout.unwrap(), layout), "another row takes {name}");
            let late = upload.is_marked_late.filter(|&it| it).map(|_| "late".into());
            let attempt = Some(upload.attempt.to_string()).filter(|it| it != "0");
            let when = late.or(upload.time.map(|it| it.clock.to_string())).or(attempt);
            let read =
                [Some(identity.name), identity.id, original, when].map(Option::unwrap_or_default);
            assert_eq!(read[..], expected.split('|').map(str::trim).collect::<Vec<_>>());
        }
    }
}
