//! Values that stand for a node of the first argument: `p = 5` in a tree, `pos = 1` in a list.

use serde_json::Value;

use super::values::{Fault, clipped};
use super::{Function, Type};

/// How a result says which node it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// `null` is no node.
    ByValue,
    /// From 0, and -1 is no node.
    ByPlace,
}

impl Function {
    pub(super) fn starts_with(&self, kind: Type) -> bool {
        self.parameters.first().is_some_and(|first| first.kind == kind)
    }

    /// Whether this parameter may be given as the value of a node in the first.
    pub(super) fn may_name_a_node(&self, at: usize) -> bool {
        let is_tree = self.parameters.get(at).is_some_and(|it| it.kind == Type::TREE_NODE);
        at > 0 && is_tree && self.starts_with(Type::TREE_NODE)
    }

    /// Whether `line`, the value at this place in an input, stands for a node.
    pub(super) fn names_a_node(&self, at: usize, line: &[u8]) -> bool {
        at == self.parameters.len() || is_number(line) && self.may_name_a_node(at)
    }

    pub(super) fn check_named_node(&self, first: &Value, name: &Value) -> Result<(), Fault> {
        let (nodes, whole) = (first.as_array().map_or(&[][..], |it| it), &self.parameters[0].name);
        if self.cycle.is_some() {
            let fits = name.as_i64().is_some_and(|place| (-1..nodes.len() as i64).contains(&place));
            let wanted = format!("-1, or the place from 0 of one of the {} nodes", nodes.len());
            return if fits { Ok(()) } else { Err(Fault::new(wanted, name)) };
        }
        match nodes.iter().filter(|node| *node == name).count() {
            1 => Ok(()),
            0 => Err(Fault::saying(format!("no node of `{whole}` has the value {name}"))),
            count => Err(Fault::saying(format!(
                "{count} nodes of `{whole}` have the value {name}, so it names none of them"
            ))),
        }
    }

    pub(super) fn naming_of_result(&self) -> Option<Naming> {
        let is_place = self.cycle.is_some() && self.result == Some(Type::LIST_NODE);
        is_place.then_some(Naming::ByPlace).or(self.returns_node.then_some(Naming::ByValue))
    }

    /// For an answer that names a node, where the signature promises a whole tree.
    pub(super) fn advice_on_result(&self, line: &[u8]) -> Option<Fault> {
        let takes_tree = self.starts_with(Type::TREE_NODE);
        (takes_tree && self.result == Some(Type::TREE_NODE) && is_number(line)).then(|| {
            let (got, tree) = (clipped(line), &self.parameters[0].name);
            let fix = format!("if that is a node's value, make the result `TreeNode in {tree}`");
            Fault::new("a whole tree", format!("{got}: {fix}"))
        })
    }
}

fn is_number(line: &[u8]) -> bool {
    matches!(line.first(), Some(b'-' | b'0'..=b'9'))
}

impl Naming {
    /// The number that names the node in this answer or output.
    pub fn read(self, line: &[u8]) -> Result<Value, Fault> {
        // As LeetCode writes a place.
        let line = match (self, line.strip_prefix(b"tail connects to node index ")) {
            (Self::ByPlace, Some(place)) => place,
            (Self::ByPlace, None) if line == b"no cycle" => b"-1",
            _ => line,
        };
        let wanted = match self {
            Self::ByValue => "the value of a node, or null",
            Self::ByPlace => "the place of a node in the list, or -1",
        };
        let fits = |value: &Value| value.is_i64() || value.is_null() && self == Self::ByValue;
        let value = serde_json::from_slice(line).ok().filter(fits);
        value.ok_or_else(|| Fault::new(wanted, clipped(line)))
    }
}
