//! The problem and the solution that a command works on. Either may be left out.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_contest::lookup::{self, Address, Found};
use sprague_judge::language::Languages;
use sprague_problem::{Problem, Source, format};

use super::flags::ProblemFlags;

pub const PROBLEM_HELP: &str = "A path, a name under problems/ or its first words, a bundled name, \
    or a practice's label [default: the one that the solution's name tells]";

#[derive(Clone, clap::Args)]
pub struct TargetArgs {
    #[arg(help = PROBLEM_HELP)]
    pub problem: Option<PathBuf>,
    /// A source file [default: the newest one here whose name tells the problem]
    pub solution: Option<PathBuf>,
    /// The solution's language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    pub lang: Option<String>,
}

pub struct Target {
    /// With the flags' limits and checker.
    pub problem: Problem,
    pub address: Address,
    pub source: Source,
}

impl TargetArgs {
    /// Says what it chose, where it had to.
    pub async fn find(&self, flags: &ProblemFlags) -> Result<Target> {
        let (found, solution) = match (&self.problem, &self.solution) {
            (Some(problem), Some(solution)) => {
                let found = lookup::problem_named(problem).await;
                let found = found.map_err(|error| swapped(problem, solution).unwrap_or(error))?;
                return self.target(found, solution, flags);
            }
            _ if let Some(solution) = self.lone_solution()? => {
                let name = solution.display();
                ensure!(solution.exists(), "cannot read {name}: there is no such file");
                let found = lookup::problem_for(solution).await?.with_context(|| {
                    format!(
                        "the name {name} tells no problem: name one from `sprague list` before it"
                    )
                })?;
                (found, solution.to_owned())
            }
            (Some(problem), None) => {
                let found = lookup::problem_named(problem).await?;
                let Some((solution, _)) = lookup::newest_solution(Some(&found.problem)).await?
                else {
                    bail!("name a solution after the problem: no file here is named for it")
                };
                (found, solution)
            }
            (None, _) => {
                let (solution, found) = lookup::newest_solution(None).await?.context(
                    "name a problem and a solution: no file here is named for a problem, as b.cpp \
                     is for problems/b-books",
                )?;
                (found, solution)
            }
        };
        self.chosen(found, &solution, flags)
    }

    /// As `find`, with a `stand_in` for a lone solution that tells no problem. A command that
    /// `is_complete` without one takes only a problem of the user's own, and only a sure one.
    pub async fn find_or(
        &self,
        flags: &ProblemFlags,
        is_complete: bool,
        stand_in: impl FnOnce(&Path) -> Result<Problem>,
    ) -> Result<(Problem, Source)> {
        let Some(solution) = self.lone_solution()? else {
            return self.find(flags).await.map(|target| (target.problem, target.source));
        };
        let found = match lookup::problem_for(solution).await {
            Ok(found) if is_complete => found.filter(|it| !it.is_bundled()),
            Err(error) if is_complete => {
                warn(format!("no problem's limits or checker are used, as {error:#}"));
                None
            }
            found => found?,
        };
        let problem = match found {
            Some(found) => self.chosen(found, solution, flags)?.problem,
            None => flags.adjust(stand_in(solution)?)?,
        };
        Ok((problem, self.source(solution)))
    }

    /// The only argument, if that is a solution.
    pub fn lone_solution(&self) -> Result<Option<&Path>> {
        let (Some(path), None) = (&self.problem, &self.solution) else { return Ok(None) };
        let is_spec = ["yaml", "yml", "zip"].iter().any(|it| path.extension() == Some(it.as_ref()));
        let is_solution = match path.is_dir() {
            true => format::load_own(Path::new(""), path)?.is_none(),
            false if self.lang.is_some() && path.is_file() => !is_spec,
            false => Languages::load()?.of_file(path).is_ok(),
        };
        Ok(is_solution.then_some(path))
    }

    pub fn source(&self, path: &Path) -> Source {
        Source { language: self.lang.clone(), ..Source::solution(path) }
    }

    /// For a problem or a solution that the user did not name.
    fn chosen(&self, found: Found, solution: &Path, flags: &ProblemFlags) -> Result<Target> {
        let (file, name) = (solution.display(), &found.problem.name);
        let problem = match &found.address {
            Address::Practice(listed) => {
                format!("{name}, problem {} of the practice", listed.label)
            }
            Address::Reference(_) => name.clone(),
        };
        anstream::eprintln!(
            "{}",
            paint(DIM, printable_line(&format!("taking {file} for {problem}")))
        );
        self.target(found, solution, flags)
    }

    fn target(&self, found: Found, solution: &Path, flags: &ProblemFlags) -> Result<Target> {
        let problem = flags.adjust(found.problem)?;
        Ok(Target { problem, address: found.address, source: self.source(solution) })
    }
}

fn swapped(problem: &Path, solution: &Path) -> Option<anyhow::Error> {
    let (first, second) = (problem.display(), solution.display());
    (problem.is_file() && format::load(solution).is_ok())
        .then(|| anyhow!("the problem comes first: write {second} before {first}"))
}
