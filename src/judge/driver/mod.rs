//! In a function-style problem the solution is one function or class, and a generated driver calls it.
//!
//! A `dialect` says how a language spells things, and names its driver in `drivers/`. Both have
//! `@fields@`, which a `draft` of the solution fills in. `wrap` is what the rest of the judge calls.

mod dialect;
mod draft;
mod mix_up;
mod names;
#[cfg(test)]
mod tests;
mod wrap;

pub use mix_up::meant_problem;

/// What to say of a language that has no driver.
pub fn no_driver(language: &str) -> String {
    let ids = dialect::ids().collect::<Vec<_>>().join(", ");
    format!("function-style problems cannot be solved in {language}: use one of {ids}")
}

fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the patterns are our own")
}
