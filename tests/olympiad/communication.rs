//! A manager with copies of a solution, and solutions that run twice.

use super::started;
use crate::harness::{Finished, Workspace, have};

#[test]
fn whoever_fails_first_is_blamed() {
    let workspace = started("communication");
    let right = workspace.read("problems/p/reference.py");
    for (before, verdict) in [
        ("", "AC"),
        ("import sys; sys.exit()", "WA"),
        ("import sys; assert sys.argv[1] == '1'", "RTE"),
        ("import sys; assert sys.argv[1] == '0'", "RTE"),
        ("import sys\nwhile sys.argv[1] == '1': pass", "TLE"),
        ("import sys, time\nif sys.argv[1] == '0': time.sleep(99)", "TLE"),
        ("import sys\nif sys.argv[1] == '1': held = bytearray(b'x') * (400 << 20)", "MLE"),
        ("while True: print('a' * 999)", "WA"),
    ] {
        workspace.write("a.py", format!("{before}\n{right}"));
        // Filling memory can take long in a virtual machine.
        let limit = if verdict == "TLE" { "500ms" } else { "20s" };
        let result = workspace.judge(&["p", "a.py", "--samples", "--time-limit", limit]);
        assert_eq!(result["verdict"], verdict, "{before}\n{result:#}");
    }
    for manager in ["raise Exception('my fault')", "import sys; sys.exit(0)"] {
        workspace.write("a.py", &right).write("problems/p/manage.py", manager);
        assert_eq!(workspace.judge(&["p", "a.py", "--samples"])["verdict"], "JE", "{manager}");
    }
}

#[test]
fn the_copies_times_add_up_and_each_has_the_whole_memory() {
    let workspace = started("communication");
    let right = workspace.read("problems/p/reference.py");
    let judge = |before: &str, limit: &str| {
        workspace.write("a.py", format!("{before}\n{right}"));
        workspace.judge(&["p", "a.py", "--samples", "--time-limit", limit])
    };
    assert_eq!(judge("import time\nwhile time.process_time() < 0.7: pass", "1s")["verdict"], "TLE");
    assert_eq!(judge("held = bytearray(b'x') * (140 << 20)", "20s")["verdict"], "AC");
}

#[test]
fn a_solution_runs_twice_and_keeps_nothing() {
    let workspace = Workspace::new();
    let checker = "import os, sys\nsaid, seen = input(), sys.argv[3] + '/seen'\n\
        if os.path.exists(seen): sys.exit(42 if said == '7' else 43)\nopen(seen, 'w')\n\
        open(sys.argv[3] + '/nextpass.in', 'w').write('decode ' + said[:7])\nsys.exit(42)";
    let spec = "title: T\npasses: 2\nchecker: {program: check.py}\ntests: [{input: encode 7}]";
    workspace.write("p/spec.yaml", spec).write("p/check.py", checker);
    let start = "import os\npart, text = input().split()\n";
    workspace
        .write("a.py", format!("{start}print('a' * int(text) if part == 'encode' else len(text))"));
    assert_eq!(workspace.judge(&["./p", "a.py"])["verdict"], "AC");
    let keeps =
        "print(open('kept').read() if os.path.exists('kept') else open('kept', 'w').write(text))";
    assert_eq!(
        workspace.write("b.py", format!("{start}{keeps}")).judge(&["./p", "b.py"])["verdict"],
        "WA"
    );
}

#[test]
fn run_and_stress_use_the_manager() {
    let workspace = started("communication");
    let run = workspace.command(&["run", "p", "problems/p/reference.py"]);
    Finished::of(run, "9\n").exits(0).says("the manager accepts");
    let wrong = "solutions/p/wrong_answer/tally.py";
    let args = ["stress", "p", wrong, "--seed", "1", "--for", "10m", "--format", "json"];
    let found = workspace.run(&args);
    assert_eq!(found.exits(1).json()["input"], "10\n");
    workspace.run(&["run", "p"]).exits(2).says("name a solution");
    if have("g++") {
        let silent = workspace.write("a.cpp", "int main() {}").judge(&["p", "a.cpp"]);
        assert_eq!(silent["verdict"], "WA");
    }
}

#[test]
fn harden_and_stress_need_no_reference_where_the_manager_decides() {
    let workspace = started("communication");
    let spec = workspace.read("problems/p/spec.yaml");
    let kept: Vec<_> = spec.lines().filter(|line| !line.starts_with("reference:")).collect();
    let right = workspace.read("problems/p/reference.py");
    workspace
        .write("problems/p/spec.yaml", kept.join("\n"))
        .write("solutions/p/accepted/right.py", right);
    let wrong = "solutions/p/wrong_answer/tally.py";
    workspace.run(&["stress", "p", wrong, "--seed", "1", "--for", "10m"]).exits(1);
    let report =
        workspace.run(&["harden", "p", "--seed", "1", "--for", "15s", "--format", "json"]).json();
    assert!(report["caught"].as_u64().unwrap() > 0, "{report}");
}
