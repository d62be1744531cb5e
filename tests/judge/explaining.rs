use super::{message, workspace};
use crate::harness::have;

#[test]
fn a_crash_is_named_with_its_usual_cause() {
    let cases = [
        ("gcc", "a.c", "int main(void) { return *(volatile int *)0; }", ["SIGSEGV", "usually"]),
        ("gcc", "b.c", "int main(void) { return 7; }", ["exited with status 7", "status"]),
        (
            "g++",
            "c.cpp",
            "#include <vector>\nint main() { return std::vector<int>().at(1); }",
            ["std::out_of_range", "past the end"],
        ),
        (
            "rustc",
            "d.rs",
            "fn main() { let v = vec![0]; println!(\"{}\", v[v.len() + std::env::args().count()]) }",
            ["index out of bounds", "past the end"],
        ),
        ("python3", "e.py", "def f(): f()\nf()", ["RecursionError", "too deep"]),
        (
            "javac",
            "f.java",
            "class F { public static void main(String[] a) { System.out.println(1 / a.length); } }",
            ["ArithmeticException", "of zero"],
        ),
    ];
    for (_, name, source, words) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let result = workspace().write(name, source).judge(&["sum", name]);
        assert_eq!(result["verdict"], "RTE", "{result}");
        assert!(words.iter().all(|word| message(&result).contains(word)), "{result}");
    }
}

#[test]
fn only_the_exception_that_ended_the_work_makes_it_a_matter_of_memory() {
    if !have("python3") {
        return;
    }
    let verdict =
        |source| workspace().write("a.py", source).judge(&["sum", "a.py"])["verdict"].clone();
    assert_eq!(verdict("import sys\nprint('MemoryError checked', file=sys.stderr)\n1 / 0"), "RTE");
    assert_eq!(
        verdict("import threading\nthreading.Thread(target=lambda: [0] * 10**15).start()"),
        "MLE"
    );
}

#[test]
fn debug_shows_the_line_at_fault() {
    let cases = [
        (
            "gcc",
            "a.c",
            "#include <stdlib.h>\nint main(int n, char **v) { int *a = malloc(4);\n  a[n] = 1; // here\n}",
            "heap-buffer-overflow",
        ),
        (
            "g++",
            "b.cpp",
            "#include <cstdio>\nint main(int n, char **) { int a = 2147483647;\n  printf(\"%d\", a + n); // here\n}",
            "signed integer overflow",
        ),
        (
            "rustc",
            "c.rs",
            "fn main() {\n  let n = std::env::args().count();\n  println!(\"{}\", n - 2); // here\n}",
            "subtract with overflow",
        ),
    ];
    for (_, name, source, fault) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let finished = workspace().write(name, source).run(&["judge", "sum", name, "--debug"]);
        finished.exits(1).says("RTE on sample/1").says(fault).says("line 3").says("// here");
        assert!(!finished.stdout.contains("staging"), "{}", finished.stdout);
    }
}

#[test]
fn debug_checks_every_test_with_local_defined_and_shows_standard_error() {
    let workspace = workspace();
    let samples = "[{input: 1, output: 1}, {input: 2, output: 2}]";
    workspace.write("p/spec.yaml", format!("title: P\nlimits: {{time: 9s}}\ntests: {samples}"));
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
        int n, *a = malloc(8); scanf(\"%d\", &n);\n#ifdef LOCAL\nfprintf(stderr, \"read %d\\n\", n);\n\
        #endif\na[n] = n; printf(\"%d\\n\", n); }";
    let finished = workspace.write("src/a.c", source).run(&["judge", "p", "src/a.c", "--debug"]);
    finished.exits(1).says("read 1").says("read 2").says("RTE on test/2").says("src/a.c:8");
    workspace.write("local.c", "#ifdef LOCAL\n#error only here\n#endif\nint main(void) {}");
    workspace.run(&["judge", "p", "local.c", "--debug"]).exits(2).says("only here");
}

#[test]
fn a_message_names_the_path_as_it_was_given_to_its_owner_alone() {
    let workspace = workspace();
    workspace.write("src/a.c", "#include \"a.h\"\nint main(void) { return x; }");
    workspace.write("src/a.h", "int f(void) { return y; }");
    workspace.run(&["judge", "sum", "src/a.c"]).exits(1).says("src/a.c:2:").says("src/a.h:1:");
    workspace.run(&["judge", "sum", "src/a.c", "--gradescope", "results.json"]).exits(1);
    let results = workspace.read("results.json");
    assert!(results.contains("a.c:") && !results.contains("src/"), "{results}");
}

#[test]
fn a_long_traceback_is_folded() {
    if !have("python3") {
        return;
    }
    let workspace = workspace();
    workspace.write("src/a.py", "def f(): g()\ndef g(): f()\nf()");
    for command in ["judge", "run"] {
        let finished = workspace.run(&[command, "sum", "src/a.py", "--test", "sample/1"]);
        finished.exits(1).says("more calls").says("File \"src/a.py\", line 3");
        assert!(finished.stdout.lines().count() < 50, "{}", finished.stdout);
    }
}

#[test]
fn a_file_that_a_solution_opens_is_named_only_where_it_is_the_cause() {
    let workspace = workspace();
    let judge = |start: &str| {
        workspace.write("a.c", super::SUM_C.replace("{ long", &format!("{{\n{start}\nlong")));
        workspace.run(&["judge", "sum", "a.c"]).exits(1).stdout.clone()
    };
    let said = judge(r#"freopen("output.txt", "w", stdout);"#);
    assert!(said.contains("it opens output.txt"), "{said}");
    let said = judge(r#"if (!freopen("input.txt", "r", stdin)) return *(volatile int *)0;"#);
    assert!(said.contains("it opens input.txt") && !said.contains("usually"), "{said}");
    let said =
        judge(r#"if (fopen("input.txt", "r")) freopen("input.txt", "r", stdin); puts("0");"#);
    assert!(!said.contains("it opens"), "{said}");
}

#[test]
fn a_solution_that_prints_nothing_is_told_of_the_standard_streams() {
    let workspace = workspace();
    workspace.write("a.c", "int main(void) {}");
    workspace.run(&["judge", "sum", "a.c"]).exits(1).says("writes standard output");
    assert!(
        !workspace.run(&["judge", "sum", "echo.c"]).exits(1).stdout.contains("standard output")
    );
}

#[test]
fn debug_shows_all_of_the_sanitizers_message_after_much_other_output() {
    if !have("g++") {
        return;
    }
    let source = "#include <cstdio>\n#include <map>\n#include <string>\nint main() {\n\
        for (int i = 0; i < 9999; i++) fprintf(stderr, \"step %d\\n\", i);\n\
        std::map<std::string, int> m; int &n = m[\"a\"]; m.clear();\nreturn n; // here\n}";
    let finished = workspace().write("a.cpp", source).run(&["judge", "sum", "a.cpp", "--debug"]);
    for part in ["heap-use-after-free", "freed by", "previously allocated by", "SUMMARY", "// here"]
    {
        finished.says(part);
    }
    assert!(!finished.stdout.contains("step 9998") && !finished.stdout.contains("Shadow"));
}
