//! A round robin: every pair of bots, from every start, from both sides.

mod page;
mod standings;
mod view;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::{BoxFuture, try_join_all};
use sprague_base::verdict::Verdict;
use sprague_judge::game::{GameRecord, Matches, Outcome, Start, mix};
use sprague_judge::program::Program;
use sprague_judge::{Judge, JudgeError};

pub use self::page::is_page;
pub use self::standings::{Standing, Standings};

/// About this many games are kept to be replayed, shared evenly among the pairs.
const MOST_REPLAYS: usize = 1000;

pub struct Entrant {
    /// Printable, and unlike the others'.
    pub name: String,
    /// `Err` says why it cannot run. It then forfeits every game.
    pub program: Result<Arc<Program>, String>,
}

pub struct Plan {
    pub starts: Vec<String>,
    pub rounds: usize,
    /// How many moves of each game are drawn by lot.
    pub opening: usize,
    pub seed: u64,
    pub keeps_replays: bool,
}

/// One game, once it has been played.
struct GameResult {
    players: [usize; 2],
    /// Which start of which round. Every pair gets the same opening and seeds for it.
    setting: usize,
    outcome: Outcome,
    moves: usize,
    reason: String,
    forfeit: Option<Verdict>,
    /// The same for games with the same moves.
    digest: u64,
    replay: Option<GameRecord>,
}

impl Plan {
    pub fn games(&self, bots: usize) -> usize {
        bots * bots.saturating_sub(1) * self.settings()
    }

    fn settings(&self) -> usize {
        self.starts.len() * self.rounds
    }
}

/// `on_game` hears of each game's end.
pub fn run<'a>(
    judge: &'a Judge,
    entrants: &'a [Entrant],
    plan: &'a Plan,
    on_game: &'a (dyn Fn() + Sync),
) -> BoxFuture<'a, Result<Standings, JudgeError>> {
    Box::pin(async move {
        let pairs =
            (0..entrants.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let pairs: Vec<_> = pairs.collect();
        let (per_pair, next) = (2 * plan.settings(), AtomicUsize::new(0));
        let replayed = (MOST_REPLAYS / 2 / pairs.len().max(1)).max(1);
        let job = || async {
            let (mut matches, mut results) = (Matches::new(judge), Vec::new());
            while let number = next.fetch_add(1, Relaxed)
                && let Some(&(mut players)) = pairs.get(number / per_pair)
            {
                players.rotate_left(number % 2);
                let setting = number % per_pair / 2;
                let record =
                    play(&mut matches, players.map(|at| &entrants[at]), plan, setting).await?;
                let is_kept = plan.keeps_replays && setting < replayed;
                results.push((number, GameResult::of(record, players, setting, is_kept)));
                on_game();
            }
            Ok::<_, JudgeError>(results)
        };
        let results = try_join_all((0..judge.context.jobs).map(|_| job())).await?;
        let mut results: Vec<_> = results.into_iter().flatten().collect();
        results.sort_by_key(|(number, _)| *number);
        let results = results.into_iter().map(|(_, result)| result).collect();
        let names: Vec<_> = entrants.iter().map(|it| it.name.clone()).collect();
        Ok(Standings::of(&judge.problem.name, &names, plan, results))
    })
}

async fn play(
    matches: &mut Matches<'_>,
    entrants: [&Entrant; 2],
    plan: &Plan,
    setting: usize,
) -> Result<GameRecord, JudgeError> {
    let players = entrants.map(|it| it.name.clone());
    let (outcome, reason) = match entrants.map(|it| it.program.as_ref()) {
        [Ok(first), Ok(second)] => {
            let position = plan.starts[setting % plan.starts.len()].clone();
            let start =
                Start { position, seed: mix(plan.seed, setting as u64), opening: plan.opening };
            return matches.play_as([first, second], players, &start).await;
        }
        [Err(_), Err(_)] => (Outcome::Draw, "neither can run".into()),
        [Err(cause), _] => (Outcome::Loss, format!("{} forfeits: {cause}", players[0])),
        [_, Err(cause)] => (Outcome::Win, format!("{} forfeits: {cause}", players[1])),
    };
    let forfeit = (outcome != Outcome::Draw).then_some(Verdict::CompileError);
    Ok(GameRecord { players, steps: Vec::new(), outcome, reason, forfeit, mistake: None })
}

impl GameResult {
    fn of(record: GameRecord, players: [usize; 2], setting: usize, is_kept: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        (players, &record.steps, record.outcome, record.steps.is_empty().then_some(setting))
            .hash(&mut hasher);
        Self {
            players,
            setting,
            outcome: record.outcome,
            moves: record.steps.last().map_or(0, |last| last.number - 1),
            reason: record.reason.clone(),
            forfeit: record.forfeit,
            digest: hasher.finish(),
            replay: Some(record).filter(|record| is_kept && !record.steps.is_empty()),
        }
    }
}
