//! What a process owes its user when it is told to stop, at whatever point it then is.
//!
//! After [`request`], no output is put in place. A command that is busy computing never drops its
//! values, so whatever must be undone is also listed here, for [`clean_up`].

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct State {
    is_requested: bool,
    /// How many calls of [`deferred`] are under way.
    deferring: usize,
    cleanups: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    next_id: u64,
}

static STATE: Mutex<State> =
    Mutex::new(State { is_requested: false, deferring: 0, cleanups: BTreeMap::new(), next_id: 0 });
static FINISHED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn request() {
    state().is_requested = true;
}

/// Fails once a stop is requested.
pub fn check() -> io::Result<()> {
    if state().is_requested { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

/// Runs `work` to its end, or not at all. It must be short.
pub(crate) fn deferred<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    struct Deferring;

    impl Drop for Deferring {
        fn drop(&mut self) {
            state().deferring -= 1;
            FINISHED.notify_all();
        }
    }

    state().deferring += 1;
    let _deferring = Deferring;
    check()?;
    work()
}

/// Runs every [`Cleanup`] that is left, just before the process exits.
pub fn clean_up() {
    let idle = FINISHED.wait_while(state(), |state| state.deferring > 0);
    let cleanups = std::mem::take(&mut idle.unwrap_or_else(PoisonError::into_inner).cleanups);
    cleanups.into_values().rev().for_each(|cleanup| cleanup());
}

/// Stands in for a destructor that an interrupt would skip. Dropping it withdraws the action.
#[derive(Debug)]
pub struct Cleanup(u64);

impl Cleanup {
    pub fn new(action: impl FnOnce() + Send + 'static) -> Self {
        let mut state = state();
        let id = state.next_id;
        state.next_id += 1;
        state.cleanups.insert(id, Box::new(action));
        Self(id)
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        state().cleanups.remove(&self.0);
    }
}
