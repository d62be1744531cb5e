//! Each problem here is broken on purpose, in one way.

use crate::harness::{Finished, Workspace};

const SPEC: &str =
    "title: T\ninput: 'n: int(1, 9)'\nreference: r.c\nsamples: [{input: 1, output: 1}]\n";
const ECHO: &str = r#"scanf("%d", &n); printf("%d\n", n);"#;
const NINE: &str = "tests: [{input: 9}]";

fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(int argc, char **argv) {{ int n = 0; {body} }}"
    )
}

fn problem(keys: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/p/spec.yaml", format!("{SPEC}{keys}"));
    for (name, body) in
        [("problems/p/r.c", ECHO), ("solutions/p/accepted/a.c", ECHO)].iter().chain(files)
    {
        workspace.write(name, c(body));
    }
    workspace
}

fn verify(keys: &str, files: &[(&str, &str)]) -> Finished {
    problem(keys, files).run(&["verify", "p"])
}

#[test]
fn a_sound_problem_has_a_matrix_and_no_warning() {
    let finished = verify(NINE, &[("solutions/p/wrong_answer/one.c", r#"puts("1");"#)]);
    assert!(
        !finished
            .exits(0)
            .says("wrong_answer/one.c  .W")
            .says("suggested time limit")
            .stdout
            .contains("warning")
    );
}

#[test]
fn illegal_tests() {
    verify("tests: [{name: ten, input: 10}]", &[])
        .exits(1)
        .says("ten is not legal: line 1, column 1");
    let grouped =
        "groups: {small: {points: 1, where: n < 5}}\ntests: [{name: nine, input: 9, group: small}]";
    verify(grouped, &[]).exits(1).says("nine is not legal");
    let odd =
        ("problems/p/v.c", r#"scanf("%d", &n); if (n % 2 == 0) return puts("must be odd"), 1;"#);
    verify("validator: v.c\ntests: [{input: 9}]", &[odd]).exits(0);
    verify("validator: v.c\ntests: [{input: 8}]", &[odd]).exits(1).says("must be odd");
}

#[test]
fn duplicated_tests() {
    verify("tests: [{name: a, input: 9}, {name: b, input: 9}]", &[])
        .exits(1)
        .says("b is a duplicate of a");
}

#[test]
fn answers_that_the_reference_disputes() {
    verify("tests: [{name: nine, input: 9, output: 8}]", &[])
        .exits(1)
        .says("nine disagrees with the reference");
    verify(NINE, &[("problems/p/r.c", r#"puts("2");"#)]).exits(1).says("sample/1 disagrees");
    verify(NINE, &[("problems/p/r.c", "abort();")]).exits(1).says("SIGABRT");
}

#[test]
fn programs_that_are_not_deterministic() {
    let noisy = r#"struct timespec t; timespec_get(&t, TIME_UTC); scanf("%d", &n); printf("%ld\n", n > 1 ? t.tv_nsec : 1);"#;
    verify(NINE, &[("problems/p/r.c", noisy)]).exits(1).says("the reference is not deterministic");
    let workspace =
        problem("", &[("problems/p/g.c", r#"printf("%ld\n", (long)time(0) % 100000);"#)]);
    workspace.write("problems/p/spec.yaml", "title: T\nreference: r.c\ntests: [{generator: g.c}]");
    workspace.run(&["verify", "p"]).exits(1).says("the generator g.c is not deterministic");
}

#[test]
fn solutions_in_the_wrong_folder() {
    verify(NINE, &[("solutions/p/wrong_answer/w.c", ECHO)])
        .exits(1)
        .says("wrong_answer/w.c: expected WA, got AC");
    verify(NINE, &[("solutions/p/accepted/a.c", "")])
        .exits(1)
        .says("accepted/a.c: expected AC, got WA");
    verify(NINE, &[("solutions/p/acepted/b.c", ECHO)]).exits(0).says("acepted was not checked");
}

#[test]
fn a_time_limit_without_room() {
    let busy = |share: f64| format!("while (clock() < CLOCKS_PER_SEC * {share}); {ECHO}");
    let keys = "limits: {time: 1s}";
    verify(keys, &[("solutions/p/accepted/a.c", &busy(0.61))])
        .exits(0)
        .says("over half the time limit")
        .says("suggested time limit: 2 s");
    verify(keys, &[("solutions/p/time_limit_exceeded/s.c", &busy(1.1))])
        .exits(0)
        .says("only just over");
}

#[test]
fn bounds_that_no_test_reaches() {
    verify("", &[]).exits(0).says("warning: no test has `n` at its maximum");
}

#[test]
fn checkers_that_cannot_tell() {
    let with = |role: &str, body: &str| {
        verify(&format!("checker: {{{role}: c.c}}\n{NINE}"), &[("problems/p/c.c", body)])
    };
    with("program", "return 42;")
        .exits(1)
        .says("accepts an empty output")
        .says("accepts garbage text");
    let workspace = problem(
        "checker: {program: c.c}",
        &[
            ("problems/p/c.c", r#"return scanf("%d", &n) == 1 && n == 2 ? 42 : 43;"#),
            ("problems/p/r.c", r#"puts("2");"#),
        ],
    );
    workspace.run(&["verify", "p"]).exits(1).says("sample/1 disagrees");
    with("program", "return 43;").exits(1).says("rejects the answer");
    with("program", r#"if (scanf("%d", &n) != 1) abort(); return n > 0 ? 42 : 43;"#)
        .exits(1)
        .says("given an empty output");
    with("interactor", "return 42;").exits(1).says("the interactor accepts an empty output");
}
