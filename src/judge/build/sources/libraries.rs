//! Folders of headers that the user's environment names, as `CPLUS_INCLUDE_PATH` does.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sprague_base::cache::Stamp;
use sprague_base::files::MAX_ENTRIES;
use walkdir::WalkDir;

use crate::language::Language;

/// A build reads them where they are.
#[derive(Clone, Debug, Default)]
pub struct Libraries {
    pub variables: Vec<(OsString, OsString)>,
    pub folders: Vec<PathBuf>,
    /// Each file's path from its folder.
    pub files: Vec<PathBuf>,
    /// Changes with any of the files.
    pub stamps: Vec<Option<Stamp>>,
}

impl Libraries {
    pub fn of(language: &Language) -> Result<Self> {
        let mut found = Self::default();
        for name in &language.include_path {
            let Some(value) = std::env::var_os(name) else { continue };
            // An empty item is the compiler's own folder, which it searches anyway.
            let folders: Vec<_> =
                std::env::split_paths(&value).flat_map(|folder| folder.canonicalize()).collect();
            for folder in &folders {
                let is_shown = |entry: &walkdir::DirEntry| {
                    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
                };
                for entry in WalkDir::new(folder)
                    .follow_links(true)
                    .sort_by_file_name()
                    .into_iter()
                    .filter_entry(is_shown)
                    .flatten()
                {
                    ensure!(
                        found.files.len() < MAX_ENTRIES,
                        "{name} is over the limit of {MAX_ENTRIES} files: name only the folders with headers"
                    );
                    if entry.path_is_symlink() {
                        found.folders.push(entry.path().canonicalize()?);
                    }
                    if entry.file_type().is_file() {
                        found.stamps.push(Stamp::of(entry.path()));
                        found.files.push(entry.path().strip_prefix(folder)?.to_owned());
                    }
                }
            }
            found.variables.push((name.into(), std::env::join_paths(&folders)?));
            found.folders.extend(folders);
        }
        Ok(found)
    }
}
