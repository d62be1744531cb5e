//! Builds the model from a grammar's text.

mod arguments;
mod blocks;
mod chains;
mod distinct;
mod exprs;
mod graphs;
mod names;
mod nested;
mod rules;
mod subscripts;
mod types;

pub use self::blocks::Block;
use crate::model::expr::{Expr, Formula};
use crate::model::fault::{Fault, Place};
use crate::model::range::{Number, Op};
use crate::model::syntax::{self, Field, Form, Syntax};
use crate::model::{Kind, Loop, LoopId, Model, Name, ROOT, Rule, Shape, Step, Var, VarId};

const MAX_TEXT: usize = 16 << 10;
const MAX_VARS: usize = 200;
const MAX_LOOP_DEPTH: usize = 8;

pub fn grammar(text: &str, is_for_function: bool) -> Result<Model, Fault> {
    of_blocks(&blocks::nested(lines(text)?)?, is_for_function)
}

pub fn of_blocks(blocks: &[Block], is_for_function: bool) -> Result<Model, Fault> {
    let mut lowerer = Lowerer { model: Model { is_for_function, ..Model::default() }, open: ROOT };
    let once = constant(1, Place::START);
    lowerer.open_loop("", Shape::Repeat, Length::fixed(once))?;
    lowerer.blocks(blocks, true)?;
    if lowerer.model.vars.len() == 1 {
        return Err(Place::START.fault("the grammar is empty: start with `n: int(1, 100)`"));
    }
    lowerer.model.loops[ROOT].end = lowerer.model.vars.len();
    lowerer.restate_indexed_lists();
    Ok(lowerer.model)
}

/// `model` with the conditions of a `where`.
pub fn narrow(model: &Model, text: &str) -> Result<Model, Fault> {
    let mut lowerer = Lowerer { model: model.clone(), open: ROOT };
    for (line, text) in lines(text)? {
        syntax::conditions(text, line)?.iter().try_for_each(|one| lowerer.require(one))?;
    }
    lowerer.restate_indexed_lists();
    Ok(lowerer.model)
}

fn lines(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Fault> {
    if text.len() > MAX_TEXT {
        return Err(Place::START.fault(format!("this is over the limit of {MAX_TEXT} bytes")));
    }
    Ok((1..).zip(text.lines()))
}

fn constant(value: i128, at: Place) -> Formula {
    let syntax = Syntax::new(Form::Number(Number::Int(value)), at, value.to_string());
    Formula { expr: Expr::int(value), syntax }
}

/// `formula` with a whole number added, as the author would write that.
fn shifted(formula: &Formula, by: i128) -> Formula {
    let Formula { expr, syntax } = formula.clone();
    if by == 0 {
        return formula.clone();
    }
    let ((op, sign), at) = (if by < 0 { (Op::Sub, '-') } else { (Op::Add, '+') }, syntax.at);
    let text = format!("{} {sign} {}", syntax.text, by.abs());
    let form = Form::Binary(op, syntax.into(), constant(by.abs(), at).syntax.into());
    Formula { expr: expr.with(op, Expr::int(by.abs())), syntax: Syntax::new(form, at, text) }
}

struct Length {
    low: Formula,
    high: Formula,
    free: bool,
}

impl Length {
    fn fixed(length: Formula) -> Self {
        Self { low: length.clone(), high: length, free: false }
    }
}

struct Lowerer {
    model: Model,
    /// The innermost loop that is not closed yet.
    open: LoopId,
}

impl Lowerer {
    fn push(&mut self, step: Step) {
        self.model.loops[self.open].body.push(step);
    }

    fn add_var(
        &mut self,
        label: String,
        kind: Kind,
        low: Formula,
        high: Formula,
    ) -> Result<VarId, Fault> {
        let at = low.syntax.at;
        if self.model.vars.len() == MAX_VARS {
            return Err(at.fault(format!("the grammar is over the limit of {MAX_VARS} types")));
        }
        self.model.vars.push(Var { label, kind, low, high, owner: self.open, at, name_list: None });
        Ok(self.model.vars.len() - 1)
    }

    fn open_loop(&mut self, name: &str, shape: Shape, length: Length) -> Result<LoopId, Fault> {
        let id = self.model.loops.len();
        let mut path = self.model.loops.get(self.open).map_or(Vec::new(), |open| open.path.clone());
        if path.len() > MAX_LOOP_DEPTH {
            let message = format!("nesting is over the limit of {MAX_LOOP_DEPTH} levels");
            return Err(length.low.syntax.at.fault(message));
        }
        path.push(id);
        let label = match shape {
            Shape::Repeat if name.is_empty() => "the count of the `repeat`".into(),
            Shape::If | Shape::Alternative(_) => "the condition".into(),
            Shape::Grid => format!("the number of rows of `{name}`"),
            Shape::Graph(_) => format!("the number of edges of `{name}`"),
            _ if self.model.loops[self.open].name == name => format!("a length in `{name}`"),
            _ => format!("the length of `{name}`"),
        };
        let count =
            self.add_var(label, Kind::Count { free: length.free }, length.low, length.high)?;
        let (name, body, rules) = (name.into(), Vec::new(), Vec::new());
        self.model.loops.push(Loop {
            name,
            shape,
            count,
            end: VarId::MAX,
            path,
            body,
            rules,
            terminator: None,
            balanced: false,
        });
        self.open = id;
        Ok(id)
    }

    fn close_loop(&mut self) -> Step {
        let closed = &mut self.model.loops[self.open];
        closed.end = self.model.vars.len();
        Step::Loop(std::mem::replace(&mut self.open, self.model.vars[closed.count].owner))
    }

    fn close_block(&mut self) {
        let step = self.close_loop();
        self.push(step);
    }

    fn line(&mut self, fields: &[Field]) -> Result<(), Fault> {
        for (position, Field { name, at, kind }) in fields.iter().enumerate() {
            if name.is_empty() {
                self.literal(kind)?;
                continue;
            }
            if self.visible(name).is_some() {
                return Err(at.fault(format!("`{name}` is already in use: choose another name")));
            }
            let step = self.lower_type(name, &format!("`{name}`"), kind)?;
            self.push(step);
            self.model.names.push(Name { name: name.clone(), step, owner: self.open });
            if self.model.is_for_function {
                if self.runs_to_line_end(step) && position + 1 < fields.len() {
                    self.push(Step::EndLine);
                }
                continue;
            }
            if self.has_own_lines(step) {
                let begun = matches!(self.model.loops[self.open].shape, Shape::Alternative(_))
                    && self.model.loops[self.open].body.len() == 1;
                return match fields.len() {
                    1 if !begun => Ok(()),
                    _ => Err(at.fault(format!("`{name}` takes many lines: give it its own"))),
                };
            }
            if self.runs_to_line_end(step) && position + 1 < fields.len() {
                return Err(at.fault(format!("`{name}` runs to the end of its line: put it last")));
            }
        }
        self.push(Step::EndLine);
        Ok(())
    }

    fn has_own_lines(&self, step: Step) -> bool {
        matches!(step, Step::Loop(id) if self.model.loops[id].body.contains(&Step::EndLine))
    }

    fn runs_to_line_end(&self, step: Step) -> bool {
        let Step::Loop(id) = step else { return false };
        let Loop { shape, count, .. } = &self.model.loops[id];
        let Var { kind, low, .. } = &self.model.vars[*count];
        let free = matches!(kind, Kind::Count { free: true });
        let may_be_empty = matches!(low.expr, Expr::Const(least) if least.is_false());
        match shape {
            Shape::Text(alphabet) => alphabet.contains(' ') || (free && may_be_empty),
            _ => free,
        }
    }

    /// Tells the generator that the type `of` needs `small <= large`.
    fn imply(&mut self, of: &Syntax, small: Expr, large: Expr) {
        self.add_hint(self.open, of, small.with(Op::AtMost, large), 0);
    }

    /// Tells the generator of a condition that follows from `of`.
    fn add_hint(&mut self, owner: LoopId, of: &Syntax, expr: Expr, from: VarId) {
        let formula = Formula { expr, syntax: of.clone() };
        self.model.loops[owner].rules.push(Rule { formula, implied: true, from });
    }
}
