//! A contestant's commands: short forms, tests of one's own, and checkers named by a flag.

use std::time::{Duration, SystemTime};

use super::{ECHO, SUM_C, SUM_SPEC, each, verdicts};
use crate::harness::{Finished, Workspace};

/// `a-echo` and `b-sum`, as `import` leaves them, and `b.c`.
fn round() -> Workspace {
    let workspace = Workspace::new();
    let echo = "title: Echo\nlimits: {time: 10s}\nsamples: [{input: 7, output: 7}]\n";
    workspace.write("problems/a-echo/spec.yaml", echo).write("problems/b-sum/spec.yaml", SUM_SPEC);
    workspace.write("b.c", SUM_C);
    workspace
}

fn piping(workspace: &Workspace, input: &str, args: &[&str]) -> Finished {
    Finished::of(workspace.command(args), input)
}

#[test]
fn a_files_name_tells_its_problem() {
    let workspace = round();
    for name in ["b.c", "B_Sum.c", "src/b-sum.c", "b/main.c"] {
        let finished = workspace.write(name, SUM_C).run(&["judge", name]);
        finished.exits(0).says(&format!("taking {name} for b-sum")).says("samples only");
    }
    workspace.run(&["judge", "b", "b.c"]).exits(0);
    workspace.run(&["run", "b.c", "--test", "sample/1"]).exits(0).says("the outputs agree");
    workspace.write("b2.c", SUM_C).run(&["judge", "b2.c"]).exits(2).says("tells no problem");

    workspace.write("problems/b-other/spec.yaml", SUM_SPEC);
    for command in ["judge", "run", "stress", "growth"] {
        workspace.run(&[command, "b.c"]).exits(2).says("b.c may be for b-other or b-sum");
    }
    piping(&workspace, "2 3", &["run", "b.c", "--alone"]).exits(0).says("5");
}

#[test]
fn with_no_argument_the_newest_file_that_tells_one_is_taken() {
    let workspace = round();
    workspace.write("a.c", ECHO).write("b_brute.c", ECHO);
    let save = |name, minutes: u64| {
        let time = SystemTime::now() + Duration::from_secs(60 * minutes);
        std::fs::File::open(workspace.path(name)).unwrap().set_modified(time).unwrap();
    };
    save("b_brute.c", 9);
    save("a.c", 1);
    workspace.run(&["judge"]).exits(0).says("taking a.c for a-echo");
    workspace.run(&["judge", "b"]).exits(0).says("taking b.c for b-sum");
    save("b.c", 2);
    workspace.run(&["judge"]).exits(0).says("taking b.c for b-sum");
    Workspace::new().run(&["judge"]).exits(2).says("name a problem and a solution");
}

#[test]
fn a_practices_labels_work_from_any_folder() {
    let workspace = round();
    workspace.run(&["practice", "b", "a", "--for", "1h"]).exits(0);
    let elsewhere = |args: &[&str], input| {
        let mut command = workspace.command(args);
        command.current_dir(workspace.path("../away"));
        Finished::of(command, input)
    };
    workspace.write("../away/a.c", SUM_C);
    elsewhere(&["judge", "a.c"], "").exits(0).says("b-sum, problem A of the practice");
    elsewhere(&["submit", "a.c"], "").exits(0).says("b-sum");
    elsewhere(&["add-test", "A", "--answer", "5"], "2 2").exits(0);
    elsewhere(&["judge", "A", "a.c"], "").exits(1).says("WA on mine-1");
    elsewhere(&["booklet", "A", "--out", "a.html"], "").exits(0);
    workspace.run(&["judge", "b.c"]).exits(2).says("b-sum or a-echo (B in the practice)");
}

#[test]
fn a_test_with_no_answer_is_shown_and_never_counted() {
    let workspace = round();
    piping(&workspace, "\u{feff}20 22\r\n", &["add-test", "b.c"]).exits(0).says("added mine-1");
    assert_eq!(workspace.read("problems/b-sum/mine-1.in"), "20 22\n");
    let finished = workspace.run(&["judge", "b.c"]);
    finished.exits(0).says("no verdict").says("output     42").says("1 of 1 test passed");
    assert!(!finished.stderr.contains("warning"), "{}", finished.stderr);
    let result = workspace.judge(&["b.c"]);
    assert_eq!(each(&result, "name"), ["sample/1"]);
    assert_eq!(result["unanswered"][0]["output"], "42\n");
    assert_eq!(workspace.judge(&["b.c", "--test", "mine-1"])["verdict"], "SKIP");

    piping(&workspace, "20 22", &["add-test", "b", "--answer", "-1"]).exits(0).says("already");
    assert_eq!(verdicts(&workspace.judge(&["b.c"])), ["AC", "WA"]);
    piping(&workspace, "1 2", &["add-test", "b"]).exits(2).says("already, as sample/1");
    piping(&workspace, " \n", &["add-test", "b"]).exits(2).says("empty");
}

#[test]
fn a_problem_that_is_not_ones_own_takes_legal_tests_too() {
    let workspace = Workspace::new();
    workspace.write("nim.c", ECHO);
    piping(&workspace, "0", &["add-test", "nim"]).exits(2).says("not legal");
    piping(&workspace, "77", &["add-test", "nim", "--answer", "77"]).exits(0);
    workspace.run(&["judge", "nim.c", "--test", "mine-1"]).exits(0);

    let scored = "title: S\ngroups: {all: {points: 9}}\ntests: [{input: 1, output: 1, group: all}]";
    piping(workspace.write("s/spec.yaml", scored), "2", &["add-test", "s", "--answer", "3"])
        .exits(0);
    let result = workspace.judge(&["s", "nim.c"]);
    assert_eq!((verdicts(&result), &result["score"]), (vec!["AC", "WA"], &9.into()));
}

#[test]
fn samples_alone_are_all_shown_and_solve_nothing() {
    let workspace = round();
    let samples = "[{input: 1, output: 2}, {input: 3, output: 3}, {input: 5, output: 66}]";
    workspace.write("problems/c/spec.yaml", format!("title: C\nsamples: {samples}"));
    let finished = workspace.write("c.c", ECHO).run(&["judge", "c.c"]);
    finished.exits(1).says("✓ sample/2").says("expected   2").says("expected   66");

    piping(&workspace, "2 2", &["add-test", "b", "--answer", "4"]).exits(0);
    workspace.run(&["judge", "b.c"]).exits(0);
    let listed = workspace.run(&["list", "--format", "json"]).json();
    assert!(listed["problems"].as_array().unwrap().iter().all(|it| it["solved"] == false));
}

#[test]
fn a_near_miss_names_the_flag_that_accepts_it() {
    let workspace = round();
    workspace.write("echo.c", ECHO);
    let judge = |output: &str, answer: &str, flags: &[&str]| {
        let spec =
            serde_json::json!({"title": "P", "samples": [{"input": output, "output": answer}]});
        workspace.write("p/spec.yaml", spec.to_string());
        workspace.run(&[&["judge", "p", "echo.c"], flags].concat())
    };
    for (output, answer, flag) in [
        ("2.5000000000", "2.500000000", ["--tolerance", "1e-6"]),
        ("0.333333", "0.3333", ["--tolerance", "1e-4"]),
        ("b 2\na 1", "a 1\nb 2", ["--checker", "unordered"]),
    ] {
        judge(output, answer, &[]).exits(1).says(&flag.join(" "));
        judge(output, answer, &flag).exits(0);
    }
    judge("2 1", "1 2", &[]).exits(1).says("--checker FILE");
    for (output, answer) in [("1000000008", "1000000007"), ("0.6", "0.5"), ("1.0\n3", "1.00\n4")] {
        assert!(!judge(output, answer, &[]).exits(1).stdout.contains("only the"), "{output}");
    }

    let kattis = "#include <stdio.h>\nint main(void) { return getchar() == 'y' ? 42 : 43; }";
    let testlib = "#include <stdio.h>\nint main(int n, char **v) { return fgetc(fopen(v[2], \"r\")) != 'y'; }";
    for checker in [kattis, testlib] {
        workspace.write("check.c", checker);
        judge("y", "other", &["--checker", "check.c"]).exits(0);
        judge("n", "n", &["--checker", "check.c"]).exits(1);
    }
    judge("1", "1", &["--checker", "unorderd"]).exits(2).says("did you mean `unordered`");
    judge("1", "1", &["--tolerance", "1e6"]).exits(2).says("did you mean 1e-6");
}

#[test]
fn with_json_every_error_is_one_document() {
    let workspace = round();
    for (args, words) in [
        (&["judge", "nowhere", "b.c", "--format", "json"][..], "there is no problem"),
        (&["judge", "--format=json", "--sampels"], "--sampels"),
        (&["standings", "--format", "json"], "no practice"),
    ] {
        let document = workspace.run(args).exits(2).json();
        assert_eq!(document["status"], 2);
        assert!(document["message"].as_str().unwrap().contains(words), "{document}");
    }
}

#[test]
fn an_editorial_comes_a_hint_at_a_time_and_a_practice_asks_first() {
    let workspace = Workspace::new();
    let first = workspace.run(&["show", "nim", "--hint"]);
    assert!(!first.exits(0).says("show nim --hint 2").stdout.contains("multiple"));
    workspace.run(&["show", "nim", "--hint", "2"]).says("multiple of 4");

    workspace.run(&["practice", "nim", "--for", "1h"]).exits(0);
    for part in ["--hint", "--editorial"] {
        assert_eq!(workspace.run(&["show", "A", part]).exits(2).says("[y/N]").stdout, "");
    }
    piping(&workspace, "y\n", &["show", "nim", "--editorial"]).exits(0).says("multiple of 4");
    workspace.run(&["show", "A", "--editorial", "--yes"]).exits(0);
    workspace.run(&["show", "sprouts", "--hint"]).exits(0);
}

#[test]
fn history_counts_by_tag_and_suggests_what_is_least_practised() {
    let workspace = Workspace::new();
    for (name, tag, level) in [("p", "x", 4), ("q", "x", 4), ("r", "y", 4)] {
        let keys = format!("tags: [{tag}]\ndifficulty: {level}\ntests: [{{input: 1, output: 1}}]");
        workspace.write(&format!("problems/{name}/spec.yaml"), format!("title: {name}\n{keys}"));
    }
    let progress = || workspace.run(&["history", "--format", "json"]).json()["progress"].take();
    assert_eq!(progress()["next"]["difficulty"], 1);
    workspace.write("p.c", ECHO).run(&["judge"]).exits(0);
    let after = progress();
    assert_eq!(after["tags"][0], serde_json::json!({"tag": "x", "solved": 1, "total": 2}));
    assert_eq!(after["next"]["name"], "r");
    workspace.run(&["history"]).says("1 of 2").says("sprague show r");
}
