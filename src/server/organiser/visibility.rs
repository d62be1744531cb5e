//! What a change would bring out, found by comparing what each viewer sees before it and after.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexMap;
use sprague_base::terminal::count;

use crate::pages::clarifications::is_public;
use crate::state::{Audience, Phase, Snapshot};
use crate::store::TeamStatus;

/// The ids of what an audience sees of others' things.
struct Seen<'a> {
    problems: HashSet<&'a str>,
    verdicts: HashSet<i64>,
    announcements: HashSet<i64>,
}

impl<'a> Seen<'a> {
    fn by(audience: Audience, snapshot: &'a Snapshot, now: i64) -> Self {
        let verdicts = snapshot.scored_for(audience, now);
        let verdicts = verdicts.filter(|entry| snapshot.shows_verdict(entry, audience));
        let notes = snapshot.clarifications.iter();
        let notes =
            notes.filter(|it| is_public(it) && snapshot.shows_announcement(it, audience, now));
        Self {
            problems: snapshot.problems_for(audience, now).iter().map(|it| &*it.id).collect(),
            verdicts: verdicts.map(|entry| entry.submission.id).collect(),
            announcements: notes.map(|note| note.id).collect(),
        }
    }
}

fn gained<T: Eq + Hash>(before: &HashSet<T>, after: &HashSet<T>, noun: &str) -> Option<String> {
    Some(after.difference(before).count()).filter(|&new| new > 0).map(|new| count(new, noun))
}

/// A sentence for each kind of viewer who would see something new.
pub fn newly_visible(before: &Snapshot, after: &Snapshot, now: i64) -> Vec<String> {
    let mut teams = IndexMap::<_, usize>::new();
    for team in before.all_teams().filter(|team| team.status != TeamStatus::Removed) {
        let audiences = [before, after].map(|it| it.audience_of(Some(team), now));
        *teams
            .entry((audiences, before.phase_for(Some(team), now) == Phase::Before))
            .or_default() += 1;
    }
    let teams = teams.into_iter().map(|((audiences, is_waiting), teams)| {
        let which = if is_waiting { " yet to start" } else { "" };
        (format!("{}{which}", count(teams, "team")), "problem", audiences)
    });
    let spectators = ("Spectators".to_owned(), "problem title", [Audience::Public; 2]);
    let sentence = |(who, problem, [was, is]): (String, &str, [Audience; 2])| {
        let (old, new) = (Seen::by(was, before, now), Seen::by(is, after, now));
        let things = [
            gained(&old.problems, &new.problems, problem),
            gained(&old.verdicts, &new.verdicts, "verdict"),
            gained(&old.announcements, &new.announcements, "clarification"),
        ];
        let things: Vec<String> = things.into_iter().flatten().collect();
        (!things.is_empty()).then(|| format!("{who} would newly see {}.", things.join(", ")))
    };
    teams.chain([spectators]).filter_map(sentence).collect()
}
