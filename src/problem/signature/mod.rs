//! The signature of a function-style problem, and the JSON values that fit it.
//!
//! `parse` reads a [`Signature`], `stub` reads one as LeetCode shows it, and `fit` adds what the examples tell.
//! `values` checks inputs and answers against it, `compare` checks
//! an output against an answer, and `pasted` turns an example as LeetCode shows it into an input.
//! `named_nodes` has the values that stand for a node of the first argument, and `prefix` those for a part of it.

mod compare;
mod fit;
mod named_nodes;
mod parse;
mod pasted;
mod prefix;
mod stub;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;

pub use compare::Leeway;
use serde::Serialize;
use sprague_grammar::{Callable, Fault, Grammar, Item};
pub use stub::language_of as stub_language;

/// What a solution defines.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Signature {
    Function(Function),
    /// The constructor has the class's name, and there is at least one method.
    Class {
        constructor: Function,
        methods: Vec<Function>,
    },
}

/// As in `canWinNim(n: int) -> bool`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// `None` is `void`.
    pub result: Option<Type>,
    /// The name in `pos: cycle`. An input ends with it, but the function does not get it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle: Option<String>,
    /// As in `-> TreeNode in root`: the result is one node of the first argument, and no whole tree.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub returns_node: bool,
    /// As in `-> prefix of nums`: it returns a length, and the answer is that much of the first argument.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub returns_prefix: bool,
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

/// A type that is not a `list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Scalar {
    Int,
    Long,
    Double,
    Bool,
    String,
    Char,
    ListNode,
    TreeNode,
}

impl Signature {
    /// The function, or the class's constructor.
    pub fn entry(&self) -> &Function {
        match self {
            Self::Function(entry) | Self::Class { constructor: entry, .. } => entry,
        }
    }

    pub fn methods(&self) -> &[Function] {
        match self {
            Self::Function(_) => &[],
            Self::Class { methods, .. } => methods,
        }
    }

    /// The entry, and then the methods.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        [self.entry()].into_iter().chain(self.methods())
    }

    pub fn is_class(&self) -> bool {
        matches!(self, Self::Class { .. })
    }

    /// The parameter that is the answer, where a function has no result or returns a length.
    pub fn changed_parameter(&self) -> Option<&Parameter> {
        match self {
            Self::Function(it) if it.result.is_none() || it.returns_prefix => it.parameters.first(),
            _ => None,
        }
    }

    /// What an answer holds for one call of `function`. `None` is written `null`.
    pub fn answer_type(&self, function: &Function) -> Option<Type> {
        self.changed_parameter().map(|parameter| parameter.kind).or(function.result)
    }

    pub fn answer_types(&self) -> impl Iterator<Item = Type> {
        self.functions().filter_map(|function| self.answer_type(function))
    }

    /// Reads a grammar for this signature's inputs.
    pub fn grammar(&self, text: &str) -> Result<Grammar, Fault> {
        let methods: Vec<_> = self.methods().iter().map(Function::callable).collect();
        Grammar::for_function(text, &self.entry().callable(), &methods)
    }

    pub fn uses(&self, scalar: Scalar) -> bool {
        let parameters = self.functions().flat_map(|function| &function.parameters);
        let mut kinds = parameters.map(|parameter| parameter.kind).chain(self.answer_types());
        kinds.any(|kind| kind.scalar == scalar)
    }
}

impl Type {
    const INT: Self = Self { scalar: Scalar::Int, depth: 0 };
    const LIST_NODE: Self = Self { scalar: Scalar::ListNode, depth: 0 };
    const TREE_NODE: Self = Self { scalar: Scalar::TreeNode, depth: 0 };

    /// How deep its lists nest, a linked one included.
    pub fn levels(self) -> usize {
        self.depth + usize::from(self.scalar == Scalar::ListNode)
    }

    /// The type of a `list`'s items.
    fn item(self) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(1)?, ..self })
    }
}

impl Scalar {
    pub const NODES: [Self; 2] = [Self::ListNode, Self::TreeNode];

    const ALL: [(Self, &str); 8] = [
        (Self::Int, "int"),
        (Self::Long, "long"),
        (Self::Double, "double"),
        (Self::Bool, "bool"),
        (Self::String, "string"),
        (Self::Char, "char"),
        (Self::ListNode, "ListNode"),
        (Self::TreeNode, "TreeNode"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn is_node(self) -> bool {
        Self::NODES.contains(&self)
    }
}

/// Whether two names differ only as `maxValue`, `MaxValue` and `max_value` do.
pub fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", "list[".repeat(self.depth), self.scalar.name(), "]".repeat(self.depth))
    }
}

impl Function {
    /// The name and type of each value in an input.
    fn inputs(&self) -> impl Iterator<Item = (&str, Type)> {
        let parameters = self.parameters.iter().map(|it| (&*it.name, it.kind));
        parameters.chain(self.cycle.as_deref().map(|name| (name, Type::INT)))
    }

    fn callable(&self) -> Callable<'_> {
        let parameters = self.inputs().enumerate().map(|(at, (name, kind))| {
            let item = match kind.scalar {
                _ if self.may_name_a_node(at) => Item::TreeNodeOrValue,
                Scalar::Char => Item::Char,
                Scalar::ListNode => Item::ListNode,
                Scalar::TreeNode => Item::TreeNode,
                _ => Item::Plain,
            };
            sprague_grammar::Parameter { name, item, depth: kind.depth }
        });
        Callable { name: &self.name, parameters: parameters.collect() }
    }

    /// All but the result.
    fn head(&self) -> String {
        let typed = |Parameter { name, kind }: &Parameter| format!("{name}: {kind}");
        let cycle = self.cycle.iter().map(|name| format!("{name}: cycle"));
        let parameters: Vec<_> = self.parameters.iter().map(typed).chain(cycle).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.result {
            Some(_) if self.returns_prefix => {
                write!(f, "{} -> prefix of {}", self.head(), self.parameters[0].name)
            }
            Some(result) if self.returns_node => {
                write!(f, "{} -> {result} in {}", self.head(), self.parameters[0].name)
            }
            Some(result) => write!(f, "{} -> {result}", self.head()),
            None => write!(f, "{} -> void", self.head()),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Function(function) => function.fmt(f),
            Self::Class { constructor, methods } => {
                write!(f, "class {}", constructor.head())?;
                methods.iter().try_for_each(|method| write!(f, "\n{method}"))
            }
        }
    }
}
