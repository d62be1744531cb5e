//! From the results of all tests to the scores of groups, and their total.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, bail, ensure};
use sprague_base::printable::printable_bytes;
use sprague_base::verdict::{Score, Verdict};
use sprague_problem::{Combine, Data, Node, Part, Passing, ProblemProgram, Scoring, Worth};

use crate::check::Award;
use crate::error::{JudgeError, Result};
use crate::program::{RunOptions, Runner};
use crate::{GroupResult, Judge, Judgement, TestResult};

/// What a checker's rounding may add to a score.
const SLACK: f64 = 1e-6;

/// Fills in `groups` and `score`. `judgement.tests` has one result for each of the problem's tests.
pub async fn add_up(judge: &Judge, judgement: &mut Judgement) -> Result<()> {
    let Some(tree) = judge.problem.scoring.tree() else { return Ok(()) };
    let mut graded = GraderResults::new();
    // Each round scores one more group that has a grader, from the innermost out.
    let total = loop {
        match evaluate(tree, &judgement.tests, &graded) {
            Ok(total) => break Ok(total),
            Err(Interruption::Fault(error)) => break Err(JudgeError::broken(error)),
            Err(Interruption::Grader { group, program, input }) => {
                match grade(judge, program, input).await {
                    Ok(result) => graded.insert(group, result),
                    Err(error) => break Err(error.during(format!("cannot score {group}"))),
                }
            }
        };
    };
    match total {
        Ok(total) => (judgement.score, judgement.groups) = (Score::new(total.score), total.groups),
        Err(JudgeError::BrokenProblem(cause)) => {
            (judgement.verdict, judgement.message) = (Verdict::JudgeError, cause);
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Scales the problem's own scores to the points that a contest gives it.
pub fn weigh(scoring: &Scoring, judgement: &mut Judgement) {
    let Some(points) = scoring.points() else { return };
    let weighed = |score: Score| score.rescaled(scoring.own_max_score(), points);
    judgement.score = weighed(judgement.score);
    for result in &mut judgement.groups {
        let group = scoring.groups().iter().find(|group| group.name == result.name);
        let most = group.map_or(weighed(result.max_score), |group| group.points);
        result.score = if result.score == result.max_score { most } else { weighed(result.score) };
        result.max_score = most;
    }
}

/// What one group scores by itself, unless that takes a grader.
pub fn of_group(group: &Node, tests: &[TestResult]) -> Option<Score> {
    evaluate(group, tests, &GraderResults::new()).ok().map(|outcome| Score::new(outcome.score))
}

struct NodeResult {
    verdict: Verdict,
    score: f64,
    /// The listed groups within it. Their scores add up to its own.
    groups: Vec<GroupResult>,
}

/// What graders have said, by the group's name.
type GraderResults<'a> = HashMap<&'a str, (Verdict, f64)>;

enum Interruption<'a> {
    Grader { group: &'a str, program: &'a ProblemProgram, input: String },
    Fault(anyhow::Error),
}

fn evaluate<'a>(
    node: &'a Node,
    tests: &[TestResult],
    graded: &GraderResults,
) -> Result<NodeResult, Interruption<'a>> {
    let (mut parts, mut groups, mut stopped) = (Vec::new(), Vec::new(), false);
    for part in &node.parts {
        let outcome = match part {
            Part::Group(inner) if stopped => {
                groups.extend(inner.listed().into_iter().map(|n| result(n, Verdict::Skipped, 0.0)));
                continue;
            }
            Part::Test { .. } if stopped => continue,
            Part::Group(inner) => evaluate(inner, tests, graded)?,
            Part::Test { index, worth } => {
                let test = &tests[*index];
                let score = points(test, *worth).with_context(|| format!("on {}", test.name));
                NodeResult {
                    verdict: test.verdict,
                    score: score.map_err(Interruption::Fault)?,
                    groups: Vec::new(),
                }
            }
        };
        stopped = node.stops && !outcome.verdict.is_accepted();
        parts.push((outcome.verdict, outcome.score));
        groups.extend(outcome.groups);
    }

    let scores: Vec<f64> = parts.iter().map(|(_, score)| *score).collect();
    let (own, score) = match (&node.combine, graded.get(&*node.name)) {
        (Combine::Grader(_), Some(&result)) => result,
        (Combine::Grader(program), None) => {
            return Err(Interruption::Grader {
                group: &node.name,
                program,
                input: grader_input(&parts),
            });
        }
        (combine, _) => {
            let verdicts: Vec<Verdict> = parts.iter().map(|(verdict, _)| *verdict).collect();
            let whole =
                || node.max.unwrap_or(0.0) * node.share(|at| tests[at].share().unwrap_or(0.0));
            (verdict(node.passing, &verdicts), combine.apply(&scores).unwrap_or_else(whole))
        }
    };
    let blocker = node.after.iter().map(|&test| tests[test].verdict).find(|v| v.is_failure());
    let void = blocker.is_some() || (node.forfeits && !own.is_accepted());
    let verdict = blocker.filter(|_| !own.is_failure()).unwrap_or(own);
    let score = if void { 0.0 } else { score };
    if !node.adds_up_groups() {
        groups = vec![result(node, verdict, score)];
    } else if void {
        groups.iter_mut().for_each(|group| group.score = Score::ZERO);
    }
    Ok(NodeResult { verdict, score, groups })
}

fn result(node: &Node, verdict: Verdict, score: f64) -> GroupResult {
    let (score, max_score) = (Score::new(score), Score::new(node.max.unwrap_or(0.0)));
    GroupResult { name: node.name.clone(), verdict, score, max_score }
}

fn points(test: &TestResult, worth: Worth) -> anyhow::Result<f64> {
    ensure!(test.verdict != Verdict::JudgeError, "{}", test.message);
    let (score, most) = match (worth, test.award) {
        (Worth::Usually { rejected, .. }, _) if !test.verdict.is_accepted() => return Ok(rejected),
        _ if !test.verdict.is_accepted() => return Ok(0.0),
        (Worth::Nothing, _) => return Ok(0.0),
        (Worth::Usually { .. }, Some(Award::Points(points))) => return Ok(points),
        (Worth::Usually { accepted: all, .. } | Worth::UpTo(all) | Worth::Percent(all), None) => {
            return Ok(all);
        }
        (
            Worth::Usually { accepted: all, .. } | Worth::UpTo(all) | Worth::Percent(all),
            Some(Award::Fraction(fraction)),
        ) => (all * fraction, all),
        (Worth::UpTo(all), Some(Award::Points(points))) => (points, all),
        (Worth::Percent(all), Some(Award::Points(percent))) => (all * percent / 100.0, all),
        (Worth::Awarded, Some(Award::Points(points))) => (points, f64::INFINITY),
        (Worth::Awarded, _) => bail!("the score has no bound, so the checker must write score.txt"),
    };
    ensure!(
        (0.0..=most + SLACK).contains(&score),
        "the checker awards {score} points, and the test is worth from 0 to {most}"
    );
    Ok(score)
}

fn verdict(passing: Passing, parts: &[Verdict]) -> Verdict {
    use Verdict::*;
    if passing.always || (passing.any && parts.contains(&Accepted)) {
        return Accepted;
    }
    let gravest = [RunTimeError, MemoryLimit, TimeLimit, OutputLimit, WrongAnswer];
    let gravest = gravest.into_iter().find(|verdict| passing.worst && parts.contains(verdict));
    gravest.or(parts.iter().copied().find(|verdict| !verdict.is_accepted())).unwrap_or(Accepted)
}

/// A grader knows only AC, WA, RTE and TLE.
fn grader_input(parts: &[(Verdict, f64)]) -> String {
    let mut input = String::new();
    for &(verdict, score) in parts {
        let known = match verdict {
            Verdict::MemoryLimit | Verdict::OutputLimit => Verdict::RunTimeError,
            Verdict::Skipped => Verdict::WrongAnswer,
            known => known,
        };
        let _ = writeln!(input, "{known} {score}");
    }
    input
}

async fn grade(judge: &Judge, grader: &ProblemProgram, input: String) -> Result<(Verdict, f64)> {
    let program = judge.problem_program(&grader.source, "grader").await?;
    let mut runner = Runner::new(judge.context.sandbox(), program.clone()).await?;
    let options = RunOptions::problem_program(&judge.problem.limits).with_args(&grader.args);
    let (run, output) = runner.capture(&options, &Data::inline(input)).await?;
    if !run.succeeded() {
        return Err(JudgeError::broken(format!(
            "the grader {} {}",
            program.name,
            run.ending(&program)
        )));
    }
    let said = printable_bytes(&output[..output.len().min(200)]);
    let result = match said.split_whitespace().collect::<Vec<_>>()[..] {
        [code, score] => {
            serde_json::from_value::<Verdict>(code.into()).ok().zip(score.parse::<f64>().ok())
        }
        _ => None,
    };
    let is_result = |(verdict, score): &(Verdict, f64)| {
        score.is_finite() && !matches!(verdict, Verdict::JudgeError | Verdict::Skipped)
    };
    result.filter(is_result).ok_or_else(|| {
        let (name, said) = (&program.name, said.trim());
        JudgeError::broken(format!("the grader {name} printed `{said}`, not a verdict and a score"))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sprague_problem::{Group, Scoring, ShareRule};

    use super::*;

    /// Three groups of three tests under one root, each with any settings.
    fn tree() -> impl Strategy<Value = Node> {
        let node = || {
            (any::<[bool; 6]>(), 0..4usize).prop_map(
                |([stops, forfeits, worst, any, always, needs], mode)| Node {
                    stops,
                    forfeits,
                    passing: Passing { worst, any, always },
                    combine: [Combine::Sum, Combine::Mean, Combine::Min, Combine::Max][mode]
                        .clone(),
                    after: if needs { vec![0] } else { Vec::new() },
                    ..Node::default()
                },
            )
        };
        (node(), [node(), node(), node()]).prop_map(|(root, groups)| {
            let test = |index| Part::Test { index, worth: Worth::UpTo(index as f64) };
            let group = |(at, group): (usize, Node)| {
                Part::Group(Node { parts: (1..4).map(|k| test(at * 3 + k)).collect(), ..group })
            };
            Node { parts: groups.into_iter().enumerate().map(group).collect(), ..root }
        })
    }

    fn total(tree: &Node, verdicts: impl Iterator<Item = Verdict>) -> NodeResult {
        let tests: Vec<_> = verdicts.map(|verdict| TestResult::unrun("", verdict, "")).collect();
        evaluate(tree, &tests, &GraderResults::new()).ok().unwrap()
    }

    proptest! {
        #[test]
        fn shares_give_the_mean_or_each_groups_least(quarters in prop::collection::vec(0..5u8, 4)) {
            let shares: Vec<f64> = quarters.iter().map(|&it| f64::from(it) / 4.0).collect();
            let tests: Vec<_> = (shares.iter())
                .map(|&share| match share {
                    0.0 => TestResult::unrun("", Verdict::WrongAnswer, ""),
                    _ => TestResult {
                        award: (share < 1.0).then_some(Award::Fraction(share)),
                        ..TestResult::unrun("", Verdict::Accepted, "")
                    },
                })
                .collect();
            let score = |scoring: Scoring| of_group(scoring.tree().unwrap(), &tests).unwrap().points();
            prop_assert_eq!(score(Scoring::from_shares(0..4)), 25.0 * shares.iter().sum::<f64>());

            let group = |points, tests: &[usize], after: &[usize]| Group {
                points: Score::new(points),
                tests: tests.into(),
                after: after.into(),
                ..Group::default()
            };
            let groups = vec![group(20.0, &[0, 1], &[]), group(32.0, &[2], &[]), group(48.0, &[3], &[1])];
            let least = |from: usize| shares[from].min(shares[from + 1]);
            let expected = 20.0 * least(0) + 32.0 * shares[2] + 48.0 * least(2);
            prop_assert_eq!(score(Scoring::from_groups(groups)), expected);

            let ruled = |shares| Scoring::from_groups(vec![Group { shares, ..group(256.0, &[0, 1, 2, 3], &[]) }]);
            prop_assert_eq!(score(ruled(ShareRule::Product)), 256.0 * shares.iter().product::<f64>());
            prop_assert_eq!(score(ruled(ShareRule::Mean)), 64.0 * shares.iter().sum::<f64>());
        }

        #[test]
        fn groups_that_share_tests_lose_nothing_by_skipping(
            members in prop::collection::vec((prop::collection::vec(0..10usize, 1..6), 0..3usize, any::<bool>()), 1..5),
            failed in prop::collection::vec(prop::bool::weighted(0.25), 10),
        ) {
            let group = |(at, (tests, rule, needs_last)): (usize, (Vec<usize>, usize, bool))| Group {
                points: Score::new(f64::from(1 << at)),
                tests,
                after: at.checked_sub(1).filter(|_| needs_last).into_iter().collect(),
                shares: [ShareRule::Least, ShareRule::Product, ShareRule::Mean][rule],
                ..Group::default()
            };
            let scoring = Scoring::from_groups(members.into_iter().enumerate().map(group).collect());
            let verdict = |test: usize| if failed[test] { Verdict::WrongAnswer } else { Verdict::Accepted };
            let all = total(scoring.tree().unwrap(), (0..10).map(verdict));
            let by_shares: Score = scoring.of_shares(|test| (!failed[test]).then_some(1.0)).into_iter().sum();
            prop_assert!((by_shares.points() - all.score).abs() < 1e-4);

            // As the tests run in order, each knows only of the failures that were not skipped.
            let (mut known, mut verdicts) = (vec![false; 10], Vec::new());
            for test in 0..10 {
                let is_skipped = scoring.skippable(&known)[test];
                known[test] = failed[test] && !is_skipped;
                verdicts.push(if is_skipped { Verdict::Skipped } else { verdict(test) });
            }
            prop_assert_eq!(scoring.skippable(&known), scoring.skippable(&failed));
            prop_assert_eq!(total(scoring.tree().unwrap(), verdicts.into_iter()).score, all.score);
        }

        #[test]
        fn groups_add_up_and_skippable_tests_change_no_score(
            tree in tree(),
            failed in prop::collection::vec(prop::bool::weighted(0.25), 10),
        ) {
            let verdict = |test: usize| if failed[test] { Verdict::WrongAnswer } else { Verdict::Accepted };
            let all = total(&tree, (0..10).map(verdict));
            let sum: f64 = all.groups.iter().map(|group| group.score.points()).sum();
            prop_assert!((sum - all.score).abs() < 1e-5);
            prop_assert_eq!(all.groups.len(), tree.listed().len());

            let skippable = Scoring::from_tree(tree.clone()).skippable(&failed);
            let run = |test| if skippable[test] { Verdict::Skipped } else { verdict(test) };
            prop_assert_eq!(total(&tree, (0..10).map(run)).score, all.score);
        }
    }
}
