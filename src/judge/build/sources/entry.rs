//! The file that a program of several starts from.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use sprague_problem::{Neighbours, Source};
use sprague_source::words;

use super::{Sources, has_extension};
use crate::language::Language;

impl Sources {
    /// An included file starts the program only if it is named as a driver.
    pub(super) fn choose_entry(
        &mut self,
        source: &Source,
        language: &Language,
        own: &[PathBuf],
    ) -> Result<()> {
        let names = self.files.keys().filter(|name| has_extension(name, &language.extensions));
        self.compiled = names.filter(|name| !self.origins.contains_key(*name)).cloned().collect();
        let main_class = |name: &PathBuf| {
            let main = language.code(&self.text_of(name)).java_classes().main?;
            Some((name.clone(), main))
        };
        let classes = self.compiled.iter().filter(|_| language.classes).filter_map(main_class);
        let classes: HashMap<PathBuf, String> = classes.collect();
        let main_class = |name: &PathBuf| classes.get(name).cloned();
        let rank = |name: &PathBuf| {
            let wanted = source.entry.as_deref().is_some_and(|entry| {
                name == Path::new(entry) || main_class(name).as_deref() == Some(entry)
            });
            let usual = ["__main__", "main", "solution"].iter().position(|usual| {
                stem(name) == *usual && (usual.contains("main") || own.contains(name))
            });
            (
                !wanted,
                main_class(name).is_none(),
                usual.map_or((usize::MAX, 0), |place| (place, name.components().count())),
                !own.contains(name),
                stem(name) == "__init__",
            )
        };
        let mut ranked: Vec<_> = self.compiled.iter().map(|name| (rank(name), name)).collect();
        ranked.sort();
        let Some(&(best, mut entry)) = ranked.first() else {
            bail!("{} holds no {} source", source.path.display(), language.name);
        };
        let tied = ranked.iter().take_while(|(rank, _)| *rank == best).map(|(_, name)| *name);
        let tied: Vec<_> = tied.collect();
        // A package's programs start from the first by name, as under other judges.
        let is_users = source.neighbours != Neighbours::None && source.package.is_none();
        let matters = main_class(entry).is_some() || language.starts_from_a_file();
        if tied.len() > 1 && is_users && matters {
            let roots = self.roots(&tied, language);
            let rivals = if roots.len() > 1 { &roots } else { &tied };
            ensure!(
                roots.len() == 1 && !may_be_a_test(roots[0]),
                "{} may start from {} or from {}: call the right one `{}`",
                source.path.display(),
                rivals[0].display(),
                rivals[1].display(),
                Path::new(if language.classes { "Main" } else { "main" })
                    .with_extension(&language.extensions[0])
                    .display()
            );
            entry = roots[0];
        }
        self.class = main_class(entry).unwrap_or("Main".to_owned());
        self.entry = entry.clone();
        let is_package = self.entry == Path::new("__main__.py")
            && self.files.contains_key(Path::new("__init__.py"));
        if is_package && language.id != "python2" {
            self.entry = "start-package.py".into();
            self.files.insert(self.entry.clone(), include_bytes!("start_package.py").into());
        }
        Ok(())
    }

    /// Those of `files` that no other imports, by their own name or a folder's.
    fn roots<'a>(&self, files: &[&'a PathBuf], language: &Language) -> Vec<&'a PathBuf> {
        let imports = |file: &&PathBuf| -> HashSet<String> {
            // A class uses those of its package with no import, so its imports tell nothing.
            let text = if language.classes { "".into() } else { self.text_of(file) };
            language.imports(&text).into_iter().flat_map(|import| import.names).collect()
        };
        let imports: Vec<_> = files.iter().map(imports).collect();
        let is_imported = |file: &PathBuf| {
            let path = file.with_extension("").to_string_lossy().into_owned();
            let mut others = files.iter().zip(&imports).filter(|(other, _)| **other != file);
            others.any(|(_, named)| words(&path).any(|word| named.contains(word)))
        };
        files.iter().copied().filter(|file| !is_imported(file)).collect()
    }
}

/// A unit test imports the solution, but `test.py` may as well be the solution.
fn may_be_a_test(file: &Path) -> bool {
    let path = file.to_string_lossy().to_lowercase();
    path.split(['/', '.', '_', '-']).any(|part| ["test", "tests", "spec"].contains(&part))
}

fn stem(file: &Path) -> OsString {
    file.file_stem().unwrap_or_default().to_ascii_lowercase()
}
