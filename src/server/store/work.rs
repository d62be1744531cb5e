//! What a worker reads and writes.

use anyhow::Result;
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::store::{ANSWER, LanguageChoice, Purpose, SubmittedFiles, now};
use sprague_judge::Judgement;
use sprague_judge::relative::TestValues;
use sqlx::FromRow;

use super::{JudgementRow, ServerStore};

/// All that it takes to make one judgement.
#[derive(FromRow)]
pub struct JobDetails {
    pub submission_id: i64,
    pub problem: String,
    pub package: String,
    pub language: String,
    #[sqlx(try_from = "String")]
    pub language_choice: LanguageChoice,
    pub file_name: String,
    #[sqlx(try_from = "String")]
    pub purpose: Purpose,
    /// How often it has been judged again after a machine failed.
    pub retries: i64,
    /// 0 in a rejudge that is not applied.
    pub counts: i64,
    #[sqlx(flatten)]
    pub files: SubmittedFiles,
}

/// What a worker last said of itself.
#[derive(Clone, Debug, FromRow)]
pub struct WorkerStatus {
    pub name: String,
    /// Language ids, with spaces between.
    pub languages: String,
    pub sandbox: String,
    pub seen_at: i64,
    /// How many jobs it takes at once.
    pub places: i64,
}

/// Who is making which judgement.
#[derive(Clone)]
pub struct Claim {
    pub judgement: i64,
    pub worker: String,
    pub started_at: i64,
}

impl ServerStore {
    /// `None` if the judgement is already made, or no longer wanted.
    pub async fn job_details(&self, judgement: i64) -> Result<Option<JobDetails>> {
        let sql = "SELECT submission_id, problem, package, language, file_name, purpose, retries,
                          counts, language_choice, source, input
                   FROM judgements JOIN submissions ON submissions.id = submission_id
                   WHERE judgements.id = $1 AND finished_at IS NULL";
        Ok(sqlx::query_as(sql).bind(judgement).fetch_optional(&self.pool).await?)
    }

    pub async fn report_progress(&self, claim: &Claim, tests: &[Option<Verdict>]) -> Result<()> {
        let query = sqlx::query(
            "UPDATE judgements SET worker = $2, started_at = $3, progress = $4, unread = 1
             WHERE id = $1 AND finished_at IS NULL",
        )
        .bind(claim.judgement)
        .bind(&claim.worker)
        .bind(claim.started_at)
        .bind(serde_json::to_string(tests)?);
        self.execute(query).await
    }

    /// The first result stands: a job that was handed out twice counts once.
    pub async fn report_result(
        &self,
        claim: &Claim,
        result: &Judgement,
        retry_at: Option<i64>,
    ) -> Result<()> {
        let points: Vec<Score> = result.groups.iter().map(|group| group.score).collect();
        let query = sqlx::query(
            "UPDATE judgements
             SET worker = $2, started_at = $3, finished_at = $4, verdict = $5, score = $6,
                 points = $7, cpu_ms = $8, result = $9, retry_at = $10, test_values = $11,
                 progress = NULL, unread = 1
             WHERE id = $1 AND finished_at IS NULL",
        )
        .bind(claim.judgement)
        .bind(&claim.worker)
        .bind(claim.started_at)
        .bind(now())
        .bind(result.verdict.code())
        .bind(result.score.points())
        .bind(serde_json::to_string(&points)?)
        .bind(result.tests.iter().map(|test| test.cpu_ms).fold(0.0, f64::max))
        .bind(serde_json::to_string(result)?)
        .bind(retry_at)
        .bind(TestValues::of(result).as_ref().map(serde_json::to_string).transpose()?);
        self.execute(query).await
    }

    /// Replaces a judgement by an empty one. That has a new id, so the queue takes it as a new job.
    pub async fn retry(&self, failed: &JudgementRow) -> Result<JudgementRow> {
        let JudgementRow { submission_id, ref package, .. } = *failed;
        let mut transaction = self.write().await?;
        let sql = "DELETE FROM judgements WHERE id = $1 RETURNING round, counts, retries";
        let query = sqlx::query_as(sql).bind(failed.id);
        let (round, counts, retries): (i64, i64, i64) = query.fetch_one(&mut *transaction).await?;
        let sql = "INSERT INTO judgements (submission_id, package, round, counts, retries)
                   VALUES ($1, $2, $3, $4, $5) RETURNING id";
        let query = sqlx::query_scalar(sql).bind(submission_id).bind(package).bind(round);
        let id = query.bind(counts).bind(retries + 1).fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(JudgementRow { id, submission_id, package: package.clone(), ..JudgementRow::default() })
    }

    pub async fn report_status(&self, worker: &WorkerStatus) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO presences (name, languages, sandbox, seen_at, places)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (name) DO UPDATE SET languages = $2, sandbox = $3, seen_at = $4, places = $5",
        )
        .bind(&worker.name)
        .bind(&worker.languages)
        .bind(&worker.sandbox)
        .bind(worker.seen_at)
        .bind(worker.places);
        self.execute(query).await
    }

    pub async fn workers_seen_since(&self, time: i64) -> Result<Vec<WorkerStatus>> {
        let sql = "SELECT name, languages, sandbox, seen_at, places FROM presences
                   WHERE seen_at >= $1 ORDER BY name";
        Ok(sqlx::query_as(sql).bind(time).fetch_all(&self.pool).await?)
    }
}

impl WorkerStatus {
    pub fn runs(&self, language: &str) -> bool {
        language == ANSWER || self.languages.split(' ').any(|id| id == language)
    }
}
