//! The recipe for Gradescope, run as the manual gives it.

use serde_json::json;

use super::*;

/// The lines of the manual's block from the one that holds `first`, as long as they are indented as far.
fn recipe(first: &str) -> String {
    let manual = std::fs::read_to_string(crate::harness::repo("docs/autograders.md")).unwrap();
    let lines: Vec<&str> = manual.lines().skip_while(|line| !line.contains(first)).collect();
    let indent = &lines[0][..lines[0].len() - lines[0].trim_start().len()];
    let own = lines.iter().map_while(|line| line.strip_prefix(indent).filter(|it| *it != "```"));
    own.collect::<Vec<_>>().join("\n")
}

/// With the binary at `tools/sprague`, and the problem at `tools/nim`.
fn run(workspace: &Workspace, tools: &str, script: &str) -> Finished {
    workspace.write(&format!("{tools}/nim/spec.yaml"), DOUBLE);
    let binary = workspace.path(&format!("{tools}/sprague"));
    if !binary.exists() {
        std::os::unix::fs::symlink(crate::harness::BINARY, binary).unwrap();
    }
    Finished::of(workspace.command_of("bash".as_ref(), &["-ec", script]), "")
}

fn gradescope(workspace: &Workspace) -> Option<Value> {
    run(workspace, "source", &recipe("cd /autograder").replace("/autograder", "."));
    serde_json::from_slice(&std::fs::read(workspace.path("results/results.json")).ok()?).ok()
}

#[test]
fn gradescope_gets_scaled_points_and_no_hidden_test() {
    let workspace = Workspace::new();
    workspace.write("submission/a_helper.py", "n = int(input()) % 100");
    workspace.write("submission/mine.py", "from a_helper import n\nprint(2 * n)");
    let results = gradescope(&workspace).unwrap();
    assert_eq!(results["score"], 3.333);
    let large = json!({"name": "large", "status": "failed", "output": "wrong answer", "score": 0, "max_score": 6.667});
    assert_eq!(
        (&results["tests"][1], &results["tests"][4]["name"]),
        (&large, &"hidden test 3".into())
    );
    assert!(
        ["777123", "1554246", "secret-name"].iter().all(|it| !results.to_string().contains(it))
    );

    workspace.write("submission/mine.py", "import a_helper\nprint('oops')");
    assert!(
        gradescope(&workspace).unwrap()["tests"][2]["output"].as_str().unwrap().contains("oops")
    );
}

#[test]
fn gradescope_gets_a_zero_only_for_the_students_own_fault() {
    let workspace = Workspace::new();
    workspace.write("submission/essay.pdf", "");
    let results = gradescope(&workspace).unwrap();
    assert!(
        results["score"] == 0 && results["output"].as_str().unwrap().contains("submission"),
        "{results}"
    );

    let language = "snake: {extensions: [snake], run: 'no-such-interpreter {dir}/{source}'}";
    workspace.write("../config/sprague/languages.yaml", language).write("submission/a.snake", "");
    assert_eq!(gradescope(&workspace), None);
}

#[test]
fn gradescope_finds_the_program_as_grade_does() {
    for files in [
        [("nim.py.txt", RIGHT), ("square.py", SQUARES)],
        [("a.py", RIGHT), ("b.py", WRONG)],
        [("sol.py", RIGHT), ("venv/lib/main.py", WRONG)],
    ] {
        let workspace = Workspace::new();
        for (name, text) in files {
            workspace.write(&format!("submission/{name}"), text);
        }
        assert_eq!(gradescope(&workspace).unwrap()["score"], 10, "{files:?}");
    }
}

#[test]
fn gradescope_gets_no_zero_where_a_limit_dropped_the_program() {
    let workspace = Workspace::new();
    workspace.write("submission/nim.py", format!("{RIGHT}\n#{}", "x".repeat(8 << 20)));
    assert_eq!(gradescope(&workspace), None);
    assert_eq!(gradescope(workspace.write("submission/old/nim.py", WRONG)), None);
    assert_eq!(gradescope(workspace.write("submission/old/nim.py", RIGHT)).unwrap()["score"], 10);
}
