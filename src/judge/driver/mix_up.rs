//! A solution that is only a function, judged on a problem that takes a whole program.

use std::path::Path;

use sprague_problem::format::{
    bundled, {self},
};
use sprague_problem::{Data, Problem};
use sprague_source::{Code, Syntax};

use super::names;
use crate::Judgement;

/// The function-style problem that such a solution was likely meant for: one whose function it
/// has, or else one that is named after `problem`.
pub fn meant_problem(problem: &Problem, judged: &Judgement) -> Option<String> {
    let mode = &problem.mode;
    if judged.verdict.is_accepted() || mode.signature().is_some() || mode.is_submit_answer() {
        return None;
    }
    let source = Data::Text(judged.solution.clone().into()).head(1 << 20).ok()?;
    let source = String::from_utf8_lossy(&source);
    let code = Code::new(Syntax::named(&judged.language), &source);
    let defines = |tail: &[&str]| {
        matches!(
            tail,
            ["def" | "fn" | "func" | "function" | "class", ..] | ["=", ">", ..] | [")", "{", ..]
        )
    };
    if code.may_run() || !code.tails().any(defines) {
        return None;
    }
    let rank = |name: String| {
        let other = format::load(Path::new(&name)).ok()?;
        let function = &other.mode.signature()?.entry().name;
        let has_function = names::find(&code, function, function).is_some();
        let is_named_after = name.starts_with(&format!("{}-", problem.name));
        (has_function || is_named_after).then_some(((has_function, is_named_after), name))
    };
    function_problems().filter_map(rank).max().map(|(_, name)| name)
}

/// The names of those that may be function-style, found without reading each as a problem.
fn function_problems() -> impl Iterator<Item = String> {
    let may_be = |spec: &[u8]| memchr::memmem::find(spec, b"function").is_some();
    let local = format::local(Path::new("")).into_iter().filter_map(move |path| {
        let (spec, name) = match path.is_dir() {
            true => (path.join("spec.yaml"), path.file_name()),
            false => (path.clone(), path.file_stem()),
        };
        may_be(&Data::Text(spec).head(1 << 20).ok()?).then_some(name?.to_str()?.to_owned())
    });
    let is_bundled =
        move |name: &&str| bundled::file(name, Path::new("spec.yaml")).is_some_and(may_be);
    local.chain(bundled::names().filter(is_bundled).map(str::to_owned))
}
