//! Ratings from the results of games, on Elo's scale.
//!
//! They are the strengths of Bradley and Terry's model that make the results likeliest, so the
//! order of the games does not matter.

use serde::Serialize;
use sprague_judge::game::Outcome;

const MEAN: f64 = 1500.0;
/// A lead of 400 is odds of 10 to 1.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// 95% of a normal distribution is within this many standard deviations.
pub const DEVIATIONS: f64 = 1.96;

/// One game's result.
#[derive(Clone, Copy)]
pub struct Scored {
    pub players: [usize; 2],
    /// For the first of them.
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rating {
    pub rating: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

pub fn points(outcome: Outcome) -> f64 {
    f64::from(outcome as u8) / 2.0
}

/// A rating for each of `bots`. Their mean is 1500.
pub fn rate(bots: usize, results: &[Scored]) -> Vec<Rating> {
    if bots < 2 {
        return vec![Rating { rating: MEAN, margin: 0.0 }; bots];
    }
    // Each also has one draw, shared among the others, or a bot that never lost would have no rating.
    let share = 1.0 / (bots - 1) as f64;
    let (mut games, mut earned) = (vec![vec![share; bots]; bots], vec![0.5; bots]);
    for &Scored { players: [first, second], outcome } in results {
        games[first][second] += 1.0;
        games[second][first] += 1.0;
        earned[first] += points(outcome);
        earned[second] += points(outcome.opposite());
    }
    let others = |bot: usize| games[bot].iter().enumerate().filter(move |(other, _)| *other != bot);
    // Zermelo's iteration.
    let mut strengths = vec![1.0_f64; bots];
    for _ in 0..10_000 {
        let next = |bot: usize| {
            let terms =
                others(bot).map(|(other, games)| games / (strengths[bot] + strengths[other]));
            earned[bot] / terms.sum::<f64>()
        };
        let mut next: Vec<f64> = (0..bots).map(next).collect();
        let mean = (next.iter().map(|it| it.ln()).sum::<f64>() / bots as f64).exp();
        next.iter_mut().for_each(|strength| *strength /= mean);
        let has_settled =
            next.iter().zip(&strengths).all(|(new, old)| (new / old - 1.0).abs() < 1e-6);
        strengths = next;
        if has_settled {
            break;
        }
    }
    let rating = |bot: usize| {
        let chance = |other: usize| strengths[bot] / (strengths[bot] + strengths[other]);
        let terms = others(bot).map(|(other, games)| games * chance(other) * (1.0 - chance(other)));
        // Its own error moves the mean that it is measured from.
        let deviation = (bots - 1) as f64 / bots as f64 / terms.sum::<f64>().sqrt();
        let (rating, margin) = (MEAN + SCALE * strengths[bot].ln(), SCALE * DEVIATIONS * deviation);
        Rating { rating: rating.round(), margin: margin.round() }
    };
    (0..bots).map(rating).collect()
}

#[cfg(test)]
mod tests {
    use sprague_judge::game::mix;

    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let result = |at| Scored {
            players: [0, 1],
            outcome: if at % 11 == 0 { Outcome::Loss } else { Outcome::Win },
        };
        let ratings = rate(2, &(0..11_000).map(result).collect::<Vec<_>>());
        assert_eq!([ratings[0].rating, ratings[1].rating], [1700.0, 1300.0]);
    }

    #[test]
    fn the_interval_holds_the_true_rating_about_95_times_in_100() {
        let truth = [1300.0, 1450.0, 1550.0, 1700.0];
        let pairs = || (0..4).flat_map(|first| (0..first).map(move |second| [first, second]));
        let mut held = 0;
        for seed in 0..250 {
            let result = |(at, players @ [first, second]): (usize, [usize; 2])| {
                let chance = 1.0 / (1.0 + 10f64.powf((truth[second] - truth[first]) / 400.0));
                let is_won = (mix(seed, at as u64) as f64) < chance * u64::MAX as f64;
                Scored { players, outcome: if is_won { Outcome::Win } else { Outcome::Loss } }
            };
            let results: Vec<_> =
                pairs().flat_map(|pair| [pair; 20]).enumerate().map(result).collect();
            let ratings = rate(4, &results).into_iter().zip(truth);
            held += ratings.filter(|(it, truth)| (it.rating - truth).abs() <= it.margin).count();
        }
        assert!((920..=975).contains(&held), "{held} of 1000");
    }
}
