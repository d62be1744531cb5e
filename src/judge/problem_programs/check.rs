//! Gives an output to whichever kind of checker its test has.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use sprague_base::printable::printable;
use sprague_problem::{Checker, Comparison, Data, Problem, Signature, Test};

use super::ProblemPrograms;
use crate::check::{
    AnswerWords, CheckResult, MAX_PROMPTED, compare, has_words, lines, prompts, unordered,
};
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
            &Checker::Prompts(rules) => {
                let expected = answer.open()?;
                let check = move |got: &mut dyn Read| {
                    let mut head = Vec::new();
                    got.take(MAX_PROMPTED as u64 + 1).read_to_end(&mut head)?;
                    Ok((compare(expected, head.chain(got), &rules)?, head))
                };
                match output.read_with(check).await? {
                    Some((Some(_), head))
                        if self.has_extra_text(input, answer, &head, &rules).await? =>
                    {
                        Some(CheckResult::accepted())
                    }
                    checked => checked.map(|(mismatch, _)| mismatch.into()),
                }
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

    /// Whether `output` has the answer's tokens once its prompts are taken away, and only then.
    pub(crate) async fn has_extra_text(
        &mut self,
        input: &Data,
        answer: &Data,
        output: &[u8],
        rules: &Comparison,
    ) -> Result<bool> {
        if output.len() > MAX_PROMPTED || answer.size().0 > 4 * output.len() as u64 {
            return Ok(false);
        }
        let (answer, none) = (answer.read()?, AnswerWords::default());
        if !has_words(output) && !output.iter().any(|byte| b":=>?".contains(byte)) {
            return Ok(false);
        }
        let input = input.head(MAX_PROMPTED as u64)?;
        Ok(prompts(&input, &answer, output, rules, &none)
            && compare(&answer[..], output, rules)?.is_some()
            && (!has_words(&answer)
                || prompts(&input, &answer, output, rules, &*Box::pin(self.answer_words()).await?)))
    }

    async fn answer_words(&mut self) -> Result<Arc<AnswerWords>> {
        const TESTS: usize = 24;
        let judge = self.judge;
        let gather = async {
            let mut words = AnswerWords::default();
            for test in judge.problem.tests.iter().take(TESTS) {
                let input = self.input(test).await?;
                words.add(&self.answer(test, &input).await?.head(4096)?);
            }
            Ok::<_, JudgeError>(Arc::new(words))
        };
        Ok(judge.answer_words.get_or_try_init(|| gather).await?.clone())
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
