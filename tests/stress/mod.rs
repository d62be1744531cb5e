//! `sprague stress`, through the real binary.

mod bugs;
mod finding;
mod forks;
mod guesses;
mod intermittent;
mod learning;
mod saving;
mod sources;

use crate::harness::{Finished, Workspace};

const LIST: &str = "n: int(1, 2000)\na: list(n, int(-10^9, 10^9))";

/// Prints the largest sum of a non-empty stretch.
const STRETCH: &str = r#"
long long a[2000];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", a + i);
    long long best = a[0];
    long long run = 0;
    for (int i = 0; i < n; i++) {
        run = (run > 0 ? run : 0) + a[i];
        if (run > best) best = run;
    }
    printf("%lld\n", best);
}"#;

/// Takes the empty stretch when every number is negative.
const EMPTY_STRETCH: [&str; 2] = ["best = a[0]", "best = 0"];

fn c(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{body}\n")
}

#[track_caller]
fn planted(right: &str, [sound, flawed]: [&str; 2]) -> String {
    assert!(right.contains(sound), "{sound}");
    c(&right.replace(sound, flawed))
}

fn spec(grammar: &str) -> String {
    let grammar = grammar.replace('\n', "\n  ");
    format!(
        "title: T\nlimits: {{time: 500ms}}\nreference: right.c\ninput: |\n  {grammar}\ntests:\n  - {{random: 1}}\n"
    )
}

/// The problem `p`, whose reference is `right`, and `wrong.c`, which has the bug.
fn workspace(grammar: &str, right: &str, bug: [&str; 2]) -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", spec(grammar)).write("p/right.c", c(right));
    workspace.write("wrong.c", planted(right, bug));
    crate::harness::have("gcc").then_some(workspace)
}

/// The search ends by count, so that a busy machine does not change what it finds.
fn stress(workspace: &Workspace, args: &[&str]) -> Finished {
    let count: &[&str] =
        if args.contains(&"--iterations") { &[] } else { &["--iterations", "1500"] };
    workspace.run(&[&["stress", "--seed", "1", "--for", "10m"], count, args].concat())
}

fn stress_json(workspace: &Workspace, args: &[&str], code: i32) -> serde_json::Value {
    stress(workspace, &[args, &["--format", "json"]].concat()).exits(code).json()
}

#[test]
fn a_counterexample_is_shown_with_both_outputs_and_the_seed() {
    let Some(workspace) = workspace(LIST, STRETCH, EMPTY_STRETCH) else { return };
    let finished = stress(&workspace, &["p", "wrong.c"]);
    finished
        .exits(1)
        .says("    input      1\n               -1\n    expected   -1\n    got        0\n");
    finished.says("\nWA after ").says("--seed 1");
}

#[test]
fn a_right_solution_passes() {
    let Some(workspace) = workspace(LIST, STRETCH, EMPTY_STRETCH) else { return };
    let report = stress_json(&workspace, &["p", "p/right.c", "--iterations", "90"], 0);
    assert_eq!((&report["found"], &report["iterations"]), (&false.into(), &90.into()));
    workspace
        .run(&["stress", "p", "p/right.c", "--for", "200ms"])
        .exits(0)
        .says("nothing found in ");
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_cores() {
    let Some(workspace) =
        workspace(LIST, STRETCH, ["run > best", "run > best && (n < 9 || a[i] % 7)"])
    else {
        return;
    };
    let report = |jobs| stress_json(&workspace, &["p", "wrong.c", "--jobs", jobs], 1);
    let alone = report("1");
    assert!(alone["iterations"].as_u64().unwrap() > 10);
    assert_eq!(alone, report("5"));
}

#[test]
fn programs_have_every_core_as_they_do_when_judged() {
    let cores = "int sched_getaffinity(int, unsigned long, void *);\n\
        int main() { unsigned long set[16] = {0}; sched_getaffinity(0, sizeof set, set); \
        printf(\"%lx\\n\", set[0]); }";
    let Some(workspace) = workspace("n: int(1, 999)", cores, ["main", "main"]) else { return };
    let judged = workspace.run(&["show", "p", "--answer", "random/1"]).exits(0).stdout.clone();
    workspace.write("fixed.c", c(&format!("int main() {{ puts(\"{}\"); }}", judged.trim())));
    stress(&workspace, &["p", "fixed.c", "--iterations", "100"]).exits(0);
}

#[test]
fn a_reference_that_fails_is_a_judge_error() {
    let Some(workspace) = workspace(LIST, STRETCH, EMPTY_STRETCH) else { return };
    workspace.write(
        "p/right.c",
        planted(STRETCH, ["long long run", "if (n == 2) abort(); long long run"]),
    );
    workspace.write("right.c", c(STRETCH));
    stress(&workspace, &["p", "right.c"])
        .exits(2)
        .says("JE: ")
        .says("the reference right.c")
        .says("The input:\n2\n");
}

#[test]
fn a_solution_that_does_not_compile_is_not_searched() {
    let Some(workspace) = workspace(LIST, STRETCH, ["int n;", "int n"]) else { return };
    let report = stress_json(&workspace, &["p", "wrong.c"], 1);
    assert_eq!((&report["found"], &report["verdict"]), (&false.into(), &"CE".into()));
}

#[test]
fn the_problems_checker_decides() {
    let right = r#"int main() { int n; scanf("%d", &n); printf("1 %d\n", n - 1); }"#;
    let Some(workspace) =
        workspace("n: int(2, 10^6)", right, [r#""1 %d\n", n - 1"#, r#""%d %d\n", n / 2, n / 2"#])
    else {
        return;
    };
    let checker = r#"int main(int count, char **args) {
        int n, a, b;
        fscanf(fopen(args[1], "r"), "%d", &n);
        return scanf("%d %d", &a, &b) == 2 && a + b == n ? 42 : 43;
    }"#;
    workspace.write("p/check.c", c(checker));
    workspace.write("p/spec.yaml", workspace.read("p/spec.yaml") + "checker: {program: check.c}\n");
    assert_eq!(stress_json(&workspace, &["p", "wrong.c"], 1)["input"], "3\n");
}

#[test]
fn the_problems_interactor_decides() {
    let right = r#"int main() { int n; scanf("%d", &n); printf("%d\n", n); }"#;
    let Some(workspace) = workspace("n: int(1, 999)", right, [", n); }", ", n % 100); }"]) else {
        return;
    };
    let interactor = r#"int main(int count, char **args) {
        int n, echo;
        fscanf(fopen(args[1], "r"), "%d", &n);
        printf("%d\n", n);
        fflush(stdout);
        return scanf("%d", &echo) == 1 && echo == n ? 42 : 43;
    }"#;
    workspace.write("p/play.c", c(interactor));
    workspace
        .write("p/spec.yaml", workspace.read("p/spec.yaml") + "checker: {interactor: play.c}\n");
    stress(&workspace, &["p", "wrong.c"]).exits(1).says("input      100\n").says("dialogue");
}

#[test]
fn a_function_gets_json_arguments() {
    if !crate::harness::have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let spec =
        spec(LIST).replace("right.c", "right.py") + "function: \"largest(a: list[int]) -> int\"\n";
    workspace
        .write("p/spec.yaml", spec)
        .write("p/right.py", "def largest(a):\n    return max(a)\n");
    workspace.write("wrong.py", "def largest(a):\n    return a[0]\n");
    assert_eq!(stress_json(&workspace, &["p", "wrong.py"], 1)["input"], "[0,1]\n");
}
