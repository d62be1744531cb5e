//! Other people's source code: what language it is in, and it and its errors as HTML.

mod errors;
mod language;
mod source;

pub use errors::with_line_links;
pub use language::languages_of;
pub use source::{changes, highlighted, plain};
