//! From JSON to the plain spelling. What is wrong with a value is left for the reader to find.

use serde_json::Value;

use super::{Binding, Call, counted_by, item_of, tree};
use crate::model::fault::{Fault, Place};
use crate::model::state::InputText;
use crate::model::{LoopId, Model, ROOT, Shape, Step, VarId};

/// Where each field starts in the plain spelling, and the line of JSON that it comes from.
type Origins = Vec<(usize, usize)>;

/// A field's value, and the line that it is on.
type Given<'a> = (Step, usize, &'a Value);

impl Binding {
    pub fn to_plain(&self, model: &Model, input: &[u8]) -> Result<(Vec<u8>, Origins), Fault> {
        let mut flattener = Flattener {
            model,
            input_text: InputText::default(),
            origins: Vec::new(),
            calls: Vec::new(),
        };
        let values =
            lines(input, if self.calls.is_some() { 2 } else { self.entry.arguments.len() })?;
        let given = match self.calls {
            Some(id) => {
                flattener.calls = self.calls_in(&values[0], &values[1])?;
                let (_, mut given) = flattener.calls.remove(0);
                given.push((Step::Loop(id), values[0].0, &values[0].1));
                given
            }
            None => self.entry.given(values.iter().map(|(line, value)| (*line, value))),
        };
        flattener.block(ROOT, &given, 1)?;
        Ok((flattener.input_text.0, flattener.origins))
    }

    /// The constructor's comes first.
    fn calls_in<'a>(
        &'a self,
        (first, names): &(usize, Value),
        (second, lists): &'a (usize, Value),
    ) -> Result<Vec<(&'a Call, Vec<Given<'a>>)>, Fault> {
        let names =
            names.as_array().filter(|names| names.first().is_some_and(|it| *it == self.entry.name));
        let names = names.ok_or_else(|| {
            at(*first).fault(format!("the first call must be `{}`", self.entry.name))
        })?;
        let lists = lists.as_array().filter(|lists| lists.len() == names.len());
        let lists =
            lists.ok_or_else(|| at(*second).fault("expected a list of arguments for each call"))?;
        let call = |(index, (name, list)): (usize, (&Value, &'a Value))| {
            let method = self.methods.iter().find(|method| *name == method.name);
            let call = if index == 0 { Some(&self.entry) } else { method };
            let call =
                call.ok_or_else(|| at(*first).fault(format!("the grammar has no call {name}")))?;
            let list = list.as_array().filter(|list| list.len() == call.arguments.len());
            let message = || format!("call {} does not have the arguments of {name}", index + 1);
            let list = list.ok_or_else(|| at(*second).fault(message()))?;
            Ok((call, call.given(list.iter().map(|value| (*second, value)))))
        };
        names.iter().zip(lists).enumerate().map(call).collect()
    }
}

impl Call {
    fn given<'a>(&self, values: impl Iterator<Item = (usize, &'a Value)>) -> Vec<Given<'a>> {
        self.arguments
            .iter()
            .zip(values)
            .map(|(it, (line, value))| (it.step, line, value))
            .collect()
    }
}

fn at(line: usize) -> Place {
    Place { line, column: 1 }
}

/// Just `count` values, each with its line.
fn lines(input: &[u8], count: usize) -> Result<Vec<(usize, Value)>, Fault> {
    let text = String::from_utf8_lossy(input);
    let lines = (1..).zip(text.lines());
    let mut values = Vec::new();
    for (line, json) in lines.filter(|(_, json)| !json.trim().is_empty()) {
        if values.len() == count {
            return Err(at(line).fault("the function has no more parameters"));
        }
        let not_json = |error: serde_json::Error| {
            Place { line, column: error.column().max(1) }.fault("this is not JSON")
        };
        values.push((line, serde_json::from_str(json).map_err(not_json)?));
    }
    if values.len() < count {
        return Err(at(text.lines().count().max(1)).fault("expected a line for each parameter"));
    }
    Ok(values)
}

struct Flattener<'a> {
    model: &'a Model,
    input_text: InputText,
    origins: Origins,
    /// Those of a class's methods.
    calls: Vec<(&'a Call, Vec<Given<'a>>)>,
}

impl Flattener<'_> {
    /// One turn of a loop, whose other values are words that it spells out, or lengths.
    fn block(&mut self, id: LoopId, given: &[Given], mut origin: usize) -> Result<(), Fault> {
        let model = self.model;
        for &step in &model.loops[id].body {
            let own = given.iter().find(|(own, ..)| *own == step);
            let length = match step {
                Step::Value(var) if own.is_none() => {
                    given.iter().find_map(|&(step, line, value)| {
                        Some((line, length(model, var, step, value)?))
                    })
                }
                _ => None,
            };
            origin = own.map(|own| own.1).or(length.map(|(line, _)| line)).unwrap_or(origin);
            if self.origins.last().is_none_or(|&(_, last)| last != origin) {
                self.origins.push((self.input_text.0.len(), origin));
            }
            match (step, own) {
                (Step::Loop(id), Some(_)) if model.loops[id].is_repeat() => {
                    self.each_call(id, origin)?
                }
                (_, Some((_, _, value))) => self.field(step, value, origin)?,
                (Step::Value(var), _) if let Some(word) = model.vars[var].literal() => {
                    self.word(word)
                }
                (Step::Value(_), _) => {
                    self.word(&length.map_or(0, |(_, length)| length).to_string())
                }
                // A tree writes its own depths.
                (Step::Loop(_), _) => {}
                (Step::EndLine, _) => self.input_text.end_line(),
            }
        }
        Ok(())
    }

    fn each_call(&mut self, repeat: LoopId, line: usize) -> Result<(), Fault> {
        for (call, given) in std::mem::take(&mut self.calls) {
            if call.block != repeat {
                self.word(&call.name);
            }
            self.block(call.block, &given, line)?;
        }
        Ok(())
    }

    fn field(&mut self, step: Step, value: &Value, line: usize) -> Result<(), Fault> {
        let (Step::Loop(id), Value::Array(items)) = (step, value) else {
            self.word(&word(value));
            return Ok(());
        };
        let (this, item) = (&self.model.loops[id], item_of(self.model, id));
        if let Shape::Text(_) = this.shape {
            self.word(&items.iter().map(word).collect::<String>());
        } else if this.is_binary_tree() {
            let orphan = || at(line).fault(format!("a node of `{}` has no parent", this.name));
            let nodes = tree::in_order(items).ok_or_else(orphan)?;
            nodes.iter().for_each(|(_, depth)| self.word(&depth.to_string()));
            nodes.iter().for_each(|(value, _)| self.word(&word(value)));
        } else {
            for value in items {
                match (&this.shape, value) {
                    (Shape::Graph(_), Value::Array(parts)) => {
                        parts.iter().for_each(|part| self.word(&word(part)));
                        self.input_text.end_line();
                    }
                    (Shape::List(_) | Shape::Graph(_), _) => self.field(item, value, line)?,
                    _ => self.block(id, &[(item, line, value)], line)?,
                }
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &str) {
        if !word.is_empty() {
            self.input_text.separate();
        }
        self.input_text.0.extend(word.bytes());
    }
}

fn word(value: &Value) -> String {
    match value {
        // Any other white space is escaped, so that it is refused and does not part words.
        Value::String(text) if !text.contains(char::is_control) => text.clone(),
        Value::Number(number) if let Some(real) = number.as_f64().filter(|_| number.is_f64()) => {
            real.to_string()
        }
        _ => value.to_string(),
    }
}

/// The value of `var`, if it is a length within `value`.
fn length(model: &Model, var: VarId, step: Step, value: &Value) -> Option<i128> {
    let Step::Loop(id) = step else { return None };
    let this = &model.loops[id];
    let Some((_, more)) = counted_by(model, id).filter(|&(by, _)| by == var) else {
        return length(model, var, item_of(model, id), value.get(0).filter(|_| !this.is_repeat())?);
    };
    let count = match value {
        Value::Array(items) if this.is_binary_tree() => {
            items.iter().filter(|it| !it.is_null()).count()
        }
        // The constructor is not among the calls that are counted.
        Value::Array(items) => items.len() - usize::from(this.is_repeat()),
        _ => value.as_str()?.len(),
    };
    Some(count as i128 + more)
}
