//! Lets a solution play the problem's game, against best play or the named opponents.

use sprague_base::printable::printable_line;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Game, Limits, Test};

use super::runner::{Attempt, TestRunner};
use crate::check::CheckResult;
use crate::error::{JudgeError, Result};
use crate::game::{Bot, GameRecord, Outcome, Start, quoted};
use crate::program::{RunOptions, Runner};

/// With the marks for what is left out, they fit the lines that a failure shows.
const SHOWN_STEPS: usize = 20;

impl TestRunner<'_> {
    /// Plays until a game is not good enough. Time and memory are those of the worst game.
    pub(super) async fn play_games(
        &mut self,
        test: &Test,
        options: &RunOptions,
        input: &Data,
    ) -> Result<Attempt> {
        let (judge, game) = (self.programs.judge, self.programs.referee.game()?);
        let seed = u64::from_le_bytes(input.hash()?.as_bytes().as_chunks().0[0]);
        let start = Start { position: Game::position_of(&input.read()?), seed, opening: 0 };
        let Some((first, others)) = game.opponents.split_first() else {
            let wanted = self.programs.referee.best_outcome(&test.name, &start.position).await?;
            // A win may take any number of moves.
            let max_moves = if wanted == Outcome::Draw { game.max_moves } else { usize::MAX };
            return self.play_game(options, None, &start, wanted, max_moves).await;
        };
        let wanted = if game.may_draw { Outcome::Draw } else { Outcome::Win };
        let (mut opponents, mut opponent) = (others.iter(), first);
        let (mut cpu, mut memory) = Default::default();
        loop {
            let program = judge.problem_program(opponent, "opponent").await?;
            let runner = Runner::new(judge.context.sandbox(), program).await?;
            let mut attempt =
                self.play_game(options, Some(runner), &start, wanted, game.max_moves).await?;
            let outcome = &mut attempt.run.outcome;
            (cpu, memory) = (outcome.cpu.max(cpu), outcome.memory.max(memory));
            (outcome.cpu, outcome.memory) = (cpu, memory);
            match opponents.next().filter(|_| attempt.verdict.is_accepted()) {
                Some(next) => opponent = next,
                None => return Ok(attempt),
            }
        }
    }

    async fn play_game(
        &mut self,
        options: &RunOptions,
        mut opponent: Option<Runner>,
        start: &Start,
        wanted: Outcome,
        max_moves: usize,
    ) -> Result<Attempt> {
        let name = |runner: &Runner| printable_line(&runner.program.name);
        let players = [name(&self.runner), opponent.as_ref().map_or("the solver".into(), name)];
        let ours = Bot { runner: &mut self.runner, options: options.clone(), limits: self.limits };
        let generous = RunOptions::problem_program(&self.limits);
        let limits = Limits { time: generous.cpu, memory: generous.memory, ..self.limits };
        let theirs = opponent.as_mut().map(|runner| Bot { runner, options: generous, limits });
        let (record, ours, theirs) =
            self.programs.referee.play(ours, theirs, players, start, max_moves).await?;
        if let Some(theirs) = theirs
            && let Some((_, said)) = &theirs.failure
        {
            let cause = format!("the opponent {} fails: {said}", record.players[1]);
            return Err(match theirs.is_doubtful() {
                true => anyhow::Error::msg(cause).into(),
                false => JudgeError::broken(cause),
            });
        }
        let doubtful = ours.is_doubtful();
        let (verdict, checked) = match ours.failure {
            Some((verdict, said)) => (verdict, CheckResult::rejected(said)),
            None if record.outcome >= wanted && record.mistake.is_none() => {
                (Verdict::Accepted, CheckResult::accepted())
            }
            None => (Verdict::WrongAnswer, CheckResult::rejected(shortfall(&record))),
        };
        let (output, transcript) = (String::new(), record.text(SHOWN_STEPS));
        Ok(Attempt {
            run: ours.run,
            verdict,
            checked,
            output,
            transcript,
            game: Some(record),
            doubtful,
            has_extra_text: false,
        })
    }
}

/// Why a game of legal moves is not good enough.
fn shortfall(record: &GameRecord) -> String {
    let opponent = &record.players[1];
    match (&record.mistake, record.mistaken_step()) {
        (Some(mistake), Some(step)) => {
            let (played, position) = (step.played.as_deref().unwrap_or_default(), &step.position);
            let (played, position) = (quoted(played), quoted(position));
            format!("move {}, {played} in {position}, {}", mistake.number, mistake.describe())
        }
        _ if record.outcome == Outcome::Loss => format!("it lost to {opponent}"),
        _ => format!("it had to win, and drew with {opponent}: {}", record.reason),
    }
}
