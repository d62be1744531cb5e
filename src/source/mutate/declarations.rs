//! What a source declares, as far as that tells which mistakes would compile and could matter.

use std::collections::HashSet;

use tree_sitter::Node;

use super::visit::{names, parts};
use crate::code::descendants;

/// Names are not told apart by their scope.
#[derive(Default)]
pub struct Declarations<'a> {
    /// Variables and functions with 64 bits, and the usual names of such types.
    pub wide: HashSet<&'a str>,
    /// Variables that are declared with no value.
    pub unset: HashSet<&'a str>,
    pub names: HashSet<&'a str>,
}

impl<'a> Declarations<'a> {
    pub fn of(text: &'a str, root: Node) -> Self {
        const WIDE: [&str; 8] = ["long", "ll", "LL", "ull", "i64", "int64_t", "uint64_t", "1LL"];
        let mut found = Self { wide: WIDE.into(), names: names(text).collect(), ..Self::default() };
        let name = |node: Node| names(text.get(node.byte_range())?).next();
        for node in descendants(root) {
            let declared = node.child_by_field_name("type").map(|it| &text[it.byte_range()]);
            let is_wide =
                |it: &str| names(it).any(|it| WIDE.contains(&it)) && !it.contains("double");
            if declared.is_some_and(is_wide) {
                let is_name =
                    |it: &Node| it.kind() == "identifier" || it.kind().ends_with("declarator");
                found.wide.extend(parts(node).into_iter().filter(is_name).filter_map(name));
            }
            if matches!(node.kind(), "variable_declarator" | "let_declaration")
                && !node.children(&mut node.walk()).any(|child| child.kind() == "=")
            {
                let own = node.child_by_field_name("pattern").unwrap_or(node);
                found.unset.extend(names(&text[own.byte_range()]));
            }
        }
        found
    }
}
