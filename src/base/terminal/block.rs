//! Lines under labels, as in the details of a failure.

use super::first_chars;
use super::style::{DIM, paint};

/// Indented text, with each part's label in a column on its left.
#[derive(Default)]
pub struct Block(String);

impl Block {
    /// Shows the head of a printable text, and says whether any of it was left out.
    pub fn text(&mut self, label: &str, text: &str, most: usize) -> bool {
        let width =
            if matches!(label, "input" | "output" | "") { super::width() - 16 } else { 200 };
        let lines: Vec<String> =
            text.trim_matches('\n').lines().map(|line| first_chars(line, width)).collect();
        let more = (lines.len() > most).then(|| paint(DIM, "…"));
        let cut = more.is_some() || lines.iter().any(|line| line.ends_with('…'));
        self.lines(label, lines.into_iter().take(most).chain(more));
        cut
    }

    pub fn lines(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        for (at, line) in lines.into_iter().enumerate() {
            let label = paint(DIM, format!("{:<10}", if at == 0 { label } else { "" }));
            self.0 += &format!("    {label} {line}\n");
        }
    }

    pub fn finish(self) -> String {
        self.0
    }
}
