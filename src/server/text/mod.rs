//! Other people's source code as HTML.

mod source;

pub use source::{changes, highlighted, plain};
