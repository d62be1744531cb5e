//! Events and judgements as people read them.

mod diff;
pub mod failure;
pub mod html;
pub mod judgement;
pub mod live;
pub mod relative;
