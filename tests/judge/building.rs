use std::os::unix::fs::PermissionsExt;

use super::{SUM_C, message, workspace};
use crate::harness::{Finished, Workspace, have};

fn script(workspace: &Workspace, name: &str, body: &str) {
    workspace.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(workspace.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn with_tools(workspace: &Workspace, args: &[&str]) -> Finished {
    let mut command = workspace.command(args);
    command.env(
        "PATH",
        format!("{}:{}", workspace.path("tools").display(), std::env::var("PATH").unwrap()),
    );
    Finished::of(command, "")
}

#[test]
fn java_runs_whatever_its_class_is_called() {
    if !have("javac") {
        return;
    }
    let workspace = workspace();
    let main = "public static void main(String[] a) { System.out.println(3); }";
    workspace.write("a.java", format!("class GFG {{ {main} }}"));
    workspace
        .write("b.java", format!("package p.q; class Aid {{}} public class Other {{ {main} }}"));
    // The compiler takes an escape anywhere, and the grammar only in a string.
    workspace.write("c.java", format!(r"public class Odd {{ int a \u003d 1; {main} }}"));
    workspace.run(&["judge", "sum", "a.java", "b.java", "c.java"]).exits(0);
}

#[test]
fn odd_paths_never_meet_a_shell() {
    let workspace = workspace();
    let names = ["my földer/l'été $(touch x);.c", "-o.c", "my földer/1st try.rs"];
    workspace.write(names[0], SUM_C).write(names[1], format!("{SUM_C}\n"));
    workspace.write(names[2], "fn main() { println!(\"3\") }");
    workspace.run(&[&["judge", "sum", "--"], &names[..]].concat()).exits(0);
    assert!(!workspace.path("x").exists());
}

#[test]
fn a_file_may_share_its_name_with_a_library_module() {
    if have("python3") {
        workspace()
            .write("heapq.py", "import heapq\nprint(heapq.nsmallest(1, [3])[0])")
            .run(&["judge", "sum", "heapq.py"])
            .exits(0);
    }
}

#[test]
fn a_change_to_the_source_a_header_or_the_flags_rebuilds() {
    let workspace = workspace();
    let verdict = || workspace.judge(&["sum", "a.c"])["verdict"].clone();
    let source = "#include <stdio.h>\n#include \"lib/outer.h\"\nint main(void) { printf(\"%d\", N + EXTRA); }";
    let outer = "#include \"inner.h\"\n#ifndef EXTRA\n#define EXTRA 0\n#endif";
    workspace.write("a.c", source).write("lib/outer.h", outer).write("lib/inner.h", "#define N 3");
    assert_eq!(verdict(), "AC");
    workspace.write("lib/inner.h", "#define N 2");
    assert_eq!(verdict(), "WA");
    workspace.write(
        "../config/sprague/languages.yaml",
        "c: {build: 'gcc -DEXTRA=1 -o program {sources}'}",
    );
    assert_eq!(verdict(), "AC");
    workspace.write("a.c", source.replace("N + EXTRA", "N - EXTRA"));
    assert_eq!(verdict(), "WA");
}

#[test]
fn a_new_compiler_behind_the_same_name_rebuilds() {
    let workspace = workspace();
    let gcc = which::which("gcc").unwrap();
    workspace.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }");
    for (version, code) in [(3, 0), (4, 1)] {
        script(&workspace, "tools/gcc", &format!("exec {} -DN={version} \"$@\"", gcc.display()));
        with_tools(&workspace, &["judge", "sum", "a.c"]).exits(code);
    }
}

#[test]
fn another_solution_or_an_answer_is_no_header() {
    let workspace = workspace();
    workspace.write("1.ans", "3").write("a.c", "#include \"sum.c\"");
    workspace.write(
        "b.c",
        "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"n.h\"\n); }",
    );
    std::os::unix::fs::symlink("1.ans", workspace.path("n.h")).unwrap();
    for name in ["a.c", "b.c"] {
        assert_eq!(workspace.judge(&["sum", name])["verdict"], "CE");
    }
}

#[test]
fn a_folder_is_one_program() {
    let workspace = workspace();
    workspace.write(
        "all/main.c",
        "#include <stdio.h>\nint three(void);\nint main(void) { printf(\"%d\", three()); }",
    );
    workspace
        .write("all/three.c", "int three(void) { return 3; }")
        .run(&["judge", "sum", "all"])
        .exits(0);
}

#[test]
fn a_folder_starts_from_the_file_that_no_other_imports_or_is_refused() {
    if !have("python3") {
        return;
    }
    let workspace = workspace();
    workspace.write("f/aid.py", "N = 3").write("f/solve.py", "import aid\nprint(aid.N)");
    workspace.run(&["judge", "sum", "f"]).exits(0);
    workspace.write("f/pkg/index.py", "def f(): 0");
    workspace.write("f/aid.py", "from pkg.index import f as solve\nN, _ = 3, solve");
    workspace.run(&["judge", "sum", "f"]).exits(0);
    workspace.write("f/test_solve.py", "import solve").run(&["judge", "sum", "f"]).exits(2);
    workspace.write("f/brute.py", "print(4)");
    workspace
        .run(&["judge", "sum", "f"])
        .exits(2)
        .says("from brute.py or from test_solve.py")
        .says("main.py");
    workspace.write("f/main.py", "import solve").write("f/lib/main.py", "print(4)");
    workspace.run(&["judge", "sum", "f"]).exits(0);
}

#[test]
fn imports_show_where_a_folder_starts_in_other_languages() {
    let cases = [
        ("node", "z.js", "console.log(require('./lib').n)", "lib/index.js", "exports.n = 3"),
        ("tsc", "z.ts", "import {\nn } from './a';\nconsole.log(n)", "a.ts", "export const n = 3"),
        (
            "rustc",
            "z.rs",
            "mod a;\nfn main() { a::f() }",
            "a/mod.rs",
            "pub fn f() { print!(\"3\") }",
        ),
    ];
    for (_, entry, starts, module, helps) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let workspace = workspace();
        workspace.write(&format!("f/{entry}"), starts).write(&format!("f/{module}"), helps);
        workspace.run(&["judge", "sum", "f"]).exits(0);
    }
}

#[test]
fn a_file_that_is_withheld_is_named_only_where_it_is_the_cause() {
    let workspace = workspace();
    workspace.write("in/time", "").write("in/a.c", "#include \"time\"");
    assert!(message(&workspace.judge(&["sum", "in/a.c"])).contains("so not time"));
    workspace.write("in/b.c", "#if 0\n#include <time>\n#endif\ntime");
    assert!(!message(&workspace.judge(&["sum", "in/b.c"])).contains("so not"));
}

#[test]
fn a_shim_is_asked_once_and_never_runs_a_test() {
    if !have("python3") {
        return;
    }
    let workspace = workspace();
    let (python, log) = (which::which("python3").unwrap(), workspace.path("calls"));
    script(
        &workspace,
        "tools/python3",
        &format!("echo >> {}\nexec {} \"$@\"", log.display(), python.display()),
    );
    workspace.write(
        "sum/spec.yaml",
        "title: T\nsamples: [{input: 1, output: 1}, {input: 2, output: 2}]",
    );
    workspace.write("a.py", "print(input())");
    with_tools(&workspace, &["judge", "sum", "a.py"]).exits(0);
    assert_eq!(workspace.read("calls"), "\n");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_a_compile_error() {
    let workspace = workspace();
    let mut command = workspace.write("a.go", "package main").command(&["judge", "sum", "a.go"]);
    command.env("PATH", workspace.path("nowhere"));
    Finished::of(command, "").exits(2).says("`go` is not on PATH").says("apt install golang-go");
    for name in ["tools/gcc", "tools/cc"] {
        script(&workspace, name, "echo cannot find cc1 >&2; exit 1");
    }
    with_tools(&workspace, &["judge", "sum", "sum.c"]).exits(2).says("cannot find cc1");
}

#[test]
fn a_syntax_error_is_a_compile_error_with_its_line() {
    let cases = [
        ("python3", "bad one.py", "print(3)\nif 1 = = 1: pass\n", "bad one.py\", line 2"),
        ("node", "bad.js", "console.log(3);\nlet = = 1;\n", "bad.js:2"),
        ("node", "module.js", "import fs from 'fs';\nlet = = 1;\n", "module.js:2"),
        ("tsc", "bad.ts", "console.log(3);\nlet x: = 1;\n", "bad.ts(2,"),
        ("gcc", "bad.c", "int main(void) {\nreturn x; }\n", "bad.c:2:"),
    ];
    for (_, name, source, place) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let result = workspace().write(name, source).judge(&["sum", name]);
        assert_eq!(result["verdict"], "CE", "{name}");
        assert!(message(&result).contains(place), "{result}");
        assert_eq!(super::verdicts(&result), ["SKIP"]);
    }
}

#[test]
fn the_precompiled_header_changes_no_meaning() {
    if !have("g++") {
        return;
    }
    let workspace = workspace();
    let rest = "#include <bits/stdc++.h>\nint main() { int n = 3; assert(--n); std::cout << n; }";
    workspace.write("plain.cpp", rest).write("quiet.cpp", format!("#define NDEBUG\n{rest}"));
    assert_eq!(workspace.judge(&["sum", "plain.cpp"])["verdict"], "WA");
    assert_eq!(workspace.judge(&["sum", "quiet.cpp"])["verdict"], "AC");
}
