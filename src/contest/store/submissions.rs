//! The submissions of a practice or a served contest.

use std::path::PathBuf;

use anyhow::Result;
use sprague_problem::Source;
use sqlx::{Any, AssertSqlSafe, FromRow, Transaction};

use super::Store;

/// Stands for the language of a submission that is itself the answer. Every worker takes those.
pub const ANSWER: &str = "text";

const COLUMNS: &str = "id, contest_id, COALESCE(account_id, 0) AS account_id, problem, language,
                       language_choice, file_name, submitted_at, purpose, own_freeze, entry_point";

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
    /// When its team's own freeze began, if it was made in that.
    pub own_freeze: Option<i64>,
    /// The file or the class that it starts from, in a language that has several to choose from.
    pub entry_point: Option<String>,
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
pub struct SubmittedFiles {
    pub source: Vec<u8>,
    pub input: Option<Vec<u8>>,
}

impl Submission {
    /// Gives its id.
    pub async fn insert(
        &self,
        files: SubmittedFiles,
        transaction: &mut Transaction<'_, Any>,
    ) -> Result<i64> {
        let query = sqlx::query_scalar(
            "INSERT INTO submissions (contest_id, account_id, problem, language, file_name,
                                      submitted_at, purpose, source, input, language_choice,
                                      own_freeze, entry_point)
             VALUES ($1, NULLIF($2, 0), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id",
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
        .bind(self.language_choice.text())
        .bind(self.own_freeze)
        .bind(self.entry_point.clone());
        Ok(query.fetch_one(&mut **transaction).await?)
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

    /// The ids and file names of the outputs that its sender handed in before for its problem, the
    /// latest first. Trials are left out.
    pub async fn outputs_before(&self, submission: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT earlier.id, earlier.file_name
                   FROM submissions own JOIN submissions earlier
                     ON earlier.contest_id = own.contest_id AND earlier.problem = own.problem
                    AND COALESCE(earlier.account_id, 0) = COALESCE(own.account_id, 0)
                   WHERE own.id = $1 AND earlier.id < own.id AND earlier.purpose = $2
                     AND earlier.language = $3
                   ORDER BY earlier.id DESC";
        let query = sqlx::query_as(sql).bind(submission).bind(Purpose::Score.text()).bind(ANSWER);
        Ok(query.fetch_all(&self.pool).await?)
    }

    pub async fn files(&self, submission: i64) -> Result<SubmittedFiles> {
        let sql = "SELECT source, input FROM submissions WHERE id = $1";
        Ok(sqlx::query_as(sql).bind(submission).fetch_one(&self.pool).await?)
    }
}
