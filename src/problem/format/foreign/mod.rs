//! Other people's formats: Kattis and Polygon packages, and the Library Checker's problems.

mod kattis;
mod latex;
mod library_checker;
mod polygon;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::text::decode;

use crate::{Origin, Problem};

/// `None` means that the folder is not a package.
pub fn read(folder: &Path) -> Result<Option<Problem>> {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let (origin, read): (_, fn(&mut Problem) -> Result<()>) =
        match (has("problem.yaml"), has("problem.xml")) {
            (true, _) => (Origin::Kattis, kattis::read),
            (_, true) => (Origin::Polygon, polygon::read),
            _ if has("domjudge-problem.ini") && has("data") => (Origin::Kattis, kattis::read),
            _ if has("info.toml") && has("gen") => (Origin::LibraryChecker, library_checker::read),
            _ => return Ok(None),
        };
    let name = file_name(&folder.canonicalize()?);
    let mut problem = Problem { name, origin, root: folder.to_owned(), ..Problem::default() };
    read(&mut problem)?;
    if problem.title.trim().is_empty() {
        problem.title = problem.name.clone();
    }
    Ok(Some(problem))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path within the package, if anything is there.
fn optional(root: &Path, path: impl AsRef<Path>) -> Result<Option<PathBuf>> {
    let present = root.join(&path).symlink_metadata().is_ok();
    present.then(|| files::inside(root, path.as_ref())).transpose()
}

/// Reads prose, where a stray byte is no reason to refuse the package.
fn prose(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(Document::MAX_SIZE.0).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&bytes).text.replace("\r\n", "\n"))
}
