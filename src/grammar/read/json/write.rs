//! From the plain spelling to JSON.

use serde_json::Value;

use super::{Binding, Call, item_of, tree};
use crate::model::{Kind, LoopId, Model, Shape, Step, VarId};
use crate::read::flat::FlatInput;

impl Binding {
    /// `plain` must be legal.
    pub fn to_json(&self, model: &Model, plain: &[u8]) -> Vec<u8> {
        let flat = FlatInput::read(model, plain).unwrap_or_default();
        let mut writer = Writer { model, flat: &flat, out: Vec::new() };
        let Some(calls) = self.calls else {
            writer.arguments(&self.entry, 1, b'\n');
            writer.out.extend(self.entry.arguments.first().map(|_| b'\n'));
            return writer.out;
        };
        let mut made = vec![(&self.entry, 1)];
        for turn in writer.turns(calls, writer.start(self.entry.block, 1, Step::Loop(calls))) {
            let taken = self.methods.iter().find_map(|method| {
                if method.block == calls {
                    return Some((method, turn));
                }
                let count = writer.start(calls, turn, Step::Loop(method.block));
                (flat.0[count].stored == 1).then_some((method, count + 1))
            });
            made.extend(taken);
        }
        let names: Vec<_> = made.iter().map(|(call, _)| call.name.as_str()).collect();
        writer.out.extend(format!("{}\n", Value::from(names)).bytes());
        writer.list(made, |writer, (call, at)| {
            writer.out.push(b'[');
            writer.arguments(call, at, b',');
            writer.out.push(b']');
        });
        writer.out.push(b'\n');
        writer.out
    }
}

/// Each `at` is a position in the flat input.
struct Writer<'a> {
    model: &'a Model,
    flat: &'a FlatInput,
    out: Vec<u8>,
}

impl Writer<'_> {
    /// Where `step` starts, in the turn of loop `id` that starts at `at`.
    fn start(&self, id: LoopId, at: usize, step: Step) -> usize {
        let before = self.model.loops[id].body.iter().take_while(|&&other| other != step);
        before.fold(at, |at, &other| self.flat.after(self.model, other, at))
    }

    /// Where each turn starts, of the loop whose count is at `at`.
    fn turns(&self, id: LoopId, at: usize) -> Vec<usize> {
        let next = |&turn: &usize| Some(self.flat.after_turn(self.model, id, turn));
        let mut turns = Vec::new();
        for _ in 0..self.flat.0[at].stored {
            turns.push(turns.last().and_then(next).unwrap_or(at + 1));
        }
        turns
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.out.push(b'[');
        for (index, item) in items.into_iter().enumerate() {
            self.out.extend((index > 0).then_some(b','));
            write(self, item);
        }
        self.out.push(b']');
    }

    fn arguments(&mut self, call: &Call, at: usize, separator: u8) {
        for (index, argument) in call.arguments.iter().enumerate() {
            self.out.extend((index > 0).then_some(separator));
            let at = self.start(call.block, at, argument.step);
            self.step(argument.step, at, argument.is_char_list);
        }
    }

    fn step(&mut self, step: Step, at: usize, is_char_list: bool) {
        let (model, slots) = (self.model, &self.flat.0);
        let id = match step {
            Step::Loop(id) => id,
            Step::Value(var) => return self.value(var, slots[at].stored),
            Step::EndLine => return,
        };
        let (this, count) = (&model.loops[id], slots[at].stored as usize);
        match this.shape {
            Shape::Text(_) => {
                let mut text = Vec::new();
                for slot in &slots[at + 1..][..count] {
                    model.vars[slot.var].write(slot.stored, &mut text);
                }
                match is_char_list {
                    true => self.list(text.chunks(1), Self::quoted),
                    false => self.quoted(&text),
                }
            }
            _ if this.is_binary_tree() => {
                let depths: Vec<_> = slots[at - count..at].iter().map(|slot| slot.stored).collect();
                self.list(tree::level_order(&depths), |writer, node| match node {
                    Some(node) => writer.value(this.count + 1, slots[at + 1 + node].stored),
                    None => writer.out.extend(b"null"),
                });
            }
            Shape::Graph(_) => self.list(self.turns(id, at), |writer, turn| {
                let parts = this.body.iter().filter(|&&part| part != Step::EndLine);
                writer.list(parts, |writer, &part| {
                    writer.step(part, writer.start(id, turn, part), false)
                });
            }),
            _ => {
                let item = item_of(model, id);
                self.list(self.turns(id, at), |writer, turn| {
                    writer.step(item, writer.start(id, turn, item), is_char_list);
                });
            }
        }
    }

    fn value(&mut self, var: VarId, stored: i128) {
        let var = &self.model.vars[var];
        let is_text = match &var.kind {
            Kind::Choice { options, words: true } => {
                options.iter().any(|one| one.text != "true" && one.text != "false")
            }
            kind => matches!(kind, Kind::Time { .. }),
        };
        let start = self.out.len();
        var.write(stored, &mut self.out);
        if is_text {
            let text = self.out.split_off(start);
            self.quoted(&text);
        }
    }

    fn quoted(&mut self, text: &[u8]) {
        self.out.extend(Value::from(String::from_utf8_lossy(text)).to_string().bytes());
    }
}
