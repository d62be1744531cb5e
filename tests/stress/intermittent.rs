//! Programs that do not behave the same on every run.

use super::{c, stress};
use crate::harness::{Finished, Workspace, have};

const ECHO: &str = "print(input())";

/// Does `fault` in one run of `one_in`.
fn python(one_in: u32, fault: &str) -> String {
    format!(
        "import random\nn = int(input())\nif random.randrange({one_in}) == 0: {fault}\nprint(n)"
    )
}

fn c_echo(one_in: u32) -> String {
    c(&format!(
        r#"#include <sys/random.h>
        int main() {{ unsigned n, luck; scanf("%u", &n); getrandom(&luck, 4, 0); printf("%d\n", luck % {one_in} ? n : -1); }}"#
    ))
}

fn search([solution, brute]: [(&str, &str); 2], more: &[&str]) -> Finished {
    let workspace = Workspace::new();
    workspace.write(solution.0, solution.1).write(brute.0, brute.1);
    let args = [solution.0, "--against", brute.0, "--input", "n: int(1, 99)", "--jobs", "1"];
    stress(&workspace, &[&args, more].concat())
}

#[test]
fn a_rare_failure_is_reported_with_the_output_that_was_seen() {
    if !have("python3") || !have("gcc") {
        return;
    }
    for solution in [("mine.py", &*python(33, "n = -1")), ("mine.c", &c_echo(33))] {
        let report = search([solution, ("brute.py", ECHO)], &["--format", "json"]).exits(1).json();
        for (key, value) in [("found", true), ("intermittent", true), ("minimal", false)] {
            assert_eq!(report[key], value, "{report}");
        }
        assert_eq!((&report["output"], &report["expected"]), (&"-1\n".into(), &report["input"]));
        assert!(report["repeats"]["failures"].as_u64() < report["repeats"]["runs"].as_u64());
    }
}

#[test]
fn a_rare_crash_is_reported() {
    if have("python3") {
        search([("mine.py", &python(33, "exit(3)")), ("brute.py", ECHO)], &[])
            .exits(1)
            .says("this failure comes and goes")
            .says("RTE after");
    }
}

#[test]
fn a_brute_force_that_contradicts_itself_blames_nobody() {
    if !have("python3") || !have("gcc") {
        return;
    }
    for brute in [("brute.py", &*python(33, "n = -1")), ("brute.c", &c_echo(33))] {
        search([("mine.py", ECHO), brute], &[]).exits(2).says("gives two answers to one input");
    }
}
