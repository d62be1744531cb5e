//! Saving a practice's submissions, and judging what is saved.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::LocalBoxFuture;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::warn;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_judge::language::Languages;
use sprague_judge::{Event, Judge, JudgeContext, Judgement};
use sprague_problem::Data;

use super::{Practice, PracticeHistory, PracticeSubmission};
use crate::store::{ANSWER, LanguageChoice, Purpose, Submission, SubmittedFiles, now};
use crate::{Viewer, outputs};

const MAX_SOURCE: Size = Size::mib(1);

/// Is called only if something has to be judged.
pub type MakeContext<'a> = &'a dyn Fn() -> LocalBoxFuture<'static, Result<Arc<JudgeContext>>>;

/// A lock on the history. It is shared from before a submission is saved until it is judged. The
/// kernel drops it with its process, so whatever is unjudged when nobody holds it was abandoned.
pub struct JudgingLock(File);

impl JudgingLock {
    fn open(history: &PracticeHistory) -> Result<Self> {
        let path = history.folder.join("judging.lock");
        File::create(&path).map(Self).with_context(|| format!("cannot write {}", path.display()))
    }

    /// `how` is [`File::try_lock`] or [`File::try_lock_shared`].
    pub(super) async fn wait(
        history: &PracticeHistory,
        how: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self> {
        let (lock, mut waiting) = (Self::open(history)?, None);
        while !taken(how(&lock.0))? {
            waiting.get_or_insert_with(|| spinner("waiting for another terminal"));
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(lock)
    }
}

impl PracticeHistory {
    /// Saves what is at `path`, for the caller to judge while it holds the lock.
    pub fn submit<'a>(
        &'a self,
        practice: &'a Practice,
        problem: &'a str,
        path: &'a Path,
        language: Option<&'a str>,
    ) -> LocalBoxFuture<'a, Result<(JudgingLock, PracticeSubmission)>> {
        Box::pin(async move {
            let listed = practice.problem(problem)?;
            let languages = Languages::load()?;
            let language_choice = language.map_or(LanguageChoice::Usual, |_| LanguageChoice::Named);
            let language =
                language.map_or_else(|| languages.of_file(path), |id| languages.named(id));
            let is_outputs = (language.is_err() || path.is_dir())
                && self.problem(practice, listed).await?.mode.is_submit_answer();
            let ((file_name, source), language) = match is_outputs {
                true => (outputs::read(path)?, ANSWER.into()),
                false => (read_source(path)?, language?.id.clone()),
            };
            let lock = JudgingLock::wait(self, File::try_lock_shared).await?;
            let new = Submission {
                id: 0,
                contest_id: practice.id,
                account_id: 0,
                problem: listed.id.clone(),
                language,
                language_choice,
                file_name,
                submitted_at: now(),
                purpose: Purpose::Score,
                own_freeze: None,
                entry_point: None,
            };
            let files = SubmittedFiles { source, input: None };
            let saved = self.store.save_practice_submission(new, files).await?;
            Ok((lock, self.submission(saved.id).await?.0))
        })
    }

    /// Judges the source as it was saved, and saves the result. Gives as much of that as the user
    /// may see yet.
    pub fn judge<'a>(
        &'a self,
        practice: &'a Practice,
        submission: &'a Submission,
        context: MakeContext<'a>,
    ) -> LocalBoxFuture<'a, Result<Judgement>> {
        Box::pin(async move {
            let context = context().await?;
            let progress = spinner(format!("judging submission {}", submission.id));
            let problem = self.problem(practice, practice.problem(&submission.problem)?).await?;
            let judge = Judge::prepare(context, problem).await?;
            let stage = judge.context.cache().stage()?;
            let name = Path::new(&submission.file_name).file_name().unwrap_or("solution".as_ref());
            let path = stage.path().join(name);
            fs::write(&path, self.store.files(submission.id).await?.source)?;
            let source = submission.language_choice.source(&submission.language, path);
            let show = |event| match event {
                Event::Building { .. } => {}
                Event::Testing { total } => count_to(&progress, total),
                Event::Tested { .. } => progress.inc(1),
            };
            let (options, _earlier) =
                outputs::with_earlier(&self.store, &judge, submission.id, &source).await?;
            let judged = judge.judge(&source, &options, &show).await;
            let judged = outputs::unreadable_as_verdict(judged, &judge, &source)?;
            let judged = Judgement { solution: submission.file_name.clone(), ..judged };
            self.keep_generated_tests(practice, &judge, &judged).await?;
            let scoring = &judge.problem.scoring;
            let rescale = |all: &mut [(i64, Judgement)]| practice.rescale(scoring, all);
            let rescale = scoring.objective().map(|_| rescale);
            let judged = self.store.save_practice_judgement(submission, judged, rescale).await?;
            let viewer = practice.finished.map_or(Viewer::Student, |_| Viewer::Organiser);
            Ok(viewer.judgement(&judged, &judge.problem))
        })
    }

    /// Judges what was abandoned. It does nothing while another terminal is judging.
    pub fn catch_up<'a>(
        &'a self,
        practice: &'a Practice,
        context: MakeContext<'a>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let lock = JudgingLock::open(self)?;
            match taken(lock.0.try_lock())? {
                true => self.judge_all(lock, practice, context, &[None]).await,
                false => Ok(()),
            }
        })
    }

    /// Waits for other terminals, then judges what was abandoned, and each `JE` again.
    pub fn complete<'a>(
        &'a self,
        practice: &'a Practice,
        context: MakeContext<'a>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let lock = JudgingLock::wait(self, File::try_lock).await?;
            self.judge_all(lock, practice, context, &[None, Some(Verdict::JudgeError)]).await
        })
    }

    /// Those whose verdict so far is one of `due`. Nobody else has `lock` yet.
    async fn judge_all(
        &self,
        lock: JudgingLock,
        practice: &Practice,
        context: MakeContext<'_>,
        due: &[Option<Verdict>],
    ) -> Result<()> {
        let mut submissions = self.submissions_of(practice).await?;
        lock.0.lock_shared()?;
        submissions.retain(|it| due.contains(&it.judgement.as_ref().map(|it| it.verdict)));
        for PracticeSubmission { row, .. } in submissions {
            if let Err(error) = self.judge(practice, &row, context).await {
                warn(format!("submission {} stays pending: {error:#}", row.id));
            }
        }
        Ok(())
    }
}

fn read_source(path: &Path) -> Result<(String, Vec<u8>)> {
    ensure!(!path.is_dir(), "{} is a folder: submit one file", path.display());
    let source = Data::Raw(path.to_owned()).head(MAX_SOURCE.0 + 1)?;
    let fits = source.len() as u64 <= MAX_SOURCE.0;
    ensure!(fits, "{} is over the limit of {MAX_SOURCE} for a submission", path.display());
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), source))
}

fn taken(attempt: Result<(), TryLockError>) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock the history"),
    }
}
