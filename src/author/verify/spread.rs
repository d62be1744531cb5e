//! The answers must differ enough that no constant output passes.

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use sprague_base::printable::{printable_bytes, printable_line};
use sprague_base::terminal::{count, first_chars};
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::answers;
use sprague_problem::Test;

use super::{Check, Verification};

const SHOWN: usize = 4;

/// How the answers of some tests begin.
#[derive(Serialize, Deserialize)]
pub struct Spread {
    /// `None` is all the tests.
    pub group: Option<String>,
    pub tests: usize,
    pub different: usize,
    /// The commonest first words, and how many answers have each.
    pub commonest: IndexMap<String, usize>,
}

pub async fn weigh(judge: &Judge, found: &mut Verification) -> Result<()> {
    let problem = &judge.problem;
    if problem.mode.is_interactive() || problem.mode.is_submit_answer() {
        return Ok(());
    }
    let (mut programs, mut kinds) = (ProblemPrograms::new(judge), Vec::new());
    for test in &problem.tests {
        let input = programs.input(test).await?;
        let answer = programs.answer(test, &input).await?;
        kinds.push((answers::kind(&answer.head(4096)?), answer.hash()?));
    }
    let groups = problem
        .scoring
        .groups()
        .iter()
        .map(|group| (Some(group.name.clone()), group.tests.clone()));
    for (group, members) in [(None, (0..kinds.len()).collect())].into_iter().chain(groups) {
        let mut commonest = IndexMap::<String, usize>::new();
        members
            .iter()
            .filter_map(|&at| kinds[at].0.clone())
            .for_each(|kind| *commonest.entry(kind).or_default() += 1);
        commonest.sort_by(|_, a, _, b| b.cmp(a));
        commonest.truncate(SHOWN);
        let different =
            members.iter().map(|&at| kinds[at].1).collect::<std::collections::HashSet<_>>().len();
        let place = group.as_ref().map(|name| format!(" of the group {name}")).unwrap_or_default();
        let tests: Vec<&Test> = members.iter().map(|&at| &problem.tests[at]).collect();
        if let Some(output) = answers::constant(&mut programs, &tests).await? {
            let shown =
                first_chars(&printable_line(printable_bytes(&output.head(100)?).trim()), 30);
            found.warn(Check::Strength, format!("the constant output `{shown}` passes every test{place}: add tests with other answers"));
        }
        found.answers.push(Spread { group, tests: members.len(), different, commonest });
    }
    Ok(())
}

impl std::fmt::Display for Spread {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{} in {}",
            count(self.different, "different answer"),
            count(self.tests, "test")
        )?;
        let is_few = self.commonest.values().sum::<usize>() == self.tests
            && self.commonest.len() < self.tests;
        let repeated = self.commonest.iter().filter(|(_, times)| is_few || **times > 1);
        for (at, (kind, times)) in repeated.enumerate() {
            write!(out, "{} {times} × `{kind}`", if at == 0 { ":" } else { "," })?;
        }
        Ok(())
    }
}
