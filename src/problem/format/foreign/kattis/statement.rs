//! The statement, in English if there is a choice.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::data::Folder;
use super::{Package, programs};
use crate::Problem;
use crate::format::foreign::{file_name, latex, prose};

/// A problem can be judged without its statement, so a fault here is only a warning.
pub fn read(package: &Package, data: &Folder, problem: &mut Problem) {
    if let Err(error) = text(package, problem).and_then(|()| dialogues(data, problem)) {
        problem.warnings.push(format!("the statement is not shown: {error:#}"));
    }
}

fn text(package: &Package, problem: &mut Problem) -> Result<()> {
    let Some(path) = choose(package)? else { return Ok(()) };
    problem.statement = match programs::extension(&path) {
        "md" => (package.substitute(&prose(&path)?))
            .replace("{{nextsample}}", "")
            .replace("{{remainingsamples}}", ""),
        "tex" => {
            let source = prose(&path)?;
            let folder = package.relative(path.parent().unwrap_or(&path));
            let converted = latex::convert(&source, &|command, name| match command {
                "constant" => package.constants.get(&format!("{{{{{name}}}}}")).cloned(),
                _ => latex::included(&package.root, folder, name),
            });
            if problem.title.is_empty() {
                let plain =
                    source.split_once("plainproblemname:").and_then(|(_, s)| s.lines().next());
                problem.title = plain.map_or(converted.title, |name| name.trim().into());
            }
            converted.markdown
        }
        _ => format!("The statement is the PDF file `{}`.", package.relative(&path).display()),
    };
    Ok(())
}

fn choose(package: &Package) -> Result<Option<PathBuf>> {
    let mut paths = package.children(&package.root.join("statement"))?;
    paths.extend(package.children(&package.root.join("problem_statement"))?);
    paths.extend(package.optional("problem.pdf")?);
    let rank = |path: &Path| {
        let name = file_name(path);
        let (language, extension) = match name.split('.').collect::<Vec<_>>()[..] {
            ["problem", extension] => ("en", extension),
            ["problem", language, extension] => (language, extension),
            _ => return None,
        };
        let kind = ["md", "tex", "pdf"].iter().position(|known| *known == extension)?;
        Some((extension == "pdf", language.split('-').next() != Some("en"), kind))
    };
    Ok(paths.into_iter().filter_map(|path| Some((rank(&path)?, path))).min().map(|(_, path)| path))
}

/// Sample interactions that have no test of their own.
fn dialogues(data: &Folder, problem: &mut Problem) -> Result<()> {
    for folder in data.folders().filter(|folder| folder.name == "sample") {
        for path in
            folder.orphans("interaction").filter_map(|stem| folder.file(stem, "interaction"))
        {
            problem.statement += "\n\n## Sample interaction\n\n";
            problem.statement += &latex::code_block(&prose(&path)?);
        }
    }
    Ok(())
}
