//! Unpacks a zip that someone else made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use jiff::tz::TimeZone;
use tempfile::TempDir;
use zip::read::ZipFile;
use zip::{ExtraField, ZipArchive};

use super::files::MAX_ENTRIES;
use crate::base::printable::printable_line;
use crate::base::units::Size;

pub const MAX_SIZE: Size = Size::mib(2048);

/// An archive's files, in a temporary folder.
#[derive(Debug)]
pub struct Unpacked {
    /// Removed when dropped.
    pub folder: TempDir,
    /// Where the content starts, past one wrapping folder.
    pub root: PathBuf,
}

pub fn unpack(zip: &Path) -> Result<Unpacked> {
    extract(zip).with_context(|| format!("cannot unpack {}", zip.display()))
}

fn extract(zip: &Path) -> Result<Unpacked> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let entries = plan(&archive)?;
    let folder = tempfile::Builder::new().prefix("sprague-zip-").tempdir()?;
    // Named for the zip, because a problem takes its name from its folder.
    let stem = zip.file_stem().filter(|stem| !stem.as_encoded_bytes().starts_with(b"."));
    let top = folder.path().join(stem.unwrap_or("archive".as_ref()));
    fs::create_dir(&top)?;

    let mut links = Vec::new();
    for (index, name) in &entries {
        let mut entry = archive.by_index(*index).with_context(|| quoted(name))?;
        let path = top.join(name);
        if entry.is_dir() {
            fs::create_dir_all(&path).with_context(|| quoted(name))?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(&top)).with_context(|| quoted(name))?;
        if entry.is_symlink() {
            links.push((name, io::read_to_string(entry.take(4096))?));
        } else {
            write(&mut entry, &path).with_context(|| quoted(name))?;
        }
    }

    // Links come last, so that nothing is ever written through one.
    let root = past_wrapper(&top, &entries);
    let resolved_root = root.canonicalize()?;
    for (name, target) in &links {
        symlink(target, top.join(name)).with_context(|| quoted(name))?;
    }
    for (name, _) in &links {
        ensure!(
            top.join(name).canonicalize().is_ok_and(|target| target.starts_with(&resolved_root)),
            "{} is a link to something outside the archive: zip the file itself instead",
            quoted(name)
        );
    }
    Ok(Unpacked { folder, root })
}

/// The entries to unpack, once the archive's index shows that all of them are safe.
fn plan<R: Read + io::Seek>(archive: &ZipArchive<R>) -> Result<Vec<(usize, PathBuf)>> {
    ensure!(archive.len() <= MAX_ENTRIES, "it is over the limit of {MAX_ENTRIES} files");
    let (mut entries, mut size) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let name = entry.name()?;
        // Some Windows tools separate folders with backslashes.
        let parts: Vec<&str> =
            name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        ensure!(
            !name.starts_with(['/', '\\']) && !parts.contains(&".."),
            "{} leads outside the archive: make the zip again from inside its folder",
            quoted(Path::new(&*name))
        );
        if parts.is_empty() || parts.iter().any(|part| matches!(*part, "__MACOSX" | ".DS_Store")) {
            continue;
        }
        size = size.saturating_add(entry.size());
        ensure!(
            size <= MAX_SIZE.0,
            "its files are over the limit of {MAX_SIZE}: unpack it yourself if you trust it"
        );
        entries.push((index, parts.iter().collect()));
    }
    Ok(entries)
}

fn write<R: Read>(entry: &mut ZipFile<'_, R>, path: &Path) -> Result<()> {
    let executable = entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
    let mode = if executable { 0o755 } else { 0o644 };
    let mut file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    let declared = entry.size();
    let written = io::copy(&mut entry.by_ref().take(declared + 1), &mut file)?;
    ensure!(written <= declared, "it is larger than the archive's index says");
    if let Some(time) = modified(entry) {
        file.set_modified(time)?;
    }
    Ok(())
}

/// The time that every entry has is local to whoever made the zip; an extra field may give UTC.
fn modified<R: Read>(entry: &ZipFile<'_, R>) -> Option<SystemTime> {
    let exact = entry.extra_data_fields().find_map(|field| match field {
        ExtraField::ExtendedTimestamp(times) => times.mod_time(),
        _ => None,
    });
    if let Some(seconds) = exact {
        return Some(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.into()));
    }
    let at = entry.last_modified()?;
    let [month, day, hour, minute, second] =
        [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(|part| part as i8);
    let local = jiff::civil::DateTime::new(at.year() as i16, month, day, hour, minute, second, 0);
    TimeZone::system().to_timestamp(local.ok()?).ok()?.try_into().ok()
}

fn past_wrapper(top: &Path, entries: &[(usize, PathBuf)]) -> PathBuf {
    let first = entries.first().and_then(|(_, name)| name.iter().next());
    match first {
        Some(first)
            if top.join(first).is_dir()
                && entries.iter().all(|(_, name)| name.starts_with(first)) =>
        {
            top.join(first)
        }
        _ => top.to_owned(),
    }
}

fn quoted(name: &Path) -> String {
    format!("the entry `{}`", printable_line(&name.to_string_lossy()))
}
