//! How each language writes a function or a class, and which driver calls it.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use minijinja::{Value, context};
use sprague_problem::signature::{Signature, Type};

use super::names::{Case, cased};
use super::solution::Solution;

pub struct Dialect {
    pub ids: &'static [&'static str],
    /// The usual case of a function's name.
    pub case: Case,
    /// What follows the class's name in a constructor's, where they differ.
    pub constructor: Option<&'static str>,
    /// The usual name of a class's method.
    pub method: fn(&str, &str) -> String,
    /// How a function's name is written if it is a keyword.
    pub identifier: fn(String) -> String,
    /// The types for int, long, double, bool, string, char, ListNode and TreeNode.
    pub scalars: [&'static str; 8],
    /// What goes before and after the type of a list's items.
    pub list: [&'static str; 2],
    pub void: &'static str,
    pub nodes: Nodes,
    /// The type whose definition starts with these tokens, unless that would just hide ours.
    pub defined_type: for<'a> fn(&[&'a str]) -> Option<&'a str>,
    /// What starts a comment of one line.
    pub comment: &'static str,
    /// The template of the starting file.
    pub start: &'static str,
    /// Names and contents, the entry first. The solution's own file has no name here.
    pub files: &'static [(Option<&'static str>, &'static [Text])],
    /// Makes the changes that the solution needs, and gives more fields. No line moves.
    pub adapt: fn(&mut Solution) -> Value,
}

/// A part of a file.
pub enum Text {
    Plain(&'static str),
    Template(&'static str),
}

/// `ListNode` and `TreeNode`, with the members and constructors that they have on LeetCode.
pub struct Nodes {
    pub list: &'static str,
    pub tree: &'static str,
    pub list_may_have_cycle: bool,
}

impl Dialect {
    pub fn to_source(&self, kind: Type) -> String {
        let [before, after] = self.list.map(|part| part.repeat(kind.depth));
        match self.scalars[kind.scalar as usize] {
            union if kind.depth > 0 && union.contains('|') => format!("{before}({union}){after}"),
            scalar => format!("{before}{scalar}{after}"),
        }
    }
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
    constructor: None,
    method: |_, name| cased(name, Case::Camel),
    identifier: |name| name,
    scalars: ["int", "long", "double", "bool", "string", "char", "ListNode", "TreeNode"],
    list: ["", "[]"],
    void: "void",
    nodes: Nodes { list: "", tree: "", list_may_have_cycle: true },
    defined_type: |_| None,
    comment: "//",
    start: "",
    files: &[],
    adapt: |_| context! {},
};

/// The solution, in a file of its own.
const OWN_FILE: (Option<&str>, &[Text]) = (None, &[Text::Template("{{ source }}")]);
