//! The available problems: those under `problems/`, then the bundled ones.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sprague_base::diagnostic::nearest;

use super::format::{self, bundled};
use super::{Difficulty, Problem};

/// Every problem that can be named.
#[derive(Default)]
pub struct Catalog {
    pub entries: Vec<CatalogEntry>,
    /// One broken problem should not hide the rest.
    pub warnings: Vec<String>,
}

pub struct CatalogEntry {
    pub problem: Problem,
    /// `None` for a bundled problem.
    pub path: Option<PathBuf>,
}

impl Catalog {
    /// The bundled problems come easiest first.
    pub fn load() -> Self {
        let mut catalog = Self::default();
        for path in format::local(Path::new("")) {
            catalog.add(&path.to_string_lossy(), format::load(&path).map(Some), Some(path.clone()));
        }
        let own = catalog.entries.len();
        for name in bundled::names() {
            if catalog.entries.iter().all(|entry| entry.problem.name != name) {
                catalog.add(name, bundled::load(name), None);
            }
        }
        catalog.entries[own..].sort_by_key(|entry| entry.problem.difficulty);
        catalog
    }

    fn add(&mut self, name: &str, loaded: Result<Option<Problem>>, path: Option<PathBuf>) {
        match loaded {
            Ok(problem) => {
                self.entries.extend(problem.map(|problem| CatalogEntry { problem, path }))
            }
            Err(error) => self.warnings.push(format!("{name} is left out: {error:#}")),
        }
    }

    /// Keeps the problems that have all of `tags`, and one of `levels` if any is given.
    pub fn narrow(&mut self, tags: &[String], levels: &[Difficulty]) -> Result<()> {
        let known = self.entries.iter().flat_map(|entry| &entry.problem.tags);
        let known: std::collections::BTreeSet<String> =
            known.map(|tag| tag.to_lowercase()).collect();
        let tags: Vec<String> = tags.iter().map(|tag| tag.trim().to_lowercase()).collect();
        if let Some(tag) = tags.iter().find(|tag| !known.contains(*tag)) {
            match nearest(tag, known.iter().map(String::as_str)) {
                Some(near) => bail!("no problem has the tag `{tag}`: did you mean `{near}`?"),
                None => bail!(
                    "no problem has the tag `{tag}`: use one of {}",
                    Vec::from_iter(known).join(", ")
                ),
            }
        }
        self.entries.retain(|CatalogEntry { problem, .. }| {
            tags.iter().all(|tag| problem.tags.iter().any(|own| own.to_lowercase() == *tag))
                && (levels.is_empty()
                    || problem.difficulty.is_some_and(|own| levels.contains(&own)))
        });
        Ok(())
    }
}
