//! Lets a manager talk with copies of a solution, each in its own sandbox.
//!
//! They talk through named pipes, and the judge does not sit between them: CMS leaves it to the two
//! programs which pipe goes which way. So, as there, a copy's own failure outranks the manager's word.
//!
//! A spec's copies have the pipes as their standard streams, which the judge keeps open after a crash.
//! If the manager still rejects, it had its own reason, and the crash only followed from that.

use std::convert::Infallible;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::try_join_all;
use sprague_base::temporary::TempDir;
use sprague_base::units::Size;
use sprague_problem::{Communication, Data, Protocol};
use sprague_sandbox::{Ending, NamedPipe, Resource, View};
use tokio::sync::watch;
use tokio::time::sleep;

use crate::Judge;
use crate::check::{CheckResult, CheckerRunner};
use crate::error::{JudgeError, Result};
use crate::program::{FinishedRun, Program, RunOptions, Runner, save_to};

/// Once the test is lost, the others get this long to end by themselves.
const GRACE: Duration = Duration::from_millis(300);

/// The sandboxes of a manager and of one solution's copies.
pub struct Communicator<'a> {
    communication: &'a Communication,
    manager_limits: RunOptions,
    manager: CheckerRunner,
    /// Each with the folder of its own two pipes, whose name no other copy can guess.
    copies: Vec<(Runner, TempDir)>,
}

/// How one test went.
pub struct Exchange {
    /// The ending of the copy that is most to blame, with the time of all and the memory of the largest.
    pub run: FinishedRun,
    pub total_memory: Size,
    /// Where the manager only prints an output, this accepts.
    pub checked: Result<CheckResult>,
    /// That copy was only cut off by a manager that had ended.
    pub was_cut_off: bool,
    /// How long the manager and the copies worked, or waited for a free core.
    pub busy: Duration,
}

impl<'a> Communicator<'a> {
    pub async fn new(
        judge: &Judge,
        communication: &'a Communication,
        solution: &Arc<Program>,
    ) -> Result<Self> {
        let (sandbox, manager) = (judge.context.sandbox(), &communication.manager);
        let mut copies = Vec::new();
        for _ in 0..communication.copies {
            let folder =
                TempDir::with_prefix("sprague-").context("cannot make a temporary folder")?;
            let view = View { pipes: vec![folder.path().into()], ..View::default() };
            copies.push((Runner::seeing(sandbox, solution.clone(), view).await?, folder));
        }
        let folders = copies.iter().map(|(_, folder)| folder.path().into()).collect();
        let program = judge.problem_program(&manager.source, "manager").await?;
        let manager =
            CheckerRunner::with_pipes(sandbox, program, manager.protocol, folders).await?;
        let manager_limits = RunOptions::problem_program(&judge.problem.limits);
        Ok(Self { communication, manager_limits, manager, copies })
    }

    /// What the manager printed in the last run.
    pub fn output(&self) -> Data {
        Data::Raw(self.manager.printed_path())
    }

    pub async fn run(
        &mut self,
        ours: &RunOptions,
        input: &Data,
        answer: &Data,
    ) -> Result<Exchange> {
        let Self { communication, manager, copies, manager_limits } = self;
        let pipes = copies.iter().map(|(_, folder)| Pipes::create(folder));
        let pipes = pipes.collect::<Result<Vec<_>>>()?;
        manager.start_test()?;
        let wall = manager_limits.wall + ours.wall * copies.len() as u32;
        let limits = RunOptions { wall, ignore_sigpipe: true, ..manager_limits.clone() };
        let (mut theirs, their_input) =
            manager.hand_over_to_manager(limits, input, answer, &communication.manager.args)?;
        let paths = pipes.iter().flat_map(|it| [it.to_manager.path(), it.to_copy.path()]);
        theirs.args.extend(paths.map(Into::into));

        let (manager_ended, is_lost) = (Flag::default(), Flag::default());
        let stop = || async {
            is_lost.raised().await;
            sleep(GRACE).await;
        };
        let run_manager = async {
            let sink = save_to(manager.printed_path());
            let (run, saved) =
                manager.runner.run_until(&theirs, &their_input, sink, stop()).await?;
            saved?;
            let checked = match communication.prints_output && run.succeeded() {
                true => Ok(CheckResult::accepted()),
                false => manager.result_of(&run, "manager"),
            };
            if !checked.as_ref().is_ok_and(|checked| checked.accepted) {
                is_lost.raise();
            }
            manager_ended.raise();
            Result::<_>::Ok((run.outcome, checked))
        };
        let (manager_ended, is_lost, stop, communication) =
            (&manager_ended, &is_lost, &stop, *communication);
        let run_copies = copies.iter_mut().zip(&pipes).enumerate().map(|(number, ((runner, _), pipes))| async move {
            let (run, streams) = tokio::select! {
                run = pipes.run(runner, communication, number, ours, stop()) => run?,
                never = async { manager_ended.raised().await; pipes.hang_up().await } => match never {},
            };
            if !run.succeeded() {
                is_lost.raise();
            }
            let _kept_open = streams.filter(|_| !run.succeeded());
            tokio::select! {
                () = manager_ended.raised() => Result::<_>::Ok(run),
                never = pipes.hang_up() => match never {},
            }
        });
        let ((outcome, checked), runs) = tokio::try_join!(run_manager, try_join_all(run_copies))?;
        let mut exchange = Exchange::of(runs, checked, outcome.ending);
        let had_own_reason = keeps_streams_open(communication) && outcome.ending != Ending::Stopped;
        exchange.was_cut_off |= had_own_reason && Blame::of(&exchange.run) == Blame::Crashed;
        exchange.busy += outcome.cpu + outcome.starved;
        Ok(exchange)
    }
}

fn keeps_streams_open(communication: &Communication) -> bool {
    communication.manager.protocol == Protocol::Kattis && !communication.names_pipes
}

impl Exchange {
    fn of(runs: Vec<FinishedRun>, checked: Result<CheckResult>, manager: Ending) -> Self {
        let outcomes = || runs.iter().map(|run| run.outcome);
        let mut run = runs.iter().rev().max_by_key(|run| Blame::of(run)).expect("a copy").clone();
        let blame = Blame::of(&run);
        run.outcome.cpu = outcomes().map(|it| it.cpu).sum();
        run.outcome.wall = outcomes().map(|it| it.wall).max().unwrap_or_default();
        run.outcome.memory = outcomes().map(|it| it.memory).max().unwrap_or_default();
        // A copy that crashed may have done so because the manager had, and then it is not to blame.
        let is_excused =
            manager == Ending::Stopped || matches!(blame, Blame::Idle | Blame::OverALimit);
        let checked = match checked {
            Err(JudgeError::BrokenProblem(_)) if is_excused => Ok(CheckResult::default()),
            checked => checked,
        };
        Self {
            run,
            total_memory: Size(outcomes().map(|it| it.memory.0).sum()),
            checked,
            was_cut_off: blame == Blame::CutOff,
            busy: outcomes().map(|it| it.cpu + it.starved).sum(),
        }
    }
}

/// How sure it is that a copy's ending is its own doing, and does not follow from another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blame {
    None,
    CutOff,
    Crashed,
    Idle,
    OverALimit,
}

impl Blame {
    fn of(run: &FinishedRun) -> Self {
        match run.outcome.ending {
            _ if run.overflowed => Self::OverALimit,
            _ if run.succeeded() => Self::None,
            Ending::Exceeded(Resource::Wall) => Self::Idle,
            Ending::Exceeded(_) => Self::OverALimit,
            Ending::Stopped => Self::CutOff,
            Ending::Signalled(signal) if sprague_sandbox::signal_name(signal) == "SIGPIPE" => {
                Self::CutOff
            }
            Ending::Exited(_) | Ending::Signalled(_) => Self::Crashed,
        }
    }
}

/// One copy's two pipes. They are new for each test, so nothing is left in them.
struct Pipes {
    to_copy: NamedPipe,
    to_manager: NamedPipe,
}

impl Pipes {
    fn create(folder: &TempDir) -> Result<Self> {
        let create =
            |name| NamedPipe::create(folder.path().join(name)).context("cannot make a named pipe");
        Ok(Self { to_copy: create("to-solution")?, to_manager: create("to-manager")? })
    }

    async fn run(
        &self,
        runner: &mut Runner,
        communication: &Communication,
        number: usize,
        options: &RunOptions,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<(FinishedRun, Option<[OwnedFd; 2]>)> {
        let mut options = options.clone();
        if communication.names_pipes {
            options.args.extend([self.to_copy.path().into(), self.to_manager.path().into()]);
        }
        if communication.copies > 1 {
            options.args.push(number.to_string().into());
        }
        if communication.names_pipes {
            return Ok((
                runner.run_until(&options, &Data::inline(""), |_| (), stop).await?.0,
                None,
            ));
        }
        // The manager may open them in either order. The copy's clock starts when it has.
        let (input, output) = tokio::try_join!(self.to_copy.reader(), self.to_manager.writer())?;
        let streams = match keeps_streams_open(communication) {
            true => Some([input.try_clone()?, output.try_clone()?]),
            false => None,
        };
        Ok((runner.run_between(&options, input, output, stop).await?, streams))
    }

    /// One side has ended, so the other must not wait for it to open a pipe.
    async fn hang_up(&self) -> Infallible {
        loop {
            self.to_copy.wake_openers();
            self.to_manager.wake_openers();
            sleep(Duration::from_millis(5)).await;
        }
    }
}

#[derive(Default)]
struct Flag(watch::Sender<bool>);

impl Flag {
    fn raise(&self) {
        self.0.send_replace(true);
    }

    async fn raised(&self) {
        drop(self.0.subscribe().wait_for(|&is_raised| is_raised).await);
    }
}
