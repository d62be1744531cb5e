//! The functions, methods and constructors that a source calls.

use std::collections::HashSet;

use crate::grammar::Topic;
use crate::{Code, Token, TokenKind};

impl<'a> Code<'a> {
    /// The last word of each one's name, in order: `sort` for `std::sort<int>(…)`. The plain answer
    /// has each word before a parenthesis that no definition names, and so keywords such as `if`.
    pub fn calls(&self) -> Vec<Token<'a>> {
        let Some(matches) = self.matches(Topic::Calls) else { return self.plain_calls() };
        let names = matches.iter().filter_map(|found| found.get("name"));
        let mut calls: Vec<_> = names
            .map(|name| Token { kind: TokenKind::Word, start: name.start, text: &self.text[name] })
            .collect();
        // A grammar leaves the body of a C macro unread, and the arguments of a Rust one.
        let unread =
            self.nodes().filter(|node| ["preproc_arg", "token_tree"].contains(&node.kind()));
        let mut unread = unread.map(|node| node.byte_range()).peekable();
        if unread.peek().is_some() {
            calls.extend(self.plain_calls().into_iter().filter(|call| {
                while unread.next_if(|range| range.end <= call.start).is_some() {}
                unread.peek().is_some_and(|range| range.contains(&call.start))
            }));
        }
        calls.sort_by_key(|call| call.start);
        calls.dedup();
        calls
    }

    fn plain_calls(&self) -> Vec<Token<'a>> {
        let defined: HashSet<usize> = self.definitions().iter().map(|it| it.name_at).collect();
        let called = self.tokens().windows(2).filter(|it| it[1].text == "(").map(|it| it[0]);
        called.filter(|it| it.kind == TokenKind::Word && !defined.contains(&it.start)).collect()
    }
}
