//! One person's practice contests and submissions.

use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::Store;
use crate::base::verdict::{Score, Verdict};
use crate::judge::Judgement;

pub struct PracticeRow {
    pub id: i64,
    pub name: String,
    pub start: Timestamp,
    pub finished: Option<Timestamp>,
    /// JSON.
    pub settings: String,
}

pub struct Upload {
    pub problem: String,
    pub language: String,
    pub file_name: String,
    pub source: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct SubmissionRow {
    pub id: i64,
    pub practice: i64,
    pub practice_name: String,
    pub problem: String,
    pub language: String,
    pub file_name: String,
    pub time: Timestamp,
    /// `None` if it was made after the end.
    pub contest_time: Option<Duration>,
    /// `None` until it is judged.
    pub result: Option<(Verdict, Score)>,
}

impl Store {
    /// Starts the clock, unless another practice is running. One whose time is up is finished.
    pub async fn start_practice(
        &self,
        name: &str,
        duration: Duration,
        settings: &str,
    ) -> Result<bool> {
        let mut write = self.write().await?;
        let now = Timestamp::now().as_millisecond();
        let close = "UPDATE contests SET finished_at = $1
            WHERE kind = 'practice' AND finished_at IS NULL AND start_at + duration_ms <= $1";
        sqlx::query(close).bind(now).execute(&mut *write).await?;
        let insert = "INSERT INTO contests (kind, name, start_at, duration_ms, settings)
            SELECT 'practice', $1, $2, $3, $4
            WHERE NOT EXISTS (SELECT 1 FROM contests WHERE kind = 'practice' AND finished_at IS NULL)";
        let millis = i64::try_from(duration.as_millis())?;
        let insert = sqlx::query(insert).bind(name).bind(now).bind(millis).bind(settings);
        let started = insert.execute(&mut *write).await?.rows_affected() == 1;
        write.commit().await?;
        Ok(started)
    }

    /// The practice numbered `id`, or else the latest.
    pub async fn practice(&self, id: Option<i64>) -> Result<Option<PracticeRow>> {
        let select = "SELECT id, name, start_at, finished_at, settings FROM contests
            WHERE kind = 'practice' AND id = COALESCE($1, id) ORDER BY id DESC LIMIT 1";
        let read = |row: AnyRow| {
            let finished: Option<i64> = row.try_get("finished_at")?;
            Ok(PracticeRow {
                id: row.try_get("id")?,
                name: row.try_get("name")?,
                start: Timestamp::from_millisecond(row.try_get("start_at")?)?,
                finished: finished.map(Timestamp::from_millisecond).transpose()?,
                settings: row.try_get("settings")?,
            })
        };
        sqlx::query(select).bind(id).fetch_optional(&self.pool).await?.map(read).transpose()
    }

    pub async fn finish_practice(&self, id: i64) -> Result<()> {
        let mut write = self.write().await?;
        // Every submission so far was made before the finish, whatever the clock has done since.
        let last = "SELECT COALESCE(MAX(submitted_at), 0) FROM submissions WHERE contest_id = $1";
        let last: i64 = sqlx::query_scalar(last).bind(id).fetch_one(&mut *write).await?;
        sqlx::query("UPDATE contests SET finished_at = $1 WHERE id = $2 AND finished_at IS NULL")
            .bind(Timestamp::now().as_millisecond().max(last + 1))
            .bind(id)
            .execute(&mut *write)
            .await?;
        Ok(write.commit().await?)
    }

    /// Gives the submission's number, once it is on disk.
    pub async fn save_practice_submission(&self, practice: i64, upload: &Upload) -> Result<i64> {
        let mut write = self.write().await?;
        // A clock that was set back must not move a submission into a practice that is finished.
        let insert = "INSERT INTO submissions (contest_id, problem, language, file_name, source, submitted_at)
            SELECT id, $2, $3, $4, $5, CASE WHEN finished_at > $6 THEN finished_at ELSE $6 END
            FROM contests WHERE id = $1 RETURNING id";
        let id = sqlx::query_scalar(insert)
            .bind(practice)
            .bind(&upload.problem)
            .bind(&upload.language)
            .bind(&upload.file_name)
            .bind(&upload.source)
            .bind(Timestamp::now().as_millisecond())
            .fetch_one(&mut *write)
            .await?;
        write.commit().await?;
        Ok(id)
    }

    /// The first judgement of a submission stands, unless it was a judge error.
    pub async fn save_practice_judgement(
        &self,
        submission: i64,
        judgement: &Judgement,
    ) -> Result<()> {
        let mut write = self.write().await?;
        let insert = "INSERT INTO judgements (submission_id, finished_at, verdict, score, result)
            VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (submission_id, round) DO UPDATE
            SET finished_at = $2, verdict = $3, score = $4, result = $5 WHERE judgements.verdict = 'JE'";
        sqlx::query(insert)
            .bind(submission)
            .bind(Timestamp::now().as_millisecond())
            .bind(judgement.verdict.code())
            .bind(judgement.score.points())
            .bind(serde_json::to_string(judgement)?)
            .execute(&mut *write)
            .await?;
        Ok(write.commit().await?)
    }

    /// The submissions of one practice or of all, oldest first.
    pub async fn practice_submissions(&self, practice: Option<i64>) -> Result<Vec<SubmissionRow>> {
        self.submissions_where("c.id = COALESCE($1, c.id)", practice).await
    }

    pub async fn practice_submission(&self, id: i64) -> Result<Option<SubmissionRow>> {
        Ok(self.submissions_where("s.id = $1", Some(id)).await?.pop())
    }

    pub async fn practice_source(&self, submission: i64) -> Result<Vec<u8>> {
        let select = sqlx::query_scalar("SELECT source FROM submissions WHERE id = $1");
        Ok(select.bind(submission).fetch_one(&self.pool).await?)
    }

    pub async fn practice_judgement(&self, submission: i64) -> Result<Option<Judgement>> {
        let select = "SELECT result FROM judgements WHERE submission_id = $1 AND counts = 1";
        let json: Option<String> =
            sqlx::query_scalar(select).bind(submission).fetch_optional(&self.pool).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    async fn submissions_where(
        &self,
        condition: &'static str,
        value: Option<i64>,
    ) -> Result<Vec<SubmissionRow>> {
        let select = format!(
            "SELECT s.id, s.contest_id, s.problem, s.language, s.file_name, s.submitted_at,
                c.name, c.start_at, c.duration_ms, c.finished_at, j.verdict, j.score
            FROM submissions s JOIN contests c ON c.id = s.contest_id
            LEFT JOIN judgements j ON j.submission_id = s.id AND j.counts = 1
            WHERE c.kind = 'practice' AND {condition} ORDER BY s.id"
        );
        let rows = sqlx::query(AssertSqlSafe(select)).bind(value).fetch_all(&self.pool).await?;
        rows.iter().map(submission).collect()
    }
}

fn submission(row: &AnyRow) -> Result<SubmissionRow> {
    let (time, start): (i64, i64) = (row.try_get("submitted_at")?, row.try_get("start_at")?);
    let finished: Option<i64> = row.try_get("finished_at")?;
    let end = finished.unwrap_or(i64::MAX).min(start + row.try_get::<i64, _>("duration_ms")?);
    let verdict: Option<String> = row.try_get("verdict")?;
    let verdict = verdict.map(|code| serde_json::from_value(code.into())).transpose()?;
    let score: Option<f64> = row.try_get("score")?;
    Ok(SubmissionRow {
        id: row.try_get("id")?,
        practice: row.try_get("contest_id")?,
        practice_name: row.try_get("name")?,
        problem: row.try_get("problem")?,
        language: row.try_get("language")?,
        file_name: row.try_get("file_name")?,
        time: Timestamp::from_millisecond(time)?,
        contest_time: (time < end).then(|| Duration::from_millis((time - start).max(0) as u64)),
        result: verdict.zip(score.map(Score::new)),
    })
}
