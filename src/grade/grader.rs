//! Turns each student's attempts into marks, and decides which count.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::Judgement;

use super::class::{Class, Doubt, Student, StudentProgram};
use super::marks::{AttemptStatus, FailedTests, GradedAttempt, Grades, Mark, Marks, ProblemColumn};
use super::output::feedback::{Pages, Section};
use super::task::{GradedProblem, JudgingCounts, fault};
use super::{LatePenalty, suggestions};

/// Which of several attempts counts.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CountedAttempt {
    Best,
    Last,
}

/// Grades a class on some problems.
pub struct Grader<'a> {
    pub tasks: &'a [GradedProblem],
    pub counting: CountedAttempt,
    /// A problem with no groups scores its share of tests passed.
    pub per_test: bool,
    pub penalty: LatePenalty,
    pub feedback: Option<&'a Pages>,
    /// Marks keep what went wrong, for the teacher's page.
    pub keeps_failures: bool,
    /// How many students are graded at once.
    pub width: usize,
    pub on_attempt: &'a (dyn Fn() + Sync),
}

type JudgedAttempt = (GradedAttempt, Option<Judgement>);

impl Grader<'_> {
    /// Keeps only each student's marks, so memory does not grow with the tests or their output.
    pub async fn grade(&self, name: &str, class: &Class) -> Result<Grades> {
        let counts = &JudgingCounts::default();
        let has_roster = class.students.iter().any(|it| it.identity.roster_row.is_some());
        let mut students: Vec<(usize, Marks)> = stream::iter(class.students.iter().enumerate())
            .map(|(at, student)| async move {
                anyhow::Ok((at, self.marks(at, student, has_roster, counts).await?))
            })
            .buffer_unordered(self.width)
            .try_collect()
            .await?;
        students.sort_by_key(|(at, _)| *at);
        let column = |task: &GradedProblem| ProblemColumn {
            id: task.problem().name.clone(),
            title: task.problem().title.clone(),
            max_score: task.max_score,
        };
        let skipped = class.students.iter().flat_map(|student| &student.skipped);
        Ok(Grades {
            name: name.into(),
            problems: self.tasks.iter().map(column).collect(),
            students: students.into_iter().map(|(_, marks)| marks).collect(),
            skipped: skipped.chain(&class.skipped).cloned().collect(),
            similar: None,
            judged: counts.judged.load(Relaxed),
            cached: counts.cached.load(Relaxed),
        })
    }

    async fn marks(
        &self,
        at: usize,
        student: &Student,
        has_roster: bool,
        counts: &JudgingCounts,
    ) -> Result<Marks> {
        let (mut results, mut sections) = (Vec::new(), Vec::new());
        for (problem, task) in self.tasks.iter().enumerate() {
            let mut attempts = Vec::new();
            for program in &student.work[problem] {
                let (mut attempt, judgement) = self.attempt(task, program, counts).await;
                if program.is_guess
                    && attempt.status == AttemptStatus::Judged
                    && attempt.passed == 0
                {
                    let missing =
                        self.tasks.iter().zip(&student.work).filter(|(_, it)| it.is_empty());
                    attempt.suggested =
                        suggestions::only_match(missing.map(|it| it.0), program).await;
                }
                attempts.push((attempt, judgement));
                (self.on_attempt)();
            }
            let (attempt, judgement) = self.take_counted(&mut attempts, student, problem);
            results.push(Mark {
                problem: task.problem().name.clone(),
                attempt,
                other_attempts: attempts.into_iter().map(|(attempt, _)| attempt).collect(),
                failures: judgement.as_ref().filter(|_| self.keeps_failures).map(FailedTests::of),
            });
            sections.push(Section { task, judgement });
        }
        let programs = || student.work.iter().flatten();
        let marks = Marks {
            name: student.name.clone(),
            id: student.identity.id.clone(),
            roster_name: student.identity.roster_name.clone(),
            on_roster: has_roster.then_some(student.identity.roster_row.is_some()),
            roster_row: student.identity.roster_row,
            late: results.iter().any(|mark| mark.attempt.days_late > 0)
                || student.is_marked_late && programs().all(|it| it.submitted.is_none()),
            total: Marks::total_of(&results),
            results,
            skipped: student.skipped.len(),
        };
        if let Some(pages) = self.feedback {
            pages.write(at, &marks, &sections, &student.skipped)?;
        }
        Ok(marks)
    }

    /// What was not judged, or not looked at, may be the best unless an attempt has every point.
    fn take_counted(
        &self,
        attempts: &mut Vec<JudgedAttempt>,
        student: &Student,
        problem: usize,
    ) -> JudgedAttempt {
        let is_full =
            |attempt: &GradedAttempt| attempt.score >= Some(self.tasks[problem].max_score);
        let merit = |&at: &usize| {
            let attempt = &attempts[at].0;
            (
                is_full(attempt),
                attempt.status == AttemptStatus::Unjudged,
                attempt.score,
                attempt.passed,
            )
        };
        let counted = match self.counting {
            CountedAttempt::Best => (0..attempts.len()).max_by_key(merit),
            CountedAttempt::Last => attempts.len().checked_sub(1),
        };
        let dropped = student.skipped.iter().find(|it| match it.doubt {
            Some(Doubt::Every) => true,
            Some(Doubt::Problem(at)) => at == problem,
            Some(Doubt::Earlier(at)) => at == problem && self.counting == CountedAttempt::Best,
            None => false,
        });
        let earned_all = |it: &GradedAttempt| {
            it.score_on_time.or(it.score) >= Some(self.tasks[problem].max_score)
        };
        let unscored = |status, file, message| {
            (GradedAttempt { status, file, message, ..GradedAttempt::default() }, None)
        };
        match (counted, dropped) {
            (Some(at), _) if dropped.is_none() || earned_all(&attempts[at].0) => {
                attempts.remove(at)
            }
            (_, Some(it)) => {
                unscored(AttemptStatus::Unjudged, Some(it.file.clone()), it.reason.clone())
            }
            _ => unscored(AttemptStatus::Missing, None, "no file was found".into()),
        }
    }

    async fn attempt(
        &self,
        task: &GradedProblem,
        program: &StudentProgram,
        counts: &JudgingCounts,
    ) -> JudgedAttempt {
        let attempt = GradedAttempt {
            file: Some(program.main.shown.clone()),
            submitted: program.submitted,
            days_late: program.days_late,
            ..GradedAttempt::default()
        };
        let unjudged =
            |message| GradedAttempt { status: AttemptStatus::Unjudged, message, ..attempt.clone() };
        let judgement = match task.judge(program, counts).await {
            Ok(judgement) => judgement,
            Err(error) => return (unjudged(format!("{error:#}")), None),
        };
        if let Some(fault) = fault(&judgement) {
            let verdict = Some(Verdict::JudgeError);
            return (GradedAttempt { verdict, ..unjudged(format!("JE: {fault}")) }, None);
        }
        let (passed, tests) = (judgement.passed(), judgement.tests.len());
        let never_ran = matches!(judgement.verdict, Verdict::CompileError | Verdict::RunTimeError);
        if let Some(file) = program.left_out.as_ref().filter(|_| never_ran && passed == 0) {
            let verdict = judgement.verdict;
            let advice = "move it beside the program and import it, or remove it";
            return (
                unjudged(format!("{verdict} without {file}, which it may need: {advice}")),
                None,
            );
        }
        let earned = task.in_points(match self.per_test && task.problem().scoring.is_pass_fail() {
            true => Score::new(percent(passed, tests)),
            false => judgement.score,
        });
        let attempt = GradedAttempt {
            status: AttemptStatus::Judged,
            language: Some(judgement.language.clone()),
            verdict: Some(judgement.verdict),
            score: Some(self.penalty.applied(earned, program.days_late)),
            score_on_time: (program.days_late > 0).then_some(earned),
            passed,
            tests,
            message: judgement.message.chars().take(500).collect(),
            ..attempt
        };
        (attempt, Some(judgement))
    }
}

/// To two decimals. Rounding never gives full marks.
fn percent(passed: usize, tests: usize) -> f64 {
    let hundredths = (10_000 * passed + tests / 2) / tests;
    hundredths.min(if passed < tests { 9_999 } else { 10_000 }) as f64 / 100.0
}

#[test]
fn a_share_of_the_tests_is_rounded_to_the_nearest() {
    assert_eq!(
        [(1, 6), (1, 3), (6, 6), (99_999, 100_000)].map(|(passed, tests)| percent(passed, tests)),
        [16.67, 33.33, 100.0, 99.99]
    );
}
