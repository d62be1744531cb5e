//! What a name in an expression stands for.

use sprague_base::diagnostic::nearest;

use super::Lowerer;
use crate::model::expr::{Expr, Formula};
use crate::model::fault::Fault;
use crate::model::syntax::{Form, Syntax};
use crate::model::{Distinct, Fold, Kind, LoopId, Name, ROOT, Shape, Step, Total, Var, VarId};

impl Lowerer {
    pub fn path(&self, id: LoopId) -> &[LoopId] {
        &self.model.loops[id].path
    }

    pub fn visible(&self, name: &str) -> Option<&Name> {
        let open = self.path(self.open);
        self.model.names.iter().find(|known| known.name == name && open.contains(&known.owner))
    }

    /// Rules may also reach into a `repeat` that has ended.
    pub fn lookup(&self, syntax: &Syntax) -> Result<Step, Fault> {
        let Form::Name(name) = &syntax.form else {
            return Err(syntax.at.fault(format!("expected a name, found `{}`", syntax.text)));
        };
        if let Some(known) = self.visible(name) {
            return Ok(known.step);
        }
        let names = &self.model.names;
        let fix = match names.iter().filter(|known| known.name == *name).collect::<Vec<_>>()[..] {
            [only] => return Ok(only.step),
            [] => match nearest(name, names.iter().map(|known| known.name.as_str())) {
                Some(near) => format!("is not a name: did you mean `{near}`?"),
                None => "is not a name declared before this (a word goes in quotes)".into(),
            },
            _ => "is declared in more than one `repeat`: rename one".into(),
        };
        Err(syntax.at.fault(format!("`{name}` {fix}")))
    }

    /// The single values of a field: its items, letters or weights.
    pub fn innermost(&self, step: Step, of: &Syntax) -> Result<VarId, Fault> {
        let Step::Loop(id) = step else {
            return if let Step::Value(var) = step {
                Ok(var)
            } else {
                unreachable!("lines have no name")
            };
        };
        let inner = &self.model.loops[id];
        match inner.shape {
            Shape::Graph(_) if inner.end == inner.count + 3 => {
                Err(of.at.fault(format!("`{}` has no weights to compute with", of.text)))
            }
            _ => Ok(inner.end - 1),
        }
    }

    /// The loop of the string, or of each string, that a field holds.
    pub fn text_of(&self, step: Step) -> Option<LoopId> {
        let Step::Loop(id) = step else { return None };
        let owner = self.model.vars[self.model.loops[id].end - 1].owner;
        matches!(self.model.loops[owner].shape, Shape::Text(_)).then_some(owner)
    }

    /// Which of the model's `name_lists` a field is, and how many words it has. `None` if it has no strings.
    pub fn name_list(&mut self, field: &Syntax) -> Result<Option<(usize, Formula)>, Fault> {
        let Some(text) = self.lookup(field).ok().and_then(|step| self.text_of(step)) else {
            return Ok(None);
        };
        let (model, list) = (&self.model, self.model.parent(text));
        let is_whole = list != ROOT
            && !model.encloses(list, self.open)
            && model.encloses(model.parent(list), self.open);
        let is_own = |rule: &Distinct| match rule.keys[..] {
            [Expr::Total(total)] => {
                let Total { fold, loops, .. } = &model.totals[total];
                rule.within == list && *fold == Fold::WordHash && loops[..] == [text]
            }
            _ => false,
        };
        let is_distinct = match model.loops[list].shape {
            Shape::List(items) => items.distinct,
            _ => model.distinct.iter().any(is_own),
        };
        let are_words = !self.runs_to_line_end(Step::Loop(text)) && !model.is_for_function;
        if !(is_whole && is_distinct && are_words) {
            return Err(field.at.fault(format!(
                "`{}` must be the distinct words of an earlier list or `repeat`, to choose among them",
                field.text
            )));
        }
        let count = model.loops[list].count;
        let count = match &model.vars[count] {
            Var { kind: Kind::Count { free: false }, low, .. } => low.clone(),
            _ => Formula { expr: Expr::Var(count), syntax: field.clone() },
        };
        let lists = &mut self.model.name_lists;
        lists.extend((!lists.contains(&text)).then_some(text));
        Ok(lists.iter().position(|&known| known == text).map(|at| (at, count)))
    }

    /// A whole number from `low` to `high`, which is written as a word of `name_list` if there is one.
    pub fn position(
        &mut self,
        label: &str,
        [low, high]: [Formula; 2],
        name_list: Option<usize>,
    ) -> Result<Step, Fault> {
        let step = self.number(label, Kind::Int, low, high)?;
        self.model.vars.last_mut().into_iter().for_each(|var| var.name_list = name_list);
        Ok(step)
    }

    /// Whether `/` in `syntax` is exact, as it is wherever a real takes part.
    pub fn has_real(&self, syntax: &Syntax) -> bool {
        use crate::model::range::{Number, Op};
        match &syntax.form {
            Form::Number(number) => matches!(number, Number::Real(_)),
            Form::Text(_) => false,
            Form::Name(_) => self
                .lookup(syntax)
                .and_then(|step| self.innermost(step, syntax))
                .is_ok_and(|var| matches!(self.model.vars[var].kind, Kind::Real { .. })),
            Form::Call(_, arguments) => arguments.iter().any(|one| self.has_real(&one.value)),
            Form::Bars(inner)
            | Form::Brackets(inner)
            | Form::Negative(inner)
            | Form::Not(inner) => self.has_real(inner),
            Form::Binary(Op::Pow, _, exponent) if matches!(exponent.form, Form::Negative(_)) => {
                true
            }
            Form::Binary(_, a, b) => self.has_real(a) || self.has_real(b),
            Form::Chain(first, rest) => {
                self.has_real(first) || rest.iter().any(|(_, next)| self.has_real(next))
            }
        }
    }
}
