//! A checker or interactor must accept the answer, and reject nonsense without crashing.

use anyhow::Result;
use sprague_judge::check::CheckResult;
use sprague_judge::program::RunOptions;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Checker, Data, Test};

use super::{Check, Verification};

const TESTS: usize = 8;

const NONSENSE: [(&str, &[u8]); 4] = [
    ("an empty output", b""),
    ("garbage text", b"zq#! what ~~ (){\n-- ?? xyzzy\n"),
    ("garbage that is not text", b"\xff\xfe\x00\x01\x80 \x1b[2J\xc3\n"),
    ("garbage numbers", b"-99999999999999999999999999 1e999 nan\n"),
];

pub async fn probe(judge: &Judge, found: &mut Verification) -> Result<()> {
    let problem = &judge.problem;
    let role = match (problem.mode.interactor(), &problem.checker) {
        // A manager reads only its pipes, so the wrong solutions are what tries it.
        (Some(_), _) if problem.mode.communication().is_some() => return Ok(()),
        (Some(_), _) => "interactor",
        (None, Checker::Program(_)) => "checker",
        (None, _) => return Ok(()),
    };
    let mut programs = ProblemPrograms::new(judge);
    let mut untried = NONSENSE.to_vec();
    for test in problem.tests.iter().step_by(problem.tests.len().div_ceil(TESTS)) {
        let input = programs.input(test).await?;
        let answer = programs.answer(test, &input).await?;
        let blank = role == "checker" && answer.head(4096)?.trim_ascii().is_empty();
        if role == "checker" && problem.is_native() && (problem.needs_answers() || !blank) {
            match programs.check(test, &input, &answer, &answer).await {
                Ok(CheckResult { accepted: true, .. }) => {}
                Ok(CheckResult { message, .. }) => {
                    found.fault(
                        Check::Checker,
                        format!("the checker rejects the answer to {}: {message}", test.name),
                    );
                }
                Err(error) => return found.failed(Check::Checker, error),
            }
        }
        for (kind, bytes) in std::mem::take(&mut untried) {
            // A published package has been through its contest, so its oddities are only advice.
            let (fault, message) =
                match try_output(&mut programs, test, &input, &answer, Data::inline(bytes)).await {
                    Ok(checked)
                        if !checked.is_full()
                            || checked.next_input.is_some()
                            || bytes.is_empty() && blank && problem.needs_answers() =>
                    {
                        untried.push((kind, bytes));
                        continue;
                    }
                    Ok(_) => (true, format!("the {role} accepts {kind} on {}", test.name)),
                    // Few checkers expect bytes that are not text, and no verdict is wrong for it.
                    Err(JudgeError::BrokenProblem(cause)) => {
                        (bytes.is_ascii(), format!("given {kind} on {}, {cause}", test.name))
                    }
                    Err(error) => return Err(error.into()),
                };
            found.note(fault && problem.is_native(), Check::Checker, message);
        }
    }
    found.looked(Check::Checker, format!("the {role} rejects empty and garbage output"));
    Ok(())
}

async fn try_output(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    input: &Data,
    answer: &Data,
    output: Data,
) -> Result<CheckResult, JudgeError> {
    let problem = &programs.judge.problem;
    let Some(interactor) = problem.mode.interactor() else {
        return programs.check(test, input, answer, &output).await;
    };
    let checker_runner = programs.checker_runner(interactor, "interactor").await?;
    checker_runner.start_test()?;
    let args = test.args_for(interactor);
    let options = checker_runner.hand_over(
        RunOptions::problem_program(&problem.limits),
        input,
        answer,
        true,
        args,
    )?;
    let (run, ()) = checker_runner.runner.run(&options, &output, |_| ()).await?;
    checker_runner.result_of(&run, "interactor")
}
