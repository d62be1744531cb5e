//! What each variable means for the rest of the input.

use crate::model::{Fold, Kind, Model, Shape, Step};

#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    /// A rule or a later bound reads it.
    pub is_constrained: bool,
    /// It is a length, a count, or a number of vertices.
    pub size: bool,
    /// It counts cases, which have sizes of their own.
    pub cases: bool,
    /// Each of those cases is one line.
    pub lines: bool,
    /// It is a size, or bounds one.
    pub bounds_size: bool,
    /// It is a vertex, a node's depth, or an item of a permutation.
    pub position: bool,
    /// It adds to a sum, or bounds something that does.
    pub summed: bool,
    /// Which lines follow depends on it.
    pub branches: bool,
    /// What it may be depends on its position, or on other items.
    pub indexed: bool,
}

pub fn of(model: &Model) -> Vec<Role> {
    let mut roles = vec![Role::default(); model.vars.len()];
    for rule in model.loops.iter().flat_map(|one| &one.rules) {
        model
            .reads(&rule.formula.expr)
            .into_iter()
            .for_each(|var| roles[var].is_constrained = true);
    }
    for (var, role) in roles.iter_mut().enumerate() {
        role.indexed = model.is_indexed(var);
    }
    for total in model.totals.iter().filter(|total| total.fold == Fold::Sum) {
        total.term.vars().for_each(|var| roles[var].summed = true);
    }
    for one in model.loops.iter().rev() {
        let count = &model.vars[one.count];
        if one.shape.is_branch() {
            roles[one.count].branches = true;
            continue;
        }
        let mut sizes: Vec<_> = match count.kind {
            Kind::Count { free: true } => vec![one.count],
            _ => count.low.expr.vars().collect(),
        };
        match one.shape {
            Shape::Graph(_) => {
                sizes.extend(model.vars[one.count + 1].high.expr.vars());
                (roles[one.count + 1].position, roles[one.count + 2].position) = (true, true);
            }
            Shape::List(list) => {
                roles[one.count + 1].position = list.permutation || list.parents || list.depths
            }
            _ => {}
        }
        let cases = matches!(one.shape, Shape::Repeat)
            && !model.is_for_function
            && roles[one.count + 1..one.end].iter().any(|role| role.size);
        for var in sizes {
            roles[var].cases = cases && (roles[var].cases || !roles[var].size);
            roles[var].lines = one.body.iter().all(|step| !matches!(step, Step::Loop(id) if model.loops[*id].body.contains(&Step::EndLine))) && one.body.iter().filter(|step| **step == Step::EndLine).count() == 1;
            (roles[var].size, roles[var].bounds_size) = (true, true);
        }
    }
    for var in (0..roles.len()).rev() {
        for read in model.bounds_read(var) {
            roles[read].is_constrained = true;
            roles[read].branches |= roles[var].branches;
            roles[read].bounds_size |= roles[var].bounds_size;
            roles[read].summed |=
                roles[var].summed && model.vars[read].owner == model.vars[var].owner;
        }
    }
    roles
}
