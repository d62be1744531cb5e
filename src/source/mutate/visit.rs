//! The one walk over the syntax tree, which knows where a mistake can be made and switched.

use std::collections::HashSet;

use tree_sitter::Node;

use super::declarations::Declarations;
use super::dialect::Dialect;
use super::{Edit, Form, Mistake, Mutation};
use crate::code::descendants;

/// No longer text is copied, or a long chain of operators would cost its square.
pub const LONGEST_COPY: usize = 300;

/// Nodes in which a change would not compile, or would not be a mistake in the algorithm.
const PASSED_OVER: &str = "ERROR string template_string type parameter_list parameters \
    formal_parameters template_parameter_list type_arguments sizeof_expression decltype \
    static_assert_declaration enum_specifier enum_item enum_declaration attribute_item annotation \
    attribute_list assert_statement switch_label match_pattern case_pattern constant_pattern \
    bitfield_clause macro_invocation macro_definition type_annotation";
/// Calls that set a program up, or check it.
const SET_UP: &str = "tie sync_with_stdio exceptions assert exit setrecursionlimit stack_size \
    freopen reserve with_capacity precision setprecision Thread";

/// When a node's value is worked out.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Stage {
    Running,
    /// In a function that the compiler may run.
    Either,
    /// In a constant or a size.
    Compiling,
}

/// A node, and where it stands.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    pub node: Node<'t>,
    pub parent: Node<'t>,
    /// Its role in its parent.
    pub field: Option<&'t str>,
    pub stage: Stage,
    pub is_in_function: bool,
}

pub struct Visitor<'a> {
    pub dialect: &'static Dialect,
    pub source: &'a str,
    pub declared: Declarations<'a>,
    /// That of the node which is being visited.
    stage: Stage,
    found: Vec<Mutation>,
}

pub fn mutations(dialect: &'static Dialect, source: &str, root: Node) -> Vec<Mutation> {
    let (declared, stage) = (Declarations::of(source, root), Stage::Running);
    let mut visitor = Visitor { dialect, source, declared, stage, found: Vec::new() };
    let mut stack =
        vec![Place { node: root, parent: root, field: None, stage, is_in_function: false }];
    while let Some(place) = stack.pop() {
        visitor.stage = place.stage;
        visitor.mutate_expression(place);
        visitor.mutate_statement(place);
        let first = stack.len();
        let mut cursor = place.node.walk();
        let mut has_child = cursor.goto_first_child();
        while has_child {
            stack.extend(visitor.enter(place, cursor.node(), cursor.field_name()));
            has_child = cursor.goto_next_sibling();
        }
        stack[first..].reverse();
    }
    visitor.narrow_types(root);
    // Two rules may make the same change.
    let mut seen = HashSet::new();
    visitor.found.retain(|mutation| {
        let edits = mutation.edits.iter().map(|it| (it.range.clone(), it.text.clone()));
        seen.insert(edits.collect::<Vec<_>>())
    });
    visitor.found
}

/// A node's named children, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The names, keywords and numbers in a text.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// Whether `word` is one of the words of `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

impl<'a> Visitor<'a> {
    pub fn text(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of `node`, with `new` in place of `part`.
    pub fn with(&self, node: Node, part: Node, new: &str) -> String {
        let before = &self.source[node.start_byte()..part.start_byte()];
        [before, new, &self.source[part.end_byte()..node.end_byte()]].concat()
    }

    /// The node that names what a call calls, without its owner.
    pub fn callee<'t>(&self, call: Node<'t>) -> Option<Node<'t>> {
        if !is_among(call.kind(), "call_expression call method_invocation invocation_expression") {
            return None;
        }
        let mut name = call.child_by_field_name("function").or(call.child_by_field_name("name"))?;
        let fields = ["field", "name", "attribute", "property"];
        while let Some(last) = fields.iter().find_map(|field| name.child_by_field_name(field)) {
            name = last;
        }
        Some(name)
    }

    pub fn edit(&self, form: Form, node: Node, text: impl Into<String>) -> Edit {
        let is_fixed =
            self.stage != Stage::Running || form == Form::Value && self.dialect.value.is_none();
        let form = if is_fixed { Form::Fixed } else { form };
        Edit { range: node.byte_range(), text: text.into(), form, is_comparable: false }
    }

    pub fn add(&mut self, mistake: Mistake, edits: impl Into<Vec<Edit>>) {
        let edits: Vec<_> = edits.into();
        let changes = |edit: &Edit| {
            edit.form < Form::Statement || self.source.get(edit.range.clone()) != Some(&edit.text)
        };
        if edits.iter().any(changes) {
            self.found.push(Mutation { mistake, edits });
        }
    }

    pub fn replace(&mut self, mistake: Mistake, form: Form, node: Node, text: impl Into<String>) {
        self.add(mistake, [self.edit(form, node, text)]);
    }

    /// `None` if nothing in the child is to be changed.
    fn enter<'t>(
        &self,
        outer: Place<'t>,
        node: Node<'t>,
        field: Option<&'t str>,
    ) -> Option<Place<'t>> {
        let (parent, kind) = (outer.node, node.kind());
        let is_label = matches!(
            (parent.kind(), field),
            (_, Some("pattern" | "field"))
                | ("case_statement" | "expression_case", Some("value"))
                | ("preproc_if" | "preproc_elif", Some("condition"))
        );
        let is_set_up = self.callee(node).is_some_and(|name| is_among(self.text(name), SET_UP));
        let is_logging = kind == "expression_statement" && self.text(node).starts_with("cerr");
        let is_endless = field == Some("condition")
            && is_among(self.text(node).trim_matches(['(', ')', ' ']), "true True 1");
        if !node.is_named() || node.is_extra() || is_among(kind, PASSED_OVER) {
            return None;
        }
        if is_label || is_set_up || is_logging || is_endless {
            return None;
        }
        let stage = outer.stage.max(self.stage_of(outer, node, field));
        let is_in_function = outer.is_in_function || kind == "function_definition";
        Some(Place { node, parent, field, stage, is_in_function })
    }

    fn stage_of(&self, outer: Place, node: Node, field: Option<&str>) -> Stage {
        // Its qualifiers and its type.
        let has = |list: &str| {
            let text = self.text(node);
            let head = &text[..text.find(['(', '=', '{', ';']).unwrap_or(text.len())];
            names(head).any(|word| is_among(word, list))
        };
        let is_constant = match (node.kind(), self.dialect.name) {
            ("function_definition", "cpp") if has("constexpr consteval") => return Stage::Either,
            ("function_item", _) if has("const") => return Stage::Either,
            ("if_statement", "cpp") if has("constexpr") => return Stage::Either,
            ("declaration", "c") => !outer.is_in_function || has("static"),
            ("declaration" | "field_declaration", "cpp") => {
                has("constexpr constinit") || has("const") && !outer.is_in_function
            }
            ("field_declaration" | "local_declaration_statement", _) => has("const final"),
            ("template_argument_list" | "array_type" | "new_declarator", "cpp" | "rust" | "go") => {
                true
            }
            ("const_item" | "static_item" | "const_block" | "const_declaration", _) => true,
            // The length of a Rust array, unless that is a `vec!`.
            _ if field == Some("length") => !self.source[..outer.node.start_byte()].ends_with('!'),
            _ => field == Some("size"),
        };
        if is_constant { Stage::Compiling } else { Stage::Running }
    }

    /// One variable of another type would seldom compile, so all change together.
    fn narrow_types(&mut self, root: Node) {
        for (wide, narrow) in self.dialect.narrower {
            let mut edits = Vec::<Edit>::new();
            for node in descendants(root).filter(|node| node.is_named()) {
                let is_inside = edits.last().is_some_and(|it| it.range.end > node.start_byte());
                let is_type = node.kind().contains("type") || node.kind() == "identifier";
                if is_type && !is_inside && wide.contains(&self.text(node)) {
                    edits.push(self.edit(Form::Fixed, node, *narrow));
                }
            }
            self.add(Mistake::NarrowerType, edits);
        }
    }
}
