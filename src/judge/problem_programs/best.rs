//! Under an objective, an output's share is its ratio to the answer.

use sprague_base::printable::printable_bytes;
use sprague_problem::{Data, Test};

use super::ProblemPrograms;
use crate::check::{Award, CheckResult};
use crate::error::{JudgeError, Result};
use crate::testing::output::Output;

impl ProblemPrograms<'_> {
    /// `checked` with its share, if it has a value. With no answer, that value is the best known.
    pub(crate) async fn against_answer(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        checked: CheckResult,
    ) -> Result<CheckResult> {
        let (Some(objective), Some(value)) =
            (self.judge.problem.scoring.objective(), checked.value)
        else {
            return Ok(checked);
        };
        let best = self.value_of_answer(test, input, answer).await?;
        let share = objective.share(value, best.unwrap_or(value));
        Ok(CheckResult { award: Some(Award::Fraction(share)), ..checked })
    }

    /// The answer is an output like any other. An interaction has none, so there it is the number itself.
    async fn value_of_answer(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
    ) -> Result<Option<f64>> {
        let head = printable_bytes(answer.head(4096)?.trim_ascii());
        let fault = if head.is_empty() {
            return Ok(None);
        } else if self.judge.problem.mode.is_interactive() {
            match head.parse::<f64>() {
                Ok(best) if best >= 0.0 && best.is_finite() => return Ok(Some(best)),
                _ => "is not a number from 0 up: give the best known cost or value".into(),
            }
        } else {
            let checked =
                self.ask_checker(test, input, answer, Output::Saved(answer), true).await?;
            match checked.value {
                Some(best) => return Ok(Some(best)),
                None => format!("is rejected: {}", checked.message),
            }
        };
        Err(JudgeError::broken(format!("the answer to {} {fault}", test.name)))
    }
}
