//! Judges a student's program on one problem, or finds the result in the cache.

use std::fs;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use sprague_base::cache::{Key, Stage};
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::{Judge, Judgement, Options};
use sprague_problem::{Problem, Source};

use super::class::StudentProgram;

const CACHE_SECTION: &str = "grades";
/// How many tests stand in for the samples of a problem that has none.
const FIRST_TESTS: usize = 3;

/// A problem that is ready to judge.
pub struct GradedProblem {
    judge: Judge,
    key: Key,
    /// What a full score is worth. The judge does not know it, so no cached result depends on it.
    pub max_score: Score,
}

/// How many programs were judged, were found in the cache, and are being judged.
#[derive(Default)]
pub struct JudgingCounts {
    pub judged: AtomicUsize,
    pub cached: AtomicUsize,
    under_way: AtomicUsize,
}

impl GradedProblem {
    pub async fn new(judge: Judge, max_score: Score) -> Result<Self> {
        Ok(Self { key: judge.problem_key().await?, judge, max_score })
    }

    pub fn problem(&self) -> &Problem {
        &self.judge.problem
    }

    /// One of the problem's own scores, in the assignment's points.
    pub fn in_points(&self, score: Score) -> Score {
        score.rescaled(self.problem().scoring.max_score(), self.max_score)
    }

    pub async fn judge(
        &self,
        program: &StudentProgram,
        counts: &JudgingCounts,
    ) -> Result<Judgement> {
        self.run(program, Options { all_tests: true, ..Options::default() }, counts).await
    }

    /// It can be read for as long as the stage is kept.
    pub fn source(&self, program: &StudentProgram) -> Result<(Source, Option<Stage>)> {
        source(&self.judge, program)
    }

    pub async fn passes_samples(&self, program: &StudentProgram) -> bool {
        let samples = Options::samples(self.problem()).only.filter(|it| !it.is_empty());
        let first = || (0..self.problem().tests.len().min(FIRST_TESTS)).collect();
        let options = Options { only: Some(samples.unwrap_or_else(first)), ..Options::default() };
        let judged = self.run(program, options, &JudgingCounts::default()).await;
        judged.is_ok_and(|it| it.verdict.is_accepted())
    }

    async fn run(
        &self,
        program: &StudentProgram,
        options: Options,
        counts: &JudgingCounts,
    ) -> Result<Judgement> {
        let judge = &self.judge;
        let (source, _staged) = source(judge, program)?;
        let cache = judge.context.cache();
        let solution = match judge.problem.mode.is_submit_answer() {
            true => Key::of(&fs::read(&source.path)?),
            false => judge.solution_key(&source).await?,
        };
        // Error messages quote the file's name, which must not reach a classmate with the same code.
        let key = Key::of(&(self.key, solution, source.file_name(), &options.only));
        let _claim = cache.claim(key).await;
        if let Some(judgement) = cache.load(CACHE_SECTION, key) {
            counts.cached.fetch_add(1, Relaxed);
            return Ok(judgement);
        }
        // A lone late submission gets every core, and in a full class each gets one.
        let sharers = counts.under_way.fetch_add(1, Relaxed) + 1;
        let workers = Some(judge.context.jobs.div_ceil(sharers));
        let judgement = judge.judge(&source, &Options { workers, ..options }, &|_| ()).await;
        counts.under_way.fetch_sub(1, Relaxed);
        let judgement = judgement?;
        counts.judged.fetch_add(1, Relaxed);
        if fault(&judgement).is_none() {
            cache.save(CACHE_SECTION, key, &judgement)?;
        }
        Ok(judgement)
    }
}

/// A judge error on any test puts the score in doubt, even after a failure of the student's own.
pub fn fault(judgement: &Judgement) -> Option<&str> {
    let test = judgement.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
    let whole = (judgement.verdict == Verdict::JudgeError).then_some(&*judgement.message);
    whole.or(test.map(|test| &*test.message))
}

/// A program of several files is copied to a folder that holds nothing else.
fn source(judge: &Judge, program: &StudentProgram) -> Result<(Source, Option<Stage>)> {
    if program.parts.is_empty() {
        return Ok((Source::submission(&program.main.path), None));
    }
    let stage = judge.context.cache().stage()?;
    let folder = stage.path().join(program.main.name());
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
