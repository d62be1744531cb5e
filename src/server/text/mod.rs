//! Other people's source code and its errors, as HTML.

mod errors;
mod source;

pub use errors::with_line_links;
pub use source::{changes, highlighted, plain};
