//! Where the cache is.

use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Creates it if need be, and gives its real path.
pub fn find() -> Result<PathBuf> {
    let mut root = dirs::cache_dir().context("set XDG_CACHE_HOME or HOME")?.join("sprague");
    if rustix::process::geteuid().is_root() && is_another_users(&root) {
        root = of_root()?;
    }
    // It holds hidden tests and their answers.
    let created = DirBuilder::new().mode(0o700).recursive(true).create(&root);
    created.and_then(|()| root.canonicalize()).with_context(|| {
        format!("cannot create {}: set XDG_CACHE_HOME to a folder of yours", root.display())
    })
}

/// As after `sudo -E`. Programs run without root's powers, so they could not reach it.
fn is_another_users(root: &Path) -> bool {
    let is_closed = |folder: &Path| {
        folder
            .metadata()
            .is_ok_and(|it| it.uid() != 0 && (folder == root || it.mode() & 0o001 == 0))
    };
    let real = root.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    is_closed(root) || real.ancestors().any(is_closed)
}

fn of_root() -> Result<PathBuf> {
    let root = std::env::temp_dir().join("sprague-cache-of-root");
    DirBuilder::new().mode(0o700).recursive(true).create(&root)?;
    let found = root.symlink_metadata()?;
    ensure!(
        found.is_dir() && found.uid() == 0 && found.mode() & 0o077 == 0,
        "{} is not root's alone: remove it, or set XDG_CACHE_HOME to a folder of root's",
        root.display()
    );
    Ok(root)
}
