//! The bounds that the inputs keep: constants, and earlier numbers.

use super::layout::Count;
use super::prior::{self, Bits, DOUBTFUL, NAT, Pattern};
use super::property::{Effect, Flag, Limit, Property, WideningKind, ids};
use super::survey::{Survey, id_of, implies};
use super::tables::{ColumnId, Values};
use crate::constraints::Claim;
use crate::model::compose::to_source;
use crate::model::range::Number;

/// Evidence is not counted beyond this, to save time.
const CERTAIN: Bits = 200.0;
/// How many earlier numbers are tried as a bound.
const NEAREST: usize = 12;
/// Nearly every problem allows this much.
const MODEST: i64 = 100;

/// That a column is never beyond an earlier one.
#[derive(Clone, Copy)]
pub struct Relation {
    pub other: ColumnId,
    /// How near it comes.
    pub slack: i64,
    bits: Bits,
    /// The evidence for the constant bound on that side, given this one.
    constant_bits: Bits,
    /// The evidence that they are never equal.
    strict_bits: Bits,
    /// The column looks like positions among `other` things.
    pub is_position: bool,
}

fn bounded(upper: bool) -> Pattern {
    if upper { prior::BELOW } else { prior::ABOVE }
}

impl Survey<'_> {
    /// `None` if a value of `id` is more than `allowance` above `other`, or unless `upper`, below it.
    pub fn relation(
        &self,
        id: ColumnId,
        other: ColumnId,
        upper: bool,
        allowance: i64,
    ) -> Option<Relation> {
        let (column, extent) = (&self.tables.columns[id], self.extents[id]);
        let values = column.is_whole().then(|| column.numbers())?;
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
            if slack < allowance.saturating_neg() {
                return None;
            }
            if found.bits < CERTAIN || found.strict_bits < prior::STRICT.cost {
                let room = if upper { bound - extent.low } else { extent.high - bound };
                let choices = room.max(0) as f64 + 1.0;
                let (count, gain) = (values.len() as f64, (extent.width() / choices).log2());
                found.bits += count * gain.max(0.0);
                found.constant_bits += count * (-gain).max(0.0);
                found.strict_bits += count * NAT / choices;
            }
        }
        let outer = &self.tables.columns[other];
        let is_size = outer.is_size
            || (column.table != outer.table && outer.lengths.is_some())
            || (column.table != outer.table && outer.table == 0 && found.bits > 1.0);
        let is_number = !column.is_size && column.lengths.is_none();
        found.is_position = upper && is_size && is_number && extent.low >= 0 && found.slack <= 1;
        Some(found)
    }

    /// A word's length bounds only what it could count.
    fn relations(&self, id: ColumnId, upper: bool) -> impl Iterator<Item = Relation> {
        let column = &self.tables.columns[id];
        let is_long = |id: ColumnId| self.tables.columns[id].lengths.is_none() || self.is_sized(id);
        let may_bound =
            move |&other: &ColumnId| column.counted.is_none() && is_long(id) && is_long(other);
        let others = self.tables.in_scope(id).filter(may_bound).take(NEAREST);
        others
            .filter_map(move |other| self.relation(id, other, upper, 0))
            .filter(|it| it.slack < i64::MAX)
    }

    /// The earlier number that best explains one side of a column.
    pub fn best_relation(&self, id: ColumnId, upper: bool) -> Option<Relation> {
        // Of `l <= r <= n`, each end has `n` above it and the second has `l` below it.
        let worth = |relation: &Relation| {
            // Rows seldom name their own turns, as edges name vertices and queries name items.
            let table = &self.tables.tables[self.tables.columns[id].table];
            let is_own = !table.is_list && table.count == Some(Count::of(relation.other));
            let position = prior::BELOW.cost + (1 - relation.slack - i64::from(is_own)) as Bits;
            relation.bits.min(CERTAIN) + if relation.is_position { position } else { 0.0 }
        };
        (self.relations(id, upper).filter(|relation| worth(relation) > 0.0))
            .reduce(|best, next| if worth(&next) > worth(&best) { next } else { best })
    }

    pub fn is_position(&self, id: ColumnId) -> bool {
        self.upper_bounds[id].is_some_and(|relation| relation.is_position)
    }

    /// Whether an input is longer where the number of this column is larger.
    pub fn is_sized(&self, id: ColumnId) -> bool {
        let column = &self.tables.columns[id];
        column.is_size
            || (column.lengths.is_some()
                && !column.is_truth
                && self.extents[id].high > 1
                && self.choices(id).is_none())
    }

    /// Whether it is what a solution's time grows with. Where nothing has a length, any number may be.
    pub fn is_size(&self, id: ColumnId) -> bool {
        let is_single = self.tables.columns[id].table == 0
            && self.tables.columns[id].values.integers().is_some();
        self.is_sized(id)
            || (is_single && !(0..self.tables.columns.len()).any(|id| self.is_sized(id)))
    }

    pub fn add_bounds(&mut self, id: ColumnId) {
        let column = &self.tables.columns[id];
        if column.length.is_some() || matches!(column.values, Values::Times { .. }) {
            return;
        }
        let same = self.add_same_size(id);
        for upper in [false, true] {
            let best = if upper { self.upper_bounds[id] } else { self.best_relation(id, false) };
            let mut sure = None;
            for relation in self.relations(id, upper).collect::<Vec<_>>() {
                let is_best = best.is_some_and(|best| best.other == relation.other);
                if Some(relation.other) != same && self.add_relation(id, upper, relation, is_best) {
                    sure = Some(relation);
                }
            }
            let stated = self.stated[id][usize::from(upper)].iter().find_map(|limit| match limit {
                Limit::Constant(number) => Some(*number),
                _ => None,
            });
            let widest = self.unstored(id, self.widest(id, upper));
            self.outline.columns[id].widest[usize::from(upper)] = stated.unwrap_or(widest);
            if !self.is_stated(id, upper) {
                self.add_constants(id, upper, sure, same);
            }
        }
    }

    /// The earlier number that a size always equals, or nearly.
    fn add_same_size(&mut self, id: ColumnId) -> Option<ColumnId> {
        let column = &self.tables.columns[id];
        let is_a_length = column.lengths.is_some() || self.outline.is_for_function();
        if !is_a_length || !self.is_sized(id) || self.is_stated(id, true) {
            return None;
        }
        let rows = column.numbers().len();
        let shifts = if rows > 1 { &[0, -1, 1][..] } else { &[0] };
        let (other, shift) = self.tables.in_scope(id).find_map(|other| {
            let holds = |&&shift: &&i64| {
                let mut runs = self.tables.under(column.table, other);
                runs.all(|(size, rows)| {
                    column.numbers()[rows].iter().all(|&own| own == size + shift)
                })
            };
            Some((other, *shifts.iter().find(holds)?))
        })?;
        let evidence = rows as Bits * self.extents[id].width().log2().max(1.0);
        let size = self.outline.number(other).plus(shift.into());
        let assumes = format!("{} may differ from {}", self.outline.label(id), size.text);
        let bounds =
            [false, true].map(|upper| Effect::Bound(id, upper, Limit::Column(other, shift.into())));
        self.pattern(prior::SAME_SIZE, &[id, other], evidence, assumes, bounds.into());
        Some(other)
    }

    /// It says whether the likeliest grammar keeps it.
    fn add_relation(
        &mut self,
        id: ColumnId,
        upper: bool,
        relation: Relation,
        is_best: bool,
    ) -> bool {
        let Relation { other, slack, is_position, .. } = relation;
        let (column, outer) = (&self.tables.columns[id], &self.tables.columns[other]);
        let is_beside = column.table == outer.table;
        // Of `1 <= l, r <= n`, only the inputs tell that `l <= r`.
        let is_range = is_beside
            && other + 1 == id
            && self.is_position(id)
            && self.is_position(other)
            && !upper;
        let is_interval = is_beside && other + 1 == id && !upper && self.have_same_range(id, other);
        // Statements compare neighbours, and bound positions and parameters by a size.
        let is_alike = column.lengths.is_some() == outer.lengths.is_some();
        let is_header = is_beside && self.tables.tables[column.table].only_line().is_none();
        let is_near = is_beside
            && is_alike
            && id - other <= if is_header || column.table == 0 { 2 } else { 1 };
        let is_usual = is_near
            || is_position
            || (upper && is_header && column.lengths.is_none() && self.is_sized(other));
        let is_given = self.stated[id]
            .iter()
            .flatten()
            .any(|it| matches!(*it, Limit::Column(own, _) if own == other));
        if is_given
            || (self.is_stated(id, upper) && !is_range && !is_interval)
            || !(is_usual || is_best)
        {
            return false;
        }
        let pattern = Pattern { is_usual, ..bounded(upper) };
        let evidence = match (is_best, is_position, is_range) {
            (true, true, _) => relation.bits + pattern.cost,
            (true, _, true) => relation.bits + pattern.cost + DOUBTFUL,
            (true, ..) => relation.bits,
            _ => relation.bits.min(pattern.cost + DOUBTFUL),
        };
        let [own, named] = [id, other].map(|id| self.outline.label(id));
        let assumes = format!("{own} may be {} than {named}", if upper { "more" } else { "less" });
        let bound = |plus| vec![Effect::Bound(id, upper, Limit::Column(other, plus))];
        let mut weaker = vec![id_of(pattern, &[id, other])];
        // Authors fill their samples with small numbers, whatever is allowed.
        let is_sure = evidence >= pattern.cost;
        let may_be_chance = !is_sure
            || (self.tables.tables[column.table].is_list && evidence < pattern.cost + prior::SURE);
        if upper && may_be_chance && !self.is_size(id) && (!is_beside || outer.is_size) {
            weaker.extend([ids::MODEST_VALUES, ids::VALUES].map(String::from));
        }
        let property = self.pattern(pattern, &[id, other], evidence, assumes, bound(0));
        if property.is_none() {
            return false;
        }
        implies(property, weaker[1..].to_vec());
        if slack > 0 {
            let from_zero = is_position && self.extents[id].low == 0;
            let evidence = match is_sure {
                true => relation.strict_bits + if from_zero { prior::STRICT.cost } else { 0.0 },
                false => relation.strict_bits.min(prior::STRICT.cost + DOUBTFUL),
            };
            let (assumes, bound) =
                (format!("{own} may equal {named}"), bound(if upper { -1 } else { 1 }));
            implies(self.pattern(prior::STRICT, &[other, id], evidence, assumes, bound), weaker);
        }
        is_sure
    }

    fn have_same_range(&self, id: ColumnId, other: ColumnId) -> bool {
        let ends = |id: ColumnId| {
            let terms = self.pairing.numbers.iter().find(|(_, own)| *own == id);
            terms.map(|(term, _)| [false, true].map(|upper| self.constraints.end(term, upper)))
        };
        !self.tables.columns[id].is_size
            && !self.tables.columns[other].is_size
            && ends(id) == ends(other)
    }

    /// How a column stores 1.
    fn unit(&self, id: ColumnId) -> i64 {
        if let Values::Reals { digits, .. } = self.tables.columns[id].values {
            10i64.pow(digits)
        } else {
            1
        }
    }

    /// The bound that problems usually have, or the one that a complete set of tests shows.
    fn widest(&self, id: ColumnId, upper: bool) -> i64 {
        let (extent, column) = (self.extents[id], &self.tables.columns[id]);
        let [low, high] = extent.rounded();
        // Sizes that multiply cannot all be large.
        let counts_sizes = self.tables.tables.iter().enumerate().any(|(at, table)| {
            let is_own = table.count.is_some_and(|it| it.numbers().contains(&id));
            let has_inner =
                self.tables.tables.iter().any(|inner| inner.parent == at && inner.count.is_some());
            is_own && (has_inner || table.is_grid || self.tables.tables[table.parent].is_grid)
        });
        let is_width = self.tables.columns.iter().any(|words| {
            self.tables.tables[words.table].is_grid
                && words.length.is_some_and(|it| it.numbers().contains(&id))
        });
        let usual: i64 = match self.is_sized(id) {
            true if column.lengths.is_some()
                && column.table != 0
                && self.tables.tables[column.table].parts.len() == 1 =>
            {
                MODEST
            }
            true if counts_sizes || is_width => 1000,
            true => 100_000,
            false if column.lengths.is_some() => MODEST,
            false if self.unit(id) > 1 => 1_000_000,
            false => 1_000_000_000,
        };
        let usual = usual.saturating_mul(self.unit(id));
        match upper {
            true if self.is_complete => high,
            true => high.max(usual),
            false if extent.low < 0 => {
                if self.is_complete {
                    low
                } else {
                    low.min(-usual)
                }
            }
            false if self.is_size(id) || column.lengths.is_some() => extent.low.min(1),
            false => 0,
        }
    }

    /// The steps by which a constant bound widens, each with the widening that passes it.
    fn steps(&mut self, id: ColumnId, upper: bool) -> Vec<(i64, String)> {
        let (extent, widest, unit) = (self.extents[id], self.widest(id, upper), self.unit(id));
        let seen = if upper { extent.high } else { extent.low };
        let (is_size, label) = (self.is_size(id), self.outline.label(id));
        let is_word = self.tables.columns[id].lengths.is_some();
        // A flag or a kind has few values, and shows each of them often. `-1` stands for "none".
        let is_flag =
            !is_size && extent.width() <= 3.0 && extent.count as f64 >= 3.0 * extent.width();
        if self.is_complete || (is_word && !is_size) || (!upper && seen == -1 && extent.high > 1) {
            return Vec::new();
        }
        if is_flag {
            let own = format!("values-{}", id + 1);
            if upper {
                self.offer(
                    &own,
                    WideningKind::Values,
                    0.0,
                    format!("{label} may be more than {seen}"),
                );
            }
            return if upper { vec![(seen, own)] } else { Vec::new() };
        }
        let modest = MODEST.saturating_mul(unit);
        let steps = match (is_size, upper) {
            (true, true) => [(modest, ids::MODEST_SIZES), (widest, ids::SIZES)],
            (true, false) if seen >= 0 => [(widest, ids::SMALL_SIZES); 2],
            (false, true) => [(modest, ids::MODEST_VALUES), (widest, ids::VALUES)],
            (_, false) if seen < 0 => [(-modest, ids::MODEST_VALUES), (widest, ids::VALUES)],
            _ => [(1, ids::SMALL_VALUES), (0, ids::ZEROS)],
        };
        let (mut from, mut found) = (seen, Vec::new());
        for (to, widening) in steps {
            if if upper { to > from } else { to < from } {
                self.offer_step(widening, &label, to / unit);
                found.push((std::mem::replace(&mut from, to), widening.into()));
            }
        }
        found
    }

    /// A widening of sizes says how far each goes.
    fn offer_step(&mut self, id: &str, label: &str, to: i64) {
        let sized = |verb| format!("{label} may {verb} {}", to_source(to.into()));
        let (kind, doubt, assumes) = match id {
            ids::MODEST_SIZES => (WideningKind::Size, -10.0, sized("reach")),
            ids::SMALL_SIZES => (WideningKind::Size, -9.0, sized("be as small as")),
            ids::SIZES => (WideningKind::Size, -2.0, sized("reach")),
            ids::SMALL_VALUES => (WideningKind::Values, -8.0, "values may be as small as 1".into()),
            ids::MODEST_VALUES => (WideningKind::Values, -6.0, "values may reach 100".into()),
            ids::VALUES => (WideningKind::Values, -3.0, "values may reach 10^9".into()),
            _ => (WideningKind::Values, -1.0, "values may be 0".into()),
        };
        match self.widenings.iter_mut().find(|known| known.id == id) {
            Some(known) if kind == WideningKind::Size => {
                known.assumes += &format!(" and {assumes}")
            }
            _ => self.offer(id, kind, doubt, assumes),
        }
    }

    /// `sure` is the bound by another number that the likeliest grammar has on that side.
    fn add_constants(
        &mut self,
        id: ColumnId,
        upper: bool,
        sure: Option<Relation>,
        same: Option<ColumnId>,
    ) {
        let (extent, side) = (self.extents[id], usize::from(upper));
        let (seen, mut round) = ([extent.low, extent.high][side], extent.rounded()[side]);
        if !upper && self.is_sized(id) {
            round = seen;
        }
        // One value says nothing of a range, and a grammar with one input is of no use. A tiny one may be a flag.
        if !upper && ((extent.count == 1 && seen > 3) || self.is_position(id)) {
            round = seen.min(1);
        }
        let is_explained = sure.is_some_and(|relation| {
            let fills = relation.slack + extent.high >= self.extents[relation.other].high / 2;
            relation.constant_bits < prior::BELOW.cost || (relation.is_position && fills)
        });
        let score = if is_explained { DOUBTFUL } else { 0.0 };
        let bound = |survey: &Self, stored| {
            Effect::Bound(id, upper, Limit::Constant(survey.unstored(id, stored)))
        };
        // A position or a length grows with the size that it keeps to, wherever that is known.
        let follows = sure.filter(|it| it.is_position && is_explained).map(|it| it.other).or(same);
        if let Some(size) = follows {
            if !self.is_stated(size, upper) && !self.is_complete {
                let own = id_of(
                    if same.is_some() { prior::SAME_SIZE } else { prior::BELOW },
                    &[id, size],
                );
                let sizes: &[_] =
                    if upper { &[ids::MODEST_SIZES, ids::SIZES] } else { &[ids::SMALL_SIZES] };
                let values = [ids::MODEST_VALUES, ids::VALUES, &own];
                self.add(bound(self, seen), DOUBTFUL, &[sizes, &values].concat());
                if upper {
                    let modest = seen.max(MODEST);
                    self.add(bound(self, modest), DOUBTFUL, &[ids::SIZES, ids::VALUES, &own]);
                }
            }
            return;
        }
        let steps = self.steps(id, upper);
        let all: Vec<_> = steps.iter().map(|(_, widening)| widening.as_str()).collect();
        self.add(bound(self, seen), if seen == round { score } else { DOUBTFUL }, &all);
        self.add(bound(self, round), score, &all);
        for (at, (from, _)) in steps.iter().enumerate().skip(1) {
            let is_wider = if upper { *from >= round } else { *from <= round };
            self.add(bound(self, *from), if is_wider { score } else { DOUBTFUL }, &all[at..]);
        }
    }

    /// A list of distinct values is no longer than their range, so statements leave that bound out.
    pub fn bound_subset(&mut self, items: ColumnId) -> Option<()> {
        let list = &self.tables.tables[self.tables.columns[items].table];
        let Count::Of { at: length, times: 1, plus: 0 } = list.count? else { return None };
        let [lows, highs] = &self.stated[items];
        let (&[Limit::Constant(Number::Int(low)), ..], &[Limit::Column(size, plus), ..]) =
            (&lows[..], &highs[..])
        else {
            return None;
        };
        let keeps_distinct = |property: &Property| {
            matches!(property.effects[..], [Effect::Flag(id, Flag::Distinct)] if id == items)
                && property.score >= 0.0
        };
        if size < length
            && self.tables.columns[items].values.integers().is_some()
            && !self.is_stated(length, true)
            && self.properties.iter().any(keeps_distinct)
            && self.claimed(Claim::Distinct, &[items])?.0
        {
            let most = Limit::Column(size, plus - low + 1);
            self.stated[length][1].push(most.clone());
            self.add(Effect::Bound(length, true, most), 0.0, &[]);
        }
        Some(())
    }

    /// Whether the statement gives every size, and every other number that the time may grow with.
    pub fn are_sizes_stated(&self) -> bool {
        let cut = Number::Int(crate::model::MAX_MAGNITUDE);
        let is_cut = |limit: &Limit| matches!(limit, Limit::Constant(most) if *most == cut);
        let is_known = |id: ColumnId| {
            let column = &self.tables.columns[id];
            let is_single =
                column.table == 0 && column.values.integers().is_some() && !self.is_position(id);
            !(self.is_size(id) || is_single)
                || (self.is_stated(id, true) && !self.stated[id][1].iter().any(is_cut))
        };
        !self.constraints.is_empty() && (0..self.tables.columns.len()).all(is_known)
    }

    /// Whether it gives both bounds of every number, or of what that is a position in.
    pub fn are_bounds_stated(&self) -> bool {
        let is_known = |id: ColumnId| {
            let is_number = self.tables.columns[id].words().is_none()
                && self.tables.columns[id].counted.is_none();
            !is_number
                || self.is_position(id)
                || (self.is_stated(id, false) && self.is_stated(id, true))
        };
        self.are_sizes_stated() && (0..self.tables.columns.len()).all(is_known)
    }
}
