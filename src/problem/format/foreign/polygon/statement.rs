//! The name and the statement, in English if there is a choice.

use std::path::Path;

use anyhow::Result;

use super::Package;
use crate::format::foreign::{latex, optional, prose};
use crate::{Data, Problem, Shown};

const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "Input"),
    ("output", "Output"),
    ("interaction", "Interaction"),
    ("scoring", "Scoring"),
    ("notes", "Notes"),
];

pub fn read(package: &Package, problem: &mut Problem) -> Result<()> {
    let Package { root, xml, .. } = package;
    let name = xml.names.items.iter().min_by_key(|name| name.language != "english");
    problem.title = name.map(|name| name.value.clone()).unwrap_or_default();
    let whole = (xml.statements.items.iter())
        .filter(|statement| statement.path.ends_with(".tex"))
        .min_by_key(|statement| statement.language != "english");
    let language = whole.map(|s| &s.language).or(name.map(|name| &name.language));

    let mut folder = Path::new("statement-sections").join(language.map_or("english", |l| l));
    let mut source = String::new();
    for (section, heading) in SECTIONS {
        if let Some(path) = optional(root, folder.join(format!("{section}.tex")))? {
            source += &format!("\\section{{{heading}}}\n{}\n\n", prose(&path)?);
        }
    }
    if source.is_empty()
        && let Some(whole) = whole
        && let Some(path) = optional(root, &whole.path)?
    {
        source = prose(&path)?;
        folder = Path::new(&whole.path).with_file_name("");
    }
    problem.statement =
        latex::convert(&source, &|_, name| latex::included(root, &folder, name)).markdown;

    // An author may show something other than the test, and must where it is interactive.
    let interactive = problem.mode.is_interactive();
    for (number, test) in (1..).zip(problem.tests.iter_mut().filter(|test| test.sample)) {
        let example = |end| optional(root, folder.join(format!("example.{number:02}{end}")));
        test.shown = match (example("")?, example(".a")?) {
            (Some(input), Some(output)) => {
                Some(Shown::Pair { input: Data::Text(input), output: Data::Text(output) })
            }
            _ => interactive.then(|| Shown::Dialogue(Data::inline(""))),
        };
    }
    Ok(())
}
