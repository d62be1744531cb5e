//! Runs a problem's own programs: generators, the reference, validators and checkers.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::assess::head;
use super::digest::digest;
use super::{Judge, named_files};
use crate::cache::Key;
use crate::check::{Jury, Ruling, compare};
use crate::language::Missing;
use crate::problem::{Checker, Data, Input, JuryProgram, NamedFiles, Protocol, Source, Test};
use crate::program::{Call, Runner};
use crate::sandbox::{Ending, View};

/// Each worker has its own, as each program keeps a sandbox cell that runs one thing at a time.
pub struct Crew<'a> {
    pub judge: &'a Judge,
    runners: HashMap<Source, Runner>,
    juries: HashMap<Source, Jury>,
}

impl<'a> Crew<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, runners: HashMap::new(), juries: HashMap::new() }
    }

    /// A test's input, made if it is not in the cache.
    pub async fn input(&mut self, test: &Test) -> Result<Data> {
        let key = match &test.input {
            Input::Given(data) => return Ok(data.clone()),
            Input::Generated { generator, args } => {
                Key::of(&(self.judge.jury_key(generator).await?, args, &test.generated_file))
            }
            Input::Drawn { grammar, seed, index, count } => {
                Key::of(&(grammar.fingerprint(), seed, index, count))
            }
        };
        cached(self.judge, "inputs", key, |file| self.make_input(test, Some(file))).await
    }

    /// A test's input, made afresh: in `file`, or else in memory.
    pub async fn make_input(&mut self, test: &Test, file: Option<PathBuf>) -> Result<Data> {
        match test.input.clone() {
            Input::Given(data) => keep(&data, file),
            Input::Generated { generator, args } => {
                let call = Call::jury(&self.judge.problem.limits).with_args(args);
                self.output_of(&generator, "generator", test, call, &Data::inline(""), file).await
            }
            Input::Drawn { grammar, seed, index, count } => {
                let drawn = tokio::task::spawn_blocking(move || grammar.draw(seed, index, count));
                match drawn.await? {
                    Ok(input) => keep(&Data::inline(input), file),
                    Err(fault) => {
                        bail!("cannot draw {} from the grammar: {}", test.name, fault.message)
                    }
                }
            }
        }
    }

    /// A test's answer: the given one, or else the reference's.
    pub async fn answer(&mut self, test: &Test, input: &Data) -> Result<Data> {
        match (&test.answer, &self.judge.problem.interactor) {
            (Some(answer), _) => Ok(answer.clone()),
            (None, Some(interactor)) if interactor.protocol == Protocol::Kattis => {
                Ok(Data::inline(""))
            }
            (None, _) => self.reference_answer(test, input).await,
        }
    }

    async fn reference_answer(&mut self, test: &Test, input: &Data) -> Result<Data> {
        let reference = self.judge.jury_key(self.reference(test)?).await?;
        let interactor = match &self.judge.problem.interactor {
            Some(interactor) => Some(self.judge.jury_key(&interactor.source).await?),
            None => None,
        };
        let hash = digest(input, self.judge.toolbox.cache()).await?;
        let key = Key::of(&(reference, interactor, hash.as_bytes(), &test.args));
        cached(self.judge, "answers", key, |file| self.solve(test, input, Some(file))).await
    }

    /// What the reference prints on `input`, run afresh: in `file`, or else in memory.
    pub async fn solve(
        &mut self,
        test: &Test,
        input: &Data,
        file: Option<PathBuf>,
    ) -> Result<Data> {
        let reference = self.reference(test)?;
        let call = Call::jury(&self.judge.problem.limits).with_args(&test.args);
        let Some(interactor) = &self.judge.problem.interactor else {
            return self.output_of(reference, "reference", test, call, input, file).await;
        };
        let program = self.judge.jury_program(reference, "reference").await?;
        let mut runner = Runner::new(self.judge.toolbox.sandbox(), program).await?;
        let jury = self.jury(interactor, "interactor").await?;
        let theirs = jury.call(call.clone(), input, &Data::inline(""), true, &interactor.args)?;
        let talk = super::interact::talk(&mut runner, &call, jury, theirs).await?;
        let passed = talk.ran.succeeded() && talk.ruling?.accepted;
        ensure!(passed, "the reference {} fails {}", runner.program.name, test.name);
        keep(&jury.interactor_output(), file)
    }

    /// How a test's given answer differs from the reference's, if it does.
    pub async fn disagreement(&mut self, test: &Test) -> Result<Option<String>> {
        let problem = &self.judge.problem;
        let (Some(given), Some(reference), None) =
            (&test.answer, &problem.reference, &problem.interactor)
        else {
            return Ok(None);
        };
        let input = self.input(test).await?;
        let solved = self.reference_answer(test, &input).await?;
        let mut ruling = self.check(test, &input, given, &solved).await?;
        // A checker program may never look at the answer, and a sample's is shown as a right output.
        if ruling.accepted && test.sample && matches!(problem.checker_of(test), Checker::Program(_))
        {
            ruling = self.check(test, &input, &solved, given).await?;
        }
        let indented =
            |data| anyhow::Ok(head(data)?.trim_end().replace('\n', "\n                      "));
        Ok((!ruling.accepted).then_some(format!(
            "the output of {} disagrees with the reference {}: {}\n\n    \
             input             {}\n    the spec says     {}\n    the reference     {}\n\n\
             Correct whichever is wrong.",
            test.name,
            reference.file_name(),
            ruling.message,
            indented(&input)?,
            indented(given)?,
            indented(&solved)?,
        )))
    }

    /// Checks an output that is already there.
    pub async fn check(
        &mut self,
        test: &Test,
        input: &Data,
        answer: &Data,
        output: &Data,
    ) -> Result<Ruling> {
        let problem = &self.judge.problem;
        match problem.checker_of(test) {
            Checker::Compare(rules) => Ok(compare(answer.open()?, output.open()?, rules)?.into()),
            Checker::Value(signature, tolerance) => {
                let answer = answer.read()?;
                if let Err(fault) = signature.check_answer(&answer) {
                    bail!("the answer to {} does not fit the signature: {fault}", test.name);
                }
                Ok(match signature.compare(&answer, &output.read()?, *tolerance) {
                    Ok(()) => Ruling::accepted(),
                    Err(difference) => Ruling::rejected(crate::printable::printable(&difference)),
                })
            }
            Checker::Program(checker) => {
                let jury = self.jury(checker, "checker").await?;
                jury.start_test()?;
                output.save(&jury.output_path())?;
                let call =
                    jury.call(Call::jury(&problem.limits), input, answer, false, &checker.args)?;
                jury.check(&call).await
            }
        }
    }

    /// Why `input` is not legal for `test`, if the grammar or a validator says so.
    pub async fn objection(&mut self, test: &Test, input: &Data) -> Result<Option<String>> {
        let problem = &self.judge.problem;
        if let Some(grammar) = test.grammar.as_ref().or(problem.grammar.as_ref())
            && let Err(fault) = grammar.validate(&input.read()?)
        {
            let message = crate::printable::printable(&fault.message);
            return Ok(Some(format!("line {}, column {}: {message}", fault.line, fault.column)));
        }
        if let Some(signature) = &problem.function
            && let Err(fault) = signature.check_input(&input.read()?)
        {
            return Ok(Some(crate::printable::printable(&fault)));
        }
        let mut missing = None;
        for validator in test.validators.as_deref().unwrap_or(&problem.validators) {
            // A package's validator may be in any language, and must not keep the others from running.
            if test.validators.is_some()
                && let Err(error) = self.can_build(&validator.source).await
            {
                missing = Some(error.downcast().unwrap_or_else(|error| Missing {
                    language: format!("the language of {}", validator.source.file_name()),
                    reason: format!("{error:#}"),
                    install: "add its row to languages.yaml".into(),
                }));
                continue;
            }
            let mut call = Call::jury(&problem.limits).with_args(&validator.args);
            let runner = self.runner(&validator.source, "validator", test, &mut call).await?;
            let (ran, said) = runner.capture(&call, input).await?;
            let program = &runner.program;
            match (validator.protocol, ran.outcome.ending) {
                (Protocol::Kattis, Ending::Exited(42))
                | (Protocol::Testlib, Ending::Exited(0 | 42)) => {}
                (_, Ending::Exceeded(_)) => {
                    bail!("the validator {} {}", program.name, ran.ending(program))
                }
                _ => {
                    let said = program.restore(&[said, ran.stderr.bytes()].concat());
                    let last =
                        said.trim().lines().last().map(|line| line.chars().take(300).collect());
                    let reason: String =
                        last.unwrap_or_else(|| format!("it {}", ran.ending(program)));
                    return Ok(Some(format!(
                        "the validator {} rejects it: {reason}",
                        program.name
                    )));
                }
            }
        }
        missing.map_or(Ok(None), |missing| Err(missing.into()))
    }

    async fn can_build(&self, source: &Source) -> Result<()> {
        let sources = self.judge.jury_sources(source).await?;
        self.judge.toolbox.builder.toolchains(&sources.language).await.map(drop)
    }

    pub async fn jury(&mut self, program: &JuryProgram, role: &str) -> Result<&mut Jury> {
        let JuryProgram { source, protocol, .. } = program;
        if !self.juries.contains_key(source) {
            let built = self.judge.jury_program(source, role).await?;
            let jury = Jury::new(self.judge.toolbox.sandbox(), built, *protocol).await?;
            self.juries.insert(source.clone(), jury);
        }
        self.juries.get_mut(source).context("just inserted")
    }

    fn reference(&self, test: &Test) -> Result<&'a Source> {
        let reference = self.judge.problem.reference.as_ref();
        reference.with_context(|| format!("{} has no answer, and there is no reference", test.name))
    }

    async fn output_of(
        &mut self,
        source: &Source,
        role: &str,
        test: &Test,
        mut call: Call,
        input: &Data,
        file: Option<PathBuf>,
    ) -> Result<Data> {
        let program = &self.judge.jury_program(source, role).await?;
        let files = match self.judge.problem.reference.as_ref() == Some(source) {
            true => self.judge.problem.named_files.clone(),
            false => NamedFiles { input: None, output: test.generated_file.clone() },
        };
        let (ran, output) = if files == NamedFiles::default() {
            let runner = self.runner(source, role, test, &mut call).await?;
            match file {
                Some(file) => (runner.spool(&call, input, file.clone()).await?, Data::Raw(file)),
                None => {
                    let (ran, output) = runner.capture(&call, input).await?;
                    (ran, Data::inline(output))
                }
            }
        } else {
            let (ran, written) =
                named_files::run(self.judge, program, &call, input, &files).await?;
            (ran, keep(&written.data, file)?)
        };
        if !ran.succeeded() {
            let stderr = super::assess::stderr(&ran, program);
            let failure =
                format!("on {}, the {role} {} {}", test.name, program.name, ran.ending(program));
            bail!("{}", format!("{failure}\n{stderr}").trim_end());
        }
        Ok(output)
    }

    /// The runner for `source`, with it and `call` made ready for the test's files.
    async fn runner(
        &mut self,
        source: &Source,
        role: &str,
        test: &Test,
        call: &mut Call,
    ) -> Result<&mut Runner> {
        call.links = super::tester::files_of(test)?;
        if !self.runners.contains_key(source) || test.files.is_some() {
            let program = self.judge.jury_program(source, role).await?;
            let view = View { read: call.links.clone(), write: None };
            let runner = Runner::seeing(self.judge.toolbox.sandbox(), program, view).await?;
            self.runners.insert(source.clone(), runner);
        }
        self.runners.get_mut(source).context("just inserted")
    }
}

fn keep(data: &Data, file: Option<PathBuf>) -> Result<Data> {
    match file {
        Some(file) => data.save(&file).map(|()| Data::Raw(file)),
        None => data.read().map(Data::inline),
    }
}

/// `make` writes the entry in the file that it is given.
async fn cached<F: Future<Output = Result<Data>>>(
    judge: &Judge,
    shelf: &str,
    key: Key,
    make: impl FnOnce(PathBuf) -> F,
) -> Result<Data> {
    let cache = judge.toolbox.cache();
    let _claim = cache.claim(key).await;
    if let Some(path) = cache.get(shelf, key) {
        return Ok(Data::Raw(path));
    }
    let stage = cache.stage()?;
    let staged = stage.path().join("entry");
    make(staged.clone()).await?;
    cache.commit(shelf, key, &staged).await.map(Data::Raw)
}
