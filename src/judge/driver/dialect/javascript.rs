use super::{COMMON, Dialect, Forms, Nodes};
use crate::driver::draft::Draft;
use crate::driver::pattern;

pub const JAVASCRIPT: Dialect = Dialect {
    ids: &["javascript"],
    scalars: ["number", "bigint", "number", "boolean", "string", "string", "ListNode", "TreeNode"],
    nodes: Nodes {
        list: "\
function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}",
        tree: "\
function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}",
        declaration: "globalThis.@node@ = @definition@;\n",
        ..COMMON.nodes
    },
    start: Forms {
        function: "\
/**
@documentation@ * @returns {@result@}
 */
function @name@(@parameters@) {
  throw new Error(\"not written yet\");
}
",
        class: "\
/**
@documentation@ * @constructor
 */
var @name@ = function (@parameters@) {
  throw new Error(\"not written yet\");
};
@methods@",
        method: "
/**
@documentation@ * @returns {@result@}
 */
@class@.prototype.@name@ = function (@parameters@) {
  throw new Error(\"not written yet\");
};
",
    },
    parameter: "@name@",
    documentation: " * @param {@type@} @name@\n",
    call: Forms {
        function: r#"["@label@", [@arguments@], ["@scalar@", @depth@], (spragueValues) => @owner@@name@(...spragueValues)],"#,
        class: r#"["@label@", [@arguments@], ["void", 0], (spragueValues) => new @name@(...spragueValues)], @methods@"#,
        method: r#"["@label@", [@arguments@], ["@scalar@", @depth@], (values, object) => object.@name@(...values)],"#,
    },
    argument: "[\"@scalar@\", @depth@]",
    owner: "new Solution().",
    files: &[("@file@", "spragueStart(); @source@\n;@footer@\n")],
    adapt,
    ..COMMON
};

pub const TYPESCRIPT: Dialect = Dialect {
    ids: &["typescript"],
    scalars: [
        "number",
        "bigint",
        "number",
        "boolean",
        "string",
        "string",
        "ListNode | null",
        "TreeNode | null",
    ],
    nodes: Nodes {
        list: "\
class ListNode {
  constructor(public val = 0, public next: ListNode | null = null) {}
}",
        tree: "\
class TreeNode {
  constructor(public val = 0, public left: TreeNode | null = null, public right: TreeNode | null = null) {}
}",
        ..JAVASCRIPT.nodes
    },
    start: Forms {
        function: "\
function @name@(@parameters@): @result@ {
  throw new Error(\"not written yet\");
}
",
        class: "\
class @name@ {
  constructor(@parameters@) {
    throw new Error(\"not written yet\");
  }
@methods@}
",
        method: "
  @name@(@parameters@): @result@ {
    throw new Error(\"not written yet\");
  }
",
    },
    parameter: "@name@: @type@",
    ..JAVASCRIPT
};

fn adapt(draft: &mut Draft) {
    draft.set("longs", longs(draft));
    // On one line, so that an error at the end of the file is reported near the solution's end.
    let driver = draft.fill(include_str!("../drivers/javascript.txt"));
    let lines = driver.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    draft.set("footer", lines.collect::<Vec<_>>().join(" "));
    draft.overwrite("^(#!)", "//");
    draft.overwrite(r"\b(export(?:\s+default)?)\s+(?:function|class|const|let|var)\b", "");
    draft.overwrite(r"\b(export\s+(?:default\s+\w+|\{[\w\s,]*\}))", "");
}

/// Whether the solution wants a long as a `bigint`, as a `number`, or does not say.
fn longs(draft: &Draft) -> &'static str {
    let mut names: Vec<_> = draft.members().filter_map(|member| draft.spelling(member)).collect();
    names.extend(draft.signature.is_class().then_some("constructor"));
    let typed = format!(r"\b({})\s*(=\s*(function\s*)?)?\([^()]*:\s*[^()]*", names.join("|"));
    let documented =
        |kind| pattern(&format!(r"(?i)@param\s*\{{[^}}]*{kind}")).is_match(&draft.source);
    let declares = |kind| draft.has(&format!("{typed}{kind}")) || documented(kind);
    if declares("bigint") {
        "bigint"
    } else if declares("number") {
        "number"
    } else if draft.has(r"\b\d+n\b") && !draft.has(r"\bBigInt\(") {
        "bigint"
    } else {
        "exact"
    }
}
