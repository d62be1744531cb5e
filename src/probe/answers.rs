//! Kinds of answer, and outputs that need no program.

use sprague_base::printable::printable_bytes;
use sprague_judge::{JudgeError, ProblemPrograms};
use sprague_problem::{Checker, Data, Test};

/// An answer's first word if that is short, as `YES` and `-1` are. It is safe to print.
pub fn kind(answer: &[u8]) -> Option<String> {
    let first =
        answer.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
    (first.len() <= 20).then(|| printable_bytes(first))
}

/// An answer that is accepted on all of `tests`, if one of the first few is.
pub async fn constant(
    programs: &mut ProblemPrograms<'_>,
    tests: &[&Test],
) -> Result<Option<Data>, JudgeError> {
    let problem = &programs.judge.problem;
    if problem.mode.is_interactive()
        || problem.mode.is_submit_answer()
        || problem.mode.max_passes() > 1
    {
        return Ok(None);
    }
    let candidates = if matches!(problem.checker, Checker::Program(_)) { 3 } else { 1 };
    'candidates: for own in tests.iter().take(candidates) {
        let input = programs.input(own).await?;
        let output = programs.answer(own, &input).await?;
        for test in tests {
            let input = programs.input(test).await?;
            let answer = programs.answer(test, &input).await?;
            match programs.check(test, &input, &answer, &output).await {
                Ok(checked) if checked.accepted && checked.award.is_none() => {}
                Ok(_) | Err(JudgeError::BrokenProblem(_)) => continue 'candidates,
                Err(error) => return Err(error),
            }
        }
        return Ok(Some(output));
    }
    Ok(None)
}
