//! Runs one build command in the sandbox, and tells the machine's failures from the program's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::units::{Size, show_duration};
use sprague_sandbox::{Command, Ending, Outcome, Resource, ResourceLimits, Sandbox, Stdio, View};

use crate::language::{Toolchain, Values, Words};
use crate::program::{HeadAndTail, memory_values, pipe_from};

/// For one program.
const LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(45),
    memory: Size::mib(2048),
    disk: Size::mib(512),
};

/// For a toolchain's or a project's libraries.
pub const LIBRARY_LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(600),
    wall: Duration::from_secs(900),
    memory: Size::mib(4096),
    disk: Size::mib(2048),
};

#[derive(Clone)]
pub struct Compilation<'a> {
    pub toolchain: &'a Toolchain,
    pub values: Values<'a>,
    /// Holds the source, and gets what is built.
    pub folder: &'a Path,
    /// The working directory. `None` is the sandbox's scratch folder.
    pub dir: Option<&'a Path>,
    /// What it may read and finds in its environment, beyond its toolchain's.
    pub read: Vec<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
    pub limits: ResourceLimits,
    pub symlinks: bool,
}

impl<'a> Compilation<'a> {
    pub fn new(toolchain: &'a Toolchain, folder: &'a Path) -> Self {
        let values =
            Values::from([("dir", vec![folder.into()]), ("precompiled", vec![".".into()])]);
        Self {
            toolchain,
            values,
            folder,
            dir: Some(folder),
            read: Vec::new(),
            env: Vec::new(),
            limits: LIMITS,
            symlinks: false,
        }
    }

    /// The inner error is what the compiler said.
    pub async fn run(&self, words: &Words, sandbox: &Sandbox) -> Result<Result<(), Vec<u8>>> {
        let Some(compiler) = words.0.first() else { return Ok(Ok(())) };
        let mut values = memory_values(self.limits.memory);
        values.extend(self.values.clone());
        let command = Command {
            argv: self.toolchain.argv(words, &values),
            env: [self.toolchain.env(&values), self.env.clone()].concat(),
            dir: self.dir.map(Into::into),
            links: Vec::new(),
            limits: self.limits,
            ignore_sigpipe: false,
        };
        let read = [self.toolchain.read(), self.read.clone()].concat();
        let view = View {
            read,
            write: Some(self.folder.to_owned()),
            symlinks: self.symlinks,
            ..View::default()
        };
        let mut instance = sandbox.instance(&view).await.context("cannot prepare the sandbox")?;
        let (output, said) = pipe_from()?;
        let input = sprague_sandbox::sealed_file(&mut std::io::empty())?.into();
        let stdio = Stdio { input, error: output.try_clone()?, output };
        let (outcome, said) = tokio::join!(
            instance.run(&command, stdio, std::future::pending()),
            HeadAndTail::read(said)
        );
        let outcome = outcome.with_context(|| format!("cannot run {compiler}"))?;
        if outcome.ending == Ending::Exited(0) {
            return Ok(Ok(()));
        }
        let said = said?.bytes();
        self.check_machine(&outcome, &said).with_context(|| format!("{compiler} failed"))?;
        let limits = &self.limits;
        let limit = match outcome.ending {
            Ending::Exceeded(Resource::Cpu) => format!("{} of CPU time", show_duration(limits.cpu)),
            Ending::Exceeded(Resource::Wall) => show_duration(limits.wall),
            Ending::Exceeded(Resource::Memory) => format!("{} of memory", limits.memory),
            Ending::Exceeded(Resource::Disk) => format!("{} of files", limits.disk),
            Ending::Exceeded(Resource::Processes) => "processes".to_owned(),
            _ => return Ok(Err(said)),
        };
        Ok(Err([format!("the build went over its limit of {limit}\n").into_bytes(), said].concat()))
    }

    /// A source can make a compiler say anything, so its words never decide this alone.
    fn check_machine(&self, outcome: &Outcome, said: &[u8]) -> Result<()> {
        if let Some(flag) = sprague_sandbox::ulimit_behind(outcome, &self.limits) {
            bail!("{flag} is lower than what a build may use: raise it");
        }
        match outcome.ending {
            Ending::Exceeded(Resource::Wall) if outcome.starved > outcome.wall / 2 => {
                bail!("the machine is too busy to give it a core")
            }
            Ending::Exceeded(Resource::Cpu) if outcome.stalled > outcome.wall / 2 => {
                bail!("the machine held it up")
            }
            Ending::Exceeded(_) => return Ok(()),
            _ => {}
        }
        if let Some(signal) = outcome.killed_by.filter(|_| outcome.memory <= self.limits.memory) {
            bail!(
                "it was killed from outside by {}, as when the machine runs out of memory",
                sprague_sandbox::signal_name(signal)
            );
        }
        // A compiler removes what it could not finish, so a full disk has some room again.
        let said = String::from_utf8_lossy(said).to_lowercase();
        let complains = ["no space left", "quota exceeded", "bus error"]
            .iter()
            .any(|words| said.contains(words));
        for folder in [self.folder, &std::env::temp_dir()].into_iter().filter(|_| complains) {
            ensure!(
                sprague_sandbox::has_room(folder, Size::mib(128)),
                "no space is left for {}",
                folder.display()
            );
        }
        Ok(())
    }
}
