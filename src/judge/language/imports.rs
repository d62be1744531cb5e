//! Finds the other files that a source names.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Language;
use super::row::Pattern;

/// How a language's sources name other files.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ImportRule {
    pattern: Pattern,
    file: String,
    /// Each word of the name is a file of its own, as in `import a, b`.
    #[serde(default)]
    each_word: bool,
}

/// For a row that has no rule of its own.
static USUAL: LazyLock<ImportRule> = LazyLock::new(|| {
    let by_name = r"^\s*import (?:qualified )?([\w., ]+)$";
    let by_path = r#"\b(?:from|import|require\w*)[ (]+["']([^"'\n]+)"#;
    let pattern =
        regex_lite::Regex::new(&format!("(?m){by_name}|{by_path}")).expect("a valid pattern");
    ImportRule { pattern: Pattern(pattern), file: "${1}${2}.*".into(), each_word: false }
});

/// One statement that imports something.
pub struct Import<'a> {
    /// The paths that it may stand for.
    pub files: Vec<String>,
    /// What it takes from there, which may be files too, as in `from lib import calc`.
    pub members: &'a str,
    /// It is written as for a library, as in `#include <stack>`.
    pub is_library: bool,
}

impl Import<'_> {
    /// The names of the folders and files in its paths, without the extension.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(|file| words(split_extension(file).0))
    }
}

impl Language {
    pub fn imports<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Import<'a>> {
        let rule = self.import.as_ref().unwrap_or_else(|| &USUAL);
        rule.pattern.0.captures_iter(text).map(|found| {
            let mut file = String::new();
            found.expand(&rule.file, &mut file);
            let files = match split_extension(&file) {
                (names, extension) if rule.each_word => {
                    words(names).map(|name| format!("{name}.{extension}")).collect()
                }
                _ => vec![file],
            };
            let members = found.name("members").map_or("", |members| members.as_str());
            Import { files, members, is_library: found.name("library").is_some() }
        })
    }
}

fn split_extension(file: &str) -> (&str, &str) {
    file.rsplit_once('.').unwrap_or((file, ""))
}

/// The parts of a text that could each be a file's name.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn each_language_has_its_imports_found() {
        let languages = Languages::built_in().unwrap();
        for (id, text, expected) in [
            ("python", "import a, b.c # d\nx = f(y, z)\nfrom e.f import g as h", "a b c e f"),
            ("python", "try: import a\nexcept: pass\n# from here on", "a"),
            ("cpp", "#include <x>\n# include \"lib/a.h\"", "x lib a"),
            ("rust", "pub mod a; mod b;\nmod c {}", "a b"),
            ("javascript", "const a = require('./lib/a.js'), b = './b'", "lib a"),
            ("typescript", "import {\nn } from './a';", "a"),
            ("ruby", "require_relative 'a'", "a"),
        ] {
            let imports: Vec<_> = languages.named(id).unwrap().imports(text).collect();
            let names: Vec<_> = imports.iter().flat_map(|import| import.names()).collect();
            assert_eq!(names.join(" "), expected, "{id}");
        }
    }
}
