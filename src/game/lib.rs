//! What people do with a game: `solve`, `play` and `arena`.
//!
//! Each works through a `Referee` of the judge, which runs the rules. A [`survey`] is a table of
//! solved positions, with its period. [`play`] is a game in the terminal. An [`arena`] is a round
//! robin of bots, which [`rating`] ranks and whose games [`replay`] draws.

pub mod arena;
pub mod play;
pub mod rating;
pub mod replay;
pub mod survey;

use std::sync::Arc;

use indicatif::ProgressBar;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_judge::game::Referee;

/// A bar that follows the referee's searches on their way to its limit.
pub fn search_bar(referee: &mut Referee, doing: &'static str) -> ProgressBar {
    let (bar, limit) = (spinner(doing), referee.limit.positions);
    let weak = bar.downgrade();
    referee.on_progress = Some(Arc::new(move |asked| {
        let Some(bar) = weak.upgrade() else { return };
        if bar.length().is_none() {
            count_to(&bar, limit);
            bar.set_message(format!("positions · {doing}"));
        }
        bar.set_position(asked as u64);
    }));
    bar
}
