//! Where an output's path leads.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{Access, access};

/// As many as the kernel follows.
const MAX_LINKS: usize = 40;

pub enum Target {
    /// A file or a folder that may not exist yet, by a path with no links.
    File(PathBuf),
    /// A pipe, a device or an open descriptor, which can only be written where it is.
    Stream(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> Result<Self> {
        let is_special = |about: Metadata| !about.is_file() && !about.is_dir();
        if path.metadata().is_ok_and(is_special) || is_standard_output(path) {
            return Ok(Self::Stream(path.into()));
        }
        let mut rest = std::path::absolute(path)?;
        // Unlike `canonicalize`, this goes on where a part does not exist.
        'links: for _ in 0..=MAX_LINKS {
            let (mut real, mut parts) = (PathBuf::new(), rest.components());
            while let Some(part) = parts.next() {
                if part == Component::ParentDir {
                    real.pop();
                    continue;
                }
                let next = real.join(part);
                match fs::read_link(&next) {
                    // As in /dev/fd/3.
                    Ok(_) if real.starts_with("/proc") && next.is_file() => {
                        return Ok(Self::Stream(path.into()));
                    }
                    Ok(link) => {
                        rest = real.join(link).components().chain(parts).collect();
                        continue 'links;
                    }
                    Err(_) => real = next,
                }
            }
            return Ok(Self::File(real));
        }
        bail!("its links go round in a circle")
    }

    /// Where a file is to be written, if it can be.
    pub fn of_file(path: &Path) -> Result<Self> {
        ensure!(
            !path.as_os_str().as_encoded_bytes().ends_with(b"/"),
            "it is a folder: name a file"
        );
        let target = Self::of(path)?;
        target.ensure_writable().map(|()| target)
    }

    fn ensure_writable(&self) -> Result<()> {
        let Self::File(file) = self else { return Ok(()) };
        if let Ok(old) = file.metadata() {
            ensure!(!old.is_dir(), "it is a folder: name a file");
            let may_write = !old.permissions().readonly() && access(file, Access::WRITE_OK).is_ok();
            ensure!(may_write, "it is read-only");
        }
        let folder = existing_folder(file);
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        access(folder, Access::WRITE_OK | Access::EXEC_OK)
            .with_context(|| format!("no file can be made in {}", folder.display()))
    }
}

/// The nearest one above `file`.
pub fn existing_folder(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(file)
}

pub fn write_stream(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard_output(path) {
        return crate::terminal::write(bytes);
    }
    Ok(File::options().append(true).open(path)?.write_all(bytes)?)
}

/// The same for every name that a file has.
pub type FileId = (u64, u64);

pub fn id(path: &Path) -> Option<FileId> {
    path.metadata().ok().map(|about| (about.dev(), about.ino()))
}

fn is_standard_output(path: &Path) -> bool {
    let own = || File::from(io::stdout().as_fd().try_clone_to_owned()?).metadata();
    id(path).is_some_and(|id| own().is_ok_and(|own| (own.dev(), own.ino()) == id))
}
