//! Keeps a slow reading to a fraction of the supervisor's time.

use std::time::{Duration, Instant};

/// Enough that a short run is never rationed.
const FREE: Duration = Duration::from_millis(20);

pub struct TimeBudget {
    since: Instant,
    spent: Duration,
}

impl TimeBudget {
    pub fn new() -> Self {
        Self { since: Instant::now(), spent: Duration::ZERO }
    }

    /// Whether less than one part in `parts` of the time has been spent.
    pub fn allows(&self, parts: u32) -> bool {
        self.spent < FREE + self.since.elapsed() / parts
    }

    pub fn spend(&mut self, started: Instant) {
        self.spent += started.elapsed();
    }
}
