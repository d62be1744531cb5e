//! A solution that is part of a Cargo project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::{Sources, add};
use crate::judge::language::Languages;
use crate::problem::{Neighbours, Source};

const MANIFEST: &str = "Cargo.toml";

impl Sources {
    /// Only for the user's own solution: building a project may fetch crates and run their code.
    pub(super) fn of_project(source: &Source, languages: &Languages) -> Result<Option<Self>> {
        let is_own = source.neighbours == Neighbours::Headers && source.package.is_none();
        let Some((root, entry)) = locate(&source.path).filter(|_| is_own) else { return Ok(None) };
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0 || !name.starts_with(b".") && name != b"target"
        };
        let mut files = BTreeMap::new();
        for file in WalkDir::new(&root).into_iter().filter_entry(is_wanted) {
            let path = file?.into_path();
            let is_code = path.extension().is_some_and(|kind| kind == "rs");
            if is_code || path.ends_with(MANIFEST) || path.ends_with("Cargo.lock") {
                add(&mut files, path.strip_prefix(&root)?.to_owned(), &path)?;
            }
        }
        let rust = languages.named("rust")?;
        Ok(Some(Self {
            entry,
            project: Some(root),
            ..Self::of_files(source.file_name(), rust, files)
        }))
    }
}

/// The project's folder, and in it the source that was named or else the manifest.
fn locate(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let mut path = std::path::absolute(path).ok()?;
    if path.is_dir() {
        path.push(MANIFEST);
    }
    let root = path.ancestors().skip(1).take(4).find(|folder| folder.join(MANIFEST).is_file())?;
    let inside = path.strip_prefix(root).ok()?;
    let is_binary = match inside.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?[..] {
        [MANIFEST] | ["src", "main.rs"] | ["src", "bin", _, "main.rs"] => true,
        ["src", "bin", name] => name.ends_with(".rs"),
        _ => false,
    };
    is_binary.then(|| (root.to_owned(), inside.to_owned()))
}
