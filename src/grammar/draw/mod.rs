//! Makes legal inputs: the generator.
//!
//! A [`Plan`] says what kind of input is wanted, and [`draw`] walks the model to `pick` each value.
//! [`Sets`] keeps a problem's tests different, and `shape` draws one shape at chosen sizes. `vary`
//! changes a given input, which `rewrite` then mends.
//!
//! It uses no floating point, hash order or clock, so a seed gives the same input everywhere. A
//! change to what it draws changes every problem's tests.

pub mod edit;
mod graph;
mod keys;
mod list;
mod pattern;
mod pick;
mod plan;
pub mod rewrite;
mod rng;
pub mod roles;
mod set;
pub mod shape;
pub mod vary;

use graph::TreeShape;
use keys::Taken;
use pattern::{Pattern, ValueStyle};
pub use plan::Plan;
pub use rng::Rng;
use roles::Role;
pub use set::Sets;
use shape::Shaping;

use crate::model::expr::Expr;
use crate::model::fault::Fault;
use crate::model::range::Range;
use crate::model::solver::{Conflict, Solver};
use crate::model::state::InputText;
use crate::model::{LoopId, Model, ROOT, Shape, Step, VarId};
use crate::read::InputFormat;

/// Turns of all loops together.
const MAX_TURNS: i128 = 25_000_000;
const MAX_BYTES: usize = 256 << 20;
const MAX_ATTEMPTS: u32 = 2000;
/// The solver's work on inputs and turns that were thrown away.
const MAX_WASTED_WORK: u64 = 10_000_000;
const TRIES_PER_TURN: u32 = 8;
/// Where a turn must differ from those before it, as that may take some luck.
const TRIES_PER_DISTINCT_TURN: u32 = 200;

pub fn draw(format: &InputFormat, plan: Plan, rng: &mut Rng) -> Result<Vec<u8>, Fault> {
    draw_within(format, plan, rng, 1)
}

/// Whether small inputs come with little luck, as a search needs them to.
pub fn is_easy(format: &InputFormat) -> Result<(), Fault> {
    [2, 6].into_iter().try_for_each(|size| {
        let mut rng = Rng::new(1, size.into());
        draw_within(format, Plan::for_search(Some(size), &mut rng), &mut rng, 50).map(drop)
    })
}

/// It gives up after one in `share` of the usual attempts.
fn draw_within(
    format: &InputFormat,
    plan: Plan,
    rng: &mut Rng,
    share: u32,
) -> Result<Vec<u8>, Fault> {
    let roles = roles::of(&format.model);
    let (mut misses, mut wasted_work) = (0, 0);
    loop {
        let mut drawer = Drawer::new(format, &roles, plan.after_dead_ends(misses, rng), rng);
        let Err(stuck) = drawer.whole_input() else {
            return Ok(drawer.input_text.0);
        };
        // A costly attempt counts for several, so that the small ones soon get their chance.
        wasted_work += drawer.solver.work.min(MAX_WASTED_WORK / 4);
        misses += if drawer.solver.work > MAX_WASTED_WORK / 4 { 3 } else { 1 };
        if misses >= MAX_ATTEMPTS / share || wasted_work >= MAX_WASTED_WORK / u64::from(share) {
            return Err(drawer.fault(stuck));
        }
    }
}

/// Number `index` of an endless run of plain inputs, with lengths and counts of about `size`.
pub fn explore(
    format: &InputFormat,
    seed: u64,
    index: u64,
    size: Option<u32>,
) -> Result<Vec<u8>, Fault> {
    let mut rng = Rng::new(seed, index);
    draw(format, Plan::for_search(size, &mut rng), &mut rng)
}

enum DrawFailure {
    /// The solver knows the culprit.
    DeadEnd,
    TooLarge(LoopId),
}

#[derive(Clone, Copy)]
struct Turn {
    index: u64,
    count: u64,
    /// How many values it should have at most.
    max_values: i128,
}

struct Drawer<'a> {
    model: &'a Model,
    roles: &'a [Role],
    solver: Solver<'a>,
    plan: Plan,
    /// Whether each run of a loop has new patterns.
    varies_each_turn: bool,
    rng: Rng,
    patterns: Vec<Pattern>,
    /// The most that a variable should take of a limited sum.
    shares: Vec<i128>,
    taken: Vec<Taken>,
    /// The last dead end ruled a value out for good, so another try is progress.
    ruled_out: bool,
    input_text: InputText,
    turns: i128,
    wasted_work: u64,
    shaping: Option<Shaping<'a>>,
}

impl<'a> Drawer<'a> {
    fn new(format: &'a InputFormat, roles: &'a [Role], plan: Plan, rng: &mut Rng) -> Self {
        let InputFormat { model, facts, .. } = format;
        Self {
            model,
            roles,
            solver: Solver::new(model, facts),
            plan,
            varies_each_turn: rng.one_in(2),
            rng: Rng::new(rng.roll(), 0),
            patterns: vec![Pattern::UNIFORM; model.vars.len()],
            shares: vec![i128::MAX; model.vars.len()],
            taken: model.distinct.iter().map(|distinct| Taken::new(model, distinct)).collect(),
            ruled_out: false,
            input_text: InputText::default(),
            turns: 0,
            wasted_work: 0,
            shaping: None,
        }
    }

    fn whole_input(&mut self) -> Result<(), DrawFailure> {
        self.vary(ROOT, self.plan.style);
        self.run(ROOT, Turn { index: 0, count: 1, max_values: self.plan.max_values })?;
        self.check_whole()
    }

    fn fault(&self, stuck: DrawFailure) -> Fault {
        match stuck {
            DrawFailure::DeadEnd => {
                let mut fault = self.solver.conflict();
                fault.message += " together with the other rules: loosen one, or write a generator";
                fault
            }
            DrawFailure::TooLarge(id) => {
                self.model.vars[self.model.loops[id].count].at.fault(format!(
                    "the input would be over the limit of {MAX_TURNS} items or {} MiB: \
                     write a generator program for it",
                    MAX_BYTES >> 20
                ))
            }
        }
    }

    /// Items that are put in order afterwards may break a rule, and empty lines may hide a turn.
    fn check_whole(&self) -> Result<(), DrawFailure> {
        let model = self.model;
        let is_doubtful = |id: LoopId| match model.loops[id].shape {
            Shape::List(list) => list.sorted && !model.series.is_empty(),
            _ => model.is_open_ended(id),
        };
        let illegal = (0..model.loops.len()).any(is_doubtful)
            && crate::read::read(model, &self.input_text.0, &mut ()).is_err();
        if illegal { Err(DrawFailure::DeadEnd) } else { Ok(()) }
    }

    /// Gives the variables of a loop new patterns.
    fn vary(&mut self, id: LoopId, style: ValueStyle) {
        let this = &self.model.loops[id];
        self.patterns[this.count + 1..this.end].fill_with(|| Pattern::new(style, &mut self.rng));
    }

    fn run(&mut self, id: LoopId, outer: Turn) -> Result<(), DrawFailure> {
        let this = &self.model.loops[id];
        let count = self.pick(this.count, outer)?;
        if !this.shape.is_branch() {
            self.turns += count;
        }
        if self.turns > MAX_TURNS {
            return Err(DrawFailure::TooLarge(id));
        }
        self.solver.state.enter(id, count);
        self.start_keys(id, count as usize);
        if self.varies_each_turn && !this.shape.is_branch() {
            self.vary(id, self.plan.style);
        }
        if this.shape.is_branch() {
            // Its values run through the turns of the loop around it.
            if count == 0 {
                return Ok(());
            }
            self.begin_turn(id, Turn { index: 0, count: 1, ..outer })?;
            return self.turn(id, outer, &[]);
        }
        let first =
            Turn { index: 0, count: count as u64, max_values: outer.max_values / count.max(1) };
        let mut edges = Vec::new();
        match this.shape {
            Shape::List(list) if list.complete => return self.complete_list(id, list, first),
            Shape::List(list) if list.depths => {
                let tree_shape = self.tree_shape(id);
                return self.depths(id, tree_shape, first);
            }
            Shape::List(list) if list.parents && !self.roles[this.count + 1].is_constrained => {
                let tree_shape = self.tree_shape(id);
                return self.parents(id, tree_shape, first);
            }
            Shape::List(list) if (list.distinct || list.sorted) && !self.is_restated(id) => {
                return self.ordered_list(id, list, first);
            }
            Shape::Text(_) if count > 0 => self.input_text.separate(),
            Shape::Graph(graph) => {
                let vertices = self.model.vars[this.count + 1].span(&self.solver.state).len();
                let tree_shape = self.tree_shape(id);
                let (count, rng) = (first.count, &mut self.rng);
                let shaping = self.shaping.as_mut();
                edges = shaping
                    .and_then(|shaping| shaping.graph(this.count + 1, graph, vertices, count, rng))
                    .or_else(|| graph::edges(graph, tree_shape, vertices, count, rng))
                    .ok_or(DrawFailure::DeadEnd)?;
            }
            _ => {}
        }
        if this.balanced {
            return self.brackets(id, first);
        }
        let tries = self.tries_per_turn(id);
        for index in 0..first.count {
            let turn = self.begin_turn(id, Turn { index, ..first })?;
            match this.shape {
                _ if tries > 1 => self.retry_turn(id, turn, tries)?,
                _ => self.turn(id, turn, edges.get(index as usize).map_or(&[], |edge| edge))?,
            }
        }
        Ok(())
    }

    fn tree_shape(&mut self, id: LoopId) -> TreeShape {
        let first = self.model.loops[id].count + 1;
        let shaped = self.shaping.as_ref().and_then(|shaping| shaping.tree_shape(first));
        shaped.or(self.plan.tree_shape).unwrap_or_else(|| TreeShape::any(&mut self.rng))
    }

    /// Whether a list's `sorted` and `distinct` are among the rules.
    fn is_restated(&self, id: LoopId) -> bool {
        let model = self.model;
        model.chains.iter().any(|chain| chain.along == id)
            || model.distinct.iter().any(|one| one.within == id && one.rule.implied)
    }

    fn tries_per_turn(&self, id: LoopId) -> u32 {
        let (model, this) = (self.model, &self.model.loops[id]);
        let compares_rows = model
            .series
            .iter()
            .any(|series| series.items == id && matches!(series.value, Expr::Total(_)));
        match this.shape {
            Shape::Graph(_) => 1,
            _ if compares_rows
                || this.terminator.is_some()
                || model.distinct.iter().any(|one| one.within == id) =>
            {
                TRIES_PER_DISTINCT_TURN
            }
            Shape::Repeat if id != ROOT => TRIES_PER_TURN,
            _ => 1,
        }
    }

    fn begin_turn(&mut self, id: LoopId, turn: Turn) -> Result<Turn, DrawFailure> {
        self.solver.state.begin_turn(id, turn.index as usize);
        self.solver.turns_left[id] = Range::int((turn.count - turn.index - 1).into());
        if self.input_text.0.len() > MAX_BYTES { Err(DrawFailure::TooLarge(id)) } else { Ok(turn) }
    }

    fn end_turn(&mut self, id: LoopId) -> Result<(), DrawFailure> {
        self.solver.state.end_turn(id).and_then(|()| self.solver.check_rows(id)).map_err(|rule| {
            self.solver.conflict = Conflict::Rule(rule);
            DrawFailure::DeadEnd
        })
    }

    /// Draws a turn again if it fails, as one bad case should not cost the thousands before it.
    fn retry_turn(&mut self, id: LoopId, turn: Turn, tries: u32) -> Result<(), DrawFailure> {
        let (length, turns, totals) =
            (self.input_text.0.len(), self.turns, self.solver.state.totals.clone());
        let plan = self.plan;
        let mut misses = 0;
        loop {
            let work = self.solver.work;
            let result = self.turn(id, turn, &[]);
            self.plan = plan;
            if !matches!(result, Err(DrawFailure::DeadEnd)) {
                return result;
            }
            let ruled_out = std::mem::take(&mut self.ruled_out);
            if !ruled_out {
                misses += 1;
                self.wasted_work += self.solver.work - work;
            }
            if misses == tries || self.wasted_work > MAX_WASTED_WORK / 8 {
                return result;
            }
            self.input_text.0.truncate(length);
            self.turns = turns;
            self.solver.state.totals.clone_from(&totals);
            self.begin_turn(id, turn)?;
            if !ruled_out {
                self.plan = plan.after(misses, &mut self.rng);
                self.vary(id, self.plan.style);
            }
        }
    }

    /// `given` are the turn's first values.
    fn turn(&mut self, id: LoopId, turn: Turn, given: &[i128]) -> Result<(), DrawFailure> {
        let this = &self.model.loops[id];
        let start = self.input_text.0.len();
        for (var, &value) in (this.count + 1..).zip(given) {
            self.input_text.value(&self.solver.state, var, value);
        }
        for &step in &this.body[given.len()..] {
            self.step(step, turn)?;
        }
        let first_line = || self.input_text.0[start..].split(|&byte| byte == b'\n').next();
        if this.terminator.as_ref().is_some_and(|line| first_line() == Some(line.as_bytes())) {
            return Err(DrawFailure::DeadEnd);
        }
        self.end_turn(id)
    }

    fn write(&mut self, var: VarId, stored: i128) {
        self.solver.state.set(var, stored);
        self.input_text.value(&self.solver.state, var, stored);
    }

    fn step(&mut self, step: Step, turn: Turn) -> Result<(), DrawFailure> {
        match step {
            Step::Value(var) => {
                let value = self.pick(var, turn)?;
                self.write(var, value);
            }
            Step::Loop(inner) => self.run(inner, turn)?,
            Step::EndLine => self.input_text.end_line(),
        }
        Ok(())
    }
}
