//! A tournament's results: who is best, and which bots its games cannot tell apart.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::verdict::Verdict;
use sprague_judge::game::{GameRecord, Outcome};

use super::{GameResult, Plan};
use crate::rating::{self, DEVIATIONS, Rating, Scored, points};

/// Every text is printable.
#[derive(Serialize)]
pub struct Standings {
    pub problem: String,
    pub seed: u64,
    /// The best first.
    pub bots: Vec<Standing>,
    /// The pairs of bots whose difference may be chance.
    pub undecided: Vec<[String; 2]>,
    pub games: Vec<Game>,
    /// A game that repeats another move for move is no new evidence.
    pub distinct_games: usize,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub total: Tally,
    #[serde(flatten)]
    pub rating: Rating,
    /// How many of its losses were a crash, a limit or an illegal move.
    pub forfeits: usize,
    /// Against each bot, in the order of the standings.
    pub against: Vec<Tally>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

#[derive(Serialize)]
pub struct Game {
    /// The first moved first.
    pub players: [String; 2],
    pub start: String,
    /// For the first player.
    pub outcome: Outcome,
    pub moves: usize,
    pub reason: String,
    pub forfeit: Option<Verdict>,
    #[serde(skip)]
    pub replay: Option<GameRecord>,
}

impl Tally {
    fn add(&mut self, outcome: Outcome) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][outcome as usize] += 1;
    }

    /// As in `3½`.
    pub fn points(self) -> String {
        match (self.wins + self.draws / 2, self.draws % 2) {
            (0, 1) => "½".into(),
            (whole, 1) => format!("{whole}½"),
            (whole, _) => whole.to_string(),
        }
    }
}

impl Game {
    pub fn loser(&self) -> Option<&String> {
        (self.outcome != Outcome::Draw)
            .then(|| &self.players[usize::from(self.outcome == Outcome::Win)])
    }
}

impl Standings {
    pub(super) fn of(
        problem: &str,
        names: &[String],
        plan: &Plan,
        results: Vec<GameResult>,
    ) -> Self {
        let scored = |it: &GameResult| Scored { players: it.players, outcome: it.outcome };
        let ratings = rating::rate(names.len(), &results.iter().map(scored).collect::<Vec<_>>());
        let distinct_games = results.iter().map(|it| it.digest).collect::<HashSet<_>>().len();
        let widening = (results.len() as f64 / distinct_games.max(1) as f64).sqrt();
        let mut bots: Vec<_> = (names.iter().zip(ratings))
            .map(|(name, rating)| Standing {
                name: name.clone(),
                total: Tally::default(),
                rating: Rating { margin: (rating.margin * widening).round(), ..rating },
                forfeits: 0,
                against: vec![Tally::default(); names.len()],
            })
            .collect();
        for result in &results {
            for (side, outcome) in
                [result.outcome, result.outcome.opposite()].into_iter().enumerate()
            {
                let bot = &mut bots[result.players[side]];
                bot.total.add(outcome);
                bot.against[result.players[1 - side]].add(outcome);
                bot.forfeits += usize::from(outcome == Outcome::Loss && result.forfeit.is_some());
            }
        }
        // In a round robin, ratings are in the order of points, which are exact.
        let rank = |bot: &Standing| {
            (
                std::cmp::Reverse(2 * bot.total.wins + bot.total.draws),
                bot.forfeits,
                bot.name.clone(),
            )
        };
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_cached_key(|&at| rank(&bots[at]));
        bots.sort_by_cached_key(rank);
        for bot in &mut bots {
            bot.against = order.iter().map(|&other| bot.against[other]).collect();
        }
        let comparison = Comparison::of(&results, names.len(), plan.settings());
        let pairs = order
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| order[at + 1..].iter().map(move |&other| [one, other]));
        let undecided = pairs.filter(|&pair| !comparison.tells_apart(pair));
        let undecided = undecided.map(|pair| pair.map(|at| names[at].clone())).collect();
        let game = |it: GameResult| Game {
            players: it.players.map(|at| names[at].clone()),
            start: printable_line(&plan.starts[it.setting % plan.starts.len()]),
            outcome: it.outcome,
            moves: it.moves,
            reason: it.reason,
            forfeit: it.forfeit,
            replay: it.replay,
        };
        let (problem, games) = (printable_line(problem), results.into_iter().map(game).collect());
        Self { problem, seed: plan.seed, bots, undecided, games, distinct_games }
    }

    /// Those of `undecided` that are next to each other.
    pub(super) fn undecided_neighbours(&self) -> impl Iterator<Item = [&str; 2]> {
        let neighbours = self.bots.array_windows().map(|[one, other]| [&*one.name, &*other.name]);
        neighbours.filter(|pair| self.undecided.iter().any(|it| it == pair))
    }
}

/// For each first player and second player: the first's points and the game's digest, by setting.
struct Comparison(Vec<Vec<Vec<(f64, u64)>>>);

impl Comparison {
    fn of(results: &[GameResult], bots: usize, settings: usize) -> Self {
        let mut games = vec![vec![vec![(0.0, 0); settings]; bots]; bots];
        for it in results {
            games[it.players[0]][it.players[1]][it.setting] = (points(it.outcome), it.digest);
        }
        Self(games)
    }

    /// A sign test: in their own games, and against the same bot from the same start and side, does
    /// one of the two do better more often than tosses of a coin would?
    fn tells_apart(&self, [one, other]: [usize; 2]) -> bool {
        let (games, mut leads) = (&self.0, HashMap::new());
        for (sign, own) in [(1.0, &games[one][other]), (-1.0, &games[other][one])] {
            leads.extend(
                own.iter().map(|&(points, digest)| ([digest; 2], sign * (2.0 * points - 1.0))),
            );
        }
        for third in (0..games.len()).filter(|third| ![one, other].contains(third)) {
            let as_first = games[one][third].iter().zip(&games[other][third]);
            let as_second = games[third][other].iter().zip(&games[third][one]);
            leads.extend(as_first.chain(as_second).map(|(a, b)| ([a.1, b.1], a.0 - b.0)));
        }
        let variance: f64 = leads.values().map(|lead| lead * lead).sum();
        leads.values().sum::<f64>().abs() > DEVIATIONS * variance.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use sprague_judge::game::mix;

    use super::*;

    /// Bot 0 beats the others this often in a hundred, and they are equal.
    fn tournament(seed: u64, percent: u64, is_varied: bool) -> Standings {
        let plan = Plan {
            starts: vec![String::new()],
            rounds: 15,
            opening: 0,
            seed,
            keeps_replays: false,
        };
        let mut results = Vec::new();
        for (setting, pair) in (0..15).flat_map(|setting| (0..9).map(move |pair| (setting, pair))) {
            let players = [pair / 3, pair % 3];
            let digest = mix(seed, (pair + if is_varied { 9 * setting } else { 0 }) as u64);
            let chance = if players[0] == 0 {
                percent
            } else if players[1] == 0 {
                100 - percent
            } else {
                50
            };
            let outcome = if digest % 100 < chance { Outcome::Win } else { Outcome::Loss };
            let (reason, forfeit, replay) = Default::default();
            let result =
                GameResult { players, setting, outcome, moves: 1, reason, forfeit, digest, replay };
            results.extend((players[0] != players[1]).then_some(result));
        }
        Standings::of("", &["a", "b", "c"].map(String::from), &plan, results)
    }

    #[test]
    fn equal_bots_are_seldom_told_apart_and_a_better_one_mostly_is() {
        let told = |percent, is_varied| {
            (0..200)
                .map(|seed| 3 - tournament(seed, percent, is_varied).undecided.len())
                .sum::<usize>()
        };
        assert!(told(50, true) <= 42, "{} of 600", told(50, true));
        assert!(told(80, true) >= 360, "{} of 400", told(80, true));
        assert!(told(50, false) <= 42, "the same games again are no evidence");
    }
}
