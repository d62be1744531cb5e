use super::{COMMON, Dialect, Forms, Nodes};
use crate::driver::draft::{Draft, Fields, Member, Role};
use crate::driver::names::{Case, cased};

/// Packages that a solution may use without an import, each with a use that is always legal.
const PACKAGES: &[(&str, &str)] = &[
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("unicode", "IsUpper"),
    ("unicode/utf8", "Valid"),
];

pub const GO: Dialect = Dialect {
    ids: &["go"],
    method: |_, name| cased(name, Case::Pascal),
    scalars: ["int", "int64", "float64", "bool", "string", "byte", "*ListNode", "*TreeNode"],
    list: "[]@item@",
    returns: " @result@",
    nodes: Nodes {
        list: "type ListNode struct {\n\tVal  int\n\tNext *ListNode\n}",
        tree: "type TreeNode struct {\n\tVal   int\n\tLeft  *TreeNode\n\tRight *TreeNode\n}",
        ..COMMON.nodes
    },
    definition: Some(r"\btype\s+@type@\b|\b@type@\s+struct\b"),
    start: Forms {
        function: "func @name@(@parameters@)@returns@ {\n\tpanic(\"not written yet\")\n}\n",
        class: "\
type @class@ struct {
}

func Constructor(@parameters@) @class@ {
\tpanic(\"not written yet\")
}
@methods@",
        method: "
func (this *@class@) @name@(@parameters@)@returns@ {
\tpanic(\"not written yet\")
}
",
    },
    parameter: "@name@ @type@",
    call: Forms {
        function: "\t\"@label@\": {@name@, \"@scalar@\"},\n",
        class: "\t\"@label@\": {@name@, \"void\"},\n@methods@",
        method: "\t\"@label@\": {(*@class@).@name@, \"@scalar@\"},\n",
    },
    files: &[("sprague_driver.go", include_str!("../drivers/go.txt")), ("@file@", "@source@")],
    refine,
    adapt,
    ..COMMON
};

/// A constructor has LeetCode's name, or else the one that is usual in Go.
fn refine(draft: &Draft, member: Member, fields: &mut Fields) {
    if member.role == Role::Constructor {
        let usual = draft.fill("New@class@");
        let is_usual =
            draft.has(&format!(r"\bfunc\s+{usual}\b")) && !draft.has(r"\bfunc\s+Constructor\b");
        fields.insert("name", if is_usual { usual } else { "Constructor".into() });
    }
}

fn adapt(draft: &mut Draft) {
    draft.overwrite(r"\bfunc\s+(main)\s*\(", "mai_");
    draft.overwrite(r"(?m)^\s*(package\s+\w+;?)", "");
    let (mut header, mut uses) = ("package main; ".to_owned(), "\n".to_owned());
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_own = draft.source.contains(&format!("\"{path}\""))
            || draft.has(&format!(r"(?m)^(var|type|func)\s+{name}\b"));
        if !is_own && draft.has(&format!(r"(^|[^.\w]){name}\.[A-Z]")) {
            header += &format!("import \"{path}\"; ");
            // The name may be a local variable's, and Go refuses an import that is not used.
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    draft.insert(0, &header);
    draft.source.push_str(&uses);
}
