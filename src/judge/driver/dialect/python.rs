use super::{COMMON, Dialect, Nodes, OWN_FILE, Text};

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
    list: ["list[", "]"],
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
    start: include_str!("../drivers/python/start.py.jinja"),
    files: &[
        (
            Some("sprague_driver.py"),
            &[
                Text::Plain(include_str!("../drivers/python/driver.py")),
                Text::Template(include_str!("../drivers/python/main.py.jinja")),
            ],
        ),
        OWN_FILE,
    ],
    ..COMMON
};
