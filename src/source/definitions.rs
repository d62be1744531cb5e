//! The types and functions that a source defines, and which is inside which.

use std::cmp::Reverse;
use std::ops::Range;

use crate::grammar::Topic;
use crate::{Code, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefinitionKind {
    /// A class, or the like.
    Type,
    Function,
    /// A function that C or C++ declares, and defines elsewhere.
    Prototype,
    /// Something with no name, in which others may be defined.
    Block,
}

#[derive(Debug, PartialEq)]
pub struct Definition<'a> {
    pub kind: DefinitionKind,
    pub name: &'a str,
    /// The byte at which its name starts.
    pub name_at: usize,
    pub range: Range<usize>,
    /// The index of the nearest definition around it.
    pub owner: Option<usize>,
}

const CAPTURES: [(&str, DefinitionKind); 4] = [
    ("type", DefinitionKind::Type),
    ("function", DefinitionKind::Function),
    ("prototype", DefinitionKind::Prototype),
    ("block", DefinitionKind::Block),
];

impl<'a> Code<'a> {
    /// In the order in which they start.
    pub fn definitions(&self) -> Vec<Definition<'a>> {
        self.parsed_definitions().unwrap_or_else(|| self.plain_definitions())
    }

    pub(crate) fn parsed_definitions(&self) -> Option<Vec<Definition<'a>>> {
        let matches = self.matches(Topic::Definitions)?;
        let all = matches.iter().filter_map(|found| {
            let (range, kind) =
                CAPTURES.iter().find_map(|&(capture, kind)| Some((found.get(capture)?, kind)))?;
            Some(self.definition(kind, found.get("name"), range))
        });
        Some(nested(all.collect()))
    }

    /// Each brace opens a definition, which the tokens since the last statement name.
    fn plain_definitions(&self) -> Vec<Definition<'a>> {
        let mut all: Vec<Definition> = Vec::new();
        // For each open brace, its index in `all`, and whether it is or is in a function.
        let mut open: Vec<(usize, bool)> = Vec::new();
        let (tokens, mut first) = (self.tokens(), 0);
        for (at, token) in tokens.iter().enumerate() {
            let in_function = open.last().is_some_and(|&(_, it)| it);
            let range = |end| tokens[first].start..end;
            match token.text {
                "{" => {
                    let named = self.named_by(first..at).filter(|_| !in_function);
                    let (kind, name) = named.unzip();
                    let kind = kind.unwrap_or(DefinitionKind::Block);
                    open.push((all.len(), in_function || kind == DefinitionKind::Function));
                    all.push(self.definition(kind, name, range(self.text.len())));
                }
                "}" => {
                    if let Some((closed, _)) = open.pop() {
                        all[closed].range.end = token.range().end;
                    }
                }
                ";" if self.syntax.has_preprocessor && !in_function => {
                    if let Some((DefinitionKind::Function, name)) = self.named_by(first..at) {
                        let range = range(token.range().end);
                        all.push(self.definition(DefinitionKind::Prototype, Some(name), range));
                    }
                }
                ";" => {}
                _ => continue,
            }
            first = at + 1;
        }
        nested(all)
    }

    /// The last `class A` or `f(` among these tokens that is outside parentheses.
    fn named_by(&self, header: Range<usize>) -> Option<(DefinitionKind, Range<usize>)> {
        const TYPES: [&str; 5] = ["class", "enum", "interface", "record", "struct"];
        let (header, mut depth, mut last) = (&self.tokens()[header], 0usize, None);
        for (at, token) in header.iter().enumerate() {
            let before = at.checked_sub(1).map_or("", |before| header[before].text);
            let after = header.get(at + 1).map_or("", |after| after.text);
            match token.text {
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                _ if depth > 0 || token.kind != TokenKind::Word => {}
                _ if TYPES.contains(&before) => last = Some((DefinitionKind::Type, token.range())),
                _ if after == "(" && !["@", "."].contains(&before) => {
                    last = Some((DefinitionKind::Function, token.range()));
                }
                _ => {}
            }
        }
        last
    }

    fn definition(
        &self,
        kind: DefinitionKind,
        name: Option<Range<usize>>,
        range: Range<usize>,
    ) -> Definition<'a> {
        let name = name.unwrap_or(range.start..range.start);
        Definition { kind, name_at: name.start, name: &self.text[name], range, owner: None }
    }
}

fn nested(mut all: Vec<Definition>) -> Vec<Definition> {
    all.sort_by_key(|it| (it.range.start, Reverse(it.range.end)));
    let mut around: Vec<usize> = Vec::new();
    for at in 0..all.len() {
        let start = all[at].range.start;
        while around.pop_if(|outer| all[*outer].range.end <= start).is_some() {}
        all[at].owner = around.last().copied();
        if all[at].kind != DefinitionKind::Prototype {
            around.push(at);
        }
    }
    all
}
