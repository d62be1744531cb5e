use super::{COMMON, Dialect, Nodes, Text, c};

pub const CPP: Dialect = Dialect {
    ids: &["cpp"],
    scalars: ["int", "long long", "double", "bool", "string", "char", "ListNode*", "TreeNode*"],
    list: ["vector<", ">"],
    nodes: Nodes {
        list: "\
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};",
        tree: "\
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
        : val(val), left(left), right(right) {}
};",
        ..COMMON.nodes
    },
    defined_type: |tail| match *tail {
        ["struct" | "class", name, "{" | ":", ..]
        | ["struct" | "class", name, "final", "{" | ":", ..]
        | ["}", name, ";", ..]
        | ["using", name, "=", ..] => Some(name),
        _ => None,
    },
    start: include_str!("../drivers/cpp/start.cpp.jinja"),
    files: &[
        (
            Some("sprague_driver.cpp"),
            &[Text::Template(include_str!("../drivers/cpp/main.cpp.jinja"))],
        ),
        (
            Some("sprague_values.hpp"),
            &[Text::Plain(include_str!("../drivers/cpp/sprague_values.hpp"))],
        ),
        c::JSON,
        c::NODES,
    ],
    ..COMMON
};
