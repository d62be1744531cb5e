//! Kinds of answer, outputs that need no program, and references that contradict themselves.

use sprague_base::printable::printable_bytes;
use sprague_judge::check::Award;
use sprague_judge::{JudgeError, ProblemPrograms};
use sprague_problem::{Checker, Data, Mode, Problem, Protocol, Test};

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
                Ok(checked)
                    if checked.is_full() && !matches!(checked.award, Some(Award::Points(_))) => {}
                Ok(_) | Err(JudgeError::BrokenProblem(_)) => continue 'candidates,
                Err(error) => return Err(error),
            }
        }
        return Ok(Some(output));
    }
    Ok(None)
}

/// Whether the problem's interactor or manager judges with no answer.
pub fn has_deciding_interactor(problem: &Problem) -> bool {
    match &problem.mode {
        Mode::Communication(_) => !problem.can_answer() && !problem.needs_answers(),
        mode => mode.interactor().is_some_and(|one| one.protocol == Protocol::Kattis),
    }
}

/// The reference's answer, or an empty one for an interactor that decides by itself.
pub async fn solve(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    input: &Data,
) -> Result<Data, JudgeError> {
    match has_deciding_interactor(&programs.judge.problem) {
        true => Ok(Data::inline("")),
        false => programs.solve(test, input, None).await,
    }
}

/// The reference's answer from a fresh process, and not from a fork.
pub async fn fresh(programs: &mut ProblemPrograms<'_>, test: &Test) -> Result<Data, JudgeError> {
    let input = programs.input(test).await?;
    let forks = programs.forks.take();
    let answer = programs.solve(test, &input, None).await;
    programs.forks = forks;
    answer
}

/// Whether a reference's output can be held against its own answer.
pub fn are_comparable(problem: &Problem) -> bool {
    problem.reference.is_some() && !problem.mode.is_interactive() && problem.mode.max_passes() == 1
}

/// What to say if the reference gave both `answer` and `other` for `test`, and they cannot both be right.
pub async fn contradiction(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    answer: &Data,
    other: &Data,
) -> Result<Option<String>, JudgeError> {
    if answer.hash()? == other.hash()? {
        return Ok(None);
    }
    let input = programs.input(test).await?;
    let checked = programs.check(test, &input, answer, other).await?;
    let name =
        programs.judge.problem.reference.as_ref().map(|it| it.file_name()).unwrap_or_default();
    Ok((!checked.accepted).then(|| {
        format!(
            "{name} gives two answers to one input ({}). It may use chance, or memory that it never \
             set: mend it, or if both answers are right, give the problem a checker",
            checked.message
        )
    }))
}

/// Runs the reference again on `test`, whose answer it gave. `Err` if it now says otherwise.
pub async fn confirm(programs: &mut ProblemPrograms<'_>, test: &Test) -> Result<(), JudgeError> {
    let Some(answer) = test.answer.as_ref().filter(|_| are_comparable(&programs.judge.problem))
    else {
        return Ok(());
    };
    let again = fresh(programs, test).await?;
    match contradiction(programs, test, answer, &again).await? {
        Some(cause) => Err(broken_on(&cause, &programs.input(test).await?.read()?)),
        None => Ok(()),
    }
}

/// A fault of one of the problem's programs, with the head of the input that shows it.
pub fn broken_on(cause: &str, input: &[u8]) -> JudgeError {
    let head = printable_bytes(&input[..input.len().min(400)]);
    let mut lines: Vec<_> = head.lines().take(12).collect();
    if input.len() > 400 || head.lines().count() > lines.len() {
        lines.push("…");
    }
    JudgeError::BrokenProblem(format!("{cause}\n\nThe input:\n{}", lines.join("\n")))
}
