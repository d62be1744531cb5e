//! The ways in which a learned grammar may be too narrow.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WideningKind {
    Size,
    Values,
    Pattern,
}
