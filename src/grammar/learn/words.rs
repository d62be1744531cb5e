//! Columns that are not integers: reals, times, choices and strings.

use std::borrow::Cow;

use super::bounds::{Extent, NAT};
use super::tables::{ColumnId, Tables, Values};
use super::write::Writer;
use crate::model::shapes::{BRACKETS, OpenBrackets};
use crate::model::word;

const MOST_CHOICES: usize = 12;
const MOST_DIGITS: usize = 12;

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn reals<'a>(words: &[Cow<[u8]>]) -> Option<Values<'a>> {
    let decimals =
        |word: &Cow<[u8]>| memchr::memchr(b'.', word).map_or(0, |point| word.len() - point - 1);
    let held_with = |word: &Cow<[u8]>, digits: usize| {
        let text = str::from_utf8(word).ok()?;
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let unsigned = whole.strip_prefix('-').unwrap_or(whole);
        if unsigned.is_empty()
            || text.ends_with('.')
            || super::input::integer(unsigned.as_bytes())? < 0
        {
            return None;
        }
        let all = unsigned
            .bytes()
            .chain(fraction.bytes())
            .chain(std::iter::repeat(b'0'))
            .take(unsigned.len() + digits);
        if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let stored = all.into_iter().try_fold(0i64, |stored, digit| {
            stored.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        })?;
        (stored < i64::MAX / 2).then_some(if unsigned.len() < whole.len() {
            -stored
        } else {
            stored
        })
    };
    held_with(&words[0], 0)?;
    let most = words.iter().map(decimals).max().filter(|&most| most > 0)?;
    let digits = if most > MOST_DIGITS { MOST_DIGITS / 2 } else { most };
    let stored = words.iter().map(|word| held_with(word, digits)).collect::<Option<_>>()?;
    Some(Values::Reals {
        stored,
        digits: digits as u32,
        fixed: words.iter().all(|word| decimals(word) == digits),
        is_cut: digits < most,
        shortest: words.iter().all(|word| decimals(word) == 0 || !word.ends_with(b"0")),
    })
}

fn times<'a>(words: &[Cow<[u8]>]) -> Option<Values<'a>> {
    let parts = [2, 3].into_iter().find(|&parts| word::time(&words[0], parts).is_some())?;
    let stored = words
        .iter()
        .map(|word| word::time(word, parts).map(|stored| stored as i64))
        .collect::<Option<_>>()?;
    Some(Values::Times { stored, parts })
}

impl Tables<'_> {
    /// With the words that are reals or times as such, and strings of digits as words.
    pub fn typed(mut self) -> Self {
        for id in 0..self.columns.len() {
            let column = &self.columns[id];
            match &column.values {
                Values::Words(words) => {
                    if let Some(values) = reals(words).or_else(|| times(words)) {
                        self.columns[id].values = values;
                    }
                }
                Values::Integers(all) if !column.is_size => {
                    let length = |row: usize| {
                        if all[row] < 0 {
                            -1
                        } else {
                            i64::from(all[row].checked_ilog10().unwrap_or(0)) + 1
                        }
                    };
                    if self
                        .length_of(id, length)
                        .is_some_and(|(_, times, plus)| (times, plus) == (1, 0))
                        && all.iter().any(|&value| value >= 100)
                    {
                        self.columns[id].values.retype_as_words();
                    }
                }
                _ => {}
            }
            let Values::Words(words) = &self.columns[id].values else { continue };
            match self.length_of(id, |row| words[row].len() as i64) {
                Some((size, ..)) => self.columns[size].is_size = true,
                None if words.iter().any(|word| word.len() != words[0].len())
                    && choices(words, 3).is_none() =>
                {
                    self.columns[id].lengths =
                        Some(words.iter().map(|word| word.len() as i64).collect());
                }
                None => {}
            }
        }
        self
    }

    /// The earlier number that gives the length of each row of `id`, what it is multiplied by, and what is then added.
    pub fn length_of(
        &self,
        id: ColumnId,
        length: impl Fn(usize) -> i64,
    ) -> Option<(ColumnId, i64, i64)> {
        let table = self.columns[id].table;
        let mut others: Vec<_> = self.in_scope(id).collect();
        // The rows of a square grid are counted by one number, and its columns by the other.
        others.sort_by_key(|&other| self.columns[other].is_size);
        let holds = |&(other, times, plus): &(ColumnId, i64, i64)| {
            self.under(table, other)
                .all(|(size, mut rows)| rows.all(|row| length(row) - plus == size * times))
        };
        let forms = &[(1, 0), (2, 0), (1, -1)][..if self.tables[0].rows > 2 { 3 } else { 1 }];
        forms
            .iter()
            .flat_map(|&(times, plus)| others.iter().map(move |&other| (other, times, plus)))
            .find(holds)
    }
}

/// How a column of words is written.
pub struct Text {
    /// `None` unless each is as long as an earlier number says, or all are equally long.
    pub length: Option<String>,
    /// In quotes.
    pub alphabet: String,
    pub letters: Vec<u8>,
}

impl Writer<'_> {
    pub fn text(&mut self, id: ColumnId, words: &[Cow<[u8]>]) -> Text {
        let mut seen = [false; 128];
        for word in words {
            for &letter in word.iter() {
                seen[usize::from(letter)] = true;
            }
        }
        let letters: Vec<_> = (0..128).filter(|&letter| seen[usize::from(letter)]).collect();
        let total: usize = words.iter().map(|word| word.len()).sum();
        let narrow = alphabet(&seen);
        for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
            // Few letters, of many kinds, would not have shown the whole class.
            let (kinds, size) =
                (letters.iter().filter(|letter| class.contains(letter)).count(), class.len());
            let is_run = letters
                .iter()
                .filter(|letter| class.contains(letter))
                .zip(class.clone())
                .all(|(&a, b)| a == b);
            if !is_run && kinds * 3 >= size && total < 10 * size {
                class.for_each(|letter| seen[usize::from(letter)] = true);
            }
        }
        let extent = self.extents[id];
        let related = self.tables.length_of(id, |row| words[row].len() as i64);
        let length = related.map(|(at, times, plus)| self.stated_count(at, times, plus));
        let is_stated = self.symbols[id].is_some_and(|symbol| symbol.is_length);
        let length = length
            .or_else(|| (extent.low == extent.high && !is_stated).then(|| extent.low.to_string()));
        Text { length, alphabet: self.draft.guess(vec![narrow, alphabet(&seen)], 1), letters }
    }

    pub fn word_type(&mut self, id: ColumnId, words: &[Cow<[u8]>]) -> String {
        let extent = self.extents[id];
        let is_sized =
            self.tables.length_of(id, |row| words[row].len() as i64).is_some() && extent.high > 1;
        // A word before the first count names a mode.
        let is_mode = self.tables.columns[id].table == 0
            && self.tables.columns.get(id + 1).is_some_and(|next| next.is_size)
            && extent.low > 2
            && self.symbols[id].is_none()
            && words.len() == 1;
        if !is_sized && let Some(choices) = choices(words, if is_mode { 1 } else { 3 }) {
            return format!("oneof({})", choices.join(", "));
        }
        let Text { length, alphabet, letters } = self.text(id, words);
        let length = length.unwrap_or_else(|| self.free_range(extent, Some(id)));
        let pairs: String =
            BRACKETS.into_iter().filter(|pair| letters.contains(&pair.as_bytes()[0])).collect();
        if pairs.len() == letters.len()
            && letters.iter().all(|letter| pairs.as_bytes().contains(letter))
            && words.iter().all(|word| OpenBrackets::mismatch(word).is_none())
            && words.len() > 1
        {
            return format!("brackets({length}, {})", quoted(&pairs));
        }
        let has_repeat = |word: &Cow<[u8]>| {
            word.iter().enumerate().any(|(at, letter)| word[..at].contains(letter))
        };
        let mut distinct = String::new();
        if extent.high > 1 && !words.iter().any(has_repeat) {
            let pairs: usize = words.iter().map(|word| word.len() * (word.len() - 1) / 2).sum();
            distinct = self.draft.claim(
                ", distinct".into(),
                pairs as f64 * NAT / letters.len() as f64,
                8.0,
            );
        }
        format!("string({length}, {alphabet}{distinct})")
    }

    /// Rules for the letters that each run of `rows` has equally often, such as the start of a maze.
    pub fn counted_letters(
        &mut self,
        id: ColumnId,
        letters: &[u8],
        runs: impl Iterator<Item = std::ops::Range<usize>> + Clone,
    ) {
        let Values::Words(words) = &self.tables.columns[id].values else { return };
        for &letter in letters.iter().filter(|_| (2..=8).contains(&letters.len())) {
            let mut counts = runs.clone().map(|rows| {
                words[rows]
                    .iter()
                    .map(|word| memchr::memchr_iter(letter, word).count())
                    .sum::<usize>()
            });
            let Some(count @ 1..=10) = counts.next() else { continue };
            if counts.all(|other| other == count) {
                // A capital among other signs marks something, so one sample is enough.
                let is_marker = count == 1
                    && letter.is_ascii_uppercase()
                    && !letters.iter().all(u8::is_ascii_uppercase);
                let bits =
                    2.0 * (runs.clone().count() - 1) as f64 + if is_marker { 6.0 } else { 0.0 };
                self.rule(
                    format!(
                        "count({}, {}) = {count}",
                        self.names[id],
                        quoted(&char::from(letter).to_string())
                    ),
                    bits,
                    6.0,
                );
            }
        }
    }
}

pub fn lengths(words: &[Cow<[u8]>]) -> Extent {
    Extent::of(words.iter().map(|word| word.len() as i64))
}

/// The few words that come up `times` times on average, in quotes.
fn choices(words: &[Cow<[u8]>], times: usize) -> Option<Vec<String>> {
    let mut choices = Vec::new();
    for word in words {
        if !choices.contains(&word) {
            choices.push(word);
        }
        if choices.len() > MOST_CHOICES || word.len() > 20 {
            return None;
        }
    }
    choices.sort();
    (words.len() >= times * choices.len())
        .then(|| choices.iter().map(|word| quoted(&String::from_utf8_lossy(word))).collect())
}

fn alphabet(seen: &[bool; 128]) -> String {
    // A `-` goes last, where it makes no range.
    let letters: Vec<_> =
        (0..128u8).filter(|&letter| seen[usize::from(letter)] && letter != b'-').collect();
    let runs = letters
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let to_source = |run: &[u8]| match run {
        [first, _, _, .., last] => format!("{}-{}", char::from(*first), char::from(*last)),
        _ => String::from_utf8_lossy(run).into(),
    };
    quoted(
        &(runs.map(to_source).collect::<String>() + if seen[usize::from(b'-')] { "-" } else { "" }),
    )
}
