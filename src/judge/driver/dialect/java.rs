use minijinja::{Value, context};

use super::{COMMON, Dialect, Nodes, OWN_FILE, Text};
use crate::driver::solution::{Solution, statement, whole};

pub const JAVA: Dialect = Dialect {
    ids: &["java"],
    scalars: ["int", "long", "double", "boolean", "String", "char", "ListNode", "TreeNode"],
    nodes: Nodes {
        list: "\
class ListNode {
    int val;
    ListNode next;
    ListNode() {}
    ListNode(int val) { this(val, null); }
    ListNode(int val, ListNode next) { this.val = val; this.next = next; }
}",
        tree: "\
class TreeNode {
    int val;
    TreeNode left, right;
    TreeNode() {}
    TreeNode(int val) { this(val, null, null); }
    TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; }
}",
        ..COMMON.nodes
    },
    defined_type: |tail| match *tail {
["class" | "interface" | "record", name, ..] => Some(name),
        _ => None,
    },
    start: include_str!("../drivers/java/start.java.jinja"),
    files: &[
(Some("SpragueMain.java"), &[Text::Plain(include_str!("../drivers/java/driver.java")), Text::Template(include_str!("../drivers/java/main.java.jinja"))]),
 OWN_FILE,
],
    adapt,
    ..COMMON
};

fn adapt(solution: &mut Solution) -> Value {
    solution.overwrite("", |it| match it {
        ["import", "javafx", ".", "util", ".", "Pair" | "*", ";", ..] | ["package", ..] => {
            statement(it).map(whole)
        }
        // A public class would have to match the file's name.
        ["public", "class", ..] | ["public", "final", "class", ..] => Some(0..1),
        _ => None,
    });
    solution.enclose(|statement| statement.first() == Some(&"import"));
    let packages = ["util", "util.function", "util.stream", "math"];
    solution
        .source
        .insert_str(0, &packages.map(|package| format!("import java.{package}.*; ")).concat());
    let wants_pair = solution.mentions("Pair")
        || solution.has(|it| it.starts_with(&["import", "javafx", ".", "util", ".", "Pair"]));
    context! { lacks_pair => wants_pair && !solution.defines("Pair") }
}
