//! The tree-sitter grammars, and their queries, each compiled when it is first needed.

use std::sync::OnceLock;

use tree_sitter::{Language, Query};
use tree_sitter_highlight::HighlightConfiguration;

use crate::highlight::STYLES;

/// What a query asks. A paragraph of a file in `queries/` opens with the topic's heading.
#[derive(Clone, Copy)]
pub enum Topic {
    /// `@name` is what is imported, and `@member` something taken from it.
    Imports,
    /// The `@name` of a `@type`, a `@function` or a `@prototype`. A `@block` has none.
    Definitions,
    /// `@name` is what is called, without its owner or its type arguments.
    Calls,
}

const HEADINGS: [&str; 3] = ["; Imports", "; Definitions", "; Calls"];

pub struct TreeSitterGrammar {
    pub language: fn() -> Language,
    /// The kinds of node that are a whole string, character or regular expression.
    pub literals: &'static [&'static str],
    queries: &'static [&'static str],
    /// A later pattern wins.
    highlights: &'static [&'static str],
    compiled: [OnceLock<Query>; HEADINGS.len()],
    highlighting: OnceLock<HighlightConfiguration>,
}

impl TreeSitterGrammar {
    const fn new(
        language: fn() -> Language,
        literals: &'static [&'static str],
        queries: &'static [&'static str],
        highlights: &'static [&'static str],
    ) -> Self {
        let compiled = [const { OnceLock::new() }; HEADINGS.len()];
        Self { language, literals, queries, highlights, compiled, highlighting: OnceLock::new() }
    }

    pub fn query(&self, topic: Topic) -> &Query {
        self.compiled[topic as usize].get_or_init(|| {
            let paragraphs = self.queries.iter().flat_map(|file| file.split("\n\n"));
            let own: Vec<_> =
                paragraphs.filter(|it| it.starts_with(HEADINGS[topic as usize])).collect();
            Query::new(&(self.language)(), &own.join("\n")).expect("the queries are our own")
        })
    }

    pub fn highlighting(&self) -> &HighlightConfiguration {
        self.highlighting.get_or_init(|| {
            let query = self.highlights.join("\n");
            let mut made = HighlightConfiguration::new((self.language)(), "", &query, "", "")
                .expect("the query is the grammar's own");
            made.configure(&STYLES.map(|(capture, _)| capture));
            made
        })
    }
}

const C_QUERIES: &str = include_str!("queries/c.scm");
const JAVASCRIPT_QUERIES: &str = include_str!("queries/javascript.scm");

pub static C: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_c::LANGUAGE.into(),
    &["string_literal", "char_literal"],
    &[C_QUERIES],
    &[tree_sitter_c::HIGHLIGHT_QUERY],
);

pub static CPP: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_cpp::LANGUAGE.into(),
    &["string_literal", "raw_string_literal", "char_literal"],
    &[C_QUERIES, include_str!("queries/cpp.scm")],
    &[tree_sitter_c::HIGHLIGHT_QUERY, tree_sitter_cpp::HIGHLIGHT_QUERY],
);

pub static CSHARP: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_c_sharp::LANGUAGE.into(),
    &[
        "string_literal",
        "raw_string_literal",
        "verbatim_string_literal",
        "interpolated_string_expression",
        "character_literal",
    ],
    &[include_str!("queries/csharp.scm")],
    &[tree_sitter_c_sharp::HIGHLIGHTS_QUERY],
);

pub static GO: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_go::LANGUAGE.into(),
    &["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    &[include_str!("queries/go.scm")],
    &[tree_sitter_go::HIGHLIGHTS_QUERY],
);

pub static JAVA: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_java::LANGUAGE.into(),
    &["string_literal", "character_literal"],
    &[include_str!("queries/java.scm")],
    &[tree_sitter_java::HIGHLIGHTS_QUERY],
);

pub static JAVASCRIPT: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_javascript::LANGUAGE.into(),
    &["string", "template_string", "regex"],
    &[JAVASCRIPT_QUERIES],
    &[tree_sitter_javascript::HIGHLIGHT_QUERY],
);

pub static PYTHON: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_python::LANGUAGE.into(),
    &["string"],
    &[include_str!("queries/python.scm")],
    &[tree_sitter_python::HIGHLIGHTS_QUERY],
);

pub static RUST: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_rust::LANGUAGE.into(),
    &["string_literal", "raw_string_literal", "char_literal"],
    &[include_str!("queries/rust.scm")],
    &[tree_sitter_rust::HIGHLIGHTS_QUERY],
);

pub static TYPESCRIPT: TreeSitterGrammar = TreeSitterGrammar::new(
    || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    &["string", "template_string", "regex"],
    &[JAVASCRIPT_QUERIES, include_str!("queries/typescript.scm")],
    &[tree_sitter_javascript::HIGHLIGHT_QUERY, tree_sitter_typescript::HIGHLIGHTS_QUERY],
);
