//! An Excel workbook's first sheet, as the CSV file that Excel would save.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use calamine::{Data, Reader, Xlsx};

use crate::diagnostic::Document;
use crate::units::Size;

const MAX_UNPACKED: Size = Size::mib(64);

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Each row keeps its number.
pub fn to_csv(bytes: &[u8], path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let size = zip::ZipArchive::new(Cursor::new(bytes))?.decompressed_size();
        ensure!(
            size.is_some_and(|size| size <= MAX_UNPACKED.0.into()),
            "it is over the limit of {MAX_UNPACKED} unpacked"
        );
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let mut filled = Vec::new();
        for name in workbook.sheet_names() {
            let rows = rows(&mut workbook, &name)?;
            filled.extend((!rows.is_empty()).then_some((name, rows)));
        }
        let mut filled = filled.into_iter();
        let (first, rows) = filled.next().unwrap_or_default();
        if filled.next().is_some() {
            let path = path.display();
            crate::terminal::style::warn(format!("of {path}, only the sheet `{first}` is read"));
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        ensure_small(rows.len(), width)?;
        super::to_csv(rows.into_iter().map(|mut row| {
            row.resize(width, String::new());
            row
        }))
    };
    read()
        .with_context(|| format!("cannot read {} as .xlsx: save it as `CSV UTF-8`", path.display()))
}

/// Cell by cell, since one stray cell far away would make a range of them all huge.
fn rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Vec<String>>> {
    let (mut cells, mut rows) = (workbook.worksheet_cells_reader(sheet)?, Vec::<Vec<_>>::new());
    let (mut width, mut bytes) = (0, 0);
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let format = cells.styles().get(style).and_then(|it| it.number_format.as_ref());
        let is_percent = format.is_some_and(|it| it.format_code.ends_with('%'));
        let text = text(cell.get_value().clone().into(), is_percent);
        if text.is_empty() {
            continue;
        }
        let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
        (width, bytes) = (width.max(column + 1), bytes + text.len());
        ensure_small(rows.len().max(row + 1), width)?;
        ensure!(
            bytes as u64 <= Document::MAX_SIZE.0,
            "it is over the limit of {}",
            Document::MAX_SIZE
        );
        rows.resize(rows.len().max(row + 1), Vec::new());
        let row = &mut rows[row];
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
    }
    Ok(rows)
}

fn ensure_small(rows: usize, columns: usize) -> Result<()> {
    const MAX_CELLS: usize = 2_000_000;
    ensure!(rows.saturating_mul(columns) <= MAX_CELLS, "it is over the limit of {MAX_CELLS} cells");
    Ok(())
}

fn text(value: Data, is_percent: bool) -> String {
    match value {
        Data::Float(share) if is_percent => format!("{}%", (share * 1e8).round() / 1e6),
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    }
}
