//! A thread that dies of an uncaught failure, in a program that still exits with 0.

use super::{message, workspace};
use crate::harness::have;

const PYTHON: &str =
    "import threading\ndef main(): print([][0])\nthreading.Thread(target=main).start()";

#[test]
fn it_is_a_run_time_error() {
    let java = "class A { public static void main(String[] a) {
        new Thread(null, () -> System.out.println(a[0]), \"\", 1 << 26).start(); } }";
    let rust = "fn main() { let _ = std::thread::spawn(|| Vec::<u8>::new()[0]).join(); }";
    let among_much_else = "import sys, threading\ndef main(): print([][0])\n\
        print('.' * 99999, file=sys.stderr)\nt = threading.Thread(target=main)\nt.start(), t.join()\n\
        print('.' * 99999, file=sys.stderr)";
    let process = "import multiprocessing\ndef main(): print([][0])\n\
        if __name__ == '__main__': multiprocessing.Process(target=main, name='main').start()";
    let spawned = process.replace(".Process", ".get_context('spawn').Process");
    let cases = [
        ("python3", "c.py", process, "IndexError"),
        ("python3", "d.py", &spawned, "IndexError"),
        ("python3", "a.py", PYTHON, "IndexError"),
        ("python3", "b.py", among_much_else, "in a thread"),
        ("pypy3", "a.pypy", PYTHON, "IndexError"),
        ("javac", "A.java", java, "OutOfBounds"),
        ("rustc", "a.rs", rust, "out of bounds"),
    ];
    for (_, name, source, cause) in cases.into_iter().filter(|(tool, ..)| have(tool)) {
        let result = workspace().write(name, source).judge(&["sum", name]);
        assert!(result["verdict"] == "RTE" && message(&result).contains(cause), "{result}");
    }
}

#[test]
fn a_right_output_stands_and_words_alone_are_no_crash() {
    if !have("python3") {
        return;
    }
    let words = "import sys\nprint('Exception in thread Thread-1:', file=sys.stderr)";
    for (source, output, verdict) in [(PYTHON, 3, "AC"), (words, 3, "AC"), (words, 4, "WA")] {
        let source = format!("print({output})\n{source}");
        assert_eq!(workspace().write("a.py", source).judge(&["sum", "a.py"])["verdict"], verdict);
    }
}

#[test]
fn such_a_reference_gives_no_answer_and_such_a_run_does_not_end_well() {
    if !have("python3") {
        return;
    }
    let workspace = workspace();
    workspace.write("p/spec.yaml", "title: P\nreference: a.py\ntests: [{input: 1 2}]");
    workspace.write("p/a.py", PYTHON);
    workspace.run(&["judge", "./p", "sum.c"]).exits(2).says("a.py crashed in a thread");
    workspace.run(&["run", "p/a.py"]).exits(1).says("crashed in a thread");
}
