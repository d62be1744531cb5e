//! The lines of a C or C++ source that are for the preprocessor.

use std::ops::Range;

use crate::Code;

/// As in `#ifndef DSU_HPP`.
#[derive(Debug, PartialEq)]
pub struct Directive<'a> {
    /// Its tokens after the `#`.
    pub words: Vec<&'a str>,
    /// From the `#` to its last token, so without a comment that follows.
    pub range: Range<usize>,
}

impl<'a> Code<'a> {
    pub fn directives(&self) -> Vec<Directive<'a>> {
        let tokens = self.tokens();
        let directive = |at: usize| {
            let end = (at + 1..tokens.len()).find(|&next| self.starts_line(next));
            let line = &tokens[at..end.unwrap_or(tokens.len())];
            Directive {
                words: line[1..].iter().map(|token| token.text).collect(),
                range: line[0].start..line[line.len() - 1].range().end,
            }
        };
        let starts = (0..tokens.len()).filter(|&at| tokens[at].text == "#" && self.starts_line(at));
        starts.map(directive).collect()
    }

    /// The macro of an `#ifndef` that is defined at once, and that holds the whole text.
    pub fn include_guard(&self) -> Option<&'a str> {
        let (directives, tokens) = (self.directives(), self.tokens());
        let [first, second, .., last] = &directives[..] else { return None };
        let (["ifndef", name]
        | ["if", "!", "defined", name]
        | ["if", "!", "defined", "(", name, ")"]) = first.words[..]
        else {
            return None;
        };
        let mut depth = 0;
        let closes = directives.iter().find(|it| {
            depth += it.nesting();
            depth == 0 || depth == 1 && it.starts_branch()
        });
        let holds_all = first.range.start == tokens.first()?.start
            && last.range.end == tokens.last()?.range().end;
        (holds_all && closes == Some(last) && second.words.starts_with(&["define", name]))
            .then_some(name)
    }
}

impl Directive<'_> {
    /// 1 if it opens a conditional, -1 if it closes one, and otherwise 0.
    pub fn nesting(&self) -> i32 {
        match self.words.first() {
            Some(&("if" | "ifdef" | "ifndef")) => 1,
            Some(&"endif") => -1,
            _ => 0,
        }
    }

    /// Whether it ends one branch of a conditional, and starts the next.
    pub fn starts_branch(&self) -> bool {
        matches!(self.words.first(), Some(&("else" | "elif" | "elifdef" | "elifndef")))
    }
}
