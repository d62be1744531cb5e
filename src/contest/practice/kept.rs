//! A practice's problems, kept in its history as they were at the start.
//!
//! Their files are stored, and their tests are made when they are needed, as `judge` makes them.

use std::collections::HashSet;

use anyhow::{Context, Result};
use futures_util::future::LocalBoxFuture;
use sprague_base::cache::Cache;
use sprague_base::verdict::Verdict;
use sprague_judge::{Judge, Judgement};
use sprague_problem::{Input, Problem};

use super::{Practice, PracticeHistory};
use crate::ContestProblem;
use crate::package::{Manifest, fetch_package, open_package};

impl PracticeHistory {
    /// The problem that `listed` was when the practice started.
    pub fn problem<'a>(
        &'a self,
        practice: &'a Practice,
        listed: &'a ContestProblem,
    ) -> LocalBoxFuture<'a, Result<Problem>> {
        Box::pin(async move {
            match self.store.practice_package(practice.id, &listed.id).await? {
                Some(package) => self.open_package(&package, listed).await,
                None => listed.load_taken(),
            }
        })
    }

    async fn open_package(&self, package: &str, listed: &ContestProblem) -> Result<Problem> {
        let open = async {
            let folder = fetch_package(&self.store, package, &Cache::open()?).await?;
            anyhow::Ok(listed.as_listed(open_package(&folder)?))
        };
        open.await.with_context(|| format!("in the practice's copy of {}", listed.id))
    }

    /// Stores a prepared judge's problem, and gives the package, which is known to open.
    pub(super) async fn keep(&self, judge: &Judge, listed: &ContestProblem) -> Result<String> {
        let package = Manifest::of(judge, &self.store).await?.save(&self.store).await?;
        self.open_package(&package, listed).await?;
        Ok(package)
    }

    /// A generator may print something else another time, so its tests are stored once they have
    /// had a part in a verdict. `judge` has a problem of `practice`.
    pub(super) async fn keep_generated_tests(
        &self,
        practice: &Practice,
        judge: &Judge,
        judged: &Judgement,
    ) -> Result<()> {
        let is_new = |&at: &usize| {
            matches!(judge.problem.tests[at].input, Input::Generated { .. })
                && !matches!(judged.tests[at].verdict, Verdict::Skipped | Verdict::JudgeError)
        };
        let mut new: Vec<usize> = (0..judged.tests.len()).filter(is_new).collect();
        let package = self.store.practice_package(practice.id, &judge.problem.name).await?;
        let Some(package) = package.filter(|_| !new.is_empty()) else { return Ok(()) };
        let mut manifest = Manifest::fetch(&self.store, &package).await?;
        new.retain(|&at| manifest.tests[at].is_none());
        manifest.finish_tests(new, judge, &self.store).await?;
        self.store.replace_practice_package(&package, &manifest.save(&self.store).await?).await
    }

    /// Deletes the files that no practice keeps. The caller must have the history to itself.
    pub(super) async fn delete_unused_files(&self) -> Result<()> {
        let Some(packages) = self.store.practice_packages().await? else { return Ok(()) };
        let mut used = HashSet::new();
        for package in packages {
            used.extend(Manifest::fetch(&self.store, &package).await?.hashes().cloned());
            used.insert(package);
        }
        self.store.retain_blobs(&used).await
    }
}
