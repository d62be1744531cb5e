//! Searches for failing inputs, and matches between bots.

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sprague_judge::TestResult;
use sprague_judge::game::Outcome;
use sqlx::AssertSqlSafe;

use super::ServerStore;

/// What a job is for. Each has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// The submissions of two bots, the earlier first.
    Match([i64; 2]),
    /// For an input that this submission fails.
    Search(i64),
}

#[derive(Clone, Debug)]
pub struct BackgroundJob {
    pub id: i64,
    pub task: Task,
    pub package: String,
    /// `None` until it is done.
    pub outcome: Option<JobOutcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobOutcome {
    /// Its details are a [`FailingInput`].
    Found,
    NotFound {
        tried: u64,
    },
    /// For whoever moved first in each game, which the two bots do in turn. Its details are the games.
    Played(Vec<Outcome>),
    /// The cause may quote a hidden test.
    Failed {
        cause: String,
        at: i64,
    },
}

#[derive(Serialize, Deserialize)]
pub struct FailingInput {
    pub input: String,
    pub answer: String,
    /// Otherwise those two are only the heads, or were not text.
    pub is_whole: bool,
    pub output: String,
    pub result: TestResult,
}

impl Task {
    pub fn submissions(&self) -> &[i64] {
        match self {
            Self::Match(bots) => bots,
            Self::Search(submission) => std::slice::from_ref(submission),
        }
    }
}

impl ServerStore {
    /// Each with its package. A job takes the place of an earlier one with the same task.
    pub async fn add_background_jobs(
        &self,
        contest: i64,
        wanted: Vec<(Task, String)>,
    ) -> Result<Vec<BackgroundJob>> {
        let (mut transaction, mut jobs) = (self.write().await?, Vec::new());
        for (task, package) in wanted {
            let [submission, opponent] = match task {
                Task::Match(bots) => bots,
                Task::Search(submission) => [submission, 0],
            };
            let sql = "DELETE FROM background_jobs WHERE submission_id = $1 AND opponent_id = $2";
            sqlx::query(sql).bind(submission).bind(opponent).execute(&mut *transaction).await?;
            let sql =
                "INSERT INTO background_jobs (contest_id, submission_id, opponent_id, package)
                       VALUES ($1, $2, $3, $4) RETURNING id";
            let query = sqlx::query_scalar(sql).bind(contest).bind(submission).bind(opponent);
            let id = query.bind(&package).fetch_one(&mut *transaction).await?;
            jobs.push(BackgroundJob { id, task, package, outcome: None });
        }
        transaction.commit().await?;
        Ok(jobs)
    }

    pub async fn background_jobs(&self, contest: i64) -> Result<Vec<BackgroundJob>> {
        self.background_jobs_where("contest_id = $1", contest).await
    }

    /// `None` if it is done already, or no longer wanted.
    pub async fn waiting_background_job(&self, id: i64) -> Result<Option<BackgroundJob>> {
        Ok(self.background_jobs_where("id = $1 AND outcome IS NULL", id).await?.pop())
    }

    /// Those that were done since this was last asked. After an error, all must be read again.
    pub async fn take_unread_background_jobs(&self, contest: i64) -> Result<Vec<BackgroundJob>> {
        let jobs = self.background_jobs_where("unread = 1 AND contest_id = $1", contest).await?;
        for job in &jobs {
            let sql = "UPDATE background_jobs SET unread = 0 WHERE id = $1";
            self.execute(sqlx::query(sql).bind(job.id)).await?;
        }
        Ok(jobs)
    }

    async fn background_jobs_where(
        &self,
        condition: &'static str,
        value: i64,
    ) -> Result<Vec<BackgroundJob>> {
        let sql = format!(
            "SELECT id, submission_id, opponent_id, package, outcome FROM background_jobs WHERE {condition}"
        );
        let rows = sqlx::query_as(AssertSqlSafe(sql)).bind(value).fetch_all(&self.pool).await?;
        let read = |(id, submission, opponent, package, outcome): (_, _, _, _, Option<String>)| {
            let task = match opponent {
                0 => Task::Search(submission),
                _ => Task::Match([submission, opponent]),
            };
            let outcome = outcome.as_deref().map(serde_json::from_str).transpose()?;
            Ok(BackgroundJob { id, task, package, outcome })
        };
        rows.into_iter().map(read).collect()
    }

    /// The first result stands. `details` are JSON.
    pub async fn finish_background_job(
        &self,
        id: i64,
        outcome: &JobOutcome,
        details: Option<String>,
    ) -> Result<()> {
        let sql = "UPDATE background_jobs SET outcome = $2, details = $3, unread = 1
                   WHERE id = $1 AND outcome IS NULL";
        self.execute(sqlx::query(sql).bind(id).bind(serde_json::to_string(outcome)?).bind(details))
            .await
    }

    pub async fn background_details<T: DeserializeOwned>(&self, id: i64) -> Result<Option<T>> {
        let sql = "SELECT details FROM background_jobs WHERE id = $1 AND details IS NOT NULL";
        let json: Option<String> =
            sqlx::query_scalar(sql).bind(id).fetch_optional(&self.pool).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
