//! The sessions that this user has opened from a terminal.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

fn tokens_file() -> Result<PathBuf> {
    Ok(sprague_contest::store::data_folder()?.join("servers.json"))
}

pub fn load() -> BTreeMap<String, String> {
    let bytes = tokens_file().ok().and_then(|path| std::fs::read(path).ok());
    serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default()
}

pub fn save(tokens: &BTreeMap<String, String>) -> Result<()> {
    let path = tokens_file()?;
    let folder = path.parent().context("it has a folder")?;
    std::fs::create_dir_all(folder)?;
    // A temporary file is private from the start, and takes the old one's place whole.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec_pretty(tokens)?)?;
    file.persist(path)?;
    Ok(())
}
