use minijinja::{Value, context};

use super::{COMMON, Dialect, Nodes, Text};
use crate::driver::names::{Case, cased};
use crate::driver::solution::Solution;

/// Likely names for a method, which Rust keeps for itself.
const KEYWORDS: [&str; 8] = ["box", "break", "loop", "match", "move", "type", "use", "yield"];

pub const RUST: Dialect = Dialect {
    ids: &["rust"],
    case: Case::Snake,
    method: |_, name| cased(name, Case::Snake),
    scalars: [
        "i32",
        "i64",
        "f64",
        "bool",
        "String",
        "char",
        "Option<Box<ListNode>>",
        "Option<Rc<RefCell<TreeNode>>>",
    ],
    list: ["Vec<", ">"],
    nodes: Nodes {
        list: "\
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
impl ListNode {
    pub fn new(val: i32) -> Self { Self { val, next: None } }
}",
        tree: "\
#[derive(Debug, Eq, PartialEq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}
impl TreeNode {
    pub fn new(val: i32) -> Self { Self { val, left: None, right: None } }
}",
        list_may_have_cycle: false,
    },
    defined_type: |tail| match *tail {
        ["struct" | "enum" | "type", name, ..] => Some(name),
        _ => None,
    },
    identifier: |name| if KEYWORDS.contains(&&*name) { format!("r#{name}") } else { name },
    start: include_str!("../drivers/rust/start.rs.jinja"),
    files: &[
        (None, &[Text::Template(include_str!("../drivers/rust/solution.rs.jinja"))]),
        (
            Some("sprague_driver.rs"),
            &[
                Text::Plain(include_str!("../drivers/rust/driver.rs")),
                Text::Template(include_str!("../drivers/rust/main.rs.jinja")),
            ],
        ),
    ],
    adapt,
    ..COMMON
};

fn adapt(solution: &mut Solution) -> Value {
    solution.overwrite("mai_", |it| it.starts_with(&["fn", "main"]).then_some(1..2));
    context! {
        lacks_struct => solution.has_class() && !solution.has(|it| it.starts_with(&["struct", "Solution"])),
        list_reader => include_str!("../drivers/rust/list.rs"),
        tree_reader => include_str!("../drivers/rust/tree.rs"),
    }
}
