//! Each of the authors' solutions must get the verdict that it is filed under.

use anyhow::Result;
use futures_util::{StreamExt, stream};
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;
use sprague_judge::{Judge, Options, expectation};
use sprague_problem::{Expectation, JurySolution};

use super::{Check, Judged, Verification};

pub async fn judge_all(
    judge: &Judge,
    all_tests: bool,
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
    let all: Vec<&JurySolution> = reference.iter().chain(&problem.solutions).collect();
    let total = all.len();
    let judging = stream::iter(all.into_iter().enumerate()).map(|(at, solution)| async move {
        // Where else a wrong answer fails is cheap to learn. More time-outs would only be slow.
        let all_tests = all_tests
            || expectation::needs_all_tests(&solution.expected)
            || matches!(
                solution.expected,
                Expectation::Verdict(Verdict::WrongAnswer)
                    | Expectation::Scored(Verdict::WrongAnswer, _)
            );
        progress(format!("judging {} ({} of {total})", solution.name, at + 1));
        let run = async |all_tests| {
            judge
                .judge(&solution.source, &Options { all_tests, ..Options::default() }, &|_| ())
                .await
        };
        match run(all_tests).await {
            Ok(first) if expectation::needs_the_rest(&solution.expected, &first) => {
                (solution, run(true).await)
            }
            judgement => (solution, judgement),
        }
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
            found.fault(Check::Solutions, message.trim_end());
        }
        let must_pass = solution.must_be_accepted();
        found.solutions.push(Judged { name, as_expected: unmet.is_none(), judgement, must_pass });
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
    if !found.solutions.is_empty() {
        let judged = count(found.solutions.len(), "solution");
        found.looked(Check::Solutions, format!("{judged} judged as filed"));
    }
    Ok(())
}
