//! The file that the user starts each solution from.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Language;

impl Language {
    /// `None` if the user keeps none for this language.
    pub fn own_template(&self) -> Result<Option<Vec<u8>>> {
        let path = self.template_paths().find(|path| path.exists());
        path.map(|path| fs::read(&path).with_context(|| format!("cannot read {}", path.display())))
            .transpose()
    }

    /// For someone who has no template.
    pub fn template_advice(&self) -> String {
        let path = self.template_paths().next().unwrap_or_default();
        format!("you have no template for {}: save one as {}", self.name, path.display())
    }

    fn template_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.extensions.iter().filter_map(|extension| {
            Some(dirs::config_dir()?.join(format!("sprague/templates/{}.{extension}", self.id)))
        })
    }
}
