//! Keeps other people's text from driving the terminal.

use std::fmt::Write;

/// `text` with control characters written as escapes. Newlines and tabs stay.
pub fn printable(text: &str) -> String {
    printable_bytes(text.as_bytes())
}

/// As [`printable`], with bytes that are not UTF-8 written as `\xff`.
pub fn printable_bytes(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                '\n' | '\t' => shown.write_char(c),
                '\r' => shown.write_str("\\r"),
                _ if c.is_ascii_control() => write!(shown, "\\x{:02x}", c as u32),
                _ if c.is_control() || is_invisible(c) => write!(shown, "{}", c.escape_unicode()),
                _ => shown.write_char(c),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// As [`printable`], for a name that must stay on its line.
pub fn printable_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// Marks that reorder a line, or make two different tokens look the same.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
