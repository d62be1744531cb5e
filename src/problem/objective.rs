//! Problems that have no right answer, only better and worse ones.

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Draw, Input, Problem, Test};

/// Which way the checker's number is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// It is a cost.
    Min,
    /// It is a value.
    Max,
}

impl Objective {
    pub fn better(self, one: f64, other: f64) -> f64 {
        match self {
            Self::Min => one.min(other),
            Self::Max => one.max(other),
        }
    }

    /// The ratio of the two, neither of which is negative. It is 1 if `value` is no worse than `best`.
    pub fn share(self, value: f64, best: f64) -> f64 {
        match self {
            _ if self.better(value, best) == value => 1.0,
            Self::Min => best / value,
            Self::Max => value / best,
        }
    }
}

/// Far from the seeds that a spec counts up from.
const FIRST_FRESH_SEED: u64 = 1_000_000;

impl Problem {
    /// Replaces its tests with `count` new ones, which its generators and `random` entries make by turns.
    pub fn use_fresh_tests(&mut self, count: u32) -> Result<()> {
        let name = &self.name;
        ensure!(
            self.scoring.objective().is_some() && !self.mode.is_submit_answer(),
            "--random compares programs under an `objective`: for {name}, use `sprague stress`"
        );
        let models: Vec<&Test> =
            self.tests.iter().filter(|it| !matches!(it.input, Input::Given(_))).collect();
        ensure!(
            !models.is_empty(),
            "{name} makes no tests: give it a `generator` or a `random` entry"
        );
        let fresh = |(model, number): (&&Test, u32)| {
            let (mut input, seed) = (model.input.clone(), FIRST_FRESH_SEED + u64::from(number));
            match &mut input {
                Input::Drawn(Draw { seed: own, .. }) => *own = seed,
                Input::Generated { args, .. } => {
                    args.pop();
                    args.push(seed.to_string());
                }
                Input::Given(_) => {}
            }
            Test::new(format!("fresh/{number}"), input, None)
        };
        self.tests = models.iter().cycle().zip(1..=count).map(fresh).collect();
        (self.unlisted, self.unanswered) = Default::default();
        self.score_by_mean_share();
        Ok(())
    }
}
