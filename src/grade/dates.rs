//! Dates as teachers type them, and as spreadsheets and course systems write them.

use std::str::FromStr;
use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};
use regex_lite::{Captures, Regex};

const MONTHS: &str =
    "january february march april may june july august september october november december";

/// A time on a clock, with the clock's offset from UTC if that was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenTime {
    pub clock: DateTime,
    pub offset: Option<Offset>,
}

impl WrittenTime {
    /// One with no offset is taken to be in `zone` already.
    pub fn in_zone(self, zone: &TimeZone) -> DateTime {
        let exact = self.offset.and_then(|offset| offset.to_timestamp(self.clock).ok());
        exact.map_or(self.clock, |it| zone.to_datetime(it))
    }
}

/// A date alone means the end of that day.
impl FromStr for WrittenTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        static PARTS: LazyLock<Regex> = LazyLock::new(|| {
            let parts = r"(?ix) ^ (?:[a-z]+,\x20)?
                (?<a>\d{1,4}|[a-z]{3,}) (?<mark>[-/.\x20])\x20? (?<b>\d{1,2}|[a-z]{3,}) [-/.,\x20]+ (?<c>\d{1,4})
                (?: [-T,\x20]+ (?:at\x20)?
                    (?<clock>\d\d-\d\d-\d\d | \d{1,2}:?\d\d(?::\d\d)?) (?:\.\d+)? \x20? (?<half>[ap]m)?
                    \x20? (?<offset>Z|UTC|[-+]\d\d(?::?\d\d)?)?
                )? $";
            Regex::new(parts).expect("a valid pattern")
        });
        let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let unreadable =
            || format!("`{text}` is not a date and time: write it as in 2030-01-05T10:30");
        let parts = PARTS.captures(&spaced).ok_or_else(unreadable)?;
        let date = match dates(&parts)[..] {
            [only] => only,
            [one, other] => {
                return Err(format!("`{text}` may mean {one} or {other}: write it year first"));
            }
            _ => return Err(unreadable()),
        };
        let clock = date.to_datetime(time(&parts).ok_or_else(unreadable)?);
        let offset = parts.name("offset").map(|it| offset(it.as_str()).ok_or_else(unreadable));
        Ok(Self { clock, offset: offset.transpose()? })
    }
}

/// Every day that the date may mean.
fn dates(parts: &Captures) -> Vec<Date> {
    let date = |year: &str, month: &str, day: &str| {
        let named = || MONTHS.split(' ').position(|it| it.starts_with(&month.to_lowercase()));
        let month = month.parse().ok().or_else(|| Some(named()? as i8 + 1))?;
        Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month, day.parse().ok()?).ok()
    };
    let (a, b, c) = (&parts["a"], &parts["b"], &parts["c"]);
    // Whoever writes dots puts the day before the month.
    let month_first = date(c, a, b).filter(|_| &parts["mark"] != "." || a.len() > 2);
    let mut dates: Vec<Date> =
        [date(a, b, c), month_first, date(c, b, a)].into_iter().flatten().collect();
    dates.dedup();
    dates
}

fn time(parts: &Captures) -> Option<Time> {
    let Some(clock) = parts.name("clock") else { return Time::new(23, 59, 59, 0).ok() };
    let digits = clock.as_str().replace([':', '-'], "");
    let digits = if digits.len() > 4 { format!("{digits:0>6}") } else { format!("{digits:0>4}00") };
    let [hour, minute, second] = [0, 2, 4].map(|at| digits[at..at + 2].parse::<i8>().ok());
    let hour = match parts.name("half").map(|half| half.as_str().eq_ignore_ascii_case("pm")) {
        Some(is_pm) => hour.filter(|&hour| hour <= 12)? % 12 + 12 * i8::from(is_pm),
        None => hour?,
    };
    Time::new(hour, minute?, second?, 0).ok()
}

fn offset(text: &str) -> Option<Offset> {
    let Some(digits) = text.strip_prefix(['+', '-']) else { return Some(Offset::UTC) };
    let number: i32 = format!("{:0<4}", digits.replace(':', "")).parse().ok()?;
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Offset::from_seconds(sign * (number / 100 * 3600 + number % 100 * 60)).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn in_utc(text: &str) -> Result<String, String> {
        Ok(text.parse::<WrittenTime>()?.in_zone(&TimeZone::UTC).to_string())
    }

    #[test]
    fn one_time_in_many_spellings() {
        for text in [
            "2030-01-05T13:30",
            "2030/1/5 13:30:00",
            "2030-01-05-13-30-00",
            "5.1.2030 13:30",
            "Jan 5, 2030 130 PM",
            "Saturday, 5 January 2030, 1:30 PM",
            "Saturday, January 5, 2030, 1:30\u{202f}PM",
            "2030-01-05 13:30:00.861687000 Z",
            "2030-01-05 05:30:00 -0800",
            "2030-01-05T08:30-05",
            "2030-01-05T19:00+05:30",
        ] {
            assert_eq!(in_utc(text).as_deref(), Ok("2030-01-05T13:30:00"), "{text}");
        }
        assert_eq!(in_utc("1/25/2030").as_deref(), Ok("2030-01-25T23:59:59"));
        assert_eq!(in_utc("25/1/2030 12:05 am").as_deref(), Ok("2030-01-25T00:05:00"));
    }

    #[test]
    fn nothing_is_guessed() {
        assert!(in_utc("01/05/2030").unwrap_err().contains("2030-01-05 or 2030-05-01"));
        for text in ["1/25/30", "2030-02-30", "2030-01-05 25:00", "47488", "Friday", ""] {
            assert!(in_utc(text).is_err(), "{text}");
        }
    }

    proptest! {
        #[test]
        fn what_is_printed_is_read_back(second in 0i64..4_000_000_000) {
            let exact = jiff::Timestamp::from_second(second).unwrap();
            let clock = TimeZone::UTC.to_datetime(exact).to_string();
            for format in ["%F %T", "%d.%m.%Y %T", "%b %-d, %Y %-I:%M:%S %p"] {
                prop_assert_eq!(in_utc(&exact.strftime(format).to_string()), Ok(clock.clone()));
            }
        }
    }
}
