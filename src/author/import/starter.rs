//! Starts a solution file for each problem that arrives.

use std::path::PathBuf;

use anyhow::Result;
use sprague_base::output;
use sprague_base::terminal::style::warn;
use sprague_judge::language::Languages;

/// The user's template for one language.
pub struct Starter {
    extension: String,
    text: Vec<u8>,
}

impl Starter {
    pub fn new(language: &str) -> Result<Self> {
        let languages = Languages::load()?;
        let language = languages.named(language)?;
        let text = language.own_template()?.unwrap_or_else(|| {
            warn(format!("solutions start empty, as {}", language.template_advice()));
            Vec::new()
        });
        Ok(Self { extension: language.extensions[0].clone(), text })
    }

    /// Gives the file, in the current folder. One that is there already stays as it is.
    pub fn start(&self, problem: &str) -> Result<PathBuf> {
        let path = PathBuf::from(format!("{problem}.{}", self.extension));
        if path.symlink_metadata().is_err() {
            output::create(&path, &self.text)?;
        }
        Ok(path)
    }
}
