//! DMOJ's checkers. Those that are Python functions are called by `checker.py`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use sprague_base::temporary::TempDir;

use crate::format::foreign::table::Setting;
use crate::{Checker, Comparison, Data, Problem, ProblemProgram, Protocol, Source, Spacing};

const CALLER: &str = include_str!("checker.py");

#[derive(Default)]
pub struct Reader {
    /// Where `checker.py` is, once it is needed.
    caller: Option<PathBuf>,
}

impl Reader {
    /// For a case that is worth `points`.
    pub fn read(&mut self, entry: &Setting, points: f64, problem: &mut Problem) -> Result<Checker> {
        let (named, args) =
            (if entry.is_map() { entry.get("name") } else { entry.clone() }, entry.get("args"));
        let name = named.text()?.unwrap_or("standard".into());
        let extra = match &*name {
            "standard" => return Ok(Checker::Compare(Comparison::strict(Spacing::FilledLines))),
            "floats" | "floatsabs" | "floatsrel" => return floats(&name, &args),
            "bridged" => return bridged(&args, problem),
            "identical" | "rstripped" | "easy" | "sorted" | "unordered" => None,
            _ if name.ends_with(".py") => Some(named.file_in(&problem.root)?),
            _ => bail!(named.error(format!("the checker `{name}` is not supported"))),
        };
        if self.caller.is_none() {
            let folder = TempDir::with_prefix("sprague-")?;
            let path = self.caller.insert(folder.path().join("dmoj-checker.py"));
            Data::inline(CALLER).save(path)?;
            problem.temporary.push(Arc::new(folder));
        }
        let path = self.caller.clone().unwrap_or_default();
        let source = Source { extra: extra.into_iter().collect(), ..Source::submission(path) };
        let position = problem.tests.len().to_string();
        let args = vec![name, args.json(), points.to_string(), position];
        Ok(Checker::Program(ProblemProgram { source, protocol: Protocol::Cms, args }))
    }
}

fn floats(name: &str, args: &Setting) -> Result<Checker> {
    args.refuse_other_keys("precision error_mode")?;
    let digits = args.get("precision").number()?.unwrap_or(6.0).trunc();
    let mode = args.get("error_mode").choice(&["default", "absolute", "relative"])?;
    let unless = |other_name, other_mode| {
        (name != other_name && mode != Some(other_mode)).then(|| 10f64.powf(-digits))
    };
    Ok(Checker::Compare(Comparison {
        absolute: unless("floatsrel", "relative"),
        relative: unless("floatsabs", "absolute"),
        ..Comparison::strict(Spacing::FilledLines)
    }))
}

fn bridged(args: &Setting, problem: &Problem) -> Result<Checker> {
    args.refuse_other_keys("files lang type feedback time_limit memory_limit compiler_time_limit")?;
    args.get("type").supported(&["default", "testlib"])?;
    let names = args.get("files").items().unwrap_or(vec![args.get("files")]);
    let mut paths =
        names.iter().map(|name| name.file_in(&problem.root)).collect::<Result<Vec<_>>>()?;
    let is_header = |path: &PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
    let extra = paths.extract_if(.., |path| is_header(path)).collect();
    let [path] = &paths[..] else {
        bail!(args.get("files").expected("one source, and its headers"))
    };
    let source = Source { extra, ..Source::problem_program(path) };
    Ok(Checker::Program(ProblemProgram { source, protocol: Protocol::Testlib, args: Vec::new() }))
}
