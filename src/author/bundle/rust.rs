//! Writes each `mod name;` as `mod name { … }`, and pastes each `include!`.

use std::path::Path;

use anyhow::{Result, bail};
use sprague_judge::build::Sources;
use sprague_judge::language::Language;
use sprague_source::{Code, ModuleFolder, Syntax};

pub fn bundle(sources: &Sources, language: &Language) -> Result<Vec<u8>> {
    let mut text = String::new();
    paste(sources, language, &sources.entry, &ModuleFolder::default(), &mut text)?;
    let code = language.code(&text);
    let attribute = |(at, tail): (usize, &[&str])| {
        let is_path = matches!(tail, ["#", "[", "path", "=", _, "]", ..]);
        is_path.then(|| code.tokens()[at].start..code.tokens()[at + 5].range().end)
    };
    let attributes: Vec<_> = code.tails().enumerate().filter_map(attribute).collect();
    for range in attributes.into_iter().rev().filter(|_| !sources.origins.is_empty()) {
        let blank = text[range.end..].len() - text[range.end..].trim_start().len();
        text.replace_range(range.start..range.end + blank, "");
    }
    Ok(text.into_bytes())
}

fn paste(
    sources: &Sources,
    language: &Language,
    file: &Path,
    folder: &ModuleFolder,
    out: &mut String,
) -> Result<()> {
    let text = sources.aligned_text(file);
    let (code, mut copied) = (language.code(&text), 0);
    for used in code.module_uses(file, folder) {
        let is_read = |(name, _): &&(_, _)| sources.origins.contains_key(name);
        let Some((name, folder)) = used.files.iter().find(is_read) else { continue };
        out.push_str(&text[copied..used.range.start]);
        copied = used.range.end;
        let before = code.tokens().iter().take_while(|it| it.start < used.range.start).last();
        let is_item = text[copied..].starts_with(';')
            && before.is_none_or(|it| [";", "{", "}", "]"].contains(&it.text));
        let (open, close) = match (used.is_include, is_item) {
            (false, _) => (" {\n", "}"),
            (true, false) => ("(", ")"),
            (true, true) => {
                copied += 1;
                ("", "")
            }
        };
        out.push_str(open);
        paste(sources, language, name, folder, out)?;
        out.push_str(if out.ends_with('\n') { "" } else { "\n" });
        out.push_str(close);
    }
    out.push_str(&text[copied..]);
    super::ensure_fits(out.as_bytes())
}

/// A bundle may name the crates that an online judge has, but none of its own project's.
pub fn ensure_no_own_crate(project: &Sources, bundle: &str) -> Result<()> {
    let code = Code::new(Syntax::named("rust"), bundle);
    let has_library = |it: &&std::path::PathBuf| {
        it.ends_with("Cargo.toml") && project.files.contains_key(&it.with_file_name("src/lib.rs"))
    };
    for manifest in project.files.keys().filter(has_library) {
        let text = project.aligned_text(manifest).replace('-', "_");
        let mut names =
            text.lines().filter_map(|it| it.strip_prefix("name")?.split(['"', '\'']).nth(1));
        if let Some(name) =
            names.find(|name| code.tails().any(|it| it.starts_with(&[name, ":", ":"])))
        {
            bail!(
                "it uses the crate `{name}` of its own project, which cannot be bundled: bring in \
                 the files that it needs as modules, as in `#[path = \"../dsu.rs\"] mod dsu;`"
            );
        }
    }
    Ok(())
}
