//! The tests: legal, distinct, reaching the bounds, rightly answered, and the same every time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use sha2::{Digest, Sha256};
use sprague_base::terminal::count;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Problem, Test};

use super::{Check, Verification};

/// Says whether every test could be made, without which nothing else can be checked.
pub async fn inspect(judge: &Judge, found: &mut Verification) -> Result<bool> {
    let problem = &judge.problem;
    let mut programs = ProblemPrograms::new(judge);
    let mut coverage = problem.grammar.as_ref().map(|grammar| grammar.coverage());
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut usable = true;
    for (index, test) in problem.tests.iter().enumerate() {
        let input = match programs.input(test).await {
            Ok(input) => input,
            Err(error) => return found.failed(Check::Inputs, error).map(|()| false),
        };
        match programs.rejection_reason(test, &input).await {
            Ok(None) => {}
            Ok(Some(reason)) => {
                found.fault(Check::Inputs, format!("{} is not legal: {reason}", test.name))
            }
            Err(JudgeError::MissingToolchain(missing)) => {
                found.warn(Check::Inputs, format!("not checked: {missing}"))
            }
            Err(error) => found.failed(Check::Inputs, error)?,
        }
        if let Some(coverage) = &mut coverage {
            coverage.record(&input.read()?);
        }
        let earlier = *seen.entry((input.hash()?, &test.args, &test.files)).or_insert(index);
        if earlier != index {
            duplicate(problem, earlier, index, found);
        }
        if usable && let Err(error) = answer(&mut programs, test, &input, found).await {
            found.failed(Check::Answers, error)?;
            usable = false;
        }
    }
    let validated =
        |test: &Test| !test.validators.as_deref().unwrap_or(&problem.validators).is_empty();
    if problem.grammar.is_some()
        || problem.mode.signature().is_some()
        || problem.tests.iter().any(validated)
    {
        let verb = if problem.tests.len() == 1 { "is" } else { "are" };
        found.looked(Check::Inputs, format!("{} {verb} legal", count(problem.tests.len(), "test")));
    } else {
        found.warn(
            Check::Inputs,
            "nothing says what a legal input is: add a grammar or a validator",
        );
    }
    let hashes = problem.tests.iter().flat_map(|test| &test.sha256).flatten().count();
    if usable && hashes > 0 {
        found.looked(
            Check::Hashes,
            format!("{} are as their authors made them", count(hashes, "file")),
        );
    }
    found.looked(Check::Duplicates, "no test is repeated");
    if let Some(coverage) = coverage {
        found.looked(Check::Bounds, "the tests reach every bound of the grammar");
        for bound in coverage.unreached() {
            found.warn(Check::Bounds, format!("no test has {bound}"));
        }
    }
    if problem.is_native() && problem.reference.is_some() && !problem.mode.is_interactive() {
        found.looked(Check::Answers, "samples and given answers agree with the reference");
    }
    Ok(usable)
}

async fn answer(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    input: &Data,
    found: &mut Verification,
) -> Result<(), JudgeError> {
    let answer = programs.answer(test, input).await?;
    for ((part, data), stated) in
        [("input", input), ("answer", &answer)].into_iter().zip(&test.sha256)
    {
        if let Some(stated) = stated
            && !sha256(data)?.eq_ignore_ascii_case(stated)
        {
            let message = format!(
                "the {part} of {} is not the one that its authors made: its hash differs",
                test.name
            );
            found.warn(Check::Hashes, message);
        }
    }
    if programs.judge.problem.is_native()
        && let Some(disagreement) = programs.disagreement(test).await?
    {
        found.fault(Check::Answers, disagreement);
    }
    Ok(())
}

fn sha256(data: &Data) -> Result<String> {
    Ok(Sha256::digest(data.read()?).iter().map(|byte| format!("{byte:02x}")).collect())
}

fn duplicate(problem: &Problem, first: usize, second: usize, found: &mut Verification) {
    let [a, b] = [first, second].map(|index| &problem.tests[index]);
    let groups = problem.scoring.groups();
    // A test is repeated on purpose to count in two groups, and a draw may hit on anything small.
    let regrouped =
        groups.iter().any(|group| group.tests.contains(&first) != group.tests.contains(&second));
    let drawn = [a, b].iter().any(|test| matches!(test.input, Input::Drawn(_)));
    if !regrouped && !drawn {
        let message = format!("{} is a duplicate of {}: remove one", b.name, a.name);
        found.note(problem.is_native(), Check::Duplicates, message);
    }
}

/// Runs the generators and the reference again, and compares with what they gave before.
pub async fn remake(judge: &Judge, made: Instant, found: &mut Verification) -> Result<()> {
    let problem = &judge.problem;
    let generated = |test: &Test| matches!(test.input, Input::Generated { .. });
    let solved = |test: &Test| {
        !problem.mode.is_interactive()
            && problem.reference.is_some()
            && (test.answer.is_none() || problem.is_native())
    };
    if problem.tests.iter().any(generated) {
        // A generator that is seeded by the clock repeats itself within a second.
        tokio::time::sleep_until((made + Duration::from_secs(1)).into()).await;
    } else if !problem.tests.iter().any(solved) {
        return Ok(());
    }
    let mut programs = ProblemPrograms::new(judge);
    let mut blamed = std::collections::HashSet::new();
    for test in &problem.tests {
        let differing = async {
            let input = programs.input(test).await?;
            if let Input::Generated { generator, .. } = &test.input
                && programs.make_input(test, None).await?.read()? != input.read()?
            {
                return Ok(Some((
                    format!("the generator {}", generator.file_name()),
                    "use its last argument as the only seed",
                )));
            }
            let unanswered = Test { answer: None, ..test.clone() };
            if solved(test)
                && programs.answer(&unanswered, &input).await?.read()?
                    != programs.solve(test, &input, None).await?.read()?
            {
                return Ok(Some((
                    "the reference".to_owned(),
                    "look for randomness, clocks and the order of hash tables",
                )));
            }
            Ok::<_, JudgeError>(None)
        };
        match differing.await {
            Ok(Some((program, advice))) if blamed.insert(program.clone()) => {
                let message = format!(
                    "{program} is not deterministic: two runs differ on {}; {advice}",
                    test.name
                );
                found.fault(Check::Determinism, message);
            }
            Ok(_) => {}
            Err(error) => return found.failed(Check::Determinism, error),
        }
    }
    found.looked(Check::Determinism, "a second run makes the same tests and answers");
    Ok(())
}
