//! Finds pairs of solutions that are suspiciously close.

mod fingerprint;
mod search;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use sprague_base::text::decode;

pub use self::search::pairs;
use super::class::{StudentFile, StudentProgram, extension};

/// Two students whose programs are suspiciously close.
#[derive(Debug, Serialize)]
pub struct Pair {
    pub problem: String,
    pub students: [String; 2],
    pub files: [String; 2],
    /// How much of the shorter program is also in the other.
    pub percent: usize,
    /// How much code the two share, where each piece counts less the more others have it too.
    pub rare: usize,
    /// The second is from an earlier class.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub earlier: bool,
    #[serde(skip)]
    programs: [StudentProgram; 2],
}

/// A file's lines, each with whether the other program of a pair has it too.
pub struct Listing {
    pub file: String,
    pub lines: Vec<(String, bool)>,
}

impl Listing {
    /// With no line marked.
    pub fn of(file: &StudentFile) -> Self {
        let text = file.text().unwrap_or_default();
        Self {
            file: file.shown.clone(),
            lines: text.lines().map(|it| (it.into(), false)).collect(),
        }
    }
}

impl Pair {
    /// The files of each program.
    pub fn listings(&self, template: &Template) -> [Vec<Listing>; 2] {
        [0, 1].map(|side| {
            let others = self.programs[1 - side].files().filter_map(|file| runs(&file.path).ok());
            let shared: HashSet<u32> =
                others.flatten().filter(|it| !template.0.contains(it)).collect();
            let listing = |file: &StudentFile| {
                let text = file.text().unwrap_or_default();
                let marks = fingerprint::lines_within(&text, &extension(&file.path), |it| {
                    shared.contains(&it)
                });
                Listing {
                    file: file.shown.clone(),
                    lines: text.lines().map(Into::into).zip(marks).collect(),
                }
            };
            self.programs[side].files().map(listing).collect()
        })
    }
}

/// The hashes of the code that every student was given.
#[derive(Default)]
pub struct Template(HashSet<u32>);

impl Template {
    /// Each path is a file or a folder.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut hashes = HashSet::new();
        for path in paths {
            let files = match path.is_dir() {
                true => sprague_base::files::walk(path, path)?,
                false => vec![path.clone()],
            };
            for file in files {
                hashes.extend(
                    runs(&file).with_context(|| format!("cannot read {}", file.display()))?,
                );
            }
        }
        Ok(Self(hashes))
    }

    fn fingerprints(&self, program: &StudentProgram) -> Vec<u32> {
        let files = program.files().filter_map(|file| runs(&file.path).ok());
        let mut own: Vec<u32> = files.flat_map(|runs| fingerprint::winnow(&runs)).collect();
        own.retain(|hash| !self.0.contains(hash));
        own.sort_unstable();
        own.dedup();
        own.shrink_to_fit();
        own
    }
}

fn runs(path: &Path) -> std::io::Result<Vec<u32>> {
    Ok(fingerprint::runs(&decode(&std::fs::read(path)?).text, &extension(path)))
}
