//! Writes the files that a user asked for: whole or not at all, and never over what was read.
//!
//! Before its work, a command holds each output against its [`Inputs`]. It then gathers them in a
//! [`Batch`], or gives just one to [`write`].

mod batch;
mod inputs;
mod target;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use self::batch::Batch;
pub use self::inputs::Inputs;
use self::target::Target;

/// Starts the name of a folder in which outputs are made. Only a killed process leaves one.
const UNFINISHED: &str = ".sprague-unfinished-";

/// Writes one file, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut batch = Batch::default();
    batch.write(path, bytes)?;
    batch.commit()
}

/// As [`write`], for a file that must be new.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut batch = Batch::default();
    batch.create(path, bytes)?;
    batch.commit()
}

/// Removes what an earlier run wrote. A link to it stays, and so does a device or a pipe.
pub fn remove(path: &Path) -> Result<()> {
    match Target::of(path).with_context(|| unwritable(path))? {
        Target::File(file) if file.exists() => {
            fs::remove_file(file).with_context(|| unwritable(path))
        }
        _ => Ok(()),
    }
}

/// Refuses a file that could not be written, before any work is done.
pub fn ensure_writable(path: &Path) -> Result<()> {
    Target::of_file(path).map(drop).with_context(|| unwritable(path))
}

/// Refuses a folder that is neither new nor empty.
pub fn ensure_empty(folder: &Path) -> Result<()> {
    let is_unfinished =
        |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with(UNFINISHED);
    ensure!(
        folder.read_dir().map_or(!folder.exists(), |inside| inside.flatten().all(is_unfinished)),
        "{} is there already, and is not an empty folder: name a new or empty one",
        folder.display()
    );
    Ok(())
}

/// Whether the file begins so, which is how most outputs are known again.
pub fn starts_with(path: &Path, start: impl AsRef<[u8]>) -> bool {
    let mut head = vec![0; start.as_ref().len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == start.as_ref()
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
