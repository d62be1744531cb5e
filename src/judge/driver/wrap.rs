//! Turns a function or a class into a program, and a signature into a starting file.

use minijinja::context;
use sprague_problem::Signature;

use super::dialect::{self, Text};
use super::render::{fields, render};
use super::solution::Solution;

/// A file to start a solution from, or `None` for a language that has no driver.
pub fn template(signature: &Signature, language: &str) -> Option<String> {
    let dialect = dialect::find(signature, language)?;
    let solution = Solution::new(signature, dialect, "", "");
    let mut text = String::new();
    for (_, definition) in solution.lacking_nodes() {
        let lines = ["This is declared for you:"].into_iter().chain(definition.lines());
        text.extend(
            lines.map(|line| format!("{} {line}", dialect.comment).trim_end().to_owned() + "\n"),
        );
        text.push('\n');
    }
    Some(text + &render(dialect.start, &fields(&solution)))
}

/// Says what to write, if `source` plainly lacks the function, the class or a method.
pub fn check_solution(signature: &Signature, language: &str, source: &str) -> Result<(), String> {
    let Some(dialect) = dialect::find(signature, language) else { return Ok(()) };
    let solution = Solution::new(signature, dialect, source, "");
    let Some(lacking) = solution.members().find(|member| solution.own_name(*member).is_none())
    else {
        return Ok(());
    };
    Err(format!(
        "the solution must define the {} `{}`, as in:\n\n{}",
        lacking.role.noun(),
        solution.usual_name(lacking),
        template(signature, language).unwrap_or_default()
    ))
}

/// The files to build in place of `source`, as names and contents with the entry first.
/// Every line of `source` keeps its number. `file_name` must need no escapes in a string.
/// `neighbours` is the text of the solution's other files.
pub fn wrap(
    signature: &Signature,
    language: &str,
    file_name: &str,
    source: &str,
    neighbours: &str,
) -> Option<Vec<(String, String)>> {
    let dialect = dialect::find(signature, language)?;
    let mut solution = Solution::new(signature, dialect, source, neighbours);
    let adapted = (dialect.adapt)(&mut solution);
    let own = context! { file => file_name, source => &solution.source };
    let fields = context! { ..own, ..fields(&solution), ..adapted };
    let text = |part: &Text| match *part {
        Text::Plain(text) => text.to_owned(),
        Text::Template(template) => render(template, &fields),
    };
    let file = |(name, parts): &(Option<&str>, &[Text])| {
        (name.unwrap_or(file_name).to_owned(), parts.iter().map(text).collect())
    };
    Some(dialect.files.iter().map(file).collect())
}
