//! Finds a problem's files without ever leaving its folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// Links to folders can make a small tree look endless.
pub const MAX_ENTRIES: usize = 100_000;

/// `root.join(path)`, if that exists and no `..` or link takes it out of `root`.
pub fn inside(root: &Path, path: &Path) -> Result<PathBuf> {
    let joined = root.join(path);
    confine(&resolve(root)?, &joined)?;
    Ok(joined)
}

/// Every file beneath `folder`, in byte order. `folder` starts with `root`, as does each result.
pub fn walk(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let root = resolve(root)?;
    confine(&root, folder)?;
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()));
    let mut files = Vec::new();
    for (count, entry) in entries.enumerate() {
        ensure!(
            count <= MAX_ENTRIES,
            "{} is over the limit of {MAX_ENTRIES} files",
            folder.display()
        );
        let entry = match entry {
            // Editors mark an open file with a hidden link to nowhere.
            Err(error) if error.path().and_then(Path::file_name).is_some_and(is_hidden) => continue,
            entry => entry.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        if entry.path_is_symlink() {
            confine(&root, entry.path())?;
        }
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

/// The files and folders directly in `folder`, in byte order. A missing folder has none.
pub fn children(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let root = resolve(root)?;
    confine(&root, folder)?;
    let mut found = Vec::new();
    let unreadable = || format!("cannot read {}", folder.display());
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        if !is_hidden(&entry.file_name()) {
            if entry.file_type()?.is_symlink() {
                confine(&root, &entry.path())?;
            }
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn resolve(path: &Path) -> Result<PathBuf> {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

fn confine(resolved_root: &Path, path: &Path) -> Result<()> {
    ensure!(
        resolve(path)?.starts_with(resolved_root),
        "{} leads outside the problem's folder: put a copy of the file there instead",
        path.display()
    );
    Ok(())
}
