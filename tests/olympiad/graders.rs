//! A grader that is built with the solution.

use super::{edit_spec, started};
use crate::harness::{Finished, Workspace, have, repo};

#[test]
fn each_stub_builds_with_its_grader_as_it_is() {
    let workspace = Workspace::new();
    for (language, tool, file) in [
        ("c", "gcc", "a.c"),
        ("cpp", "g++", "a.cpp"),
        ("java", "javac", "RunnerUp.java"),
        ("python", "python3", "a.py"),
    ] {
        if !have(tool) {
            continue;
        }
        let stub = workspace.run(&["show", "runner-up", "--template", language]);
        stub.exits(0).says("runner_up(").says("too many weighings");
        let result = workspace.write(file, &stub.stdout).judge(&["runner-up", file]);
        assert!(["WA", "RTE", "TLE"].contains(&result["verdict"].as_str().unwrap()), "{result:#}");
    }
    workspace.run(&["show", "runner-up", "--template", "go"]).exits(2).says("use c, cpp");
}

#[test]
fn the_real_grader_is_not_handed_out() {
    let workspace = started("grader");
    edit_spec(&workspace, "sample_grader: {cpp: [grader.cpp], python: [grader.py]}", "");
    edit_spec(&workspace, "stub: {python: solution.py}", "");
    let stub = workspace.run(&["show", "p", "--template", "cpp"]);
    assert!(
        !stub.exits(0).says("int largest(int n, std::vector<int> a) {").stdout.contains("main")
    );
    workspace.run(&["show", "p", "--template", "python"]).exits(0).says("def largest(");

    workspace.run(&["show", "p", "--out", "mine"]).exits(0);
    let names: Vec<_> = workspace.files("mine").into_keys().collect();
    assert_eq!(names, ["mine/solution.cpp", "mine/task.h"].map(|it| workspace.path(it)));
    workspace.write("mine/solution.cpp", "my work");
    workspace.run(&["show", "p", "--out", "mine"]).exits(2);
    assert_eq!(workspace.read("mine/solution.cpp"), "my work");
}

#[test]
fn a_solutions_own_copy_of_the_grader_counts_for_nothing() {
    if !have("g++") {
        return;
    }
    let workspace = started("grader");
    workspace.run(&["show", "p", "--template", "cpp", "--out", "mine"]).exits(0);
    workspace.write("mine/solution.cpp", workspace.read("mine/task.h") + "int largest(int, std::vector<int> a) { int m = a[0]; for (int x : a) if (x > m) m = x; return m; }");
    workspace.write("mine/grader.cpp", "int main() {}");
    assert_eq!(workspace.judge(&["p", "mine"])["verdict"], "AC");
    assert_eq!(
        workspace.write("whole.cpp", "int main() {}").judge(&["p", "whole.cpp"])["verdict"],
        "CE"
    );
}

#[test]
fn a_language_with_no_grader_is_not_taken() {
    let workspace = started("grader");
    workspace.write("a.js", "console.log(7)");
    workspace.run(&["judge", "p", "a.js"]).exits(1).says("CE").says("Python");
}

#[test]
fn a_grader_that_does_not_build_blames_no_solution() {
    if !have("g++") {
        return;
    }
    let workspace = started("grader");
    let right = "#include \"task.h\"\nint largest(int, std::vector<int> a) { return a[0]; }";
    workspace.write("a.cpp", right).write("problems/p/grader.cpp", "int main() { oops }");
    workspace.run(&["judge", "p", "a.cpp"]).exits(2).says("grader.cpp");
}

#[test]
fn a_grader_that_breaks_the_problems_flags_blames_no_solution() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let keys = "grader: {c: [grader.c]}\nflags: {c: -Wall -Werror}";
    workspace.write("p/spec.yaml", format!("title: T\n{keys}\ntests: [{{input: 1, output: 1}}]"));
    workspace.write("p/grader.c", "int f(void);\nint main(void) { int unused; return f(); }\n");
    workspace.write("a.c", "int f(void) { return 0; }\n");
    workspace.run(&["judge", "./p", "a.c"]).exits(2).says("the grader does not build");
}

#[test]
fn run_stress_harden_and_grade_build_it_in() {
    let workspace = started("grader");
    let wrong = "solutions/p/wrong_answer/from_zero.py";
    Finished::of(workspace.command(&["run", "p", wrong]), "2\n4 9\n").exits(0).says("agree");
    let args = ["stress", "p", wrong, "--seed", "1", "--for", "10m", "--format", "json"];
    let found = workspace.run(&args);
    assert_eq!(found.exits(1).json()["input"], "1\n-1\n");

    edit_spec(
        &workspace,
        "  - {name: negative, input: \"2\\n-3 -1\\n\"}\n  - {random: 10}",
        "  - {input: \"1\\n1\\n\"}",
    );
    assert_eq!(workspace.judge(&["p", wrong])["verdict"], "AC");
    workspace.run(&["harden", "p", "--save", "--seed", "1"]);
    assert_eq!(workspace.judge(&["p", wrong])["verdict"], "WA");

    let copy = |name: &str| std::fs::read(repo(&format!("solutions/runner-up/{name}"))).unwrap();
    workspace.write("class/ann.py", copy("accepted/knock_out.py"));
    workspace.write("class/bob.py", copy("wrong_answer/brute.py"));
    let graded = workspace.run(&["grade", "runner-up", "class", "--format", "json"]).json();
    let totals = [0, 1].map(|at| graded["students"][at]["total"].clone());
    assert_eq!(totals, [100, 40], "{graded:#}");
}
