//! Solved positions, and the pattern in them where they are a range or a grid.

mod period;
pub mod plot;
mod view;

use serde::Serialize;
use sprague_judge::game::{Analyses, Analysis, Outcome};
use sprague_problem::game::Grid;

use self::period::Period;

/// What `solve` found.
#[derive(Serialize)]
pub struct Survey {
    problem: String,
    #[serde(flatten)]
    found: Analyses,
    #[serde(flatten)]
    pattern: Option<Pattern>,
    #[serde(skip)]
    grid: Option<Grid>,
}

/// What repeats, as far as it was seen. None of it is proved.
#[derive(Default, Serialize)]
struct Pattern {
    /// The cells are Grundy values, and not outcomes.
    #[serde(skip)]
    has_grundy: bool,
    period: Option<Period>,
    /// The numbers before the period starts whose cells do not follow it.
    exceptions: Vec<i64>,
    seen_up_to: Option<i64>,
    /// Outcomes may repeat where Grundy values do not.
    outcome_period: Option<Period>,
    /// In a grid: of its rows, and of its columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    periods: Option<[Option<Period>; 2]>,
}

impl Survey {
    /// `found` has the positions of `grid`, if there is one.
    pub fn new(problem: &str, found: Analyses, grid: Option<Grid>) -> Self {
        let pattern = grid.as_ref().map(|grid| Pattern::of(&found.positions, grid));
        Self { problem: problem.into(), found, pattern, grid }
    }

    pub fn has_every_outcome(&self) -> bool {
        self.found.positions.iter().all(|it| it.outcome.is_some())
    }

    /// The first number and the size of each range.
    fn axes(&self) -> Vec<(i64, usize)> {
        self.grid.iter().flat_map(axes).collect()
    }
}

fn axes(grid: &Grid) -> impl Iterator<Item = (i64, usize)> {
    grid.ranges
        .iter()
        .map(|range| (*range.start(), range.end().abs_diff(*range.start()) as usize + 1))
}

impl Pattern {
    fn of(positions: &[Analysis], grid: &Grid) -> Self {
        let solved = &positions[..positions.iter().take_while(|it| it.outcome.is_some()).count()];
        let has_grundy = !solved.is_empty() && solved.iter().all(|it| it.grundy.is_some());
        let cells: Vec<(Option<Outcome>, Option<u32>)> =
            solved.iter().map(|it| (it.outcome, it.grundy.filter(|_| has_grundy))).collect();
        let mut pattern = Self { has_grundy, ..Self::default() };
        match axes(grid).collect::<Vec<_>>()[..] {
            [(first, _)] => {
                let outcomes: Vec<_> = cells.iter().map(|cell| cell.0).collect();
                pattern.period = Period::of(&cells, first);
                pattern.outcome_period = Period::of(&outcomes, first);
                pattern
                    .exceptions
                    .extend(pattern.period.iter().flat_map(|it| it.exceptions(&cells, first)));
                pattern.seen_up_to = cells.len().checked_sub(1).map(|last| first + last as i64);
            }
            [(first_row, _), (first_column, width)] if solved.len() == positions.len() => {
                let rows: Vec<_> = cells.chunks(width).collect();
                let column = |at| rows.iter().map(|row: &&[_]| row[at]).collect::<Vec<_>>();
                let columns: Vec<_> = (0..width).map(column).collect();
                pattern.periods =
                    Some([Period::of(&rows, first_row), Period::of(&columns, first_column)]);
            }
            _ => {}
        }
        pattern
    }
}
