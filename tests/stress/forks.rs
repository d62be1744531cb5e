//! Python programs run in forks, and that changes no result.

use super::stress_json;
use crate::harness::{Workspace, have};

const RIGHT: &str = "print(2 * int(input()))";

fn search(solution: &str, brute: &str, more: &[&str], code: i32) -> serde_json::Value {
    let workspace = Workspace::new();
    workspace.write("mine.py", solution).write("brute.py", brute);
    workspace.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 50 + 1)");
    let args = [
        "mine.py",
        "--against",
        "brute.py",
        "--input",
        "n: int(1, 99)",
        "--iterations",
        "16",
        "--jobs",
        "1",
    ];
    stress_json(&workspace, &[&args, more].concat(), code)
}

#[test]
fn nothing_carries_from_one_input_to_the_next() {
    if !have("python3") {
        return;
    }
    for leak in [
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(2 * int(input()) * math.runs)",
        "import os\nseen = os.path.exists('seen')\nopen('seen', 'w')\nprint(2 * int(input()) + seen)",
    ] {
        assert_eq!(search(leak, RIGHT, &[], 0)["iterations"], 16);
    }
    // With what an earlier run left, this one would be right.
    let saved = "import os\nn = int(input())\nprint(2 * n if os.path.exists('seen') or n < 7 else 0)\nopen('seen', 'w')";
    assert_eq!(search(saved, RIGHT, &["--generator", "gen.py"], 1)["input"], "7\n");
}

#[test]
fn limits_hold() {
    if !have("python3") {
        return;
    }
    let limits = ["--time-limit", "300ms", "--memory-limit", "64MiB"];
    for (fault, verdict) in
        [("while True: pass", "TLE"), ("big = b'x' * (100 << 20)", "MLE"), ("exit(3)", "RTE")]
    {
        let solution = format!("n = int(input())\nprint(2 * n)\nif n > 2:\n    {fault}");
        let found = search(&solution, RIGHT, &limits, 1);
        assert_eq!((&found["verdict"], &found["input"]), (&verdict.into(), &"3\n".into()));
    }
}

#[test]
fn a_failure_that_forking_causes_blames_nobody() {
    if !have("python3") {
        return;
    }
    let wrong_in_forks = "import sys\nprint(2 * int(input()) + any('sprague-forks' in word for word in sys.orig_argv))";
    search(wrong_in_forks, RIGHT, &[], 0);
    search(RIGHT, wrong_in_forks, &[], 0);
    // This one passes only if forks are what ran.
    let right_in_forks = "import sys\nprint(2 * int(input()) + all('sprague-forks' not in word for word in sys.orig_argv))";
    search(right_in_forks, RIGHT, &[], 0);
}

#[test]
fn a_fork_prints_all_that_a_fresh_process_would() {
    if !have("python3") {
        return;
    }
    // Without its last words, this would pass in a fork.
    for last_words in [
        "out = open(1, 'w', closefd=False)\nout.write('more')",
        "import atexit\natexit.register(print, 'more')",
        "import threading\nthreading.Timer(0.01, print, ['more']).start()",
    ] {
        assert_eq!(search(&format!("{RIGHT}\n{last_words}"), RIGHT, &[], 1)["verdict"], "WA");
    }
}

#[test]
fn forks_do_not_share_one_seed() {
    if !have("python3") {
        return;
    }
    // One seed makes every fork right, half of the time. Sixty seeds all but never do.
    for coin in ["hash('a') % 2", "([*{'a', 'b'}] == ['a', 'b'])", "random.getrandbits(1)"] {
        search(&format!("import random\nprint(2 * int(input()) + {coin})"), RIGHT, &[], 1);
    }
}

#[test]
fn a_set_in_a_function_or_a_module_gets_many_seeds() {
    if !have("python3") {
        return;
    }
    let twice = "def twice(x): return 2 * x + (next(iter({str(i) for i in range(5)})) == '3')";
    let workspace = Workspace::new();
    workspace.write("mine/main.py", "from parts.helper import twice\nprint(twice(int(input())))");
    workspace.write("mine/parts/helper.py", twice).write("brute.py", RIGHT);
    workspace.write("twice.py", twice).write("right.py", "def twice(x): return 2 * x");
    let spec = "title: P\nfunction: 'twice(x: int) -> int'\ninput: 'x: int(1, 9999)'\n\
        samples: [{input: '1', output: '2'}]";
    workspace.write("p/spec.yaml", spec);
    let limits = ["--iterations", "200", "--jobs", "1"];
    for args in [
        &["mine", "--against", "brute.py", "--input", "n: int(1, 9999)"][..],
        &["./p", "twice.py", "--against", "right.py"],
    ] {
        stress_json(&workspace, &[args, &limits].concat(), 1);
    }
}
