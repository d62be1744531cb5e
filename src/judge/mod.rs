//! A problem and a solution in; a stream of events and a result out. Nothing here prints.

mod assess;
pub mod build;
pub mod check;
mod context;
mod debug;
mod digest;
pub mod driver;
pub mod expectation;
mod fingerprint;
mod inference;
mod interact;
pub mod language;
mod named_files;
mod play;
mod problem_programs;
pub mod program;
mod result;
mod schedule;
mod score;
mod submitted;
mod test_runner;
mod trial;
pub mod view;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use tokio::sync::Mutex;

pub use context::JudgeContext;
pub use play::play;
pub use problem_programs::ProblemPrograms;
pub use result::{Event, Evidence, Finding, GroupResult, Judgement, TestResult};
pub use test_runner::TestRunner;
pub use trial::Trial;

use crate::base::cache::Key;
use crate::base::verdict::{Score, Verdict};
use crate::judge::build::{Built, CompileError, Profile, Sources};
use crate::judge::language::MissingToolchain;
use crate::judge::program::Program;
use crate::problem::{Checker, Problem, Source};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Positions of the only tests to run and report. Such a run earns no group's points.
    pub only: Option<Vec<usize>>,
    /// Go on after a failure. A native spec's scored groups always do.
    pub all_tests: bool,
    /// The name of a test to start with. The verdict is still that of the test order.
    pub first: Option<String>,
    /// Run the failing test again with sanitizers.
    pub debug: bool,
    /// How many of its tests run at once. The default is all the jobs.
    pub workers: Option<usize>,
}

impl Options {
    pub fn samples(problem: &Problem) -> Self {
        let samples = problem.tests.iter().enumerate().filter(|(_, test)| test.sample);
        Self { only: Some(samples.map(|(index, _)| index).collect()), ..Self::default() }
    }
}

/// One of the problem's own programs failed: a judge error for every solution.
#[derive(Debug)]
pub struct BrokenProblem(pub String);

impl fmt::Display for BrokenProblem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "JE: {}", self.0)
    }
}

impl std::error::Error for BrokenProblem {}

pub struct Judge {
    pub context: Arc<JudgeContext>,
    pub problem: Problem,
    /// The problem's own programs, read once so that all tests see the same ones.
    sources: Mutex<HashMap<Source, Arc<Sources>>>,
    built: Mutex<HashMap<Source, Built>>,
}

impl Judge {
    /// A judge that has checked nothing yet. Most callers want `prepare`.
    pub fn new(context: Arc<JudgeContext>, problem: Problem) -> Self {
        Self { context, problem, sources: Mutex::default(), built: Mutex::default() }
    }

    /// Builds the checker, holds the samples against the reference, and settles the time limit.
    pub async fn prepare(context: Arc<JudgeContext>, problem: Problem) -> Result<Self> {
        let judge = Self::new(context, problem);
        judge.check_itself().await.map_err(|error| match error.is::<MissingToolchain>() {
            true => error,
            false => BrokenProblem(format!("{error:#}")).into(),
        })?;
        judge.with_time_limit().await
    }

    /// Infers the time limit, if the problem states none.
    pub async fn with_time_limit(mut self) -> Result<Self> {
        inference::settle(&mut self).await?;
        Ok(self)
    }

    async fn check_itself(&self) -> Result<()> {
        let problem = &self.problem;
        if let Checker::Program(checker) = &problem.checker {
            self.problem_program(&checker.source, "checker").await?;
        }
        if let Some(interactor) = &problem.interactor {
            self.problem_program(&interactor.source, "interactor").await?;
        }
        let mut programs = ProblemPrograms::new(self);
        for sample in problem.samples().filter(|_| problem.check_samples) {
            if let Some(disagreement) = programs.disagreement(sample).await? {
                return Err(anyhow!(disagreement));
            }
        }
        Ok(())
    }

    /// A solution that fails is a value. `Err` means that it could not be judged at all.
    pub async fn judge(
        &self,
        source: &Source,
        options: &Options,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Judgement> {
        let all = || (0..self.problem.tests.len()).collect();
        let chosen: Vec<usize> = options.only.clone().unwrap_or_else(all);
        if self.problem.submit_answer {
            let tests = submitted::check(self, source, &chosen, on_event).await?;
            return self.conclude(source, "text", options, tests).await;
        }
        let sources = self.sources(source)?;
        let toolchain = self.context.builder.toolchains(&sources.language).await?[0].title();
        on_event(Event::Building { toolchain });
        let program = match self.build(&sources).await? {
            Ok(program) => program,
            Err(CompileError(message)) => {
                let skipped = self.unjudged(source, &chosen, Verdict::CompileError, message);
                return Ok(Judgement { language: sources.language, ..skipped });
            }
        };
        on_event(Event::Testing { total: chosen.len() });
        let mut tests = schedule::run(self, &program, &chosen, options, on_event).await?;
        let failure = tests.iter_mut().zip(&chosen).find(|(test, _)| test.verdict.is_failure());
        if let Some((result, &index)) = failure.filter(|_| options.debug)
            && let Some(evidence) = &mut result.evidence
        {
            evidence.debug = Some(debug::rerun(self, &sources, &self.problem.tests[index]).await?);
        }
        self.conclude(source, &sources.language, options, tests).await
    }

    /// The judgement of a solution that never got as far as a test.
    fn unjudged(
        &self,
        source: &Source,
        chosen: &[usize],
        verdict: Verdict,
        message: String,
    ) -> Judgement {
        let skip = |&index: &usize| TestResult::skipped(&self.problem.tests[index].name);
        let tests = chosen.iter().map(skip).collect();
        Judgement { tests, ..Judgement::unjudged(source, &self.problem, verdict, message) }
    }

    async fn conclude(
        &self,
        source: &Source,
        language: &str,
        options: &Options,
        tests: Vec<TestResult>,
    ) -> Result<Judgement> {
        let failure = tests.iter().find(|test| test.verdict.is_failure());
        let (verdict, message) = failure.map_or((Verdict::Accepted, String::new()), |test| {
            (test.verdict, test.message.clone())
        });
        let mut judgement = Judgement {
            language: language.to_owned(),
            tests,
            ..Judgement::unjudged(source, &self.problem, verdict, message)
        };
        if self.problem.scoring.is_pass_fail() {
            judgement.score = if verdict.is_accepted() { Score::FULL } else { Score::ZERO };
        } else if options.only.is_none() {
            score::add_up(self, &mut judgement).await?;
        }
        Ok(judgement)
    }

    /// A solution's files, with all that the problem adds to them.
    pub fn sources(&self, source: &Source) -> Result<Sources> {
        let included = |id: &str| {
            let folders = &self.problem.included;
            let of = |key: Option<&str>| folders.iter().find(|(own, _)| own.as_deref() == key);
            of(Some(id)).or(of(None)).map(|(_, folder)| folder.clone())
        };
        let languages = &self.context.builder.languages;
        let mut source = self.problem.as_filed(source).clone();
        if source.substitutions.is_empty() && !self.problem.included.is_empty() {
            source.substitutions = self.problem.substitutions.clone();
        }
        let mut sources = Sources::load(&source, languages, included)?;
        if let Some(signature) = &self.problem.function {
            sources.wrap(signature, languages.named(&sources.language)?)?;
        }
        Ok(sources)
    }

    pub async fn build(&self, sources: &Sources) -> Result<Built> {
        let _slot = self.context.slot().await;
        self.context.builder.build(sources, Profile::Judging).await
    }

    async fn program_sources(&self, source: &Source) -> Result<Arc<Sources>> {
        let mut known = self.sources.lock().await;
        if !known.contains_key(source) {
            let sources = match self.problem.reference.as_ref() == Some(source) {
                true => self.sources(source)?,
                false => Sources::load(source, &self.context.builder.languages, |_| None)?,
            };
            known.insert(source.clone(), Arc::new(sources));
        }
        Ok(known[source].clone())
    }

    /// Changes with a problem program's source or its language's row, and needs no toolchain.
    async fn program_key(&self, source: &Source) -> Result<Key> {
        let sources = self.program_sources(source).await?;
        Ok(Key::of(&(sources.key(), self.context.builder.languages.named(&sources.language)?)))
    }

    /// One of the problem's own programs, built. `role` names it in an error.
    pub async fn problem_program(&self, source: &Source, role: &str) -> Result<Arc<Program>> {
        let sources = self.program_sources(source).await?;
        let mut built = self.built.lock().await;
        // The cache may be deleted under a judge that lives long.
        let gone = |known: &Built| known.as_ref().is_ok_and(|program| !program.dir.exists());
        if built.get(source).is_none_or(gone) {
            let result = self.context.builder.build(&sources, Profile::Judging).await;
            let needed = || format!("cannot build the {role} {}", sources.name);
            built.insert(source.clone(), result.with_context(needed)?);
        }
        built[source].clone().map_err(|CompileError(said)| {
            anyhow!("the {role} {} does not compile:\n{said}", sources.name)
        })
    }
}
