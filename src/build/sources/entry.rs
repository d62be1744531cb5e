//! The file that a program of several starts from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::neighbours::imports;
use super::{Sources, has_extension};
use crate::build::java_class;
use crate::language::Language;
use crate::problem::{Neighbours, Source};

impl Sources {
    /// An included file starts the program only if it is named as a driver.
    pub(super) fn choose_entry(
        &mut self,
        source: &Source,
        language: &Language,
        own: &[PathBuf],
    ) -> Result<()> {
        let names = self.files.keys().filter(|name| has_extension(name, &language.extensions));
        self.compiled = names.cloned().collect();
        let text = |name: &Path| String::from_utf8_lossy(&self.files[name]);
        let main_class =
            |name: &Path| language.classes.then(|| java_class::scan(&text(name)).main).flatten();
        let imported: HashSet<PathBuf> = (self.compiled.iter())
            .flat_map(|file| imports(language, file, &text(file)))
            .flat_map(|import| import.places)
            .collect();
        let stem = |name: &Path| name.file_stem().unwrap_or_default().to_ascii_lowercase();
        let rank = |name: &PathBuf| {
            let wanted = source.entry.as_deref().is_some_and(|entry| {
                name == Path::new(entry) || main_class(name).as_deref() == Some(entry)
            });
            let usual = ["__main__", "main", "solution", "index"].iter().position(|usual| {
                stem(name) == *usual && (usual.contains("main") || own.contains(name))
            });
            (
                !wanted,
                main_class(name).is_none(),
                usual.map_or((usize::MAX, 0), |place| (place, name.components().count())),
                !own.contains(name),
                stem(name) == "__init__",
                imported.contains(name),
            )
        };
        let mut ranked: Vec<_> = self.compiled.iter().map(|name| (rank(name), name)).collect();
        ranked.sort();
        let Some((best, entry)) = ranked.first() else {
            bail!("{} holds no {} source", source.path.display(), language.name);
        };
        let class = main_class(entry);
        // A package's programs start from the first by name, as under other judges.
        let is_users = source.neighbours == Neighbours::Headers && source.package.is_none();
        if let Some((next, rival)) = ranked.get(1).filter(|_| is_users) {
            ensure!(
                next != best || class.is_none() && !language.starts_from_a_file(),
                "{} may start from {} or from {}: call the right one `{}`",
                source.path.display(),
                entry.display(),
                rival.display(),
                Path::new(if language.classes { "Main" } else { "main" })
                    .with_extension(&language.extensions[0])
                    .display()
            );
        }
        self.class = class.unwrap_or("Main".to_owned());
        self.entry = (*entry).clone();
        let is_package = self.entry == Path::new("__main__.py")
            && self.files.contains_key(Path::new("__init__.py"));
        if is_package && language.id != "python2" {
            self.entry = "start-package.py".into();
            self.files.insert(self.entry.clone(), include_bytes!("start_package.py").into());
        }
        Ok(())
    }
}
