//! Runs a program on ever larger inputs of one shape.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use sprague_base::verdict::Verdict;
use sprague_grammar::{InputShape, Scale};
use sprague_judge::program::Program;
use sprague_judge::{Judge, TestRunner};
use sprague_problem::Data;

use super::Point;
use super::fit::Fit;

/// The CPU time of one run. Growing stops at about a third of it.
const LONGEST_RUN: Duration = Duration::from_millis(700);
const NOISE_MS: f64 = 1.5;
const NOISE_KIB: f64 = 512.0;

pub struct Series {
    pub shape: InputShape,
    /// By rising size.
    pub points: Vec<Point>,
    /// The least size at which a run was cut off.
    pub too_slow_at: Option<u64>,
    /// A run passed the problem's own limits.
    pub is_over_limits: bool,
    /// How it crashed, if it did.
    pub failure: Option<String>,
}

impl Series {
    pub async fn measure(
        judge: &Judge,
        scale: &Scale<'_>,
        program: Arc<Program>,
        shape: InputShape,
        time: Duration,
        progress: &dyn Fn(String),
    ) -> Result<Self> {
        let (name, started) = (program.name.clone(), Instant::now());
        let limit = program.time_allowed(judge.problem.limits.time);
        let mut runner = TestRunner::new(judge, program).await?;
        runner.limits.time = LONGEST_RUN;
        let mut series = Self {
            shape,
            points: Vec::new(),
            too_slow_at: None,
            is_over_limits: false,
            failure: None,
        };
        let (mut next, mut tried) = (Some(scale.least), Vec::new());
        while let Some(wanted) =
            next.filter(|size| started.elapsed() < time && !tried.contains(size))
        {
            tried.push(wanted);
            progress(format!("{name} at {} = {wanted}", scale.name));
            let (size, input) = scale
                .draw(wanted, shape)
                .map_err(|fault| anyhow!("cannot draw from the grammar: {}", fault.message))?;
            let test = judge.problem.like_last_test(Data::inline(input), None);
            let mut point = Point { size, shape, time_ms: f64::MAX, memory_kib: u64::MAX };
            // Other work on the machine only ever adds time, so the least of some runs is the truest.
            for _ in 0..3 {
                let run = runner.blind_trial(&test).await?.result;
                match run.verdict {
                    Verdict::Accepted | Verdict::WrongAnswer => {}
                    Verdict::TimeLimit => {
                        // An earlier, quick run does not undo this one.
                        (series.too_slow_at, point.time_ms) = (Some(size), f64::MAX);
                        // A busy machine can use up the wall time, but not the CPU time.
                        series.is_over_limits |= run.cpu() >= limit;
                        break;
                    }
                    verdict => {
                        series.failure = Some(format!(
                            "at {} = {size}, {name} gets {verdict}: {}",
                            scale.name, run.message
                        ));
                        series.is_over_limits = verdict == Verdict::MemoryLimit;
                        return Ok(series);
                    }
                }
                (point.time_ms, point.memory_kib) =
                    (point.time_ms.min(run.cpu_ms), point.memory_kib.min(run.memory_kib));
                if run.cpu_ms > 200.0
                    || (run.cpu_ms > 60.0 && point.time_ms < run.cpu_ms)
                    || started.elapsed() > time
                {
                    break;
                }
            }
            if point.time_ms < f64::MAX && series.points.iter().all(|known| known.size != size) {
                series.points.push(point);
                series.points.sort_by_key(|point| point.size);
            }
            next = series.next_size(wanted, scale.most);
        }
        Ok(series)
    }

    /// Whether `shape` would give the very inputs that were measured, as it does for a lone number.
    pub fn covers(&self, scale: &Scale<'_>, shape: InputShape) -> bool {
        let is_same = |size| scale.draw(size, shape).ok() == scale.draw(size, self.shape).ok();
        self.points.iter().map(|point| point.size).chain([scale.most]).all(is_same)
    }

    /// Larger while runs are quick, and then in the widest gap that the fit would use.
    fn next_size(&self, last: u64, most: u64) -> Option<u64> {
        let top = self.points.last()?;
        let cost = top.time_ms - self.start_ms();
        let is_quick = top.time_ms < LONGEST_RUN.as_secs_f64() * 350.0;
        match self.too_slow_at {
            Some(slow) if is_quick && slow > top.size + 1 && slow * 10 > top.size * 11 => {
                return Some(top.size.midpoint(slow));
            }
            None if is_quick && last < most && last >= top.size => {
                let factor = match () {
                    _ if top.size < 64 => 1.25,
                    _ if cost < self.noise_ms() / 8.0 => 3.0,
                    _ => 1.8,
                };
                let size = ((last as f64 * factor) as u64).max(last + 1);
                return Some(if size as f64 * 1.2 > most as f64 { most } else { size });
            }
            _ => {}
        }
        let is_clear = |point: &Point| point.time_ms - self.start_ms() >= self.noise_ms();
        let gaps = self
            .points
            .windows(2)
            .filter(|pair| is_clear(&pair[1]) && pair[1].size > pair[0].size + 1);
        let ratio = |pair: &&[Point]| pair[1].size as f64 / pair[0].size as f64;
        let widest = gaps
            .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))
            .filter(|_| self.points.iter().filter(|point| is_clear(point)).count() < 5)?;
        Some(widest[0].size.midpoint(widest[1].size))
    }

    pub fn start_ms(&self) -> f64 {
        self.points.iter().map(|point| point.time_ms).fold(f64::MAX, f64::min)
    }

    fn noise_ms(&self) -> f64 {
        NOISE_MS.max(self.start_ms() * 0.4)
    }

    fn start_kib(&self) -> f64 {
        self.points.iter().map(|point| point.memory_kib).min().unwrap_or(0) as f64
    }

    pub fn time_fit(&self) -> Option<Fit> {
        Fit::of(
            &self
                .points
                .iter()
                .map(|point| (point.size as f64, point.time_ms - self.start_ms()))
                .collect::<Vec<_>>(),
            self.noise_ms(),
        )
    }

    pub fn memory_fit(&self) -> Option<Fit> {
        let costs: Vec<_> = self
            .points
            .iter()
            .map(|point| (point.size as f64, point.memory_kib as f64 - self.start_kib()))
            .collect();
        Fit::of(&costs, NOISE_KIB)
    }

    pub fn reaches(&self, size: u64) -> bool {
        self.points.last().is_some_and(|point| point.size >= size)
    }

    pub fn predicted_ms(&self, size: u64) -> Option<f64> {
        if self.reaches(size) {
            return Some(self.points.last()?.time_ms);
        }
        let fit = self.time_fit()?;
        // A run that was cut off long before the law says shows that the law does not hold.
        let holds = self.too_slow_at.is_none_or(|slow| {
            fit.cost_at(slow as f64) * 4.0 >= LONGEST_RUN.as_secs_f64() * 1000.0
        });
        holds.then(|| self.start_ms() + fit.cost_at(size as f64))
    }

    pub fn predicted_kib(&self, size: u64) -> Option<f64> {
        if self.reaches(size) {
            return Some(self.points.last()?.memory_kib as f64);
        }
        Some(self.start_kib() + self.memory_fit()?.cost_at(size as f64))
    }
}
