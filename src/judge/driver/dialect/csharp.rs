use minijinja::{Value, context};

use super::{COMMON, Dialect, Nodes, OWN_FILE, Text};
use crate::driver::names::{Case, cased};
use crate::driver::solution::{Solution, statement};

pub const CSHARP: Dialect = Dialect {
    ids: &["csharp"],
    case: Case::Pascal,
    method: |_, name| cased(name, Case::Pascal),
    nodes: Nodes {
        list: "\
public class ListNode {
    public int val;
    public ListNode next;
    public ListNode(int val = 0, ListNode next = null) { this.val = val; this.next = next; }
}",
        tree: "\
public class TreeNode {
    public int val;
    public TreeNode left, right;
    public TreeNode(int val = 0, TreeNode left = null, TreeNode right = null) {
        this.val = val; this.left = left; this.right = right;
    }
}",
        ..COMMON.nodes
    },
    defined_type: |tail| match *tail {
        ["class" | "struct" | "interface" | "record", name, ..] => Some(name),
        _ => None,
    },
    start: include_str!("../drivers/csharp/start.cs.jinja"),
    files: &[
        (
            Some("SpragueDriver.cs"),
            &[
                Text::Plain(include_str!("../drivers/csharp/driver.cs")),
                Text::Template(include_str!("../drivers/csharp/main.cs.jinja")),
            ],
        ),
        OWN_FILE,
    ],
    adapt,
    ..COMMON
};

fn adapt(solution: &mut Solution) -> Value {
    solution.overwrite("Mai_", |it| matches!(it, ["static", _, "Main", "(", ..]).then_some(2..3));
    solution.enclose(|statement| match statement {
        // A method's `using var file = …` or `using (…)` imports nothing.
        ["using", _, "=", name @ ..] | ["using", name @ ..] => {
            !name.iter().any(|it| ["=", "("].contains(it))
        }
        _ => false,
    });
    for space in [".Text", ".Linq", ".Collections.Generic", ""] {
        let using = format!("usingSystem{space}");
        if !solution
            .has(|it| it[0] == "using" && statement(it).is_some_and(|it| it.concat() == using))
        {
            solution.source.insert_str(0, &format!("using System{space}; "));
        }
    }
    context! {}
}
