//! Where a contest stands in time, and each team in it.

use std::ops::Range;
use std::time::Duration;

use sprague_contest::Rules;
use sprague_contest::store::Submission;

use super::Snapshot;
use crate::store::{Account, AccountRole, Terms};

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

    /// As long as it takes to hold every team's time, with the freeze from where it is.
    pub fn rules_with_extra_time(&self) -> Rules {
        let rules = self.rules();
        let more =
            length(self.last_end_at().zip(self.end_at()).map_or(0, |(last, end)| last - end));
        let freeze = if rules.freeze.is_zero() { rules.freeze } else { rules.freeze + more };
        Rules { duration: rules.duration + more, freeze, ..rules }
    }

    /// For a team that has no extra time.
    pub fn end_at(&self) -> Option<i64> {
        self.served.clock().end_at()
    }

    /// Until then the contest is not over, so nothing comes out that its end brings out.
    pub fn last_end_at(&self) -> Option<i64> {
        let own = self.teams_with_extra_time().filter_map(|team| self.time_of(team));
        own.map(|own| own.end).chain(self.end_at()).max()
    }

    /// Milliseconds since the start: negative before it, and 0 while it is unknown.
    pub fn contest_ms(&self, time: i64) -> i64 {
        time - self.served.start_at.unwrap_or(time)
    }

    /// The most that any team's clock can have shown by `now`.
    pub fn elapsed_ms(&self, now: i64) -> i64 {
        let extra = self.teams_with_extra_time().map(|team| team.extra_ms).max().unwrap_or(0);
        self.contest_ms(now).min(self.terms().personal_ms.map_or(i64::MAX, |ms| ms + extra))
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
        let own = match self.terms().personal_ms {
            _ if account.role != AccountRole::Team => whole.start..self.last_end_at()?,
            None => whole,
            Some(ms) => {
                // A team that has started stays started, wherever the contest's start is moved.
                let start = account.started_at?.max(whole.start);
                start..(start + ms).min(whole.end)
            }
        };
        Some(own.start..own.end + account.extra_ms)
    }

    pub fn phase(&self, now: i64) -> Phase {
        match self.served.start_at.zip(self.last_end_at()) {
            Some((_, end)) if now >= end => Phase::Over,
            Some((start, _)) if now >= start => Phase::Running,
            _ => Phase::Before,
        }
    }

    /// Whether the contest goes on only for teams that have extra time.
    pub fn is_in_extra_time(&self, now: i64) -> bool {
        self.phase(now) == Phase::Running && self.end_at().is_some_and(|end| end <= now)
    }

    /// Where teams have their own clocks, a spectator waits like a team that has not started, since
    /// it may be one.
    pub fn phase_for(&self, account: Option<&Account>, now: i64) -> Phase {
        match self.phase(now) {
            Phase::Running => match account.and_then(|account| self.time_of(account)) {
                Some(own) if now < own.end => Phase::Running,
                Some(_) => Phase::Over,
                None if self.terms().personal_ms.is_some() => Phase::Before,
                None if self.is_in_extra_time(now) => Phase::Over,
                None => Phase::Running,
            },
            phase => phase,
        }
    }

    pub fn is_final(&self) -> bool {
        self.served.settings.finalised_at.is_some()
    }

    /// Whether the results are final, or have begun to be revealed. The clock then stays as it is.
    pub fn are_results_out(&self) -> bool {
        !self.reveals.is_empty() || self.served.thawed_at.is_some() || self.is_final()
    }
}
