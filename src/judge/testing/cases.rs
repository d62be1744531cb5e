//! Tells which case of an input a wrong answer belongs to.

use sprague_base::units::Size;
use sprague_grammar::Grammar;
use sprague_problem::{Data, Problem};

use crate::Judge;
use crate::result::{Evidence, FailedCase};
use crate::testing::assess;

/// Splitting holds the input and the answer in memory.
const MOST_SPLIT: Size = Size::mib(8);

/// Gives a grammar for an input of a problem that has none, from the input and how many cases its answer has.
pub type GuessLayout = fn(&Problem, &[u8], usize) -> Option<Grammar>;

impl Judge {
    /// Adds the case to `evidence`, if the answer has a line or a `Case` heading for each.
    pub fn find_case(
        &self,
        grammar: Option<&Grammar>,
        guess_layout: GuessLayout,
        input: &Data,
        answer: &Data,
        evidence: &mut Evidence,
    ) -> Option<()> {
        let line = evidence
            .mismatch
            .as_ref()
            .filter(|_| input.size().max(answer.size()) <= MOST_SPLIT)?
            .expected
            .line as usize;
        let (input, answer) = (input.read().ok()?, answer.read().ok()?);
        let lines = || answer.trim_ascii_end().split(|&byte| byte == b'\n');
        let has_headings = answer.starts_with(b"Case ");
        let starts_case = |line: &&[u8]| !has_headings || line.starts_with(b"Case ");
        lines().nth(line.checked_sub(1)?)?;
        let number = lines().take(line).filter(starts_case).count();
        let count = lines().filter(starts_case).count();
        let cases = match grammar {
            _ if count < 2 => return None,
            Some(grammar) => grammar.cases(&input)?,
            None => guess_layout(&self.problem, &input, count)?.cases(&input)?,
        };
        evidence.case = Some(FailedCase {
            number,
            count,
            input: assess::clipped(cases.get(number - 1).filter(|_| cases.len() == count)?),
        });
        Some(())
    }
}
