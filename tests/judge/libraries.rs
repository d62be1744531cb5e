//! Solutions that use their author's own libraries.

use super::{message, workspace};
use crate::harness::{Finished, have};

const USES: &str =
    "#include <mylib/all>\n#include <queue>\n#include <cstdio>\nint main() { printf(\"%d\", N); }";

#[test]
fn headers_with_no_extension_are_found_and_an_edit_is_noticed() {
    if !have("g++") {
        return;
    }
    for (solution, path) in [("library/a.cpp", None), ("a.cpp", Some("library"))] {
        let workspace = workspace();
        workspace.write(solution, USES).write("library/mylib/all", "#include \"mylib/number\"\n");
        // As `g++ queue.cpp -o queue` leaves.
        workspace.write(&solution.replace("a.cpp", "queue"), "\x7fELF\0\0{}");
        for (number, code) in [(3, 0), (4, 1)] {
            workspace.write("library/mylib/number", format!("#define N {number}\n"));
            let mut command = workspace.command(&["judge", "sum", solution]);
            command.envs(path.map(|path| ("CPLUS_INCLUDE_PATH", path)));
            Finished::of(command, "").exits(code).says(["AC", "WA"][code as usize]);
        }
    }
}

#[test]
fn a_class_gets_none_of_the_teachers_include_path() {
    let workspace = workspace();
    workspace
        .write("library/n.h", "int main(void) { puts(\"3\"); }")
        .write("class/ada.c", "#include <stdio.h>\n#include <n.h>");
    let run = |args: &[&str]| {
        let mut command = workspace.command(args);
        command.env("C_INCLUDE_PATH", "library");
        Finished::of(command, "")
    };
    run(&["judge", "sum", "class/ada.c"]).exits(0);
    run(&["grade", "sum", "class"]).says("CE");
}

#[test]
fn a_cargo_project_is_built_for_its_owner_and_never_for_a_class() {
    if !have("cargo") {
        return;
    }
    let workspace = workspace();
    // A repository stands in for a registry, so that the test needs no network.
    workspace
        .write("three/Cargo.toml", "[package]\nname = 'three'\nversion = '1.0.0'")
        .write("three/src/lib.rs", "pub const N: i32 = 3;");
    let commit = "cd three && git init -q && git add . && git -c user.name=a -c user.email=a@b.c commit -qm a";
    Finished::of(workspace.command_of("sh".as_ref(), &["-c", commit]), "").exits(0);
    let manifest = format!(
        "[package]\nname = 'abc'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\nthree = {{ git = 'file://{}' }}",
        workspace.path("three").display()
    );
    workspace.write("class/ada/Cargo.toml", manifest);
    let right = "fn main() { print!(\"{}\", three::N) }";
    workspace
        .write("class/ada/src/bin/a.rs", right)
        .write("class/ada/src/bin/b.rs", "use three::N; fn main() { oops }");
    let judge = |path: &str| {
        let mut command = workspace.command(&["judge", "sum", path, "--format", "json"]);
        command.env("CARGO_HOME", workspace.path("cargo"));
        Finished::of(command, "")
    };
    assert!(
        message(&judge("class/ada/src/bin/b.rs").exits(1).json()["results"][0]).contains("oops")
    );
    judge("class/ada/src/bin/../bin/a.rs").exits(0);
    // What needs no crate is built alone, whatever its manifest asks for.
    workspace.write(
        "alone/Cargo.toml",
        "[package]\nname = 'x'\n[dependencies]\ngone = { path = '../gone' }",
    );
    workspace.write("alone/src/main.rs", "fn main() { print!(\"3\") }");
    judge("alone/src/main.rs").exits(0);
    judge("class/ada").exits(2).says("src/bin/a.rs");
    std::fs::remove_file(workspace.path("class/ada/src/bin/b.rs")).unwrap();
    workspace.write("class/ada/src/bin/a.rs", right.replace("::N", "::N + 1"));
    judge("class/ada").exits(1).says("\"WA\"");
    assert!(
        !workspace.path("class/ada/target").exists()
            && !workspace.path("class/ada/Cargo.lock").exists()
    );
    workspace.write("class/ada/src/bin/a.rs", right);
    assert_ne!(
        workspace.run(&["grade", "sum", "class", "--format", "json"]).json()["students"][0]["total"],
        100
    );
}

#[test]
fn headers_beside_a_spec_are_found_and_its_reference_is_not() {
    let workspace = workspace();
    let main = "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }";
    workspace
        .write("library/own/.git/HEAD", "")
        .write("library/own/one.c", "#define ONE 1")
        .write("library/own/math/n.h", "#include <own/one.c>\n#define N (2 + ONE)")
        .write("library/own/math/all", "#include \"n.h\"")
        .write("library/own/math/n.yaml", "title: N\nreference: right.c\ntests: [{input: '1'}]")
        .write("library/own/math/right.c", format!("#define N 3\n{main}"))
        .write("a.c", format!("#include <own/math/all>\n{main}"))
        .write("c.c", format!("#include <own/math/n.h>\n{main}"))
        .write("b.c", "#include <own/math/right.c>");
    for (mode, solution, code, verdict) in
        [("auto", "a.c", 0, "AC"), ("auto", "b.c", 1, "CE"), ("landlock", "c.c", 0, "AC")]
    {
        let args = ["judge", "library/own/math/n.yaml", solution, "--sandbox", mode];
        let mut command = workspace.command(&args);
        command.env("CPATH", workspace.path("library"));
        Finished::of(command, "").exits(code).says(verdict);
    }
}
