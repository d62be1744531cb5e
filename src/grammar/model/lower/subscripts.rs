//! Rules with subscripts, such as `a[i] != a[i+1]`.
//!
//! Such a rule is checked for every index once all of its items are read. The generator gets a copy
//! for each subscripted name, in which that name is the item being chosen.

use super::Lowerer;
use crate::model::expr::{Each, Expr, Formula, INDICES, Item};
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::syntax::{Form, Syntax};
use crate::model::{LoopId, ROOT, Shape, Step};

/// A subscript that is `times` an index, and `rest`.
pub struct Stride {
    pub index: usize,
    pub times: i128,
    pub rest: Expr,
}

impl Stride {
    pub fn of(subscript: &Expr) -> Option<Self> {
        let (terms, rest) = subscript.linear(&|leaf| matches!(leaf, Expr::Index(_)))?;
        match terms[..] {
            [(Expr::Index(index), times)] if times != 0 => Some(Self { index, times, rest }),
            _ => None,
        }
    }

    /// The index at which the subscript is `position`, if there is one.
    fn index_at(&self, position: Expr) -> Expr {
        let moved = if self.rest == Expr::int(0) {
            position
        } else {
            position.with(Op::Sub, self.rest.clone())
        };
        if self.times == 1 { moved } else { moved.with(Op::Quotient, Expr::int(self.times)) }
    }
}

fn indices_in(expr: &Expr) -> Vec<usize> {
    let leaves = expr.leaves();
    (0..INDICES.len()).filter(|&index| leaves.contains(&&Expr::Index(index))).collect()
}

fn with_index(expr: &Expr, index: usize, value: &Expr) -> Expr {
    expr.replaced(&|part| (*part == Expr::Index(index)).then(|| value.clone()))
}

/// `body` for every value of its indices at which `widest` exists.
fn for_every_index(widest: &Item, mut body: Expr) -> Option<Expr> {
    let (mut row, mut column, mut loops) = (widest.row.clone(), widest.column.clone(), Vec::new());
    let mut unset = indices_in(&body);
    for of_rows in [true, false] {
        let stride = Stride::of(if of_rows { &row } else { &column });
        let Some(stride) = stride.filter(|stride| unset.contains(&stride.index)) else { continue };
        if !of_rows && indices_in(&row).iter().any(|index| unset.contains(index)) {
            return None;
        }
        // The loop runs over positions, from which the index follows.
        let value = stride.index_at(Expr::Index(stride.index));
        [body, row, column] =
            [&body, &row, &column].map(|expr| with_index(expr, stride.index, &value));
        unset.retain(|&index| index != stride.index);
        loops.push((stride.index, (!of_rows).then(|| row.clone())));
    }
    let each =
        |body, (index, row)| Expr::Each(Each { index, series: widest.series, row, body }.into());
    unset.is_empty().then(|| loops.into_iter().rfold(body, each))
}

/// `condition`, where all of its items exist.
fn where_items_exist(condition: &Expr) -> Expr {
    let mut items: Vec<&Item> = Vec::new();
    for item in condition.items() {
        if !items.contains(&item) {
            items.push(item);
        }
    }
    // An item in a subscript comes after the one that it picks, and is asked about first.
    condition.clone().when(items.into_iter().rev().map(Item::exists))
}

impl Lowerer {
    /// Which of `INDICES` a name is, unless the grammar gives it another meaning here.
    pub fn index_named(&self, syntax: &Syntax) -> Option<usize> {
        let Form::Name(name) = &syntax.form else { return None };
        INDICES
            .iter()
            .position(|index| index == name)
            .filter(|_| syntax.subscripts.is_empty() && self.visible(name).is_none())
    }

    /// Which of `INDICES` a name would be, were it not also a value of the whole input.
    pub fn index_hidden(&self, syntax: &Syntax) -> Option<usize> {
        let is_hidden = self.visible(&syntax.text).is_some_and(|known| known.owner == ROOT);
        INDICES.iter().position(|index| is_hidden && *index == syntax.text)
    }

    /// Whether its subscripts say no more than "each item", as in `a[i] % 2 = 0`.
    pub fn is_itemwise(&self, syntax: &Syntax) -> bool {
        let (mut open, mut patterns, mut bare_index) = (vec![syntax], Vec::new(), false);
        while let Some(part) = open.pop() {
            match &part.form {
                Form::Name(_) if !part.subscripts.is_empty() => {
                    patterns.push(
                        part.subscripts
                            .iter()
                            .map(|one| self.index_named(one).or(self.index_hidden(one)))
                            .collect::<Option<Vec<_>>>(),
                    );
                }
                Form::Name(_) => bare_index |= self.index_named(part).is_some(),
                Form::Call(name, arguments)
                    if name == "count"
                        || (arguments.len() == 1 && ["sum", "min", "max"].contains(&&**name)) =>
                {
                    if arguments
                        .iter()
                        .any(|one| self.is_row(&one.value) || !self.is_itemwise(&one.value))
                    {
                        return false;
                    }
                }
                _ => open.extend(part.parts()),
            }
        }
        let plain = |pattern: &Option<Vec<usize>>| {
            *pattern == patterns[0] && matches!(pattern.as_deref(), Some([_] | [0, 1] | [1, 0]))
        };
        patterns.iter().all(plain) && (patterns.is_empty() || !bare_index)
    }

    /// Whether it is one row of a grid, or one string of a list, as in `g[i]`.
    pub fn is_row(&self, syntax: &Syntax) -> bool {
        syntax.subscripts.len() == 1
            && matches!(self.lookup(syntax), Ok(Step::Loop(id)) if self.model.loops[id].body.iter().any(|step| matches!(step, Step::Loop(_))))
    }

    /// `expr` with `i` as the turn of `owner`, or in a grid, `i` and `j` as the row and the column.
    pub fn with_turns(&self, expr: &Expr, owner: LoopId, of: &Syntax) -> Result<Expr, Fault> {
        let loops = &self.model.loops;
        let innermost = self
            .path(owner)
            .iter()
            .copied()
            .rfind(|&id| !loops[id].shape.is_branch())
            .unwrap_or(ROOT);
        let turns = match self.model.parent(innermost) {
            _ if innermost == ROOT => Vec::new(),
            outer if matches!(loops[outer].shape, Shape::Grid) => vec![outer, innermost],
            _ => vec![innermost],
        };
        if let Some(&index) = indices_in(expr).iter().find(|&&index| index >= turns.len()) {
            return Err(of.at.fault(format!(
                "`{}` counts nothing here: use it in a list, a grid or a `repeat`, or declare it",
                INDICES[index]
            )));
        }
        Ok(expr.replaced(&|part| {
            if let Expr::Index(index) = part { Some(Expr::Turn(turns[*index])) } else { None }
        }))
    }

    pub fn require_of_items(&mut self, syntax: &Syntax) -> Result<(), Fault> {
        let resolved = self.condition(syntax, false)?;
        let condition = resolved.expr;
        let owner = self.owner_of_items(&condition, resolved.needed, syntax)?;
        let model = &self.model;
        // The work is linear if one name has all the indices, and its items are gone through once.
        let is_read_once = |item: &&Item| {
            let home = model.parent(model.series[item.series].outermost());
            self.path(owner)[self.path(home).len()..]
                .iter()
                .all(|&id| model.loops[id].shape.is_branch())
        };
        let guarded = where_items_exist(&condition);
        let (widest, checked) = match condition.items().filter(is_read_once).find_map(|item| Some((item, for_every_index(item, guarded.clone())?))) {
            _ if indices_in(&condition).is_empty() => return self.add_rule(owner, Formula { expr: guarded, syntax: syntax.clone() }, 0),
            Some(found) => found,
            None => return Err(syntax.at.fault(format!(
                "`{}` sets every item against every other, which is too slow to check: compare neighbours, or use `distinct`, `sorted`, `min` or `max`", syntax.text))),
        };
        let ends = condition.leaves().into_iter().map(|leaf| match leaf {
            Expr::Item(item) => model.loops[model.series[item.series].outermost()].end,
            Expr::Total(total) => model.loops[model.totals[*total].loops[0]].end,
            _ => 0,
        });
        self.add_rule(
            owner,
            Formula { expr: checked, syntax: syntax.clone() },
            ends.max().unwrap_or(0),
        )?;
        let mut done = Vec::new();
        for item in condition.items() {
            if !done.contains(&item) {
                self.add_item_hint(&condition, item, widest, owner, syntax);
            }
            done.push(item);
        }
        self.find_chains(&condition, owner, syntax);
        Ok(())
    }

    /// The loop at the end of whose turns all the items have been read.
    fn owner_of_items(
        &self,
        condition: &Expr,
        needed: LoopId,
        of: &Syntax,
    ) -> Result<LoopId, Fault> {
        let model = &self.model;
        let outermost: Vec<_> =
            condition.items().map(|item| model.series[item.series].outermost()).collect();
        let refuse = |why: &str| Err(of.at.fault(format!("`{}` {why}", of.text)));
        if outermost.iter().any(|&id| model.encloses(id, needed)) {
            return refuse(
                "has names of one list or `repeat` with and without subscripts: give each a subscript",
            );
        }
        // It may be written in the `repeat` whose turns it compares.
        let written_in =
            if outermost.contains(&self.open) { model.parent(self.open) } else { self.open };
        let homes: Vec<_> =
            outermost.iter().map(|&id| model.parent(id)).chain([needed, written_in]).collect();
        let owner = homes.iter().copied().max_by_key(|&id| self.path(id).len()).unwrap_or(ROOT);
        if !homes.iter().all(|&id| model.encloses(id, owner))
            || outermost.iter().any(|&id| model.encloses(id, owner))
        {
            return refuse("compares items of different blocks, which do not pair up");
        }
        let unfinished = |leaf: &&Expr| matches!(leaf, Expr::Total(total) if model.encloses(model.totals[*total].loops[0], owner));
        if condition.leaves().iter().any(unfinished) {
            return refuse(
                "has a total over a whole `repeat`: indent it in that `repeat`, for a total over each turn",
            );
        }
        Ok(owner)
    }

    /// Gives the generator `condition` with `chosen` as the item of the present turn.
    fn add_item_hint(
        &mut self,
        condition: &Expr,
        chosen: &Item,
        widest: &Item,
        owner: LoopId,
        of: &Syntax,
    ) {
        let series = self.model.series[chosen.series].clone();
        let mut body = condition.replaced(&|part| {
            matches!(part, Expr::Item(item) if **item == *chosen).then(|| series.value.clone())
        });
        let blocks = self.path(owner).iter().filter(|&&id| !self.model.encloses(id, series.items));
        let mut guards: Vec<_> = blocks
            .map(|&id| Expr::Var(self.model.loops[id].count).with(Op::Greater, Expr::int(0)))
            .collect();
        let mut widest = Expr::Item(widest.clone().into());
        let mut subscripts = [chosen.row.clone(), chosen.column.clone()];
        for (at, id) in [series.rows, Some(series.items)].into_iter().enumerate() {
            let Some(id) = id else { continue };
            let stride = Stride::of(&subscripts[at]);
            if let Some(stride) = &stride {
                let value = stride.index_at(Expr::Turn(id));
                for expr in [&mut body, &mut widest].into_iter().chain(&mut subscripts) {
                    *expr = with_index(expr, stride.index, &value);
                }
            }
            if !indices_in(&subscripts[at]).is_empty() {
                return;
            }
            if stride.is_none_or(|stride| stride.times.abs() != 1) {
                guards.push(subscripts[at].clone().with(Op::Equal, Expr::Turn(id)));
            }
        }
        let from =
            if indices_in(&body).is_empty() { 0 } else { self.model.loops[series.items].count + 1 };
        if let Expr::Item(widest) = widest
            && let Some(body) = for_every_index(&widest, where_items_exist(&body))
        {
            self.add_hint(series.items, of, body.when(guards.into_iter()), from);
        }
    }
}
