//! Finds pairs of solutions that are suspiciously close.

mod fingerprint;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use sprague_base::text::decode;

use super::class::{Class, StudentFile, StudentProgram, extension};

/// The least share of the shorter program that must be in the other, in percent.
const THRESHOLD: usize = 70;
/// About 30 tokens. Programs shorter than that are alike by nature.
const MIN_SHARED: usize = 8;
/// Code in more distinct programs than this is an idiom. It also keeps the search linear.
const MAX_HOLDERS: usize = 50;

/// Two students whose programs are suspiciously close.
#[derive(Debug, Serialize)]
pub struct Pair {
    pub problem: String,
    pub students: [String; 2],
    pub files: [String; 2],
    /// How much of the shorter program is also in the other.
    pub percent: usize,
    #[serde(skip)]
    programs: [StudentProgram; 2],
}

/// A file's lines, each with whether the other program of a pair has it too.
pub struct Listing {
    pub file: String,
    pub lines: Vec<(String, bool)>,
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

/// The close pairs among all attempts at problem number `problem`, closest first.
pub fn pairs(class: &Class, problem: usize, id: &str, template: &Template) -> Vec<Pair> {
    // Programs that are the same throughout go as one, so that no ring is too large to be seen.
    let mut copies: BTreeMap<Vec<u32>, Vec<(usize, &StudentProgram)>> = BTreeMap::new();
    for (at, student) in class.students.iter().enumerate() {
        for program in &student.work[problem] {
            copies.entry(template.fingerprints(program)).or_default().push((at, program));
        }
    }
    copies.retain(|hashes, _| hashes.len() >= MIN_SHARED);
    let (programs, authors): (Vec<_>, Vec<_>) = copies.into_iter().unzip();
    let same = authors.iter().flat_map(|all| all[1..].iter().map(|&other| (all[0], other, 100)));
    let close =
        close(&programs).into_iter().map(|(a, b, percent)| (authors[a][0], authors[b][0], percent));

    let mut found: Vec<_> = (same.chain(close))
        // Each of a group has the same file.
        .filter(|(a, b, _)| a.0 != b.0 && a.1.main.shown != b.1.main.shown)
        .map(|(a, b, percent)| if a.0 < b.0 { (a, b, percent) } else { (b, a, percent) })
        .collect();
    found.sort_by_key(|(a, b, percent)| (100 - percent, a.0, b.0));
    let mut seen = HashSet::new();
    found.retain(|(a, b, _)| seen.insert((a.0, b.0)));
    let pair =
        |(a, b, percent): ((usize, &StudentProgram), (usize, &StudentProgram), usize)| Pair {
            problem: id.into(),
            students: [a.0, b.0].map(|at| class.students[at].name.clone()),
            files: [a.1, b.1].map(|program| program.main.shown.clone()),
            percent,
            programs: [a.1, b.1].map(StudentProgram::clone),
        };
    found.into_iter().map(pair).collect()
}

/// Pairs of positions in `programs`, each with its percentage.
fn close(programs: &[Vec<u32>]) -> Vec<(usize, usize, usize)> {
    let mut index: Vec<(u32, u32)> = (programs.iter().zip(0..))
        .flat_map(|(hashes, at)| hashes.iter().map(move |&hash| (hash, at)))
        .collect();
    index.sort_unstable();
    let most = (programs.len() / 2).clamp(10, MAX_HOLDERS);
    let holders = |&hash: &u32| {
        let from = &index[index.partition_point(|it| it.0 < hash)..];
        Some(&from[..from.partition_point(|it| it.0 == hash)]).filter(|all| all.len() <= most)
    };
    let sizes: Vec<usize> =
        programs.iter().map(|it| it.iter().filter_map(holders).count()).collect();

    let mut found = Vec::new();
    for (a, hashes) in programs.iter().enumerate() {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        let others = hashes.iter().filter_map(holders).flatten().map(|it| it.1 as usize);
        others.filter(|&b| b > a).for_each(|b| *shared.entry(b).or_default() += 1);
        for (b, count) in shared {
            let percent = 100 * count / sizes[a].min(sizes[b]);
            if count >= MIN_SHARED && percent >= THRESHOLD {
                found.push((a, b, percent));
            }
        }
    }
    found.sort_unstable();
    found
}
