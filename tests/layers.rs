//! A folder of `src/` imports only from the folders before it.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

const ORDER: [&str; 10] = [
    "base", "sandbox", "grammar", "problem", "judge", "author", "contest", "grade", "server", "cli",
];

/// The later folders that `text`, a file `depth` modules below the crate, refers to.
fn upward_imports(folder: &str, depth: usize, text: &str) -> Vec<&'static str> {
    let root = format!(r"(?:\bcrate::|(?:super::){{{depth},}})");
    let reaches = |name| {
        Regex::new(&format!(r"{root}(?:\{{(?:[^;]*[,\s])?)?{name}\b")).unwrap().is_match(text)
    };
    let later = ORDER.into_iter().skip_while(|name| *name != folder).skip(1);
    later.filter(|name| reaches(*name)).collect()
}

#[test]
fn every_import_points_to_an_earlier_folder() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut folders = Vec::new();
    for entry in walkdir::WalkDir::new(&source).min_depth(1) {
        let entry = entry.unwrap();
        let path = entry.path().strip_prefix(&source).unwrap();
        let folder = path.iter().next().unwrap().to_str().unwrap();
        if entry.depth() == 1 {
            folders.extend((folder != "main.rs").then(|| folder.to_owned()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let depth = entry.depth() - usize::from(path.ends_with("mod.rs"));
            let wrong = upward_imports(folder, depth, &fs::read_to_string(entry.path()).unwrap());
            assert!(wrong.is_empty(), "src/{} imports from {wrong:?}", path.display());
        }
    }
    folders.sort_by_key(|folder| ORDER.iter().position(|name| name == folder));
    assert_eq!(folders, ORDER);
}

#[test]
fn each_spelling_of_a_wrong_import_is_found() {
    for text in [
        "use crate::cli::Status;",
        "crate::cli::main()",
        "use crate::{base::units,\n cli};",
        "use crate::{cli};",
        "use super::super::cli;",
    ] {
        assert_eq!(upward_imports("judge", 2, text), ["cli"], "{text}");
    }
    assert!(upward_imports("judge", 2, "use crate::base::client; use super::grade;").is_empty());
}
