//! Writes a small working problem to start from.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use sprague_base::output::Batch;
use sprague_judge::language::Language;
use sprague_problem::format::native;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The id of the language that the template `kind` starts in, unless the user names one.
pub fn usual_language(kind: &str) -> &'static str {
    let has = |extension: &str| TEMPLATES.contains(format!("{kind}/problem/reference.{extension}"));
    if kind == "game" || has("py") && !has("rs") { "python" } else { "rust" }
}

/// Writes `problems/<name>` and `solutions/<name>` from the template `kind`, and lists the files.
/// The reference is in `language`. Unless that is Rust, a checker, an interactor or rules are in Python.
pub fn write(name: &str, kind: &str, language: &Language) -> Result<Vec<PathBuf>> {
    ensure_plain(name)?;
    let extension = &language.extensions[0];
    let script = if extension == "rs" { "rs" } else { "py" };
    let has = |file: &str| TEMPLATES.contains(format!("{kind}/problem/{file}"));
    let reference = format!("reference.{extension}");
    let mut files = Vec::new();
    let kind = if has("reference.py") && !has(&reference) {
        ensure!(
            kind == "standard" && !language.self_test.is_empty(),
            "there is no {kind} problem to start from in {}: use --lang {}python or cpp, then \
             name your own file as the spec's `reference`",
            language.name,
            if has("reference.rs") { "rust, " } else { "" }
        );
        // Every language's self-test adds two numbers.
        files.push((Path::new("problems").join(name).join(&reference), language.self_test.clone()));
        "any-language"
    } else {
        kind
    };
    let is_wanted = |path: &Path| match path.file_stem().and_then(|stem| stem.to_str()) {
        Some("reference") => path.ends_with(&reference),
        Some("check" | "play" | "rules") => path.extension().is_some_and(|own| own == script),
        _ => true,
    };
    let homes = [("problem", "problems"), ("solutions", "solutions")]
        .map(|(part, folder)| (Path::new(kind).join(part), Path::new(folder).join(name)));
    for (_, home) in &homes {
        ensure!(
            home.symlink_metadata().is_err(),
            "{} is already there: choose another name",
            home.display()
        );
    }
    for (part, home) in &homes {
        let mut folders: Vec<&Dir> = TEMPLATES.get_dir(part).into_iter().collect();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files().filter(|file| is_wanted(file.path())) {
                let text =
                    file.contents_utf8().unwrap_or_default().replace("@title@", &title(name));
                let text = text.replace("@extension@", extension).replace("@script@", script);
                files.push((home.join(file.path().strip_prefix(part)?), text));
            }
        }
    }
    // Each spec's first line points editors at this.
    files.push(("problems/spec.schema.json".into(), native::schema()));
    files.sort();
    let mut batch = Batch::default();
    files.iter().try_for_each(|(path, text)| batch.write(path, text.as_bytes()))?;
    batch.commit()?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

pub(crate) fn ensure_plain(name: &str) -> Result<()> {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    ensure!(
        plain,
        "`{name}` cannot name a problem: use letters, digits and hyphens, as in best-stretch"
    );
    Ok(())
}

pub(crate) fn title(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(['-', '_']).map(capital).collect::<Vec<_>>().join(" ")
}
