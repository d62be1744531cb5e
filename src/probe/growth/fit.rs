//! Fits a law of growth to measurements.

use serde::Serialize;

/// Only the largest sizes say how it goes on.
const MOST_POINTS: usize = 6;
/// How far from the law a point may lie, as a factor.
const SCATTER: f64 = 1.5;
/// A steeper power is taken for exponential growth.
const STEEPEST_POWER: f64 = 4.6;

/// How a cost grows with the size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Law {
    Power { exponent: f64 },
    Exponential { base: f64 },
}

/// A law, anchored at the largest size that was measured.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub law: Law,
    /// The slope on logarithmic axes, whatever the law.
    pub exponent: f64,
    anchor: (f64, f64),
}

/// The median of the slopes between points, which one slow run does not move, and the worst miss of that line.
fn line(points: &[(f64, f64)]) -> (f64, f64, f64) {
    let median = |mut all: Vec<f64>| {
        all.sort_by(f64::total_cmp);
        (all[all.len() / 2] + all[(all.len() - 1) / 2]) / 2.0
    };
    let pairs = points
        .iter()
        .enumerate()
        .flat_map(|(at, a)| points[at + 1..].iter().map(move |b| (b.1 - a.1) / (b.0 - a.0)));
    let slope = median(pairs.collect());
    let start = median(points.iter().map(|(x, y)| y - slope * x).collect());
    let mut misses: Vec<_> = points.iter().map(|(x, y)| (y - start - slope * x).abs()).collect();
    misses.sort_by(f64::total_cmp);
    (slope, start, misses[misses.len() - if points.len() > 4 { 2 } else { 1 }])
}

impl Fit {
    /// `points` are rising sizes, each with its cost beyond the start-up. Costs under `noise` say
    /// nothing. `None` if the points do not decide.
    pub fn of(points: &[(f64, f64)], noise: f64) -> Option<Self> {
        let clear =
            &points[points.iter().rposition(|(_, cost)| *cost < noise).map_or(0, |at| at + 1)..];
        let clear = &clear[clear.len().saturating_sub(MOST_POINTS)..];
        let (first, last) = (*clear.first()?, *clear.last()?);
        if clear.len() < 3 || last.1 < 2.0 * first.1 {
            return None;
        }
        let on_axis = |axis: fn(f64) -> f64| {
            line(&clear.iter().map(|&(size, cost)| (axis(size), cost.ln())).collect::<Vec<_>>())
        };
        let ((exponent, start, miss), (rate, offset, other_miss)) =
            (on_axis(f64::ln), on_axis(|size| size));
        let (law, at_last, miss) = match exponent > STEEPEST_POWER {
            true => (
                Law::Exponential { base: rate.exp() },
                offset + rate * last.0,
                other_miss.min(miss),
            ),
            false => (Law::Power { exponent }, start + exponent * last.0.ln(), miss),
        };
        (miss <= SCATTER.ln()).then_some(Self { law, exponent, anchor: (last.0, at_last.exp()) })
    }

    /// The whole power that the exponent is near, if there is one.
    pub fn whole_power(self) -> Option<f64> {
        let Law::Power { exponent } = self.law else { return None };
        Some(exponent.round()).filter(|whole| (exponent - whole).abs() <= 0.25)
    }

    pub fn cost_at(self, size: f64) -> f64 {
        let (known, cost) = self.anchor;
        match self.law {
            Law::Power { exponent } => {
                cost * (size / known).powf(self.whole_power().unwrap_or(exponent))
            }
            Law::Exponential { base } => cost * base.powf(size - known),
        }
        .min(f64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn noisy(
        sizes: impl Iterator<Item = f64>,
        cost: impl Fn(f64) -> f64,
        noise: &[f64],
    ) -> Vec<(f64, f64)> {
        sizes.zip(noise).map(|(size, noise)| (size, cost(size) * noise)).collect()
    }

    proptest! {
        #[test]
        fn powers_are_told_apart_through_noise_and_one_slow_run(power in 1..=3, mut noise in prop::collection::vec(0.9..1.15, 8), slow in 0usize..8) {
            noise[slow] *= 2.0;
            let points = noisy((0..).map(|step| 1000.0 * 1.7f64.powi(step)), |size| size.powi(power), &noise);
            prop_assert_eq!(Fit::of(&points, 1.0).unwrap().exponent.round(), f64::from(power));
        }

        #[test]
        fn exponential_growth_is_no_power(noise in prop::collection::vec(0.9..1.15, 6)) {
            let law = Fit::of(&noisy((18..).map(f64::from), f64::exp2, &noise), 1.0).unwrap().law;
            prop_assert!(matches!(law, Law::Exponential { base } if (1.8..2.2).contains(&base)), "{law:?}");
        }
    }

    #[test]
    fn too_few_or_scattered_points_decide_nothing() {
        assert!(Fit::of(&[(1.0, 0.1), (2.0, 5.0), (4.0, 10.0)], 1.0).is_none());
        assert!(Fit::of(&[(1.0, 2.0), (2.0, 90.0), (4.0, 3.0), (8.0, 40.0)], 1.0).is_none());
    }
}
