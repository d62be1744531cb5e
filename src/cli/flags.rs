//! The flags of every command that runs programs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use sprague_base::terminal::style::warn;
use sprague_base::units::{Size, parse_duration};
use sprague_contest::lookup;
use sprague_judge::JudgeContext;
use sprague_judge::language::Languages;
use sprague_probe::learn::Hints;
use sprague_problem::{Catalog, CheckerChoice, Difficulty, Problem};
use sprague_sandbox::{Mode, Sandbox};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct RunFlags {
    /// How many programs run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// How programs are confined
    #[arg(long, value_enum, value_name = "MODE", default_value_t = SandboxChoice::Auto)]
    pub sandbox: SandboxChoice,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum SandboxChoice {
    #[default]
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl RunFlags {
    /// For the user's own code: with no sandbox to be had, it warns and goes on.
    pub async fn context(self) -> Result<Arc<JudgeContext>> {
        let context = self.choose().await?;
        if self.fell_to_none(&context) {
            warn(
                "no sandbox works here, so programs run with all of your rights: see `sprague doctor`",
            );
        }
        Ok(context)
    }

    /// For other people's code: with no sandbox to be had, it refuses.
    pub async fn sandboxed_context(self) -> Result<Arc<JudgeContext>> {
        let context = self.choose().await?;
        if self.sandbox == SandboxChoice::Auto && context.sandbox().lets_signals_out() {
            bail!(
                "without ptrace or user namespaces, and before Linux 6.12, a program can kill your \
                 other processes, and this command runs other people's code: allow ptrace or user \
                 namespaces, or pass `--sandbox landlock` to accept that"
            );
        }
        if self.fell_to_none(&context) {
            bail!(
                "no sandbox works here, and this command runs other people's code: see \
                 `sprague doctor`, or pass `--sandbox none` to run it with all of your rights"
            );
        }
        Ok(context)
    }

    fn fell_to_none(self, context: &JudgeContext) -> bool {
        self.sandbox == SandboxChoice::Auto && context.sandbox().mode() == Mode::None
    }

    async fn choose(self) -> Result<Arc<JudgeContext>> {
        let wanted = match self.sandbox {
            SandboxChoice::Auto => None,
            SandboxChoice::Namespaces => Some(Mode::Namespaces),
            SandboxChoice::Landlock => Some(Mode::Landlock),
            SandboxChoice::None => Some(Mode::None),
        };
        // The table is read while a supervisor tries the mode.
        let (sandbox, languages) =
            tokio::join!(Sandbox::choose(wanted), async { Languages::load() });
        let sandbox = sandbox.context("cannot start the sandbox")?;
        sprague_base::private::hide_all(sprague_contest::store::data_folder());
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        JudgeContext::new(sandbox, languages?, self.jobs.map_or_else(cores, usize::from))
    }
}

/// What replaces parts of the problem.
#[derive(Clone, Default, clap::Args)]
pub struct ProblemFlags {
    /// CPU time for one test, in place of the problem's, as in 1.5s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one test, in place of the problem's, as in 256MiB
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<Size>,
    #[command(flatten)]
    checker: CheckerFlags,
}

#[derive(Clone, Default, clap::Args)]
pub struct CheckerFlags {
    /// Accept numbers that are off by this much, absolutely or relatively, as in 1e-6
    #[arg(long, value_name = "ERROR", value_parser = CheckerChoice::tolerance)]
    tolerance: Option<CheckerChoice>,
    /// In place of the problem's checker: tokens, lines, exact, unordered, prompts, or a program's source
    #[arg(long, value_name = "NAME-OR-FILE", conflicts_with = "tolerance", value_parser = CheckerChoice::name_or_file)]
    checker: Option<CheckerChoice>,
}

impl CheckerFlags {
    pub fn choice(&self) -> Option<&CheckerChoice> {
        self.tolerance.as_ref().or(self.checker.as_ref())
    }
}

/// What is known of the input of a problem that has no grammar.
#[derive(Clone, Default, clap::Args)]
pub struct EvidenceFlags {
    /// The statement's input section or constraints, or a file that holds them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    constraints: Option<String>,
    /// Keep those constraints beside the problem, for later commands
    #[arg(long, requires = "constraints")]
    remember: bool,
    /// Take this assumption about the input as true, from now on; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    confirm: Vec<String>,
    /// Take this assumption as false, from now on; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    deny: Vec<String>,
}

impl EvidenceFlags {
    pub fn hints(&self) -> Result<Hints> {
        if let Some(id) = self.confirm.iter().find(|id| self.deny.contains(id)) {
            bail!("`{id}` is both confirmed and denied: leave one out");
        }
        Ok(Hints {
            constraints: self.constraints.as_deref().map(Hints::read_constraints).transpose()?,
            confirmed: self.confirm.iter().cloned().collect(),
            denied: self.deny.iter().cloned().collect(),
            remembers_constraints: self.remember,
        })
    }
}

#[derive(clap::Args)]
pub struct CatalogFlags {
    /// Only problems with this tag; may be repeated
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Only problems this hard, from 1 to 5, as in 2 or 1-3
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = Difficulty::range)]
    difficulty: Vec<std::vec::Vec<Difficulty>>,
}

impl CatalogFlags {
    pub fn is_empty(&self) -> bool {
        self.tag.is_empty() && self.difficulty.is_empty()
    }

    pub fn load(&self) -> Result<Catalog> {
        let mut catalog = Catalog::load();
        catalog.warnings.iter().for_each(warn);
        catalog.narrow(&self.tag, &self.difficulty.concat())?;
        Ok(catalog)
    }
}

/// The seed of a search that was given none.
pub fn new_seed() -> Result<u64> {
    Ok(u64::from(getrandom::u32().map_err(|error| anyhow!("{error}"))? % 1_000_000))
}

impl ProblemFlags {
    /// Reads the problem that a name, its first words or a practice's label means.
    pub async fn load(&self, name: &Path) -> Result<Problem> {
        self.adjust(lookup::problem_named(name).await?.problem)
    }

    /// As `apply`, and warns of what in the problem is not supported.
    pub fn adjust(&self, mut problem: Problem) -> Result<Problem> {
        problem.warnings.iter().for_each(warn);
        self.apply(&mut problem).map(|()| problem)
    }

    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        if let Some(time) = self.time_limit {
            problem.limits.set_time(time);
        }
        problem.limits.memory = self.memory_limit.unwrap_or(problem.limits.memory);
        self.checker.choice().map_or(Ok(()), |choice| choice.apply(problem))
    }

    /// Whether `--checker` is given.
    pub fn names_checker(&self) -> bool {
        self.checker.checker.is_some()
    }

    /// The flags that give these again.
    pub fn flags(&self) -> Vec<String> {
        let time =
            self.time_limit.map(|time| ["--time-limit".into(), format!("{}s", time.as_secs_f64())]);
        let memory = self.memory_limit.map(|size| {
            ["--memory-limit".into(), format!("{}MiB", size.0 as f64 / Size::mib(1).0 as f64)]
        });
        let checker = self.checker.choice().map(CheckerChoice::flag);
        time.into_iter().chain(memory).chain(checker).flatten().collect()
    }
}
