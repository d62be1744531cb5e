//! Judgements, told so that a tool which ranks them by itself agrees with the scoreboard.
//!
//! Such a tool takes a team's best score on a problem, among the types that are `solved`. So a
//! partial score has such a type, and a judgement that raises its team's score carries the new total.

use std::collections::HashMap;

use serde_json::{Value, json};
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::clics::abstime;
use sprague_contest::{AttemptOutcome, ProblemScore};

use super::objects::{ApiView, span, timestamp, without_nulls};
use crate::state::{Bests, SubmissionState};

pub const VERDICTS: [Verdict; 8] = {
    use Verdict::*;
    [
        Accepted,
        WrongAnswer,
        TimeLimit,
        MemoryLimit,
        OutputLimit,
        RunTimeError,
        CompileError,
        JudgeError,
    ]
};

/// The specification lists the ids, and this is its only other one that solves a problem.
const PARTIAL: &str = "APE";

pub fn types(has_points: bool) -> impl Iterator<Item = Value> {
    let of_verdict = |verdict: Verdict| {
        let outcome = AttemptOutcome::new(verdict, Score::ZERO, Vec::new());
        let penalty = matches!(outcome, AttemptOutcome::Judged { penalty: true, .. });
        json!({"id": verdict, "name": verdict.words(), "penalty": penalty, "solved": verdict.is_accepted()})
    };
    let partial =
        json!({"id": PARTIAL, "name": "accepted in part", "penalty": false, "solved": true});
    VERDICTS.into_iter().map(of_verdict).chain(has_points.then_some(partial))
}

pub fn objects(view: &ApiView) -> impl Iterator<Item = Value> {
    let (snapshot, viewer) = (&view.snapshot, view.audience.viewer());
    let bests = Bests::seen_by(snapshot, view.audience);
    let mut cells = HashMap::<(i64, &str), ProblemScore>::new();
    let visible = view.scored().filter(|entry| snapshot.shows_verdict(entry, view.audience));
    visible.filter_map(move |entry @ SubmissionState { submission, judgement }| {
        let (summary, attempt) = (judgement.summary.as_ref()?, snapshot.attempt(entry, &bests));
        let cell = cells.entry((submission.account_id, &submission.problem)).or_default();
        let before = cell.score;
        cell.add(snapshot.rules().scoring, &attempt);
        let (solved, score) = match attempt.outcome {
            AttemptOutcome::Judged { solved, .. } if cell.score > before => (solved, cell.score),
            AttemptOutcome::Judged { solved, score, .. } => (solved, score),
            AttemptOutcome::Pending => (false, Score::ZERO),
        };
        let kind = match summary.verdict {
            _ if !solved && view.has_points() && score > Score::ZERO => PARTIAL,
            Verdict::Accepted if !solved => Verdict::WrongAnswer.code(),
            verdict => verdict.code(),
        };
        let tells_time = viewer.sees_time(submission.purpose, Some(summary.verdict));
        let (start, end) = (judgement.started_at?, summary.finished_at);
        Some(without_nulls(json!({
            "id": judgement.id.to_string(),
            "submission_id": submission.id.to_string(),
            "judgement_type_id": kind,
            "score": view.has_points().then_some(score),
            "start_time": abstime(timestamp(start)),
            "start_contest_time": span(snapshot.contest_ms(start)),
            "end_time": abstime(timestamp(end)),
            "end_contest_time": span(snapshot.contest_ms(end)),
            "max_run_time": tells_time.then_some(summary.cpu_ms.round() / 1000.0),
        })))
    })
}
