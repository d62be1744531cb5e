//! One's own library, wherever it lies, and the one file that `bundle` makes with it.

use super::workspace;
use crate::harness::{Workspace, have};

/// `round/<name>` is accepted, and so is its bundle with the library gone. Gives the bundle.
#[track_caller]
fn bundled(workspace: &Workspace, name: &str) -> String {
    let (path, alone) = (format!("round/{name}"), format!("alone/{name}"));
    workspace.run(&["judge", "sum", &path]).exits(0);
    let bundle = workspace.run(&["bundle", &path, "--problem", "sum"]);
    bundle.exits(0).says("it passes 1 sample of sum");
    std::fs::remove_dir_all(workspace.path("lib")).unwrap();
    workspace.write(&alone, &bundle.stdout).run(&["judge", "sum", &alone]).exits(0);
    bundle.stdout
}

#[test]
fn headers_are_pasted_once_and_conditions_stay() {
    let workspace = workspace();
    let solution = "#include <stdio.h>\n#ifdef LOCAL\n#include \"../lib/one.h\"\n#endif\n\
        #include \"../lib/two.h\"\n#include \"../lib/./one.h\" // again\n#include \"../lib/two.h\"\n\
        /*\n#include \"../lib/unused.h\"\n*/\nint main(void) { printf(\"%d\", one() + two()); }";
    workspace.write("round/a.c", solution).write("lib/unused.h", "#error unused");
    workspace.write("lib/one.h", "\u{feff}#pragma once\r\nint one(void) { return 1; }");
    let two = "#ifndef TWO\n#define TWO\n#include \"one.h\"\nint two(void) { return 2 * one(); }\n#endif\n";
    let bundle = bundled(workspace.write("lib/two.h", two), "a.c");
    assert_eq!(bundle.matches("int two(void)").count(), 1, "{bundle}");
    assert!(!bundle.contains("#error") && !bundle.contains("pragma"), "{bundle}");
}

#[test]
fn rust_modules_are_written_in_place() {
    if !have("rustc") {
        return;
    }
    let workspace = workspace();
    let solution =
        "#[path = \"../lib/mod.rs\"]\nmod lib;\nfn main() { print!(\"{}\", lib::inner::deep::N) }";
    workspace.write("round/a.rs", solution).write("lib/mod.rs", "pub mod inner;");
    workspace.write("lib/inner.rs", "pub mod deep; // last");
    workspace.write("lib/inner/deep.rs", "pub const N: i32 = include!(\"../three.rs\");");
    bundled(workspace.write("lib/three.rs", "3"), "a.rs");
}

#[test]
fn python_modules_keep_their_own_names() {
    let workspace = workspace();
    let solution = "from __future__ import annotations\nimport sys\nsys.path.append('..')\n\
        from lib.numbers import two\nN = 1\nprint(N + two())";
    workspace.write("round/a.py", solution).write("lib/one.py", "'''a''' \"\"\"\\\\\"\"\"\nN = 1");
    workspace.write("lib/numbers.py", "from . import one\nN = 2\ndef two(): return N * one.N");
    bundled(&workspace, "a.py");
}

#[test]
fn a_class_and_a_problems_files_stay_out_of_reach() {
    let workspace = workspace();
    let uses = |path| {
        format!("#include <stdio.h>\n#include \"{path}\"\nint main(void) {{ printf(\"%d\", N); }}")
    };
    workspace.write("lib/n.h", "#define N 3").write("class/ada.c", uses("../lib/n.h"));
    workspace.run(&["judge", "sum", "class/ada.c"]).exits(0);
    workspace.run(&["grade", "sum", "class"]).says("CE");
    workspace
        .run(&["judge", "sum", "class/ada.c", "--gradescope", "results.json"])
        .exits(1)
        .says("CE");
    workspace.run(&["practice", "sum", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "class/ada.c"]).exits(1).says("sprague bundle class/ada.c");

    workspace.write("sum/n.h", "#define N 3").write("lib/answer.txt", "#define N 3");
    std::os::unix::fs::symlink("answer.txt", workspace.path("lib/link.h")).unwrap();
    for path in ["../sum/n.h", "../lib/answer.txt", "../lib/link.h"] {
        let finished = workspace.write("round/a.c", uses(path)).run(&["judge", "sum", "round/a.c"]);
        finished.exits(1).says(&format!("so not {path}"));
    }
    workspace
        .write("lib/n.h", "\n#error here")
        .run(&["judge", "sum", "class/ada.c"])
        .says("lib/n.h:2");
}

#[test]
fn a_bundle_that_is_another_program_is_not_printed() {
    let workspace = workspace();
    workspace.write("lib/n.h", "\n\nenum { N = __LINE__ };");
    let solution =
        "#include <stdio.h>\n#include \"../lib/n.h\"\nint main(void) { printf(\"%d\", N); }";
    let refused = workspace.write("round/sum.c", solution).run(&[
        "bundle",
        "round/sum.c",
        "--problem",
        "sum",
    ]);
    assert_eq!(refused.exits(2).says("not the same program").stdout, "");
    assert_eq!(
        workspace.write("a.c", "int main(void) { x }").run(&["bundle", "a.c"]).exits(1).stdout,
        ""
    );
    workspace
        .write("a.go", "")
        .run(&["bundle", "a.go"])
        .exits(2)
        .says("only C, C++, Rust and Python");
}
