//! Best play in a game whose rules answer over two pipes. It knows nothing of problems or sandboxes.
//!
//! A [`Solver`] sends positions down its [`Pipes`], many at a time, and reads a reply to each. A
//! `search` works out the [`Value`] of each position, and keeps it in a [`Table`] that solvers can
//! share. A [`Turn`] is what the player to move faces, [`Advice`] adds what each move is worth, and
//! an [`Analysis`] is what `solve` prints. Every call blocks, and ends in a result or a [`Fault`].

mod advice;
mod analysis;
mod fault;
mod pipes;
mod reply;
mod rules;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod value;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use self::advice::Advice;
pub use self::analysis::{Analyses, Analysis, Detail};
pub use self::fault::{Fault, Reach, WithinLimit};
pub use self::pipes::{Pipes, Silence};
use self::rules::Rules;
use self::search::{Budget, Search};
pub use self::table::Table;
pub use self::turn::{Move, Position, Turn};
pub use self::value::{Outcome, Value};

/// Where a search gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// How many positions it may ask the rules about.
    pub positions: usize,
    pub bytes: usize,
}

/// Hears how many positions a search has asked about.
pub type OnProgress = Arc<dyn Fn(usize) + Send + Sync>;

/// One running rules program, and what is known of its game.
pub struct Solver {
    rules: Rules,
    table: Arc<Mutex<Table>>,
    pub limit: Limit,
    pub on_progress: Option<OnProgress>,
}

impl Solver {
    /// Rules that take longer than `patience` over one position have hung.
    pub fn new(pipes: Pipes, patience: Duration, table: Arc<Mutex<Table>>, limit: Limit) -> Self {
        Self { rules: Rules::new(pipes, patience), table, limit, on_progress: None }
    }

    fn budget(&self) -> Budget {
        Budget { limit: self.limit, asked: 0, on_progress: self.on_progress.clone() }
    }

    fn search<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Search) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        search::run(&mut table, &mut self.rules, budget, work)
    }

    /// What has been found so far. It asks the rules nothing.
    pub fn known(&self, position: &Position) -> Value {
        let table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        match position.parts() {
            [whole] => table.value_of(whole),
            parts => Value::of_sum(parts.iter().map(|part| table.value_of(part)))
                .unwrap_or(Value::UNKNOWN),
        }
    }
}
