//! Builds the mutants and runs each on the tests and then on new inputs, until one rejects it.
//!
//! Work waits in lanes: one for each original's mutants, one for programs that somebody wrote, one for
//! mutants that have survived a turn on new inputs, and one for what takes long. A job serves the lane
//! that has had the least time. So neither a slow language nor a slow compiler holds up the rest.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use sprague_base::verdict::Verdict;
use sprague_grammar::Grammar;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::cases::{Case, CaseMaker};
use super::mutants::{Batch, Mutant};
use super::runs::Patience;
use super::{Hardening, Progress};
use crate::growth;

/// How long a mutant runs before the next has its turn.
const TURN: Duration = Duration::from_millis(100);
/// About how long a task of the slow lane takes.
const SLOW_TASK: Duration = Duration::from_secs(2);
const SLOW_LANE: usize = 0;
const SURVIVORS_LANE: usize = 1;
const SUSPECTS_LANE: usize = 2;

/// A mutant, and a case that it fails.
#[derive(Clone)]
pub struct Failure {
    pub mutant: Mutant,
    pub case: Rc<Case>,
    pub verdict: Verdict,
}

/// What has become of the mutants.
#[derive(Default)]
pub struct Tally {
    pub builds: usize,
    /// All but those that are known not to compile.
    pub total: usize,
    pub caught: usize,
    pub passed_tests: usize,
    /// It passed every input too.
    pub passed_all: usize,
    pub exposed: Vec<Failure>,
    /// On cases that need an assumption, the first of each mutant.
    pub leads: Vec<Failure>,
}

struct Trial {
    mutant: Mutant,
    /// How many of the tests, and then of the new cases, it has passed.
    passed: usize,
    patience: Patience,
    has_lead: bool,
}

enum Task {
    Build(Batch),
    Try(Trial),
    /// The search for the input on which a slow solution is slowest.
    SlowDown(Trial),
}

#[derive(Default)]
struct Lane {
    tasks: VecDeque<Task>,
    spent: Duration,
}

pub struct Search<'a> {
    hardening: &'a Hardening<'a>,
    grammar: Option<&'a Grammar>,
    tests: &'a [Rc<Case>],
    lanes: RefCell<Vec<Lane>>,
    /// How many tasks are in hand. Each may add more.
    in_hand: RefCell<usize>,
    task_ended: Notify,
    pub tally: RefCell<Tally>,
}

impl<'a> Search<'a> {
    pub fn new(
        hardening: &'a Hardening<'a>,
        grammar: Option<&'a Grammar>,
        originals: usize,
        tests: &'a [Rc<Case>],
    ) -> Self {
        let lanes = (0..=SUSPECTS_LANE + originals).map(|_| Lane::default()).collect();
        let (in_hand, task_ended, tally) = Default::default();
        Self { hardening, grammar, tests, lanes: RefCell::new(lanes), in_hand, task_ended, tally }
    }

    /// They go before those that have passed the tests.
    pub fn add_mutants(&self, mutants: Vec<Mutant>) {
        self.tally.borrow_mut().total += mutants.len();
        for mutant in mutants.into_iter().rev() {
            let lane = lane_of(&mutant);
            let trial = Trial { mutant, passed: 0, patience: Patience::Brief, has_lead: false };
            self.push_first(lane, Task::Try(trial));
        }
    }

    /// Those that hold many mutants go first.
    pub fn add_batches(&self, batches: Vec<Batch>) {
        let tasks = &mut self.lanes.borrow_mut()[SLOW_LANE].tasks;
        for batch in batches {
            self.tally.borrow_mut().total += batch.numbers.len();
            let is_shared = |task: &&Task| matches!(task, Task::Build(it) if it.is_switched);
            let place = if batch.is_switched {
                tasks.iter().take_while(is_shared).count()
            } else {
                tasks.len()
            };
            tasks.insert(place, Task::Build(batch));
        }
    }

    pub async fn run(
        &self,
        jobs: &mut [CaseMaker<'_>],
        cases: &[Rc<Case>],
        deadline: Instant,
    ) -> Result<()> {
        let work = try_join_all(jobs.iter_mut().map(|job| self.work(job, cases)));
        timeout_at(deadline, work).await.map_or(Ok(()), |ended| ended.map(drop))
    }

    async fn work(&self, job: &mut CaseMaker<'_>, cases: &[Rc<Case>]) -> Result<()> {
        loop {
            let Some((lane, task)) = self.next_task() else {
                if *self.in_hand.borrow() == 0 {
                    return Ok(());
                }
                self.task_ended.notified().await;
                continue;
            };
            let began = Instant::now();
            *self.in_hand.borrow_mut() += 1;
            self.lanes.borrow_mut()[lane].spent += advance(lane);
            match task {
                Task::Build(batch) => self.build(job, batch).await?,
                Task::Try(trial) => self.take_turn(job, trial, cases).await?,
                Task::SlowDown(trial) => self.slow_down(job, trial).await?,
            }
            self.end_task(lane, began.elapsed());
            // A mutant that no input reaches never waits for anything.
            tokio::task::yield_now().await;
        }
    }

    fn next_task(&self) -> Option<(usize, Task)> {
        let mut lanes = self.lanes.borrow_mut();
        let waiting = lanes.iter_mut().enumerate().rev().filter(|(_, lane)| !lane.tasks.is_empty());
        let (number, lane) = waiting.min_by_key(|(number, lane)| lane.spent + advance(*number))?;
        Some((number, lane.tasks.pop_front()?))
    }

    fn end_task(&self, lane: usize, took: Duration) {
        let spent = &mut self.lanes.borrow_mut()[lane].spent;
        *spent = *spent + took - advance(lane);
        *self.in_hand.borrow_mut() -= 1;
        self.task_ended.notify_waiters();
        let tally = self.tally.borrow();
        let exposed = tally.exposed.len();
        let done = tally.caught + tally.passed_all + exposed;
        (self.hardening.on_progress)(Progress::Trying { done, total: tally.total, exposed });
    }

    fn push(&self, lane: usize, task: Task) {
        self.lanes.borrow_mut()[lane].tasks.push_back(task);
    }

    fn push_first(&self, lane: usize, task: Task) {
        self.lanes.borrow_mut()[lane].tasks.push_front(task);
    }

    async fn build(&self, job: &mut CaseMaker<'_>, batch: Batch) -> Result<()> {
        let count = batch.numbers.len();
        let built = batch.build(&mut job.runner, self.tests).await?;
        self.tally.borrow_mut().total -= count;
        self.tally.borrow_mut().builds += 1;
        built.map_or_else(|batches| self.add_batches(batches), |mutants| self.add_mutants(mutants));
        Ok(())
    }

    async fn take_turn(
        &self,
        job: &mut CaseMaker<'_>,
        mut trial: Trial,
        cases: &[Rc<Case>],
    ) -> Result<()> {
        let (ends, lane) = (Instant::now() + TURN, lane_of(&trial.mutant));
        while let Some(test) = self.tests.get(trial.passed) {
            if job.runner.failure(&trial.mutant, test, Patience::Brief).await?.is_some() {
                self.tally.borrow_mut().caught += 1;
                return Ok(());
            }
            trial.passed += 1;
            if trial.passed == self.tests.len() {
                self.tally.borrow_mut().passed_tests += 1;
                match trial.mutant {
                    Mutant::Suspect { is_slow: true, .. } => {
                        self.push_first(lane, Task::SlowDown(trial))
                    }
                    _ => self.push(lane, Task::Try(trial)),
                }
                return Ok(());
            }
            if Instant::now() >= ends {
                // It goes on before others start, so that time leaves few half-tried.
                self.push_first(lane, Task::Try(trial));
                return Ok(());
            }
        }
        while let Some(case) = cases.get(trial.passed - self.tests.len()) {
            let verdict = match case.is_set_aside() || trial.has_lead && case.assumes.is_some() {
                true => None,
                false => job.runner.failure(&trial.mutant, case, trial.patience).await?,
            };
            let is_waited_for = trial.patience == Patience::WholeLimit || !case.is_short();
            match verdict {
                // A lead is not worth the wait.
                Some(Verdict::TimeLimit) if case.assumes.is_some() => {}
                Some(_) if !job.is_sound(case).await? => {}
                Some(Verdict::TimeLimit) if !is_waited_for && trial.mutant.origin().is_some() => {
                    self.push(
                        SLOW_LANE,
                        Task::Try(Trial { patience: Patience::WholeLimit, ..trial }),
                    );
                    return Ok(());
                }
                Some(verdict) => {
                    let failure =
                        Failure { mutant: trial.mutant.clone(), case: case.clone(), verdict };
                    if case.assumes.is_none() {
                        self.tally.borrow_mut().exposed.push(failure);
                        return Ok(());
                    }
                    self.tally.borrow_mut().leads.push(failure);
                    trial.has_lead = true;
                }
                None => {}
            }
            trial.passed += 1;
            if Instant::now() >= ends {
                self.push(
                    if trial.patience == Patience::Brief { SURVIVORS_LANE } else { SLOW_LANE },
                    Task::Try(trial),
                );
                return Ok(());
            }
        }
        self.tally.borrow_mut().passed_all += 1;
        Ok(())
    }

    async fn slow_down(&self, job: &mut CaseMaker<'_>, trial: Trial) -> Result<()> {
        let Hardening { judge, time, .. } = *self.hardening;
        if let (Mutant::Suspect { program, .. }, Some(grammar)) = (&trial.mutant, self.grammar)
            && let time = growth::SEARCH_TIME.min(time / 10)
            && let Some(slowest) =
                growth::slowest_input(judge, grammar, program.clone(), time, &drop).await?
            && slowest.fails
            && let Some(case) = job.case(slowest.input.into(), None).await?
            && job.is_sound(&case).await?
            && let Some(verdict) =
                job.runner.failure(&trial.mutant, &case, Patience::WholeLimit).await?
        {
            self.tally.borrow_mut().exposed.push(Failure { mutant: trial.mutant, case, verdict });
        } else {
            self.push(SUSPECTS_LANE, Task::Try(trial));
        }
        Ok(())
    }
}

fn lane_of(mutant: &Mutant) -> usize {
    match mutant {
        Mutant::Suspect { is_slow: true, .. } => SLOW_LANE,
        _ => SUSPECTS_LANE + mutant.origin().map_or(0, |(original, _)| 1 + original.position),
    }
}

/// What a task counts for until its cost is known, so that quick ones go first.
fn advance(lane: usize) -> Duration {
    if lane == SLOW_LANE { SLOW_TASK } else { Duration::ZERO }
}
