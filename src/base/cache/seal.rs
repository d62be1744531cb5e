//! The record of an entry's files as they were made, by which damage to them is noticed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::CONTENT;

const SEAL: &str = "seal";

/// Each file's path in the entry, and its facts.
type Seal = Vec<(OsString, Facts)>;
/// Its size, the time that it was written, and whether it can be run.
type Facts = (u64, i64, i64, bool);

/// Flushes the content, or a power cut could leave it the right size and full of zeros.
pub fn write(entry: &Path) -> Result<()> {
    let mut seal = Seal::new();
    for file in WalkDir::new(entry.join(CONTENT)) {
        let file = file?;
        if file.file_type().is_file() {
            File::open(file.path())
                .and_then(|file| file.sync_data())
                .with_context(|| format!("cannot write {} to disk", file.path().display()))?;
            seal.push((file.path().strip_prefix(entry)?.into(), facts(&file.path().metadata()?)));
        }
    }
    let path = entry.join(SEAL);
    fs::write(&path, postcard::to_stdvec(&seal)?)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn holds(entry: &Path) -> bool {
    let bytes = fs::read(entry.join(SEAL)).unwrap_or_default();
    let Ok((seal, [])) = postcard::take_from_bytes::<Seal>(&bytes) else { return false };
    let is_unchanged = |(name, made): &(OsString, _)| {
        entry.join(name).metadata().is_ok_and(|file| facts(&file) == *made)
    };
    seal.iter().all(is_unchanged) && (!seal.is_empty() || entry.join(CONTENT).is_dir())
}

fn facts(file: &fs::Metadata) -> Facts {
    (file.len(), file.mtime(), file.mtime_nsec(), file.mode() & 0o100 != 0)
}
