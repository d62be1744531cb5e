//! Folders of headers that the user's environment names, as `CPLUS_INCLUDE_PATH` does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sprague_base::cache::Stamp;
use sprague_base::files::MAX_ENTRIES;
use sprague_base::private;
use walkdir::WalkDir;

use super::has_extension;
use crate::language::Language;

/// A build reads them where they are.
#[derive(Clone, Debug, Default)]
pub struct Libraries {
    pub variables: Vec<(OsString, OsString)>,
    pub folders: Vec<PathBuf>,
    repositories: Vec<PathBuf>,
    headers: Vec<PathBuf>,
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
                        let path = entry.path();
                        if path.extension().is_none() || has_extension(path, &language.headers) {
                            found.headers.push(entry.into_path());
                        }
                    } else if entry.depth() > 0 && private::is_repository(entry.path()) {
                        found.repositories.push(entry.path().canonicalize()?);
                    }
                }
            }
            found.variables.push((name.into(), std::env::join_paths(&folders)?));
            found.folders.extend(folders);
        }
        Ok(found)
    }

    /// What a build may read. A problem in a library hides its folder and its repository, so what
    /// the library needs of those is named too. A file that is itself private stays hidden.
    pub fn read(&self) -> impl Iterator<Item = PathBuf> {
        let is_in_hidden_folder = |path: &Path| {
            let folder = path.parent().and_then(|it| it.canonicalize().ok()).unwrap_or_default();
            let is_inside = |it: &&Path| !self.folders.iter().any(|library| library == it);
            folder.ancestors().take_while(is_inside).any(private::is_hidden)
        };
        let headers = self.headers.iter().filter(move |it| is_in_hidden_folder(it));
        let repositories = (self.repositories.iter())
            .filter(move |it| !private::is_hidden(it) && !is_in_hidden_folder(it));
        self.folders.iter().chain(repositories).chain(headers).cloned()
    }
}
