//! What grading yields. As JSON, this is the document that `grade --format json` prints.

use jiff::civil::DateTime;
use serde::Serialize;
use sprague_base::terminal::count;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::{Judgement, TestResult};

use super::Skipped;
use super::mistakes::Mistake;
use super::similarity::Pair;
use super::stress::{Counterexample, NewTest};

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
    /// The line of a spec that would accept extra text.
    #[serde(skip)]
    pub lenient_checker: String,
    /// `None` unless the class was searched for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_tests: Option<Vec<NewTest>>,
}

/// One student's marks.
#[derive(Debug, Default, Serialize)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    pub late: bool,
    /// `None` where a number would mislead: nothing was found, or something was not judged.
    pub total: Option<Score>,
    #[serde(skip)]
    pub teachers_total: Option<Score>,
    /// The teacher's, on the whole assignment.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The teacher wrote something that is not for the whole team.
    #[serde(skip)]
    pub has_personal_changes: bool,
    pub results: Vec<Mark>,
    /// How many of the student's files are in no attempt.
    #[serde(skip)]
    pub skipped: usize,
}

/// How one student did on one problem.
#[derive(Debug, Default, Serialize)]
pub struct Mark {
    pub problem: String,
    /// The attempt that counts.
    #[serde(flatten)]
    pub attempt: GradedAttempt,
    pub other_attempts: Vec<GradedAttempt>,
    /// The score is the teacher's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overruled: bool,
    /// The one that the teacher's replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judged_score: Option<Score>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// The position of the attempt that counts, among the student's.
    #[serde(skip)]
    pub counted: Option<usize>,
    #[serde(skip)]
    pub failures: Option<FailedTests>,
}

/// What went wrong in the attempt that counts.
#[derive(Debug)]
pub struct FailedTests {
    /// Positions among the problem's tests.
    pub tests: Vec<usize>,
    pub first: Option<TestResult>,
}

impl FailedTests {
    pub fn of(Judgement { tests, .. }: &Judgement) -> Self {
        Self {
            tests: (0..tests.len()).filter(|&at| tests[at].verdict.is_failure()).collect(),
            first: tests.iter().find(|test| test.verdict.is_failure()).cloned(),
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

    /// How many students are right but for extra text, for each problem that has any.
    pub fn with_extra_text(&self) -> impl Iterator<Item = (&ProblemColumn, usize)> {
        let count = |at: usize| {
            let has_it = |it: &&Marks| it.results[at].mistake == Some(Mistake::EXTRA_TEXT);
            self.students.iter().filter(has_it).count()
        };
        self.problems.iter().enumerate().map(move |(at, it)| (it, count(at))).filter(|it| it.1 > 0)
    }

    pub fn max_total(&self) -> Score {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }
}

impl Mark {
    pub fn overrule(&mut self, score: Score) {
        let old = self.attempt.score.replace(score);
        if !std::mem::replace(&mut self.overruled, true) {
            self.judged_score = old;
        }
    }

    /// Whether it has this status, and the teacher gave it no score.
    pub fn lacks_score(&self, status: AttemptStatus) -> bool {
        self.attempt.status == status && self.attempt.score.is_none()
    }

    /// Where the teacher gave the score, only a full one passes.
    pub fn passes(&self, problem: &ProblemColumn) -> bool {
        match self.overruled {
            true => self.attempt.score >= Some(problem.max_score),
            false => self.attempt.is_accepted(),
        }
    }
}

impl Marks {
    pub fn has_teachers_score(&self) -> bool {
        self.teachers_total.is_some() || self.results.iter().any(|it| it.overruled)
    }

    pub fn has_comment(&self) -> bool {
        !self.comment.is_empty() || self.results.iter().any(|it| !it.comment.is_empty())
    }

    /// Something was not judged, and the teacher has not settled it.
    pub fn is_undecided(&self) -> bool {
        self.total.is_none()
            && self.results.iter().any(|it| it.lacks_score(AttemptStatus::Unjudged))
    }

    pub fn shown_name(&self) -> &str {
        self.roster_name.as_ref().unwrap_or(&self.name)
    }

    pub fn total_of(results: &[Mark]) -> Option<Score> {
        let is_open = results.iter().any(|mark| mark.lacks_score(AttemptStatus::Unjudged));
        (!is_open && results.iter().any(|mark| mark.attempt.score.is_some()))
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
        let overruled = self.results.iter().filter(|it| it.overruled).map(|it| &*it.problem);
        let overruled = overruled.chain(self.teachers_total.map(|_| "total"));
        let comments = self.results.iter().map(|it| &it.comment).chain([&self.comment]);
        stranger
            .into_iter()
            .chain(self.team.iter().map(|team| format!("team {team}")))
            .chain(overruled.map(|what| format!("{what} marked by the teacher")))
            .chain(
                comments
                    .filter(|it| !it.is_empty())
                    .map(|it| format!("“{}”", it.replace('\n', " "))),
            )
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
