//! One person's practice contests and submissions.

use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use sprague_judge::Judgement;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Store, Submission, SubmittedFiles};

/// A practice as it is stored.
pub(crate) struct PracticeRow {
    pub id: i64,
    pub name: String,
    pub start: Timestamp,
    pub finished: Option<Timestamp>,
    /// JSON.
    pub settings: String,
}

impl Store {
    /// Starts the clock, unless another practice is running. One whose time is up is finished.
    /// `packages` are by the problem's id.
    pub(crate) async fn start_practice(
        &self,
        name: &str,
        duration: Duration,
        settings: &str,
        packages: &[(String, String)],
    ) -> Result<bool> {
        let mut write = self.begin_write().await?;
        let now = Timestamp::now().as_millisecond();
        let close = "UPDATE contests SET finished_at = $1
            WHERE kind = 'practice' AND finished_at IS NULL AND start_at + duration_ms <= $1";
        sqlx::query(close).bind(now).execute(&mut *write).await?;
        let insert = "INSERT INTO contests (kind, name, start_at, duration_ms, settings)
            SELECT 'practice', $1, $2, $3, $4
            WHERE NOT EXISTS (SELECT 1 FROM contests WHERE kind = 'practice' AND finished_at IS NULL)
            RETURNING id";
        let millis = i64::try_from(duration.as_millis())?;
        let insert = sqlx::query_scalar(insert).bind(name).bind(now).bind(millis).bind(settings);
        let Some(id): Option<i64> = insert.fetch_optional(&mut *write).await? else {
            return Ok(false);
        };
        for (problem, package) in packages {
            let keep =
                "INSERT INTO practice_problems (contest_id, problem, package) VALUES ($1, $2, $3)";
            sqlx::query(keep).bind(id).bind(problem).bind(package).execute(&mut *write).await?;
        }
        // Only the latest practice takes submissions.
        let release = "DELETE FROM practice_problems WHERE contest_id <> $1 AND NOT EXISTS (
            SELECT 1 FROM submissions LEFT JOIN judgements ON submission_id = submissions.id
            WHERE submissions.contest_id = practice_problems.contest_id
              AND submissions.problem = practice_problems.problem AND COALESCE(verdict, 'JE') = 'JE')";
        sqlx::query(release).bind(id).execute(&mut *write).await?;
        write.commit().await?;
        Ok(true)
    }

    pub(crate) async fn practice_package(
        &self,
        practice: i64,
        problem: &str,
    ) -> Result<Option<String>> {
        let select = "SELECT package FROM practice_problems WHERE contest_id = $1 AND problem = $2";
        Ok(sqlx::query_scalar(select)
            .bind(practice)
            .bind(problem)
            .fetch_optional(&self.pool)
            .await?)
    }

    /// Does nothing if another terminal has replaced `old` already.
    pub(crate) async fn replace_practice_package(&self, old: &str, new: &str) -> Result<()> {
        let update = "UPDATE practice_problems SET package = $2 WHERE package = $1";
        sqlx::query(update).bind(old).bind(new).execute(&self.pool).await?;
        Ok(())
    }

    /// All that are in use, or `None` if a server shares the database, and has others.
    pub(crate) async fn practice_packages(&self) -> Result<Option<Vec<String>>> {
        let served = sqlx::query("SELECT id FROM contests WHERE kind = 'served'");
        let is_shared = served.fetch_optional(&self.pool).await?.is_some();
        let select = sqlx::query_scalar("SELECT DISTINCT package FROM practice_problems");
        Ok(Some(select.fetch_all(&self.pool).await?).filter(|_| !is_shared))
    }

    /// The practice numbered `id`, or else the latest.
    pub(crate) async fn practice(&self, id: Option<i64>) -> Result<Option<PracticeRow>> {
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

    pub(crate) async fn finish_practice(&self, id: i64) -> Result<()> {
        let mut write = self.begin_write().await?;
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

    /// Gives the submission as it is on disk.
    pub(crate) async fn save_practice_submission(
        &self,
        mut new: Submission,
        files: SubmittedFiles,
    ) -> Result<Submission> {
        let mut write = self.begin_write().await?;
        let finished =
            sqlx::query_scalar("SELECT COALESCE(finished_at, 0) FROM contests WHERE id = $1");
        let finished: i64 = finished.bind(new.contest_id).fetch_one(&mut *write).await?;
        // A clock that was set back must not move a submission into a practice that is finished.
        new.submitted_at = new.submitted_at.max(finished);
        new.id = new.insert(files, &mut write).await?;
        write.commit().await?;
        Ok(new)
    }

    /// The numbers of all practices, oldest first.
    pub(crate) async fn practices(&self) -> Result<Vec<i64>> {
        let select =
            sqlx::query_scalar("SELECT id FROM contests WHERE kind = 'practice' ORDER BY id");
        Ok(select.fetch_all(&self.pool).await?)
    }

    /// The first judgement of a submission stands, unless it was a judge error. `rescale` may change
    /// the scores of all the problem's judgements, which it gets with their submissions' times.
    /// Gives `judgement` as that left it.
    pub(crate) async fn save_practice_judgement(
        &self,
        submission: &Submission,
        mut judgement: Judgement,
        rescale: Option<impl FnOnce(&mut [(i64, Judgement)])>,
    ) -> Result<Judgement> {
        let mut write = self.begin_write().await?;
        let insert = "INSERT INTO judgements (submission_id, finished_at, verdict, score, result)
            VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (submission_id, round) DO UPDATE
            SET finished_at = $2, verdict = $3, score = $4, result = $5 WHERE judgements.verdict = 'JE'";
        sqlx::query(insert)
            .bind(submission.id)
            .bind(Timestamp::now().as_millisecond())
            .bind(judgement.verdict.code())
            .bind(judgement.score.points())
            .bind(serde_json::to_string(&judgement)?)
            .execute(&mut *write)
            .await?;
        if let Some(rescale) = rescale {
            let select = "SELECT submissions.id, submitted_at, result
                FROM submissions JOIN judgements ON submission_id = submissions.id
                WHERE contest_id = $1 AND problem = $2";
            let select =
                sqlx::query_as(select).bind(submission.contest_id).bind(&submission.problem);
            let rows: Vec<(i64, i64, String)> = select.fetch_all(&mut *write).await?;
            let read = rows.iter().map(|(_, time, json)| Ok((*time, serde_json::from_str(json)?)));
            let mut all = read.collect::<Result<Vec<_>>>()?;
            rescale(&mut all);
            for ((id, ..), (_, rescaled)) in rows.into_iter().zip(all) {
                let update =
                    "UPDATE judgements SET score = $2, result = $3 WHERE submission_id = $1";
                let update = sqlx::query(update).bind(id).bind(rescaled.score.points());
                update.bind(serde_json::to_string(&rescaled)?).execute(&mut *write).await?;
                if id == submission.id {
                    judgement = rescaled;
                }
            }
        }
        write.commit().await?;
        Ok(judgement)
    }

    pub(crate) async fn practice_judgement(&self, submission: i64) -> Result<Option<Judgement>> {
        let select = "SELECT result FROM judgements WHERE submission_id = $1 AND counts = 1";
        let json: Option<String> =
            sqlx::query_scalar(select).bind(submission).fetch_optional(&self.pool).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
