//! The checker for beginners' programs, which ask for their input and put their answer in a sentence.
//!
//! The answer is sought from the output's end, and no number outside a prompt is passed over. So a
//! program has one try, however much it prints. What is left must be text, and no other answer.

mod pieces;

use std::collections::HashSet;
use std::ops::Range;

use sprague_problem::Comparison;

use self::pieces::{Kind, Piece, UNREADABLE, cut};
use super::number;

/// A longer output is only compared by its tokens.
pub const MAX_PROMPTED: usize = 1 << 20;
/// Words that answer a question in any problem.
const USUAL_ANSWERS: [&str; 6] = ["yes", "no", "true", "false", "even", "odd"];
/// The `t` is that of `isn't`.
const NEGATIONS: &str =
    "not t non no never nor neither não nao nicht kein keine pas niet inte ikke nie не";

/// The words that are a whole line of some test's answer, and so are no mere text.
#[derive(Default)]
pub struct AnswerWords(HashSet<String>);

impl AnswerWords {
    pub fn add(&mut self, answer: &[u8]) {
        let answer = String::from_utf8_lossy(answer);
        for line in cut(&answer).chunk_by(|a, b| a.line == b.line) {
            if line.len() <= 2 && line.iter().all(|it| it.kind == Kind::Word) {
                self.0.extend(line.iter().map(|it| it.text.to_lowercase()));
            }
        }
    }
}

pub fn has_words(answer: &[u8]) -> bool {
    answer.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

/// Whether `output` is `answer` with text around it. `input` is what it may repeat.
pub fn prompts(
    input: &[u8],
    answer: &[u8],
    output: &[u8],
    rules: &Comparison,
    words: &AnswerWords,
) -> bool {
    let [input, answer, output] = [input, answer, output].map(String::from_utf8_lossy);
    let (answer, output) = (cut(&answer), cut(&output));
    let Some(is_answer) = find(&answer, &output, rules) else { return false };
    let input = cut(&input).iter().map(|it| it.text).collect();
    let marked = Marked { pieces: &output, is_answer, answer: &answer, input, words };
    marked.is_text_around_answer()
}

/// For each piece of the output, whether it is the answer's.
fn find(answer: &[Piece], output: &[Piece], rules: &Comparison) -> Option<Vec<bool>> {
    let is_same = |wanted: &Piece, got: &Piece| {
        let numbers =
            || number::parse(wanted.text.as_bytes()).zip(number::parse(got.text.as_bytes()));
        wanted.text.eq_ignore_ascii_case(got.text)
            || numbers().is_some_and(|(wanted, got)| number::agree(wanted, got, rules))
    };
    // Text may stand only where the answer has a space, and not between two of its words.
    let holds_together = |a: &Piece, b: &Piece| {
        b.is_joined || a.line == b.line && a.kind != Kind::Number && b.kind != Kind::Number
    };
    let has_numbers = answer.iter().any(|it| it.kind == Kind::Number);
    let (mut is_answer, mut end) = (vec![false; output.len()], output.len());
    // An output that starts the answer again and again could take time by its square.
    let mut steps = 0..32 * output.len();
    for run in answer.chunk_by(holds_together).rev() {
        let may_be_in_prompt = run.iter().any(|it| it.is_in_prompt);
        let mut fits = |got: &[Piece]| {
            run.iter().zip(got).enumerate().all(|(at, (wanted, got))| {
                steps.next().is_some()
                    && is_same(wanted, got)
                    && (at == 0 || wanted.is_joined == got.is_joined)
                    && (may_be_in_prompt || !got.is_in_prompt)
            })
        };
        while !fits(&output[end.checked_sub(run.len())?..end]) {
            end -= 1;
            if has_numbers && output[end].kind == Kind::Number && !output[end].is_in_prompt {
                return None;
            }
        }
        is_answer[end - run.len()..end].fill(true);
        end -= run.len();
    }
    Some(is_answer)
}

/// An output in which the answer was found.
struct Marked<'a> {
    pieces: &'a [Piece<'a>],
    is_answer: Vec<bool>,
    answer: &'a [Piece<'a>],
    input: HashSet<&'a str>,
    words: &'a AnswerWords,
}

/// The word before a number, and the text from there to the next number or the line's end.
type Setting = (Option<String>, String);

impl Marked<'_> {
    fn is_text_around_answer(&self) -> bool {
        let mut start = 0;
        let lines = self.pieces.chunk_by(|a, b| a.line == b.line).map(|line| {
            start += line.len();
            start - line.len()..start
        });
        let lines: Vec<Range<usize>> = lines.collect();
        let numbers = lines.iter().flat_map(|line| line.clone().map(move |at| (at, line)));
        let numbers =
            numbers.filter(|&(at, _)| self.is_answer[at] && self.pieces[at].kind == Kind::Number);
        let settings: HashSet<Setting> = numbers.map(|(at, line)| self.setting(at, line)).collect();
        let afters: HashSet<&str> = settings.iter().map(|it| &*it.1).collect();
        let drawn: HashSet<&str> =
            self.answer.iter().filter(|it| it.kind == Kind::Mark).map(|it| it.text).collect();
        let answer_lines = || self.answer.chunk_by(|a, b| a.line == b.line);
        let is_in_words = answer_lines().any(|line| line.iter().all(|it| it.kind != Kind::Number));
        lines.iter().all(|line| {
            let has_text = line.clone().any(|at| !self.is_answer[at] && self.pieces[at].is_word());
            let is_sum = line.clone().any(|at| self.pieces[at].text == "=");
            line.clone().filter(|&at| !self.is_answer[at]).all(|at| match self.pieces[at] {
                Piece { text, .. } if text.starts_with(char::is_control) => false,
                Piece { is_in_prompt: true, .. } => true,
                _ if self.answer.is_empty() || !self.is_set_apart(at) => false,
                Piece { kind: Kind::Mark, text, .. } => {
                    let is_plain = has_text || is_sum || ".!:?>-=*#_~".contains(text);
                    is_plain && !drawn.contains(text) || has_text && ".,:;!?()=>".contains(text)
                }
                Piece { kind: Kind::Word, text, .. } => {
                    let is_legible = has_text || is_sum && !text.contains(UNREADABLE);
                    is_legible
                        && !self.negates_answer(at, line)
                        && (!is_in_words || self.is_plain_word(at, line))
                }
                Piece { kind: Kind::Number, text, .. } => {
                    // One that is set as the answer's numbers are is one more of them.
                    let setting = self.setting(at, line);
                    let is_another = settings.contains(&setting)
                        || setting.1.contains(char::is_alphabetic) && afters.contains(&*setting.1);
                    let leads_on = self.pieces[at + 1..line.end]
                        .iter()
                        .find(|it| it.kind != Kind::Mark || it.asks());
                    let is_in_sentence = leads_on.is_some_and(|it| it.kind != Kind::Number);
                    !is_another
                        && (is_in_sentence
                            || (has_text || is_sum)
                                && self.input.contains(text)
                                && !self.runs_into_answer(at, line))
                }
            })
        })
    }

    /// What runs on from the answer, as after a C string that lacks its end, is a part of it.
    fn is_set_apart(&self, at: usize) -> bool {
        let piece = &self.pieces[at];
        !piece.is_joined
            || !self.is_answer[at - 1]
            || piece.is_word()
            || ".,;:!)%。".contains(piece.text)
    }

    fn is_extra(&self, at: usize, kind: Kind) -> bool {
        !self.is_answer[at] && self.pieces[at].kind == kind
    }

    /// Whether only spaces and commas part it from the answer, as in a list of candidates.
    fn runs_into_answer(&self, at: usize, line: &Range<usize>) -> bool {
        let in_list = |&at: &usize| self.is_extra(at, Kind::Number) || self.pieces[at].text == ",";
        (at..line.end)
            .take(CLAUSE_REACH)
            .find(|at| !in_list(at))
            .map_or(line.end > at + CLAUSE_REACH, |next| self.is_answer[next])
    }

    fn setting(&self, at: usize, line: &Range<usize>) -> Setting {
        let before = self.pieces[line.start..at].iter().rfind(|it| it.kind != Kind::Mark);
        let after = self.pieces[at + 1..line.end].iter().take_while(|it| it.kind != Kind::Number);
        (
            before.filter(|it| it.kind == Kind::Word).map(|it| it.text.into()),
            after.map(|it| it.text).collect(),
        )
    }

    /// As in `7 not prime`, where the answer is `7 prime`.
    fn negates_answer(&self, at: usize, line: &Range<usize>) -> bool {
        let word = self.pieces[at].text.to_lowercase();
        let next = (at + 1..line.end).take(2).find(|&next| self.is_answer[next]);
        NEGATIONS.split(' ').any(|it| it == word)
            && next.is_some_and(|next| self.pieces[next].kind == Kind::Word)
    }

    /// Where the answer is in words, any word may be another answer, or reverse this one.
    fn is_plain_word(&self, at: usize, line: &Range<usize>) -> bool {
        let is_apart = |at: &usize| self.pieces[*at].asks() || self.pieces[*at].ends_sentence();
        let near = line.start.max(at.saturating_sub(CLAUSE_REACH))..line.end.min(at + CLAUSE_REACH);
        let start = (near.start..at).rfind(is_apart).map_or(near.start, |mark| mark + 1);
        let end = (at..near.end).find(is_apart).map_or(near.end, |mark| mark + 1);
        let word = self.pieces[at].text.to_lowercase();
        let is_negation = NEGATIONS.split(' ').any(|it| it == word);
        let says_no = self.answer.first().is_some_and(|it| it.text.eq_ignore_ascii_case("no"));
        let is_answer = USUAL_ANSWERS.contains(&&*word) || self.words.0.contains(&word);
        let is_beside_answer = self.is_answer[start..end].contains(&true);
        let is_alone = (start..end).filter(|&at| !self.is_answer[at]).count() == 1;
        match is_negation && word != "no" {
            true => says_no && !is_alone || !is_beside_answer && !is_answer,
            false => !is_answer && !is_alone,
        }
    }
}

/// In pieces, on each side of a word.
const CLAUSE_REACH: usize = 30;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn accepts(input: &str, answer: &str, output: &str) -> bool {
        let mut words = AnswerWords::default();
        words.add(b"rock\npaper\nscissors\n");
        prompts(input.as_bytes(), answer.as_bytes(), output.as_bytes(), &Comparison::TOKENS, &words)
    }

    #[test]
    fn text_around_the_answer_does_not_count() {
        for (input, answer, output) in [
            ("1 1", "2", "Enter 2 numbers: The sum is 2\n"),
            ("3 4", "7", "The sum of 3 and 4 is 7."),
            ("3 4", "7", "You typed 3 4\n3 + 4 gives 7\nGoodbye"),
            ("3 4", "7", "3 + 4 = 7"),
            ("3 4", "7", "a = b = x = 7"),
            ("3 4", "7", "=== Sums ===\n> > 7cm"),
            ("1 2 3", "3", "Introduza 3 números inteiros\n3 é o maior número\n"),
            ("1 2 3", "3", "1º número -> 2º número -> 3º número -> o maximo é:3"),
            ("5 1", "1\n5", "Number 1: Number 2: Min: 1 Max: 5"),
            ("60", "00:01:00", "Seconds (1-1000)? Time: 00:01:00"),
            ("4", "-4", "Enter a number (0 to quit): -4\nEnter a number (0 to quit): "),
            ("1 5", "min: 1.0, max: 5.0", "How many? min: 1.0, max: 5.0\n"),
            ("4 2", "yes", "Is it a divisor (yes/no)? YES"),
            ("5 2", "no", "No, 2 does not divide 5."),
            ("5", "prime", "5 is prime"),
            ("2", "*\n**", "Rows: *\n**\n"),
        ] {
            assert!(accepts(input, answer, output), "{output}");
        }
    }

    #[test]
    fn another_answer_is_no_text() {
        for (input, answer, output) in [
            ("1 1", "2", "Enter 2 numbers: "),
            ("1 1", "2", "Enter 2 numbers: 0 is the sum"),
            ("3 4", "7", "0 1 2 3 4 5 6 7"),
            ("3 4", "7", "Maybe 3 4 7"),
            ("3 4", "7", "Sum: 3\nSum: 7"),
            ("3 4", "7", "The sum is -7"),
            ("3 4", "7", "The sum is 7.5"),
            ("3 4", "7", "The sum is 17"),
            ("1 2 3", "3", "The largest of 1, 2 and 3 is 2"),
            ("5 5 1", "5", "5\n5"),
            ("3", "1\n2\n3", "Enter N: 0\n1\n2\n3"),
            ("4", "2\n4", "N? 1 is a divisor\n2 is a divisor\n4 is a divisor"),
            ("4 2", "yes", "no\nyes"),
            ("4 2", "yes", "It is yes or no"),
            ("4", "prime", "The number is not prime"),
            ("4", "prime", "It isn't prime"),
            ("7", "7 prime", "7 not prime"),
            ("7", "7 prime", "7 is not a prime"),
            ("9", "Divisible by 3", "Not divisible by 3"),
            ("1", "paper", "rock paper scissors"),
            ("1", "def", "abc def"),
            ("1", "hello world", "hello to the world"),
            ("2", "*\n**", "*\n***"),
            ("2", "", "Result: 0"),
            ("2", "", "some words"),
            ("1", "ola adeus", "ola adeus's"),
            ("1", "ola adeus", "ola adeus\n@"),
            ("1", "1", "1U(@"),
            ("1", "10", "10\u{fffd}"),
            ("1", "10", "It is 10 \u{7f}"),
        ] {
            assert!(!accepts(input, answer, output), "{output}");
        }
    }

    proptest! {
        #[test]
        fn an_output_is_right_for_at_most_one_number(output in "(sum|is|[-:.,=]|[0-3]| | |\n){0,12}") {
            let answers = (-3..=33).filter(|it| accepts("1 2", &it.to_string(), &output));
            prop_assert!(answers.count() <= 1);
        }

        #[test]
        fn a_prompt_changes_no_verdict(answer in 0..4u8, printed in prop::collection::vec(0..4u8, 0..3), prompt in "Enter( [0-3])? (é|numbers)[:?][ \n]") {
            let numbers: Vec<String> = printed.iter().map(ToString::to_string).collect();
            let output = prompt + &numbers.join(" ");
            prop_assert_eq!(accepts("1 2", &answer.to_string(), &output), printed == [answer]);
        }
    }
}
