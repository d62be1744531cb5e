//! Who takes part in a served contest, and who is signed in.

use anyhow::Result;
use sprague_contest::store::now;
use sprague_contest::stored_as_text;
use sqlx::any::AnyArguments;
use sqlx::query::{Query, QueryScalar};
use sqlx::{Any, FromRow};

use super::ServerStore;

/// A team or the organiser.
#[derive(Clone, Debug, FromRow)]
pub struct Account {
    pub id: i64,
    #[sqlx(try_from = "String")]
    pub role: AccountRole,
    pub login: String,
    pub name: String,
    pub password_hash: Option<String>,
    #[sqlx(rename = "group_name")]
    pub group: Option<String>,
    #[sqlx(try_from = "String")]
    pub status: TeamStatus,
    /// When the team started its own clock.
    pub started_at: Option<i64>,
    /// How much later than the others' its time ends.
    pub extra_ms: i64,
    /// The hash of the password that the accounts file last gave it, which may have changed since.
    pub listed_password: Option<String>,
}

impl Account {
    /// One that is not stored yet, and has no password.
    pub fn new(role: AccountRole, login: String, name: String) -> Self {
        let status = TeamStatus::Active;
        Self {
            id: 0,
            role,
            login,
            name,
            password_hash: None,
            group: None,
            status,
            started_at: None,
            extra_ms: 0,
            listed_password: None,
        }
    }
}

stored_as_text! {
    pub enum TeamStatus {
        Active = "active",
        /// Takes part, but is not ranked.
        Hidden = "hidden",
        /// Is not ranked, and cannot submit.
        Disqualified = "disqualified",
        /// Cannot sign in either.
        Removed = "removed",
    }
}

stored_as_text! {
    pub enum AccountRole {
        Team = "team",
        Organiser = "organiser",
    }
}

/// One browser or terminal that is signed in.
#[derive(Clone, Debug, FromRow)]
pub struct Session {
    pub token_hash: String,
    pub account_id: i64,
    pub expires_at: i64,
}

impl Account {
    fn insertion(&self, contest: i64) -> QueryScalar<'_, Any, i64, AnyArguments> {
        sqlx::query_scalar(
            "INSERT INTO accounts (contest_id, role, login, name, password_hash, group_name,
                                   listed_password)
             VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
        )
        .bind(contest)
        .bind(self.role.text())
        .bind(&self.login)
        .bind(&self.name)
        .bind(self.password_hash.clone())
        .bind(self.group.clone())
        .bind(self.listed_password.clone())
    }
}

impl Session {
    fn insertion(&self) -> Query<'_, Any, AnyArguments> {
        let sql = "INSERT INTO sessions (token_hash, account_id, expires_at) VALUES ($1, $2, $3)
                   ON CONFLICT (token_hash) DO UPDATE SET account_id = $2, expires_at = $3";
        sqlx::query(sql).bind(&self.token_hash).bind(self.account_id).bind(self.expires_at)
    }
}

impl ServerStore {
    pub async fn accounts(&self, contest: i64) -> Result<Vec<Account>> {
        let sql = "SELECT id, role, login, name, password_hash, group_name, status, started_at,
                          extra_ms, listed_password
                   FROM accounts WHERE contest_id = $1";
        Ok(sqlx::query_as(sql).bind(contest).fetch_all(&self.pool).await?)
    }

    pub async fn add_account(&self, contest: i64, new: &Account) -> Result<i64> {
        self.insert(new.insertion(contest)).await
    }

    /// Adds both or neither, and sets the id in both: such an account has no other way in.
    pub async fn add_signed_in(
        &self,
        contest: i64,
        new: &mut Account,
        session: &mut Session,
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        new.id = new.insertion(contest).fetch_one(&mut *transaction).await?;
        session.account_id = new.id;
        session.insertion().execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn rename_account(&self, account: i64, name: &str) -> Result<()> {
        let sql = "UPDATE accounts SET name = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(name)).await
    }

    pub async fn set_group(&self, account: i64, group: &str) -> Result<()> {
        let sql = "UPDATE accounts SET group_name = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(group)).await
    }

    pub async fn set_status(&self, account: i64, status: TeamStatus) -> Result<()> {
        let sql = "UPDATE accounts SET status = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(status.text())).await
    }

    pub async fn set_started_at(&self, account: i64, time: Option<i64>) -> Result<()> {
        let sql = "UPDATE accounts SET started_at = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(time)).await
    }

    pub async fn set_extra_time(&self, account: i64, ms: i64) -> Result<()> {
        let sql = "UPDATE accounts SET extra_ms = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(ms)).await
    }

    pub async fn set_listed_password(&self, account: i64, hash: &str) -> Result<()> {
        let sql = "UPDATE accounts SET listed_password = $2 WHERE id = $1";
        self.execute(sqlx::query(sql).bind(account).bind(hash)).await
    }

    /// Also ends the account's sessions, but for the one that is `kept`.
    pub async fn set_password(&self, account: i64, hash: &str, kept: &str) -> Result<()> {
        let mut transaction = self.write().await?;
        let set = "UPDATE accounts SET password_hash = $2 WHERE id = $1";
        sqlx::query(set).bind(account).bind(hash).execute(&mut *transaction).await?;
        let end = "DELETE FROM sessions WHERE account_id = $1 AND token_hash <> $2";
        sqlx::query(end).bind(account).bind(kept).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn sessions(&self, contest: i64) -> Result<Vec<Session>> {
        let sql = "SELECT token_hash, account_id, expires_at FROM sessions
                   JOIN accounts ON accounts.id = account_id
                   WHERE contest_id = $1 AND expires_at > $2";
        Ok(sqlx::query_as(sql).bind(contest).bind(now()).fetch_all(&self.pool).await?)
    }

    pub async fn add_session(&self, new: &Session) -> Result<()> {
        self.execute(new.insertion()).await
    }

    pub async fn end_session(&self, token_hash: &str) -> Result<()> {
        let sql = "DELETE FROM sessions WHERE token_hash = $1";
        self.execute(sqlx::query(sql).bind(token_hash)).await
    }
}
