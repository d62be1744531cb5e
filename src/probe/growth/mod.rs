//! Measures how a solution's time and memory grow with the input, and predicts them at the largest.

mod fit;
mod measure;
pub mod plot;
pub mod view;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use sprague_base::units::milliseconds;
use sprague_grammar::{Grammar, InputShape};
use sprague_judge::Judge;
use sprague_judge::program::Program;

use self::fit::{Fit, Law};
use self::measure::Series;

/// How long each shape is measured for, and the reference.
const SHAPES: [(InputShape, Duration); 3] = [
    (InputShape::Random, Duration::from_millis(3500)),
    (InputShape::Highest, Duration::from_millis(2500)),
    (InputShape::Sorted, Duration::from_millis(2500)),
];
const REFERENCE_TIME: Duration = Duration::from_millis(1500);

/// One size of one shape, with the least time and memory of its runs.
#[derive(Clone, Copy, Serialize)]
pub struct Point {
    pub size: u64,
    pub shape: InputShape,
    pub time_ms: f64,
    pub memory_kib: u64,
}

/// What `growth` found. As JSON, this is the document that it prints.
#[derive(Serialize)]
pub struct Growth {
    pub problem: String,
    pub solution: String,
    /// The name of what grows, and its largest legal value.
    pub size: String,
    pub largest: u64,
    /// How many cases of that size one input may have.
    pub cases: u64,
    pub points: Vec<Point>,
    pub reference_points: Vec<Point>,
    /// The slowest shape, which the rest is about. `None` is what the points do not decide.
    pub shape: InputShape,
    pub law: Option<Law>,
    pub time_exponent: Option<f64>,
    pub memory_exponent: Option<f64>,
    pub predicted_ms: Option<f64>,
    pub predicted_memory_kib: Option<f64>,
    /// The largest size itself was run.
    pub measured: bool,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub fits: Option<bool>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    time_fit: Option<Fit>,
}

/// `progress` hears what is being run.
pub async fn measure(
    judge: &Judge,
    grammar: &Grammar,
    solution: Arc<Program>,
    progress: &dyn Fn(String),
) -> Result<Growth> {
    let problem = &judge.problem;
    let scale = grammar
        .scale()
        .with_context(|| format!("nothing grows in the input of {}", problem.name))?;
    let mut all = Vec::<Series>::new();
    for (shape, time) in SHAPES {
        if all.iter().any(|series| series.covers(&scale, shape)) {
            continue;
        }
        all.push(Series::measure(judge, &scale, solution.clone(), shape, time, progress).await?);
    }
    let largest = scale.most;
    let worth = |series: &Series| {
        series.predicted_ms(largest).or(series.too_slow_at.map(|_| f64::MAX / 2.0)).unwrap_or(0.0)
    };
    let worst =
        all.iter().rev().max_by(|a, b| worth(a).total_cmp(&worth(b))).expect("there are shapes");
    // Shapes that cost the same differ by chance, and the first is measured longest.
    let worst = if worth(worst) > 1.5 * worth(&all[0]) { worst } else { &all[0] };
    let mut warnings: Vec<_> =
        all.iter().find_map(|series| series.failure.clone()).into_iter().collect();
    let has_crashed = !warnings.is_empty();
    if let Some(size) = worst.too_slow_at.filter(|_| worst.predicted_ms(largest).is_none()) {
        warnings.push(format!(
            "at {} = {size} it was stopped, being far slower than the smaller sizes foretell",
            scale.name
        ));
    }
    let mut reference_points = Vec::new();
    if let Some(reference) = &problem.reference {
        match judge.problem_program(reference, "reference").await {
            Ok(program) => {
                reference_points =
                    Series::measure(judge, &scale, program, worst.shape, REFERENCE_TIME, progress)
                        .await?
                        .points
            }
            Err(error) => warnings.push(format!("the reference is not shown: {}", error.cause())),
        }
    }
    let time_limit_ms = milliseconds(solution.time_allowed(problem.limits.time));
    let memory_limit_kib = solution.memory_allowed(problem.limits.memory).in_kib();
    let predicted_ms = worst
        .predicted_ms(largest)
        .map(|ms| (ms + (ms - worst.start_ms()) * (scale.cases - 1) as f64).min(f64::MAX));
    let predicted_memory_kib =
        all.iter().filter_map(|series| series.predicted_kib(largest)).reduce(f64::max);
    let is_too_large = predicted_memory_kib.is_some_and(|kib| kib > memory_limit_kib as f64)
        || all.iter().any(|series| series.is_over_limits);
    Ok(Growth {
        problem: problem.name.clone(),
        solution: solution.name.clone(),
        size: scale.name.clone(),
        points: all.iter().flat_map(|series| series.points.clone()).collect(),
        shape: worst.shape,
        law: worst.time_fit().map(|fit| fit.law),
        time_exponent: worst.time_fit().map(|fit| fit.exponent),
        memory_exponent: worst.memory_fit().map(|fit| fit.exponent),
        measured: worst.reaches(largest) && scale.cases == 1,
        cases: scale.cases,
        fits: if is_too_large || has_crashed {
            Some(false)
        } else {
            predicted_ms.map(|ms| ms <= time_limit_ms)
        },
        time_fit: worst.time_fit(),
        largest,
        reference_points,
        predicted_ms,
        predicted_memory_kib,
        time_limit_ms,
        memory_limit_kib,
        warnings,
    })
}
