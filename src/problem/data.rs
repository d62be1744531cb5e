//! The bytes of a test's input or answer.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sprague_base::text;
use sprague_base::units::Size;

/// Bytes in memory or on disk.
#[derive(Clone, Debug)]
pub enum Data {
    Inline(Arc<[u8]>),
    /// A file as a person saved it: decoded as its byte-order mark says, and with LF for CRLF.
    Text(PathBuf),
    /// A file read byte for byte.
    Raw(PathBuf),
}

impl Data {
    pub fn inline(bytes: impl AsRef<[u8]>) -> Self {
        Self::Inline(bytes.as_ref().into())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Inline(_) => None,
            Self::Text(path) | Self::Raw(path) => Some(path),
        }
    }

    /// The size on disk, or nothing if the file cannot be read.
    pub fn size(&self) -> Size {
        Size(match self {
            Self::Inline(bytes) => bytes.len() as u64,
            Self::Text(path) | Self::Raw(path) => path.metadata().map_or(0, |file| file.len()),
        })
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        let open = |path: &Path| {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))
        };
        Ok(match self {
            Self::Inline(bytes) => Box::new(Cursor::new(bytes.clone())),
            Self::Text(path) => Box::new(text::reader(open(path)?)),
            Self::Raw(path) => Box::new(open(path)?),
        })
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        self.head(u64::MAX)
    }

    pub fn head(&self, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn hash(&self) -> Result<blake3::Hash> {
        Ok(blake3::Hasher::new().update_reader(self.open()?)?.finalize())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        File::create(path)
            .map_err(Into::into)
            .and_then(|mut file| anyhow::Ok(io::copy(&mut self.open()?, &mut file)?))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(())
    }
}
