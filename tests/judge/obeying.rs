//! A part of a problem that decides verdicts is obeyed, or the problem is refused.

use serde_json::{Value, json};

use super::{each, message, verdicts, workspace};
use crate::harness::{Finished, Workspace, have};

/// Writes the spec of `p`, with a test for each input and answer.
fn spec(workspace: &Workspace, mut keys: Value, tests: &[(&str, &str)]) {
    keys["title"] = "P".into();
    if !tests.is_empty() {
        let test = |(input, output): &(&str, &str)| json!({"input": input, "output": output});
        keys["tests"] = tests.iter().map(test).collect();
    }
    workspace.write("p/spec.yaml", keys.to_string());
}

#[test]
fn answers_that_draw_are_compared_by_lines() {
    let workspace = workspace();
    let tests = [("  1 \n1 2 1\n\n", "  1\n1 2 1"), (" 1", "1"), ("1\n1 2 1", "  1\n1 2 1")];
    let all = || workspace.judge(&["p", "echo.c", "--all-tests"]);
    spec(&workspace, json!({}), &tests);
    assert_eq!(verdicts(&all()), ["AC", "WA", "WA"]);
    let third = workspace.run(&["judge", "p", "echo.c", "--test", "test/3"]);
    third.says("line 1: expected 2 spaces before 1, got no space").says("checker is `lines`");
    workspace.run(&["show", "p"]).says("checker: lines").says("Indentation");

    spec(&workspace, json!({"checker": "tokens"}), &tests);
    assert_eq!(all()["verdict"], "AC");
    spec(&workspace, json!({}), &[("1 2", " 1\n2 ")]);
    assert_eq!(all()["verdict"], "AC");
    spec(&workspace, json!({"checker": "lines"}), &[("1 2", "1\n2")]);
    assert_eq!(all()["verdict"], "WA");
}

#[test]
fn an_answer_that_the_reference_draws_is_compared_by_lines() {
    let workspace = workspace();
    workspace.write("p/draw.py", "print(' *\\n***')");
    spec(&workspace, json!({"reference": "draw.py", "samples": [{"input": "*\n***"}]}), &[]);
    assert_eq!(workspace.judge(&["p", "echo.c"])["verdict"], "WA");
    assert_eq!(workspace.run(&["show", "p", "--format", "json"]).json()["checker"], "lines");
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "echo.c"]).exits(1).says("WA");
}

#[test]
fn spacing_that_the_written_answers_lack_does_not_count() {
    let workspace = workspace();
    workspace.write("p/wide.py", "print('   1   2\\n  10  20')");
    let (plain, written) =
        (json!({"input": "1 2\n10 20"}), json!({"input": "1 2\n10 20", "output": "1 2\n10 20"}));
    for samples in [json!([written, plain]), json!([written])] {
        spec(
            &workspace,
            json!({"reference": "wide.py", "samples": samples, "tests": [plain]}),
            &[],
        );
        assert_eq!(workspace.judge(&["p", "echo.c"])["verdict"], "AC");
    }
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "echo.c"]).exits(0);
}

#[test]
fn a_tolerance_that_accepts_anything_is_refused() {
    let workspace = workspace();
    spec(&workspace, json!({"checker": {"tolerance": 1e6}}), &[("1", "2")]);
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("spec.yaml:1").says("mean 1e-6?");
}

/// Writes the output in `file` and accepts it, unless it is `no`.
fn awarding(workspace: &Workspace, file: &str) {
    let checker = format!(
        "import sys\nsaid = input()\nif said == 'no': sys.exit(43)
open(sys.argv[3] + '/{file}', 'w').write(said)\nsys.exit(42)"
    );
    workspace.write("p/check.py", checker);
}

#[test]
fn shares_are_averaged_whichever_test_fails() {
    let workspace = workspace();
    awarding(&workspace, "score_multiplier.txt");
    let keys = json!({"checker": {"program": "check.py"}});
    spec(&workspace, keys.clone(), &[("no", ""), ("0.5", ""), ("1", ""), ("0", "")]);
    let result = workspace.judge(&["p", "echo.c"]);
    assert_eq!((verdicts(&result), &result["score"]), (vec!["WA", "AC", "AC", "WA"], &json!(37.5)));

    // The cache outlasts a run of the tests, so the source must be new to it.
    workspace.write("class/ada.c", format!("// {:?}\n{}", workspace.path("p"), super::ECHO));
    for cached in [0, 1] {
        let marks =
            workspace.run(&["grade", "p", "class", "--per-test", "--format", "json"]).json();
        assert_eq!(
            (&marks["students"][0]["total"], &marks["cached"]),
            (&json!(37.5), &json!(cached))
        );
    }
    spec(&workspace, keys.clone(), &[("0.5", "")]);
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "echo.c"]).says("score 50 of 100").says("0 of 1 solved");
    workspace.run(&["export", "p", "out"]).exits(2).says("--form 2025-09");
    spec(&workspace, keys, &[("1.5", "")]);
    assert!(message(&workspace.judge(&["p", "echo.c"])).contains("from 0 to 1"));
}

#[test]
fn a_group_earns_its_least_share_and_points_are_not_dropped() {
    let workspace = workspace();
    awarding(&workspace, "score_multiplier.txt");
    let tests = [("1", "a"), ("0.5", "a"), ("1", "b")]
        .map(|(input, group)| json!({"input": input, "output": "", "group": group}));
    let groups = json!({"a": {"points": 40}, "b": {"points": 60}});
    let checker = json!({"program": "check.py"});
    spec(&workspace, json!({"checker": checker, "tests": tests, "groups": groups}), &[]);
    assert_eq!(workspace.judge(&["p", "echo.c"])["score"], 80);
    let samples = json!([{"input": "0", "output": ""}]);
    spec(
        &workspace,
        json!({"checker": checker, "samples": samples, "tests": tests, "groups": groups}),
        &[],
    );
    assert_eq!(workspace.judge(&["p", "echo.c", "--samples"])["verdict"], "WA");

    awarding(&workspace, "score.txt");
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("score_multiplier.txt");
    spec(&workspace, json!({"checker": checker}), &[("7", "")]);
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("writes score.txt");
}

#[test]
fn only_the_listed_languages_are_taken() {
    let workspace = workspace();
    workspace.write("echo.py", "print(input())").write("p/answer.py", "print(input())");
    let keys = json!({"languages": ["C"], "reference": "answer.py", "samples": [{"input": "1"}]});
    spec(&workspace, keys, &[]);
    assert_eq!(workspace.judge(&["p", "echo.c"])["verdict"], "AC");
    workspace.run(&["judge", "p", "echo.py"]).exits(1).says("CE").says("takes only C");
    assert!(!workspace.run(&["run", "p", "echo.py"]).says("takes only C").stdout.contains("AC"));

    spec(&workspace, json!({"languages": ["pyhton"]}), &[("1", "1")]);
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("spec.yaml:1").says("`python`");
}

#[test]
fn an_assignments_languages_hold_in_grade_and_practice() {
    let workspace = workspace();
    workspace.write("class/ada.py", "print(3)");
    for (file, total) in [
        ("problems: [sum]", 100),
        ("problems: [{id: sum, languages: [c]}]", 0),
        ("languages: [c]\nproblems: [sum]", 0),
    ] {
        workspace.write("week.yaml", file);
        let marks = workspace.run(&["grade", "week.yaml", "class", "--format", "json"]).json();
        assert_eq!(marks["students"][0]["total"], total, "{file}");
    }
    workspace.run(&["practice", "week.yaml", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "class/ada.py"]).exits(1).says("takes only C");

    workspace.write("week.yaml", "problems: [{id: sum, checker: exact}]");
    workspace.run(&["grade", "week.yaml", "class"]).exits(2).says("`checker` is not obeyed");
}

#[test]
fn tests_beside_a_spec_are_judged() {
    let workspace = workspace();
    let keys = json!({"samples": [{"input": "1", "output": "1"}], "tests": [{"files": "own.in"}]});
    spec(&workspace, keys, &[]);
    for name in ["own.in", "own.ans", "my1.in", "input.txt", "class/ada/1.in", "class/ada/1.out"] {
        workspace.write(&format!("p/{name}"), "5");
    }
    workspace.write("p/my1.out", "10").write("p/output.txt", "0");
    let result = workspace.judge(&["p", "echo.c", "--all-tests"]);
    assert_eq!(each(&result, "name"), ["sample/1", "my1", "own"]);
    assert_eq!(verdicts(&result), ["AC", "WA", "AC"]);

    workspace.write("p/tests/2.in", "5").write("p/tests/2.ans", "5");
    workspace.run(&["show", "p"]).exits(2).says("{files: tests/2.in}");
    let tests = json!([{"files": "tests/*.in", "group": "a"}, {"files": "own.in"}]);
    spec(&workspace, json!({"tests": tests, "groups": {"a": {"points": 1}}}), &[]);
    workspace.run(&["show", "p"]).exits(2).says("{files: my1.in, group:");
}

#[test]
fn one_file_specs_share_the_tests_beside_them() {
    let workspace = workspace();
    workspace.write("week1.yaml", "title: W\nsamples: [{input: 1, output: 1}]");
    for name in ["week1-big", "week10", "other"] {
        workspace.write(&format!("{name}.in"), "1").write(&format!("{name}.out"), "1");
    }
    let names = || each(&workspace.judge(&["week1.yaml", "echo.c"]), "name").join(" ");
    workspace.write("notes.yaml", "a: 1");
    assert_eq!(names(), "sample/1 other week1-big week10");
    workspace.write("week10.yaml", "title: X\nsamples: [{input: 1, output: 1}]");
    workspace.run(&["show", "week1.yaml"]).exits(2).says("week1-other.in");
    workspace.write("week10.yaml", "title: X\ntests: [{files: 'o*.in'}]");
    assert_eq!(names(), "sample/1 week1-big");
}

#[test]
fn loose_tests_are_refused_beside_another_judges_files() {
    let workspace = workspace();
    workspace.write("p/1.in", "1").write("p/1.out", "1").write("p/mine.c", super::ECHO);
    workspace.write("p/README.md", "Time limit: 1 s").write("p/Makefile", "check:\n");
    workspace.run(&["judge", "p", "echo.c"]).exits(0);
    workspace.write("p/config.yaml", "checker: chk.cc");
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("p/config.yaml").says("spec.yaml");
    workspace.write("p/spec.yaml", "title: P\ntests: [{files: '*.in'}]");
    workspace.run(&["judge", "p", "echo.c"]).exits(0);
}

#[test]
fn every_command_obeys_a_share() {
    let workspace = workspace();
    let spec = "title: H\nchecker: {program: check.py}\nreference: right.py\ninput: 'n: int(1, 9)'\n\
                samples: [{input: 1}]\ntests: [{input: 2}]";
    workspace.write("problems/h/spec.yaml", spec).write("problems/h/right.py", "print(input())");
    workspace.write("one.py", "print(1)");
    let give = |share: &str| {
        let checker = format!(
            "import sys\nright = open(sys.argv[2], 'rb').read() == sys.stdin.buffer.read()
open(sys.argv[3] + '/score_multiplier.txt', 'w').write('1' if right else '{share}')\nsys.exit(42)"
        );
        workspace.write("problems/h/check.py", checker);
    };
    let run = || Finished::of(workspace.command(&["run", "h", "one.py"]), "2\n");
    give("0");
    run().exits(1).says("awards it nothing");
    assert!(!workspace.run(&["verify", "h"]).stdout.contains("accepts garbage"));

    give("0.5");
    run().says("a share of only 0.5");
    assert_eq!(workspace.judge(&["h", "one.py"])["score"], 75);
    let listed = workspace.run(&["list", "--format", "json"]);
    assert!(
        listed.stdout.contains(r#""solved":false"#) && !listed.stdout.contains(r#""solved":true"#)
    );
    workspace.run(&["stress", "h", "one.py"]).exits(1).says("a share of only 0.5");
    workspace.write("solutions/h/accepted/one.py", "print(1)");
    workspace.run(&["verify", "h"]).exits(1).says("expected a full score, got 75");
}

#[test]
fn a_comment_gives_no_shares() {
    let workspace = workspace();
    workspace.write("p/check.py", "# no score_multiplier.txt\nexit(42 if input() == '1' else 43)");
    spec(&workspace, json!({"checker": {"program": "check.py"}}), &[("1", ""), ("2", "")]);
    assert_eq!(workspace.judge(&["p", "echo.c"])["score"], 0);
}

#[test]
fn an_allowed_language_takes_the_extension_in_practice_and_grade() {
    if !have("pypy3") {
        return;
    }
    let workspace = workspace();
    spec(&workspace, json!({"languages": ["pypy"]}), &[("1", "1")]);
    workspace.write("class/ada/main.py", "import own").write("class/ada/own.py", "print(1)");
    workspace.write("class/bo/main.py", "print(1)");
    let marks = workspace.run(&["grade", "p", "class", "--format", "json"]).json();
    assert_eq!(marks["students"][0]["total"], 100);
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "class/ada/own.py"]).exits(0);
}

#[test]
fn a_packages_settings_are_neither_guessed_nor_passed_over() {
    let workspace = workspace();
    workspace.write("k/data/secret/1.in", "1").write("k/data/secret/1.ans", "1");
    workspace.write("k/problem.yaml", "name: K");
    workspace.run(&["judge", "k/data/secret", "echo.c"]).exits(0);
    workspace.run(&["practice", "k", "--for", "1h"]).exits(2).says("`time_limit`");
    workspace.write("k/problem.yaml", "name: K\nvalidator_flags: float_tolerance 1e-4");
    workspace.run(&["judge", "k/data/secret", "echo.c"]).exits(2).says("part of a package");

    workspace.write("k/problem.yaml", "problem_format_version: 2025-09\nname: K\ntype: scoring");
    workspace.write("k/data/secret/test_group.yaml", "max_score: unbounded");
    workspace.write("c.yaml", "problems: [{id: k, time_limit: 1, points: 5}]");
    workspace.run(&["practice", "c.yaml", "--for", "1h"]).exits(2).says("no full score");
}

#[test]
fn export_drops_nothing_that_decides_a_verdict() {
    let workspace = workspace();
    spec(&workspace, json!({"io": {"input": "p.in"}}), &[("1", "1")]);
    workspace.run(&["export", "p", "out"]).exits(2).says("remove `io`");
    let tests = json!([{"input": "1", "output": "1", "group": "a"}, {"input": "2", "output": "2"}]);
    spec(&workspace, json!({"tests": tests, "groups": {"a": {"points": 1}}}), &[]);
    workspace.run(&["export", "p", "out"]).exits(2).says("in no group");
    assert!(!workspace.path("out").exists());
}
