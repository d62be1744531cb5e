//! Solves a list of positions, and says as much of each as the limit allows.

use serde::Serialize;

use crate::table::Id;
use crate::{Advice, Fault, Outcome, Position, Reach, Solver, Value, WithinLimit};

/// How much is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Outcome,
    All,
}

/// One position, for the player to move. `None` is what was not found.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    pub position: String,
    pub outcome: Option<Outcome>,
    pub winning_moves: Option<Vec<String>>,
    /// Only for a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing_moves: Option<Vec<String>>,
    pub length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u32>,
    pub shortest_game: Option<u32>,
    pub longest_game: Option<u32>,
}

#[derive(Debug, Serialize)]
pub struct Analyses {
    pub positions: Vec<Analysis>,
    /// How many positions the rules were asked about.
    pub searched: usize,
    /// Set if a search met its limit.
    pub stopped: Option<Reach>,
}

/// A move of a listed position that is not known to lose.
struct Candidate {
    root: usize,
    name: String,
    to: Id,
}

impl Solver {
    /// Where all that follows is too much, it goes on to look for outcomes alone.
    pub fn analyse(&mut self, positions: Vec<String>, detail: Detail) -> Result<Analyses, Fault> {
        let mut found: Vec<Analysis> = positions.into_iter().map(Analysis::of).collect();
        let (mut budget, mut stopped) = (self.budget(), None);
        if detail == Detail::All {
            self.make_room();
            let completed = self.search(&mut budget, |search| complete(search, &mut found));
            stopped = completed.within_limit()?.err();
        }
        let (searched, mut budget) = (budget.asked, self.budget());
        if found.iter().any(|it| it.outcome.is_none()) {
            self.make_room();
        }
        let mut is_spent = false;
        for analysis in found.iter_mut().filter(|it| it.outcome.is_none()) {
            let position = Position::from(&*analysis.position);
            if !is_spent
                && let Err(reach) = self.outcome_within(&mut budget, &position).within_limit()?
            {
                (is_spent, stopped) = (true, stopped.or(Some(reach)));
            }
            analysis.take(self.known(&position));
        }
        let lacks_moves = |it: &&mut Analysis| it.winning_moves.is_none() && it.outcome.is_some();
        for analysis in found.iter_mut().filter(lacks_moves) {
            if analysis.outcome == Some(Outcome::Loss) {
                analysis.winning_moves = Some(Vec::new());
            } else if detail == Detail::All && !is_spent {
                let position = Position::from(&*analysis.position);
                match self.advise_by_outcomes(&mut budget, &position).within_limit()? {
                    Ok(advice) => analysis.take_moves(&advice),
                    Err(reach) => (is_spent, stopped) = (true, stopped.or(Some(reach))),
                }
            }
        }
        Ok(Analyses { positions: found, searched: searched + budget.asked, stopped })
    }
}

/// Takes the names of moves from the first replies, so that no position is asked about twice.
fn complete(search: &mut crate::search::Search, found: &mut [Analysis]) -> Result<(), Fault> {
    let roots: Vec<Id> = found.iter().map(|it| search.table.id(&it.position)).collect();
    let (mut candidates, mut listed) = (Vec::new(), Vec::new());
    let listing = search.list(&roots, |search, root| {
        // The moves of a sum lead to positions that this search does not visit.
        listed.push(search.rules.reply.sum().is_none());
        let moves = search.rules.reply.moves().zip(&search.children).filter(|_| listed[root]);
        for ((name, _), &to) in moves {
            if search.table.value(to).outcome() != Some(Outcome::Win) {
                search.held += size_of::<Candidate>() + name.len();
                candidates.push(Candidate { root, name: name.into(), to });
            }
        }
    });
    let completed = listing.and_then(|()| search.complete());
    for (at, analysis) in found.iter_mut().enumerate() {
        let value = search.table.value(roots[at]);
        analysis.take(value);
        if value.is_complete() && listed.get(at) == Some(&true) {
            analysis.winning_moves = Some(Vec::new());
            analysis.drawing_moves = (value.outcome() == Some(Outcome::Draw)).then(Vec::new);
        }
    }
    for Candidate { root, name, to } in candidates {
        let moves = match search.table.value(to).outcome() {
            Some(Outcome::Loss) => &mut found[root].winning_moves,
            Some(Outcome::Draw) => &mut found[root].drawing_moves,
            _ => continue,
        };
        if let Some(moves) = moves {
            moves.reserve_exact(usize::from(moves.is_empty()));
            moves.push(name);
        }
    }
    completed
}

impl Analysis {
    fn of(position: String) -> Self {
        Self {
            position,
            outcome: None,
            winning_moves: None,
            drawing_moves: None,
            length: None,
            grundy: None,
            shortest_game: None,
            longest_game: None,
        }
    }

    fn take(&mut self, value: Value) {
        (self.outcome, self.length, self.grundy) =
            (value.outcome(), value.length(), value.grundy());
        (self.shortest_game, self.longest_game) = value.extremes().unzip();
    }

    fn take_moves(&mut self, advice: &Advice) {
        self.winning_moves = Some(advice.moves_for(Outcome::Win));
        let is_drawn = self.outcome == Some(Outcome::Draw);
        self.drawing_moves = is_drawn.then(|| advice.moves_for(Outcome::Draw));
    }
}
