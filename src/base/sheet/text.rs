//! A table's text as it was saved, and where its rows and cells lie in it.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use csv_core::ReadFieldResult;

use super::{Headings, Row, Sheet, is_same, workbook};
use crate::diagnostic::{Diagnostic, Document};
use crate::terminal::style::warn;
use crate::text::{Decoded, SavedAs, decode};

/// In order of preference: a comma is more often a part of a value than a tab or a semicolon is.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// How many rows are searched for the header.
const HEADER_REACH: usize = 30;

/// A table's file, not yet split into cells.
pub struct SheetText {
    pub(super) path: PathBuf,
    text: String,
    saved_as: SavedAs,
    /// Some bytes were not text.
    is_malformed: bool,
    /// The offset of each line after the first.
    line_starts: Vec<usize>,
}

impl SheetText {
    /// Guesses no encoding, as suits a file of passwords.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_lossily(path, false)?.checked()
    }

    /// Also takes a code page such as Windows-1252, and says which it took.
    pub fn read_any_encoding(path: &Path) -> Result<Self> {
        let file = Self::read_lossily(path, true)?.checked()?;
        let SavedAs { encoding, has_mark } = file.saved_as;
        if !has_mark && encoding != encoding_rs::UTF_8 {
            warn(format!(
                "{} is read as {}: if its names look wrong, save it as `CSV UTF-8`",
                path.display(),
                encoding.name()
            ));
        }
        Ok(file)
    }

    fn checked(self) -> Result<Self> {
        let is_bad = |c| c == '\0' || self.is_malformed && c == char::REPLACEMENT_CHARACTER;
        match self.text.find(is_bad) {
            Some(offset) => {
                let help = "in your spreadsheet, choose Save As, and the type `CSV UTF-8`";
                Err(self.error(offset, "this is not UTF-8 text").help(help).into())
            }
            None => Ok(self),
        }
    }

    pub(super) fn read_lossily(path: &Path, may_guess: bool) -> Result<Self> {
        let mut bytes = Document::bytes(path)?;
        if workbook::is_one(&bytes) {
            bytes = workbook::to_csv(&bytes, path)?;
        }
        let (mut saved_as, Decoded { mut text, mut is_malformed }) =
            (SavedAs::of(&bytes), decode(&bytes));
        if is_malformed && may_guess && !saved_as.has_mark {
            saved_as = SavedAs::legacy(&bytes);
            (text, is_malformed) = saved_as.encoding.decode_without_bom_handling(&bytes);
        }
        let ends =
            text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = ends.map(|(at, _)| at + 1).collect();
        Ok(Self { path: path.into(), text: text.into_owned(), saved_as, is_malformed, line_starts })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Finds the header, and does not check the rows. With no known heading, it is the widest row.
    pub(super) fn split(self, known: &[Headings]) -> Sheet {
        let separator = self.separator(known);
        let rows = self.rows(separator, true);
        let fits = rows.iter().map(|row| fit(row.cells.iter().map(String::as_str), known));
        let best = fits.take(HEADER_REACH).enumerate().min_by_key(|&(_, fit)| Reverse(fit));
        let at = best.map_or(0, |(at, _)| at);
        let mut rows = rows.into_iter();
        let above = rows.by_ref().take(at).collect();
        let header = rows.next().unwrap_or_default();
        // Lists that were pasted together repeat the header.
        let rows = rows.filter(|row| row.cells != header.cells).collect();
        Sheet { text: self, separator, above, header, rows }
    }

    /// As [`Sheet::read`].
    pub fn under_header(self, known: &[Headings], example: &str) -> Result<Sheet, Diagnostic> {
        let sheet = self.split(known);
        match known.iter().all(|it| sheet.columns(it).is_empty()) {
            true => Err(sheet.lacks_header(example)),
            false => Self::with_sound_rows(sheet),
        }
    }

    /// For a table whose headings may be in any language.
    pub fn under_any_header(self, known: &[Headings]) -> Result<Sheet, Diagnostic> {
        Self::with_sound_rows(self.split(known))
    }

    fn with_sound_rows(sheet: Sheet) -> Result<Sheet, Diagnostic> {
        for row in &sheet.rows {
            // A quote that is left open runs on to the end of the file, or to a later value's.
            let is_open = |span: &&Range<usize>| {
                let cell = sheet.text.text[span.start..span.end].trim_end();
                let runs_on = cell.contains(['\r', '\n']) && !cell.ends_with('"');
                cell.starts_with('"') && (runs_on || cell.matches('"').count() % 2 == 1)
            };
            if let Some(open) = row.spans.iter().find(is_open) {
                let help = "end the value with a double quote, and write any within it twice";
                return Err(sheet.text.error(open.start, "this quote is never closed").help(help));
            } else if is_wider(row, &sheet.header) {
                let message = "this row has more values than the header";
                let help = format!(
                    "put double quotes around a value that has {:?}",
                    char::from(sheet.separator)
                );
                return Err(sheet.error(row, sheet.header.cells.len(), message).help(help));
            }
        }
        Ok(sheet)
    }

    /// For a file with tabs and no quoting, whose first line is not a header.
    pub fn with_headings(self, headings: &[&str]) -> Sheet {
        let mut rows = self.rows(b'\t', false).into_iter();
        let first = rows.next().unwrap_or_default();
        let rows: Vec<Row> = rows.collect();
        let width = rows.iter().map(|row| row.cells.len()).fold(headings.len(), usize::max);
        let cells = (0..width).map(|at| headings.get(at).copied().unwrap_or_default().into());
        let header = Row { cells: cells.collect(), ..first };
        Sheet { text: self, separator: b'\t', above: Vec::new(), header, rows }
    }

    /// The one that sets the most known headings apart. The rows below cannot tell: a list of
    /// names has a comma in each.
    fn separator(&self, known: &[Headings]) -> u8 {
        let lines = self.text.split(['\r', '\n']).filter(|it| it.contains(char::is_alphanumeric));
        let lines: Vec<&str> = lines.take(HEADER_REACH).collect();
        let best_fit = |&separator: &u8| {
            Reverse(lines.iter().map(|line| fit(line.split(char::from(separator)), known)).max())
        };
        SEPARATORS.into_iter().min_by_key(best_fit).expect("there are separators")
    }

    /// Those that are not empty. `csv_core` tells where each cell is, which `csv` does not.
    fn rows(&self, separator: u8, has_quotes: bool) -> Vec<Row> {
        let mut reader =
            csv_core::ReaderBuilder::new().delimiter(separator).quoting(has_quotes).build();
        let (mut rows, mut row, mut value) =
            (Vec::new(), Row::default(), vec![0; self.text.len() + 1]);
        let (mut start, mut at, mut length) = (0, 0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&self.text.as_bytes()[at..], &mut value[length..]);
            (at, length) = (at + read, length + written);
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::End => return rows,
            };
            // What was read ends with a separator or a line end, and may start with empty lines.
            let end = at - read.min(1);
            let typed = self.text[start..end].trim_start_matches(['\r', '\n']);
            row.spans.push(end - typed.len()..end);
            let cell = String::from_utf8_lossy(&value[..length]);
            row.cells.push(if has_quotes { tidy(&cell) } else { cell.trim() }.into());
            (start, length) = (at, 0);
            if ends_row {
                let row = std::mem::take(&mut row);
                rows.extend(row.cells.iter().any(|cell| !cell.is_empty()).then_some(row));
            }
        }
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }

    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let offset = with_unix_ends(&self.text[..offset]).len();
        Document::new(&self.path, &with_unix_ends(&self.text)).error_at_offset(offset, message)
    }

    /// `text` in the file's own encoding.
    pub(super) fn encoded(&self, text: &str) -> Vec<u8> {
        self.saved_as.encode(text)
    }
}

/// How like a header `cells` are: how many of the `known` columns they name, and how many they are.
fn fit<'a>(cells: impl Iterator<Item = &'a str> + Clone, known: &[Headings]) -> (usize, usize) {
    let is_named = |headings: &&Headings| {
        cells.clone().any(|cell| headings.iter().any(|it| is_same(cell, it)))
    };
    (known.iter().filter(is_named).count(), cells.count())
}

pub fn header_help(example: &str) -> String {
    format!("start the file with a line such as `{example}`")
}

/// In `a, "b"`, the space keeps the quotes from being read as such.
fn tidy(cell: &str) -> &str {
    let unquoted = || cell.trim().strip_prefix('"')?.strip_suffix('"');
    unquoted().filter(|_| cell.starts_with(' ')).unwrap_or(cell).trim()
}

fn is_wider(row: &Row, header: &Row) -> bool {
    row.cells.iter().skip(header.cells.len()).any(|extra| !extra.is_empty())
}

fn with_unix_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
