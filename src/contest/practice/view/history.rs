//! The list of past submissions.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{DIM, paint};
use sprague_base::terminal::table::Table;

use crate::practice::{PracticeSubmission, SubmissionSummary};

/// Each submission comes with the name of its practice.
pub fn render(submissions: &[(String, PracticeSubmission)]) -> String {
    if submissions.is_empty() {
        return "Nothing has been submitted. `sprague practice nim --for 30m` starts a practice."
            .into();
    }
    let header = ["#", "when", "practice", "at", "problem", "solution", "verdict", "score"];
    let mut table = Table::with_header(header).align_right([0, 7]);
    for (practice, submission) in submissions {
        let entry = SubmissionSummary::of(submission);
        let time = Timestamp::from_millisecond(submission.row.submitted_at).unwrap_or_default();
        table.row([
            entry.id.to_string(),
            time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string(),
            printable_line(&format!("{} {practice}", entry.practice)),
            entry.contest_time.clone().unwrap_or("after".into()),
            printable_line(&entry.problem),
            printable_line(&entry.solution),
            super::review::verdict(&entry),
            entry.score.map(|score| score.to_string()).unwrap_or_default(),
        ]);
    }
    format!("{table}\n{}", paint(DIM, "`sprague history <number>` prints a submission's source"))
}
