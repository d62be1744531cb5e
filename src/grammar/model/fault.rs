//! Errors that name their place in a grammar or an input.

use std::fmt;

/// A fault in a grammar, a condition or an input. Lines and columns count from 1 within that text.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Fault {}

/// A line and a column in a grammar's text.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place of byte `offset` in `text`, which is line `line`.
    pub(crate) fn within(text: &str, line: usize, offset: usize) -> Self {
        Self { line, column: text[..offset].chars().count() + 1 }
    }

    pub(crate) fn fault(self, message: impl Into<String>) -> Fault {
        Fault { line: self.line, column: self.column, message: message.into() }
    }
}
