//! `--save`.

use super::sources::loose;
use super::{EMPTY_STRETCH, LIST, STRETCH, stress, stress_json, workspace};

const HEAD: &str = "# Keep me.\ntitle:   T\nreference: right.c\ninput: |\n  n: int(1, 9)\n  a: list(n, int(-9, 9))\n";
const SAMPLE: &str = "samples: [{input: \"1\\n1\", output: 1.50e0}]\nchecker: {tolerance: 1}";
const ENTRY: &str = r#"{name: stress-1, input: "1\n-2\n"}"#;

#[test]
fn a_spec_gains_one_entry_however_it_is_written() {
    let Some(workspace) =
        workspace(LIST, STRETCH, ["printf(", "if (best == -2) best = 9; printf("])
    else {
        return;
    };
    // Each `@` is what the edit adds, with `ENTRY` for `%`.
    for (tests, added) in [
        ("tests:\n  - input: |   # typed\n      1\n      3\n@\n# Last words.\n", "  - %\n"),
        ("tests:\n- {random: 1}\n@limits: {time: 1s}\n", "- %\n"),
        ("tests: [ {random: 1}@ ]  # [sic]\n", ", %"),
        ("tests: [@]\n", "%"),
        ("tests:\n@", "  - %\n"),
        ("@", "tests:\n  - %\n"),
        ("limits: {time: 1s}@", "\ntests:\n  - %\n"),
    ] {
        for (start, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let spec = |added: &str| {
                format!("{start}{HEAD}{SAMPLE}\n{}", tests.replace('@', added))
                    .replace('\n', newline)
            };
            workspace.write("p/spec.yaml", spec(""));
            stress(&workspace, &["p", "wrong.c", "--save", "--where", "n = 1"])
                .exits(1)
                .says("saved as stress-1");
            assert_eq!(workspace.read("p/spec.yaml"), spec(&added.replace('%', ENTRY)));
        }
    }
}

#[test]
fn a_saved_test_joins_a_group_catches_the_solution_and_is_saved_once() {
    let Some(workspace) = workspace(LIST, STRETCH, EMPTY_STRETCH) else { return };
    let groups = "tests:\n  - {input: \"1\\n1\", group: one}\n  - {input: \"2\\n1 1\", group: more}\n\
        groups:\n  one: {points: 1, where: n = 1}\n  more: {points: 1, where: n > 1}\n";
    workspace.write("p/spec.yaml", format!("{HEAD}{groups}"));
    assert_eq!(workspace.judge(&["p", "wrong.c"])["score"], 2);
    assert_eq!(stress_json(&workspace, &["p", "wrong.c", "--save"], 1)["saved"], "stress-1");
    assert_eq!(workspace.judge(&["p", "wrong.c"])["score"], 1);
    let saved = workspace.read("p/spec.yaml");
    stress(&workspace, &["p", "wrong.c", "--save"]).exits(1).says("already the test stress-1");
    assert_eq!(workspace.read("p/spec.yaml"), saved);
}

#[test]
fn a_long_input_goes_in_a_file() {
    let Some(workspace) = workspace(LIST, STRETCH, ["printf(", "if (n > 600) best--; printf("])
    else {
        return;
    };
    let report = stress_json(&workspace, &["p", "wrong.c", "--save"], 1);
    assert_eq!(workspace.read("p/stress/1.in"), report["input"]);
    assert!(workspace.read("p/spec.yaml").ends_with("  - {files: stress/1.in}\n"));
}

#[test]
fn a_folder_of_tests_gains_two_files_and_loses_none() {
    let Some(workspace) = loose() else { return };
    workspace.write("loose/stress-1.in", "1\n7\n").write("loose/stress-1.out", "7\n");
    stress(&workspace, &["loose", "wrong.c", "--against", "brute.c", "--input", LIST, "--save"])
        .exits(1);
    let read = ["stress-1.in", "stress-2.in", "stress-2.ans"]
        .map(|name| workspace.read(&format!("loose/{name}")));
    assert_eq!(read, ["1\n7\n", "1\n-1\n", "-1\n"]);
}

#[test]
fn a_bundled_problem_is_refused_before_the_search() {
    let Some(workspace) = loose() else { return };
    stress(&workspace, &["nim", "wrong.c", "--save"]).exits(2).says("--save cannot add to nim");
}

#[test]
fn a_spec_that_is_json_stays_json() {
    let Some(workspace) = super::sources::loose() else { return };
    let spec = serde_json::json!({"title": "T", "reference": "right.c", "input": super::LIST});
    workspace
        .write("p/spec.yaml", spec.to_string().replace('}', r#","samples":[{"input":"1\n5"}]}"#));
    super::stress(&workspace, &["p", "wrong.c", "--save"]).exits(1);
    let saved: serde_json::Value = serde_json::from_str(&workspace.read("p/spec.yaml")).unwrap();
    assert_eq!(saved["tests"][0]["input"], "1\n-1\n");
}
