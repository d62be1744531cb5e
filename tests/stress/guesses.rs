//! From samples alone, only what has grounds blames a solution.

use serde_json::{Value, json};

use super::{c, stress, stress_json};
use crate::harness::{Workspace, have};

const SUMS: [[&str; 2]; 2] = [["3\n1 2 3", "6"], ["5\n7 2 4 4 1", "18"]];
const SPLITS: [[&str; 2]; 2] = [["10", "3 7"], ["6", "2 4"]];
const SUM: &str = "input(); print(sum(map(int, input().split())))";

/// The problem `p` as `import` leaves it, with `mine.py` and `brute.py`.
fn imported(samples: &[[&str; 2]], mine: &str, brute: &str) -> Option<Workspace> {
    let workspace = Workspace::new();
    let samples: Vec<_> =
        samples.iter().map(|it| json!({"input": it[0], "output": it[1]})).collect();
    workspace.write("p/spec.yaml", json!({"title": "T", "samples": samples}).to_string());
    workspace.write("mine.py", mine).write("brute.py", brute);
    have("python3").then_some(workspace)
}

fn args<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["./p", "mine.py", "--against", "brute.py", "--iterations", "200"], more].concat()
}

fn search(workspace: &Workspace, more: &[&str], code: i32) -> Value {
    stress_json(workspace, &args(more), code)
}

#[test]
fn a_brute_force_that_misses_a_sample_decides_no_output() {
    let halves = "n = int(input()); print(n // 2, n - n // 2)";
    let Some(workspace) = imported(&SPLITS, "print(1, int(input()) - 1)", halves) else { return };
    let report = search(&workspace, &[], 0);
    assert_eq!((&report["found"], &report["verdict"]), (&false.into(), &Value::Null));
    assert!(report["undecided"]["reason"].as_str().unwrap().contains("--checker"), "{report}");
    stress(&workspace, &args(&["--save"])).exits(0).says("\nundecided").says("nothing is saved");
    // A crash is wrong whatever the answer is.
    workspace.write("mine.py", "n = int(input()); assert n != 8; print(1, n - 1)");
    assert_eq!(search(&workspace, &[], 1)["input"], "8\n");
}

#[test]
fn a_checker_decides_and_an_input_that_crashes_it_is_not_legal() {
    let halves = "n = int(input()); print(n // 2, n - n // 2)";
    let Some(workspace) = imported(&SPLITS, "print(1, int(input()) - 1)", halves) else { return };
    let checker = "import sys\nn = int(open(sys.argv[1]).read())\nassert n != 8\n\
        sys.exit(42 if sum(map(int, input().split())) == n else 43)";
    workspace.write("check.py", checker);
    let flags = ["--checker", "check.py"];
    stress(&workspace, &args(&flags)).exits(0).says("were not legal").says("nothing found");
    let stated = [&flags[..], &["--input", "n: int(2, 10)"]].concat();
    stress(&workspace, &args(&stated)).exits(2).says("the checker check.py");
}

#[test]
fn an_input_on_which_the_brute_force_trips_a_sanitizer_blames_nobody() {
    let Some(workspace) = imported(&SUMS, SUM, SUM).filter(|_| have("gcc")) else { return };
    // It overflows on an item that follows a sum of 5, which no sample has.
    let overflows = r#"int main() { int n, x, sum = 0; scanf("%d", &n);
        while (n--) { scanf("%d", &x); volatile int big = 2147483647; big += sum == 5; sum += x + (big < 0); }
        printf("%d\n", sum); }"#;
    workspace.write("brute.c", c(overflows));
    let args =
        ["./p", "mine.py", "--against", "brute.c", "--iterations", "200", "--format", "json"];
    let finished = stress(&workspace, &args);
    let report = finished.exits(0).says("with sanitizers").json();
    assert!(report["skipped"].as_u64() > Some(0) && report["lead"].is_null(), "{report}");
}

#[test]
fn nothing_found_says_what_was_searched() {
    let Some(workspace) = imported(&SUMS, SUM, SUM) else { return };
    let finished = stress(&workspace, &args(&[]));
    finished.exits(0).says("searched").says("--constraints").says("\nnothing found in ");
}
