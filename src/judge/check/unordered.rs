//! The checker for lines in any order. It holds the answer in memory, and streams the output.

use std::io::{
    BufRead, BufReader, Read, {self},
};

use indexmap::IndexMap;
use sprague_base::printable::printable_bytes;

use super::CheckResult;
use super::cursor::is_space;

const SHOWN_BYTES: usize = 80;

/// Lines are alike if they have the same tokens, whatever their ASCII case. Blank ones do not count.
pub fn unordered(answer: impl Read, output: impl Read) -> io::Result<CheckResult> {
    struct Line {
        number: usize,
        expected: usize,
        got: usize,
    }
    let (mut lines, mut answer, mut output) =
        (IndexMap::new(), Lines::new(answer), Lines::new(output));
    while answer.advance()? {
        let first = Line { number: answer.number, expected: 0, got: 0 };
        lines.entry(answer.tokens.clone()).or_insert(first).expected += 1;
    }
    while output.advance()? {
        let fault = match lines.get_mut(&output.tokens) {
            Some(line) if line.got < line.expected => {
                line.got += 1;
                continue;
            }
            Some(Line { expected: 1, .. }) => "is in the answer only once".to_owned(),
            Some(Line { expected, .. }) => format!("is in the answer only {expected} times"),
            None => "is not in the answer".to_owned(),
        };
        let (number, text) = (output.number, shown(output.text.trim_ascii()));
        return Ok(CheckResult::rejected(format!("line {number}: {text} {fault}")));
    }
    let Some((tokens, line)) = lines.iter().find(|(_, line)| line.got < line.expected) else {
        return Ok(CheckResult::accepted());
    };
    let (Line { number, expected, got }, text) = (line, shown(tokens));
    Ok(CheckResult::rejected(match got {
        0 => format!("line {number} of the answer is missing: {text}"),
        _ => format!("expected the line {text} {expected} times, got {got}"),
    }))
}

/// The lines that are not blank, one at a time.
struct Lines<R> {
    source: BufReader<R>,
    number: usize,
    text: Vec<u8>,
    /// In lower case, with one space between them.
    tokens: Vec<u8>,
}

impl<R: Read> Lines<R> {
    fn new(source: R) -> Self {
        Self { source: BufReader::new(source), number: 0, text: Vec::new(), tokens: Vec::new() }
    }

    fn advance(&mut self) -> io::Result<bool> {
        self.tokens.clear();
        while self.tokens.is_empty() {
            self.text.clear();
            if self.source.read_until(b'\n', &mut self.text)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            for token in self.text.split(|&byte| is_space(byte)).filter(|it| !it.is_empty()) {
                self.tokens.extend_from_slice(token);
                self.tokens.push(b' ');
            }
        }
        self.tokens.pop();
        self.tokens.make_ascii_lowercase();
        Ok(true)
    }
}

fn shown(line: &[u8]) -> String {
    let more = if line.len() > SHOWN_BYTES { "…" } else { "" };
    format!("`{}{more}`", printable_bytes(&line[..line.len().min(SHOWN_BYTES)]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check(answer: &str, output: &str) -> CheckResult {
        unordered(answer.as_bytes(), output.as_bytes()).unwrap()
    }

    #[test]
    fn names_the_line_at_fault() {
        for (output, message) in [
            ("\n YES\r\n1\t 2\n\n1 2", ""),
            ("yes\n2 1\n", "line 2: `2 1` is not in the answer"),
            ("1 2 1 2 yes", "line 1: `1 2 1 2 yes` is not in the answer"),
            ("yes\n\nYes", "line 3: `Yes` is in the answer only once"),
            ("1 2\n1 2\n", "line 2 of the answer is missing: `yes`"),
            ("1 2\nyes\n", "expected the line `1 2` 2 times, got 1"),
        ] {
            let checked = check("1 2\nyes\n1 2\n", output);
            assert_eq!((checked.accepted, &*checked.message), (message.is_empty(), message));
        }
    }

    proptest! {
        #[test]
        fn accepts_what_sorts_the_same(
            mut answer in prop::collection::vec("a|a b|ab", 0..4),
            mut output in prop::collection::vec("a|a b|ab", 0..4),
        ) {
            let accepted = check(&answer.join("\n"), &output.join(" \n\n")).accepted;
            answer.sort();
            output.sort();
            prop_assert_eq!(accepted, answer == output);
        }
    }
}
