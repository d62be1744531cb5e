//! Parses a source so that the code in and under its macros has nodes too.

use std::collections::HashSet;
use std::time::Duration;

use regex_lite::Regex;
use tree_sitter::{Node, Tree};

use crate::code::parse_within;
use crate::{Code, Syntax};

/// The source is an author's own and has compiled, so it gets far more time than a submission.
const DEADLINE: Duration = Duration::from_secs(30);

/// What is parsed has the same length as `text`, so nodes are read from `text` itself.
pub fn parse(syntax: &'static Syntax, text: &str) -> Option<Tree> {
    let (code, mut plain) = (Code::unparsed(syntax, text), text.as_bytes().to_vec());
    let loops = if syntax.has_preprocessor { loop_macros(text) } else { HashSet::new() };
    for (at, (token, tail)) in code.tokens().iter().zip(code.tails()).enumerate() {
        let is_defined = at > 0 && code.tokens()[at - 1].text == "define";
        match tail {
            // `rep(i, 0, n) body` reads as `if (i, 0, n) body`.
            [name, "(", ..] if loops.contains(name) && !is_defined => {
                plain[token.range()].copy_from_slice(format!("{:1$}", "if", name.len()).as_bytes());
            }
            // Rust's `println!(…)` reads as a call, and `vec![…]` as an array.
            ["print" | "println" | "write" | "writeln" | "format", "!", "(", ..] => {
                plain[token.range().end] = b' ';
            }
            ["vec", "!", "[", ..] => plain[token.start..=token.range().end].fill(b' '),
            _ => {}
        }
    }
    parse_within(syntax.grammar?, &plain, DEADLINE)
}

/// The names of the macros that stand for the head of a loop.
fn loop_macros(text: &str) -> HashSet<&str> {
    const DEFINED: &str = r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w\w+)\([^)\n]*\)[ \t]*(?:(?:for|while)\b|(\w+)\().*\)[ \t]*$";
    let mut names = HashSet::new();
    for found in Regex::new(DEFINED).expect("a valid pattern").captures_iter(text) {
        if found.get(2).is_none_or(|other| names.contains(other.as_str())) {
            names.extend(found.get(1).map(|name| name.as_str()));
        }
    }
    names
}

/// The start of the first node that need not come first. A precompiled header must.
pub fn top(root: Node) -> usize {
    let must_lead = |node: &Node| match node.kind() {
        "hash_bang_line" | "future_import_statement" | "package_clause" | "preproc_include" => true,
        "expression_statement" => node.child(0).is_some_and(|first| first.kind() == "string"),
        _ => node.is_extra(),
    };
    let first = root.named_children(&mut root.walk()).find(|node| !must_lead(node));
    first.map_or(root.end_byte(), |node| node.start_byte())
}
