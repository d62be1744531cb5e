//! A file that was handed in, and the parts of its name.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use sprague_base::text::decode;

use super::map::MapEntry;
use super::{OwnerRule, names};
use crate::WrittenTime;

/// One file that a student handed in.
#[derive(Clone, Debug)]
pub struct StudentFile {
    pub path: PathBuf,
    /// Its path within the class, as the teacher sees it.
    pub shown: String,
    /// Its path within the student's work, as the student named it.
    pub own: PathBuf,
    /// By which the student's other files know it.
    pub name: String,
    pub upload: Upload,
    /// It is no source, but an answer to an output-only problem.
    pub is_output: bool,
    pub(super) owner_by: OwnerRule,
    pub(super) size: u64,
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
    /// The course system's number for the file. Members of a team may share one.
    pub file_id: Option<u64>,
    /// `None` where the course system does not say.
    pub is_marked_late: Option<bool>,
    /// Canvas adds `-1` to a name that the student has used before.
    pub numbers_repeats: bool,
}

impl StudentFile {
    pub fn text(&self) -> std::io::Result<String> {
        Ok(decode(&std::fs::read(&self.path)?).text.into_owned())
    }

    /// Later attempts sort last. A file's date on disk plays no part, since saving it changes that.
    pub fn order(&self) -> (u32, Option<DateTime>, u32) {
        let Upload { attempt, time, .. } = self.upload;
        // The number in `nim_v2.py` or `attempt2/nim.py`.
        let folders = self.own.parent().into_iter().flatten();
        let marks =
            folders.map(|it| format!("_ {}", it.display())).chain([stem(self.name.as_ref())]);
        let marked = marks.map(|name| names::without_attempt(&name).1).max().unwrap_or(0);
        (attempt, time.map(|it| it.in_zone(&TimeZone::UTC)), marked)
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
