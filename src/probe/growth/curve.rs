//! Times one shape at the sizes that show how its cost grows.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;
use sprague_grammar::{InputShape, Scale};

use super::fit::Fit;
use super::timer::{Ending, Run, Timer};
use crate::sizes;

/// What one run may cost beyond its start. Longer runs tell no more about the law.
pub const LONGEST_COST_MS: f64 = 200.0;
/// A run that costs this much does real work.
pub const CLEAR_COST_MS: f64 = 15.0;
/// What starting may take, in the slowest language.
const LONGEST_START_MS: f64 = 1000.0;
/// Two sizes whose costs differ by more than this factor get another between them.
const WIDEST_GAP: f64 = 2.5;
const MOST_SIZES: usize = 16;
const MOST_STOPPED: usize = 6;
/// Smaller inputs than this are the edge cases of a problem, and cost no less.
const LEAST_SIZE: u64 = 8;
const NOISE_KIB: f64 = 512.0;

/// One size, with the least time of its runs.
#[derive(Clone, Copy, Serialize)]
pub struct Point {
    pub size: u64,
    pub time_ms: f64,
    pub memory_kib: u64,
}

pub struct Curve {
    pub shape: InputShape,
    pub scale: Scale,
    /// By rising size.
    pub points: Vec<Point>,
    /// The sizes at which a run did not finish.
    unfinished: BTreeSet<u64>,
    noise_ms: f64,
}

impl Curve {
    /// Along the first of `top`'s scales that explains its cost, or else along the first.
    pub async fn below(timer: &mut Timer<'_>, top: &Run) -> Result<Option<Self>> {
        let mut first = None;
        for scale in timer.shapes.scales(&top.candidate.extents) {
            let curve = Self::measure(timer, &top.candidate.shape, scale, Some(top)).await?;
            let explains = curve.points.iter().any(|point| point.time_ms * 2.0 < top.ms);
            if explains && (top.ending == Ending::Finished || curve.rises()) {
                return Ok(Some(curve));
            }
            first.get_or_insert(curve);
        }
        Ok(first)
    }

    /// `top` is the run at the scale's largest size, if there was one.
    pub async fn measure(
        timer: &mut Timer<'_>,
        shape: &InputShape,
        scale: Scale,
        top: Option<&Run>,
    ) -> Result<Self> {
        let (least, most) = (LEAST_SIZE.min(scale.most / 3).max(scale.least), scale.most);
        let (points, unfinished) = Default::default();
        let mut curve = Self { shape: shape.clone(), scale, points, unfinished, noise_ms: 0.0 };
        let mut tried = BTreeSet::from([most]);
        // The rules may allow no input of the very least size.
        for size in sizes::ladder(least, most).step_by(2).take(MOST_SIZES / 2) {
            let most_ms = top.map_or(0.0, |run| run.ms * 2.0).max(LONGEST_COST_MS);
            if !tried.insert(size) || curve.add(timer, size, most_ms.min(LONGEST_START_MS)).await? {
                break;
            }
        }
        match top {
            Some(run) => curve.record(run),
            None => _ = curve.add(timer, most, longest_run_ms(timer)).await?,
        }
        curve.noise_ms = timer.noise_ms();
        while tried.len() < MOST_SIZES
            && curve.unfinished.len() < MOST_STOPPED
            && let Some(size) = curve.next_size(&tried)
        {
            tried.insert(size);
            curve.add(timer, size, longest_run_ms(timer)).await?;
        }
        // Exponential work may leap from nothing to more than a short run, and is still no endless loop.
        if let Some(top) = top.filter(|run| run.ending == Ending::OutOfTime && !curve.rises())
            && let Some(&size) = curve.unfinished.first().filter(|&&size| size < most)
        {
            curve.add(timer, size, top.ms).await?;
        }
        Ok(curve)
    }

    /// Whether there is a legal input of that size.
    async fn add(&mut self, timer: &mut Timer<'_>, size: u64, most_ms: f64) -> Result<bool> {
        let Ok(candidate) = timer.draw(&self.shape, Some((&self.scale, size))).await? else {
            return Ok(false);
        };
        let Some(mut run) = timer.run(candidate, most_ms).await? else { return Ok(false) };
        let is_first = self.points.is_empty();
        if run.ending == Ending::Finished && (is_first || timer.cost(run.ms) > timer.noise_ms()) {
            run = timer.repeat(run, most_ms).await?;
        }
        self.record(&run);
        Ok(true)
    }

    fn record(&mut self, run: &Run) {
        let size = self.scale.size_of(&run.candidate.extents);
        if run.ending != Ending::Finished {
            self.unfinished.insert(size);
        } else if let Err(at) = self.points.binary_search_by_key(&size, |point| point.size) {
            self.points.insert(at, Point { size, time_ms: run.ms, memory_kib: run.memory_kib });
        }
    }

    /// The middle of the widest gap in cost. Halving gaps spends no runs on sizes that cost nothing.
    fn next_size(&self, tried: &BTreeSet<u64>) -> Option<u64> {
        let mut costs: Vec<_> = self.costs().collect();
        let largest = costs.last()?.0;
        costs.extend(self.unfinished.range(largest + 1..).next().map(|&size| (size, f64::MAX)));
        let gap = |&[(low, low_cost), (high, high_cost)]: &[(u64, f64); 2]| {
            let width = high_cost.min(LONGEST_COST_MS) / low_cost.max(self.noise_ms / 2.0);
            let middle = (low as f64 * high as f64).sqrt();
            let nearest = |size: &u64| ((*size as f64 / middle).ln().abs() * 1000.0) as u64;
            let is_new = |size: &u64| low < *size && *size < high && !tried.contains(size);
            let scheduled = sizes::ladder(1, high).filter(is_new).min_by_key(nearest);
            let size = scheduled.or([middle as u64, middle as u64 + 1].into_iter().find(is_new))?;
            (width > WIDEST_GAP).then_some((width, size))
        };
        costs.array_windows().filter_map(gap).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    pub fn start_ms(&self) -> f64 {
        self.points.iter().map(|point| point.time_ms).fold(f64::MAX, f64::min)
    }

    /// Each size, with its time beyond the start.
    fn costs(&self) -> impl Iterator<Item = (u64, f64)> {
        let start_ms = self.start_ms();
        self.points.iter().map(move |point| (point.size, point.time_ms - start_ms))
    }

    fn start_kib(&self) -> u64 {
        self.points.iter().map(|point| point.memory_kib).min().unwrap_or(0)
    }

    fn memory_costs(&self) -> impl Iterator<Item = (u64, f64)> {
        let start_kib = self.start_kib();
        self.points.iter().map(move |point| (point.size, (point.memory_kib - start_kib) as f64))
    }

    pub fn time_fit(&self) -> Option<Fit> {
        Fit::of(self.costs(), self.noise_ms)
    }

    pub fn memory_fit(&self) -> Option<Fit> {
        Fit::of(self.memory_costs(), NOISE_KIB)
    }

    pub fn predicted_ms(&self, size: u64) -> Option<f64> {
        Some(self.start_ms() + self.time_fit()?.cost_at(size as f64))
    }

    pub fn predicted_kib(&self, size: u64) -> Option<f64> {
        Some(self.start_kib() as f64 + self.memory_fit()?.cost_at(size as f64))
    }

    /// The largest size that was run and costs no more than `ms`.
    pub fn size_within(&self, ms: f64) -> Option<u64> {
        self.costs().take_while(|&(_, cost)| cost <= ms).last().map(|(size, _)| size)
    }

    fn rises(&self) -> bool {
        self.foretold_ms() > 0.0 || self.foretold_kib() > 0.0
    }

    /// What the runs that finished lead one to expect at the largest size, even if they keep no law.
    pub fn foretold_ms(&self) -> f64 {
        foretold(self.costs().collect(), (self.noise_ms * 3.0).max(CLEAR_COST_MS), self.scale.most)
    }

    pub fn foretold_kib(&self) -> f64 {
        foretold(self.memory_costs().collect(), NOISE_KIB * 8.0, self.scale.most)
    }
}

pub fn longest_run_ms(timer: &Timer) -> f64 {
    timer.start_ms.min(LONGEST_START_MS) * 2.0 + LONGEST_COST_MS
}

/// The power through the highest cost and the nearest much lower one. Zero unless that cost is `clear`.
fn foretold(costs: Vec<(u64, f64)>, clear: f64, at: u64) -> f64 {
    let highest = costs.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 >= clear);
    let Some(&(size, cost)) = highest else { return 0.0 };
    let lower = costs.iter().rfind(|it| it.0 < size && it.1 * 3.0 <= cost);
    lower.map_or(0.0, |&(low, low_cost)| {
        let exponent = (cost / low_cost.max(clear / 10.0)).ln() / (size as f64 / low as f64).ln();
        cost * (at as f64 / size as f64).powf(exponent)
    })
}
