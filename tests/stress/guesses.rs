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
    workspace.write("mine.py", "n = int(input()); assert n != 8; print(1, n - 1)");
    stress(&workspace, &args(&flags)).exits(0).says("nothing found");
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

const OVERFLOWS: &str = "input(); print(sum(int(x) % 5000 for x in input().split()))";

#[test]
fn a_lead_is_confirmed_or_denied_and_that_is_remembered() {
    for (flag, code) in [("--confirm", 1), ("--deny", 0)] {
        let Some(workspace) = imported(&SUMS, OVERFLOWS, SUM) else { return };
        let report = search(&workspace, &[], 0);
        let lead = &report["lead"];
        assert_eq!((&report["found"], &lead["verdict"]), (&false.into(), &"WA".into()), "{report}");
        assert_ne!(lead["expected"], lead["output"]);
        assert!(lead["assumes"].as_str().unwrap().contains("10^9"), "{report}");
        let id = lead["id"].as_str().unwrap();
        let shown = stress(&workspace, &args(&[flag, id]));
        shown.exits(code);
        let later = search(&workspace, &[], code);
        assert_ne!(later["lead"]["id"], lead["id"]);
    }
}

#[test]
fn the_constraints_make_a_lead_a_counterexample() {
    let Some(workspace) = imported(&SUMS, OVERFLOWS, SUM) else { return };
    let guessed = stress(&workspace, &args(&[]));
    assert!(guessed.exits(0).says("--confirm").stdout.lines().last().unwrap().contains("a lead"));
    let report = search(&workspace, &["--constraints", "1 ≤ N ≤ 100\n1 ≤ A_i ≤ 10^9"], 1);
    assert_eq!(report["input"], "1\n5000\n");
}

#[test]
fn a_promise_that_the_grammar_lacks_makes_a_failure_a_lead() {
    let wrong = "input(); a = list(map(int, input().split())); print(sum(a) + (a[0] == 5))";
    let Some(workspace) = imported(&SUMS, wrong, SUM) else { return };
    let stated = "1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9\nIt is guaranteed that the frog can reach the shore.";
    let report = search(&workspace, &["--constraints", stated], 0);
    assert!(report["lead"]["assumes"].as_str().unwrap().contains("reach the shore"), "{report}");
    assert_eq!(
        search(&workspace, &["--constraints", stated, "--confirm", "rules"], 1)["input"],
        "1\n5\n"
    );
}

#[test]
fn a_statement_that_allows_several_answers_asks_for_a_checker() {
    let [first, last] = ["a.index(max(a)) + 1", "len(a) - a[::-1].index(max(a))"]
        .map(|it| format!("input(); a = list(map(int, input().split())); print({it})"));
    let samples = [["3\n1 1 3", "3"], ["5\n7 2 4 4 1", "1"]];
    let Some(workspace) = imported(&samples, &first, &last) else { return };
    let stated =
        ["--constraints", "1 ≤ N ≤ 9, 1 ≤ A_i ≤ 9. If there are several answers, print any."];
    assert_eq!(search(&workspace, &stated, 0)["undecided"]["input"], "2\n1 1\n");
    search(&workspace, &[&stated[..], &["--checker", "tokens"]].concat(), 1);
}

#[test]
fn a_function_is_searched_from_its_types_and_its_constraints() {
    let [mine, brute] =
        ["max(nums + [0])", "max(nums)"].map(|it| format!("def largest(nums):\n    return {it}"));
    let Some(workspace) = imported(&[], &mine, &brute) else { return };
    let spec = json!({
        "title": "T",
        "function": "largest(nums: list[int]) -> int",
        "statement": "## Constraints\n\n- 1 <= nums.length <= 100\n- -104 <= nums[i] <= 104",
        "samples": [{"input": "nums = [3,1,4]", "output": "4"}],
    });
    workspace.write("p/spec.yaml", spec.to_string());
    assert_eq!(search(&workspace, &[], 1)["input"], "[-1]\n");
}

#[test]
fn a_layout_that_the_brute_force_reads_beyond_blames_no_one() {
    // Nothing in the sample shows that `k` tells how many lines follow.
    let reader = |missing: i32| {
        format!(
            "import sys\nread = lambda: int(sys.stdin.readline().split(' ')[0] or {missing})\n\
             k = read()\nprint(sum(read() for _ in range(k - 8)))"
        )
    };
    let Some(workspace) = imported(&[["9\n7", "7"]], &reader(1), &reader(0)) else { return };
    let report = search(&workspace, &["--constraints", "9 <= k <= 99, 1 <= x <= 9"], 0);
    assert!(report["lead"]["assumes"].as_str().unwrap().contains("every line"), "{report}");
}
