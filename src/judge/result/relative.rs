//! Scores under an objective, against the best that is known of several solutions.

use serde::{Deserialize, Serialize};
use sprague_base::verdict::Score;
use sprague_problem::{Objective, Scoring};

use crate::Judgement;
use crate::check::Award;

/// All that it takes to score a judgement again: for each accepted test, the output's cost or value
/// and its share against the answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestValues(Vec<Option<(f64, f64)>>);

impl TestValues {
    /// `None` if no test has a value.
    pub fn of(judgement: &Judgement) -> Option<Self> {
        let values: Vec<_> = judgement.tests.iter().map(|it| it.value.zip(it.share())).collect();
        values.iter().any(Option::is_some).then_some(Self(values))
    }
}

/// For each test, the best cost or value that any solution has reached.
#[derive(Clone, Debug)]
pub struct BestKnown {
    objective: Objective,
    values: Vec<Option<f64>>,
}

impl BestKnown {
    /// `None` unless the problem has an objective.
    pub fn new(scoring: &Scoring) -> Option<Self> {
        Some(Self { objective: scoring.objective()?, values: Vec::new() })
    }

    pub fn add(&mut self, TestValues(values): &TestValues) {
        self.values.resize(self.values.len().max(values.len()), None);
        for (best, own) in self.values.iter_mut().zip(values) {
            if let Some((value, _)) = *own {
                *best = Some(self.objective.better(value, best.unwrap_or(value)));
            }
        }
    }

    /// Against the better of the answer and the best solution. `None` if the test was not accepted.
    fn share(&self, TestValues(values): &TestValues, test: usize) -> Option<f64> {
        let (value, against_answer) = (*values.get(test)?)?;
        let best = self.values.get(test).copied().flatten().unwrap_or(value);
        Some(self.objective.share(value, best).min(against_answer))
    }

    /// Each group's score, or the one score of a problem that has no groups.
    pub fn scores(&self, scoring: &Scoring, values: &TestValues) -> Vec<Score> {
        scoring.of_shares(|test| self.share(values, test))
    }

    /// `judgement` has a result for each of the problem's tests.
    pub fn rescale(&self, scoring: &Scoring, judgement: &mut Judgement) {
        let Some(values) = TestValues::of(judgement) else { return };
        for (at, test) in judgement.tests.iter_mut().enumerate() {
            test.award = self.share(&values, at).map(Award::Fraction);
        }
        let scores = self.scores(scoring, &values);
        judgement.score = scores.iter().copied().sum();
        judgement.groups.iter_mut().zip(scores).for_each(|(group, score)| group.score = score);
    }
}

/// One of several solutions, against the best of them all and the answer on each test.
#[derive(Debug, Serialize)]
pub struct RelativeScore {
    pub solution: String,
    /// 100 times its mean share.
    #[serde(flatten)]
    pub score: Estimate,
    /// By how much the first solution leads it, test by test.
    pub behind: Estimate,
    /// On how many tests no other solution does better.
    pub best_on: usize,
}

/// A mean over random tests. More tests of the same kind would give one within `margin` of it, 19 times in 20.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// `None` with a single test.
    pub margin: Option<f64>,
}

impl Estimate {
    fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let margin = (values.len() > 1)
            .then(|| student_t(values.len() - 1) * (squares / (count - 1.0) / count).sqrt());
        Self { mean, margin }
    }

    pub fn is_surely_positive(self) -> bool {
        self.margin.is_some_and(|margin| self.mean > margin)
    }
}

/// The 97.5th percentile of Student's t. From 3 degrees of freedom on, the expansion is within 1%.
fn student_t(freedom: usize) -> f64 {
    let (z, n) = (1.959_964_f64, freedom as f64);
    let terms = [
        (z.powi(3) + z) / 4.0,
        (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0,
        (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0,
    ];
    match freedom {
        1 => 12.706,
        2 => 4.303,
        _ => z + (1..).zip(terms).map(|(power, term)| term / n.powi(power)).sum::<f64>(),
    }
}

/// The best first. All of `judgements` are of the same tests. Empty unless the problem has an objective.
pub fn compare(scoring: &Scoring, judgements: &[Judgement]) -> Vec<RelativeScore> {
    let Some(mut best) = BestKnown::new(scoring) else { return Vec::new() };
    let values: Vec<_> =
        judgements.iter().map(|it| TestValues::of(it).unwrap_or_default()).collect();
    values.iter().for_each(|values| best.add(values));
    let row = |(judgement, values): (&Judgement, &TestValues)| {
        let tests = 0..judgement.tests.len();
        let percent = |test| 100.0 * best.share(values, test).unwrap_or(0.0);
        let is_best = |(own, best): &(&Option<(f64, f64)>, &Option<f64>)| {
            own.is_some_and(|(value, _)| Some(value) == **best)
        };
        let best_on = values.0.iter().zip(&best.values).filter(is_best).count();
        (judgement.solution.clone(), tests.map(percent).collect::<Vec<_>>(), best_on)
    };
    let mut rows: Vec<_> = judgements.iter().zip(&values).map(row).collect();
    rows.sort_by(|a, b| b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum()));
    let first = rows.first().map(|row| row.1.clone()).unwrap_or_default();
    let score = |(solution, percents, best_on): (String, Vec<f64>, usize)| {
        let gaps: Vec<f64> = first.iter().zip(&percents).map(|(first, own)| first - own).collect();
        RelativeScore {
            solution,
            score: Estimate::of(&percents),
            behind: Estimate::of(&gaps),
            best_on,
        }
    };
    rows.into_iter().map(score).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn margins_agree_with_the_published_table() {
        for (freedom, published) in
            [(3, 3.182), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)]
        {
            assert!((student_t(freedom) / published - 1.0).abs() < 0.01, "{freedom}");
        }
        let estimate = Estimate::of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
        assert!(estimate.mean == 5.0 && (estimate.margin.unwrap() - 1.787).abs() < 0.005);
    }

    proptest! {
        #[test]
        fn a_score_is_the_ratio_to_the_best_of_the_answer_and_everyone(
            costs in prop::collection::vec(prop::array::uniform3(1..50u8), 2..6),
        ) {
            let scoring = Scoring::from_shares(0..3).with_objective(Some(Objective::Min));
            let costs: Vec<[f64; 3]> = costs.iter().map(|row| row.map(f64::from)).collect();
            let (answer, solutions) = costs.split_first().unwrap();
            let judged = |row: &[f64; 3]| {
                let test = |at: usize| Some((row[at], Objective::Min.share(row[at], answer[at])));
                TestValues((0..3).map(test).collect())
            };
            let mut best = BestKnown::new(&scoring).unwrap();
            solutions.iter().for_each(|row| best.add(&judged(row)));
            for row in solutions {
                let least = |at: usize| costs.iter().map(|row| row[at]).fold(f64::MAX, f64::min);
                let expected: f64 = (0..3).map(|at| least(at) / row[at] * 100.0 / 3.0).sum();
                prop_assert!((best.scores(&scoring, &judged(row))[0].points() - expected).abs() < 1e-4);
            }
        }
    }
}
