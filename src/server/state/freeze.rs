//! Which verdicts the scoreboard hides. No change of the clock or the files lets them out.

use sprague_contest::store::Submission;

use super::Snapshot;
use crate::store::{Account, AccountRole, Clock};

impl Snapshot {
    /// By the contest's clock.
    pub fn freeze_at(&self) -> Option<i64> {
        Some(self.served.start_at? + self.rules().freezes_at()?.as_millis() as i64)
    }

    /// How much of each team's own time is frozen. A freeze that is longer than that time goes only
    /// by the contest's clock.
    pub fn own_freeze_ms(&self) -> Option<i64> {
        let terms = self.terms();
        (1..=terms.personal_ms?).contains(&terms.clock.freeze_ms).then_some(terms.clock.freeze_ms)
    }

    /// When a team's own freeze begins. Once it has hidden a submission, it stays.
    pub fn own_freeze_at(&self, team: &Account) -> Option<i64> {
        let own = self.time_of(team).filter(|_| team.role == AccountRole::Team)?;
        let planned =
            || Some(own.start + self.terms().personal_ms? + team.extra_ms - self.own_freeze_ms()?);
        let counted = self.submissions_of(team.id).filter(|it| self.is_scored(&it.submission));
        counted.filter_map(|it| it.submission.own_freeze).min().or_else(planned)
    }

    /// When a team's own freeze first hid a submission.
    pub fn first_own_freeze(&self) -> Option<i64> {
        self.in_own_freezes.range(self.served.start_at?..).next().copied()
    }

    /// From when the scoreboard may lack verdicts.
    pub fn frozen_since(&self) -> Option<i64> {
        self.freeze_at().into_iter().chain(self.first_own_freeze()).min()
    }

    pub fn is_frozen(&self, now: i64) -> bool {
        self.served.thawed_at.is_none() && self.frozen_since().is_some_and(|since| since <= now)
    }

    /// Whether it was made during a freeze, and its cell has not been revealed.
    pub fn is_behind_freeze(&self, submission: &Submission) -> bool {
        let Submission { account_id, problem, submitted_at, own_freeze, .. } = submission;
        self.served.thawed_at.is_none()
            && (own_freeze.is_some() || self.freeze_at().is_some_and(|at| at <= *submitted_at))
            && !self.reveals.contains(&(*account_id, problem.clone()))
    }

    /// `clock`, frozen from no later than a freeze that has begun, unless it starts the contest afresh.
    pub fn keeping_freeze(&self, clock: Clock, now: i64) -> Clock {
        let is_past = |start| start < now && Some(start) < self.last_end_at();
        let goes_on = clock.start_at == self.served.start_at || clock.start_at.is_some_and(is_past);
        match self.freeze_at().zip(clock.end_at()) {
            Some((freeze_at, end_at)) if freeze_at <= now && goes_on => {
                let kept = (end_at - freeze_at).min(clock.duration_ms);
                Clock { freeze_ms: clock.freeze_ms.max(kept), ..clock }
            }
            _ => clock,
        }
    }

    /// The clock with its end moved to `end_at`. A freeze that has begun keeps its start.
    pub fn ending_at(&self, end_at: i64, now: i64) -> Clock {
        self.keeping_freeze(self.unfrozen_ending_at(end_at, now), now)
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
