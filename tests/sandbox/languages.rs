//! Real runtimes, whose stacks, heaps and threads are what sandboxes most often get wrong.
//!
//! Each program recurses as deep as its first number, then fills as many MiB as its second.

use serde_json::json;

use super::fixture;

fn behaves(tool: &str, language: &str, program: &'static str, depth: u32) {
    for fixture in fixture::confined().into_iter().filter(|fixture| fixture.has(tool)) {
        let inputs = [format!("{depth} 1"), "1 100".to_owned(), "1 600".to_owned()];
        fixture.problem(json!({"memory": "256MiB", "time": "20s"}), &inputs, "done");
        let command = fixture.judging(&[], &[fixture.program(program), "--lang", language]);
        fixture.judged(command).are(&["AC", "AC", "MLE"]);
    }
}

#[test]
fn cpp() {
    behaves("g++", "cpp", "deep.cpp", 1_000_000);
}

#[test]
fn rust() {
    behaves("rustc", "rust", "deep.rs", 1_000_000);
}

#[test]
fn java() {
    behaves("javac", "java", "Deep.java", 1_000_000);
}

#[test]
fn python() {
    behaves("python3", "python", "deep.py", 1_000_000);
}

#[test]
fn pypy() {
    behaves("pypy3", "pypy", "deep.py", 100_000);
}

#[test]
fn javascript() {
    behaves("node", "javascript", "deep.js", 1_000_000);
}

#[test]
fn typescript() {
    behaves("tsc", "typescript", "deep.ts", 1_000_000);
}

#[test]
fn typescript_ignores_the_settings_in_the_home_folder() {
    for fixture in fixture::confined().into_iter().filter(|fixture| fixture.has("tsc")) {
        fixture.write("home/tsconfig.json", "{}");
        fixture.write("home/package.json", r#"{"type": "module"}"#);
        fixture.problem(json!({}), &["1 1"], "done").judge(fixture.program("deep.ts")).is("AC");
    }
}

#[test]
fn csharp() {
    behaves("mcs", "csharp", "Deep.cs", 1_000_000);
}

#[test]
fn go() {
    behaves("go", "go", "deep.go", 1_000_000);
}

#[test]
fn an_allocation_that_the_runtime_refuses_is_mle() {
    let programs = [
        (
            "g++",
            "a.cpp",
            "#include <vector>\nint main(int n, char **) { std::vector<char> v; v.reserve(long(n) << 60); return v.data()[0]; }",
        ),
        ("python3", "a.py", "print(len(bytes(1 << 60)))"),
    ];
    for fixture in fixture::confined() {
        fixture.problem(json!({}), &["1"], "done");
        for (_, name, source) in programs.into_iter().filter(|(tool, ..)| fixture.has(tool)) {
            fixture.write(name, source);
            fixture.judge(name).is("MLE");
        }
    }
}

#[test]
fn python_can_start_processes_in_every_way_and_copy_files() {
    let source = "import multiprocessing, os, shutil\n\
        if __name__ == '__main__':\n\
        \x20   context = multiprocessing.get_context(input())\n\
        \x20   open('a', 'w').write('4'); os.utime('a', (7, 7)); shutil.copy2('a', 'b')\n\
        \x20   parts = context.Manager().list([int(open('b').read()), context.Value('i', 2).value])\n\
        \x20   print(sum(context.Pool(2).map(abs, parts)) + int(os.stat('b').st_mtime))";
    for fixture in fixture::confined().into_iter().filter(|fixture| fixture.has("python3")) {
        fixture.write("pool.py", source);
        fixture
            .problem(json!({"time": "20s"}), &["fork", "spawn", "forkserver"], "13")
            .judge("pool.py")
            .is("AC");
    }
}
