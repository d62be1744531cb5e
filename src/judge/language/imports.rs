//! How a row's sources are read, and the other files that they name.

use serde::{Deserialize, Serialize};
use sprague_source::{Code, Import, Syntax, words};

use super::Language;
use super::row::Pattern;

/// A row's own way to find imports, in place of that of its [`Syntax`].
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ImportRule {
    pattern: Pattern,
    file: String,
    /// Each word of the name is a file of its own, as in `import a, b`.
    #[serde(default)]
    each_word: bool,
}

impl ImportRule {
    fn import(&self, found: &regex_lite::Captures) -> Import {
        let mut file = String::new();
        found.expand(&self.file, &mut file);
        let files = match file.rsplit_once('.').unwrap_or((&file, "")) {
            (names, extension) if self.each_word => {
                words(names).map(|name| format!("{name}.{extension}")).collect()
            }
            _ => vec![file],
        };
        let members = found.name("members").map_or("", |members| members.as_str());
        Import {
            members: words(members).map(Into::into).collect(),
            is_library: found.name("library").is_some(),
            ..Import::of_files(files)
        }
    }
}

impl Language {
    /// A row that a user adds is written as the language whose extension it has.
    pub fn syntax(&self) -> &'static Syntax {
        Syntax::first_of([&self.id].into_iter().chain(&self.extensions).map(String::as_str))
    }

    pub fn code<'a>(&self, text: &'a str) -> Code<'a> {
        Code::new(self.syntax(), text)
    }

    pub fn imports(&self, text: &str) -> Vec<Import> {
        match &self.import {
            Some(rule) => rule.pattern.0.captures_iter(text).map(|it| rule.import(&it)).collect(),
            None => self.code(text).imports(),
        }
    }

    /// Whether its imports tell which files they need.
    pub(crate) fn imports_files(&self) -> bool {
        self.import.is_some() || self.syntax().imports_files()
    }
}

#[cfg(test)]
mod tests {
    use sprague_base::diagnostic::Document;

    use crate::language::Languages;

    #[test]
    fn a_row_of_ones_own_has_its_imports_found() {
        let mut languages = Languages::built_in().unwrap();
        let rows = r"
            rust: {import: {pattern: 'needs (.*);', file: $1.rs, each_word: true}}
            clang: {extensions: [cxx], run: program}";
        languages.extend(&Document::new("own.yaml", rows)).unwrap();
        for (id, text, expected) in
            [("rust", "needs a, b; mod c", "a.rs b.rs"), ("clang", "#include \"a.h\"", "a.h")]
        {
            let imports = languages.named(id).unwrap().imports(text);
            let files: Vec<_> = imports.into_iter().flat_map(|import| import.files).collect();
            assert_eq!(files.join(" "), expected);
        }
    }

    #[test]
    fn each_languages_self_test_is_told_apart() {
        for language in
            Languages::built_in().unwrap().for_solutions().filter(|it| it.id != "python2")
        {
            let told = sprague_source::languages_of(language.self_test.as_bytes());
            let id = language.id.as_str();
            assert!(told.contains(&id), "{id} is taken for {told:?}");
        }
    }
}
