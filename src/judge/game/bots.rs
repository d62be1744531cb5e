//! Runs the bots of one game, and says what each did wrong.

use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, OptionFuture};
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Limits};
use sprague_sandbox::{Ending, Resource};
use sprague_solver::{Outcome, Pipes, Silence, Turn};
use tokio::sync::watch;

use super::record::{self, GameRecord, one_of, quoted};
use super::referee::{NO_TIME_LIMIT, Referee};
use super::turns::{self, End, Played, Side, Start, mix};
use crate::error::Result;
use crate::program::{FinishedRun, Program, RunOptions, Runner};
use crate::testing::assess;

const LONGEST_MOVE: usize = 1 << 20;
/// In a game this long, the judge's own waits for a core may add up to a bot's time by the clock.
const MANY_MOVES: usize = 40;

/// A program that is about to play. `options.wall` is its time by the clock for all its moves.
pub struct Bot<'r> {
    pub runner: &'r mut Runner,
    pub options: RunOptions,
    pub limits: Limits,
}

/// How one bot's run went.
pub struct BotRun {
    pub run: FinishedRun,
    pub failure: Option<(Verdict, String)>,
    /// Its time by the clock ran out late in a long game.
    was_lively: bool,
}

impl BotRun {
    /// It failed, and might not with the machine to itself.
    pub fn is_doubtful(&self) -> bool {
        self.was_lively
            || self
                .failure
                .as_ref()
                .is_some_and(|(verdict, _)| assess::doubtful(&self.run, *verdict))
    }
}

/// The side whose output has ended, once the game is over.
type Over = Option<Option<usize>>;

impl<'r> Bot<'r> {
    /// Under the limits that a solution has.
    pub fn new(runner: &'r mut Runner, judge: &crate::Judge) -> Result<Self> {
        let (limits, test) =
            (judge.problem.limits, judge.problem.like_last_test(Data::inline(""), None));
        Ok(Self { options: assess::run_options(&limits, &runner.program, &test)?, runner, limits })
    }

    fn connect(&self) -> Result<(Side, [OwnedFd; 2])> {
        let (pipes, input, output) = Pipes::new(LONGEST_MOVE)?;
        Ok((Side::Bot { pipes, patience: self.options.wall }, [input, output]))
    }

    /// Until the game is over. It is stopped before its input ends, so it cannot fail at that.
    async fn run(
        &mut self,
        (side, seed): (usize, u64),
        [input, output]: [OwnedFd; 2],
        mut over: watch::Receiver<Over>,
    ) -> Result<FinishedRun> {
        let stop = async {
            let has_ended =
                over.wait_for(Option::is_some).await.is_ok_and(|it| *it == Some(Some(side)));
            // It is about to exit, and how it does is its verdict.
            if has_ended {
                tokio::time::sleep(self.options.wall).await;
            }
        };
        let env = vec![("SPRAGUE_SEED".into(), (mix(!seed, side as u64) >> 33).to_string().into())];
        let options = RunOptions { wall: NO_TIME_LIMIT, env, ..self.options.clone() };
        Ok(self.runner.run_between(&options, input, output, stop).await?)
    }

    /// `end` is how the game ended, if that was on this bot's turn.
    fn assess(
        &self,
        mut run: FinishedRun,
        end: Option<(&End, &Turn)>,
        moves: usize,
    ) -> Result<BotRun> {
        let program = &self.runner.program;
        let is_late = matches!(run.outcome.ending, Ending::Stopped);
        let is_silent = |(end, _): (&End, &Turn)| matches!(end, End::Silent(_));
        match (end.map(|(end, _)| end), run.outcome.ending) {
            (_, Ending::Exceeded(_)) => {}
            (Some(End::Silent(Silence::TooLong)), _) => run.overflowed = true,
            (Some(End::Silent(_)), _) if is_late => {
                (run.outcome.ending, run.outcome.wall) =
                    (Ending::Exceeded(Resource::Wall), self.options.wall);
            }
            (Some(End::Silent(_)), _) => {}
            // Whatever it did after its last move does not count.
            _ => run.outcome.ending = Ending::Exited(0),
        }
        let failure = match (assess::failure(&run, program, &self.limits), end) {
            (Some((Verdict::OutputLimit, _)), _) if run.overflowed => {
                Some((Verdict::OutputLimit, "printed a line that is too long for a move".into()))
            }
            (Some((Verdict::TimeLimit, said)), _) if is_late && end.is_some_and(is_silent) => {
                Some((Verdict::TimeLimit, said + ". Flush the output after every move"))
            }
            (None, Some((End::Illegal(name), turn))) => {
                let (name, position) = (quoted(name), quoted(&turn.position.to_string()));
                let legal = one_of(turn.moves.iter().map(|it| &it.name));
                let said = format!("{name} is an illegal move in {position}, which allows {legal}");
                Some((Verdict::WrongAnswer, said))
            }
            (None, Some((End::Silent(_), _))) => {
                let said = "ended before the game did: a bot answers every line of its input";
                Some((Verdict::WrongAnswer, said.into()))
            }
            (failure, _) => failure,
        };
        if failure.is_some() {
            program.check_machine(&run, &self.options)?;
        }
        let was_lively =
            moves >= MANY_MOVES && matches!(end, Some((End::Silent(Silence::TimedOut), _)));
        Ok(BotRun { run, failure, was_lively })
    }
}

impl Referee<'_> {
    /// One game. With no second bot the solver plays, and the start must be one that it can solve.
    pub(crate) fn play<'b>(
        &'b mut self,
        mut first: Bot<'b>,
        mut second: Option<Bot<'b>>,
        players: [String; 2],
        start: &'b Start,
        max_moves: usize,
    ) -> BoxFuture<'b, Result<(GameRecord, BotRun, Option<BotRun>)>> {
        Box::pin(async move {
            self.start_rules().await?;
            let (ours, our_ends) = first.connect()?;
            let (theirs, their_ends) = second.as_ref().map(Bot::connect).transpose()?.unzip();
            let (is_solved, its_start) = (theirs.is_none(), start.clone());
            let mut sides = [ours, theirs.unwrap_or(Side::Solver)];
            let (over, heard) = watch::channel(None);
            let refereed = async move {
                let result = self.with_solver(move |solver| {
                    let played = turns::play(solver, &mut sides, &its_start, max_moves)?;
                    let mistake = is_solved.then(|| turns::first_mistake(solver, &played));
                    Ok((mistake.transpose()?.flatten(), played, sides))
                });
                let result = result.await;
                let ended = result.as_ref().ok().map(|(_, played, _)| played);
                let ended = ended.filter(|it| matches!(it.end, End::Silent(Silence::Ended)));
                over.send_replace(Some(ended.map(Played::mover)));
                result
            };
            let theirs = second.as_mut().zip(their_ends);
            let theirs = theirs.map(|(bot, ends)| bot.run((1, start.seed), ends, heard.clone()));
            let ours = first.run((0, start.seed), our_ends, heard);
            let (ours, theirs, refereed) = tokio::join!(ours, OptionFuture::from(theirs), refereed);
            let (ours, theirs, (mistake, played, _)) = (ours?, theirs.transpose()?, refereed?);

            let end = |side| (played.mover() == side).then_some((&played.end, &played.last));
            let ours = first.assess(ours, end(0), played.moves.len())?;
            let theirs = second
                .as_ref()
                .zip(theirs)
                .map(|(bot, run)| bot.assess(run, end(1), played.moves.len()));
            let theirs = theirs.transpose()?;
            let failures = [Some(&ours), theirs.as_ref()].map(|run| run?.failure.as_ref());
            let (outcome, reason, forfeit) = conclude(&played, &players, failures);
            let steps = record::steps(&played, mistake.as_ref());
            Ok((GameRecord { players, steps, outcome, reason, forfeit, mistake }, ours, theirs))
        })
    }

    /// The move that `program` makes, in a run of its own, or else what it did wrong.
    pub async fn bot_move(
        &mut self,
        program: &Arc<Program>,
        turn: &Turn,
    ) -> Result<Result<usize, String>> {
        self.start_rules().await?;
        let judge = self.judge;
        let mut runner = Runner::new(judge.context.sandbox(), program.clone()).await?;
        let mut bot = Bot::new(&mut runner, judge)?;
        // Nothing is at stake, so a busy machine is given time rather than a second try.
        bot.options.wall += Duration::from_secs(5);
        let ((mut side, ends), (over, heard)) = (bot.connect()?, watch::channel(None));
        let its_turn = turn.clone();
        let refereed = async move {
            let result = self.with_solver(move |it| Ok((side.choose(it, &its_turn)?, side))).await;
            let has_ended = matches!(result, Ok((Err(End::Silent(Silence::Ended)), _)));
            over.send_replace(Some(has_ended.then_some(0)));
            result
        };
        let _slot = judge.context.slot().await;
        let (run, refereed) = tokio::join!(bot.run((0, 0), ends, heard), refereed);
        let (run, (chosen, _)) = (run?, refereed?);
        let failure = bot.assess(run, chosen.as_ref().err().map(|end| (end, turn)), 0)?.failure;
        Ok(match (chosen, failure) {
            (Ok(at), None) => Ok(at),
            (_, failure) => Err(failure.map(|(_, said)| said).unwrap_or_default()),
        })
    }
}

/// The first player's outcome, the reason, and the forfeit. A bot that is found afterwards to have
/// gone over a limit loses too, unless the other has already forfeited.
fn conclude(
    played: &Played,
    players: &[String; 2],
    failures: [Option<&(Verdict, String)>; 2],
) -> (Outcome, String, Option<Verdict>) {
    let mover = played.mover();
    if let Some((side, (verdict, said))) =
        [mover, 1 - mover].into_iter().find_map(|side| Some((side, failures[side]?)))
    {
        let reason = format!("{} forfeits: {said}", players[side]);
        return ([Outcome::Loss, Outcome::Win][side], reason, Some(*verdict));
    }
    let reason = match played.end {
        End::Repeated => "the position has come up three times".into(),
        End::Long => format!("the game has lasted {} moves", played.moves.len()),
        _ if played.last.result == Outcome::Loss => format!("{} has no move", players[mover]),
        _ => "the game is over".into(),
    };
    (played.outcome(), reason, None)
}
