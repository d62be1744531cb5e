//! Each of the authors' solutions must get the verdict that it is filed under.

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};
use sprague_base::cache::Key;
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;
use sprague_judge::{Judge, JudgeError, Judgement, Options, expectation};
use sprague_problem::{Expectation, JurySolution, Problem};

use super::{CACHE_SECTION, Check, Judged, Settings, Verification};

pub fn check_names(problem: &Problem, settings: &Settings) -> Result<()> {
    let reference = problem.reference.iter().map(|source| source.file_name());
    let names: Vec<_> =
        problem.solutions.iter().map(|it| it.name.clone()).chain(reference).collect();
    for part in &settings.solutions {
        ensure!(
            names.iter().any(|name| name.contains(part)),
            "no solution of {} has `{part}` in its name",
            problem.name
        );
    }
    Ok(())
}

/// On as many tests as it takes to tell whether it does as it is filed.
async fn judge_one(
    judge: &Judge,
    solution: &JurySolution,
    all_tests: bool,
) -> Result<Judgement, JudgeError> {
    let JurySolution { source, expected, .. } = solution;
    // Where else a wrong answer fails is cheap to learn. More time-outs would only be slow.
    let all_tests = all_tests
        || expectation::needs_all_tests(expected)
        || matches!(
            expected,
            Expectation::Verdict(Verdict::WrongAnswer)
                | Expectation::Scored(Verdict::WrongAnswer, _)
        );
    let run = async |all_tests, only| {
        judge.judge(source, &Options { all_tests, only, ..Options::default() }, &|_| ()).await
    };
    let mut judgement = run(all_tests, None).await?;
    if expectation::needs_the_rest(expected, &judgement) {
        return run(true, None).await;
    }
    // One failure of the right kind settles a group, and its last tests tend to be its hardest.
    let mut below = usize::MAX;
    loop {
        let open = expectation::tests_that_may_tell(expected, &judge.problem, &judgement);
        let open = open.into_iter().rev().filter(|&at| at < below);
        let more: Vec<usize> = open.take(judge.context.jobs).collect();
        let Some(&lowest) = more.last() else { return Ok(judgement) };
        below = lowest;
        for (result, at) in run(true, Some(more.clone())).await?.tests.into_iter().zip(more) {
            judgement.tests[at] = result;
        }
    }
}

/// A result that is not as filed may be the machine's doing, so it is never kept.
async fn judge_or_recall(
    judge: &Judge,
    solution: &JurySolution,
    settings: &Settings,
    problem_key: Option<Key>,
) -> Result<Judgement, JudgeError> {
    let Some(problem_key) = problem_key else {
        return judge_one(judge, solution, settings.all_tests).await;
    };
    let (cache, JurySolution { source, expected, .. }) = (judge.context.cache(), solution);
    let key = Key::of(&(problem_key, judge.solution_key(source).await?, settings.all_tests));
    let is_met = |it: &Judgement| expectation::unmet(expected, &judge.problem, it).is_none();
    if settings.reuses_results(&judge.problem)
        && let Some(earlier) = cache.load(CACHE_SECTION, key).filter(is_met)
    {
        return Ok(Judgement { solution: source.path.to_string_lossy().into_owned(), ..earlier });
    }
    let judgement = judge_one(judge, solution, settings.all_tests).await?;
    if is_met(&judgement) {
        cache.save(CACHE_SECTION, key, &judgement)?;
    }
    Ok(judgement)
}

pub async fn judge_all(
    judge: &Judge,
    settings: &Settings,
    found: &mut Verification,
    progress: &(dyn Fn(String) + Sync),
) -> Result<()> {
    let problem = &judge.problem;
    let filed = |source: &_| problem.solutions.iter().any(|solution| solution.source == *source);
    let reference =
        problem.reference.clone().filter(|source| !filed(source)).map(|source| JurySolution {
            name: source.file_name(),
            source,
            expected: Expectation::Verdict(Verdict::Accepted),
        });
    let mut all: Vec<&JurySolution> = reference.iter().chain(&problem.solutions).collect();
    let parts = &settings.solutions;
    all.retain(|it| parts.is_empty() || parts.iter().any(|part| it.name.contains(part)));
    let total = all.len();
    let problem_key = if problem.is_native() { None } else { judge.problem_key().await.ok() };
    let judging = stream::iter(all.into_iter().enumerate()).map(|(at, solution)| async move {
        progress(format!("judging {} ({} of {total})", solution.name, at + 1));
        (solution, judge_or_recall(judge, solution, settings, problem_key).await)
    });
    // A second solution keeps the other cores busy while the first one builds.
    let mut judging = judging.buffered(judge.context.jobs.min(2));
    while let Some((solution, judgement)) = judging.next().await {
        let name = solution.name.clone();
        let judgement = match judgement {
            Ok(judgement) => judgement,
            Err(error) => {
                found.warn(Check::Solutions, format!("{name} was not checked: {}", error.cause()));
                continue;
            }
        };
        let unmet = expectation::unmet(&solution.expected, problem, &judgement);
        if let Some(unmet) = &unmet {
            let reason = judgement.message.lines().take(8).collect::<Vec<_>>().join("\n");
            let message = format!("{name}: {unmet}\n{reason}");
            // Nobody has said that a solution which is filed under nothing should even build.
            let is_fault = solution.is_filed() || judgement.verdict == Verdict::JudgeError;
            found.note(is_fault, Check::Solutions, message.trim_end().into());
        }
        let must_pass = solution.must_be_accepted();
        found.solutions.push(Judged {
            name,
            as_expected: unmet.is_none(),
            filed: solution.is_filed(),
            judgement,
            must_pass,
        });
    }
    for folder in &problem.unfiled {
        let advice = "name it for a verdict, such as accepted or wrong_answer";
        found.warn(Check::Solutions, format!("{} was not checked: {advice}", folder.display()));
    }
    if problem.solutions.is_empty() {
        let advice = format!("put some in solutions/{}/accepted and wrong_answer", problem.name);
        found.warn(
            Check::Solutions,
            format!("there are no solutions to try the tests on: {advice}"),
        );
    }
    let filed = found.solutions.iter().filter(|solution| solution.filed).count();
    if filed > 0 {
        found.looked(Check::Solutions, format!("{} judged as filed", count(filed, "solution")));
    }
    Ok(())
}
