//! How large an input is, and the ways to make a smaller one of the same shape.

use super::Shapes;
use super::fields::{Field, FieldKind};
use crate::model::state::State;
use crate::model::{Kind, VarId};
use crate::read::Observer;

/// A size this many times less than the main one, such as an alphabet's, does not shrink in step.
const MINOR_SIZE: i128 = 100;

/// How far each variable of one input goes.
#[derive(Clone, Debug)]
pub struct Extents {
    /// How many numbers, words and letters it has.
    pub values: u64,
    /// The grammar may allow larger inputs, which are too long or too hard to draw.
    pub is_cut_short: bool,
    /// The largest magnitude of each variable.
    reached: Vec<i128>,
    /// The most that each size could have been.
    rooms: Vec<i128>,
}

impl Extents {
    pub(super) fn new(rooms: Vec<i128>) -> Self {
        Self { values: 0, is_cut_short: false, reached: vec![0; rooms.len()], rooms }
    }

    pub(super) fn of(&self, field: &Field) -> i128 {
        self.reached[field.var]
    }
}

impl Observer for Extents {
    fn value(&mut self, state: &State, var: VarId, stored: i128) {
        self.values += u64::from(!matches!(state.model.vars[var].kind, Kind::Count { .. }));
        self.recount(state, var, stored);
    }

    fn recount(&mut self, _: &State, var: VarId, stored: i128) {
        self.reached[var] = self.reached[var].max(stored.abs());
    }
}

/// One way in which an input grows: by its sizes, its values or its cases.
#[derive(Clone, Debug)]
pub struct Scale {
    /// The variable that measures it.
    pub name: String,
    pub least: u64,
    /// Its size in the input that the scale was taken from.
    pub most: u64,
    /// The most that the grammar may allow.
    pub bound: u64,
    var: VarId,
    /// The variables that grow in step with it, each with its cap at `most`.
    in_step: Vec<(VarId, i128)>,
}

impl Scale {
    /// The size that an input really has.
    pub fn size_of(&self, extents: &Extents) -> u64 {
        clamped(extents.reached[self.var])
    }

    pub fn is_at_bound(&self) -> bool {
        self.most >= self.bound
    }

    pub(super) fn caps(&self, size: u64, vars: usize) -> Vec<i128> {
        let (size, most, mut caps) = (size.into(), self.most.into(), vec![i128::MAX; vars]);
        for &(var, room) in &self.in_step {
            let is_minor = room.saturating_mul(MINOR_SIZE) < most;
            caps[var] = match room.checked_mul(size) {
                _ if is_minor || room == most => size,
                Some(product) => (product + most - 1) / most,
                None => room / most * size,
            };
        }
        caps
    }
}

pub(super) fn clamped(size: i128) -> u64 {
    size.clamp(1, u64::MAX.into()) as u64
}

impl Shapes {
    /// The ways to make an input smaller, the likeliest to matter first.
    pub fn scales(&self, extents: &Extents) -> Vec<Scale> {
        let model = &self.format.model;
        let follows_a_size = |field: &Field| {
            model.bounds_read(field.var).iter().any(|&var| self.sizes().any(|it| it.var == var))
        };
        let is_value = |field: &Field| {
            matches!(field.kind, FieldKind::Single | FieldKind::Series { distinct: false })
                && field.is_integer
        };
        let groups: [Vec<&Field>; 3] = [
            self.sizes().collect(),
            self.fields.iter().filter(|it| is_value(it) && !follows_a_size(it)).collect(),
            self.fields.iter().filter(|it| it.kind == FieldKind::Cases).collect(),
        ];
        let scale = |group: Vec<&Field>| {
            let main = group
                .iter()
                .rev()
                .filter(|field| extents.of(field) > field.domain.low.max(3))
                .max_by_key(|field| (!follows_a_size(field), extents.of(field)))?;
            let room = |field: &Field| extents.rooms[field.var].max(extents.of(field));
            Some(Scale {
                name: main.name.clone(),
                least: clamped(main.domain.low),
                most: clamped(extents.of(main)),
                bound: clamped(main.domain.high),
                var: main.var,
                in_step: group.iter().map(|field| (field.var, room(field))).collect(),
            })
        };
        groups.into_iter().filter_map(scale).collect()
    }

    /// The name and the greatest value of each size that an input has.
    pub fn named_sizes(&self, extents: &Extents) -> impl Iterator<Item = (&str, i128)> {
        self.sizes().map(|field| (field.name.as_str(), extents.of(field)))
    }

    /// How many cases an input has.
    pub fn cases(&self, extents: &Extents) -> u64 {
        let counts = self.fields.iter().filter(|field| field.kind == FieldKind::Cases);
        counts.map(|field| clamped(extents.of(field))).fold(1, u64::saturating_mul)
    }

    /// Whether one of `input`'s sizes is beyond `other`'s.
    pub fn outgrows(&self, input: &Extents, other: &Extents) -> bool {
        self.cases(input) > self.cases(other) || self.sizes().any(|it| input.of(it) > other.of(it))
    }
}
