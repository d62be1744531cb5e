//! The files and folders that no confined program may read, wherever they lie.
//!
//! The list belongs to the process, and whatever reads a problem, a class, a user's document, the
//! cache or a database adds to it. So no command has to know what its sandbox must hide.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

/// Real paths, as bytes, which compare faster.
static PATHS: Mutex<BTreeSet<OsString>> = Mutex::new(BTreeSet::new());

fn paths() -> MutexGuard<'static, BTreeSet<OsString>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hides what `path` leads to from every sandbox that is made from now on. It need not exist yet.
pub fn hide(path: impl AsRef<Path>) {
    hide_all([path]);
}

pub fn hide_all(named: impl IntoIterator<Item = impl AsRef<Path>>) {
    // Most are tests, in a few folders.
    let (mut folder, mut real_folder) = (None::<PathBuf>, PathBuf::new());
    for path in named {
        let path = path.as_ref();
        let real = match path.parent().zip(path.file_name()) {
            Some((parent, name)) if !path.is_symlink() => {
                if folder.as_deref() != Some(parent) {
                    (folder, real_folder) = (Some(parent.into()), real_path(parent));
                }
                real_folder.join(name)
            }
            _ => real_path(path),
        };
        paths().insert(real.into());
    }
}

fn real_path(path: &Path) -> PathBuf {
    let path = path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let resolved = |part: &Path| {
        Some(part.canonicalize().ok()?.iter().chain(path.strip_prefix(part).ok()?).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_default()
}

/// Whether this very path was hidden, and not only a folder above it.
pub fn is_hidden(real: &Path) -> bool {
    paths().contains(real.as_os_str())
}

/// One of the hidden paths beneath a folder.
pub fn first_inside(real: &Path) -> Option<PathBuf> {
    let next = paths().range(real.join("").into_os_string()..).next().map(PathBuf::from);
    next.filter(|path| path.starts_with(real))
}

/// Folders with a copy of every file that was ever committed.
pub const HISTORIES: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

pub fn is_repository(folder: &Path) -> bool {
    HISTORIES.iter().any(|name| folder.join(name).exists())
}

/// The list as it is stored with a contest, for a process that judges from copies of its problems.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PrivatePaths(Vec<OsString>);

impl PrivatePaths {
    pub fn of_this_process() -> Self {
        Self(paths().iter().cloned().collect())
    }

    pub fn hide(&self) {
        hide_all(&self.0);
    }
}
