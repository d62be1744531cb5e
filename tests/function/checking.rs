//! What is said of a wrong function, and of a broken problem.

use serde_json::json;

use super::languages::PYTHON;
use super::{judged, problem, problem_with};
use crate::harness::{Workspace, have};

#[test]
fn faults_are_explained() {
    if !have("python3") {
        return;
    }
    let workspace = problem("half(n: int) -> double[]", &[("3", "[1.5, 0]")]);
    judged(&workspace, &PYTHON, "def half(n): return [n / 2, 1e-7]", "AC");
    for (source, verdict, message) in [
        ("def half(n): return [n // 2, 0]", "WA", "result[0]: expected 1.5, got 1"),
        ("def half(n): print([1.5, 0])", "WA", "expected list[double], got null"),
        ("print([1.5, 0])", "CE", "must define the function `half`"),
    ] {
        let result = judged(&workspace, &PYTHON, source, verdict).to_string();
        assert!(result.contains(message), "{result}");
    }
    let crash = judged(&workspace, &PYTHON, "def half(n): return 1 / 0", "RTE");
    let trace = crash["tests"][0]["evidence"]["stderr"].as_str().unwrap();
    assert!(trace.contains("line 1, in half") && trace.matches("File ").count() == 1, "{trace}");
}

#[test]
fn a_broken_problem_is_refused() {
    let judge = |workspace: Workspace| {
        workspace.write("a.py", "def f(n): return n").run(&["judge", "p", "a.py"])
    };
    judge(problem("f(n: integer) -> int", &[("1", "1")])).exits(2).says("unknown type `integer`");
    judge(problem("f(n: int) -> int", &[("[1]", "1")])).exits(2).says("n: expected int");
    judge(problem("f(n: int) -> int", &[("1", "one")])).exits(2).says("result: expected int");
    let unordered = |signature, checker| {
        judge(problem_with(json!({"function": signature, "checker": checker}), &[("1", "[1]")]))
    };
    unordered("f(n: int) -> int", json!("unordered")).exits(2).says("not a list");
    unordered("f(n: int) -> int[]", json!({"unordered": 2})).exits(2).says("use at most 1");
    judge(problem("f(n: int) -> int", &[("m = 1", "1")])).exits(2).says("has no parameter `m`");
}

#[test]
fn wrong_nodes_are_explained() {
    if !have("python3") {
        return;
    }
    let ring = "def f(head): head.next.next = head; return head";
    let workspace = problem("f(head: ListNode) -> ListNode", &[("[1,2]", "[2,1]")]);
    for (source, message) in [
        ("def f(head): return head", "result: expected [2,1], got [1,2]"),
        ("def f(head): return [2, 1]", "result: expected ListNode, got \"a list\""),
        (ring, "result: the list has a cycle: a `next` leads to an earlier node"),
    ] {
        assert_eq!(judged(&workspace, &PYTHON, source, "WA")["message"], message);
    }

    let spec = json!({"function": "f(head: ListNode) -> ListNode", "checker": {"program": "c.py"}});
    let workspace = problem_with(spec, &[("[1,2]", "[2,1]")]);
    workspace.write("p/c.py", "exit(42 if sum(eval(input())) == 3 else 43)");
    judged(&workspace, &PYTHON, "def f(head): return head", "AC");
    assert!(judged(&workspace, &PYTHON, ring, "WA").to_string().contains("has a cycle"));
}

#[test]
fn a_class_must_have_each_method() {
    if have("python3") {
        let workspace = problem("class A\nget() -> int", &[("[\"A\"]\n[[]]", "[null]")]);
        let result = judged(&workspace, &PYTHON, "class A: pass", "CE").to_string();
        assert!(result.contains("must define the method `get`"), "{result}");
    }
}

#[test]
fn an_example_may_be_pasted_in_a_file_a_generator_or_a_run() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let spec = "title: T\nfunction: 'find(nums: int[], target: int) -> int'\ntests: [{files: '*.in'}, {generator: g.py}]\nreference: r.py";
    let source = "def find(nums, target): return nums.index(target)";
    workspace.write("p/g.py", "print('nums = [1], target = 1')").write("p/r.py", source);
    workspace.write("p/spec.yaml", spec).write("p/1.ans", "2");
    workspace.write("p/1.in", "\u{feff}Input: nums = [4,\r\n 5, 6], target = 6\r\n");
    judged(&workspace, &PYTHON, source, "AC");
    let run = workspace.command(&["run", "p", "my answer.py", "--format", "json"]);
    let ran = crate::harness::Finished::of(run, "target = 7, nums = [1,7]");
    assert_eq!(ran.exits(0).json()["result"]["output"], "1\n");
}

#[test]
fn a_list_or_lines_may_be_in_any_order() {
    if !have("python3") {
        return;
    }
    let pairs = |checker| {
        let spec = json!({"function": "f() -> int[][]", "checker": checker});
        problem_with(spec, &[("", "[[1,2],[3,4]]")])
    };
    judged(&pairs(json!("unordered")), &PYTHON, "def f(): return [[3, 4], [1, 2]]", "AC");
    judged(&pairs(json!("unordered")), &PYTHON, "def f(): return [[3, 4], [2, 1]]", "WA");
    judged(&pairs(json!({"unordered": 2})), &PYTHON, "def f(): return [[3, 4], [2, 1]]", "AC");

    let workspace = problem_with(json!({"checker": "unordered"}), &[("1", "a b\nc\nc")]);
    let sources = [
        ("AC", r"print('C\n\nc\na  b')"),
        ("WA", r"print('a b\nc')"),
        ("WA", r"print('c\nc\nb a')"),
    ];
    for (folder, form) in [("legacy", "legacy"), ("current", "2025-09")] {
        workspace.run(&["export", "p", folder, "--form", form]).exits(0);
    }
    for (verdict, source) in sources {
        for problem in ["p", "legacy", "current"] {
            let result =
                workspace.write("a.py", source).judge(&[problem, "a.py", "--time-limit", "5s"]);
            assert_eq!(result["verdict"], verdict, "{problem}: {result:#}");
        }
    }
}

#[test]
fn a_bare_function_is_pointed_to_the_problem_that_takes_one() {
    if !have("python3") || !have("gcc") {
        return;
    }
    let workspace = problem_with(json!({}), &[("4", "2")]);
    let halves = "title: T\nfunction: 'halfOf(n: int) -> int'\nsamples: [{input: 4, output: 2}]";
    workspace.write("problems/halves/spec.yaml", halves);
    for (problem, file, source, meant) in [
        (
            "nim",
            "a.py",
            "class Solution:\n  def canWinNim(self, n): return n % 4 > 0",
            "nim-function",
        ),
        ("nim", "a.c", "int wins(int n) { return n % 4; }", "nim-function"),
        ("p", "a.py", "def half_of(n): return n // 2", "halves"),
        ("p", "a.py", "def half_of(n): return n\nprint(half_of(input()))", ""),
        ("p", "a.py", "def other(n): return n", ""),
    ] {
        let judged = workspace.write(file, source).run(&["judge", problem, file]);
        assert_eq!(
            judged.stdout.contains("takes just a function"),
            !meant.is_empty(),
            "{judged:?}"
        );
        judged.exits(1).says(&if meant.is_empty() {
            "rerun".into()
        } else {
            format!("judge {meant} {file}")
        });
    }
}

#[test]
fn stress_shrinks_a_tree_and_the_calls_of_a_class() {
    if !have("python3") {
        return;
    }
    let smallest = |spec, right: &str, mistake: [&str; 2], test| {
        let workspace = problem_with(spec, &[test]);
        workspace.write("right.py", right).write("wrong.py", right.replace(mistake[0], mistake[1]));
        let stress =
            ["stress", "p", "wrong.py", "--against", "right.py", "--seed", "1", "--format", "json"];
        workspace.run(&stress).exits(1).json()["input"].take()
    };
    let spec = json!({"function": "size(root: TreeNode) -> int", "input": "root: binary_tree(int(0, 999), int(0, 9))"});
    let right = "def size(root): return 1 + size(root.left) + size(root.right) if root else 0";
    let mistake = ["size(root.left) + size(root.right)", "max(size(root.left), size(root.right))"];
    assert_eq!(smallest(spec, right, mistake, ("[1]", "1")), "[0,0,0]\n");

    let spec = json!({
        "function": "class Best\nadd(x: int) -> void\nget() -> int",
        "input": "repeat int(0, 999):\n  either:\n    'add', x: int(0, 99)\n    'get'",
    });
    let right = "class Best:\n  best = 0\n  def add(self, x): self.best = max(self.best, x)\n  def get(self): return self.best";
    let found = smallest(spec, right, ["max(self.best, x)", "x"], ("[\"Best\"]\n[[]]", "[null]"));
    assert_eq!(found, "[\"Best\",\"add\",\"add\",\"get\"]\n[[],[1],[0],[]]\n");
}
