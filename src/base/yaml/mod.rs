//! The one place that calls `serde_yaml`: bounded parsing, and errors that point at their line.

mod limits;
mod mangled;
mod position;

use std::fmt;

use indexmap::IndexMap;
pub use mangled::refuse_mangled;
pub use position::locate;
use serde::de::{self, DeserializeOwned, Deserializer, MapAccess, Visitor};

use crate::diagnostic::{Diagnostic, Document, nearest};

/// Deserialise straight into structs with `String` fields: `untagged` and `flatten` would turn
/// `1.50` and `007` into numbers.
pub fn parse<T: DeserializeOwned>(document: &Document) -> Result<T, Diagnostic> {
    limits::refuse_deep_brackets(document)?;
    limits::SizeCounter::run(serde_yaml::Deserializer::from_str(&document.text))
        .and_then(|()| serde_yaml::from_str(&document.text))
        .map_err(|error| explain(document, &error))
}

/// Reads a scalar as typed and converts it, so that a failure points at the scalar itself.
pub fn scalar<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    convert: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Convert<F>(F);

    impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Convert<F> {
        type Value = T;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("text (put it in quotes if it starts with a bracket)")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    deserializer.deserialize_str(Convert(convert))
}

/// A value that is written as text, such as `256MiB`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Parsed<T>(pub T);

impl<'de, T: std::str::FromStr<Err = String>> de::Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scalar(deserializer, str::parse).map(Self)
    }
}

/// For a field that is a map: left to itself, a repeated key silently replaces the earlier one.
pub fn unique_keys<'de, D: Deserializer<'de>, T: de::Deserialize<'de>>(
    deserializer: D,
) -> Result<IndexMap<String, T>, D::Error> {
    struct Unique<T>(IndexMap<String, T>);

    impl<'de, T: de::Deserialize<'de>> Visitor<'de> for Unique<T> {
        type Value = IndexMap<String, T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("names, each with its keys")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
            while let Some((key, value)) = map.next_entry::<String, T>()? {
                if self.0.insert(key.clone(), value).is_some() {
                    return Err(de::Error::custom(format!("`{key}` is here twice: rename one")));
                }
            }
            Ok(self.0)
        }
    }

    deserializer.deserialize_map(Unique(IndexMap::new()))
}

pub fn to_string(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(serde_yaml::to_string(value)?)
}

/// An error about the value at `path`, found after parsing.
pub fn error_at(document: &Document, path: &[&str], message: impl Into<String>) -> Diagnostic {
    let (line, column) = locate(document, path);
    document.error_at(line, column, message)
}

fn explain(document: &Document, error: &serde_yaml::Error) -> Diagnostic {
    let (line, column) = position::of_error(error);
    let message = error.to_string().replacen(&format!(" at line {line} column {column}"), "", 1);
    let at = |message: &str| document.error_at(line, column, message);
    if let Some((_, rest)) = message.split_once("unknown field `")
        && let Some((key, expected)) = rest.rsplit_once("`, expected")
    {
        let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
        return at(&format!("unknown key `{key}`")).help(
            match nearest(key, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the keys here are {}", known.join(", ")),
            },
        );
    }
    if let Some((_, key)) = message.split_once("missing field ") {
        return at(&format!("the key {key} is missing")).help(format!("add {key}"));
    }
    let text = document.text.lines().nth(line - 1).unwrap_or_default();
    let advice = if text.trim_start_matches(' ').starts_with('\t') {
        "indent with spaces, not tabs"
    } else if message.contains("mapping values are not allowed") {
        "check the indentation, and put text that holds `: ` in quotes"
    } else if message.contains(", while ") || message.contains("did not find expected") {
        "check the indentation, and that every quote and bracket is closed"
    } else if message.ends_with("expected a string") {
        "put the text in quotes, or under `|`"
    } else if message.contains("repetition limit") {
        "use fewer aliases"
    } else {
        return at(&message);
    };
    at(&message).help(advice)
}
