//! Chooses a few inputs that have the edge cases which the tests lack.
//!
//! People err in more ways than mutants do, so these are saved whether or not one fails on them.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;
use sprague_grammar::Grammar;

use super::cases::{Case, CaseMaker};
use super::mutants::SharedBuild;
use crate::pool::{SHORT, kind_of};

const MOST_SHORT: usize = 32;
const MOST_LONG: usize = 6;
/// A problem with fewer tests gets ordinary ones too, as most mistakes show on only some of those.
const ENOUGH_TESTS: usize = 64;
/// After this many inputs that a right solution fails, the rest are not worth the time.
const MOST_UNSOUND: usize = 40;
/// Of a line of numbers, only so many places are read down the rows.
const MOST_COLUMNS: usize = 4;

/// Something that a test may have.
#[derive(Clone, Eq, Hash, Ord, PartialEq, PartialOrd)]
enum Feature {
    Answer(String),
    /// With about how long the input is.
    AnswerAtLength(String, u32),
    /// About how long the input is, and how many digits its longest number has.
    Magnitude {
        length: u32,
        digits: u32,
    },
    /// As the grammar words it: "`n` at its maximum, 10^5".
    Bound(String),
    /// Whether a series has its least or its greatest number first, inside and last.
    Extreme {
        series: usize,
        is_greatest: bool,
        places: [bool; 3],
    },
    /// The position of a mistake that it comes to: a branch, or a tie in a comparison.
    Reaches(usize),
}

impl Feature {
    /// How many tests should have it, and how much the first of them is worth.
    fn demand(&self) -> (usize, usize) {
        match self {
            Self::Answer(_) => (4, 8),
            Self::AnswerAtLength(..) | Self::Magnitude { .. } => (2, 4),
            Self::Bound(_) | Self::Extreme { .. } => (1, 4),
            Self::Reaches(_) => (2, 1),
        }
    }
}

#[derive(Default)]
pub struct Edges<'a> {
    grammar: Option<&'a Grammar>,
    guide: Option<&'a SharedBuild>,
    /// The bounds that no test reaches.
    unreached: Vec<String>,
    /// How many tests have each.
    counts: HashMap<Feature, usize>,
    tests: usize,
    chosen: Vec<Rc<Case>>,
    /// How many were passed over, as a right solution fails them.
    unsound: usize,
}

impl<'a> Edges<'a> {
    /// What `tests` have.
    pub async fn of_tests(
        grammar: Option<&'a Grammar>,
        guide: Option<&'a SharedBuild>,
        tests: impl Iterator<Item = &Rc<Case>>,
        job: &mut CaseMaker<'_>,
    ) -> Result<Self> {
        let mut edges = Self { grammar, guide, ..Self::default() };
        let mut coverage = grammar.map(Grammar::coverage);
        for test in tests {
            if let Some(guide) = guide.filter(|_| test.is_short()) {
                job.runner.baseline(guide, test).await?;
            }
            if let Some(coverage) = &mut coverage {
                coverage.record(&test.input.read()?);
            }
            edges.count(edges.features(test)?);
        }
        Ok(Self { unreached: coverage.map(|it| it.unreached()).unwrap_or_default(), ..edges })
    }

    /// Takes the case that adds most, again and again: short ones first, as those can be read.
    pub async fn choose(
        mut self,
        cases: &[Rc<Case>],
        job: &mut CaseMaker<'_>,
    ) -> Result<Vec<Rc<Case>>> {
        let mut ordinary = Vec::new();
        for (is_short, most) in [(true, MOST_SHORT), (false, MOST_LONG)] {
            let fitting = cases.iter().filter(|it| {
                it.assumes.is_none() && !it.is_set_aside() && it.is_short() == is_short
            });
            let mut left =
                fitting.map(|it| Ok((it, self.features(it)?))).collect::<Result<Vec<_>>>()?;
            let most = self.chosen.len() + most;
            while self.chosen.len() < most && self.unsound < MOST_UNSOUND {
                let gains = left.iter().map(|(_, features)| self.gain(features)).enumerate();
                let Some((best, 1..)) = gains.rev().max_by_key(|&(_, gain)| gain) else { break };
                self.take(left.remove(best), job).await?;
            }
            ordinary.extend(left.into_iter().filter(|_| is_short));
        }
        while self.tests < ENOUGH_TESTS && self.unsound < MOST_UNSOUND {
            let worths = ordinary.iter().map(|(_, features)| self.rarity(features)).enumerate();
            let Some((best, _)) = worths.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            self.take(ordinary.remove(best), job).await?;
        }
        Ok(self.chosen)
    }

    async fn take(
        &mut self,
        (case, features): (&Rc<Case>, BTreeSet<Feature>),
        job: &mut CaseMaker<'_>,
    ) -> Result<()> {
        if job.is_sound(case).await? {
            self.count(features);
            self.chosen.push(case.clone());
        } else {
            self.unsound += 1;
        }
        Ok(())
    }

    fn count(&mut self, features: BTreeSet<Feature>) {
        self.tests += 1;
        features.into_iter().for_each(|it| *self.counts.entry(it).or_default() += 1);
    }

    fn gain(&self, features: &BTreeSet<Feature>) -> usize {
        let gain = |feature| {
            let ((wanted, worth), had) =
                (Feature::demand(feature), self.counts.get(feature).copied().unwrap_or(0));
            if had < wanted { (worth << wanted) >> had >> (wanted - 1) } else { 0 }
        };
        features.iter().map(gain).sum()
    }

    /// It is high for an input that does much, and does what few tests do.
    fn rarity(&self, features: &BTreeSet<Feature>) -> f64 {
        let rarity = |feature: &Feature| {
            let had = self.counts.get(feature).copied().unwrap_or(0);
            feature.demand().1 as f64 / (1 + had) as f64
        };
        features.iter().map(rarity).sum()
    }

    fn features(&self, case: &Case) -> Result<BTreeSet<Feature>> {
        let kind = kind_of(&case.answer.head(64)?);
        let length = case.length.max(1).ilog2() / 2;
        let mut features =
            BTreeSet::from([Feature::Answer(kind.clone()), Feature::AnswerAtLength(kind, length)]);
        if let Some(grammar) = self.grammar.filter(|_| !self.unreached.is_empty()) {
            let mut coverage = grammar.coverage();
            coverage.record(&case.input.read()?);
            let missed = coverage.unreached();
            features.extend(
                self.unreached
                    .iter()
                    .filter(|it| !missed.contains(it))
                    .cloned()
                    .map(Feature::Bound),
            );
        }
        if case.length <= SHORT {
            let input = case.input.read()?;
            let longest = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max();
            features
                .insert(Feature::Magnitude { length, digits: longest.unwrap_or(0).max(1).ilog2() });
            features.extend(extremes(&String::from_utf8_lossy(&input)));
        }
        if let Some(Some(baseline)) =
            self.guide.and_then(|it| it.baselines.borrow().get(&case.hash).cloned())
        {
            features.extend(baseline.marks().map(Feature::Reaches));
        }
        Ok(features)
    }
}

/// The ties and the places of the extremes: in the longest line, and down the last rows.
fn extremes(input: &str) -> Vec<Feature> {
    let numbers = |line: &str| -> Vec<f64> {
        line.split([' ', ',', '[', ']']).filter_map(|word| word.parse().ok()).collect()
    };
    let lines: Vec<_> = input.lines().map(numbers).collect();
    let width = lines.last().map_or(0, Vec::len);
    let rows: Vec<_> = lines.iter().skip(1).rev().take_while(|line| line.len() == width).collect();
    let column = |at: usize| rows.iter().map(|row| row[at]).collect();
    let longest = lines.iter().max_by_key(|line| line.len()).cloned();
    let all = longest.into_iter().chain((0..width.min(MOST_COLUMNS)).map(column));
    let mut features = Vec::new();
    for (series, numbers) in all.enumerate() {
        let [first, inside @ .., last] = &numbers[..] else { continue };
        for (is_greatest, better) in [(false, f64::min as fn(f64, f64) -> f64), (true, f64::max)] {
            let best = numbers.iter().copied().fold(*first, better);
            let places = [*first == best, inside.contains(&best), *last == best];
            features.push(Feature::Extreme { series, is_greatest, places });
        }
    }
    features
}
