//! Dates as teachers type them, and as spreadsheets and course systems write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::{Offset, TimeZone};

/// A space stands for any punctuation.
const DATES: [&str; 9] = [
    "%Y %m %d",
    "%Y %b %d",
    "%Y %B %d",
    MONTH_FIRST,
    "%b %d %Y",
    "%B %d %Y",
    DAY_FIRST,
    "%d %b %Y",
    "%d %B %Y",
];
const MONTH_FIRST: &str = "%m %d %Y";
const DAY_FIRST: &str = "%d %m %Y";
/// As Moodle writes them in German, French, Spanish, Portuguese, Italian, Dutch and the Nordic languages.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier enero janeiro gennaio januari",
    "feb february februar février febrero fevereiro febbraio februari",
    "mar march märz mars marzo março maart marts",
    "apr april avril abril aprile",
    "may mai mayo maio maggio mei maj",
    "jun june juni juin junio junho giugno",
    "jul july juli juillet julio julho luglio",
    "aug august août agosto augustus augusti",
    "sep sept september septembre septiembre setembro settembre",
    "oct october oktober octobre octubre outubro ottobre",
    "nov november novembre noviembre novembro",
    "dec december dezember décembre diciembre dezembro dicembre desember",
];
/// Words that join the parts of a date.
const FILLERS: [&str; 9] = ["at", "de", "del", "à", "às", "um", "om", "kl.", "uhr"];
const PUNCTUATION: [char; 5] = ['-', '/', '.', ',', ' '];
const CLOCKS: [&str; 7] =
    ["%H:%M:%S%.f", "%H:%M", "%H-%M-%S%.f", "%H%M", "%I:%M:%S%.f %p", "%I:%M %p", "%I%M %p"];
const OFFSETS: [&str; 3] = ["", " %z", " %:::z"];

/// Which number comes first in a date such as 1/6/2030.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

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

    /// A date alone means the end of that day.
    pub fn parse(text: &str, order: Option<DateOrder>) -> Result<Self, String> {
        let unreadable =
            || format!("`{text}` is not a date and time: write it as in 2030-01-05T10:30");
        let english = in_english(text);
        let (date, rest) = match dates(&english, order)[..] {
            [only] => only,
            [(one, _), (other, _)] => {
                return Err(format!(
                    "`{text}` may mean {one} or {other}: write it year first, or add \
                     `--dates day-first` or `--dates month-first`"
                ));
            }
            _ => return Err(unreadable()),
        };
        let (time, offset) = time(rest).ok_or_else(unreadable)?;
        Ok(Self { clock: date.to_datetime(time), offset })
    }
}

/// In lower case, with months by their English names, and with no weekday.
fn in_english(text: &str) -> String {
    // As in `2030年 1月 5日(土曜日) 13:30`.
    let text = match text.split_once('日').filter(|_| text.contains('年')) {
        Some((date, rest)) => {
            let clock =
                rest.trim_start_matches(|c: char| !c.is_ascii_digit() && !"上下午".contains(c));
            format!("{} {clock}", date.replace(['年', '月'], " "))
        }
        None => text.to_lowercase(),
    };
    let month = |word: &str| {
        let word = word.trim_end_matches(['.', ',']);
        MONTHS.iter().find(|names| names.split(' ').any(|it| it == word)).map(|names| &names[..3])
    };
    let mut words: Vec<&str> = text.split_whitespace().filter(|it| !FILLERS.contains(it)).collect();
    let is_weekday = |word: &&str| !word.contains(char::is_numeric) && month(word).is_none();
    words.drain(..usize::from(words.first().is_some_and(is_weekday)));
    let words = words.into_iter().map(|word| month(word).unwrap_or(word));
    words.collect::<Vec<_>>().join(" ").replace("-sept-", "-sep-")
}

/// Every day that the start of `text` may mean, with what follows it.
fn dates(text: &str, order: Option<DateOrder>) -> Vec<(Date, &str)> {
    let spaced = text.replace(PUNCTUATION, " ");
    // Whoever writes dots puts the day before the month.
    let has_dots = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    let read = |format: &&str| {
        let (parts, length) = BrokenDownTime::parse_prefix(format, &spaced).ok()?;
        // `strptime` also takes a year of two digits, and numbers that run together.
        let date = parts.to_date().ok().filter(|date| date.year() >= 1000)?;
        let is_apart = spaced[..length].split_whitespace().count() == 3
            && !text.starts_with(PUNCTUATION)
            && !text[length..].starts_with(|c: char| c.is_ascii_digit());
        is_apart.then_some((date, &text[length..]))
    };
    let ruled_out = match order.or(has_dots.then_some(DateOrder::DayFirst)) {
        Some(DateOrder::DayFirst) => MONTH_FIRST,
        Some(DateOrder::MonthFirst) => DAY_FIRST,
        None => "",
    };
    let formats = DATES.iter().filter(|&&format| format != ruled_out);
    let mut dates: Vec<_> = formats.filter_map(read).collect();
    dates.dedup();
    dates
}

fn time(text: &str) -> Option<(Time, Option<Offset>)> {
    if text.is_empty() {
        return Some((Time::constant(23, 59, 59, 0), None));
    }
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let text = text.trim_start_matches(['-', 't', ',', ' ']);
    // `strptime` would read `110 pm` as 11:00, and `10:3` as 10:03.
    let text = if digits(text) == 3 { format!("0{text}") } else { text.into() };
    if text.split(':').skip(1).any(|part| digits(part) != 2) {
        return None;
    }
    // `%I` has no hour 0, which some people write for 12.
    let text = match text.trim_start_matches('0').strip_prefix(':') {
        Some(rest) if text.starts_with('0') && rest.contains('m') => format!("12:{rest}"),
        _ => text,
    };
    let text = text.replace("utc", "+00").replace('z', "+00");
    let mut formats =
        CLOCKS.iter().flat_map(|clock| OFFSETS.map(|offset| format!("{clock}{offset}")));
    let parts = formats.find_map(|format| BrokenDownTime::parse(format, &text).ok())?;
    Some((parts.to_time().ok()?.with().subsec_nanosecond(0).build().ok()?, parts.offset()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn in_utc(text: &str) -> Result<String, String> {
        Ok(WrittenTime::parse(text, None)?.in_zone(&TimeZone::UTC).to_string())
    }

    #[test]
    fn hour_zero_is_the_first_of_the_day() {
        for text in ["1/25/2030 00:15 AM", "25 Jan 2030 0:15 am", "2030-01-25 0:15"] {
            assert_eq!(in_utc(text).unwrap(), "2030-01-25T00:15:00", "{text}");
        }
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
            "Samstag, 5. Januar 2030, 13:30",
            "samedi 5 janvier 2030, 13:30",
            "sábado, 5 de enero de 2030, 13:30",
            "2030年 01月 5日(土曜日) 13:30",
            "2030-01-05T08:30-05",
            "2030-01-05T19:00+05:30",
        ] {
            assert_eq!(in_utc(text).as_deref(), Ok("2030-01-05T13:30:00"), "{text}");
        }
        assert_eq!(in_utc("5 Sept 2030 at 110 pm").as_deref(), Ok("2030-09-05T13:10:00"));
        assert_eq!(in_utc("1/25/2030").as_deref(), Ok("2030-01-25T23:59:59"));
        assert_eq!(in_utc("25/1/2030 12:05 am").as_deref(), Ok("2030-01-25T00:05:00"));
    }

    #[test]
    fn a_stated_order_is_the_only_one() {
        let day = |text, order| Ok::<_, String>(WrittenTime::parse(text, Some(order))?.clock.day());
        assert_eq!(day("1/6/2030", DateOrder::DayFirst), Ok(1));
        assert_eq!(day("1/6/2030", DateOrder::MonthFirst), Ok(6));
        assert!(day("1/25/2030", DateOrder::DayFirst).is_err());
    }

    #[test]
    fn nothing_is_guessed() {
        assert!(in_utc("01/05/2030").unwrap_err().contains("2030-01-05 or 2030-05-01"));
        for text in [
            "1/25/30",
            "2030-02-30",
            "2030-01-05 25:00",
            "2030-01-05 10:3",
            "47488",
            "474881",
            "Jan 2030",
            "Friday",
            "",
        ] {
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
