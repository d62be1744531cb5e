//! The ids of the requests that got no answer, so that the same command is safe to run again.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sprague_contest::store::data_folder;

use crate::http::secrets;

pub struct RequestId {
    pub id: String,
    /// Whether an earlier command left it.
    pub is_old: bool,
    file: Option<PathBuf>,
}

impl RequestId {
    /// The id that `request` had when it last went unanswered, or else a new one. Where nothing can
    /// be saved, it still serves this command's own tries.
    pub fn of(request: &str) -> Self {
        let name = blake3::hash(request.as_bytes()).to_string();
        let file = data_folder().ok().map(|folder| folder.join("unanswered").join(name));
        let new = secrets::token();
        let saved = file.as_deref().and_then(|file| read_or_create(file, &new).ok());
        let id = saved.unwrap_or_else(|| new.clone());
        Self { is_old: id != new, id, file }
    }

    pub fn answered(self) {
        let _ = self.file.map(std::fs::remove_file);
    }
}

fn read_or_create(path: &Path, id: &str) -> Result<String> {
    let folder = path.parent().context("it has a folder")?;
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(id.as_bytes())?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(id.to_owned()),
        Err(_) => Ok(std::fs::read_to_string(path)?),
    }
}
