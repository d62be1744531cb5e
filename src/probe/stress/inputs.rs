//! Which input comes when. That depends on the seed and the input's number alone.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use sprague_grammar::Grammar;
use sprague_judge::ProblemPrograms;
use sprague_problem::{Input, Origin, Problem, Source, Test};

/// The first inputs are tiny, as most bugs show on those.
const TINY: u64 = 64;
/// Until here large inputs are frequent, so that a slow language meets some too.
const EARLY: u64 = 640;

/// Where a search takes its inputs from.
pub struct Inputs {
    pub seed: u64,
    /// Inputs are shrunk by it.
    pub grammar: Option<Arc<Grammar>>,
    /// The grammar may admit inputs that the problem does not.
    pub is_learned: bool,
    /// Whether to draw from the grammar.
    pub drawn: bool,
    /// Whether the tiny inputs have small values too, for the sake of a brute force.
    pub small_values: bool,
    /// Each with its arguments, which a seed follows.
    pub generators: Vec<(Arc<Source>, Vec<String>)>,
    /// Tried once each, so that whatever `judge` finds is found here too.
    pub tests: Vec<Test>,
    /// Tried before all else.
    pub samples: Vec<Test>,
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
        let (samples, tests) =
            problem.tests.iter().filter(plain).cloned().partition(|test| test.sample);
        let grammar = problem.grammar.clone();
        Self {
            seed,
            drawn: grammar.is_some(),
            small_values: false,
            is_learned: false,
            grammar,
            generators,
            tests,
            samples,
        }
    }

    pub async fn make(&self, index: u64, programs: &mut ProblemPrograms<'_>) -> Result<Vec<u8>> {
        let Some(index) = index.checked_sub(self.samples.len() as u64) else {
            return programs.input(&self.samples[index as usize]).await?.read();
        };
        let turn_of = |every: u64, offset: u64| {
            index.checked_sub(TINY).filter(|late| late % every == offset).map(|late| late / every)
        };
        if let Some(test) = turn_of(4, 0).and_then(|turn| self.tests.get(turn as usize)) {
            return programs.input(test).await?.read();
        }
        let Some(grammar) = self.grammar.clone().filter(|_| self.drawn) else {
            return self.generate(index, programs).await;
        };
        if let Some(turn) = turn_of(if index < EARLY { 8 } else { 64 }, 2)
            && !self.generators.is_empty()
        {
            return self.generate(turn, programs).await;
        }
        let (seed, size) = (self.seed, size(index));
        let small_values = self.small_values && index < TINY;
        let draw = move || match small_values {
            true => grammar.explore_near_zero(seed, index, size, 1 + index as u32),
            false => grammar.explore(seed, index, size),
        };
        let drawn = match size {
            Some(..=64) => draw(),
            _ => tokio::task::spawn_blocking(draw).await?,
        };
        drawn.map_err(|fault| anyhow!("cannot draw from the grammar: {}", fault.message))
    }

    pub async fn generate(&self, turn: u64, programs: &mut ProblemPrograms<'_>) -> Result<Vec<u8>> {
        let (generator, args) = &self.generators[turn as usize % self.generators.len()];
        // It fits the `int` that most generators read it into.
        let seed = self.seed.wrapping_mul(1_000_000).wrapping_add(turn) % i32::MAX as u64;
        let args = args.iter().cloned().chain([seed.to_string()]).collect();
        let input = Input::Generated { generator: generator.clone(), args };
        programs.make_input(&Test::new(format!("seed {seed}"), input, None), None).await?.read()
    }
}

/// About how long input `index` is. `None` is as long as can be.
fn size(index: u64) -> Option<u32> {
    let (large, medium) = if index < EARLY { (16, 4) } else { (512, 16) };
    let cycle = |sizes: &[u32], turn: u64| Some(sizes[turn as usize % sizes.len()]);
    match index {
        ..TINY => Some(1 + index as u32 / 8),
        _ if index % large == large - 1 => None,
        _ if index % medium == 1 => cycle(&[40, 150, 60, 600, 100, 300, 3000], index / medium),
        _ => cycle(&[3, 5, 8, 4, 6, 12, 2, 7, 20], index),
    }
}
