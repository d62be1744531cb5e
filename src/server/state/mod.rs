//! What the server knows. The database is the truth; pages are served from a copy in memory.

mod background;
mod bests;
mod board;
mod clock;
mod differences;
mod edition;
mod freeze;
mod handouts;
mod ladder;
mod rejudge;
mod served_problem;
mod signals;
mod snapshot;
mod teams;
mod watcher;

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use sprague_contest::Contest;
use sprague_judge::JudgeContext;
use tokio::sync::Notify;

pub use self::bests::Bests;
pub use self::board::{Audience, ServedBoard};
pub use self::clock::{Phase, length};
pub use self::differences::{Differences, show_time};
pub use self::edition::Edition;
use self::edition::ProblemLoader;
pub use self::ladder::{Ladder, Tally};
pub use self::rejudge::Rejudge;
pub use self::served_problem::{RenderedSample, ServedProblem, Standing};
pub use self::signals::{Signals, To, Topic};
pub use self::snapshot::{BoardVersion, Snapshot, SubmissionState};
pub use self::teams::names_of;
pub use self::watcher::watch;
use crate::queue::Queue;
use crate::store::{Receipt, ServedContest, ServerStore};

/// The contest, and the means to change it.
pub struct ServerState {
    /// As its file was at the start. What is in force is in the snapshot.
    pub contest: Contest,
    pub store: ServerStore,
    pub queue: Queue,
    pub judge_context: Arc<JudgeContext>,
    pub signals: Signals,
    /// Notified when a worker in this process has written something.
    pub news: Arc<Notify>,
    snapshot: Mutex<Arc<Snapshot>>,
    boards: [Mutex<Option<Arc<ServedBoard>>>; 3],
    writer: tokio::sync::Mutex<()>,
    stale: AtomicBool,
    /// Notified when the snapshot may have a job that the queue lacks.
    pub jobs_changed: Notify,
}

/// The sole right to change the contest: first in the database, and then in memory.
pub struct Change<'a> {
    state: &'a ServerState,
    snapshot: Option<Arc<Snapshot>>,
    /// Is stored together with what is next saved.
    pub receipt: Option<Receipt>,
    _guard: tokio::sync::MutexGuard<'a, ()>,
}

impl ServerState {
    /// Problems that are not `available` are read from their stored packages.
    pub async fn load(
        contest: Contest,
        served: ServedContest,
        available: Vec<Arc<ServedProblem>>,
        store: ServerStore,
        queue: Queue,
        judge_context: Arc<JudgeContext>,
    ) -> Result<Self> {
        let loader = ProblemLoader { store: &store, judge_context: &judge_context, available };
        Ok(Self {
            snapshot: Mutex::new(Arc::new(Snapshot::load(served, &loader).await?)),
            contest,
            store,
            queue,
            judge_context,
            signals: Signals::new(),
            news: Arc::default(),
            boards: Default::default(),
            writer: Default::default(),
            stale: AtomicBool::new(false),
            jobs_changed: Notify::new(),
        })
    }

    /// A snapshot, which later changes leave alone.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.snapshot).clone()
    }

    pub async fn change(&self) -> Change<'_> {
        let guard = self.writer.lock().await;
        Change { state: self, snapshot: Some(self.snapshot()), receipt: None, _guard: guard }
    }

    /// After a failed write nobody knows what the database holds, so it is read again.
    pub fn mark_stale(&self) {
        self.stale.store(true, Ordering::Relaxed);
    }

    pub fn board(&self, audience: Audience) -> Arc<ServedBoard> {
        let mut cached = lock(&self.boards[audience as usize]);
        let (snapshot, now) = (self.snapshot(), sprague_contest::store::now());
        cached.take_if(|board| board.version != snapshot.version(audience, now));
        cached.get_or_insert_with(|| Arc::new(ServedBoard::new(&snapshot, audience, now))).clone()
    }
}

impl Change<'_> {
    pub fn apply<T>(&mut self, edit: impl FnOnce(&mut Snapshot) -> T) -> T {
        // Without our own reference in the way, the snapshot is copied only if a page is reading it.
        self.snapshot = None;
        let mut current = lock(&self.state.snapshot);
        let result = edit(Arc::make_mut(&mut current));
        self.snapshot = Some(current.clone());
        result
    }

    /// Applies an edit that may show on any page.
    pub fn publish(&mut self, edit: impl FnOnce(&mut Snapshot)) {
        self.apply(|snapshot| {
            edit(snapshot);
            snapshot.revise(Audience::Public);
        });
        self.state.signals.send(To::Everyone, Topic::Contest);
    }

    pub async fn save(&mut self, served: ServedContest) -> Result<()> {
        let store = self.state.store.with_receipt(self.receipt.take());
        store.save_served(&self.state.contest.id, &served).await?;
        self.publish(|snapshot| snapshot.served = served);
        Ok(())
    }

    pub async fn reload(&mut self) -> Result<()> {
        self.reload_with(Vec::new()).await
    }

    /// `available` saves reading from their packages the problems that were just stored.
    pub async fn reload_with(&mut self, mut available: Vec<Arc<ServedProblem>>) -> Result<()> {
        let ServerState { store, contest, judge_context, .. } = self.state;
        available.extend_from_slice(&self.problems);
        available.extend(self.rejudge.iter().flat_map(|rejudge| rejudge.problems.clone()));
        let served = store.served(&contest.id).await?.context("the contest is gone")?;
        let loaded =
            Snapshot::load(served, &ProblemLoader { store, judge_context, available }).await?;
        self.publish(|snapshot| snapshot.replace(loaded));
        self.state.jobs_changed.notify_one();
        Ok(())
    }
}

impl Deref for Change<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        self.snapshot.as_ref().expect("it is put back by `apply`")
    }
}

/// One request's panic must not take the contest down with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
