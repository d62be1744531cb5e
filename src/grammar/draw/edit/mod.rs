//! Edits a legal input: its sizes, its rows and its letters, and puts in given words and numbers.
//!
//! `vary` changes values alone, and must stay as it is, since a problem's tests depend on it.

mod strings;

use crate::draw::{Rng, roles, vary};
use crate::model::range::Span;
use crate::model::state::{InputText, State};
use crate::model::{Kind, LoopId, Model, ROOT, Shape, Step, VarId, word};
use crate::read;
use crate::read::flat::FlatInput;

/// An edit may make an input about this long.
const MAX_BYTES: usize = 16 << 10;

/// What an edit may put in, from the likeliest to matter on.
#[derive(Clone, Copy)]
pub struct Insertions<'a> {
    pub words: &'a [String],
    pub numbers: &'a [i128],
}

/// One edit of a legal input. `None` if that is not legal, or changes nothing.
pub fn edit(model: &Model, input: &[u8], given: Insertions, rng: &mut Rng) -> Option<Vec<u8>> {
    let edited = match rng.below(8) {
        0 | 1 => return vary::vary(model, input, rng),
        2 => edit_lines(input, given.words, rng)?,
        _ => {
            let mut editor =
                Editor { model, runs: Vec::new(), values: Vec::new(), place: 0, redrawn: None };
            editor.read(&FlatInput::read(model, input).ok()?, &mut 0, ROOT);
            editor.change(given, rng)?;
            let mut text = InputText::default();
            editor.write(0, &mut State::new(model), &mut text)?;
            text.0
        }
    };
    (edited != input && read::read(model, &edited, &mut ()).is_ok()).then_some(edited)
}

/// Copies or swaps whole lines or words, whichever fields they belong to.
fn edit_lines(input: &[u8], words: &[String], rng: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(input).ok()?;
    let mut parts: Vec<&str> = match rng.one_in(3) {
        true => text.split_inclusive([' ', '\n']).collect(),
        false => text.split_inclusive('\n').collect(),
    };
    let (at, other) = (position(&parts, rng)?, position(&parts, rng)?);
    if rng.one_in(3) {
        parts.swap(at, other);
        return Some(parts.concat().into());
    }
    let new = pick_early(words, rng).filter(|_| rng.one_in(2)).map_or(parts[other], String::as_str);
    let new = [new.trim_end(), &parts[at][parts[at].trim_end().len()..]].concat();
    parts[at] = &new;
    Some(parts.concat().into())
}

fn position<T>(items: &[T], rng: &mut Rng) -> Option<usize> {
    (!items.is_empty()).then(|| rng.below(items.len() as u64) as usize)
}

fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    position(items, rng).map(|at| &items[at])
}

/// Any of them, but the first few most often.
fn pick_early<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    let few = 2 << rng.below(u64::from(items.len().max(1).ilog2()) + 1);
    pick(&items[..items.len().min(few)], rng)
}

/// One run of a loop. A turn has a position among the values or the runs for each of its steps.
struct Run {
    id: LoopId,
    turns: Vec<Vec<usize>>,
}

struct Editor<'a> {
    model: &'a Model,
    /// The first is the whole input.
    runs: Vec<Run>,
    values: Vec<(VarId, i128)>,
    /// Where runs gain or lose turns when their size changes, so that rows stay side by side.
    place: usize,
    /// A value that is drawn anew, once its bounds are known.
    redrawn: Option<(usize, Rng)>,
}

impl Editor<'_> {
    fn read(&mut self, flat: &FlatInput, at: &mut usize, id: LoopId) -> usize {
        let (model, run, count) = (self.model, self.runs.len(), flat.0[*at].stored);
        self.runs.push(Run { id, turns: Vec::new() });
        *at += 1;
        for _ in 0..count {
            let turn = model.loops[id].body.iter().map(|step| match *step {
                Step::Value(var) => {
                    *at += 1;
                    self.add_value(var, flat.0[*at - 1].stored)
                }
                Step::Loop(inner) => self.read(flat, at, inner),
                Step::EndLine => 0,
            });
            let turn = turn.collect();
            self.runs[run].turns.push(turn);
        }
        run
    }

    fn add_value(&mut self, var: VarId, stored: i128) -> usize {
        self.values.push((var, stored));
        self.values.len() - 1
    }

    fn change(&mut self, given: Insertions, rng: &mut Rng) -> Option<()> {
        self.place = rng.roll() as usize;
        match rng.below(16) {
            0 => self.resize(given.numbers, rng),
            1..=5 => self.set_value(given.numbers, rng),
            6 | 7 => self.move_turns(rng),
            _ => self.change_strings(given.words, rng),
        }
    }

    /// Each variable is as likely as any other, however many values it has.
    fn values_of_one(&self, wanted: impl Fn(VarId) -> bool, rng: &mut Rng) -> Option<Vec<usize>> {
        let vars: Vec<_> = (0..self.model.vars.len()).filter(|&var| wanted(var)).collect();
        let var = *pick(&vars, rng)?;
        Some((0..self.values.len()).filter(|&at| self.values[at].0 == var).collect())
    }

    fn run_of_one(&self, wanted: impl Fn(&Shape) -> bool, rng: &mut Rng) -> Option<usize> {
        let loops = &self.model.loops;
        let ids: Vec<_> = (1..loops.len()).filter(|&id| wanted(&loops[id].shape)).collect();
        let id = *pick(&ids, rng)?;
        let runs: Vec<_> = (0..self.runs.len()).filter(|&at| self.runs[at].id == id).collect();
        pick(&runs, rng).copied()
    }

    fn resize(&mut self, numbers: &[i128], rng: &mut Rng) -> Option<()> {
        let (model, roles) = (self.model, roles::of(self.model));
        let is_size = |var: VarId| roles[var].size && matches!(model.vars[var].kind, Kind::Int);
        let at = *pick(&self.values_of_one(is_size, rng)?, rng)?;
        let mentioned = pick_early(numbers, rng).filter(|_| rng.one_in(4));
        self.values[at].1 = mentioned.unwrap_or(&self.values[at].1) + rng.choose(&[-1, 0, 1, 1, 2]);
        Some(())
    }

    fn set_value(&mut self, numbers: &[i128], rng: &mut Rng) -> Option<()> {
        let (model, roles) = (self.model, roles::of(self.model));
        let is_value =
            |var: VarId| !roles[var].size && !matches!(model.vars[var].kind, Kind::Count { .. });
        let all = self.values_of_one(is_value, rng)?;
        let at = *pick(&all, rng)?;
        let (var, old) = self.values[at];
        let new = match &model.vars[var].kind {
            Kind::Choice { options, .. } => position(options, rng)? as i128,
            _ if rng.one_in(2) => {
                self.redrawn = Some((at, Rng::new(rng.roll(), 0)));
                return Some(());
            }
            _ if rng.one_in(2) => old + rng.within(Span { low: -4, high: 4 }),
            _ => {
                let number = pick_early(numbers, rng)? + rng.choose(&[-1, 0, 0, 0, 1]);
                word::parse(&model.vars[var], number.to_string().as_bytes()).ok()?.0
            }
        };
        for at in if rng.one_in(16) { all } else { vec![at] } {
            self.values[at].1 = new;
        }
        Some(())
    }

    fn move_turns(&mut self, rng: &mut Rng) -> Option<()> {
        let run = self.run_of_one(|shape| !shape.is_branch(), rng)?;
        let alike: Vec<_> = self.runs.iter().filter(|it| it.id == self.runs[run].id).collect();
        let copy = pick(&pick(&alike, rng)?.turns, rng)?.clone();
        let turns = &mut self.runs[run].turns;
        let (at, before) = (position(turns, rng)?, turns.len());
        match rng.below(8) {
            0 => turns.swap(at, (at + 1) % before),
            1 => turns.swap(at, rng.below(before as u64) as usize),
            2 => turns.reverse(),
            3 => turns[at] = copy,
            4 => turns.insert(at + rng.below(2) as usize, copy),
            5 => turns.truncate(at + 1),
            _ => drop(turns.remove(at)),
        }
        self.recount(run, before, at);
        Some(())
    }

    /// Moves the number that counts a run by as much as its turns moved from `before`.
    fn recount(&mut self, run: usize, before: usize, place: usize) {
        let Run { id, turns } = &self.runs[run];
        let count = &self.model.vars[self.model.loops[*id].count];
        let (Kind::Count { free: false }, Some(size)) = (&count.kind, count.low.expr.vars().next())
        else {
            return;
        };
        // Runs are in the order of reading, so its turn is the last that starts a run up to this one.
        let owner = self.runs[..=run].iter().rfind(|it| it.id == self.model.vars[size].owner);
        let body = &self.model.loops[self.model.vars[size].owner].body;
        let step = body.iter().position(|step| *step == Step::Value(size));
        let turn = owner.into_iter().flat_map(|it| &it.turns).rfind(|turn| {
            let is_earlier =
                |(step, &at): (&Step, &usize)| matches!(step, Step::Loop(_)) && at <= run;
            body.iter().zip(*turn).any(is_earlier)
        });
        if let Some((turn, step)) = turn.zip(step) {
            self.values[turn[step]].1 += turns.len() as i128 - before as i128;
        }
        self.place = place;
    }

    /// Values are brought within their bounds, and runs repeat or lose turns to suit their counts.
    fn write(&self, run: usize, state: &mut State, text: &mut InputText) -> Option<()> {
        let (model, Run { id, turns }) = (self.model, &self.runs[run]);
        let nearest = |var: VarId, stored, state: &State| {
            let span = model.vars[var].span(state);
            (!span.is_empty()).then(|| span.nearest(stored))
        };
        let this = &model.loops[*id];
        let count = nearest(this.count, turns.len() as i128, state)?;
        let count = usize::try_from(count).ok().filter(|&count| count <= MAX_BYTES)?;
        state.enter(*id, count as i128);
        if matches!(this.shape, Shape::Text(_)) && count > 0 {
            text.separate();
        }
        let place = self.place % (count.min(turns.len()) + 1);
        for index in 0..count {
            let from_end = turns.len().checked_sub(count - index).filter(|&at| at >= place);
            let at = from_end.filter(|_| index >= place).or(index.checked_rem(turns.len()))?;
            state.begin_turn(*id, index);
            for (step, &at) in this.body.iter().zip(&turns[at]) {
                match *step {
                    Step::Value(var) => {
                        let mut stored = nearest(var, self.values[at].1, state)?;
                        if let Some((_, rng)) = self.redrawn.as_ref().filter(|it| it.0 == at) {
                            stored = rng.clone().within(model.vars[var].span(state));
                        }
                        state.set(var, stored);
                        text.value(state, var, stored);
                    }
                    Step::Loop(_) => self.write(at, state, text)?,
                    Step::EndLine => text.end_line(),
                }
            }
            state.end_turn(*id).ok().filter(|()| text.0.len() <= MAX_BYTES)?;
        }
        Some(())
    }
}
