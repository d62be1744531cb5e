//! How far the numbers of a column reach.

/// The least and the greatest of some numbers, or of the lengths of some words.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub low: i64,
    pub high: i64,
    pub count: usize,
    /// How often each end occurs.
    hits: [usize; 2],
}

impl Extent {
    pub fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut extent = Self { low: i64::MAX, high: i64::MIN, ..Self::default() };
        for value in values {
            if value <= extent.low {
                (extent.hits[0], extent.low) =
                    (if value < extent.low { 1 } else { extent.hits[0] + 1 }, value);
            }
            if value >= extent.high {
                (extent.hits[1], extent.high) =
                    (if value > extent.high { 1 } else { extent.hits[1] + 1 }, value);
            }
            extent.count += 1;
        }
        if extent.count == 0 { Self::default() } else { extent }
    }

    pub fn width(self) -> f64 {
        (self.high - self.low) as f64 + 1.0
    }

    /// The round numbers that random values would have stopped this far short of.
    pub fn rounded(self) -> [i64; 2] {
        let slack = if self.count < 8 {
            0
        } else {
            ((self.high - self.low) as f64 * (8.0 / self.count as f64).min(0.25)) as i64
        };
        let [below, above] = self.hits.map(|hits| if hits > 2 { 0 } else { slack });
        let low = match self.low {
            ..0 => -round_up(-self.low, below),
            2.. if self.low - below <= 1 && self.count >= 32 => 1,
            low => low,
        };
        [low, round_up(self.high, above)]
    }
}

/// The roundest number from `value` to `slack` above it.
pub fn round_up(value: i64, slack: i64) -> i64 {
    let tens = (1..19).flat_map(|power| {
        [(0, 1), (1, 2), (1, 3), (1, 5)].map(|(rank, digit)| (rank, 10i64.pow(power) * digit))
    });
    let twos = (7..62).map(|power| (2, (1i64 << power) - 1));
    let round: Vec<_> = tens
        .chain(twos)
        .filter(|(_, round)| (value..=value.saturating_add(slack)).contains(round))
        .collect();
    if round.iter().any(|&(_, round)| round == value) {
        value
    } else {
        round.into_iter().min().map_or(value, |(_, round)| round)
    }
}
