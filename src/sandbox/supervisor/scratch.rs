//! The folders that a program may write in: how full they are, and emptying the scratch folder.

use std::ffi::{CStr, CString, OsStr};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags};
use rustix::io::Errno;
use sprague_base::units::Size;
use walkdir::WalkDir;

use super::seccomp::pass;
use crate::failed_to;
use crate::wire::Job;

/// The least that an entry is charged, which bounds their number.
const BLOCK: u64 = 4096;
const MAX_DEPTH: usize = 64;

pub struct Scratch {
    /// The scratch folder, then the view's `write` folder if it has one. Both are real paths.
    writable: Vec<PathBuf>,
    /// The size of the file system, if the scratch folder has one to itself.
    capacity: Option<Size>,
    /// Whether the scratch folder was empty when last seen.
    empty: bool,
}

impl Scratch {
    /// A new folder on the host, which is removed on drop.
    pub fn create(parent: &Path, write: Option<&Path>) -> io::Result<Self> {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder =
            tempfile::Builder::new().prefix("sprague-").permissions(private).tempdir_in(parent);
        let folder = folder.map_err(failed_to("make a scratch folder"))?;
        let scratch = Self::new(folder.path(), write, None)?;
        let _ours_to_remove = folder.keep();
        Ok(scratch)
    }

    /// A tmpfs that goes with its mount namespace.
    pub fn mounted(path: &Path, write: Option<&Path>) -> io::Result<Self> {
        Self::new(path, write, Some(Size(0)))
    }

    fn new(path: &Path, write: Option<&Path>, capacity: Option<Size>) -> io::Result<Self> {
        let real = |path: &Path| {
            path.canonicalize().map_err(failed_to(format!("find {}", path.display())))
        };
        let writable = [path].into_iter().chain(write).map(real).collect::<io::Result<_>>()?;
        Ok(Self { writable, capacity, empty: true })
    }

    pub fn path(&self) -> &Path {
        &self.writable[0]
    }

    pub fn on_host(&self) -> Option<&Path> {
        self.capacity.is_none().then(|| self.path())
    }

    pub fn writable(&self) -> &[PathBuf] {
        &self.writable
    }

    pub fn prepare(&mut self, job: &Job) -> io::Result<()> {
        if !self.empty {
            clear(self.path())?;
        }
        self.empty = false;
        // A little over the limit, so that a program which fills it is seen to be over.
        let capacity = Size(job.limits.disk.0.saturating_add(16 * BLOCK));
        if self.capacity.is_some_and(|current| current != capacity) {
            let options = format!("size={},nr_inodes={}", capacity.0, capacity.0 / BLOCK);
            pass::remount(&c_path(self.path())?, &CString::new(options)?)?;
            self.capacity = Some(capacity);
        }
        let mut folder = self.path().to_owned();
        if let Some(name) = job.dir.as_ref().filter(|dir| Path::new(dir).is_relative()) {
            folder.push(name);
            rustix::fs::mkdirat(CWD, &folder, Mode::RWXU)?;
        }
        for target in job.links.iter().map(Path::new) {
            let name = target.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
            pass::symlink(&c_path(target)?, &c_path(folder.join(name))?)?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.empty
    }

    /// Fails if the host's disk is full, which is none of a program's limits.
    pub fn check_room(&self) -> io::Result<()> {
        let on_host = &self.writable[usize::from(self.capacity.is_some())..];
        let is_full = |folder: &&PathBuf| {
            rustix::fs::statvfs(*folder).is_ok_and(|disk| {
                // A file system that reports no size has no fixed one.
                disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < 16 * BLOCK
                    || disk.f_files > 0 && disk.f_favail == 0
            })
        };
        match on_host.iter().find(is_full) {
            Some(folder) => {
                Err(io::Error::other(format!("no space is left for {}", folder.display())))
            }
            None => Ok(()),
        }
    }

    /// Stands in for a linker's `chmod`, where the filter has only pretended to allow that.
    pub fn make_output_executable(&self) -> io::Result<()> {
        let entries = self.writable[1..].iter().flat_map(WalkDir::new).flatten();
        entries
            .filter(|entry| entry.file_type().is_file())
            .try_for_each(|file| pass::chmod(&c_path(file.path())?, Mode::from_raw_mode(0o755)))
    }

    /// The space taken by what has a name in the writable folders. Counting stops past `limit`.
    pub fn used(&mut self, limit: Size) -> Size {
        let mut total = 0;
        for (index, folder) in self.writable.iter().enumerate() {
            let measured =
                c_path(folder).and_then(|path| measure(CWD, &path, 0, limit, &mut total));
            if index == 0 {
                self.empty = total == 0 && measured.is_ok_and(|mode| mode == Mode::RWXU);
            }
        }
        Size(total)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(path) = self.on_host().and_then(|path| clear(path).and(c_path(path)).ok()) {
            let _ = pass::unlink(CWD, &path, AtFlags::REMOVEDIR);
        }
    }
}

pub fn c_path(path: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(path.as_ref().as_bytes())?)
}

/// Opens a folder, even one that the program made unreadable to hide what is in it.
fn open(parent: BorrowedFd, name: &CStr) -> io::Result<OwnedFd> {
    let flags = OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    match rustix::fs::openat(parent, name, flags, Mode::empty()) {
        Err(Errno::ACCESS) => {
            unlock(rustix::fs::openat(parent, name, flags | OFlags::PATH, Mode::empty())?)?;
            Ok(rustix::fs::openat(parent, name, flags, Mode::empty())?)
        }
        opened => Ok(opened?),
    }
}

fn unlock(folder: impl AsFd) -> io::Result<()> {
    pass::chmod(&c_path(format!("/proc/self/fd/{}", folder.as_fd().as_raw_fd()))?, Mode::RWXU)
}

fn names(folder: &mut Dir) -> impl Iterator<Item = CString> {
    let names = folder.map_while(Result::ok).map(|entry| entry.file_name().to_owned());
    names.filter(|name| !matches!(name.to_bytes(), b"." | b".."))
}

/// Adds what is in a folder to `total`, and returns the folder's permissions.
fn measure(
    parent: BorrowedFd,
    name: &CStr,
    depth: usize,
    limit: Size,
    total: &mut u64,
) -> io::Result<Mode> {
    let folder = open(parent, name)?;
    let mode = Mode::from_raw_mode(rustix::fs::fstat(&folder)?.st_mode);
    if !mode.contains(Mode::RWXU) {
        unlock(&folder)?;
    }
    for name in names(&mut Dir::new(folder.try_clone()?)?) {
        // The program may be running, so anything can vanish.
        let Ok(stat) = rustix::fs::statat(&folder, &name, AtFlags::SYMLINK_NOFOLLOW) else {
            continue;
        };
        *total = total.saturating_add(size_on_disk(&stat));
        if depth == MAX_DEPTH {
            *total = u64::MAX;
        }
        if *total > limit.0 {
            break;
        }
        if FileType::from_raw_mode(stat.st_mode).is_dir() {
            let _ = measure(folder.as_fd(), &name, depth + 1, limit, total);
        }
    }
    Ok(mode)
}

pub fn size_on_disk(stat: &rustix::fs::Stat) -> u64 {
    (stat.st_blocks as u64 * 512).max(BLOCK)
}

/// Empties a folder that nobody is using. What is nested is moved up to the top, so that no depth
/// can exhaust the stack or the descriptors.
fn clear(path: &Path) -> io::Result<()> {
    let top = open(CWD, &c_path(path)?)?;
    unlock(&top)?;
    let mut pending: Vec<CString> = names(&mut Dir::read_from(&top)?).collect();
    let mut fresh_names = 0_u64..;
    while let Some(name) = pending.pop() {
        if pass::unlink(top.as_fd(), &name, AtFlags::empty()).is_ok() {
            continue;
        }
        let folder = open(top.as_fd(), &name)?;
        unlock(&folder)?;
        for inner in names(&mut Dir::read_from(&folder)?) {
            if pass::unlink(folder.as_fd(), &inner, AtFlags::empty()).is_ok() {
                continue;
            }
            unlock(open(folder.as_fd(), &inner)?)?;
            let is_free =
                |name: &String| rustix::fs::statat(&top, name, AtFlags::SYMLINK_NOFOLLOW).is_err();
            let moved = fresh_names.by_ref().map(|number| number.to_string()).find(is_free);
            let moved = CString::new(moved.unwrap_or_default())?;
            rustix::fs::renameat(&folder, &inner, &top, &moved)?;
            pending.push(moved);
        }
        pass::unlink(top.as_fd(), &name, AtFlags::REMOVEDIR)?;
    }
    Ok(())
}
