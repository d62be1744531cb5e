//! One background job: a search for a failing input, or a match between two bots.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use sprague_contest::package::fetch_package;
use sprague_contest::store::{Submission, now};
use sprague_judge::build::CompileError;
use sprague_judge::game::{Matches, Start, mix};
use sprague_judge::program::Program;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::stress::{Counterexample, Inputs, Stress};
use sprague_problem::{Game, Problem, Test};

use super::Worker;
use super::task::{MAX_DELIVERIES, write_source};
use crate::queue::AfterJob;
use crate::store::{BackgroundJob, FailingInput, JobOutcome, Task};

const SEARCH_TIME: Duration = Duration::from_secs(5);
const SHRINK_TIME: Duration = Duration::from_secs(15);
/// Of an input or an answer that is found.
const KEPT_BYTES: usize = 1 << 20;
const MOST_STARTS: usize = 10;
/// Stand for the bots in a stored game, whose teams may yet be renamed.
pub const PLAYERS: [&str; 2] = ["{first}", "{second}"];

/// With its details, as JSON.
type Done = (JobOutcome, Option<String>);

/// The tests whose positions a match starts from, spread evenly. Each gives two games.
pub fn match_starts(problem: &Problem) -> impl Iterator<Item = &Test> {
    problem.tests.iter().step_by(problem.tests.len().div_ceil(MOST_STARTS).max(1))
}

impl Worker {
    /// An error hands the job back, for a worker that has its languages or can reach the database.
    pub(super) async fn handle_background(
        self: Arc<Self>,
        id: i64,
        delivery: usize,
    ) -> Result<AfterJob> {
        let Some(job) = self.store.waiting_background_job(id).await? else {
            return Ok(AfterJob::GoOn);
        };
        let mut submissions = Vec::new();
        for &id in job.task.submissions() {
            submissions.push(self.store.submission(id).await?.context("a submission is gone")?);
        }
        let done = if delivery > MAX_DELIVERIES {
            Err(anyhow!("no worker finished it in {MAX_DELIVERIES} tries"))
        } else {
            ensure!(submissions.iter().all(|it| self.languages.contains(&it.language)));
            // A ladder is part of the contest, so a match gives way only when its core is needed.
            let most = if let Task::Match(_) = job.task { self.judge_context.jobs } else { 1 };
            self.judgements.behind(most, || self.carry_out(&job, &submissions)).await
        };
        let (outcome, details) = done.unwrap_or_else(|error| {
            let cause = format!("on {}: {error:#}", self.name);
            tracing::warn!("a background job of submission {} failed {cause}", submissions[0].id);
            (JobOutcome::Failed { cause, at: now() }, None)
        });
        self.store.finish_background_job(id, &outcome, details).await?;
        self.news.notify_one();
        Ok(AfterJob::GoOn)
    }

    async fn carry_out(&self, job: &BackgroundJob, submissions: &[Submission]) -> Result<Done> {
        let folder = fetch_package(&self.store, &job.package, self.judge_context.cache()).await?;
        let judge = self.judge_of(folder).await?;
        let first = self.build(&judge, &submissions[0]).await?;
        match submissions.get(1) {
            Some(other) => play(&judge, [&first, &self.build(&judge, other).await?]).await,
            None => {
                let judged = self.store.counted_result(submissions[0].id).await?;
                let failed = judged
                    .as_ref()
                    .and_then(|it| judge.problem.position(&it.first_failure()?.name).ok());
                search(
                    &judge,
                    first,
                    failed.map(|at| &judge.problem.tests[at]),
                    job.id.cast_unsigned(),
                )
                .await
            }
        }
    }

    async fn build(&self, judge: &Judge, submission: &Submission) -> Result<Arc<Program>> {
        let (scratch, files) =
            (self.judge_context.cache().stage()?, self.store.files(submission.id).await?);
        let path = write_source(scratch.path(), &submission.file_name, &files.source)?;
        let source = submission.language_choice.source(&submission.language, path);
        let built = judge.build(&judge.sources(&source)?).await?;
        built.map_err(|CompileError(said)| {
            anyhow!("submission {} no longer compiles: {said}", submission.id)
        })
    }
}

async fn play(judge: &Judge, bots: [&Arc<Program>; 2]) -> Result<Done> {
    let (mut matches, mut programs, mut games) =
        (Matches::new(judge), ProblemPrograms::new(judge), Vec::new());
    for (test, number) in match_starts(&judge.problem).zip(0..).collect::<Vec<_>>() {
        let position = Game::position_of(&programs.input(test).await?.read()?);
        let start = Start { position, seed: mix(0, number), opening: 0 };
        for players in [bots, [bots[1], bots[0]]] {
            games.push(matches.play_as(players, PLAYERS.map(Into::into), &start).await?);
        }
    }
    let outcomes = games.iter().map(|game| game.outcome).collect();
    Ok((JobOutcome::Played(outcomes), Some(serde_json::to_string(&games)?)))
}

/// Small drawn inputs come first. A fault that only a large test shows is shrunk from that test.
async fn search(
    judge: &Arc<Judge>,
    solution: Arc<Program>,
    failed: Option<&Test>,
    seed: u64,
) -> Result<Done> {
    let run = |inputs: Inputs| {
        let stress = Stress::new(judge.clone(), solution.clone(), inputs);
        let stress = Stress { time: SEARCH_TIME, shrink_time: SHRINK_TIME, jobs: 1, ..stress };
        Arc::new(stress).run(Arc::new(|_| {}))
    };
    let (inputs, drawn) = match Inputs::for_problem(judge, seed).await {
        Ok(inputs) => (inputs.clone(), run(inputs).await),
        Err(error) => (Inputs::of(&judge.problem, seed), Err(error)),
    };
    let report = match drawn {
        Ok(report) if report.counterexample.is_some() => report,
        drawn => match failed {
            Some(test) => run(inputs.only(test.clone())).await?,
            None => drawn?,
        },
    };
    let Some(Counterexample { failure, output, .. }) = report.counterexample else {
        return Ok((JobOutcome::NotFound { tried: report.iterations }, None));
    };
    let both = [&failure.input, &failure.answer];
    let is_whole = both.iter().all(|it| it.len() <= KEPT_BYTES && str::from_utf8(it).is_ok());
    let [input, answer] =
        both.map(|it| String::from_utf8_lossy(&it[..it.len().min(KEPT_BYTES)]).into_owned());
    let found = FailingInput { input, answer, is_whole, output, result: failure.result };
    Ok((JobOutcome::Found, Some(serde_json::to_string(&found)?)))
}
