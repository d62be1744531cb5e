//! In a function-style problem the solution is one function or class, and a generated driver calls it.
//!
//! A `dialect` says how a language writes things, and names its folder in `drivers/`. That holds the
//! driver as plain code, and two templates: the file to start from, and the part of the program that
//! depends on the signature. `render` fills them in from what the `solution` says. `wrap` is what
//! the rest of the judge calls.

mod dialect;
mod mix_up;
mod names;
mod render;
mod solution;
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
