//! A Kattis package's own solutions: what is expected of them, and the time limit that they give.

use super::{DOUBLE, SMALL, package};

const TESTS: [(&str, i32); 3] = [("sample/1", 1), ("secret/1-easy", 2), ("secret/2-hard", 20)];
/// Wrong on the easy test, and crashes on the hard one.
const BOTH: &str = "print({1: 2, 2: 0}[int(input())])";

#[test]
fn legacy_folders_say_what_to_expect() {
    let workspace = package("limits: {memory: 64}", &TESTS);
    workspace.write("p/.timelimit", "2").write("p/input_validators/v.py", "exit(42)");
    workspace.write("p/submissions/accepted/parts/main.py", "import twice");
    workspace.write("p/submissions/accepted/parts/twice.py", DOUBLE);
    workspace.write("p/submissions/accepted/README.md", "Not a program.");
    workspace.write("p/submissions/wrong_answer/small.py", SMALL);
    workspace.write("p/submissions/runtime_error/late.py", BOTH);
    workspace.write("p/submissions/run_time_error/large.py", "x = b'x' * 10**8");
    workspace.write(
        "p/submissions/mixed/a.py",
        format!("# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\n{SMALL}"),
    );
    workspace.run(&["verify", "p"]).exits(0).says("late.py").says("large.py").says("mixed/a.py");

    workspace.write("p/submissions/time_limit_exceeded/quick.py", DOUBLE);
    workspace.run(&["verify", "p"]).exits(1).says("expected TLE, got AC");
}

#[test]
fn programs_in_other_languages_are_named_and_not_blamed() {
    let workspace = package("", &TESTS);
    workspace.write(
        "../config/sprague/languages.yaml",
        "python2: {build: no-such-python, run: no-such-python}",
    );
    workspace.write("p/input_validators/a.zig", "").write("p/input_validators/b.py", "exit(42)");
    workspace.write("p/submissions/accepted/old.py", "print 2 * input()");
    workspace
        .write("p/submissions/accepted/a.zig", "")
        .write("p/submissions/accepted/b.py", DOUBLE);
    let finished = workspace.run(&["verify", "p"]);
    finished
        .exits(0)
        .says("accepted/old.py was not checked")
        .says("accepted/a.zig was not checked");
    workspace.write("p/input_validators/b.py", "exit(43)").run(&["verify", "p"]).exits(1);
}

#[test]
fn submissions_yaml_adds_rules() {
    let workspace = package("problem_format_version: 2025-09\nlimits: {time_limit: 2}", &TESTS);
    workspace
        .write("p/input_validators/v.py", "exit(42)")
        .write("p/submissions/accepted/a.py", DOUBLE);
    workspace.write("p/submissions/wrong_answer/both.py", BOTH);
    workspace
        .run(&["verify", "p"])
        .exits(1)
        .says("expected only AC or WA, got RTE on secret/2-hard");

    let relaxed = "wrong_answer: {permitted: [AC, WA, RTE]}\n";
    for (rule, code, said) in [
        ("sample: {permitted: [AC]}, 'secret/*-{hard,huge}': {required: [RTE]}", 0, "both.py"),
        ("secret/*-easy: {required: [AC]}", 1, "expected AC in secret/*-easy, got WA"),
        ("message: unheard of", 1, "expected the checker to say `unheard of`"),
        ("required: [SLOW]", 2, "submissions.yaml:2"),
    ] {
        workspace
            .write("p/submissions/submissions.yaml", format!("{relaxed}'*/both.*': {{{rule}}}"));
        workspace.run(&["verify", "p"]).exits(code).says(said);
    }
}

#[test]
fn partial_solutions_are_held_to_their_scores() {
    let workspace =
        package("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}", &TESTS);
    workspace
        .write("p/input_validators/v.py", "exit(42)")
        .write("p/submissions/accepted/a.py", DOUBLE);
    workspace.write("p/submissions/partially_accepted/b.py", SMALL);
    workspace.run(&["verify", "p"]).exits(0);
    workspace.write("p/submissions/submissions.yaml", "'*/b.py': {secret: {score: [60, 70]}}");
    workspace.run(&["verify", "p"]).exits(1).says("expected 60 to 70 points in secret, got 50");
    workspace.write("p/submissions/partially_accepted/c.py", DOUBLE);
    workspace.run(&["verify", "p"]).exits(1).says("expected some of the points, got 100 of 100");
}

#[test]
fn a_grader_that_always_accepts_asks_only_for_points() {
    let workspace = package("type: scoring", &TESTS);
    workspace.write("p/submissions/accepted/a.py", SMALL).run(&["verify", "p"]).exits(1);
    workspace.write("p/data/testdata.yaml", "grader_flags: always_accept");
    workspace.run(&["verify", "p"]).exits(0);
    workspace.write("p/submissions/accepted/b.py", "print(0)").run(&["verify", "p"]).exits(1);
}

#[test]
fn a_group_has_its_own_score_under_any_aggregation() {
    let metadata = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}";
    let workspace = package(metadata, &[("secret/a/1", 1), ("secret/b/1", 20)]);
    workspace.write("p/data/secret/test_group.yaml", "score_aggregation: min");
    workspace
        .write("p/data/secret/a/test_group.yaml", "")
        .write("p/data/secret/b/test_group.yaml", "");
    workspace.write("p/submissions/wrong_answer/b.py", SMALL);
    let rules = "wrong_answer/*: {score: 0, secret/a: {score: 100}}";
    workspace.write("p/submissions/submissions.yaml", rules).run(&["verify", "p"]).exits(0);
}

#[test]
fn judge_takes_a_packages_solution_as_it_is_filed() {
    let workspace = package("problem_format_version: 2025-09\nconstants: {k: 2}", &TESTS);
    workspace.write("p/submissions/accepted/x/main.py", "");
    workspace.write("p/submissions/accepted/x/go.py", "print({{k}} * int(input()))");
    workspace.write("p/submissions/submissions.yaml", "accepted/x: {entrypoint: go.py}");
    assert_eq!(workspace.verdict("./p/submissions/accepted/x/"), "AC");
}

#[test]
fn input_validators_get_their_groups_flags() {
    let workspace = package("", &TESTS);
    workspace.write("p/submissions/accepted/a.py", DOUBLE);
    let validator = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)";
    workspace.write("p/input_format_validators/most.py", validator);
    workspace.write("p/data/testdata.yaml", "input_validator_flags: 20");
    workspace.run(&["verify", "p"]).exits(0);
    workspace
        .write("p/data/secret/testdata.yaml", "input_validator_flags: {name: most, flags: 19}");
    workspace.run(&["verify", "p"]).exits(1).says("secret/2-hard");
}

#[test]
fn a_missing_time_limit_is_inferred_once() {
    let metadata = "problem_format_version: 2025-09
limits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 1000}}";
    let workspace = package(metadata, &TESTS[..1]);
    workspace.run(&["judge", "p", "ok.py"]).exits(0).says("no accepted solution");

    let busy = "import time\nwhile time.process_time() < 0.1: pass";
    workspace.write("p/submissions/accepted/a.py", format!("{busy}\n{DOUBLE}"));
    let limit =
        || workspace.run(&["show", "p", "--format", "json"]).json()["time_limit_ms"].as_f64();
    let first = limit();
    assert!(first >= Some(90_000.0), "{first:?}");
    // No two timings agree to the microsecond.
    assert_eq!(limit(), first);
    workspace.run(&["judge", "p", "ok.py"]).exits(0).says("inferred");
}

#[test]
fn python_that_only_cpython_can_run_is_still_accepted() {
    if !crate::harness::have("pypy3") || !crate::harness::have("python3") {
        return;
    }
    let workspace = crate::harness::Workspace::new();
    workspace
        .write("p/problem.yaml", "name: P\n")
        .write("p/.timelimit", "5")
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "True\n");
    workspace.write("a.py", "import sys\nprint(sys.getrefcount(1) > 0)");
    assert_eq!(workspace.judge(&["p", "a.py"])["verdict"], "AC");
}
