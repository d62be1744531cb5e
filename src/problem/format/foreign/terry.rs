//! Tasks for Terry, whose `managers/` make an input from a seed and score an output by themselves.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::units::Size;
use sprague_base::verdict::Score;

use super::file_name;
use super::table::Table;
use super::task::{SOURCES, Task};
use crate::format::extension;
use crate::{
    Checker, Expectation, Group, Input, JurySolution, Outcome, Problem, ProblemProgram, Protocol,
    Scoring, ShareRule, Source, Test,
};

pub const SETTINGS: &str = "task.yaml";
/// Terry draws a seed for each attempt. Fixed ones give a solution the same score each time.
const SEEDS: [u32; 3] = [1, 2, 3];
/// Terry runs no solution, so this is task-maker's limit.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub fn read(problem: &mut Problem) -> Result<()> {
    let task = Task::at(&problem.root)?;
    let table = Table::parse(Document::read(&files::inside(&task.root, SETTINGS.as_ref())?)?)?;
    let Some(points) = table.get("max_score").positive()? else {
        bail!(
            "{} has no `max_score`, which a task for Terry needs: add it, or if the task is for CMS, move managers/ away",
            task.root.join(SETTINGS).display()
        );
    };
    if let Some(path) = task.program(&["managers/solution"])? {
        bail!(
            "{} is built for the checker to run, which is not supported: have the checker work out the answers",
            path.display()
        );
    }
    if let Some(name) = table.get("name").text()? {
        problem.name = name;
    }
    problem.title = table.get("description").text()?.unwrap_or_default();
    problem.limits.time = TIME_LIMIT;
    problem.limits.program_time = Duration::from_secs(120);
    problem.limits.memory = Size::mib(2048);

    let program = |source, protocol| ProblemProgram { source, protocol, args: Vec::new() };
    problem.checker = Checker::Program(program(needed(&task, "checker")?, Protocol::Terry));
    problem.validators.extend(manager(&task, "validator")?.map(|it| program(it, Protocol::Cms)));
    let generator = Arc::new(needed(&task, "generator")?);
    for seed in SEEDS {
        let args = vec![seed.to_string(), "0".into()];
        let input = Input::Generated { generator: generator.clone(), args };
        let validators = Some(problem.validators.as_slice().into());
        problem.tests.push(Test { validators, ..Test::new(format!("seed-{seed}"), input, None) });
    }
    problem.scoring = Scoring::from_groups(vec![Group {
        name: "all".into(),
        points: Score::new(points),
        tests: (0..SEEDS.len()).collect(),
        shares: ShareRule::Mean,
        ..Group::default()
    }]);
    read_solutions(&task, problem)?;
    task.read_statement(&["statement/statement.md".into()], problem);
    Ok(())
}

fn manager(task: &Task, role: &str) -> Result<Option<Source>> {
    let path = task.program(&[&format!("managers/{role}")])?;
    path.map(|path| task.problem_program(path)).transpose()
}

fn needed(task: &Task, role: &str) -> Result<Source> {
    manager(task, role)?.with_context(|| {
        let folder = task.root.join("managers");
        format!("{} has no {role}: add its source, as in {role}.py", folder.display())
    })
}

/// A task files none of them. The one that is called `solution` is taken as the official one.
fn read_solutions(task: &Task, problem: &mut Problem) -> Result<()> {
    let official = task.programs(&["solutions/solution"])?;
    for path in task.children("solutions")? {
        let (name, is_official) = (file_name(&path), official.contains(&path));
        if !SOURCES.contains(&&*extension(&path)) || name.starts_with("template.") {
            continue;
        }
        let expected = Expectation::Groups(vec![is_official.then_some(Outcome::Full)]);
        match task.solution(path) {
            Ok(source) => problem.solutions.push(JurySolution { name, source, expected }),
            Err(error) => {
                problem.warnings.push(format!("solutions/{name} is not checked: {error:#}"))
            }
        }
    }
    Ok(())
}
