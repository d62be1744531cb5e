//! What the solver asks of a solution: an answer, or the best outcome.

use sprague_solver::{Detail, Outcome, Reach};

use super::{Referee, quoted, too_large};
use crate::error::{JudgeError, Result};

/// A position is small if a search of this many solves it.
const SMALL: usize = 100_000;

impl Referee<'_> {
    /// What a bot must get from `position`, which is that of `test`. It solves all that can follow.
    pub async fn best_outcome(&mut self, test: &str, position: &str) -> Result<Outcome> {
        let value = self.value(&position.into()).await?;
        let value = value.map_err(|reach| too_large(test, &reach, "the game `opponents`"))?;
        Ok(value
            .outcome()
            .ok_or_else(|| anyhow::anyhow!("another search took the solver's memory"))?)
    }

    /// As [`Self::answer`], for a check that is made only where it costs little.
    pub async fn answer_if_small(&mut self, position: &str) -> Result<Option<String>> {
        let mut limit = self.limit;
        limit.positions = limit.positions.min(SMALL);
        let usual = std::mem::replace(&mut self.limit, limit);
        let answer = self.answer(position).await;
        self.limit = usual;
        Ok(answer?.ok())
    }

    /// What a solution must print for `position`, by the game's `answers`.
    pub async fn answer(&mut self, position: &str) -> Result<Result<String, Reach>> {
        let none = || JudgeError::broken("the game has no `answers`");
        let answers = self.game()?.answers.as_ref().ok_or_else(none)?;
        let detail = if answers.win.quotes_moves() { Detail::All } else { Detail::Outcome };
        let mut found = self.analyse(vec![position.into()], detail).await?;
        let analysis = found.positions.remove(0);
        let is_enough = analysis.winning_moves.is_some() || detail == Detail::Outcome;
        let template = match analysis.outcome.filter(|_| is_enough) {
            None => return Ok(Err(found.stopped.expect("only a limit leaves it unsolved"))),
            Some(Outcome::Win) => &answers.win,
            Some(Outcome::Loss) => &answers.loss,
            Some(Outcome::Draw) => answers.draw.as_ref().ok_or_else(|| {
                let position = quoted(position);
                JudgeError::broken(format!(
                    "{position} is a draw: add `draw` to the game's `answers`"
                ))
            })?,
        };
        let answer = template.fill(&analysis.winning_moves.unwrap_or_default());
        Ok(Ok(answer.trim_end_matches('\n').to_owned() + "\n"))
    }
}
