//! Tasks made with TPS.

use super::column;
use crate::harness::Workspace;

const SUBTASKS: &str = r#"{
	"subtask_sensitive_validators": ["validator.py {subtask}"],
	"subtasks": {
		"full": {"index": 2, "score": 70, "validators": []},
		"samples": {"index": 0, "score": 0},
		"small": {"index": 1, "score": 30}
	}
}"#;
const SOLUTIONS: &str = r#"{
	"model.py": {"verdict": "model_solution"},
	"small.py": {"verdict": "correct", "except": {"full": "incorrect"}},
	"near.py": {"verdict": "partially_correct"}
}"#;
const LIST: &str = "@subtask samples\nmanual one.in\n@testset tiny\ngen 2\n# a comment\n@subtask small\n@include tiny samples\n@subtask full\n@include small\ngen 30\n";
const CHECKER: &str = "import sys, shares
answer, output = (int(open(path).read()) for path in sys.argv[2:4])
print(shares.BY_EXCESS.get(output - answer, 0))";

/// A task `p` beside the `tps/` that it links into.
fn task(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    let settings =
        format!(r#"{{"name": "twice", "time_limit": 5.0, "memory_limit": 256, {settings}}}"#);
    workspace
        .write("p/problem.json", settings)
        .write("p/subtasks.json", SUBTASKS)
        .write("p/solutions.json", SOLUTIONS);
    workspace
        .write("p/gen/data.py", format!("print({LIST:?})"))
        .write("p/gen/input.header", "secret\n");
    workspace
        .write("p/gen/manual/one.in", "1\n")
        .write("p/gen/gen.py", "import sys\nprint(sys.argv[1])");
    workspace.write(
        "p/validator/validator.py",
        "import sys\ninput()\nsys.exit(int(input()) > 9 and sys.argv[1] != 'full')",
    );
    workspace
        .write("p/checker/checker.py", CHECKER)
        .write("tps/shares.py", "BY_EXCESS = {0: 1, 1: 0.5}");
    workspace.link("p/checker/shares.py", "../../tps/shares.py").link("p/scripts", "../tps");
    workspace.write(
        "p/grader/py/grader.py",
        "import twice\nassert input() == 'secret'\nprint(twice.twice(int(input())))",
    );
    for (name, result) in [("model", "2 * n"), ("small", "2 * n % 20"), ("near", "2 * n + 1")] {
        workspace.write(&format!("p/solution/{name}.py"), format!("def twice(n): return {result}"));
    }
    workspace
}

#[test]
fn a_script_lists_the_tests_and_subtasks_share_them() {
    let workspace = task(r#""type": "Batch""#);
    let before = workspace.files("p/gen");
    let result = workspace.judge(&["p", "p/solution/small.py"]);
    assert_eq!(column(&result, "tests", "name"), "0-01 tiny-01 2-01");
    assert_eq!(column(&result, "groups", "score"), "0 30 0");
    assert_eq!(workspace.judge(&["p", "p/solution/near.py"])["score"], 50);
    workspace.run(&["verify", "p"]).exits(0).says("3 solutions judged as filed");
    assert!(!workspace.run(&["show", "p"]).exits(0).stdout.contains("secret"));
    assert_eq!(workspace.files("p/gen"), before);

    workspace.write("p/solutions.json", SOLUTIONS.replace("partially_correct", "correct"));
    workspace
        .run(&["verify", "p"])
        .exits(1)
        .says("near.py: expected full points in samples, got a share of 0.5");
    workspace.write("p/gen/data.py", format!("print({:?})", LIST.replace("gen 2", "gen 20")));
    workspace.run(&["verify", "p"]).exits(1).says("tiny-01 is not legal");
}

#[test]
fn what_a_manager_prints_goes_to_the_checker() {
    let workspace = task(r#""type": "Communication", "has_checker": true"#);
    let manager = "import sys
to_them, from_them = open(sys.argv[2], 'w'), open(sys.argv[1])
print(sys.stdin.read(), file=to_them, flush=True)
print(from_them.readline())";
    workspace.write("p/grader/manager.py", manager);
    workspace.run(&["verify", "p"]).exits(0).says("3 solutions judged as filed");
}

#[test]
fn a_practice_keeps_a_copy_that_needs_no_repository() {
    let workspace = task(r#""type": "Batch""#);
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    std::fs::remove_dir_all(workspace.path("tps")).unwrap();
    workspace.run(&["submit", "A", "p/solution/model.py"]).exits(0);
}

#[test]
fn a_broken_task_is_refused_with_the_file_and_the_cause() {
    task(r#""type": "TwoSteps""#)
        .run(&["show", "p"])
        .exits(2)
        .says("problem.json:1")
        .says("`TwoSteps` is not supported");
    for (name, text, place, cause) in [
        ("subtasks.json", "{\n,", "subtasks.json:2", "not JSON"),
        ("gen/data.py", "1 / 0", "gen/data.py", "ZeroDivisionError"),
        (
            "gen/data.py",
            "print('@subtask full\\nmake 1')",
            "data.py (its output):2",
            "no generator gen/make.cpp",
        ),
        (
            "gen/data.py",
            "print('@subtask full\\ngen 1')",
            "subtasks.json:5",
            "`samples` has no tests",
        ),
        ("solutions.json", "{}", "solutions.json:1", "model_solution"),
    ] {
        task(r#""type": "Batch""#)
            .write(&format!("p/{name}"), text)
            .run(&["show", "p"])
            .exits(2)
            .says(place)
            .says(cause);
    }
    let workspace = task(r#""type": "Batch""#);
    std::fs::remove_dir_all(workspace.path("tps")).unwrap();
    workspace.run(&["show", "p"]).exits(2).says("checker/shares.py links to").says("git submodule");
}
