//! Keeps a rules program running, and lends it to a solver on a thread of its own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use sprague_base::cache::Key;
use sprague_base::units::Size;
use sprague_problem::Game;
use sprague_solver::{
    Advice, Analyses, Detail, Fault, Limit, OnProgress, Outcome, Pipes, Position, Reach, Silence,
    Solver, Table, Turn, Value, WithinLimit,
};
use tokio::sync::OnceCell;
use tokio::task::JoinSet;

use super::faults;
use crate::error::{JudgeError, Result};
use crate::program::{FinishedRun, Program, RunOptions, Runner};
use crate::{Judge, ProblemPrograms};

const CACHE_SECTION: &str = "games";
const MEMORY: Size = Size::mib(1024);
const LONGEST_REPLY: Size = Size::mib(64);
/// For a program that lives long, and whose every reply is timed instead.
pub(super) const NO_TIME_LIMIT: Duration = Duration::from_secs(30 * 24 * 3600);

/// What a judge's jobs have solved, and the key that it is cached under.
#[derive(Default)]
pub(crate) struct Solved(OnceCell<(Arc<Mutex<Table>>, Key)>);

/// One job's means to ask about the problem's game.
pub struct Referee<'a> {
    pub judge: &'a Judge,
    pub limit: Limit,
    pub on_progress: Option<OnProgress>,
    running: Option<(Solver, RunningRules)>,
}

/// Dropping it ends the program, and with that any solver that waits for it.
struct RunningRules {
    program: Arc<Program>,
    options: RunOptions,
    run: JoinSet<anyhow::Result<FinishedRun>>,
}

impl<'a> Referee<'a> {
    /// Nothing runs yet.
    pub fn new(judge: &'a Judge) -> Self {
        let positions = judge.problem.game.as_ref().map_or(0, |game| game.limit);
        let limit = Limit { positions, bytes: MEMORY.0 as usize };
        Self { judge, limit, on_progress: None, running: None }
    }

    pub fn game(&self) -> Result<&'a Game> {
        let problem = &self.judge.problem;
        let none = || JudgeError::broken(format!("{} has no `game`", problem.name));
        problem.game.as_ref().ok_or_else(none)
    }

    /// Where a game starts if nobody says: the last of its `positions`, or else the first test.
    pub async fn start(&self) -> Result<String> {
        if let Some(last) = self.game()?.positions.last() {
            return Ok(last.clone());
        }
        let none = || JudgeError::broken("there is no test to start from");
        let first = self.judge.problem.tests.first().ok_or_else(none)?;
        let input = ProblemPrograms::new(self.judge).input(first).await?;
        Ok(Game::position_of(&input.read()?))
    }

    pub async fn turn(&mut self, position: &Position) -> Result<Turn> {
        let position = position.clone();
        self.with_solver(move |solver| solver.turn(&position)).await
    }

    /// `None` if the position is too large to solve.
    pub async fn advise(&mut self, position: &Position) -> Result<Option<Advice>> {
        let position = position.clone();
        Ok(self.within_limit(move |solver| solver.advise_quickly(&position)).await?.ok())
    }

    /// Solves all that can follow.
    pub async fn value(&mut self, position: &Position) -> Result<Result<Value, Reach>> {
        let position = position.clone();
        self.within_limit(move |solver| solver.value(&position)).await
    }

    /// Searches no further than it must.
    pub async fn outcome(&mut self, position: &Position) -> Result<Result<Outcome, Reach>> {
        let position = position.clone();
        self.within_limit(move |solver| solver.outcome(&position)).await
    }

    pub async fn analyse(&mut self, positions: Vec<String>, detail: Detail) -> Result<Analyses> {
        self.with_solver(move |solver| solver.analyse(positions, detail)).await
    }

    async fn within_limit<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Solver) -> Result<T, Fault> + Send + 'static,
    ) -> Result<Result<T, Reach>> {
        self.with_solver(|solver| work(solver).within_limit()).await
    }

    /// After a fault, or if this is dropped half way, the next call starts the rules anew.
    pub(super) async fn with_solver<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Solver) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T> {
        self.start_rules().await?;
        let (mut solver, rules) = self.running.take().expect("just started");
        (solver.limit, solver.on_progress) = (self.limit, self.on_progress.clone());
        let (table, key) = self.solved().await?.clone();
        let context = self.judge.context.clone();
        let working = tokio::task::spawn_blocking(move || {
            let result = work(&mut solver);
            // Whoever holds the table now will save it in turn.
            let bytes = table.try_lock().ok().and_then(|mut table| table.save());
            if let Some(Err(error)) =
                bytes.map(|bytes| context.cache().save_bytes(CACHE_SECTION, key, &bytes))
            {
                // Keeping it only saves time.
                tracing::debug!("cannot keep the solved positions: {error:#}");
            }
            (solver, result)
        });
        match working.await? {
            (solver, Ok(value)) => {
                self.running = Some((solver, rules));
                Ok(value)
            }
            (solver, Err(fault)) => Err(rules.explain(solver, fault, self.patience()).await?),
        }
    }

    fn patience(&self) -> Duration {
        RunOptions::problem_program(&self.judge.problem.limits).cpu
    }

    async fn solved(&self) -> Result<&'a (Arc<Mutex<Table>>, Key)> {
        let load = || async {
            let key = self.judge.program_key(&self.game()?.rules).await?;
            let context = self.judge.context.clone();
            let read = move || Table::load(&context.cache().load_bytes(CACHE_SECTION, key)?);
            let table = tokio::task::spawn_blocking(read).await?.unwrap_or_default();
            Ok((Arc::new(Mutex::new(table)), key))
        };
        self.judge.solved.0.get_or_try_init(load).await
    }

    /// Builds and starts the rules, unless they are running.
    pub(super) fn start_rules(&mut self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            if self.running.is_some() {
                return Ok(());
            }
            let judge = self.judge;
            let program = judge.problem_program(&self.game()?.rules, "rules program").await?;
            let mut runner = Runner::new(judge.context.sandbox(), program.clone()).await?;
            let (pipes, input, output) = Pipes::new(LONGEST_REPLY.0 as usize)?;
            sprague_sandbox::widen(&output);
            let options = RunOptions {
                cpu: NO_TIME_LIMIT,
                wall: NO_TIME_LIMIT,
                ..RunOptions::problem_program(&judge.problem.limits)
            };
            let (mut run, its) = (JoinSet::new(), options.clone());
            run.spawn(async move {
                runner.run_between(&its, input, output, std::future::pending()).await
            });
            let table = self.solved().await?.0.clone();
            let solver = Solver::new(pipes, self.patience(), table, self.limit);
            self.running = Some((solver, RunningRules { program, options, run }));
            Ok(())
        })
    }
}

impl RunningRules {
    /// The broken problem that `fault` means. `Err` if the machine is to blame.
    async fn explain(
        mut self,
        solver: Solver,
        fault: Fault,
        patience: Duration,
    ) -> Result<JudgeError> {
        drop(solver);
        let mut ended = None;
        if let Fault::NoReply { silence: Silence::Ended, .. } = fault
            && let Ok(Some(run)) = tokio::time::timeout(patience, self.run.join_next()).await
        {
            let run = run??;
            self.program.check_machine(&run, &self.options)?;
            ended = Some(run);
        }
        Ok(faults::describe(&fault, &self.program, ended.as_ref(), patience))
    }
}
