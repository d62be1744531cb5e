//! Keeps a command's outputs off its inputs, and off each other.

use std::collections::{BTreeSet, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::target::{FileId, Target, id};
use super::unwritable;
use crate::files::MAX_ENTRIES;

/// What a command reads, however each path is spelled.
#[derive(Default)]
pub struct Inputs {
    files: HashSet<FileId>,
    folders: Vec<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

impl Inputs {
    /// The user's settings, which every command reads.
    pub fn with_settings() -> Self {
        let mut inputs = Self::default();
        inputs.extend(dirs::config_dir().map(|config| config.join("sprague")));
        inputs
    }

    /// A file, or a folder with all that it holds. What does not exist is passed over.
    pub fn add(&mut self, path: impl AsRef<Path>) {
        match path.as_ref() {
            folder if folder.is_dir() => self.folders.push(folder.into()),
            file if file.is_file() => self.files.extend(id(file)),
            _ => {}
        }
    }

    /// Refuses an output that would replace an input or another output, or that cannot be written.
    /// Outputs may be kept in a folder that is read, so there a file that `is_earlier_output` may go.
    pub fn admit(&mut self, path: &Path, is_earlier_output: impl Fn(&Path) -> bool) -> Result<()> {
        let shown = path.display();
        ensure!(
            !id(path).is_some_and(|id| self.files.contains(&id)),
            "{shown} is one of the files to read: write to another name"
        );
        if path.is_file()
            && !is_earlier_output(path)
            && let Some(folder) = self.folder_of(path)
        {
            bail!(
                "{shown} is among the files to read, in {}: write to another name, or remove it first",
                folder.display()
            );
        }
        super::ensure_writable(path)?;
        let Target::File(real) = Target::of(path).with_context(|| unwritable(path))? else {
            return Ok(());
        };
        let next = self.outputs.range(real.clone()..).next();
        ensure!(
            !next.is_some_and(|other| other.starts_with(&real))
                && !real.ancestors().any(|folder| self.outputs.contains(folder)),
            "{shown} is named for two outputs: give each its own name"
        );
        self.outputs.insert(real);
        Ok(())
    }

    /// The folder, of those that are read, that holds this file under any name. An empty file has
    /// nothing to lose.
    fn folder_of(&self, file: &Path) -> Option<&PathBuf> {
        let about = file.metadata().ok().filter(|about| about.len() > 0)?;
        let above: Vec<FileId> = file.canonicalize().ok()?.ancestors().filter_map(id).collect();
        self.folders.iter().find(|folder| {
            let mut inside = WalkDir::new(folder).into_iter().take(MAX_ENTRIES).flatten();
            let leads_to_it = |entry: DirEntry| {
                (about.nlink() > 1 || entry.path_is_symlink())
                    && id(entry.path()).is_some_and(|id| above.contains(&id))
            };
            id(folder).is_some_and(|id| above.contains(&id)) || inside.any(leads_to_it)
        })
    }
}

impl<P: AsRef<Path>> Extend<P> for Inputs {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) {
        paths.into_iter().for_each(|path| self.add(path));
    }
}
