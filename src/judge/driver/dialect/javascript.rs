use minijinja::{Value, context};
use sprague_source::TokenKind;

use super::{COMMON, Dialect, Nodes, Text};
use crate::driver::solution::Solution;

pub const JAVASCRIPT: Dialect = Dialect {
    ids: &["javascript"],
    scalars: ["number", "bigint", "number", "boolean", "string", "string", "ListNode", "TreeNode"],
    nodes: Nodes {
        list: "\
function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}",
        tree: "\
function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}",
        ..COMMON.nodes
    },
    start: include_str!("../drivers/javascript/start.js.jinja"),
    files: &[(None, &[Text::Template(include_str!("../drivers/javascript/main.js.jinja"))])],
    adapt,
    ..COMMON
};

pub const TYPESCRIPT: Dialect = Dialect {
    ids: &["typescript"],
    scalars: [
        "number",
        "bigint",
        "number",
        "boolean",
        "string",
        "string",
        "ListNode | null",
        "TreeNode | null",
    ],
    nodes: Nodes {
        list: "\
class ListNode {
  constructor(public val = 0, public next: ListNode | null = null) {}
}",
        tree: "\
class TreeNode {
  constructor(public val = 0, public left: TreeNode | null = null, public right: TreeNode | null = null) {}
}",
        ..JAVASCRIPT.nodes
    },
    start: include_str!("../drivers/typescript/start.ts.jinja"),
    ..JAVASCRIPT
};

fn adapt(solution: &mut Solution) -> Value {
    const DECLARATIONS: [&str; 5] = ["function", "class", "const", "let", "var"];
    if solution.source.starts_with("#!") {
        solution.source.replace_range(..2, "//");
    }
    let is_name = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
    solution.overwrite("", |it| match it {
        ["export", "default", next, ..] if DECLARATIONS.contains(next) => Some(0..2),
        ["export", "default", name, ..] if is_name(name) => Some(0..3),
        ["export", next, ..] if DECLARATIONS.contains(next) => Some(0..1),
        ["export", "{", names @ ..] => {
            let count = names.iter().take_while(|it| is_name(it) || **it == ",").count();
            (names.get(count) == Some(&"}")).then_some(0..count + 3)
        }
        _ => None,
    });
    context! { longs => longs(solution), driver => include_str!("../drivers/javascript/driver.js") }
}

/// Whether the solution wants a long as a `bigint`, as a `number`, or does not say.
fn longs(solution: &Solution) -> &'static str {
    let mut names: Vec<_> = solution.members().filter_map(|it| solution.own_name(it)).collect();
    names.extend(solution.signature.is_class().then_some("constructor"));
    let is_typed = |kind: &str| {
        solution.has(|it| match it {
            [name, "(", rest @ ..]
            | [name, "=", "(", rest @ ..]
            | [name, "=", "function", "(", rest @ ..]
                if names.contains(name) =>
            {
                let parameters = rest.iter().take_while(|it| !["(", ")"].contains(it));
                parameters.skip_while(|it| **it != ":").any(|it| *it == kind)
            }
            _ => false,
        })
    };
    let is_documented = |kind: &str| {
        let tags = solution.code.comments().iter().flat_map(|it| it.text.split("@param").skip(1));
        let mut types =
            tags.filter_map(|tag| tag.trim_start().strip_prefix('{')?.split('}').next());
        types.any(|it| it.to_lowercase().contains(kind))
    };
    let has_literal =
        solution.code.literals().any(|it| it.kind == TokenKind::Number && it.text.ends_with('n'));
    match ["bigint", "number"].into_iter().find(|kind| is_typed(kind) || is_documented(kind)) {
        Some(declared) => declared,
        None if has_literal && !solution.has(|it| it.starts_with(&["BigInt", "("])) => "bigint",
        None => "exact",
    }
}
