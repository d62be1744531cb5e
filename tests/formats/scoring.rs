//! Scored Kattis packages, in both formats.

use super::{column, package};
use crate::harness::Workspace;

const TESTS: [(&str, i32); 5] =
    [("sample/1", 1), ("secret/a/1", 2), ("secret/a/2", 3), ("secret/b/1", 20), ("secret/b/2", 4)];
const NEW: &str = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}";

fn legacy(metadata: &str) -> Workspace {
    let workspace = package(&format!("type: scoring\n{metadata}"), &TESTS);
    workspace.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    workspace.write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    for (group, points) in [("a", 33.33), ("b", 66.67)] {
        let settings = format!("on_reject: break\ngrader_flags: min\naccept_score: {points}");
        workspace.write(&format!("p/data/secret/{group}/testdata.yaml"), settings);
    }
    workspace
}

/// A checker that accepts everything, and writes `expression` of the answer to `file`.
fn awarding(file: &str, expression: &str) -> String {
    format!(
        "import sys\nanswer = int(open(sys.argv[2]).read())
open(sys.argv[3] + '{file}', 'w').write(str({expression}))\nsys.exit(42)"
    )
}

#[test]
fn a_legacy_group_stops_at_its_first_failure_whatever_the_jobs() {
    let workspace = legacy("");
    for jobs in ["1", "5"] {
        let result = workspace.judge(&["p", "small.py", "--jobs", jobs]);
        assert_eq!(column(&result, "tests", "verdict"), "AC AC AC WA SKIP");
        assert_eq!(column(&result, "groups", "score"), "33.33 0");
        assert_eq!((&result["verdict"], &result["score"]), (&"WA".into(), &33.33.into()));
    }
    let result = workspace.judge(&["p", "ok.py"]);
    assert_eq!((&result["score"], &result["max_score"]), (&100.into(), &100.into()));
}

#[test]
fn the_default_grader_takes_its_flags() {
    for (flags, score) in [("always_accept", 5.0), ("always_accept avg", 2.5), ("max", 0.0)] {
        let workspace = legacy("");
        workspace.write("p/data/secret/a/testdata.yaml", "accept_score: 0");
        let settings = format!("accept_score: 6\nreject_score: -1\ngrader_flags: {flags}");
        workspace.write("p/data/secret/b/testdata.yaml", settings);
        assert_eq!(workspace.judge(&["p", "small.py"])["score"], score, "{flags}");
    }
}

#[test]
fn a_custom_grader_rules_on_what_the_validator_awards() {
    let workspace = legacy("validation: custom score");
    workspace.write("p/output_validators/v.py", awarding("score.txt", "answer"));
    workspace.write("p/data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 1000");
    let grader =
        "import sys\nprint('AC', int(sys.argv[1]) + sum(float(l.split()[1]) for l in sys.stdin))";
    workspace.write("p/graders/g.py", grader);
    assert_eq!(column(&workspace.judge(&["p", "ok.py"]), "groups", "score"), "4 1048");

    workspace.write("p/graders/g.py", "print('fine')");
    workspace
        .run(&["judge", "p", "ok.py"])
        .exits(2)
        .says("JE")
        .says("the grader g.py printed `fine`");
}

#[test]
fn groups_aggregate_and_wait_for_those_that_they_require() {
    let workspace = package(
        NEW,
        &[&TESTS[..], &[("secret/c/1", 5), ("secret/d/1", 30), ("secret/d/2", 6)]].concat(),
    );
    for (group, settings) in [
        ("a", "max_score: 10\nrequire_pass: sample"),
        ("b", "max_score: 20"),
        ("c", "max_score: 30\nrequire_pass: [secret/b]"),
        ("d", "max_score: 40\nscore_aggregation: sum"),
    ] {
        workspace.write(&format!("p/data/secret/{group}/test_group.yaml"), settings);
    }
    let result = workspace.judge(&["p", "small.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC AC AC WA SKIP SKIP WA AC");
    assert_eq!(column(&result, "groups", "score"), "10 0 0 20");
    assert_eq!(workspace.judge(&["p", "small.py", "--all-tests"])["score"], 30);
    assert_eq!(workspace.judge(&["p", "ok.py"])["score"], 100);

    workspace.write("p/data/secret/c/test_group.yaml", "require_pass: secret/z");
    workspace.run(&["judge", "p", "ok.py"]).exits(2).says("there is no group `secret/z`");
}

#[test]
fn awards_are_held_to_what_a_test_is_worth() {
    for (settings, file, award, verdict, score) in [
        ("", "score_multiplier.txt", "0.5", "AC", 50),
        ("score_aggregation: min", "score.txt", "answer", "AC", 4),
        ("max_score: unbounded", "score.txt", "answer", "AC", 58),
        ("", "score.txt", "answer", "JE", 0),
        ("", "score_multiplier.txt", "1.5", "JE", 0),
        ("max_score: unbounded", "note.txt", "1", "JE", 0),
    ] {
        let workspace = package(NEW, &TESTS);
        workspace.write("p/data/secret/test_group.yaml", settings);
        workspace.write("p/output_validator/v.py", awarding(file, award));
        let result = workspace.judge(&["p", "ok.py"]);
        assert_eq!(
            (&result["verdict"], &result["score"]),
            (&verdict.into(), &score.into()),
            "{file}"
        );
    }
}
