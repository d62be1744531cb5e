//! The main job, through the real binary and real compilers.

mod building;
mod bundling;
mod caching;
mod checking;
mod commands;
mod explaining;
mod interaction;
mod languages;
mod libraries;
mod machine;
mod obeying;
mod reports;
mod round;
mod rules;
mod specs;
mod speed_ups;
mod threads;

use crate::harness::Workspace;

/// Copies its input, so a test's input stands for a solution's output.
const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";
const SUM_SPEC: &str = "title: Sum\nlimits: {time: 10s}\nsamples: [{input: 1 2, output: 3}]\n";
const SUM_C: &str = "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

/// A workspace with the problem `sum`, and `sum.c` and `echo.c`.
fn workspace() -> Workspace {
    with_sum_problem(Workspace::new())
}

fn with_sum_problem(workspace: Workspace) -> Workspace {
    workspace.write("sum/spec.yaml", SUM_SPEC).write("sum.c", SUM_C).write("echo.c", ECHO);
    workspace
}

fn verdicts(result: &serde_json::Value) -> Vec<&str> {
    each(result, "verdict")
}

fn each<'a>(result: &'a serde_json::Value, key: &str) -> Vec<&'a str> {
    result["tests"].as_array().unwrap().iter().map(|test| test[key].as_str().unwrap()).collect()
}

fn message(result: &serde_json::Value) -> &str {
    result["message"].as_str().unwrap()
}
