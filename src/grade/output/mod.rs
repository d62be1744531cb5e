//! One file per way of handing grades on.

pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod junit;
mod page;
pub mod plan;
pub mod report;
pub mod table;

pub use self::page::is_page;
