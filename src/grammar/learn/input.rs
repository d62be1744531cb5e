//! An example input as lines of words.

use super::Unexplained;

pub struct Input<'a> {
    /// Among the inputs as they were given.
    pub position: usize,
    pub bytes: usize,
    /// Without the empty ones at the end.
    pub lines: Vec<Line<'a>>,
    pub has_extra_spaces: bool,
    /// The lines that have proved a layout wrong. The search looks at these, and at some others.
    pub telling: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    text: &'a [u8],
    pub length: usize,
}

/// Whether the lines that have no number differ in how many words they have.
pub fn has_running_text(inputs: &[Input]) -> bool {
    let lines = inputs.iter().flat_map(|input| &input.lines);
    let mut lengths = lines.filter(|line| line.is_text()).map(|line| line.length);
    lengths.next().is_some_and(|first| lengths.any(|length| length != first))
}

impl Input<'_> {
    /// Takes each line of several words, none of which is a number, as one word that has spaces.
    pub fn join_text(&mut self) {
        self.has_extra_spaces = false;
        for line in &mut self.lines {
            if line.length > 1 && line.is_text() {
                self.has_extra_spaces |= line.text != line.text.trim_ascii();
                (line.text, line.length) = (line.text.trim_ascii(), 1);
            } else {
                self.has_extra_spaces |= line.text != line.normalized().as_bytes();
            }
        }
    }
}

impl<'a> Input<'a> {
    pub fn new(position: usize, text: &'a [u8]) -> Result<Self, Unexplained> {
        let text = without_empty_end(text);
        let (lines, telling) = (Vec::new(), Vec::new());
        let mut input =
            Self { position, bytes: text.len(), lines, has_extra_spaces: false, telling };
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text).chain([text.len()]).filter(|_| !text.is_empty())
        {
            let line = &text[start..end];
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let (mut length, mut letters, mut in_word, mut odd) = (0, 0, false, false);
            for &byte in line {
                let is_letter = byte.wrapping_sub(b'!') <= b'~' - b'!';
                length += usize::from(is_letter & !in_word);
                letters += usize::from(is_letter);
                odd |= !is_letter & (byte != b' ');
                in_word = is_letter;
            }
            if odd && !line.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
            {
                return Err(input.miss(
                    input.lines.len(),
                    "a grammar has only printable ASCII characters".into(),
                ));
            }
            input.has_extra_spaces |= odd || line.len() != (letters + length).saturating_sub(1);
            input.lines.push(Line { text: line, length });
            start = end + 1;
        }
        Ok(input)
    }

    /// Past the end, lines are empty.
    pub fn line(&self, at: usize) -> Line<'a> {
        self.lines.get(at).copied().unwrap_or_default()
    }

    /// `line` counts from 0.
    pub fn miss(&self, line: usize, reason: String) -> Unexplained {
        Unexplained { input: self.position, line: line + 1, reason }
    }
}

/// Up to the end of the last line that has a word.
fn without_empty_end(text: &[u8]) -> &[u8] {
    let last = text.trim_ascii_end().len();
    let rest = memchr::memchr(b'\n', &text[last..]).unwrap_or(text.len() - last);
    &text[..if last == 0 { 0 } else { last + rest }]
}

impl<'a> Line<'a> {
    pub fn words(self) -> impl Iterator<Item = &'a [u8]> {
        let (text, mut at) = (self.text, 0);
        (0..self.length).map(move |_| {
            if self.length == 1 {
                return text.trim_ascii();
            }
            while text[at] <= b' ' {
                at += 1;
            }
            let start = at;
            while at < text.len() && text[at] > b' ' {
                at += 1;
            }
            &text[start..at]
        })
    }

    fn is_text(self) -> bool {
        self.length > 0 && self.words().all(|word| integer(word).is_none())
    }

    pub fn integer(self, word: usize) -> Option<i64> {
        integer(self.words().nth(word)?)
    }

    /// With one space between its words.
    pub fn normalized(self) -> String {
        self.words().map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    }

    pub fn is(self, words: &str) -> bool {
        self.words().eq(words.split_whitespace().map(str::as_bytes))
    }
}

/// Only as a grammar writes one, and small enough that two can be added.
pub fn integer(word: &[u8]) -> Option<i64> {
    let digits = if word[0] == b'-' { &word[1..] } else { word };
    if digits.is_empty() || digits.len() > 19 || (digits[0] == b'0' && word.len() > 1) {
        return None;
    }
    let mut value = 0u64;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(digit - b'0');
    }
    let value = i64::try_from(value).ok().filter(|&value| value < i64::MAX / 2)?;
    Some(if digits.len() < word.len() { -value } else { value })
}
