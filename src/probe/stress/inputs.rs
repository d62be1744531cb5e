//! Where a search takes its inputs from, and which comes when.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sprague_grammar::Grammar;
use sprague_judge::program::{Forks, Program};
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Origin, Problem, Source, Test};
use tokio::time::{Instant, timeout_at};

use super::Overrides;
use crate::learn::InputRange;
use crate::legality::{Legality, judged_like};
use crate::pool::{self, Mentions, Pool, Recipe};
use crate::sizes::{EARLY_INPUTS, TINY_INPUTS};
use crate::trace::Tracer;

/// Stands for the seed among a generator's arguments.
const SEED: &str = "{seed}";

/// Where a search takes its inputs from.
#[derive(Clone)]
pub struct Inputs {
    pub seed: u64,
    /// Inputs are shrunk by its grammars.
    pub range: Option<InputRange>,
    /// Whether to draw from them.
    pub drawn: bool,
    /// Whether the tiny inputs have small values too, for the sake of a brute force.
    pub small_values: bool,
    /// The statement allows several answers, and the checker takes only one.
    pub lacks_checker: bool,
    /// Each with its arguments. The seed follows them, unless they have a place for it.
    pub generators: Vec<(Arc<Source>, Vec<String>)>,
    /// Tried once each, so that whatever `judge` finds is found here too.
    pub tests: Vec<Test>,
    /// Tried before all else, and taken to be legal: as a rule, the samples.
    pub given: Arc<[Test]>,
}

/// Where one input comes from.
pub(super) enum InputSource<'a> {
    Given(&'a Test),
    Test(&'a Test),
    /// With the number of this turn of the generators.
    Generator(u64),
    Drawn(Recipe),
}

impl Inputs {
    /// All that a problem has.
    pub fn of(problem: &Problem, seed: u64) -> Self {
        // A spec's generator has a seed to replace. Polygon's is seeded by all of its arguments.
        let seeds = usize::from(problem.origin != Origin::Polygon);
        let mut generators = Vec::new();
        for test in &problem.tests {
            if let Input::Generated { generator, args } = &test.input
                && let recipe =
                    (generator.clone(), args[..args.len().saturating_sub(seeds)].to_vec())
                && !generators.contains(&recipe)
            {
                generators.push(recipe);
            }
        }
        let plain = |test: &&Test| test.files.is_none() && test.args.is_empty();
        let (samples, tests): (Vec<_>, _) =
            problem.tests.iter().filter(plain).cloned().partition(|test| test.sample);
        Self {
            seed,
            range: problem.grammar.clone().map(InputRange::stated),
            drawn: problem.grammar.is_some(),
            small_values: false,
            lacks_checker: false,
            generators,
            tests,
            given: samples.into(),
        }
    }

    /// As [`Self::of`], with a learned grammar where nothing else says what to try.
    pub async fn for_problem(judge: &Judge, seed: u64) -> Result<Self> {
        Overrides::default().inputs(judge, &[], seed).await
    }

    /// Just this test, to shrink it.
    pub fn only(&self, test: Test) -> Self {
        self.fixed(vec![test])
    }

    /// Just up to `count` different inputs with their answers, to try many solutions on. The
    /// reference runs once on each, and no widening is used.
    pub async fn answered(&self, judge: &Judge, count: usize, time: Duration) -> Result<Self> {
        let (problem, mut programs) = (&judge.problem, ProblemPrograms::new(judge));
        programs.forks = Some(Forks::default());
        let (mut reference, mut tracer) = (None, None);
        if let Some(source) = &problem.reference {
            let program = judge.problem_program(source, "reference").await?;
            tracer = Tracer::new(judge, &program).await;
            reference = Some(program);
        }
        let mut pool = self.pool(problem, reference.iter());
        let (mut legality, mut seen) = (Legality::new(problem), HashSet::new());
        let (mut tests, deadline) = (self.given.to_vec(), Instant::now() + time);
        // There may be fewer legal inputs than are wanted.
        for index in (tests.len() as u64..).take(count.saturating_mul(8)) {
            let source = self.source(index, &pool);
            let Some(source) = source.filter(|_| tests.len() < count && Instant::now() < deadline)
            else {
                break;
            };
            let wants_trace = match &source {
                InputSource::Drawn(recipe) if recipe.size.is_some() => recipe.wants_trace,
                InputSource::Generator(_) => false,
                // Judging has tried the problem's own tests, and they have the largest inputs.
                _ => continue,
            };
            let input: Arc<[u8]> = self.make(source, &mut programs).await?.into();
            let data = Data::Inline(input.clone());
            if !seen.insert(pool::hash(&input))
                || legality.objection(&mut programs, &data).await?.is_some()
            {
                continue;
            }
            let test = judged_like(legality.group(), data.clone(), None);
            let answer = crate::answers::solve(&mut programs, &test, &data);
            let answer = match timeout_at(deadline, answer).await {
                Err(_) => break,
                Ok(Err(JudgeError::BrokenProblem(_))) if self.is_learned() => continue,
                Ok(Err(JudgeError::BrokenProblem(cause))) => {
                    return Err(crate::answers::broken_on(&cause, &input).into());
                }
                Ok(answer) => Arc::<[u8]>::from(answer?.read()?),
            };
            let mut branches = Vec::new();
            if let Some(tracer) = tracer.as_mut().filter(|_| wants_trace) {
                branches = tracer.trace(&input).await.map(|it| it.branches).unwrap_or_default();
            }
            pool.keep(index, &input, &answer, &branches);
            tests.push(Test { answer: Some(Data::Inline(answer)), ..test });
        }
        Ok(self.fixed(tests))
    }

    fn fixed(&self, tests: Vec<Test>) -> Self {
        let given = tests.into();
        Self { given, drawn: false, generators: Vec::new(), tests: Vec::new(), ..self.clone() }
    }

    /// The narrowest grammar.
    pub fn grammar(&self) -> Option<&Arc<Grammar>> {
        self.range.as_ref().map(|range| &range.narrowest)
    }

    /// Whether the grammar may admit inputs that the problem does not.
    pub fn is_learned(&self) -> bool {
        self.range.as_ref().is_some_and(|range| range.is_learned)
    }

    /// Whether the statement promises something that no drawn input is sure to keep.
    pub(super) fn has_unmet_promise(&self) -> bool {
        self.range.as_ref().is_some_and(|range| !range.unmet.is_empty())
    }

    /// A pool that knows the problem's short tests, and what its statement and `programs` mention.
    pub(super) fn pool<'a>(
        &self,
        problem: &Problem,
        programs: impl Iterator<Item = &'a Arc<Program>>,
    ) -> Pool {
        const MOST_OWN: usize = 50;
        let mut mentions = Mentions::default();
        if let Some(range) = &self.range {
            mentions.add_words(&range.words);
            mentions.add_numbers(range.constants.iter().copied());
        }
        programs.for_each(|program| mentions.add_source(&program.sources));
        let short = |test: &Test| match (&test.input, problem.mode.signature()) {
            (Input::Given(data), _) if data.size().0 > pool::SHORT as u64 => None,
            (Input::Given(data), Some(signature)) => {
                signature.in_lines(data).ok()?.ok()?.read().ok()
            }
            (Input::Given(data), None) => data.read().ok(),
            _ => None,
        };
        let own = problem.tests.iter().filter_map(short).take(MOST_OWN).map(Arc::from);
        let mut pool = Pool::new(self.seed, own, mentions);
        pool.small_values = self.small_values;
        pool.starts_near_own = self.has_unmet_promise();
        pool
    }

    /// Where input `index` comes from. `None` if there are no more.
    pub(super) fn source(&self, index: u64, pool: &Pool) -> Option<InputSource<'_>> {
        let Some(index) = index.checked_sub(self.given.len() as u64) else {
            return Some(InputSource::Given(&self.given[index as usize]));
        };
        let turn_of = |every: u64, offset: u64| {
            let late = index.checked_sub(TINY_INPUTS);
            late.filter(|late| late % every == offset).map(|late| late / every)
        };
        if let Some(test) = turn_of(4, 0).and_then(|turn| self.tests.get(turn as usize)) {
            return Some(InputSource::Test(test));
        }
        let turn = match self.drawn {
            true => turn_of(if index < EARLY_INPUTS { 8 } else { 64 }, 2),
            false => Some(index),
        };
        let generator = turn.filter(|_| !self.generators.is_empty()).map(InputSource::Generator);
        generator.or_else(|| self.drawn.then(|| InputSource::Drawn(pool.recipe(index))))
    }

    pub(super) async fn make(
        &self,
        source: InputSource<'_>,
        programs: &mut ProblemPrograms<'_>,
    ) -> Result<Vec<u8>> {
        match source {
            InputSource::Given(test) | InputSource::Test(test) => {
                programs.input(test).await?.read()
            }
            InputSource::Generator(turn) => self.generate(turn, programs).await,
            InputSource::Drawn(recipe) => {
                draw(recipe, self.grammar().expect("inputs are drawn")).await
            }
        }
    }

    pub async fn generate(&self, turn: u64, programs: &mut ProblemPrograms<'_>) -> Result<Vec<u8>> {
        let (generator, args) = &self.generators[turn as usize % self.generators.len()];
        // It fits the `int` that most generators read it into.
        let seed = self.seed.wrapping_mul(1_000_000).wrapping_add(turn) % i32::MAX as u64;
        let seed = seed.to_string();
        let last = args.iter().all(|arg| !arg.contains(SEED)).then(|| seed.clone());
        let args = args.iter().map(|arg| arg.replace(SEED, &seed)).chain(last).collect();
        let input = Input::Generated { generator: generator.clone(), args };
        programs.make_input(&Test::new(format!("seed {seed}"), input, None), None).await?.read()
    }
}

/// A large input is made on another thread, so that its job can be stopped meanwhile.
pub(super) async fn draw(recipe: Recipe, grammar: &Arc<Grammar>) -> Result<Vec<u8>> {
    if recipe.is_small() {
        return recipe.make(grammar);
    }
    let grammar = grammar.clone();
    tokio::task::spawn_blocking(move || recipe.make(&grammar)).await?
}
