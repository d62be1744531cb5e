//! How each language spells a function or a class, and which driver calls it.
//!
//! | Text for | Has the fields |
//! |---|---|
//! | A parameter | `name`, `index`, `type`, and the `scalar` and `depth` of its type |
//! | A function | `label` (its name in an input), `name`, `result`, the `scalar` and `depth` of its answer, and those that [`Dialect`] makes |
//! | A file | `kind` (`function`, `void`, `cycle`, `node` or `class`), `call`, `nodes`, `file`, `source`, and those that `adapt` sets |
//!
//! The last two also have `class`, and its name in camel case, `prefix`.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use sprague_problem::Signature;

use super::draft::{Draft, Fields, Member};
use super::names::{Case, cased};

pub struct Dialect {
    pub ids: &'static [&'static str],
    /// The usual case of a function's name.
    pub case: Case,
    /// The usual name of a constructor, and that of a class's method.
    pub constructor: &'static str,
    pub method: fn(&str, &str) -> String,
    /// The types for int, long, double, bool, string, char, ListNode and TreeNode.
    pub scalars: [&'static str; 8],
    pub list: &'static str,
    pub void: &'static str,
    /// `@returns@`, for a function that has a result.
    pub returns: &'static str,
    pub nodes: Nodes,
    /// A pattern for the solution's own definition of a `@type@`, unless that just hides ours.
    pub definition: Option<&'static str>,
    /// What starts a comment of one line.
    pub comment: &'static str,
    /// A pattern for the comments and strings, in which nothing is defined.
    pub prose: &'static str,

    /// The starting file.
    pub start: Forms,
    /// One of its `@parameters@`, and one line of its `@documentation@`.
    /// `@later_parameters@` are those that follow some other, each after a comma.
    pub parameter: &'static str,
    pub documentation: &'static str,

    /// The driver's `@call@`.
    pub call: Forms,
    /// One of its `@declarations@`, and one of its `@arguments@` or `@later_arguments@`.
    pub declaration: &'static str,
    pub argument: &'static str,
    /// The `@owner@` that comes before a function's name, if it is a member of `Solution`.
    pub owner: &'static str,
    /// The `@invocation@` of a method.
    pub on_object: &'static str,
    pub statements: Statements,
    /// Names and contents, the entry first.
    pub files: &'static [(&'static str, &'static str)],

    /// What the columns above cannot say of a function.
    pub refine: fn(&Draft, Member, &mut Fields),
    /// What the solution needs done to it. No line moves.
    pub adapt: fn(&mut Draft),
}

/// The text for each kind of function. That of a class has its `@methods@`.
pub struct Forms {
    pub function: &'static str,
    pub class: &'static str,
    pub method: &'static str,
}

/// The `@statement@` that makes an `@invocation@` and writes its answer.
pub struct Statements {
    pub returning: &'static str,
    /// The answer is the first argument.
    pub in_place: &'static str,
    /// The answer is `null`.
    pub silent: &'static str,
}

/// `ListNode` and `TreeNode`, with the members and constructors that they have on LeetCode.
pub struct Nodes {
    pub list: &'static str,
    pub tree: &'static str,
    /// One of the driver's `@nodes@`.
    pub declaration: &'static str,
    pub list_may_have_cycle: bool,
}

/// Those in which a solution can have this signature.
pub fn all(signature: &Signature) -> impl Iterator<Item = &'static Dialect> {
    let has_cycle = signature.entry().cycle.is_some();
    DIALECTS.iter().filter(move |dialect| !has_cycle || dialect.nodes.list_may_have_cycle)
}

pub fn find(signature: &Signature, language: &str) -> Option<&'static Dialect> {
    all(signature).find(|dialect| dialect.ids.contains(&language))
}

const DIALECTS: &[Dialect] = &[
    rust::RUST,
    c::C,
    cpp::CPP,
    java::JAVA,
    python::PYTHON,
    javascript::JAVASCRIPT,
    javascript::TYPESCRIPT,
    csharp::CSHARP,
    go::GO,
];

const COMMON: Dialect = Dialect {
    ids: &[],
    case: Case::Camel,
    constructor: "@class@",
    method: |_, name| cased(name, Case::Camel),
    scalars: ["int", "long", "double", "bool", "string", "char", "ListNode", "TreeNode"],
    list: "@item@[]",
    void: "void",
    returns: "",
    nodes: Nodes { list: "", tree: "", declaration: "@definition@\n", list_may_have_cycle: true },
    definition: None,
    comment: "//",
    prose: r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    start: Forms { function: "", class: "", method: "" },
    parameter: "@type@ @name@",
    documentation: "",
    call: Forms { function: "", class: "", method: "" },
    declaration: "",
    argument: "argument@index@",
    owner: "",
    on_object: "",
    statements: Statements { returning: "", in_place: "", silent: "" },
    files: &[],
    refine: |_, _, _| {},
    adapt: |_| {},
};

/// The [`Forms`] of a driver that has a table, with a row for each function.
macro_rules! rows {
    ($row:literal) => {
        Forms { function: $row, class: concat!($row, "@methods@"), method: $row }
    };
}
use rows;
