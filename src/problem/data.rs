//! The bytes of a test's input or answer.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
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

    /// Reads a stream as `Text` reads a file.
    pub fn unix_text(stream: impl Read) -> impl Read {
        UnixText::new(stream)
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
            Self::Text(path) => Box::new(UnixText::new(open(path)?)),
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

struct UnixText<R>(BufReader<DecodeReaderBytes<R, Vec<u8>>>);

impl<R: Read> UnixText<R> {
    fn new(file: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Self(BufReader::with_capacity(4096, decoded))
    }
}

impl<R: Read> Read for UnixText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let Some(first) = memchr::memchr(b'\r', &buffer[..count]) else { return Ok(count) };
        let following = self.0.fill_buf()?.first().copied();
        let mut kept = first;
        for at in first..count {
            let next = if at + 1 < count { Some(buffer[at + 1]) } else { following };
            if buffer[at] != b'\r' || next != Some(b'\n') {
                buffer[kept] = buffer[at];
                kept += 1;
            }
        }
        if kept == 0 { self.read(buffer) } else { Ok(kept) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn windows_text_reads_as_unix_text(text in "\u{feff}?[a\r\n]{0,40}", step in 1usize..6) {
            let mut reader = UnixText::new(text.as_bytes());
            let (mut read, mut buffer) = (Vec::<u8>::new(), vec![0; step]);
            while let count @ 1.. = reader.read(&mut buffer).unwrap() {
                read.extend(&buffer[..count]);
            }
            let clean = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            prop_assert_eq!(read, clean.into_bytes());
        }
    }
}
