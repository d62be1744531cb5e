//! Inputs of a chosen shape, at any size: what a search for the slowest input chooses among.
//!
//! A grammar has [`Field`]s, and an [`InputShape`] makes a [`Choice`] for some of them: a pattern of
//! `values`, or a figure of `edges`. `candidates` lists the shapes that are worth trying, a [`Scale`]
//! says how one shrinks, and `shaping` steers the drawer.

mod candidates;
mod collisions;
mod edges;
mod fields;
mod numbers;
mod scale;
mod shaping;
mod values;

use std::collections::BTreeMap;

pub use self::collisions::HashTable;
use self::edges::Edges;
use self::fields::{Field, FieldKind};
pub use self::scale::{Extents, Scale};
pub(super) use self::shaping::Shaping;
use self::values::Values;
use super::pattern::ValueStyle;
use super::plan::MAX_VALUES;
use super::roles::{self, Role};
use super::{Drawer, Plan, Rng};
use crate::model::VarId;
use crate::model::fault::Fault;
use crate::read::{self, InputFormat};

const SEED: u64 = 1;
/// How often one shape is tried at one size. The default shape may go on for this much work.
const ATTEMPTS: u64 = 3;
const MOST_WASTED_WORK: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Choice {
    Values(Values),
    Edges(Edges),
}

/// What an input looks like, whatever its size. The default is one case with random values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct InputShape(BTreeMap<VarId, Choice>);

/// An input that the grammar has checked.
pub struct ShapedInput {
    pub input: Vec<u8>,
    pub extents: Extents,
    /// The steps that drawing it took, which are the same on every machine.
    pub work: u64,
}

/// The shapes of one grammar.
pub struct Shapes {
    format: InputFormat,
    roles: Vec<Role>,
    fields: Vec<Field>,
    tables: &'static [HashTable],
}

impl Shapes {
    pub(crate) fn of(format: &InputFormat, tables: &'static [HashTable]) -> Self {
        let roles = roles::of(&format.model);
        Self { fields: fields::of(format, &roles), format: format.clone(), roles, tables }
    }

    /// As in "`a` rising; `edges` a path".
    pub fn describe(&self, shape: &InputShape) -> String {
        let mut groups = Vec::<(String, Vec<&str>)>::new();
        for field in &self.fields {
            let words = match shape.0.get(&field.var) {
                Some(Choice::Values(values)) => values.describe(field, &self.format.model),
                Some(Choice::Edges(edges)) => edges.describe(),
                None => continue,
            };
            match groups.iter_mut().find(|(known, _)| *known == words) {
                Some((_, names)) => names.push(&field.name),
                None => groups.push((words, vec![&field.name])),
            }
        }
        if groups.is_empty() {
            return "random values".into();
        }
        let parts = groups.iter().map(|(words, names)| format!("{}: {words}", names.join(", ")));
        parts.collect::<Vec<_>>().join("; ")
    }

    /// The largest input of `shape` that can be drawn.
    pub fn draw_largest(&self, shape: &InputShape) -> Result<ShapedInput, Fault> {
        let mut caps = vec![i128::MAX; self.roles.len()];
        let fault = match self.draw_within(shape, &caps, SEED) {
            Ok(drawn) => return Ok(drawn),
            Err(fault) => fault,
        };
        // A rule may leave no room for the largest sizes, in a way that the solver does not see.
        let largest = self.sizes().map(|field| field.domain.high).max().unwrap_or(0);
        let smaller = |cap: &i128| Some(cap / 4).filter(|&cap| cap > 0);
        for cap in std::iter::successors(smaller(&largest.min(MAX_VALUES)), smaller) {
            self.sizes().for_each(|field| caps[field.var] = cap);
            if let Ok(mut drawn) = self.draw_within(shape, &caps, SEED) {
                drawn.extents.is_cut_short = true;
                return Ok(drawn);
            }
        }
        Err(fault)
    }

    /// An input of `shape` at about `size` of `scale`.
    pub fn draw(&self, shape: &InputShape, scale: &Scale, size: u64) -> Result<ShapedInput, Fault> {
        self.draw_within(shape, &scale.caps(size, self.roles.len()), SEED)
    }

    /// Another input of `shape` each time, in which about half of the sizes and single values are lower.
    pub fn draw_varied(&self, shape: &InputShape, rng: &mut Rng) -> Result<ShapedInput, Fault> {
        let mut caps = vec![i128::MAX; self.roles.len()];
        for Field { var, kind, domain, .. } in &self.fields {
            if matches!(kind, FieldKind::Size | FieldKind::Single) && rng.one_in(2) {
                let high = if rng.one_in(2) { rng.within(*domain) } else { domain.high };
                caps[*var] = rng.within(domain.up_to(high)).abs();
            }
        }
        self.draw_within(shape, &caps, rng.roll())
    }

    /// The most that each size may be, in the order that [`Self::draw_limited`] counts them.
    pub fn size_bounds(&self) -> Vec<u64> {
        self.sizes().map(|field| scale::clamped(field.domain.high)).collect()
    }

    /// An input of `shape` in which one of the sizes is at most `most`, and the others are as large as that allows.
    pub fn draw_limited(
        &self,
        shape: &InputShape,
        size: usize,
        most: u64,
    ) -> Result<ShapedInput, Fault> {
        let (mut shape, mut caps) = (shape.clone(), vec![i128::MAX; self.roles.len()]);
        if let Some(field) = self.sizes().nth(size) {
            shape.0.remove(&field.var);
            caps[field.var] = most.into();
        }
        self.draw_within(&shape, &caps, SEED)
    }

    /// Any legal input, as if it had been drawn.
    pub fn read(&self, input: Vec<u8>) -> Result<ShapedInput, Fault> {
        let mut extents = Extents::new(vec![0; self.roles.len()]);
        read::read(&self.format.model, &self.format.decode(&input), &mut extents)?;
        Ok(ShapedInput { input, work: extents.values, extents })
    }

    fn draw_within(
        &self,
        shape: &InputShape,
        caps: &[i128],
        seed: u64,
    ) -> Result<ShapedInput, Fault> {
        let (model, mut work) = (&self.format.model, 0);
        let mut attempt = 0;
        loop {
            attempt += 1;
            // The default shape promises no more than random values.
            let is_loose = attempt > 1 && shape.0.is_empty();
            let style = if is_loose { ValueStyle::Uniform } else { ValueStyle::Shaped };
            let plan = Plan::for_shape(style);
            let mut drawer =
                Drawer::new(&self.format, &self.roles, plan, &mut Rng::new(seed, attempt));
            drawer.shaping = Some(Shaping::new(&self.fields, shape, caps));
            let drawn = drawer.whole_input().map_err(|stuck| drawer.fault(stuck));
            work += drawer.solver.work + 1;
            let rooms = drawer.shaping.take().map(|shaping| shaping.rooms).unwrap_or_default();
            let (plain, mut extents) = (drawer.input_text.0, Extents::new(rooms));
            match drawn.and_then(|()| read::read(model, &plain, &mut extents)) {
                Ok(()) => {
                    extents.is_cut_short = i128::from(extents.values) * 10 > MAX_VALUES * 9;
                    work += extents.values;
                    return Ok(ShapedInput { input: self.format.encode(plain), extents, work });
                }
                Err(_) if attempt < ATTEMPTS || is_loose && work < MOST_WASTED_WORK => {}
                Err(fault) => return Err(fault),
            }
        }
    }

    fn sizes(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.kind == FieldKind::Size)
    }
}
