//! The times and the scoreboard object of the CLICS Contest API, version 2023-06.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize, Serializer};
use sprague_base::verdict::Score;

use super::{ProblemScore, StandingsRow, Style, Team};

/// `name` as an identifier: at most 36 ASCII letters, digits, `_` and inner `-`.
pub fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    id.truncate(36);
    if id.is_empty() { "contest".into() } else { id }
}

/// Writes `2014-06-25T09:00:00.000Z`.
pub fn abstime(time: Timestamp) -> String {
    format!("{time:.3}")
}

/// Writes `1:22:05.034`, or `-0:03:00.000` before the start.
pub fn reltime(time: SignedDuration) -> String {
    let sign = if time.as_millis() < 0 { "-" } else { "" };
    let time = time.unsigned_abs();
    format!("{sign}{}.{:03}", clock(time), time.subsec_millis())
}

/// Writes `1:22:05`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Reads `(-)?h:mm:ss(.uuu)?`, to the millisecond.
pub fn parse_reltime(text: &str) -> Result<SignedDuration, String> {
    let number = |digits: &str| {
        digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+')).map(i64::from)
    };
    let read = || {
        let (sign, rest) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (whole, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
        let [hours, minutes, seconds] = whole.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (hours, minutes, seconds) = (number(hours)?, number(minutes)?, number(seconds)?);
        let millis = number(fraction).and(number(&format!("{fraction:0<3.3}")))?;
        (hours < 1_000_000 && minutes < 60 && seconds < 60)
            .then_some(sign * (((hours * 60 + minutes) * 60 + seconds) * 1000 + millis))
    };
    read()
        .map(SignedDuration::from_millis)
        .ok_or_else(|| format!("`{text}` is not a time: write h:mm:ss, as in 1:30:00"))
}

/// Reads a length of time that a person wrote: `1:30:00`, `1h30m` or `90m`.
pub fn parse_length(text: &str) -> Result<Duration, String> {
    match text.trim() {
        "0" => Ok(Duration::ZERO),
        text if text.contains(':') => Duration::try_from(parse_reltime(text)?)
            .map_err(|_| format!("`{text}` is negative: leave out the minus sign")),
        text => sprague_base::units::parse_duration(text)
            .map_err(|_| format!("`{text}` is not a length of time: write 1:30:00, 1h30m or 90m")),
    }
}

/// Reads a penalty: whole minutes, or `0:20:00` as later versions of CLICS write it.
pub fn parse_penalty(text: &str) -> Result<u32, String> {
    let minutes = |length: Duration| {
        u32::try_from(length.as_secs() / 60)
            .ok()
            .filter(|_| length.as_millis().is_multiple_of(60_000))
    };
    text.parse()
        .ok()
        .or_else(|| minutes(parse_length(text).ok()?))
        .ok_or_else(|| format!("`{text}` is not a penalty: write whole minutes, as in 20"))
}

/// When each stage of a contest began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContestState {
    #[serde(serialize_with = "nullable_time")]
    pub started: Option<Timestamp>,
    #[serde(serialize_with = "nullable_time")]
    pub frozen: Option<Timestamp>,
    #[serde(serialize_with = "nullable_time")]
    pub ended: Option<Timestamp>,
    #[serde(serialize_with = "nullable_time")]
    pub thawed: Option<Timestamp>,
    #[serde(serialize_with = "nullable_time")]
    pub finalized: Option<Timestamp>,
    #[serde(serialize_with = "nullable_time")]
    pub end_of_updates: Option<Timestamp>,
}

fn nullable_time<S: Serializer>(time: &Option<Timestamp>, out: S) -> Result<S::Ok, S::Error> {
    time.map(abstime).serialize(out)
}

/// The `scoreboard` object, ready to serialise.
#[derive(Debug, Serialize)]
pub struct Scoreboard<'a> {
    time: String,
    contest_time: String,
    state: ContestState,
    rows: Vec<ScoreboardRow<'a>>,
}

#[derive(Debug, Serialize)]
struct ScoreboardRow<'a> {
    rank: usize,
    team_id: &'a str,
    score: TotalScore,
    problems: Vec<ProblemData<'a>>,
}

#[derive(Debug, Serialize)]
struct TotalScore {
    #[serde(skip_serializing_if = "Option::is_none")]
    num_solved: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_time: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
}

#[derive(Debug, Serialize)]
struct ProblemData<'a> {
    problem_id: &'a str,
    num_judged: u32,
    num_pending: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
}

impl<'a> Scoreboard<'a> {
    /// `rows` are the standings of `teams` at `time`, which is `contest_time` after the start.
    pub fn new(
        style: Style,
        teams: &'a [Team],
        problem_ids: &[&'a str],
        rows: &[StandingsRow],
        state: ContestState,
        time: Timestamp,
        contest_time: SignedDuration,
    ) -> Self {
        let icpc = style == Style::Icpc;
        let problem = |(cell, &problem_id): (&ProblemScore, &&'a str)| ProblemData {
            problem_id,
            num_judged: cell.judged,
            num_pending: cell.pending,
            solved: icpc.then_some(cell.solved),
            score: (!icpc).then_some(cell.score),
            time: cell.minute,
        };
        let row = |row: &StandingsRow| ScoreboardRow {
            rank: row.rank,
            team_id: &teams[row.team].id,
            score: TotalScore {
                num_solved: icpc.then_some(row.solved),
                total_time: icpc.then_some(row.total_time),
                score: (!icpc).then_some(row.score),
                time: row.last_minute,
            },
            problems: row.cells.iter().zip(problem_ids).map(problem).collect(),
        };
        let rows = rows.iter().map(row).collect();
        Self { time: abstime(time), contest_time: reltime(contest_time), state, rows }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn times_are_written_as_the_specification_has_them() {
        assert_eq!(abstime("2014-06-25T10:00:00+01".parse().unwrap()), "2014-06-25T09:00:00.000Z");
        assert_eq!(reltime(SignedDuration::from_millis(-218_749)), "-0:03:38.749");
        assert_eq!(parse_reltime("0:00:59.9999"), Ok(SignedDuration::from_millis(59_999)));
        assert_eq!(parse_reltime("00:00:01.5"), Ok(SignedDuration::from_millis(1500)));
        assert_eq!([parse_penalty("20"), parse_penalty("0:20:00")], [Ok(20), Ok(20)]);
        for text in ["", "90", "1:30", "1:60:00", "-1:00:00", "1:00:00.", "1:+1:00"] {
            assert!(parse_length(text).is_err(), "{text}");
        }
    }

    proptest! {
        #[test]
        fn a_relative_time_reads_back(millis in -1_000_000_000i64..1_000_000_000) {
            let time = SignedDuration::from_millis(millis);
            prop_assert_eq!(parse_reltime(&reltime(time)), Ok(time));
        }

        #[test]
        fn no_text_panics(text in "-?[0-9é]{0,11}(:[0-9]{0,3}){0,3}(\\.[0-9é]{0,12})?") {
            if let Ok(time) = parse_reltime(&text) {
                prop_assert_eq!(parse_reltime(&reltime(time)), Ok(time));
            }
        }
    }
}
