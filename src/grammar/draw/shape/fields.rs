//! The parts of a grammar for which a shape can choose.

use super::Choice;
use super::values::Values;
use crate::draw::roles::Role;
use crate::model::range::Span;
use crate::model::{Graph, Kind, Model, Shape, Step, VarId};
use crate::read::InputFormat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldKind {
    /// The number of cases.
    Cases,
    /// A length or a count, or what bounds one.
    Size,
    /// A value that an input, or each of its cases, has once.
    Single,
    /// A value in a list, a string or a run of lines.
    Series { distinct: bool },
    /// A tree, however it is written.
    Tree { has_edge_list: bool },
    /// A graph that may have cycles.
    Graph,
}

pub struct Field {
    pub var: VarId,
    pub name: String,
    pub kind: FieldKind,
    pub domain: Span,
    pub is_integer: bool,
}

impl Field {
    /// What it is in a shape that makes no choice for it.
    pub(super) fn usual(&self) -> Option<Choice> {
        Some(Choice::Values(match self.kind {
            FieldKind::Cases => Values::Lowest,
            FieldKind::Size | FieldKind::Single => Values::Highest,
            FieldKind::Series { .. } => Values::Random,
            FieldKind::Tree { .. } | FieldKind::Graph => return None,
        }))
    }
}

pub fn of(format: &InputFormat, roles: &[Role]) -> Vec<Field> {
    let model = &format.model;
    let field = |var: VarId| {
        let domain = Some(format.facts.domains[var]).filter(|domain| domain.len() > 1)?;
        let kind = kind_of(model, roles, var)?;
        let is_integer =
            matches!(model.vars[var].kind, Kind::Int) && model.vars[var].name_list.is_none();
        Some(Field { var, name: name_of(model, var), kind, domain, is_integer })
    };
    (0..model.vars.len()).filter_map(field).collect()
}

fn kind_of(model: &Model, roles: &[Role], var: VarId) -> Option<FieldKind> {
    let (role, owner) = (roles[var], &model.loops[model.vars[var].owner]);
    let counts_cases = |role: Role| role.cases && !role.lines;
    let runs_once_a_case = |&id: &usize| {
        let this = &model.loops[id];
        let mut counts = model.vars[this.count].low.expr.vars().chain([this.count]);
        this.shape.is_branch()
            || matches!(this.shape, Shape::Repeat) && counts.any(|var| counts_cases(roles[var]))
    };
    Some(match owner.shape {
        _ if matches!(model.vars[var].kind, Kind::Count { free: false }) => return None,
        Shape::Graph(_) if var == owner.count + 2 => return None,
        Shape::Graph(Graph { tree, acyclic, directed, .. }) if var == owner.count + 1 => {
            let is_forest = tree || acyclic && !directed;
            if is_forest { FieldKind::Tree { has_edge_list: true } } else { FieldKind::Graph }
        }
        Shape::List(list) if list.depths || list.parents && !role.is_constrained => {
            FieldKind::Tree { has_edge_list: false }
        }
        _ if counts_cases(role) => FieldKind::Cases,
        _ if role.bounds_size => FieldKind::Size,
        _ if owner.path[1..].iter().all(runs_once_a_case) => FieldKind::Single,
        Shape::List(list) if list.distinct => FieldKind::Series { distinct: true },
        _ => FieldKind::Series {
            distinct: model
                .distinct
                .iter()
                .any(|rule| matches!(&rule.keys[..], [key] if key.vars().eq([var]))),
        },
    })
}

fn name_of(model: &Model, var: VarId) -> String {
    if let Some(known) = model.names.iter().find(|known| known.step == Step::Value(var)) {
        return known.name.clone();
    }
    let owner = &model.loops[model.vars[var].owner];
    match model.loops.iter().find(|one| one.count == var) {
        Some(counted) if counted.name.is_empty() => "lines".into(),
        Some(counted) => format!("|{}|", counted.name),
        None if matches!(owner.shape, Shape::Graph(_)) && var > owner.count + 2 => {
            format!("the weights of {}", owner.name)
        }
        None if owner.name.is_empty() => model.vars[var].label.clone(),
        None => owner.name.clone(),
    }
}
