//! Tells the folders that wrap a class from those that are a student's.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Gatherer, is_folder, name, why_stray};
use crate::base::archive;
use crate::grade::class::{extension, layout, names, stem};

impl Gatherer<'_> {
    /// Goes into the folders, and the one zip, that wrap the class, and lists what lies beside them.
    pub(super) fn unwrapped(&mut self, mut root: PathBuf) -> Result<PathBuf> {
        let mut may_unzip = true;
        loop {
            let is_named = |path: &Path| {
                layout::moodle(&name(path)).or_else(|| layout::canvas(&name(path))).is_some()
            };
            let (work, strays): (Vec<_>, Vec<_>) = (self.children(&root)?.into_iter())
                .partition(|path| is_folder(path) || self.is_work(path) || is_named(path));
            let [only] = &work[..] else { return Ok(root) };
            if is_named(only) {
                return Ok(root);
            } else if is_folder(only) {
                let tells_problem = self.search.problems.len() > 1 && self.is_problems(only)?;
                if tells_problem || self.is_one_students(only)? {
                    return Ok(root);
                }
                root = only.clone();
            } else {
                // A zip that cannot be read is listed later, as a student's.
                let is_zip = may_unzip && extension(only) == "zip" && !only.is_symlink();
                let Some(Ok(zip)) = is_zip.then(|| archive::unpack(only)) else { return Ok(root) };
                if !is_named(&zip.root) && self.is_one_students(&zip.root)? {
                    return Ok(root);
                }
                (root, may_unzip) = (self.keep(zip), false);
            }
            self.gathered.strays.extend(strays.iter().map(|path| (name(path), why_stray(path))));
        }
    }

    /// Whether a folder that stands alone is a student's, and not a wrapper around the class.
    pub(super) fn is_one_students(&self, folder: &Path) -> Result<bool> {
        let problems = self.search.problems;
        let problem = |path: &Path| names::mention_or_label(&stem(path), problems).map(|it| it.0);
        let is_impersonal = |path: &Path| names::is_impersonal(&stem(path), problems);
        // As `nim/main.py` is, where `nim/ada.py` is part of a class that is sorted by problem.
        let is_one_program = |folder: &Path| {
            let mut files = self.children(folder).unwrap_or_default();
            files.retain(|file| (self.search.is_source)(file));
            let own = problem(folder);
            files.iter().any(|file| is_impersonal(file))
                && (own.is_none()
                    || files.iter().filter_map(|it| problem(it)).all(|it| own == Some(it)))
        };
        let mut inside = self.children(folder)?;
        inside.retain(|path| is_folder(path) || (self.search.is_source)(path));
        let is_own =
            |path: &PathBuf| is_impersonal(path) && (!is_folder(path) || is_one_program(path));
        Ok(layout::moodle(&name(folder)).is_some()
            || !inside.is_empty() && inside.iter().all(is_own))
    }
}
