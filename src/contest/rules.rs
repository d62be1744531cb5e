//! What standings are made from.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::check::Award;
use sprague_judge::{Judgement, TestResult};

/// How teams are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Most solved, then least total time, then earliest last solve.
    #[default]
    #[serde(alias = "ICPC", alias = "pass-fail")]
    Icpc,
    /// Most points, taking the best score of each group over all attempts.
    #[serde(alias = "IOI", alias = "score")]
    Ioi,
}

/// All of a contest that decides its standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub scoring: Style,
    pub duration: Duration,
    /// How long before the end the scoreboard freezes.
    pub freeze: Duration,
    pub penalty_minutes: u32,
}

impl Rules {
    /// ICPC rules, with no freeze.
    pub fn lasting(duration: Duration) -> Self {
        Self { scoring: Style::Icpc, duration, freeze: Duration::ZERO, penalty_minutes: 20 }
    }

    /// The contest time at which the scoreboard freezes, if it does.
    pub fn freezes_at(&self) -> Option<Duration> {
        (!self.freeze.is_zero()).then(|| self.duration.saturating_sub(self.freeze))
    }

    /// Whether the verdict of a submission made at `time` is behind the freeze.
    pub fn is_frozen(&self, time: Duration) -> bool {
        self.freezes_at().is_some_and(|start| time >= start)
    }
}

/// A competitor, as a scoreboard names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub id: String,
    pub name: String,
}

/// A submission, as far as scoring cares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Orders attempts that were made at the same time.
    pub id: u64,
    /// A position among the teams.
    pub team: usize,
    /// A position among the problems.
    pub problem: usize,
    /// Since the start of the contest.
    pub time: Duration,
    pub outcome: AttemptOutcome,
    /// The problem's full score. Under IOI rules, gathering it over several attempts solves the problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full: Option<Score>,
}

/// What an attempt is worth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttemptOutcome {
    /// Not judged yet, or the judge failed. It has no effect on the score.
    Pending,
    Judged {
        solved: bool,
        penalty: bool,
        score: Score,
        /// The parts of `score`, in the problem's order of groups. Empty if it has no parts.
        groups: Vec<Score>,
    },
}

impl AttemptOutcome {
    pub fn new(verdict: Verdict, score: Score, mut groups: Vec<Score>) -> Self {
        // A package may combine its groups by `min` or `max`, and then they are not parts.
        let parts: Score = groups.iter().copied().sum();
        if (parts.points() - score.points()).abs() > 1e-4 {
            groups.clear();
        }
        let solved = verdict.is_accepted();
        match verdict {
            Verdict::JudgeError | Verdict::Skipped => Self::Pending,
            Verdict::CompileError => Self::Judged { solved, penalty: false, score, groups },
            _ => Self::Judged { solved, penalty: !solved, score, groups },
        }
    }

    pub fn of(judgement: &Judgement) -> Self {
        let groups = judgement.groups.iter().map(|group| group.score).collect();
        let outcome = Self::new(judgement.verdict, judgement.score, groups);
        let is_share = |test: &TestResult| matches!(test.award, Some(Award::Fraction(_)));
        match judgement.tests.iter().any(is_share) {
            true => outcome.solved_only_at(judgement.max_score),
            false => outcome,
        }
    }

    /// A checker that gives shares accepts what is partly right, which solves nothing.
    pub fn solved_only_at(self, full: Score) -> Self {
        match self {
            Self::Judged { solved: true, score, groups, .. } if score < full => {
                Self::Judged { solved: false, penalty: true, score, groups }
            }
            other => other,
        }
    }
}
