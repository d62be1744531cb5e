//! The files of its author's own library that a solution reaches, wherever they lie.
//!
//! Each language's file here follows imports as that language does. Only what is reached is copied
//! for the build, and never a problem's file. The solution stays at the top of the build's folder,
//! so a path that leads above it is spelled with [`ABOVE`].

mod c;
mod python;
mod rust;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_base::private;
use sprague_problem::Source;
use sprague_source::Syntax;

use super::{Sources, add, unreadable};
use crate::language::Language;

/// Stands for `../` in the names of a build's files.
pub const ABOVE: &str = "sprague-above/";

/// How a language brings in the files of a library.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LibraryKind {
    C,
    Rust,
    Python,
}

impl LibraryKind {
    pub fn of(language: &Language) -> Option<Self> {
        let kinds =
            [("c", Self::C), ("cpp", Self::C), ("rust", Self::Rust), ("python", Self::Python)];
        let is_own = |(id, _): &(&str, _)| std::ptr::eq(Syntax::named(id), language.syntax());
        kinds.into_iter().find(is_own).map(|(_, kind)| kind).filter(|_| language.import.is_none())
    }
}

/// The search for one solution's files.
struct Search<'a> {
    sources: &'a mut Sources,
    language: &'a Language,
    /// The real path of the solution's folder.
    home: PathBuf,
}

impl Sources {
    /// Adds what the solution at `path` reaches. Headers are also looked for in `include_path`.
    pub(super) fn add_own_library(
        &mut self,
        path: &Path,
        language: &Language,
        include_path: &[PathBuf],
    ) -> Result<()> {
        let home = Path::new(".").join(path.with_file_name("")).canonicalize()?;
        let mut search = Search { sources: self, language, home };
        match LibraryKind::of(language) {
            Some(LibraryKind::C) => search.follow_includes(include_path),
            Some(LibraryKind::Rust) => search.follow_modules(),
            Some(LibraryKind::Python) => search.follow_imports(),
            None => Ok(()),
        }
    }

    /// One file with all that it reaches, even the headers that a build reads on the include path.
    pub fn with_whole_library(source: &Source, language: &Language) -> Result<Self> {
        let path = &source.path;
        path.metadata().map_err(|error| unreadable(path, &error))?;
        private::hide(path);
        let mut sources = Self::of_text(source.file_name(), language, Vec::new());
        add(&mut sources.files, sources.entry.clone(), path)?;
        let lists = language.include_path.iter().filter_map(std::env::var_os);
        let folders = lists.flat_map(|list| std::env::split_paths(&list).collect::<Vec<_>>());
        let folders: Vec<_> = folders.flat_map(|folder| folder.canonicalize()).collect();
        sources.add_own_library(path, language, &folders)?;
        Ok(sources)
    }

    /// A file's text, in which each byte is where it is in the file, whatever its encoding.
    pub fn aligned_text(&self, name: &Path) -> Cow<'_, str> {
        let bytes = self.files.get(name).map_or(&[][..], Vec::as_slice);
        let plain = |&byte: &u8| if byte.is_ascii() { char::from(byte) } else { '_' };
        str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(plain).collect(), Cow::Borrowed)
    }
}

impl Search<'_> {
    /// Copies the file at `real` into the build.
    fn take(&mut self, name: &Path, real: &Path) -> Result<()> {
        self.sources.origins.insert(name.to_owned(), real.to_owned());
        add(&mut self.sources.files, name.to_owned(), real)
    }

    /// `edits` are in the order of the text.
    fn rewrite(&mut self, name: &Path, edits: Vec<(Range<usize>, String)>) {
        let bytes = self.sources.files.get_mut(name).expect("it was read");
        for (range, text) in edits.into_iter().rev() {
            bytes.splice(range, text.into_bytes());
        }
    }

    /// Whether the file at `real` is a problem's, or a solution that is being judged. The folders
    /// that hold the solution do not count, since it may be written among its problem's files.
    fn is_private(&self, real: &Path) -> bool {
        let is_apart = |it: &&Path| !self.home.starts_with(it) && !it.ends_with("attachments");
        private::is_hidden(real) || real.ancestors().skip(1).take_while(is_apart).any(is_problems)
    }

    fn withhold(&mut self, name: &str) {
        let reason = "A build gets no file of a problem, and no other program";
        self.sources.withheld.push((name.to_owned(), format!("{reason}, so not {name}.")));
    }
}

/// Whether all that is in `folder` belongs to a problem. A one-file spec may lie in a library.
fn is_problems(folder: &Path) -> bool {
    const OWN_FOLDER: [&str; 5] =
        ["spec.yaml", "spec.yml", "problem.yaml", "problem.xml", "info.toml"];
    let is_spec = |path: PathBuf| path.extension().is_some_and(|it| it == "yaml" || it == "yml");
    let has_spec =
        || folder.read_dir().into_iter().flatten().flatten().any(|it| is_spec(it.path()));
    OWN_FOLDER.iter().any(|name| folder.join(name).exists())
        || private::is_hidden(folder) && folder != std::env::temp_dir() && !has_spec()
}

/// The real path of `path`, if it is a file and both names end in `extension`.
fn real_file(path: &Path, extension: &str) -> Option<PathBuf> {
    let real = path.canonicalize().ok().filter(|real| real.is_file())?;
    [path, &real].iter().all(|it| it.extension() == Some(extension.as_ref())).then_some(real)
}
