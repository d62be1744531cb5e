//! The teams of a real contest, replayed against the clock.

use serde::{Deserialize, Serialize};

use crate::{Attempt, ContestProblem, Feed, FeedProblem, Team};

/// The other teams of a practice, with all that they will submit.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ghosts {
    pub teams: Vec<Team>,
    /// On the practice's own problems.
    pub attempts: Vec<Attempt>,
}

impl Ghosts {
    /// Also gives what the user should know of how the problems were matched.
    pub fn of(feed: Feed, problems: &[ContestProblem]) -> (Self, Vec<String>) {
        let matched = |same: fn(&FeedProblem, &ContestProblem) -> bool| -> Vec<Option<usize>> {
            let own = |theirs| problems.iter().position(|own| same(theirs, own));
            feed.problems.iter().map(own).collect()
        };
        let mut warnings = Vec::from_iter(feed.warning.clone());
        let mut places = matched(|theirs, own| theirs.id.eq_ignore_ascii_case(&own.id));
        if places.iter().all(Option::is_none) {
            places = matched(|theirs, own| theirs.label.eq_ignore_ascii_case(&own.label));
            warnings.push(
                "no problem has the same name in the feed, so they are matched by label".into(),
            );
        }
        for (_, own) in problems.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at))) {
            warnings.push(format!("{} is not in the feed, so no ghost will solve it", own.id));
        }
        let in_time = feed.attempts.into_iter().filter(|it| it.time < feed.rules.duration);
        let attempts =
            in_time.filter_map(|it| Some(Attempt { problem: places[it.problem]?, ..it }));
        (Self { attempts: attempts.collect(), teams: feed.teams }, warnings)
    }
}
