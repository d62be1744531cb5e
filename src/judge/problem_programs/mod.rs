//! Runs a problem's own programs: generators, the reference, validators and checkers.

mod best;
mod check;
mod draw;
mod samples;
mod validate;

use std::collections::HashMap;
use std::path::PathBuf;

use futures_util::future::BoxFuture;
use sprague_base::cache::Key;
use sprague_problem::{Checker, Data, Game, Input, Mode, NamedFiles, ProblemProgram, Source, Test};
use sprague_sandbox::View;

use super::Judge;
use super::error::{JudgeError, Result};
use crate::check::CheckerRunner;
use crate::fingerprint::digest::digest;
use crate::game::{Referee, too_large};
use crate::program::{Forks, RunOptions, Runner};
use crate::testing::assess::head;
use crate::testing::communicate::Communicator;
use crate::testing::named_files::FileRunner;

/// Makes a test's input and answer, and checks inputs and outputs. Each job has its own, as each
/// program keeps a sandbox that runs one thing at a time.
pub struct ProblemPrograms<'a> {
    pub judge: &'a Judge,
    runners: HashMap<Source, Runner>,
    checker_runners: HashMap<Source, CheckerRunner>,
    file_runner: FileRunner,
    /// If it is there, the reference and generators run in forks where they can.
    pub forks: Option<Forks>,
    pub referee: Referee<'a>,
}

impl<'a> ProblemPrograms<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        let (runners, checker_runners, file_runner) = Default::default();
        Self {
            judge,
            runners,
            checker_runners,
            file_runner,
            forks: None,
            referee: Referee::new(judge),
        }
    }

    /// A test's input, made if it is not in the cache.
    pub async fn input(&mut self, test: &Test) -> Result<Data> {
        if let Input::Given(data) = &test.input {
            return self.in_lines(test, data);
        }
        let key = self.judge.input_key(test).await?;
        cached(self.judge, "inputs", key, |file| self.make_input(test, Some(file))).await
    }

    /// A function's input as its driver reads it, however it was pasted.
    fn in_lines(&self, test: &Test, input: &Data) -> Result<Data> {
        let Some(signature) = self.judge.problem.mode.signature() else { return Ok(input.clone()) };
        let unreadable = |fault| JudgeError::broken(format!("cannot read {}: {fault}", test.name));
        signature.in_lines(input)?.map_err(unreadable)
    }

    /// A test's input, made afresh: in `file`, or else in memory.
    pub async fn make_input(&mut self, test: &Test, file: Option<PathBuf>) -> Result<Data> {
        match test.input.clone() {
            Input::Given(data) => keep(&self.in_lines(test, &data)?, file),
            Input::Generated { generator, args } => {
                let problem = &self.judge.problem;
                if problem.input_frame.is_some() {
                    return keep(
                        &problem.framed(self.generate(test, &generator, &args, None).await?)?,
                        file,
                    );
                }
                let made = self.generate(test, &generator, &args, file.clone()).await?;
                let lines = self.in_lines(test, &made)?;
                if lines.path() == made.path() { Ok(lines) } else { keep(&lines, file) }
            }
            Input::Drawn(draw) => keep(&self.draw(test, draw).await?, file),
        }
    }

    async fn generate(
        &mut self,
        test: &Test,
        generator: &Source,
        args: &[String],
        file: Option<PathBuf>,
    ) -> Result<Data> {
        let (mut args, mut retries, nothing) = (args, test.retries.iter(), Data::inline(""));
        loop {
            let options = RunOptions::problem_program(&self.judge.problem.limits).with_args(args);
            let made =
                self.output_of(generator, "generator", test, options, &nothing, file.clone()).await;
            match (made, retries.next()) {
                (Err(JudgeError::BrokenProblem(_)), Some(next)) => args = next,
                (made, _) => return made,
            }
        }
    }

    /// The answer that the test's generator writes, if it does write one.
    async fn generated_answer(&mut self, test: &Test) -> Result<Option<Data>> {
        let (Some(name), None, Input::Generated { generator, args }) =
            (&test.generated_answer, &test.answer, &test.input)
        else {
            return Ok(None);
        };
        let (judge, key) = (self.judge, Key::of(&(self.judge.input_key(test).await?, name)));
        let make = async |file| {
            let program = judge.problem_program(generator, "generator").await?;
            let files = NamedFiles { input: None, output: Some(name.clone()) };
            for args in [args].into_iter().chain(&test.retries) {
                let options = RunOptions::problem_program(&judge.problem.limits).with_args(args);
                let (run, written) = FileRunner::default()
                    .run(judge, &program, &options, &Data::inline(""), &files)
                    .await?;
                if run.succeeded() {
                    return keep(
                        &if written.is_named { written.data.clone() } else { Data::inline("") },
                        Some(file),
                    );
                }
            }
            Err(JudgeError::broken(format!(
                "on {}, the generator {} fails",
                test.name, program.name
            )))
        };
        Ok(Some(cached(judge, "answers", key, make).await?).filter(|answer| answer.size().0 > 0))
    }

    /// A test's answer: the given one, or else its generator's or the reference's.
    pub async fn answer(&mut self, test: &Test, input: &Data) -> Result<Data> {
        if test.generated_answer.is_some()
            && let Some(answer) = Box::pin(self.generated_answer(test)).await?
        {
            return Ok(answer);
        }
        let problem = &self.judge.problem;
        let is_solved = self.reference(test).is_ok() && !problem.mode.is_interactive();
        match &test.answer {
            Some(answer) => Ok(answer.clone()),
            None if is_solved || problem.needs_answers() => {
                self.reference_answer(test, input).await
            }
            None => Ok(Data::inline("")),
        }
    }

    async fn reference_answer(&mut self, test: &Test, input: &Data) -> Result<Data> {
        let reference = match &test.reference {
            Some(own) => Some(self.judge.program_key(own).await?),
            None => self.judge.answers_key().await?,
        };
        let interactor = match self.judge.problem.mode.interactor() {
            Some(interactor) => Some(self.judge.program_key(&interactor.source).await?),
            None => None,
        };
        let hash = digest(input, self.judge.context.cache()).await?;
        let key = Key::of(&(reference, interactor, hash.as_bytes(), &test.args));
        cached(self.judge, "answers", key, |file| self.solve(test, input, Some(file))).await
    }

    /// What the reference prints on `input`, run afresh: in `file`, or else in memory.
    #[inline(never)]
    pub fn solve<'b>(
        &'b mut self,
        test: &'b Test,
        input: &'b Data,
        file: Option<PathBuf>,
    ) -> BoxFuture<'b, Result<Data>> {
        Box::pin(async move {
            if self.judge.problem.is_answered_by_solver() || self.judge.problem.mode.is_bot() {
                return keep(&self.solvers_answer(test, input).await?, file);
            }
            let reference = self.reference(test)?;
            let options =
                RunOptions::problem_program(&self.judge.problem.limits).with_args(&test.args);
            let Some(interactor) = self.judge.problem.mode.interactor() else {
                return self.output_of(reference, "reference", test, options, input, file).await;
            };
            let program = self.judge.problem_program(reference, "reference").await?;
            let fails =
                JudgeError::broken(format!("the reference {} fails {}", program.name, test.name));
            if let Some(communication) = self.judge.problem.mode.communication() {
                let mut communicator =
                    Communicator::new(self.judge, communication, &program).await?;
                let exchange = communicator.run(&options, input, &Data::inline("")).await?;
                let passed = exchange.run.succeeded() && exchange.checked?.accepted;
                return if passed { keep(&communicator.output(), file) } else { Err(fails) };
            }
            let mut runner = Runner::new(self.judge.context.sandbox(), program).await?;
            let (interactions, ends_alone) = match self.judge.problem.mode {
                Mode::RunTwice { is_second_interactive: true, .. } => (2, false),
                Mode::RunTwice { .. } => (1, true),
                _ => (1, false),
            };
            let mut written = input.clone();
            for _ in 0..interactions {
                let checker_runner = self.checker_runner(interactor, "interactor").await?;
                checker_runner.start_test()?;
                let (nothing, args) = (Data::inline(""), &interactor.args);
                let theirs =
                    checker_runner.hand_over(options.clone(), &written, &nothing, true, args)?;
                let interaction =
                    crate::testing::interact::run(&mut runner, &options, checker_runner, theirs)
                        .await?;
                if !interaction.run.succeeded() || !interaction.checked?.accepted {
                    return Err(fails);
                }
                written = keep(&checker_runner.interactor_output(), None)?;
            }
            match ends_alone {
                true => self.output_of(reference, "reference", test, options, &written, file).await,
                false => keep(&written, file),
            }
        })
    }

    /// A bot's test has an empty one, once it is known to be small enough to judge.
    async fn solvers_answer(&mut self, test: &Test, input: &Data) -> Result<Data> {
        let (problem, position) = (&self.judge.problem, Game::position_of(&input.read()?));
        if problem.mode.is_bot() {
            if problem.needs_solver() {
                self.referee.best_outcome(&test.name, &position).await?;
            }
            return Ok(Data::inline(""));
        }
        let answer = self.referee.answer(&position).await?;
        answer
            .map(Data::inline)
            .map_err(|reach| too_large(&test.name, &reach, "the problem a `reference`"))
    }

    /// How a test's given answer differs from the reference's, if it does.
    pub async fn disagreement(&mut self, test: &Test) -> Result<Option<String>> {
        let problem = &self.judge.problem;
        let is_checked = problem.reference.is_some() || problem.can_answer() && test.sample;
        let Some(given) =
            test.answer.as_ref().filter(|_| is_checked && !problem.mode.is_interactive())
        else {
            return Ok(None);
        };
        let input = self.input(test).await?;
        let (solved, role) = match &problem.reference {
            Some(_) => (self.reference_answer(test, &input).await?, "reference"),
            None => match self.referee.answer_if_small(&Game::position_of(&input.read()?)).await? {
                Some(answer) => (Data::inline(answer), "solver"),
                None => return Ok(None),
            },
        };
        let name = problem.reference.as_ref().map(|it| format!(" {}", it.file_name()));
        let mut checked = self.check(test, &input, given, &solved).await?;
        // A checker program may never look at the answer, and a sample's is shown as a right output.
        if checked.accepted
            && test.sample
            && matches!(problem.checker_of(test), Checker::Program(_))
        {
            checked = self.check(test, &input, &solved, given).await?;
        }
        let indented =
            |data| anyhow::Ok(head(data)?.trim_end().replace('\n', "\n                      "));
        let or_else = match problem.checker {
            Checker::ByAnswers { draws: true } => {
                ", or write `checker: tokens` if spaces do not count"
            }
            _ => "",
        };
        Ok((!checked.accepted).then_some(format!(
            "the output of {} disagrees with the {role}{}: {}\n\n    \
             input             {}\n    the spec says     {}\n    the {role:<14}{}\n\n\
             Correct whichever is wrong{or_else}.",
            test.name,
            name.unwrap_or_default(),
            checked.message,
            indented(&input)?,
            indented(given)?,
            indented(&solved)?,
        )))
    }

    pub async fn checker_runner(
        &mut self,
        program: &ProblemProgram,
        role: &str,
    ) -> Result<&mut CheckerRunner> {
        let ProblemProgram { source, protocol, .. } = program;
        if !self.checker_runners.contains_key(source) {
            let built = self.judge.problem_program(source, role).await?;
            let checker_runner =
                CheckerRunner::new(self.judge.context.sandbox(), built, *protocol).await?;
            self.checker_runners.insert(source.clone(), checker_runner);
        }
        Ok(self.checker_runners.get_mut(source).expect("just inserted"))
    }

    fn reference<'b>(&self, test: &'b Test) -> Result<&'b Source>
    where
        'a: 'b,
    {
        let reference = test.reference.as_ref().or(self.judge.problem.reference.as_ref());
        reference.ok_or_else(|| {
            JudgeError::broken(format!("{} has no answer, and there is no reference", test.name))
        })
    }

    async fn output_of(
        &mut self,
        source: &Source,
        role: &str,
        test: &Test,
        mut options: RunOptions,
        input: &Data,
        file: Option<PathBuf>,
    ) -> Result<Data> {
        let program = &self.judge.problem_program(source, role).await?;
        let files = match self.reference(test).is_ok_and(|it| it == source) {
            true => self.judge.problem.mode.named_files().cloned().unwrap_or_default(),
            false => NamedFiles { input: None, output: test.generated_file.clone() },
        };
        if let Some(forks) = &mut self.forks
            && (files == NamedFiles::default() && file.is_none() && test.files.is_none())
            && let crate::program::Forked::Printed(output) =
                forks.run(self.judge.context.sandbox(), program, &options, input).await
        {
            return Ok(output);
        }
        let (run, output) = if files == NamedFiles::default() {
            let runner = self.runner(source, role, test, &mut options).await?;
            match file {
                Some(file) => (runner.spool(&options, input, file.clone()).await?, Data::Raw(file)),
                None => {
                    let (run, output) = runner.capture(&options, input).await?;
                    (run, Data::inline(output))
                }
            }
        } else {
            let (run, written) =
                self.file_runner.run(self.judge, program, &options, input, &files).await?;
            (run, keep(&written.data, file)?)
        };
        if !run.succeeded() {
            program.check_machine(&run, &options)?;
            let stderr = crate::testing::assess::stderr(&run, program);
            let failure =
                format!("on {}, the {role} {} {}", test.name, program.name, run.ending(program));
            return Err(JudgeError::broken(format!("{failure}\n{stderr}")));
        }
        Ok(output)
    }

    /// The runner for `source`, with it and `options` made ready for the test's files.
    async fn runner(
        &mut self,
        source: &Source,
        role: &str,
        test: &Test,
        options: &mut RunOptions,
    ) -> Result<&mut Runner> {
        options.links = crate::testing::runner::files_of(test)?;
        if !self.runners.contains_key(source) || test.files.is_some() {
            let program = self.judge.problem_program(source, role).await?;
            let view = View { given: options.links.clone(), ..View::default() };
            let runner = Runner::seeing(self.judge.context.sandbox(), program, view).await?;
            self.runners.insert(source.clone(), runner);
        }
        Ok(self.runners.get_mut(source).expect("just inserted"))
    }
}

fn keep(data: &Data, file: Option<PathBuf>) -> Result<Data> {
    Ok(match file {
        Some(file) => data.save(&file).map(|()| Data::Raw(file))?,
        None => Data::inline(data.read()?),
    })
}

/// `make` writes the entry in the file that it is given.
async fn cached<F: Future<Output = Result<Data>>>(
    judge: &Judge,
    section: &str,
    key: Key,
    make: impl FnOnce(PathBuf) -> F,
) -> Result<Data> {
    let cache = judge.context.cache();
    let _claim = cache.claim(key).await;
    if let Some(path) = cache.get(section, key) {
        return Ok(Data::Raw(path));
    }
    let stage = cache.stage()?;
    make(stage.content()).await?;
    Ok(Data::Raw(cache.commit(section, key, stage).await?))
}
