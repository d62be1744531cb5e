//! Where a value is in its file, by `serde_yaml::Error::location`. The marks of `yaml-rust2` will not
//! do: it stops at loose YAML that `serde_yaml` reads, such as a tab after a colon.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::Document;

/// The line and column of the value at `path`, whose steps are keys and list positions from 0.
pub fn locate(document: &Document, path: &[&str]) -> (usize, usize) {
    Seek(path)
        .deserialize(serde_yaml::Deserializer::from_str(&document.text))
        .err()
        .map_or((1, 1), |error| of_error(&error))
}

pub(super) fn of_error(error: &serde_yaml::Error) -> (usize, usize) {
    error.location().map_or((1, 1), |at| (at.line(), at.column()))
}

/// Fails at the end of its path, because an error is all that `serde_yaml` gives a position to.
struct Seek<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a path")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let Some((step, rest)) = self.0.split_first()
            && let Ok(position) = step.parse::<usize>()
        {
            for _ in 0..position {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(Seek(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if let Some((step, rest)) = self.0.split_first() {
            while let Some(key) = entries.next_key::<String>()? {
                if key == *step {
                    entries.next_value_seed(Seek(rest))?;
                } else {
                    entries.next_value::<IgnoredAny>()?;
                }
            }
        }
        Err(de::Error::custom("here"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_found_in_every_style() {
        let text =
            "é:\t{x: [1, 2]}\ninput: |\n\n  n: int\ntests:\n- a: 1\n- a: [\n2]\nlast: |\n  x";
        for (path, place) in [
            (&["é", "x", "1"][..], (1, 12)),
            (&["input"], (2, 8)),
            (&["tests"], (6, 1)),
            (&["tests", "1", "a", "0"], (8, 1)),
            (&["tests", "1", "absent"], (7, 3)),
            (&["last"], (9, 7)),
        ] {
            assert_eq!(locate(&Document::new("", text), path), place, "{path:?}");
        }
    }
}
