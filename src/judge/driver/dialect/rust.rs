use sprague_problem::signature::Scalar;

use super::{COMMON, Dialect, Forms, Nodes, Statements};
use crate::driver::draft::{Draft, Fields, Member, Role};
use crate::driver::names::{Case, cased};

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
    list: "Vec<@item@>",
    returns: " -> @result@",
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
        ..COMMON.nodes
    },
    definition: Some(r"\b(struct|enum|type)\s+@type@\b"),
    start: Forms {
        function: "\
impl Solution {
    pub fn @name@(@parameters@)@returns@ {
        todo!()
    }
}
",
        class: "\
struct @name@ {}

impl @name@ {
    fn new(@parameters@) -> Self {
        todo!()
    }
@methods@}
",
        method: "
    fn @name@(&mut self@later_parameters@)@returns@ {
        todo!()
    }
",
    },
    parameter: "@name@: @type@",
    call: Forms {
        function: "@statement@",
        class: r#"let calls: Vec<String> = input.read();
    input.open();
    input.open();
    let mut object = std::mem::ManuallyDrop::new(crate::@name@::new(@arguments@));
    let object = &mut *object;
    json += "[null";
    for call in &calls[1..] {
        input.has_item();
        input.open();
        json.push(',');
        match call.as_str() {
@methods@            _ => panic!("there is no method {}", call),
        }
    }
    json.push(']');"#,
        method: "            \"@label@\" => { @statement@ }\n",
    },
    argument: "input.read()",
    owner: "Solution::",
    on_object: "object.@name@(@arguments@)",
    statements: Statements {
        returning: "ToJson::write(&@invocation@, &mut json);",
        in_place: "let mut first: @first@ = input.read(); @invocation@; ToJson::write(&first, &mut json);",
        silent: "@invocation@; json += \"null\";",
    },
    files: &[
        ("@file@", "@source@\n#[path = \"sprague_driver.rs\"] mod sprague_driver; @footer@\n"),
        (
            "sprague_driver.rs",
            concat!(
                include_str!("../drivers/rust.txt"),
                "\npub mod nodes {\nuse super::prelude::*;\n@nodes@}\n@readers@"
            ),
        ),
    ],
    refine,
    adapt,
    ..COMMON
};

fn refine(draft: &Draft, Member { function, role }: Member, fields: &mut Fields) {
    if KEYWORDS.contains(&&*fields["name"]) {
        fields.insert("name", format!("r#{}", fields["name"]));
    }
    if role == Role::Function {
        fields.insert("owner", format!("crate::{}", fields["owner"]));
    }
    if draft.signature.changed_parameter().is_some() {
        fields.insert("first", draft.for_parameters(function, "@type@").swap_remove(0));
        fields.insert("parameters", fields["parameters"].replacen(": ", ": &mut ", 1));
        let arguments = fields["arguments"].replacen("input.read()", "Lend::lend(&mut first)", 1);
        fields.insert("arguments", arguments);
    }
}

fn adapt(draft: &mut Draft) {
    draft.overwrite(r"\bfn\s+(main)\b", "mai_");
    let lacks_struct = draft.has_class() && !draft.has(r"\bstruct\s+Solution\b");
    let solution = if lacks_struct { "struct Solution; " } else { "" };
    // What the solution imports or defines itself wins over a glob.
    let imports = "#[allow(unused_imports)] use sprague_driver::{nodes::*, prelude::*};";
    draft.set("footer", format!("{solution}{imports} fn main() {{ sprague_driver::main() }}"));
    let readers =
        [include_str!("../drivers/rust-list.txt"), include_str!("../drivers/rust-tree.txt")];
    let needed = Scalar::NODES.into_iter().zip(readers).filter(|(it, _)| draft.signature.uses(*it));
    let readers = draft.fill(&needed.map(|(_, reader)| reader).collect::<String>());
    draft.set("readers", readers);
}
