//! `--save`.

use super::sources::loose;
use super::{EMPTY_STRETCH, LIST, STRETCH, stress, stress_json, workspace};

const HEAD: &str = "# Keep me.\ntitle:   T\nreference: right.c\ninput: |\n  n: int(1, 9)\n  a: list(n, int(-9, 9))\n";
const SAMPLE: &str = "samples: [{input: \"1\\n1\", output: 1.50e0}]\nchecker: {tolerance: 0.5}";
const ENTRY: &str = r#"{name: stress-1, input: "1\n-2\n"}"#;

#[test]
fn a_spec_gains_one_entry_and_keeps_its_encoding() {
    let Some(workspace) =
        workspace(LIST, STRETCH, ["printf(", "if (best == -2) best = 9; printf("])
    else {
        return;
    };
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let spec = |added: &str| encode(format!("{HEAD}{SAMPLE}\n{added}# Last words.\n"));
        workspace.write("p/spec.yaml", spec(""));
        stress(&workspace, &["p", "wrong.c", "--save", "--where", "n = 1"])
            .exits(1)
            .says("saved as stress-1");
        let saved = std::fs::read(workspace.path("p/spec.yaml")).unwrap();
        assert_eq!(saved, spec(&format!("tests:\n  - {ENTRY}\n")));
    }
}

#[test]
fn on_a_full_disk_no_part_of_a_test_is_saved() {
    let Some(workspace) = loose() else { return };
    workspace.write("list.txt", LIST);
    workspace.write("long.c", super::planted(STRETCH, ["printf(", "if (n > 600) best--; printf("]));
    // There is room for the answer and not the input, or for the input and not the spec.
    for (folder, more) in [("loose", "wrong.c --against brute.c --input list.txt"), ("p", "long.c")]
    {
        let before = workspace.files(folder);
        let line = format!("stress {folder} {more} --save --seed 1 --for 10m");
        let Some(finished) = workspace.run_with_room(folder, 1, &line) else { return };
        finished.exits(2).says("No space left");
        assert_eq!(workspace.files(folder), before);
    }
}

#[test]
fn an_input_is_judged_by_the_checker_of_the_group_that_takes_it() {
    if !crate::harness::have("python3") {
        return;
    }
    let workspace = super::Workspace::new();
    workspace
        .write("p/problem.yaml", "name: P\n")
        .write("p/.timelimit", "5")
        .write("p/submissions/accepted/right.py", "print(int(input()) / 1)")
        .write(
            "p/input_validators/v.py",
            "import sys\nexit(42 if int(input()) % 2 == int(sys.argv[1]) else 43)",
        );
    for (group, number, tolerance) in [("odd", 1, "0.001"), ("zeven", 0, "0.5")] {
        let flags = format!(
            "input_validator_flags: '{number}'\noutput_validator_flags: float_absolute_tolerance {tolerance}"
        );
        workspace
            .write(&format!("p/data/secret/{group}/testdata.yaml"), flags)
            .write(&format!("p/data/secret/{group}/1.in"), format!("{number}\n"))
            .write(&format!("p/data/secret/{group}/1.ans"), format!("{number}.0\n"));
    }
    // The last group's checker would take each of its outputs.
    workspace.write("rough.py", "n = int(input())\nprint(n + 0.1 * (n > 1))");
    let args = ["p", "rough.py", "--input", "n: int(0, 9)", "--save", "--iterations", "100"];
    assert_eq!(stress_json(&workspace, &args, 1)["saved"], "secret/odd/stress-1");
    workspace.run(&["judge", "p", "rough.py"]).exits(1);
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
