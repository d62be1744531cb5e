//! A rejudge makes a second judgement of some submissions, which counts only once it is applied.

use anyhow::Result;
use sprague_contest::store::now;
use sqlx::{Any, Transaction};

use super::{ProblemTerms, ServedContest, ServerStore};

/// A rejudge without its judgements.
pub struct StoredRejudge {
    pub round: i64,
    pub subject: String,
    /// As it read them. They come into force if it is applied.
    pub problems: Vec<ProblemTerms>,
    /// The contest's latest when it began.
    pub last_submission: i64,
}

/// A submission, and the package to judge it on.
type SubmissionAndPackage = (i64, String);

impl ServerStore {
    /// The one that is neither applied nor discarded.
    pub async fn open_rejudge(&self, contest: i64) -> Result<Option<StoredRejudge>> {
        let sql = "SELECT id, subject, problems, last_submission FROM rejudges
                   WHERE contest_id = $1 AND applied_at IS NULL";
        let row = sqlx::query_as(sql).bind(contest).fetch_optional(&self.pool).await?;
        let read = |(round, subject, problems, last_submission): (_, _, String, _)| {
            let problems = serde_json::from_str(&problems)?;
            Ok(StoredRejudge { round, subject, problems, last_submission })
        };
        row.map(read).transpose()
    }

    pub async fn add_rejudge(
        &self,
        contest: i64,
        subject: &str,
        problems: &[ProblemTerms],
        wanted: &[SubmissionAndPackage],
    ) -> Result<()> {
        let query = sqlx::query_scalar(
            "INSERT INTO rejudges (contest_id, subject, problems, last_submission)
             SELECT $1, $2, $3, COALESCE(MAX(id), 0) FROM submissions WHERE contest_id = $1
             RETURNING id",
        )
        .bind(contest)
        .bind(subject)
        .bind(serde_json::to_string(problems)?);
        let mut transaction = self.write().await?;
        let round = query.fetch_one(&mut *transaction).await?;
        add_judgements(round, wanted, &mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// `contest` has the rejudge's problems in force. Those in `late` join the rejudge, and so have
    /// no verdict until they are judged again.
    pub async fn apply_rejudge(
        &self,
        round: i64,
        contest: &ServedContest,
        late: &[SubmissionAndPackage],
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        apply(round, late, &mut transaction).await?;
        let query = sqlx::query("UPDATE contests SET settings = $2 WHERE id = $1").bind(contest.id);
        query.bind(serde_json::to_string(&contest.settings)?).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Saves the contest. Those in `again` have no verdict until they are judged again.
    pub async fn save_and_judge_again(
        &self,
        slug: &str,
        contest: &ServedContest,
        again: &[SubmissionAndPackage],
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        contest.saving(slug)?.fetch_one(&mut *transaction).await?;
        let sql = "INSERT INTO rejudges (contest_id, subject) VALUES ($1, '') RETURNING id";
        let round = sqlx::query_scalar(sql).bind(contest.id).fetch_one(&mut *transaction).await?;
        apply(round, again, &mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn discard_rejudge(&self, round: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        for sql in ["DELETE FROM judgements WHERE round = $1", "DELETE FROM rejudges WHERE id = $1"]
        {
            sqlx::query(sql).bind(round).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Adds `unjudged` to the round, and makes all of its judgements the ones that count.
async fn apply(
    round: i64,
    unjudged: &[SubmissionAndPackage],
    transaction: &mut Transaction<'_, Any>,
) -> Result<()> {
    add_judgements(round, unjudged, transaction).await?;
    for sql in [
        "UPDATE judgements SET counts = 0
         WHERE submission_id IN (SELECT submission_id FROM judgements WHERE round = $1)",
        "UPDATE judgements SET counts = 1 WHERE round = $1",
    ] {
        sqlx::query(sql).bind(round).execute(&mut **transaction).await?;
    }
    let sql = "UPDATE rejudges SET applied_at = $2 WHERE id = $1";
    sqlx::query(sql).bind(round).bind(now()).execute(&mut **transaction).await?;
    Ok(())
}

async fn add_judgements(
    round: i64,
    wanted: &[SubmissionAndPackage],
    transaction: &mut Transaction<'_, Any>,
) -> Result<()> {
    for (submission, package) in wanted {
        let sql = "INSERT INTO judgements (submission_id, round, counts, package)
                   VALUES ($1, $2, 0, $3)";
        let query = sqlx::query(sql).bind(submission).bind(round).bind(package);
        query.execute(&mut **transaction).await?;
    }
    Ok(())
}
