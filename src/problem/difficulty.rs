//! How hard a problem is.

use std::fmt;
use std::str::FromStr;

/// From 1, a first program, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Difficulty(u8);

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
