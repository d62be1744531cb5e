//! Resolves expressions, checks their types, and finds the loop that each belongs to.

use super::Lowerer;
use super::arguments::is_type;
use crate::base::diagnostic::nearest;
use crate::grammar::Fault;
use crate::grammar::expr::{Expr, Formula};
use crate::grammar::model::{Fold, Kind, LoopId, ROOT, Step, Total, VarId, spell};
use crate::grammar::range::{Op, Range};
use crate::grammar::syntax::{Form, Syntax};

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "sum", "len", "count"];

#[derive(Clone, Copy, PartialEq)]
enum ValueType {
    Number,
    Word,
    Truth,
}

impl Lowerer {
    pub fn integer(&mut self, syntax: &Syntax) -> Result<Formula, Fault> {
        self.bound(syntax, self.has_real(syntax))
    }

    pub fn real(&mut self, syntax: &Syntax) -> Result<Formula, Fault> {
        self.bound(syntax, true)
    }

    fn bound(&mut self, syntax: &Syntax, exact: bool) -> Result<Formula, Fault> {
        let (owner, formula) = self.resolve(syntax, ValueType::Number, exact)?;
        if owner != self.open {
            return Err(syntax.at.fault(format!(
                "`{}` has no single value here: use `sum`, `min` or `max` of a list or a \
                 `repeat` that has ended",
                syntax.text
            )));
        }
        Ok(formula)
    }

    /// A condition, and the loop in every turn of which it must hold.
    pub fn condition(&mut self, syntax: &Syntax) -> Result<(LoopId, Formula), Fault> {
        self.resolve(syntax, ValueType::Truth, false)
    }

    fn resolve(
        &mut self,
        syntax: &Syntax,
        sort: ValueType,
        exact: bool,
    ) -> Result<(LoopId, Formula), Fault> {
        let first_total = self.model.totals.len();
        let mut resolver = Resolver { lowerer: self, exact, owner: ROOT };
        let expr = resolver.typed(syntax, sort)?;
        let needed = resolver.owner;
        if matches!(expr, Expr::Const(range) if range.value().is_none()) {
            return Err(syntax.at.fault(format!("`{}` cannot be computed", syntax.text)));
        }
        let mut owner = if self.path(self.open).contains(&needed) { self.open } else { needed };
        // A total over the very loop that the rule is written in is known only once that ends.
        for total in &self.model.totals[first_total..] {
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
        for total in &mut self.model.totals[first_total..] {
            total.loops.retain(|id| !around.contains(id));
        }
        Ok((owner, Formula { expr, syntax: syntax.clone() }))
    }
}

struct Resolver<'a> {
    lowerer: &'a mut Lowerer,
    exact: bool,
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
            Form::Text(text) => return Ok((Expr::Const(Range::of(spell(text))), ValueType::Word)),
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

    fn name(&mut self, syntax: &Syntax) -> Result<(Expr, ValueType), Fault> {
        let step = self.lowerer.lookup(syntax)?;
        let var = self.lowerer.innermost(step, syntax)?;
        let Some(text) = self.lowerer.text_of(step).filter(|_| !syntax.text.ends_with(']')) else {
            return self.var(var, syntax);
        };
        self.var(self.lowerer.model.loops[text].count, syntax)?;
        Ok((self.add_total(Fold::Spell, Expr::Var(var), text, syntax), ValueType::Word))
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
        for (op, next) in rest {
            if sort == ValueType::Truth
                || (sort == ValueType::Word && !matches!(op, Op::Equal | Op::Unequal))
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
        if let (Expr::Var(var), Expr::Const(range)) = (left, right)
            && let var = &self.lowerer.model.vars[*var]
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
        let id = match (step, self.lowerer.text_of(step)) {
            (_, Some(text)) if of.text.ends_with(']') => text,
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
        let mut inner = Resolver { lowerer: self.lowerer, exact: self.exact, owner: ROOT };
        let (term, innermost) = (term(&mut inner)?, inner.owner);
        if self.lowerer.model.totals.len() > totals {
            return Err(of.at.fault("one total cannot hold another"));
        }
        Ok(if innermost == ROOT { term } else { self.add_total(fold, term, innermost, of) })
    }

    fn add_total(&mut self, fold: Fold, term: Expr, innermost: LoopId, of: &Syntax) -> Expr {
        let loops = self.lowerer.path(innermost).to_vec();
        let totals = &mut self.lowerer.model.totals;
        totals.push(Total { fold, term, loops, text: of.text.clone() });
        Expr::Total(totals.len() - 1)
    }
}
