//! A solution on its way to being a program, and the fields that describe its functions.

use std::collections::HashMap;

use regex_lite::Captures;
use sprague_problem::signature::{Function, Scalar, Signature, Type};

use super::dialect::{Dialect, Forms};
use super::names::{
    Case, cased, {self},
};
use super::pattern;

pub type Fields = HashMap<&'static str, String>;

/// One of the functions of a signature.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub function: &'a Function,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Function,
    Constructor,
    Method,
}

impl Role {
    pub fn noun(self) -> &'static str {
        ["function", "class", "method"][self as usize]
    }
}

pub struct Draft<'a> {
    pub signature: &'a Signature,
    dialect: &'a Dialect,
    pub source: String,
    /// The source with spaces for its comments and strings, byte for byte.
    pub code: String,
    /// The code of the solution's other files.
    neighbours: String,
    fields: Fields,
}

impl<'a> Draft<'a> {
    pub fn new(
        signature: &'a Signature,
        dialect: &'a Dialect,
        source: &str,
        neighbours: &str,
    ) -> Self {
        let [code, neighbours] = [source, neighbours].map(|text| without_prose(text, dialect));
        let mut draft = Self {
            signature,
            dialect,
            source: source.to_owned(),
            code,
            neighbours,
            fields: Fields::new(),
        };
        let class = &signature.entry().name;
        let spelled = names::find(&draft.code, class, class).unwrap_or(class).to_owned();
        draft.set("class", if signature.is_class() { &spelled } else { "Solution" });
        draft.set("prefix", cased(class, Case::Camel));
        draft.set("owner", if draft.has_class() { dialect.owner } else { "" });
        let kind = match signature {
            Signature::Class { .. } => "class",
            Signature::Function(Function { cycle: Some(_), .. }) => "cycle",
            Signature::Function(Function { returns_node: true, .. }) => "node",
            Signature::Function(Function { result: None, .. }) => "void",
            Signature::Function(_) => "function",
        };
        draft.set("kind", kind);
        draft
    }

    pub fn set(&mut self, field: &'static str, text: impl Into<String>) {
        self.fields.insert(field, text.into());
    }

    pub fn fill(&self, text: &str) -> String {
        filled(text, &self.fields)
    }

    pub fn has(&self, code: &str) -> bool {
        pattern(code).is_match(&self.code)
    }

    pub fn has_class(&self) -> bool {
        self.has(r"\b(class|struct|impl)\s+Solution\b")
    }

    /// Writes over the first group of each match with `text`, padded so that nothing moves.
    pub fn overwrite(&mut self, code: &str, text: &str) {
        let groups = pattern(code);
        let groups = groups.captures_iter(&self.code).filter_map(|found| found.get(1));
        for range in groups.map(|group| group.range()).collect::<Vec<_>>() {
            let padded = format!("{text}{}", &blanked(&self.code[range.clone()])[text.len()..]);
            self.source.replace_range(range.clone(), &padded);
            self.code.replace_range(range, &padded);
        }
    }

    /// Adds `text`, which has no newline, at a byte of the source.
    pub fn insert(&mut self, at: usize, text: &str) {
        self.source.insert_str(at, text);
        self.code.insert_str(at, text);
    }

    /// Puts a bare method in a class, which opens after the last import.
    pub fn enclose(&mut self, import: &str) {
        if !self.has_class() && !self.signature.is_class() {
            let start = pattern(import).find_iter(&self.code).last().map_or(0, |last| last.end());
            self.insert(start, "class Solution { ");
            self.source.push_str("\n}\n");
        }
    }

    /// Whether it has this word, and does not import it or give it a meaning in passing.
    pub fn mentions(&self, name: &str) -> bool {
        let introduced =
            format!(r"\b(typedef|typename|enum|union|using|import)\b[^;(\n]*\b{name}\b");
        self.has(&format!(r"\b{name}\b")) && !self.has(&introduced)
    }

    /// Whether it has a type of this name, which one of ours would clash with.
    pub fn defines(&self, name: &str) -> bool {
        let own = self.dialect.definition.map(|own| pattern(&own.replace("@type@", name)));
        own.is_some_and(|own| own.is_match(&self.code) || own.is_match(&self.neighbours))
    }

    /// The name and definition of each node type that is needed, and that the solution leaves to us.
    pub fn lacking_nodes(&self) -> Vec<(&'static str, &'static str)> {
        let nodes = &self.dialect.nodes;
        let lacks = |&(node, _): &(Scalar, _)| {
            (self.signature.uses(node) || self.mentions(node.name())) && !self.defines(node.name())
        };
        let lacking = Scalar::NODES.into_iter().zip([nodes.list, nodes.tree]).filter(lacks);
        lacking.map(|(node, definition)| (node.name(), definition)).collect()
    }

    pub fn members(&self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let first = if self.signature.is_class() { Role::Constructor } else { Role::Function };
        let roles = [first].into_iter().chain(std::iter::repeat(Role::Method));
        self.signature.functions().zip(roles).map(|(function, role)| Member { function, role })
    }

    pub fn usual_name(&self, Member { function, role }: Member) -> String {
        let name = &function.name;
        match role {
            Role::Function => cased(name, self.dialect.case),
            Role::Constructor => self.fill(self.dialect.constructor),
            Role::Method => (self.dialect.method)(&self.signature.entry().name, name),
        }
    }

    /// A member's name as the solution spells it, if it does.
    pub fn spelling(&self, member: Member) -> Option<&str> {
        let (name, usual) = (&member.function.name, self.usual_name(member));
        names::find(&self.code, name, &usual).or_else(|| names::find(&self.source, name, &usual))
    }

    /// The function or the class, in one of these forms.
    pub fn written(&self, forms: &Forms) -> String {
        let write = |member: Member, methods: String| {
            let mut fields = self.fields_of(member);
            fields.insert("methods", methods);
            filled([forms.function, forms.class, forms.method][member.role as usize], &fields)
        };
        let mut members = self.members();
        let entry = members.next().expect("a signature has an entry");
        write(entry, members.map(|method| write(method, String::new())).collect())
    }

    fn fields_of(&self, member: Member) -> Fields {
        let (Member { function, .. }, dialect) = (member, self.dialect);
        let answer = self.signature.answer_type(function);
        let each = |text| self.for_parameters(function, text);
        let result = function.result.map(|kind| self.spelled(kind));
        let mut fields = self.fields.clone();
        fields.extend([
            ("label", function.name.clone()),
            ("name", self.spelling(member).map_or_else(|| self.usual_name(member), Into::into)),
            ("returns", result.iter().map(|it| dialect.returns.replace("@result@", it)).collect()),
            ("result", result.unwrap_or(dialect.void.into())),
            ("scalar", answer.map_or("void", |kind| kind.scalar.name()).into()),
            ("depth", answer.map_or(0, |kind| kind.depth).to_string()),
            ("parameters", each(dialect.parameter).join(", ")),
            ("documentation", each(dialect.documentation).concat()),
            ("declarations", each(dialect.declaration).concat()),
            ("arguments", each(dialect.argument).join(", ")),
        ]);
        (dialect.refine)(self, member, &mut fields);
        for (later, all) in [("later_parameters", "parameters"), ("later_arguments", "arguments")] {
            let comma = if fields[all].is_empty() { "" } else { ", " };
            fields.insert(later, format!("{comma}{}", fields[all]));
        }
        let callee = if member.role == Role::Method {
            dialect.on_object
        } else {
            "@owner@@name@(@arguments@)"
        };
        fields.insert("invocation", filled(callee, &fields));
        let statement = match (function.result, answer) {
            (Some(_), _) => dialect.statements.returning,
            (None, Some(_)) => dialect.statements.in_place,
            (None, None) => dialect.statements.silent,
        };
        fields.insert("statement", filled(statement, &fields));
        fields
    }

    /// `text`, filled in for each parameter.
    pub fn for_parameters(&self, function: &Function, text: &str) -> Vec<String> {
        let texts = function.parameters.iter().enumerate().map(|(index, parameter)| {
            let fields = [
                ("name", names::of_parameter(&parameter.name, self.dialect.case)),
                ("index", index.to_string()),
                ("type", self.spelled(parameter.kind)),
                ("scalar", parameter.kind.scalar.name().to_owned()),
                ("depth", parameter.kind.depth.to_string()),
            ];
            filled(text, &fields.into())
        });
        texts.collect()
    }

    fn spelled(&self, kind: Type) -> String {
        let mut scalar = self.dialect.scalars[kind.scalar as usize].to_owned();
        if kind.depth > 0 && scalar.contains('|') {
            scalar = format!("({scalar})");
        }
        (0..kind.depth).fold(scalar, |item, _| self.dialect.list.replace("@item@", &item))
    }
}

/// Fills in one pass, so that an `@` in the solution is never taken for a field.
fn filled(text: &str, fields: &Fields) -> String {
    let value = |found: &Captures| fields.get(&found[1]).map_or(&found[0], |text| text).to_owned();
    pattern("@([a-z_]+)@").replace_all(text, value).into_owned()
}

fn without_prose(source: &str, dialect: &Dialect) -> String {
    pattern(dialect.prose).replace_all(source, |found: &Captures| blanked(&found[0])).into_owned()
}

fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
