//! A table's text as it was saved, and where its rows and cells lie in it.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::{Headings, Row, Sheet, is_same};
use crate::diagnostic::{Diagnostic, Document};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows are searched for the header.
const HEADER_REACH: usize = 30;

/// A table's file, not yet split into cells.
pub struct SheetText {
    pub(super) path: PathBuf,
    text: String,
    /// What its byte-order mark says, if it has one.
    marked: Option<&'static Encoding>,
}

impl SheetText {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Document::bytes(path)?;
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let file = Self { path: path.into(), text: text.into_owned(), marked };
        match file.text.find(|c| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER) {
            Some(offset) => {
                let help = "in your spreadsheet, choose Save As, and the type `CSV UTF-8`";
                Err(file.error(offset, "this is not UTF-8 text").help(help).into())
            }
            None => Ok(file),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// As [`Sheet::read`].
    pub fn under_header(self, known: &[Headings], example: &str) -> Result<Sheet, Diagnostic> {
        let fit = |row: &Row| {
            let has = |headings: &&Headings| {
                row.cells.iter().any(|cell| headings.iter().any(|it| is_same(cell, it)))
            };
            (known.iter().filter(has).count(), row.cells.len())
        };
        let mut candidates = Vec::new();
        for separator in SEPARATORS {
            let rows: Vec<Row> = self.rows(separator, true).take(HEADER_REACH).collect();
            for (at, row) in rows.iter().enumerate().filter(|(_, row)| fit(row).0 > 0) {
                // A header of one column fits every separator.
                let too_wide = rows[at..].iter().filter(|it| is_wider(it, row)).count();
                candidates.push((Reverse(fit(row)), at, too_wide, separator));
            }
        }
        let best = candidates.into_iter().min_by_key(|&(fit, at, too_wide, _)| (fit, at, too_wide));
        let Some((_, at, _, separator)) = best else {
            return Err(self.error(0, "this table has no header").help(header_help(example)));
        };
        let mut rows = self.rows(separator, true);
        let above = rows.by_ref().take(at).collect();
        let header = rows.next().unwrap_or_default();
        // Lists that were pasted together repeat the header.
        let rows = rows.filter(|row| row.cells != header.cells).collect();
        let sheet = Sheet { text: self, separator, above, header, rows };
        for row in &sheet.rows {
            // A quote that is left open runs on to the end of the file, or to a later value's.
            let is_open = |span: &Range<usize>| {
                let cell = sheet.text.text[span.clone()].trim_end();
                let runs_on = cell.contains(['\r', '\n']) && !cell.ends_with('"');
                cell.starts_with('"') && (runs_on || cell.matches('"').count() % 2 == 1)
            };
            if let Some(open) = sheet.text.cell_spans(row, separator).into_iter().find(is_open) {
                let help = "end the value with a double quote, and write any within it twice";
                return Err(sheet.text.error(open.start, "this quote is never closed").help(help));
            } else if is_wider(row, &sheet.header) {
                let message = "this row has more values than the header";
                let help = format!(
                    "put double quotes around a value that has {:?}",
                    char::from(separator)
                );
                return Err(sheet.error(row, sheet.header.cells.len(), message).help(help));
            }
        }
        Ok(sheet)
    }

    /// For a file with tabs and no quoting, whose first line is not a header.
    pub fn with_headings(self, headings: &[&str]) -> Sheet {
        let mut rows = self.rows(b'\t', false);
        let first = rows.next().unwrap_or_default();
        let rows: Vec<Row> = rows.collect();
        let width = rows.iter().map(|row| row.cells.len()).fold(headings.len(), usize::max);
        let cells = (0..width).map(|at| headings.get(at).copied().unwrap_or_default().into());
        let header = Row { cells: cells.collect(), ..first };
        Sheet { text: self, separator: b'\t', above: Vec::new(), header, rows }
    }

    fn rows(&self, separator: u8, has_quotes: bool) -> impl Iterator<Item = Row> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator).quoting(has_quotes);
        let mut reader = builder.from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        let rows = std::iter::from_fn(move || {
            let from = reader.position().byte() as usize;
            // Text in memory, with rows of any length, cannot fail to be read.
            reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
            let lines = &self.text[from..reader.position().byte() as usize];
            let start = from + lines.len() - lines.trim_start_matches(['\r', '\n']).len();
            let span = start..start + lines.trim_matches(['\r', '\n']).len();
            let cells = record.iter().map(|cell| if has_quotes { tidy(cell) } else { cell.trim() });
            Some(Row { cells: cells.map(Into::into).collect(), span })
        });
        rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
    }

    /// The `csv` crate tells where a row is, but not where its cells are.
    pub(super) fn cell_spans(&self, row: &Row, separator: u8) -> Vec<Range<usize>> {
        let (mut spans, mut start) = (Vec::new(), row.span.start);
        let (mut is_quoted, mut may_open) = (false, true);
        for (at, byte) in row.span.clone().zip(self.text[row.span.clone()].bytes()) {
            if byte == b'"' && (is_quoted || may_open) {
                (is_quoted, may_open) = (!is_quoted, true);
            } else if byte == separator && !is_quoted {
                spans.push(start..at);
                (start, may_open) = (at + 1, true);
            } else {
                may_open = false;
            }
        }
        spans.push(start..row.span.end);
        spans
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        with_unix_ends(&self.text[..offset]).matches('\n').count() + 1
    }

    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let offset = with_unix_ends(&self.text[..offset]).len();
        Document::new(&self.path, &with_unix_ends(&self.text)).error_at_offset(offset, message)
    }

    /// `text` in the file's own encoding.
    pub(super) fn encoded(&self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.marked else { return text.into() };
        let text = format!("\u{feff}{text}");
        if encoding == UTF_8 {
            return text.into();
        }
        let bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(bytes).collect()
    }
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
