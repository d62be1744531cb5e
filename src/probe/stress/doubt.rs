//! Reasons not to believe the brute force's answer: for all inputs, or for a guessed one.

use std::time::Duration;

use sprague_base::printable::printable_line;
use sprague_base::verdict::Verdict;
use sprague_judge::build::Profile;
use sprague_judge::{Judge, JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Checker, Test};

use super::Stress;
use crate::answers;

/// A sample may be too large for a brute force.
const SAMPLE_TIME: Duration = Duration::from_secs(2);

/// Why an output that differs from the brute force's may be right, and what would settle that.
pub async fn of_answers(stress: &Stress) -> Result<Option<String>, JudgeError> {
    let problem = &stress.judge.problem;
    if !answers::are_comparable(problem) {
        return Ok(None);
    }
    if stress.brute
        && let Some(difference) = sample_difference(&stress.judge).await?
    {
        let other_cause = match problem.checker {
            Checker::Program(_) => "Mend it, or name another --checker",
            _ => {
                "If it is wrong, mend it. If several answers are right, name a --checker, or a \
                 --tolerance for decimals"
            }
        };
        return Ok(Some(format!("the brute force does not reproduce {difference}. {other_cause}")));
    }
    let reason = "the statement allows several answers. Name a --checker that takes any right one, \
        or `--checker tokens` if both programs should give the same";
    Ok(stress.inputs.lacks_checker.then(|| reason.into()))
}

/// The first sample on which the reference prints something that the checker rejects, and why.
async fn sample_difference(judge: &Judge) -> Result<Option<String>, JudgeError> {
    let (mut programs, mut samples) = (ProblemPrograms::new(judge), Vec::new());
    for sample in judge.problem.samples() {
        if let Some(answer) = &sample.answer {
            samples.push((sample, programs.input(sample).await?, answer));
        }
    }
    samples.sort_by_cached_key(|(_, input, _)| input.size());
    for (sample, input, answer) in samples {
        let output =
            match tokio::time::timeout(SAMPLE_TIME, programs.solve(sample, &input, None)).await {
                Err(_) => break,
                Ok(Err(JudgeError::BrokenProblem(_))) => continue,
                Ok(output) => output?,
            };
        let checked = programs.check(sample, &input, answer, &output).await?;
        if !checked.accepted {
            let message = checked.message.lines().next().unwrap_or_default();
            return Ok(Some(printable_line(&format!("the answer of {} ({message})", sample.name))));
        }
    }
    Ok(None)
}

/// The reference with sanitizers. C and C++ run on past an index or a sum that is out of range, so
/// only these tell that a guessed input is more than it was written for.
pub struct Sanitized<'a>(TestRunner<'a>);

impl<'a> Sanitized<'a> {
    /// `None` if its language has none, or if they object to a sample too.
    pub async fn new(judge: &'a Judge) -> Option<Self> {
        let source = judge.problem.reference.as_ref()?;
        let reference = judge.problem_program(source, "reference").await.ok()?;
        if reference.toolchain.language.debug.0.is_empty() {
            return None;
        }
        let built = judge.context.builder.build(&reference.sources, Profile::Debug).await;
        let mut sanitized = Self(TestRunner::new(judge, built.ok()?.ok()?).await.ok()?);
        for sample in judge.problem.samples() {
            if sanitized.objection(sample).await.is_some() {
                return None;
            }
        }
        Some(sanitized)
    }

    pub async fn objection(&mut self, test: &Test) -> Option<String> {
        let result = self.0.test(test).await.ok()?;
        let name = &self.0.runner.program.name;
        (result.verdict == Verdict::RunTimeError)
            .then(|| format!("with sanitizers, {name} fails: {}", result.message))
    }
}
