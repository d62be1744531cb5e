//! The submissions of a practice or a served contest, and what is known of their judgements.

use std::path::PathBuf;

use anyhow::Result;
use futures_util::TryStreamExt;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::Judgement;
use sprague_problem::Source;
use sqlx::any::AnyRow;
use sqlx::{Any, AssertSqlSafe, FromRow, Row, Transaction};

use super::{Receipt, Store};

/// Stands for the language of a submission that is itself the answer. Every worker takes those.
pub const ANSWER: &str = "text";

const COLUMNS: &str = "id, contest_id, COALESCE(account_id, 0) AS account_id, problem, language,
                       language_choice, file_name, submitted_at, purpose";

/// A submission without its source.
#[derive(Clone, Debug, FromRow)]
pub struct Submission {
    pub id: i64,
    pub contest_id: i64,
    /// 0 in a practice, which has no accounts.
    pub account_id: i64,
    pub problem: String,
    pub language: String,
    #[sqlx(try_from = "String")]
    pub language_choice: LanguageChoice,
    pub file_name: String,
    pub submitted_at: i64,
    #[sqlx(try_from = "String")]
    pub purpose: Purpose,
}

stored_as_text! {
    pub enum Purpose {
        Score = "score",
        Samples = "samples",
        Input = "input",
    }
}

stored_as_text! {
    /// Where the sender named no language, the problem may prefer another, such as PyPy.
    pub enum LanguageChoice {
        Named = "named",
        Usual = "usual",
    }
}

impl LanguageChoice {
    /// The submission at `path`, as the judge takes it.
    pub fn source(self, language: &str, path: PathBuf) -> Source {
        let (language, is_language_usual) = (Some(language.to_owned()), self == Self::Usual);
        Source { language, is_language_usual, ..Source::submission(path) }
    }
}

/// What was sent: the source, and a trial's own input.
#[derive(Clone, Debug, FromRow)]
pub struct Files {
    pub source: Vec<u8>,
    pub input: Option<Vec<u8>>,
}

/// One judgement of a submission, without its tests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    pub id: i64,
    pub submission_id: i64,
    pub package: String,
    pub worker: Option<String>,
    pub started_at: Option<i64>,
    /// Each test's verdict so far, until there is a `summary`.
    pub progress: Vec<Option<Verdict>>,
    pub summary: Option<Summary>,
    /// When to judge it again, if a failing machine gave it a `JE`.
    pub retry_at: Option<i64>,
}

/// What a scoreboard needs of a finished judgement.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub finished_at: i64,
    pub verdict: Verdict,
    pub score: Score,
    /// One score for each group.
    pub points: Vec<Score>,
    /// Of the slowest test.
    pub cpu_ms: f64,
}

impl Submission {
    /// Gives its id.
    pub(super) async fn insert(
        &self,
        files: Files,
        transaction: &mut Transaction<'_, Any>,
    ) -> Result<i64> {
        let query = sqlx::query_scalar(
            "INSERT INTO submissions (contest_id, account_id, problem, language, file_name,
                                      submitted_at, purpose, source, input, language_choice)
             VALUES ($1, NULLIF($2, 0), $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id",
        )
        .bind(self.contest_id)
        .bind(self.account_id)
        .bind(&self.problem)
        .bind(&self.language)
        .bind(&self.file_name)
        .bind(self.submitted_at)
        .bind(self.purpose.text())
        .bind(files.source)
        .bind(files.input)
        .bind(self.language_choice.text());
        Ok(query.fetch_one(&mut **transaction).await?)
    }
}

impl Judging {
    fn read(row: &AnyRow) -> Result<Self> {
        let summary = match row.try_get("finished_at")? {
            Some(finished_at) => Some(Summary {
                finished_at,
                verdict: serde_json::from_value(row.try_get::<String, _>("verdict")?.into())?,
                score: Score::new(row.try_get("score")?),
                points: serde_json::from_str(row.try_get("points")?)?,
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

impl Store {
    pub async fn submissions(&self, contest: i64) -> Result<Vec<Submission>> {
        let sql = format!("SELECT {COLUMNS} FROM submissions WHERE contest_id = $1 ORDER BY id");
        Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(contest).fetch_all(&self.pool).await?)
    }

    pub async fn submission(&self, id: i64) -> Result<Option<Submission>> {
        let sql = format!("SELECT {COLUMNS} FROM submissions WHERE id = $1");
        Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(id).fetch_optional(&self.pool).await?)
    }

    /// Saves a submission, together with the judgement that it is owed. `receipt` is given its id.
    pub async fn add_submission(
        &self,
        new: &Submission,
        files: Files,
        package: &str,
        receipt: impl FnOnce(i64) -> Option<Receipt>,
    ) -> Result<Judging> {
        let mut transaction = self.write().await?;
        let submission_id = new.insert(files, &mut transaction).await?;
        let sql = "INSERT INTO judgements (submission_id, package) VALUES ($1, $2) RETURNING id";
        let query = sqlx::query_scalar(sql).bind(submission_id).bind(package);
        let id = query.fetch_one(&mut *transaction).await?;
        if let Some(receipt) = receipt(submission_id) {
            receipt.insert(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Judging { id, submission_id, package: package.to_owned(), ..Judging::default() })
    }

    pub async fn files(&self, submission: i64) -> Result<Files> {
        let sql = "SELECT source, input FROM submissions WHERE id = $1";
        Ok(sqlx::query_as(sql).bind(submission).fetch_one(&self.pool).await?)
    }

    /// A finished judgement in full. A retry may have taken it away since its summary was read.
    pub async fn result(&self, judging: i64) -> Result<Option<Judgement>> {
        let query = sqlx::query_scalar("SELECT result FROM judgements WHERE id = $1");
        let result: Option<String> = query.bind(judging).fetch_optional(&self.pool).await?;
        Ok(result.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// For each submission, the judgement that counts.
    pub async fn counted(&self, contest: i64) -> Result<Vec<Judging>> {
        self.judgings("counts = 1 AND contest_id = $1", contest).await
    }

    pub async fn of_round(&self, round: i64) -> Result<Vec<Judging>> {
        self.judgings("round = $1", round).await
    }

    /// The judgements that are under way, or finished but not yet marked as read.
    pub async fn unread(&self, contest: i64) -> Result<Vec<Judging>> {
        // The sum keeps SQLite from walking the contest's submissions instead of the index.
        self.judgings("unread = 1 AND contest_id + 0 = $1", contest).await
    }

    pub async fn mark_read(&self, judgings: &[i64]) -> Result<()> {
        let mut transaction = self.write().await?;
        for &id in judgings {
            let sql = "UPDATE judgements SET unread = 0 WHERE id = $1";
            sqlx::query(sql).bind(id).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    async fn judgings(&self, condition: &'static str, value: i64) -> Result<Vec<Judging>> {
        let sql = format!(
            "SELECT judgements.id, submission_id, package, worker, started_at, progress,
                    finished_at, verdict, score, points, cpu_ms, retry_at
             FROM judgements JOIN submissions ON submissions.id = submission_id WHERE {condition}"
        );
        let rows = sqlx::query(AssertSqlSafe(sql)).bind(value).fetch(&self.pool);
        rows.err_into().and_then(async |row| Judging::read(&row)).try_collect().await
    }
}
