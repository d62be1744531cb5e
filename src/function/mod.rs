//! Function-style problems: the solution is one function, and a generated driver calls it.

mod adapt;
mod dialect;
mod parse;
#[cfg(test)]
mod tests;
mod values;
mod wrap;

use std::fmt;

/// As in `canWinNim(n: int) -> bool`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    name: String,
    parameters: Vec<Parameter>,
    result: Type,
}

impl Signature {
    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }
}

/// What to say of a language that has no driver.
pub fn no_driver(language: &str) -> String {
    let ids = dialect::ids().collect::<Vec<_>>().join(", ");
    format!("function-style problems cannot be solved in {language}: use one of {ids}")
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parameter {
    name: String,
    kind: Type,
}

/// A scalar inside `depth` lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Type {
    scalar: Scalar,
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    String,
}

impl Scalar {
    const ALL: [Self; 5] = [Self::Int, Self::Long, Self::Double, Self::Bool, Self::String];
    const NAMES: [&str; 5] = ["int", "long", "double", "bool", "string"];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", "list[".repeat(self.depth), self.scalar.name(), "]".repeat(self.depth))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let typed = |Parameter { name, kind }: &Parameter| format!("{name}: {kind}");
        let parameters: Vec<_> = self.parameters.iter().map(typed).collect();
        write!(f, "{}({}) -> {}", self.name, parameters.join(", "), self.result)
    }
}
