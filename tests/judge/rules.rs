//! A course's rules in a spec: `flags`, `forbid`, an absolute tolerance and `checker: prompts`.

use crate::harness::{Workspace, have};

fn with_spec(keys: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("p/spec.yaml", format!("title: P\nsamples: [{{input: -4, output: 4}}]\n{keys}"));
    workspace
}

fn judged(workspace: &Workspace, file: &str, source: &str) -> (String, String) {
    let result =
        workspace.write(file, source).run(&["judge", "p", file, "--format", "json"]).json();
    let text = |key: &str| result["results"][0][key].as_str().unwrap().to_owned();
    (text("verdict"), text("message"))
}

fn c(statements: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n, m; if (scanf(\"%d\", &n) != 1) return 1;\n{statements} printf(\"%d\", m); return 0; }}\n"
    )
}

#[test]
fn flags_are_added_to_the_build() {
    if !have("gcc") {
        return;
    }
    let workspace = with_spec("flags: {c: -Wall -Wextra -Werror -ansi -pedantic -lm -DSIGN=-1}");
    for (statements, verdict) in [
        ("m = SIGN * n;", "AC"),
        // Only the optimiser warns of this.
        ("if (n < 0) { m = rand() * 0 - n; }", "AC"),
        ("m = -n; // Not C90\n", "CE"),
        ("m = -n", "CE"),
    ] {
        assert_eq!(judged(&workspace, "a.c", &c(statements)).0, verdict, "{statements}");
    }
    let workspace = with_spec("flags: {c: -fsanitize=address}");
    assert_eq!(judged(&workspace, "a.c", &c("m = -n;")).0, "AC");
    let workspace = with_spec("flags: {c: -std=c900}");
    workspace
        .write("a.c", c("m = -n;"))
        .run(&["judge", "p", "a.c"])
        .exits(2)
        .says("`flags` for C do not work");
}

#[test]
fn strict_flags_in_ones_own_settings_keep_a_compile_error_one() {
    if !have("gcc") {
        return;
    }
    let workspace = with_spec("");
    let row = "c: {build: 'gcc -Wall -Wextra -Werror -ansi -pedantic -o program {sources}'}";
    workspace.write("../config/sprague/languages.yaml", row);
    assert_eq!(judged(&workspace, "a.c", &c("m = -n")).0, "CE");
}

#[test]
fn a_forbidden_call_is_a_compile_error_but_in_the_reference() {
    let workspace = with_spec("forbid: [abs, math]\nreference: reference.py");
    workspace.write("p/reference.py", "print(abs(int(input())))");
    assert_eq!(judged(&workspace, "a.py", "print(-int(input()))  # Not abs(n)").0, "AC");
    let (verdict, message) = judged(&workspace, "a.py", "n = int(input())\nprint(abs(n))");
    assert_eq!((&*verdict, &*message), ("CE", "line 2 uses `abs`, which this problem forbids"));
    assert_eq!(judged(&workspace, "a.py", "from math import fabs\nprint(4)").0, "CE");
}

#[test]
fn a_tolerance_may_be_absolute_or_relative_and_go_with_prompts() {
    for (checker, right, wrong) in [
        ("{absolute: 0.005}", "4.005", "4.01"),
        ("{relative: 0.005}", "4.02", "4.03"),
        ("{prompts: true, absolute: 0.005}", "'Number? It is 4.001.'", "'Is it 4? It is 4.01'"),
    ] {
        let workspace = with_spec(&format!("checker: {checker}"));
        let verdicts =
            [right, wrong].map(|it| judged(&workspace, "a.py", &format!("print({it})")).0);
        assert_eq!(verdicts, ["AC", "WA"], "{checker}");
    }
}

#[test]
fn extra_text_is_named_and_the_end_of_a_line_is_shown() {
    let workspace = with_spec("checker: exact");
    let says = |number| {
        format!("print('Enter a number, and I will tell how far it is from zero: it is {number}')")
    };
    workspace
        .write("a.py", says(4))
        .run(&["judge", "p", "a.py"])
        .exits(1)
        .says("right answer, with extra text")
        .says("--checker prompts");
    workspace.run(&["judge", "p", "a.py", "--checker", "prompts"]).exits(0);
    workspace.write("a.py", says(5)).run(&["judge", "p", "a.py"]).exits(1).says("it is 5");
}

#[test]
fn a_rule_that_cannot_be_obeyed_is_refused() {
    for (keys, fix) in [
        ("flags: {pyhton: -O}", "did you mean `python`"),
        ("flags: {c: '-D\"'}", "never closed"),
        ("forbid: [goto]", "neither called nor imported"),
        ("forbid: ['qsort, sorted']", "is not a name"),
        ("checker: {relative: 5}", "accepts almost any number"),
        ("checker: {absolute: 1, tolerance: 0.1}", "exactly one"),
    ] {
        with_spec(keys).write("a.py", "print(4)").run(&["judge", "p", "a.py"]).exits(2).says(fix);
    }
    with_spec("forbid: [abs]").run(&["export", "p", "out"]).exits(2).says("not exported");
}
