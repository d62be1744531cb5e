//! The database: its schema, and the tables of a practice. The server adds queries for its own.
//! The same queries run on SQLite and PostgreSQL.

/// An enum whose variants a column holds by name.
#[macro_export]
macro_rules! stored_as_text {
    ($(#[$about:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub fn text(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }

        impl TryFrom<String> for $name {
            type Error = anyhow::Error;

            fn try_from(text: String) -> anyhow::Result<Self> {
                match text.as_str() {
                    $($text => Ok(Self::$variant),)*
                    _ => anyhow::bail!("`{text}` is not one of: {}", [$($text),*].join(", ")),
                }
            }
        }
    };
}

mod blobs;
mod location;
mod practice;
mod schema;
mod submissions;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sprague_base::units::show_duration;
use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyPool, Transaction};

pub use self::blobs::FetchError;
pub use self::location::{Location, data_folder};
pub use self::submissions::{ANSWER, LanguageChoice, Purpose, Submission, SubmittedFiles};

/// How long a writer waits for another.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// For each connection to PostgreSQL. A machine that vanishes closes none of its own, and whatever
/// they had locked would stay so for hours.
pub const POSTGRES_SESSION: &str = "SELECT
    set_config('idle_in_transaction_session_timeout', '15s', false),
    set_config('tcp_keepalives_idle', '10', false),
    set_config('tcp_keepalives_interval', '5', false),
    set_config('tcp_keepalives_count', '3', false),
    set_config('tcp_user_timeout', '25000', false)";

/// SQLite's code for a lock that it gave up on.
const BUSY: &str = "5";

/// The connections to one database.
#[derive(Clone)]
pub struct Store {
    pub pool: AnyPool,
    pub location: Location,
    /// Files that no package may hold, even if they lie in a problem's folder.
    pub secrets: Vec<PathBuf>,
}

impl Store {
    /// Creates the database if need be, and brings its schema up to date.
    pub async fn open(location: &Location) -> Result<Self> {
        Self::connect(location).await.with_context(|| format!("cannot use the database {location}"))
    }

    async fn connect(location: &Location) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let mut options = AnyPoolOptions::new().max_connections(4);
        if let Location::Sqlite(path) = location {
            create_private(path)?;
            options = options.test_before_acquire(false).after_connect(|connection, _| {
                Box::pin(async move {
                    let timeout = BUSY_TIMEOUT.as_millis();
                    let setup = format!("PRAGMA busy_timeout={timeout}; PRAGMA synchronous=FULL");
                    sqlx::query(sqlx::AssertSqlSafe(setup)).execute(connection).await.map(drop)
                })
            });
        } else {
            options = options.acquire_timeout(Duration::from_secs(10)).after_connect(|it, _| {
                Box::pin(async move { sqlx::query(POSTGRES_SESSION).execute(it).await.map(drop) })
            });
        }
        let pool =
            options.connect(&location.url()?).await.map_err(|error| explain(error, location))?;
        let secrets = location.files();
        sprague_base::private::hide_all(&secrets);
        let store = Self { pool, location: location.clone(), secrets };
        schema::migrate(&store).await?;
        if let Location::Sqlite(_) = location {
            store.use_write_ahead_log().await?;
        }
        Ok(store)
    }

    /// Lets readers go on while someone writes. The switch ignores SQLite's busy timeout.
    async fn use_write_ahead_log(&self) -> Result<()> {
        let began = Instant::now();
        loop {
            match sqlx::query("PRAGMA journal_mode=WAL").execute(&self.pool).await {
                Err(sqlx::Error::Database(error))
                    if error.code().as_deref() == Some(BUSY) && began.elapsed() < BUSY_TIMEOUT =>
                {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                done => return Ok(done.map(drop)?),
            }
        }
    }

    /// Begins a transaction that writes. SQLite must take its lock at once: a transaction that
    /// began by reading fails, rather than waits, if someone else has written since.
    pub async fn begin_write(&self) -> Result<Transaction<'static, Any>> {
        let begun = match self.location {
            Location::Sqlite(_) => self.pool.begin_with("BEGIN IMMEDIATE").await,
            Location::Postgres(_) => self.pool.begin().await,
        };
        begun.map_err(|error| explain(error, &self.location))
    }

    /// Folds SQLite's log into its file, so that a copy of the file alone is complete.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}

/// Says what a time-out means, which the driver's words do not.
fn explain(error: sqlx::Error, location: &Location) -> anyhow::Error {
    let is_busy =
        error.as_database_error().is_some_and(|error| error.code().as_deref() == Some(BUSY));
    match (location, is_busy || matches!(error, sqlx::Error::PoolTimedOut)) {
        (Location::Sqlite(_), true) => anyhow!(
            "another program has kept {location} locked for {}: close it, and try again",
            show_duration(BUSY_TIMEOUT)
        ),
        (Location::Postgres(_), true) => anyhow!(
            "{location} does not answer: check that PostgreSQL is running, and has a connection free"
        ),
        _ => error.into(),
    }
}

/// The time as the store holds it: milliseconds since 1970.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// The file holds sources and hidden tests, so only its owner may read it.
fn create_private(path: &Path) -> Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    match File::options().write(true).create_new(true).mode(0o600).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn many_may_create_one_database_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a b?c#d%41é/new.db");
        let location = Location::Sqlite(path.clone());
        let opened = futures_util::future::join_all((0..8).map(|_| Store::open(&location))).await;
        for store in opened {
            let pool = &store.unwrap().pool;
            let ask = |sql| sqlx::query_scalar::<_, i64>(sql).fetch_one(pool);
            assert_eq!(ask("SELECT COUNT(*) FROM submissions").await.unwrap(), 0);
            assert_eq!(ask("PRAGMA synchronous").await.unwrap(), 2);
        }
        assert!(path.metadata().unwrap().len() > 0);
    }

    #[tokio::test]
    async fn a_newer_database_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("newer.db");
        let location = Location::Sqlite(path.clone());
        let store = Store::open(&location).await.unwrap();
        let upgrade = "UPDATE sprague_migrations SET version = 999 WHERE version = 1";
        sqlx::query(upgrade).execute(&store.pool).await.unwrap();
        store.close().await;

        let before = fs::read(&path).unwrap();
        let error = Store::open(&location).await.err().unwrap();
        assert!(format!("{error:#}").contains("newer release"), "{error:#}");
        assert!(fs::read(&path).unwrap() == before);
    }
}
