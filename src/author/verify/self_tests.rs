//! The inputs and outputs that a package gives its own validators and checker to try.

use anyhow::Result;
use sprague_base::terminal::count;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::SelfTest;

use super::data::NOT_CHECKED;
use super::{Check, Verification};

pub async fn run(judge: &Judge, found: &mut Verification) -> Result<()> {
    let (mut programs, all) = (ProblemPrograms::new(judge), &judge.problem.self_tests);
    for self_test in all {
        let check = if self_test.output.is_some() { Check::Checker } else { Check::Inputs };
        match fault(&mut programs, self_test).await {
            Ok(None) => {}
            Ok(Some(fault)) => found.fault(check, fault),
            Err(JudgeError::MissingToolchain(missing)) => {
                found.warn(check, format!("{NOT_CHECKED}: {missing}"))
            }
            Err(error) => found.failed(check, error)?,
        }
    }
    let inputs = all.iter().filter(|it| it.output.is_none()).count();
    if inputs > 0 {
        found.looked(
            Check::Inputs,
            format!("the validators reject {}", count(inputs, "invalid input")),
        );
    }
    if all.len() > inputs {
        let outputs = count(all.len() - inputs, "valid or invalid output");
        found.looked(Check::Checker, format!("the checker is right about {outputs}"));
    }
    Ok(())
}

async fn fault(
    programs: &mut ProblemPrograms<'_>,
    self_test: &SelfTest,
) -> Result<Option<String>, JudgeError> {
    let SelfTest { test, output, must_pass } = self_test;
    let (name, input) = (&test.name, programs.input(test).await?);
    let rejection = programs.rejection_reason(test, &input).await;
    let Some(output) = output else {
        return Ok(rejection?.is_none().then(|| format!("no validator rejects {name}")));
    };
    if let Ok(Some(reason)) = rejection {
        return Ok(Some(format!("the input of {name} is not legal: {reason}")));
    }
    let answer = programs.answer(test, &input).await?;
    let checked = programs.check(test, &input, &answer, output).await?;
    Ok(match (checked.accepted, must_pass) {
        (true, false) => Some(format!("the checker accepts {name}")),
        (false, true) => Some(format!("the checker rejects {name}: {}", checked.message)),
        _ => None,
    })
}
