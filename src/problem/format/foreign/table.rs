//! A package's YAML or JSON, read leniently: packages stray from the types that the format gives.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::Value;
use sprague_base::diagnostic::{Diagnostic, Document};
use sprague_base::{files, yaml};

#[derive(Clone)]
pub struct Table {
    document: Arc<Document>,
    /// Where in the document it starts.
    start: Vec<String>,
    value: Value,
}

/// A place in a table. Nothing need be there.
#[derive(Clone)]
pub struct Setting<'a> {
    document: &'a Arc<Document>,
    /// Keys are borrowed, and positions in lists are owned.
    path: Vec<Cow<'a, str>>,
    value: &'a Value,
}

impl Table {
    pub fn parse(document: Document) -> Result<Self> {
        let value = yaml::parse::<Option<Value>>(&document)?.unwrap_or_default();
        Self::whole(document, value)
    }

    pub fn parse_json(document: Document) -> Result<Self> {
        let value = serde_json::from_str(&document.text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line").map_or(&*message, |(cause, _)| cause);
            document.error_at(
                error.line(),
                error.column().max(1),
                format!("this is not JSON: {cause}"),
            )
        })?;
        Self::whole(document, value)
    }

    fn whole(document: Document, value: Value) -> Result<Self> {
        let table = Self { document: Arc::new(document), start: Vec::new(), value };
        table.top().entries()?;
        Ok(table)
    }

    pub fn top(&self) -> Setting<'_> {
        let path = self.start.iter().map(|step| step.as_str().into()).collect();
        Setting { document: &self.document, path, value: &self.value }
    }

    pub fn get<'a>(&'a self, key: &'a str) -> Setting<'a> {
        self.top().get(key)
    }
}

impl<'a> Setting<'a> {
    pub fn get(&self, key: &'a str) -> Self {
        let path = [&self.path[..], &[key.into()]].concat();
        Self { document: self.document, path, value: &self.value[key] }
    }

    /// It as a table of its own, with `edit` made to each text in it.
    pub fn to_table(&self, edit: &dyn Fn(&str) -> String) -> Result<Table> {
        fn apply(value: &mut Value, edit: &dyn Fn(&str) -> String) {
            match value {
                Value::String(text) => *text = edit(text),
                Value::Array(items) => items.iter_mut().for_each(|item| apply(item, edit)),
                Value::Object(map) => map.values_mut().for_each(|item| apply(item, edit)),
                _ => {}
            }
        }
        self.entries()?;
        let mut value = self.value.clone();
        apply(&mut value, edit);
        let start = self.path.iter().map(|step| step.to_string()).collect();
        Ok(Table { document: self.document.clone(), start, value })
    }

    fn steps(&self) -> Vec<&str> {
        self.path.iter().map(|step| &**step).collect()
    }

    pub fn json(&self) -> String {
        self.value.to_string()
    }

    pub fn given(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    /// This entry, or the one that says the same in another version of the format.
    pub fn or(self, other: Self) -> Self {
        self.given().unwrap_or(other)
    }

    pub fn is_map(&self) -> bool {
        self.value.is_object()
    }

    pub fn is_text(&self) -> bool {
        self.value.is_string()
    }

    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(map) => Ok(map.keys().map(|key| (&**key, self.get(key))).collect()),
            _ => Err(self.expected("lines of `key: value`").into()),
        }
    }

    /// For a format in which any key may decide verdicts. `known` has spaces between them.
    pub fn refuse_other_keys(&self, known: &str) -> Result<()> {
        for (key, entry) in self.entries()? {
            let is_unset = entry.value.is_null() || entry.items().is_some_and(|it| it.is_empty());
            if !is_unset && known.split(' ').all(|it| it != key) {
                let help = format!("the keys here are {}", known.replace(' ', ", "));
                bail!(entry.error(format!("the key `{key}` is not supported")).help(help));
            }
        }
        Ok(())
    }

    /// `None` where it is not a list.
    pub fn items(&self) -> Option<Vec<Self>> {
        let item = |(at, value): (usize, _)| {
            let path = [&self.path[..], &[at.to_string().into()]].concat();
            Self { document: self.document, path, value }
        };
        Some(self.value.as_array()?.iter().enumerate().map(item).collect())
    }

    /// Its items, of which there are none if nothing is there.
    pub fn list(&self) -> Result<Vec<Self>> {
        let none = self.value.is_null().then(Vec::new);
        self.items().or(none).ok_or_else(|| self.expected("a list").into())
    }

    /// The file that it names.
    pub fn file_in(&self, folder: &Path) -> Result<PathBuf> {
        let name = self.text()?.ok_or_else(|| self.expected("the name of a file"))?;
        files::inside(folder, name.as_ref())
            .map_err(|error| self.error(format!("{error:#}")).into())
    }

    /// As YAML 1.1 spells it, which tools in Python read.
    pub fn flag(&self) -> Result<Option<bool>> {
        match self.text()?.map(|text| text.to_lowercase()).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on") => Ok(Some(true)),
            Some("false" | "no" | "off") => Ok(Some(false)),
            Some(_) => Err(self.expected("true or false").into()),
        }
    }

    pub fn text(&self) -> Result<Option<String>> {
        if self.value.is_null() {
            return Ok(None);
        }
        Ok(Some(self.scalar(self.value, None).ok_or_else(|| self.expected("a single value"))?))
    }

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        match self.value {
            Value::Array(items) => (items
                .iter()
                .enumerate()
                .map(|(at, item)| self.scalar(item, Some(at)))
                .collect::<Option<_>>())
            .ok_or_else(|| self.expected("a list of words").into()),
            _ => {
                Ok(self.text()?.iter().flat_map(|t| t.split_whitespace()).map(Into::into).collect())
            }
        }
    }

    /// The text of this entry's value, or of its item at `position`, as it was typed.
    fn scalar(&self, value: &Value, position: Option<usize>) -> Option<String> {
        match value {
            Value::String(text) => Some(text.clone()),
            // Parsing has turned `1.50` into `1.5`, so the file is asked.
            Value::Number(number) => {
                let position = position.map(|at| at.to_string());
                let path: Vec<&str> = self.steps().into_iter().chain(position.as_deref()).collect();
                let (line, column) = yaml::locate(self.document, &path);
                let rest = self
                    .document
                    .text
                    .lines()
                    .nth(line - 1)
                    .unwrap_or_default()
                    .chars()
                    .skip(column - 1);
                let typed: String = rest.take_while(|c| !" \t,]}".contains(*c)).collect();
                Some(if typed.parse().ok() == number.as_f64() { typed } else { number.to_string() })
            }
            Value::Bool(_) => Some(value.to_string()),
            _ => None,
        }
    }

    pub fn numbers(&self) -> Result<Vec<f64>> {
        let number = |word: &String| word.parse().ok().filter(|number: &f64| !number.is_nan());
        (self.words()?.iter().map(number).collect::<Option<_>>())
            .ok_or_else(|| self.expected("a number").into())
    }

    pub fn number(&self) -> Result<Option<f64>> {
        if let Some(number) = self.value.as_f64() {
            return Ok(Some(number));
        }
        match self.numbers()?[..] {
            [] => Ok(None),
            [number] if number.is_finite() => Ok(Some(number)),
            _ => Err(self.expected("a number").into()),
        }
    }

    /// A limit or a multiplier. The bounds keep what is computed from it in range.
    pub fn positive(&self) -> Result<Option<f64>> {
        match self.number()? {
            Some(number) if !(1e-3..=1e6).contains(&number) => {
                Err(self.expected("a number from 0.001 to 1000000").into())
            }
            number => Ok(number),
        }
    }

    pub fn points(&self) -> Result<Option<f64>> {
        match self.number()? {
            Some(number) if !(0.0..=1e6).contains(&number) => {
                Err(self.expected("a number from 0 to 1000000").into())
            }
            number => Ok(number),
        }
    }

    pub fn count(&self, most: usize) -> Result<Option<usize>> {
        match self.number()? {
            Some(number) if number.fract() != 0.0 || !(1.0..=most as f64).contains(&number) => {
                Err(self.expected(&format!("a whole number from 1 to {most}")).into())
            }
            number => Ok(number.map(|number| number as usize)),
        }
    }

    /// As [`Self::choice`], where the format has more words than these.
    pub fn supported(&self, words: &[&'static str]) -> Result<Option<&'static str>> {
        let text = self.text()?.unwrap_or_default();
        let help = format!("Sprague supports {}", words.join(", "));
        self.choice(words)
            .map_err(|_| self.error(format!("`{text}` is not supported")).help(help).into())
    }

    /// One of some words.
    pub fn choice(&self, words: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(text) = self.text()? else { return Ok(None) };
        match words.iter().find(|word| **word == text) {
            Some(word) => Ok(Some(word)),
            None => Err(self.expected(&format!("one of {}", words.join(", "))).into()),
        }
    }

    pub fn warning(&self, message: &str) -> String {
        let (line, _) = yaml::locate(self.document, &self.steps());
        format!("{}:{line}: {message}", self.document.path.display())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        yaml::error_at(self.document, &self.steps(), message)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let key = self.path.iter().rfind(|step| matches!(step, Cow::Borrowed(_)));
        let subject = key.map_or("the file".into(), |key| format!("`{key}`"));
        self.error(format!("{subject} must be {what}"))
    }
}
