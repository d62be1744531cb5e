//! Notices that a process was not running: it was stopped, or its machine was.

use std::time::{Duration, Instant};

/// A busy machine wakes a sleeper far sooner than this.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// How long ago a timer was due, if that is more than a busy machine explains.
pub fn lateness(due: Instant) -> Duration {
    Some(due.elapsed()).filter(|late| *late >= NOTICEABLE).unwrap_or_default()
}

/// Waits for `work`, and tells for how long this process stood still meanwhile.
pub async fn during<T>(work: impl Future<Output = T>) -> (T, Duration) {
    let (mut work, mut stalled) = (std::pin::pin!(work), Duration::ZERO);
    loop {
        let due = Instant::now() + NOTICEABLE;
        let done = tokio::time::timeout_at(due.into(), &mut work).await;
        stalled += lateness(due);
        if let Ok(value) = done {
            return (value, stalled);
        }
    }
}
