//! Puts each module in a string, where an importer finds it. So each keeps its own names, and runs
//! when it is first imported.

use anyhow::{Result, ensure};
use sprague_judge::build::Sources;
use sprague_judge::language::Language;

pub fn bundle(sources: &Sources, language: &Language) -> Result<Vec<u8>> {
    let own = &sources.files[&sources.entry];
    if sources.origins.is_empty() {
        return Ok(own.clone());
    }
    ensure!(language.id != "python2", "Python 2 cannot be bundled: use Python 3");
    let mut modules = include_str!("importer.py").to_owned() + "\n\n_Bundle({\n";
    for (name, path) in &sources.origins {
        let Ok(text) = str::from_utf8(&sources.files[name]) else {
            anyhow::bail!("{} is not UTF-8: save it as that", path.display());
        };
        modules += &format!("\"{}\": {},\n", name.display(), literal(text));
    }
    modules += "})\n\n";
    let (head, rest) =
        own.split_at(end_of_futures(&sources.aligned_text(&sources.entry), language));
    let text = [head, modules.as_bytes(), rest].concat();
    super::ensure_fits(&text).map(|()| text)
}

/// As readable as the text allows.
fn literal(text: &str) -> String {
    match ["'''", "\"\"\""].into_iter().find(|quotes| !text.contains(quotes)) {
        Some(quotes) => format!("r{quotes}{text}\n{quotes}"),
        None => format!("'''{}'''", text.replace('\\', "\\\\").replace('\'', "\\'")),
    }
}

/// Where the line after the last `from __future__` starts: nothing may come before those.
fn end_of_futures(text: &str, language: &Language) -> usize {
    let code = language.code(text);
    let tokens = code.tokens();
    let Some(at) = code.tails().rposition(|it| it.starts_with(&["from", "__future__"])) else {
        return if text.starts_with("#!") { end_of_line(text, 0) } else { 0 };
    };
    let last = match tokens.get(at + 3) {
        Some(open) if open.text == "(" => tokens[at..].iter().find(|it| it.text == ")"),
        _ => None,
    };
    end_of_line(text, last.unwrap_or(&tokens[at]).start)
}

fn end_of_line(text: &str, start: usize) -> usize {
    text[start..].find('\n').map_or(text.len(), |length| start + length + 1)
}
