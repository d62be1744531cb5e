//! Durations and sizes, as people write and read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A number of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn kib(count: u64) -> Self {
        Self(count.saturating_mul(1 << 10))
    }

    pub const fn mib(count: u64) -> Self {
        Self(count.saturating_mul(1 << 20))
    }

    pub const fn in_kib(self) -> u64 {
        self.0 >> 10
    }

    pub const fn in_mib(self) -> u64 {
        self.0 >> 20
    }
}

impl FromStr for Size {
    type Err = String;

    /// Judges have always meant 2^20 bytes by "MB", so both spellings are binary.
    fn from_str(text: &str) -> Result<Self, String> {
        let advice = || format!("`{text}` is not a size: write a number and a unit, as in 256MiB");
        let (number, unit) = quantity(text).ok_or_else(advice)?;
        let shift = match unit.as_str() {
            "b" => 0,
            "k" | "kb" | "kib" => 10,
            "m" | "mb" | "mib" => 20,
            "g" | "gb" | "gib" => 30,
            _ => return Err(advice()),
        };
        let bytes = (number * f64::from(1 << shift)).round();
        if !(1.0..=Self::mib(1 << 20).0 as f64).contains(&bytes) {
            return Err(format!("`{text}` is out of range: use 1B to 1024GiB"));
        }
        Ok(Self(bytes as u64))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shift, unit) = [(30, "GiB"), (20, "MiB"), (10, "KiB")]
            .into_iter()
            .find(|(shift, _)| self.0 >> shift > 0)
            .unwrap_or((0, "B"));
        let amount = self.0 as f64 / f64::from(1 << shift);
        let rounded = if amount < 10.0 { (amount * 10.0).round() / 10.0 } else { amount.round() };
        out.pad(&format!("{rounded} {unit}"))
    }
}

/// Reads `500ms`, `1.5s`, `90m` or `1h30m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 366.0 * 24.0 * 3600.0;
    let advice =
        || format!("`{text}` is not a time: write a number and a unit, as in 1.5s or 500ms");
    let (number, unit) = quantity(text).ok_or_else(advice)?;
    let seconds = match unit.as_str() {
        "ms" => number / 1000.0,
        "s" | "sec" | "second" | "seconds" => number,
        "m" | "min" | "minute" | "minutes" => number * 60.0,
        "h" | "hour" | "hours" => number * 3600.0,
        _ if text.contains(',') => return Err(advice()),
        _ => text.trim().parse::<jiff::SignedDuration>().map_err(|_| advice())?.as_secs_f64(),
    };
    if !(0.001..=YEAR).contains(&seconds) {
        return Err(format!("`{text}` is out of range: use at least 1ms and at most a year"));
    }
    Ok(Duration::from_micros((seconds * 1e6).round() as u64))
}

/// Writes `12 ms` or `1.5 s`.
pub fn show_duration(duration: Duration) -> String {
    let millis = milliseconds(duration).round();
    if millis < 1000.0 {
        format!("{millis} ms")
    } else {
        format!("{} s", (millis / 10.0).round() / 100.0)
    }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim_start().to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        assert_eq!("256MiB".parse(), Ok(Size::mib(256)));
        assert_eq!("256 mb".parse(), Ok(Size::mib(256)));
        assert_eq!("1.5GiB".parse(), Ok(Size::mib(1536)));
        assert_eq!(parse_duration("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_duration("90m"), Ok(Duration::from_secs(5400)));
        assert_eq!(parse_duration("1h30m"), Ok(Duration::from_secs(5400)));
    }

    #[test]
    fn refuses_what_is_ambiguous_or_absurd() {
        for text in ["", "256", "MiB", "-1MiB", "0MiB", "1,5GiB", "99999999GiB"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
        for text in ["", "2", "0s", "-1s", "1,5s", "1e400s", "99999999999999999999h"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    proptest! {
        #[test]
        fn what_is_shown_reads_back_closely(bytes in 1u64..1 << 39, millis in 1u64..10_000_000) {
            let size: Size = Size(bytes).to_string().parse().unwrap();
            prop_assert!(size.0.abs_diff(bytes) <= bytes / 19);
            let time = parse_duration(&show_duration(Duration::from_millis(millis))).unwrap();
            prop_assert!(time.as_millis().abs_diff(millis.into()) <= 5);
        }
    }
}
