//! Chooses the few inputs that fail the most programs which pass every test.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use indexmap::IndexMap;
use serde::Serialize;
use sprague_base::printable::printable_bytes;
use sprague_base::terminal::style::warn;
use sprague_judge::program::Forks;
use sprague_judge::{ProblemPrograms, TestRunner};
use sprague_probe::save::{self, Place};
use sprague_problem::Data;

use super::{Counterexample, Subject, build};
use crate::Grades;
use crate::task::GradedProblem;

/// So many of the counterexamples are tried on everyone who is accepted.
const CANDIDATES: usize = 12;

/// An input that would be a useful test.
#[derive(Debug, Serialize)]
pub struct NewTest {
    pub input: String,
    pub expected: String,
    /// Those who pass every test, fail this input, and fail none that is listed before it.
    pub students: Vec<String>,
    #[serde(skip)]
    pub positions: Vec<usize>,
    #[serde(skip)]
    case: Case,
}

/// An input and its answer.
type Case = [Arc<[u8]>; 2];

/// Together they fail every accepted program that has a counterexample. A program that has none
/// yet may get a classmate's.
pub(super) async fn choose(
    task: &GradedProblem,
    subjects: &mut [Subject<'_>],
    grades: &Grades,
) -> Result<Vec<NewTest>> {
    let mut cases: IndexMap<Case, usize> = IndexMap::new();
    for subject in subjects.iter() {
        let Some(found) = &subject.found else { continue };
        *cases.entry(found.case.clone()).or_default() += usize::from(subject.is_accepted);
    }
    cases.retain(|_, accepted| *accepted > 0);
    cases.sort_by_cached_key(|[input, _], accepted| {
        (Reverse(*accepted), input.len(), input.clone())
    });
    let cases: Vec<Case> = cases.into_keys().collect();
    let accepted = subjects.iter_mut().filter(|it| it.is_accepted && !cases.is_empty());
    let mut left: Vec<(&[usize], Vec<bool>)> = stream::iter(accepted)
        .map(|subject| failures(task, subject, &cases))
        .buffered(task.judge.context.jobs)
        .try_collect()
        .await?;

    let mut chosen = Vec::new();
    loop {
        let failing = |at: usize| {
            let programs = left.iter().filter(move |(_, fails)| fails[at]);
            programs.flat_map(|(students, _)| students.iter().copied())
        };
        let best = (0..cases.len()).min_by_key(|&at| Reverse(failing(at).count()));
        let Some(best) = best.filter(|&at| failing(at).count() > 0) else { return Ok(chosen) };
        let mut positions: Vec<usize> = failing(best).collect();
        positions.sort_unstable();
        left.retain(|(_, fails)| !fails[best]);
        let [input, expected] = cases[best].each_ref().map(|it| printable_bytes(it));
        let students = positions.iter().map(|&at| grades.students[at].name.clone()).collect();
        chosen.push(NewTest { input, expected, students, positions, case: cases[best].clone() });
    }
}

/// The program's students, and for each of `cases` whether it is known to fail.
async fn failures<'a>(
    task: &GradedProblem,
    subject: &'a mut Subject<'_>,
    cases: &[Case],
) -> Result<(&'a [usize], Vec<bool>)> {
    let mut runner = TestRunner::new(&task.judge, build(task, subject.program).await?).await?;
    (runner.programs.forks, runner.keeps_output) = (Some(Forks::default()), true);
    let mut fails = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let is_own = subject.found.as_ref().is_some_and(|it| it.case == *case);
        if is_own || at >= CANDIDATES {
            fails.push(is_own);
            continue;
        }
        let [input, answer] = case.clone().map(Data::Inline);
        let failure = runner.failure(&task.problem().like_last_test(input, Some(answer))).await?;
        fails.push(failure.is_some());
        if let Some(result) = failure.filter(|_| subject.found.is_none()) {
            let output = result.evidence.as_ref().map(|it| it.output.clone()).unwrap_or_default();
            subject.found = Some(Counterexample::new(case.clone(), output, &result));
        }
    }
    Ok((&subject.students, fails))
}

/// Adds `tests` to the problem, and gives the names of those that are new.
pub async fn save(task: &GradedProblem, place: &Place, tests: &[NewTest]) -> Result<Vec<String>> {
    let (mut programs, mut placed) = (ProblemPrograms::new(&task.judge), Vec::new());
    for NewTest { case: [input, answer], .. } in tests {
        match place.group_for(&mut programs, input).await? {
            Some(group) => placed.push(save::NewTest { input, answer, group }),
            None => warn("an input is left out, as it fits no group"),
        }
    }
    let saved = place.save(task.problem(), "class", &placed)?;
    Ok(saved.into_iter().filter(|it| it.path.is_some()).map(|it| it.test).collect())
}
