use super::{COMMON, Dialect, Forms, Nodes, rows};

pub const PYTHON: Dialect = Dialect {
    ids: &["python", "pypy"],
    scalars: [
        "int",
        "int",
        "float",
        "bool",
        "str",
        "str",
        "Optional[ListNode]",
        "Optional[TreeNode]",
    ],
    list: "list[@item@]",
    void: "None",
    nodes: Nodes {
        list: "\
class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next",
        tree: "\
class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right",
        ..COMMON.nodes
    },
    comment: "#",
    prose: r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    start: Forms {
        function: "\
class Solution:
    def @name@(self@later_parameters@) -> @result@:
        raise NotImplementedError
",
        class: "\
class @name@:
    def __init__(self@later_parameters@):
        raise NotImplementedError
@methods@",
        method: "
    def @name@(self@later_parameters@) -> @result@:
        raise NotImplementedError
",
    },
    parameter: "@name@: @type@",
    call: rows!("    \"@label@\": (\"@name@\", [@arguments@], (\"@scalar@\", @depth@)),\n"),
    argument: "(\"@scalar@\", @depth@)",
    files: &[("sprague_driver.py", include_str!("../drivers/python.txt")), ("@file@", "@source@")],
    ..COMMON
};
