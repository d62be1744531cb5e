//! The bounds of a column of numbers: constants, or earlier numbers.

use super::statement::Limit;
use super::tables::{ColumnId, Values};
use super::write::Writer;
use crate::model::range::Number;

/// The evidence that a bound by another number needs, unless the column looks like positions.
const RELATION_BITS: f64 = 5.0;
/// The evidence that `<` needs, over `<=`.
const STRICT_BITS: f64 = 3.0;
/// Evidence is not counted beyond this, to save time.
const CERTAIN: f64 = 200.0;
/// The bits in a chance of one in `e`.
pub const NAT: f64 = std::f64::consts::LOG2_E;

/// The least and the greatest of some numbers, or of the lengths of some words.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub low: i64,
    pub high: i64,
    count: usize,
    /// How often each end occurs.
    hits: [usize; 2],
}

impl Extent {
    pub fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut extent = Self { low: i64::MAX, high: i64::MIN, ..Self::default() };
        for value in values {
            if value <= extent.low {
                (extent.hits[0], extent.low) =
                    (if value < extent.low { 1 } else { extent.hits[0] + 1 }, value);
            }
            if value >= extent.high {
                (extent.hits[1], extent.high) =
                    (if value > extent.high { 1 } else { extent.hits[1] + 1 }, value);
            }
            extent.count += 1;
        }
        if extent.count == 0 { Self::default() } else { extent }
    }

    pub fn width(self) -> f64 {
        (self.high - self.low) as f64 + 1.0
    }

    /// The round numbers that random values would have stopped this far short of.
    pub fn rounded(self) -> [i64; 2] {
        let slack = if self.count < 8 {
            0
        } else {
            ((self.high - self.low) as f64 * (8.0 / self.count as f64).min(0.25)) as i64
        };
        let [below, above] = self.hits.map(|hits| if hits > 2 { 0 } else { slack });
        let low = match self.low {
            ..0 => -round_up(-self.low, below),
            2.. if self.low - below <= 1 && self.count >= 32 => 1,
            low => low,
        };
        [low, round_up(self.high, above)]
    }
}

/// The roundest number from `value` to `slack` above it.
pub fn round_up(value: i64, slack: i64) -> i64 {
    let tens = (1..19).flat_map(|power| {
        [(0, 1), (1, 2), (1, 3), (1, 5)].map(|(rank, digit)| (rank, 10i64.pow(power) * digit))
    });
    let twos = (7..62).map(|power| (2, (1i64 << power) - 1));
    let round: Vec<_> = tens
        .chain(twos)
        .filter(|(_, round)| (value..=value.saturating_add(slack)).contains(round))
        .collect();
    if round.iter().any(|&(_, round)| round == value) {
        value
    } else {
        round.into_iter().min().map_or(value, |(_, round)| round)
    }
}

/// As a statement would write it.
pub fn to_source(number: i128) -> String {
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    match (head, digits.len() - head.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{}10^{zeros}", &head[..head.len() - 1]),
        (_, zeros @ 4..) if head.trim_start_matches('-').len() == 1 => format!("{head}*10^{zeros}"),
        _ => digits,
    }
}

pub fn plus(name: &str, amount: i128) -> String {
    match amount {
        0 => name.into(),
        ..0 => format!("{name} - {}", -amount),
        _ => format!("{name} + {amount}"),
    }
}

/// That a column is never beyond an earlier one.
#[derive(Clone, Copy)]
pub struct Relation {
    pub other: ColumnId,
    /// How near it comes.
    pub slack: i64,
    bits: f64,
    /// The evidence for the constant bound on that side, given this one.
    constant_bits: f64,
    /// The evidence that they are never equal.
    strict_bits: f64,
    /// The column looks like positions among `other` things.
    pub is_position: bool,
}

impl Writer<'_> {
    /// `None` if a value of `id` is more than `allowance` above `other`, or unless `upper`, below it.
    fn relation(
        &self,
        id: ColumnId,
        other: ColumnId,
        upper: bool,
        allowance: i64,
    ) -> Option<Relation> {
        let (column, extent) = (&self.tables.columns[id], self.extents[id]);
        let values = column.values.integers()?;
        let mut found = Relation {
            other,
            slack: i64::MAX,
            bits: 0.0,
            constant_bits: 0.0,
            strict_bits: 0.0,
            is_position: false,
        };
        for (bound, rows) in
            self.tables.under(column.table, other).filter(|(_, rows)| !rows.is_empty())
        {
            let values = &values[rows];
            let slack =
                if upper { bound - values.iter().max()? } else { values.iter().min()? - bound };
            found.slack = found.slack.min(slack);
            if slack < -allowance {
                return None;
            }
            if found.bits < CERTAIN || found.strict_bits < STRICT_BITS {
                let max_values = (if upper { bound - extent.low } else { extent.high - bound })
                    .max(0) as f64
                    + 1.0;
                let (count, gain) = (values.len() as f64, (extent.width() / max_values).log2());
                found.bits += count * gain.max(0.0);
                found.constant_bits += count * (-gain).max(0.0);
                found.strict_bits += count * NAT / max_values;
            }
        }
        let is_size = self.tables.columns[other].is_size
            || (column.table != self.tables.columns[other].table
                && self.tables.columns[other].table == 0
                && found.bits > 1.0);
        found.is_position =
            upper && is_size && !column.is_size && extent.low >= 0 && found.slack <= 1;
        Some(found)
    }

    pub fn is_position_among(&self, id: ColumnId, other: ColumnId) -> bool {
        self.relation(id, other, true, 0).is_some_and(|relation| relation.is_position)
    }

    /// The earlier number that best explains one side of a column.
    pub fn best_relation(&self, id: ColumnId, upper: bool) -> Option<Relation> {
        const NEAREST: usize = 12;
        let relations = self
            .tables
            .in_scope(id)
            .take(NEAREST)
            .filter_map(|other| self.relation(id, other, upper, 0));
        let worth = |relation: &Relation| {
            // Of `l <= r <= n`, each end has `n` above it and the second has `l` below it.
            relation.bits.min(CERTAIN)
                + if relation.is_position {
                    RELATION_BITS + (1 - relation.slack) as f64
                } else {
                    0.0
                }
        };
        relations
            .filter(|relation| worth(relation) > 0.0)
            .reduce(|best, next| if worth(&next) > worth(&best) { next } else { best })
    }

    /// What the statement says of one side, if the values agree.
    pub fn stated(&self, id: ColumnId, upper: bool) -> Option<String> {
        let symbol = self.symbols[id]?;
        let inward = if upper { -1 } else { 1 };
        let (column, extent) = (&self.tables.columns[id], self.extents[id]);
        let of_limit = |limit: &Limit| match (&limit.symbol, limit.number, &column.values) {
            (None, number, Values::Reals { .. }) => (limit.gap == 0).then(|| number.to_string()),
            (None, Number::Int(number), _) => {
                let bound = number + inward * limit.gap;
                (if upper { bound >= extent.high.into() } else { bound <= extent.low.into() })
                    .then(|| to_source(bound))
            }
            (Some(name), Number::Int(number), _) => {
                let other = self.tables.in_scope(id).find(|&other| {
                    self.symbols[other].is_some_and(|symbol| symbol.name == *name)
                })?;
                let shift = number + inward * limit.gap;
                self.relation(id, other, upper, i64::try_from(-inward * shift).ok()?)
                    .map(|_| plus(name, shift))
            }
            _ => None,
        };
        match &symbol.limits[usize::from(upper)][..] {
            // `|x| <= 100`.
            [] if !upper && symbol.is_length && column.values.integers().is_some() => {
                let most = symbol.limits[1].iter().find(|limit| limit.symbol.is_none())?;
                of_limit(&Limit { number: Number::Int(-most.number.floor()), ..most.clone() })
            }
            limits => limits.iter().find_map(of_limit),
        }
    }

    /// `int(low, high)` for numbers that depend on nothing, such as lengths that no count gives.
    pub fn free_range(&mut self, extent: Extent, column: Option<ColumnId>) -> String {
        let [low, high] = [false, true].map(|upper| column.and_then(|id| self.stated(id, upper)));
        let high = high.unwrap_or_else(|| {
            self.draft.guess(
                vec![to_source(extent.high.into()), to_source(extent.rounded()[1].into())],
                1,
            )
        });
        format!("int({}, {high})", low.unwrap_or_else(|| to_source(extent.low.into())))
    }

    /// One side of a column of integers or reals.
    pub fn bound(&mut self, id: ColumnId, upper: bool) -> String {
        if let Some(stated) = self.stated(id, upper) {
            return stated;
        }
        let (column, extent) = (&self.tables.columns[id], self.extents[id]);
        let (seen, mut round) =
            ([extent.low, extent.high][usize::from(upper)], extent.rounded()[usize::from(upper)]);
        let show = |stored: i64| match column.values {
            Values::Reals { digits, .. } => {
                bigdecimal::BigDecimal::new(stored.into(), digits.into())
                    .normalized()
                    .to_plain_string()
            }
            _ => to_source(stored.into()),
        };
        let is_position = self.upper_bounds[id].is_some_and(|relation| relation.is_position);
        if !upper && column.is_size {
            round = seen;
        }
        // One value says nothing of a range, and a grammar with one input is of no use. A tiny one may be a flag.
        if !upper && extent.count == 1 && seen > 3 {
            round = seen.min(1);
        }

        if !upper && is_position {
            round = seen.min(1);
        }
        let Some(relation) =
            (if upper { self.upper_bounds[id] } else { self.best_relation(id, false) })
        else {
            return self.draft.guess([seen, round].map(show).into(), 1);
        };
        let (name, pick) = (&self.term(relation.other), if upper { "min" } else { "max" });
        let inward = if upper { -1 } else { 1 };
        let strict = plus(name, inward * i128::from(relation.slack.min(1)));
        let is_strict =
            relation.strict_bits >= STRICT_BITS || (relation.is_position && extent.low == 0);
        let related = if is_strict { strict.clone() } else { name.clone() };
        let is_range = !upper
            && is_position
            && self.upper_bounds[relation.other].is_some_and(|relation| relation.is_position);
        let enough = if is_range { 1.0 } else { RELATION_BITS };
        let has_constant = relation.constant_bits >= RELATION_BITS
            && !(relation.is_position
                && relation.slack + extent.high >= self.extents[relation.other].high / 2);
        let usual =
            if has_constant { format!("{pick}({}, {related})", show(round)) } else { related };
        let narrowest = if relation.is_position || is_range {
            strict
        } else {
            format!("{pick}({}, {strict})", show(seen))
        };
        let is_sure = relation.is_position || relation.bits >= enough;
        let mut options = vec![narrowest, usual];
        // A position that nothing bounds would stay within the inputs that were seen, and no others.
        options.extend((!is_sure || !relation.is_position).then(|| show(round)));
        self.draft.guess(options, if is_sure { 1 } else { 2 })
    }
}
