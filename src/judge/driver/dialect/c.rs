use sprague_problem::signature::{Scalar, Type};

use super::{COMMON, Dialect, Forms, Nodes, Statements};
use crate::driver::draft::{Draft, Fields, Member};
use crate::driver::names::{
    Case, cased, {self},
};

pub const C: Dialect = Dialect {
    ids: &["c"],
    constructor: "@prefix@Create",
    method: |class, name| cased(class, Case::Camel) + &cased(name, Case::Pascal),
    scalars: [
        "int",
        "long long",
        "double",
        "bool",
        "char*",
        "char",
        "struct ListNode*",
        "struct TreeNode*",
    ],
    list: "@item@*",
    nodes: Nodes {
        list: "struct ListNode { int val; struct ListNode* next; };",
        tree: "struct TreeNode { int val; struct TreeNode* left; struct TreeNode* right; };",
        ..COMMON.nodes
    },
    definition: Some(r"\bstruct\s+@type@\s*\{"),
    start: Forms {
        function: "@result@ @name@(@parameters@) {\n    abort();\n}\n",
        class: "\
typedef struct {
} @class@;

@class@* @name@(@parameters@) {
    abort();
}
@methods@
void @prefix@Free(@class@* obj) {
    free(obj);
}
",
        method: "\n@result@ @name@(@class@* obj@later_parameters@) {\n    abort();\n}\n",
    },
    call: Forms {
        function: "@declarations@    @statement@",
        class: r#"    union sprague_cell sprague_calls[2];
    sprague_cells(sprague_read, sprague_string, 1, sprague_calls);
    sprague_open_list();
    sprague_open_list();
@declarations@    void *sprague_object = @name@(@arguments@);
    fputs("[null", sprague_out);
    for (int sprague_turn = 1; sprague_turn < sprague_calls[1].as_int; sprague_turn++) {
    const char *sprague_call = ((char **)sprague_calls[0].as_list)[sprague_turn];
    sprague_next_call();
@methods@    abort();
    }
    putc(']', sprague_out);"#,
        method: "    if (!strcmp(sprague_call, \"@label@\")) {\n\
                 @declarations@    @statement@\n    continue;\n    }\n",
    },
    declaration: "    union sprague_cell argument@index@[@depth@ + 1];\n    \
                  sprague_cells(sprague_read, sprague_@scalar@, @depth@, argument@index@);\n",
    on_object: "@name@(sprague_object@later_arguments@)",
    statements: Statements {
        returning: "union sprague_cell sprague_result[@depth@ + 1];
    memset(sprague_result, 0, sizeof sprague_result);
    sprague_result[0].as_@member@ = @invocation@;
    sprague_cells(sprague_write, sprague_@scalar@, @depth@, sprague_result);",
        in_place: "@invocation@;\n    sprague_cells(sprague_write, sprague_@scalar@, @depth@, argument0);",
        silent: "@invocation@;\n    fputs(\"null\", sprague_out);",
    },
    files: &[(
        "sprague_driver.c",
        concat!(
            include_str!("../drivers/c-json.txt"),
            include_str!("../drivers/c-nodes.txt"),
            include_str!("../drivers/c.txt")
        ),
    )],
    refine,
    adapt,
    ..COMMON
};

/// Which member of the driver's cell holds a value.
fn member_for(kind: Type) -> &'static str {
    if kind.depth > 0 || kind.scalar.is_node() { "list" } else { kind.scalar.name() }
}

/// C passes the lengths of lists beside them, one more parameter for each level.
fn refine(draft: &Draft, Member { function, .. }: Member, fields: &mut Fields) {
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    let [declared, names] =
        ["@type@ @name@", "@name@"].map(|text| draft.for_parameters(function, text));
    for (index, parameter) in function.parameters.iter().enumerate() {
        let (kind, name) = (parameter.kind, &names[index]);
        parameters.push(declared[index].clone());
        arguments.push(format!("argument{index}[0].as_{}", member_for(kind)));
        for level in 1..=kind.depth {
            let stars = "*".repeat(level - 1);
            parameters.push(format!("int{stars} {name}{}Size", "Col".repeat(level - 1)));
            let member = if level == 1 { "int" } else { "list" };
            arguments.push(format!("argument{index}[{level}].as_{member}"));
        }
    }
    for level in 1..=function.result.map_or(0, |result| result.depth) {
        let name = if level == 1 { "Size".into() } else { "Column".repeat(level - 1) + "Sizes" };
        parameters.push(format!("int{} return{name}", "*".repeat(level)));
        arguments.push(format!("(void *)&sprague_result[{level}]"));
    }
    fields.extend(function.result.map(|result| ("member", member_for(result).to_owned())));
    fields.insert("parameters", parameters.join(", "));
    fields.insert("arguments", arguments.join(", "));
}

fn adapt(draft: &mut Draft) {
    let used = Scalar::NODES.into_iter().filter(|&node| draft.signature.uses(node));
    let layouts = used.map(|node| {
        let name = node.name();
        let has_tag = draft.has(&format!(r"\bstruct\s+{name}\b"));
        let is_alias = draft.has(&format!(r"\}}\s*{name}\s*;")) && !has_tag;
        format!("    sprague_describe_{name}({}{name});\n", if is_alias { "" } else { "struct " })
    });
    draft.set("layouts", layouts.collect::<String>());
    let free = draft.fill("@prefix@Free");
    let free = names::find(&draft.code, &free, &free).filter(|_| draft.signature.is_class());
    draft
        .set("free", free.map(|free| format!("    {free}(sprague_object);\n")).unwrap_or_default());
}
