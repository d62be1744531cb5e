//! What a checker's points or share mean for a test. None that would change a score is dropped.

use sprague_problem::{Checker, Node, Problem, ProblemProgram, Protocol, Test};

use crate::check::{Award, CheckResult};
use crate::error::{JudgeError, Result};

/// What a checker or an interactor said, with its award obeyed. `Err` means that it cannot count.
pub fn settle(problem: &Problem, test: &Test, checked: CheckResult) -> Result<CheckResult> {
    if problem.scoring.objective().is_some() {
        return take_value(checked);
    }
    let checked = points_as_share(problem, test, checked);
    // Only the last pass awards anything.
    if checked.next_input.is_some() || stands(problem, test, &checked)? {
        return Ok(checked);
    }
    Ok(reject(checked, "the checker awards it nothing".into()))
}

/// Under an objective, the number in `score.txt` is no points, but the output's cost or value.
fn take_value(checked: CheckResult) -> Result<CheckResult> {
    let fault = match checked.award {
        _ if !checked.accepted => return Ok(checked),
        Some(Award::Points(value)) if value >= 0.0 && value.is_finite() => {
            return Ok(CheckResult { award: None, value: Some(value), ..checked });
        }
        Some(Award::Points(value)) => {
            format!("writes {value} in score.txt: a ratio needs numbers from 0 up")
        }
        _ => "accepts, but writes no score.txt: under `objective` it must write a cost or value there"
            .into(),
    };
    Err(JudgeError::broken(format!("the checker {fault}")))
}

/// Where tests have no points of their own, those of testlib's `quitp` are a share.
fn points_as_share(problem: &Problem, test: &Test, checked: CheckResult) -> CheckResult {
    match checked.award {
        Some(Award::Points(share))
            if takes_shares(problem) && uses_testlib(problem, test) && !checked.partial =>
        {
            CheckResult { award: Some(Award::Fraction(share)), ..checked }
        }
        _ => checked,
    }
}

fn takes_shares(problem: &Problem) -> bool {
    !problem.scoring.is_pass_fail() && !problem.scoring.takes_points()
}

fn uses_testlib(problem: &Problem, test: &Test) -> bool {
    matches!(
        problem.checker_of(test),
        Checker::Program(ProblemProgram { protocol: Protocol::Testlib, .. })
    )
}

/// For a search for faults: less than a full share is one. Not so under an objective or in a
/// package, whose best solutions may all be heuristics.
pub fn demand_full_share(problem: &Problem, checked: CheckResult) -> CheckResult {
    match checked.award {
        Some(award @ Award::Fraction(share))
            if award.is_short() && problem.is_native() && checked.value.is_none() =>
        {
            reject(checked, format!("the checker gives it a share of only {share}"))
        }
        _ => checked,
    }
}

fn reject(checked: CheckResult, unless_said: String) -> CheckResult {
    let message = if checked.message.is_empty() { unless_said } else { checked.message };
    CheckResult { accepted: false, award: None, message, ..checked }
}

/// `false` means that the award makes the output a wrong answer.
fn stands(problem: &Problem, test: &Test, checked: &CheckResult) -> Result<bool> {
    let Some(award) = checked.award else { return Ok(true) };
    let (scoring, at) = (&problem.scoring, problem.position(&test.name).ok());
    let holds = |rule: fn(&Node, usize) -> bool| {
        scoring.tree().zip(at).is_some_and(|(tree, at)| rule(tree, at))
    };
    let has_points = holds(Node::scores);
    // A sample, or another test on which no points hang.
    let is_free = holds(|tree, at| !tree.pays_for(at));
    let takes_shares = takes_shares(problem);
    let is_testlib = checked.partial || uses_testlib(problem, test);
    let fault = match award {
        Award::Fraction(share) if !(0.0..=1.0).contains(&share) => {
            format!("gives a share of {share}: a share is from 0 to 1")
        }
        Award::Fraction(share) if takes_shares => return Ok(share > 0.0),
        Award::Fraction(1.0) => return Ok(true),
        // testlib's points may stand for anything from a wrong answer to a right one.
        Award::Points(points) if is_testlib && points <= 0.0 && !is_free => return Ok(false),
        Award::Points(_) if takes_shares && !(checked.partial && is_free) => {
            "awards points, but a spec's tests have none of their own: have a `program` or an \
             `interactor` write a share from 0 to 1 in score_multiplier.txt"
                .into()
        }
        Award::Points(_) if checked.partial => return Ok(has_points),
        _ if has_points || is_free || scoring.takes_points() && (is_testlib || at.is_none()) => {
            return Ok(true);
        }
        Award::Points(_) if is_testlib => {
            "awards points, but no test is worth any: give the tests points in a Polygon package, \
             or have it accept or reject"
                .into()
        }
        Award::Points(_) => {
            "writes score.txt for a test that only passes or fails: score the test, or have it \
             accept or reject. In a spec, write a share from 0 to 1 in score_multiplier.txt"
                .into()
        }
        Award::Fraction(_) => {
            "gives a share of a test that only passes or fails: score the test, or have it accept \
             or reject. In a spec, name score_multiplier.txt in the checker's own source file"
                .into()
        }
    };
    Err(JudgeError::broken(format!("the checker {fault}")))
}
