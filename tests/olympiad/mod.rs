//! An olympiad's kinds of task, in a spec.

mod communication;
mod export;
mod graders;
mod objectives;
mod outputs;
mod shares;

use serde_json::Value;

use crate::harness::{Workspace, have};

const KINDS: [&str; 5] = ["grader", "partial", "communication", "output-only", "optimisation"];

/// Has the problem `p`, as `new` starts it.
fn started(kind: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.run(&["new", "p", "--kind", kind]).exits(0);
    workspace
}

fn edit_spec(workspace: &Workspace, old: &str, new: &str) {
    let spec = workspace.read("problems/p/spec.yaml");
    assert!(spec.contains(old), "{spec}");
    workspace.write("problems/p/spec.yaml", spec.replace(old, new));
}

fn verdicts(result: &Value) -> String {
    let tests = result["tests"].as_array().unwrap().iter();
    tests.map(|test| test["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_starts_sound() {
    for kind in KINDS {
        let verified = started(kind).run(&["verify", "p"]);
        assert!(!verified.exits(0).stdout.contains("warning"), "{}", verified.stdout);
    }
    let workspace = Workspace::new();
    for kind in KINDS.into_iter().filter(|_| have("g++")) {
        workspace.run(&["new", kind, "--kind", kind, "--lang", "cpp"]).exits(0);
        workspace.run(&["verify", kind]).exits(0).says("reference.cpp");
    }
    workspace.run(&["new", "p", "--kind", "grader", "--lang", "go"]).exits(2).says("python or cpp");
}

#[test]
fn keys_that_cannot_work_are_refused_at_their_line() {
    let workspace = Workspace::new();
    workspace.write("p/check.py", "").write("p/grader.py", "").write("a.py", "");
    for (keys, fault) in [
        ("objective: min", "nothing tells an output's cost"),
        ("objective: low\nchecker: {program: check.py}", "min"),
        ("copies: 2", "only a manager"),
        ("copies: 17\nchecker: {manager: check.py}", "1 to 16"),
        ("passes: 2", "next pass"),
        ("output_only: true\ngrader: {python: [grader.py]}", "does not go with `grader`"),
        ("grader: {python: []}", "has no files"),
        ("grader: {python: [absent.py]}", "absent.py"),
        ("stub: {cpp: grader.py}", "no grader for `cpp`"),
    ] {
        workspace
            .write("p/spec.yaml", format!("title: T\n{keys}\ntests: [{{input: 1, output: 1}}]"));
        workspace.run(&["judge", "./p", "a.py"]).exits(2).says(fault).says("spec.yaml:2");
    }
}
