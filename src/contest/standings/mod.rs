//! From attempts to a ranked table.

use std::cmp::Reverse;

use sprague_base::verdict::Score;

use super::{Attempt, AttemptOutcome, Rules, Style, Team};

/// One team's line of the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingsRow {
    /// From 1. Teams that are tied share it.
    pub rank: usize,
    /// A position among the teams.
    pub team: usize,
    pub solved: usize,
    /// Minutes, with penalties. Always 0 under IOI rules.
    pub total_time: u64,
    /// Always 0 under ICPC rules.
    pub score: Score,
    /// The minute of the last solve, or of the last gain in score.
    pub last_minute: Option<u64>,
    pub cells: Vec<ProblemScore>,
}

/// How one team did on one problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProblemScore {
    /// Under ICPC rules, this and the next two count only up to the first accepted attempt.
    pub judged: u32,
    /// The judged attempts that carry a penalty.
    pub rejected: u32,
    pub pending: u32,
    pub solved: bool,
    /// No team solved it earlier, and no earlier attempt is pending.
    pub first: bool,
    /// Always 0 under ICPC rules.
    pub score: Score,
    /// The minute of the solve, or of the last gain in score.
    pub minute: Option<u64>,
    best_groups: Vec<Score>,
}

/// The teams by rank, and by name where they are tied.
///
/// The order of `attempts` never matters, and those made after the end do not count. An attempt
/// that is `hidden` counts as pending and its outcome is never read, so nothing can leak from it.
pub fn standings<'a>(
    rules: &Rules,
    teams: &[Team],
    problems: usize,
    attempts: impl IntoIterator<Item = &'a Attempt>,
    hidden: impl Fn(&Attempt) -> bool,
) -> Vec<StandingsRow> {
    let mut attempts: Vec<&Attempt> = attempts
        .into_iter()
        .filter(|it| it.time < rules.duration && it.team < teams.len() && it.problem < problems)
        .collect();
    attempts.sort_by_key(|attempt| (attempt.time, attempt.id));

    let mut cells = vec![vec![ProblemScore::default(); problems]; teams.len()];
    let mut first_is_open = vec![true; problems];
    for attempt in attempts {
        let cell = &mut cells[attempt.team][attempt.problem];
        if cell.solved && rules.scoring == Style::Icpc {
            continue;
        }
        match hidden(attempt) {
            true => cell.pending += 1,
            false => cell.add(rules.scoring, attempt),
        }
        if cell.solved || cell.pending > 0 {
            cell.first |= std::mem::take(&mut first_is_open[attempt.problem]) && cell.solved;
        }
    }

    let mut rows: Vec<StandingsRow> = cells
        .into_iter()
        .enumerate()
        .map(|(team, cells)| StandingsRow::new(rules, team, cells))
        .collect();
    rows.sort_by_cached_key(|row| {
        let Team { id, name } = &teams[row.team];
        (row.rank_key(rules.scoring), name.to_lowercase(), id)
    });
    for at in 0..rows.len() {
        let tied =
            at > 0 && rows[at - 1].rank_key(rules.scoring) == rows[at].rank_key(rules.scoring);
        rows[at].rank = if tied { rows[at - 1].rank } else { at + 1 };
    }
    rows
}

impl ProblemScore {
    /// Counts the team's next attempt.
    pub fn add(&mut self, style: Style, attempt: &Attempt) {
        let AttemptOutcome::Judged { solved, penalty, score, groups } = &attempt.outcome else {
            self.pending += 1;
            return;
        };
        self.judged += 1;
        self.rejected += u32::from(*penalty && !solved);
        self.solved |= solved;
        let gained = match style {
            Style::Icpc => *solved,
            Style::Ioi => self.keep_best(*score, groups),
        };
        if gained {
            self.minute = Some(attempt.time.as_secs() / 60);
            self.solved |=
                attempt.full.is_some_and(|full| Score::ZERO < full && full <= self.score);
        }
    }

    /// Whether the score rose.
    fn keep_best(&mut self, score: Score, groups: &[Score]) -> bool {
        self.best_groups.resize(self.best_groups.len().max(groups.len()), Score::ZERO);
        for (best, &group) in self.best_groups.iter_mut().zip(groups) {
            *best = group.max(*best);
        }
        let before = self.score;
        self.score = before.max(score).max(self.best_groups.iter().copied().sum());
        self.score > before
    }
}

impl StandingsRow {
    fn new(rules: &Rules, team: usize, cells: Vec<ProblemScore>) -> Self {
        let time = |cell: &ProblemScore| {
            Some(cell.minute? + u64::from(cell.rejected) * u64::from(rules.penalty_minutes))
        };
        Self {
            rank: 0,
            team,
            solved: cells.iter().filter(|cell| cell.solved).count(),
            total_time: match rules.scoring {
                Style::Icpc => cells.iter().filter_map(time).sum(),
                Style::Ioi => 0,
            },
            score: cells.iter().map(|cell| cell.score).sum(),
            last_minute: cells.iter().filter_map(|cell| cell.minute).max(),
            cells,
        }
    }

    /// Less is better.
    fn rank_key(&self, style: Style) -> (Reverse<Score>, Reverse<usize>, u64, Option<u64>) {
        match style {
            Style::Icpc => {
                (Reverse(Score::ZERO), Reverse(self.solved), self.total_time, self.last_minute)
            }
            Style::Ioi => (Reverse(self.score), Reverse(0), 0, None),
        }
    }
}

#[cfg(test)]
mod tests;
