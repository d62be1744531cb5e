//! Judges a class's attempts, or finds them in the cache, and decides which count.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::class::{Class, Program, Student};
use super::marks::{Attempt, Column, Grades, Mark, Marks, Status};
use super::output::feedback::{Pages, Section};
use crate::base::cache::{Key, Stage};
use crate::base::verdict::{Score, Verdict};
use crate::judge::{Judge, Judgement, Options};
use crate::problem::Source;

const CACHE_SECTION: &str = "grades";

/// Which of several attempts counts.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Counting {
    Best,
    Last,
}

/// A problem that is ready to judge.
pub struct Task {
    judge: Judge,
    key: Key,
}

impl Task {
    pub async fn new(judge: Judge) -> Result<Self> {
        Ok(Self { key: judge.problem_key().await?, judge })
    }
}

/// Grades a class on some problems.
pub struct Grader {
    pub tasks: Vec<Task>,
    pub counting: Counting,
    /// A problem with no groups scores its share of tests passed.
    pub per_test: bool,
    pub feedback: Option<Pages>,
    /// How many students are graded at once.
    pub width: usize,
}

struct Counts<'a> {
    judged: AtomicUsize,
    cached: AtomicUsize,
    under_way: AtomicUsize,
    on_attempt: &'a (dyn Fn() + Sync),
}

impl Grader {
    /// Keeps only each student's marks, so memory does not grow with the tests or their output.
    pub async fn grade(
        &self,
        name: &str,
        class: &Class,
        on_attempt: &(dyn Fn() + Sync),
    ) -> Result<Grades> {
        let counts =
            &Counts { judged: 0.into(), cached: 0.into(), under_way: 0.into(), on_attempt };
        let mut students: Vec<(usize, Marks)> =
            stream::iter(class.students.iter().enumerate())
                .map(|(at, student)| async move {
                    anyhow::Ok((at, self.marks(at, student, counts).await?))
                })
                .buffer_unordered(self.width)
                .try_collect()
                .await?;
        students.sort_by_key(|(at, _)| *at);
        let column = |Task { judge, .. }: &Task| Column {
            id: judge.problem.name.clone(),
            title: judge.problem.title.clone(),
            max_score: judge.problem.scoring.max_score(),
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

    async fn marks(&self, at: usize, student: &Student, counts: &Counts<'_>) -> Result<Marks> {
        let (mut results, mut sections) = (Vec::new(), Vec::new());
        for (task, programs) in self.tasks.iter().zip(&student.work) {
            let mut attempts = Vec::new();
            for program in programs {
                attempts.push(self.attempt(task, program, counts).await);
                (counts.on_attempt)();
            }
            let (attempt, judgement) = match self.counted(&attempts) {
                Some(counted) => attempts.remove(counted),
                None => {
                    (Attempt { message: "no file was found".into(), ..Attempt::default() }, None)
                }
            };
            let problem = &task.judge.problem;
            let other_attempts = attempts.into_iter().map(|(attempt, _)| attempt).collect();
            results.push(Mark { problem: problem.name.clone(), attempt, other_attempts });
            sections.push(Section { problem, judgement });
        }
        let marks = Marks {
            name: student.name.clone(),
            id: student.id.clone(),
            late: student.late,
            total: Marks::total_of(&results),
            results,
            skipped: student.skipped.len(),
        };
        if let Some(pages) = &self.feedback {
            pages.write(at, &marks, &sections, &student.skipped)?;
        }
        Ok(marks)
    }

    /// An attempt that was not judged may be the best, unless another has every point.
    fn counted(&self, attempts: &[(Attempt, Option<Judgement>)]) -> Option<usize> {
        let merit = |&at: &usize| {
            let (attempt, judgement) = &attempts[at];
            let is_full = judgement.as_ref().is_some_and(|it| it.score >= it.max_score);
            (is_full, attempt.status == Status::Unjudged, attempt.score, attempt.passed)
        };
        match self.counting {
            Counting::Best => (0..attempts.len()).max_by_key(merit),
            Counting::Last => attempts.len().checked_sub(1),
        }
    }

    async fn attempt(
        &self,
        task: &Task,
        program: &Program,
        counts: &Counts<'_>,
    ) -> (Attempt, Option<Judgement>) {
        let attempt = Attempt { file: Some(program.main.shown.clone()), ..Attempt::default() };
        let unjudged = |message| Attempt { status: Status::Unjudged, message, ..attempt.clone() };
        let judgement = match judge(task, program, counts).await {
            Ok(judgement) => judgement,
            Err(error) => return (unjudged(format!("{error:#}")), None),
        };
        if let Some(fault) = fault(&judgement) {
            let verdict = Some(Verdict::JudgeError);
            return (Attempt { verdict, ..unjudged(format!("JE: {fault}")) }, None);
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
        let score = match self.per_test && task.judge.problem.scoring.is_pass_fail() {
            true => Score::new(percent(passed, tests)),
            false => judgement.score,
        };
        let attempt = Attempt {
            status: Status::Judged,
            language: Some(judgement.language.clone()),
            verdict: Some(judgement.verdict),
            score: Some(score),
            passed,
            tests,
            message: judgement.message.chars().take(500).collect(),
            ..attempt
        };
        (attempt, Some(judgement))
    }
}

/// A judge error on any test puts the score in doubt, even after a failure of the student's own.
fn fault(judgement: &Judgement) -> Option<&str> {
    let test = judgement.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
    let whole = (judgement.verdict == Verdict::JudgeError).then_some(&*judgement.message);
    whole.or(test.map(|test| &*test.message))
}

async fn judge(
    Task { judge, key }: &Task,
    program: &Program,
    counts: &Counts<'_>,
) -> Result<Judgement> {
    let (source, _staged) = source(judge, program)?;
    let cache = judge.context.cache();
    let solution = match judge.problem.mode.is_submit_answer() {
        true => Key::of(&fs::read(&source.path)?),
        false => judge.solution_key(&source).await?,
    };
    // Error messages quote the file's name, which must not reach a classmate with the same code.
    let key = Key::of(&(key, solution, source.file_name()));
    let _claim = cache.claim(key).await;
    if let Some(judgement) = cache.load(CACHE_SECTION, key) {
        counts.cached.fetch_add(1, Relaxed);
        return Ok(judgement);
    }
    // A lone late submission gets every core, and in a full class each gets one.
    let sharers = counts.under_way.fetch_add(1, Relaxed) + 1;
    let workers = Some(judge.context.jobs.div_ceil(sharers));
    let options = Options { all_tests: true, workers, ..Options::default() };
    let judgement = judge.judge(&source, &options, &|_| ()).await;
    counts.under_way.fetch_sub(1, Relaxed);
    let judgement = judgement?;
    counts.judged.fetch_add(1, Relaxed);
    if fault(&judgement).is_none() {
        cache.save(CACHE_SECTION, key, &judgement)?;
    }
    Ok(judgement)
}

/// A program of several files is copied to a folder that holds nothing else.
fn source(judge: &Judge, program: &Program) -> Result<(Source, Option<Stage>)> {
    if program.parts.is_empty() {
        return Ok((Source::submission(&program.main.path), None));
    }
    let stage = judge.context.cache().stage()?;
    let folder = stage.path().join(&program.main.name);
    fs::create_dir(&folder)?;
    for file in program.files() {
        let copy = folder.join(program.place(file));
        fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
        fs::copy(&file.path, copy).with_context(|| format!("cannot read {}", file.shown))?;
    }
    let language = judge.context.languages().of_file(&program.main.own)?.id.clone();
    let entry = Some(program.place(&program.main).to_string_lossy().into_owned());
    Ok((
        Source {
            language: Some(language),
            is_language_usual: true,
            entry,
            ..Source::submission(folder)
        },
        Some(stage),
    ))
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
