//! Takes the inputs on which mutants are tried from the pool, and has the reference answer them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use futures_util::future::try_join_all;
use tokio::time::{Instant, timeout_at};

use super::cases::{Case, CaseMaker, Referees};
use super::mutants::SharedBuild;
use super::{Hardening, Progress, Subject};
use crate::learn::InputRange;
use crate::pool::{Mentions, Pool, SHORT, hash, kind_of};
use crate::stress::Inputs;

/// How many of the pool's recipes are made, and how many at once, between two looks at the results.
const RECIPES: u64 = 1280;
const ROUND: u64 = 16;
/// Each surviving mutant is run on each long input, so there are few.
const MOST_LONG: usize = 20;
const MOST_OF_FULL_SIZE: usize = 3;
const LONGEST: usize = 16 << 20;
/// A set of this many random tests has the smallest input, and the largest with three kinds of values.
const EXTREMES: u32 = 5;
/// How many widenings are tried, and on how many inputs each.
const MOST_WIDENINGS: usize = 8;
const INPUTS_OF_A_WIDENING: usize = 12;
/// With fewer cases than this, the first deadline gives way to the second.
const FEW: usize = 300;
/// Answers that are words may all differ, and are then no news.
const MOST_KINDS: usize = 32;

/// An input that waits for its answer.
struct Candidate {
    index: u64,
    input: Arc<[u8]>,
    assumes: Option<usize>,
}

pub struct Drawing<'a, 'b> {
    hardening: &'a Hardening<'a>,
    referees: &'a Referees,
    range: Option<&'a InputRange>,
    jobs: &'a mut [CaseMaker<'b>],
    /// Its marks tell which inputs reach new code.
    guide: Option<&'a SharedBuild>,
    pool: Pool,
    /// The hashes of the inputs so far, their marks, and their kinds of answer.
    seen: HashSet<u64>,
    marks: HashSet<u64>,
    kinds: HashSet<String>,
    /// Each with whether it had a new mark or a new kind of answer.
    cases: Vec<(bool, Rc<Case>)>,
    /// How many different inputs were tried, how many were long, and how many of full size.
    tried: usize,
    long: usize,
    of_full_size: usize,
    deadlines: [Instant; 2],
}

impl<'a, 'b> Drawing<'a, 'b> {
    pub fn new(
        hardening: &'a Hardening<'a>,
        Subject { tests, referees, range }: &'a Subject,
        jobs: &'a mut [CaseMaker<'b>],
        guide: Option<&'a SharedBuild>,
        deadlines: [Instant; 2],
    ) -> Result<Self> {
        let (mut own, mut seen, mut mentions) = (Vec::new(), HashSet::new(), Mentions::default());
        for test in tests.iter().filter(|test| test.length <= LONGEST) {
            let input = test.input.read()?;
            seen.insert(hash(&input));
            own.extend(test.is_short().then(|| input.into()));
        }
        if let Some(range) = range {
            mentions.add_words(&range.words);
            mentions.add_numbers(range.constants.iter().copied());
        }
        referees.originals.iter().for_each(|it| mentions.add_source(&it.program.sources));
        let (pool, range) = (Pool::new(hardening.seed, own, mentions), range.as_ref());
        let (marks, kinds, cases, tried, long, of_full_size) = Default::default();
        Ok(Self {
            hardening,
            referees,
            range,
            jobs,
            guide,
            pool,
            seen,
            marks,
            kinds,
            cases,
            tried,
            long,
            of_full_size,
            deadlines,
        })
    }

    /// The cases, with the likeliest to expose a mutant cheaply first. The same seed gives the same
    /// ones, if time does not cut them short.
    pub async fn run(mut self) -> Result<Vec<Rc<Case>>> {
        let Hardening { judge, seed, .. } = *self.hardening;
        let generated = Inputs::of(&judge.problem, seed);
        for first in (0..RECIPES).step_by(ROUND as usize) {
            let mut candidates = Vec::new();
            for index in first..first + ROUND {
                if index > 0 && Instant::now() >= self.deadline() {
                    break;
                }
                let is_generated = !generated.generators.is_empty() && index % (2 * ROUND) == 2;
                let input = match self.range.filter(|_| !is_generated) {
                    Some(range) => self.drawn(range, index),
                    None => Some(generated.generate(index, &mut self.jobs[0].programs).await?),
                };
                let Some(input) = input else { continue };
                self.long += usize::from(input.len() > SHORT);
                if input.len() <= SHORT || self.long <= MOST_LONG {
                    candidates.push(Candidate { index, input: input.into(), assumes: None });
                }
            }
            self.answer(candidates).await?;
            // Once there are some short inputs, and before time can run out.
            if let Some(range) = self.range.filter(|_| first == 2 * ROUND) {
                let grammar = if self.is_validated() { &range.likeliest } else { &range.described };
                for at in 0..EXTREMES {
                    let input = grammar.draw(seed, at, EXTREMES).map(Arc::from);
                    let candidate = |input| Candidate { index: first, input, assumes: None };
                    self.answer(input.into_iter().map(candidate).collect()).await?;
                }
            }
            if let Some(range) = self.range.filter(|_| first == 8 * ROUND) {
                self.answer(self.widened(range)).await?;
            }
        }
        anyhow::ensure!(
            !self.cases.is_empty() || self.tried == 0,
            "no new input was both legal and answered in time: state the grammar, or give more time with --for"
        );
        self.cases.sort_by_key(|(is_novel, case)| {
            (case.assumes.is_some(), case.is_short() && !is_novel, !case.is_short())
        });
        Ok(self.cases.into_iter().map(|(_, case)| case).collect())
    }

    /// Whether validators settle what is legal, so that a grammar may be too wide.
    fn is_validated(&self) -> bool {
        let legality = &self.jobs[0].legality;
        legality.has_validators(&self.hardening.judge.problem) && legality.unchecked.is_none()
    }

    fn drawn(&mut self, range: &InputRange, index: u64) -> Option<Vec<u8>> {
        let recipe = self.pool.recipe(index);
        let is_full_size = recipe.size.is_none();
        if is_full_size && self.of_full_size >= MOST_OF_FULL_SIZE
            || recipe.size.is_none_or(|size| size as usize > SHORT / 16) && self.long >= MOST_LONG
        {
            return None;
        }
        let widening = (index as usize / 5).checked_rem(range.widenings.len());
        let grammar = match (index % 5, widening) {
            _ if !self.is_validated() => &range.described,
            (0 | 1, _) => &range.described,
            (2, _) | (_, None) => &range.likeliest,
            (_, Some(at)) => &range.widenings[at].grammar,
        };
        let input = recipe.make(grammar).ok()?;
        self.of_full_size += usize::from(is_full_size && input.len() > SHORT);
        Some(input)
    }

    /// Short inputs that need one widening each.
    fn widened(&self, range: &InputRange) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (position, widening) in range.widenings.iter().enumerate().take(MOST_WIDENINGS) {
            let recipes = (0..RECIPES).step_by(7).map(|index| (index, self.pool.recipe(index)));
            let small = recipes.filter(|(_, recipe)| recipe.is_small());
            let inputs = small.take(4 * INPUTS_OF_A_WIDENING).filter_map(|(index, recipe)| {
                let input = recipe.make(&widening.grammar).ok()?;
                let assumes = (!self.is_validated()).then_some(position);
                range.described.validate(&input).is_err().then(|| Candidate {
                    index,
                    input: input.into(),
                    assumes,
                })
            });
            candidates.extend(inputs.take(INPUTS_OF_A_WIDENING));
        }
        candidates
    }

    fn deadline(&self) -> Instant {
        self.deadlines[usize::from(self.cases.len() < FEW)]
    }

    async fn answer(&mut self, mut candidates: Vec<Candidate>) -> Result<()> {
        candidates.retain(|it| it.input.len() <= LONGEST && self.seen.insert(hash(&it.input)));
        self.tried += candidates.len();
        let (waiting, guide) = (RefCell::new(candidates.iter().enumerate()), self.guide);
        let (next, deadline) = (|| waiting.borrow_mut().next(), self.deadlines[1]);
        let can_wait = self.referees.are_most_inputs_legal();
        let shares = self.jobs.iter_mut().map(async |job| {
            let mut answered = Vec::new();
            while let Some((at, Candidate { input, assumes, .. })) = next() {
                let case = async {
                    match can_wait {
                        true => job.unvalidated_case(input.clone(), *assumes).await,
                        false => job.case(input.clone(), *assumes).await,
                    }
                };
                let Ok(case) = timeout_at(deadline, case).await else { break };
                let Some(case) = case? else { continue };
                let mut marks = Vec::new();
                if let Some(guide) = guide.filter(|_| case.is_short() && assumes.is_none())
                    && let Some(baseline) = job.runner.baseline(guide, &case).await?
                {
                    marks.extend(baseline.marks().map(|position| position as u64));
                }
                answered.push((at, case, marks));
            }
            anyhow::Ok(answered)
        });
        let mut answered: Vec<_> = try_join_all(shares).await?.into_iter().flatten().collect();
        answered.sort_by_key(|(at, ..)| *at);
        for (at, case, marks) in answered {
            self.keep(&candidates[at], case, marks).await?;
        }
        (self.hardening.on_progress)(Progress::Drawing { inputs: self.cases.len() });
        Ok(())
    }

    async fn keep(&mut self, candidate: &Candidate, case: Rc<Case>, marks: Vec<u64>) -> Result<()> {
        let answer = case.answer.head(64)?;
        let kind = kind_of(&answer);
        let is_novel = marks.iter().any(|mark| !self.marks.contains(mark))
            || self.kinds.len() < MOST_KINDS && !self.kinds.contains(&kind);
        // What is new is often so because it is not legal.
        if is_novel && !self.jobs[0].is_legal(&case).await? {
            return Ok(());
        }
        if case.assumes.is_none() {
            self.pool.keep(candidate.index, &candidate.input, &answer, &marks);
            self.marks.extend(marks);
            self.kinds.insert(kind);
        }
        self.cases.push((is_novel, case));
        Ok(())
    }
}
