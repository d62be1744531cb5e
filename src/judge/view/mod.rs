//! Problems, events and judgements as people read them.

mod diff;
pub mod failure;
pub mod judgement;
pub mod live;
pub mod problem;
