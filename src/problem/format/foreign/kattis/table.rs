//! A package's YAML, read leniently: packages stray from the types that the format gives.

use anyhow::Result;
use serde_json::Value;
use sprague_base::diagnostic::{Diagnostic, Document};
use sprague_base::yaml;

pub struct Table {
    document: Document,
    value: Value,
}

/// A place in a table. Nothing need be there.
#[derive(Clone)]
pub struct Setting<'a> {
    document: &'a Document,
    path: Vec<&'a str>,
    value: &'a Value,
}

impl Table {
    pub fn parse(document: Document) -> Result<Self> {
        let value = yaml::parse::<Option<Value>>(&document)?.unwrap_or_default();
        let table = Self { document, value };
        table.top().entries()?;
        Ok(table)
    }

    pub fn top(&self) -> Setting<'_> {
        Setting { document: &self.document, path: Vec::new(), value: &self.value }
    }

    pub fn get<'a>(&'a self, key: &'a str) -> Setting<'a> {
        self.top().get(key)
    }
}

impl<'a> Setting<'a> {
    pub fn get(&self, key: &'a str) -> Self {
        let path = [&self.path[..], &[key]].concat();
        Self { document: self.document, path, value: &self.value[key] }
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

    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(map) => Ok(map.keys().map(|key| (&**key, self.get(key))).collect()),
            _ => Err(self.expected("lines of `key: value`").into()),
        }
    }

    /// `None` where it is not a list. An error in an item points at the list.
    pub fn items(&self) -> Option<Vec<Self>> {
        let items = self.value.as_array()?.iter();
        Some(items.map(|value| Self { value, ..self.clone() }).collect())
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
                let path: Vec<&str> =
                    self.path.iter().copied().chain(position.as_deref()).collect();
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

    /// One of some words.
    pub fn choice(&self, words: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(text) = self.text()? else { return Ok(None) };
        match words.iter().find(|word| **word == text) {
            Some(word) => Ok(Some(word)),
            None => Err(self.expected(&format!("one of {}", words.join(", "))).into()),
        }
    }

    pub fn warning(&self, message: &str) -> String {
        let (line, _) = yaml::locate(self.document, &self.path);
        format!("{}:{line}: {message}", self.document.path.display())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        yaml::error_at(self.document, &self.path, message)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let subject = self.path.last().map_or("the file".into(), |key| format!("`{key}`"));
        self.error(format!("{subject} must be {what}"))
    }
}
