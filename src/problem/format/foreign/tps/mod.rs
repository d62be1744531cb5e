//! Tasks made with TPS, the IOI's tool. They are judged as CMS judges their export.

mod cases;
mod solutions;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::units::Size;

use super::table::Table;
use super::task::{self, HEADERS, Task};
use crate::format::extension;
use crate::{
    Checker, Communication, Comparison, Grader, Mode, Problem, ProblemProgram, Protocol, Spacing,
};

const PROCESSES: &str = "task_type_parameters_Communication_num_processes";

pub fn read(problem: &mut Problem) -> Result<()> {
    let task = Task::at(&problem.root)?;
    let table = json(&task, "problem.json")?;
    let kind = table.get("type").supported(&["Batch", "Communication", "OutputOnly"])?;
    let has = |key, usual| anyhow::Ok(table.get(key).flag()?.unwrap_or(usual));
    let (talks, takes_outputs) = (kind == Some("Communication"), kind == Some("OutputOnly"));
    if let Some(name) = table.get("name").text()? {
        problem.name = name;
    }
    problem.title = table.get("title").text()?.unwrap_or_default();
    let limits = &mut problem.limits;
    (limits.program_time, limits.output) = (Duration::from_secs(120), Size::mib(1024));
    limits.time = limits.program_time;
    if !takes_outputs {
        let limit = |key| {
            anyhow::Ok(table.get(key).positive()?.ok_or_else(|| table.get(key).expected("given"))?)
        };
        limits.time = Duration::from_secs_f64(limit("time_limit")?);
        limits.memory = Size::kib((limit("memory_limit")? * 1024.0) as u64);
    }
    // TPS hands these to CMS as they are.
    let parameters = table.get("type_params");
    let is_harmless = |key: &str| key.ends_with("_compilation") || key.ends_with("_user_managers");
    for (key, entry) in parameters.entries()? {
        if key != PROCESSES && !is_harmless(key) && !entry.words()?.is_empty() {
            return Err(entry.error(format!("the parameter `{key}` is not supported")).into());
        }
    }
    let copies = table.get("num_processes").or(parameters.get(PROCESSES));
    let has_checker = has("has_checker", !talks)?;
    problem.checker = match has_checker {
        true => Checker::Program(judging_program(&task, "checker/checker")?),
        false => Checker::Compare(Comparison::strict(Spacing::Lines)),
    };
    if has("has_manager", talks)? != talks {
        return Err(table
            .get("has_manager")
            .error("only tasks of the type Communication have a manager, and they all do")
            .into());
    } else if talks {
        problem.mode = Mode::Communication(Communication {
            manager: judging_program(&task, "grader/manager")?,
            copies: copies.count(Communication::MOST_COPIES)?.unwrap_or(1),
            names_pipes: false,
            prints_output: has_checker,
        });
    } else if takes_outputs {
        problem.mode = Mode::SubmitAnswer;
    }
    if has("has_grader", !takes_outputs)? {
        let name = table.get("grader_name").text()?.unwrap_or("grader".into());
        problem.graders = graders(&task, &name, &problem.name)?;
    }
    cases::read(&task, problem)?;
    solutions::read(&task, problem)?;
    task::define_eval(problem);
    task.read_statement(&["statement/index.md".into(), "statement/index.tex".into()], problem);
    // The page has its own heading.
    if let Some(rest) = problem.statement.strip_prefix(&format!("# {}\n", problem.title)) {
        problem.statement = rest.trim_start().to_owned();
    }
    Ok(())
}

fn json(task: &Task, name: &str) -> Result<Table> {
    Table::parse_json(Document::read(&files::inside(&task.root, name.as_ref())?)?)
}

fn judging_program(task: &Task, name: &str) -> Result<ProblemProgram> {
    let path = task.program(&[name])?.unwrap_or(task.root.join(format!("{name}.cpp")));
    Ok(ProblemProgram {
        source: task.problem_program(path)?,
        protocol: Protocol::Cms,
        args: Vec::new(),
    })
}

/// Each language has a folder in `grader/`, and one in `public/` with what contestants get.
fn graders(task: &Task, name: &str, problem: &str) -> Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for language in ["cpp", "java", "py", "pas"] {
        let file =
            |top: &str, stem: &str| task.root.join(format!("{top}/{language}/{stem}.{language}"));
        let with_headers = |top: &str| -> Result<Vec<PathBuf>> {
            let mut paths = task.children(format!("{top}/{language}"))?;
            paths.retain(|it| HEADERS.contains(&&*extension(it)) || it.ends_with("graderlib.pas"));
            [file(top, name)].into_iter().chain(paths).map(|path| task.code(path)).collect()
        };
        if file("grader", name).symlink_metadata().is_ok() {
            graders.push(Grader {
                language: language.into(),
                files: with_headers("grader")?,
                shares_all_headers: true,
                module: Some(problem.into()),
                stub: task.code(file("public", problem)).ok(),
                sample: with_headers("public").unwrap_or_default(),
            });
        }
    }
    Some(graders).filter(|graders| !graders.is_empty()).with_context(|| {
        let path = task.root.join(format!("grader/cpp/{name}.cpp"));
        format!(
            "{} is missing: add it, or write `\"has_grader\": false` in problem.json",
            path.display()
        )
    })
}
