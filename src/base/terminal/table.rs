//! Columns that line up, whatever the colours and scripts in them.

use unicode_width::UnicodeWidthStr;

use super::style::{DIM, paint};

/// Rows of cells, printed with `Display`.
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    right: Vec<usize>,
}

impl Table {
    pub fn with_header(names: impl IntoIterator<Item = impl std::fmt::Display>) -> Self {
        let mut table = Self::default();
        table.header(names);
        table
    }

    pub fn header(&mut self, names: impl IntoIterator<Item = impl std::fmt::Display>) {
        self.row(names.into_iter().map(|name| paint(DIM, name)));
    }

    pub fn align_right(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { right: columns.into_iter().collect(), ..self }
    }

    /// Cells may be painted, and must already be printable.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

pub fn width_of(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

impl std::fmt::Display for Table {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(width_of(cell));
        }
        for row in &self.rows {
            let padded = row.iter().enumerate().map(|(column, cell)| {
                let space = " ".repeat(widths[column] - width_of(cell));
                if self.right.contains(&column) { space + cell } else { format!("{cell}{space}") }
            });
            let line = format!("  {}", padded.collect::<Vec<_>>().join("  "));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
