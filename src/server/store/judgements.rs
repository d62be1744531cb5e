//! The judgements of a served contest's submissions, from queued to finished.

use std::sync::Arc;

use anyhow::Result;
use futures_util::TryStreamExt;
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::store::{Submission, SubmittedFiles};
use sprague_judge::Judgement;
use sprague_judge::relative::TestValues;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::{Receipt, ServerStore};

/// One judgement of a submission, without its tests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JudgementRow {
    pub id: i64,
    pub submission_id: i64,
    pub package: String,
    pub worker: Option<String>,
    pub started_at: Option<i64>,
    /// Each test's verdict so far, until there is a `summary`.
    pub progress: Vec<Option<Verdict>>,
    pub summary: Option<JudgementSummary>,
    /// When to judge it again, if a failing machine gave it a `JE`.
    pub retry_at: Option<i64>,
}

/// What a scoreboard needs of a finished judgement.
#[derive(Clone, Debug, PartialEq)]
pub struct JudgementSummary {
    pub finished_at: i64,
    pub verdict: Verdict,
    pub score: Score,
    /// One score for each group.
    pub points: Vec<Score>,
    /// Under an objective. The scores above are then only against the answer.
    pub values: Option<Arc<TestValues>>,
    /// Of the slowest test.
    pub cpu_ms: f64,
}

impl JudgementRow {
    fn read(row: &AnyRow) -> Result<Self> {
        let values: Option<&str> = row.try_get("test_values")?;
        let summary = match row.try_get("finished_at")? {
            Some(finished_at) => Some(JudgementSummary {
                finished_at,
                verdict: serde_json::from_value(row.try_get::<String, _>("verdict")?.into())?,
                score: Score::new(row.try_get("score")?),
                points: serde_json::from_str(row.try_get("points")?)?,
                values: values.map(serde_json::from_str).transpose()?,
                cpu_ms: row.try_get("cpu_ms")?,
            }),
            None => None,
        };
        let progress: Option<&str> = row.try_get("progress")?;
        Ok(Self {
            id: row.try_get("id")?,
            submission_id: row.try_get("submission_id")?,
            package: row.try_get("package")?,
            worker: row.try_get("worker")?,
            started_at: row.try_get("started_at")?,
            progress: serde_json::from_str(progress.unwrap_or("[]"))?,
            summary,
            retry_at: row.try_get("retry_at")?,
        })
    }
}

impl ServerStore {
    /// Saves a submission, together with the judgement that it is owed. `receipt` is given its id.
    pub async fn add_submission(
        &self,
        new: &Submission,
        files: SubmittedFiles,
        package: &str,
        receipt: impl FnOnce(i64) -> Option<Receipt>,
    ) -> Result<JudgementRow> {
        let mut transaction = self.write().await?;
        let submission_id = new.insert(files, &mut transaction).await?;
        let sql = "INSERT INTO judgements (submission_id, package) VALUES ($1, $2) RETURNING id";
        let query = sqlx::query_scalar(sql).bind(submission_id).bind(package);
        let id = query.fetch_one(&mut *transaction).await?;
        if let Some(receipt) = receipt(submission_id) {
            receipt.insert(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(JudgementRow {
            id,
            submission_id,
            package: package.to_owned(),
            ..JudgementRow::default()
        })
    }

    /// A finished judgement in full. A retry may have taken it away since its summary was read.
    pub async fn result(&self, judgement: i64) -> Result<Option<Judgement>> {
        let query = sqlx::query_scalar("SELECT result FROM judgements WHERE id = $1");
        let result: Option<String> = query.bind(judgement).fetch_optional(&self.pool).await?;
        Ok(result.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// Of the judgement that counts, if that is finished.
    pub async fn counted_result(&self, submission: i64) -> Result<Option<Judgement>> {
        let sql = "SELECT id FROM judgements WHERE submission_id = $1 AND counts = 1 AND result IS NOT NULL";
        match sqlx::query_scalar(sql).bind(submission).fetch_optional(&self.pool).await? {
            Some(id) => self.result(id).await,
            None => Ok(None),
        }
    }

    /// For each submission, the judgement that counts.
    pub async fn counted(&self, contest: i64) -> Result<Vec<JudgementRow>> {
        self.judgements("counts = 1 AND contest_id = $1", contest).await
    }

    pub async fn of_round(&self, round: i64) -> Result<Vec<JudgementRow>> {
        self.judgements("round = $1", round).await
    }

    /// The judgements that are under way, or finished but not yet marked as read.
    pub async fn unread(&self, contest: i64) -> Result<Vec<JudgementRow>> {
        // The sum keeps SQLite from walking the contest's submissions instead of the index.
        self.judgements("unread = 1 AND contest_id + 0 = $1", contest).await
    }

    pub async fn mark_read(&self, judgements: &[i64]) -> Result<()> {
        let mut transaction = self.write().await?;
        for &id in judgements {
            let sql = "UPDATE judgements SET unread = 0 WHERE id = $1";
            sqlx::query(sql).bind(id).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    async fn judgements(&self, condition: &'static str, value: i64) -> Result<Vec<JudgementRow>> {
        let sql = format!(
            "SELECT judgements.id, submission_id, package, worker, started_at, progress,
                    finished_at, verdict, score, points, test_values, cpu_ms, retry_at
             FROM judgements JOIN submissions ON submissions.id = submission_id WHERE {condition}"
        );
        let rows = sqlx::query(AssertSqlSafe(sql)).bind(value).fetch(&self.pool);
        rows.err_into().and_then(async |row| JudgementRow::read(&row)).try_collect().await
    }
}
