//! Turns a function into a program, and a signature into a starting file.

use std::collections::HashMap;

use regex_lite::{Captures, Regex};

use super::dialect::{self, Case, Dialect};
use crate::problem::signature::{Signature, Type};

/// Likely names for a parameter, which some language keeps for itself.
const RESERVED: &str = "base case char class const default double final float fn for from func in \
                        int is lambda let long loop match mod move new operator out params range \
                        ref return self short string struct switch this type use var";

impl Signature {
    /// A file to start a solution from, or `None` for a language that has no driver.
    pub fn template(&self, language: &str) -> Option<String> {
        let dialect = dialect::find(language)?;
        Some(Draft::new(self, dialect, "").fill(dialect.template))
    }

    /// Says what to write, if `source` plainly lacks the function.
    pub fn check_solution(&self, language: &str, source: &str) -> Result<(), String> {
        match dialect::find(language) {
            Some(dialect) if self.name_in(source, dialect).is_none() => Err(format!(
                "the solution must define the function `{}`, as in:\n\n{}",
                cased(&self.name, dialect.case),
                self.template(language).unwrap_or_default()
            )),
            _ => Ok(()),
        }
    }

    /// The files to build in place of `source`, as names and contents with the entry first.
    /// Every line of `source` keeps its number. `file_name` must need no escapes in a string.
    pub fn wrap(
        &self,
        language: &str,
        file_name: &str,
        source: &str,
    ) -> Option<Vec<(String, String)>> {
        let dialect = dialect::find(language)?;
        let mut draft = Draft::new(self, dialect, source);
        draft.set("file", file_name);
        draft.set("source", draft.source.clone());
        Some(
            dialect.files.iter().map(|(name, text)| (draft.fill(name), draft.fill(text))).collect(),
        )
    }

    /// The function's name as `code` spells it. The language's own habit comes first.
    fn name_in(&self, code: &str, dialect: &Dialect) -> Option<String> {
        let [usual, camel, snake, pascal] =
            [dialect.case, Case::Camel, Case::Snake, Case::Pascal].map(|to| cased(&self.name, to));
        let words = || code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let names = [usual, self.name.clone(), camel, snake, pascal];
        names.into_iter().find(|name| words().any(|word| word == name))
    }
}

/// A solution on its way to being a program.
pub struct Draft<'a> {
    pub signature: &'a Signature,
    dialect: &'a Dialect,
    pub source: String,
    /// The source with spaces for its comments and strings, byte for byte.
    pub code: String,
    fields: HashMap<&'static str, String>,
}

impl<'a> Draft<'a> {
    fn new(signature: &'a Signature, dialect: &'a Dialect, source: &str) -> Self {
        let blank = |found: &Captures| blanked(&found[0]);
        let code = pattern(dialect.prose).replace_all(source, blank).into_owned();
        let name = signature.name_in(&code, dialect).or_else(|| signature.name_in(source, dialect));
        let mut draft =
            Self { signature, dialect, source: source.to_owned(), code, fields: HashMap::new() };
        draft.set("name", name.unwrap_or_else(|| cased(&signature.name, dialect.case)));
        draft.set("owner", if draft.has_class() { dialect.owner } else { "" });
        draft.set("result", draft.spelled(signature.result));
        draft.set("scalar", signature.result.scalar.name());
        draft.set("depth", signature.result.depth.to_string());
        draft.set("parameters", draft.for_parameters(dialect.parameter).join(", "));
        draft.set("declarations", draft.for_parameters(dialect.declaration).concat());
        draft.set("arguments", draft.for_parameters(dialect.argument).join(", "));
        (dialect.adapt)(&mut draft);
        draft
    }

    pub fn set(&mut self, field: &'static str, text: impl Into<String>) {
        self.fields.insert(field, text.into());
    }

    pub fn fill(&self, text: &str) -> String {
        filled(text, &self.fields)
    }

    pub fn has(&self, code: &str) -> bool {
        pattern(code).is_match(&self.code)
    }

    pub fn has_class(&self) -> bool {
        self.has(r"\b(class|struct|impl)\s+Solution\b")
    }

    /// Writes over the first group of each match with `text`, padded so that nothing moves.
    pub fn overwrite(&mut self, code: &str, text: &str) {
        let groups = pattern(code);
        let groups = groups.captures_iter(&self.code).filter_map(|found| found.get(1));
        for range in groups.map(|group| group.range()).collect::<Vec<_>>() {
            let padded = format!("{text}{}", &blanked(&self.code[range.clone()])[text.len()..]);
            self.source.replace_range(range.clone(), &padded);
            self.code.replace_range(range, &padded);
        }
    }

    /// Adds `text`, which has no newline, at a byte of the source.
    pub fn insert(&mut self, at: usize, text: &str) {
        self.source.insert_str(at, text);
        self.code.insert_str(at, text);
    }

    /// `text`, filled in for each parameter.
    pub fn for_parameters(&self, text: &str) -> Vec<String> {
        let parameters = self.signature.parameters.iter().enumerate();
        let texts = parameters.map(|(index, parameter)| {
            let mut name = match self.dialect.case {
                Case::Snake => cased(&parameter.name, Case::Snake),
                _ => parameter.name.clone(),
            };
            name.extend(RESERVED.split(' ').any(|word| word == name).then_some('_'));
            let fields = [
                ("name", name),
                ("index", index.to_string()),
                ("type", self.spelled(parameter.kind)),
                ("scalar", parameter.kind.scalar.name().to_owned()),
                ("depth", parameter.kind.depth.to_string()),
            ];
            filled(text, &fields.into())
        });
        texts.collect()
    }

    fn spelled(&self, kind: Type) -> String {
        let scalar = self.dialect.scalars[kind.scalar as usize].to_owned();
        (0..kind.depth).fold(scalar, |item, _| self.dialect.list.replace("@item@", &item))
    }
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are our own")
}

/// Fills in one pass, so that an `@` in the solution is never taken for a field.
fn filled(text: &str, fields: &HashMap<&str, String>) -> String {
    let value = |found: &Captures| fields.get(&found[1]).map_or(&found[0], |text| text).to_owned();
    pattern("@([a-z]+)@").replace_all(text, value).into_owned()
}

fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

fn cased(name: &str, case: Case) -> String {
    let words = pattern("([a-z0-9])([A-Z])").replace_all(name, "${1}_$2");
    let words = pattern("([A-Z])([A-Z][a-z])").replace_all(&words, "${1}_$2");
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let pascal: String = words.split('_').filter(|word| !word.is_empty()).map(capital).collect();
    match case {
        Case::Snake => words.to_ascii_lowercase(),
        Case::Pascal => pascal,
        Case::Camel => pascal[..1].to_ascii_lowercase() + &pascal[1..],
    }
}
