//! Fits styled text into columns.

use pulldown_cmark::Alignment;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

/// A space at which no line is broken.
pub const GLUE: &str = "\u{a0}";

const GAP: &str = "  ";
const NARROWEST_COLUMN: usize = 4;

pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// The first row is the heading, and every row has a cell for each alignment.
pub fn table(rows: &[Vec<String>], alignments: &[Alignment], width: usize) -> Vec<String> {
    let Some(widths) = column_widths(rows, alignments.len(), width) else {
        return rows.iter().flat_map(|row| wrap(&row.join(" | "), width)).collect();
    };
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &room)| wrap(cell, room)).collect();
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = cells.iter().zip(&widths).zip(alignments).map(|((cell, &room), &side)| {
                padded(cell.get(line).map_or("", String::as_str), room, side)
            });
            lines.push(parts.collect::<Vec<_>>().join(GAP));
        }
        if index == 0 {
            lines.push(widths.iter().map(|&room| "─".repeat(room)).collect::<Vec<_>>().join(GAP));
        }
    }
    lines
}

/// Narrows the widest columns until all fit, if they can.
fn column_widths(rows: &[Vec<String>], columns: usize, width: usize) -> Option<Vec<usize>> {
    let room = (width + GAP.len()).checked_sub(columns * GAP.len())?;
    let wanted: Vec<usize> = (0..columns)
        .map(|column| rows.iter().filter_map(move |row| row.get(column)))
        .map(|cells| cells.map(|cell| display_width(cell)).fold(1, usize::max))
        .collect();
    (NARROWEST_COLUMN..=width)
        .rev()
        .map(|most| wanted.iter().map(|&wanted| wanted.min(most)).collect::<Vec<_>>())
        .find(|widths| widths.iter().sum::<usize>() <= room)
}

fn padded(text: &str, width: usize, alignment: Alignment) -> String {
    let spare = width.saturating_sub(display_width(text));
    let before = match alignment {
        Alignment::None | Alignment::Left => 0,
        Alignment::Center => spare / 2,
        Alignment::Right => spare,
    };
    format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before))
}
