//! A file that was handed in, and the parts of its name.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sprague_base::text::decode;

use super::map::MapEntry;
use crate::WrittenTime;

/// One file that a student handed in.
#[derive(Clone, Debug)]
pub struct StudentFile {
    pub path: PathBuf,
    /// Its path within the class, as the teacher sees it.
    pub shown: String,
    /// Its path within the student's work, as the student named it.
    pub own: PathBuf,
    pub upload: Upload,
    pub(super) size: u64,
    pub(super) modified: Option<SystemTime>,
    pub(super) choice: MapEntry,
}

/// What is known of the handing in of a file.
#[derive(Clone, Debug, Default)]
pub struct Upload {
    /// Files of different versions are never one program.
    pub version: String,
    pub attempt: u32,
    /// As the course system or the teacher gives it.
    pub time: Option<WrittenTime>,
    /// The date of the file in the download. Those within a student's archive are the student's word.
    pub received: Option<SystemTime>,
    /// `None` where the course system does not say.
    pub is_marked_late: Option<bool>,
    /// Canvas adds `-1` to a name that the student has used before.
    pub numbers_repeats: bool,
}

impl StudentFile {
    pub fn text(&self) -> std::io::Result<String> {
        Ok(decode(&std::fs::read(&self.path)?).text.into_owned())
    }

    /// The name by which the student's other files know it.
    pub fn name(&self) -> String {
        match self.repeat() {
            Some((stem, _)) => format!("{stem}.{}", extension(&self.own)),
            None => name(&self.own),
        }
    }

    /// Canvas's `Reader-1.java` as `Reader` and 1.
    pub(super) fn repeat(&self) -> Option<(String, u8)> {
        let stem = stem(&self.own);
        let (stem, number) = stem.rsplit_once('-').filter(|_| self.upload.numbers_repeats)?;
        Some((stem.into(), number.parse().ok()?))
    }
}

/// Bytes that are not UTF-8 are written as `%E9`, so that different names stay different.
pub fn text_of(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(text, "%{byte:02X}");
        }
    }
    text
}

pub fn name(path: &Path) -> String {
    text_of(path.file_name().unwrap_or_default())
}

pub fn stem(path: &Path) -> String {
    text_of(path.file_stem().unwrap_or_default())
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|about| about.is_dir())
}
