//! Works out the time limit of a problem that states none.

use std::time::Duration;

use sprague_base::cache::Key;
use sprague_base::units::show_duration;
use sprague_base::verdict::Verdict;
use sprague_problem::{Inference, JurySolution};

use crate::error::{JudgeError, Result};
use crate::{Judge, Options};

/// The limit under which jury solutions are timed.
const CEILING: Duration = Duration::from_secs(60);

/// Sets `judge.problem.limits.time` where `limits.inference` says how.
pub async fn settle(judge: &mut Judge) -> Result<()> {
    let Some(inference) = judge.problem.limits.inference else { return Ok(()) };
    let usual = std::mem::replace(&mut judge.problem.limits.time, CEILING);
    let slowest = slowest(judge).await?;
    let problem = &mut judge.problem;
    problem.limits.time = slowest.map_or(usual, |slowest| limit(inference, slowest));
    if slowest.is_none() {
        (problem.limits.inference, problem.limits.is_time_guessed) = (None, true);
        problem.warnings.push(format!(
            "there is no time limit, and no accepted solution runs here to infer one from: \
             a solution that needs over {} gets no verdict, unless you give --time-limit",
            show_duration(usual)
        ));
    }
    Ok(())
}

fn limit(Inference { multiplier, resolution }: Inference, slowest: Duration) -> Duration {
    let steps = slowest.mul_f64(multiplier).as_micros().div_ceil(resolution.as_micros()).max(1);
    Duration::from_micros((steps * resolution.as_micros()) as u64)
}

async fn slowest(judge: &Judge) -> Result<Option<Duration>> {
    let (problem, cache) = (&judge.problem, judge.context.cache());
    let (mut problem_key, mut slowest) = (None, None);
    for solution in &problem.solutions {
        let tests: Vec<usize> =
            (0..problem.tests.len()).filter(|&test| solution.bounds_time_limit(test)).collect();
        if tests.is_empty() {
            continue;
        }
        // `verify` names the solutions whose language is not installed.
        let Ok(solution_key) = judge.solution_key(&solution.source).await else { continue };
        if problem_key.is_none() {
            problem_key = Some(judge.problem_key().await?);
        }
        let key = Key::of(&(problem_key, solution_key, &tests));
        let _claim = cache.claim(key).await;
        let time = match cache.load("times", key) {
            Some(time) => time,
            None => match measure(judge, solution, tests).await {
                Ok(time) => cache.save("times", key, &time).map(|()| time)?,
                Err(JudgeError::MissingToolchain(_)) => continue,
                Err(error) => return Err(error),
            },
        };
        slowest = slowest.max(time);
    }
    Ok(slowest)
}

/// `None` where the solution does not build, or never finishes.
async fn measure(
    judge: &Judge,
    solution: &JurySolution,
    tests: Vec<usize>,
) -> Result<Option<Duration>> {
    let all_tests = !solution.must_be_accepted();
    let options = Options { only: Some(tests), all_tests, ..Options::default() };
    let judgement = judge.judge(&solution.source, &options, &|_| ()).await?;
    let mut slowest = None;
    for test in &judgement.tests {
        match test.verdict {
            Verdict::JudgeError => {
                let step = format!("cannot time {} on {}", solution.name, test.name);
                return Err(JudgeError::broken(&test.message).during(step));
            }
            Verdict::TimeLimit => return Ok(None),
            Verdict::Skipped => {}
            _ => slowest = slowest.max(Some(Duration::from_secs_f64(test.cpu_ms / 1000.0))),
        }
    }
    let factor = judge.context.languages().named(&judgement.language)?.time_factor;
    Ok(slowest.map(|time| time.div_f64(factor.unwrap_or(1.0))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_least_multiple_that_leaves_the_margin() {
        let ms = Duration::from_millis;
        for (slowest, multiplier, resolution, expected) in [
            (0, 5.0, 1000, 1000),
            (400, 5.0, 1000, 2000),
            (401, 5.0, 1000, 3000),
            (130, 2.0, 100, 300),
        ] {
            let inference = Inference { multiplier, resolution: ms(resolution) };
            assert_eq!(limit(inference, ms(slowest)), ms(expected));
        }
    }
}
