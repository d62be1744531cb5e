//! Tasks for Terry.

use super::column;
use crate::harness::{Workspace, have};

const GENERATOR: &str = "import sys
seed, zero = map(int, sys.argv[1:])
print(seed + zero, 50)";
const CHECKER: &str = "import json, sys
given, got = (open(path).read().split() for path in sys.argv[1:])
read = [{'status': 'parsed' if at < len(got) else 'missing'} for at in range(2)]
cases = [{'correct': got[at:at + 1] == [str(2 * int(it))], 'message': f'not {2 * int(it)}'} for at, it in enumerate(given)]
score = sum(case['correct'] for case in cases) / 2
print(json.dumps({'score': score, 'validation': {'cases': read, 'alerts': []}, 'feedback': {'cases': cases, 'alerts': []}}))";
const RIGHT: &str = "for it in input().split(): print(2 * int(it))";

fn task() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("p/task.yaml", "%YAML 1.2\n---\nname: twice\ndescription: Twice\nmax_score: 12\n")
        .write("p/managers/generator.py", GENERATOR)
        .write("p/managers/checker.py", CHECKER)
        .write("p/managers/validator.py", "assert len(input().split()) == 2")
        .write("right.py", RIGHT);
    workspace
}

#[test]
fn the_score_is_the_mean_share_of_the_seeds_and_needs_no_answer() {
    if !have("python3") {
        return;
    }
    let workspace = task();
    let before = workspace.files("p");
    assert_eq!(workspace.judge(&["p", "right.py"])["score"], 12);
    for (source, score, message) in [
        ("print(2, 100)", 8, "right on 1 of 2 cases; case 1: not 4"),
        ("print(4)", 2, "right on 1 of 2 cases; case 2: missing"),
        ("print(0, 0)", 0, "right on 0 of 2 cases; case 1: not 4"),
    ] {
        let result = workspace.write("s.py", source).judge(&["p/task.yaml", "s.py"]);
        assert_eq!(column(&result, "tests", "name"), "seed-1 seed-2 seed-3");
        assert_eq!(result["score"], score, "{result}");
        assert_eq!(result["tests"][1]["message"], message, "{result}");
    }
    workspace.write("s.py", "print(0, 100)");
    workspace.run(&["judge", "p", "s.py"]).says("50.0%  right on 1 of 2 cases");
    assert_eq!(workspace.files("p"), before);

    let alerts = CHECKER.replace("'alerts': []", "'alerts': [{'message': 'extra'}] * 10**5");
    assert_eq!(workspace.write("p/managers/checker.py", alerts).verdict("right.py"), "AC");
}

#[test]
fn verify_holds_the_official_solution_to_a_full_score_and_inputs_to_the_validator() {
    if !have("python3") {
        return;
    }
    let workspace = task();
    workspace.write("p/solutions/solution.py", RIGHT).write("p/solutions/zero.py", "print(0)");
    workspace.run(&["verify", "p"]).exits(0).says("1 solution judged as filed");
    workspace.write("p/solutions/solution.py", "print(2, 100)");
    workspace.run(&["verify", "p"]).exits(1).says("solution.py");
    workspace.write("p/solutions/solution.py", RIGHT).write("p/managers/validator.py", "exit(1)");
    workspace.run(&["verify", "p"]).exits(1).says("validator.py rejects it");
}

#[test]
fn a_checker_that_gives_no_share_blames_no_solution() {
    if !have("python3") {
        return;
    }
    for printed in ["1.0", "{\"score\": 1.5}", "{\"score\": -1}", "{}"] {
        let workspace = task();
        workspace.write("p/managers/checker.py", format!("print('{printed}')"));
        assert_eq!(workspace.verdict("right.py"), "JE", "{printed}");
    }
}

#[test]
fn a_broken_task_is_refused_with_the_file_and_the_cause() {
    for (name, text, place, cause) in [
        ("task.yaml", "name: twice\n", "task.yaml", "no `max_score`"),
        ("task.yaml", "name: twice\nmax_score: all\n", "task.yaml:2", "number"),
        ("managers/solution.cpp", "", "solution.cpp", "not supported"),
        ("managers/checker.cpp", "", "checker.cpp", "keep one"),
    ] {
        let workspace = task();
        workspace.write(&format!("p/{name}"), text);
        workspace.run(&["judge", "p", "right.py"]).exits(2).says(place).says(cause);
    }
}
