//! A rejudge makes a second judgement of some submissions, which counts only once it is applied.

use anyhow::Result;

use super::Store;

impl Store {
    /// The round and the subject of the rejudge that is neither applied nor discarded.
    pub async fn open_rejudge(&self, contest: i64) -> Result<Option<(i64, String)>> {
        let sql = "SELECT id, subject FROM rejudges WHERE contest_id = $1 AND applied_at IS NULL";
        Ok(sqlx::query_as(sql).bind(contest).fetch_optional(&self.pool).await?)
    }

    /// `wanted` holds submissions, each with the package to judge it on.
    pub async fn add_rejudge(
        &self,
        contest: i64,
        subject: &str,
        wanted: &[(i64, String)],
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        let sql = "INSERT INTO rejudges (contest_id, subject) VALUES ($1, $2) RETURNING id";
        let query = sqlx::query_scalar(sql).bind(contest).bind(subject);
        let round: i64 = query.fetch_one(&mut *transaction).await?;
        for (submission, package) in wanted {
            let sql = "INSERT INTO judgements (submission_id, round, counts, package)
                       VALUES ($1, $2, 0, $3)";
            let query = sqlx::query(sql).bind(submission).bind(round).bind(package);
            query.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn apply_rejudge(&self, round: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        for sql in [
            "UPDATE judgements SET counts = 0
             WHERE submission_id IN (SELECT submission_id FROM judgements WHERE round = $1)",
            "UPDATE judgements SET counts = 1 WHERE round = $1",
        ] {
            sqlx::query(sql).bind(round).execute(&mut *transaction).await?;
        }
        let sql = "UPDATE rejudges SET applied_at = $2 WHERE id = $1";
        sqlx::query(sql).bind(round).bind(super::now()).execute(&mut *transaction).await?;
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
