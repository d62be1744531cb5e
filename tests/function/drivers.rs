//! The driver of each of the ten languages that have one.

use regex_lite::{Captures, Regex};
use serde_json::json;

use super::languages::*;
use super::{judged, problem};
use crate::harness::{Workspace, have};

/// Types, with values that an echo must keep.
const ECHOES: [(&str, &[&str]); 11] = [
    ("int[][][]", &["[]", "[[], [[]], [ [1, -2147483648 ], [2147483647] , [0,0,0,4]]]"]),
    ("long[]", &["[9007199254740993, -9223372036854775808, 9223372036854775807]", "[5]"]),
    ("double[]", &["[0.1, -2, 1e300, 1.2345678901234567E-7, 0, 100000000000000000000]"]),
    ("bool[]", &["[true, false,true]"]),
    (
        "string[][]",
        &[r#"[["", " a, [b] "], [], ["\"\\\/\b\f\n\r\t\u0001", "é語😀\u2028"]]"#, ESCAPED],
    ),
    ("char", &[r#""a""#, r#""\"""#]),
    ("char[][]", &[r#"[["1", "]", ","], [], ["\\", "\n", " ", "\u0041"]]"#]),
    ("ListNode", &["[]", "[0]", "[1, -2147483648, 1]"]),
    ("ListNode[]", &["[]", "[[], [1, 2], [], [3]]"]),
    ("TreeNode", &["[]", "[null]", "[1, null, null, null]", "[0, null, -2, 3, 4, null, null, 5]"]),
    ("TreeNode[]", &["[[1, 2], [], [3, null, 4, null]]"]),
];
const ESCAPED: &str =
    r#"[["\u0041\u00e9\u8A9E\ud83d\ude00", "@name@ <&> \\u0041", "12345678901234567890"]]"#;
const DEPTH: usize = 100_000;

/// The starting file, with these bodies in place of its stubs.
pub fn started(workspace: &Workspace, language: &Language, bodies: &[String]) -> String {
    let template = workspace.run(&["show", "p", "--template", language.id]).exits(0).stdout.clone();
    let stub = Regex::new(r"\b(todo|abort|throw|raise|panic)\b.*").unwrap();
    assert_eq!(stub.find_iter(&template).count(), bodies.len(), "{template}");
    let mut bodies = bodies.iter();
    stub.replace_all(&template, |_: &Captures| bodies.next().unwrap().clone()).into_owned()
}

fn every_type_comes_back(language: &Language) {
    let sizes = [
        "*returnSize = valueSize; ",
        "*returnColumnSizes = valueColSize; ",
        "*returnColumnColumnSizes = valueColColSize; ",
    ];
    let mut bodies = vec![String::from(match language.id {
        "rust" => "Self {}",
        "c" => "return NULL;",
        "go" => "return Echo{}",
        "python" | "pypy" => "pass",
        _ => "",
    })];
    let mut signature = String::from("class Echo()");
    let mut calls = Vec::new();
    for (index, (kind, values)) in ECHOES.into_iter().enumerate() {
        signature += &format!("\necho{index}(value: {kind}) -> {kind}");
        let depth = if language.id == "c" { kind.matches('[').count() } else { 0 };
        bodies.push(sizes[..depth].concat() + language.echo);
        calls.extend(values.iter().map(|&value| (format!("echo{index}"), value, value)));
    }
    let methods = [("share", "TreeNode"), ("knot", "TreeNode"), ("ring", "ListNode")];
    for ((name, kind), statement) in methods.into_iter().zip(language.relink) {
        signature += &format!("\n{name}(value: {kind}) -> {kind}");
        bodies.push(format!("{statement} {}", language.echo));
    }
    calls.push(("share".into(), "[1,null,2,3]", "[1,2,2,3,null,3]"));
    let (list, tree) =
        (format!("[1{}]", ",2".repeat(DEPTH)), format!("[1{}]", ",null,2".repeat(DEPTH)));
    let tests = [
        calls,
        vec![("echo7".into(), &list, &list), ("echo9".into(), &tree, &tree)],
        vec![("knot".into(), "[1,2,3,4,null,null,5]", "[]")],
        vec![("ring".into(), "[1,2,3]", "[]")],
    ];
    let tests = tests.map(|calls| {
        let [mut names, mut arguments, mut results] = ["\"Echo\"", "[]", "null"].map(String::from);
        for (name, value, result) in calls {
            names += &format!(", {}", json!(name));
            arguments += &format!(", [ {value} ]");
            results += &format!(",{result}");
        }
        (format!("[{names}]\n[{arguments}]"), format!("[{results}]"))
    });
    let workspace =
        problem(&signature, &tests.each_ref().map(|(given, answer)| (&**given, &**answer)));
    let result = judged(&workspace, language, &started(&workspace, language, &bodies), "WA");
    let said =
        [0, 1, 2, 3].map(|test| result["tests"][test]["message"].as_str().unwrap_or_default());
    assert_eq!(said[..2], ["", ""], "{result:#}");
    assert!(
        said[2].starts_with("call 2, knot([1,2,3,4,null,null,5]): the tree has a cycle"),
        "{said:?}"
    );
    assert!(said[3].contains("the list has a cycle") || language.id == "rust", "{said:?}");
}

fn nodes_may_be_defined_by_the_solution(language: &Language) {
    let tests = [("[1,null,2]\n[3]", "[1,null,2]"), ("[]\n[]", "[]")];
    let workspace = problem("echo(value: TreeNode, other: ListNode) -> TreeNode", &tests);
    let source = started(&workspace, language, &[language.echo.into()]);
    let comments = Regex::new(r"(?m)^(//|#) (This is declared for you:)?").unwrap();
    assert_eq!(source.matches("This is declared for you:").count(), 2, "{source}");
    judged(&workspace, language, &comments.replace_all(&source, ""), "AC");
}

fn a_void_function_changes_its_argument(language: &Language) {
    let tests = [(r#"row = ["a","b"], mark = "x""#, r#"["x","b"]"#)];
    let workspace = problem("markFirst(row: char[], mark: char) -> void", &tests);
    judged(&workspace, language, &started(&workspace, language, &["row[0] = mark;".into()]), "AC");
}

fn a_class_keeps_its_state(language: &Language) {
    let input = "[\"LRULog\",\"move\",\"add\",\"add\",\"move\"]\n[[[7]],[],[8],[9],[]]";
    let workspace = problem(LOG, &[(input, "[null,[7],null,null,[7,8,9]]")]);
    judged(&workspace, language, language.log, "AC");
}

fn a_bare_function_will_do(language: &Language) {
    let tests = [
        ("-7\n9007199254740994\n2.5\ntrue\n\"é\"", r#""-7 9007199254740995 2.5 1 é""#),
        ("0\n\n-1\n-0.25\n  false \n\"\"", r#""0 0 -0.25 0 ""#),
    ];
    let workspace = problem(DESCRIBE, &tests);
    judged(&workspace, language, language.describe, "AC");

    let mut lines: Vec<_> = language.describe.lines().collect();
    lines.insert(2, "    x = = 1;");
    let broken = judged(&workspace, language, &lines.join("\n"), "CE");
    let place = regex_lite::Regex::new(r#"my answer\.\w+(:3\b|\(3,|", line 3\b)"#).unwrap();
    assert!(place.is_match(broken["message"].as_str().unwrap()), "{broken:#}");
}

macro_rules! languages {
    ($($test:ident: $language:ident),*) => {$(
        #[test]
        fn $test() {
            if have($language.tool) {
                every_type_comes_back(&$language);
                nodes_may_be_defined_by_the_solution(&$language);
                a_void_function_changes_its_argument(&$language);
                super::named_nodes::a_value_names_a_node_of_the_tree(&$language);
                super::named_nodes::a_list_may_end_in_a_cycle(&$language);
                a_class_keeps_its_state(&$language);
                a_bare_function_will_do(&$language);
            }
        }
    )*};
}

languages!(rust: RUST, c: C, cpp: CPP, java: JAVA, python: PYTHON, pypy: PYPY, csharp: CSHARP, go: GO);
languages!(javascript: JAVASCRIPT, typescript: TYPESCRIPT);

#[test]
fn lists_may_be_collections() {
    let workspace = problem("flip(rows: int[][]) -> int[][]", &[("[[1, 2], []]", "[[], [1, 2]]")]);
    let java = "package a.b;\npublic class Solution { public List<List<Integer>> \
                flip(List<List<Integer>> rows) { Collections.reverse(rows); return rows; } }";
    let csharp = "public class Solution { public IList<IList<int>> \
                  Flip(IList<IList<int>> rows) { return rows.Reverse().ToList(); } }";
    let python = "def flip(rows): return deque(map(tuple, rows[::-1]))";
    for (language, source) in [(JAVA, java), (CSHARP, csharp), (PYTHON, python)] {
        if have(language.tool) {
            judged(&workspace, &language, source, "AC");
        }
    }
}

#[test]
fn a_long_is_a_javascript_number_until_it_would_be_rounded() {
    if have("node") {
        let small = problem("f(a: long) -> long", &[("1073741824", "1152921504606846976")]);
        judged(&small, &JAVASCRIPT, "function f(a) { return a * Math.abs(a); }", "AC");
        let large =
            problem("f(a: long, b: long) -> long", &[("9007199254740993\n2", "9007199254740995")]);
        judged(&large, &JAVASCRIPT, "function f(a, b) { return a + b; }", "AC");
    }
}

#[test]
fn a_trace_lists_none_of_the_drivers_lines_as_the_users() {
    if have("node") && have("tsc") {
        let workspace = problem("f(a: int) -> int", &[("1", "1")]);
        for language in [&JAVASCRIPT, &TYPESCRIPT] {
            let result =
                judged(&workspace, language, "function f(a) {\n  throw new Error();\n}", "RTE");
            let trace = result["tests"][0]["evidence"]["stderr"].as_str().unwrap();
            let calls: Vec<_> = trace
                .lines()
                .filter(|it| it.contains(" at ") && it.contains("my answer"))
                .collect();
            assert!(matches!(calls[..], [only] if only.contains(":2:")), "{trace}");
        }
    }
}

#[test]
fn nodes_may_have_other_constructors_and_homes() {
    let workspace = problem("drop(head: ListNode) -> void", &[("[1,2,3]", "[1,3]")]);
    let java = "class Solution { public class ListNode { int val; ListNode next; \
                ListNode(int x) { val = x; } }\n\
                public void drop(ListNode head) { head.next = head.next.next; } }";
    let c = "typedef struct node { char name[3]; struct node *next; int val; } ListNode;\n\
             void drop(ListNode *head) { ListNode *old = head->next; head->next = old->next; free(old); }";
    let cpp = "#include \"list.h\"\n\
               void drop(ListNode *head) { auto old = head->next; head->next = old->next; delete old; }";
    workspace.write(
        "list.h",
        "struct ListNode { ListNode *next; int val; ListNode(int x) : val(x) {} };",
    );
    let rust = "fn drop(head: &mut Option<Box<ListNode>>) {\n\
                let head = head.as_mut().unwrap(); head.next = head.next.take().unwrap().next; }";
    for (language, source) in [(JAVA, java), (C, c), (CPP, cpp), (RUST, rust)] {
        if have(language.tool) {
            judged(&workspace, &language, source, "AC");
        }
    }
}
