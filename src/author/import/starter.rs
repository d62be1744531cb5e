//! Starts a solution file for each problem that arrives.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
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
        match File::create_new(&path).and_then(|mut file| file.write_all(&self.text)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => written.with_context(|| format!("cannot write {}", path.display()))?,
        }
        Ok(path)
    }
}
