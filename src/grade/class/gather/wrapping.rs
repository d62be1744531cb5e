//! Tells the folders that wrap a class from those that are a student's.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_base::archive;

use super::{Gatherer, is_archive, walk, whole_stem};
use crate::class::{is_folder, layout, name, names, sources};

impl Gatherer<'_> {
    /// Goes into the folders, and the one archive, that wrap the class, and lists what lies beside them.
    pub(super) fn unwrapped(&mut self, mut root: PathBuf) -> Result<PathBuf> {
        let mut may_unpack = true;
        loop {
            let children = self.children(&root)?;
            let (work, strays): (Vec<_>, Vec<_>) =
                children.iter().partition(|path| is_folder(path) || self.is_work(path));
            let [only] = work[..] else { return Ok(root) };
            if !layout::owners(&children, self.search.problems).is_empty() {
                return Ok(root);
            }
            if is_folder(only) {
                let tells_problem = self.search.problems.len() > 1 && self.is_problems(only)?;
                if tells_problem || self.is_one_students(only)? {
                    return Ok(root);
                }
                root = only.clone();
            } else {
                // An archive that cannot be read is listed later, as a student's.
                let unpacked = (may_unpack && is_archive(only) && !only.is_symlink())
                    .then(|| archive::unpack_with(only, walk::options(self.search)));
                let Some(Ok(unpacked)) = unpacked else { return Ok(root) };
                if !self.is_named(&unpacked.root) && self.is_one_students(&unpacked.root)? {
                    return Ok(root);
                }
                (root, may_unpack) = (self.keep(unpacked, only)?, false);
            }
            self.gathered.wrappers.push(name(only));
            strays.iter().for_each(|path| self.add_stray(path, name(path)));
        }
    }

    /// Whether a course system named it for a student.
    fn is_named(&self, path: &Path) -> bool {
        !layout::owners(&[path.into()], self.search.problems).is_empty()
    }

    /// Whether a folder that stands alone is a student's, and not a wrapper around the class.
    pub(super) fn is_one_students(&self, folder: &Path) -> Result<bool> {
        let problems = self.search.problems;
        let stem = |path: &Path| whole_stem(path, self.search);
        let problem = |path: &Path| names::mention_or_label(&stem(path), problems).map(|it| it.0);
        let names_no_student = |path: &Path| names::names_no_student(&stem(path), problems);
        // As `nim/main.py` is, where `nim/ada.py` is part of a class that is sorted by problem.
        let is_one_program = |folder: &Path| {
            let mut files = self.children(folder).unwrap_or_default();
            files.retain(|file| sources::is_work(file, self.search));
            let own = problem(folder);
            files.iter().any(|file| names_no_student(file))
                && (own.is_none()
                    || files.iter().filter_map(|it| problem(it)).all(|it| own == Some(it)))
        };
        let mut inside = self.children(folder)?;
        inside.retain(|path| match is_folder(path) {
            true => !walk::is_made_by_a_tool(path, "", self.search) && name(path) != "venv",
            false => sources::is_work(path, self.search),
        });
        let is_own =
            |path: &PathBuf| names_no_student(path) && (!is_folder(path) || is_one_program(path));
        Ok(self.is_named(folder) || !inside.is_empty() && inside.iter().all(is_own))
    }
}
