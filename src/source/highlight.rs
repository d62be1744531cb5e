//! Which parts of a source get which colour.

use std::time::Instant;

use tree_sitter_highlight::{HighlightEvent, Highlighter};

use crate::code::DEADLINE;
use crate::{Code, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Comment,
    Keyword,
    Text,
    Constant,
    Function,
}

/// By the names that the grammars' own queries give to captures.
pub(crate) const STYLES: [(&str, Option<Style>); 11] = [
    ("comment", Some(Style::Comment)),
    ("keyword", Some(Style::Keyword)),
    ("type", Some(Style::Keyword)),
    ("variable.builtin", Some(Style::Keyword)),
    ("string", Some(Style::Text)),
    ("number", Some(Style::Constant)),
    ("constant", Some(Style::Constant)),
    ("escape", Some(Style::Constant)),
    ("function", Some(Style::Function)),
    ("constructor", Some(Style::Function)),
    // The code inside an interpolated string.
    ("embedded", None),
];

type Piece<'a> = (Option<Style>, &'a str);

impl<'a> Code<'a> {
    /// The whole text, in pieces that each have one style or none.
    pub fn highlight(&self) -> Vec<Piece<'a>> {
        self.parsed_highlight().unwrap_or_else(|| self.plain_highlight())
    }

    fn parsed_highlight(&self) -> Option<Vec<Piece<'a>>> {
        /// A query takes time by the square of the tokens in one error, and this one cannot be stopped.
        const WIDEST_ERROR: usize = 1000;
        let errors =
            self.nodes().map(|it| if it.is_error() { it.child_count() as usize } else { 0 });
        // A text that was not parsed has no nodes.
        errors.max().filter(|widest| *widest <= WIDEST_ERROR)?;
        let highlighting = self.syntax.grammar?.highlighting();
        let (began, mut highlighter) = (Instant::now(), Highlighter::new());
        let events =
            highlighter.highlight(highlighting, self.text.as_bytes(), None, None, |_| None);
        let (mut open, mut pieces) = (Vec::new(), Vec::new());
        for event in events.ok()? {
            match event.ok().filter(|_| began.elapsed() < DEADLINE)? {
                HighlightEvent::HighlightStart(style) => open.push(STYLES[style.0].1),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    pieces.push((open.last().copied().flatten(), self.text.get(start..end)?));
                }
            }
        }
        Some(pieces)
    }

    fn plain_highlight(&self) -> Vec<Piece<'a>> {
        let is_keyword = |word| self.syntax.keywords.split(' ').any(|keyword| keyword == word);
        let mut tokens = [self.tokens(), self.comments()].concat();
        tokens.sort_by_key(|token| token.start);
        let (mut pieces, mut end) = (Vec::new(), 0);
        for token in tokens {
            let style = match token.kind {
                TokenKind::Comment => Style::Comment,
                TokenKind::Text => Style::Text,
                TokenKind::Number => Style::Constant,
                TokenKind::Word if is_keyword(token.text) => Style::Keyword,
                TokenKind::Word | TokenKind::Symbol => continue,
            };
            pieces.extend([(None, &self.text[end..token.start]), (Some(style), token.text)]);
            end = token.range().end;
        }
        pieces.push((None, &self.text[end..]));
        pieces
    }
}
