//! A problem's game: its rules, and what solutions have to do with them.

mod answers;
mod grid;

pub use self::answers::{Answers, Template};
pub use self::grid::Grid;
use crate::Source;

/// Solutions are bots, unless there are [`Answers`].
#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Source,
    pub answers: Option<Answers>,
    /// How an input holds a position, where it is more than that.
    pub input: Option<String>,
    /// Small positions, on which the reference is held to the solver.
    pub positions: Vec<String>,
    /// The bots that a solution plays in place of the solver.
    pub opponents: Vec<Source>,
    /// A draw against an opponent is good enough.
    pub may_draw: bool,
    /// How many positions one search may ask about.
    pub limit: usize,
    /// A game between two bots is drawn after this many moves.
    pub max_moves: usize,
}

impl Game {
    /// Stands for the position in [`Self::input`].
    pub const POSITION: &str = "{position}";

    pub fn new(rules: Source) -> Self {
        let (answers, input, positions, opponents, may_draw) = Default::default();
        Self {
            rules,
            answers,
            input,
            positions,
            opponents,
            may_draw,
            limit: 2_000_000,
            max_moves: 100_000,
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        [&self.rules].into_iter().chain(&self.opponents)
    }

    /// Whether the solver can answer any input that is small enough.
    pub fn answers_inputs(&self) -> bool {
        self.answers.is_some() && self.input.is_none()
    }

    /// The position that an input is: its lines, joined by spaces.
    pub fn position_of(input: &[u8]) -> String {
        let text = String::from_utf8_lossy(input);
        text.trim_end_matches(['\r', '\n']).lines().collect::<Vec<_>>().join(" ")
    }

    pub fn input_for(&self, position: &str) -> String {
        let input = self.input.as_deref().unwrap_or(Self::POSITION);
        input.trim_end_matches('\n').replace(Self::POSITION, position) + "\n"
    }
}
