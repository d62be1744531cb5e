//! The user's store, and the judging of what is saved in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_judge::language::Languages;
use sprague_judge::{Event, Judge, JudgeContext, Judgement, Options};
use sprague_problem::Data;

use super::{Practice, PracticeSubmission};
use crate::store::{
    ANSWER, Files, LanguageChoice, Location, Purpose, Store, Submission, data_folder, now,
};

const FILE: &str = "history.db";

const MAX_SOURCE: Size = Size::mib(1);

/// Every practice of this user, with its submissions.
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

    /// It makes no history where none is.
    pub async fn existing() -> Result<Option<Self>> {
        match data_folder().is_ok_and(|folder| folder.join(FILE).exists()) {
            true => Self::open().await.map(Some),
            false => Ok(None),
        }
    }

    /// The latest practice, if there is one that can be read.
    pub async fn latest() -> Option<Practice> {
        Practice::load(&Self::existing().await.ok()??.store, None).await.ok()
    }

    /// Every submission, oldest first, with the name of its practice.
    pub async fn submissions(&self) -> Result<Vec<(String, PracticeSubmission)>> {
        let mut all = Vec::new();
        for id in self.store.practices().await? {
            let practice = Practice::load(&self.store, Some(id)).await?;
            all.extend(
                practice
                    .submissions(&self.store)
                    .await?
                    .into_iter()
                    .map(|it| (practice.name.clone(), it)),
            );
        }
        Ok(all)
    }

    pub async fn submission(&self, id: i64) -> Result<PracticeSubmission> {
        let row = self.store.submission(id).await?;
        let row = row.with_context(|| {
            format!("there is no submission {id}: `sprague history` lists them")
        })?;
        Practice::load(&self.store, Some(row.contest_id)).await?.submission(&self.store, row).await
    }

    /// Saves the file at `path`, for the caller to judge while it holds the lock.
    pub async fn submit(
        &self,
        practice: &Practice,
        problem: &str,
        path: &Path,
        language: Option<&str>,
    ) -> Result<(JudgingLock, PracticeSubmission)> {
        let problem = practice.problem(problem)?;
        ensure!(!path.is_dir(), "{} is a folder: submit one file", path.display());
        let source = Data::Raw(path.to_owned()).head(MAX_SOURCE.0 + 1)?;
        ensure!(
            source.len() as u64 <= MAX_SOURCE.0,
            "{} is over the limit of {MAX_SOURCE} for a submission",
            path.display()
        );
        let languages = Languages::load()?;
        let language_choice = language.map_or(LanguageChoice::Usual, |_| LanguageChoice::Named);
        let language =
            match language.map_or_else(|| languages.of_file(path), |id| languages.named(id)) {
                Err(_) if problem.load()?.mode.is_submit_answer() => ANSWER.into(),
                language => language?.id.clone(),
            };
        let judging = self.begin_judging().await?;
        let new = Submission {
            id: 0,
            contest_id: practice.id,
            account_id: 0,
            problem: problem.id.clone(),
            language,
            language_choice,
            file_name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            submitted_at: now(),
            purpose: Purpose::Score,
        };
        let saved = self.store.save_practice_submission(new, Files { source, input: None }).await?;
        Ok((judging, self.submission(saved.id).await?))
    }

    async fn begin_judging(&self) -> Result<JudgingLock> {
        let lock = self.lock()?;
        while !taken(lock.try_lock_shared())? {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(JudgingLock { _lock: lock })
    }

    /// Judges the submissions whose verdict so far is `due`. Gives `false`, and does nothing, while
    /// another terminal is judging.
    pub async fn catch_up(
        &self,
        practice: &Practice,
        context: impl AsyncFn() -> Result<Arc<JudgeContext>>,
        due: impl Fn(Option<Verdict>) -> bool,
    ) -> Result<bool> {
        let lock = self.lock()?;
        if !taken(lock.try_lock())? {
            return Ok(false);
        }
        let mut submissions = practice.submissions(&self.store).await?;
        lock.lock_shared()?;
        submissions.retain(|it| due(it.judgement.as_ref().map(|judgement| judgement.verdict)));
        for PracticeSubmission { row, .. } in submissions {
            let judged = async {
                let context = context().await?;
                let _waiting = spinner(format!("judging submission {}", row.id));
                self.judge(&practice.judge_of(&row.problem, &context).await?, &row, &|_| ()).await
            };
            if let Err(error) = judged.await {
                warn(format!("submission {} stays pending: {error:#}", row.id));
            }
        }
        Ok(true)
    }

    fn lock(&self) -> Result<File> {
        let path = self.folder.join("judging.lock");
        File::create(&path).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Judges the source as it was saved, and saves the result.
    pub async fn judge(
        &self,
        judge: &Judge,
        submission: &Submission,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Judgement> {
        let stage = judge.context.cache().stage()?;
        let name = Path::new(&submission.file_name).file_name().unwrap_or("solution".as_ref());
        let path = stage.path().join(name);
        fs::write(&path, self.store.files(submission.id).await?.source)?;
        let source = submission.language_choice.source(&submission.language, path);
        let judged = judge.judge(&source, &Options::default(), on_event).await?;
        let judged = Judgement { solution: submission.file_name.clone(), ..judged };
        self.store.save_practice_judgement(submission.id, &judged).await?;
        Ok(judged)
    }
}

impl Practice {
    pub async fn judge_of(&self, problem: &str, context: &Arc<JudgeContext>) -> Result<Judge> {
        Ok(Judge::prepare(context.clone(), self.problem(problem)?.load()?).await?)
    }
}

fn taken(attempt: Result<(), fs::TryLockError>) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(fs::TryLockError::WouldBlock) => Ok(false),
        Err(fs::TryLockError::Error(error)) => Err(error).context("cannot lock the history"),
    }
}
