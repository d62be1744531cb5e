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

/// A problem `p` whose grader has a line with `KEY` in it.
fn with_secret(keys: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", format!("title: T\n{keys}\nsamples: [{{input: 1, output: 2}}]"));
    for (name, text) in files {
        workspace.write(&format!("p/{name}"), text);
    }
    workspace
}

/// The verdict, where all that is reported keeps the secret.
fn verdict_without_key(workspace: &Workspace, name: &str, text: &str) -> (String, String) {
    let result = workspace.write(name, text).judge(&["./p", name]);
    assert!(!result.to_string().contains("KEY"), "{result:#}");
    (result["verdict"].as_str().unwrap().into(), result.to_string())
}

#[test]
fn a_solution_in_c_is_built_and_run_without_the_graders_source() {
    let grader = "#include <stdio.h>\n#include \"task.h\"\n#include \"inner.h\"\n\
        int main(void) { printf(\"%d\", twice(ONE)); } // KEY\n";
    let header = "int twice(int n);\n";
    let opens = r#"#include <stdio.h>
        #include "task.h"
        int twice(int n) { return fopen("task.h", "r") && !fopen("FILE", "r") ? 2 * n : 0; }"#;
    for (end, tool) in [("c", "gcc"), ("cpp", "g++")] {
        if !have(tool) {
            continue;
        }
        let (theirs, own) = (format!("grader.{end}"), format!("a.{end}"));
        let workspace = with_secret(
            &format!("grader: {{{end}: [{theirs}, task.h, inner.h]}}"),
            &[(&theirs, grader), ("task.h", header), ("inner.h", "#define ONE 1 // KEY\n")],
        );
        let judge = |text: &str| verdict_without_key(&workspace, &own, text);
        for name in [&theirs, "inner.h"] {
            assert_eq!(judge(&opens.replace("FILE", name)).0, "AC", "{name}");
            let (verdict, said) = judge(&format!("#define ONE 2\n#include \"{name}\""));
            assert!(verdict == "CE" && said.contains("solutions do not get"), "{said}");
        }
        let (verdict, said) = judge("int other(int n) { return n; }");
        assert!(verdict == "CE" && said.contains("twice"), "{said}");
    }
}

#[test]
fn a_grader_may_include_the_solution() {
    if !have("g++") {
        return;
    }
    let grader = "#include <cstdio>\n#include \"solution.cpp\"\n\
        int main() { printf(\"%d\", Solver().twice(1)); } // KEY\n";
    let workspace = with_secret("grader: {cpp: [grader.cpp]}", &[("grader.cpp", grader)]);
    let right = "struct Solver { int twice(int n) { return 2 * n; } };";
    assert_eq!(verdict_without_key(&workspace, "a.cpp", right).0, "AC");
    assert_eq!(verdict_without_key(&workspace, "a.cpp", "struct Solver {};").0, "CE");
}

#[test]
fn errors_in_java_and_python_quote_only_the_solution() {
    let java = "public class Grader { public static void main(String[] all) {\n\
        System.out.println(Twice.of(1)); // KEY\n} }";
    let python = "from solution import twice  # KEY\nprint(twice(1))  # KEY\n";
    let workspace = with_secret(
        "grader: {java: [Grader.java], python: [grader.py]}",
        &[("Grader.java", java), ("grader.py", python)],
    );
    let (verdict, said) = verdict_without_key(&workspace, "a.py", "def twice(n): return n / 0");
    assert!(verdict == "RTE" && said.contains("return n / 0"), "{said}");
    assert!(verdict_without_key(&workspace, "a.py", "pass").1.contains("cannot import name"));
    if have("javac") {
        let (verdict, said) = verdict_without_key(&workspace, "Twice.java", "class Twice {}");
        assert!(verdict == "CE" && said.contains("method of(int)"), "{said}");
        let looks = r#"public class Twice { static int of(int n) {
            boolean has = new java.io.File("Grader.java").exists();
            return new java.io.File("Twice.java").exists() && !has ? 2 * n : 0; } }"#;
        assert_eq!(verdict_without_key(&workspace, "Twice.java", looks).0, "AC");
    }
}

#[test]
fn a_solution_gets_the_types_of_its_prototypes_and_may_bring_a_header() {
    if !have("g++") {
        return;
    }
    let grader = "#include <cstdio>\n#include \"point.h\"\n#include \"wide.h\"\nwide twice(Point p);\n\
        int main() { printf(\"%ld\", twice(Point{1})); } // KEY\n";
    let headers = [("point.h", "struct Point { int x; };\n"), ("wide.h", "typedef long wide;\n")];
    let keys = "grader: {cpp: [grader.cpp, point.h, wide.h]}";
    let workspace = with_secret(keys, &[("grader.cpp", grader), headers[0], headers[1]]);
    let right =
        "#include \"point.h\"\n#include \"wide.h\"\nwide twice(Point p) { return 2 * p.x; }";
    assert_eq!(verdict_without_key(&workspace, "a.cpp", right).0, "AC");

    let grader =
        "#include <cstdio>\n#include \"list.h\"\nint main() { printf(\"%d\", size()); } // KEY\n";
    let workspace = with_secret("grader: {cpp: [grader.cpp]}", &[("grader.cpp", grader)]);
    workspace.write("list.h", "int size();\n");
    let own = "#include \"list.h\"\nint size() { return 2; }";
    assert_eq!(verdict_without_key(&workspace, "list.cpp", own).0, "AC");
}
