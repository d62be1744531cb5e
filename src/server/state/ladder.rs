//! A tournament: each team's latest bot plays every other team's, and earns the share of the games
//! that it wins.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sprague_base::verdict::Verdict;
use sprague_game::rating::{Rating, Scored, points, rate};
use sprague_judge::game::Outcome;

use super::{Audience, ServedProblem, Snapshot, SubmissionState};
use crate::store::{JobOutcome, Task};

/// A match that could not be played is tried again after this long.
const RETRY_MS: i64 = 60_000;

/// One problem's bots and their games, as far as one audience may see them.
pub struct Ladder {
    pub problem: Arc<ServedProblem>,
    /// By the ids of their submissions.
    pub bots: Vec<LadderBot>,
    games: Vec<Scored>,
    /// How many of their matches are not played yet.
    pub unplayed: usize,
    ratings: OnceLock<Vec<Rating>>,
}

pub struct LadderBot {
    pub submission: i64,
    pub account: i64,
    pub tally: Tally,
}

/// How many games had each outcome.
#[derive(Clone, Copy, Default)]
pub struct Tally([usize; 3]);

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub fn of(self, outcome: Outcome) -> usize {
        self.0[outcome as usize]
    }

    /// A draw counts as half.
    pub fn share(self) -> f64 {
        let earned: f64 = Outcome::ALL.iter().map(|&it| points(it) * self.of(it) as f64).sum();
        earned / self.0.iter().sum::<usize>().max(1) as f64
    }
}

impl Ladder {
    /// In the order of `bots`. They take a while for many.
    pub fn ratings(&self) -> &[Rating] {
        self.ratings.get_or_init(|| rate(self.bots.len(), &self.games))
    }
}

impl Snapshot {
    fn tournament_problems(&self) -> impl Iterator<Item = &Arc<ServedProblem>> {
        self.problems.iter().filter(|problem| self.terms().is_tournament && problem.takes_bots())
    }

    /// Each ranked team's latest that compiles, among those whose verdicts `audience` sees.
    fn entrants(&self, problem: &str, audience: Audience) -> Vec<&SubmissionState> {
        let can_play = |entry: &&SubmissionState| {
            entry.submission.problem == problem
                && !matches!(
                    entry.verdict(),
                    None | Some(Verdict::CompileError | Verdict::JudgeError)
                )
                && self.shows_verdict(entry, audience)
        };
        let by_team = self.scored().filter(can_play).map(|it| (it.submission.account_id, it));
        let mut latest: Vec<_> = BTreeMap::from_iter(by_team).into_values().collect();
        latest.sort_by_key(|entry| entry.submission.id);
        latest
    }

    /// Each game of a match: which of the two bots moved first, and how it went for that one.
    pub fn games_of(&self, bots: [i64; 2]) -> Option<impl Iterator<Item = (usize, Outcome)>> {
        match &self.background_job(Task::Match(bots))?.outcome {
            Some(JobOutcome::Played(games)) => {
                Some([0, 1].into_iter().cycle().zip(games.iter().copied()))
            }
            _ => None,
        }
    }

    pub fn ladders(&self, audience: Audience) -> impl Iterator<Item = Ladder> {
        self.tournament_problems().map(move |problem| self.ladder(problem, audience))
    }

    fn ladder(&self, problem: &Arc<ServedProblem>, audience: Audience) -> Ladder {
        let bot = |SubmissionState { submission: it, .. }: &SubmissionState| LadderBot {
            submission: it.id,
            account: it.account_id,
            tally: Tally::default(),
        };
        let mut bots: Vec<_> = self.entrants(&problem.id, audience).into_iter().map(bot).collect();
        let (mut games, mut unplayed) = (Vec::new(), 0);
        for pair in pairs(bots.len()) {
            let played = self.games_of(pair.map(|at| bots[at].submission));
            unplayed += usize::from(played.is_none());
            for (first, outcome) in played.into_iter().flatten() {
                let players = [pair[first], pair[1 - first]];
                bots[players[0]].tally.add(outcome);
                bots[players[1]].tally.add(outcome.opposite());
                games.push(Scored { players, outcome });
            }
        }
        Ladder { problem: problem.clone(), bots, games, unplayed, ratings: OnceLock::new() }
    }

    /// Those that some ladder lacks. The reveal brings the frozen bots out one at a time, so each
    /// also plays those that they will replace.
    pub fn unplayed_matches(&self) -> impl Iterator<Item = Task> {
        let of_problem = |problem: &Arc<ServedProblem>| {
            let both =
                [Audience::Public, Audience::Organiser].map(|it| self.entrants(&problem.id, it));
            let both =
                both.concat().into_iter().map(|it| (it.submission.id, it.submission.account_id));
            let bots = Vec::from_iter(BTreeMap::from_iter(both));
            pairs(bots.len()).filter_map(move |pair| {
                let [(one, its_team), (other, others_team)] = pair.map(|at| bots[at]);
                (its_team != others_team).then_some([one, other])
            })
        };
        let wanted = self.tournament_problems().flat_map(of_problem);
        wanted.filter(|&bots| self.games_of(bots).is_none()).map(Task::Match)
    }

    /// Jobs are made only as workers come free, so a bot that is soon replaced costs little.
    pub(super) fn matches_to_add(&self, room: usize, now: i64) -> Vec<Task> {
        let is_due = |task: &Task| match self.background_job(*task).map(|job| &job.outcome) {
            Some(Some(JobOutcome::Failed { at, .. })) => at + RETRY_MS <= now,
            known => known.is_none(),
        };
        let can_run = |task: &Task| self.has_worker_for(*task, now);
        let waiting = self.background.waiting().map(|(_, task)| task);
        let waiting = waiting.filter(|task| matches!(task, Task::Match(_))).filter(can_run).count();
        self.unplayed_matches()
            .filter(is_due)
            .filter(can_run)
            .take(room.saturating_sub(waiting))
            .collect()
    }
}

/// Of the numbers below `count`, the lesser first.
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|second| (0..second).map(move |first| [first, second]))
}
