//! Each kind reads back from a package with the same scores, or is refused by name.

use super::shares::{QUITP, with_groups};
use super::{edit_spec, started};
use crate::harness::{Workspace, have, repo};

fn export(workspace: &Workspace, problem: &str) {
    workspace.run(&["export", problem, "out"]).exits(2).says("--form 2025-09");
    workspace.run(&["export", problem, "out", "--form", "2025-09"]).exits(0);
}

#[test]
fn graders_are_included_files() {
    let workspace = Workspace::new();
    export(&workspace, "runner-up");
    assert!(workspace.read("out/attachments/templates/cpp/solution.cpp").contains("runner_up"));
    for (tool, solution, score) in [
        ("python3", "wrong_answer/brute.py", 40),
        ("gcc", "wrong_answer/finalist.c", 0),
        ("g++", "accepted/queue.cpp", 100),
        ("javac", "accepted/RunnerUp.java", 100),
    ] {
        if have(tool) {
            let path = repo("solutions/runner-up").join(solution);
            let result = workspace.judge(&["out", path.to_str().unwrap()]);
            assert_eq!(result["score"], score, "{result:#}");
            assert_ne!(result["verdict"], "CE", "{result:#}");
        }
    }
}

#[test]
fn shares_keep_their_scores() {
    let groups = "{a: {points: 40}, b: {points: 60, score: sum}}";
    let workspace = with_groups(groups, &[("a", "0.5"), ("a", "1"), ("b", "0.25"), ("b", "0.75")]);
    export(&workspace, "./p");
    assert_eq!(workspace.judge(&["out", "echo.py"])["score"], 50);

    let ungrouped = "title: T\nchecker: {testlib: check.cpp}\nsamples: [{input: 1, output: 1}]\ntests: [{input: 0.5, output: 1}]";
    if have("g++") {
        std::fs::remove_dir_all(workspace.path("out")).unwrap();
        workspace.write("p/spec.yaml", ungrouped).write("p/check.cpp", QUITP);
        export(&workspace, "./p");
        assert_eq!(
            ["./p", "out"].map(|it| workspace.judge(&[it, "echo.py"])["score"].clone()),
            [75, 75]
        );
    }
}

#[test]
fn outputs_keep_their_names() {
    let workspace = started("output-only");
    export(&workspace, "p");
    assert_eq!(workspace.judge(&["out", "solutions/p/wrong_answer/half-done"])["score"], 50);
    assert_eq!(workspace.judge(&["out", "out/submissions/accepted/answers"])["score"], 100);
}

#[test]
fn what_no_package_can_say_is_refused() {
    for (kind, part) in
        [("communication", "a manager"), ("optimisation", "`objective`"), ("partial", "product")]
    {
        let workspace = started(kind);
        if kind == "partial" {
            edit_spec(&workspace, "score: least", "score: product");
        }
        workspace.run(&["export", "p", "out", "--form", "2025-09"]).exits(2).says(part);
        assert!(!workspace.path("out").exists());
    }
}
