//! Positions that differ only in some numbers, written as in `0..20 0..20` or `1..7 signed`.

use std::ops::RangeInclusive;

use regex_lite::Regex;

#[derive(Clone, Debug)]
pub struct Grid {
    /// The text before, between and after the ranges.
    texts: Vec<String>,
    pub ranges: Vec<RangeInclusive<i64>>,
}

impl Grid {
    /// Both ends of a range count. Refuses more than `most` positions.
    pub fn parse(text: &str, most: usize) -> Result<Self, String> {
        // A hyphen after a digit parts two ranges, and is no sign.
        let pattern = Regex::new(r"(\B-\d+|\d+)\.\.=?(-?\d+)").expect("a valid pattern");
        let (mut ranges, mut count) = (Vec::new(), 1u128);
        for found in pattern.captures_iter(text) {
            let (Ok(first), Ok(last)) = (found[1].parse::<i64>(), found[2].parse::<i64>()) else {
                return Err(format!("the numbers of {} are too large", &found[0]));
            };
            if first > last {
                return Err(format!("{} is empty: write {last}..{first}", &found[0]));
            }
            count = count.saturating_mul(u128::from(last.abs_diff(first)) + 1);
            ranges.push(first..=last);
        }
        if count > most as u128 {
            return Err(format!("these are {count} positions, and the limit is {most}"));
        }
        if text.contains(['\n', '\r']) {
            return Err("a position is one line".into());
        }
        Ok(Self { texts: pattern.split(text).map(String::from).collect(), ranges })
    }

    /// The last range changes fastest.
    pub fn positions(&self) -> Vec<String> {
        let mut positions = vec![self.texts[0].clone()];
        for (range, after) in self.ranges.iter().zip(&self.texts[1..]) {
            let each = |start: String| range.clone().map(move |n| format!("{start}{n}{after}"));
            positions = positions.into_iter().flat_map(each).collect();
        }
        positions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_found_in_any_text() {
        let positions = |text| Grid::parse(text, 9).map(|grid| grid.positions().join("|"));
        assert_eq!(positions("1..2 signed").unwrap(), "1 signed|2 signed");
        assert_eq!(positions("(-1..0,0..1)").unwrap(), "(-1,0)|(-1,1)|(0,0)|(0,1)");
        assert_eq!(positions("1..1-2..3").unwrap(), "1-2|1-3");
        assert_eq!(positions("x..o").unwrap(), "x..o");
        assert_eq!(positions("3..1").unwrap_err(), "3..1 is empty: write 1..3");
        assert!(positions("0..9").unwrap_err().contains("10 positions"));
    }
}
