//! A solution that is part of a Cargo project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_problem::Source;
use sprague_source::{Code, Syntax};
use walkdir::WalkDir;

use super::{Sources, add};
use crate::language::Languages;

const MANIFEST: &str = "Cargo.toml";

impl Sources {
    /// Only for the user's own solution: building a project may fetch crates and run their code.
    pub(super) fn of_project(source: &Source, languages: &Languages) -> Result<Option<Self>> {
        let Some((root, entry)) = locate(&source.path).filter(|_| source.is_own()) else {
            return Ok(None);
        };
        // A project may have a binary for each of thousands of problems. Cargo misses only those that it is told of.
        let named = root.join(&entry);
        let lists_binaries = entry.ends_with(MANIFEST)
            || std::fs::read_to_string(root.join(MANIFEST))
                .is_ok_and(|text| text.contains("[[bin]]"));
        let own_text = std::fs::read_to_string(&named).unwrap_or_default();
        let modules = rust_code(&own_text).imports();
        let is_other_binary = |path: &Path| {
            let mut names = modules.iter().flat_map(|module| &module.names);
            let is_module = names.any(|name| path.file_stem() == Some(name.as_ref()));
            !lists_binaries
                && path.parent() == Some(&root.join("src/bin"))
                && !named.starts_with(path)
                && !is_module
        };
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0
                || !name.starts_with(b".") && name != b"target" && !is_other_binary(entry.path())
        };
        let mut files = BTreeMap::new();
        for file in WalkDir::new(&root).into_iter().filter_entry(is_wanted) {
            let path = file?.into_path();
            let is_code = path.extension().is_some_and(|kind| kind == "rs");
            if is_code || path.ends_with(MANIFEST) || path.ends_with("Cargo.lock") {
                add(&mut files, path.strip_prefix(&root)?.to_owned(), &path)?;
            }
        }
        let rust = languages.named("rust")?;
        Ok(Some(Self {
            entry,
            project: Some(root),
            ..Self::of_files(source.file_name(), rust, files)
        }))
    }
}

/// The project's folder, and in it the source that was named or else the manifest.
/// A source that needs nothing of its project is built alone.
fn locate(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let mut path = path.canonicalize().ok()?;
    if path.is_dir() {
        path.push(MANIFEST);
    }
    let manifest_in = |folder: &Path| std::fs::read_to_string(folder.join(MANIFEST)).ok();
    let (package, manifest) =
        path.ancestors().skip(1).take(4).find_map(|folder| Some((folder, manifest_in(folder)?)))?;
    let inside = path.strip_prefix(package).ok()?;
    let is_binary = match inside.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?[..] {
        [MANIFEST] | ["src", "main.rs"] | ["src", "bin", _, "main.rs"] => true,
        ["src", "bin", name] => name.ends_with(".rs"),
        _ => {
            inside.extension()? == "rs"
                && manifest.contains("[[bin]]")
                && manifest.contains(inside.to_str()?)
        }
    };
    if !is_binary
        || (inside != MANIFEST && !needs_project(&std::fs::read_to_string(&path).ok()?, &manifest))
    {
        return None;
    }
    let inherits = manifest.contains("workspace") && !manifest.contains("[workspace")
        || manifest.contains("\"../");
    let mut above = package.ancestors().skip(1).take(3).filter(|_| inherits);
    let root = above
        .find(|folder| manifest_in(folder).is_some_and(|text| text.contains("[workspace")))
        .unwrap_or(package);
    Some((root.to_owned(), path.strip_prefix(root).ok()?.to_owned()))
}

/// Whether `source` has a module in another file, names a crate of the manifest, or is of a later edition than `rustc` gets.
fn needs_project(source: &str, manifest: &str) -> bool {
    let manifest = manifest.replace('-', "_");
    let names: Vec<_> = manifest.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let names_crate = |tail: &[&str]| match tail {
        ["use", name, ..] | ["extern", "crate", name, ..] | [name, ":", ":", ..] => {
            names.contains(name)
        }
        _ => false,
    };
    let later = regex_lite::Regex::new(r"edition\s*=\s*.202[4-9]").expect("a valid pattern");
    let code = rust_code(source);
    later.is_match(&manifest) || code.tails().any(names_crate) || !code.imports().is_empty()
}

fn rust_code(text: &str) -> Code<'_> {
    Code::new(Syntax::named("rust"), text)
}
