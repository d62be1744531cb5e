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
use sprague_problem::Signature;
pub use wrap::{check_solution, template, wrap};

/// What to say of a language that has no driver for `signature`.
pub fn no_driver(signature: &Signature, language: &str) -> String {
    let ids: Vec<_> = dialect::all(signature).flat_map(|dialect| dialect.ids).copied().collect();
    let problems = match signature.entry().cycle {
        Some(_) => "problems with a cycle in a list",
        None => "function-style problems",
    };
    format!("{problems} cannot be solved in {language}: use one of {}", ids.join(", "))
}

fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the patterns are our own")
}
