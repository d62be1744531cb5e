use regex_lite::Regex;

use super::workspace;
use crate::harness::{BINARY, Finished, Workspace, have};

/// A report without what differs from machine to machine.
fn steady(finished: &Finished) -> String {
    let measures = Regex::new(r" *[\d.]+ (ms|KiB|MiB)\b").unwrap();
    let text = measures.replace_all(&finished.stdout, " #").into_owned();
    Regex::new(r"gcc [\d.]+").unwrap().replace_all(&text, "gcc").into_owned()
}

#[test]
fn a_wrong_answer_shows_just_what_is_needed() {
    let workspace = workspace();
    workspace.write("p.yaml", "title: T\nsamples: [{input: 1, output: 1}, {input: 'false', output: 'true'}]\ntests: [{input: 3, output: 3}]");
    insta::assert_snapshot!(steady(&workspace.run(&["judge", "p.yaml", "echo.c"])), @"
    p · echo.c (C, gcc)
      ✓ sample/1 # #
      ✗ sample/2  wrong answer

        input      false
        expected   true
        got        false

        rerun      sprague judge p.yaml echo.c --test sample/2

    WA on sample/2 · 1 of 3 tests passed
    ");
}

#[test]
fn a_long_output_gets_a_short_diff_with_the_token_marked() {
    let workspace = workspace();
    let lines = |wrong| {
        (1..=20).map(|n| format!("{n} {}\n", if n == 12 { wrong } else { n })).collect::<String>()
    };
    workspace.write("my p/1.in", lines(99)).write("my p/1.ans", lines(12));
    insta::assert_snapshot!(steady(&workspace.run(&["judge", "my p", "echo.c"])), @"
    my p · echo.c (C, gcc)
      ✗ 1  wrong answer

        reason     line 12, column 4: expected 12, got 99
        input      1 1
                   2 2
                   3 3
                   4 4
                   5 5
                   6 6
                   7 7
                   8 8
                   …
                   (102 B in all)
        expected   10 │ 10 10
                   11 │ 11 11
                   12 │ 12 12
                           ^^
                   13 │ 13 13
                   14 │ 14 14
        got        10 │ 10 10
                   11 │ 11 11
                   12 │ 12 99
                           ^^
                   13 │ 13 13
                   14 │ 14 14

        rerun      sprague judge 'my p' echo.c --test 1
        get input  sprague show 'my p' --input 1

    WA on 1 · 0 of 1 test passed
    ");
}

#[test]
fn several_solutions_are_compared() {
    let finished =
        workspace().write("bad.c", "x").run(&["judge", "sum", "sum.c", "echo.c", "bad.c"]);
    let rows = finished.exits(1).says("bad.c:1:").stdout.lines().rev().take(3);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().take(3).collect()).collect();
    assert_eq!(rows, [["bad.c", "CE", "0/1"], ["echo.c", "WA", "0/1"], ["sum.c", "AC", "1/1"]]);
}

#[test]
fn a_statement_has_its_maths_constraints_and_samples() {
    let workspace = Workspace::new();
    workspace.write("p.yaml", "title: Squares\nstatement: Print $n^2$, where $n \\le 9$.\ninput: 'n: int(1, 9)'\nsamples: [{input: 3, output: 9, note: Three threes.}]");
    let finished = workspace.run(&["show", "p.yaml"]);
    finished
        .exits(0)
        .says("Print n², where n ≤ 9.")
        .says("1 ≤ n ≤ 9")
        .says("output     9")
        .says("Three threes.");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    if !have("script") {
        return;
    }
    let workspace = workspace();
    let on_terminal = |no_color: &str| {
        let mut command = std::process::Command::new("script");
        command
            .args(["-qec", &format!("'{BINARY}' judge sum sum.c"), "/dev/null"])
            .current_dir(workspace.path(""));
        command
            .env("XDG_CACHE_HOME", workspace.path("cache"))
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color);
        Finished::of(command, "").exits(0).stdout.clone()
    };
    assert!(on_terminal("").contains("\x1b[32m✓"));
    assert!(!on_terminal("1").contains("\x1b[32m"));
    let piped = workspace.run(&["judge", "sum", "sum.c"]);
    assert!(!piped.stdout.contains(['\x1b', '\r']) && piped.stderr.is_empty());
}
