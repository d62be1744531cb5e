//! A program that includes files from other folders of its package, and from shared ones.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sprague_base::files;
use sprague_problem::{Source, SourceTree};

use super::neighbours::normalise;
use super::{Sources, add};
use crate::language::Language;

impl Sources {
    /// Takes only what is included, so that an edit elsewhere builds nothing again.
    pub(super) fn of_tree(source: &Source, tree: &SourceTree, language: &Language) -> Result<Self> {
        let entry = source.path.strip_prefix(&tree.root).ok().and_then(normalise);
        let entry =
            entry.with_context(|| format!("{} is outside its problem", source.path.display()))?;
        let mut sources = Self::of_files(source.file_name(), language, Default::default());
        sources.compiled = [entry.clone()].into_iter().chain(tree.built_with.clone()).collect();
        sources.entry = entry;
        let mut unread = sources.compiled.clone();
        for name in &unread {
            add(&mut sources.files, name.clone(), &files::inside(&tree.root, name)?)?;
        }
        while let Some(file) = unread.pop() {
            let text = sources.text_of(&file).into_owned();
            for named in language.imports(&text).into_iter().flat_map(|import| import.files) {
                let Some((name, path)) = find(tree, &file, named.as_ref()) else { continue };
                if sources.files.contains_key(&name) {
                    continue;
                }
                match tree.written.get(&name) {
                    Some(text) => drop(sources.files.insert(name.clone(), text.clone().into())),
                    None => add(&mut sources.files, name.clone(), &path)?,
                }
                unread.push(name);
            }
        }
        Ok(sources)
    }
}

/// Where the compiler will look for the file that `from` names, and where that is on disk.
fn find(tree: &SourceTree, from: &Path, named: &Path) -> Option<(PathBuf, PathBuf)> {
    let file_in =
        |folder: &Path, name: &Path| files::inside(folder, name).ok().filter(|path| path.is_file());
    // A header has an extension, and a built program of a library's name has none.
    let beside = named.extension().and(normalise(&from.with_file_name(named)))?;
    if tree.written.contains_key(&beside) || file_in(&tree.root, &beside).is_some() {
        return Some((beside.clone(), tree.root.join(beside)));
    }
    let shared = tree.headers.iter().find_map(|folder| file_in(folder, named))?;
    // The root is searched from every folder, so one copy there serves them all.
    Some((normalise(named).filter(|name| !tree.root.join(name).exists()).unwrap_or(beside), shared))
}
