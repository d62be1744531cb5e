//! Problems that are scored against the best known.

use serde_json::json;

use super::started;
use crate::harness::{Finished, Workspace};

/// The output is its own cost or value. Each answer is 20.
fn problem(objective: &str, inputs: &[u32]) -> Workspace {
    let tests: Vec<_> = inputs.iter().map(|it| json!({"input": it, "output": 20})).collect();
    let spec = json!({"title": "T", "objective": objective, "checker": {"program": "check.py"}, "tests": tests});
    let checker = "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)";
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", spec.to_string()).write("p/check.py", checker);
    workspace
}

#[test]
fn a_share_is_the_ratio_to_the_answer_and_at_most_one() {
    for (objective, value, score) in [
        ("min", 40, 50),
        ("min", 5, 100),
        ("min", 0, 100),
        ("max", 5, 25),
        ("max", 40, 100),
        ("max", 0, 0),
    ] {
        let workspace = problem(objective, &[1]);
        let result = workspace.write("a.py", format!("print({value})")).judge(&["./p", "a.py"]);
        assert_eq!(result["score"], score, "{result:#}");
        assert_eq!(result["tests"][0]["value"], f64::from(value));
    }
    for nonsense in ["-1", "float('nan')"] {
        let workspace = problem("min", &[1]);
        workspace.write("a.py", format!("print({nonsense})"));
        assert_eq!(workspace.judge(&["./p", "a.py"])["verdict"], "JE");
    }
}

#[test]
fn several_solutions_are_compared_with_their_uncertainty() {
    let workspace = problem("min", &[1, 2, 3, 4, 5, 6]);
    workspace.write("best.py", "print(10)").write("worse.py", "print(19 + int(input()))");
    workspace.write("close.py", "print({'1': 9, '2': 12}.get(input(), 10))");
    let args = ["judge", "./p", "worse.py", "close.py", "best.py"];
    let shown = workspace.run(&args);
    let row = |name: &str| shown.stdout.lines().rfind(|line| line.contains(name)).unwrap();
    assert!(row("close.py").contains("cannot be told apart"), "{}", shown.stdout);
    assert!(row("worse.py").ends_with("worse"), "{}", shown.stdout);
    let first = &workspace.run(&[&args[..], &["--format", "json"]].concat()).json()["relative"][0];
    assert_eq!([&first["solution"], &first["best_on"]], [&json!("best.py"), &json!(5)]);
    assert!((first["mean"].as_f64().unwrap() - 590.0 / 6.0).abs() < 1e-6, "{first}");
}

#[test]
fn more_random_tests_can_be_drawn_for_a_comparison() {
    let workspace = started("optimisation");
    let [good, bad] = ["problems/p/reference.py", "solutions/p/accepted/by_turns.py"];
    let judged =
        workspace.run(&["judge", "p", bad, good, "--random", "7", "--format", "json"]).json();
    assert_eq!(judged["results"][0]["tests"].as_array().unwrap().len(), 7);
    assert_eq!(judged["relative"][0]["solution"], good);
    Finished::of(workspace.command(&["run", "p", bad]), "3\n1 2 3\n").exits(0).says("4: 75.0%");
}
