//! Judges a student's program on one problem, or finds the result in the cache.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use sprague_base::cache::{Key, Stage};
use sprague_base::printable::printable_line;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::relative::{BestKnown, TestValues};
use sprague_judge::{Judge, Judgement, Options, test_named_by};
use sprague_problem::{Problem, Source};

use super::class::{ProblemNames, StudentFile, StudentProgram};

const CACHE_SECTION: &str = "grades";
/// How many tests stand in for the samples of a problem that has none.
const FIRST_TESTS: usize = 3;

/// A problem that is ready to judge.
pub struct GradedProblem {
    pub(crate) judge: Arc<Judge>,
    key: Key,
    /// Of the whole class, where the problem has an objective.
    best: OnceLock<BestKnown>,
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
        Ok(Self {
            key: judge.problem_key().await?,
            judge: judge.into(),
            best: OnceLock::new(),
            max_score,
        })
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
        let options = Options { all_tests: true, ..Options::default() };
        let mut judgement = self.run(program, options, counts).await?;
        if let Some(best) = self.best.get() {
            best.rescale(&self.problem().scoring, &mut judgement);
        }
        Ok(judgement)
    }

    pub fn has_objective(&self) -> bool {
        self.problem().scoring.objective().is_some()
    }

    /// Under an objective, judges everyone, so that later scores are against the best of them all.
    pub async fn find_best(
        &self,
        programs: impl Iterator<Item = &StudentProgram>,
        width: usize,
        counts: &JudgingCounts,
    ) {
        let Some(mut best) = BestKnown::new(&self.problem().scoring) else { return };
        let mut judged =
            stream::iter(programs).map(|it| self.judge(it, counts)).buffer_unordered(width);
        while let Some(judgement) = judged.next().await {
            // One that cannot be judged is reported when it is marked.
            judgement.ok().and_then(|it| TestValues::of(&it)).iter().for_each(|it| best.add(it));
        }
        self.best.get_or_init(|| best);
    }

    /// It can be read for as long as the stage is kept.
    pub fn source(&self, program: &StudentProgram) -> Result<(Source, Option<Stage>)> {
        source(&self.judge, program)
    }

    pub async fn passes_samples(&self, program: &StudentProgram) -> bool {
        if program.main.is_output != self.problem().mode.is_submit_answer() {
            return false;
        }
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
        let (source, staged) = source_named(judge, program, &common_name(program))?;
        let cache = judge.context.cache();
        let key = Key::of(&(self.key, judge.solution_key(&source).await?, &options.only));
        let _claim = cache.claim(key).await;
        if let Some(judgement) = cache.load(CACHE_SECTION, key) {
            counts.cached.fetch_add(1, Relaxed);
            return Ok(with_own_name(judgement, program));
        }
        let (source, _staged) = match staged {
            Some(_) => (source, staged),
            None => copied(judge, program)?,
        };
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
        Ok(with_own_name(judgement, program))
    }
}

/// Messages quote a program's name. So it is judged under one that is the same for all who have
/// that program, and no classmate's name is in the cached result.
fn common_name(program: &StudentProgram) -> String {
    let ending = Path::new(&program.main.name).extension().unwrap_or_default();
    format!("your-file.{}", ending.display())
}

/// `text` as it reads for this student.
pub fn with_name_of(program: &StudentProgram, text: &str) -> String {
    text.replace(&common_name(program), &printable_line(&program.main.name))
}

fn with_own_name(mut judgement: Judgement, program: &StudentProgram) -> Judgement {
    let rename = |text: &mut String| *text = with_name_of(program, text);
    rename(&mut judgement.message);
    for test in &mut judgement.tests {
        rename(&mut test.message);
        test.evidence.iter_mut().for_each(|evidence| rename(&mut evidence.stderr));
    }
    judgement
}

/// A judge error on any test puts the score in doubt, even after a failure of the student's own.
pub fn fault(judgement: &Judgement) -> Option<&str> {
    let test = judgement.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
    let whole = (judgement.verdict == Verdict::JudgeError).then_some(&*judgement.message);
    whole.or(test.map(|test| &*test.message))
}

/// It can be read for as long as the stage is kept.
pub fn source(judge: &Judge, program: &StudentProgram) -> Result<(Source, Option<Stage>)> {
    source_named(judge, program, &program.main.name)
}

/// A lone source file stays where it is, and keeps its name.
fn source_named(
    judge: &Judge,
    program: &StudentProgram,
    name: &str,
) -> Result<(Source, Option<Stage>)> {
    match program.parts.is_empty() && !program.main.is_output {
        true => Ok((Source::submission(&program.main.path), None)),
        false => copied_as(judge, program, name),
    }
}

/// Under the name that is common to all who have the program.
pub fn copied(judge: &Judge, program: &StudentProgram) -> Result<(Source, Option<Stage>)> {
    copied_as(judge, program, &common_name(program))
}

/// A program of several files, or a set of outputs, goes in a folder that holds nothing else.
fn copied_as(
    judge: &Judge,
    program: &StudentProgram,
    name: &str,
) -> Result<(Source, Option<Stage>)> {
    let stage = judge.context.cache().stage()?;
    let top = stage.path().join(name);
    let copy = |file: &StudentFile, to: PathBuf| {
        fs::create_dir_all(to.parent().unwrap_or(&top))?;
        fs::copy(&file.path, to).with_context(|| format!("cannot read {}", file.shown)).map(drop)
    };
    let mut source = Source::submission(&top);
    if judge.problem.takes_several_outputs() {
        let names = ProblemNames::of(&judge.problem, None);
        let place = |file: &StudentFile| top.join(names.place_of_output(file));
        let test = |file: &StudentFile| test_named_by(&place(file), &judge.problem.tests);
        let mut answered: HashSet<usize> = program.files().filter_map(test).collect();
        let is_lacking = |file: &&StudentFile| test(file).is_some_and(|at| answered.insert(at));
        let mut files = program.files().chain(program.earlier.iter().filter(is_lacking));
        files.try_for_each(|file| copy(file, place(file)))?;
    } else if program.parts.is_empty() {
        copy(&program.main, top.clone())?;
    } else {
        program.files().try_for_each(|file| copy(file, top.join(program.place(file))))?;
        source.language = Some(judge.context.languages().of_file(&program.main.own)?.id.clone());
        source.is_language_usual = true;
        source.entry = Some(program.place(&program.main).to_string_lossy().into_owned());
    }
    Ok((source, Some(stage)))
}
