//! `grammar`, and `stress` with no set-up.

use super::sources::loose;
use super::{LIST, c, stress, stress_json};
use crate::harness::Workspace;

const SAMPLES: &str = "title: T\r\n# Mine.\r\nsamples:\r\n  - {input: \"3\\n2 -1 4\", output: 5}\r\n  - {input: \"5\\n-3 7 -2 6 -8\", output: 11}\r\n";

#[test]
fn two_programs_and_a_grammar_need_no_problem() {
    let Some(workspace) = loose() else { return };
    assert_eq!(
        stress_json(&workspace, &["wrong.c", "--against", "brute.c", "--input", LIST], 1)["input"],
        "1\n-1\n"
    );
}

#[test]
fn two_samples_are_enough_and_the_guess_is_told() {
    let Some(workspace) = loose() else { return };
    workspace.write("s/spec.yaml", SAMPLES);
    stress(&workspace, &["s", "wrong.c", "--against", "brute.c"])
        .exits(1)
        .says("# A guess from 2 inputs")
        .says("input      3\n               -1 -2 -3\n")
        .says("comes from a learned grammar");
}

#[test]
fn samples_are_tried_first_whatever_the_grammar() {
    let Some(workspace) = loose() else { return };
    workspace.write("s/spec.yaml", "title: T\nsamples: [{input: \"2\\n-70 -80\", output: -70}]");
    let found = stress_json(
        &workspace,
        &["s", "wrong.c", "--against", "brute.c", "--input", "1\nx: int(1, 9)"],
        1,
    );
    assert_eq!(
        (&found["input"], &found["iterations"], &found["minimal"]),
        (&"2\n-70 -80\n".into(), &1.into(), &false.into())
    );
}

#[test]
fn a_learned_grammar_is_saved_in_the_spec() {
    let workspace = Workspace::new();
    workspace
        .write("s/spec.yaml", SAMPLES)
        .write("j/spec.yaml", r#"{"title": "T", "samples": [{"input": "1 2", "output": "3"}]}"#);
    for name in ["s", "j"] {
        let learned =
            workspace.run(&["grammar", name, "--save", "--format", "json"]).exits(0).json();
        let saved = workspace.run(&["grammar", name, "--format", "json"]).exits(0).json();
        assert_eq!(
            (&learned["learned"], &learned["guess"], &saved["learned"]),
            (&true.into(), &true.into(), &false.into())
        );
        assert_eq!(learned["grammar"], saved["grammar"]);
        workspace.run(&["grammar", name, "--save"]).exits(2).says("has a grammar");
    }
    assert!(workspace.read("s/spec.yaml").starts_with("title: T\r\n# Mine.\r\ninput: |\r\n"));
    workspace.write("l/1.in", "1\n").write("l/1.ans", "1\n");
    workspace.run(&["grammar", "l", "--save"]).exits(2).says("needs a spec");
}

#[test]
fn constraints_and_assumptions_are_remembered() {
    let workspace = Workspace::new();
    workspace
        .write("s/spec.yaml", SAMPLES)
        .write("limits.txt", "\u{feff}1≤N≤2⋅105\r\n|Ai|≤109\r\n");
    let learn =
        |flags: &[&str]| workspace.run(&[&["grammar", "s", "--format", "json"], flags].concat());
    let size = |flags| learn(flags).exits(0).json()["grounds"]["size"].clone();
    assert_eq!([size(&["--constraints", "limits.txt"]), size(&[])], ["stated", "guessed"]);
    assert_eq!([size(&["--constraints", "limits.txt", "--remember"]), size(&[])], ["stated"; 2]);
    workspace.run(&["grammar", "s"]).exits(0).says("list(N, int(-10^9, 10^9))").says("repeat-2");

    let is_distinct =
        |flags| learn(flags).json()["narrowest"].as_str().unwrap().contains("distinct");
    let settled = [&[][..], &["--confirm", "repeat-2"], &[], &["--deny", "repeat-2"], &[]];
    assert_eq!(settled.map(is_distinct), [true, false, false, true, true]);
    workspace.run(&["grammar", "s", "--deny", "repaet-2"]).exits(2).says("is no assumption");
    workspace.run(&["grammar", "s", "--constraints", "limit.txt"]).exits(2).says("limit.txt");
}

#[test]
fn the_reference_tells_which_layout_it_reads() {
    let Some(workspace) = loose() else { return };
    // Either number may count the lines.
    let spec = "title: T\nreference: sum.c\nsamples: [{input: \"3 3\\n1\\n9\\n4\", output: 14}, {input: \"2 2\\n5\\n5\", output: 10}, {input: \"5 5\\n1\\n1\\n1\\n1\\n2\", output: 6}]";
    let sum = "int main() { int k, n, x, sum = 0; scanf(\"%d %d\", &k, &n); while (n--) { if (scanf(\"%d\", &x) != 1) return 1; sum += x; } printf(\"%d\", sum); }";
    workspace.write("s/spec.yaml", spec).write("s/sum.c", c(sum));
    let learned = workspace.run(&["grammar", "s", "--format", "json"]).exits(0).json();
    assert!(learned["grammar"].as_str().unwrap().contains("\nrepeat m:"), "{learned}");
    assert_eq!(learned["grounds"]["layout"], "confirmed");
}

#[test]
fn the_validator_settles_what_the_tests_leave_open() {
    let Some(workspace) = loose() else { return };
    let sorted = "int main() { int n, last = 0, x; scanf(\"%d\", &n); while (scanf(\"%d\", &x) == 1) { if (x < last) return 1; last = x; } }";
    let spec =
        "title: T\nsamples: [{input: \"2\\n1 8\", output: 0}, {input: \"3\\n4 4 9\", output: 0}]\n";
    workspace.write("s/spec.yaml", spec).write("s/sorted.c", c(sorted));
    assert!(!workspace.run(&["grammar", "s"]).exits(0).stdout.contains("sorted"));
    workspace.write("s/spec.yaml", format!("{spec}validator: sorted.c"));
    workspace.run(&["grammar", "s"]).exits(0).says("sorted)");
}

#[test]
fn random_tests_pass_the_validator() {
    let Some(workspace) = loose() else { return };
    let spec =
        workspace.read("p/spec.yaml").replace("random: 1", "random: 8") + "validator: legal.c\n";
    let even = "int main() { long long x, sum = 0; while (scanf(\"%lld\", &x) == 1) sum += x; return sum % 2 != 0; }";
    workspace.write("p/spec.yaml", spec).write("p/legal.c", c(even));
    workspace.run(&["verify", "p"]).exits(0).says("8 tests are legal");
    workspace.write("p/legal.c", c("int main() { puts(\"never\"); return 1; }"));
    workspace
        .run(&["show", "p", "--input", "random/1"])
        .exits(2)
        .says("none is legal")
        .says("never");
}

#[test]
fn a_wrong_answer_shows_its_case() {
    let Some(workspace) = loose() else { return };
    let sums = |start: &str| {
        c(&format!(
            "int main() {{ int t, n, x, sum = 0; scanf(\"%d\", &t); while (t--) {{ {start} scanf(\"%d\", &n); \
         while (n--) scanf(\"%d\", &x), sum += x; printf(\"%d\\n\", sum); }} }}"
        ))
    };
    workspace.write("right.c", sums("sum = 0;")).write("stale.c", sums(""));
    workspace
        .write("many/1.in", "3\n2\n1 -1\n3\n4 5 6\n4\n7 7 7 7\n")
        .write("many/1.ans", "0\n15\n28\n");
    workspace
        .run(&["judge", "many", "stale.c"])
        .exits(1)
        .says("case       3 of 3\n               4\n               7 7 7 7\n");
    let grammar = "t: int(1, 9)\nrepeat t:\n  n: int(1, 9)\n  a: list(n, int(1, 9))";
    stress(&workspace, &["stale.c", "--against", "right.c", "--input", grammar])
        .exits(1)
        .says("case       2 of 2");
}
