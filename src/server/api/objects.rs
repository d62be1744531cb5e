//! The contest as CLICS objects, for one audience at one moment.

use std::sync::Arc;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use sprague_contest::clics::{ContestState, abstime, identifier, reltime};
use sprague_contest::store::now;
use sprague_contest::{Rules, Style};
use tokio::sync::Semaphore;

use super::{groups, judgements};
use crate::App;
use crate::pages::clarifications::is_public;
use crate::state::{Audience, ServedBoard, ServedProblem, Snapshot, SubmissionState};
use crate::store::{Clarification, TeamStatus};

/// Each with its properties. None refers to one that comes after it.
pub const COLLECTIONS: [(&str, &str); 11] = [
    ("judgement-types", "id name penalty solved"),
    ("languages", "id name entry_point_required entry_point_name extensions"),
    ("problems", "id label name ordinal rgb color time_limit test_data_count max_score"),
    ("groups", "id name"),
    ("organizations", "id name"),
    ("teams", "id name label hidden group_ids"),
    ("submissions", "id language_id problem_id team_id time contest_time entry_point files"),
    (
        "judgements",
        "id submission_id judgement_type_id score start_time start_contest_time \
                    end_time end_contest_time max_run_time",
    ),
    ("runs", "id judgement_id ordinal judgement_type_id time contest_time run_time"),
    ("clarifications", "id from_team_id to_team_id reply_to_id problem_id text time contest_time"),
    ("awards", "id citation team_ids"),
];

pub struct ApiView {
    app: Arc<App>,
    pub snapshot: Arc<Snapshot>,
    pub audience: Audience,
    pub now: i64,
}

pub fn timestamp(ms: i64) -> Timestamp {
    Timestamp::from_millisecond(ms).unwrap_or_default()
}

pub fn span(ms: i64) -> String {
    reltime(SignedDuration::from_millis(ms))
}

/// The schemas allow no null for the properties that are optional.
pub fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));
    object
}

impl ApiView {
    pub fn new(app: &Arc<App>, audience: Audience) -> Self {
        Self { app: app.clone(), snapshot: app.state.snapshot(), audience, now: now() }
    }

    /// Listing a big contest takes a while, and must not hold up its pages.
    pub async fn run_limited<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T> {
        static PERMITS: [Semaphore; 2] = [const { Semaphore::const_new(1) }; 2];
        let Self { app, audience, .. } = self;
        let permit = PERMITS[audience as usize].acquire().await?;
        let work = move || (work(&Self::new(&app, audience)), permit).0;
        Ok(tokio::task::spawn_blocking(work).await?)
    }

    fn is_organiser(&self) -> bool {
        self.audience == Audience::Organiser
    }

    pub fn scored(&self) -> impl Iterator<Item = &SubmissionState> {
        self.snapshot.scored_for(self.audience, self.now)
    }

    pub fn has_points(&self) -> bool {
        self.snapshot.rules().scoring == Style::Ioi
    }

    pub fn contest(&self) -> Value {
        let (contest, served) = (&self.app.state.contest, &self.snapshot.served);
        let Rules { duration, freeze, .. } = self.snapshot.rules_with_extra_time();
        let [duration_ms, freeze_ms] = [duration, freeze].map(|it| it.as_millis() as i64);
        let mut object = without_nulls(json!({
            "id": contest.id,
            "name": served.name,
            "formal_name": contest.formal_name.as_ref().unwrap_or(&served.name),
            "duration": span(duration_ms),
            "scoreboard_freeze_duration": Some(freeze_ms).filter(|&ms| ms > 0).map(span),
            "scoreboard_type": if self.has_points() { "score" } else { "pass-fail" },
            "penalty_time": (!self.has_points()).then_some(self.snapshot.rules().penalty_minutes),
        }));
        object["start_time"] = json!(served.start_at.map(timestamp).map(abstime));
        object
    }

    pub fn state(&self) -> ContestState {
        let (snapshot, served) = (&self.snapshot, &self.snapshot.served);
        let past = |time: Option<i64>| time.filter(|&time| time <= self.now).map(timestamp);
        let finalised_at = served.settings.finalised_at;
        let last = finalised_at.max(served.thawed_at).map(|time| timestamp(time + 1));
        ContestState {
            started: past(served.start_at),
            frozen: past(snapshot.frozen_since()),
            ended: past(snapshot.last_end_at()),
            thawed: served.thawed_at.map(timestamp),
            finalized: finalised_at.map(timestamp),
            end_of_updates: last.filter(|_| snapshot.is_final() && !snapshot.is_frozen(self.now)),
        }
    }

    /// `None` also for runs, which are not in memory.
    pub fn collection(&self, kind: &str) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        let snapshot = &self.snapshot;

        Some(match kind {
            "judgement-types" => Box::new(judgements::types(self.has_points())),
            "languages" => Box::new(self.languages()),
            "problems" => Box::new(
                snapshot
                    .problems_for(self.audience, self.now)
                    .iter()
                    .zip(1..)
                    .map(|(it, at)| self.problem(it, at)),
            ),
            "groups" => Box::new(groups::objects(self)),
            "organizations" => Box::new(std::iter::empty()),
            "teams" => Box::new(snapshot.teams_for(self.audience).map(|team| {
                let (id, hidden) = (team.id.to_string(), team.status != TeamStatus::Active);
                json!({"id": id, "name": team.name, "label": id, "hidden": hidden, "group_ids": groups::ids_of(team)})
            })),
            "submissions" => Box::new(self.scored().map(|entry| self.submission(entry))),
            "judgements" => Box::new(judgements::objects(self)),
            "clarifications" => {
                Box::new(snapshot.clarifications.iter().filter_map(|it| self.clarification(it)))
            }
            "awards" => {
                Box::new(awards(&ServedBoard::new(snapshot, self.audience, self.now)).into_iter())
            }
            _ => return None,
        })
    }

    /// Those on offer, and any others that were used.
    fn languages(&self) -> impl Iterator<Item = Value> {
        let table = self.app.languages();
        let offered = table.iter().map(|it| &*it.id).filter(|id| self.snapshot.is_on_offer(id));
        let used = self.scored().map(|entry| &*entry.submission.language);
        offered.chain(used).collect::<indexmap::IndexSet<_>>().into_iter().map(|id| {
            let language = table.iter().find(|language| language.id == id);
            let entry_point = language.and_then(|it| match it.classes {
                true => Some("Main class"),
                false => it.starts_from_a_file().then_some("Main file"),
            });
            without_nulls(json!({
                "id": identifier(id),
                "name": language.map_or(id, |language| &language.name),
                "entry_point_required": entry_point.is_some(),
                "entry_point_name": entry_point,
                "extensions": language.map_or(&[][..], |language| &language.extensions),
            }))
        })
    }

    fn problem(&self, problem: &ServedProblem, ordinal: usize) -> Value {
        without_nulls(json!({
            "id": problem.id,
            "label": problem.label,
            "name": problem.title,
            "ordinal": ordinal,
            "rgb": problem.balloon,
            "color": problem.color,
            "time_limit": problem.model.limits.time.as_millis() as f64 / 1000.0,
            "test_data_count": problem.model.tests.len(),
            "max_score": self.has_points().then_some(problem.max_score()),
        }))
    }

    fn submission(&self, entry: &SubmissionState) -> Value {
        let (it, contest) = (&entry.submission, &self.app.state.contest.id);
        let files = self.audience.viewer().sees_details().then(|| {
            let href = format!("contests/{contest}/submissions/{}/files", it.id);
            json!({"href": href, "filename": "files.zip", "mime": "application/zip"})
        });
        json!({
            "id": it.id.to_string(),
            "language_id": identifier(&it.language),
            "problem_id": it.problem,
            "team_id": it.account_id.to_string(),
            "time": abstime(timestamp(it.submitted_at)),
            "contest_time": span(self.snapshot.team_ms(it)),
            "entry_point": it.entry_point,
            "files": files.as_slice(),
        })
    }

    fn clarification(&self, note: &Clarification) -> Option<Value> {
        let id = |id: Option<i64>| id.map(|id| id.to_string());
        let is_told = self.snapshot.shows_announcement(note, self.audience, self.now);
        (self.is_organiser() || is_public(note) && is_told).then(|| {
            json!({
                "id": note.id.to_string(),
                "from_team_id": id(note.asker_id),
                "to_team_id": id(note.recipient_id),
                "reply_to_id": id(note.reply_to.filter(|_| self.is_organiser())),
                "problem_id": note.problem.as_ref().filter(|id| self.snapshot.problem(id).is_some()),
                "text": note.text,
                "time": abstime(timestamp(note.written_at)),
                "contest_time": span(self.snapshot.contest_ms(note.written_at)),
            })
        })
    }
}

fn awards(board: &ServedBoard) -> Vec<Value> {
    let award =
        |id: String, citation: String, earns: &dyn Fn(&sprague_contest::StandingsRow) -> bool| {
            let rows = board.rows.iter().filter(|row| earns(row));
            let teams: Vec<&str> = rows.map(|row| &*board.teams[row.team].id).collect();
            json!({"id": id, "citation": citation, "team_ids": teams})
        };
    let leads =
        |row: &sprague_contest::StandingsRow| row.rank == 1 && board.result_of_row(row) > 0.0;
    let firsts = board.problems.iter().enumerate().map(|(column, problem)| {
        let citation = format!("First to solve problem {}", problem.label);
        award(format!("first-to-solve-{}", problem.id), citation, &|row| row.cells[column].first)
    });
    [award("winner".into(), "Contest winner".into(), &leads)].into_iter().chain(firsts).collect()
}
