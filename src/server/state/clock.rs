//! Where a contest stands in time.

use std::time::Duration;

use super::Snapshot;
use crate::contest::Rules;
use crate::contest::store::{ServedContest, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Before,
    Running,
    Over,
}

/// Milliseconds as a length of time. Less than none is none.
pub fn length(ms: i64) -> Duration {
    Duration::from_millis(ms.try_into().unwrap_or(0))
}

impl Snapshot {
    pub fn rules(&self) -> Rules {
        let (duration, freeze) = (self.served.duration_ms, self.served.settings.freeze_ms);
        Rules { duration: length(duration), freeze: length(freeze), ..self.written_rules }
    }

    pub fn end_at(&self) -> Option<i64> {
        Some(self.served.start_at? + self.served.duration_ms)
    }

    pub fn freeze_at(&self) -> Option<i64> {
        Some(self.served.start_at? + self.rules().freezes_at()?.as_millis() as i64)
    }

    /// Milliseconds since the start: negative before it, and 0 while it is unknown.
    pub fn contest_ms(&self, time: i64) -> i64 {
        time - self.served.start_at.unwrap_or(time)
    }

    pub fn phase(&self, now: i64) -> Phase {
        match self.served.start_at.zip(self.end_at()) {
            Some((_, end)) if now >= end => Phase::Over,
            Some((start, _)) if now >= start => Phase::Running,
            _ => Phase::Before,
        }
    }

    pub fn is_frozen(&self, now: i64) -> bool {
        self.served.thawed_at.is_none() && self.freeze_at().is_some_and(|freeze| now >= freeze)
    }

    pub fn is_final(&self) -> bool {
        self.served.settings.finalised_at.is_some()
    }

    /// Whether it was made during the freeze, and its cell has not been revealed.
    pub fn is_behind_freeze(
        &self,
        Submission { account_id, problem, submitted_at, .. }: &Submission,
    ) -> bool {
        self.is_frozen(*submitted_at) && !self.reveals.contains(&(*account_id, problem.clone()))
    }

    /// The contest with its end moved to `end_at`. A freeze that has begun keeps its start, lest
    /// verdicts come out from behind it. Any other is as long as planned, but never starts in the past.
    pub fn ending_at(&self, end_at: i64, now: i64) -> ServedContest {
        let (mut served, written) =
            (self.served.clone(), self.written_rules.freeze.as_millis() as i64);
        served.duration_ms = self.contest_ms(end_at);
        served.settings.freeze_ms = match self.freeze_at() {
            Some(freeze_at) if freeze_at <= now => end_at - freeze_at,
            _ => served.settings.freeze_ms.max(written).min(end_at - now),
        };
        served
    }
}
