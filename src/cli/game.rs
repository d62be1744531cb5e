//! What `solve`, `play` and `arena` share: the game that is named, and the limits of a search.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use sprague_base::units::Size;
use sprague_judge::Judge;
use sprague_judge::build::Built;
use sprague_judge::game::Referee;
use sprague_judge::language::Languages;
use sprague_judge::program::Program;
use sprague_problem::{Game, Mode, Problem, Source};

use super::flags::ProblemFlags;

#[derive(Clone, Copy, clap::Args)]
pub struct SearchFlags {
    /// How many positions one search may ask about [default: the game's own, or 2000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub limit: Option<u32>,
    /// How much memory a search may use [default: 1GiB]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
}

impl SearchFlags {
    pub fn referee(self, judge: &Judge) -> Referee<'_> {
        let mut referee = Referee::new(judge);
        let limit = &mut referee.limit;
        limit.positions = self.limit.map_or(limit.positions, |given| given as usize);
        limit.bytes = self.memory.map_or(limit.bytes, |given| given.0 as usize);
        referee
    }
}

/// The problem that has the game, or one that is made around a rules program.
pub async fn load(name: &Path, flags: &ProblemFlags) -> Result<Problem> {
    if name.is_file() && Languages::load()?.of_file(name).is_ok() {
        let rules = Source::problem_program(name);
        let (name, game) = (rules.file_name(), Some(Game::new(rules)));
        return flags.adjust(Problem { title: name.clone(), name, game, ..Problem::default() });
    }
    let problem = flags.load(name).await?;
    ensure!(
        problem.game.is_some(),
        "{} has no rules: add them to its spec, as in `game: {{rules: rules.py}}`, or name the rules program itself",
        problem.name
    );
    Ok(problem)
}

/// The problem as one that takes bots, whatever its own solutions are.
pub fn for_bots(problem: Problem) -> Problem {
    match problem.mode {
        Mode::Bot => problem,
        _ => Problem { mode: Mode::Bot, graders: Vec::new(), ..problem },
    }
}

pub async fn build(judge: &Judge, bot: &Source) -> Result<Built, sprague_judge::JudgeError> {
    judge.build(&judge.sources(bot)?).await
}

/// One of the game's own opponents is named by its file, or by that without its extension.
pub async fn own_opponent(judge: &Judge, name: &Path) -> Result<Option<Arc<Program>>> {
    let mut opponents = judge.problem.game.iter().flat_map(|game| &game.opponents);
    let is_named =
        |it: &&Source| [it.path.file_name(), it.path.file_stem()].contains(&Some(name.as_os_str()));
    match opponents.find(is_named).filter(|_| !name.exists()) {
        Some(source) => Ok(Some(judge.problem_program(source, "opponent").await?)),
        None => Ok(None),
    }
}

pub fn position(text: &str) -> Result<String, &'static str> {
    if text.contains(['\n', '\r']) { Err("a position is one line") } else { Ok(text.into()) }
}
