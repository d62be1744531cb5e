//! Runs one build command in the sandbox.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::base::units::{Size, show_duration};
use crate::judge::language::{Toolchain, Values, Words};
use crate::judge::program::{HeadAndTail, memory_values, pipe_from};
use crate::sandbox::{self, Command, Ending, Resource, ResourceLimits, Sandbox, Stdio, View};

const LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(45),
    memory: Size::mib(2048),
    disk: Size::mib(512),
};

pub struct Compilation<'a> {
    pub toolchain: &'a Toolchain,
    pub command: &'a Words,
    pub values: Values<'a>,
    /// Holds the source, and gets what is built.
    pub folder: &'a Path,
    pub precompiled: Option<PathBuf>,
}

impl Compilation<'_> {
    /// The inner error is what the compiler said.
    pub async fn run(mut self, sandbox: &Sandbox) -> Result<Result<(), Vec<u8>>> {
        if self.command.0.is_empty() {
            return Ok(Ok(()));
        }
        let precompiled = self.precompiled.as_deref().unwrap_or(Path::new("."));
        self.values.extend(memory_values(LIMITS.memory));
        self.values.insert("dir", vec![self.folder.into()]);
        self.values.insert("precompiled", vec![precompiled.into()]);
        let command = Command {
            argv: self.toolchain.argv(self.command, &self.values),
            env: self.toolchain.env(&self.values),
            dir: Some(self.folder.to_owned()),
            links: Vec::new(),
            limits: LIMITS,
            ignore_sigpipe: false,
        };
        let mut read = self.toolchain.read();
        read.extend(self.precompiled);
        let view = View { read, write: Some(self.folder.to_owned()) };
        let mut instance = sandbox.instance(&view).await.context("cannot prepare the sandbox")?;
        let (output, said) = pipe_from()?;
        let input = sandbox::sealed_file(&mut std::io::empty())?.into();
        let stdio = Stdio { input, error: output.try_clone()?, output };
        let (outcome, said) = tokio::join!(
            instance.run(&command, stdio, std::future::pending()),
            HeadAndTail::read(said)
        );
        let outcome = outcome.with_context(|| format!("cannot start {}", self.command.0[0]))?;
        let limit = match outcome.ending {
            Ending::Exited(0) => return Ok(Ok(())),
            Ending::Exceeded(Resource::Cpu) => format!("{} of CPU time", show_duration(LIMITS.cpu)),
            Ending::Exceeded(Resource::Wall) => show_duration(LIMITS.wall),
            Ending::Exceeded(Resource::Memory) => format!("{} of memory", LIMITS.memory),
            Ending::Exceeded(Resource::Disk) => format!("{} of files", LIMITS.disk),
            Ending::Exceeded(Resource::Processes) => "processes".to_owned(),
            _ => return Ok(Err(said?.bytes())),
        };
        let verdict = format!("the build went over its limit of {limit}\n");
        Ok(Err([verdict.into_bytes(), said?.bytes()].concat()))
    }
}
