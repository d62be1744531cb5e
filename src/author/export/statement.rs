//! The package's statement, with its figures.

use anyhow::Result;
use pulldown_cmark::{Event, Parser, Tag};
use sprague_problem::Problem;
use sprague_problem::statement::figures;

use super::{Form, Package, latex, portable};

/// `statement` is Markdown.
pub fn write(problem: &Problem, statement: &str, package: &mut Package) -> Result<()> {
    let (folder, kinds): (_, &[_]) = match package.form {
        Form::Legacy => ("problem_statement", &["png", "jpg", "jpeg"]),
        Form::Current => ("statement", &["png", "jpg", "jpeg", "svg"]),
    };
    let whole = with_notes(statement, problem);
    let images: Vec<_> = Parser::new(&whole)
        .into_offset_iter()
        .filter_map(|(event, place)| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some((dest_url, place)),
            _ => None,
        })
        .collect();
    let (mut text, mut copied) = (String::new(), 0);
    for (number, (name, place)) in (1..).zip(images) {
        if place.start < copied {
            continue;
        }
        text += &whole[copied..place.start];
        copied = place.end;
        let description =
            whole[place].trim_start_matches("![").split(']').next().unwrap_or_default();
        let found = figures::find(&problem.root, &name)
            .and_then(|path| Some((path.extension()?.to_str()?.to_lowercase(), path)));
        let Some((extension, path)) = found.filter(|(extension, _)| kinds.contains(&&**extension))
        else {
            package.warn(format!(
                "the figure {name} is left out: it must be a file of the problem, ending in {}",
                kinds.join(", ")
            ));
            text += description;
            continue;
        };
        let file = format!(
            "{number}-{}.{extension}",
            portable(&path.file_stem().unwrap_or_default().to_string_lossy())
        );
        package.put(format!("{folder}/{file}"), std::fs::read(path)?)?;
        text += &format!("![{description}]({file})");
    }
    text += &whole[copied..];
    match package.form {
        Form::Legacy => {
            package.put(format!("{folder}/problem.en.tex"), latex::statement(&problem.title, &text))
        }
        Form::Current => package.put(format!("{folder}/problem.en.md"), text),
    }
}

fn with_notes(statement: &str, problem: &Problem) -> String {
    let notes = (1..).zip(problem.samples()).filter_map(|(number, sample)| {
        Some(format!("\n\n## Explanation of sample {number}\n\n{}", sample.note.as_ref()?))
    });
    statement.to_owned() + &notes.collect::<String>()
}
