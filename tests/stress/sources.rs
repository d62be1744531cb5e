//! Problems that lack a grammar or a reference.

use super::{EMPTY_STRETCH, LIST, STRETCH, c, planted, stress, stress_json, workspace};
use crate::harness::Workspace;

const GENERATOR: &str = r#"
int main(int count, char **args) {
    srand(atoi(args[count - 1]));
    int n = 2 + rand() % 5;
    printf("%d\n", n);
    while (n--) printf("%d%c", rand() % 90 - 60, n ? ' ' : '\n');
}"#;

/// Accepts two numbers or more.
const VALIDATOR: &str = r#"
int main() {
    int n, x, read = 0;
    if (scanf("%d", &n) != 1) return 43;
    while (scanf("%d", &x) == 1) read++;
    return read == n && n >= 2 ? 42 : 43;
}"#;

/// Also has the folder of tests `loose`, `brute.c` and `gen.c`.
pub fn loose() -> Option<Workspace> {
    let workspace = workspace(LIST, STRETCH, EMPTY_STRETCH)?;
    workspace.write("loose/1.in", "1\n5\n").write("loose/1.ans", "5\n");
    workspace.write("brute.c", c(STRETCH)).write("gen.c", c(GENERATOR));
    Some(workspace)
}

#[test]
fn what_is_missing_is_named() {
    let Some(workspace) = loose() else { return };
    stress(&workspace, &["wrong.c", "--against", "brute.c"]).exits(2).says("--input");
    stress(&workspace, &["loose"]).exits(2).says("name a solution after the problem");
    workspace.write("odd/1.in", "1\né\n").write("odd/1.ans", "");
    stress(&workspace, &["odd", "wrong.c", "--against", "brute.c"])
        .exits(2)
        .says("line 2")
        .says("--generator");
    stress(&workspace, &["loose", "wrong.c", "--input", LIST]).exits(2).says("--against");
    stress(&workspace, &["loose", "wrong.c", "--against", "brute.c", "--input", "n: itn(1, 9)"])
        .exits(2)
        .says("--input:1:4");
    stress(&workspace, &["p", "wrong.c", "--where", "n < 0"]).exits(2).says("no legal input");
}

#[test]
fn a_grammar_comes_from_a_flag_or_a_file() {
    let Some(workspace) = loose() else { return };
    workspace.write("input.txt", format!("\u{feff}{}\r\n", LIST.replace('\n', "\r\n")));
    for grammar in [LIST, "input.txt"] {
        let args =
            ["loose", "wrong.c", "--against", "brute.c", "--input", grammar, "--where", "n > 1"];
        assert_eq!(stress_json(&workspace, &args, 1)["input"], "2\n-1 -1\n");
    }
}

#[test]
fn a_generators_input_is_shrunk_only_by_a_grammar() {
    let Some(workspace) = loose() else { return };
    let args = ["loose", "wrong.c", "--against", "brute.c", "--generator", "gen.c"];
    let unshrunk = stress_json(&workspace, &args, 1);
    assert!(unshrunk["input"].as_str().unwrap().starts_with("2\n-"), "{unshrunk}");
    assert_eq!(unshrunk["minimal"], false);
    assert_eq!(
        stress_json(&workspace, &[&args[..], &["--input", LIST]].concat(), 1)["input"],
        "1\n-1\n"
    );
}

#[test]
fn a_validator_decides_what_is_legal() {
    let Some(workspace) = loose() else { return };
    workspace.write("p/legal.c", c(VALIDATOR));
    workspace.write("p/spec.yaml", workspace.read("p/spec.yaml") + "validator: legal.c\n");
    assert_eq!(stress_json(&workspace, &["p", "wrong.c"], 1)["input"], "2\n-1 -1\n");
    let none_legal = ["p", "wrong.c", "--where", "n = 1", "--iterations", "20"];
    stress(&workspace, &none_legal).exits(2).says("the validator legal.c rejects it");
}

#[test]
fn a_kattis_package_shrinks_by_its_validator_and_takes_the_test() {
    let Some(workspace) = loose() else { return };
    workspace.write("k/problem.yaml", "name: K\n");
    workspace.write("k/data/secret/1.in", "2\n1 2\n").write("k/data/secret/1.ans", "3\n");
    workspace
        .write("k/submissions/accepted/right.c", c(STRETCH))
        .write("k/input_validators/legal.c", c(VALIDATOR));
    let report = stress_json(
        &workspace,
        &["k", "wrong.c", "--generator", "gen.c", "--time-limit", "1s", "--save"],
        1,
    );
    assert_eq!(report["input"], "2\n-1 -1\n");
    assert_eq!(workspace.read("k/data/secret/stress-1.ans"), "-1\n");
}

#[test]
fn inputs_too_large_for_a_brute_force_are_passed_over() {
    let Some(workspace) = loose() else { return };
    workspace
        .write("brute.c", planted(STRETCH, ["long long run", "while (n > 200); long long run"]));
    let args = ["p", "p/right.c", "--against", "brute.c", "--iterations", "100"];
    stress(&workspace, &args).exits(0).says("too large for the brute force");
}

#[test]
fn the_problems_own_tests_are_tried_too() {
    let Some(workspace) =
        workspace(LIST, STRETCH, ["run > best", "run > best && a[i] != 123456789"])
    else {
        return;
    };
    workspace.write(
        "p/spec.yaml",
        workspace.read("p/spec.yaml") + "  - input: \"4\\n7 -8 123456789 -9\"\n",
    );
    assert_eq!(stress_json(&workspace, &["p", "wrong.c"], 1)["input"], "2\n0 123456789\n");
}

#[test]
fn a_slow_short_input_does_not_bar_others_of_its_length() {
    let Some(workspace) = loose() else { return };
    let echo = |step| {
        c(&format!(r#"int main() {{ int n; scanf("%d", &n); {step}; printf("%d\n", n); }}"#))
    };
    workspace.write("brute.c", echo("while (n > 88)")).write("wrong.c", echo("n += n == 77"));
    let args = ["loose", "wrong.c", "--against", "brute.c", "--input", "n: int(1, 90)"];
    assert_eq!(stress_json(&workspace, &args, 1)["input"], "77\n");
}

#[test]
fn one_slow_input_does_not_bar_all_larger_ones() {
    let Some(workspace) = loose() else { return };
    let echo = |step| {
        c(&format!(r#"int main() {{ int n; scanf("%d", &n); {step}; printf("%d\n", n); }}"#))
    };
    workspace.write("brute.c", echo("while (n == 2)")).write("wrong.c", echo("n += n > 500"));
    let args = ["wrong.c", "--against", "brute.c", "--input", "n: int(1, 999)", "--jobs", "1"];
    assert_eq!(stress_json(&workspace, &args, 1)["input"], "501\n");
}

#[test]
fn inputs_that_crash_a_brute_force_are_passed_over() {
    let Some(workspace) = loose() else { return };
    workspace
        .write("brute.c", planted(STRETCH, ["long long run", "if (n > 3) abort(); long long run"]));
    let args = ["p", "p/right.c", "--against", "brute.c", "--iterations", "64"];
    stress(&workspace, &args).exits(0).says("the brute force failed on");
    stress(&workspace, &[&args[..], &["--where", "n > 3"]].concat()).exits(2).says("never run");
}

#[test]
fn rules_that_clash_only_when_drawn_come_with_a_fix() {
    let Some(workspace) = loose() else { return };
    let grammar = "n: int(1, 10^18)\nrequire n % 2 = 0 and n % 4 = 1";
    let args = ["loose", "wrong.c", "--against", "brute.c", "--input", grammar];
    stress(&workspace, &args).exits(2).says("together with the other rules: loosen one");
}
