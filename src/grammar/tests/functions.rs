//! The inputs of function-style problems.

use serde_json::Value;

use super::shrinking::shrunk;
use super::tests;
use crate::{Callable, Fault, Grammar, Item, Parameter};

fn callable<'a>(name: &'a str, parameters: &[(&'a str, Item, usize)]) -> Callable<'a> {
    let parameter = |&(name, item, depth)| Parameter { name, item, depth };
    Callable { name, parameters: parameters.iter().map(parameter).collect() }
}

fn function(text: &str, parameters: &[(&str, Item, usize)]) -> Result<Grammar, Fault> {
    Grammar::for_function(text, &callable("f", parameters), &[])
}

fn class(text: &str) -> Result<Grammar, Fault> {
    let methods = [
        callable("add", &[("x", Item::Plain, 0)]),
        callable("fill", &[("word", Item::Char, 1), ("root", Item::TreeNode, 0)]),
        callable("total", &[]),
    ];
    Grammar::for_function(text, &callable("Tally", &[("start", Item::Plain, 1)]), &methods)
}

/// Each is legal, and so are its variations.
fn drawn(grammar: &Grammar) -> Vec<String> {
    let all = tests(grammar, 16);
    for (index, input) in (0..).zip(&all) {
        for input in
            [input.clone().into_bytes()].into_iter().chain(grammar.vary(input.as_bytes(), 1, index))
        {
            let text = String::from_utf8_lossy(&input);
            grammar.validate(&input).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        }
    }
    all
}

#[track_caller]
fn refuses(grammar: &Grammar, input: &str, message: &str) {
    let fault = grammar.validate(input.as_bytes()).unwrap_err().to_string();
    assert!(fault.contains(message), "{fault}");
}

/// The nodes and the height of a tree.
fn measure(tree: &str) -> (usize, usize) {
    let items: Vec<Option<i64>> = serde_json::from_str(tree).unwrap();
    let (mut items, mut level, mut height) = (items.iter(), 1, 0);
    let nodes = items.clone().flatten().count();
    while let found @ 1.. = items.by_ref().take(level).flatten().count() {
        (level, height) = (2 * found, height + 1);
    }
    (nodes, height)
}

#[test]
fn a_function_has_a_json_value_for_each_parameter() {
    let text = "n: int(1, 9), k: int(1, n)\nwords: list(n, string(int(1, 3), 'a\"'))\nedges: tree(n, real(0, 1, 1))";
    let parameters = [("words", Item::Plain, 1), ("edges", Item::Plain, 2), ("k", Item::Plain, 0)];
    let grammar = function(text, &parameters).unwrap();
    let smallest = shrunk(&grammar, 1, None, |input| input.contains("a\\\"\","));
    assert_eq!(smallest, "[\"a\\\"\",\"\\\"\"]\n[[1,2,0.0]]\n1\n");
    refuses(
        &grammar,
        "[\"a\"]\n\n[]\n2\n",
        "line 4, column 1: `k` must be at most n = 1, but is 2",
    );
    let fault = function(text, &parameters[..2]).unwrap_err();
    assert_eq!(fault.message, "`k` is neither a parameter nor the length of one");
}

#[test]
fn trees_are_drawn_empty_deep_and_full() {
    let root = [("root", Item::TreeNode, 0)];
    let trees = function("root: binary_tree(int(0, 1000), int(-9, 9))", &root).unwrap();
    let sizes: Vec<_> = drawn(&trees).iter().map(|tree| measure(tree)).collect();
    assert!(
        [(0, 0), (1000, 1000), (1000, 10)].iter().all(|size| sizes.contains(size)),
        "{sizes:?}"
    );
    assert!(
        trees.constraints().contains("of $0$ to $1000$ nodes, with values"),
        "{}",
        trees.constraints()
    );
    refuses(&trees, "[1,null,null,2]", "a node of `root` has no parent");
    refuses(&trees, "[1,null,10]", "an item of `root` must be at most 9");
    let small = trees.narrow("len(root) = 5 and sum(root) = 7").unwrap();
    assert!(drawn(&small).iter().all(|tree| measure(tree).0 == 5));

    assert_eq!(measure(&shrunk(&trees, 1, Some(200), |tree| measure(tree).1 >= 4)), (4, 4));
    let is_bushy = |tree: &str| measure(tree).0 >= measure(tree).1 + 2;
    assert_eq!(measure(&shrunk(&trees, 2, Some(200), is_bushy)), (5, 3));
}

#[test]
fn a_sorted_tree_is_a_search_tree() {
    let text = "n: int(1, 99)\nroot: binary_tree(n, int(1, 99), sorted, distinct), k: int(1, n)";
    let trees = function(text, &[("root", Item::TreeNode, 0), ("k", Item::Plain, 0)]).unwrap();
    drawn(&trees);
    trees.validate(b"[5,2,8,null,3,7]\n5").unwrap();
    refuses(&trees, "[5,2,8,null,6]\n1", "line 1, column 1: `root` must be sorted");
    refuses(&trees, "[5,null,8]\n3", "line 2, column 1: `k` must be at most n = 2");
    assert_eq!(shrunk(&trees, 1, Some(50), |input| input.contains("null")), "[1,null,2]\n1\n");
}

#[test]
fn lists_hold_lists_trees_and_any_strings() {
    let text = "lists: list(int(0, 50), list(int(0, 30), int(1, 9), sorted))\n\
                trees: list(int(0, 3), binary_tree(int(0, 4), int(1, 9)))\n\
                words: list(int(0, 3), string(int(0, 3), \"a \"))\n\
                require sum(len(lists[i])) <= 100";
    let parameters =
        [("lists", Item::ListNode, 1), ("trees", Item::TreeNode, 1), ("words", Item::Plain, 1)];
    let nested = function(text, &parameters).unwrap();
    let lengths = |input: &str| -> Vec<usize> {
        let lists: Vec<Vec<Value>> = serde_json::from_str(input.lines().next().unwrap()).unwrap();
        lists.iter().map(Vec::len).collect()
    };
    let all: Vec<_> = drawn(&nested).iter().map(|input| lengths(input)).collect();
    assert_eq!(all.iter().map(|lengths| lengths.iter().sum::<usize>()).max(), Some(100));
    assert_eq!(all.iter().map(Vec::len).max(), Some(50));
    nested.validate(b"[[],[1,2],[]]\n[[],[1,null,2]]\n[\"\",\" a\",\"\"]").unwrap();
    refuses(&nested, "[[],[2,1]]\n[]\n[]", "line 1, column 1: `lists` must be sorted");
    let is_ragged = |input: &str| lengths(input).windows(2).any(|pair| pair[0] > pair[1]);
    assert_eq!(shrunk(&nested, 1, Some(9), is_ragged), "[[1],[]]\n[]\n[]\n");
}

#[test]
fn a_string_is_spelled_out_as_characters() {
    let text =
        "r, c: int(1, 9)\nmap: grid(r, c, \"01\")\nrow: string(c, 'a\"'), mark: string(1, \"xy\")";
    let parameters = [("map", Item::Char, 2), ("row", Item::Char, 1), ("mark", Item::Char, 0)];
    let characters = function(text, &parameters).unwrap();
    assert_eq!(drawn(&characters)[0], "[[\"0\"]]\n[\"\\\"\"]\n\"x\"\n");
    let smallest = shrunk(&characters, 1, Some(9), |input| input.contains("\"1\"],["));
    assert_eq!(smallest, "[[\"1\"],[\"0\"]]\n[\"\\\"\"]\n\"x\"\n");
}

#[test]
fn a_class_has_a_repeat_of_calls() {
    let text = "start: list(int(0, 3), int(1, 9))\nq: int(0, 300)\nrepeat q:\n  either:\n    \
                \"add\", x: int(1, 9)\n    \"total\"\n    \
                \"fill\", word: string(int(0, 3)), root: binary_tree(int(0, 3), int(1, 9))";
    let tally = class(text).unwrap();
    let most_calls =
        drawn(&tally).iter().map(|input| input.lines().next().unwrap().split(',').count()).max();
    assert_eq!(most_calls, Some(301));
    let smallest = shrunk(&tally, 1, Some(30), |input| input.contains("\"add\",\"total\""));
    assert_eq!(smallest, "[\"Tally\",\"add\",\"total\"]\n[[[]],[1],[]]\n");
    tally.validate(b"[\"Tally\",\"fill\",\"fill\"]\n[[[1]],[[],[]],[[\"a\"],[1,2]]]").unwrap();
    refuses(&tally, "[\"Tally\",\"add\"]\n[[[]],[10]]", "line 2, column 1: `x` must be at most 9");
    refuses(
        &tally,
        "[\"Tally\",\"undo\"]\n[[[]],[]]",
        "line 1, column 1: the grammar has no call \"undo\"",
    );
    assert!(
        tally.constraints().contains("  - A call of `add`.\n      - Given an integer $x$"),
        "{}",
        tally.constraints()
    );

    let one =
        class("\"Tally\", start: list(1, int(1, 1))\nrepeat int(1, 9): \"add\", x: int(1, 9)")
            .unwrap();
    assert_eq!(drawn(&one)[0], "[\"Tally\",\"add\"]\n[[[1]],[1]]\n");
}

#[test]
fn a_field_that_does_not_fit_is_refused() {
    let start = "start: list(1, int(1, 1))\n";
    for (parsed, message) in [
        (function("n: int(1, 9)\nt: tree(n)", &[("t", Item::TreeNode, 0)]), "as in `binary_tree("),
        (function("t: binary_tree(3, int(1, 9))", &[("t", Item::Plain, 1)]), "is no TreeNode"),
        (function("t: list(3, real(1, 9))", &[("t", Item::ListNode, 0)]), "holds linked lists"),
        (function("t: string(2)", &[("t", Item::Char, 0)]), "holds characters"),
        (
            function("t: list(2, list(2, int(1, 9)), sorted)", &[("t", Item::Plain, 2)]),
            "`sorted` is for",
        ),
        (Grammar::parse("t: binary_tree(3, int(1, 9))"), "is for a function's TreeNode"),
        (class(start), "a class needs its calls"),
        (class(&format!("{start}repeat 2: x: int(1, 9)")), "is one call"),
        (class(&format!("{start}repeat 2: \"totl\"")), "did you mean `total`?"),
        (class(&format!("{start}repeat 2: \"add\"")), "the parameter `x` needs a line"),
    ] {
        let fault = parsed.unwrap_err().message;
        assert!(fault.contains(message), "{fault}");
    }
}
