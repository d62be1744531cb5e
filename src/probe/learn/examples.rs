//! The tests that a grammar is learned from.

use anyhow::{Result, anyhow, ensure};
use sprague_base::printable::printable_line;
use sprague_base::units::Size;
use sprague_grammar::learn::{Call, Scalar, Unexplained};
use sprague_judge::ProblemPrograms;
use sprague_problem::signature::{self, Function};
use sprague_problem::{Problem, Test};

use crate::save::{is_from_search, lacks_real_tests};

const MOST_READ: Size = Size::mib(512);
/// Fewer different inputs than this are no whole set of tests.
const ENOUGH_INPUTS: usize = 8;

/// All different, from the smallest on.
pub struct Examples<'a> {
    tests: Vec<&'a Test>,
    pub inputs: Vec<Vec<u8>>,
    /// One for each input, or none.
    pub answers: Vec<Vec<u8>>,
    /// They are the problem's real tests, so they reach its limits.
    pub is_complete: bool,
}

impl<'a> Examples<'a> {
    pub async fn read(
        programs: &mut ProblemPrograms<'a>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (problem, mut made) = (&programs.judge.problem, Vec::new());
        for test in &problem.tests {
            made.push((test, programs.input(test).await?));
        }
        made.sort_by_cached_key(|(_, data)| data.size());
        let (all, mut room) = (made.len(), MOST_READ.0);
        made.retain(|(_, data)| room.checked_sub(data.size().0).map(|left| room = left).is_some());
        ensure!(!made.is_empty(), "it has no test of up to {MOST_READ}");
        if made.len() < all {
            let kept = made.len();
            warnings.push(format!(
                "only the smallest {kept} of {all} tests were read: the limit is {MOST_READ}"
            ));
        }
        let texts = made.iter().map(|(test, data)| Ok((*test, data.read()?)));
        let mut texts = texts.collect::<Result<Vec<_>>>()?;
        // A test that counts in several groups is no more evidence for that.
        texts.sort_by(|a, b| (a.1.len(), &a.1).cmp(&(b.1.len(), &b.1)));
        texts.dedup_by(|a, b| a.1 == b.1);
        let (tests, inputs): (Vec<_>, Vec<_>) = texts.into_iter().unzip();
        ensure!(inputs.iter().any(|it| !it.trim_ascii().is_empty()), "its inputs are empty");
        // What a search has saved was drawn from a guess, and cannot confirm it.
        let written = tests.iter().filter(|test| !is_from_search(&test.name));
        let is_complete = written.count() >= ENOUGH_INPUTS && !lacks_real_tests(problem);
        let answer = |test: &&Test| test.answer.as_ref().filter(|_| !is_complete)?.read().ok();
        let answers = tests.iter().map(answer).collect::<Option<_>>().unwrap_or_default();
        Ok(Self { tests, inputs, answers, is_complete })
    }

    /// It shows the line.
    pub fn error(&self, miss: Unexplained) -> anyhow::Error {
        let mut lines = self.inputs[miss.input].split(|&byte| byte == b'\n');
        let line = lines.nth(miss.line - 1).unwrap_or_default();
        let shown = printable_line(&String::from_utf8_lossy(&line[..line.len().min(100)]));
        let name = &self.tests[miss.input].name;
        anyhow!("in {name}, line {}: {}\n\n    {shown}\n", miss.line, miss.reason)
    }
}

/// A function's entry and then its methods, or none.
pub fn calls(problem: &Problem) -> Vec<Call> {
    let call = |function: &Function| {
        let parameters = function.parameters.iter().map(|parameter| {
            let scalar = match parameter.kind.scalar {
                signature::Scalar::Int | signature::Scalar::Long => Scalar::Integer,
                signature::Scalar::Double => Scalar::Real,
                signature::Scalar::Bool => Scalar::Bool,
                signature::Scalar::String => Scalar::String,
                signature::Scalar::Char => Scalar::Char,
                signature::Scalar::ListNode => Scalar::ListNode,
                signature::Scalar::TreeNode => Scalar::TreeNode,
            };
            (parameter.name.clone(), scalar, parameter.kind.depth)
        });
        let cycle = function.cycle.iter().map(|name| (name.clone(), Scalar::Integer, 0));
        Call { name: function.name.clone(), parameters: parameters.chain(cycle).collect() }
    };
    problem.mode.signature().into_iter().flat_map(|it| it.functions()).map(call).collect()
}
