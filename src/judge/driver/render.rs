//! Fills in the templates of `drivers/`. A field that is not one of these is an error.
//!
//! | Of | Fields |
//! |---|---|
//! | A template | `kind` (`function`, `void`, `prefix`, `cycle`, `node` or `class`), `class`, its name in camel case `prefix`, `has_class` (`Solution`), `functions` (which are the `entry` and the `methods`), `used_nodes`, the `nodes` to declare. A program's also has `file`, `source`, and what its dialect's `adapt` gives |
//! | A function | `label` (its name in an input), `name`, `parameters`, `returns`, and the types `result` and `answer` |
//! | A type | `type` as the language writes it, `scalar`, `depth`, and the `levels` from 1 to that |
//! | A parameter | Those of its type, `name`, `index`, and the `comma` that follows it |

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use sprague_problem::signature::{Function, Parameter, Signature, Type};

use super::dialect::Dialect;
use super::names::{self, Case, cased};
use super::solution::{Member, Solution};

/// A solution's text is only ever a field, so nothing in it is taken for a template.
pub fn render(template: &str, fields: &Value) -> String {
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    let mut environment = Environment::empty();
    environment.set_syntax(syntax.build().expect("the usual delimiters"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("one_line", one_line);
    environment.render_str(template, fields).expect("the templates are our own")
}

fn one_line(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join(" ") + "\n"
}

pub fn fields(solution: &Solution) -> Value {
    let kind = match solution.signature {
        Signature::Class { .. } => "class",
        Signature::Function(Function { cycle: Some(_), .. }) => "cycle",
        Signature::Function(Function { returns_node: true, .. }) => "node",
        Signature::Function(Function { returns_prefix: true, .. }) => "prefix",
        Signature::Function(Function { result: None, .. }) => "void",
        Signature::Function(_) => "function",
    };
    let functions: Vec<_> = solution.members().map(|it| of_function(solution, it)).collect();
    let nodes = solution.lacking_nodes().into_iter();
    context! {
        kind,
        class => solution.class(),
        prefix => cased(&solution.signature.entry().name, Case::Camel),
        has_class => solution.has_class(),
        entry => &functions[0],
        methods => &functions[1..],
        functions => &functions[..],
        used_nodes => solution.used_nodes(),
        nodes => nodes.map(|(name, definition)| context! { name, definition }).collect::<Value>(),
    }
}

fn of_function(solution: &Solution, member: Member) -> Value {
    let (function, dialect) = (member.function, solution.dialect);
    let name = solution.own_name(member).map_or_else(|| solution.usual_name(member), Into::into);
    let of_parameter = |(index, parameter): (usize, &Parameter)| {
        let name = names::of_parameter(&parameter.name, dialect.case);
        let comma = if index + 1 < function.parameters.len() { ", " } else { "" };
        context! { name, index, comma, ..of_type(dialect, Some(parameter.kind)) }
    };
    context! {
        label => &function.name,
        name => (dialect.identifier)(name),
        parameters => function.parameters.iter().enumerate().map(of_parameter).collect::<Value>(),
        returns => function.result.is_some(),
        result => of_type(dialect, function.result),
        answer => of_type(dialect, solution.signature.answer_type(function)),
    }
}

fn of_type(dialect: &Dialect, kind: Option<Type>) -> Value {
    let depth = kind.map_or(0, |kind| kind.depth);
    Value::from_pairs([
        ("type", Value::from(kind.map_or(dialect.void.into(), |kind| dialect.to_source(kind)))),
        ("scalar", kind.map_or("void", |kind| kind.scalar.name()).into()),
        ("depth", depth.into()),
        ("levels", (1..=depth).collect()),
    ])
}
