//! Keeps a second server off a contest, since each would serve from its own copy in memory.
//!
//! A lock that ends with its process refuses the second server. A lock can be lost, as when
//! PostgreSQL restarts, so every write also checks that its server is the latest to have had it.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sprague_contest::store::{Location, POSTGRES_SESSION};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, AnyConnection, Connection, PgConnection, SqliteConnection, Transaction};
use tokio::runtime::Builder;
use tokio::time::{sleep, timeout};

use super::ServerStore;

/// For a server that has just been killed to let go.
const LOCK_WAIT: Duration = Duration::from_secs(3);
const ANSWER_WAIT: Duration = Duration::from_secs(10);

/// One server's sole right to a contest, until it is dropped.
pub struct Hold {
    /// Refuses to write once another server has the contest.
    pub store: ServerStore,
    run: Arc<Run>,
    lock: Lock,
}

/// One run of the server, on one contest.
pub(super) struct Run {
    slug: String,
    id: String,
}

enum Lock {
    File(File),
    /// PostgreSQL's URL, and the session that has its advisory lock.
    Session(String, Option<Box<PgConnection>>),
}

impl Hold {
    /// `id` must never have been used before.
    pub async fn take(store: &ServerStore, slug: &str, id: String) -> Result<Self> {
        let mut lock = match &store.location {
            Location::Sqlite(path) => Lock::File(lock_file(path, slug)?),
            Location::Postgres(url) => Lock::Session(url.clone(), None),
        };
        let began = Instant::now();
        while !lock.try_take(slug).await? {
            ensure!(
                began.elapsed() < LOCK_WAIT,
                "another server is running this contest on {}: stop it first. \
                 To judge on more machines, run `sprague worker` there",
                store.location
            );
            sleep(Duration::from_millis(50)).await;
        }
        let sql = "INSERT INTO servers (slug, run) VALUES ($1, $2)
                   ON CONFLICT (slug) DO UPDATE SET run = $2";
        store.execute(sqlx::query(sql).bind(slug).bind(&id)).await?;
        let run = Arc::new(Run { slug: slug.to_owned(), id });
        Ok(Self { store: ServerStore { run: Some(run.clone()), ..store.clone() }, run, lock })
    }

    /// Takes the lock again if it was lost. Gives whether the contest is still this server's.
    pub async fn renew(&mut self) -> Result<bool> {
        // A refusal may be for a lost session of our own, so only the table can tell.
        self.lock.try_take(&self.run.slug).await?;
        self.run.is_latest(LATEST, &mut *self.store.pool.acquire().await?).await
    }
}

/// Moves SQLite's log into its file, so that a copy of a stopped server's file lacks nothing.
impl Drop for Hold {
    fn drop(&mut self) {
        let Location::Sqlite(path) = &self.store.location else { return };
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(LOCK_WAIT);
        let checkpoint = async {
            let mut connection = SqliteConnection::connect_with(&options).await?;
            sqlx::query("PRAGMA wal_checkpoint(FULL)").execute(&mut connection).await.map(drop)
        };
        // A runtime of its own, since this one may be shutting down.
        let run = || anyhow::Ok(Builder::new_current_thread().build()?.block_on(checkpoint)?);
        if let Ok(Err(error)) = std::thread::scope(|scope| scope.spawn(run).join()) {
            tracing::warn!("keep the -wal file with {}: {error:#}", path.display());
        }
    }
}

const LATEST: &str = "SELECT run FROM servers WHERE slug = $1";

impl Run {
    /// The next server cannot start until this transaction has ended, and so it sees what is written.
    pub(super) async fn ensure_latest(
        &self,
        location: &Location,
        transaction: &mut Transaction<'_, Any>,
    ) -> Result<()> {
        let sql = match location {
            Location::Sqlite(_) => LATEST,
            Location::Postgres(_) => "SELECT run FROM servers WHERE slug = $1 FOR SHARE",
        };
        ensure!(self.is_latest(sql, transaction).await?, "another server has taken over");
        Ok(())
    }

    async fn is_latest(&self, sql: &'static str, connection: &mut AnyConnection) -> Result<bool> {
        let query = sqlx::query_scalar::<_, String>(sql).bind(&self.slug);
        Ok(query.fetch_optional(connection).await?.is_some_and(|latest| latest == self.id))
    }
}

impl Lock {
    /// Gives whether it is held, which it may have been already.
    async fn try_take(&mut self, slug: &str) -> Result<bool> {
        match self {
            Self::File(file) => match file.try_lock() {
                Ok(()) => Ok(true),
                Err(TryLockError::WouldBlock) => Ok(false),
                Err(TryLockError::Error(error)) => Err(error).context("cannot lock the database"),
            },
            Self::Session(url, held) => {
                let locking = timeout(ANSWER_WAIT, locked_session(url, slug, held.take()));
                *held = locking.await.context("PostgreSQL does not answer")??;
                Ok(held.is_some())
            }
        }
    }
}

/// Beside the database, and not the database itself: closing that would drop SQLite's own locks.
fn lock_file(database: &Path, slug: &str) -> Result<File> {
    let database = database.canonicalize()?;
    let name = database.file_name().unwrap_or_default().to_string_lossy();
    let path = database.with_file_name(format!(".{name}.{slug}.lock"));
    File::create(&path).with_context(|| format!("cannot create {}", path.display()))
}

/// `held` if it still answers, or else a new session if it can have the lock.
async fn locked_session(
    url: &str,
    slug: &str,
    held: Option<Box<PgConnection>>,
) -> Result<Option<Box<PgConnection>>> {
    if let Some(mut session) = held
        && session.ping().await.is_ok()
    {
        return Ok(Some(session));
    }
    let mut session = PgConnection::connect(url).await?;
    sqlx::query(POSTGRES_SESSION).execute(&mut session).await?;
    let sql = "SELECT pg_try_advisory_lock(hashtext('sprague_server'), hashtext($1))";
    if sqlx::query_scalar(sql).bind(slug).fetch_one(&mut session).await? {
        return Ok(Some(Box::new(session)));
    }
    session.close().await?;
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::ServedContest;

    #[tokio::test]
    async fn a_server_that_lost_its_lock_to_another_can_write_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().join("a.db"));
        let store = ServerStore::new(sprague_contest::store::Store::open(&location).await.unwrap());
        let mut first = Hold::take(&store, "club", "first".into()).await.unwrap();
        assert!(first.renew().await.unwrap());
        std::fs::remove_file(folder.path().join(".a.db.club.lock")).unwrap();
        let second = Hold::take(&store, "club", "second".into()).await.unwrap();

        let contest = ServedContest::default();
        assert!(first.store.save_served("club", &contest).await.is_err());
        assert!(!first.renew().await.unwrap() && store.served("club").await.unwrap().is_none());
        second.store.save_served("club", &contest).await.unwrap();
    }
}
