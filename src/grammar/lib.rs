//! The input language: one description gives the validator, generator, shrinker and constraints.
//!
//! Each part imports only from those before it:
//!
//! 1. [`model`] turns a grammar's text into values, loops and rules.
//! 2. `read` checks an input against the model.
//! 3. `draw` makes inputs.
//! 4. `shrink` simplifies one.
//! 5. [`Grammar`] offers all of those to the other members. An error is a [`Fault`].
//! 6. [`constraints`] reads what a statement says of the input.
//! 7. [`learn`] works out a range of grammars from inputs and constraints.

pub mod constraints;
mod draw;
mod grammar;
pub mod learn;
pub mod model;
mod read;
mod shrink;
#[cfg(test)]
mod tests;

pub use self::draw::Rng;
pub use self::draw::edit::Insertions;
pub use self::draw::shape::{Extents, HashTable, InputShape, Scale, ShapedInput, Shapes};
pub use self::grammar::Grammar;
pub use self::model::fault::Fault;
pub use self::read::coverage::Coverage;
pub use self::read::json::{Callable, Item, Parameter};
pub use self::shrink::Oracle;
