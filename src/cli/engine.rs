//! The flags of every command that runs programs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;

use crate::judge::Toolbox;
use crate::problem::Problem;
use crate::report::style::warn;
use crate::sandbox::{Mode, Sandbox};
use crate::units::{Size, parse_duration};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Engine {
    /// How many programs run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// How programs are confined
    #[arg(long, value_enum, value_name = "MODE", default_value_t = Confinement::Auto)]
    pub sandbox: Confinement,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Confinement {
    #[default]
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl Engine {
    /// For the user's own code: with no sandbox to be had, it warns and goes on.
    pub async fn toolbox(self) -> Result<Arc<Toolbox>> {
        let toolbox = self.choose().await?;
        if self.fell_to_none(&toolbox) {
            warn(
                "no sandbox works here, so programs run with all of your rights: see `sprague doctor`",
            );
        }
        Ok(toolbox)
    }

    /// For other people's code: with no sandbox to be had, it refuses.
    pub async fn confined_toolbox(self) -> Result<Arc<Toolbox>> {
        let toolbox = self.choose().await?;
        if self.fell_to_none(&toolbox) {
            bail!(
                "no sandbox works here, and this command runs other people's code: see \
                 `sprague doctor`, or pass `--sandbox none` to run it with all of your rights"
            );
        }
        Ok(toolbox)
    }

    fn fell_to_none(self, toolbox: &Toolbox) -> bool {
        self.sandbox == Confinement::Auto && toolbox.sandbox().mode() == Mode::None
    }

    async fn choose(self) -> Result<Arc<Toolbox>> {
        let wanted = match self.sandbox {
            Confinement::Auto => None,
            Confinement::Namespaces => Some(Mode::Namespaces),
            Confinement::Landlock => Some(Mode::Landlock),
            Confinement::None => Some(Mode::None),
        };
        let sandbox = Sandbox::choose(wanted).await.context("cannot start the sandbox")?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Toolbox::new(sandbox, self.jobs.map_or_else(cores, usize::from))
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Overrides {
    /// CPU time for one test, in place of the problem's, as in 1.5s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one test, in place of the problem's, as in 256MiB
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<Size>,
}

impl Overrides {
    /// Reads a problem, with these limits, and warns of what in it is not supported.
    pub fn load(self, reference: &Path) -> Result<Problem> {
        let mut problem = crate::format::load(reference)?;
        problem.warnings.iter().for_each(warn);
        self.apply(&mut problem);
        Ok(problem)
    }

    /// As `load`, for a command that takes a solution after the problem.
    pub fn load_for(self, reference: &Path, solution: &Path) -> Result<Problem> {
        self.load(reference).map_err(|error| {
            let (first, second) = (reference.display(), solution.display());
            match reference.is_file() && crate::format::load(solution).is_ok() {
                true => anyhow!("the problem comes first: write {second} before {first}"),
                false => error,
            }
        })
    }

    pub fn apply(self, problem: &mut Problem) {
        if let Some(time) = self.time_limit {
            problem.limits.time = time;
            problem.limits.inference = None;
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
