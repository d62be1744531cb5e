//! Gives an output to whichever kind of checker its test has.

use std::io::Read;

use super::ProblemPrograms;
use crate::base::printable::printable;
use crate::judge::check::{CheckResult, compare};
use crate::judge::error::{JudgeError, Result};
use crate::judge::output::Output;
use crate::judge::program::{RunOptions, save_to};
use crate::problem::{Checker, Data, Test};

impl ProblemPrograms<'_> {
    /// Checks an output that is already there.
    pub async fn check(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        output: &Data,
    ) -> Result<CheckResult> {
        self.check_pass(test, input, answer, Output::Saved(output), true).await
    }

    /// A checker program keeps its notes from one pass of a test to the next.
    pub(in crate::judge) async fn check_pass(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        output: Output<'_>,
        is_first_pass: bool,
    ) -> Result<CheckResult> {
        let problem = &self.judge.problem;
        let checked = match problem.checker_of(test) {
            &Checker::Compare(rules) => {
                let expected = answer.open()?;
                output.read_with(move |got| compare(expected, got, &rules)).await?.map(Into::into)
            }
            Checker::Value(signature, tolerance) => {
                let answer = answer.read()?;
                signature.check_answer(&answer).map_err(|fault| {
                    let name = &test.name;
                    JudgeError::broken(format!(
                        "the answer to {name} does not fit the signature: {fault}"
                    ))
                })?;
                let read_all = |got: &mut dyn Read| {
                    let mut bytes = Vec::new();
                    got.read_to_end(&mut bytes).map(|_| bytes)
                };
                let got = output.read_with(read_all).await?;
                got.map(|got| match signature.compare(&answer, &got, *tolerance) {
                    Ok(()) => CheckResult::accepted(),
                    Err(difference) => CheckResult::rejected(printable(&difference)),
                })
            }
            Checker::Program(checker) => {
                let runner = self.checker_runner(checker, "checker").await?;
                if is_first_pass {
                    runner.start_test()?;
                }
                match output.read_with(save_to(runner.output_path())).await? {
                    Some(()) => {
                        let options = RunOptions::problem_program(&problem.limits);
                        let options =
                            runner.hand_over(options, input, answer, false, &checker.args)?;
                        Some(runner.check(&options).await?)
                    }
                    None => None,
                }
            }
        };
        Ok(checked.unwrap_or_default())
    }
}
