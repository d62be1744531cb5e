//! No speed-up may change a verdict: each awkward program is held against the plain command.
//! Kept hashes are in `caching.rs`.

use crate::harness::{Finished, Workspace, have};

/// What `plain` makes of `name` is the answer that the judge must accept.
#[track_caller]
fn agrees(workspace: &Workspace, name: &str, source: &str, plain: &str) {
    workspace.write(name, source);
    let finished = Finished::of(workspace.command_of("sh".as_ref(), &["-c", plain]), "1\n");
    assert!(!finished.exits(0).stdout.is_empty());
    workspace.write("p/1.in", "1\n").write("p/1.ans", finished.stdout);
    workspace.run(&["judge", "p", name]).exits(0);
}

#[test]
fn the_precompiled_header_and_gold() {
    if !have("g++") {
        return;
    }
    let all = "#include <bits/stdc++.h>\n";
    let main = "int main() { std::cout << N; }";
    let plain = "g++ -std=gnu++20 -I. a.cpp -o plain && ./plain";
    for rest in [
        format!("{all}#include <ext/pb_ds/assoc_container.hpp>\n#include \"again.h\"\n{main}"),
        // C++23 has this name too.
        format!("using namespace std; int expected = 4;\n#define N expected\n{main}"),
        format!("__attribute__((target_clones(\"default\", \"avx2\"))) int f() {{ return 5; }}\n#define N f()\n{main}").replace(if cfg!(target_arch = "x86_64") { "\0" } else { "avx2" }, "sve"),
    ] {
        let workspace = Workspace::new();
        agrees(workspace.write("again.h", format!("{all}#define N 3")), "a.cpp", &format!("{all}{rest}"), plain);
    }
    let workspace = Workspace::new();
    workspace.write("bits/stdc++.h", "#include <iostream>\n#define N 7");
    agrees(&workspace, "a.cpp", &format!("{all}{main}"), plain);
}

#[test]
fn static_linking() {
    let own_allocator = "#include <stdio.h>\n#include <stdlib.h>\nvoid free(void *p) {}\nint main(void) { printf(\"%d\", *(int *)calloc(1, 4)); }";
    let library_names = "int printf(const char *, ...); int read[3], time = 4, index = 2, y1 = 1;\nint main(void) { char c = -1; printf(\"%d\", read[0] + time + index + y1 + c); }";
    for source in [own_allocator, library_names] {
        agrees(&Workspace::new(), "a.c", source, "gcc -w -fsigned-char a.c -o plain && ./plain");
    }
}

#[test]
fn pythons_start() {
    if !have("python3") {
        return;
    }
    for source in [
        "def deep(n):\n    try: return deep(n + 1)\n    except RecursionError: return n\nprint(deep(0) >= 998)",
        "'doc'\nimport sys\nprint(__name__, __doc__, len(sys.argv), [name for name in dir() if name[0] != '_'])",
        "# coding: latin-1\nimport atexit, pickle\nclass A: pass\natexit.register(print, len('é'), type(pickle.loads(pickle.dumps(A()))))\nquit()",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.1), print(input()))).start()",
    ] {
        agrees(&Workspace::new(), "a.py", source, "python3 a.py");
    }
}

#[test]
fn the_hooks_of_installed_packages_do_not_run() {
    if !have("python3") {
        return;
    }
    let workspace = super::workspace();
    let script = "python3 -m venv --without-pip venv && cd venv/lib/*/site-packages && echo 'N = 3' > own.py && echo 'import sys; sys.hooked = 1' > hook.pth && echo 'sched:scheduler' > other.start";
    Finished::of(workspace.command_of("sh".as_ref(), &["-c", script]), "").exits(0);
    workspace.write(
        "a.py",
        "import sys, own\nprint(own.N + hasattr(sys, 'hooked') + ('sched' in sys.modules))",
    );
    let mut command = workspace.command(&["judge", "sum", "a.py"]);
    command.env(
        "PATH",
        format!("{}:{}", workspace.path("venv/bin").display(), std::env::var("PATH").unwrap()),
    );
    Finished::of(command, "").exits(0);
}
