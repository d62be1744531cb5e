//! Cuts a text into numbers, words and marks, and tells which are in a prompt.

/// A byte that was not UTF-8, which may be a letter of some code page.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// With its sign, and any marks between its digits: `-1.5`, `00:01:00`.
    Number,
    Word,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
    /// No space comes before it.
    pub is_joined: bool,
    /// It leads up to a mark that asks for something, as all of `Enter 2 numbers:` does.
    pub is_in_prompt: bool,
}

impl Piece<'_> {
    pub fn asks(&self) -> bool {
        [":", "?", ">", "：", "？"].contains(&self.text)
    }

    /// More than a stray letter.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word && self.text.split(UNREADABLE).map(str::len).sum::<usize>() > 1
    }

    pub fn ends_sentence(&self) -> bool {
        [".", "!", "。"].contains(&self.text)
    }
}

pub fn cut(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for (line, text) in text.split('\n').enumerate() {
        let first = pieces.len();
        for token in text.split_ascii_whitespace() {
            let mut start = 0;
            while start < token.len() {
                let (kind, length) = next(&token[..start], &token[start..]);
                let text = &token[start..start + length];
                pieces.push(Piece { kind, text, line, is_joined: start > 0, is_in_prompt: false });
                start += length;
            }
        }
        for clause in pieces[first..].split_inclusive_mut(|it| it.asks() || it.ends_sentence()) {
            // In `Min: 1 Max: 5`, the second prompt starts after the 1.
            let words = clause.iter().position(|it| it.kind == Kind::Word);
            if let Some(start) = words.filter(|_| clause.last().is_some_and(Piece::asks)) {
                clause[start..].iter_mut().for_each(|it| it.is_in_prompt = true);
            }
        }
    }
    pieces
}

fn next(before: &str, rest: &str) -> (Kind, usize) {
    let is_letter =
        |c: char| c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c) || c == UNREADABLE;
    let bytes = rest.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let has_lead = b"-+.".contains(&bytes[0]) && is_digit(1);
    if is_digit(0)
        || has_lead && (bytes[0] == b'-' || !before.ends_with(|c| is_letter(c) || c == '.'))
    {
        let goes_on = |at: usize| match bytes[at] {
            b'.' | b',' | b':' | b'/' | b'-' | b'+' => is_digit(at + 1),
            b'e' | b'E' => {
                is_digit(at + 1) || matches!(bytes[at + 1..], [b'+' | b'-', b'0'..=b'9', ..])
            }
            _ => is_digit(at),
        };
        return (Kind::Number, (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()));
    }
    match rest.find(|c| !is_letter(c)) {
        Some(0) => (Kind::Mark, rest.chars().next().map_or(1, char::len_utf8)),
        end => (Kind::Word, end.unwrap_or(rest.len())),
    }
}
