//! `sprague submit --server`, and the language of a submission that names none.

use super::support::*;
use crate::harness::{Finished, Workspace, have};

#[test]
fn a_terminal_joins_submits_and_stays_signed_in() {
    if !have("python3") {
        return;
    }
    let contest = TestContest::open(PLAIN);
    let workspace = Workspace::new();
    workspace.write("right.py", RIGHT).write("wrong.py", WRONG).write("sly.txt", WRONG_WHEN_HIDDEN);
    let submit = |workspace: &Workspace, args: &[&str], password: Option<&str>| {
        let mut command =
            workspace.command(&[&["submit", "--server", contest.told("url")], args].concat());
        command.env("NO_PROXY", "*").envs(password.map(|password| ("SPRAGUE_PASSWORD", password)));
        Finished::of(command, "")
    };
    let join = ["double", "wrong.py", "--name", "Ada", "--code", contest.told("join_code")];
    submit(&workspace, &["double", "right.py"], None).exits(2).says("--name and --code");
    submit(&workspace, &join, None).exits(2).says("has not started");
    let organiser = contest.start();
    submit(&workspace, &join, None).exits(1).says("expected").says("WA on sample/1");
    submit(&workspace, &["a", "sly.txt", "--lang", "python", "--samples"], None).exits(0);
    let hidden = submit(&workspace, &["a", "sly.txt", "--lang", "python"], None);
    assert!(!hidden.exits(1).says("WA on hidden test 2").stdout.contains("7654321"));
    let solved = submit(&workspace, &["A", "right.py", "--format", "json"], None).exits(0).json();
    assert_eq!(
        (&solved["problem"], &solved["results"][0]["verdict"]),
        (&"double".into(), &"AC".into())
    );
    submit(&workspace, &["C", "right.py"], None).exits(2).says("A (double), B (again)");
    let row = organiser.json(&format!("{API}/scoreboard"))["rows"][0].take();
    assert_eq!(row["problems"][0]["num_judged"], 3);

    let team = format!("/organiser/teams/{}", row["team_id"].as_str().unwrap());
    organiser.act(&team, &[("name", "Ada"), ("password", "long enough")]);
    let sign_in = ["B", "right.py", "--name", "ada"];
    submit(&workspace, &sign_in, Some("a guess")).exits(2).says("do not match");
    submit(&workspace, &sign_in, Some("long enough")).exits(0).says("AC");
}

#[test]
fn a_kattis_problem_gets_pypy_unless_a_language_is_named() {
    if !(have("python3") && have("pypy3")) {
        return;
    }
    let workspace = workspace_with("name: Club\nduration: 1h\nproblems: [kattis]\n");
    workspace.write("problems/kattis/problem.yaml", "name: K\nlimits: {time_limit: 9}");
    workspace.write("problems/kattis/data/secret/1.in", "1\n");
    workspace.write("problems/kattis/data/secret/1.ans", "pypy\n");
    let contest = TestContest::at(workspace, &["--languages", "python,pypy"]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    let source = "import sys\nprint(sys.implementation.name)";
    for (id, language, verdict) in [(1, "", "AC"), (2, "python", "WA")] {
        ada.upload("kattis", &[("source", source), ("language", language)]).is(303);
        assert_eq!(ada.result(id)["verdict"], verdict);
    }
}
