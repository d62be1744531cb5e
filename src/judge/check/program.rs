//! Calls a checker or interactor program by its protocol, and reads its result.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use sprague_base::printable::printable_bytes;
use sprague_base::temporary::TempDir;
use sprague_problem::{Data, Protocol};
use sprague_sandbox::{Ending, Sandbox, View};

use super::{Award, CheckResult, cms, terry};
use crate::error::{JudgeError, Result};
use crate::program::{FinishedRun, Program, RunOptions, Runner};

const MESSAGE_LIMIT: u64 = 4096;

/// A checker or interactor, with the only folder that it can see.
pub struct CheckerRunner {
    pub runner: Runner,
    protocol: Protocol,
    folder: TempDir,
}

impl CheckerRunner {
    pub async fn new(sandbox: &Sandbox, program: Arc<Program>, protocol: Protocol) -> Result<Self> {
        Self::with_pipes(sandbox, program, protocol, Vec::new()).await
    }

    /// For a manager, which may also use the named pipes in these folders.
    pub async fn with_pipes(
        sandbox: &Sandbox,
        program: Arc<Program>,
        protocol: Protocol,
        pipes: Vec<PathBuf>,
    ) -> Result<Self> {
        let folder = TempDir::with_prefix("sprague-").context("cannot make a temporary folder")?;
        let (given, written) = (folder.path().join("given"), folder.path().join("written"));
        fs::create_dir(&given)?;
        fs::create_dir(&written)?;
        let view = View { given: vec![given], write: Some(written), pipes, ..View::default() };
        Ok(Self { runner: Runner::seeing(sandbox, program, view).await?, protocol, folder })
    }

    /// Where the solution's output goes before `check`.
    pub fn output_path(&self) -> PathBuf {
        self.folder.path().join("given/output")
    }

    /// Forgets the last test's feedback. It lasts through the passes of one test.
    pub fn start_test(&self) -> Result<()> {
        for entry in self.feedback().read_dir()? {
            let entry = entry?;
            let remove =
                if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
            remove(entry.path())?;
        }
        Ok(())
    }

    /// Hands over a test, and gives the call that has the program judge it.
    pub fn hand_over(
        &self,
        limits: RunOptions,
        input: &Data,
        answer: &Data,
        interactive: bool,
        args: &[String],
    ) -> Result<RunOptions> {
        let given = |name: &str| self.folder.path().join("given").join(name);
        input.save(&given("input"))?;
        answer.save(&given("answer"))?;
        let output = if interactive { self.feedback().join("output") } else { self.output_path() };
        let files = match self.protocol {
            Protocol::Kattis => vec![given("input"), given("answer"), self.feedback().join("")],
            Protocol::Testlib => vec![given("input"), output, given("answer")],
            Protocol::Cms => vec![given("input"), given("answer"), output],
            Protocol::Terry => vec![given("input"), output],
        };
        let files = files.into_iter().map(OsString::from);
        Ok(limits.with_args(files.chain(args.iter().map(Into::into))))
    }

    /// As [`Self::hand_over`], for a manager. Also gives its standard input.
    pub fn hand_over_to_manager(
        &self,
        limits: RunOptions,
        input: &Data,
        answer: &Data,
        args: &[String],
    ) -> Result<(RunOptions, Data)> {
        if self.protocol != Protocol::Cms {
            return Ok((self.hand_over(limits, input, answer, true, args)?, Data::inline("")));
        }
        // It may read its input from either.
        let file = self.folder.path().join("given/input.txt");
        input.save(&file)?;
        Ok((RunOptions { links: vec![file], ..limits.with_args(args) }, input.clone()))
    }

    /// Where its standard output is kept, if that matters.
    pub fn printed_path(&self) -> PathBuf {
        self.folder.path().join("printed")
    }

    pub async fn check(&mut self, options: &RunOptions) -> Result<CheckResult> {
        let output = match self.protocol {
            Protocol::Kattis => Data::Raw(self.output_path()),
            _ => Data::inline(""),
        };
        let run = match self.protocol {
            Protocol::Cms | Protocol::Terry => {
                self.runner.spool(options, &output, self.printed_path()).await?
            }
            _ => self.runner.run(options, &output, |_| ()).await?.0,
        };
        let checked = self.result_of(&run, "checker");
        if checked.is_err() {
            self.runner.program.check_machine(&run, options)?;
        }
        checked
    }

    /// What the program made of the output, once it has run.
    pub fn result_of(&self, run: &FinishedRun, role: &str) -> Result<CheckResult> {
        let program = &self.runner.program;
        let named = format!("the {role} {}", program.name);
        let stderr = &run.stderr.head[..run.stderr.head.len().min(MESSAGE_LIMIT as usize)];
        let stderr = program.restore(stderr).trim().to_owned();
        let checked = match (self.protocol, run.outcome.ending) {
            (Protocol::Kattis, Ending::Exited(42)) => CheckResult {
                award: self.award().context(named.clone()).map_err(JudgeError::broken)?,
                ..CheckResult::accepted()
            },
            (Protocol::Kattis, Ending::Exited(43)) => CheckResult::default(),
            (Protocol::Testlib, Ending::Exited(status))
                if !run.lost_a_thread
                    && let Some(result) = super::testlib::result(status, &stderr) =>
            {
                result
            }
            (Protocol::Cms | Protocol::Terry, _) if run.succeeded() => {
                let printed = Data::Raw(self.printed_path());
                let checked = match self.protocol {
                    Protocol::Cms => cms::result(&printed.head(MESSAGE_LIMIT)?, &stderr),
                    _ => terry::result(printed.open()?),
                };
                return checked.ok_or_else(|| {
                    JudgeError::broken(format!("{named} gave no share from 0 to 1\n{stderr}"))
                });
            }
            (Protocol::Kattis, Ending::Exited(0)) if !run.lost_a_thread => {
                let rule = "it must exit 42 to accept, or 43 to reject";
                return Err(JudgeError::broken(format!("{named} exited with status 0: {rule}")));
            }
            _ => {
                return Err(JudgeError::broken(format!(
                    "{named} {}\n{stderr}",
                    run.ending(program)
                )));
            }
        };
        let accepted = checked.accepted;
        let next_input = self.written("nextpass.in").map(|path| -> Result<Data> {
            if !accepted {
                let cause = format!("{named} rejected the output, yet asked for another pass");
                return Err(JudgeError::broken(cause));
            }
            let input = Data::inline(fs::read(&path)?);
            fs::remove_file(path)?;
            Ok(input)
        });
        let feedback = self.message("teammessage.txt").unwrap_or_default();
        let messages = [self.message("judgemessage.txt"), Some(feedback.clone()), Some(stderr)];
        let message = messages.into_iter().flatten().find(|message| !message.is_empty());
        let silent = if accepted { String::new() } else { format!("rejected by {named}") };
        Ok(CheckResult {
            message: message.unwrap_or(silent),
            feedback,
            next_input: next_input.transpose()?,
            ..checked
        })
    }

    /// What a testlib interactor wrote for the checker.
    pub fn interactor_output(&self) -> Data {
        self.written("output").map_or(Data::inline(""), Data::Raw)
    }

    fn award(&self) -> anyhow::Result<Option<Award>> {
        let read = |name| {
            let number =
                |text: String| first_number(&text).context(format!("{name} holds no number"));
            self.message(name).map(number).transpose()
        };
        match (read("score.txt")?, read("score_multiplier.txt")?) {
            (Some(_), Some(_)) => bail!("it wrote both score.txt and score_multiplier.txt"),
            (points, fraction) => Ok(points.map(Award::Points).or(fraction.map(Award::Fraction))),
        }
    }

    fn message(&self, name: &str) -> Option<String> {
        let bytes = Data::Raw(self.written(name)?).head(MESSAGE_LIMIT).ok()?;
        Some(printable_bytes(&bytes).trim().to_owned())
    }

    /// The program is not trusted: a link that it left could point at any file of the user's.
    fn written(&self, name: &str) -> Option<PathBuf> {
        let path = self.feedback().join(name);
        path.symlink_metadata().is_ok_and(|file| file.is_file()).then_some(path)
    }

    fn feedback(&self) -> PathBuf {
        self.folder.path().join("written")
    }
}

fn first_number(text: &str) -> Option<f64> {
    super::number::parse(text.split_whitespace().next()?.as_bytes())
}
