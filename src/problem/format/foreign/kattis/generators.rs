//! Whether a package has the tests that its generators are there to make. Nothing here makes them.

use anyhow::{Result, bail};

use super::data::Folder;
use super::table::Setting;
use super::{Package, keys};
use crate::format::foreign::file_name;

/// Each of these makes an entry of `generators.yaml` a test, and not a group.
const TEST_KEYS: [&str; 8] =
    ["generate", "copy", "input", "in", "ans", "in.statement", "in.download", "interaction"];

/// `Err` says what is yet to be made.
pub fn check(package: &Package, data: &Folder) -> Result<()> {
    if let Some(path) = package.optional("generators/generators.yaml")? {
        let Some(missing) = missing(&package.table(&path)?.top(), Some(data), "data")? else {
            return Ok(());
        };
        bail!(
            "{} declares {missing}, and Sprague does not make that: run BAPCtools' `bt generate` \
             in {} first",
            path.display(),
            package.root.display()
        );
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

/// The first thing in a declared group that `made`, its folder at `place`, lacks.
fn missing(group: &Setting, made: Option<&Folder>, place: &str) -> Result<Option<String>> {
    let stems = made.map(Folder::stems).unwrap_or_default();
    let mut tests = 0;
    let is_numbered = group.get("data").items().is_some();
    let lists = group.get("data").items().unwrap_or_else(|| vec![group.get("data")]);
    let mut folders: Vec<&Folder> = made.into_iter().flat_map(Folder::folders).collect();
    for list in &lists {
        for (name, entry) in list.entries()? {
            if place == "data" && !["sample", "secret"].contains(&name) {
                continue;
            }
            if !entry.is_map() || TEST_KEYS.iter().any(|key| entry.get(key).given().is_some()) {
                if !name.is_empty() && !stems.iter().any(|stem| stem.contains(name)) {
                    return Ok(Some(format!("the test `{name}` in {place}/")));
                }
                tests += count(&entry.get("count"))?;
                continue;
            }
            // A list numbers its groups, as in `2-large`, and may have one name twice.
            let is_it = |folder: &&Folder| {
                let own = folder.name.rsplit('/').next().unwrap_or_default();
                let unnumbered = own.split_once('-').map_or("", |(_, name)| name);
                own == name || is_numbered && unnumbered == name
            };
            let folder = folders.iter().position(is_it).map(|at| folders.remove(at));
            if let Some(missing) = missing(&entry, folder, &format!("{place}/{name}"))? {
                return Ok(Some(missing));
            }
        }
    }
    // Each name that it includes brings a test at least.
    let includes = group.get("include").items().is_some_and(|names| !names.is_empty());
    if stems.len() < tests + usize::from(includes) {
        return Ok(Some(format!("more tests in {place}/ than the {} that it has", stems.len())));
    }
    let settings = group.get("test_group.yaml").or(group.get("testdata.yaml"));
    for key in keys::GROUP.deciding.split(' ').filter(|_| settings.is_map()) {
        let words = |entry: Setting| entry.words().ok();
        let written = made.and_then(|folder| folder.get(key)).map_or(Some(Vec::new()), words);
        if settings.get(key).given().is_some_and(|declared| !same(words(declared), written)) {
            return Ok(Some(format!("a new `{key}` for {place}/")));
        }
    }
    Ok(None)
}

/// BAPCtools may spell a number in its own way as it writes a setting.
fn same(declared: Option<Vec<String>>, written: Option<Vec<String>>) -> bool {
    let plain = |words: Vec<String>| -> Vec<String> {
        words.into_iter().map(|word| word.parse().map_or(word, |n: f64| n.to_string())).collect()
    };
    declared.map(plain) == written.map(plain)
}

/// How many tests one entry makes: `3`, `[7, -3]` or `10..=12`.
fn count(entry: &Setting) -> Result<usize> {
    if let Some(items) = entry.items() {
        return Ok(items.len());
    }
    let text = entry.text()?.unwrap_or("1".into());
    let (first, last) = text.split_once("..=").unwrap_or(("1", &text));
    match (first.trim().parse::<i32>(), last.trim().parse::<i32>()) {
        (Ok(first), Ok(last)) => Ok(last.abs_diff(first) as usize + 1),
        _ => Err(entry.expected("a number, a list or a range such as 1..=3").into()),
    }
}
