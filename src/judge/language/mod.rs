//! The language table, and the toolchains that its rows name.

mod imports;
mod row;
mod template;
mod tool;
mod toolchain;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use row::Row;
pub use row::{Language, Words};
use sprague_base::diagnostic::{Document, nearest};
use sprague_base::yaml;
pub use tool::Tool;
pub use toolchain::{MissingToolchain, Toolchain, Values};

/// Every language, by its id.
#[derive(Debug)]
pub struct Languages(IndexMap<String, Language>);

impl Languages {
    fn built_in() -> Result<Self> {
        let mut table = Self(IndexMap::new());
        table.extend(&Document::new("languages.yaml", include_str!("languages.yaml")))?;
        Ok(table)
    }

    /// The built-in table with the user's overrides.
    pub fn load() -> Result<Self> {
        let mut table = Self::built_in()?;
        let overrides = dirs::config_dir().map(|config| config.join("sprague/languages.yaml"));
        if let Some(path) = overrides.filter(|path| path.exists()) {
            table.extend(&Document::read(&path)?)?;
        }
        Ok(table)
    }

    fn extend(&mut self, document: &Document) -> Result<()> {
        let rows: IndexMap<String, Row> = yaml::parse(document)?;
        for (id, row) in rows {
            let is_new = !self.0.contains_key(&id);
            let language = self.0.entry(id.clone()).or_insert_with(|| Language {
                id: id.clone(),
                name: id.clone(),
                ..Language::default()
            });
            let (programs, install) = (language.programs(), language.install.clone());
            language.apply(&row);
            if language.programs() != programs && language.install == install {
                // That advice was for the programs that the row no longer calls.
                language.install.clear();
            }
            let fault = if language.extensions.is_empty() || language.run.0.is_empty() {
                let others = self.0.keys().map(String::as_str).filter(|other| *other != id);
                let fix = match nearest(&id, others).filter(|_| is_new) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "add them, or use a built-in id".to_owned(),
                };
                format!("a new language needs `extensions` and `run`: {fix}")
            } else if language.time_factor.is_some_and(|factor| !(0.1..=100.0).contains(&factor)) {
                "`time_factor` is out of range: use 0.1 to 100".to_owned()
            } else {
                continue;
            };
            return Err(yaml::error_at(document, &[&id], fault).into());
        }
        Ok(())
    }

    /// Those that a solution may be written in.
    pub fn for_solutions(&self) -> impl Iterator<Item = &Language> {
        self.iter().filter(|language| !language.validators_only)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.values()
    }

    /// By id, or else by name or extension, so that `c++` and `py` work.
    pub fn named(&self, id: &str) -> Result<&Language> {
        self.0
            .get(id)
            .or_else(|| self.iter().find(|language| language.name.eq_ignore_ascii_case(id)))
            .or_else(|| self.with_extension(id))
            .ok_or_else(|| {
                let ids: Vec<&str> = self.0.keys().map(String::as_str).collect();
                match nearest(id, ids.iter().copied()) {
                    Some(near) => anyhow!("unknown language `{id}`: did you mean `{near}`?"),
                    None => anyhow!("unknown language `{id}`: use one of {}", ids.join(", ")),
                }
            })
    }

    pub fn of_file(&self, path: &Path) -> Result<&Language> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        self.with_extension(&extension)
            .or_else(|| self.with_extension(&extension.to_lowercase()))
            .with_context(|| {
                format!(
                    "cannot tell the language of {} from its extension: name one with --lang \
                     (`sprague doctor` lists them)",
                    path.display()
                )
            })
    }

    /// The first language that has headers with this extension.
    pub fn of_header(&self, extension: &str) -> Option<&Language> {
        self.iter().find(|language| language.headers.iter().any(|known| known == extension))
    }

    fn with_extension(&self, extension: &str) -> Option<&Language> {
        self.iter().find(|language| language.extensions.iter().any(|known| known == extension))
    }
}
