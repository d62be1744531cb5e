//! The user's store, and the judging of what is saved in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Practice;
use crate::contest::store::practice::SubmissionRow;
use crate::contest::store::{Location, Store, data_folder};
use crate::judge::{Event, Judge, JudgeContext, Judgement, Options};
use crate::problem::Source;

const FILE: &str = "history.db";

pub struct History {
    pub store: Store,
    folder: PathBuf,
}

/// A shared lock, held from before a submission is saved until it is judged. The kernel drops it
/// with its process, so whatever is unjudged when nobody holds it was abandoned.
pub struct JudgingLock {
    _lock: File,
}

impl History {
    pub async fn open() -> Result<Self> {
        let folder = data_folder()?;
        let store = Store::open(&Location::Sqlite(folder.join(FILE))).await?;
        Ok(Self { store, folder })
    }

    /// The latest practice, if there is one that can be read. It makes no history where none is.
    pub async fn latest() -> Option<Practice> {
        data_folder().ok().filter(|folder| folder.join(FILE).exists())?;
        Practice::load(&Self::open().await.ok()?.store, None).await.ok()
    }

    pub async fn begin_judging(&self) -> Result<JudgingLock> {
        let lock = self.lock()?;
        while !taken(lock.try_lock_shared())? {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(JudgingLock { _lock: lock })
    }

    /// The submissions to `practice`, if none is being judged now.
    pub async fn when_idle(
        &self,
        practice: &Practice,
    ) -> Result<Option<(JudgingLock, Vec<SubmissionRow>)>> {
        let lock = self.lock()?;
        if !taken(lock.try_lock())? {
            return Ok(None);
        }
        let submissions = self.store.practice_submissions(Some(practice.id)).await?;
        lock.lock_shared()?;
        Ok(Some((JudgingLock { _lock: lock }, submissions)))
    }

    fn lock(&self) -> Result<File> {
        let path = self.folder.join("judging.lock");
        File::create(&path).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Judges the source as it was saved, and saves the result.
    pub async fn judge(
        &self,
        judge: &Judge,
        submission: &SubmissionRow,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Judgement> {
        let stage = judge.context.cache().stage()?;
        let name = Path::new(&submission.file_name).file_name().unwrap_or("solution".as_ref());
        let path = stage.path().join(name);
        fs::write(&path, self.store.practice_source(submission.id).await?)?;
        let source =
            Source { language: Some(submission.language.clone()), ..Source::submission(path) };
        let judged = judge.judge(&source, &Options::default(), on_event).await?;
        let judged = Judgement { solution: submission.file_name.clone(), ..judged };
        self.store.save_practice_judgement(submission.id, &judged).await?;
        Ok(judged)
    }
}

impl Practice {
    pub async fn judge_of(&self, problem: &str, context: &Arc<JudgeContext>) -> Result<Judge> {
        Judge::prepare(context.clone(), self.problem(problem)?.load()?).await
    }
}

fn taken(attempt: Result<(), fs::TryLockError>) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(fs::TryLockError::WouldBlock) => Ok(false),
        Err(fs::TryLockError::Error(error)) => Err(error).context("cannot lock the history"),
    }
}
