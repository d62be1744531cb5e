//! The standings of a whole contest at one moment of it.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

use super::{Attempt, Feed, StandingsRow, clics, standings};

/// A contest's ranked rows at one time.
pub struct Board<'a> {
    pub contest: &'a Feed,
    pub time: Duration,
    pub rows: Vec<StandingsRow>,
}

impl Feed {
    /// How far the contest has come.
    pub fn progress(&self) -> Duration {
        let last = self.attempts.iter().map(|attempt| attempt.time).max().unwrap_or_default();
        if self.state.ended.is_some() { self.rules.duration } else { last.min(self.rules.duration) }
    }

    /// Counts the attempts made up to `time`, those that are `hidden` as pending.
    pub fn board(&self, time: Duration, hidden: impl Fn(&Attempt) -> bool) -> Board<'_> {
        let made = self.attempts.iter().filter(|attempt| attempt.time <= time);
        let rows = standings(&self.rules, &self.teams, self.problems.len(), made, hidden);
        Board { contest: self, time: time.min(self.rules.duration), rows }
    }
}

impl Board<'_> {
    pub fn row_of(&self, team: usize) -> Option<&StandingsRow> {
        self.rows.iter().find(|row| row.team == team)
    }

    pub fn to_clics(&self) -> clics::Scoreboard<'_> {
        let Feed { rules, teams, problems, state, start, .. } = self.contest;
        let ids: Vec<&str> = problems.iter().map(|problem| problem.id.as_str()).collect();
        let elapsed = SignedDuration::try_from(self.time).unwrap_or_default();
        let start = start.unwrap_or(Timestamp::UNIX_EPOCH);
        let now = start.checked_add(elapsed).unwrap_or(start);
        let state = match state.ended.is_some_and(|ended| now < ended) && self.time < rules.duration
        {
            true => clics::ContestState {
                started: state.started,
                frozen: state.frozen.filter(|&frozen| frozen <= now),
                ..clics::ContestState::default()
            },
            false => *state,
        };
        clics::Scoreboard::new(rules.scoring, teams, &ids, &self.rows, state, now, elapsed)
    }
}
