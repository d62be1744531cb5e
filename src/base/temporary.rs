//! Folders that are removed when they are dropped, or when the process is interrupted.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::interrupt::{self, Cleanup};

#[derive(Debug)]
pub struct TempDir {
    folder: tempfile::TempDir,
    _cleanup: Cleanup,
}

impl TempDir {
    /// In the machine's temporary folder, and closed to its other users: it may hold hidden tests.
    pub fn with_prefix(prefix: &str) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        Self::new(|| tempfile::Builder::new().prefix(prefix).permissions(private).tempdir())
    }

    pub(crate) fn with_prefix_in(prefix: &str, parent: &Path) -> io::Result<Self> {
        Self::new(|| tempfile::TempDir::with_prefix_in(prefix, parent))
    }

    fn new(create: impl FnOnce() -> io::Result<tempfile::TempDir>) -> io::Result<Self> {
        interrupt::check()?;
        let folder = create()?;
        let path = folder.path().to_owned();
        // Another thread may be adding one last file.
        let remove = move || drop(fs::remove_dir_all(&path).or_else(|_| fs::remove_dir_all(&path)));
        Ok(Self { folder, _cleanup: Cleanup::new(remove) })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
