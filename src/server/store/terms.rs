//! What a served contest has taken from its files. It is stored, so an edit of the files changes
//! nothing until the organiser accepts it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sprague_contest::{Contest, Style};

/// Stored as JSON, so a field that is added later needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// As the file has it. The organiser may have moved the contest's own since.
    pub clock: Clock,
    /// The length of each team's own clock, if teams have one.
    pub personal_ms: Option<i64>,
    pub scoring: Style,
    pub is_tournament: bool,
    pub penalty_minutes: u32,
    pub problems: Vec<ProblemTerms>,
}

/// Times are milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub start_at: Option<i64>,
    pub duration_ms: i64,
    /// How long before the end the scoreboard freezes.
    pub freeze_ms: i64,
}

/// With its package, all that it takes to serve a problem whose files are gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemTerms {
    pub id: String,
    pub label: String,
    pub title: String,
    pub balloon: String,
    pub color: Option<String>,
    /// Ids. Empty allows all.
    pub languages: Vec<String>,
    pub package: String,
}

impl Terms {
    pub fn of(contest: &Contest, problems: Vec<ProblemTerms>) -> Self {
        let ms = |length: Duration| length.as_millis() as i64;
        Self {
            clock: Clock {
                start_at: contest.start.map(|start| start.as_millisecond()),
                duration_ms: ms(contest.rules.duration),
                freeze_ms: ms(contest.rules.freeze),
            },
            personal_ms: contest.personal_duration.map(ms),
            scoring: contest.rules.scoring,
            is_tournament: contest.is_tournament,
            penalty_minutes: contest.rules.penalty_minutes,
            problems,
        }
    }
}

impl Clock {
    pub fn end_at(self) -> Option<i64> {
        Some(self.start_at? + self.duration_ms)
    }

    /// This clock, after its file went from `was` to `is`. What the file left alone stays as the
    /// organiser set it.
    pub fn after_edit(self, was: Self, is: Self) -> Self {
        let start_at = if was.start_at == is.start_at { self.start_at } else { is.start_at };
        let duration_ms =
            if was.duration_ms == is.duration_ms { self.duration_ms } else { is.duration_ms };
        let is_same = (was.duration_ms, was.freeze_ms) == (is.duration_ms, is.freeze_ms);
        let freeze_ms = if is_same { self.freeze_ms } else { is.freeze_ms.min(duration_ms) };
        Self { start_at, duration_ms, freeze_ms }
    }
}
