//! What is in `sol/`: graders, and solutions with their `@check` comments.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use globset::Glob;
use sprague_base::verdict::Verdict::{
    MemoryLimit as MLE, OutputLimit as OLE, RunTimeError as RTE, TimeLimit as TLE,
    WrongAnswer as WA,
};

use crate::format::extension;
use crate::format::foreign::task::{HEADERS, SOURCES, Task};
use crate::format::foreign::{file_name, prose};
use crate::{Expectation, Grader, Group, JurySolution, Outcome, Problem};

pub fn read(task: &Task, problem: &mut Problem) -> Result<()> {
    if !problem.mode.is_submit_answer() {
        problem.graders = graders(task, problem)?;
    }
    let official = task.programs(&["sol/solution", "sol/soluzione"])?;
    let is_solution = |path: &PathBuf| {
        let name = file_name(path);
        SOURCES.contains(&&*extension(path))
            && !["grader.", "stub.", "template"].iter().any(|start| name.starts_with(start))
            && !name.ends_with("lib.pas")
    };
    for path in task.children("sol")?.into_iter().filter(is_solution) {
        let (name, is_official) = (file_name(&path), official.contains(&path));
        let read = task.solution(path).and_then(|source| {
            let outcomes = checks(&prose(&source.path)?, problem.scoring.groups(), is_official)?;
            Ok(JurySolution { name: name.clone(), source, expected: Expectation::Groups(outcomes) })
        });
        match read {
            Ok(solution) => problem.solutions.push(solution),
            Err(error) => problem.warnings.push(format!("sol/{name} is not checked: {error:#}")),
        }
    }
    let needs_one =
        problem.needs_answers() && problem.tests.iter().any(|test| test.answer.is_none());
    match official.first().map(|path| task.solution(path.clone())) {
        Some(Ok(source)) => problem.reference = Some(source),
        Some(Err(error)) if needs_one => return Err(error),
        None if needs_one => bail!(
            "{} lacks some answers, and has no solution to make them: add sol/solution.cpp",
            task.root.join("output").display()
        ),
        _ => {}
    }
    Ok(())
}

fn graders(task: &Task, problem: &Problem) -> Result<Vec<Grader>> {
    let stem = if problem.mode.is_interactive() { "stub" } else { "grader" };
    // What a file of this language needs beside it.
    let with_headers = |first: PathBuf| -> Result<Vec<PathBuf>> {
        let mut paths = task.children(task.relative(&first).with_file_name(""))?;
        paths.retain(|path| match &*extension(&first) {
            "c" | "cc" | "cpp" => HEADERS.contains(&&*extension(path)),
            "pas" => file_name(path).ends_with("lib.pas"),
            _ => false,
        });
        let headers = paths.into_iter().flat_map(|path| task.code(path));
        Ok([task.code(first)?].into_iter().chain(headers).collect())
    };
    let grader = |path: PathBuf| {
        let language = extension(&path);
        let public = |stem: &str| task.code(task.root.join(format!("att/{stem}.{language}"))).ok();
        Ok(Grader {
            files: with_headers(path)?,
            shares_all_headers: true,
            module: Some(problem.name.clone()),
            stub: public(&problem.name),
            sample: public(stem)
                .or(public("grader"))
                .map(with_headers)
                .transpose()?
                .unwrap_or_default(),
            language,
        })
    };
    task.programs(&[&format!("sol/{stem}")])?.into_iter().map(grader).collect()
}

/// Reads lines such as `// @check-wrong-answer: large-*`.
fn checks(text: &str, groups: &[Group], is_official: bool) -> Result<Vec<Option<Outcome>>> {
    let mut outcomes = vec![is_official.then_some(Outcome::Full); groups.len()];
    for (_, check) in text.lines().filter_map(|line| line.split_once("@check-")) {
        let (result, patterns) = check.split_once(':').context("a `@check` has no colon")?;
        let outcome = match result {
            "accepted" => Outcome::Full,
            "partial-score" => Outcome::Partial,
            "wrong-answer" => Outcome::Fails(&[WA]),
            "time-limit-exceeded" | "wall-time-limit-exceeded" => Outcome::Fails(&[TLE]),
            "memory-limit-exceeded" => Outcome::Fails(&[MLE]),
            "runtime-error" => Outcome::Fails(&[RTE, OLE]),
            "zero" => Outcome::Fails(&[WA, TLE, MLE, RTE, OLE]),
            _ => bail!("`@check-{result}` is not known"),
        };
        for pattern in patterns.split_whitespace().take_while(|word| *word != "*/") {
            let glob = Glob::new(pattern)?.compile_matcher();
            let matching = || (0..groups.len()).filter(|&at| glob.is_match(&groups[at].name));
            ensure!(matching().next().is_some(), "its `@check` names no subtask with `{pattern}`");
            matching().for_each(|at| outcomes[at] = Some(outcome));
        }
    }
    Ok(outcomes)
}
