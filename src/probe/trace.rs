//! Tells which branches of a program an input reaches, where its language's row says how.
//!
//! The traced program ends its output with a line: `sprague-trace`, 1 if it left input unread or
//! else 0, and pairs of a branch's number and how often it was taken. No verdict comes from it.

use std::sync::Arc;
use std::time::Duration;

use sprague_judge::Judge;
use sprague_judge::build::{Profile, Sources};
use sprague_judge::program::{Forked, Forks, Program, RunOptions, Runner};
use sprague_problem::Data;

/// Tracing is for small inputs.
const LONGEST_RUN: Duration = Duration::from_secs(1);
/// A program that gives no trace this much more often than it gives one is traced no more.
const MOST_MISSES: i64 = 8;

/// What one run did.
pub struct Trace {
    /// A number for each branch together with about how often it was taken.
    pub branches: Vec<u64>,
    /// A program that reads ahead into a buffer of its own never seems to.
    pub left_input_unread: bool,
}

/// One job's means to trace one program.
pub struct Tracer<'a> {
    judge: &'a Judge,
    runner: Runner,
    forks: Forks,
    options: RunOptions,
    /// Keeps the branches of two programs apart.
    salt: u64,
    misses: i64,
}

impl<'a> Tracer<'a> {
    /// `None` where the language, the compiler or the kind of problem does not allow it.
    pub async fn new(judge: &'a Judge, program: &Program) -> Option<Self> {
        let (language, problem) = (&program.toolchain.language, &judge.problem);
        let is_plain = program.sources.project.is_none() && !program.sources.is_scripted();
        if !is_plain || problem.mode.is_interactive() || problem.mode.named_files().is_some() {
            return None;
        }
        let mut options = RunOptions::problem_program(&problem.limits);
        (options.cpu, options.wall) = (LONGEST_RUN, LONGEST_RUN * 5);
        let traced = match &language.trace_script {
            Some(script) => {
                options.args.push(program.dir.join(&program.sources.entry).into());
                let mut sources = Sources::clone(&program.sources);
                sources.entry = script.into();
                Arc::new(Program { sources: sources.into(), ..program.clone() })
            }
            None if language.trace.0.is_empty() => return None,
            None => {
                let built = judge.context.builder.build(&program.sources, Profile::Trace).await;
                built.ok()?.inspect_err(|said| tracing::debug!("cannot trace: {}", said.0)).ok()?
            }
        };
        let runner = Runner::new(judge.context.sandbox(), traced).await.ok()?;
        let salt = crate::pool::hash(program.sources.own_text().as_bytes());
        Some(Self { judge, runner, forks: Forks::default(), options, salt, misses: 0 })
    }

    /// `None` if it crashed or was slow.
    pub async fn trace(&mut self, input: &Arc<[u8]>) -> Option<Trace> {
        if self.misses >= MOST_MISSES {
            return None;
        }
        let trace = self.output(input).await.and_then(|output| self.parse(&output));
        self.misses += if trace.is_some() { -1 } else { 1 };
        trace
    }

    async fn output(&mut self, input: &Arc<[u8]>) -> Option<Vec<u8>> {
        let (sandbox, input) = (self.judge.context.sandbox(), Data::Inline(input.clone()));
        match self.forks.run(sandbox, &self.runner.program, &self.options, &input).await {
            Forked::Printed(output) => output.read().ok(),
            Forked::Crashed(_) | Forked::Stalled => None,
            Forked::Unknown => {
                let (run, output) = self.runner.capture(&self.options, &input).await.ok()?;
                run.succeeded().then_some(output)
            }
        }
    }

    fn parse(&self, output: &[u8]) -> Option<Trace> {
        let mut lines = output.rsplit(|&byte| byte == b'\n');
        let line = lines.find_map(|line| line.strip_prefix(b"sprague-trace "))?;
        let words = str::from_utf8(line).ok()?.split(' ');
        let numbers: Vec<u64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        // Once, twice, a few times and often are worth telling apart.
        let branch =
            |pair: &[u64]| self.salt ^ (pair[0] << 2 | u64::from(pair[1].clamp(1, 8).ilog2()));
        let branches = numbers[1..].chunks_exact(2).map(branch).collect();
        Some(Trace { branches, left_input_unread: numbers[0] == 1 })
    }
}
