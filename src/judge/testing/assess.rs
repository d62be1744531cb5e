//! From how a run ended to a verdict, and the words for it.

use std::time::Duration;

use anyhow::Result;
use sprague_base::printable::printable_bytes;
use sprague_base::units::{Size, show_duration};
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Limits, Test};
use sprague_sandbox::{Ending, Resource};

use crate::program::{FinishedRun, Program, RunOptions};

/// How much of a text is kept as evidence.
pub const EVIDENCE: usize = 2048;

/// A run goes on past the time limit, to learn whether it was near enough to deserve another.
const OVERRUN: f64 = 1.5;

pub fn run_options(limits: &Limits, program: &Program, test: &Test) -> Result<RunOptions> {
    let time = program.time_allowed(limits.time);
    Ok(RunOptions {
        args: test.args.iter().map(Into::into).collect(),
        env: Vec::new(),
        links: super::runner::files_of(test)?,
        cpu: time.mul_f64(OVERRUN),
        wall: limits.wall_factor.map_or(time * 2 + Duration::from_secs(1), |it| time.mul_f64(it)),
        memory: limits.memory,
        output: limits.output,
        disk: limits.output.max(Size::mib(64)),
        ignore_sigpipe: false,
        slots: None,
    })
}

/// The verdict and message of a run that fails whatever it printed.
pub fn failure(run: &FinishedRun, program: &Program, limits: &Limits) -> Option<(Verdict, String)> {
    let outcome = &run.outcome;
    let time = program.time_allowed(limits.time);
    let (cpu, limit) = (show_duration(outcome.cpu), show_duration(time));
    Some(match outcome.ending {
        _ if run.overflowed => {
            (Verdict::OutputLimit, format!("printed more than the limit of {}", limits.output))
        }
        Ending::Exceeded(Resource::Disk) => (Verdict::OutputLimit, run.ending(program)),
        _ if run.ran_out_of_memory(program)
            || outcome.memory > program.memory_allowed(limits.memory) =>
        {
            (Verdict::MemoryLimit, over_memory(limits))
        }
        Ending::Exceeded(Resource::Cpu) => {
            (Verdict::TimeLimit, format!("stopped after {cpu} of CPU time; the limit is {limit}"))
        }
        _ if outcome.cpu > time => {
            (Verdict::TimeLimit, format!("used {cpu} of CPU time; the limit is {limit}"))
        }
        Ending::Exceeded(Resource::Wall) if outcome.cpu > outcome.wall / 2 => (
            Verdict::TimeLimit,
            format!("stopped after {} of wall time", show_duration(outcome.wall)),
        ),
        Ending::Exceeded(Resource::Wall) => {
            let wall = show_duration(outcome.wall);
            let cause = "it slept, or waited for input that never came";
            (
                Verdict::TimeLimit,
                format!("idle for most of {wall}, with {cpu} of CPU time: {cause}"),
            )
        }
        Ending::Exited(0) => return None,
        Ending::Exited(_) if run.stderr.total == 0 => {
            let rule = "what `main` returns, or `exit` is given, must be 0";
            (Verdict::RunTimeError, format!("{}: {rule}", run.ending(program)))
        }
        _ => (Verdict::RunTimeError, run.ending(program)),
    })
}

pub fn over_memory(limits: &Limits) -> String {
    format!("needed more than the limit of {}", limits.memory)
}

/// Whether a run that failed might pass on a quiet machine. A solution that brings this about
/// gains only one more run.
pub fn doubtful(run: &FinishedRun, verdict: Verdict) -> bool {
    match run.outcome.ending {
        _ if !run.outcome.stalled.is_zero() || run.outcome.killed_by.is_some() => true,
        _ if verdict != Verdict::TimeLimit => false,
        Ending::Exceeded(Resource::Cpu) => false,
        Ending::Exceeded(Resource::Wall) => run.outcome.starved > run.outcome.wall / 4,
        _ => true,
    }
}

pub fn head(data: &Data) -> Result<String> {
    Ok(clipped(&data.head(EVIDENCE as u64 + 1)?))
}

pub fn stderr(run: &FinishedRun, program: &Program) -> String {
    let text = super::traceback::fold(&program.restore(&run.stderr.bytes()));
    sprague_base::terminal::first_chars(&text, 2 * EVIDENCE)
}

pub fn clipped(bytes: &[u8]) -> String {
    match bytes.split_at_checked(EVIDENCE) {
        Some((head, [_, ..])) => printable_bytes(head) + "…",
        _ => printable_bytes(bytes),
    }
}
