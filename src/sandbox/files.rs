//! What the judge asks of Linux for its files and pipes.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::path::Path;

use rustix::fs::{FallocateFlags, MemfdFlags, SealFlags};
use rustix::io::Errno;
use sprague_base::units::Size;

/// A file that holds what `bytes` yields and that nobody can change, to be standard input.
pub fn sealed_file(bytes: &mut dyn Read) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = File::from(rustix::fs::memfd_create("input", flags)?);
    io::copy(bytes, &mut file)?;
    let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
    rustix::fs::fcntl_add_seals(&file, seals)?;
    // Before Linux 6.7, `MAP_SHARED` refuses a sealed file that is open for writing.
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

/// Whether a file of this size fits in `folder`. Only trying takes quotas into account.
pub fn has_room(folder: &Path, size: Size) -> bool {
    let tried = tempfile::tempfile_in(folder)
        .and_then(|file| Ok(rustix::fs::fallocate(file, FallocateFlags::empty(), 0, size.0)?));
    !tried.is_err_and(|error| {
        matches!(Errno::from_io_error(&error), Some(Errno::NOSPC | Errno::DQUOT))
    })
}

/// Lets a pipe hold more, so that a long output changes hands less often. The kernel may refuse.
pub fn widen(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// Whether the next write to a file is sure to change its `ctime`. On FAT, FUSE and network file
/// systems it is not. A write through a mapping does so only on a clean page, hence the sync.
pub fn dates_next_write(file: &File) -> bool {
    let local = [
        libc::EXT4_SUPER_MAGIC,
        libc::XFS_SUPER_MAGIC,
        libc::BTRFS_SUPER_MAGIC,
        libc::F2FS_SUPER_MAGIC,
        libc::OVERLAYFS_SUPER_MAGIC,
    ];
    let is_local = |kind| local.iter().any(|&magic| magic as u32 == kind);
    rustix::fs::fstatfs(file).is_ok_and(|system| is_local(system.f_type as u32))
        && file.sync_data().is_ok()
}
