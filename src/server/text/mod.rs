//! Other people's text as HTML.

mod markdown;
mod source;

pub use markdown::{image_type, markdown};
pub use source::{changes, highlighted, plain};
