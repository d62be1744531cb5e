//! Whether a jury solution got what its authors filed it under.

use std::collections::BTreeSet;

use sprague_base::verdict::{Score, Verdict};
use sprague_problem::{Expectation, Group, Outcome, Problem, Rule};

use crate::result::score;
use crate::{Judgement, TestResult};

/// Whether the expectation can be told only from every test, and not from the first failure.
pub fn needs_all_tests(expected: &Expectation) -> bool {
    matches!(expected, Expectation::Rules(_))
}

/// Whether the tests that `judgement` skipped could yet meet an expectation that it does not.
pub fn needs_the_rest(expected: &Expectation, judgement: &Judgement) -> bool {
    let Expectation::Loosely(rule) = expected else { return false };
    !ends_well(rule, judgement)
        && forbidden(rule, judgement.tests.iter()).is_none()
        && judgement.first_failure().is_some()
        && judgement.tests.iter().any(|test| test.verdict == Verdict::Skipped)
}

/// The skipped tests of each group that failed, but not yet in the way that is expected.
pub fn tests_that_may_tell(
    expected: &Expectation,
    problem: &Problem,
    judgement: &Judgement,
) -> Vec<usize> {
    let Expectation::Groups(outcomes) = expected else { return Vec::new() };
    let is_open = |(group, outcome): &(&Group, &Option<Outcome>)| matches!(outcome, Some(it @ Outcome::Fails(_)) if in_group(*it, group, judgement).is_some());
    let open = problem.scoring.groups().iter().zip(outcomes).filter(is_open);
    let tests: BTreeSet<usize> = open.flat_map(|(group, _)| group.tests.clone()).collect();
    let was_judged = judgement.first_failure().is_some();
    tests
        .into_iter()
        .filter(|&at| was_judged && judgement.tests[at].verdict == Verdict::Skipped)
        .collect()
}

/// How a group's tests fall short of `outcome`, if they do.
fn in_group(outcome: Outcome, group: &Group, judgement: &Judgement) -> Option<String> {
    let tests = || group.tests.iter().map(|&at| &judgement.tests[at]);
    let failure = tests().find(|test| test.verdict.is_failure());
    let short = tests().find_map(|test| Some((test, test.share().filter(|&share| share < 1.0)?)));
    let (holds, wanted) = match outcome {
        Outcome::Full => (failure.is_none() && short.is_none(), "full points".into()),
        Outcome::Partial => (failure.is_none() && short.is_some(), "a part of the points".into()),
        Outcome::Short => (failure.is_some() || short.is_some(), "less than full points".into()),
        Outcome::Fails(verdicts) => {
            (tests().any(|it| verdicts.contains(&it.verdict)), either(verdicts))
        }
    };
    let got = match (failure, short) {
        (Some(test), _) => format!("{} on {}", test.verdict, test.name),
        (None, Some((test, share))) => format!("a share of {share} on {}", test.name),
        (None, None) => "full points".into(),
    };
    (!holds).then(|| format!("expected {wanted} in {}, got {got}", group.name))
}

/// What is wrong with `judgement`, if anything.
pub fn unmet(expected: &Expectation, problem: &Problem, judgement: &Judgement) -> Option<String> {
    let Judgement { verdict, score, max_score, .. } = judgement;
    let lenient = problem.scoring.tree().is_some_and(|tree| tree.passing.always);
    match expected {
        // Where the grader accepts everything, as for heuristics, it is enough to earn points.
        Expectation::Verdict(Verdict::Accepted) if lenient && *score > Score::ZERO => None,
        Expectation::Verdict(wanted) => other_verdict(*wanted, judgement).or_else(|| {
            let must_be_full = problem.is_native() && problem.scoring.objective().is_none();
            (wanted.is_accepted() && must_be_full && !judgement.is_full()).then(|| {
                format!("expected a full score, got {score} of {max_score}: if that is meant, list it under `scores`")
            })
        }),
        Expectation::Scored(verdict, wanted) => other_verdict(*verdict, judgement)
            .filter(|_| !(verdict.is_accepted() && lenient && *score > Score::ZERO))
            .or_else(|| (score != wanted).then(|| format!("expected {wanted} points, got {score}"))),
        _ if matches!(verdict, Verdict::CompileError | Verdict::JudgeError) => {
            Some(format!("expected it to be judged, got {verdict}"))
        }
        Expectation::Loosely(rule) if ends_well(rule, judgement) => None,
        Expectation::Loosely(rule) => breach(rule, problem, judgement),
        Expectation::Rules(rules) => rules.iter().find_map(|rule| breach(rule, problem, judgement)),
        Expectation::Groups(outcomes) => {
            let groups = problem.scoring.groups().iter().zip(outcomes);
            let unmet: Vec<_> = groups.filter_map(|(group, outcome)| in_group((*outcome)?, group, judgement)).collect();
            (!unmet.is_empty()).then(|| unmet.join("; "))
        }
        Expectation::Partial => {
            let passes = judgement.groups.iter().any(|group| group.verdict.is_accepted());
            (score == max_score || (*score == Score::ZERO && !passes))
                .then(|| format!("expected some of the points, got {score} of {max_score}"))
        }
    }
}

fn other_verdict(wanted: Verdict, judgement: &Judgement) -> Option<String> {
    let place = judgement.first_failure().map(|test| format!(" on {}", test.name));
    let (verdict, place) = (judgement.verdict, place.unwrap_or_default());
    (verdict != wanted).then(|| format!("expected {wanted}, got {verdict}{place}"))
}

fn ends_well(rule: &Rule, judgement: &Judgement) -> bool {
    let wanted = if rule.required.is_empty() { &rule.permitted } else { &rule.required };
    wanted.contains(&judgement.verdict)
}

fn breach(rule: &Rule, problem: &Problem, judgement: &Judgement) -> Option<String> {
    let covered = judgement.tests.iter().enumerate().filter(|(index, _)| rule.covers(*index));
    let tests = covered.map(|(_, test)| test);
    let place =
        rule.scope.as_ref().map(|scope| format!(" in {}", scope.pattern)).unwrap_or_default();
    if let Some(test) = forbidden(rule, tests.clone()) {
        let permitted = either(&rule.permitted);
        return Some(format!(
            "expected only {permitted}{place}, got {} on {}",
            test.verdict, test.name
        ));
    }
    if !rule.required.is_empty() && !tests.clone().any(|test| rule.required.contains(&test.verdict))
    {
        let got = tests.map(|test| test.verdict).find(|verdict| verdict.is_failure());
        let got = got.unwrap_or(Verdict::Accepted);
        return Some(format!("expected {}{place}, got {got}", either(&rule.required)));
    }
    if let Some(text) = &rule.message
        && !tests.clone().any(|test| test.message.contains(text))
    {
        return Some(format!("expected the checker to say `{text}`{place}"));
    }
    let (low, high) = rule.score?;
    let of_group = |name: &String| {
        let listed = judgement.groups.iter().find(|group| group.name == *name);
        let group = problem.scoring.tree()?.find(name)?;
        score::of_group(group, &judgement.tests).or(listed.map(|group| group.score))
    };
    let scores: Vec<Score> = match &rule.scope {
        None => vec![judgement.score],
        Some(scope) => scope.groups.iter().filter_map(of_group).collect(),
    };
    let score = scores.into_iter().find(|score| !(low..=high).contains(score))?;
    let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
    Some(format!("expected {wanted} points{place}, got {score}"))
}

fn forbidden<'a>(
    rule: &Rule,
    mut tests: impl Iterator<Item = &'a TestResult>,
) -> Option<&'a TestResult> {
    let is_free = |verdict| rule.permitted.is_empty() || verdict == Verdict::Skipped;
    tests.find(|test| !is_free(test.verdict) && !rule.permitted.contains(&test.verdict))
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}
