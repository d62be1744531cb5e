//! Values that stand for a node of the first argument.

use serde_json::json;

use super::drivers::started;
use super::languages::{Language, PYTHON, RUST};
use super::{judged, problem, problem_with};
use crate::harness::have;

const ANCESTOR: &str = "ancestor(root: TreeNode, p: TreeNode, q: TreeNode) -> TreeNode in root";

pub fn a_value_names_a_node_of_the_tree(language: &Language) {
    let tests = [
        ("root = [1,null,-2], other = 1, value = -2", "-2"),
        ("[1,2]\n2\n1", "1"),
        ("[1]\n1\n[]", "null"),
    ];
    let signature = "f(root: TreeNode, other: TreeNode, value: TreeNode) -> TreeNode in root";
    let workspace = problem(signature, &tests);
    judged(&workspace, language, &started(&workspace, language, &[language.echo.into()]), "AC");

    // A change to the named node shows in the whole tree, so it is no copy.
    let signature = "f(root: TreeNode, value: TreeNode) -> void";
    let workspace = problem(signature, &[("[1,null,2,null,3]\n2", "[1,null,2,3,3]")]);
    let source = started(&workspace, language, &[language.relink[0].into()]);
    judged(&workspace, language, &source, "AC");
}

pub fn a_list_may_end_in_a_cycle(language: &Language) {
    if language.id == RUST.id {
        return;
    }
    let tests = [
        ("value = [7,7,7], pos = 1", "tail connects to node index 1"),
        ("[7,7,7]\n2", "2"),
        ("[7,7,7]\n0", "0"),
        ("[7,7,7]\n-1", "no cycle"),
    ];
    let workspace = problem("third(value: ListNode, pos: cycle) -> ListNode", &tests);
    let step = match language.id {
        "c" | "cpp" => "->next",
        "go" => ".Next",
        _ => ".next",
    };
    let body = format!("return value{};", step.repeat(3));
    judged(&workspace, language, &started(&workspace, language, &[body]), "AC");
}

#[test]
fn a_name_that_fits_no_node_is_refused() {
    let cycle = "f(head: ListNode, pos: cycle) -> bool";
    for (signature, input, message) in [
        (ANCESTOR, "[1,2]\n2\n3", "q: no node of `root` has the value 3"),
        (ANCESTOR, "[1,2,2]\n2\n1", "2 nodes of `root` have the value 2"),
        ("f(root: TreeNode) -> TreeNode", "[1]", "make the result `TreeNode in root`"),
        ("f(root: TreeNode) -> TreeNode in tree", "[1]", "`in` is for a node"),
        (cycle, "[1,2]\n2", "pos: expected -1, or the place from 0 of one of the 2 nodes"),
        ("f(head: ListNode) -> bool", "head = [1], pos = 0", "add `pos: cycle`"),
        ("f(n: int, pos: cycle) -> bool", "1\n0", "takes one ListNode"),
        (cycle, "[1,2]\n0", "a cycle in a list cannot be solved in Rust"),
    ] {
        let answer = if signature.contains("-> TreeNode") { "1" } else { "true" };
        let workspace = problem(signature, &[(input, answer)]);
        workspace.write("a.rs", "").run(&["judge", "p", "a.rs"]).exits(2).says(message);
    }
}

#[test]
fn a_whole_tree_counts_unless_the_result_is_one_node() {
    if !have("python3") {
        return;
    }
    let whole =
        problem("f(root: TreeNode, p: TreeNode) -> TreeNode", &[("[2,1,3]\n1", "[2,null,3]")]);
    judged(&whole, &PYTHON, "def f(root, p): return root", "WA");
    let node = problem("f(root: TreeNode, p: TreeNode) -> TreeNode in root", &[("[2,1]\n1", "2")]);
    judged(&node, &PYTHON, "def f(root, p): p.left = root; return root", "AC");
    judged(&node, &PYTHON, "def f(root, p): return 2", "WA");
}

#[test]
fn stress_draws_and_shrinks_named_nodes() {
    if !have("python3") {
        return;
    }
    let right = "def ancestor(root, p, q):
    if root in (None, p, q): return root
    left, right = ancestor(root.left, p, q), ancestor(root.right, p, q)
    return root if left and right else left or right";
    let input =
        "n: int(2, 50)\nroot: binary_tree(n, int(1, n), distinct)\np, q: int(1, n)\nrequire p != q";
    let spec = json!({"function": ANCESTOR, "input": input, "reference": "right.py"});
    let workspace = problem_with(spec, &[("root = [2,1,3], p = 1, q = 3", "2")]);
    workspace.write("p/right.py", right);
    let wrong = judged(&workspace, &PYTHON, "def ancestor(root, p, q): return p", "WA");
    assert_eq!(wrong["message"], "result: expected 2, got 1");
    workspace.write("top.py", "def ancestor(root, p, q): return root");
    workspace.run(&["stress", "p", "top.py", "--seed", "1"]).exits(1).says("result: expected");

    let input = "n: int(1, 50)\nhead: list(n, int(0, 9))\npos: int(-1, n - 1)";
    let function = "loops(head: ListNode, pos: cycle) -> bool";
    let spec = json!({"function": function, "input": input, "reference": "right.py"});
    let workspace = problem_with(spec, &[("head = [1], pos = 0", "true")]);
    let right = "def loops(head):\n    for _ in range(99): head = head and head.next\n    return bool(head)";
    workspace.write("p/right.py", right).write("short.py", right.replace("99", "3"));
    workspace.run(&["stress", "p", "short.py", "--seed", "1"]).exits(1).says("[0,0,0,0]");
}
