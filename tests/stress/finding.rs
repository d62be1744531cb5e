//! Bugs that random inputs would not touch.

use super::{c, stress, stress_json};
use crate::harness::{Workspace, have};

fn search(files: [(&str, &str); 2], grammar: &str, more: &[&str]) -> serde_json::Value {
    let (workspace, [solution, brute]) = (Workspace::new(), files);
    workspace.write(solution.0, solution.1).write(brute.0, brute.1);
    let args = [solution.0, "--against", brute.0, "--input", grammar];
    stress_json(&workspace, &[&args, more].concat(), 1)
}

#[test]
fn a_number_or_a_word_of_the_source_is_tried() {
    if !have("gcc") {
        return;
    }
    let right = c(r#"int main() { puts("0"); }"#);
    for (test, grammar, input) in [
        ("atoi(s) == 987654", "n: int(1, 10^9)", "987654\n"),
        (r#"!!strstr(s, "pancake")"#, "s: string(int(1, 50), \"a-z\")", "pancake\n"),
    ] {
        let wrong =
            c(&format!(r#"int main() {{ char s[99]; scanf("%s", s); printf("%d\n", {test}); }}"#));
        assert_eq!(
            search([("wrong.c", &wrong), ("right.c", &right)], grammar, &[])["input"],
            input
        );
    }
}

/// One list in 7^5 has these items, and the source mentions none of them as it is.
#[test]
fn inputs_that_reach_new_code_are_varied_alike_on_any_number_of_cores() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let steps = || [5, 1, 2, 4, 1].into_iter().enumerate().map(|(at, it)| (at, it + 100));
    let in_c: String = steps().map(|(at, it)| format!("if (a[{at}] + 100 == {it}) ")).collect();
    let in_c = c(&format!(
        r#"int main() {{ volatile int a[5]; for (int i = 0; i < 5; i++) scanf("%d", a + i);
        {in_c} return puts("1"), 0; puts("0"); }}"#
    ));
    let in_python: String =
        steps().map(|(at, it)| format!("{}if a[{at}] + 100 == {it}:\n", " ".repeat(at))).collect();
    let in_python =
        format!("a = list(map(int, input().split()))\nr = 0\n{in_python}     r = 1\nprint(r)");
    let right = c(r#"int main() { puts("0"); }"#);
    let report = |wrong, jobs| {
        let more = ["--iterations", "3000", "--jobs", jobs];
        search([wrong, ("right.c", &right)], "a: list(5, int(0, 6))", &more)
    };
    let alone = report(("wrong.c", &in_c), "1");
    assert_eq!(alone["input"], "5 1 2 4 1\n");
    assert_eq!(alone, report(("wrong.c", &in_c), "3"));
    assert_eq!(report(("wrong.py", &in_python), "2")["input"], "5 1 2 4 1\n");
}

#[test]
fn a_generator_takes_arguments_and_one_that_repeats_itself_is_named() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("echo.py", "print(input())").write("wrong.py", "print(0)");
    workspace.write("gen.py", "import sys\nprint(*sys.argv[1:], sep='|')");
    for (generator, input) in
        [("gen.py 7 'a b'", "7|a b|1000000\n"), ("gen.py --seed={seed} 7", "--seed=1000000|7\n")]
    {
        let args = ["wrong.py", "--against", "echo.py", "--generator", generator];
        assert_eq!(stress_json(&workspace, &args, 1)["input"], input);
    }
    workspace.write("one input.py", "print(5)");
    let args = ["echo.py", "--against", "echo.py", "--iterations", "20", "--generator"];
    let stuck = stress(&workspace, &[&args[..], &["one input.py", "--format", "json"]].concat());
    assert_eq!(stuck.exits(0).says("the generator repeats itself").json()["distinct_inputs"], 1);
    let sound = stress(&workspace, &[&args[..], &["gen.py", "--format", "json"]].concat());
    assert_eq!((&sound.json()["distinct_inputs"], &*sound.stderr), (&20.into(), ""));
}
