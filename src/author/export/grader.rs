//! A grader becomes the files that a package includes with every submission.

use std::path::Path;

use anyhow::{Result, bail};
use sprague_judge::Judge;
use sprague_judge::build::Sources;
use sprague_judge::stub::Stub;

use super::Package;

pub fn write(judge: &Judge, package: &Package) -> Result<()> {
    let (problem, table) = (&judge.problem, judge.context.languages());
    for grader in &problem.graders {
        let language = table.named(&grader.language)?;
        let sources = Sources::of_grader(grader, language)?;
        // There a program starts from a file of a fixed name.
        let (code, starter) = match &*language.extensions[0] {
            "c" | "cpp" => (&*language.id, None),
            "java" if sources.class == "Main" => ("java", None),
            "java" => {
                let main = include_str!("Main.java").replace("GRADER", &sources.class);
                ("java", Some(("Main.java", main)))
            }
            "py" => {
                let own = Sources::solution_file(problem, grader, language)?;
                let files: Vec<_> = sources.files.keys().collect();
                let names = serde_json::json!([
                    own.file_stem().and_then(|it| it.to_str()),
                    sources.entry,
                    files
                ]);
                (
                    "python3",
                    Some((
                        "__main__.py",
                        format!("{}\n\nstart(*{names})\n", include_str!("start_grader.py")),
                    )),
                )
            }
            _ => bail!(
                "a grader in {} cannot be exported: keep those in C, C++, Java and Python",
                language.name
            ),
        };
        let folder = Path::new("include").join(code);
        for (name, bytes) in &sources.files {
            package.put(folder.join(name), bytes)?;
        }
        if let Some((name, text)) = starter {
            package.put(folder.join(name), text)?;
        }
        if let Ok(Some(Stub { start, handouts })) = Stub::of(problem, table, language) {
            package
                .put(Path::new("attachments/templates").join(code).join(start.name), start.text)?;
            for handout in handouts {
                package.put(Path::new("attachments").join(handout.name), handout.text)?;
            }
        }
    }
    Ok(())
}
