//! Makes properties of a statement's facts, where the inputs agree with them.

use super::layout::Count;
use super::outline::Kind;
use super::prior::STATED;
use super::property::{Effect, Flag, Limit};
use super::survey::Survey;
use super::tables::{ColumnId, Values};
use crate::constraints::{Rule, Term};
use crate::model::MAX_MAGNITUDE;
use crate::model::range::{Number, Op, Range};
use crate::model::syntax::Syntax;

/// How many symbols a bound is followed through, as `l <= r <= n` is from `l` to `n`.
const MOST_STEPS: usize = 3;

impl<'a> Survey<'a> {
    pub fn add_stated(&mut self) {
        self.add_decimals();
        for id in 0..self.tables.columns.len() {
            if self.tables.columns[id].is_truth {
                self.choose(id, &["true", "false"].map(String::from), "");
            }
            if let Some(list) = self.tables.columns[id].among {
                self.add_names(id, list);
            }
            for upper in [false, true] {
                self.add_stated_bounds(id, upper);
            }
        }
        for fact in &self.constraints.facts {
            match &fact.rule {
                Rule::Compare(low, op, high) => self.add_rule(low, *op, high, &fact.text),
                Rule::OneOf { symbols, values } => self.add_choices(symbols, values, &fact.text),
                Rule::Claim { holds: false, .. } => drop(self.used.insert(fact.text.clone())),
                _ => {}
            }
        }
    }

    /// A column that chooses among the words of `list` has its positions as bounds.
    fn add_names(&mut self, id: ColumnId, list: ColumnId) {
        let count = self.tables.tables[self.tables.columns[list].table].count;
        let sizes = count.into_iter().flat_map(Count::numbers);
        self.stated[id] = [
            vec![Limit::Constant(Number::Int(1))],
            sizes.map(|size| Limit::Column(size, 0)).collect(),
        ];
        self.add(Effect::Flag(list, Flag::Distinct), STATED, &[]);
    }

    /// Whether the statement gives that side of a column a bound.
    pub fn is_stated(&self, id: ColumnId, upper: bool) -> bool {
        !self.stated[id][usize::from(upper)].is_empty()
    }

    /// A number as a column stores it.
    pub fn unstored(&self, id: ColumnId, stored: i64) -> Number {
        match self.tables.columns[id].values {
            Values::Reals { digits, .. } => {
                Number::Real(format!("{stored}e-{digits}").parse().expect("a real number"))
            }
            _ => Number::Int(stored.into()),
        }
    }

    fn add_decimals(&mut self) {
        for fact in &self.constraints.facts {
            let Rule::Decimals(most) = fact.rule else { continue };
            for column in &mut self.outline.columns {
                if let Kind::Real { digits: Some(digits) } = &mut column.kind
                    && (*digits..=12).contains(&most)
                {
                    *digits = most;
                    self.used.insert(fact.text.clone());
                }
            }
        }
    }

    /// The column that `term` is, as seen from column `from`.
    fn column_of(&self, term: &Term, from: ColumnId) -> Option<ColumnId> {
        let all = self.pairing.columns(term);
        let visible = all.iter().rfind(|&&id| id == from || self.tables.can_name(from, id));
        visible.or(all.first()).copied()
    }

    /// It adds the columns that it names to `named`. `None` if one of its symbols has none.
    fn syntax(&self, term: &Term, from: ColumnId, named: &mut Vec<ColumnId>) -> Option<Syntax> {
        if let Some(id) = self.column_of(term, from) {
            named.push(id);
            return Some(self.outline.number(id));
        }
        Some(match term {
            Term::Number(number) => number.real().is_finite().then(|| Syntax::number(*number))?,
            Term::Index => Syntax::name("i"),
            Term::Bars(inner) => Syntax::call("abs", [self.syntax(inner, from, named)?]),
            Term::Sum(inner) => Syntax::call("sum", [self.syntax(inner, from, named)?]),
            Term::Binary(op, a, b) => {
                self.syntax(a, from, named)?.with(*op, self.syntax(b, from, named)?)
            }
            Term::Symbol(_) | Term::Length(..) => return None,
        })
    }

    /// `term` as a bound of a column, moved `gap` steps inwards. `None` if it names what comes later.
    fn limit(&self, term: &Term, id: ColumnId, upper: bool, gap: i128) -> Option<Limit> {
        let shift = if upper { -gap } else { gap };
        if let Some(number) = term.number() {
            let most = Number::Int(MAX_MAGNITUDE / 10i128.pow(self.decimals(id)));
            let number = number.min(most).max(Number::Int(-most.floor()));
            return Some(Limit::Constant(match self.outline.columns[id].kind {
                Kind::Real { .. } if gap == 0 => number,
                Kind::Real { .. } => {
                    let unit = 10f64.powi(self.decimals(id) as i32);
                    Number::Real(((number.real() * unit).round() + shift.signum() as f64) / unit)
                }
                _ if gap > 0 => {
                    Number::Int(if upper { number.ceil() } else { number.floor() } + shift)
                }
                _ => Number::Int(if upper { number.floor() } else { number.ceil() }),
            }));
        }
        let mut named = Vec::new();
        let syntax = self.syntax(term, id, &mut named)?;
        let has_sum = term.parts().iter().any(|part| matches!(part, Term::Sum(_)));
        if has_sum || !named.iter().all(|&other| self.tables.can_name(id, other)) {
            return None;
        }
        let is_whole = self.tables.columns[id].is_whole();
        let (base, plus) = match term {
            Term::Binary(op @ (Op::Add | Op::Sub), a, b)
                if let Some(Number::Int(by)) = b.number() =>
            {
                (&**a, if *op == Op::Add { by } else { -by })
            }
            _ => (term, 0),
        };
        let shift = if is_whole { shift } else { 0 };
        Some(match self.column_of(base, id) {
            Some(other) => Limit::Column(other, plus + shift),
            None => Limit::Formula(syntax.plus(shift)),
        })
    }

    fn decimals(&self, id: ColumnId) -> u32 {
        if let Kind::Real { digits } = self.outline.columns[id].kind {
            digits.unwrap_or(6)
        } else {
            0
        }
    }

    /// The bounds of `term`, with those of the symbols that they name and that column `id` cannot.
    fn follow(
        &self,
        term: &Term,
        id: ColumnId,
        upper: bool,
        gap: i128,
        steps: usize,
    ) -> Vec<(Limit, &'a str)> {
        let mut found = Vec::new();
        for (limit, is_strict, text) in self.constraints.limits(term, upper).into_iter().take(8) {
            let gap = gap + i128::from(is_strict);
            match (self.limit(limit, id, upper, gap), limit) {
                (Some(limit), _) => found.push((limit, text)),
                (None, Term::Binary(..)) => {
                    let end = self.constraints.end(limit, upper);
                    let end = end.real().is_finite().then_some(Term::Number(end));
                    found.extend(
                        end.and_then(|end| self.limit(&end, id, upper, gap)).map(|it| (it, text)),
                    );
                }
                (None, _) if steps > 0 => {
                    found.extend(self.follow(limit, id, upper, gap, steps - 1))
                }
                _ => {}
            }
        }
        found
    }

    /// The bound that `|x| <= 9`, `sum(x) <= 9` or `x * y <= 9` gives to `x`.
    fn implied(&self, term: &Term, id: ColumnId, upper: bool) -> Option<(Limit, &'a str)> {
        self.constraints.comparisons().find_map(|(whole, op, most, text)| {
            let is_part = |part: &&Term| match part {
                Term::Sum(_) | Term::Binary(Op::Add | Op::Mul, ..) | Term::Number(_) => true,
                _ => *part == term || !self.pairing.columns(part).is_empty(),
            };
            let is_size = *whole == Term::Bars(term.clone().into());
            let is_total = upper
                && self.extents[id].low >= 0
                && whole.parts().contains(&term)
                && whole.parts().iter().all(is_part);
            let most = if upper { most.clone() } else { Term::int(0).with(Op::Sub, most.clone()) };
            let is_bound = matches!(op, Op::Less | Op::AtMost)
                && (is_size || (is_total && most.number().is_some()));
            is_bound
                .then(|| Some((self.limit(&most, id, upper, (op == Op::Less).into())?, text)))?
        })
    }

    /// The bound that a limit on the total of some lengths gives to the number of them.
    fn implied_by_total(&self, id: ColumnId) -> Option<(Limit, &'a str)> {
        self.constraints.comparisons().find_map(|(total, op, most, text)| {
            let (Term::Sum(term), Op::AtMost, Some(_)) = (total, op, most.number()) else {
                return None;
            };
            let is_counted = |&length: &ColumnId| {
                let table = &self.tables.tables[self.tables.columns[length].table];
                table.count == Some(Count::of(id)) && self.is_sized(length)
            };
            self.pairing.columns(term).iter().any(is_counted).then_some(())?;
            Some((self.limit(most, id, true, 0)?, text))
        })
    }

    /// A formula is left for the finished grammar to check.
    fn keeps(&self, id: ColumnId, upper: bool, limit: &Limit) -> bool {
        let extent = self.extents[id];
        match limit {
            Limit::Constant(_) if extent.count == 0 => true,
            Limit::Constant(number) => {
                let cut =
                    i64::from(matches!(self.outline.columns[id].kind, Kind::Real { digits: None }));
                if upper {
                    self.unstored(id, extent.high - cut) <= *number
                } else {
                    self.unstored(id, extent.low + cut) >= *number
                }
            }
            &Limit::Column(other, plus)
                if self.tables.columns[id].is_whole() && self.tables.columns[other].is_whole() =>
            {
                let allowance = i64::try_from(if upper { plus } else { -plus });
                allowance
                    .is_ok_and(|allowance| self.relation(id, other, upper, allowance).is_some())
            }
            _ => true,
        }
    }

    fn add_stated_bounds(&mut self, id: ColumnId, upper: bool) {
        let own = self.pairing.numbers.iter().filter(|(_, column)| *column == id);
        let terms: Vec<_> = own.map(|(term, _)| term).collect();
        let mut limits: Vec<_> =
            terms.iter().flat_map(|term| self.follow(term, id, upper, 0, MOST_STEPS)).collect();
        if limits.is_empty() {
            limits.extend(terms.iter().find_map(|term| self.implied(term, id, upper)));
        }
        if limits.is_empty() && upper {
            limits.extend(self.implied_by_total(id));
        }
        let ends = terms.iter().map(|term| self.constraints.end(term, upper));
        let end = ends.reduce(if upper { Number::min } else { Number::max });
        let end = end.filter(|end| end.real().is_finite());
        let end = end.and_then(|end| self.limit(&Term::Number(end), id, upper, 0));
        for (limit, text) in limits {
            if !self.keeps(id, upper, &limit) {
                self.broken.push(text.into());
                continue;
            }
            // A formula such as `i - 1` says nothing of how large the values get.
            if let Some(limit) =
                if let Limit::Formula(_) = limit { end.clone() } else { Some(limit.clone()) }
            {
                self.stated[id][usize::from(upper)].push(limit);
            }
            self.state(Effect::Bound(id, upper, limit), text);
        }
    }

    /// Adds a comparison that is no bound of its last column.
    fn add_rule(&mut self, low: &Term, op: Op, high: &Term, text: &str) {
        let whole = Term::Binary(op, low.clone().into(), high.clone().into());
        let all = whole.parts().into_iter().map(|part| self.pairing.columns(part));
        let Some(lasts) = all.filter(|ids| !ids.is_empty()).max_by_key(|ids| ids[ids.len() - 1])
        else {
            if op == Op::Equal {
                self.used.insert(text.into());
            }
            return;
        };
        for last in lasts {
            let is_bound =
                [(low, high, true), (high, low, false)].iter().any(|&(own, other, upper)| {
                    let is_size = *own
                        == Term::Bars(own.parts()[own.parts().len() - 1].clone().into())
                        && upper;
                    let is_own = self.column_of(own, last) == Some(last)
                        || (is_size && other.number().is_some());
                    let is_exact = op != Op::Less
                        || other.number().is_some()
                        || self.tables.columns[last].is_whole();
                    op != Op::Unequal
                        && is_own
                        && is_exact
                        && self.limit(other, last, upper, 0).is_some()
                });
            let mut named = Vec::new();
            let Some(rule) = self.syntax(&whole, last, &mut named) else { return };
            let [left, right] = [low, high].map(|side| self.column_of(side, last));
            if is_bound || (left.is_some() && left == right) {
                self.used.insert(text.into());
            } else if whole.parts().iter().any(|part| matches!(part, Term::Sum(_))) {
                self.state(Effect::Total(rule), text);
            } else {
                // A free count is read with its items.
                let place = |id: ColumnId| match self.tables.columns[id].counted {
                    Some(table) => self.tables.tables[table].first_column(&self.tables.tables),
                    None => id,
                };
                self.state(Effect::Rule(named.into_iter().map(place).collect(), rule), text);
            }
        }
    }

    fn add_choices(&mut self, symbols: &[String], values: &[String], text: &str) {
        let named = self.columns_named(symbols);
        for (id, column) in self.tables.columns.iter().enumerate() {
            let is_among = |word: &[u8]| values.iter().any(|value| value.as_bytes() == word);
            let fits = match &column.values {
                Values::Words(all) if symbols.is_empty() || named.contains(&id) => {
                    !all.is_empty() && column.length.is_none() && all.iter().all(|word| is_among(word))
                        // These may be the letters of longer strings.
                        && values.iter().any(|value| value.len() > 1)
                }
                Values::Integers(all) if named.contains(&id) => {
                    let numbers: Option<Vec<i64>> =
                        values.iter().map(|it| it.parse().ok()).collect();
                    numbers.is_some_and(|numbers| all.iter().all(|value| numbers.contains(value)))
                }
                _ => false,
            };
            if fits {
                self.choose(id, values, text);
            }
        }
    }

    /// States that a column has only these values.
    fn choose(&mut self, id: ColumnId, values: &[String], text: &str) {
        let number = |value: &String| match self.tables.columns[id].words() {
            Some(_) => value.len() as i128,
            None => value.parse().unwrap_or_default(),
        };
        let all = values.iter().map(|value| Range::int(number(value))).reduce(Range::hull);
        for (upper, end) in all.into_iter().flat_map(|all| [(false, all.low), (true, all.high)]) {
            self.stated[id][usize::from(upper)].push(Limit::Constant(end));
            self.state(Effect::Bound(id, upper, Limit::Constant(end)), text);
        }
        self.state(Effect::Choices(id, values.into()), text);
    }
}
