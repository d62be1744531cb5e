//! The built-in checkers. They read both streams once, a block at a time while the bytes are equal.

use std::cmp::Ordering;
use std::io::{
    Read, {self},
};

use sprague_problem::{Comparison, Spacing};

use super::cursor::{Cursor, is_space};
use super::{Excerpt, Mismatch, number};

pub fn compare(
    answer: impl Read,
    output: impl Read,
    rules: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let (mut answer, mut output) = (Cursor::new(answer), Cursor::new(output));
    let (mut in_token, mut starts_line) = (false, true);
    loop {
        let (expected, got) = (answer.ahead()?, output.ahead()?);
        let same = common_prefix(expected, got, rules.case_sensitive);
        if same > 0 {
            in_token = !is_space(expected[same - 1]);
            let last = expected[..same].iter().rfind(|&&byte| byte == b'\n' || !is_space(byte));
            starts_line = last.map_or(starts_line, |&byte| byte == b'\n');
            answer.advance(same);
            output.advance(same);
            continue;
        }
        let (expected, got) = (expected.first().copied(), got.first().copied());
        if expected.is_none() && got.is_none() {
            return Ok(None);
        }
        let (answer_gap, output_gap) = (expected.is_none_or(is_space), got.is_none_or(is_space));
        let spaces = if in_token { answer_gap && output_gap } else { answer_gap || output_gap };
        if spaces && !rules.space_sensitive {
            let gaps = (Gap::skip(&mut answer)?, Gap::skip(&mut output)?);
            in_token = false;
            match (answer.peek()?.is_some(), output.peek()?.is_some()) {
                (true, true)
                    if let Some(fault) = gaps.0.differs(&gaps.1, rules.spacing, starts_line) =>
                {
                    let (expected, got) = (answer.excerpt(false)?, output.excerpt(false)?);
                    let message = format!("{}: expected {fault} before {}", place(&got), got.token);
                    return Ok(Some(Mismatch { message, expected, got }));
                }
                (expected, got) if expected == got => continue,
                _ => {}
            }
        } else if !spaces && pass_close_numbers(&mut answer, &mut output, rules)? {
            (in_token, starts_line) = (true, false);
            continue;
        }
        let spaces = spaces && rules.space_sensitive;
        return Ok(Some(mismatch(answer.excerpt(spaces)?, output.excerpt(spaces)?)));
    }
}

/// The white space from where two texts differ to the next token.
#[derive(Default)]
struct Gap {
    line_breaks: usize,
    /// A hash of what follows the last.
    indent: u64,
}

impl Gap {
    fn skip(cursor: &mut Cursor<impl Read>) -> io::Result<Self> {
        let mut gap = Self::default();
        while let Some(byte) = cursor.peek()?.filter(|&byte| is_space(byte)) {
            match byte {
                b'\n' => gap = Self { line_breaks: gap.line_breaks + 1, indent: 0 },
                _ => gap.indent = gap.indent.wrapping_mul(257).wrapping_add(byte.into()),
            }
            cursor.advance(1);
        }
        Ok(gap)
    }

    /// What it has that `got` does not. `starts_line` is about what came before both.
    fn differs(&self, got: &Self, spacing: Spacing, starts_line: bool) -> Option<&'static str> {
        let breaks = |gap: &Self| match spacing {
            Spacing::Free => 0,
            Spacing::FilledLines => usize::from(starts_line || gap.line_breaks > 0),
            Spacing::Lines | Spacing::Indented => gap.line_breaks,
        };
        match breaks(self).cmp(&breaks(got)) {
            Ordering::Greater => Some("one more line break"),
            Ordering::Less if starts_line || self.line_breaks > 0 => Some("fewer line breaks"),
            Ordering::Less => Some("no line break"),
            Ordering::Equal => (spacing == Spacing::Indented && self.indent != got.indent)
                .then_some("other spacing"),
        }
    }
}

#[inline]
pub fn common_prefix(a: &[u8], b: &[u8], case_sensitive: bool) -> usize {
    // Short runs are the rule once the texts differ in spacing or digits, so try bytes first.
    const BYTEWISE: usize = 32;
    const BLOCK: usize = 1024;
    let length = a.len().min(b.len());
    let alike = |at: usize| a[at] == b[at] || !case_sensitive && a[at].eq_ignore_ascii_case(&b[at]);
    if let Some(at) = (0..length.min(BYTEWISE)).find(|&at| !alike(at)) {
        return at;
    }
    let mut at = length.min(BYTEWISE);
    while at + BLOCK <= length && a[at..at + BLOCK] == b[at..at + BLOCK] {
        at += BLOCK;
    }
    (at..length).find(|&at| !alike(at)).unwrap_or(length)
}

/// Moves past the current tokens if they are numbers that agree.
fn pass_close_numbers(
    answer: &mut Cursor<impl Read>,
    output: &mut Cursor<impl Read>,
    rules: &Comparison,
) -> io::Result<bool> {
    if rules.absolute.is_none() && rules.relative.is_none() {
        return Ok(false);
    }
    let read = |(token, ahead)| Some((number::parse(token)?, ahead));
    match (answer.token()?.and_then(read), output.token()?.and_then(read)) {
        (Some((expected, a)), Some((got, b))) if number::agree(expected, got, rules) => {
            answer.advance(a);
            output.advance(b);
            Ok(true)
        }
        _ => Ok(false),
    }
}

pub fn mismatch(expected: Excerpt, got: Excerpt) -> Mismatch {
    let word = |excerpt: &Excerpt| match excerpt.token.as_str() {
        "" => "the end of the output".to_owned(),
        "\n" => "a line break".to_owned(),
        " " => "a space".to_owned(),
        "\t" => "a tab".to_owned(),
        token => token.to_owned(),
    };
    let message = format!("{}: expected {}, got {}", place(&got), word(&expected), word(&got));
    Mismatch { message, expected, got }
}

pub fn place(excerpt: &Excerpt) -> String {
    match excerpt.column {
        1 => format!("line {}", excerpt.line),
        column => format!("line {}, column {column}", excerpt.line),
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Yields a few bytes at a time, as a pipe may.
    pub struct Trickle<'a>(pub &'a [u8], pub usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.1.min(buffer.len());
            self.0.read(&mut buffer[..count])
        }
    }

    /// The specification, word for word and with everything in memory.
    fn accepts(answer: &str, output: &str, rules: &Comparison) -> bool {
        let pieces = |text: &str| -> Vec<Vec<u8>> {
            let runs = text.as_bytes().chunk_by(|a, b| is_space(*a) == is_space(*b));
            runs.filter(|run| rules.space_sensitive || !is_space(run[0])).map(Vec::from).collect()
        };
        let (answer, output) = (pieces(answer), pieces(output));
        answer.len() == output.len()
            && answer.iter().zip(&output).all(|(a, b)| match (number::parse(a), number::parse(b)) {
                (Some(a), Some(b)) if rules.absolute.is_some() => number::agree(a, b, rules),
                _ => a == b || !rules.case_sensitive && a.eq_ignore_ascii_case(b),
            })
    }

    fn message(answer: &str, output: &str) -> String {
        let found = compare(answer.as_bytes(), output.as_bytes(), &Comparison::default());
        found.unwrap().unwrap().message
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(4000))]

        #[test]
        fn spacing_agrees_with_comparing_line_by_line(
            gaps in prop::collection::vec(("[ \t\n]{0,3}", prop::option::weighted(0.4, "[ \t\n]{0,3}")), 1..4),
            step in 1..4usize,
        ) {
            let answer = gaps.iter().map(|(gap, _)| &**gap).collect::<Vec<_>>().join("a");
            let output = gaps.iter().map(|(gap, other)| &**other.as_ref().unwrap_or(gap)).collect::<Vec<_>>().join("a");
            for spacing in [Spacing::FilledLines, Spacing::Lines, Spacing::Indented] {
                let lines = |text: &str| -> Vec<String> {
                    let plain = |line: &str| match spacing {
                        Spacing::Indented => line.trim_end().to_owned(),
                        _ => line.split_whitespace().collect::<Vec<_>>().join(" "),
                    };
                    let counts = |line: &String| spacing != Spacing::FilledLines || !line.is_empty();
                    text.trim_end().lines().map(plain).filter(counts).collect()
                };
                let found = compare(answer.as_bytes(), Trickle(output.as_bytes(), step), &Comparison::strict(spacing));
                prop_assert_eq!(found.unwrap().is_none(), lines(&answer) == lines(&output), "{:?}", spacing);
            }
        }
    }

    #[test]
    fn names_the_place_and_both_tokens() {
        assert_eq!(message("false\n", "true\n"), "line 1: expected false, got true");
        assert_eq!(message("1\n2 34\n", "1\r\n\n2  35"), "line 3, column 4: expected 34, got 35");
        assert_eq!(message("1 2", "1\n"), "line 2: expected 2, got the end of the output");
        assert_eq!(message("12", "1 2"), "line 1: expected 12, got 1");
        let long = "7 ".repeat(200_000);
        let found = message(&format!("{long}8"), &format!("{long}9"));
        assert_eq!(found, "line 1, column 400001: expected 8, got 9");
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn agrees_with_the_specification(
            pairs in prop::collection::vec(prop_oneof![
                6 => "[aA01. \n]{1,3}".prop_map(|same| (same.clone(), same)),
                1 => ("[aA01.é \n\r]{0,2}", "[aA01.è \n\t]{0,2}"),
            ], 0..8),
            padding in prop_oneof![9 => Just(0usize), 1 => 500usize..2700],
            (case_sensitive, space_sensitive) in any::<(bool, bool)>(),
            absolute in prop::option::of(Just(0.1)),
            steps in (1usize..2000, 1usize..9),
        ) {
            let rules = Comparison { case_sensitive, space_sensitive, absolute, ..Comparison::TOKENS };
            let (answer, output): (String, String) = pairs.into_iter().unzip();
            let [answer, output] = [answer, output].map(|text| "x ".repeat(padding) + &text);
            let found = compare(
                Trickle(answer.as_bytes(), steps.0),
                Trickle(output.as_bytes(), steps.1),
                &rules,
            );
            prop_assert_eq!(found.unwrap().is_none(), accepts(&answer, &output, &rules));
        }

        #[test]
        fn an_error_equal_to_the_tolerance_passes_and_the_next_does_not(micros in 0u64..1 << 40) {
            let rules = Comparison { absolute: Some(1e-6), ..Comparison::default() };
            let text = |micros: u64| format!("{}.{:06}", micros / 1_000_000, micros % 1_000_000);
            let passes = |output: String| {
                compare(text(micros).as_bytes(), output.as_bytes(), &rules).unwrap().is_none()
            };
            prop_assert!(passes(text(micros + 1)));
            prop_assert!(!passes(text(micros + 1) + "01"));
        }
    }
}
