//! A named pipe between two sandboxes. Programs may not make one themselves.

use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustix::fs::{CWD, Mode};
use tokio::sync::oneshot;

/// Lies in a folder of [`View::pipes`](crate::View::pipes) for as long as this lives.
pub struct NamedPipe {
    path: PathBuf,
    /// Set as the pipe is removed. It keeps both ends open until every thread that waits for one has woken.
    last_opening: Arc<OnceLock<io::Result<File>>>,
}

impl NamedPipe {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        rustix::fs::mkfifoat(CWD, &path, Mode::RUSR | Mode::WUSR)?;
        Ok(Self { path, last_opening: Arc::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Ready once something has opened it for writing.
    pub async fn reader(&self) -> io::Result<OwnedFd> {
        self.open(File::options().read(true).clone()).await
    }

    /// Ready once something has opened it for reading.
    pub async fn writer(&self) -> io::Result<OwnedFd> {
        self.open(File::options().write(true).clone()).await
    }

    /// Whoever is waiting to open one end goes on, and finds the other end closed.
    pub fn wake_openers(&self) {
        drop(self.both_ends());
    }

    async fn open(&self, options: fs::OpenOptions) -> io::Result<OwnedFd> {
        let (path, last_opening) = (self.path.clone(), self.last_opening.clone());
        let (sender, opened) = oneshot::channel();
        std::thread::Builder::new().spawn(move || {
            let _ = sender.send(options.open(path));
            drop(last_opening);
        })?;
        Ok(opened.await.map_err(io::Error::other)??.into())
    }

    /// On Linux this never waits.
    fn both_ends(&self) -> io::Result<File> {
        File::options().read(true).write(true).open(&self.path)
    }
}

impl Drop for NamedPipe {
    fn drop(&mut self) {
        let _ = self.last_opening.set(self.both_ends());
        let _ = fs::remove_file(&self.path);
    }
}
