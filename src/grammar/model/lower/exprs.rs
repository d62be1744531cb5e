//! Resolves expressions, checks their types, and finds the loop that each belongs to.

use sprague_base::diagnostic::nearest;

use super::Lowerer;
use super::arguments::is_type;
use crate::model::expr::{Expr, Formula, Item};
use crate::model::fault::Fault;
use crate::model::range::{Op, Range};
use crate::model::syntax::{Form, Syntax};
use crate::model::{
    Fold, Kind, LoopId, ROOT, Series, SeriesId, Shape, Step, Total, VarId, word_hash,
};

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "sum", "len", "count"];

#[derive(Clone, Copy, PartialEq)]
enum ValueType {
    Number,
    Word,
    Truth,
}

/// An expression, and where it belongs.
pub struct Resolved {
    pub expr: Expr,
    /// The innermost loop of its names that have no subscripts.
    pub needed: LoopId,
    /// The loop in every turn of which it has one value.
    pub owner: LoopId,
}

impl Lowerer {
    pub fn integer(&mut self, syntax: &Syntax) -> Result<Formula, Fault> {
        self.bound(syntax, ValueType::Number, self.has_real(syntax))
    }

    pub fn real(&mut self, syntax: &Syntax) -> Result<Formula, Fault> {
        self.bound(syntax, ValueType::Number, true)
    }

    /// The condition of an `if`.
    pub fn truth(&mut self, syntax: &Syntax) -> Result<Formula, Fault> {
        self.bound(syntax, ValueType::Truth, false)
    }

    fn bound(&mut self, syntax: &Syntax, sort: ValueType, exact: bool) -> Result<Formula, Fault> {
        let Resolved { expr, owner, .. } = self.resolve(syntax, Some(sort), exact, false)?;
        let is_at_hand = |item: &Item| {
            self.model
                .encloses(self.model.parent(self.model.series[item.series].outermost()), self.open)
        };
        if owner != self.open || !expr.items().all(is_at_hand) {
            return Err(syntax.at.fault(format!(
                "`{}` has no single value here: use `sum`, `min` or `max` of a list or a \
             `repeat` that has ended",
                syntax.text
            )));
        }
        Ok(Formula { expr: self.with_turns(&expr, owner, syntax)?, syntax: syntax.clone() })
    }

    /// If `itemwise`, subscripts only say "each item".
    pub fn condition(&mut self, syntax: &Syntax, itemwise: bool) -> Result<Resolved, Fault> {
        self.resolve(syntax, Some(ValueType::Truth), false, itemwise)
    }

    /// One of the things that `distinct` compares.
    pub fn key(&mut self, syntax: &Syntax) -> Result<Resolved, Fault> {
        self.resolve(syntax, None, self.has_real(syntax), true)
    }

    pub fn series(&mut self, new: Series) -> SeriesId {
        let all = &mut self.model.series;
        let same = all
            .iter()
            .position(|old| (&old.value, old.rows, old.items) == (&new.value, new.rows, new.items));
        same.unwrap_or_else(|| {
            all.push(new);
            all.len() - 1
        })
    }

    fn resolve(
        &mut self,
        syntax: &Syntax,
        sort: Option<ValueType>,
        exact: bool,
        itemwise: bool,
    ) -> Result<Resolved, Fault> {
        let mut resolver = Resolver { lowerer: self, exact, itemwise, owner: ROOT };
        let expr = match sort {
            Some(sort) => resolver.typed(syntax, sort)?,
            None => resolver.any(syntax)?.0,
        };
        let needed = resolver.owner;
        let totals: Vec<_> = expr
            .leaves()
            .into_iter()
            .filter_map(|leaf| if let Expr::Total(total) = leaf { Some(*total) } else { None })
            .collect();
        if matches!(expr, Expr::Const(range) if range.value().is_none()) {
            return Err(syntax.at.fault(format!("`{}` cannot be computed", syntax.text)));
        }
        let mut owner = if self.path(self.open).contains(&needed) { self.open } else { needed };
        // A total over the very loop that the rule is written in is known only once that ends.
        for total in totals.iter().map(|&total| &self.model.totals[total]) {
            let innermost = total.loops[total.loops.len() - 1];
            if self.path(needed).contains(&innermost) {
                let problem = format!("`{}` is not known until its loop ends", total.text);
                return Err(syntax.at.fault(format!("{problem}: give it a rule of its own")));
            }
            if self.path(owner).contains(&innermost) {
                owner = self.model.vars[self.model.loops[innermost].count].owner;
            }
        }
        let around = self.path(owner).to_vec();
        for total in totals {
            self.model.totals[total].loops.retain(|id| !around.contains(id));
        }
        Ok(Resolved { expr, needed, owner })
    }
}

struct Resolver<'a> {
    lowerer: &'a mut Lowerer,
    exact: bool,
    itemwise: bool,
    /// The innermost loop of the variables met so far.
    owner: LoopId,
}

impl Resolver<'_> {
    fn typed(&mut self, syntax: &Syntax, wanted: ValueType) -> Result<Expr, Fault> {
        let (expr, sort) = self.any(syntax)?;
        let wanted = match wanted {
            _ if sort == wanted => return Ok(expr),
            ValueType::Number => "a number",
            ValueType::Word => "a word in quotes",
            ValueType::Truth => "a condition, as in `n <= 100`",
        };
        Err(syntax.at.fault(format!("expected {wanted}, found `{}`", syntax.text)))
    }

    fn number(&mut self, syntax: &Syntax) -> Result<Expr, Fault> {
        self.typed(syntax, ValueType::Number)
    }

    fn any(&mut self, syntax: &Syntax) -> Result<(Expr, ValueType), Fault> {
        let number = match &syntax.form {
            Form::Number(number) => Expr::Const(Range::of(*number)),
            Form::Text(text) => {
                return Ok((Expr::Const(Range::of(word_hash(text))), ValueType::Word));
            }
            Form::Name(_) => return self.name(syntax),
            Form::Brackets(inner) => return self.any(inner),
            Form::Chain(first, rest) => {
                self.exact = self.lowerer.has_real(syntax);
                return Ok((self.chain(first, rest)?, ValueType::Truth));
            }
            Form::Not(inner) => {
                return Ok((
                    Expr::int(1).with(Op::Sub, self.typed(inner, ValueType::Truth)?),
                    ValueType::Truth,
                ));
            }
            Form::Binary(op @ (Op::And | Op::Or), a, b) => {
                let (a, b) = (self.typed(a, ValueType::Truth)?, self.typed(b, ValueType::Truth)?);
                return Ok((a.with(*op, b), ValueType::Truth));
            }
            Form::Binary(op, a, b) => {
                let op = if *op == Op::Ratio && !self.exact { Op::Quotient } else { *op };
                self.number(a)?.with(op, self.number(b)?)
            }
            Form::Negative(inner) => Expr::int(0).with(Op::Sub, self.number(inner)?),
            Form::Bars(inner) => match self.lowerer.lookup(inner) {
                Ok(Step::Loop(_)) if !inner.text.ends_with(']') => self.length(inner)?,
                Ok(step) if self.lowerer.is_row(inner) && self.lowerer.text_of(step).is_some() => {
                    self.length(inner)?
                }
                _ => Expr::Abs(self.number(inner)?.into()),
            },
            Form::Call(name, arguments) => {
                if let Some(keyed) = arguments.iter().find(|one| one.key.is_some()) {
                    return Err(keyed
                        .value
                        .at
                        .fault(format!("`{name}` takes only plain values here")));
                }
                let values: Vec<_> = arguments.iter().map(|one| &one.value).collect();
                self.call(name, &values, syntax)?
            }
        };
        Ok((number, ValueType::Number))
    }

    /// A name with subscripts that pick one of its items.
    fn item(
        &mut self,
        step: Step,
        var: VarId,
        syntax: &Syntax,
    ) -> Result<(Expr, ValueType), Fault> {
        let model = &self.lowerer.model;
        let items = model.vars[var].owner;
        let sort = if matches!(model.vars[var].kind, Kind::Choice { words: true, .. }) {
            ValueType::Word
        } else {
            ValueType::Number
        };
        if self.lowerer.is_row(syntax) {
            if self.lowerer.text_of(step).is_none() {
                return Err(syntax.at.fault(format!(
                    "`{}` is a whole row: add a second subscript, or use its `sum`, `min` or `max`",
                    syntax.text
                )));
            }
            let hash = self.add_total(Fold::WordHash, Expr::Var(var), items, syntax);
            return Ok((self.of_row(hash, items, syntax)?, ValueType::Word));
        }
        let is_series = |id: LoopId| id != ROOT && !model.loops[id].shape.is_branch();
        let rows = match syntax.subscripts.len() {
            1 if is_series(items) => None,
            2 if is_series(items) && is_series(model.parent(items)) => Some(model.parent(items)),
            _ => return Err(syntax.at.fault(format!(
                "`{}` has too many subscripts: each counts through a list, a string or a `repeat`",
                syntax.text
            ))),
        };
        Ok((self.pick(Series { value: Expr::Var(var), rows, items }, syntax)?, sort))
    }

    /// `value`, which is about one run of the loop `row`, for the row that `of` picks.
    fn of_row(&mut self, value: Expr, row: LoopId, of: &Syntax) -> Result<Expr, Fault> {
        if let Expr::Total(total) = value {
            self.lowerer.model.totals[total].loops = vec![row];
        }
        self.pick(Series { value, rows: None, items: self.lowerer.model.parent(row) }, of)
    }

    fn pick(&mut self, series: Series, of: &Syntax) -> Result<Expr, Fault> {
        if let Some(name) = of
            .subscripts
            .iter()
            .flat_map(|one| one.parts().into_iter().chain([one]))
            .find(|part| self.lowerer.index_hidden(part).is_some())
        {
            return Err(name.at.fault(format!(
                "`{}` could be the value of that name, or every index: rename the value",
                name.text
            )));
        }
        let exact = std::mem::replace(&mut self.exact, false);
        let mut subscripts =
            of.subscripts.iter().map(|one| self.number(one)).collect::<Result<Vec<_>, _>>()?;
        self.exact = exact;
        if subscripts.iter().any(|one| matches!(one, Expr::Const(position) if position.integer().is_none_or(|position| position < 1))) {
        return Err(of.at.fault(format!("`{}` is no item: subscripts count from 1", of.text)));
    }
        let [column, row] = [(); 2].map(|()| subscripts.pop().unwrap_or(Expr::int(1)));
        Ok(Expr::Item(Item { series: self.lowerer.series(series), row, column }.into()))
    }

    /// The variable that `expr` is, or is an item of.
    fn var_of(&self, expr: &Expr) -> Option<VarId> {
        match expr {
            Expr::Var(var) => Some(*var),
            Expr::Item(item) => self.var_of(&self.lowerer.model.series[item.series].value),
            _ => None,
        }
    }

    fn name(&mut self, syntax: &Syntax) -> Result<(Expr, ValueType), Fault> {
        let step = self.lowerer.lookup(syntax);
        if let Some(index) =
            self.lowerer.index_named(syntax).filter(|_| !self.itemwise || step.is_err())
        {
            return Ok((Expr::Index(index), ValueType::Number));
        }
        let step = step?;
        let var = self.lowerer.innermost(step, syntax)?;
        if !self.itemwise && !syntax.subscripts.is_empty() {
            return self.item(step, var, syntax);
        }
        let Some(text) = self.lowerer.text_of(step).filter(|_| !syntax.text.ends_with(']')) else {
            return self.var(var, syntax);
        };
        self.var(self.lowerer.model.loops[text].count, syntax)?;
        Ok((self.add_total(Fold::WordHash, Expr::Var(var), text, syntax), ValueType::Word))
    }

    fn var(&mut self, var: VarId, of: &Syntax) -> Result<(Expr, ValueType), Fault> {
        let declared = &self.lowerer.model.vars[var];
        if self.lowerer.path(declared.owner).contains(&self.owner) {
            self.owner = declared.owner;
        } else if !self.lowerer.path(self.owner).contains(&declared.owner) {
            return Err(of.at.fault(format!(
                "`{}` is in another list or `repeat` than the names before it: use its `sum`, \
                 `min` or `max`",
                of.text
            )));
        }
        let words = matches!(declared.kind, Kind::Choice { words: true, .. });
        Ok((Expr::Var(var), if words { ValueType::Word } else { ValueType::Number }))
    }

    fn chain(&mut self, first: &Syntax, rest: &[(Op, Syntax)]) -> Result<Expr, Fault> {
        let (mut left, sort) = self.any(first)?;
        let mut all = None::<Expr>;
        let model = &self.lowerer.model;
        let is_letter = self
            .var_of(&left)
            .is_some_and(|var| matches!(model.loops[model.vars[var].owner].shape, Shape::Text(_)));
        for (op, next) in rest {
            if sort == ValueType::Truth
                || (sort == ValueType::Word && !is_letter && !matches!(op, Op::Equal | Op::Unequal))
            {
                return Err(first.at.fault(format!("expected a number, found `{}`", first.text)));
            }
            let right = self.typed(next, sort)?;
            self.check_choice(&left, &right, next)?;
            let link = std::mem::replace(&mut left, right.clone()).with(*op, right);
            all = Some(match all {
                Some(all) => all.with(Op::And, link),
                None => link,
            });
        }
        Ok(all.unwrap_or(left))
    }

    /// A comparison with a word that is none of the choices is surely a slip.
    fn check_choice(&self, left: &Expr, right: &Expr, word: &Syntax) -> Result<(), Fault> {
        if let (Some(var), Expr::Const(range)) = (self.var_of(left), right)
            && let var = &self.lowerer.model.vars[var]
            && let Kind::Choice { options, words: true } = &var.kind
            && options.iter().all(|option| option.value != range.low)
        {
            let all: Vec<_> = options.iter().map(|option| option.text.as_str()).collect();
            let (label, all) = (&var.label, all.join(", "));
            return Err(word
                .at
                .fault(format!("{label} is never {}: it is one of {all}", word.text)));
        }
        Ok(())
    }

    fn length(&mut self, of: &Syntax) -> Result<Expr, Fault> {
        let step = self.lowerer.lookup(of)?;
        if !self.itemwise && !of.subscripts.is_empty() {
            let row = self.lowerer.model.vars[self.lowerer.innermost(step, of)?].owner;
            if of.subscripts.len() > 1
                || step == Step::Value(self.lowerer.innermost(step, of)?)
                || self.lowerer.model.parent(row) == ROOT
            {
                return Err(of.at.fault(format!("`{}` is one value, and has no length", of.text)));
            }
            return self.of_row(Expr::Var(self.lowerer.model.loops[row].count), row, of);
        }
        let loops = &self.lowerer.model.loops;
        let id = match (step, self.lowerer.text_of(step)) {
            (_, Some(text)) if of.text.ends_with(']') => text,
            (Step::Loop(id), _) if of.text.ends_with(']') && loops[id].is_nested_list() => {
                loops[id].inner_loops().next_back().unwrap_or(id)
            }
            (Step::Loop(id), _) => id,
            _ => return Err(of.at.fault(format!("`{}` is one value, and has no length", of.text))),
        };
        Ok(self.var(self.lowerer.model.loops[id].count, of)?.0)
    }

    fn call(&mut self, name: &str, values: &[&Syntax], of: &Syntax) -> Result<Expr, Fault> {
        match (name, values) {
            ("abs", [inner]) => Ok(Expr::Abs(self.number(inner)?.into())),
            ("len", [inner]) => self.length(inner),
            ("sum", [term]) => self.total(Fold::Sum, of, |inner| inner.number(term)),
            ("min", [term]) => self.total(Fold::Min, of, |inner| inner.number(term)),
            ("max", [term]) => self.total(Fold::Max, of, |inner| inner.number(term)),
            ("count", [items, wanted]) => self.total(Fold::Sum, of, |inner| {
                let var = inner.lowerer.innermost(inner.lowerer.lookup(items)?, items)?;
                let (item, sort) = inner.var(var, items)?;
                let value = inner.typed(wanted, sort)?;
                inner.check_choice(&item, &value, wanted)?;
                Ok(item.with(Op::Equal, value))
            }),
            ("min" | "max", [first, rest @ ..]) => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                let first = self.number(first)?;
                rest.iter().try_fold(first, |all, next| Ok(all.with(op, self.number(next)?)))
            }
            _ => Err(of.at.fault(match nearest(name, FUNCTIONS) {
                _ if name == "distinct" => {
                    "`distinct` is a rule of its own: write `require distinct(x, y)`".into()
                }
                _ if is_type(name) => format!("expected a number, found the type `{name}`"),
                Some(near) if near == name => {
                    format!("`{name}` cannot take {} values", values.len())
                }
                _ => format!("`{name}` is not a function: they are {}", FUNCTIONS.join(", ")),
            })),
        }
    }

    fn total(
        &mut self,
        fold: Fold,
        of: &Syntax,
        term: impl FnOnce(&mut Resolver) -> Result<Expr, Fault>,
    ) -> Result<Expr, Fault> {
        let totals = self.lowerer.model.totals.len();
        if !of
            .parts()
            .into_iter()
            .all(|part| self.lowerer.is_row(part) || self.lowerer.is_itemwise(part))
        {
            return Err(of
                .at
                .fault(format!("`{}` can take only one item at a time, or a whole row", of.text)));
        }
        let row = of.parts().into_iter().next().filter(|part| self.lowerer.is_row(part));
        let mut inner =
            Resolver { lowerer: self.lowerer, exact: self.exact, itemwise: true, owner: ROOT };
        let (term, innermost) = (term(&mut inner)?, inner.owner);
        if self.lowerer.model.totals.len() > totals {
            return Err(of.at.fault("one total cannot hold another"));
        }
        if innermost == ROOT {
            return Ok(term);
        }
        let term = self.lowerer.with_turns(&term, innermost, of)?;
        let total = self.add_total(fold, term, innermost, of);
        match row {
            Some(row) => self.of_row(total, innermost, row),
            None => Ok(total),
        }
    }

    fn add_total(&mut self, fold: Fold, term: Expr, innermost: LoopId, of: &Syntax) -> Expr {
        let loops = self.lowerer.path(innermost).to_vec();
        let totals = &mut self.lowerer.model.totals;
        totals.push(Total { fold, term, loops, text: of.text.clone() });
        Expr::Total(totals.len() - 1)
    }
}
