//! Which shapes are worth trying.

use std::collections::HashSet;

use super::edges::{Edges, Figure, Listing};
use super::fields::{Field, FieldKind};
use super::values::Values;
use super::{Choice, Extents, InputShape, Shapes};
use crate::draw::Rng;
use crate::draw::graph::TreeShape;
use crate::model::{Kind, Shape};

const PATH: Figure = Figure::Tree(TreeShape::Path);
const STAR: Figure = Figure::Tree(TreeShape::Star);
const PARALLEL: Edges = Edges(Figure::Parallel, Listing::InOrder);
const GRID: Edges = Edges(Figure::Grid, Listing::Shuffled);

/// Each of these lists has what most often hurts first.
const FIGURES: [Edges; 13] = [
    Edges(PATH, Listing::InOrder),
    Edges(STAR, Listing::InOrder),
    Edges(STAR, Listing::EndsSwapped),
    GRID,
    Edges(Figure::Cliques, Listing::InOrder),
    PARALLEL,
    Edges(PATH, Listing::Backwards),
    Edges(PATH, Listing::EndsSwapped),
    Edges(PATH, Listing::Shuffled),
    Edges(Figure::Tree(TreeShape::Broom), Listing::InOrder),
    Edges(Figure::Tree(TreeShape::Caterpillar), Listing::InOrder),
    Edges(Figure::Tree(TreeShape::Binary), Listing::InOrder),
    Edges(Figure::Tree(TreeShape::Deep), Listing::Shuffled),
];
const COMMON_SERIES: [Values; 4] =
    [Values::Lowest, Values::Highest, Values::Rising, Values::Falling];
const OTHER_SERIES: [Values; 14] = [
    Values::LastDiffers,
    Values::MiddlePivot,
    Values::MedianPivot,
    Values::Prime,
    Values::Composite,
    Values::Alternating,
    Values::LowestTwo,
    Values::Small,
    Values::Peak,
    Values::Counting(0),
    Values::Periodic,
    Values::Fibonacci,
    Values::RandomEnd,
    Values::Large,
];
const SINGLES: [Values; 8] = [
    Values::Lowest,
    Values::Half,
    Values::Random,
    Values::Prime,
    Values::Composite,
    Values::Root,
    Values::NextHighest,
    Values::Small,
];
/// For two numbers side by side on many lines: the widest ranges, stars and a path.
const PAIRS: [[Values; 2]; 4] = [
    [Values::Lowest, Values::Highest],
    [Values::Lowest, Values::Counting(1)],
    [Values::Counting(1), Values::Lowest],
    [Values::Counting(0), Values::Counting(1)],
];
/// With more options than this, a word or letter is not tried with each alone.
const FEW_OPTIONS: i128 = 6;

impl InputShape {
    fn with(mut self, field: &Field, choice: Choice) -> Self {
        if field.usual() == Some(choice) {
            self.0.remove(&field.var);
        } else {
            self.0.insert(field.var, choice);
        }
        self
    }
}

impl Shapes {
    /// Shapes that are known to hurt. Many need several choices at once, which no climb would find.
    pub fn classics(&self) -> Vec<InputShape> {
        let is_series = |field: &Field| matches!(field.kind, FieldKind::Series { .. });
        let series = |values| self.everywhere(Choice::Values(values), is_series);
        let figure = |edges| self.everywhere(Choice::Edges(edges), |_| true);
        let mut all = Vec::from(COMMON_SERIES.map(series));
        all.extend(self.tables.iter().map(|&table| series(Values::Colliding(table))));
        all.extend(FIGURES.map(figure));
        // Random labels on the edges may soon contradict each other, and end the work.
        for values in [Values::Lowest, Values::Highest, Values::Only(1), Values::Only(2)] {
            let figures = [FIGURES[1], FIGURES[0], PARALLEL].map(figure).into_iter();
            let figures = figures.filter(|shape| !shape.0.is_empty());
            all.extend(
                figures
                    .map(|shape| InputShape(shape.0.into_iter().chain(series(values).0).collect())),
            );
        }
        all.extend(PAIRS.map(|pair| self.in_pairs(pair)));
        // A pattern of half a text's length, or a window of half a list's, costs the most.
        let backgrounds = [InputShape::default(), series(Values::Lowest), figure(GRID)];
        for field in &self.fields {
            let is_one_size = field.kind == FieldKind::Size && self.sizes().count() > 1;
            if is_one_size || field.kind == FieldKind::Single {
                let with = |shape: &InputShape, to| shape.clone().with(field, Choice::Values(to));
                all.push(with(&backgrounds[0], Values::Lowest));
                all.extend(backgrounds.iter().map(|shape| with(shape, Values::Half)));
            }
        }
        let is_single = |field: &Field| field.kind == FieldKind::Single;
        all.extend(SINGLES.map(|values| self.everywhere(Choice::Values(values), is_single)));
        all.extend((1..FEW_OPTIONS as u8).map(|option| series(Values::Only(option))));
        all.extend(OTHER_SERIES.map(series));
        without_repeats(all, &InputShape::default())
    }

    /// Each shape that differs from `shape` in one choice, and then some that differ in two.
    pub fn neighbours(&self, shape: &InputShape) -> Vec<InputShape> {
        let mut changes = Vec::new();
        for field in &self.fields {
            changes.extend(self.choices(field).into_iter().map(|choice| (field, choice)));
        }
        let mut rng = Rng::new(1, shape.0.len() as u64);
        rng.shuffle(&mut changes);
        let changed = |&(field, choice): &(&Field, Choice)| shape.clone().with(field, choice);
        let mut all: Vec<_> = changes.iter().map(changed).collect();
        for change in &changes {
            let (field, choice) = rng.choose(&changes);
            all.push(changed(change).with(field, choice));
        }
        without_repeats(all, shape)
    }

    /// `shape` with many cases, and with other shares for the sizes that cannot all be at their
    /// largest. `largest` is of the default shape.
    pub fn proportions(&self, shape: &InputShape, largest: &Extents) -> Vec<InputShape> {
        let with = |field, values| shape.clone().with(field, Choice::Values(values));
        let mut all = Vec::new();
        for field in self.fields.iter().filter(|field| field.kind == FieldKind::Cases) {
            all.extend([Values::Foremost, Values::Root].map(|values| with(field, values)));
        }
        if self.sizes().count() > 1 && self.sizes().any(|it| largest.of(it) < it.domain.high) {
            for values in [Values::Foremost, Values::Lowest, Values::Root] {
                all.extend(self.sizes().map(|field| with(field, values)));
            }
        }
        without_repeats(all, shape)
    }

    /// The shape that makes one choice for each of the `wanted` fields that has it.
    fn everywhere(&self, choice: Choice, wanted: impl Fn(&Field) -> bool) -> InputShape {
        let fields =
            self.fields.iter().filter(|it| wanted(it) && self.choices(it).contains(&choice));
        fields.fold(InputShape::default(), |shape, field| shape.with(field, choice))
    }

    fn in_pairs(&self, values: [Values; 2]) -> InputShape {
        let vars = &self.format.model.vars;
        let is_end = |it: &Field| it.is_integer && it.kind == FieldKind::Series { distinct: false };
        let mut shape = InputShape::default();
        for [first, second] in self.fields.array_windows() {
            let is_pair = is_end(first)
                && is_end(second)
                && vars[first.var].owner == vars[second.var].owner
                && first.domain.high.abs_diff(second.domain.high) <= 1;
            if is_pair && !shape.0.contains_key(&first.var) {
                shape = shape.with(first, Choice::Values(values[0]));
                shape = shape.with(second, Choice::Values(values[1]));
            }
        }
        shape
    }

    fn choices(&self, field: &Field) -> Vec<Choice> {
        let model = &self.format.model;
        let var = &model.vars[field.var];
        let values: Vec<_> = match field.kind {
            FieldKind::Cases => Vec::new(),
            FieldKind::Size => {
                vec![Values::Highest, Values::NextHighest, Values::Half, Values::Root]
            }
            FieldKind::Single => [&SINGLES[..], &[Values::Highest]].concat(),
            FieldKind::Series { .. } => {
                let colliding = self.tables.iter().map(|&table| Values::Colliding(table));
                let all = COMMON_SERIES.into_iter().chain(OTHER_SERIES).chain(colliding);
                all.chain([Values::Random]).collect()
            }
            FieldKind::Tree { has_edge_list } => {
                let applies = |Edges(figure, listing): &Edges| {
                    matches!(figure, Figure::Tree(_))
                        && (has_edge_list || *listing == Listing::InOrder)
                };
                return FIGURES.into_iter().filter(applies).map(Choice::Edges).collect();
            }
            FieldKind::Graph => return FIGURES.map(Choice::Edges).into(),
        };
        let is_word = matches!(var.kind, Kind::Choice { .. });
        let is_sorted = matches!(model.loops[var.owner].shape, Shape::List(list) if list.sorted);
        let applies = |values: &Values| {
            use Values::*;
            let is_distinct = field.kind == FieldKind::Series { distinct: true };
            match values {
                Random | Rising | Counting(_) => true,
                Falling | Peak => !is_sorted,
                MiddlePivot | MedianPivot => !is_sorted && !is_word,
                Colliding(_) => field.is_integer,
                _ if is_distinct => false,
                Prime | Composite => field.is_integer && field.domain.len() > 100,
                Small | Large | Root => !is_word,
                _ => true,
            }
        };
        let inner_options = if is_word && field.domain.len() <= FEW_OPTIONS {
            field.domain.low + 1..field.domain.high
        } else {
            0..0
        };
        let only = inner_options.map(|option| Values::Only(option as u8));
        values.into_iter().chain(only).filter(applies).map(Choice::Values).collect()
    }
}

fn without_repeats(mut shapes: Vec<InputShape>, known: &InputShape) -> Vec<InputShape> {
    let mut seen = HashSet::from([known.clone()]);
    shapes.retain(|shape| seen.insert(shape.clone()));
    shapes
}
