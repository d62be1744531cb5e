use minijinja::{Value, context};

use super::{COMMON, Dialect, Nodes, Text};
use crate::driver::names::{self, Case, cased};
use crate::driver::solution::Solution;

/// C++ uses these too.
pub const JSON: (Option<&str>, &[Text]) =
    (Some("sprague_json.h"), &[Text::Plain(include_str!("../drivers/c/sprague_json.h"))]);
pub const NODES: (Option<&str>, &[Text]) =
    (Some("sprague_nodes.h"), &[Text::Plain(include_str!("../drivers/c/sprague_nodes.h"))]);

pub const C: Dialect = Dialect {
    ids: &["c"],
    constructor: Some("Create"),
    method: |class, name| cased(class, Case::Camel) + &cased(name, Case::Pascal),
    scalars: [
        "int",
        "long long",
        "double",
        "bool",
        "char*",
        "char",
        "struct ListNode*",
        "struct TreeNode*",
    ],
    list: ["", "*"],
    nodes: Nodes {
        list: "struct ListNode { int val; struct ListNode* next; };",
        tree: "struct TreeNode { int val; struct TreeNode* left; struct TreeNode* right; };",
        ..COMMON.nodes
    },
    defined_type: |tail| match *tail {
        ["struct", name, "{", ..] => Some(name),
        _ => None,
    },
    start: include_str!("../drivers/c/start.c.jinja"),
    files: &[
        (Some("sprague_driver.c"), &[Text::Template(include_str!("../drivers/c/main.c.jinja"))]),
        (Some("sprague_cells.h"), &[Text::Plain(include_str!("../drivers/c/sprague_cells.h"))]),
        JSON,
        NODES,
    ],
    adapt,
    ..COMMON
};

fn adapt(solution: &mut Solution) -> Value {
    // A node type that only a `typedef` names is written without `struct`.
    let mut aliases = solution.used_nodes();
    aliases.retain(|name| {
        solution.has(|it| it.starts_with(&["}", name, ";"]))
            && !solution.has(|it| it.starts_with(&["struct", name]))
    });
    let free = cased(&solution.signature.entry().name, Case::Camel) + "Free";
    context! { aliases, free => names::find(&solution.code, &free, &free) }
}
