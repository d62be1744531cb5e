//! Looks for wrong programs that a problem's tests accept, and for tests that would reject them.
//!
//! `mutants` builds many wrong programs at once from each right one. `inputs` draws the `cases`,
//! which get their answers once. `search` has `runs` try each mutant on the tests and then on those.
//! `reduce` and `edges` choose the new tests, and `report` says what was found.

mod cases;
mod edges;
mod inputs;
mod mutants;
mod reduce;
mod report;
mod runs;
mod search;
pub mod view;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::Input;
use tokio::time::Instant;

use self::cases::{Case, CaseMaker, Referees};
use self::edges::Edges;
use self::inputs::Drawing;
use self::mutants::{Batch, Mutant, SharedBuild};
pub use self::report::{Diff, Exposure, Lead, Report};
use self::search::{Search, Tally};
use crate::answers::has_deciding_interactor;
use crate::learn::{self, Hints, InputRange};
use crate::legality::Legality;
use crate::save::{NewTest, Place};

/// The shares of the time by which the inputs are drawn, and by which the last mutant is given up.
const DRAWING_SHARE: f64 = 0.25;
const SEARCH_SHARE: f64 = 0.88;
/// How many builds may fail before inputs are drawn with no guide.
const TRIES_FOR_A_GUIDE: usize = 3;

/// One attempt to find what the tests miss.
pub struct Hardening<'a> {
    pub judge: &'a Judge,
    pub hints: &'a Hints,
    pub seed: u64,
    pub time: Duration,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

/// What `harden` is doing.
pub enum Progress {
    Drawing { inputs: usize },
    Trying { done: usize, total: usize, exposed: usize },
    Selecting,
}

/// What the problem has before the search.
struct Subject {
    /// From the shortest on.
    tests: Vec<Rc<Case>>,
    referees: Referees,
    /// `None` where an author's own generators are all that is known to be legal.
    range: Option<InputRange>,
}

impl Hardening<'_> {
    pub async fn run(&self) -> Result<Report> {
        let (judge, problem) = (self.judge, &self.judge.problem);
        ensure!(!problem.mode.is_submit_answer(), "{} takes answers, not programs", problem.name);
        ensure!(
            problem.can_answer()
                || problem.mode.is_bot()
                || has_deciding_interactor(problem)
                    && problem.solutions.iter().any(|it| it.must_be_accepted()),
            "{} has no reference: add one, or an accepted solution",
            problem.name
        );
        let mut report =
            Report { problem: problem.name.clone(), seed: self.seed, ..Report::default() };
        let subject = Box::pin(self.subject(&mut report.warnings)).await?;
        let Subject { tests, referees, range } = &subject;
        let grammar = range.as_ref().map(|range| &*range.described);
        let mut jobs: Vec<_> =
            (0..judge.context.jobs).map(|_| CaseMaker::new(judge, referees)).collect();
        let search = Search::new(self, grammar, referees.originals.len(), tests);
        search.add_mutants(mutants::suspects(judge, &mut report.warnings).await?);
        let guide = Box::pin(self.first_build(&subject, &search, &mut jobs[0])).await?;

        let started = Instant::now();
        let by = |share: f64| started + self.time.mul_f64(share);
        let deadlines = [by(DRAWING_SHARE), by(2.0 * DRAWING_SHARE)];
        let drawing = Drawing::new(self, &subject, &mut jobs, guide.as_deref(), deadlines)?;
        let cases = Box::pin(drawing.run()).await?;
        Box::pin(search.run(&mut jobs, &cases, by(SEARCH_SHARE))).await?;
        let mut tally = search.tally.take();
        ensure!(
            tally.caught + tally.passed_tests > 0 || tally.total == 0,
            "there was no time for any mutant: give more with --for"
        );

        (self.on_progress)(Progress::Selecting);
        let job = &mut jobs[0];
        let mut failures: Vec<_> = tally.exposed.iter().collect();
        failures.sort_by_cached_key(|it| {
            (cases.iter().position(|case| case.hash == it.case.hash), it.mutant.rank())
        });
        let mut new_tests =
            Box::pin(reduce::cover(&failures, job, by(SEARCH_SHARE.midpoint(1.0)))).await?;
        let known = tests.iter().chain(&new_tests);
        let edges = Box::pin(Edges::of_tests(grammar, guide.as_deref(), known, job)).await?;
        let mut others = cases.clone();
        others.retain(|case| new_tests.iter().all(|test| test.hash != case.hash));
        new_tests.extend(Box::pin(edges.choose(&others, job)).await?);
        new_tests.sort_by_key(|case| (case.length, case.hash));
        report.new_tests = new_tests;
        report.unkept_rule = range.as_ref().and_then(|range| range.unmet.first().cloned());
        Box::pin(shrink_those_shown(&mut tally, range.as_ref(), job, by(1.0))).await?;

        report.inputs = cases.iter().filter(|case| !case.is_set_aside()).count();
        report.take_tally(&tally, range.as_ref())?;
        let objections = referees.objections.borrow();
        if let Some(first) = objections.first() {
            let inputs = sprague_base::terminal::count(objections.len(), "input");
            report.warnings.push(format!(
                "a right solution fails on {inputs}, which are not used; the first: {first}"
            ));
        }
        let unchecked = jobs.iter_mut().find_map(|job| job.legality.unchecked.take());
        report.warnings.extend(unchecked.map(|why| format!("a validator was not asked: {why}")));
        Ok(report)
    }

    async fn subject(&self, warnings: &mut Vec<String>) -> Result<Subject> {
        let (judge, problem) = (self.judge, &self.judge.problem);
        let tests = Case::of_tests(judge).await?;
        let originals = mutants::originals(judge, &tests, warnings).await?;
        let has_validators = Legality::new(problem).has_validators(problem);
        let has_generators =
            problem.tests.iter().any(|test| matches!(test.input, Input::Generated { .. }));
        let has_only_generators =
            has_generators && !has_validators && problem.grammar.is_none() && self.hints.is_empty();
        let mut range = None;
        if !has_only_generators {
            match learn::input_range(judge, self.hints, &[]).await {
                Err(error) if has_generators => warnings.push(format!("{error:#}")),
                learned => range = Some(learned?),
            }
        }
        let are_guessed = range.as_ref().is_some_and(|it| it.is_learned) && !has_validators;
        if are_guessed {
            warnings.push("the inputs come from a learned grammar, and no validator checks them: see `sprague grammar`".into());
        }
        if let Some(range) = &range {
            warnings.extend(range.warnings.iter().cloned().chain(range.advice()));
        }
        let referees = Referees::new(judge, originals, are_guessed, &tests).await?;
        Ok(Subject { tests, referees, range })
    }

    /// Gives `search` all the mutations. The first that share a build are built at once, as that
    /// build tells which inputs reach new code.
    async fn first_build(
        &self,
        Subject { tests, referees, .. }: &Subject,
        search: &Search<'_>,
        job: &mut CaseMaker<'_>,
    ) -> Result<Option<Rc<SharedBuild>>> {
        let batches = referees.originals.iter().flat_map(|it| it.batches(self.seed));
        let (mut batches, mut guide) = (batches.collect::<VecDeque<Batch>>(), None);
        for _ in 0..TRIES_FOR_A_GUIDE {
            let shared = batches.iter().position(|it| it.is_switched).filter(|_| guide.is_none());
            let Some(batch) = shared.and_then(|at| batches.remove(at)) else { break };
            search.tally.borrow_mut().builds += 1;
            match batch.build(&mut job.runner, tests).await? {
                Ok(mutants) => {
                    if let Some(Mutant::Switched(build, _)) = mutants.first() {
                        guide = Some(build.clone());
                    }
                    search.add_mutants(mutants);
                }
                Err(smaller) => smaller.into_iter().rev().for_each(|it| batches.push_front(it)),
            }
        }
        search.add_batches(batches.into());
        Ok(guide)
    }

    /// Adds the tests that `report` chose.
    pub async fn save(&self, place: &Place, report: &mut Report) -> Result<()> {
        if let Some(rule) = &report.unkept_rule {
            bail!(
                "nothing is saved, as a new test could break this rule and fail a right solution: {rule}\n\
                 Give the problem a grammar or a validator. If its inputs keep the rule anyway, add --confirm rules"
            );
        }
        let (mut programs, mut texts) = (ProblemPrograms::new(self.judge), Vec::new());
        for case in &report.new_tests {
            texts.push((case.input.read()?, case.answer.read()?));
        }
        let mut tests = Vec::new();
        for (input, answer) in &texts {
            match place.group_for(&mut programs, input).await? {
                Some(group) => tests.push(NewTest { input, answer, group }),
                None => report.warnings.push("an input is left out, as it fits no group".into()),
            }
        }
        let saved = place.save(&self.judge.problem, "harden", &tests)?;
        report.saved.extend(saved.into_iter().filter(|it| it.path.is_some()).map(|it| it.test));
        Ok(())
    }
}

/// The tests that are saved stay as they were found, as a longer input rejects more.
async fn shrink_those_shown(
    tally: &mut Tally,
    range: Option<&InputRange>,
    job: &mut CaseMaker<'_>,
    deadline: Instant,
) -> Result<()> {
    report::put_in_order(tally);
    let Some(range) = range else { return Ok(()) };
    let exposed = tally.exposed.iter_mut().take(view::MOST_SHOWN);
    for failure in exposed.chain(&mut tally.leads) {
        let widened = failure.case.assumes.map(|at| &range.widenings[at].grammar);
        let input = failure.case.input.read()?;
        let mut grammars = widened.into_iter().chain([&range.described, &range.likeliest]);
        if let Some(grammar) = grammars.find(|it| it.validate(&input).is_ok()) {
            reduce::shrink(failure, grammar, job, deadline).await?;
        }
    }
    Ok(())
}
