//! Cuts a text into words, numbers, strings, symbols and comments.
//!
//! The syntax tree says where a string or a comment ends, since it knows raw strings, regular
//! expressions and nested comments. Where it has none, as in the body of a macro or around an
//! error, the marks in the language's row do. So an error changes no token elsewhere.

use std::ops::Range;

use crate::{Code, Syntax};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string, a character or a regular expression, with its quotes.
    Text,
    /// One character, so `<=` is two.
    Symbol,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Default)]
pub(crate) struct Tokens<'a> {
    code: Vec<Token<'a>>,
    texts: Vec<&'a str>,
    comments: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    /// All but the comments.
    pub fn tokens(&self) -> &[Token<'a>] {
        &self.cut().code
    }

    pub fn comments(&self) -> &[Token<'a>] {
        &self.cut().comments
    }

    /// Its numbers, strings and characters.
    pub fn literals(&self) -> impl Iterator<Item = &Token<'a>> {
        self.tokens().iter().filter(|it| matches!(it.kind, TokenKind::Number | TokenKind::Text))
    }

    /// For each of its tokens, the texts of that one and all that follow, to match with a slice
    /// pattern such as `["fn", "main", ..]`.
    pub fn tails(&self) -> impl DoubleEndedIterator<Item = &[&'a str]> + ExactSizeIterator {
        let texts = &self.cut().texts;
        (0..texts.len()).map(|at| &texts[at..])
    }

    /// Whether the token at this index is the first of its line.
    pub fn starts_line(&self, index: usize) -> bool {
        let tokens = self.tokens();
        index == 0 || {
            let (before, own) = (&tokens[index - 1], &tokens[index]);
            before.text != "\\" && self.text[before.range().end..own.start].contains('\n')
        }
    }

    /// The text with `filler`, which is ASCII, for each byte in tokens of these kinds. No line moves.
    pub fn hiding(&self, kinds: &[TokenKind], filler: u8) -> String {
        let mut bytes = self.text.as_bytes().to_vec();
        let all = self.tokens().iter().chain(self.comments());
        for token in all.filter(|token| kinds.contains(&token.kind)) {
            bytes[token.range()].iter_mut().filter(|it| **it != b'\n').for_each(|it| *it = filler);
        }
        String::from_utf8(bytes).expect("a token is whole characters")
    }

    fn cut(&self) -> &Tokens<'a> {
        self.tokens.get_or_init(|| {
            let (mut tokens, mut start) = (Tokens::default(), 0);
            let mut parsed = self.parsed_spans().peekable();
            loop {
                let rest = self.text[start..].trim_start();
                start = self.text.len() - rest.len();
                let Some(first) = rest.chars().next() else { return tokens };
                while parsed.next_if(|(_, span)| span.start < start).is_some() {}
                let (kind, length) = match parsed.next_if(|(_, span)| span.start == start) {
                    Some((kind, span)) => (kind, span.len()),
                    None => plain_token(self.syntax, rest, first),
                };
                let token = Token { kind, text: &rest[..length], start };
                if kind == TokenKind::Comment {
                    tokens.comments.push(token);
                } else {
                    tokens.code.push(token);
                    tokens.texts.push(token.text);
                }
                start += length;
            }
        })
    }

    /// The comments and strings that the tree is sure of, in order.
    fn parsed_spans(&self) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
        let literals = self.syntax.grammar.map_or(&[][..], |grammar| grammar.literals);
        self.nodes().filter(|node| node.is_named() && !node.has_error()).filter_map(move |node| {
            let kind = match node.kind() {
                "comment" | "line_comment" | "block_comment" | "hash_bang_line" => {
                    TokenKind::Comment
                }
                kind if literals.contains(&kind) => TokenKind::Text,
                _ => return None,
            };
            let span = node.byte_range();
            self.text.get(span.clone()).is_some_and(|it| !it.is_empty()).then_some((kind, span))
        })
    }
}

/// The kind and the length of the token that `text` starts with. What is never closed runs as far
/// as it could, so that no byte is looked at again.
fn plain_token(syntax: &Syntax, text: &str, first: char) -> (TokenKind, usize) {
    if first.is_ascii_digit() {
        return (TokenKind::Number, number_length(text));
    }
    if is_in_word(first) {
        return (TokenKind::Word, text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    }
    if let Some((open, close)) = syntax.comments.iter().find(|(open, _)| text.starts_with(open)) {
        let end = text[open.len()..].find(close).map(|at| open.len() + at + close.trim().len());
        return (TokenKind::Comment, end.unwrap_or(text.len()));
    }
    for (quotes, spans_lines) in [(syntax.long_quotes, true), (syntax.quotes, false)] {
        if let Some(quote) = quotes.iter().find(|quote| text.starts_with(**quote)) {
            return (TokenKind::Text, string_length(text, quote, spans_lines));
        }
    }
    character_length(text).map_or((TokenKind::Symbol, 1), |length| (TokenKind::Text, length))
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || !c.is_ascii() && !c.is_whitespace()
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |at: usize| {
        let next = bytes.get(at + 1).unwrap_or(&b' ');
        match bytes[at] {
            b'.' => next.is_ascii_digit(),
            b'\'' => next.is_ascii_hexdigit(),
            b'+' | b'-' => {
                b"eE".contains(&bytes[at - 1]) && next.is_ascii_digit() && !text.starts_with("0x")
            }
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        }
    };
    (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

fn string_length(text: &str, quote: &str, spans_lines: bool) -> usize {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => drop(characters.next()),
            '\n' if !spans_lines => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

/// `'a'` or `'\n'`, and not Rust's `'a` or Haskell's `f'`.
fn character_length(text: &str) -> Option<usize> {
    const LONGEST: usize = r"'\u{10ffff}'".len();
    let most = if text.strip_prefix('\'')?.starts_with('\\') { 3..LONGEST } else { 2..3 };
    let mut on_line = text.char_indices().take(most.end).take_while(|&(_, c)| c != '\n');
    on_line.nth(most.start - 1)?;
    on_line.find(|&(_, c)| c == '\'').map(|(at, _)| at + 1)
}
