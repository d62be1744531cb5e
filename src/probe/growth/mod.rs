//! Finds a solution's slowest input, measures how its time and memory grow, and says whether it fits.
//!
//! A `timer` runs the solution on one input of a shape. `search` looks for the slowest shape,
//! and `refine` for a slower input of no shape. `curve` times that at smaller sizes, `fit` names its law, and `verdict` says what all that proves.

mod curve;
mod fit;
pub mod plot;
mod refine;
mod search;
mod timer;
mod verdict;
pub mod view;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use sprague_grammar::Grammar;
use sprague_judge::Judge;
use sprague_judge::program::Program;

use self::curve::Curve;
pub use self::curve::Point;
use self::fit::Fit;
pub use self::fit::Law;
use self::search::Search;
use self::timer::{Ending, Run, Timer};
pub use self::verdict::Undecided;
use crate::learn::InputRange;

/// The CPU time that a search usually climbs for.
pub const SEARCH_TIME: Duration = Duration::from_secs(3);

/// The slowest input that was found. The grammar and the problem's validators take it.
pub struct SlowInput {
    pub input: Vec<u8>,
    /// In words.
    pub shape: String,
    pub cpu_ms: f64,
    /// The solution is over a limit on it, or crashes.
    pub fails: bool,
}

/// What `growth` found. As JSON, this is the document that it prints.
#[derive(Default, Serialize)]
pub struct Growth {
    pub problem: String,
    pub solution: String,
    /// The name of what grows, and its largest value.
    pub size: Option<String>,
    pub largest: u64,
    /// How many cases the slowest input has.
    pub cases: u64,
    /// The slowest shape, which the rest is about. `None` is what the runs do not decide.
    pub shape: Option<String>,
    pub shapes_tried: usize,
    pub points: Vec<Point>,
    pub reference_points: Vec<Point>,
    pub law: Option<Law>,
    pub law_name: Option<String>,
    pub time_exponent: Option<f64>,
    pub memory_exponent: Option<f64>,
    pub predicted_ms: Option<f64>,
    pub predicted_memory_kib: Option<f64>,
    /// A run at the largest size finished.
    pub measured: bool,
    /// What the run at the largest size had taken, if it was over the limit.
    pub stopped_ms: Option<f64>,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub fits: Option<bool>,
    pub undecided: Option<Undecided>,
    /// The test that the slowest input has become.
    pub saved: Option<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub slowest: Option<SlowInput>,
    #[serde(skip)]
    time_fit: Option<Fit>,
    /// The slowest input is off the curve, and `shape` has its sizes.
    #[serde(skip)]
    is_refined: bool,
}

/// Climbs for about `time` of CPU time, and stops at the first input that the solution clearly fails.
/// `None` if the validators take no large input. `progress` hears what is being run.
pub async fn slowest_input(
    judge: &Judge,
    grammar: &Grammar,
    solution: Arc<Program>,
    time: Duration,
    progress: &dyn Fn(String),
) -> Result<Option<SlowInput>> {
    let is_written = judge.problem.grammar.is_some();
    let search =
        Box::pin(Search::run(judge, grammar, is_written, solution, time, progress)).await?;
    search.worst().map(|run| SlowInput::of(run, &search.timer)).transpose()
}

impl SlowInput {
    fn of(run: &Run, timer: &Timer) -> Result<Self> {
        Ok(Self {
            input: run.candidate.input.read()?,
            shape: run.candidate.describe(&timer.shapes),
            cpu_ms: run.ms,
            fails: run.ending != Ending::Finished,
        })
    }
}

/// Searches as [`slowest_input`] does, and says what that proves.
pub async fn measure(
    judge: &Judge,
    range: &InputRange,
    solution: Arc<Program>,
    time: Duration,
    progress: &dyn Fn(String),
) -> Result<Growth> {
    let (problem, is_written) = (&judge.problem, !range.is_learned);
    let search_in = async |grammar: &Grammar, time: Duration| {
        let search = Search::run(judge, grammar, is_written, solution.clone(), time, progress);
        let mut search = Box::pin(search).await?;
        search.measure_curve().await?;
        let mut growth = Growth {
            problem: problem.name.clone(),
            solution: solution.name.clone(),
            shapes_tried: search.tried.len(),
            time_limit_ms: search.limit_ms,
            memory_limit_kib: solution.memory_allowed(problem.limits.memory).in_kib(),
            slowest: search.worst().map(|run| SlowInput::of(run, &search.timer)).transpose()?,
            warnings: range.warnings.clone(),
            ..Growth::default()
        };
        growth.take_figures(&search);
        let may_blame = range.size.is_known() && range.unmet.is_empty();
        if may_blame && !verdict::is_over_a_limit(&growth, &search) {
            search.wait_for_end().await?;
        }
        verdict::decide(&mut growth, &search, range);
        anyhow::Ok((growth, search))
    };
    let (mut growth, mut search) = search_in(&range.scalable, time).await?;
    // What the samples share may be chance, and must not clear a solution.
    if growth.fits == Some(true) && range.likeliest.text() != range.scalable.text() {
        let wider = search_in(&range.likeliest, time / 3).await?;
        if verdict::is_over_a_limit(&wider.0, &wider.1) {
            (growth, search) = wider;
            verdict::name_assumption(&mut growth, &search, range);
        }
    }
    if let (Some(reference), Some(curve)) = (&problem.reference, &search.curve) {
        match judge.problem_program(reference, "reference").await {
            Ok(program) => {
                let shapes = search.timer.shapes.clone();
                let mut timer = Timer::new(judge, shapes, program, progress).await?;
                let curve = Curve::measure(&mut timer, &curve.shape, curve.scale.clone(), None);
                growth.reference_points = Box::pin(curve).await?.points;
            }
            Err(error) => {
                growth.warnings.push(format!("the reference is not shown: {}", error.cause()))
            }
        }
    }
    Ok(growth)
}

impl Growth {
    fn take_figures(&mut self, search: &Search) {
        (self.largest, self.cases) = (1, 1);
        let Some(top) = search.top() else { return };
        let (shapes, extents) = (&search.timer.shapes, &top.candidate.extents);
        self.shape = Some(top.candidate.describe(shapes));
        self.is_refined = top.candidate.is_refined;
        self.cases = shapes.cases(extents);
        // No test has as many cases of the largest size as some grammars allow.
        let is_short = extents.is_cut_short && self.cases == 1;
        let is_largest = !is_short || search.curve.as_ref().is_none_or(|it| it.scale.is_at_bound());
        self.measured = top.ending == Ending::Finished && is_largest;
        self.stopped_ms = (top.ending == Ending::OutOfTime).then_some(top.ms);
        if let Some(curve) = &search.curve {
            let scale = &curve.scale;
            self.size = Some(scale.name.clone());
            self.largest = if is_largest { scale.most } else { scale.bound };
            self.points.clone_from(&curve.points);
            self.time_fit = curve.time_fit();
            self.law = self.time_fit.map(|fit| fit.law);
            self.law_name = self.law.map(|law| law.name(&scale.name));
            self.time_exponent = self.time_fit.map(|fit| fit.exponent);
            self.memory_exponent = curve.memory_fit().map(|fit| fit.exponent);
            self.predicted_ms = curve.predicted_ms(self.largest).filter(|&ms| ms * 2.0 >= top.ms);
            self.predicted_ms = self.predicted_ms.map(|ms| ms.max(top.ms));
            self.predicted_memory_kib = curve.predicted_kib(self.largest);
        }
        let most_kib = search.timer.most_memory_kib as f64;
        if self.measured {
            (self.predicted_ms, self.predicted_memory_kib) = (Some(top.ms), Some(most_kib));
        } else {
            self.predicted_memory_kib = self.predicted_memory_kib.map(|kib| kib.max(most_kib));
        }
    }
}
