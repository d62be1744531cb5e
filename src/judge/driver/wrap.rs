//! Turns a function or a class into a program, and a signature into a starting file.

use sprague_problem::Signature;

use super::dialect;
use super::draft::Draft;

/// A file to start a solution from, or `None` for a language that has no driver.
pub fn template(signature: &Signature, language: &str) -> Option<String> {
    let dialect = dialect::find(signature, language)?;
    let draft = Draft::new(signature, dialect, "", "");
    let mut text = String::new();
    for (_, definition) in draft.lacking_nodes() {
        let lines = ["This is declared for you:"].into_iter().chain(definition.lines());
        text.extend(
            lines.map(|line| format!("{} {line}", dialect.comment).trim_end().to_owned() + "\n"),
        );
        text.push('\n');
    }
    Some(text + &draft.written(&dialect.start))
}

/// Says what to write, if `source` plainly lacks the function, the class or a method.
pub fn check_solution(signature: &Signature, language: &str, source: &str) -> Result<(), String> {
    let Some(dialect) = dialect::find(signature, language) else { return Ok(()) };
    let draft = Draft::new(signature, dialect, source, "");
    let Some(lacking) = draft.members().find(|member| draft.spelling(*member).is_none()) else {
        return Ok(());
    };
    Err(format!(
        "the solution must define the {} `{}`, as in:\n\n{}",
        lacking.role.noun(),
        draft.usual_name(lacking),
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
    let mut draft = Draft::new(signature, dialect, source, neighbours);
    let nodes = draft.lacking_nodes().into_iter().map(|(name, definition)| {
        dialect.nodes.declaration.replace("@node@", name).replace("@definition@", definition)
    });
    draft.set("nodes", nodes.collect::<String>());
    draft.set("call", draft.written(&dialect.call));
    draft.set("file", file_name);
    (dialect.adapt)(&mut draft);
    draft.set("source", draft.source.clone());
    Some(dialect.files.iter().map(|(name, text)| (draft.fill(name), draft.fill(text))).collect())
}
