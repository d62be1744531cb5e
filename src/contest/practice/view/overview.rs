//! A practice's problems and its clock, as text and as JSON.

use serde_json::json;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::style::{BOLD, DIM, paint};
use sprague_base::terminal::table::Table;
use sprague_base::units::show_duration;

use crate::practice::{Practice, PracticeSettings};
use crate::{ContestProblem, clics};

pub fn render(practice: &Practice) -> String {
    let PracticeSettings { problems, ghosts, .. } = &practice.settings;
    let mut table = Table::default().align_right([3]);
    for problem in problems {
        let title = problem.name.as_deref().unwrap_or_default();
        let [label, id, title] = [&problem.label, &problem.id, title].map(printable_line);
        let limit = problem.time_limit.map(show_duration).unwrap_or_default();
        table.row([paint(BOLD, label), id, title, paint(DIM, limit)]);
    }
    let rivals = match ghosts.teams.len() {
        0 => String::new(),
        teams => format!(" · {}", terminal::count(teams, "ghost")),
    };
    let next = match practice.finished {
        None => "sprague submit <problem> <solution> · sprague standings · sprague finish",
        Some(_) => "start another: sprague practice --for 90m",
    };
    format!("{}{rivals}\n{table}\n{}", super::heading(practice), paint(DIM, next))
}

pub fn document(practice: &Practice) -> serde_json::Value {
    let PracticeSettings { rules, problems, ghosts, .. } = &practice.settings;
    let problem = |it: &ContestProblem| json!({"id": it.id, "label": it.label, "name": it.name});
    json!({
        "practice": practice.id,
        "name": practice.name,
        "state": match (practice.finished, practice.time_left()) {
            (Some(_), _) => "finished",
            (None, Some(_)) => "running",
            (None, None) => "ended",
        },
        "start_time": clics::abstime(practice.start),
        "duration": clics::clock(rules.duration),
        "contest_time": clics::clock(practice.elapsed()),
        "scoring": rules.scoring,
        "problems": problems.iter().map(problem).collect::<Vec<_>>(),
        "ghosts": ghosts.teams.len(),
    })
}
