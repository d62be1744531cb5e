use super::{COMMON, Dialect, Forms, Nodes, Statements};
use crate::driver::draft::{Draft, Fields, Member};

pub const CPP: Dialect = Dialect {
    ids: &["cpp"],
    scalars: ["int", "long long", "double", "bool", "string", "char", "ListNode*", "TreeNode*"],
    list: "vector<@item@>",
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
    definition: Some(
        r"\b(struct|class)\s+@type@\s*(final\s*)?[{:]|\}\s*@type@\s*;|\busing\s+@type@\s*=",
    ),
    start: Forms {
        function: "\
class Solution {
public:
    @result@ @name@(@parameters@) {
        throw logic_error(\"not written yet\");
    }
};
",
        class: "\
class @name@ {
public:
    @name@(@parameters@) {
        throw logic_error(\"not written yet\");
    }
@methods@};
",
        method: "
    @result@ @name@(@parameters@) {
        throw logic_error(\"not written yet\");
    }
",
    },
    call: Forms {
        function: "@declarations@    @statement@",
        class: r#"    vector<string> sprague_calls;
    sprague_read(sprague_calls);
    sprague_open_list();
    sprague_open_list();
@declarations@    auto *sprague_object = new @name@(@arguments@);
    fputs("[null", sprague_out);
    for (size_t sprague_turn = 1; sprague_turn < sprague_calls.size(); sprague_turn++) {
    sprague_next_call();
@methods@    abort();
    }
    putc(']', sprague_out);"#,
        method: "    if (sprague_calls[sprague_turn] == \"@label@\") {\n\
                 @declarations@    @statement@\n    continue;\n    }\n",
    },
    declaration: "    @type@ argument@index@;\n    sprague_read(argument@index@);\n",
    owner: "(new Solution())->",
    on_object: "sprague_object->@name@(@arguments@)",
    statements: Statements {
        returning: "@result@ sprague_result = @invocation@;\n    sprague_write(sprague_result);",
        in_place: "@invocation@;\n    sprague_write(argument0);",
        silent: "@invocation@;\n    fputs(\"null\", sprague_out);",
    },
    files: &[(
        "sprague_driver.cpp",
        concat!(
            "#include <bits/stdc++.h>\n",
            include_str!("../drivers/c-json.txt"),
            include_str!("../drivers/c-nodes.txt"),
            include_str!("../drivers/cpp.txt")
        ),
    )],
    refine,
    ..COMMON
};

/// A list is passed by reference.
fn refine(_: &Draft, _: Member, fields: &mut Fields) {
    fields.insert("parameters", fields["parameters"].replace("> ", ">& "));
}
