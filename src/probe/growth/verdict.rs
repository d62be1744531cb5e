//! What a search proves: only a run on a stated or confirmed input blames a solution, or clears it.

use serde::Serialize;

use super::Growth;
use super::curve::CLEAR_COST_MS;
use super::search::Search;
use super::timer::{Ending, Run};
use super::view::number;
use crate::learn::{InputRange, Widened, WideningKind};

/// A prediction beyond the runs counts only if it is within a limit by this factor.
const MARGIN: f64 = 2.0;
/// A loop that never ends is ruled out if smaller inputs foretell this share of a limit.
const FORETOLD_SHARE: f64 = 0.25;

const STATE_THE_RULE: &str = "if that input breaks a rule of the statement, give the rule with \
    --constraints or --input; if not, add it as a test with --save";

/// Why `growth` cannot tell, and the one thing that would settle it.
#[derive(Serialize)]
pub struct Undecided {
    pub reason: String,
    pub remedy: String,
}

fn undecided(reason: impl Into<String>, remedy: &str) -> Result<bool, Undecided> {
    Err(Undecided { reason: reason.into(), remedy: remedy.into() })
}

pub fn decide(growth: &mut Growth, search: &Search, range: &InputRange) {
    if let Some(run) = search.timer.failed.as_ref().or(search.failure())
        && run.ending != Ending::OutOfTime
    {
        growth.warnings.push(format!("{} {}", growth.solution, failure_of(run, search)));
    }
    if growth.cases > 1 && search.top().is_some_and(|run| run.candidate.extents.is_cut_short) {
        let warning =
            "nothing limits the total size of the cases, so they were kept to 5 million values";
        growth.warnings.push(warning.into());
    }
    if let Some(rule) = range.unmet.first() {
        growth.warnings.push(format!("the inputs may break a rule of the statement: {rule}"));
    }
    match fits(growth, search, range) {
        Ok(fits) => growth.fits = Some(fits),
        Err(undecided) => growth.undecided = Some(undecided),
    }
}

/// A failure on an input that breaks a pattern of the samples blames no one, unless it is known to be legal.
pub fn name_assumption(growth: &mut Growth, search: &Search, range: &InputRange) {
    let Some(slowest) = growth.slowest.as_ref().filter(|_| !search.trusts_inputs()) else { return };
    let Err(fault) = range.scalable.validate(&slowest.input) else { return };
    growth.fits = None;
    growth.undecided = Some(match range.needed_by(&slowest.input) {
        Some(Widened { id, assumes, .. }) => Undecided {
            reason: format!("that input assumes that {assumes}; on others, the solution fits"),
            remedy: format!("add --confirm {id} if the statement allows that, or else --deny {id}"),
        },
        None => Undecided {
            reason: format!("that input breaks a pattern of the samples: {}", fault.message),
            remedy: STATE_THE_RULE.into(),
        },
    });
}

fn fits(growth: &Growth, search: &Search, range: &InputRange) -> Result<bool, Undecided> {
    if !range.size.is_known() {
        let remedy = "give the statement's limits with --constraints, as in \"1 <= n <= 2*10^5\"";
        return undecided("the largest size is a guess", remedy);
    }
    if search.failure().is_some() {
        if let Some(rule) = range.unmet.first().filter(|_| !search.trusts_inputs()) {
            let remedy = "if that input keeps the rule, add --confirm rules; if not, give a grammar with --input";
            return undecided(
                format!("that input may break a rule of the statement: {rule}"),
                remedy,
            );
        }
        if is_over_a_limit(growth, search) {
            return Ok(false);
        }
        let reason = "smaller inputs of that shape cost little, so it may loop for ever on a \
            guessed input that is not legal";
        return undecided(reason, STATE_THE_RULE);
    }
    if search.timer.failed.is_some() {
        return undecided("it crashed on a guessed input, which may not be legal", STATE_THE_RULE);
    }
    if search.slowest.is_none() {
        let objection = search.timer.objection.as_deref().unwrap_or_default();
        let reason = format!("the validator rejects each large input that was drawn: {objection}");
        return undecided(reason, "give a grammar that has that rule with --input");
    }
    // A pattern of the samples, such as one list of names, may pin a size that is stated to be larger.
    if growth.size.is_none() && range.widenings.iter().any(|it| it.kind == WideningKind::Pattern) {
        let reason = "nothing grows in the inputs that keep the samples' patterns";
        return undecided(reason, "give the grammar with --input");
    }
    let is_within = |predicted: Option<f64>, limit: f64| predicted.map(|it| it * MARGIN <= limit);
    let is_safe = is_within(growth.predicted_ms, growth.time_limit_ms) == Some(true)
        && is_within(growth.predicted_memory_kib, growth.memory_limit_kib as f64) != Some(false);
    if growth.measured || is_safe {
        return Ok(true);
    }
    let reason = format!("no input of size {} could be drawn", number(growth.largest));
    undecided(reason, "write one, and add it as a test")
}

/// Whether a run failed, and not just because its input may make no sense.
pub fn is_over_a_limit(growth: &Growth, search: &Search) -> bool {
    search.failure().is_some_and(|run| {
        search.trusts_inputs() || search.has_ended || is_foretold(run, growth, search)
    })
}

/// Whether the cost rises towards the limit, as work does and an endless loop does not.
fn is_foretold(run: &Run, growth: &Growth, search: &Search) -> bool {
    // The curve is that of a shape, and says nothing of this input.
    if run.candidate.is_refined {
        return run.ending == Ending::OutOfTime && search.refined_ms >= CLEAR_COST_MS;
    }
    search.curve.as_ref().is_some_and(|curve| match run.ending {
        Ending::OutOfTime => curve.foretold_ms() >= growth.time_limit_ms * FORETOLD_SHARE,
        _ => curve.foretold_kib() >= growth.memory_limit_kib as f64 * FORETOLD_SHARE,
    })
}

/// As in "gets RTE: segmentation fault, at n = 10^5 on random values".
fn failure_of(run: &Run, search: &Search) -> String {
    let (shapes, candidate) = (&search.timer.shapes, &run.candidate);
    let scales = shapes.scales(&candidate.extents);
    let at = scales.first().map(|it| format!(" at {} = {}", it.name, number(it.most)));
    let what = if let Ending::Crashed(how) = &run.ending { how } else { "runs out of memory" };
    format!("{what},{} on {}", at.unwrap_or_default(), candidate.describe(shapes))
}
