//! `growth`. The solutions spin on their own CPU clock, so the machine's speed plays no part.

use crate::harness::{Workspace, have};

fn spinning(microseconds: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{ double n; scanf(\"%lf\", &n); while (clock() < {microseconds}) {{}} }}"
    )
}

#[test]
fn laws_are_told_apart_with_no_reference() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .write("p/spec.yaml", "title: T\ninput: 'n: int(1, 10^6)'\ntests: [{input: 1, output: 1}]");
    workspace.write("linear.c", spinning("n / 20")).write("square.c", spinning("n * n / 400"));
    let linear = workspace.run(&["growth", "p", "linear.c", "--format", "json"]).exits(0).json();
    assert_eq!(
        (linear["time_exponent"].as_f64().unwrap().round(), &linear["measured"]),
        (1.0, &true.into()),
        "{linear}"
    );
    workspace
        .run(&["growth", "p", "square.c", "--plot", "plot.svg"])
        .exits(1)
        .says("about n², about ")
        .says(" minutes at n = 10^6, limit 2 s");
    assert!(workspace.read("plot.svg").contains("about n²"));
}

#[test]
fn a_time_limit_points_to_it() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("p/1.in", "1\n").write("p/1.ans", "").write("slow.c", spinning("1e9"));
    workspace
        .run(&["judge", "p", "slow.c", "--time-limit", "100ms"])
        .exits(1)
        .says("sprague growth p slow.c");
}

#[test]
fn a_crash_a_cliff_or_many_cases_do_not_fit() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("p/1.in", "1\n").write("p/1.ans", "");
    workspace
        .write("crash.c", spinning("n / 20 + (n > 2e5 ? *(volatile int *) 0 : 0)"))
        .write("cliff.c", spinning("(n > 2e5 ? 1e9 : n / 10)"));
    workspace
        .run(&["growth", "p", "crash.c", "--input", "n: int(1, 10^6)"])
        .exits(1)
        .says("gets RTE");
    workspace
        .run(&["growth", "p", "cliff.c", "--input", "n: int(1, 10^6)"])
        .exits(1)
        .says("it was stopped");
    workspace.write("cases.c", spinning("n * 20").replace("%lf", "%*d %lf"));
    let cases = "t: int(1, 1000)\nrepeat t:\n  n: int(1, 2000)\n  s: string(n)";
    workspace.run(&["growth", "p", "cases.c", "--input", cases]).exits(1).says("in 1000 cases");
    workspace
        .run(&["growth", "p", "cases.c", "--input", &format!("{cases}\nrequire sum(n) <= 2000")])
        .exits(0);
}
