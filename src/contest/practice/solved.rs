//! The problems that the user has solved, in a practice or with `judge`.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use futures_util::future::LocalBoxFuture;
use sprague_judge::Judgement;
use sprague_problem::{Problem, Source};

use super::{Practice, PracticeHistory};
use crate::store::data_folder;

/// Each is known by its name and title, as many contests have a problem `a`.
#[derive(Default)]
pub struct Solved(HashSet<String>);

impl Solved {
    pub fn load() -> LocalBoxFuture<'static, Result<Self>> {
        Box::pin(Self::read())
    }

    async fn read() -> Result<Self> {
        let marks = folder().ok().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
        let mut solved: HashSet<_> =
            marks.flatten().flat_map(|mark| mark.file_name().into_string()).collect();
        if let Some(PracticeHistory { store, .. }) = PracticeHistory::existing().await? {
            for id in store.practices().await? {
                let practice = Practice::load(&store, Some(id)).await?;
                for submission in practice.submissions(&store).await? {
                    if submission.judgement.is_some_and(|it| it.is_full()) {
                        let problem = practice.problem(&submission.row.problem)?;
                        solved
                            .insert(mark(&problem.id, problem.name.as_deref().unwrap_or_default()));
                    }
                }
            }
            store.close().await;
        }
        Ok(Self(solved))
    }

    /// Passing the samples solves nothing.
    pub fn has(&self, problem: &Problem) -> bool {
        !problem.has_only_samples() && self.0.contains(&mark(&problem.name, &problem.title))
    }

    /// Leaves an empty file, if `source` passed every test and is not one of the problem's own.
    pub fn record(problem: &Problem, source: &Source, judgement: &Judgement) -> Result<()> {
        let is_whole = judgement.tests.len() >= problem.tests.len() && !problem.has_only_samples();
        if !judgement.is_full() || !is_whole {
            return Ok(());
        }
        let text = fs::read(&source.path).ok();
        let mut own = problem.solutions.iter().map(|it| &it.source).chain(&problem.reference);
        if text.is_some() && own.any(|own| fs::read(&own.path).ok() == text) {
            return Ok(());
        }
        let folder = folder()?;
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(mark(&problem.name, &problem.title)), ""))
            .with_context(|| format!("cannot write in {}", folder.display()))
    }
}

fn folder() -> Result<PathBuf> {
    Ok(data_folder()?.join("solved"))
}

fn mark(name: &str, title: &str) -> String {
    blake3::hash(format!("{name}\n{title}").as_bytes()).to_hex()[..32].to_owned()
}
