//! The code cells of a Jupyter notebook, as one program.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex_lite::Regex;
use serde::Deserialize;
use sprague_base::text::decode;
use sprague_judge::language::Languages;
use sprague_source::{Code, Syntax, TokenKind};

/// Cell magics whose cells are still code in the notebook's language.
const AROUND_CODE: [&str; 3] = ["time", "timeit", "capture"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Option<CellSource>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Whole(String),
    Lines(Vec<String>),
}

/// The code, and the extension of its language.
pub fn code(bytes: &[u8], languages: &Languages) -> Result<(String, String)> {
    let Notebook { cells, metadata } = serde_json::from_str(&decode(bytes).text)
        .context("not a notebook of format 4: open it in Jupyter and save it again")?;
    let said = ["/language_info/name", "/kernelspec/language", "/language_info/file_extension"];
    let said: Vec<String> =
        said.iter().filter_map(|at| Some(metadata.pointer(at)?.as_str()?.to_lowercase())).collect();
    let language = |name: &String| {
        // Kernels of C++ put the standard's year after its name.
        let name = name.trim_start_matches('.').trim_end_matches(|c: char| c.is_ascii_digit());
        languages.named(name).or_else(|_| languages.of_file(format!("cells.{name}").as_ref())).ok()
    };
    let extension = match said.first() {
        None => "py".to_owned(),
        Some(name) => {
            (said.iter().find_map(language).and_then(|it| it.extensions.first().cloned()))
                .with_context(|| format!("a notebook in {name}, which is not a known language"))?
        }
    };

    let mut code = String::new();
    for cell in cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let text = match cell.source {
            Some(CellSource::Whole(text)) => text,
            Some(CellSource::Lines(lines)) => lines.concat(),
            None => continue,
        };
        code += &if extension == "py" { without_magics(&text) } else { text };
        code.push('\n');
    }
    Ok((code, extension))
}

/// Lines such as `%matplotlib inline` and `!pip install x` are IPython's, and not Python.
fn without_magics(cell: &str) -> String {
    static MAGIC: LazyLock<Regex> = LazyLock::new(|| {
        let magic = r"^(?:[%!?]|(?:pip3?|conda) +[a-z]{3}|[\w, ]+= *[%!]|[\w.]+\?+ *$)";
        Regex::new(magic).expect("a valid pattern")
    });
    let is_code = |first: &str| match first.split_whitespace().next().unwrap_or_default() {
        "writefile" | "file" => first.trim_end().ends_with(".py"),
        name => AROUND_CODE.contains(&name),
    };
    if cell
        .trim_start()
        .strip_prefix("%%")
        .and_then(|it| it.lines().next())
        .is_some_and(|it| !is_code(it))
    {
        return String::new();
    }
    let (mut code, mut open) = (String::new(), 0isize);
    for line in cell.lines() {
        let text = line.trim_start();
        let indent = &line[..line.len() - text.len()];
        // Within brackets, a line may start with the operator `%` or `!=`.
        if open > 0 || code.ends_with("\\\n") || !MAGIC.is_match(text) {
            let text = Code::unparsed(Syntax::named("python"), text)
                .hiding(&[TokenKind::Comment, TokenKind::Text], b' ');
            open += text.matches(['(', '[', '{']).count() as isize;
            open = (open - text.matches([')', ']', '}']).count() as isize).max(0);
            code += line;
        } else {
            code +=
                &format!("{indent}{}", text.strip_prefix("%time ").map_or("pass", str::trim_start));
        }
        code.push('\n');
    }
    code
}
