//! How a practice went. As JSON, this is what `finish` prints.

use jiff::Timestamp;
use serde::Serialize;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::TestResult;

use super::{Practice, PracticeSubmission};
use crate::{Board, Style, clics};

/// The user's result, and every submission behind it.
#[derive(Serialize)]
pub struct Review {
    pub practice: i64,
    pub name: String,
    pub contest_time: String,
    pub solved: usize,
    /// Under ICPC rules.
    pub total_time: Option<u64>,
    /// Under IOI rules.
    pub score: Option<Score>,
    /// Among `teams`, when the clock stopped.
    pub rank: usize,
    pub teams: usize,
    pub timeline: Vec<SubmissionSummary>,
    pub afterwards: Vec<SubmissionSummary>,
    /// Not solved in time, nor afterwards.
    pub unsolved: Vec<String>,
}

/// One submission.
#[derive(Serialize)]
pub struct SubmissionSummary {
    pub id: i64,
    pub practice: i64,
    pub problem: String,
    pub solution: String,
    pub language: String,
    pub time: String,
    /// `None` after the end.
    pub contest_time: Option<String>,
    /// `None` until it is judged.
    pub verdict: Option<Verdict>,
    pub score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failing_test: Option<TestResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl SubmissionSummary {
    /// Tells nothing of any test.
    pub fn of(PracticeSubmission { row, contest_time, judgement }: &PracticeSubmission) -> Self {
        Self {
            id: row.id,
            practice: row.contest_id,
            problem: row.problem.clone(),
            solution: row.file_name.clone(),
            language: row.language.clone(),
            time: clics::abstime(Timestamp::from_millisecond(row.submitted_at).unwrap_or_default()),
            contest_time: contest_time.map(clics::clock),
            verdict: judgement.as_ref().map(|it| it.verdict),
            score: judgement.as_ref().map(|it| it.score),
            message: None,
            failing_test: None,
            source: None,
        }
    }
}

impl Review {
    pub fn of(practice: &Practice, submissions: &[PracticeSubmission], board: &Board) -> Self {
        let you = board.row_of(Practice::YOU).expect("the user is a team");
        let icpc = practice.settings.rules.scoring == Style::Icpc;
        let entry = |submission @ PracticeSubmission { judgement, .. }: &PracticeSubmission| {
            SubmissionSummary {
                message: judgement.as_ref().map(|it| it.message.clone()),
                failing_test: judgement.as_ref().and_then(|it| it.first_failure()).cloned(),
                ..SubmissionSummary::of(submission)
            }
        };
        let (timeline, afterwards) =
            submissions.iter().map(entry).partition(|it| it.contest_time.is_some());
        let is_done = |id: &str, best: Score| {
            let own = submissions.iter().filter(|it| it.row.problem == id);
            own.filter_map(|it| it.judgement.as_ref()).any(|it| match icpc {
                true => it.is_full(),
                false => it.score.max(best) >= it.max_score,
            })
        };
        let problems = practice.settings.problems.iter().zip(&you.cells);
        let unsolved = problems.filter(|(problem, cell)| !is_done(&problem.id, cell.score));
        Self {
            practice: practice.id,
            name: practice.name.clone(),
            contest_time: clics::clock(board.time),
            solved: you.solved,
            total_time: icpc.then_some(you.total_time),
            score: (!icpc).then_some(you.score),
            rank: you.rank,
            teams: board.rows.len(),
            timeline,
            afterwards,
            unsolved: unsolved.map(|(problem, _)| problem.id.clone()).collect(),
        }
    }
}
