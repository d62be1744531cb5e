//! The mistakes in what a program does when: its branches, its loops and its statements.

use tree_sitter::Node;

use super::visit::{LONGEST_COPY, Place, Stage, Visitor, is_among, names, parts};
use super::{Form, Mistake, indent_at};

const BLOCKS: &str =
    "block compound_statement statement_block statement_list constructor_body module program";
const LOOPS: &str = "for_statement while_statement do_statement for_range_loop enhanced_for_statement \
    for_in_statement foreach_statement for_expression while_expression loop_expression";
const BRANCHES: &str =
    "if_statement if_expression elif_clause conditional_expression ternary_expression if_clause";
/// What a simple statement may hold, or in Go may be.
const EFFECTS: &str = "assignment assignment_expression augmented_assignment augmented_assignment_expression \
    compound_assignment_expr update_expression postfix_unary_expression call call_expression \
    method_invocation invocation_expression assignment_statement inc_statement dec_statement";
const JUMPS: &str = "break_statement continue_statement break_expression continue_expression";

impl Visitor<'_> {
    pub fn mutate_statement(&mut self, place: Place) {
        let Place { node, parent, stage, .. } = place;
        if stage == Stage::Compiling {
            return;
        }
        let is_macro = node.kind() == "if_statement" && names(self.text(node)).next() != Some("if");
        if is_macro {
            self.mutate_loop_macro(node);
        } else if is_among(node.kind(), BRANCHES) {
            self.mutate_branch(node);
        }
        if stage == Stage::Running && (is_macro || is_among(node.kind(), LOOPS)) {
            self.mutate_loop(node);
        }
        if self.dialect.is("python") && is_among(node.kind(), "for_statement for_in_clause") {
            self.drop_an_item(node);
        }
        // Go has statements in the head of an `if` or a `for`.
        let is_body = [BLOCKS, LOOPS, "if_statement else_clause case_statement"]
            .iter()
            .any(|kinds| is_among(parent.kind(), kinds))
            && !matches!(place.field, Some("initializer" | "init" | "condition"));
        if is_body && let Some(effect) = self.effect(node) {
            self.mutate_simple(place, effect);
        }
    }

    /// What a statement does, if it is one that can be dropped, moved and copied.
    fn effect<'t>(&self, statement: Node<'t>) -> Option<Node<'t>> {
        let is_bare = statement.kind().ends_with("_statement");
        let effect = match statement.kind() {
            "expression_statement" => *parts(statement).first()?,
            _ => Some(statement).filter(|_| is_bare)?,
        };
        let is_known = is_among(effect.kind(), EFFECTS) || is_among(effect.kind(), JUMPS);
        let text = self.text(statement);
        if !is_known || text.len() > LONGEST_COPY || statement.has_error() {
            return None;
        }
        // With no input read, a mutant would be caught at once, or would act by chance.
        let reads = names(text).any(|word| is_among(word, "scanf input stdin readline Scan Fscan"));
        let is_needed = self.dialect.checks_assignment
            && effect
                .child_by_field_name("left")
                .is_some_and(|it| self.declared.unset.contains(self.text(it)));
        (!reads && !is_needed && self.stands_alone(statement)).then_some(effect)
    }

    /// Python can put no `if` around a statement that shares its line.
    fn stands_alone(&self, statement: Node) -> bool {
        let start = statement.start_byte();
        let after = self.source[statement.end_byte()..].trim_start_matches([' ', '\t']);
        !self.dialect.is("python")
            || indent_at(self.source, start).len() == statement.start_position().column
                && !after.starts_with(';')
    }

    fn mutate_simple(&mut self, Place { node, parent, .. }: Place, effect: Node) {
        // Dropping all that a branch does is the same as never taking it.
        let is_whole_branch = parent.kind() == "if_statement"
            || is_among(effect.kind(), JUMPS) && parent.named_child_count() == 1;
        // At Python's top level, an assignment is most often a declaration.
        let declares = parent.kind() == "module" && effect.kind() == "assignment";
        if !is_whole_branch && !declares {
            self.replace(Mistake::DroppedStatement, Form::Statement, node, "");
        }
        let [Some(left), Some(right)] = ["left", "right"].map(|it| effect.child_by_field_name(it))
        else {
            return;
        };
        let Some(operator) = left.next_sibling() else { return };
        let (target, value) = (self.text(left), self.text(right));
        if matches!(self.text(operator), "+=" | "^=" | "|=") && !self.text(right).starts_with('"') {
            let new = self.with(node, operator, "=");
            self.replace(Mistake::DroppedCase, Form::Statement, node, new);
        }
        let is_wide = names(target).next().is_some_and(|name| self.declared.wide.contains(name));
        if let ("+=" | "*=", Some(cast), true) =
            (self.text(operator), self.dialect.narrowing_cast, is_wide)
        {
            let sign = &self.text(operator)[..1];
            let value =
                if right.child_count() == 0 { value.to_owned() } else { format!("({value})") };
            let new =
                self.with(node, effect, &format!("{target} = {cast} ({target} {sign} {value})"));
            self.replace(Mistake::NarrowerType, Form::Statement, node, new);
        }
    }

    fn mutate_branch(&mut self, branch: Node) {
        let position = usize::from(branch.kind() == "conditional_expression");
        let condition = branch.child_by_field_name("condition");
        let Some(mut condition) = condition.or_else(|| parts(branch).get(position).copied()) else {
            return;
        };
        if is_among(condition.kind(), "condition_clause parenthesized_expression") {
            let &[inner] = &parts(condition)[..] else { return };
            condition = inner;
        }
        let text = self.text(condition);
        let binds = ["let_", "declaration"].iter().any(|it| condition.kind().contains(it));
        if !binds && !condition.has_error() && !text.starts_with("__name__") {
            for constant in self.dialect.false_and_true {
                self.replace(Mistake::DroppedBranch, Form::Condition, condition, constant);
            }
        }
    }

    /// `rep(i, a, b)` ends one turn early. With two arguments, the last may be a container.
    fn mutate_loop_macro(&mut self, head: Node) {
        let Some(mut last) = head.child_by_field_name("condition") else { return };
        let mut lists = 0;
        while is_among(last.kind(), "condition_clause parenthesized_expression comma_expression")
            && let Some(&inner) = parts(last).last()
        {
            lists += usize::from(last.kind() == "comma_expression");
            last = inner;
        }
        if lists >= 2 && !last.has_error() {
            self.shift(last, "-");
        }
    }

    fn drop_an_item(&mut self, head: Node) {
        let Some(items) = head.child_by_field_name("right") else { return };
        let text = self.text(items);
        if !text.starts_with("range")
            && items.kind() != "expression_list"
            && text.len() <= LONGEST_COPY
        {
            for slice in ["1:", ":-1"] {
                self.replace(
                    Mistake::OffByOne,
                    Form::Value,
                    items,
                    format!("list({text})[{slice}]"),
                );
            }
        }
    }

    /// Swaps neighbours in its body, and turns a `while` into an `if`.
    fn mutate_loop(&mut self, node: Node) {
        let body = ["body", "consequence"].iter().find_map(|it| node.child_by_field_name(it));
        let Some(body) = body.filter(|it| is_among(it.kind(), BLOCKS) && !it.has_error()) else {
            return;
        };
        let mut statements = parts(body);
        if let [list] = statements[..]
            && list.kind() == "statement_list"
        {
            statements = parts(list);
        }
        let is_movable = |visitor: &Self, statement: Node| {
            visitor.effect(statement).is_some_and(|effect| !is_among(effect.kind(), JUMPS))
        };
        let is_anchor = |visitor: &Self, statement: Node| {
            // Rust's `if` and loops are expressions.
            let inner =
                statement.named_child(0).filter(|_| statement.kind() == "expression_statement");
            let kind = inner.unwrap_or(statement).kind();
            is_among(kind, BRANCHES) || is_among(kind, LOOPS) || is_movable(visitor, statement)
        };
        for pair in statements.windows(2) {
            let (first, second) = (pair[0], pair[1]);
            let edit = |form, node, moved| self.edit(form, node, self.text(moved));
            let dropped = |node| self.edit(Form::Statement, node, "");
            let edits = match (is_movable(self, first), is_movable(self, second)) {
                (true, true) => {
                    [edit(Form::Statement, first, second), edit(Form::Statement, second, first)]
                }
                (_, true) if is_anchor(self, first) => {
                    [edit(Form::Before, first, second), dropped(second)]
                }
                (true, _) if is_anchor(self, second) => {
                    [dropped(first), edit(Form::After, second, first)]
                }
                _ => continue,
            };
            self.add(Mistake::Reordered, edits);
        }
        if let Some(&last) = statements.last()
            && node.kind().starts_with("while")
            && is_anchor(self, last)
        {
            self.replace(Mistake::DroppedBranch, Form::After, last, self.dialect.break_statement);
        }
    }
}
