//! Draws an input, has it validated, and times a program on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::units::milliseconds;
use sprague_base::verdict::Verdict;
use sprague_grammar::{Extents, Fault, InputShape, Scale, ShapedInput, Shapes};
use sprague_judge::program::Program;
use sprague_judge::{Judge, TestRunner};
use sprague_problem::{Data, Test};

use crate::legality::{Legality, judged_like};

/// About how long one step of drawing takes. The clock would also count a busy machine's other work.
const DRAWING_STEP_MS: f64 = 0.0001;

/// An input that keeps the grammar.
#[derive(Clone)]
pub struct Candidate {
    pub shape: InputShape,
    pub input: Data,
    pub extents: Extents,
    /// It was found value by value, so `shape` is only where that search started.
    pub is_refined: bool,
}

impl Candidate {
    pub fn describe(&self, shapes: &Shapes) -> String {
        match self.is_refined {
            true => {
                let sizes = shapes.named_sizes(&self.extents);
                let sizes: String =
                    sizes.map(|(name, size)| format!(", {name} = {size}")).collect();
                format!("an input that was changed value by value{sizes}")
            }
            false => shapes.describe(&self.shape),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// It took longer than it was given, and may have been stopped.
    OutOfTime,
    OutOfMemory,
    /// As in "gets RTE: segmentation fault".
    Crashed(String),
}

/// A run on an input that the validators take too.
#[derive(Clone)]
pub struct Run {
    pub candidate: Candidate,
    pub ending: Ending,
    pub ms: f64,
    pub memory_kib: u64,
    test: Test,
}

pub struct Timer<'a> {
    pub shapes: Arc<Shapes>,
    /// The CPU time of all its runs and draws.
    pub spent_ms: f64,
    /// The least that any run took, which is about what starting takes.
    pub start_ms: f64,
    pub most_memory_kib: u64,
    /// The first run that crashed or ran out of memory.
    pub failed: Option<Run>,
    /// The latest of the longest runs that ran out of time.
    pub longest_stopped: Option<Run>,
    /// What a validator said of the first input that it rejected.
    pub objection: Option<String>,
    runner: TestRunner<'a>,
    legality: Legality,
    progress: &'a dyn Fn(String),
}

impl<'a> Timer<'a> {
    pub async fn new(
        judge: &'a Judge,
        shapes: Arc<Shapes>,
        program: Arc<Program>,
        progress: &'a dyn Fn(String),
    ) -> Result<Self> {
        Ok(Self {
            shapes,
            spent_ms: 0.0,
            start_ms: f64::MAX,
            most_memory_kib: 0,
            failed: None,
            longest_stopped: None,
            objection: None,
            runner: TestRunner::new(judge, program).await?,
            legality: Legality::new(&judge.problem),
            progress,
        })
    }

    /// Whether validators have vouched for each input that was run.
    pub fn has_validated(&self) -> bool {
        let problem = &self.runner.programs.judge.problem;
        self.legality.has_validators(problem) && self.legality.unchecked.is_none()
    }

    /// Two times that differ by less may be the same.
    pub fn noise_ms(&self) -> f64 {
        (self.start_ms * 0.3).max(1.5)
    }

    /// What `ms` has beyond the start.
    pub fn cost(&self, ms: f64) -> f64 {
        (ms - self.start_ms).max(0.0)
    }

    /// With no size, the largest.
    pub async fn draw(
        &mut self,
        shape: &InputShape,
        size: Option<(&Scale, u64)>,
    ) -> Result<Result<Candidate, Fault>> {
        let at =
            size.map_or("the largest size".into(), |(it, size)| format!("{} = {size}", it.name));
        let (name, words) = (&self.runner.runner.program.name, self.shapes.describe(shape));
        (self.progress)(format!("{name} at {at}, on {words}"));
        let (shapes, wanted) = (self.shapes.clone(), shape.clone());
        let size = size.map(|(scale, size)| (scale.clone(), size));
        let drawn = tokio::task::spawn_blocking(move || match size {
            Some((scale, size)) => shapes.draw(&wanted, &scale, size),
            None => shapes.draw_largest(&wanted),
        });
        Ok(drawn.await?.map(|drawn| self.candidate(shape, drawn)))
    }

    /// Counts the time that drawing it took.
    pub fn candidate(&mut self, shape: &InputShape, drawn: ShapedInput) -> Candidate {
        self.spent_ms += drawn.work as f64 * DRAWING_STEP_MS;
        let input = Data::inline(drawn.input);
        Candidate { shape: shape.clone(), input, extents: drawn.extents, is_refined: false }
    }

    /// `None` if a validator rejects the input.
    pub async fn run(&mut self, candidate: Candidate, most_ms: f64) -> Result<Option<Run>> {
        let began = Instant::now();
        let objection =
            self.legality.objection(&mut self.runner.programs, &candidate.input).await?;
        if self.has_validated() {
            self.spent_ms += milliseconds(began.elapsed()) / 2.0;
        }
        if let Some(objection) = objection {
            self.objection.get_or_insert(objection);
            return Ok(None);
        }
        let test = judged_like(self.legality.group(), candidate.input.clone(), None);
        self.time(candidate, test, most_ms).await.map(Some)
    }

    /// The quicker of `run` and another like it: other work on the machine only ever adds time.
    pub async fn repeat(&mut self, run: Run, most_ms: f64) -> Result<Run> {
        let again = self.time(run.candidate.clone(), run.test.clone(), most_ms).await?;
        Ok(if again.ms < run.ms { again } else { run })
    }

    async fn time(&mut self, candidate: Candidate, test: Test, most_ms: f64) -> Result<Run> {
        let factor = self.runner.runner.program.time_allowed(Duration::from_secs(1)).as_secs_f64();
        self.runner.limits.time = Duration::from_secs_f64(most_ms / 1000.0 / factor);
        let result = self.runner.blind_trial(&test).await?.result;
        let ending = match result.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => Ending::Finished,
            // Otherwise it used up the wall time by waiting.
            Verdict::TimeLimit if result.cpu_ms >= most_ms * 0.99 => Ending::OutOfTime,
            Verdict::MemoryLimit => Ending::OutOfMemory,
            verdict => Ending::Crashed(format!("gets {verdict}: {}", result.message)),
        };
        let run = Run { candidate, ending, ms: result.cpu_ms, memory_kib: result.memory_kib, test };
        self.spent_ms += run.ms;
        self.most_memory_kib = self.most_memory_kib.max(run.memory_kib);
        match run.ending {
            Ending::Finished => self.start_ms = self.start_ms.min(run.ms),
            Ending::OutOfTime => {
                self.longest_stopped.take_if(|known| known.ms <= run.ms);
                self.longest_stopped.get_or_insert_with(|| run.clone());
            }
            _ => _ = self.failed.get_or_insert_with(|| run.clone()),
        }
        Ok(run)
    }
}
