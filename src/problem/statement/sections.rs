//! The parts of a statement that follow from the spec.

use crate::{Checker, Problem, Signature};

/// The statement, followed by what the spec says of the function, the input and the scoring.
pub fn with_derived_sections(problem: &Problem) -> String {
    let mut text = problem.statement.trim_end().to_owned();
    if let Some(signature) = problem.mode.signature() {
        text += &function(signature, &problem.checker);
    }
    if let Some(files) = problem.mode.named_files().filter(|_| problem.is_native()) {
        text += "\n\n## Files\n";
        for (name, verb, stream) in
            [(&files.input, "Read", "input"), (&files.output, "Write", "output")]
        {
            text.extend(name.iter().map(|name| format!("\n{verb} `{name}` or standard {stream}.")));
        }
    }
    if problem.checker.compares_lines() {
        text += "\n\n## Spaces\n\nThe output is compared line by line. Indentation and runs of \
                 spaces count, and spaces at the end of a line do not.";
    }
    if let Some(grammar) = &problem.grammar {
        text += "\n\n## Constraints\n\n";
        if problem.mode.is_interactive() {
            text += "This is what the judge reads. Your program reads only what the judge tells it.\n\n";
        }
        text += grammar.constraints().trim_end();
    }
    let groups = problem.scoring.groups();
    if !groups.is_empty() && problem.is_native() {
        text +=
            "\n\n## Scoring\n\n| Group | Points | Constraints | Also needs |\n|---|---|---|---|";
        for group in groups {
            let after: Vec<&str> = group.after.iter().map(|&other| &*groups[other].name).collect();
            let condition = (group.condition.as_ref())
                .and_then(|text| problem.grammar.as_ref()?.describe_condition(text));
            let cells = [
                group.name.clone(),
                group.points.to_string(),
                condition.unwrap_or_default(),
                after.join(", "),
            ];
            text += &format!(
                "\n| {} |",
                cells.map(|cell| cell.replace('|', "\\|").replace('\n', " ")).join(" | ")
            );
        }
    }
    text.trim_start().to_owned() + "\n"
}

fn function(signature: &Signature, checker: &Checker) -> String {
    let mut text = match signature {
        Signature::Function(_) => {
            format!("\n\n## Function\n\nWrite only the function `{signature}`.")
        }
        Signature::Class { .. } => format!(
            "\n\n## Class\n\nWrite only this class.\n\n```\n{signature}\n```\n\n\
             An input lists the calls, and then the arguments of each."
        ),
    };
    if let Some(changed) = signature.changed_parameter() {
        text += &format!(" It returns nothing, and leaves its answer in `{}`.", changed.name);
    }
    if let Some(place) = &signature.entry().cycle {
        text += &format!(
            " It does not get `{place}`, which is the place from 0 of the node that the last one leads to, or -1 for none."
        );
    }
    text + match checker {
        Checker::Value(_, leeway) if leeway.unordered == 1 => {
            " A list in the answer may be in any order."
        }
        Checker::Value(_, leeway) if leeway.unordered > 1 => {
            " A list in the answer may be in any order, and so may the lists in it."
        }
        _ => "",
    }
}
