//! `info.toml`.

use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexMap;
use serde::Deserialize;
use sprague_base::diagnostic::Document;
use toml::{Spanned, Table, Value};

#[derive(Deserialize)]
pub struct Info {
    #[serde(default)]
    pub title: String,
    /// Seconds.
    pub timelimit: Spanned<f64>,
    pub tests: Vec<Generator>,
    #[serde(default)]
    pub solutions: Vec<Solution>,
    #[serde(default)]
    pub params: IndexMap<String, Spanned<Value>>,
    pub checker: Option<PathBuf>,
    pub verifier: Option<PathBuf>,
}

/// A program in `gen/`, or the shared stem of some input files there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    pub name: Spanned<PathBuf>,
    pub number: u16,
}

/// A file in `sol/`.
#[derive(Deserialize)]
pub struct Solution {
    pub name: String,
    pub expect: Option<String>,
    #[serde(default)]
    pub wrong: bool,
    #[serde(default)]
    pub allow_wa: bool,
    #[serde(default)]
    pub allow_re: bool,
    #[serde(default)]
    pub allow_tle: bool,
    /// It is built with `grader/`.
    #[serde(default)]
    pub function: bool,
    #[serde(flatten)]
    pub unknown: Table,
}

impl Info {
    /// Also gives a warning for each key that is not used.
    pub fn parse(document: &Document) -> Result<(Self, Vec<String>)> {
        const KEYS: [&str; 8] =
            ["title", "timelimit", "tests", "solutions", "params", "checker", "verifier", "forum"];
        let located = |error: toml::de::Error| {
            document.error_at_offset(error.span().unwrap_or_default().start, error.message())
        };
        let info: Self = toml::from_str(&document.text).map_err(located)?;
        let all: Table = toml::from_str(&document.text).map_err(located)?;
        let unknown = all.keys().filter(|key| !KEYS.contains(&key.as_str()));
        let unknown = unknown.chain(info.solutions.iter().flat_map(|it| it.unknown.keys()));
        let warnings =
            unknown.map(|key| format!("`{key}` in info.toml is not known, and not used")).collect();
        Ok((info, warnings))
    }

    /// The text of `params.h`.
    pub fn header(&self, document: &Document) -> Result<String> {
        let define = |(name, value): (&String, &Spanned<Value>)| match value.get_ref() {
            Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
            Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
            Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
            _ => Err(document
                .error_at_offset(value.span().start, "a parameter must be a number or a string")
                .into()),
        };
        self.params.iter().map(define).collect()
    }
}
