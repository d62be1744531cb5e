//! Remembers which problem `import` started a file for, as its problem may lie anywhere.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_base::output;

use crate::store::data_folder;

pub fn record(solution: &Path, problem: &Path) -> Result<()> {
    output::write(&note_of(solution)?, problem.canonicalize()?.as_os_str().as_encoded_bytes())
}

/// `None` also where the problem is no longer there.
pub(super) fn problem_of(solution: &Path) -> Option<PathBuf> {
    let noted = std::fs::read(note_of(solution).ok()?).ok()?;
    Some(PathBuf::from(OsString::from_vec(noted))).filter(|path| path.exists())
}

fn note_of(solution: &Path) -> Result<PathBuf> {
    let hash = blake3::hash(solution.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(data_folder()?.join("started").join(&hash.to_hex()[..32]))
}
