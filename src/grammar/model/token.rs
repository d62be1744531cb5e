//! Splits a line of a grammar into tokens.

use crate::model::fault::{Fault, Place};
use crate::model::range::Number;

const MAX_TOKENS: usize = 500;

/// Each spelling with the one that the parser knows. Longer ones come first.
const SYMBOLS: &[(&str, &str)] = &[
    ("**", "^"),
    ("==", "="),
    ("&&", "and"),
    ("||", "or"),
    ("//", "//"),
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("·", "*"),
    ("×", "*"),
    ("!", "not"),
];
const PLAIN_SYMBOLS: &str = "+-*/%^()[]|,:=<>";

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(Number),
    Text(String),
    Name(String),
    Symbol(&'static str),
    End,
}

/// A token, and the bytes of the line that spell it.
pub type SourceToken = (Token, std::ops::Range<usize>);

/// The last token is always `End`.
pub fn split(text: &str, line: usize) -> Result<Vec<SourceToken>, Fault> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = text[end..].trim_start();
        if rest.is_empty() || rest.starts_with('#') {
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        }
        let start = text.len() - rest.len();
        let fault = |message| Place::within(text, line, start).fault(message);
        if tokens.len() == MAX_TOKENS {
            return Err(fault(format!("this line is over the limit of {MAX_TOKENS} tokens")));
        }
        let (token, length) = first(rest).map_err(fault)?;
        end = start + length;
        tokens.push((token, start..end));
    }
}

fn first(text: &str) -> Result<(Token, usize), String> {
    let head = text.chars().next().unwrap_or_default();
    if head == '"' || head == '\'' {
        return quoted(text, head);
    }
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return number(text);
    }
    if head.is_alphabetic() || head == '_' {
        let word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text);
        let keyword = ["and", "or", "not"].into_iter().find(|keyword| *keyword == word);
        return Ok((keyword.map_or_else(|| Token::Name(word.into()), Token::Symbol), word.len()));
    }
    if let Some((spelling, symbol)) = SYMBOLS.iter().find(|(start, _)| text.starts_with(start)) {
        return Ok((Token::Symbol(symbol), spelling.len()));
    }
    match PLAIN_SYMBOLS.find(head) {
        Some(at) => Ok((Token::Symbol(&PLAIN_SYMBOLS[at..=at]), 1)),
        None => Err(format!("`{head}` has no meaning here")),
    }
}

fn quoted(text: &str, quote: char) -> Result<(Token, usize), String> {
    let mut content = String::new();
    let mut rest = text.char_indices().skip(1).peekable();
    while let Some((at, c)) = rest.next() {
        if c == quote {
            return Ok((Token::Text(content), at + 1));
        }
        let escaped = rest.next_if(|&(_, next)| c == '\\' && (next == quote || next == '\\'));
        content.push(escaped.map_or(c, |(_, next)| next));
    }
    Err(format!("this text is never closed: add a {quote}"))
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let bytes = text.as_bytes();
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    let length = (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len());
    let spelling = text[..length].replace('_', "").to_ascii_lowercase();
    let Ok(real) = spelling.parse() else {
        return Err(format!(
            "`{}` is not a number: write numbers as in 100, 0.5, 1e9 or 2*10^5",
            &text[..length]
        ));
    };
    let number = whole(&spelling).map_or(Number::Real(real), Number::Int);
    Ok((Token::Number(number), length))
}

/// The exact value of `1e18` or `2.5e5`.
fn whole(spelling: &str) -> Option<i128> {
    let (mantissa, exponent) = spelling.split_once('e').unwrap_or((spelling, "0"));
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{units}{fraction}").parse::<i128>().ok()?.checked_mul(10i128.checked_pow(zeros)?)
}
