//! `export`, held against our own reader and against Kattis's.

use std::process::Command;

use serde_json::json;

use super::{DOUBLE, SMALL, column, input_formats};
use crate::harness::{Finished, Workspace, have};

const SPEC: &str = r#"title: Twice & more
statement: "Print **twice** $n$, which is 100% `a_b`."
limits: {time: 1.5s, memory: 200MiB}
input: "n: int(1, 99)"
reference: twice.py
checker: {tolerance: 1e-6}
samples: [{input: 1, output: 2, note: Easy.}]
tests:
  - {random: 3, group: small}
  - {name: the largest, input: 99, group: large}
groups:
  small: {points: 30, where: "n <= 9"}
  large: {points: 70, after: [small]}
"#;

fn exported(spec: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/t/spec.yaml", spec).write("problems/t/twice.py", DOUBLE);
    workspace.write("solutions/t/wrong_answer/small.py", SMALL);
    workspace.run(&["export", "t", "p"]).exits(0);
    workspace
}

#[test]
fn a_package_reads_back_as_the_same_problem() {
    let workspace = exported(SPEC);
    let result = workspace.judge(&["p", "solutions/t/wrong_answer/small.py"]);
    assert_eq!(column(&result, "groups", "score"), "30 0");
    assert_eq!(column(&result, "tests", "verdict"), "AC AC AC AC AC AC AC WA");
    assert_eq!(
        workspace.write("near.py", "print(2.0000001 * int(input()))").verdict("near.py"),
        "AC"
    );
    workspace.run(&["verify", "p"]).exits(0).says("partially_accepted/small-py");
    let shown = workspace.run(&["show", "p"]);
    shown.says("Twice & more").says("1.5 s · 200 MiB").says("100% a_b").says("Easy.");

    workspace
        .write("p/data/secret/1-small/9.in", "10\n")
        .write("p/data/secret/1-small/9.ans", "20\n");
    workspace.run(&["verify", "p"]).exits(1).says("the rule `n <= 9` is broken");
}

#[test]
fn the_validator_agrees_with_the_grammar() {
    let grammar = r#"t: int(1, 2)
repeat t:
  n: int(2, 4), k: int(-n, n % 3), mode: oneof("up", "down"), x: real(0, 1)
  s: string(n, "a-c")
  a: list(n, int(1, 5), distinct, sorted)
  p: permutation(n)
  edges: tree(n)
  g: graph(n, n - 1, simple)
  require mode = "up" or max(a) < 5
require sum(n) <= 6"#;
    assert_same_inputs_are_legal(grammar, 4, &[]);
}

#[test]
fn the_exported_validator_knows_every_format() {
    if have("python3") {
        for (grammar, legal, illegal) in input_formats::FORMATS {
            assert_same_inputs_are_legal(grammar, 0, &[&[*legal], *illegal].concat());
        }
    }
}

/// On `given` inputs, and on changed copies of the first of those and of `drawn` random ones.
fn assert_same_inputs_are_legal(grammar: &str, drawn: u32, given: &[&str]) {
    let tests = given
        .first()
        .map_or(json!({"random": drawn}), |legal| json!({"input": legal, "output": ""}));
    let mut spec =
        json!({"title": "T", "reference": "twice.py", "tests": [tests], "input": grammar});
    if drawn == 0 {
        spec["reference"].take();
    }
    let workspace = exported(&spec.to_string());
    // Each character of each input is changed in turn.
    let mut inputs: Vec<_> = given.iter().map(|input| format!("{input}\n")).collect();
    for test in
        workspace.path("p/data/secret").read_dir().unwrap().map(|entry| entry.unwrap().path())
    {
        let text = std::fs::read_to_string(&test).unwrap();
        for at in (0..text.len().saturating_sub(1)).filter(|_| test.extension().unwrap() == "in") {
            let change = ["1", "2", "5", "", " ", "0", "d"][(at + inputs.len() / 7) % 7];
            inputs.push(format!("{}{change}{}", &text[..at], &text[at + 1..]));
        }
    }
    workspace.write("inputs.json", serde_json::to_string(&inputs).unwrap());
    let each = "import io, json, sys
code = compile(open('p/input_validators/grammar.py').read(), 'grammar.py', 'exec')
for text in json.load(open('inputs.json')):
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    try:
        exec(code, {})
    except SystemExit as end:
        print(end.code)";
    let mut python = Command::new("python3");
    python.args(["-c", each]).current_dir(workspace.path(""));
    let codes = Finished::of(python, "").exits(0).stdout.clone();
    assert!(codes.contains("42") && codes.contains("43"));

    for (number, input) in inputs.iter().enumerate() {
        workspace
            .write(&format!("all/in/{number}.in"), input)
            .write(&format!("all/in/{number}.ans"), "");
    }
    workspace.write(
        "all/spec.yaml",
        json!({"title": "T", "tests": [{"files": "in/*.in"}], "input": grammar}).to_string(),
    );
    let report = workspace.run(&["verify", "all", "--format", "json"]).stdout;
    for ((number, input), code) in inputs.iter().enumerate().zip(codes.lines()) {
        assert_eq!(
            report.contains(&format!("in/{number} is not legal")),
            code == "43",
            "{grammar}\n{input:?}"
        );
    }
}

#[test]
fn nothing_is_overwritten_or_left_half_made() {
    let workspace = exported(SPEC);
    workspace.run(&["export", "t", "p"]).exits(2).says("is there already");
    workspace.run(&["export", "p", "q"]).exits(2).says("is a package already");
    workspace.run(&["export", "nim-function", "q"]).exits(2).says("function-style");
    workspace.write("problems/t/spec.yaml", SPEC.replace("input: 99", "input: 100"));
    workspace.run(&["export", "t", "q"]).exits(2).says("is not legal");
    assert_eq!(workspace.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn kattis_tools_accept_a_package() {
    if have("verifyproblem") && have("pypy3") {
        let workspace = exported(SPEC);
        let mut verify = Command::new("verifyproblem");
        // Its check of the statement needs all of TeX Live.
        let parts = ["config", "data", "graders", "submissions", "validators"];
        verify.arg(workspace.path("p")).arg("--parts").args(parts);
        Finished::of(verify, "").exits(0).says("0 errors");
    }
}

#[test]
fn both_forms_keep_figures_and_a_validator_that_exits_0() {
    if !have("verifyproblem") || !have("pypy3") {
        return;
    }
    let workspace = exported(SPEC);
    let rest = SPEC
        .lines()
        .filter(|line| line.starts_with("title") || line.starts_with("reference"))
        .collect::<Vec<_>>()
        .join("\n");
    let spec = format!(
        "{rest}\nstatement: '![A map](pictures/map.png)'\ninput: 'n: int(1, 99)'\nvalidator: legal.py\nvalidator_args: ['{{group}}']\n\
        samples: [{{input: 3}}]\ngroups: {{low: {{points: 30}}, high: {{points: 70}}}}\ntests: [{{input: 1, group: low}}, {{input: 99, group: high}}]"
    );
    workspace.write("problems/t/spec.yaml", spec).write("problems/t/pictures/map.png", "picture");
    workspace.write(
        "problems/t/legal.py",
        "import sys\nexit(sys.argv[1] == 'low' and int(input()) > 9)",
    );
    for (form, name, statement) in [
        ("legacy", "old", "problem_statement/problem.en.tex"),
        ("2025-09", "new", "statement/problem.en.md"),
    ] {
        workspace.run(&["export", "t", name, "--form", form]).exits(0);
        assert!(workspace.read(&format!("{name}/{statement}")).contains("1-map.png"));
        assert!(workspace.path(name).join(statement).with_file_name("1-map.png").exists());
        workspace.run(&["verify", name]).exits(0);
    }
    // It does not know the 2025-09 form.
    let mut verify = Command::new("verifyproblem");
    verify.arg(workspace.path("old")).args([
        "--parts",
        "config",
        "data",
        "submissions",
        "validators",
    ]);
    Finished::of(verify, "").says(" 0 errors");
}

#[test]
fn a_drawing_and_its_languages_are_judged_alike_once_exported() {
    let workspace = Workspace::new();
    let spec = r#"{title: D, languages: [python], tests: [{input: "2", output: " *\n***"}]}"#;
    workspace.write("d/spec.yaml", spec).write("a.c", "");
    workspace.write("drawn.py", r"print(' * \n***\n')").write("flat.py", r"print('*\n***')");
    workspace.run(&["export", "d", "p"]).exits(2).says("--form 2025-09");
    workspace.run(&["export", "d", "p", "--form", "2025-09"]).exits(0);
    assert_eq!(["drawn.py", "flat.py", "a.c"].map(|it| workspace.verdict(it)), ["AC", "WA", "CE"]);
}
