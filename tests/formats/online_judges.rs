//! Hydro's and DMOJ's problems.

use super::{SMALL, column};
use crate::harness::Workspace;

/// A folder `p` with a settings file, and a test for each name and number.
fn folder(name: &str, settings: &str, tests: &[(&str, i32)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(&format!("p/{name}"), settings).write("small.py", SMALL);
    for (name, number) in tests {
        workspace.write(&format!("p/{name}.in"), format!("{number}\n"));
        workspace.write(&format!("p/{name}.out"), format!("{}\n", 2 * number));
    }
    workspace
}

const TESTS: [(&str, i32); 3] = [("1", 1), ("2", 20), ("3", 3)];

#[test]
fn hydros_subtasks_limits_and_checker_are_obeyed() {
    let settings = "time: 4500ms\nmemory: 128m\nsubtasks:
- {id: 1, score: 20, cases: [{input: 1.in, output: 1.out}]}
- {id: 2, score: 40, type: sum, cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out}]}
- {id: 3, if: [2], cases: [{input: 1.in, output: 1.out}]}\n";
    let workspace = folder("config.yaml", settings, &TESTS);
    assert_eq!(column(&workspace.judge(&["p", "small.py"]), "groups", "score"), "20 20 0");
    workspace.run(&["show", "p"]).exits(0).says("4.5 s").says("128 MiB");
    workspace.write("p/config.yaml", format!("{settings}checker_type: testlib\nchecker: chk.c"));
    workspace.write(
        "p/chk.c",
        "#include <stdio.h>\nint main() { fputs(\"points 0.5\", stderr); return 7; }",
    );
    assert_eq!(workspace.judge(&["p", "small.py"])["score"], 50);
}

#[test]
fn hydro_finds_unlisted_tests_in_an_export() {
    let tests = [("testdata/1", 1), ("testdata/2", 2), ("testdata/3", 30)];
    let workspace = folder("testdata/config.yaml", "time: 5s", &tests);
    workspace.write("p/problem.yaml", "pid: P1\ntitle: Twice");
    assert_eq!(workspace.judge(&["p", "small.py"])["score"], 66);
    let workspace = folder("config.yaml", "time: 5s", &[("a1-1", 1), ("a2-1", 2), ("a2-2", 30)]);
    assert_eq!(column(&workspace.judge(&["p", "small.py"]), "groups", "score"), "50 0");
    let workspace = folder("config.yaml", "type: default\rtime: 5s\r", &[]);
    workspace.write("p/file.in1", "1").write("p/file.ou1", "2");
    workspace.run(&["show", "p"]).exits(0).says("5 s");
    assert_eq!(workspace.judge(&["p", "small.py"])["score"], 100);
}

#[test]
fn dmojs_batches_depend_on_each_other_and_on_cases_worth_nothing() {
    let settings = "time_limit: 5\ntest_cases:
- {in: 1.in, out: 1.out, points: 5}
- {points: 10, batched: [{in: 3.in, out: 3.out}, {in: 2.in, out: 2.out}]}
- {points: 20, dependencies: [1], batched: [{in: 3.in, out: 3.out}]}
- {in: 3.in, out: 3.out}
- {in: 2.in, out: 2.out, points: 0}
- {in: 3.in, out: 3.out, points: 7}\n";
    let result = folder("init.yml", settings, &TESTS).judge(&["p", "small.py"]);
    assert_eq!(column(&result, "groups", "score"), "5 0 0 1 0 0");
    assert_eq!(result["max_score"], 43);
}

#[test]
fn dmojs_wall_time_and_the_points_of_a_batchs_cases_are_obeyed() {
    let cases = "test_cases: [{points: 5, batched: [{in: 1.in, out: 1.out, points: 7}]}]";
    for (factor, verdict, score) in [(300, "AC", 7), (1, "TLE", 0)] {
        let settings = format!("time_limit: 0.5\nwall_time_factor: {factor}\n{cases}");
        let workspace = folder("init.yml", &settings, &TESTS);
        let pause = if factor == 1 { 1.5 } else { 2.5 };
        workspace.write("s.py", format!("import time\ntime.sleep({pause})\nprint(2)"));
        let result = workspace.judge(&["p", "s.py"]);
        assert_eq!((&result["verdict"], &result["score"]), (&verdict.into(), &score.into()));
    }
}

#[test]
fn dmojs_checkers_are_obeyed() {
    let own = "from dmoj.result import CheckerResult
def check(output, answer, judge_input, point_value, part, **rest):
    return CheckerResult(True, point_value * part) if output.strip() == judge_input.strip() else False";
    for (checker, answer, output, score) in [
        ("standard", "a b\nc", "a  b\\n\\nc", 10),
        ("standard", "a b\nc", "a b c", 0),
        ("identical", "a b", "a b", 10),
        ("identical", "a b", "a b ", 0),
        ("{name: floats, args: {precision: 2}}", "1.5", "1.505", 10),
        ("floats", "1.5", "1.505", 0),
        ("sorted", "a\nb", "b\\na", 10),
        ("sorted", "a\nb", "B\\na", 0),
        ("{name: own.py, args: {part: 0.3}}", "", "1", 3),
        ("{name: own.py, args: {part: 0.3}}", "", "2", 0),
    ] {
        let settings = format!(
            "time_limit: 5\nchecker: {checker}\ntest_cases: [{{in: 1.in, out: 1.out, points: 10}}]"
        );
        let workspace = folder("init.yml", &settings, &TESTS);
        workspace
            .write("p/1.out", answer)
            .write("p/own.py", own)
            .write("s.py", format!("print('{output}')"));
        assert_eq!(workspace.judge(&["p", "s.py"])["score"], score, "{checker} on {output}");
    }
}

#[test]
fn dmoj_finds_batches_by_the_names_in_its_archive() {
    let settings = "archive: data.zip\ntime_limit: 5\ntest_cases: {case_points: [3, 4, 5]}";
    let workspace = folder(
        "init.yml",
        settings,
        &[("d/t.1", 1), ("d/t.2.1", 2), ("d/t.2.2", 20), ("d/t.10", 3)],
    );
    let mut zip = std::process::Command::new("python3");
    zip.args(["-m", "zipfile", "-c", "data.zip", "d"]).current_dir(workspace.path("p"));
    assert!(zip.status().unwrap().success());
    std::fs::remove_dir_all(workspace.path("p/d")).unwrap();
    assert_eq!(column(&workspace.judge(&["p", "small.py"]), "groups", "score"), "3 0 5");
}

#[test]
fn what_is_not_supported_is_refused_at_its_line() {
    for (name, settings, cause) in [
        ("config.yaml", "time: 1s\nchecker_type: lemon", "`lemon` is not supported"),
        ("config.yaml", "time: 1s\nuser_extra_files: [a.h]", "`user_extra_files` is not supported"),
        ("config.yaml", "\ntype: submit_answer", "`submit_answer` is not supported"),
        ("config.yaml", "\nuser_extra_files: [a.h]", "`user_extra_files` is not supported"),
        ("config.yaml", "time: 1s\nmemory: lots", "a size such as"),
        ("config.yaml", "cases:\n- {input: 1.in, output: 9.out}", "9.out"),
        ("config.yaml", "cases: [{input: 1.in},\n  {input: 2.in, time: 3s}]", "limits differ"),
        ("init.yml", "test_cases: []\ncustom_judge: a.py", "`custom_judge` is not supported"),
        ("init.yml", "test_cases:\n- {in: 1.in, wall_time_factor: 9}", "own `wall_time_factor`"),
        (
            "init.yml",
            "test_cases:\n- batched: [{points: 1}, {points: 2}]",
            "differ in their `points`",
        ),
        ("init.yml", "test_cases:\n- {in: ../small.py}", "leads outside"),
    ] {
        let finished = folder(name, settings, &TESTS).run(&["judge", "p", "small.py"]);
        finished.exits(2).says(&format!("{name}:2")).says(cause);
    }
}
