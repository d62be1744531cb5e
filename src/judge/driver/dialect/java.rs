use super::{COMMON, Dialect, Forms, Nodes, rows};
use crate::driver::draft::Draft;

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
    definition: Some(r"\b(class|interface|record)\s+@type@\b"),
    start: Forms {
        function: "\
class Solution {
    public @result@ @name@(@parameters@) {
        throw new UnsupportedOperationException();
    }
}
",
        class: "\
class @name@ {
    public @name@(@parameters@) {
        throw new UnsupportedOperationException();
    }
@methods@}
",
        method: "
    public @result@ @name@(@parameters@) {
        throw new UnsupportedOperationException();
    }
",
    },
    call: rows!(
        "        new Member(\"@label@\", \"@name@\", \"@scalar@\", @depth@@later_arguments@),\n"
    ),
    argument: "\"@type@\"",
    files: &[("SpragueDriver.java", include_str!("../drivers/java.txt")), ("@file@", "@source@")],
    adapt,
    ..COMMON
};

/// What solutions use of JavaFX's `Pair`, which LeetCode has and the JDK does not.
const PAIR: &str = "class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { \
                    Pair(K key, V value) { super(key, value); } \
                    public int hashCode() { return java.util.Objects.hash(getKey(), getValue()); } }";

fn adapt(draft: &mut Draft) {
    draft.overwrite(r"\b(import\s+javafx\.util\.(?:Pair|\*)\s*;)", "");
    if draft.mentions("Pair") && !draft.defines("Pair") {
        draft.set("nodes", draft.fill("@nodes@") + PAIR);
    }
    draft.overwrite(r"(?m)^\s*(package\s[\w.\s]+;)", "");
    // A public class would have to match the file's name.
    draft.overwrite(r"\b(public)\s+(?:final\s+)?class\b", "");
    draft.enclose(r"\bimport\s[\w.*\s]+;");
    let packages = ["util", "util.function", "util.stream", "math"];
    draft.insert(0, &packages.map(|package| format!("import java.{package}.*; ")).concat());
}
