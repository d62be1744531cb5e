//! Where a program's source is, and what belongs to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A program on disk, not yet read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    /// One file, or a folder of them.
    pub path: PathBuf,
    /// A language id. `None` means that the extension tells.
    pub language: Option<String>,
    /// `language` is only what its kind of file usually means, so the problem may prefer another.
    pub is_language_usual: bool,
    /// The file that a folder's program starts from, where its name does not tell.
    pub entry: Option<String>,
    pub neighbours: Neighbours,
    /// The folder that its links may not leave, where that is wider than its own.
    pub package: Option<PathBuf>,
    /// Files that are copied in beside it, such as `testlib.h`.
    pub extra: Vec<PathBuf>,
    /// Files that it opens as it runs, by their paths from `package`.
    pub reads: Vec<PathBuf>,
    /// What its working directory must be called.
    pub working_dir: Option<String>,
    /// It keeps its place among other folders, whose files it includes.
    pub tree: Option<Arc<SourceTree>>,
    /// Text to replace throughout the source before it is built.
    pub substitutions: Arc<BTreeMap<String, String>>,
}

/// The folders that a one-file program is built among.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceTree {
    pub root: PathBuf,
    /// Searched for what is not beside the file that includes it, as with `-I`.
    pub headers: Vec<PathBuf>,
    /// Texts that stand in for files under `root`.
    pub written: BTreeMap<PathBuf, String>,
    /// One more file under `root` for the compiler.
    pub built_with: Option<PathBuf>,
}

/// Which files beside a one-file program it may bring in by naming them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Neighbours {
    /// The files beside it may be someone else's.
    #[default]
    None,
    /// Headers, which are never another solution or an answer.
    Headers,
    /// The headers and modules of the user's own library, wherever they lie. In a package, as `Headers`.
    Library,
    /// Headers and modules. A folder may also have `build` and `run` scripts.
    Modules,
}

impl Source {
    /// A solution on the user's own disk.
    pub fn solution(path: impl Into<PathBuf>) -> Self {
        Self { neighbours: Neighbours::Library, ..Self::submission(path) }
    }

    /// Whether it is the user's own, and no part of a package.
    pub fn is_own(&self) -> bool {
        self.neighbours == Neighbours::Library && self.package.is_none()
    }

    /// A solution that someone else handed in.
    pub fn submission(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// One of a problem's own programs.
    pub fn problem_program(path: impl Into<PathBuf>) -> Self {
        Self { neighbours: Neighbours::Modules, ..Self::submission(path) }
    }

    /// The folder of its files as the user wrote it, unless they wrote none.
    pub fn folder(&self) -> Option<&std::path::Path> {
        let folder = if self.path.is_dir() { Some(&*self.path) } else { self.path.parent() };
        folder.filter(|folder| *folder != "")
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }
}
