use serde_json::Value;

use super::{message, workspace};

const HEAD: &str =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) { int n = 0; ";
/// Asks for twice 21.
const DOUBLE: &str =
    r#"puts("21"); fflush(stdout); return scanf("%d", &n) == 1 && n == 42 ? 42 : 43;"#;
const FLOOD: &str = r#"for (; n < 1000000; n++) if (puts("123456789") < 0) return 1;"#;

fn talk(interactor: &str, solution: &str) -> Value {
    let workspace = workspace();
    workspace.write(
        "p/spec.yaml",
        "title: T\nlimits: {time: 500ms}\nchecker: {interactor: play.c}\nsamples: [{input: 1}]",
    );
    workspace
        .write("p/play.c", format!("{HEAD}{interactor} }}"))
        .write("a.c", format!("{HEAD}{solution} }}"));
    workspace.judge(&["p", "a.c"])
}

#[test]
fn the_interactor_decides_and_a_failure_shows_the_dialogue() {
    assert_eq!(talk(DOUBLE, r#"scanf("%d", &n); printf("%d\n", 2 * n);"#)["verdict"], "AC");
    let wrong = talk(DOUBLE, r#"scanf("%d", &n); printf("%d\n", 3 * n);"#);
    assert_eq!(wrong["verdict"], "WA");
    assert_eq!(wrong["tests"][0]["evidence"]["transcript"], "< 21\n> 63");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for then in ["abort();", "for (;;);", "sleep(600);"] {
        let solution = format!(r#"puts("0"); fflush(stdout); while (getchar() != EOF); {then}"#);
        assert_eq!(talk(DOUBLE, &solution)["verdict"], "WA", "{then}");
    }
}

#[test]
fn a_solution_that_fails_first_gets_its_own_verdict() {
    assert_eq!(talk(DOUBLE, "abort();")["verdict"], "RTE");
    assert_eq!(talk(DOUBLE, "for (;;);")["verdict"], "TLE");
    assert_eq!(talk(DOUBLE, r#"puts("42"); return 1;"#)["verdict"], "RTE");
}

#[test]
fn leaving_early_is_never_a_judge_error() {
    assert_eq!(talk(&format!("{FLOOD} {DOUBLE}"), "")["verdict"], "WA");
    assert_eq!(talk(r#"while (puts("123456789") >= 0); return 1;"#, "")["verdict"], "WA");
}

#[test]
fn an_interactor_that_dies_at_the_end_of_its_input_spares_no_solution() {
    let brittle = r#"puts("21"); fflush(stdout); if (scanf("%d", &n) != 1) abort(); return 42;"#;
    assert_eq!(talk(brittle, "")["verdict"], "WA");
    assert_eq!(talk(brittle, "getchar(); abort();")["verdict"], "RTE");
    assert_eq!(talk(brittle, "for (;;) getchar();")["verdict"], "TLE");
    let broken = r#"puts("21"); fflush(stdout); while (getchar() != EOF); abort();"#;
    assert_eq!(talk(broken, r#"scanf("%d", &n); puts("42");"#)["verdict"], "JE");
}

#[test]
fn not_flushing_times_out_with_advice() {
    let result = talk(DOUBLE, r#"puts("42"); while (getchar() != EOF);"#);
    assert_eq!(result["verdict"], "TLE");
    assert!(message(&result).to_lowercase().contains("flush"), "{result}");
}

#[test]
fn two_floods_end_in_a_verdict() {
    assert_eq!(talk(&format!("{FLOOD} return 43;"), FLOOD)["verdict"], "TLE");
}

#[test]
fn an_interactor_that_crashes_is_a_judge_error() {
    let result = talk("abort();", "getchar();");
    assert_eq!(result["verdict"], "JE");
    assert!(message(&result).contains("play.c"), "{result}");
}
