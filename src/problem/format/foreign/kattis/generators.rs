//! Whether a package has the tests that its generators are there to make.

use anyhow::{Result, bail};

use super::data::Folder;
use super::{Package, declared, keys};
use crate::format::foreign::file_name;
use crate::format::foreign::table::Setting;

pub const FILE: &str = "generators/generators.yaml";

/// `Err` means that its secret tests are yet to be made, and that nothing says how.
pub fn check(package: &Package, data: &Folder) -> Result<()> {
    if package.optional(FILE)?.is_some() {
        return Ok(());
    }
    if data.folders().any(|folder| folder.name == "secret" && !folder.tests().is_empty()) {
        return Ok(());
    }
    let mut sources = package.children(&package.root.join("generators"))?;
    sources.extend(package.children(&package.root.join("data"))?.into_iter().filter(|path| {
        let name = file_name(path);
        !["sample", "secret", "test_group.yaml", "testdata.yaml"].contains(&&*name)
            && !name.contains("valid_")
    }));
    match sources.first() {
        Some(source) => bail!(
            "{} has no tests in data/secret/, and Sprague takes none from {}: put them there first",
            package.root.display(),
            source.display()
        ),
        None => Ok(()),
    }
}

/// Whether `made` lacks a test or a setting that `group` declares. Each release of BAPCtools numbers
/// tests in its own way, so their names are compared loosely.
pub fn lacks(group: &Setting, made: Option<&Folder>) -> Result<bool> {
    let stems = made.map(Folder::stems).unwrap_or_default();
    let mut tests = 0;
    let (members, is_numbered) = declared::members(group)?;
    let mut folders: Vec<&Folder> = made.into_iter().flat_map(Folder::folders).collect();
    for (name, entry) in members {
        if declared::is_case(&entry) {
            if !stems.iter().any(|stem| stem.contains(name)) {
                return Ok(true);
            }
            tests += declared::counts(&entry.get("count"))?.len();
            continue;
        }
        // A list numbers its groups, as in `2-large`, and may have one name twice.
        let is_it = |folder: &&Folder| {
            let own = folder.name.rsplit('/').next().unwrap_or_default();
            let unnumbered = own.split_once('-').map_or("", |(_, name)| name);
            own == name || is_numbered && unnumbered == name
        };
        if lacks(&entry, folders.iter().position(is_it).map(|at| folders.remove(at)))? {
            return Ok(true);
        }
    }
    // Each name that it includes brings a test at least.
    let includes = group.get("include").items().is_some_and(|names| !names.is_empty());
    Ok(stems.len() < tests + usize::from(includes) || has_other_settings(group, made))
}

fn has_other_settings(group: &Setting, made: Option<&Folder>) -> bool {
    let settings = group.get("test_group.yaml").or(group.get("testdata.yaml"));
    keys::GROUP.deciding.split(' ').filter(|_| settings.is_map()).any(|key| {
        let words = |entry: Setting| entry.words().ok();
        let written = made.and_then(|folder| folder.get(key)).map_or(Some(Vec::new()), words);
        settings.get(key).given().is_some_and(|declared| !same(words(declared), written))
    })
}

/// BAPCtools may spell a number in its own way as it writes a setting.
fn same(declared: Option<Vec<String>>, written: Option<Vec<String>>) -> bool {
    let plain = |words: Vec<String>| -> Vec<String> {
        words.into_iter().map(|word| word.parse().map_or(word, |n: f64| n.to_string())).collect()
    };
    declared.map(plain) == written.map(plain)
}
