//! The words and numbers that a statement, tests and sources mention. A bug often waits for one.

use sprague_grammar::Insertions;
use sprague_judge::build::Sources;
use sprague_source::{Code, Syntax, TokenKind};

const MOST: usize = 200;
const LONGEST_WORD: usize = 60;

/// Each in the order of its first mention.
#[derive(Clone)]
pub struct Mentions {
    words: Vec<String>,
    numbers: Vec<i128>,
}

impl Default for Mentions {
    /// The numbers at which the usual types overflow.
    fn default() -> Self {
        Self { words: Vec::new(), numbers: vec![1 << 31, 1 << 32, 1 << 53] }
    }
}

impl Mentions {
    pub fn add_words(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        for word in words {
            let word = word.as_ref().trim();
            let is_plain = word.len() <= LONGEST_WORD && !word.contains(char::is_control);
            if is_plain && !word.is_empty() {
                add(&mut self.words, word.to_owned());
            }
        }
    }

    pub fn add_numbers(&mut self, numbers: impl IntoIterator<Item = i128>) {
        let is_usable = |number: &i128| number.unsigned_abs() <= u64::MAX.into();
        numbers.into_iter().filter(is_usable).for_each(|number| add(&mut self.numbers, number));
    }

    /// Its literals, but for formats such as `"%d\n"`.
    pub fn add_source(&mut self, sources: &Sources) {
        let text = sources.own_text();
        let code = Code::unparsed(Syntax::named(&sources.language), &text);
        for literal in code.literals() {
            match literal.kind {
                TokenKind::Number => self.add_numbers(number(literal.text)),
                _ => self.add_words(unquoted(literal.text).filter(|it| !it.contains(['%', '\\']))),
            }
        }
    }

    /// The lines of a test that have no number.
    pub(super) fn add_input(&mut self, input: &[u8]) {
        let text = String::from_utf8_lossy(input);
        let is_text = |line: &&str| line.split(' ').all(|word| word.parse::<f64>().is_err());
        self.add_words(text.lines().filter(is_text));
    }

    pub fn has_word(&self, word: &str) -> bool {
        let mut known = self.words.iter().flat_map(|known| known.split(' '));
        known.any(|known| known.eq_ignore_ascii_case(word))
    }

    pub(super) fn insertions(&self) -> Insertions<'_> {
        Insertions { words: &self.words, numbers: &self.numbers }
    }
}

fn add<T: PartialEq>(known: &mut Vec<T>, item: T) {
    if known.len() < MOST && !known.contains(&item) {
        known.push(item);
    }
}

fn unquoted(literal: &str) -> Option<&str> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    Some(literal[literal.find(QUOTES)?..].trim_matches(QUOTES))
}

/// A whole number, however a language writes it: `1_000`, `1'000LL`, `1e9`, `0x3f`.
fn number(literal: &str) -> Option<i128> {
    let plain = literal.to_ascii_lowercase().replace(['_', '\''], "");
    let plain = plain.trim_end_matches(['l', 'u', 'n']);
    let real = || plain.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i128);
    match plain.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => plain.parse().ok().or_else(real),
    }
}
