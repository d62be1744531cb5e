//! The words and numbers that a statement, tests and sources mention. A bug often waits for one.

use sprague_grammar::Insertions;
use sprague_judge::build::Sources;
use sprague_source::{Code, Syntax, TokenKind};

const MOST: usize = 200;
const LONGEST_WORD: usize = 60;

/// A smaller size comes up by itself, and a larger one costs too much to try often.
const SIZES: std::ops::RangeInclusive<u32> = 7..=130;

#[derive(Clone)]
pub struct Mentions {
    words: Mentioned<String>,
    numbers: Mentioned<i128>,
}

/// Different things, and how often each was mentioned.
#[derive(Clone, Default)]
struct Mentioned<T> {
    items: Vec<T>,
    counts: Vec<usize>,
}

impl<T: PartialEq> Mentioned<T> {
    fn add(&mut self, item: T) {
        match self.items.iter().position(|known| *known == item) {
            Some(at) => self.counts[at] += 1,
            None if self.items.len() < MOST => {
                self.items.push(item);
                self.counts.push(1);
            }
            None => {}
        }
    }

    /// Puts the commonest first, but for those that chance gives anyway.
    fn rank(&mut self, is_trivial: impl Fn(&T) -> bool) {
        let mut all: Vec<_> = self.items.drain(..).zip(self.counts.drain(..)).collect();
        all.sort_by_key(|(item, count)| (is_trivial(item), std::cmp::Reverse(*count)));
        (self.items, self.counts) = all.into_iter().unzip();
    }
}

impl Default for Mentions {
    /// The numbers at which the usual types overflow.
    fn default() -> Self {
        let numbers = Mentioned { items: vec![1 << 31, 1 << 32, 1 << 53], counts: vec![1; 3] };
        Self { words: Mentioned::default(), numbers }
    }
}

impl Mentions {
    pub fn add_words(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        for word in words {
            let word = word.as_ref().trim();
            let is_plain = word.len() <= LONGEST_WORD && !word.contains(char::is_control);
            if is_plain && !word.is_empty() {
                self.words.add(word.to_owned());
            }
        }
    }

    pub fn add_numbers(&mut self, numbers: impl IntoIterator<Item = i128>) {
        let is_usable = |number: &i128| number.unsigned_abs() <= u64::MAX.into();
        numbers.into_iter().filter(is_usable).for_each(|number| self.numbers.add(number));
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
        let mut known = self.words.items.iter().flat_map(|known| known.split(' '));
        known.any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Once all are added.
    pub(super) fn rank(&mut self) {
        self.words.rank(|word| word.len() == 1);
        self.numbers.rank(|number| number.abs() <= 2);
    }

    /// The numbers that could be the size at which a program takes another way.
    pub(super) fn sizes(&self) -> Vec<u32> {
        let sizes = self.numbers.items.iter().filter_map(|&number| number.try_into().ok());
        sizes.filter(|size| SIZES.contains(size)).collect()
    }

    pub(super) fn insertions(&self) -> Insertions<'_> {
        Insertions { words: &self.words.items, numbers: &self.numbers.items }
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
