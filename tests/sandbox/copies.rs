//! Copies of a solution that talk with a manager share nothing else.

use crate::sandbox::fixture::{Fixture, confined, in_mode};

/// Tells the second copy where the first one's pipes are, which no real manager would.
const MANAGER: &str = r#"import os, sys
ends = [(open(sys.argv[at]), open(sys.argv[at + 1], "w")) for at in (4, 6)]
def ask(copy, line):
    print(line, file=ends[copy][1], flush=True)
    return ends[copy][0].readline().strip()
way, folder = open(sys.argv[1]).read().strip(), os.path.dirname(sys.argv[4])
ask(0, f"{way} {folder}")
said = ask(1, f"{way} {folder}")
print(file=ends[0][1], flush=True)
sys.exit(42 if said == "apart" else 43)
"#;

const SOLUTION: &str = r#"import fcntl, os, sys
way, folder = input().split()
library, is_first = open(os.__file__), sys.argv[1] == "0"
try:
    if way == "pipe":
        os.open(folder + "/to-solution", os.O_WRONLY | os.O_NONBLOCK)
    elif way == "file":
        open(folder + "/note", "w" if is_first else "r")
    else:
        try:
            fcntl.flock(library, fcntl.LOCK_EX | fcntl.LOCK_NB)
            raise FileNotFoundError
        except BlockingIOError:
            pass
    print("together", flush=True)
except OSError:
    print("apart", flush=True)
if is_first:
    input()
"#;

fn verdicts_are(fixture: &Fixture, verdict: &str) {
    let spec = "title: T\nchecker: {manager: manage.py}\ncopies: 2\ntests: [{input: pipe}, {input: file}, {input: lock}]";
    fixture.write("problem/spec.yaml", spec);
    fixture.write("problem/manage.py", MANAGER);
    fixture.write("copy.py", SOLUTION);
    fixture.judge("copy.py").are(&[verdict; 3]);
}

#[test]
fn no_pipe_file_or_lock_joins_two_copies() {
    confined().iter().for_each(|fixture| verdicts_are(fixture, "AC"));
    verdicts_are(&in_mode("none")[0], "WA");
}
