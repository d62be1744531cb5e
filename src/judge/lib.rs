//! A problem and a solution in; a stream of [`Event`]s and a [`Judgement`] out.
//!
//! A process has one [`JudgeContext`], and a [`Judge`] for each problem. [`Judge::judge`] has
//! [`build`] turn the solution into a [`Program`], by its row in [`language`]. Each job then takes
//! tests with a [`TestRunner`], whose [`ProblemPrograms`] make the input and the answer and
//! [`check`] the output. A solution that fails is a value; anything else is a [`JudgeError`].
//! Judging never prints: [`view`] draws its events and results.
//!
//! The crate that awaits an `async fn` compiles its body, and `cargo build` optimises this crate
//! but not its users. So what each test passes through returns a `BoxFuture`, and is never inlined.

mod admission;
pub mod build;
pub mod check;
mod context;
pub mod doctor;
pub mod driver;
mod error;
mod fingerprint;
pub mod game;
mod inference;
pub mod language;
mod problem_programs;
pub mod program;
mod result;
pub mod script;
pub mod stub;
mod testing;
pub mod view;
pub mod watch;

use std::collections::HashMap;
use std::sync::Arc;

use sprague_base::cache::Key;
use sprague_base::printable::printable;
use sprague_base::verdict::{Score, Verdict};
use sprague_problem::{Checker, Problem, Source};
use tokio::sync::Mutex;

use crate::build::{Built, CompileError, Profile, Sources};
pub use crate::context::JudgeContext;
pub use crate::error::JudgeError;
use crate::error::{Result, Tries};
pub use crate::problem_programs::ProblemPrograms;
use crate::program::Program;
use crate::result::score;
pub use crate::result::{
    Event, Evidence, Finding, GroupResult, Judgement, NearMiss, TestResult, expectation, relative,
};
pub use crate::testing::cases::GuessLayout;
pub use crate::testing::debug::blamed_line;
pub use crate::testing::play::{play, play_judge};
pub use crate::testing::runner::TestRunner;
pub use crate::testing::submitted::{
    EarlierOutput, OUTPUT_EXTENSIONS, Outputs, may_be_output, test_named_by,
};
pub use crate::testing::traceback::fold as fold_tracebacks;
pub use crate::testing::trial::Trial;
pub use crate::testing::unanswered::UnansweredRun;
use crate::testing::{explain, schedule, submitted};

/// Marks a problem's program that is only a start, as an imported interactor is.
const UNWRITTEN: &str = "TO BE FILLED IN: Sprague gives no verdict";

/// Which tests to run, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Positions of the only tests to run and report. Such a run earns no group's points.
    pub only: Option<Vec<usize>>,
    /// Run the tests that can no longer change the verdict or the score too.
    pub all_tests: bool,
    /// The name of a test to start with. The verdict is still that of the test order.
    pub first: Option<String>,
    /// Build with sanitizers and `LOCAL`, allow for their cost, and keep standard error.
    pub debug: bool,
    /// Look for the cause of the first failure, which may take another run.
    pub explain: bool,
    /// Find out which case of the failing test is wrong.
    pub find_case: Option<GuessLayout>,
    /// How many of its tests run at once. The default is all the jobs.
    pub workers: Option<usize>,
    /// By a test's position, the output that counts if the solution has none for it.
    pub earlier_outputs: HashMap<usize, EarlierOutput>,
}

impl Options {
    pub fn samples(problem: &Problem) -> Self {
        let samples = problem.tests.iter().enumerate().filter(|(_, test)| test.sample);
        Self { only: Some(samples.map(|(index, _)| index).collect()), ..Self::default() }
    }

    /// The positions of the tests to run.
    pub fn chosen(&self, problem: &Problem) -> Vec<usize> {
        self.only.clone().unwrap_or_else(|| (0..problem.tests.len()).collect())
    }
}

/// Judges solutions on one problem.
pub struct Judge {
    pub context: Arc<JudgeContext>,
    pub problem: Problem,
    /// The problem's own programs, read once so that all tests see the same ones.
    sources: Mutex<HashMap<Source, Arc<Sources>>>,
    /// Each has a lock of its own, so that several can be built at once.
    built: Mutex<HashMap<Source, Arc<Mutex<Option<Built>>>>>,
    /// The words that answer its first tests, for `checker: prompts`.
    answer_words: tokio::sync::OnceCell<Arc<check::AnswerWords>>,
    solved: game::Solved,
}

impl Judge {
    /// A judge that has checked nothing yet. Most callers want `prepare`.
    pub fn new(context: Arc<JudgeContext>, problem: Problem) -> Self {
        let (sources, built, answer_words, solved) = Default::default();
        Self { context, problem, sources, built, answer_words, solved }
    }

    /// Builds the checker, holds the samples against the reference, and settles the time limit.
    pub async fn prepare(context: Arc<JudgeContext>, problem: Problem) -> Result<Self> {
        let judge = Self::new(context, problem);
        let mut tries = Tries::default();
        loop {
            let checked = judge.check_itself().await;
            if !tries.allow_another(&checked) {
                break checked?;
            }
        }
        judge.settled().await
    }

    /// Chooses the checker and infers the time limit, where the problem states none.
    pub async fn settled(mut self) -> Result<Self> {
        self.settle_checker().await?;
        inference::settle(&mut self).await?;
        Ok(self)
    }

    async fn check_itself(&self) -> Result<()> {
        let problem = &self.problem;
        self.languages()?;
        self.flags("")?;
        if let Checker::Program(checker) = &problem.checker {
            self.problem_program(&checker.source, "checker").await?;
        }
        if let Some(interactor) = problem.mode.interactor() {
            self.problem_program(&interactor.source, problem.mode.interactor_role()).await?;
        }
        // Where a reference gives the answers, the rules decide no verdict.
        let has_say = problem.mode.is_bot() || problem.is_answered_by_solver();
        if let Some(game) = problem.game.as_ref().filter(|_| has_say) {
            self.problem_program(&game.rules, "rules program").await?;
            for opponent in &game.opponents {
                self.problem_program(opponent, "opponent").await?;
            }
        }
        let mut programs = ProblemPrograms::new(self);
        for sample in problem.samples().filter(|_| problem.check_samples) {
            if let Some(disagreement) = programs.disagreement(sample).await? {
                return Err(JudgeError::BrokenProblem(disagreement));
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
        if self.takes_as_outputs(source) {
            let tests = submitted::check(self, source, options, on_event).await?;
            return self.conclude(source, "text", options, tests).await;
        }
        let mut usual = self.sources(source)?;
        let settled = self.context.builder.settle_language(usual.clone()).await?;
        let is_moved = settled.language != usual.language;
        let judged = self.judge_sources(source, settled, options, on_event).await?;
        // The language that the problem prefers may lack a function that only a run looks up.
        if is_moved && judged.tests.iter().any(|test| test.verdict == Verdict::RunTimeError) {
            usual.preferred = None;
            let again = self.judge_sources(source, usual, options, on_event).await;
            let is_better = |again: &Judgement| {
                again.tests.iter().zip(&judged.tests).any(|(new, old)| {
                    old.verdict == Verdict::RunTimeError && new.verdict.is_accepted()
                })
            };
            return Ok(again.ok().filter(is_better).unwrap_or(judged));
        }
        Ok(judged)
    }

    async fn judge_sources(
        &self,
        source: &Source,
        sources: Sources,
        options: &Options,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Judgement> {
        let chosen = options.chosen(&self.problem);
        let toolchain = self.context.builder.toolchains_for(&sources).await?[0].title();
        on_event(Event::Building { toolchain });
        let built = match options.debug {
            true => self.build_for_debugging(&sources).await?,
            false => self.build(&sources).await?,
        };
        let program = match built {
            Ok(program) => program,
            Err(CompileError(message)) => {
                let skipped = self.unjudged(source, &chosen, Verdict::CompileError, message);
                return Ok(Judgement { language: sources.language, ..skipped });
            }
        };
        on_event(Event::Testing { total: chosen.len() });
        let mut tests = schedule::run(self, &program, &chosen, options, on_event).await?;
        let failure = tests.iter_mut().zip(&chosen).find(|(test, _)| test.verdict.is_failure());
        if let Some((failed @ TestResult { evidence: Some(_), .. }, &index)) = failure {
            let test = &self.problem.tests[index];
            if options.explain
                && let Err(error) = explain::add_causes(self, &program, test, failed).await
            {
                tracing::debug!("cannot explain the failure: {error:#}");
            }
            if let Some(guess_layout) = options.find_case
                && let Some(evidence) = &mut failed.evidence
                && evidence.mismatch.is_some()
            {
                let mut programs = ProblemPrograms::new(self);
                let input = programs.input(test).await?;
                let answer = programs.answer(test, &input).await?;
                self.find_case(
                    self.problem.grammar.as_deref(),
                    guess_layout,
                    &input,
                    &answer,
                    evidence,
                );
            }
        }
        self.note_language(&sources, &mut tests).await;
        self.conclude(source, &sources.language, options, tests).await
    }

    /// Says so where a solution ran out of time in a slower language than the limit was set for.
    async fn note_language(&self, sources: &Sources, tests: &mut [TestResult]) {
        let preferred = self
            .problem
            .preferred_language(&sources.language)
            .and_then(|id| self.context.languages().named(id).ok());
        let Some(preferred) = preferred else { return };
        for test in tests.iter_mut().filter(|test| test.verdict == Verdict::TimeLimit) {
            test.message += &format!(
                ". The limit may have been set for {}, which this did not run on",
                preferred.name
            );
            if self.context.builder.toolchains(preferred).await.is_err() {
                test.message += &format!(": {}", preferred.install);
            }
        }
    }

    /// As [`Self::judge`], with a failing machine as a `JE`, for whoever only shows the result.
    pub async fn judge_or_report(
        &self,
        source: &Source,
        options: &Options,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Judgement> {
        match self.judge(source, options, on_event).await {
            Err(error @ (JudgeError::Machine(_) | JudgeError::BrokenProblem(_))) => {
                let cause = printable(&error.cause());
                let unjudged = self.unjudged(
                    source,
                    &options.chosen(&self.problem),
                    Verdict::JudgeError,
                    cause,
                );
                let language =
                    self.sources(source).map(|sources| sources.language).unwrap_or_default();
                Ok(Judgement { language, ..unjudged })
            }
            judged => judged,
        }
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
        score::weigh(&self.problem.scoring, &mut judgement);
        Ok(judgement)
    }

    /// A solution's files, with all that the problem adds to them.
    pub fn sources(&self, source: &Source) -> Result<Sources> {
        let included = &self.problem.included;
        let languages = &self.context.builder.languages;
        let is_jurys = self.problem.is_jurys(source);
        let is_reference = self.problem.reference.as_ref() == Some(source);
        let folder = source.folder().filter(|_| source.is_own()).map(Into::into);
        let mut source = self.problem.as_filed(source).clone();
        if !is_jurys {
            self.choose_allowed_language(&mut source)?;
        }
        if source.substitutions.is_empty() && !included.folders.is_empty() {
            source.substitutions = included.substitutions.clone();
        }
        let load = || {
            let mut sources = Sources::load(&source, languages, |id| included.folder_for(id))?;
            sources.shown_folder = folder;
            if source.language.is_none() || source.is_language_usual {
                sources.preferred =
                    self.problem.preferred_language(&sources.language).map(Into::into);
            }
            let language = languages.named(&sources.language)?;
            sources.flags = self.flags(&language.id)?;
            if !is_jurys && let Some(reason) = self.inadmissible(&source, &sources.language)? {
                sources.refuse(reason);
            } else if !is_reference && let Some(reason) = self.forbidden_use(&sources, language) {
                sources.refuse(reason);
            } else if !sources.flags.is_empty() && sources.project.is_some() {
                sources.refuse("the problem's `flags` are not for Cargo: hand in one file".into());
            } else if let Some(signature) = self.problem.mode.signature() {
                sources.wrap(signature, language)?;
            }
            Ok(sources)
        };
        let mut sources = load().map_err(JudgeError::UnreadableSolution)?;
        let language = languages.named(&sources.language)?;
        if let Some(grader) = self.grader_for(language).filter(|_| !sources.is_refused()) {
            sources.add_grader(&self.problem, grader, languages).map_err(JudgeError::broken)?;
        }
        Ok(sources)
    }

    pub async fn build(&self, sources: &Sources) -> Result<Built> {
        let _slot = self.context.slot().await;
        let builder = &self.context.builder;
        let sources = builder.settle_language(sources.clone()).await?;
        let built = builder.build(&sources, Profile::Judging).await?;
        if let Err(CompileError(said)) = &built {
            self.ensure_grader_builds(&sources, said).await?;
        }
        Ok(built)
    }

    async fn program_sources(&self, source: &Source) -> Result<Arc<Sources>> {
        let mut known = self.sources.lock().await;
        if !known.contains_key(source) {
            let sources = match self.problem.is_jurys(source) {
                true => self.sources(source).map_err(JudgeError::broken)?,
                false => Sources::load(source, self.context.languages(), |_| None)
                    .map_err(JudgeError::broken)?,
            };
            known.insert(
                source.clone(),
                Arc::new(self.context.builder.settle_language(sources).await?),
            );
        }
        Ok(known[source].clone())
    }

    /// Changes with a problem program's source, its language's row or its confinement, and needs no toolchain.
    async fn program_key(&self, source: &Source) -> Result<Key> {
        let sources = self.program_sources(source).await?;
        let language = self.context.languages().named(&sources.language)?;
        Ok(Key::of(&(sources.key(), language, self.context.sandbox().confines())))
    }

    async fn prebuilt(&self, source: &Source, sources: &Sources) -> Result<Option<Arc<Program>>> {
        if self.problem.mode.signature().is_none() || !sources.has_driver() {
            return self.context.builder.prebuilt(sources, false).await;
        }
        let bare = Sources::load(source, self.context.languages(), |_| None);
        self.context.builder.prebuilt(&bare.map_err(JudgeError::broken)?, true).await
    }

    pub async fn has_unwritten_interactor(&self) -> Result<bool> {
        let Some(interactor) = self.problem.mode.interactor() else { return Ok(false) };
        Ok(self.program_sources(&interactor.source).await?.own_text().contains(UNWRITTEN))
    }

    /// One of the problem's own programs, built. `role` names it in an error.
    pub async fn problem_program(&self, source: &Source, role: &str) -> Result<Arc<Program>> {
        let sources = self.program_sources(source).await?;
        if sources.own_text().contains(UNWRITTEN) {
            return Err(JudgeError::broken(format!(
                "the {role} {} is still to be filled in, so there is no verdict. Until then, \
                 `sprague run` lets you play the judge's side",
                source.path.display()
            )));
        }
        let entry = self.built.lock().await.entry(source.clone()).or_default().clone();
        let mut built = entry.lock().await;
        // The cache may be deleted under a judge that lives long.
        let gone = |known: &Built| known.as_ref().is_ok_and(|program| !program.dir.exists());
        if built.as_ref().is_none_or(gone) {
            let result = match self.prebuilt(source, &sources).await? {
                Some(program) => Ok(Ok(program)),
                None => self.context.builder.build(&sources, Profile::Judging).await,
            };
            let step = format!("cannot build the {role} {}", sources.name);
            *built = Some(result.map_err(|error| error.during(step))?);
        }
        let program = built.clone().expect("just built").map_err(|CompileError(said)| {
            JudgeError::broken(format!("the {role} {} does not compile:\n{said}", sources.name))
        })?;
        if sources.is_scripted() && program.dir.join("run").symlink_metadata().is_err() {
            return Err(JudgeError::broken(format!(
                "the {role} {} has no `run` script: add one, or have `build` make it",
                sources.name
            )));
        }
        Ok(program)
    }
}
