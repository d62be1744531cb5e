//! The table that compares several solutions under an objective.

use sprague_base::printable::printable_line;
use sprague_base::terminal::table::Table;

use crate::relative::{Estimate, RelativeScore};

/// `scores` has the best first.
pub fn comparison(scores: &[RelativeScore]) -> String {
    let header = ["solution", "relative score", "behind the first", "best on", ""];
    let mut table = Table::with_header(header).align_right(1..4);
    for (at, it) in scores.iter().enumerate() {
        let (behind, finding) = match at {
            0 => (String::new(), ""),
            _ if it.behind.is_surely_positive() => (estimate(it.behind), "worse"),
            _ => (estimate(it.behind), "cannot be told apart: add tests"),
        };
        let name = printable_line(&it.solution);
        table.row([name, estimate(it.score), behind, it.best_on.to_string(), finding.into()]);
    }
    format!(
        "{table}\nEach test counts against the best of these and its answer. ± is a 95% interval.\n"
    )
}

fn estimate(Estimate { mean, margin }: Estimate) -> String {
    margin.map_or(format!("{mean:.2}"), |margin| format!("{mean:.2} ± {margin:.2}"))
}
