//! The standings as one audience may see them. They are worked out once for each change.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::Bytes;
use sprague_contest::{
    Attempt, AttemptOutcome, Rules, StandingsRow, Style, Team, Viewer, standings,
};

use super::snapshot::BoardVersion;
use super::{Bests, Ladder, ServedProblem, Snapshot};

/// The viewers who share one scoreboard and one API. Teams get the public's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    Public,
    Organiser,
    /// Teams that have started their own clocks, while the public sees no problem yet. They have a
    /// scoreboard, but no API of their own.
    Started,
}

impl Audience {
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Public | Self::Started => Viewer::Public,
            Self::Organiser => Viewer::Organiser,
        }
    }
}

pub struct ServedBoard {
    pub version: BoardVersion,
    pub made_at: i64,
    pub rules: Rules,
    /// None before the start.
    pub problems: Vec<Arc<ServedProblem>>,
    pub teams: Vec<Team>,
    /// The account of each team.
    pub accounts: Vec<i64>,
    /// The names of those that have a team.
    pub groups: BTreeSet<String>,
    pub rows: Vec<StandingsRow>,
    pub ladders: Vec<Ladder>,
    /// The CLICS scoreboard object, once someone has asked for it.
    pub json: OnceLock<Bytes>,
    /// By team. What the audience may not see is pending.
    attempts: Vec<Vec<Attempt>>,
}

impl ServedBoard {
    pub fn new(snapshot: &Snapshot, audience: Audience, now: i64) -> Self {
        let problems = snapshot.problems_for(audience, now).to_vec();
        let team = |it: &Arc<crate::store::Account>| {
            (it.id, Team { id: it.id.to_string(), name: it.name.clone() })
        };
        let (accounts, teams): (Vec<_>, Vec<_>) = snapshot.teams().map(team).unzip();
        let columns: HashMap<&str, usize> = problems.iter().map(|it| &*it.id).zip(0..).collect();

        let bests = Bests::seen_by(snapshot, audience);
        let mut attempts = vec![Vec::new(); teams.len()];
        for entry in snapshot.scored() {
            let it = &entry.submission;
            let (Ok(team), Some(&problem)) =
                (accounts.binary_search(&it.account_id), columns.get(&*it.problem))
            else {
                continue;
            };

            let mut attempt = Attempt { team, problem, ..snapshot.attempt(entry, &bests) };
            if !snapshot.shows_verdict(entry, audience) {
                attempt.outcome = AttemptOutcome::Pending;
            }
            attempts[team].push(attempt);
        }
        let rules = snapshot.rules_with_extra_time();
        let rows = standings(&rules, &teams, problems.len(), attempts.iter().flatten(), |_| false);
        let ladders = snapshot.ladders(audience).filter(|_| !problems.is_empty()).collect();
        let groups = snapshot.teams().filter_map(|team| team.group.clone()).collect();
        let (version, json) = (snapshot.version(audience, now), OnceLock::new());
        Self {
            version,
            made_at: now,
            rules,
            problems,
            teams,
            accounts,
            groups,
            rows,
            ladders,
            json,
            attempts,
        }
    }

    /// A position among the rows.
    pub fn place_of(&self, account: i64) -> Option<usize> {
        self.rows.iter().position(|row| self.accounts[row.team] == account)
    }

    /// Problems solved, or points.
    pub fn result_of_row(&self, row: &StandingsRow) -> f64 {
        match self.rules.scoring {
            Style::Icpc => row.solved as f64,
            Style::Ioi => row.score.points(),
        }
    }

    /// Each time at which a team's merit rose, with what it rose to.
    pub fn progress(&self, team: usize) -> Vec<(Duration, f64)> {
        let gains = |attempt: &&Attempt| match attempt.outcome {
            AttemptOutcome::Judged { solved, score, .. } => solved || score.points() > 0.0,
            AttemptOutcome::Pending => false,
        };
        let mut attempts: Vec<Attempt> =
            self.attempts[team].iter().filter(gains).cloned().collect();
        attempts.iter_mut().for_each(|attempt| attempt.team = 0);
        attempts.sort_by_key(|attempt| attempt.time);
        let alone = &self.teams[team..=team];
        let after = |last: usize| {
            let so_far = &attempts[..=last];
            let rows = standings(&self.rules, alone, self.problems.len(), so_far, |_| false);
            (attempts[last].time, self.result_of_row(&rows[0]))
        };
        let mut steps: Vec<_> = (0..attempts.len()).map(after).collect();
        steps.dedup_by_key(|step| step.1);
        steps
    }

    /// The row and column of the first pending cell of the lowest team that has one.
    pub fn next_reveal(&self) -> Option<(usize, usize)> {
        self.rows.iter().enumerate().rev().find_map(|(place, row)| {
            Some((place, row.cells.iter().position(|cell| cell.pending > 0)?))
        })
    }
}
