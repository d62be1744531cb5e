//! One file per way of handing grades on.

pub mod csv;
pub mod feedback;
pub mod junit;
pub mod table;
