//! What the user has solved of each tag, and what to try next.

use std::collections::BTreeMap;

use serde::Serialize;
use sprague_problem::{Catalog, Difficulty, Problem};

use super::{Practice, Solved};

/// How many problems of a level are solved before the next level is suggested.
const PER_LEVEL: usize = 2;

/// Over the local and the bundled problems, but for those that have only samples.
#[derive(Serialize)]
pub struct Progress {
    pub solved: usize,
    pub total: usize,
    /// The most solved first.
    pub tags: Vec<TagProgress>,
    pub next: Option<Suggestion>,
}

#[derive(Serialize)]
pub struct TagProgress {
    pub tag: String,
    pub solved: usize,
    pub total: usize,
}

#[derive(Serialize)]
pub struct Suggestion {
    pub name: String,
    pub title: String,
    pub difficulty: Option<Difficulty>,
    pub reason: String,
}

impl Progress {
    /// `attempted` names the problems of past submissions, oldest first. Those of the `running`
    /// practice are not suggested.
    pub fn of(
        catalog: &Catalog,
        solved: &Solved,
        attempted: &[&str],
        running: Option<&Practice>,
    ) -> Self {
        let problems = catalog.entries.iter().map(|entry| &entry.problem);
        let (done, mut left): (Vec<&Problem>, Vec<&Problem>) =
            problems.filter(|it| !it.has_only_samples()).partition(|it| solved.has(it));
        let mut counts = BTreeMap::<String, (usize, usize)>::new();
        for (at, problem) in done.iter().chain(&left).enumerate() {
            for tag in &problem.tags {
                let (solved, total) = counts.entry(tag.to_lowercase()).or_default();
                (*solved, *total) = (*solved + usize::from(at < done.len()), *total + 1);
            }
        }
        let count = |(tag, (solved, total))| TagProgress { tag, solved, total };
        let mut tags: Vec<TagProgress> = counts.into_iter().map(count).collect();
        tags.sort_by_key(|it| std::cmp::Reverse((it.solved, it.total)));
        let total = done.len() + left.len();
        let in_practice = running.into_iter().flat_map(|it| &it.settings.problems);
        left.retain(|problem| in_practice.clone().all(|listed| listed.id != problem.name));
        let unfinished =
            attempted.iter().rev().find_map(|id| left.iter().find(|it| it.name == *id));
        let next = unfinished
            .map(|problem| (*problem, "you tried it in a practice".to_owned()))
            .or_else(|| at_level(&done, &left, &tags))
            .map(|(problem, reason)| Suggestion {
                name: problem.name.clone(),
                title: problem.title.clone(),
                difficulty: problem.difficulty,
                reason,
            });
        Self { solved: done.len(), total, tags, next }
    }
}

/// The easiest problem at the user's level or above, on the tags that they have solved least.
fn at_level<'a>(
    done: &[&Problem],
    left: &[&'a Problem],
    tags: &[TagProgress],
) -> Option<(&'a Problem, String)> {
    let hardest = done.iter().filter_map(|it| it.difficulty).max();
    let there = done.iter().filter(|it| it.difficulty == hardest).count();
    let is_easy =
        |it: &Problem| it.difficulty < hardest || it.difficulty == hardest && there >= PER_LEVEL;
    let tags_of = |problem: &'a Problem| {
        tags.iter().filter(move |it| problem.tags.iter().any(|tag| tag.to_lowercase() == it.tag))
    };
    let problem = left.iter().copied().min_by_key(|&it| {
        let practised = tags_of(it).map(|tag| tag.solved).max();
        (it.difficulty.is_none(), is_easy(it), it.difficulty, practised)
    })?;
    let reason = match tags_of(problem).min_by_key(|it| it.solved) {
        _ if done.is_empty() => "none is easier".to_owned(),
        Some(TagProgress { tag, solved, total }) => {
            format!("you have solved {solved} of {total} in {tag}")
        }
        None => "you have not solved it".to_owned(),
    };
    Some((problem, reason))
}
