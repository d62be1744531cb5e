//! Unpacks a zip or a tar that someone else made.

mod allowance;
mod tar;
#[cfg(test)]
mod tests;
mod zip;

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::files::MAX_ENTRIES;
use crate::interrupt;
use crate::printable::printable_line;
use crate::temporary::TempDir;
use crate::terminal::first_chars;
use crate::units::Size;

pub const MAX_SIZE: Size = Size::mib(2048);
/// For the names, links and other facts that are held in memory while an archive is read.
const MAX_INDEX: Size = Size::mib(32);
/// The kernel takes no longer path.
const MAX_PATH: usize = 4096;
const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// An archive's files, in a temporary folder.
#[derive(Debug)]
pub struct Unpacked {
    /// Removed when dropped.
    pub folder: TempDir,
    /// Where the content starts, past one wrapping folder.
    pub root: PathBuf,
    pub size: u64,
    /// Some names were not UTF-8, and no encoding was given for them.
    pub has_guessed_names: bool,
    /// Of several entries with one name, only the last is there.
    pub has_repeated_names: bool,
}

/// How to unpack.
#[derive(Clone, Copy)]
pub struct Options {
    pub max_size: Size,
    /// Of a zip's names that are not UTF-8. The format's own is code page 437.
    pub encoding: Option<&'static Encoding>,
    /// It is a tar, though its name may not end as one's does.
    pub is_tar: bool,
    /// Folders of these names are left empty.
    pub emptied: &'static [&'static str],
    /// Otherwise every link leads nowhere.
    pub keeps_links: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_size: MAX_SIZE, encoding: None, is_tar: false, emptied: &[], keeps_links: true }
    }
}

/// An archive that may be sound, but holds too much.
#[derive(Debug, thiserror::Error)]
#[error("it is over the limit of {0}: unpack it yourself if you trust it")]
pub struct TooLarge(String);

/// `name` without `.zip`, `.tar.gz` or the like, if it ends so.
pub fn stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub fn is_tar(name: &str) -> bool {
    stem(name).is_some() && !name.to_lowercase().ends_with(".zip")
}

pub fn unpack(path: &Path) -> Result<Unpacked> {
    unpack_with(path, Options::default())
}

pub fn unpack_with(path: &Path, options: Options) -> Result<Unpacked> {
    extract(path, options).with_context(|| format!("cannot unpack {}", path.display()))
}

fn extract(path: &Path, options: Options) -> Result<Unpacked> {
    let file = File::open(path)?;
    let folder = TempDir::with_prefix("sprague-zip-")?;
    // Named for the archive, because a problem takes its name from its folder.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let own = stem(&name).map(AsRef::as_ref).or(path.file_stem());
    let own = own.filter(|it| !it.is_empty() && !it.as_bytes().starts_with(b"."));
    let root = folder.path().join(own.unwrap_or("archive".as_ref()));
    fs::create_dir(&root)?;

    let unpacked =
        Unpacked { folder, root, size: 0, has_guessed_names: false, has_repeated_names: false };
    let mut writer =
        Writer { options, unpacked, entries: 0, folders: 0, remembered: 0, links: Vec::new() };
    match options.is_tar || is_tar(&name) {
        true => tar::read(file, &mut writer)?,
        false => zip::read(file, &mut writer)?,
    }
    writer.finish()
}

/// Puts entries on the disk, within the limits and within the folder.
struct Writer {
    options: Options,
    unpacked: Unpacked,
    entries: usize,
    /// One entry's name may make many.
    folders: usize,
    /// The bytes of the paths that are kept in memory.
    remembered: u64,
    links: Vec<(PathBuf, PathBuf)>,
}

impl Writer {
    /// Counts an entry against the limits, and gives its path if it is wanted.
    fn admit(&mut self, name: &Path, size: u64) -> Result<Option<PathBuf>> {
        ensure_short(name)?;
        ensure!(
            name.is_relative() && name.iter().all(|part| part != ".."),
            "{} leads outside the archive: make it again from inside its folder",
            quoted(name)
        );
        let name: PathBuf = name.iter().filter(|part| *part != ".").collect();
        let position =
            |names: &[&str]| name.iter().position(|part| names.iter().any(|it| part == *it));
        if name.as_os_str().is_empty() || position(&["__MACOSX", ".DS_Store"]).is_some() {
            return Ok(None);
        }
        if let Some(at) = position(self.options.emptied) {
            let emptied: PathBuf = name.iter().take(at + 1).collect();
            if !self.unpacked.root.join(&emptied).exists() {
                self.count(0)?;
                self.folder(&emptied)?;
            }
            return Ok(None);
        }
        self.count(size)?;
        Ok(Some(name))
    }

    fn count(&mut self, size: u64) -> Result<()> {
        self.entries += 1;
        self.unpacked.size = self.unpacked.size.saturating_add(size);
        ensure!(self.entries <= MAX_ENTRIES, TooLarge(format!("{MAX_ENTRIES} files")));
        let most = self.options.max_size;
        ensure!(self.unpacked.size <= most.0, TooLarge(most.to_string()));
        Ok(())
    }

    fn remember(&mut self, path: &Path) -> Result<()> {
        ensure_short(path)?;
        self.remembered += path.as_os_str().len() as u64;
        ensure!(self.remembered <= MAX_INDEX.0, TooLarge(format!("{MAX_INDEX} for its names")));
        Ok(())
    }

    fn folder(&mut self, name: &Path) -> Result<()> {
        interrupt::check()?;
        let path = self.unpacked.root.join(name);
        self.folders += path.ancestors().take_while(|folder| !folder.exists()).count();
        ensure!(self.folders <= MAX_ENTRIES, TooLarge(format!("{MAX_ENTRIES} folders")));
        fs::create_dir_all(path).with_context(|| quoted(name))
    }

    fn file(&mut self, name: &Path, content: impl Read, about: Metadata) -> Result<()> {
        self.folder(name.parent().unwrap_or(Path::new("")))?;
        let write = || {
            let mode = if about.mode & 0o111 != 0 { 0o755 } else { 0o644 };
            let path = self.unpacked.root.join(name);
            let mut file = File::options().write(true).create_new(true).mode(mode).open(path)?;
            let written = io::copy(&mut content.take(about.size + 1), &mut file)?;
            ensure!(written <= about.size, "it is larger than the archive's index says");
            ensure!(written == about.size, "it is cut short: download the archive again");
            Ok(())
        };
        write().with_context(|| quoted(name))
    }

    fn link(&mut self, name: PathBuf, target: PathBuf) -> Result<()> {
        self.folder(name.parent().unwrap_or(Path::new("")))?;
        let nowhere = || name.file_name().unwrap_or_default().into();
        let target = if self.options.keeps_links { target } else { nowhere() };
        self.remember(&name)?;
        self.remember(&target)?;
        self.links.push((name, target));
        Ok(())
    }

    /// Links come last, so that nothing is ever written through one.
    fn finish(self) -> Result<Unpacked> {
        let top = &self.unpacked.root;
        let inside = fs::read_dir(top)?.take(2).collect::<io::Result<Vec<_>>>()?;
        let root = match &inside[..] {
            [only]
                if only.path().is_dir()
                    && self.links.iter().all(|(name, _)| name.starts_with(only.file_name())) =>
            {
                only.path()
            }
            _ => top.clone(),
        };
        let resolved_root = root.canonicalize()?;
        for (name, target) in &self.links {
            symlink(target, top.join(name)).with_context(|| quoted(name))?;
        }
        for (name, _) in self.links.iter().filter(|_| self.options.keeps_links) {
            ensure!(
                top.join(name)
                    .canonicalize()
                    .is_ok_and(|target| target.starts_with(&resolved_root)),
                "{} is a link to something outside the archive: zip the file itself instead",
                quoted(name)
            );
        }
        Ok(Unpacked { root, ..self.unpacked })
    }
}

/// What an archive says of a file.
struct Metadata {
    size: u64,
    mode: u32,
}

fn ensure_short(path: &Path) -> Result<()> {
    ensure!(path.as_os_str().len() <= MAX_PATH, TooLarge(format!("{MAX_PATH} bytes for a name")));
    Ok(())
}

fn quoted(name: &Path) -> String {
    format!("the entry `{}`", printable_line(&first_chars(&name.to_string_lossy(), 300)))
}
