//! Catches test data that YAML reads as something else.

use yaml_rust2::scanner::{Marker, Scanner, TScalarStyle, Token, TokenType};

use crate::diagnostic::{Diagnostic, Document};

/// Refuses an unquoted value of one of `keys` that YAML would silently change: it drops the rest
/// of `Case #1: 5` as a comment, takes the `!` of `! 5` for a tag, and joins lines with spaces.
pub fn refuse_mangled(document: &Document, keys: &[&str]) -> Result<(), Diagnostic> {
    // The scanner is stricter than `serde_yaml` about tabs and indentation, so it may need several starts.
    let text = document.text.replace('\t', " ");
    let lines: Vec<&str> = text.lines().collect();
    let mut start = 0;
    while start < lines.len() {
        let chars = lines[start..].iter().flat_map(|line| line.chars().chain(['\n']));
        let mut scanner = Scanner::new(chars);
        if let Some(colon) = first_mangled(scanner.by_ref(), &lines[start..], keys) {
            let message = "YAML would not read this as it is typed";
            let error = document.error_at(start + colon.line(), colon.col() + 3, message);
            return Err(error.help("put the text in quotes, or under `|`"));
        }
        let Some(error) = scanner.get_error() else { break };
        start += error.marker().line().max(2) - 1;
    }
    Ok(())
}

/// The colon before it.
fn first_mangled(
    tokens: impl Iterator<Item = Token>,
    lines: &[&str],
    keys: &[&str],
) -> Option<Marker> {
    let mut tokens = tokens.peekable();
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
                return Some(colon);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mangled_data_is_seen_after_loose_yaml() {
        for start in ["title:\tT", "tags: [\na,\nb\n]", "title: 'T'#", "title: \"a\nb\""] {
            let check = |output| {
                let text = format!("{start}\ntests:\n  - input: 1\n    output: {output}");
                refuse_mangled(&Document::new("", &text), &["input", "output"]).is_ok()
            };
            assert!(check("'Case #1'") && !check("Case #1"), "{start}");
        }
    }
}
