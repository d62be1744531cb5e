//! Turns each student's attempts into marks, and decides which count.

use std::sync::atomic::Ordering::Relaxed;

use futures_util::{StreamExt, stream};
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::Judgement;

use super::class::{Class, Doubt, Student, StudentProgram};
use super::marks::{AttemptStatus, FailedTests, GradedAttempt, Grades, Mark, Marks, ProblemColumn};
use super::mistakes::Mistake;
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
    /// Marks keep what went wrong, for the teacher's page.
    pub keeps_failures: bool,
    /// How many students are graded at once.
    pub width: usize,
    pub on_attempt: &'a (dyn Fn() + Sync),
}

struct JudgedAttempt<'a> {
    attempt: GradedAttempt,
    judgement: Option<Judgement>,
    program: &'a StudentProgram,
}

impl Grader<'_> {
    /// Keeps only each student's marks, so memory does not grow with the tests or their output.
    pub async fn grade(&self, name: &str, class: &Class) -> Grades {
        let (all, again) = (&JudgingCounts::default(), &JudgingCounts::default());
        for (at, task) in self.tasks.iter().enumerate() {
            let programs = class.students.iter().flat_map(|it| &it.work[at]);
            task.find_best(programs, self.width, all).await;
        }
        // Where the best had to be found first, every result is in the cache by now.
        let counts = &|task: &GradedProblem| if task.has_objective() { again } else { all };
        let has_roster = class.students.iter().any(|it| it.identity.roster_row.is_some());
        let mut students: Vec<(usize, Marks)> = stream::iter(class.students.iter().enumerate())
            .map(|(at, student)| async move { (at, self.marks(student, has_roster, counts).await) })
            .buffer_unordered(self.width)
            .collect()
            .await;
        students.sort_by_key(|(at, _)| *at);
        let column = |task: &GradedProblem| ProblemColumn {
            id: task.problem().name.clone(),
            title: task.problem().title.clone(),
            max_score: task.max_score,
            new_tests: None,
            lenient_checker: task.problem().checker.with_prompts_in_a_spec(),
        };
        let skipped = class.students.iter().flat_map(|student| &student.skipped);
        Grades {
            name: name.into(),
            problems: self.tasks.iter().map(column).collect(),
            students: students.into_iter().map(|(_, marks)| marks).collect(),
            skipped: skipped.chain(&class.skipped).cloned().collect(),
            similar: None,
            judged: all.judged.load(Relaxed),
            cached: all.cached.load(Relaxed),
        }
    }

    async fn marks<'c>(
        &self,
        student: &Student,
        has_roster: bool,
        counts: &impl Fn(&GradedProblem) -> &'c JudgingCounts,
    ) -> Marks {
        let mut results = Vec::new();
        for (problem, task) in self.tasks.iter().enumerate() {
            let mut attempts = Vec::new();
            for program in &student.work[problem] {
                let (attempt, judgement) = self.attempt(task, program, counts(task)).await;
                attempts.push(
                    match self.likelier_problem(&attempt, program, student, problem).await {
                        Some(other) => JudgedAttempt {
                            attempt: misplaced(attempt, other),
                            judgement: None,
                            program,
                        },
                        None => JudgedAttempt { attempt, judgement, program },
                    },
                );
                (self.on_attempt)();
            }
            let counted = self.counted(&attempts, student, problem);
            let (attempt, judgement) = match &counted {
                Ok(at) => {
                    let JudgedAttempt { attempt, judgement, .. } = attempts.remove(*at);
                    (attempt, judgement)
                }
                Err(unscored) => ((**unscored).clone(), None),
            };
            results.push(Mark {
                problem: task.problem().name.clone(),
                attempt,
                other_attempts: attempts.into_iter().map(|it| it.attempt).collect(),
                mistake: judgement.as_ref().and_then(Mistake::of),
                counted: counted.ok(),
                failures: judgement.as_ref().filter(|_| self.keeps_failures).map(FailedTests::of),
                ..Mark::default()
            });
        }
        let programs = || student.work.iter().flatten();
        Marks {
            name: student.name.clone(),
            id: student.identity.id.clone(),
            roster_name: student.identity.roster_name.clone(),
            on_roster: has_roster.then_some(student.identity.roster_row.is_some()),
            roster_row: student.identity.roster_row,
            team: student.identity.team.clone(),
            late: results.iter().any(|mark| mark.attempt.days_late > 0)
                || student.is_marked_late && programs().all(|it| it.submitted.is_none()),
            total: Marks::total_of(&results),
            results,
            skipped: student.skipped.len(),
            ..Marks::default()
        }
    }

    /// Where a guess at the problem is not borne out, the one whose samples the program passes.
    async fn likelier_problem(
        &self,
        attempt: &GradedAttempt,
        program: &StudentProgram,
        student: &Student,
        problem: usize,
    ) -> Option<String> {
        let is_open =
            |&at: &usize| at != problem && student.work[at].iter().all(|it| it.is_guess());
        let others: Vec<usize> = (0..self.tasks.len()).filter(is_open).collect();
        let has_failed = attempt.status == AttemptStatus::Judged && !attempt.is_accepted();
        if !program.is_guess()
            || !has_failed
            || others.is_empty()
            || self.tasks[problem].passes_samples(program).await
        {
            return None;
        }
        suggestions::only_match(others.into_iter().map(|at| &self.tasks[at]), program).await
    }

    /// The position of the attempt that counts, or else why none does. What was not judged, or not
    /// looked at, may be the best unless an attempt has every point.
    fn counted(
        &self,
        attempts: &[JudgedAttempt],
        student: &Student,
        problem: usize,
    ) -> Result<usize, Box<GradedAttempt>> {
        let is_full =
            |attempt: &GradedAttempt| attempt.score >= Some(self.tasks[problem].max_score);
        let merit = |&at: &usize| {
            let attempt = &attempts[at].attempt;
            (
                is_full(attempt),
                attempt.status == AttemptStatus::Unjudged,
                attempt.score,
                attempt.passed,
            )
        };
        let counted = match self.counting {
            CountedAttempt::Best => (0..attempts.len()).max_by_key(merit),
            // Where nothing records which came last, the student has the benefit of the doubt.
            CountedAttempt::Last => {
                (0..attempts.len()).max_by_key(|at| (attempts[*at].program.main.order(), merit(at)))
            }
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
            Err(GradedAttempt { status, file, message, ..GradedAttempt::default() }.into())
        };
        match (counted, dropped) {
            (Some(at), _) if dropped.is_none() || earned_all(&attempts[at].attempt) => Ok(at),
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
    ) -> (GradedAttempt, Option<Judgement>) {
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

fn misplaced(
    GradedAttempt { file, submitted, days_late, .. }: GradedAttempt,
    other: String,
) -> GradedAttempt {
    GradedAttempt {
        status: AttemptStatus::Unjudged,
        message: format!(
            "its problem is a guess, and it passes the samples of {other}: say which with --map"
        ),
        suggested: Some(other),
        file,
        submitted,
        days_late,
        ..GradedAttempt::default()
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
