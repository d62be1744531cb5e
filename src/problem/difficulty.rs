//! How hard a problem is.

use std::fmt;
use std::str::FromStr;

/// From 1, a first program, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Difficulty(u8);

impl Difficulty {
    /// One level, or a range such as `2-4`.
    pub fn range(text: &str) -> Result<Vec<Self>, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (Self(first), Self(last)) = (first.parse()?, last.parse()?);
        Ok((first.min(last)..=first.max(last)).map(Self).collect())
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            Ok(level @ 1..=5) => Ok(Self(level)),
            _ => Err(format!("`{text}` is not a difficulty: write a number from 1 (easy) to 5")),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
