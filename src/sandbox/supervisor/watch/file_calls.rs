//! The calls on files and named sockets that the supervisor makes for a program, within the
//! program's own folders.

use std::ffi::{CString, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::net::SocketAddrUnix;

use super::trace::Task;
use crate::supervisor::scratch::c_path;
use crate::supervisor::seccomp::pass;

pub struct FileCalls<'a> {
    pub task: Task,
    pub process: Task,
    pub writable: &'a [PathBuf],
}

impl FileCalls<'_> {
    /// Linkers mark their output executable, so `chmod` cannot simply be refused.
    pub fn chmod(&self, descriptor: i32, path: Option<u64>, mode: u64) -> io::Result<()> {
        let path = path.map(|address| self.string(address)).transpose()?;
        let file = self.open(descriptor, path.as_deref(), OFlags::empty())?;
        pass::chmod(&self.if_own(&file)?, Mode::from_raw_mode(mode as u32 & 0o777))
    }

    /// `utimensat`, where either pointer may be null.
    pub fn set_times(&self, descriptor: i32, path: u64, times: u64, flags: i32) -> io::Result<()> {
        let path = (path != 0).then(|| self.string(path)).transpose()?;
        let follow =
            if flags & libc::AT_SYMLINK_NOFOLLOW == 0 { OFlags::empty() } else { OFlags::NOFOLLOW };
        let file = self.open(descriptor, path.as_deref(), follow)?;
        let mut given = [0; 32];
        if times != 0 {
            self.memory()?.read_exact_at(&mut given, times)?;
        }
        pass::set_times(&self.if_own(&file)?, (times != 0).then_some(&given))
    }

    /// Only on a socket that is bound to a path, which the mounts or Landlock kept to its own
    /// folders. Any process of the host could reach an abstract name.
    pub fn listen(&self, descriptor: i32, backlog: i32) -> io::Result<()> {
        let socket = pass::copy_descriptor(self.process.0, descriptor)?;
        SocketAddrUnix::try_from(rustix::net::getsockname(&socket)?)?.path().ok_or(Errno::PERM)?;
        pass::listen(socket.as_fd(), backlog)
    }

    pub fn connect(&self, descriptor: i32, address: u64, length: u64) -> io::Result<()> {
        let path = self.socket_path(address, length)?;
        let file = self.open(libc::AT_FDCWD, Some(&path), OFlags::empty())?;
        let name = self.if_own(&file)?;
        pass::connect(pass::copy_descriptor(self.process.0, descriptor)?.as_fd(), &name)
    }

    /// The path in a `sockaddr_un`. An abstract name, or none, is refused.
    pub fn socket_path(&self, address: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (length as u32 as usize).min(size_of::<libc::sockaddr_un>())];
        self.memory()?.read_exact_at(&mut bytes, address)?;
        let path = bytes.get(2..).unwrap_or_default().split(|&byte| byte == 0).next();
        Ok(path.filter(|path| !path.is_empty()).ok_or(Errno::PERM)?.to_vec())
    }

    /// `tmpfile` works in the host's `/tmp`, and semaphores and shared arrays in its `/dev/shm`.
    /// Such a path is rewritten, in place, to one in the working directory.
    pub fn keep_temporary_files_local(&self, addresses: &[u64]) {
        for &address in addresses {
            let path = self.string(address).unwrap_or_default();
            let folder = match path.strip_prefix(b"/dev/shm/") {
                Some(name) if !name.contains(&b'/') => "/dev/shm".len(),
                _ if path == b"/tmp"
                    || path.starts_with(b"/tmp/tmpf") && !path[5..].contains(&b'/') =>
                {
                    "/tmp".len()
                }
                _ => continue,
            };
            // If this fails, the call is refused as any other outside its folders.
            let _ = (address as usize..)
                .zip(&b".///////"[..folder])
                .try_for_each(|(at, &byte)| self.task.write_byte(at, byte));
        }
    }

    /// A path that names this very file, if it is beneath a writable folder.
    fn if_own(&self, file: &OwnedFd) -> io::Result<CString> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let path = fs::read_link(&handle)?;
        if !self.writable.iter().any(|folder| path.starts_with(folder) && path != *folder) {
            return Err(Errno::PERM.into());
        }
        c_path(handle)
    }

    /// The task's descriptor itself, or what `path` names from there.
    fn open(&self, descriptor: i32, path: Option<&[u8]>, flags: OFlags) -> io::Result<OwnedFd> {
        let link = match descriptor {
            libc::AT_FDCWD => format!("/proc/{}/cwd", self.task.0),
            _ => format!("/proc/{}/fd/{descriptor}", self.task.0),
        };
        let handle = OFlags::PATH | OFlags::CLOEXEC;
        let start = rustix::fs::open(link, handle, Mode::empty())?;
        let Some(path) = path else { return Ok(start) };
        Ok(rustix::fs::openat(start, OsStr::from_bytes(path), handle | flags, Mode::empty())?)
    }

    fn string(&self, address: u64) -> io::Result<Vec<u8>> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let length = self.memory()?.read_at(&mut bytes, address)?;
        let end = memchr::memchr(0, &bytes[..length]).ok_or(Errno::NAMETOOLONG)?;
        Ok(bytes[..end].to_vec())
    }

    fn memory(&self) -> io::Result<File> {
        File::open(format!("/proc/{}/mem", self.task.0))
    }
}
