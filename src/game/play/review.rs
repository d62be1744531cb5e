//! The moves of a finished game, with those marked that threw a result away.

use anyhow::Result;
use sprague_base::printable::printable_line;
use sprague_base::terminal::first_chars;
use sprague_base::terminal::style::{BAD, DIM, paint};
use sprague_base::terminal::table::Table;
use sprague_judge::game::{Mistake, Outcome, Position};

use super::Session;
use crate::search_bar;

impl Session<'_> {
    /// `last` is where the game ended.
    pub(super) async fn review(&mut self, last: &Position) -> Result<String> {
        let _bar = search_bar(&mut self.referee, "reviewing");
        // Backwards, as far as the solver gets: the end of even a large game is small.
        let mut outcomes = vec![None; self.history.len() + 1];
        for at in (0..outcomes.len()).rev() {
            let position = self.history.get(at).map_or(last, |(turn, _)| &turn.position);
            let Ok(outcome) = self.referee.outcome(position).await? else { break };
            outcomes[at] = Some(outcome);
        }
        let mut table = Table::with_header(["", "position", "player", "move", ""]).align_right([0]);
        let mut has_erred = false;
        for (at, (turn, chosen)) in self.history.iter().enumerate() {
            let mut remark = String::new();
            if let (Some(was), Some(became)) =
                (outcomes[at], outcomes[at + 1].map(Outcome::opposite))
                && became < was
            {
                remark = match self.referee.advise(&turn.position).await? {
                    Some(advice) => {
                        format!("← {}", Mistake::new(at + 1, &advice, became).describe())
                    }
                    None => format!("← throws away the {was}"),
                };
                has_erred |= self.is_ours(at);
            }
            let short = |text: &str| first_chars(&printable_line(text), 30);
            table.row([
                (at + 1).to_string(),
                short(&turn.position.to_string()),
                if self.is_ours(at) { "you".into() } else { self.opponent() },
                short(&turn.moves[*chosen].name),
                if remark.is_empty() {
                    remark
                } else {
                    paint(if self.is_ours(at) { BAD } else { DIM }, remark)
                },
            ]);
        }
        let unsolved = outcomes.iter().take_while(|outcome| outcome.is_none()).count();
        let verdict = match outcomes.get(self.side).copied().flatten() {
            _ if unsolved > self.history.len() - 1 => {
                "The game is too large for the solver to review.\n".into()
            }
            _ if unsolved > 0 => {
                format!("The solver can review the game only from move {}.\n", unsolved + 1)
            }
            _ if has_erred => String::new(),
            Some(Outcome::Loss) => {
                "You made no mistake: your first position was already lost.\n".into()
            }
            _ => "You made no mistake.\n".into(),
        };
        Ok(format!("{table}{verdict}"))
    }
}
