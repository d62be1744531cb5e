//! What a source file says: its tokens, imports, definitions, calls, literals and colours, and
//! the mistakes that [`mutate`] can make in it.
//!
//! A [`Syntax`] is one language's row: its tree-sitter grammar and its file in `queries/`, if it has
//! them, and how it writes comments and strings. [`Code`] is a text in that language, and answers
//! each question from the syntax tree, which it builds when the first is asked.
//!
//! Every question also has a plain answer, from the tokens alone. That is the one given for a
//! language with no grammar, for a text too large or slow to parse, and for a tree with errors: a
//! compiler takes macros and new syntax that a grammar does not.
//!
//! Compiling a query takes longer than parsing a solution, tens of milliseconds for C++ and C#. So
//! tokens and `#include`s, which every judgement may need, use none.

mod calls;
mod code;
mod definitions;
mod directives;
mod entry;
mod grammar;
mod guess;
mod highlight;
mod imports;
mod modules;
pub mod mutate;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod uses;

pub use code::Code;
pub use definitions::{Definition, DefinitionKind};
pub use directives::Directive;
pub use entry::JavaClasses;
pub use guess::{is_python2, languages_of};
pub use highlight::Style;
pub use imports::{Import, words};
pub use modules::{ModuleFolder, ModuleUse};
pub use syntax::Syntax;
pub use tokens::{Token, TokenKind};
pub use tree_sitter::Node;
pub use uses::first_use;
