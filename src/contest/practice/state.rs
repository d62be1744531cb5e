//! A practice as the store has it, and its standings.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sprague_base::diagnostic::nearest;
use sprague_base::printable::printable_line;
use sprague_judge::Judgement;
use sprague_judge::relative::{BestKnown, TestValues};
use sprague_problem::Scoring;

use super::Ghosts;
use crate::store::{Store, Submission};
use crate::{
    Attempt, AttemptOutcome, Board, ContestProblem, Feed, FeedProblem, Rules, Team, clics,
};

/// Stored as JSON, so a field that is added later needs a default.
#[derive(Debug, Serialize, Deserialize)]
pub struct PracticeSettings {
    pub rules: Rules,
    pub problems: Vec<ContestProblem>,
    pub ghosts: Ghosts,
    #[serde(default)]
    pub private: sprague_base::private::PrivatePaths,
}

/// One practice contest, running or over.
pub struct Practice {
    pub id: i64,
    pub name: String,
    pub start: Timestamp,
    pub finished: Option<Timestamp>,
    pub settings: PracticeSettings,
}

/// A submission with its place on the practice's clock, and its result.
pub struct PracticeSubmission {
    pub row: Submission,
    /// `None` if it was made after the end.
    pub contest_time: Option<Duration>,
    pub judgement: Option<Judgement>,
}

impl Practice {
    /// The position of the user among the teams of [`Self::replay`].
    pub const YOU: usize = 0;

    /// The practice numbered `id`, or else the latest.
    pub(super) async fn load(store: &Store, id: Option<i64>) -> Result<Self> {
        let row = store.practice(id).await?.with_context(|| match id {
            Some(id) => format!("there is no practice {id}: `sprague history` shows their numbers"),
            None => "no practice has begun: start one, as in `sprague practice --for 90m`".into(),
        })?;
        let settings: PracticeSettings = serde_json::from_str(&row.settings)
            .with_context(|| format!("cannot read practice {}", row.id))?;
        settings.private.hide();
        Ok(Self { id: row.id, name: row.name, start: row.start, finished: row.finished, settings })
    }

    /// The time on the clock, which stops at the finish or when time is up.
    pub fn elapsed(&self) -> Duration {
        let elapsed = self.finished.unwrap_or_else(Timestamp::now).duration_since(self.start);
        Duration::try_from(elapsed).unwrap_or_default().min(self.settings.rules.duration)
    }

    /// `None` once it is over.
    pub fn time_left(&self) -> Option<Duration> {
        let left = self.settings.rules.duration - self.elapsed();
        (self.finished.is_none() && !left.is_zero()).then_some(left)
    }

    /// By name, label or path.
    pub fn problem(&self, wanted: &str) -> Result<&ContestProblem> {
        let problems = &self.settings.problems;
        let named = ContestProblem::new(0, "".as_ref(), wanted.as_ref()).id;
        (problems.iter().find(|it| it.id.eq_ignore_ascii_case(wanted)))
            .or_else(|| problems.iter().find(|it| it.label.eq_ignore_ascii_case(wanted)))
            .or_else(|| problems.iter().find(|it| it.id == named))
            .ok_or_else(|| {
                let ids: Vec<&str> = problems.iter().map(|it| it.id.as_str()).collect();
                let advice = match nearest(wanted, ids.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("its problems are {}", ids.join(", ")),
                };
                anyhow!(printable_line(&format!("`{wanted}` is not in this practice: {advice}")))
            })
    }

    pub(super) async fn submissions(&self, store: &Store) -> Result<Vec<PracticeSubmission>> {
        let mut submissions = Vec::new();
        for row in store.submissions(self.id).await? {
            submissions.push(self.submission(store, row).await?);
        }
        Ok(submissions)
    }

    pub(super) async fn submission(
        &self,
        store: &Store,
        row: Submission,
    ) -> Result<PracticeSubmission> {
        let judgement = store.practice_judgement(row.id).await?;
        Ok(PracticeSubmission { contest_time: self.contest_time(row.submitted_at), row, judgement })
    }

    /// `None` after the end.
    fn contest_time(&self, time: i64) -> Option<Duration> {
        let since_start = Duration::from_millis((time - self.start.as_millisecond()).max(0) as u64);
        let in_time = since_start < self.settings.rules.duration
            && self.finished.is_none_or(|finished| time < finished.as_millisecond());
        in_time.then_some(since_start)
    }

    /// Scores a problem's judgements against the best of those that count. Each has its
    /// submission's time.
    pub(super) fn rescale(&self, scoring: &Scoring, judgements: &mut [(i64, Judgement)]) {
        let Some(mut best) = BestKnown::new(scoring) else { return };
        let counted = judgements.iter().filter(|(time, _)| self.contest_time(*time).is_some());
        counted.filter_map(|(_, it)| TestValues::of(it)).for_each(|values| best.add(&values));
        judgements.iter_mut().for_each(|(_, it)| best.rescale(scoring, it));
    }

    /// The whole contest: the user's attempts so far, and all that the ghosts will ever make.
    pub fn replay(&self, submissions: &[PracticeSubmission]) -> Feed {
        let PracticeSettings { rules, problems, ghosts, .. } = &self.settings;
        let own =
            submissions.iter().filter_map(|PracticeSubmission { row, contest_time, judgement }| {
                Some(Attempt {
                    id: row.id.cast_unsigned(),
                    team: Self::YOU,
                    problem: problems.iter().position(|problem| problem.id == row.problem)?,
                    time: (*contest_time)?,
                    outcome: judgement.as_ref().map_or(AttemptOutcome::Pending, AttemptOutcome::of),
                    full: judgement.as_ref().map(|it| it.max_score),
                })
            });
        let theirs = ghosts.attempts.iter().map(|it| Attempt { team: it.team + 1, ..it.clone() });
        let mut you = Team { id: "you".into(), name: "You".into() };
        while ghosts.teams.iter().any(|team| team.id == you.id) {
            you.id.push('_');
        }
        let problem =
            |it: &ContestProblem| FeedProblem { id: it.id.clone(), label: it.label.clone() };
        Feed {
            name: self.name.clone(),
            start: Some(self.start),
            rules: *rules,
            state: self.state(),
            teams: [you].into_iter().chain(ghosts.teams.iter().cloned()).collect(),
            problems: problems.iter().map(problem).collect(),
            attempts: own.chain(theirs).collect(),
            warning: None,
        }
    }

    /// The standings of [`Self::replay`] at `time` or now. Ghosts freeze until the finish.
    pub fn board<'a>(&self, replay: &'a Feed, time: Option<Duration>) -> Board<'a> {
        let time = time.unwrap_or(Duration::MAX).min(self.elapsed());
        replay.board(time, |it| it.team != Self::YOU && self.hides(it.time))
    }

    /// Whether the verdict of a ghost's attempt at `time` is hidden.
    pub fn hides(&self, time: Duration) -> bool {
        let PracticeSettings { rules, ghosts, .. } = &self.settings;
        self.finished.is_none() && !ghosts.teams.is_empty() && rules.is_frozen(time)
    }

    fn state(&self) -> clics::ContestState {
        let at = |time: Duration| self.start.checked_add(time).ok();
        let ended = at(self.elapsed()).filter(|_| self.time_left().is_none());
        let frozen = self.settings.rules.freezes_at().filter(|&time| time <= self.elapsed());
        clics::ContestState {
            started: Some(self.start),
            frozen: frozen.and_then(at),
            ended,
            thawed: frozen.and(self.finished),
            finalized: self.finished,
            end_of_updates: None,
        }
    }
}
