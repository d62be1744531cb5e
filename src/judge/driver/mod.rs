//! In a function-style problem the solution is one function, and a generated driver calls it.

mod adapt;
mod dialect;
#[cfg(test)]
mod tests;
mod wrap;

/// What to say of a language that has no driver.
pub fn no_driver(language: &str) -> String {
    let ids = dialect::ids().collect::<Vec<_>>().join(", ");
    format!("function-style problems cannot be solved in {language}: use one of {ids}")
}
