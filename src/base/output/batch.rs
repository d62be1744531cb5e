//! Outputs that appear together.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use tempfile::TempPath;

use super::target::{self, Target};
use super::{UNFINISHED, unwritable};
use crate::temporary::TempDir;
use crate::{interrupt, private};

/// Waiting for the disk after each of a whole class's pages would take longer than making them again.
const MAX_FLUSHED: usize = 64;

/// Files and folders that are made in a hidden folder near their place, and then renamed into it.
/// A new folder moves as one, with all that it holds. Without [`Self::commit`], nothing changes.
#[derive(Default)]
pub struct Batch {
    /// By the existing folder that each lies in.
    stages: HashMap<PathBuf, TempDir>,
    /// By their place, in the order in which they appear.
    staged: IndexMap<PathBuf, Staged>,
    streams: Vec<(PathBuf, Vec<u8>)>,
    files: usize,
}

struct Staged {
    path: PathBuf,
    /// As the user knows it.
    shown: PathBuf,
    may_replace: bool,
}

impl Batch {
    /// Adds a file, which takes the place and the permissions of any that is there.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.file(path, bytes, true).with_context(|| unwritable(path))
    }

    /// Adds a file that must be new.
    pub fn create(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.file(path, bytes, false).with_context(|| unwritable(path))
    }

    /// Gives a folder to fill, whose files will be in `path`. None of them may be there already.
    pub fn folder(&mut self, path: &Path) -> Result<PathBuf> {
        let mut stage = || {
            let Target::File(real) = Target::of(path)? else { bail!("it is not a folder") };
            // One that exists may be a mount point or a shell's current folder, so it is filled.
            let parent = if real.is_dir() { &real } else { target::existing_folder(&real) };
            let staged = self.stage(parent, &real, path, false)?;
            fs::create_dir_all(&staged)?;
            Ok(staged)
        };
        stage().with_context(|| unwritable(path))
    }

    fn file(&mut self, path: &Path, bytes: &[u8], may_replace: bool) -> Result<()> {
        let real = match Target::of_file(path)? {
            Target::File(real) => real,
            Target::Stream(path) => {
                self.streams.push((path, bytes.into()));
                return Ok(());
            }
        };
        let staged = self.stage(target::existing_folder(&real), &real, path, may_replace)?;
        fs::create_dir_all(staged.parent().unwrap_or(&staged))?;
        let mut file = File::create(staged)?;
        if let Ok(old) = real.metadata() {
            // Only root may give a file away, and some file systems have no owners or modes.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
            if file.metadata()?.permissions() != old.permissions() {
                file.set_permissions(old.permissions())?;
            }
        }
        file.write_all(bytes)?;
        self.files += 1;
        if self.files <= MAX_FLUSHED {
            file.sync_all()?;
        }
        Ok(())
    }

    /// Where to make `real`, which is or lies in the existing folder `parent`.
    fn stage(
        &mut self,
        parent: &Path,
        real: &Path,
        shown: &Path,
        may_replace: bool,
    ) -> Result<PathBuf> {
        interrupt::check()?;
        let stage = match self.stages.entry(parent.into()) {
            Entry::Occupied(stage) => stage.into_mut(),
            Entry::Vacant(free) => {
                let stage = free.insert(TempDir::with_prefix_in(UNFINISHED, parent)?);
                // One student's page waits here while the next one's program runs.
                private::hide(stage.path());
                stage
            }
        };
        let within = real.strip_prefix(parent)?;
        let top: PathBuf = within.iter().take(1).collect();
        let staged = Staged { path: stage.path().join(&top), shown: shown.into(), may_replace };
        self.staged.entry(parent.join(top)).or_insert(staged);
        Ok(stage.path().join(within))
    }

    pub fn commit(self) -> Result<()> {
        self.commit_then(|| Ok(()))
    }

    /// If `last_step` fails, the files that were new are taken back. An interrupt waits for it.
    pub fn commit_then<T>(self, last_step: impl FnOnce() -> Result<T>) -> Result<T> {
        // A pipe may keep us waiting, so an interrupt must not wait for it.
        for (path, bytes) in &self.streams {
            interrupt::check()?;
            target::write_stream(path, bytes).with_context(|| unwritable(path))?;
        }
        interrupt::deferred(|| {
            // A new name may need room on the disk, so those come before anything is replaced.
            let (old, new): (Vec<_>, Vec<_>) = self.staged.iter().partition(|it| it.0.exists());
            let mut added = Vec::new();
            let placed = new.into_iter().chain(old).try_for_each(|(real, staged)| {
                place(&staged.path, real, staged.may_replace, &mut added)
                    .with_context(|| unwritable(&staged.shown))
            });
            placed.and_then(|()| last_step()).inspect_err(|_| {
                for (staged, real) in added.iter().rev() {
                    let _ = fs::rename(real, staged);
                }
            })
        })
    }
}

/// The one step in which an output appears. `added` gets each move that replaced nothing.
fn place(
    staged: &Path,
    real: &Path,
    may_replace: bool,
    added: &mut Vec<(PathBuf, PathBuf)>,
) -> io::Result<()> {
    let (is_folder, is_new) = (staged.is_dir(), !real.exists());
    if is_folder && real.is_dir() {
        for entry in fs::read_dir(staged)?.collect::<io::Result<Vec<_>>>()? {
            place(&entry.path(), &real.join(entry.file_name()), may_replace, added)?;
        }
        return Ok(());
    }
    let path = TempPath::try_from_path(staged)?;
    // A folder that is renamed never replaces a file, or a folder that holds any.
    if may_replace || is_folder { path.persist(real) } else { path.persist_noclobber(real) }?;
    added.extend(is_new.then(|| (staged.into(), real.into())));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_that_fails_at_its_last_file_leaves_none() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mut batch = Batch::default();
        for name in ["new/deep/a", "1.ans", "1.in"] {
            batch.create(&path(name), b"ours").unwrap();
        }
        fs::write(path("1.in"), "theirs").unwrap();
        assert!(batch.commit().is_err());
        assert_eq!(fs::read(path("1.in")).unwrap(), b"theirs");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
