//! What `verify` says of answers, groups and scores.

use crate::harness::{Workspace, have};

const PAIR: &str = "k, *a = map(int, open(0).read().split())\nprint('YES' if any(x + y == k for x in a for y in a) else 'NO')";

fn problem(rest: &str) -> Option<Workspace> {
    let workspace = Workspace::new();
    let spec = format!(
        "title: T\nreference: pair.py\ninput: 'k: int(2, 10^9), a: list(4, int(1, 10^9))'\n{rest}"
    );
    workspace
        .write("problems/p/spec.yaml", spec)
        .write("problems/p/pair.py", PAIR)
        .write("solutions/p/wrong_answer/no.py", "print('NO')");
    have("python3").then_some(workspace)
}

#[test]
fn a_constant_answer_is_noticed_in_each_group() {
    let rest = "groups: {easy: {points: 30}, hard: {points: 70}}\nscores: {wrong_answer/no.py: 30}\n\
        tests:\n  - {random: 3, answer: no, group: easy}\n  - {random: 2, answer: YES, group: hard}\n  - {input: 9 1 1 1 1, group: hard}";
    let Some(workspace) = problem(rest) else { return };
    let finished = workspace.run(&["verify", "p"]);
    finished
        .exits(0)
        .says("the constant output `NO` passes every test of the group easy")
        .says("hard: 2 different answers in 3 tests: 2 × `YES`, 1 × `NO`");
    assert_eq!(finished.stdout.matches("constant").count(), 1);
    workspace.write(
        "problems/p/spec.yaml",
        workspace.read("problems/p/spec.yaml").replace("no.py: 30", "no.py: 70"),
    );
    workspace.run(&["verify", "p"]).exits(1).says("expected 70 points, got 30");
    workspace.write(
        "problems/p/spec.yaml",
        workspace.read("problems/p/spec.yaml").replace("no.py: 70", "on.py: 70"),
    );
    workspace.run(&["verify", "p"]).exits(2).says("did you mean `wrong_answer/no.py`");
}

#[test]
fn an_answer_that_never_comes_is_an_error() {
    let Some(workspace) = problem("tests: [{random: 1, answer: MAYBE}]") else { return };
    workspace.write("problems/p/pair.py", "print('NO')");
    workspace
        .run(&["show", "p", "--input", "random/1"])
        .exits(2)
        .says("none has the answer `MAYBE`");
}

#[test]
fn a_validator_is_told_the_group() {
    let rest = "validator: legal.py\nvalidator_args: [--group, '{group}']\ngroups: {odd: {points: 1}, any: {points: 1}}\n\
        tests: [{input: 2 1 1 1 1, group: any}, {input: 4 1 1 1 1, group: odd}, {random: 4, group: odd}]";
    let Some(workspace) = problem(rest) else { return };
    workspace.write(
        "problems/p/legal.py",
        "import sys\nexit(sys.argv[1:] == ['--group', 'odd'] and int(input().split()[0]) % 2 == 0)",
    );
    let report = workspace.run(&["verify", "p", "--format", "json"]).exits(1).json();
    let faults = report["problems"][0]["faults"].as_array().unwrap();
    assert!(
        faults.len() == 1
            && faults[0]["message"].as_str().unwrap().starts_with("test/2 is not legal"),
        "{report}"
    );
}
