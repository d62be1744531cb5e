//! Makes the one file that an online judge takes, from a solution and its author's own library.
//!
//! A [`Bundle`] is made from the files that a build of the solution would get, by the file here
//! that is named for its language. [`Bundle::prove`] judges the two side by side.

mod c;
mod proof;
mod python;
mod rust;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use proof::Proof;
use sprague_base::output;
use sprague_base::temporary::TempDir;
use sprague_base::units::Size;
use sprague_judge::build::{LibraryKind, Sources};
use sprague_judge::language::{Language, Languages};
use sprague_problem::Source;

/// A file that is pasted in at each mention could otherwise double at each level.
const MAX_SIZE: Size = Size::mib(8);

/// A solution with its own headers or modules inside it.
pub struct Bundle {
    pub text: Vec<u8>,
    /// The files that went into it, but for the solution's.
    pub files: Vec<PathBuf>,
    /// A copy under the solution's name, in a folder of its own.
    pub path: PathBuf,
    original: Source,
    _folder: TempDir,
}

impl Bundle {
    pub fn of(source: &Source, languages: &Languages) -> Result<Self> {
        let path = source.path.display();
        ensure!(!source.path.is_dir(), "{path} is a folder: name the file that it starts from");
        let language = language_of(source, languages)?;
        let kind = LibraryKind::of(language).with_context(|| {
            format!("{path} is {}, and only C, C++, Rust and Python can be bundled", language.name)
        })?;
        let sources = Sources::with_whole_library(source, language)?;
        let text = match kind {
            LibraryKind::C => c::bundle(&sources, language)?,
            LibraryKind::Rust => rust::bundle(&sources, language)?,
            LibraryKind::Python => python::bundle(&sources, language)?,
        };
        let folder = TempDir::with_prefix("sprague-bundle-")?;
        let path = folder.path().join(source.file_name());
        output::create(&path, &text)?;
        let files = sources.origins.into_values().collect();
        Ok(Self { text, files, path, original: source.clone(), _folder: folder })
    }

    /// Whether the file uses its author's library, and so cannot be handed in as it is.
    pub fn is_needed(source: &Source, languages: &Languages) -> bool {
        language_of(source, languages)
            .and_then(|language| Sources::with_whole_library(source, language))
            .is_ok_and(|sources| !sources.origins.is_empty())
    }
}

fn language_of<'a>(source: &Source, languages: &'a Languages) -> Result<&'a Language> {
    source
        .language
        .as_ref()
        .map_or_else(|| languages.of_file(&source.path), |id| languages.named(id))
}

fn ensure_fits(text: &[u8]) -> Result<()> {
    ensure!(text.len() as u64 <= MAX_SIZE.0, "the bundle is over the limit of {MAX_SIZE}");
    Ok(())
}
