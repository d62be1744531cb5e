use minijinja::{Value, context};

use super::{COMMON, Dialect, Nodes, OWN_FILE, Text};
use crate::driver::names::{Case, cased};
use crate::driver::solution::Solution;

/// Packages that a solution may use without an import, each with a use that is always legal.
const PACKAGES: &[(&str, &str)] = &[
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("unicode", "IsUpper"),
    ("unicode/utf8", "Valid"),
];

pub const GO: Dialect = Dialect {
    ids: &["go"],
    method: |_, name| cased(name, Case::Pascal),
    scalars: ["int", "int64", "float64", "bool", "string", "byte", "*ListNode", "*TreeNode"],
    list: ["[]", ""],
    nodes: Nodes {
        list: "type ListNode struct {\n\tVal  int\n\tNext *ListNode\n}",
        tree: "type TreeNode struct {\n\tVal   int\n\tLeft  *TreeNode\n\tRight *TreeNode\n}",
        ..COMMON.nodes
    },
    defined_type: |tail| match *tail {
        ["type", name, ..] | [name, "struct", ..] => Some(name),
        _ => None,
    },
    start: include_str!("../drivers/go/start.go.jinja"),
    files: &[
        (
            Some("sprague_driver.go"),
            &[
                Text::Plain(include_str!("../drivers/go/driver.go")),
                Text::Template(include_str!("../drivers/go/main.go.jinja")),
            ],
        ),
        OWN_FILE,
    ],
    adapt,
    ..COMMON
};

fn adapt(solution: &mut Solution) -> Value {
    solution.overwrite("mai_", |it| it.starts_with(&["func", "main", "("]).then_some(1..2));
    solution.overwrite("", |it| match it {
        ["package", _, ";", ..] => Some(0..3),
        ["package", _, ..] => Some(0..2),
        _ => None,
    });
    let (mut header, mut uses) = ("package main; ".to_owned(), "\n".to_owned());
    let imported: Vec<_> = solution.code.imports().iter().map(|it| it.names.join("/")).collect();
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_used = solution.has(|it| match *it {
            [before, word, ".", member, ..] => {
                word == name && before != "." && member.starts_with(char::is_uppercase)
            }
            _ => false,
        });
        if is_used && !imported.iter().any(|it| it == path) && !is_global(solution, name) {
            header += &format!("import \"{path}\"; ");
            // The name may be a local variable's, and Go refuses an import that is not used.
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    solution.source = header + &solution.source + &uses;
    // A constructor has LeetCode's name, or else the one that is usual in Go.
    let names = ["Constructor".to_owned(), format!("New{}", solution.class())];
    let own = names.iter().find(|name| solution.has(|it| it.starts_with(&["func", name])));
    context! { constructor => own.unwrap_or(&names[0]) }
}

fn is_global(solution: &Solution, name: &str) -> bool {
    let mut depth = 0;
    solution.code.tails().any(|tail| {
        depth += i32::from(tail[0] == "{") - i32::from(tail[0] == "}");
        depth == 0 && matches!(*tail, ["var" | "type" | "func", own, ..] if own == name)
    })
}
