//! Tasks for CMS in its Italian format, with what task-maker adds to it.

mod cases_gen;
mod plan;
mod scoring;
mod solutions;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::units::Size;

use super::table::{Setting, Table};
use super::task::{self, Task};
use super::{is_like, optional};
use crate::{
    Checker, Communication, Comparison, Mode, NamedFiles, Problem, ProblemProgram, Protocol,
    Spacing,
};

/// task-maker writes the second from the first.
pub const SETTINGS: [&str; 2] = ["task.yaml.orig", "task.yaml"];
const DECIDING: [&str; 13] = [
    "time_limit",
    "timeout",
    "memory_limit",
    "memlimit",
    "infile",
    "outfile",
    "output_only",
    "n_input",
    "total_value",
    "score_type",
    "score_type_parameters",
    "num_processes",
    "user_io",
];

pub fn read(problem: &mut Problem) -> Result<()> {
    let task = Task::at(&problem.root)?;
    let is_new = task.root.join(SETTINGS[0]).exists();
    let path = files::inside(&task.root, SETTINGS[usize::from(!is_new)].as_ref())?;
    let table = Table::parse(Document::read(&path)?)?;
    refuse_the_unsupported(&table)?;
    let either = |english, italian| table.get(english).or(table.get(italian));
    if let Some(name) = either("name", "nome_breve").text()? {
        problem.name = name;
    }
    problem.title = either("title", "nome").text()?.unwrap_or_default();
    problem.limits.program_time = Duration::from_secs(120);
    problem.limits.output = Size::mib(1024);
    if let Some(mib) = either("memory_limit", "memlimit").positive()? {
        problem.limits.memory = Size::kib((mib * 1024.0) as u64);
    }
    problem.mode = mode(&task, &table, is_new)?;
    match either("time_limit", "timeout").positive()? {
        _ if problem.mode.is_submit_answer() => problem.limits.time = problem.limits.program_time,
        Some(seconds) => problem.limits.time = Duration::from_secs_f64(seconds),
        None => problem.guess_time_limit(&path),
    }
    problem.checker = match judging_program(&task, &["check/checker", "cor/correttore"])? {
        Some(checker) if !problem.mode.is_interactive() => Checker::Program(checker),
        _ => Checker::Compare(Comparison::strict(Spacing::Lines)),
    };
    let groups = plan::read(&task, &table, problem)?;
    let is_task_makers = is_new || task.root.join("gen/cases.gen").exists();
    problem.scoring = scoring::read(&table, groups, problem.tests.len(), is_task_makers)?;
    solutions::read(&task, problem)?;
    task::define_eval(problem);

    let names = [
        "english.md",
        "english.tex",
        "statement.md",
        "statement.tex",
        "testo.md",
        "testo.tex",
        "italian.tex",
        "english.pdf",
        "statement.pdf",
        "testo.pdf",
    ];
    let paths = names.map(|name| ["statement", "testo"].map(|folder| format!("{folder}/{name}")));
    task.read_statement(paths.as_flattened(), problem);
    Ok(())
}

fn refuse_the_unsupported(table: &Table) -> Result<()> {
    for (key, entry) in table.top().entries()? {
        let is_set = !entry.is_map() && entry.words().is_ok_and(|words| !words.is_empty());
        if is_set && matches!(key, "output_only_testcases" | "output_optional_testcases") {
            return Err(entry
                .error("tasks that take both a program and outputs are not supported")
                .into());
        }
        if !DECIDING.contains(&key)
            && let Some(near) = DECIDING.iter().find(|it| is_like(key, it))
        {
            let error = entry.error(format!("the key `{key}` means nothing here"));
            return Err(error.help(format!("is it `{near}`?")).into());
        }
    }
    Ok(())
}

fn mode(task: &Task, table: &Table, is_new: bool) -> Result<Mode> {
    if table.get("output_only").flag()? == Some(true) {
        return Ok(Mode::SubmitAnswer);
    }
    if let Some(manager) = judging_program(task, &["check/manager", "cor/manager"])? {
        let user_io = table.get("user_io").choice(&["std_io", "fifo_io"])?;
        let has_stub = !task.programs(&["sol/stub"])?.is_empty();
        return Ok(Mode::Communication(Communication {
            manager,
            copies: table.get("num_processes").count(Communication::MOST_COPIES)?.unwrap_or(1),
            names_pipes: user_io.map_or(has_stub || is_new, |it| it == "fifo_io"),
            prints_output: false,
        }));
    }
    let name = |entry: Setting, usual: &str| -> Result<Option<String>> {
        match entry.text()? {
            None => Ok((!is_new).then(|| usual.into())),
            Some(name) if name.is_empty() => Ok(None),
            Some(name) if NamedFiles::is_plain(&name) => Ok(Some(name)),
            Some(_) => Err(entry.expected("a file's name, with no folder").into()),
        }
    };
    Ok(Mode::Batch(NamedFiles {
        input: name(table.get("infile"), "input.txt")?,
        output: name(table.get("outfile"), "output.txt")?,
    }))
}

/// CMS runs a program that was built elsewhere. Here it is built from the source beside that.
fn judging_program(task: &Task, names: &[&str]) -> Result<Option<ProblemProgram>> {
    if let Some(path) = task.program(names)? {
        let source = task.problem_program(path)?;
        return Ok(Some(ProblemProgram { source, protocol: Protocol::Cms, args: Vec::new() }));
    }
    for name in names.iter().map(Path::new) {
        let mut paths = task.children(name.with_file_name(""))?.into_iter();
        if let Some(path) =
            optional(&task.root, name)?.or(paths.find(|it| it.file_stem() == name.file_name()))
        {
            bail!(
                "{} has no source that can be built here: put that beside it, as in {}.cpp",
                path.display(),
                name.display()
            );
        }
    }
    Ok(None)
}
