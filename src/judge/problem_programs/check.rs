//! Gives an output to whichever kind of checker its test has.

use std::io::Read;
use std::path::PathBuf;

use sprague_base::printable::printable;
use sprague_problem::{Checker, Comparison, Data, Problem, Signature, Test};

use super::ProblemPrograms;
use crate::check::{CheckResult, compare, lines, unordered};
use crate::error::{JudgeError, Result};
use crate::program::{RunOptions, save_to};
use crate::testing::awards;
use crate::testing::output::Output;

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
    pub(crate) async fn check_pass(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        output: Output<'_>,
        is_first_pass: bool,
    ) -> Result<CheckResult> {
        let checked = self.ask_checker(test, input, answer, output, is_first_pass).await?;
        match checked.value {
            Some(_) => Box::pin(self.against_answer(test, input, answer, checked)).await,
            None => Ok(checked),
        }
    }

    pub(super) async fn ask_checker(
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
            checker @ (Checker::Lines | Checker::ByAnswers { .. }) => {
                let (by_lines, expected) = (checker.compares_lines(), answer.open()?);
                let check = move |got: &mut dyn Read| match by_lines {
                    true => lines(expected, got),
                    false => compare(expected, got, &Comparison::default()),
                };
                output.read_with(check).await?.map(Into::into)
            }
            Checker::UnorderedLines => {
                let expected = answer.open()?;
                output.read_with(move |got| unordered(expected, got)).await?
            }
            Checker::Value(signature, leeway) => {
                let (calls, answer) = (calls(signature, input)?, answer.read()?);
                signature.check_answer(&calls, &answer).map_err(|fault| {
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
                got.map(|got| match signature.compare(&calls, &answer, &got, *leeway) {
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
                    Some(())
                        if let Some(fault) = bad_nodes(problem, input, runner.output_path())? =>
                    {
                        Some(CheckResult::rejected(printable(&fault)))
                    }
                    Some(()) => {
                        let options = RunOptions::problem_program(&problem.limits);
                        let options =
                            runner.hand_over(options, input, answer, false, &checker.args)?;
                        Some(awards::settle(problem, test, runner.check(&options).await?)?)
                    }
                    None => None,
                }
            }
        };
        Ok(checked.unwrap_or_default())
    }
}

/// As much of `input` as it takes to read an answer.
fn calls(signature: &Signature, input: &Data) -> Result<Vec<u8>> {
    Ok(if signature.is_class() { input.read()? } else { Vec::new() })
}

/// What is wrong with the lists or trees in an output. No checker program should have to expect a cycle.
fn bad_nodes(problem: &Problem, input: &Data, output: PathBuf) -> Result<Option<String>> {
    let has_nodes = |it: &&Signature| it.answer_types().any(|kind| kind.scalar.is_node());
    let Some(signature) = problem.mode.signature().filter(has_nodes) else { return Ok(None) };
    Ok(signature.check_answer(&calls(signature, input)?, &Data::Raw(output).read()?).err())
}
