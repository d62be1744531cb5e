//! A served contest: its clock, its clarifications and what its scoreboard has revealed.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sprague_base::private::PrivatePaths;
use sprague_contest::stored_as_text;
use sqlx::any::AnyArguments;
use sqlx::query::QueryScalar;
use sqlx::{Any, FromRow};

use super::{Clock, ServerStore, Terms};

/// A served contest's clock and settings. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, FromRow)]
pub struct ServedContest {
    pub id: i64,
    pub name: String,
    pub start_at: Option<i64>,
    pub duration_ms: i64,
    #[sqlx(rename = "finished_at")]
    pub thawed_at: Option<i64>,
    #[sqlx(try_from = "String")]
    pub settings: ServedSettings,
}

/// Stored as JSON, so a field that is added later needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ServedSettings {
    /// `None` while joining is closed.
    pub join_code: Option<String>,
    /// How long before the end the scoreboard freezes.
    pub freeze_ms: i64,
    /// From this time on, the results cannot change.
    pub finalised_at: Option<i64>,
    pub terms: Arc<Terms>,
    pub undo: Option<Undo>,
    /// The scale of each problem that was taken out, by its id.
    pub withdrawn: BTreeMap<String, String>,
    /// The hash of all the usernames and passwords of the accounts file, as it was last read.
    pub accounts_hash: Option<String>,
    /// A worker may run where the contest's files lie.
    pub private: PrivatePaths,
}

/// The organiser's last change to the clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undo {
    /// As in `the extension`.
    pub action: String,
    /// As it was before.
    pub clock: Clock,
}

impl ServedContest {
    pub fn clock(&self) -> Clock {
        let (start_at, duration_ms) = (self.start_at, self.duration_ms);
        Clock { start_at, duration_ms, freeze_ms: self.settings.freeze_ms }
    }

    pub fn set_clock(&mut self, Clock { start_at, duration_ms, freeze_ms }: Clock) {
        (self.start_at, self.duration_ms) = (start_at, duration_ms);
        self.settings.freeze_ms = freeze_ms;
    }

    /// The contest with `terms` in place of its own.
    pub fn under(&self, terms: &Arc<Terms>) -> Self {
        let mut served = self.clone();
        served.set_clock(self.clock().after_edit(self.settings.terms.clock, terms.clock));
        served.settings.terms = terms.clone();
        if served.clock() != self.clock() {
            served.settings.undo = None;
        }
        served
    }

    pub(super) fn saving<'a>(
        &'a self,
        slug: &'a str,
    ) -> Result<QueryScalar<'a, Any, i64, AnyArguments>> {
        self.settings.private.hide();
        let settings =
            ServedSettings { private: PrivatePaths::of_this_process(), ..self.settings.clone() };
        Ok(sqlx::query_scalar(
            "INSERT INTO contests (kind, slug, name, start_at, duration_ms, finished_at, settings)
             VALUES ('served', $1, $2, $3, $4, $5, $6)
             ON CONFLICT (kind, slug) DO UPDATE
             SET name = $2, start_at = $3, duration_ms = $4, finished_at = $5, settings = $6
             RETURNING id",
        )
        .bind(slug)
        .bind(&self.name)
        .bind(self.start_at)
        .bind(self.duration_ms)
        .bind(self.thawed_at)
        .bind(serde_json::to_string(&settings)?))
    }
}

impl TryFrom<String> for ServedSettings {
    type Error = serde_json::Error;

    fn try_from(json: String) -> serde_json::Result<Self> {
        serde_json::from_str(&json)
    }
}

/// A question, an answer or an announcement.
#[derive(Clone, Debug, Default, FromRow)]
pub struct Clarification {
    pub id: i64,
    pub asker_id: Option<i64>,
    pub recipient_id: Option<i64>,
    pub reply_to: Option<i64>,
    pub problem: Option<String>,
    pub text: String,
    pub written_at: i64,
    #[sqlx(try_from = "String")]
    pub readers: Readers,
}

stored_as_text! {
    /// Who may read a clarification if it is shown to everyone.
    #[derive(Default)]
    pub enum Readers {
        Anyone = "anyone",
        /// Only those who have the problems, since it may speak of them.
        #[default]
        Started = "started",
    }
}

impl ServerStore {
    pub async fn served(&self, slug: &str) -> Result<Option<ServedContest>> {
        let sql = "SELECT id, name, start_at, duration_ms, finished_at, settings FROM contests
                   WHERE kind = 'served' AND slug = $1";
        Ok(sqlx::query_as(sql).bind(slug).fetch_optional(&self.pool).await?)
    }

    /// Hides from this process's programs what the servers hide from theirs.
    pub async fn hide_served_files(&self) -> Result<()> {
        let sql = "SELECT settings FROM contests WHERE kind = 'served'";
        for json in sqlx::query_scalar::<_, String>(sql).fetch_all(&self.pool).await? {
            ServedSettings::try_from(json)?.private.hide();
        }
        Ok(())
    }

    /// Creates or updates the contest, and gives its id.
    pub async fn save_served(&self, slug: &str, contest: &ServedContest) -> Result<i64> {
        self.insert(contest.saving(slug)?).await
    }

    /// Those that have submitted, if only for a trial, or have started their own clocks.
    pub async fn teams_that_began(&self, contest: i64) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM accounts WHERE contest_id = $1 AND role = 'team'
                   AND (started_at IS NOT NULL OR id IN (SELECT account_id FROM submissions))";
        Ok(sqlx::query_scalar(sql).bind(contest).fetch_all(&self.pool).await?)
    }

    pub async fn clarifications(&self, contest: i64) -> Result<Vec<Clarification>> {
        let sql = "SELECT id, asker_id, recipient_id, reply_to, problem, text, written_at, readers
                   FROM clarifications WHERE contest_id = $1 ORDER BY id";
        Ok(sqlx::query_as(sql).bind(contest).fetch_all(&self.pool).await?)
    }

    pub async fn add_clarification(&self, contest: i64, new: &Clarification) -> Result<i64> {
        let query = sqlx::query_scalar(
            "INSERT INTO clarifications
             (contest_id, asker_id, recipient_id, reply_to, problem, text, written_at, readers)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id",
        )
        .bind(contest)
        .bind(new.asker_id)
        .bind(new.recipient_id)
        .bind(new.reply_to)
        .bind(new.problem.clone())
        .bind(&new.text)
        .bind(new.written_at)
        .bind(new.readers.text());
        self.insert(query).await
    }

    /// Accounts and problems, in the order in which they were revealed.
    pub async fn reveals(&self, contest: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT account_id, problem FROM reveals WHERE contest_id = $1 ORDER BY id";
        Ok(sqlx::query_as(sql).bind(contest).fetch_all(&self.pool).await?)
    }

    pub async fn add_reveal(&self, contest: i64, account: i64, problem: &str) -> Result<()> {
        let sql = "INSERT INTO reveals (contest_id, account_id, problem) VALUES ($1, $2, $3)";
        self.execute(sqlx::query(sql).bind(contest).bind(account).bind(problem)).await
    }
}
