//! Tables as spreadsheets save them: with any usual separator, and a title above the header.

mod text;
mod workbook;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

pub use self::text::SheetText;
use super::diagnostic::Diagnostic;
use super::printable::printable_line;

/// The headings that one column may have, the usual one first. Case and punctuation do not count.
pub type Headings = &'static [&'static str];

/// A table's header, and the rows below it that are not empty.
pub struct Sheet {
    text: SheetText,
    separator: u8,
    above: Vec<Row>,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// Cells, without the spaces around them.
#[derive(Clone, Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// Where each cell is in the text.
    spans: Vec<Range<usize>>,
}

impl Row {
    /// Empty where the row or the table has no such column.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|at| self.cells.get(at)).map_or("", String::as_str)
    }

    /// The row's end, where it has no such column.
    fn span(&self, column: usize) -> Range<usize> {
        let end = self.spans.last().map_or(0, |last| last.end);
        self.spans.get(column).cloned().unwrap_or(end..end)
    }
}

impl Sheet {
    /// The header is the row with the most of the `known` columns. `example` is a good header.
    pub fn read(path: &Path, known: &[Headings], example: &str) -> Result<Self> {
        Ok(SheetText::read_any_encoding(path)?.under_header(known, example)?)
    }

    /// For telling what kind of table a file is, which a fault in its rows does not change.
    pub fn read_unchecked(path: &Path, known: &[Headings]) -> Option<Self> {
        Some(path.is_file().then(|| SheetText::read_lossily(path, false))?.ok()?.split(known))
    }

    pub fn lacks_header(&self, example: &str) -> Diagnostic {
        self.text.error(0, "this table has no header").help(text::header_help(example))
    }

    pub fn path(&self) -> &Path {
        &self.text.path
    }

    /// Every column with one of these headings, in their order.
    pub fn columns(&self, headings: &[impl AsRef<str>]) -> Vec<usize> {
        let cells = &self.header.cells;
        let named = |heading| (0..cells.len()).filter(move |&at| is_same(&cells[at], heading));
        headings.iter().map(AsRef::as_ref).flat_map(named).collect()
    }

    /// The column with the first of these headings that the table has.
    pub fn column(&self, headings: Headings) -> Result<Option<usize>, Diagnostic> {
        match self.columns(headings)[..] {
            [first, second, ..] if is_same(self.header.get(first), self.header.get(second)) => {
                let message = format!("two columns are named `{}`", self.header.get(second));
                Err(self.error(&self.header, second, message).help("rename or remove one"))
            }
            ref found => Ok(found.first().copied()),
        }
    }

    pub fn needed(&self, headings: Headings, example: &str) -> Result<usize, Diagnostic> {
        self.column(headings)?.ok_or_else(|| {
            let message = format!("no column is named `{}`", headings[0]);
            self.error(&self.header, 0, message).help(text::header_help(example))
        })
    }

    pub fn error(&self, row: &Row, column: usize, message: impl Into<String>) -> Diagnostic {
        self.text.error(row.span(column).start, message)
    }

    pub fn line(&self, row: &Row) -> usize {
        self.text.line(row.span(0).start)
    }

    /// A warning about a row, which starts with its file and line.
    pub fn warning(&self, row: &Row, message: &str) -> String {
        printable_line(&format!("{}:{}: {message}", self.path().display(), self.line(row)))
    }

    /// Warnings for what is above the header, and for each filled column that is not `used`.
    pub fn ignored(&self, used: impl Fn(usize) -> bool) -> Vec<String> {
        // Excel takes its separator from a first line such as `sep=;`.
        let titles = self.above.iter().filter(|row| !row.get(0).starts_with("sep="));
        let mut warnings: Vec<String> = titles
            .map(|row| self.warning(row, "this line is above the header, and is skipped"))
            .collect();
        for (at, heading) in self.header.cells.iter().enumerate() {
            if !used(at) && self.rows.iter().any(|row| !row.get(at).is_empty()) {
                let name = match heading.as_str() {
                    "" => format!("column {}, which has no heading,", at + 1),
                    heading => format!("the column `{heading}`"),
                };
                warnings.push(self.warning(&self.header, &format!("{name} is ignored")));
            }
        }
        warnings
    }

    /// The file, byte for byte, but for these cells: each a row, a column and a value.
    pub fn with_cells(&self, mut cells: Vec<(&Row, usize, String)>) -> Vec<u8> {
        let (old, separator) = (self.text.as_str(), char::from(self.separator));
        cells.sort_by_key(|(row, column, _)| (row.span(0).start, *column));
        let (mut new, mut copied, mut last) = (String::new(), 0, None);
        for (row, column, value) in &cells {
            let (start, cell) = (row.span(0).start, row.span(*column));
            new += &old[copied..cell.start];
            // A short row gets the cells that it lacks.
            let filled = last.filter(|&(row, _)| row == start).map_or(0, |(_, column)| column + 1);
            let lacking = (column + 1).saturating_sub(row.spans.len().max(filled));
            new.extend(std::iter::repeat_n(separator, lacking));
            last = Some((start, *column));
            if old[cell.clone()].starts_with('"') || value.contains([separator, '"', '\r', '\n']) {
                new += &format!("\"{}\"", value.replace('"', "\"\""));
            } else {
                new += value;
            }
            copied = cell.end;
        }
        self.text.encoded(&(new + &old[copied..]))
    }
}

/// But for case, spaces and punctuation.
pub fn is_same(cell: &str, heading: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(cell).eq(letters(heading))
}

/// A spreadsheet runs a cell that starts like a formula, even one in quotes. Some split cells at
/// semicolons, so what follows one is guarded too.
pub fn as_text(text: &str) -> String {
    let guard =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    printable_line(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// Without the mark that keeps a spreadsheet from taking it for a formula.
pub fn unescaped(cell: &str) -> String {
    let bare = |part| match str::strip_prefix(part, '\'') {
        Some(rest) if rest.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) => rest,
        _ => part,
    };
    cell.split(';').map(bare).collect::<Vec<_>>().join(";")
}

/// A CSV file that Excel opens as UTF-8, which it does only after a byte-order mark.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let start = Vec::from("\u{feff}");
    let mut out = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    rows.into_iter().try_for_each(|row| out.write_record(row))?;
    Ok(out.into_inner()?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Sheet> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        Sheet::read(file.path(), &[&["name"], &["mark"]], "name,mark")
    }

    #[test]
    fn a_mistake_names_its_line_and_its_fix() {
        for (text, line, fix) in [
            (&b"name,mark\r\n\r\nBy, Ada,3"[..], 3, "double quotes"),
            (b"name,mark\rada,1\r\"bo,2\rcy,3", 3, "never closed"),
            (b"\xef\xbb\xbfname,mark\nZo\xeb,1", 2, "CSV UTF-8"),
            (b"name,mark\n\"ada,1\n\"bo\",2", 2, "never closed"),
            (b"ada,1", 1, "`name,mark`"),
        ] {
            let error = read(text).err().unwrap().to_string();
            assert!(error.contains(&format!(":{line}:")) && error.contains(fix), "{error}");
        }
    }

    #[test]
    fn a_code_page_is_read_and_written_back() {
        let sheet = read(b"name;mark;note\nJos\xe9 N\xfa\xf1ez\nZo\xeb M\xfcller;1;").unwrap();
        let [one, other] = [&sheet.rows[0], &sheet.rows[1]];
        assert_eq!([one.get(0), other.get(0)], ["José Núñez", "Zoë Müller"]);
        assert_eq!(
            sheet.with_cells(vec![(one, 2, "é".into()), (one, 1, "7".into())]),
            b"name;mark;note\nJos\xe9 N\xfa\xf1ez;7;\xe9\nZo\xeb M\xfcller;1;"
        );
    }

    #[test]
    fn commas_in_names_are_not_taken_for_the_separator() {
        for text in [
            "name\nByron, Ada\nWei, Li",
            "Saved 5 Jan, 10:30\n\nname;mark\nByron, Ada;1,5\nWei, Li;2,5\n",
            "name\tLab 1, parts a, b, c\nByron, Ada\t1\nWei, Li\t2\n",
        ] {
            let sheet = read(text.as_bytes()).unwrap();
            let names: Vec<_> = sheet.rows.iter().map(|row| row.get(0)).collect();
            assert_eq!(names, ["Byron, Ada", "Wei, Li"], "{text}");
        }
    }

    proptest! {
        #[test]
        fn a_table_is_read_and_filled_however_it_was_saved(
            names in prop::collection::vec("[aé][a,;\t\"\n é]{0,5}z", 1..5),
            separator in "[,;\t]",
            end in "\r\n|\n|\r",
            title in "|Week 1|sep=;",
            is_utf16: bool,
        ) {
            let saved = |mark: &str| {
                let row = |name: &String| format!("\"{}\"{separator}{mark}{separator}x", name.replace('"', "\"\""));
                let head = [title.clone(), format!(" NAME{separator}Mark {separator}other"), String::new()];
                let lines: Vec<String> = head.into_iter().chain(names.iter().map(row)).collect();
                let text = format!("\u{feff}{}", lines.join(&end));
                match is_utf16 {
                    true => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    false => text.into_bytes(),
                }
            };
            let sheet = read(&saved("")).unwrap();
            prop_assert_eq!(sheet.rows.iter().map(|row| row.get(0)).collect::<Vec<_>>(), names.clone());
            let values: Vec<_> = sheet.rows.iter().map(|row| (row, 1, "7".to_owned())).collect();
            prop_assert_eq!(sheet.with_cells(values), saved("7"));
        }

        #[test]
        fn any_text_is_read_or_refused(body in "[a\",;\t\r\n é]{0,30}") {
            if let Ok(sheet) = read(format!("name,mark\n{body}").as_bytes()) {
                let values: Vec<_> = sheet.rows.iter().map(|row| (row, 1, "7".to_owned())).collect();
                let filled = read(&sheet.with_cells(values)).unwrap();
                prop_assert_eq!(filled.rows.len(), sheet.rows.len());
                prop_assert!(filled.rows.iter().all(|row| row.get(1) == "7"));
            }
        }
    }
}
