use super::{COMMON, Dialect, Forms, Nodes, rows};
use crate::driver::draft::Draft;
use crate::driver::names::{Case, cased};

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
    definition: Some(r"\b(class|struct|interface|record)\s+@type@\b"),
    start: Forms {
        function: "\
public class Solution {
    public @result@ @name@(@parameters@) {
        throw new NotImplementedException();
    }
}
",
        class: "\
public class @name@ {
    public @name@(@parameters@) {
        throw new NotImplementedException();
    }
@methods@}
",
        method: "
    public @result@ @name@(@parameters@) {
        throw new NotImplementedException();
    }
",
    },
    call: rows!(
        "        new Member(\"@label@\", \"@name@\", \"@scalar@\", @depth@@later_arguments@),\n"
    ),
    argument: "\"@type@\"",
    files: &[("SpragueDriver.cs", include_str!("../drivers/csharp.txt")), ("@file@", "@source@")],
    adapt,
    ..COMMON
};

fn adapt(draft: &mut Draft) {
    draft.overwrite(r"\bstatic\s+\w+\s+(Main)\s*\(", "Mai_");
    draft.enclose(r"(?m)^\s*using\s+(?:static\s+|\w+\s*=\s*)?[\w.<>, ]+;");
    let spaces = ["", ".Collections.Generic", ".Linq", ".Text"];
    let lacking = |space: &&str| !draft.has(&format!(r"\busing\s+System{space}\s*;"));
    let usings = spaces.into_iter().filter(lacking).map(|space| format!("using System{space}; "));
    draft.insert(0, &usings.collect::<String>());
}
