//! One job, from the queue to a stored result.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use sprague_base::units::show_duration;
use sprague_base::verdict::Verdict;
use sprague_contest::outputs::{unreadable_as_verdict, with_earlier};
use sprague_contest::package::{fetch_package, open_package};
use sprague_contest::store::{FetchError, Purpose, now};
use sprague_judge::build::CompileError;
use sprague_judge::{
    Event, Evidence, Judge, JudgeError, Judgement, Options, TestResult, TestRunner,
};
use sprague_problem::{Data, Input, Problem, Source, Test};
use tokio::sync::watch;
use tokio::time::sleep;

use super::Worker;
use crate::queue::AfterJob;
use crate::store::{Claim, JobDetails};

/// A job that was handed out this often is taken to be what kills its workers.
pub(super) const MAX_DELIVERIES: usize = 20;
/// After a machine fails, the server queues the job again: this often at once, and showing no `JE`.
const RETRIES_AT_ONCE: i64 = 3;
/// Then after a pause, which doubles each time within these bounds.
const RETRY_PAUSE_MS: std::ops::RangeInclusive<i64> = 10_000..=320_000;
const PROGRESS_EVERY: Duration = Duration::from_millis(150);
/// Of a trial's output and standard error.
const SHOWN_CHARS: usize = 16 << 10;

type TestVerdicts = watch::Sender<Vec<Option<Verdict>>>;

/// Why a job has no result.
#[derive(Debug, thiserror::Error)]
enum JobError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Judge(#[from] JudgeError),
    #[error("no worker lived to finish it in {MAX_DELIVERIES} tries")]
    KillsWorkers,
}

impl JobError {
    /// Whether another machine, or this one later, may well succeed.
    fn is_machine_failure(&self) -> bool {
        use JudgeError::{Machine, MissingToolchain};
        matches!(self, Self::Fetch(_) | Self::Judge(Machine(_) | MissingToolchain(_)))
    }
}

/// A trial is not worth a pause: its sender has moved on.
fn retry_at(job: &JobDetails) -> Option<i64> {
    let Ok(doublings) = u64::try_from(job.retries - RETRIES_AT_ONCE) else {
        // In the past by any machine's clock.
        return Some(0);
    };
    let pause = (RETRY_PAUSE_MS.start() << doublings.min(16)).min(*RETRY_PAUSE_MS.end());
    (job.purpose == Purpose::Score).then(|| now() + pause)
}

impl Worker {
    /// An error means that no result is stored, so the queue must deliver the job again.
    pub(super) async fn handle(
        self: Arc<Self>,
        judgement: i64,
        delivery: usize,
    ) -> Result<AfterJob> {
        let _permit = self.permits.acquire().await?;
        let Some(details) = self.store.job_details(judgement).await? else {
            return Ok(AfterJob::GoOn);
        };
        let claim = Claim { judgement, worker: self.name.clone(), started_at: now() };
        let progress = TestVerdicts::default();
        let judged = if delivery > MAX_DELIVERIES {
            Err(JobError::KillsWorkers)
        } else {
            tokio::select! {
                judged = self.judge_in_turn(&details, &progress) => judged,
                never = self.keep_reporting(&claim, &progress) => match never {},
            }
        };
        let has_failed = judged.as_ref().is_err_and(JobError::is_machine_failure);
        let retry_at = retry_at(&details).filter(|_| has_failed);
        let mut result = match judged {
            Ok(judged) => judged,
            Err(error) => {
                let (source, problem) = (Source::default(), Problem::default());
                let cause = format!("on {}: {:#}", self.name, anyhow::Error::from(error));
                Judgement::unjudged(&source, &problem, Verdict::JudgeError, cause)
            }
        };
        result.solution = details.file_name;
        if result.verdict == Verdict::JudgeError {
            result.language = details.language;
        }
        self.store.report_result(&claim, &result, retry_at).await?;
        let (id, problem) = (details.submission_id, details.problem);
        let took = show_duration(Duration::from_millis(now().abs_diff(claim.started_at)));
        let Judgement { language, verdict, message, .. } = result;
        match verdict {
            Verdict::JudgeError => {
                tracing::warn!("submission {id} to {problem} in {language}: JE: {message}")
            }
            _ => tracing::info!(
                "submission {id} to {problem} in {language}: {verdict}, judged in {took}"
            ),
        }
        self.news.notify_one();
        Ok(if has_failed { AfterJob::Pause } else { AfterJob::GoOn })
    }

    /// A solution that is judged in a moment is never held up by a report of its progress.
    async fn keep_reporting(
        self: &Arc<Self>,
        claim: &Claim,
        progress: &TestVerdicts,
    ) -> Infallible {
        let mut progress = progress.subscribe();
        loop {
            sleep(PROGRESS_EVERY).await;
            let (worker, claim) = (self.clone(), claim.clone());
            let tests = progress.borrow_and_update().clone();
            // A task of its own, so that it is not dropped in the middle of its transaction.
            let report = async move { worker.store.report_progress(&claim, &tests).await };
            if let Ok(Err(error)) = tokio::spawn(report).await {
                tracing::debug!("cannot report progress: {error:#}");
            }
            self.news.notify_one();
            let _ = progress.changed().await;
        }
    }

    /// A trial gives way to the submissions that need its core.
    async fn judge_in_turn(
        &self,
        job: &JobDetails,
        progress: &TestVerdicts,
    ) -> Result<Judgement, JobError> {
        let _any = self.judgements.count();
        if job.purpose != Purpose::Score {
            return self
                .submissions
                .behind(self.judge_context.jobs, || self.judge(job, progress))
                .await;
        }
        let _counted = (job.counts == 1).then(|| self.submissions.count());
        self.judge(job, progress).await
    }

    async fn judge(
        &self,
        job: &JobDetails,
        progress: &TestVerdicts,
    ) -> Result<Judgement, JobError> {
        let folder = fetch_package(&self.store, &job.package, self.judge_context.cache()).await?;
        Ok(self.judge_package(folder, job, progress).await?)
    }

    async fn judge_package(
        &self,
        folder: PathBuf,
        job: &JobDetails,
        progress: &TestVerdicts,
    ) -> Result<Judgement, JudgeError> {
        let judge = self.judge_of(folder).await?;
        let scratch = self.judge_context.cache().stage()?;
        let path = write_source(scratch.path(), &job.file_name, &job.files.source)?;
        let source = job.language_choice.source(&job.language, path);
        let (options, _earlier) = match job.purpose {
            Purpose::Score => with_earlier(&self.store, &judge, job.submission_id, &source).await?,
            // One test at a time, which leaves the other cores to submissions.
            Purpose::Samples => {
                (Options { workers: Some(1), ..Options::samples(&judge.problem) }, None)
            }
            Purpose::Input => {
                let input = Data::inline(job.files.input.as_deref().unwrap_or_default());
                return trial(&judge, &source, input).await;
            }
        };
        let note = |event| match event {
            Event::Building { .. } => {}
            Event::Testing { total } => drop(progress.send_replace(vec![None; total])),
            Event::Tested { index, result } => progress.send_modify(|tests| {
                tests.get_mut(index).into_iter().for_each(|test| *test = Some(result.verdict));
            }),
        };
        unreadable_as_verdict(judge.judge(&source, &options, &note).await, &judge, &source)
    }

    pub(super) async fn judge_of(&self, folder: PathBuf) -> Result<Arc<Judge>, JudgeError> {
        if let Some(judge) = self.judges.lock().await.get(&folder) {
            return Ok(judge.clone());
        }
        self.store.hide_served_files().await?;
        let problem = open_package(&folder).map_err(JudgeError::broken)?;
        let judge = Arc::new(Judge::prepare(self.judge_context.clone(), problem).await?);
        self.judges.lock().await.insert(folder, judge.clone());
        Ok(judge)
    }
}

pub(super) fn write_source(folder: &Path, name: &str, source: &[u8]) -> Result<PathBuf> {
    let path = folder.join(Path::new(name).file_name().context("no name")?);
    std::fs::write(&path, source)?;
    Ok(path)
}

/// A run on a contestant's own input, as a judgement with one test.
async fn trial(judge: &Judge, source: &Source, input: Data) -> Result<Judgement, JudgeError> {
    let judged = |verdict, message| Judgement::unjudged(source, &judge.problem, verdict, message);
    let program = match judge.build(&judge.sources(source)?).await? {
        Ok(program) => program,
        Err(CompileError(said)) => return Ok(judged(Verdict::CompileError, said)),
    };
    let test = Test::new("input", Input::Given(input), None);
    let trial = TestRunner::new(judge, program).await?.blind_trial(&test).await?;
    let clip = |text: String| match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    };
    let evidence =
        Evidence { output: clip(trial.output), stderr: clip(trial.stderr), ..Evidence::default() };
    let run = TestResult { evidence: Some(Box::new(evidence)), ..trial.result };
    let summary = judged(run.verdict, run.message.clone());
    Ok(Judgement { tests: vec![run], ..summary })
}
