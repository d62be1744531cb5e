//! Where a contest stands in time, and each team in it.

use std::ops::Range;
use std::time::Duration;

use sprague_contest::Rules;
use sprague_contest::store::Submission;

use super::Snapshot;
use crate::store::{Account, AccountRole, Clock, Terms};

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
    pub fn terms(&self) -> &Terms {
        &self.served.settings.terms
    }

    pub fn rules(&self) -> Rules {
        let (&Terms { scoring, penalty_minutes, .. }, clock) = (self.terms(), self.served.clock());
        let (duration, freeze) = (length(clock.duration_ms), length(clock.freeze_ms));
        Rules { scoring, duration, freeze, penalty_minutes }
    }

    pub fn end_at(&self) -> Option<i64> {
        self.served.clock().end_at()
    }

    pub fn freeze_at(&self) -> Option<i64> {
        Some(self.served.start_at? + self.rules().freezes_at()?.as_millis() as i64)
    }

    /// Milliseconds since the start: negative before it, and 0 while it is unknown.
    pub fn contest_ms(&self, time: i64) -> i64 {
        time - self.served.start_at.unwrap_or(time)
    }

    /// The most that any team's clock can have shown by `now`.
    pub fn elapsed_ms(&self, now: i64) -> i64 {
        self.contest_ms(now).min(self.terms().personal_ms.unwrap_or(i64::MAX))
    }

    /// When it was made, by its team's clock.
    pub fn team_ms(&self, submission: &Submission) -> i64 {
        let own = self.accounts.get(&submission.account_id).and_then(|it| self.time_of(it));
        let time = submission.submitted_at;
        own.map_or_else(|| self.contest_ms(time), |own| time - own.start)
    }

    /// When an account's submissions count. `None` while its start is unknown.
    pub fn time_of(&self, account: &Account) -> Option<Range<i64>> {
        let whole = self.served.start_at?..self.end_at()?;
        let Some(ms) = self.terms().personal_ms.filter(|_| account.role == AccountRole::Team)
        else {
            return Some(whole);
        };
        // A team that has started stays started, wherever the contest's start is moved.
        let start = account.started_at?.max(whole.start);
        Some(start..(start + ms).min(whole.end))
    }

    pub fn phase(&self, now: i64) -> Phase {
        match self.served.start_at.zip(self.end_at()) {
            Some((_, end)) if now >= end => Phase::Over,
            Some((start, _)) if now >= start => Phase::Running,
            _ => Phase::Before,
        }
    }

    /// Where teams have their own clocks, a spectator waits like a team that has not started, since
    /// it may be one.
    pub fn phase_for(&self, account: Option<&Account>, now: i64) -> Phase {
        match self.phase(now) {
            Phase::Running if self.terms().personal_ms.is_some() => {
                match account.and_then(|account| self.time_of(account)) {
                    None => Phase::Before,
                    Some(own) if now < own.end => Phase::Running,
                    Some(_) => Phase::Over,
                }
            }
            phase => phase,
        }
    }

    pub fn is_frozen(&self, now: i64) -> bool {
        self.served.thawed_at.is_none() && self.freeze_at().is_some_and(|freeze| now >= freeze)
    }

    pub fn is_final(&self) -> bool {
        self.served.settings.finalised_at.is_some()
    }

    /// Whether the results are final, or have begun to be revealed. The clock then stays as it is.
    pub fn are_results_out(&self) -> bool {
        !self.reveals.is_empty() || self.served.thawed_at.is_some() || self.is_final()
    }

    /// Whether it was made during the freeze, and its cell has not been revealed.
    pub fn is_behind_freeze(
        &self,
        Submission { account_id, problem, submitted_at, .. }: &Submission,
    ) -> bool {
        self.is_frozen(*submitted_at) && !self.reveals.contains(&(*account_id, problem.clone()))
    }

    /// The clock with its end moved to `end_at`. A freeze that has begun keeps its start, lest
    /// verdicts come out from behind it.
    pub fn ending_at(&self, end_at: i64, now: i64) -> Clock {
        let clock = self.unfrozen_ending_at(end_at, now);
        match self.freeze_at() {
            Some(freeze_at) if freeze_at <= now => Clock { freeze_ms: end_at - freeze_at, ..clock },
            _ => clock,
        }
    }

    /// As [`Self::ending_at`], with a freeze that is as long as planned, but starts neither in the
    /// past nor earlier than planned. Or a short extension after an early end would start it.
    pub fn unfrozen_ending_at(&self, end_at: i64, now: i64) -> Clock {
        let (planned, duration_ms) = (self.terms().clock, self.contest_ms(end_at));
        let longest = (end_at - now).min(duration_ms - (planned.duration_ms - planned.freeze_ms));
        let freeze_ms = planned.freeze_ms.min(longest).max(0);
        Clock { start_at: self.served.start_at, duration_ms, freeze_ms }
    }
}
