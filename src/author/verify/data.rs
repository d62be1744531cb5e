//! The tests: legal, distinct, reaching the bounds, rightly answered, and the same every time.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::{join, join_all};
use sha2::{Digest, Sha256};
use sprague_base::terminal::count;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Origin, Problem, Test};

use super::{Check, Verification};

/// Starts the warning about a program that lacks its toolchain.
pub const NOT_CHECKED: &str = "not checked";
/// Of another tool's tests, only about so many are made a second time.
const REMADE: usize = 8;

/// A test's input, and why it is not legal.
type Validated = Result<(Data, Result<Option<String>, JudgeError>), JudgeError>;

async fn validate(programs: &mut ProblemPrograms<'_>, test: &Test) -> Validated {
    let input = programs.input(test).await?;
    let rejection = programs.rejection_reason(test, &input).await;
    Ok((input, rejection))
}

/// Makes the tests with all the jobs. It stops at the first whose input or answer cannot be made.
async fn make_all(judge: &Judge) -> Vec<Validated> {
    let (tests, next) = (&judge.problem.tests, AtomicUsize::new(0));
    let job = async || {
        let (mut programs, mut done) = (ProblemPrograms::new(judge), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(test) = tests.get(at) else { return done };
            let validated = validate(&mut programs, test).await;
            if !matches!(&validated, Ok((input, _)) if programs.answer(test, input).await.is_ok()) {
                next.fetch_max(tests.len(), Ordering::Relaxed);
            }
            done.push((at, validated));
        }
    };
    // While the first job waits for the generator, the others would wait for it too.
    let build_ahead = async {
        let problem = &judge.problem;
        let validators = problem.validators.iter().map(|it| &it.source);
        for source in validators.chain(&problem.reference).filter(|_| judge.context.jobs > 1) {
            drop(judge.problem_program(source, "program").await);
        }
    };
    let (done, ()) = join(join_all((0..judge.context.jobs).map(|_| job())), build_ahead).await;
    let mut done: Vec<_> = done.into_iter().flatten().collect();
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, validated)| validated).collect()
}

/// Says whether every test could be made, without which nothing else can be checked.
pub async fn inspect(judge: &Judge, found: &mut Verification) -> Result<bool> {
    let problem = &judge.problem;
    let mut programs = ProblemPrograms::new(judge);
    let mut coverage = problem.grammar.as_ref().map(|grammar| grammar.coverage());
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut usable = true;
    let mut made = make_all(judge).await.into_iter();
    for (index, test) in problem.tests.iter().enumerate() {
        let validated = match made.next() {
            Some(validated) => validated,
            None => validate(&mut programs, test).await,
        };
        let (input, rejection) = match validated {
            Ok(validated) => validated,
            Err(error) => return found.failed(Check::Inputs, error).map(|()| false),
        };
        match rejection {
            Ok(None) => {}
            Ok(Some(reason)) => {
                found.fault(Check::Inputs, format!("{} is not legal: {reason}", test.name))
            }
            Err(JudgeError::MissingToolchain(missing)) => {
                found.warn(Check::Inputs, format!("{NOT_CHECKED}: {missing}"))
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
    // A package includes one folder's test in another under its own name.
    let included = problem.origin == Origin::Kattis
        && a.name.rsplit('/').next() == b.name.rsplit('/').next()
        && b.name.matches('/').count() > 1;
    if !regrouped && !drawn && !included {
        let message = format!("{} is a duplicate of {}: remove one", b.name, a.name);
        found.note(problem.is_native(), Check::Duplicates, message);
    }
}

/// Some of the smaller half of the tests, and at least one of each generator's.
async fn cheap_sample<'a>(programs: &mut ProblemPrograms<'a>) -> Result<Vec<&'a Test>> {
    let mut sized = Vec::new();
    for test in &programs.judge.problem.tests {
        sized.push((programs.input(test).await?.size(), test));
    }
    sized.sort_by_key(|(size, _)| *size);
    let smaller = sized.len().div_ceil(2).max(REMADE);
    let mut seen = HashSet::new();
    let is_chosen = |&(at, test): &(usize, &Test)| {
        let is_first = matches!(&test.input, Input::Generated { generator, .. } if seen.insert(generator.clone()));
        is_first || at < smaller && at % smaller.div_ceil(REMADE) == 0
    };
    let tests = sized.into_iter().map(|(_, test)| test).enumerate();
    Ok(tests.filter(is_chosen).map(|(_, test)| test).collect())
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
    let mut blamed = HashSet::new();
    let chosen = match problem.is_native() {
        true => problem.tests.iter().collect(),
        false => cheap_sample(&mut programs).await?,
    };
    for &test in &chosen {
        let differing = async {
            let input = programs.input(test).await?;
            if let Input::Generated { generator, .. } = &test.input
                && programs.make_input(test, None).await?.read()? != input.read()?
            {
                return Ok(Some((
                    format!("the generator {}", generator.file_name()),
                    "take its only seed from its arguments",
                )));
            }
            let unanswered = Test { answer: None, generated_answer: None, ..test.clone() };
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
                // CMS and Terry keep each input that is made, so nothing there asks for a seed.
                let is_kept = matches!(problem.origin, Origin::Cms | Origin::Terry);
                found.note(!is_kept, Check::Determinism, message);
            }
            Ok(_) => {}
            Err(error) => return found.failed(Check::Determinism, error),
        }
    }
    let some = if chosen.len() < problem.tests.len() {
        format!(", of the {} tried", chosen.len())
    } else {
        String::new()
    };
    found
        .looked(Check::Determinism, format!("a second run makes the same tests and answers{some}"));
    Ok(())
}
