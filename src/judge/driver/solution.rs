//! What a solution says, and the changes that make it part of a program.

use std::ops::Range;

use sprague_problem::signature::{Function, Scalar, Signature};
use sprague_source::{Code, Syntax};

use super::dialect::Dialect;
use super::names::{self, Case, cased};

/// One of the functions of a signature.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub function: &'a Function,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Function,
    Constructor,
    Method,
}

impl Role {
    pub fn noun(self) -> &'static str {
        ["function", "class", "method"][self as usize]
    }
}

pub struct Solution<'a> {
    pub signature: &'a Signature,
    pub dialect: &'a Dialect,
    /// As it was written.
    pub code: Code<'a>,
    /// The code of its other files.
    neighbours: Code<'a>,
    /// As it will be built. Nothing may be inserted until all is overwritten.
    pub source: String,
}

impl<'a> Solution<'a> {
    pub fn new(
        signature: &'a Signature,
        dialect: &'a Dialect,
        source: &'a str,
        neighbours: &'a str,
    ) -> Self {
        let [code, neighbours] =
            [source, neighbours].map(|text| Code::new(Syntax::named(dialect.ids[0]), text));
        Self { signature, dialect, code, neighbours, source: source.to_owned() }
    }

    /// Whether the tokens from some point on are as `pattern` wants them.
    pub fn has(&self, pattern: impl Fn(&[&str]) -> bool) -> bool {
        self.code.tails().any(pattern)
    }

    pub fn has_class(&self) -> bool {
        self.has(|it| matches!(it, ["class" | "struct" | "impl", "Solution", ..]))
    }

    /// The class that the driver makes, as the solution names it.
    pub fn class(&self) -> &str {
        let name = &self.signature.entry().name;
        match self.signature.is_class() {
            true => names::find(&self.code, name, name).unwrap_or(name),
            false => "Solution",
        }
    }

    /// The bytes of the tokens that `pattern` picks, counted from each point at which it is tried.
    fn find(&self, pattern: impl Fn(&[&str]) -> Option<Range<usize>>) -> Vec<Range<usize>> {
        let bytes = |(at, tail)| {
            let picked = &self.code.tokens()[at..][pattern(tail)?];
            Some(picked.first()?.start..picked.last()?.range().end)
        };
        self.code.tails().enumerate().filter_map(bytes).collect()
    }

    /// Writes `text` over the tokens that `pattern` picks, padded so that nothing moves.
    pub fn overwrite(&mut self, text: &str, pattern: impl Fn(&[&str]) -> Option<Range<usize>>) {
        for range in self.find(pattern) {
            let old = self.source[range.clone()].bytes().skip(text.len());
            let padding: String = old.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            self.source.replace_range(range, &format!("{text}{padding}"));
        }
    }

    /// Puts a bare method in a class, which opens after the last import.
    pub fn enclose(&mut self, is_import: impl Fn(&[&str]) -> bool) {
        if !self.has_class() && !self.signature.is_class() {
            let imports = self.find(|tail| statement(tail).filter(|it| is_import(it)).map(whole));
            self.source.insert_str(imports.last().map_or(0, |last| last.end), "class Solution { ");
            self.source.push_str("\n}\n");
        }
    }

    /// Whether it has this word, and does not import it or give it a meaning in passing.
    pub fn mentions(&self, name: &str) -> bool {
        let (mut is_mentioned, mut introduces) = (false, false);
        for (at, token) in self.code.tokens().iter().enumerate() {
            introduces &= !self.code.starts_line(at);
            match token.text {
                "typedef" | "typename" | "enum" | "union" | "using" | "import" => introduces = true,
                ";" | "(" => introduces = false,
                word if word == name && introduces => return false,
                word => is_mentioned |= word == name,
            }
        }
        is_mentioned
    }

    /// Whether it has a type of this name, which one of ours would clash with.
    pub fn defines(&self, name: &str) -> bool {
        let mut tails = self.code.tails().chain(self.neighbours.tails());
        tails.any(|tail| (self.dialect.defined_type)(tail) == Some(name))
    }

    /// The name and definition of each node type that is needed, and that the solution leaves to us.
    pub fn lacking_nodes(&self) -> Vec<(&'static str, &'static str)> {
        let nodes = &self.dialect.nodes;
        let lacks = |&(node, _): &(Scalar, _)| {
            (self.signature.uses(node) || self.mentions(node.name())) && !self.defines(node.name())
        };
        let lacking = Scalar::NODES.into_iter().zip([nodes.list, nodes.tree]).filter(lacks);
        lacking.map(|(node, definition)| (node.name(), definition)).collect()
    }

    /// The names of the node types in the signature.
    pub fn used_nodes(&self) -> Vec<&'static str> {
        let used = Scalar::NODES.into_iter().filter(|&node| self.signature.uses(node));
        used.map(Scalar::name).collect()
    }

    pub fn members(&self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let first = if self.signature.is_class() { Role::Constructor } else { Role::Function };
        let roles = [first].into_iter().chain(std::iter::repeat(Role::Method));
        self.signature.functions().zip(roles).map(|(function, role)| Member { function, role })
    }

    pub fn usual_name(&self, Member { function, role }: Member) -> String {
        let (name, dialect) = (&function.name, self.dialect);
        match role {
            Role::Function => cased(name, dialect.case),
            Role::Constructor => match dialect.constructor {
                Some(verb) => cased(name, Case::Camel) + verb,
                None => self.class().to_owned(),
            },
            Role::Method => (dialect.method)(&self.signature.entry().name, name),
        }
    }

    /// A member's name as the solution writes it, if it does.
    pub fn own_name(&self, member: Member) -> Option<&'a str> {
        let (name, usual) = (&member.function.name, self.usual_name(member));
        names::find(&self.code, name, &usual)
            .or_else(|| names::find_in_text(self.code.text(), &usual))
    }
}

/// The tokens before the next semicolon, if that is as near as an import's would be.
pub fn statement<'a, 'b>(tail: &'a [&'b str]) -> Option<&'a [&'b str]> {
    Some(&tail[..tail.iter().take(64).position(|token| *token == ";")?])
}

/// Picks a statement with its semicolon.
pub fn whole(statement: &[&str]) -> Range<usize> {
    0..statement.len() + 1
}
