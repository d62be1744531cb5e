//! What grading yields. As JSON, this is the document that `grade --format json` prints.

use jiff::civil::DateTime;
use serde::Serialize;
use sprague_base::terminal::count;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::{Judgement, TestResult};

use super::Skipped;
use super::similarity::Pair;

/// The marks of a whole class.
#[derive(Debug, Serialize)]
pub struct Grades {
    pub name: String,
    pub problems: Vec<ProblemColumn>,
    pub students: Vec<Marks>,
    /// Every file that is in no attempt.
    pub skipped: Vec<Skipped>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similar: Option<Vec<Pair>>,
    /// How many attempts were judged in this run, and how many came from the cache.
    pub judged: usize,
    pub cached: usize,
}

/// One problem of the assignment.
#[derive(Debug, Serialize)]
pub struct ProblemColumn {
    pub id: String,
    pub title: String,
    pub max_score: Score,
}

/// One student's marks.
#[derive(Debug, Serialize)]
pub struct Marks {
    pub name: String,
    pub id: Option<String>,
    /// Both are `None` where there is no roster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_roster: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster_name: Option<String>,
    #[serde(skip)]
    pub roster_row: Option<usize>,
    pub late: bool,
    /// `None` where a number would mislead: nothing was found, or something was not judged.
    pub total: Option<Score>,
    pub results: Vec<Mark>,
    /// How many of the student's files are in no attempt.
    #[serde(skip)]
    pub skipped: usize,
}

/// How one student did on one problem.
#[derive(Debug, Serialize)]
pub struct Mark {
    pub problem: String,
    /// The attempt that counts.
    #[serde(flatten)]
    pub attempt: GradedAttempt,
    pub other_attempts: Vec<GradedAttempt>,
    #[serde(skip)]
    pub failures: Option<FailedTests>,
}

/// What went wrong in the attempt that counts.
#[derive(Debug)]
pub struct FailedTests {
    /// Positions among the problem's tests.
    pub tests: Vec<usize>,
    /// The first one.
    pub wrong_answer: Option<TestResult>,
}

impl FailedTests {
    pub fn of(Judgement { tests, .. }: &Judgement) -> Self {
        Self {
            tests: (0..tests.len()).filter(|&at| tests[at].verdict.is_failure()).collect(),
            wrong_answer: tests.iter().find(|test| test.verdict == Verdict::WrongAnswer).cloned(),
        }
    }
}

/// What became of one program.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GradedAttempt {
    pub status: AttemptStatus,
    pub file: Option<String>,
    pub language: Option<String>,
    pub verdict: Option<Verdict>,
    pub score: Option<Score>,
    pub passed: usize,
    pub tests: usize,
    /// For the teacher: it may quote a hidden test.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted: Option<DateTime>,
    pub days_late: u32,
    /// Before the penalty, if it was late.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_on_time: Option<Score>,
    /// A problem that the student lacks, and whose samples it passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<String>,
}

/// Whether an attempt has a score, or else why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AttemptStatus {
    Judged,
    /// No file was found for the problem.
    #[default]
    Missing,
    /// Through no fault of the student's.
    Unjudged,
}

impl Grades {
    pub fn marks(&self) -> impl Iterator<Item = (&Marks, &Mark)> {
        self.students.iter().flat_map(|marks| marks.results.iter().map(move |mark| (marks, mark)))
    }

    pub fn max_total(&self) -> Score {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }
}

impl Marks {
    pub fn shown_name(&self) -> &str {
        self.roster_name.as_ref().unwrap_or(&self.name)
    }

    pub fn total_of(results: &[Mark]) -> Option<Score> {
        let any = |status| results.iter().any(|mark| mark.attempt.status == status);
        (any(AttemptStatus::Judged) && !any(AttemptStatus::Unjudged))
            .then(|| results.iter().filter_map(|mark| mark.attempt.score).sum())
    }

    /// What the teacher should know besides the numbers.
    pub fn notes(&self) -> String {
        let attempts = self.results.iter().filter(|mark| !mark.other_attempts.is_empty());
        let attempts = attempts
            .map(|it| format!("{} attempts at {}", it.other_attempts.len() + 1, it.problem));
        let skipped = match self.skipped {
            0 => None,
            1 => Some("1 file not graded".into()),
            many => Some(format!("{many} files not graded")),
        };
        let stranger = (self.on_roster == Some(false)).then(|| "not on the roster".into());
        let late = match self.results.iter().map(|mark| mark.attempt.days_late).max() {
            Some(days @ 1..) => Some(count(days as usize, "day") + " late"),
            _ => self.late.then(|| "late".into()),
        };
        let all =
            self.results.iter().flat_map(|it| [&it.attempt].into_iter().chain(&it.other_attempts));
        let suggestions = all.filter_map(|it| {
            Some(format!("{} passes the samples of {}", it.file.as_ref()?, it.suggested.as_ref()?))
        });
        stranger
            .into_iter()
            .chain(late)
            .chain(attempts)
            .chain(suggestions)
            .chain(skipped)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl GradedAttempt {
    pub fn is_accepted(&self) -> bool {
        self.verdict.is_some_and(Verdict::is_accepted)
    }

    /// The verdict, or why there is none.
    pub fn outcome(&self) -> &'static str {
        match (self.status, self.verdict) {
            (AttemptStatus::Judged, Some(verdict)) => verdict.code(),
            (AttemptStatus::Missing, _) => "missing",
            _ => "not judged",
        }
    }
}
