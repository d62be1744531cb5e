//! The signature of a function-style problem, and the JSON values that fit it.

mod parse;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;

use serde::Serialize;

/// As in `canWinNim(n: int) -> bool`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

impl Signature {
    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }
}

/// One of a function's parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

/// A scalar inside `depth` lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Type {
    pub scalar: Scalar,
    pub depth: usize,
}

/// A type that is not a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    String,
}

impl Scalar {
    const ALL: [Self; 5] = [Self::Int, Self::Long, Self::Double, Self::Bool, Self::String];
    const NAMES: [&str; 5] = ["int", "long", "double", "bool", "string"];

    pub fn name(self) -> &'static str {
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
