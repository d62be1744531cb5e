//! The time limit must leave room above the right solutions, and below the slow ones.

use std::time::Duration;

use sprague_base::units::{milliseconds, show_duration};
use sprague_base::verdict::Verdict;
use sprague_judge::{Judge, TestResult};

use super::{Check, Judged, Verification};

/// What must pass takes at most half of the limit, and what must not, this much more than it.
const ROOM_ABOVE: f64 = 2.0;
const ROOM_BELOW: f64 = 1.4;

pub fn weigh(judge: &Judge, found: &mut Verification) {
    let limit = judge.problem.limits.time;
    let longest = |solution: &Judged| {
        let tests = solution.judgement.tests.iter();
        Some((tests.map(TestResult::cpu).max()?, solution.name.clone()))
    };
    let passing = found.solutions.iter().filter(|solution| {
        // One that was stopped has no time of its own.
        solution.must_pass
            && longest(solution).is_some_and(|(time, _)| time < limit.mul_f64(ROOM_BELOW))
    });
    let Some((slowest, name)) = passing.filter_map(longest).max() else { return };
    let slow = found.solutions.iter().filter(|solution| {
        solution.filed && !solution.must_pass && solution.judgement.verdict == Verdict::TimeLimit
    });
    // One that only sleeps says nothing about the limit.
    let narrow = slow
        .filter_map(longest)
        .filter(|(time, _)| (limit..limit.mul_f64(ROOM_BELOW)).contains(time))
        .min();

    let least = slowest.mul_f64(ROOM_ABOVE);
    let most = narrow.as_ref().map(|(time, _)| time.div_f64(ROOM_BELOW + 0.1));
    let suggested = match most {
        Some(most) => Some(round_down(most)).filter(|&most| most >= least),
        None => Some(round_up(least.mul_f64(1.25))),
    };
    found.suggested_time_limit_ms = suggested.map(milliseconds);
    let advice = suggested
        .map_or("no limit has room on both sides, so make the tests larger".into(), |time| {
            format!("suggested time limit: {}", show_duration(time))
        });
    let (shown, took) = (show_duration(limit), show_duration(slowest));
    found.looked(
        Check::TimeLimit,
        format!("the time limit of {shown} has room: {name} takes {took}; {advice}"),
    );
    if least > limit {
        let message = format!("{name} takes {took}, over half the time limit of {shown}; {advice}");
        found.warn(Check::TimeLimit, message);
    }
    if let Some((time, name)) = narrow {
        let message = format!(
            "{name} takes {}, only just over the time limit of {shown}; {advice}",
            show_duration(time)
        );
        found.warn(Check::TimeLimit, message);
    }
}

fn round_up(time: Duration) -> Duration {
    Duration::from_millis(time.as_millis().div_ceil(500).max(1) as u64 * 500)
}

fn round_down(time: Duration) -> Duration {
    Duration::from_millis((time.as_millis() / 100).max(1) as u64 * 100)
}
