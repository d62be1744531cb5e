//! What a judgement is worth. Under an objective or in a tournament, that depends on who asks: each
//! viewer's scores are against the attempts that it may see.

use std::collections::HashMap;
use std::sync::Arc;

use sprague_base::verdict::{Score, Verdict};
use sprague_contest::store::Submission;
use sprague_contest::{Attempt, AttemptOutcome};
use sprague_judge::relative::BestKnown;

use super::{Audience, Ladder, ServedProblem, Snapshot, SubmissionState, length};
use crate::store::JudgementRow;

/// By the ids of problems.
#[derive(Clone)]
pub struct Bests {
    values: HashMap<String, BestKnown>,
    /// In a tournament: the share that each bot on the ladder has earned, by its submission.
    ladders: HashMap<String, HashMap<i64, f64>>,
}

impl Bests {
    /// Of the ranked teams' attempts, as far as `audience` sees their verdicts.
    pub fn seen_by(snapshot: &Snapshot, audience: Audience) -> Self {
        let known =
            |it: &Arc<ServedProblem>| Some((it.id.clone(), BestKnown::new(&it.model.scoring)?));
        let shares = |Ladder { problem, bots, .. }| {
            (
                problem.id.clone(),
                bots.iter().map(|bot| (bot.submission, bot.tally.share())).collect(),
            )
        };
        let bests = Self {
            values: snapshot.problems.iter().filter_map(known).collect(),
            ladders: snapshot.ladders(audience).map(shares).collect(),
        };
        bests.with(snapshot.scored().filter(|entry| snapshot.shows_verdict(entry, audience)))
    }

    /// `None` unless the problem has a ladder.
    pub fn is_on_ladder(&self, submission: &Submission) -> Option<bool> {
        Some(self.ladders.get(&submission.problem)?.contains_key(&submission.id))
    }

    pub fn with<'a>(mut self, entries: impl Iterator<Item = &'a SubmissionState>) -> Self {
        if self.values.is_empty() {
            return self;
        }
        for SubmissionState { submission, judgement } in entries {
            let values = judgement.summary.as_ref().and_then(|it| it.values.as_ref());
            if let Some((best, values)) = self.values.get_mut(&submission.problem).zip(values) {
                best.add(values);
            }
        }
        self
    }

    pub fn of(&self, problem: &str) -> Option<&BestKnown> {
        self.values.get(problem)
    }

    pub fn outcome(&self, problem: &ServedProblem, judgement: &JudgementRow) -> AttemptOutcome {
        let Some(summary) = &judgement.summary else { return AttemptOutcome::Pending };
        if let Some(ladder) = self.ladders.get(&problem.id)
            && summary.verdict != Verdict::JudgeError
        {
            let share = ladder.get(&judgement.submission_id).copied().unwrap_or(0.0);
            let score = Score::new(share * problem.max_score().points());
            return AttemptOutcome::Judged {
                solved: share == 1.0,
                penalty: false,
                score,
                groups: Vec::new(),
            };
        }
        let (score, points) = match self.of(&problem.id).zip(summary.values.as_ref()) {
            Some((best, values)) => {
                let points = best.scores(&problem.model.scoring, values);
                (points.iter().copied().sum(), points)
            }
            None => (summary.score, summary.points.clone()),
        };
        let outcome = AttemptOutcome::new(summary.verdict, score, points);
        if problem.gives_shares { outcome.solved_only_at(problem.max_score()) } else { outcome }
    }
}

impl Snapshot {
    pub fn shows_verdict(&self, entry: &SubmissionState, audience: Audience) -> bool {
        audience.viewer().sees_verdict(self.is_behind_freeze(&entry.submission))
    }

    /// Of the first team and the first problem.
    pub fn attempt(&self, entry: &SubmissionState, bests: &Bests) -> Attempt {
        let (id, time) = (entry.submission.id as u64, length(self.team_ms(&entry.submission)));
        let problem = self.problem(&entry.submission.problem);
        let outcome =
            problem.map_or(AttemptOutcome::Pending, |it| bests.outcome(it, &entry.judgement));
        Attempt { id, team: 0, problem: 0, time, outcome, full: problem.map(|it| it.max_score()) }
    }
}
