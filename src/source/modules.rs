//! Where `rustc` looks for the files of a Rust source's modules.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Code;

/// The folder from which a module's own modules are found.
#[derive(Clone, Debug, Default)]
pub struct ModuleFolder {
    folder: PathBuf,
    /// The `a` of `a.rs`, whose modules are in `a/` unless they have a `#[path]`.
    stem: Option<String>,
}

/// A `mod name;` or an `include!("name.rs")`.
pub struct ModuleUse {
    /// The `;` of a `mod`, or the whole of an `include!`.
    pub range: Range<usize>,
    pub is_include: bool,
    /// The files that it may stand for.
    pub files: Vec<(PathBuf, ModuleFolder)>,
}

impl ModuleFolder {
    fn beside(file: PathBuf) -> (PathBuf, Self) {
        let folder = file.parent().unwrap_or(Path::new("")).to_owned();
        (file, Self { folder, stem: None })
    }

    fn of_modules(&self) -> PathBuf {
        self.folder.iter().chain(self.stem.as_ref().map(AsRef::as_ref)).collect()
    }
}

impl Code<'_> {
    /// `file` is where this text is.
    pub fn module_uses(&self, file: &Path, folder: &ModuleFolder) -> Vec<ModuleUse> {
        let tokens = self.tokens();
        // One for each open brace.
        let mut folders = vec![folder.clone()];
        let (mut found, mut path, mut opening) = (Vec::new(), None, None);
        for (at, tail) in self.tails().enumerate() {
            let here = &folders[folders.len() - 1];
            match *tail {
                ["#", "[", "path", "=", literal, "]", ..] => path = unquoted(literal),
                ["mod", name, ";", ..] => {
                    let (name, folder) = (name.to_owned(), here.of_modules());
                    let files = match path {
                        Some(path) => vec![ModuleFolder::beside(here.folder.join(path))],
                        None => {
                            let nested = ModuleFolder::beside(folder.join(&name).join("mod.rs"));
                            let file = folder.join(format!("{name}.rs"));
                            vec![(file, ModuleFolder { folder, stem: Some(name) }), nested]
                        }
                    };
                    let range = tokens[at + 2].range();
                    found.push(ModuleUse { range, is_include: false, files });
                }
                ["mod", name, "{", ..] => {
                    let usual = || here.of_modules().join(name);
                    let folder = path.map_or_else(usual, |path| here.folder.join(path));
                    opening = Some(ModuleFolder { folder, stem: None });
                }
                ["include", "!", "(", literal, ")", ..] if let Some(path) = unquoted(literal) => {
                    found.push(ModuleUse {
                        range: tokens[at].start..tokens[at + 4].range().end,
                        is_include: true,
                        files: vec![ModuleFolder::beside(file.with_file_name(path))],
                    });
                }
                ["{", ..] => {
                    let inner = opening.take().unwrap_or_else(|| here.clone());
                    folders.push(inner);
                    path = None;
                }
                ["}", ..] if folders.len() > 1 => drop(folders.pop()),
                [";", ..] => path = None,
                _ => {}
            }
        }
        found
    }

    /// The bytes between the quotes of each `#[path]` and `include!`.
    pub fn module_paths(&self) -> Vec<Range<usize>> {
        let inside = |(at, tail): (usize, &[&str])| {
            let literal = match tail {
                ["#", "[", "path", "=", _, "]", ..] => self.tokens()[at + 4],
                ["include", "!", "(", _, ")", ..] => self.tokens()[at + 3],
                _ => return None,
            };
            let start = literal.start + literal.text.find('"')? + 1;
            Some(start..start + unquoted(literal.text)?.len())
        };
        self.tails().enumerate().filter_map(inside).collect()
    }
}

fn unquoted(literal: &str) -> Option<&str> {
    Some(literal.split_once('"')?.1.rsplit_once('"')?.0)
}
