//! The types that only a function's JSON can spell: binary trees, and lists of lists.

use super::arguments::Arguments;
use super::{Length, Lowerer, constant};
use crate::model::expr::{Expr, Formula};
use crate::model::fault::Fault;
use crate::model::syntax::{Form, Syntax};
use crate::model::{Kind, List, Shape, Step};

/// More than any input has nodes.
const MAX_DEPTH: i128 = 1 << 30;

impl Lowerer {
    /// Two lists of the nodes from left to right: their depths, and then their values.
    pub fn binary_tree(
        &mut self,
        name: &str,
        arguments: &Arguments,
        of: &Syntax,
    ) -> Result<Step, Fault> {
        if !self.model.is_for_function {
            return Err(of
                .at
                .fault("a `binary_tree` is for a function's TreeNode: use `tree` or `parents`"));
        }
        let nodes =
            self.written_length(&format!("the number of nodes of `{name}`"), arguments.values[0])?;
        let depths = List { depths: true, ..List::default() };
        self.open_loop(name, Shape::List(depths), Length::fixed(nodes.clone()))?;
        let (least, most) = (constant(0, of.at), constant(MAX_DEPTH, of.at));
        let depth = self.number(&format!("a depth in `{name}`"), Kind::Int, least, most)?;
        self.push(depth);
        self.close_block();
        let (distinct, sorted) = (arguments.has("distinct"), arguments.has("sorted"));
        let values = List { distinct, sorted, binary_tree: true, ..List::default() };
        self.list(name, Length::fixed(nodes), arguments.values[1], values, of)
    }

    /// Whether a list of these needs a line for each, as they are not single words.
    pub fn is_nested(&self, item: &Syntax) -> bool {
        let Ok(Arguments { signature, values, .. }) = Arguments::of(item) else { return false };
        let may_be_empty = || Arguments::of(values[0]).is_ok_and(|ends| ends.values[0].text == "0");
        let has_spaces =
            || matches!(values.get(1).map(|it| &it.form), Some(Form::Text(it)) if it.contains(' '));
        self.model.is_for_function
            && match signature.name {
                "int" | "real" | "time" | "oneof" => false,
                "string" | "brackets" => may_be_empty() || has_spaces(),
                _ => true,
            }
    }

    /// A `repeat` with a name, and an item on each line.
    pub fn nested_list(
        &mut self,
        name: &str,
        arguments: &Arguments,
        of: &Syntax,
    ) -> Result<Step, Fault> {
        if let Some(flag) =
            ["distinct", "sorted", "complete"].into_iter().find(|it| arguments.has(it))
        {
            return Err(of.at.fault(format!(
                "`{flag}` is for a list of numbers or of words, which are not empty and have no spaces"
            )));
        }
        let length =
            self.written_length(&format!("the length of `{name}`"), arguments.values[0])?;
        self.open_loop(name, Shape::Repeat, Length::fixed(length))?;
        let item = self.lower_type(name, &format!("an item of `{name}`"), arguments.values[1])?;
        self.push(item);
        self.push(Step::EndLine);
        Ok(self.close_loop())
    }

    /// A length that is a range becomes a value with no name, since no line's end would tell it.
    fn written_length(&mut self, label: &str, syntax: &Syntax) -> Result<Formula, Fault> {
        let Length { low, high, free } = self.length(syntax)?;
        if !free {
            return Ok(low);
        }
        let var = self.add_var(label.into(), Kind::Int, low, high)?;
        self.push(Step::Value(var));
        Ok(Formula { expr: Expr::Var(var), syntax: syntax.clone() })
    }
}
