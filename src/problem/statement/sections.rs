//! The parts of a statement that follow from the spec.

use crate::{Checker, Mode, Objective, Problem, ShareRule, Signature};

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
    if problem.is_native() {
        text += &kind(problem);
    }
    if problem.checker.compares_lines() {
        text += "\n\n## Spaces\n\nThe output is compared line by line. Indentation and runs of \
                 spaces count, and spaces at the end of a line do not.";
    }
    let quoted = |text: &String| format!("`{text}`");
    let flags = problem.flags.iter();
    let mut rules: Vec<String> = flags
        .map(|(language, words)| format!("In {language}, it is built with `{}`.", words.join(" ")))
        .collect();
    if !problem.forbidden.is_empty() {
        let names: Vec<String> = problem.forbidden.iter().map(quoted).collect();
        rules.push(format!("It may not call or import {}.", names.join(", ")));
    }
    if !rules.is_empty() {
        text += &format!("\n\n## Rules for your program\n\n{}", rules.join(" "));
    }
    if let Some(grammar) = &problem.grammar {
        text += "\n\n## Constraints\n\n";
        if problem.mode.interactor().is_some() {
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
                match group.shares {
                    ShareRule::Mean => format!("{}, shared among its tests", group.points),
                    ShareRule::Least | ShareRule::Product => group.points.to_string(),
                },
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

/// How a solution is run and scored, where that is not the usual way.
fn kind(problem: &Problem) -> String {
    let mut text = match &problem.mode {
        Mode::Communication(communication) if communication.copies > 1 => format!(
            "\n\n## Copies\n\n{} copies of your program run side by side, and share nothing. Each \
             gets its number, from 0, as its argument. Their times add up.",
            communication.copies
        ),
        Mode::MultiPass { max_passes, .. } => format!(
            "\n\n## Runs\n\nYour program runs up to {max_passes} times on each test, and keeps \
             nothing from one run to the next."
        ),
        Mode::Bot => {
            let goal = match &problem.game {
                Some(game) if game.may_draw => "and must lose to none of the judge's bots",
                Some(game) if !game.opponents.is_empty() => {
                    "and must beat each of the judge's bots"
                }
                _ => "against best play, and must get the best outcome that the position allows",
            };
            format!(
                "\n\n## Playing\n\nOn each of your turns, read the position from a line, print your \
                 move on a line, and flush. Each test is a starting position. You move first, \
                 {goal}. An illegal move loses, and the time limit is for all your moves in a game."
            )
        }
        Mode::SubmitAnswer => {
            let tests = problem.tests.iter().filter(|test| !test.sample);
            let names: Vec<_> = tests.map(|test| format!("`{}.out`", test.file_stem())).collect();
            format!(
                "\n\n## Outputs\n\nHand in no program, but a folder or an archive with an output \
                 for each input: {}.",
                names.join(", ")
            )
        }
        _ => String::new(),
    };
    if let Some(objective) = problem.scoring.objective() {
        text += "\n\n## Objective\n\nOn each test you earn ";
        text += match objective {
            Objective::Min => "the lowest known cost divided by yours.",
            Objective::Max => "your value divided by the highest known.",
        };
    }
    text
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
        let name = &changed.name;
        text += &match signature.entry().returns_prefix {
            true => {
                format!(" It leaves its answer at the start of `{name}`, and returns its length.")
            }
            false => format!(" It returns nothing, and leaves its answer in `{name}`."),
        };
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
