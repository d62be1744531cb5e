//! A built program, and running it with its output read as it comes.

mod ending;
mod forks;
mod quotes;
mod runner;
mod streams;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use forks::{Forked, Forks};
pub(crate) use runner::SMALL_INPUT;
pub use runner::{FinishedRun, RunOptions, Runner};
use sprague_base::cache::Cache;
use sprague_base::printable::{printable_bytes, printable_line};
use sprague_base::units::Size;
use sprague_sandbox::{Command, ResourceLimits, ulimit_behind};
pub use streams::{HeadAndTail, pipe_from, pipe_to, save_to};

use crate::build::{ABOVE, Profile, Sources};
use crate::language::{Toolchain, Values, Words};

/// A built program in the cache.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its file's name as the user knows it.
    pub name: String,
    pub toolchain: Arc<Toolchain>,
    pub run: Words,
    /// Added to the environment of its runs, but not of its forks.
    pub env: Vec<(OsString, OsString)>,
    /// Holds its source and what was built from it.
    pub dir: PathBuf,

    /// What a program of several files finds in its working directory.
    pub links: Vec<PathBuf>,
    pub profile: Profile,
    /// What it was built from, so that it can be built again.
    pub sources: Arc<Sources>,
}

impl Program {
    /// The CPU time that its language gets where the limit is `time`.
    pub fn time_allowed(&self, time: Duration) -> Duration {
        time.mul_f64(self.toolchain.language.time_factor.unwrap_or(1.0))
    }

    pub fn memory_allowed(&self, memory: Size) -> Size {
        Size(memory.0 + self.toolchain.language.extra_memory.map_or(0, |extra| extra.0.0))
    }

    /// What it or its compiler printed, safe to show and with the user's own file name.
    pub fn restore(&self, printed: &[u8]) -> String {
        let text = printable_bytes(printed).replace(&format!("{}/", self.dir.display()), "");
        let text = quotes::leave_out(&text.replace(ABOVE, "../"), &self.sources);
        let text = match self.sources.own_file().to_str() {
            Some(entry) if self.name.contains('.') => text.replace(entry, &self.name),
            _ => text,
        };
        let text = match self.sources.own_lines {
            Some(lines) => without_driver_calls(&text, &self.name, lines),
            None => text,
        };
        match &self.sources.shown_folder {
            Some(folder) => within(folder, &text),
            None => text,
        }
    }

    pub fn limits(&self, options: &RunOptions) -> ResourceLimits {
        let RunOptions { cpu, wall, disk, .. } = *options;
        ResourceLimits { cpu, wall, memory: self.memory_allowed(options.memory), disk }
    }

    /// The machine's fault, if it may be why a run failed.
    pub fn check_machine(&self, run: &FinishedRun, options: &RunOptions) -> anyhow::Result<()> {
        anyhow::ensure!(
            Cache::keep_if_intact(&self.dir),
            "{} was damaged in the cache as it ran",
            self.name
        );
        let limits = self.limits(options);
        let stack = || run.may_have_lacked_stack(limits.memory).then(|| "`ulimit -s`".to_owned());
        match ulimit_behind(&run.outcome, &limits).or_else(stack).filter(|_| !run.succeeded()) {
            Some(flag) => {
                anyhow::bail!("{flag} is lower than the limits of {}: raise it", self.name)
            }
            None => Ok(()),
        }
    }

    /// What it must be able to read.
    fn paths(&self) -> Vec<PathBuf> {
        [self.toolchain.read(), vec![self.dir.clone()]].concat()
    }

    fn command(&self, options: &RunOptions) -> Command {
        let mut values = memory_values(options.memory);
        values.extend([
            ("dir", vec![self.dir.clone().into()]),
            ("source", vec![self.sources.entry.clone().into()]),
            ("stem", vec![self.sources.entry.with_extension("").into()]),
            ("class", vec![self.sources.class.clone().into()]),
        ]);
        let mut argv = self.toolchain.argv(&self.run, &values);
        argv.extend(options.args.iter().cloned());
        let mut env = self.toolchain.env(&values);
        let has_sanitizers = self.profile == Profile::Debug
            || self.sources.flags.iter().any(|flag| flag.starts_with("-fsanitize="));
        let debug_env = self.toolchain.language.debug_env.iter().filter(|_| has_sanitizers);
        env.extend(debug_env.map(|(name, value)| (name.into(), value.into())));
        env.extend((self.profile == Profile::Debug).then(|| ("LOCAL".into(), "1".into())));
        env.extend(self.env.iter().chain(&options.env).cloned());
        Command {
            argv,
            env,
            dir: self.sources.working_dir.as_ref().map(Into::into),
            links: [&self.links[..], &options.links].concat(),
            limits: self.limits(options),
            ignore_sigpipe: options.ignore_sigpipe,
        }
    }
}

/// Leaves out the calls, as in `at f (a.ts:9:5)`, that are past the `lines` that the user wrote.
fn without_driver_calls(text: &str, file: &str, lines: usize) -> String {
    let place = format!("{file}:");
    let line_of = |call: &str| -> Option<usize> {
        call.trim_start()
            .strip_prefix("at ")?
            .rsplit_once(&place)?
            .1
            .split_once(':')?
            .0
            .parse()
            .ok()
    };
    text.split_inclusive('\n')
        .filter(|call| line_of(call).is_none_or(|line| line <= lines))
        .collect()
}

/// `text` with `folder` before each of its files that is named as a place, as in `a.cpp:3`.
fn within(folder: &Path, text: &str) -> String {
    let place = regex_lite::Regex::new(r#"(?:\./)?([^\s:"'(),]+\.[\w+]+)(:|", line |\(\d)"#);
    let prefixed = |found: &regex_lite::Captures| match folder.join(&found[1]) {
        path if path.is_file() => printable_line(&path.to_string_lossy()) + &found[2],
        _ => found[0].to_owned(),
    };
    place.expect("a valid pattern").replace_all(text, prefixed).into_owned()
}

/// The placeholders through which a runtime learns the memory limit.
pub fn memory_values(memory: Size) -> Values<'static> {
    let number = |number: u64| vec![OsString::from(number.to_string())];
    // No runtime starts in less, and the JVM takes no larger stack.
    let memory = memory.max(Size::mib(8));
    let stack = memory.min(Size::mib(1024));
    Values::from([
        ("memory_mib", number(memory.in_mib())),
        ("memory_hex", vec![format!("{:#x}", memory.0).into()]),
        ("soft_memory_mib", number(memory.in_mib() * 85 / 100)),
        // A runtime that guards its own stack must reach its guard before the kernel's.
        ("stack_kib", number(stack.in_kib() - 1024)),
    ])
}
