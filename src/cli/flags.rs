//! The flags of every command that runs programs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use sprague_base::terminal::style::warn;
use sprague_base::units::{Size, parse_duration};
use sprague_judge::JudgeContext;
use sprague_judge::language::Languages;
use sprague_problem::{Catalog, Difficulty, Problem};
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

#[derive(Clone, Copy, Default, clap::Args)]
pub struct LimitFlags {
    /// CPU time for one test, in place of the problem's, as in 1.5s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one test, in place of the problem's, as in 256MiB
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<Size>,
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

impl LimitFlags {
    /// Reads a problem, with these limits, and warns of what in it is not supported.
    pub fn load(self, reference: &Path) -> Result<Problem> {
        let mut problem = sprague_problem::format::load(reference)?;
        problem.warnings.iter().for_each(warn);
        self.apply(&mut problem);
        Ok(problem)
    }

    /// As `load`, for a command that takes a solution after the problem.
    pub fn load_for(self, reference: &Path, solution: &Path) -> Result<Problem> {
        self.load(reference).map_err(|error| {
            let (first, second) = (reference.display(), solution.display());
            match reference.is_file() && sprague_problem::format::load(solution).is_ok() {
                true => anyhow!("the problem comes first: write {second} before {first}"),
                false => error,
            }
        })
    }

    pub fn apply(self, problem: &mut Problem) {
        if let Some(time) = self.time_limit {
            problem.limits.set_time(time);
        }
        problem.limits.memory = self.memory_limit.unwrap_or(problem.limits.memory);
    }

    /// The flags that give these limits again.
    pub fn flags(self) -> Vec<String> {
        let time =
            self.time_limit.map(|time| ["--time-limit".into(), format!("{}s", time.as_secs_f64())]);
        let memory = self.memory_limit.map(|size| {
            ["--memory-limit".into(), format!("{}MiB", size.0 as f64 / Size::mib(1).0 as f64)]
        });
        time.into_iter().chain(memory).flatten().collect()
    }
}
