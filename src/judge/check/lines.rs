//! The checker for outputs that draw. It reads both streams once.

use std::io::{self, Read};

use sprague_base::terminal::count;

use super::Mismatch;
use super::compare::{common_prefix, mismatch, place};
use super::cursor::{Cursor, is_space};

/// Lines must be the same but for ASCII case and the white space at their ends. Blank lines at
/// the end do not count.
pub fn lines(answer: impl Read, output: impl Read) -> io::Result<Option<Mismatch>> {
    let (mut answer, mut output) = (Cursor::new(answer), Cursor::new(output));
    loop {
        let same = common_prefix(answer.ahead()?, output.ahead()?, false);
        if same > 0 {
            answer.advance(same);
            output.advance(same);
            continue;
        }
        let goes_on = |byte: Option<u8>| byte.is_some_and(|byte| !is_space(byte));
        let is_in_token = goes_on(answer.behind().last().copied());
        let (expected, got) = (goes_on(answer.peek()?), goes_on(output.peek()?));
        if expected && got || is_in_token && (expected || got) {
            return Ok(Some(mismatch(answer.excerpt(false)?, output.excerpt(false)?)));
        }
        let gaps = (skip_gap(&mut answer)?, skip_gap(&mut output)?);
        let (expected, got) = (answer.peek()?, output.peek()?);
        match (goes_on(expected), goes_on(got)) {
            (true, true) => {
                let (expected, got) = (answer.excerpt(false)?, output.excerpt(false)?);
                let (place, token) = (place(&got), &expected.token);
                let (wanted, printed) = gaps;
                let message = format!("{place}: expected {wanted} before {token}, got {printed}");
                return Ok(Some(Mismatch { message, expected, got }));
            }
            (false, false) if expected.is_some() && got.is_some() => {}
            (false, false) => {
                answer.skip_space()?;
                output.skip_space()?;
                let (expected, got) = (answer.peek()?.is_some(), output.peek()?.is_some());
                if !expected && !got {
                    return Ok(None);
                }
                return Ok(Some(mismatch(answer.excerpt(!expected)?, output.excerpt(!got)?)));
            }
            (expected, got) => {
                return Ok(Some(mismatch(answer.excerpt(!expected)?, output.excerpt(!got)?)));
            }
        }
    }
}

/// White space within a line.
#[derive(Default)]
struct Gap {
    spaces: usize,
    tabs: usize,
    others: usize,
}

impl Gap {
    fn add(&mut self, byte: u8) {
        match byte {
            b' ' => self.spaces += 1,
            b'\t' => self.tabs += 1,
            _ => self.others += 1,
        }
    }
}

impl std::fmt::Display for Gap {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kinds =
            [(self.spaces, "space"), (self.tabs, "tab"), (self.others, "control character")];
        let kinds = kinds.into_iter().filter(|(number, _)| *number > 0);
        let said: Vec<String> = kinds.map(|(number, noun)| count(number, noun)).collect();
        out.write_str(&if said.is_empty() { "no space".into() } else { said.join(" and ") })
    }
}

/// Moves to the next token or the line's end, and gives the whole gap that ends there.
fn skip_gap(cursor: &mut Cursor<impl Read>) -> io::Result<Gap> {
    let is_blank = |byte: &u8| is_space(*byte) && *byte != b'\n';
    let mut gap = Gap::default();
    cursor.behind().iter().rev().copied().take_while(is_blank).for_each(|byte| gap.add(byte));
    while let Some(byte) = cursor.peek()?.filter(is_blank) {
        gap.add(byte);
        cursor.advance(1);
    }
    Ok(gap)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::check::compare::tests::Trickle;

    #[test]
    fn says_where_and_how_the_spacing_differs() {
        for (output, message) in [
            ("  a \r\nB  cd\t\n\n \n", ""),
            ("  a\nb  cd", ""),
            ("a\nb  cd\n", "line 1: expected 2 spaces before a, got no space"),
            ("\ta\nb  cd\n", "line 1, column 2: expected 2 spaces before a, got 1 tab"),
            ("  a\nb cd\n", "line 2, column 3: expected 2 spaces before cd, got 1 space"),
            ("  a b  cd\n", "line 1, column 5: expected a line break, got b"),
            ("\n  a\nb  cd\n", "line 1: expected a, got a line break"),
            ("  a\nb  c d\n", "line 2, column 4: expected cd, got c"),
            ("  a", "line 1, column 4: expected b, got the end of the output"),
            ("  a\nb  cd\n\n e", "line 4, column 2: expected the end of the output, got e"),
        ] {
            let found = lines("  a\nb  cd\n".as_bytes(), output.as_bytes()).unwrap();
            assert_eq!(found.map(|it| it.message).unwrap_or_default(), message);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn agrees_with_trimming_each_line(
            pairs in prop::collection::vec(prop_oneof![
                4 => "[a* \n]{1,3}".prop_map(|same| (same.clone(), same)),
                2 => ("[ \n\r]{0,2}", "[ \n\t]{0,2}"),
                1 => ("[aA*é]?", "[aA*è]?"),
            ], 0..7),
            padding in prop_oneof![19 => Just(0usize), 1 => 500usize..5000],
            steps in (1usize..2000, 1usize..9),
        ) {
            let (answer, output): (String, String) = pairs.into_iter().unzip();
            let [answer, output] = [answer, output].map(|text| " ".repeat(padding) + &text);
            let plain = |text: &str| {
                let lines = text.trim_end().split('\n');
                lines.map(|line| line.trim_end().to_ascii_lowercase()).collect::<Vec<_>>()
            };
            let found = lines(Trickle(answer.as_bytes(), steps.0), Trickle(output.as_bytes(), steps.1));
            prop_assert_eq!(found.unwrap().is_none(), plain(&answer) == plain(&output));
        }
    }
}
