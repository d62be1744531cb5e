//! What `solutions.json` expects of each solution, subtask by subtask.

use anyhow::{Result, bail, ensure};
use sprague_base::verdict::Verdict::{
    MemoryLimit as MLE, OutputLimit as OLE, RunTimeError as RTE, TimeLimit as TLE,
    WrongAnswer as WA,
};

use super::json;
use crate::format::foreign::file_name;
use crate::format::foreign::table::Setting;
use crate::format::foreign::task::Task;
use crate::{Expectation, Group, JurySolution, Outcome, Problem};

pub fn read(task: &Task, problem: &mut Problem) -> Result<()> {
    let table = json(task, "solutions.json")?;
    let entries = table.top().entries()?;
    for (name, entry) in &entries {
        let source = task.solution(task.root.join("solution").join(name));
        let source = if entry.get("verdict").text()?.as_deref() == Some("model_solution") {
            ensure!(
                problem.reference.is_none(),
                entry.error("there is a `model_solution` already")
            );
            Ok(problem.reference.insert(source?).clone())
        } else {
            source
        };
        match source.and_then(|source| Ok((source, outcomes(entry, problem.scoring.groups())?))) {
            Ok((source, expected)) => {
                problem.solutions.push(JurySolution { name: (*name).into(), source, expected })
            }
            Err(error) => {
                problem.warnings.push(format!("solution/{name} is not checked: {error:#}"))
            }
        }
    }
    for name in task.children("solution")?.iter().map(|path| file_name(path)) {
        if entries.iter().all(|(listed, _)| *listed != name) {
            problem
                .warnings
                .push(format!("solution/{name} is not checked: solutions.json does not list it"));
        }
    }
    if problem.reference.is_none() && problem.needs_answers() {
        bail!(
            table.top().error(
                "no solution has the verdict `model_solution`, so the tests have no answers"
            )
        );
    }
    Ok(())
}

fn outcomes(entry: &Setting, groups: &[Group]) -> Result<Expectation> {
    let mut outcomes = vec![outcome(&entry.get("verdict"))?; groups.len()];
    for (name, verdict) in entry.get("except").entries()? {
        let at = groups.iter().position(|group| group.name == name);
        outcomes[at.ok_or_else(|| verdict.error(format!("there is no subtask `{name}`")))?] =
            outcome(&verdict)?;
    }
    Ok(Expectation::Groups(outcomes))
}

fn outcome(entry: &Setting) -> Result<Option<Outcome>> {
    Ok(Some(match entry.text()?.as_deref() {
        None => return Ok(None),
        Some("model_solution" | "correct") => Outcome::Full,
        Some("partially_correct") => Outcome::Partial,
        Some("failed") => Outcome::Short,
        Some("incorrect" | "protocol_violation") => Outcome::Fails(&[WA]),
        Some("time_limit") => Outcome::Fails(&[TLE]),
        // TPS cannot tell these apart.
        Some("memory_limit" | "runtime_error") => Outcome::Fails(&[RTE, MLE, OLE]),
        Some("time_limit_and_runtime_error") => Outcome::Fails(&[TLE, RTE, MLE, OLE]),
        Some(other) => bail!(entry.error(format!("the verdict `{other}` is not known"))),
    }))
}
