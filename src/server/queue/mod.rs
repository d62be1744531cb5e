//! The job queue: apalis, with one queue for each language. A job is the id of a judgement.
//! One more queue has the ids of background jobs.
//!
//! It only delivers: a job comes again if its worker dies, or cannot reach the database. A judgement
//! that a machine failed is stored like any other, and retrying it is up to the server.

pub mod schedule;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use apalis::prelude::*;
use apalis_postgres::{InsertEvent, PgListener, PgPool, PostgresStorage};
use apalis_sqlite::{SqliteConnectOptions, SqlitePool, SqlitePoolOptions, SqliteStorage};
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, Stream, StreamExt, stream};
use sprague_contest::store::{BUSY_TIMEOUT, Location, POSTGRES_SESSION};
use sqlx::postgres::PgPoolOptions;
use sqlx::sqlite::SqliteSynchronous;
use tokio::sync::broadcast;

use crate::store::ServerStore;

/// A consumer that misses this many heartbeats is taken for dead, and its jobs are handed out anew.
const MISSED_HEARTBEATS: usize = 4;
const HEARTBEAT: Duration = Duration::from_secs(2);

/// In place of a language: the queue of background jobs, which may need two.
pub const BACKGROUND: &str = "(background)";

/// A job for some worker to do.
pub struct QueueEntry {
    pub id: i64,
    pub language: String,
    /// Higher goes first. Among equals, the oldest does.
    pub priority: usize,
}

impl QueueEntry {
    pub fn background(id: i64) -> Self {
        Self { id, language: BACKGROUND.to_owned(), priority: 0 }
    }

    /// Tells it from every other job.
    pub fn key(&self) -> String {
        format!("{}{}", if self.language == BACKGROUND { BACKGROUND } else { "" }, self.id)
    }
}

/// Takes a job's id and the number of this delivery. An error hands the job back.
pub type Handler = Arc<dyn Fn(i64, usize) -> BoxFuture<'static, Result<AfterJob>> + Send + Sync>;

/// What a consumer does once a job's result is stored.
pub enum AfterJob {
    GoOn,
    /// This machine failed, and would take the retry before any other could.
    Pause,
}

/// The jobs in one database.
#[derive(Clone)]
pub struct Queue {
    pool: Pool,
    /// The names of queues that have just had a job added.
    arrivals: broadcast::Sender<String>,
}

#[derive(Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Queue {
    pub async fn open(store: &ServerStore) -> Result<Self> {
        let pool = Self::connect(&store.location).await;
        let pool =
            pool.with_context(|| format!("cannot set up the queue in {}", store.location))?;
        Ok(Self { pool, arrivals: broadcast::channel(64).0 })
    }

    async fn connect(location: &Location) -> Result<Pool> {
        Ok(match location {
            Location::Sqlite(path) => {
                // A power cut may lose the queue's last writes: the server queues again, when it
                // starts, whatever is unjudged. apalis's own set-up would turn syncing off
                // altogether, which puts the whole file at risk.
                let options = SqliteConnectOptions::new()
                    .filename(path)
                    .busy_timeout(BUSY_TIMEOUT)
                    .synchronous(SqliteSynchronous::Normal);
                let pool = SqlitePoolOptions::new().max_connections(1);
                let pool = pool.connect_with(options).await?;
                let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
                SqliteStorage::migrations().run_direct(None, &mut *transaction, false).await?;
                transaction.commit().await?;
                Pool::Sqlite(pool)
            }
            Location::Postgres(url) => {
                let pool = PgPoolOptions::new().max_connections(3).after_connect(|it, _| {
                    Box::pin(
                        async move { sqlx::query(POSTGRES_SESSION).execute(it).await.map(drop) },
                    )
                });
                let pool = pool.connect(url).await?;
                PostgresStorage::setup(&pool).await?;
                Pool::Postgres(pool)
            }
        })
    }

    /// Adding a job for the second time does nothing.
    pub async fn push(&self, job: &QueueEntry) -> Result<()> {
        let queue = queue_name(&job.language);
        let task = TaskBuilder::new(serde_json::to_vec(&job.id)?)
            .idempotency_key(job.key())
            .priority(job.priority)
            // Orders jobs exactly, and is in the past by any machine's clock.
            .run_at_timestamp(job.id.try_into()?)
            .max_attempts(i32::MAX as usize)
            .build();
        match &self.pool {
            Pool::Sqlite(pool) => {
                let mut connection = pool.acquire().await?;
                apalis_sqlite::queries::push_tasks(&mut *connection, &queue, &[task]).await?;
                let _ = self.arrivals.send(queue);
            }
            Pool::Postgres(pool) => {
                let mut connection = pool.acquire().await?;
                match apalis_postgres::queries::push_tasks(&mut *connection, &queue, vec![task])
                    .await
                {
                    Err(apalis_postgres::Error::Database(sqlx::Error::Database(error)))
                        if error.is_unique_violation() => {}
                    pushed => pushed?,
                }
            }
        }
        Ok(())
    }

    /// Tells this process's consumers of jobs that others add. Never returns.
    pub async fn listen(&self) {
        let Pool::Postgres(pool) = &self.pool else { return std::future::pending().await };
        loop {
            // Consumers also look at each heartbeat, so a failure here only delays a job.
            if let Err(error) = self.relay_arrivals(pool).await {
                tracing::debug!("not listening for new jobs: {error:#}");
            }
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    async fn relay_arrivals(&self, pool: &PgPool) -> Result<()> {
        let mut listener = PgListener::connect_with(pool).await?;
        listener.listen("apalis::job::insert").await?;
        loop {
            let event: InsertEvent = serde_json::from_str(listener.recv().await?.payload())?;
            let _ = self.arrivals.send(event.job_type);
        }
    }

    /// Handles up to `at_once` jobs of one language at a time, until the database fails or it
    /// is time to pause. `name` must never have been used before.
    pub fn consume(
        &self,
        name: &str,
        language: &str,
        at_once: usize,
        handler: Handler,
    ) -> BoxFuture<'static, Result<(), WorkerError>> {
        let queue = queue_name(language);
        let wake_ups = self.wake_ups(queue.clone()).boxed();
        let handle = move |id: i64, attempt: Attempt, consumer: WorkerContext| {
            // A task of its own: it must not hold up heartbeats, nor end with this consumer.
            let handled = tokio::spawn(handler(id, attempt.current()));
            async move {
                let handled = handled.await.unwrap_or_else(|panic| Err(panic.into()));
                if !matches!(handled, Ok(AfterJob::GoOn)) {
                    drop(consumer.stop());
                }
                handled.map(drop).map_err(BoxDynError::from)
            }
        };
        // The two storages have the same methods, but share no trait for them.
        macro_rules! run {
            ($storage:expr, $config:ty) => {{
                let config = <$config>::default()
                    .queue(&queue)
                    .batch_size(1)
                    .heartbeat_interval(HEARTBEAT)
                    .missed_heartbeats(MISSED_HEARTBEATS);
                let backend = $storage.with_config(config).poll_with_stream(wake_ups);
                let worker = WorkerBuilder::new(name).backend(backend).concurrency(at_once);
                worker.build(handle).run().boxed()
            }};
        }
        match &self.pool {
            Pool::Sqlite(pool) => run!(SqliteStorage::<i64>::new(pool), apalis_sqlite::Config),
            Pool::Postgres(pool) => {
                run!(PostgresStorage::<i64>::new(pool), apalis_postgres::Config)
            }
        }
    }

    /// apalis looks for a job whenever its task wakes, so this stream need only wake it: once on
    /// arrival, and again in case it was in the middle of a look. If it yielded, it would not be
    /// polled again in time for the next arrival.
    fn wake_ups(&self, queue: String) -> impl Stream<Item = ()> + use<> {
        let mut arrivals = self.arrivals.subscribe();
        stream::once(async move {
            loop {
                match arrivals.recv().await {
                    Ok(other) if other != queue => {}
                    _ => tokio::time::sleep(Duration::from_millis(20)).await,
                }
            }
        })
    }
}

fn queue_name(language: &str) -> String {
    format!("sprague:{language}")
}
