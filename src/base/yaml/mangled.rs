//! Catches test data that YAML reads as something else.

use yaml_rust2::scanner::{Marker, Scanner, TScalarStyle, Token, TokenType};

use crate::diagnostic::{Diagnostic, Document};

/// Refuses an unquoted value of one of `keys` that YAML would silently change: it drops the rest
/// of `Case #1: 5` as a comment, takes the `!` of `! 5` for a tag, and joins lines with spaces.
pub fn refuse_mangled(document: &Document, keys: &[&str]) -> Result<(), Diagnostic> {
    let lines: Vec<&str> = document.text.lines().collect();
    let mut tokens = Scanner::new(document.text.chars()).peekable();
    while let Some(Token(_, token)) = tokens.next() {
        if matches!(&token, TokenType::Scalar(_, key) if keys.contains(&key.as_str()))
            && let Some(Token(colon, _)) = tokens.next_if(|next| next.1 == TokenType::Value)
            && let Some(Token(start, value)) = tokens.peek()
        {
            let rest = |at: &Marker, skip| -> String {
                lines.get(at.line() - 1).unwrap_or(&"").chars().skip(at.col() + skip).collect()
            };
            let is_data = |after: &str| {
                after.trim_start().strip_prefix('#').is_some_and(|text| {
                    text.starts_with(|c: char| c.is_ascii_digit() || "#.".contains(c))
                })
            };
            let mangled = match value {
                TokenType::Tag(..) => rest(start, 0).starts_with("! "),
                TokenType::Scalar(TScalarStyle::Plain, text) => {
                    rest(start, 0).strip_prefix(text).is_none_or(is_data)
                }
                _ => is_data(&rest(&colon, 1)),
            };
            if mangled {
                let error = document.error_at(
                    colon.line(),
                    colon.col() + 3,
                    "YAML would not read this as it is typed",
                );
                return Err(error.help("put the text in quotes, or under `|`"));
            }
        }
    }
    Ok(())
}
