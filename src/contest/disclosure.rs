//! What a contestant may see of a judgement.

use crate::base::verdict::Verdict;
use crate::judge::{Judgement, TestResult};
use crate::problem::{Checker, Problem};

impl Judgement {
    /// A judgement of all of `problem`'s tests, without the judge's messages, and with each hidden
    /// test reduced to its number, verdict, time and memory, and what the checker wrote for contestants.
    pub fn for_contestant(&self, problem: &Problem) -> Self {
        let shown = |(at, result): (usize, &TestResult)| {
            let test = problem.tests.get(at).filter(|test| test.sample && test.name == result.name);
            let has_jury = |test| {
                problem.interactor.is_some()
                    || matches!(problem.checker_of(test), Checker::Program(_))
            };
            let mut shown = result.clone();
            if test.is_none() {
                shown.name = format!("hidden test {}", at + 1);
            }
            if test.is_none() || result.verdict == Verdict::JudgeError {
                (shown.message, shown.evidence) = (result.feedback.clone(), None);
            } else if matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer)
                && test.is_some_and(has_jury)
            {
                shown.message = result.feedback.clone();
            }
            // A sample's real files are secret where the statement shows something else, or an
            // interactor reads them.
            let secret = problem.interactor.is_some() || test.is_some_and(|it| it.shown.is_some());
            if let Some(evidence) = shown.evidence.as_mut().filter(|_| secret) {
                (evidence.input, evidence.input_bytes) = Default::default();
                if evidence.mismatch.take().is_some() {
                    shown.message.clear();
                }
            }
            shown
        };
        let mut shown =
            Self { tests: self.tests.iter().enumerate().map(shown).collect(), ..self.clone() };
        if self.verdict != Verdict::CompileError {
            shown.message =
                shown.first_failure().map(|test| test.message.clone()).unwrap_or_default();
        }
        shown
    }
}
