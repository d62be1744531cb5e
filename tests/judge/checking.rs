use serde_json::Value;

use super::{SUM_C, message, verdicts, workspace};
use crate::harness::have;

/// Judges each output against its answer. The solution prints it from hexadecimal, untouched.
fn check(checker: &str, cases: &[(&[u8], &[u8])]) -> Value {
    let workspace = workspace();
    workspace.write(
        "p/spec.yaml",
        format!("title: T\nlimits: {{time: 20s}}\nchecker: {checker}\ntests: [{{files: '*.in'}}]"),
    );
    workspace.write("unhex.c", "#include <stdio.h>\n#define N(c) (c > '9' ? c - 87 : c - 48)\nint main(void) { for (int a, b; (a = getchar()) > 0 && (b = getchar()) > 0;) putchar(N(a) * 16 + N(b)); }");
    for (at, (answer, output)) in cases.iter().enumerate() {
        let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
        let hex: Vec<u8> =
            output.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect();
        workspace.write(&format!("p/{at}.in"), hex).write(&format!("p/{at}.ans"), answer);
    }
    workspace.judge(&["p", "unhex.c", "--all-tests"])
}

#[test]
fn tokens_ignore_case_and_spacing_only() {
    let result = check(
        "tokens",
        &[
            (b"Yes 1\n", b"yES  1 \r\n\r\n"),
            (b"\xef\xbb\xbfa \r\nb", b"a\nb\n"),
            (b"", b" \n"),
            (b"", b"0"),
            (b"0\n", b""),
            (b"1.0", b"1"),
            (b"1 2", b"12"),
        ],
    );
    assert_eq!(verdicts(&result), ["AC", "AC", "AC", "WA", "WA", "WA", "WA"]);
}

#[test]
fn exact_forgives_only_how_the_answer_was_saved() {
    let result = check(
        "exact",
        &[(b"a b\r\n", b"a b\n"), (b"a b\n", b"a  b\n"), (b"a\n", b"A\n"), (b"a\n", b"a")],
    );
    assert_eq!(verdicts(&result), ["AC", "WA", "WA", "WA"]);
    assert_eq!(
        result["tests"][3]["message"],
        "line 1, column 2: expected a line break, got the end of the output"
    );
}

#[test]
fn tolerance_includes_its_bound_and_no_nan() {
    let result = check(
        "{tolerance: 1e-6}",
        &[
            (b"0.3", b"0.300001"),
            (b"2000000", b"2000002"),
            (b"0.3", b"0.3000011"),
            (b"0.3", b"nan"),
            (b"1e308", b"inf"),
            (b"1", b"1e999"),
        ],
    );
    assert_eq!(verdicts(&result), ["AC", "AC", "WA", "WA", "WA", "WA"]);
}

#[test]
fn binary_output_and_escapes_are_shown_as_text() {
    let result = check("tokens", &[(b"ok", b"\x1b[2J\xff\x00")]);
    assert_eq!(message(&result), r"line 1: expected ok, got \x1b[2J\xff\x00");
    let workspace = workspace();
    workspace.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"\\033]0;x\\a\"); fputs(\"\\033[2J\", stderr); }");
    let mut command = workspace.command(&["judge", "sum", "a.c"]);
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    crate::harness::Finished::of(command, "").exits(1).says(r"\x1b]0;x\x07").says(r"\x1b[2J");
}

#[test]
fn one_wrong_token_in_a_huge_output_is_placed() {
    let (lines, line) = ("7\n".repeat(1_000_000), "1234 ".repeat(2_000_000));
    let [a, b, c, d] =
        [lines.clone() + "1\n2\n", lines + "9\n2\n", line.clone() + "1 2", line + "9 2"];
    let result = check("tokens", &[(a.as_bytes(), b.as_bytes()), (c.as_bytes(), d.as_bytes())]);
    assert_eq!(
        super::each(&result, "message"),
        ["line 1000001: expected 1, got 9", "line 1, column 10000001: expected 1, got 9"]
    );
    assert!(result.to_string().len() < 16_000);
}

#[test]
fn files_saved_on_windows_judge_alike() {
    let workspace = workspace();
    let windows = |text: &str| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let spec = "title: T\nchecker: exact\nsamples:\n  - input: |\n      a\n      b\n    output: |\n      a\n      b\ntests: [{files: '*.in'}]\n";
    workspace
        .write("p/spec.yaml", windows(spec))
        .write("p/1.in", windows("x\ny"))
        .write("p/1.ans", "x\ny\n");
    workspace.write("a.c", windows(super::ECHO)).run(&["judge", "p", "a.c"]).exits(0);
    let utf16: Vec<u8> = windows("x\ny").encode_utf16().flat_map(u16::to_le_bytes).collect();
    workspace.write("p/1.in", utf16).run(&["judge", "p", "a.c"]).exits(0);
    if have("javac") {
        workspace.write("B.java", b"class B { /* caf\xe9 */ public static void main(String[] a) { System.out.println(3); } }");
        workspace.run(&["judge", "sum", "B.java"]).exits(0);
        workspace.write(
            "A.java",
            windows("class A { public static void main(String[] a) {\nSystem.out.println(3); } }"),
        );
        workspace.run(&["judge", "sum", "A.java"]).exits(0);
    }
}

#[test]
fn a_test_with_no_answer_is_refused_by_name() {
    let workspace = workspace();
    workspace.write("loose/1.in", "1").write("loose/1.ans", "1").write("loose/orphan.in", "");
    workspace.run(&["judge", "loose", "echo.c"]).exits(2).says("orphan has no answer");
    workspace.write("p.yaml", "title: T\ntests: [{name: orphan, input: ''}]");
    workspace.run(&["judge", "p.yaml", "echo.c"]).exits(2).says("orphan has no answer");
}

#[test]
fn a_checker_program_decides_and_is_heard() {
    let workspace = workspace();
    workspace.write("p/spec.yaml", "title: T\nchecker: {program: even.c}\ntests: [{input: 4, output: 2}, {input: 5, output: 2}]");
    workspace.write(
        "p/even.c",
        r#"#include <stdio.h>
        int main(int n, char **a) {
            int got, answer; char path[4096];
            fscanf(fopen(a[2], "r"), "%d", &answer); scanf("%d", &got);
            sprintf(path, "%sjudgemessage.txt", a[3]);
            if (got % answer) return fprintf(fopen(path, "w"), "%d is odd", got), 43;
            return 42;
        }"#,
    );
    let result = workspace.judge(&["p", "echo.c"]);
    assert_eq!((verdicts(&result), message(&result)), (vec!["AC", "WA"], "5 is odd"));
}

#[test]
fn a_failing_checker_or_reference_is_a_judge_error_that_names_it() {
    let bodies = [
        ("int main(void) { return *(volatile int *)0; }", "SIGSEGV"),
        ("int main(void) { return 1; }", "status 1"),
        ("not C", "does not compile"),
        ("#include <unistd.h>\nint main(void) { sleep(600); }", "hung"),
    ];
    let keys = [
        "checker: {program: jury.c}\ntests: [{input: 1, output: 1}]",
        "reference: jury.c\ntests: [{input: 1}]",
        "reference: jury.c\nsamples: [{input: 1, output: 1}]",
    ];
    std::thread::scope(|scope| {
        for ((body, cause), keys) in
            bodies.into_iter().flat_map(|body| keys.map(|keys| (body, keys)))
        {
            scope.spawn(move || {
                let workspace = workspace();
                workspace.write("p/spec.yaml", format!("title: T\n{keys}")).write("p/jury.c", body);
                let finished = workspace.run(&["judge", "p", "echo.c", "--format", "json"]);
                let result = &finished.exits(2).json()["results"][0];
                assert_eq!(result["verdict"], "JE");
                assert!(
                    message(result).contains("jury.c") && message(result).contains(cause),
                    "{result}"
                );
            });
        }
    });
}

#[test]
fn a_sample_that_disagrees_with_the_reference_shows_both() {
    let workspace = workspace();
    workspace.write(
        "p/spec.yaml",
        "title: T\nreference: r.c\nsamples: [{input: 1 2, output: 3}, {input: 20 22, output: 41}]",
    );
    let finished = workspace.write("p/r.c", SUM_C).run(&["judge", "p", "echo.c"]);
    finished.exits(2).says("sample/2").says("the spec says     41").says("the reference     42");
}
