//! Runs one solution on one test at a time.

use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use sprague_base::files;
use sprague_base::units::milliseconds;
use sprague_base::verdict::Verdict;
use sprague_problem::{
    Checker, Communication, Data, Input, Limits, Mode, Problem, ProblemProgram, Protocol, Test,
};
use sprague_sandbox::{Ending, Resource, View};

use crate::build::Profile;
use crate::check::CheckResult;
use crate::error::{JudgeError, Result, Tries};
use crate::game::GameRecord;
use crate::program::{FinishedRun, Program, RunOptions, Runner, SMALL_INPUT};
use crate::testing::communicate::Communicator;
use crate::testing::named_files::FileRunner;
use crate::testing::output::Output;
use crate::testing::{assess, awards, debug, interact};
use crate::{Evidence, Judge, NearMiss, ProblemPrograms, TestResult};

/// One job's means to run a solution on a test, and to tell its verdict.
pub struct TestRunner<'a> {
    pub programs: ProblemPrograms<'a>,
    pub limits: Limits,
    pub runner: Runner,
    /// A failure's evidence has the head of the output, even beside a mismatch.
    pub keeps_output: bool,
    /// The test files that the runner's sandbox can see.
    seen: Option<PathBuf>,
    /// In place of `runner`, where the problem names its files.
    file_runner: FileRunner,
    /// Made for the first test of a problem that has a manager.
    communicator: Option<Communicator<'a>>,
}

/// One run of the solution, and what became of it.
pub(super) struct Attempt {
    pub run: FinishedRun,
    pub verdict: Verdict,
    pub checked: CheckResult,
    pub output: String,
    pub transcript: String,
    pub game: Option<GameRecord>,
    /// It failed, and might not with the machine to itself.
    pub doubtful: bool,
    pub has_extra_text: bool,
}

impl<'a> TestRunner<'a> {
    pub async fn new(judge: &'a Judge, program: Arc<Program>) -> Result<Self> {
        let limits = debug::limits(judge.problem.limits, &program);
        let runner = Runner::new(judge.context.sandbox(), program).await?;
        Ok(Self {
            programs: ProblemPrograms::new(judge),
            limits,
            runner,
            keeps_output: false,
            seen: None,
            file_runner: FileRunner::default(),
            communicator: None,
        })
    }

    /// Where the machine fails, the test is run again, in a new sandbox and from a checked build.
    #[inline(never)]
    pub fn test<'b>(&'b mut self, test: &'b Test) -> BoxFuture<'b, Result<TestResult>> {
        self.test_for(test, false)
    }

    /// With `full_share`, less than that is a wrong answer.
    pub(super) fn test_for<'b>(
        &'b mut self,
        test: &'b Test,
        full_share: bool,
    ) -> BoxFuture<'b, Result<TestResult>> {
        Box::pin(async move {
            let mut tries = Tries::default();
            let mut result = self.try_test(test, full_share).await;
            while tries.allow_another(&result) {
                result = async {
                    self.renew().await?;
                    self.try_test(test, full_share).await
                }
                .await;
            }
            result
        })
    }

    async fn renew(&mut self) -> Result<()> {
        let (judge, old) = (self.programs.judge, &self.runner.program);
        let built = judge.context.builder.build(&old.sources, old.profile).await?;
        let program = built.map_err(|_| anyhow::anyhow!("{} no longer compiles", old.name))?;
        let program = Arc::new(Program { env: old.env.clone(), ..Program::clone(&program) });
        *self = Self {
            limits: self.limits,
            keeps_output: self.keeps_output,
            ..Self::new(judge, program).await?
        };
        Ok(())
    }

    async fn try_test(&mut self, test: &Test, full_share: bool) -> Result<TestResult> {
        let context = &self.programs.judge.context;
        let is_light = is_light(&self.programs.judge.problem, test);
        let slot = if is_light { None } else { Some(context.slot().await) };
        let input = self.programs.input(test).await?;
        let answer = self.programs.answer(test, &input).await?;
        let mut options = self.run_options(test).await?;
        options.slots = is_light.then(|| context.slots.clone());
        let mut attempt = self.passes(test, &options, &input, &answer).await?;
        drop((slot, options.slots.take()));
        if attempt.doubtful {
            let _alone = context.alone().await;
            if self.programs.judge.problem.mode.is_interactive() {
                options.wall += RunOptions::problem_program(&self.limits).cpu;
            }
            attempt = self.passes(test, &options, &input, &answer).await?;
        }
        if full_share && attempt.verdict.is_accepted() {
            let checked = awards::demand_full_share(&self.programs.judge.problem, attempt.checked);
            let verdict = if checked.accepted { attempt.verdict } else { Verdict::WrongAnswer };
            attempt = Attempt { verdict, checked, ..attempt };
        }
        if attempt.verdict == Verdict::TimeLimit && self.limits.is_time_guessed {
            let cause = "it ran past a time limit that is only a guess: give one with --time-limit, or as \
                `time_limit` in the problem's settings (in problem.yaml, under `limits`)";
            return Err(JudgeError::broken(cause));
        }
        let failed = attempt.verdict.is_failure();
        if failed {
            self.runner.program.check_machine(&attempt.run, &options)?;
        }
        self.result(test, &input, attempt, failed)
    }

    /// The options for `test`, with the runner made ready for it.
    pub(super) async fn run_options(&mut self, test: &Test) -> Result<RunOptions> {
        let sandbox = self.programs.judge.context.sandbox();
        let options = assess::run_options(&self.limits, &self.runner.program, test)?;
        if self.seen != test.files {
            let view = View { given: options.links.clone(), ..View::default() };
            self.runner = Runner::seeing(sandbox, self.runner.program.clone(), view).await?;
            self.seen.clone_from(&test.files);
        }
        Ok(options)
    }

    /// Runs the solution as often as the checker asks. Time and memory are those of the worst pass.
    pub(super) async fn passes(
        &mut self,
        test: &Test,
        options: &RunOptions,
        input: &Data,
        answer: &Data,
    ) -> Result<Attempt> {
        let mut attempt = self.attempt(test, options, input, answer, true).await?;
        let mut passes = 1;
        while let Some(input) = attempt.checked.next_input.take() {
            passes += 1;
            let allowed = self.programs.judge.problem.mode.max_passes();
            if passes > allowed {
                let cause =
                    format!("the checker asks for pass {passes}, and the limit is {allowed}");
                return Err(JudgeError::broken(cause));
            }
            let earlier = attempt.run.outcome;
            attempt = self.attempt(test, options, &input, answer, false).await?;
            let outcome = &mut attempt.run.outcome;
            outcome.cpu = outcome.cpu.max(earlier.cpu);
            outcome.wall = outcome.wall.max(earlier.wall);
            outcome.memory = outcome.memory.max(earlier.memory);
        }
        Ok(attempt)
    }

    async fn attempt(
        &mut self,
        test: &Test,
        options: &RunOptions,
        input: &Data,
        answer: &Data,
        first: bool,
    ) -> Result<Attempt> {
        let problem = &self.programs.judge.problem;
        if problem.mode.is_bot() {
            return Box::pin(self.play_games(test, options, input)).await;
        }
        if let Some(communication) = problem.mode.communication() {
            return Box::pin(self.communicate(communication, test, options, input, answer)).await;
        }
        let ends_alone =
            matches!(problem.mode, Mode::RunTwice { is_second_interactive: false, .. });
        if let Some(interactor) = problem.mode.interactor().filter(|_| first || !ends_alone) {
            return self.interact(interactor, test, options, input, answer, first).await;
        }
        let checkers_input = self.checkers_input(test, input, first).await?;
        if let Some(files) = problem.mode.named_files() {
            let (judge, program) = (self.programs.judge, &self.runner.program);
            let (run, output) = self.file_runner.run(judge, program, options, input, files).await?;
            let (head, mut checked) = (assess::head(&output.data)?, CheckResult::default());
            if assess::failure(&run, program, &self.limits).is_none() {
                checked = self.programs.check(test, input, answer, &output.data).await?;
            }
            return Ok(Attempt { output: head, ..self.assess(run, checked) });
        }
        let (runner, limits) = (&mut self.runner, &self.limits);
        let mut finished = None;
        let output = Output::Live { runner, options, input, limits, finished: &mut finished };
        let checked =
            self.programs.check_pass(test, &checkers_input, answer, output, first).await?;
        let (run, head) = finished.expect("every checker reads the output");
        let mut attempt = self.assess(run, checked);
        // A mismatch shows the output better, and so does the message about a function's value.
        let is_value = matches!(problem.checker_of(test), Checker::Value(..));
        let has_passes = problem.mode.max_passes() > 1;
        let is_whole = head.len() <= assess::EVIDENCE;
        if attempt.verdict == Verdict::WrongAnswer && is_whole && !is_value && !has_passes {
            let rules = problem.checker_of(test).rules_with_prompts();
            // It is only a hint, so another test's broken answer must not make this one a `JE`.
            let found = self.programs.has_extra_text(input, answer, &head, &rules).await;
            attempt.has_extra_text = found.unwrap_or(false);
        }
        let is_wanted = attempt.verdict.is_failure() || has_passes;
        if is_wanted
            && (self.keeps_output
                || attempt.has_extra_text
                || attempt.checked.mismatch.is_none() && !is_value)
        {
            attempt.output = assess::clipped(&head);
        }
        Ok(attempt)
    }

    /// After a second run, testlib's checker still reads the test's own input.
    async fn checkers_input(&mut self, test: &Test, input: &Data, first: bool) -> Result<Data> {
        match self.programs.judge.problem.mode {
            Mode::RunTwice { .. } if !first => Box::pin(self.programs.input(test)).await,
            _ => Ok(input.clone()),
        }
    }

    async fn interact(
        &mut self,
        interactor: &ProblemProgram,
        test: &Test,
        options: &RunOptions,
        input: &Data,
        answer: &Data,
        first: bool,
    ) -> Result<Attempt> {
        let checker_runner = self.programs.checker_runner(interactor, "interactor").await?;
        // Only a Kattis interactor keeps notes from one pass to the next.
        if first || interactor.protocol != Protocol::Kattis {
            checker_runner.start_test()?;
        }
        let args = test.args_for(interactor);
        let theirs = checker_runner.hand_over(
            RunOptions::problem_program(&self.limits),
            input,
            answer,
            true,
            args,
        )?;
        let interaction = interact::run(&mut self.runner, options, checker_runner, theirs).await?;
        let (mut checked, written) = (interaction.checked?, checker_runner.interactor_output());
        let has_checker =
            matches!(self.programs.judge.problem.checker_of(test), Checker::Program(_));
        if first
            && matches!(self.programs.judge.problem.mode, Mode::RunTwice { .. })
            && checked.accepted
        {
            checked.next_input = Some(Data::inline(written.read()?));
        } else if interactor.protocol == Protocol::Testlib && checked.accepted && has_checker {
            let input = self.checkers_input(test, input, first).await?;
            checked = self.programs.check(test, &input, answer, &written).await?;
        } else if assess::failure(&interaction.run, &self.runner.program, &self.limits).is_none() {
            checked = self.settle(test, input, answer, checked).await?;
        }
        let waited = interaction.run.outcome.ending == Ending::Exceeded(Resource::Wall);
        let slow_partner = waited
            && interaction.interactor_busy + interaction.run.outcome.starved
                > interaction.run.outcome.wall / 4;
        let mut attempt = self.assess(interaction.run, checked.clone());
        if interaction.rejected_first && attempt.verdict != Verdict::OutputLimit {
            attempt =
                Attempt { verdict: Verdict::WrongAnswer, checked, doubtful: false, ..attempt };
        } else if waited && attempt.verdict == Verdict::TimeLimit {
            if interaction.lively {
                attempt.checked.message = "still interacting when its wall time ran out".into();
            } else {
                attempt.checked.message += ". Flush the output after every line";
            }
            attempt.doubtful |= slow_partner || interaction.lively;
        }
        Ok(Attempt { transcript: interaction.transcript, ..attempt })
    }

    async fn communicate(
        &mut self,
        communication: &'a Communication,
        test: &Test,
        options: &RunOptions,
        input: &Data,
        answer: &Data,
    ) -> Result<Attempt> {
        let (judge, program) = (self.programs.judge, self.runner.program.clone());
        let communicator = match &mut self.communicator {
            Some(communicator) => communicator,
            none => none.insert(Communicator::new(judge, communication, &program).await?),
        };
        let exchange = communicator.run(options, input, answer).await?;
        let (mut run, mut checked, output) =
            (exchange.run, exchange.checked?, communicator.output());
        let has_ended_well = assess::failure(&run, &program, &self.limits).is_none();
        if communication.prints_output
            && checked.accepted
            && (has_ended_well || exchange.was_cut_off)
        {
            checked = self.programs.check(test, input, answer, &output).await?;
        } else if has_ended_well {
            checked = self.settle(test, input, answer, checked).await?;
        }
        if exchange.was_cut_off && !checked.accepted {
            run.outcome.ending = Ending::Exited(0);
        }
        let waited = run.outcome.ending == Ending::Exceeded(Resource::Wall);
        let slow_partner = waited && exchange.busy > run.outcome.wall / 4;
        let rejection =
            Some(checked.message.clone()).filter(|said| !checked.accepted && !said.is_empty());
        let mut attempt = self.assess(run, checked);
        if let (Verdict::RunTimeError, Some(rejection)) = (attempt.verdict, rejection) {
            attempt.checked.message += &format!("\nThe manager says: {rejection}");
        } else if waited {
            attempt.checked.message += ". Flush the output after every line";
        }
        attempt.doubtful |= slow_partner;
        attempt.run.outcome.memory = exchange.total_memory;
        Ok(attempt)
    }

    /// What an interactor or a manager said, with its award obeyed.
    async fn settle(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        checked: CheckResult,
    ) -> Result<CheckResult> {
        let checked = awards::settle(&self.programs.judge.problem, test, checked)?;
        Box::pin(self.programs.against_answer(test, input, answer, checked)).await
    }

    /// `checked` counts only if the run itself ended well.
    pub(super) fn assess(&self, run: FinishedRun, checked: CheckResult) -> Attempt {
        let program = &self.runner.program;
        let (verdict, checked) = match assess::failure(&run, program, &self.limits) {
            Some((verdict, message)) => (verdict, CheckResult::rejected(message)),
            // Even if it lost a thread: other judges go by the exit status, and accept it.
            None if checked.accepted => (Verdict::Accepted, checked),
            None if run.lost_a_thread && run.blames_memory(program) => {
                (Verdict::MemoryLimit, CheckResult::rejected(assess::over_memory(&self.limits)))
            }
            None if run.lost_a_thread => {
                (Verdict::RunTimeError, CheckResult::rejected(run.ending(program)))
            }
            None => (Verdict::WrongAnswer, checked),
        };
        let doubtful = verdict.is_failure() && assess::doubtful(&run, verdict);
        Attempt {
            run,
            verdict,
            checked,
            output: String::new(),
            transcript: String::new(),
            game: None,
            doubtful,
            has_extra_text: false,
        }
    }

    pub(super) fn result(
        &self,
        test: &Test,
        input: &Data,
        attempt: Attempt,
        evidence: bool,
    ) -> Result<TestResult> {
        let Attempt { run, verdict, mut checked, output, transcript, game, has_extra_text, .. } =
            attempt;
        if has_extra_text {
            checked.feedback =
                format!("{}\n{}", checked.feedback, NearMiss::EXTRA_TEXT).trim().into();
            if checked.mismatch.is_some() {
                checked.message = NearMiss::EXTRA_TEXT.into();
            }
        }
        let is_debugging = self.runner.program.profile == Profile::Debug;
        let mut evidence = match evidence || is_debugging && run.stderr.total > 0 {
            false => None,
            true => Some(Box::new(Evidence {
                input: assess::head(input)?,
                input_bytes: input.size().0,
                output,
                mismatch: checked.mismatch,
                stderr: assess::stderr(&run, &self.runner.program),
                transcript,
                near_miss: has_extra_text.then_some(NearMiss::ExtraText),
                game,
                ..Evidence::default()
            })),
        };
        if let Some(evidence) = evidence.as_mut().filter(|_| is_debugging) {
            debug::describe(evidence, verdict, &run, &self.runner.program);
        }
        Ok(TestResult {
            name: test.name.clone(),
            verdict,
            cpu_ms: milliseconds(run.outcome.cpu),
            wall_ms: milliseconds(run.outcome.wall),
            memory_kib: run.outcome.memory.in_kib(),
            message: checked.message,
            feedback: checked.feedback,
            award: checked.award,
            value: checked.value,
            evidence,
        })
    }
}

/// Whether only the solution's own run needs a slot, so that the rest can be done during another's.
pub(super) fn is_light(problem: &Problem, test: &Test) -> bool {
    let is_plain = !problem.mode.is_interactive() && problem.mode.named_files().is_none();
    is_plain
        && !matches!(problem.checker_of(test), Checker::Program(_))
        && test.answer.is_some()
        && matches!(&test.input, Input::Given(data) if data.size() <= SMALL_INPUT)
}

pub(crate) fn files_of(test: &Test) -> anyhow::Result<Vec<PathBuf>> {
    let Some(folder) = &test.files else { return Ok(Vec::new()) };
    // The problem's reader has checked where the links in it lead.
    files::children("/".as_ref(), folder)?
        .iter()
        .map(|path| Ok(std::path::absolute(path)?))
        .collect()
}
