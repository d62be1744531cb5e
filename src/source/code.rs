//! A text in one language, with its syntax tree.

use std::cell::OnceCell;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use tree_sitter::{
    Node, ParseOptions, ParseState, Parser, QueryCursor, QueryCursorOptions, QueryCursorState,
    StreamingIterator, Tree,
};

use crate::Syntax;
use crate::grammar::{Topic, TreeSitterGrammar};
use crate::tokens::Tokens;

/// Past any of these, a text is read by its tokens alone.
const MOST_PARSED: usize = 128 << 10;
/// Each `<` may open a type's arguments, and the parser keeps both readings. Undoing them after an
/// error takes time by their square or worse, and heeds no deadline.
const MOST_ANGLES: usize = 1000;
pub(crate) const DEADLINE: Duration = Duration::from_secs(1);

/// A source text. Nothing is read until it is asked for.
pub struct Code<'a> {
    pub(crate) text: &'a str,
    pub(crate) syntax: &'static Syntax,
    tree: OnceCell<Option<Tree>>,
    pub(crate) tokens: OnceCell<Tokens<'a>>,
}

/// What one pattern of a query captured, by the captures' names.
pub(crate) struct Match(Vec<(&'static str, Range<usize>)>);

impl Match {
    pub fn get(&self, capture: &str) -> Option<Range<usize>> {
        self.0.iter().find(|(name, _)| *name == capture).map(|(_, range)| range.clone())
    }
}

impl<'a> Code<'a> {
    pub fn new(syntax: &'static Syntax, text: &'a str) -> Self {
        Self { text, syntax, tree: OnceCell::new(), tokens: OnceCell::new() }
    }

    /// One that is never parsed: for a fragment, which no grammar would take.
    pub fn unparsed(syntax: &'static Syntax, text: &'a str) -> Self {
        Self { tree: None.into(), ..Self::new(syntax, text) }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Each node of the syntax tree, before its children. There are none if the text is not parsed.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree().into_iter().flat_map(|tree| descendants(tree.root_node()))
    }

    /// `None` unless the whole text has a tree with no error.
    pub(crate) fn matches(&self, topic: Topic) -> Option<Vec<Match>> {
        let root = self.tree()?.root_node();
        let query = self.syntax.grammar.filter(|_| !root.has_error())?.query(topic);
        let (began, mut cursor, mut all) = (Instant::now(), QueryCursor::new(), Vec::new());
        let mut progress = |_: &QueryCursorState| in_time(began, DEADLINE);
        let options = QueryCursorOptions::new().progress_callback(&mut progress);
        let mut found = cursor.matches_with_options(query, root, self.text.as_bytes(), options);
        while let Some(one) = found.next() {
            let captures = one.captures().iter().map(|capture| {
                (query.capture_names()[capture.index as usize], capture.node.byte_range())
            });
            all.push(Match(captures.collect()));
        }
        in_time(began, DEADLINE).is_continue().then_some(all)
    }

    fn tree(&self) -> Option<&Tree> {
        let parse = || {
            let grammar = self.syntax.grammar.filter(|_| self.text.len() <= MOST_PARSED)?;
            if self.text.split("<<").flat_map(|part| part.matches('<')).count() > MOST_ANGLES {
                return None;
            }
            parse_within(grammar, self.text.as_bytes(), DEADLINE)
        };
        self.tree.get_or_init(parse).as_ref()
    }
}

pub(crate) fn parse_within(
    grammar: &TreeSitterGrammar,
    text: &[u8],
    time: Duration,
) -> Option<Tree> {
    let (began, mut parser) = (Instant::now(), Parser::new());
    parser.set_language(&(grammar.language)()).expect("a grammar of this version");
    let mut read = |at: usize, _| text.get(at..).unwrap_or_default();
    let mut progress = |_: &ParseState| in_time(began, time);
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut read, None, Some(options))
}

/// `top` and each node under it, before its children.
pub(crate) fn descendants(top: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(top.walk());
    std::iter::from_fn(move || {
        let at = cursor.as_mut()?;
        let node = at.node();
        if !at.goto_first_child() {
            while !at.goto_next_sibling() {
                if !at.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(node)
    })
}

fn in_time(began: Instant, time: Duration) -> ControlFlow<()> {
    if began.elapsed() < time { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
