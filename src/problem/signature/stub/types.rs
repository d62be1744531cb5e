//! Reads the types of a stub. No word means one thing in one language and another in the next.

use sprague_base::printable::printable_line;

use super::super::{Parameter, Scalar, Type};
use super::heads::Head;

const LISTS: [&str; 6] = ["vector", "List", "list", "IList", "Vec", "Array"];
/// These change nothing that a test holds.
const OTHER_WORDS: &str = "Box Option Optional Rc RefCell const final inline mut null private public \
                           static std struct";

/// The parameters, without the lengths that C passes beside its lists, and the result.
pub fn of(head: &Head, language: &str) -> Result<(Vec<Parameter>, Option<Type>), String> {
    let untold = |what: &str| format!("{what} has no type: paste the stub with its comments");
    let mut parameters = Vec::new();
    let mut rest = &head.parameters[..];
    let is_length = |(name, kind): &&(String, String)| {
        kind.starts_with("int") && ["Size", "Len", "Row", "Col"].iter().any(|it| name.contains(it))
    };
    let is_returned =
        |it: &&(String, String)| is_length(it) && it.0.starts_with("ret") && it.1.contains('*');
    let returned = rest.iter().rev().take_while(is_returned).count();
    rest = &rest[..rest.len() - returned];
    while let [(name, words), later @ ..] = rest {
        let is_own = |it: &&(String, String)| is_length(it) && it.0.starts_with(name);
        let lengths = later.iter().take_while(is_own).count();
        let kind = read(words, lengths)?.ok_or_else(|| untold(&format!("`{name}`")))?;
        let skipped = if language == "c" && words.contains('*') { kind.depth } else { 0 };
        rest = later.get(skipped..).unwrap_or_default();
        parameters.push(Parameter { name: name.clone(), kind });
    }
    let result = head.result.as_deref().ok_or_else(|| untold("the result"))?;
    Ok((parameters, read(result, returned)?))
}

/// `lengths` tells C's `char*` that is a list from one that is a string.
fn read(text: &str, lengths: usize) -> Result<Option<Type>, String> {
    let mut depth = text.replace(' ', "").matches("[]").count();
    let mut scalar = None;
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()) {
        scalar = Some(match word {
            // As in `long int`.
            "int" if scalar.is_some() => continue,
            "int" | "i32" | "int32" | "int32_t" | "Integer" | "integer" | "number" => Scalar::Int,
            "long" | "Long" | "i64" | "int64" | "int64_t" | "bigint" => Scalar::Long,
            "double" | "Double" | "float" | "f64" | "float64" => Scalar::Double,
            "bool" | "boolean" | "Boolean" => Scalar::Bool,
            "string" | "String" | "str" => Scalar::String,
            "char" | "Character" | "character" | "byte" => Scalar::Char,
            "ListNode" => Scalar::ListNode,
            "TreeNode" => Scalar::TreeNode,
            "void" | "None" => continue,
            _ if OTHER_WORDS.split(' ').any(|other| other == word) => continue,
            _ if LISTS.contains(&word) => {
                depth += 1;
                continue;
            }
            _ => {
                return Err(format!(
                    "the type `{}` is not supported: use numbers, strings, lists, ListNode or TreeNode",
                    printable_line(word)
                ));
            }
        });
    }
    let Some(scalar) = scalar else {
        return if depth > 0 { Err("a list needs the type of its items".into()) } else { Ok(None) };
    };
    let stars = text.matches('*').count();
    Ok(Some(match scalar {
        Scalar::Char if stars > lengths => {
            Type { scalar: Scalar::String, depth: depth + stars - 1 }
        }
        _ => Type { scalar, depth: depth + stars.saturating_sub(scalar.is_node().into()) },
    }))
}
