//! How two states of a contest differ, in words for the organiser.

use std::fmt::Display;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use sprague_base::terminal::count;
use sprague_base::units::show_duration;
use sprague_contest::Style;
use sprague_contest::clics::clock;

use super::{ServedProblem, Snapshot, length};

/// One thing that would change.
pub struct Difference {
    pub subject: String,
    pub now: String,
    pub then: String,
}

#[derive(Default)]
pub struct Differences(pub Vec<Difference>);

/// In the server's time zone, and as a `start_time` may be written.
pub fn show_time(ms: i64) -> String {
    let time = Timestamp::from_millisecond(ms).unwrap_or_default();
    time.to_zoned_datetime(TimeZone::system()).strftime("%F %T%:z").to_string()
}

impl Differences {
    pub fn between(now: &Snapshot, then: &Snapshot) -> Self {
        let mut found = Self::default();
        let both = [now, then];
        let time = |ms: Option<i64>| ms.map_or("not set".into(), show_time);
        let span = |ms: Option<i64>| ms.map_or("none".into(), |ms| clock(length(ms)));
        found.note("Start", both.map(|it| time(it.served.start_at)));
        found.note("Length", both.map(|it| clock(it.rules().duration)));
        found.note("End", both.map(|it| time(it.end_at())));
        let freeze = |it: &Snapshot| it.rules().freezes_at().map(clock);
        found.note("Frozen from", both.map(|it| freeze(it).unwrap_or("never".into())));
        found.note("Each team's own time", both.map(|it| span(it.terms().personal_ms)));
        let scoring = |it: &Snapshot| if it.terms().scoring == Style::Ioi { "IOI" } else { "ICPC" };
        found.note("Scoring", both.map(scoring));
        found
            .note("Tournament", both.map(|it| if it.terms().is_tournament { "yes" } else { "no" }));
        found.note("Penalty", both.map(|it| count(it.terms().penalty_minutes as usize, "minute")));
        let ids =
            |it: &Snapshot| it.problems.iter().map(|it| &*it.id).collect::<Vec<_>>().join(", ");
        found.note("Problems", both.map(ids));
        for old in &now.problems {
            then.problem(&old.id).into_iter().for_each(|new| found.note_problem(old, new));
        }
        found
    }

    pub fn note_problem(&mut self, now: &ServedProblem, then: &ServedProblem) {
        let both = [now, then];
        let of = |what: &str| format!("{}: {what}", now.id);
        self.note(&of("label"), both.map(|it| &it.label));
        self.note(&of("title"), both.map(|it| &it.title));
        let colour = |it: &ServedProblem| match &it.color {
            Some(name) => format!("{name}, {}", it.balloon),
            None => it.balloon.clone(),
        };
        self.note(&of("colour"), both.map(colour));
        let languages = |it: &ServedProblem| match it.languages.is_empty() {
            true => "any".to_owned(),
            false => it.languages.join(", "),
        };
        self.note(&of("languages"), both.map(languages));
        if now.package == then.package {
            return;
        }
        let before = self.0.len();
        self.note(&of("time limit"), both.map(|it| show_duration(it.model.limits.time)));
        self.note(&of("memory limit"), both.map(|it| it.model.limits.memory));
        self.note(&of("points"), both.map(ServedProblem::max_score));
        self.note_changed(&of("tests"), "test", both.map(ServedProblem::test_hashes));
        self.note_changed(&of("files"), "file", both.map(|it| it.manifest.file_hashes().collect()));
        if self.0.len() == before {
            self.note(&of("package"), both.map(|it| &it.package[..8]));
        }
    }

    fn note(&mut self, subject: &str, values: [impl Display; 2]) {
        let [now, then] = values.map(|value| value.to_string());
        if now != then {
            self.0.push(Difference { subject: subject.to_owned(), now, then });
        }
    }

    /// Each side has names, with the hash of what they name.
    fn note_changed<H: PartialEq>(
        &mut self,
        subject: &str,
        noun: &str,
        [now, then]: [indexmap::IndexMap<String, H>; 2],
    ) {
        let changed = then.iter().filter(|(name, new)| now.get(*name).is_some_and(|it| it != *new));
        let kinds: [(&str, Vec<&String>); 3] = [
            ("changed", changed.map(|(name, _)| name).collect()),
            ("added", then.keys().filter(|name| !now.contains_key(*name)).collect()),
            ("removed", now.keys().filter(|name| !then.contains_key(*name)).collect()),
        ];
        let kinds = kinds.iter().filter(|(_, names)| !names.is_empty());
        let said: Vec<_> =
            kinds.map(|(verb, names)| format!("{verb} {}", some_of(names))).collect();
        if !said.is_empty() {
            self.note(subject, [count(now.len(), noun), said.join("; ")]);
        }
    }
}

fn some_of(names: &[&String]) -> String {
    const MOST: usize = 5;
    let first: Vec<&str> = names.iter().take(MOST).map(|name| name.as_str()).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
