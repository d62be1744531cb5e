//! The queue's consumer: it takes the languages that this machine can run, and judges.

mod background;
mod precedence;
mod task;

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, LocalBoxFuture, join_all};
use sprague_contest::store::{ANSWER, Location, Store, now};
use sprague_judge::{Judge, JudgeContext};
use tokio::sync::{Mutex, Notify, Semaphore};
use tokio::time::sleep;

pub(crate) use self::background::{PLAYERS, match_starts};
use self::precedence::UnderWay;
use crate::queue::{BACKGROUND, Handler, Queue};
use crate::store::{ServerStore, WorkerStatus};

const STATUS_INTERVAL: Duration = Duration::from_secs(4);
/// Longer than a heartbeat, so that another worker gets a job that this one failed.
const PAUSE: Duration = Duration::from_secs(3);

/// Judges the submissions of any contest in one database.
pub struct Worker {
    pub name: String,
    /// Ids.
    pub languages: Vec<String>,
    /// Notified after each write, for a server in this process.
    pub(crate) news: Arc<Notify>,
    store: ServerStore,
    queue: Queue,
    judge_context: Arc<JudgeContext>,
    /// How many submissions are judged at once. They share the cores.
    at_once: usize,
    permits: Semaphore,
    /// The submissions that are being judged for the first time.
    submissions: UnderWay,
    /// Those, and the trials and rejudges.
    judgements: UnderWay,
    /// By the folder of the package.
    judges: Mutex<HashMap<PathBuf, Arc<Judge>>>,
}

impl Worker {
    /// One with a process of its own. It takes the `wanted` languages, which must be installed, or
    /// else all that are.
    pub fn connect<'a>(
        database: &'a Location,
        judge_context: Arc<JudgeContext>,
        wanted: &'a [String],
    ) -> LocalBoxFuture<'a, Result<Self>> {
        Box::pin(async move {
            let store = ServerStore::new(Store::open(database).await?);
            let queue = Queue::open(&store).await?;
            let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
            let name = format!("{host}-{}", std::process::id());
            Self::new(name, store, queue, judge_context, wanted).await
        })
    }

    pub(crate) async fn new(
        name: String,
        store: ServerStore,
        queue: Queue,
        judge_context: Arc<JudgeContext>,
        wanted: &[String],
    ) -> Result<Self> {
        let mut languages = Vec::new();
        for id in wanted {
            let language = judge_context.languages().named(id)?;
            judge_context.builder.toolchains(language).await?;
            languages.push(language.id.clone());
        }
        for language in judge_context.languages().for_solutions().filter(|_| wanted.is_empty()) {
            if judge_context.builder.toolchains(language).await.is_ok() {
                languages.push(language.id.clone());
            }
        }
        ensure!(!languages.is_empty(), "no language is installed here: see `sprague doctor`");
        // At least two, so that one slow solution does not stop all the others.
        let at_once = (judge_context.jobs / 2).max(2);
        let worker = Self {
            name,
            languages,
            news: Arc::default(),
            store,
            queue,
            judge_context,
            at_once,
            permits: Semaphore::new(at_once),
            submissions: UnderWay::default(),
            judgements: UnderWay::default(),
            judges: Mutex::default(),
        };
        worker.report_status().await?;
        Ok(worker)
    }

    /// Outlasts any failure of the database.
    pub fn run(self) -> BoxFuture<'static, Infallible> {
        let worker = Arc::new(self);
        Box::pin(async move {
            let languages = worker.languages.iter().map(String::as_str).chain([ANSWER, BACKGROUND]);
            let consume = |language: &str| tokio::spawn(worker.clone().consume(language.into()));
            let consumers = join_all(languages.map(consume));
            tokio::join!(consumers, worker.queue.listen(), worker.keep_reporting_status()).2
        })
    }

    async fn consume(self: Arc<Self>, language: String) {
        let worker = self.clone();
        let (handler, at_once): (Handler, _) = match &*language {
            BACKGROUND => {
                (Arc::new(move |id, nth| worker.clone().handle_background(id, nth).boxed()), 1)
            }
            _ => (Arc::new(move |id, nth| worker.clone().handle(id, nth).boxed()), self.at_once),
        };
        loop {
            // A new name each time, so that what the last one held is handed out again.
            let name = format!("{}/{language}/{}", self.name, now());
            if let Err(error) = self.queue.consume(&name, &language, at_once, handler.clone()).await
            {
                // `keep_reporting_status` warns of a database that fails, once for all languages.
                tracing::debug!("the queue of {language} stopped: {error}");
            }
            sleep(PAUSE).await;
        }
    }

    async fn keep_reporting_status(&self) -> Infallible {
        let mut was_reached = true;
        loop {
            sleep(STATUS_INTERVAL).await;
            let reported = self.report_status().await;
            if let (true, Err(error)) = (was_reached, &reported) {
                tracing::warn!("the worker is waiting for the database: {error:#}");
            }
            was_reached = reported.is_ok();
        }
    }

    async fn report_status(&self) -> Result<()> {
        let status = WorkerStatus {
            name: self.name.clone(),
            languages: self.languages.join(" "),
            sandbox: self.judge_context.sandbox().mode().name().to_owned(),
            seen_at: now(),
            places: self.at_once as i64,
        };
        self.store.report_status(&status).await
    }
}
