//! A position of Sushi Belt.

pub struct Belt {
    pub lead: i32,
    pub reach: usize,
    pub plates: Vec<i32>,
}

impl Belt {
    /// Each line of standard input.
    pub fn all() -> impl Iterator<Item = Self> {
        std::io::stdin().lines().map(|line| {
            let line = line.unwrap();
            let mut numbers = line.split_whitespace().map(|word| word.parse().expect("a number"));
            let (lead, reach): (i32, i32) =
                numbers.next().zip(numbers.next()).expect("a lead and a reach");
            let plates: Vec<i32> = numbers.collect();
            assert!(
                reach > 0 && plates.iter().all(|plate| (1..=9).contains(plate)),
                "a plate is worth 1 to 9"
            );
            Self { lead, reach: plates.len().min(reach as usize), plates }
        })
    }

    /// What the opponent faces once the plate at `at`, from 0, is taken.
    pub fn after(&self, at: usize) -> Self {
        let (taken, plates) =
            (self.plates[at], [&self.plates[at + 1..], &self.plates[..at]].concat());
        Self { lead: -self.lead - taken, reach: plates.len().min(taken as usize), plates }
    }

    /// The nearest of the moves that `worth` likes best, from 1.
    pub fn best(&self, worth: impl Fn(usize) -> i32) -> usize {
        (0..self.reach).min_by_key(|&at| -worth(at)).unwrap() + 1
    }
}
