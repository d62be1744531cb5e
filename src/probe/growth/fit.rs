//! Chooses the law of growth that measurements keep best.

use serde::Serialize;

/// Only the largest sizes say how it goes on.
const MOST_POINTS: usize = 7;
/// How far from the law most points may lie, as a factor.
const SCATTER: f64 = 2.0;
/// A steeper power is taken for exponential growth.
const STEEPEST_POWER: f64 = 4.6;
/// How far a measured exponent may be from that of a named law.
const EXPONENT_ERROR: f64 = 0.3;
/// As exponents and factors of log n, each with how near the exponent must be to win over a plainer
/// law. Caches alone add a little to any exponent.
const NAMED_POWERS: [(f64, u8, f64); 8] = [
    (1.0, 1, 0.04),
    (1.0, 0, EXPONENT_ERROR),
    (2.0, 0, EXPONENT_ERROR),
    (3.0, 0, 0.5),
    (4.0, 0, 0.6),
    (0.5, 0, 0.15),
    (1.5, 0, 0.15),
    (1.0, 1, 0.25),
];

/// How a cost grows with the size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Law {
    /// n to the `exponent`, times log n to the `logarithms`.
    Power {
        exponent: f64,
        logarithms: u8,
    },
    Exponential {
        base: f64,
    },
    Factorial,
}

impl Law {
    /// As in `n log n`.
    pub fn name(self, size: &str) -> String {
        match self {
            Self::Power { logarithms: 1.., .. } => format!("{size} log {size}"),
            Self::Power { exponent: 0.5, .. } => format!("√{size}"),
            Self::Power { exponent: 1.0, .. } => size.into(),
            Self::Power { exponent: 1.5, .. } => format!("{size}√{size}"),
            Self::Power { exponent: 2.0, .. } => format!("{size}²"),
            Self::Power { exponent: 3.0, .. } => format!("{size}³"),
            Self::Power { exponent: 4.0, .. } => format!("{size}⁴"),
            Self::Power { exponent, .. } => format!("{size}^{exponent:.1}"),
            Self::Exponential { base } if base < 1.1 => format!("{base:.3}^{size}"),
            Self::Exponential { base } => format!("{}^{size}", (base * 10.0).round() / 10.0),
            Self::Factorial => format!("{size}!"),
        }
    }

    /// The logarithm of its value.
    fn ln_at(self, size: f64) -> f64 {
        match self {
            Self::Power { exponent, logarithms } => {
                exponent * size.ln() + f64::from(logarithms) * size.max(2.0).ln().ln()
            }
            Self::Exponential { base } => size * base.ln(),
            Self::Factorial => (size + 0.5) * size.ln() - size,
        }
    }
}

/// A law, with the factor that the measurements give it.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub law: Law,
    /// The slope on logarithmic axes, whatever the law.
    pub exponent: f64,
    ln_factor: f64,
}

fn median(mut all: Vec<f64>) -> f64 {
    all.sort_by(f64::total_cmp);
    all[all.len() / 2].midpoint(all[(all.len() - 1) / 2])
}

/// The median of the slopes between points, which one slow run does not move.
fn slope(points: &[(f64, f64)], axis: impl Fn(f64) -> f64) -> f64 {
    let between = |a: &(f64, f64), b: &(f64, f64)| (b.1 / a.1).ln() / (axis(b.0) - axis(a.0));
    let pairs = (1..points.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    median(pairs.map(|(earlier, later)| between(&points[earlier], &points[later])).collect())
}

impl Fit {
    /// `points` are rising sizes, each with its cost beyond the start. Costs under `noise` say
    /// nothing. `None` if the points do not decide.
    pub fn of(points: impl Iterator<Item = (u64, f64)>, noise: f64) -> Option<Self> {
        let clear: Vec<_> =
            points.filter(|it| it.1 >= noise).map(|it| (it.0 as f64, it.1)).collect();
        let clear = &clear[clear.len().saturating_sub(MOST_POINTS)..];
        let (first, last) = (*clear.first()?, *clear.last()?);
        if last.1 < first.1 * if clear.len() < 3 { 4.0 } else { 2.0 } {
            return None;
        }
        let (exponent, middle) = (slope(clear, f64::ln), (first.0 * last.0).sqrt());
        let law = if exponent > STEEPEST_POWER {
            let base = slope(clear, |size| size).exp();
            // From one size to the next, n! grows by n.
            let is_factorial = base > 5.0 && (0.85..1.2).contains(&base.log(middle));
            if is_factorial { Law::Factorial } else { Law::Exponential { base } }
        } else {
            let is_near = |&(power, logarithms, error): &(f64, u8, f64)| {
                (power + f64::from(logarithms) / middle.max(2.0).ln() - exponent).abs() <= error
            };
            let (exponent, logarithms, _) =
                NAMED_POWERS.into_iter().find(is_near).unwrap_or((exponent, 0, 0.0));
            Law::Power { exponent, logarithms }
        };
        let factors: Vec<_> =
            clear.iter().map(|&(size, cost)| cost.ln() - law.ln_at(size)).collect();
        let typical = median(factors.clone());
        let strays = factors.iter().filter(|it| (*it - typical).abs() > SCATTER.ln()).count();
        let ln_factor = median(factors[factors.len().saturating_sub(3)..].into());
        (exponent > 0.0 && strays * 3 <= clear.len()).then_some(Self { law, exponent, ln_factor })
    }

    pub fn cost_at(self, size: f64) -> f64 {
        (self.ln_factor + self.law.ln_at(size)).exp().min(f64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn name(sizes: impl Iterator<Item = u64>, cost: impl Fn(f64) -> f64, noise: &[f64]) -> String {
        let points = sizes.zip(noise).map(|(size, noise)| (size, cost(size as f64) * noise));
        Fit::of(points, 1.0).map(|fit| fit.law.name("n")).unwrap_or_default()
    }

    fn doublings() -> impl Iterator<Item = u64> {
        (13..).map(|power| 1 << power)
    }

    proptest! {
        #[test]
        fn powers_are_told_apart_through_noise_and_one_slow_run(power in 0..4usize, mut noise in prop::collection::vec(0.9..1.15, 7), slow in 0..7usize) {
            noise[slow] *= 3.0;
            let (exponent, expected) = [(0.5, "√n"), (1.5, "n√n"), (2.0, "n²"), (3.0, "n³")][power];
            prop_assert_eq!(name(doublings(), |size| size.powf(exponent), &noise), expected);
        }

        #[test]
        fn a_logarithm_shows_in_steady_times(noise in prop::collection::vec(0.98..1.02, 7)) {
            prop_assert_eq!(name(doublings(), |size| size, &noise), "n");
            prop_assert_eq!(name(doublings(), |size| size * size.ln(), &noise), "n log n");
        }

        #[test]
        fn exponential_growth_is_no_power(noise in prop::collection::vec(0.97..1.03, 6)) {
            prop_assert_eq!(name(18.., f64::exp2, &noise), "2^n");
            let factorial = |size| (1..=size as u32).map(f64::from).product();
            prop_assert_eq!(name(9..12, factorial, &noise), "n!");
        }
    }

    #[test]
    fn too_few_or_scattered_points_decide_nothing() {
        assert!(Fit::of([(1, 0.1), (2, 5.0), (4, 10.0)].into_iter(), 1.0).is_none());
        assert!(Fit::of([(1, 2.0), (2, 90.0), (4, 3.0), (8, 40.0)].into_iter(), 1.0).is_none());
    }
}
