//! What every request goes through.

mod context;
mod guard;
pub mod limits;
mod refusal;
pub mod repeats;
pub mod secrets;

pub use context::RequestContext;
pub use guard::{guard, members_only, organiser_only};
pub use refusal::{IsPage, Refusal, Reply, ensure_that};
