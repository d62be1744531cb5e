//! Function-style problems.

mod checking;
mod drivers;
mod languages;
mod named_nodes;
mod pasted;

use crate::harness::Workspace;
use languages::Language;
use serde_json::{Value, json};

/// A workspace with the problem `p`.
fn problem(signature: &str, tests: &[(&str, &str)]) -> Workspace {
    problem_with(json!({"function": signature}), tests)
}

fn problem_with(mut spec: Value, tests: &[(&str, &str)]) -> Workspace {
    let tests: Vec<_> = tests.iter().map(|(i, o)| json!({"input": i, "output": o})).collect();
    (spec["title"], spec["limits"], spec["tests"]) =
        (json!("T"), json!({"time": "10s"}), json!(tests));
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", format!("{spec:#}"));
    workspace
}

#[track_caller]
fn judged(workspace: &Workspace, language: &Language, source: &str, verdict: &str) -> Value {
    let file = format!("my answer.{}", language.extension);
    let result = workspace.write(&file, source).judge(&["p", &file, "--all-tests"]);
    assert_eq!(result["verdict"], verdict, "{source}\n{result:#}");
    result
}
