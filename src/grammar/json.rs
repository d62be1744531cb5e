//! The inputs of function-style problems, which have one JSON value for each parameter.
//!
//! They are translated to and from the plain spelling, on which everything else works.

use serde_json::Value;

use super::flat::FlatInput;
use super::model::{Kind, Model, Name, ROOT, Shape, Step, VarId};
use super::state::InputText;
use super::{Fault, Place};

/// The field that each parameter is. Any other field is the length of one of them.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Parameters(Vec<Step>);

/// Where each field starts in the plain spelling, and the line of JSON that it comes from.
type Origins = Vec<(usize, usize)>;

impl Parameters {
    pub fn new(model: &Model, parameters: &[&str]) -> Result<Self, Fault> {
        let place = |step| match step {
            Step::Loop(id) => model.vars[model.loops[id].count].at,
            Step::Value(var) => model.vars[var].at,
            Step::EndLine => Place::START,
        };
        if let Some(block) = model.loops[1..].iter().find(|one| one.shape.is_block()) {
            let message = match block.shape {
                Shape::Repeat => "a function has no `repeat`: use a `list` or a `grid`",
                _ => "a function has no `if` or `either`: each parameter is always there",
            };
            return Err(model.vars[block.count].at.fault(message));
        }
        if let Some(word) = model.vars.iter().find(|var| var.literal().is_some()) {
            return Err(word.at.fault("a function has only its parameters: remove this word"));
        }
        let field = |(position, parameter): (usize, &&str)| {
            let by_order =
                model.names.get(position).filter(|_| model.names.len() == parameters.len());
            let named = model.names.iter().find(|known| known.name == *parameter).or(by_order);
            let message = || format!("the parameter `{parameter}` needs a line in the grammar");
            named.map(|known| known.step).ok_or_else(|| Place::START.fault(message()))
        };
        let steps = parameters.iter().enumerate().map(field).collect::<Result<Vec<_>, _>>()?;
        for Name { name, step, .. } in
            model.names.iter().filter(|known| !steps.contains(&known.step))
        {
            let counts = |var| {
                model
                    .loops
                    .iter()
                    .any(|one| counted_by(model, one.count).is_some_and(|(by, _)| by == var))
            };
            if !matches!(*step, Step::Value(var) if counts(var)) {
                let message = format!("`{name}` is neither a parameter nor the length of one");
                return Err(place(*step).fault(message));
            }
        }
        Ok(Self(steps))
    }

    /// `plain` must be legal.
    pub fn to_json(&self, model: &Model, plain: &[u8]) -> Vec<u8> {
        let flat = FlatInput::read(model, plain).unwrap_or_default();
        let mut out = Vec::new();
        for &step in &self.0 {
            let before = model.loops[ROOT].body.iter().take_while(|&&other| other != step);
            let mut at = before.fold(1, |at, &other| flat.after(model, other, at));
            write(model, step, &flat, &mut at, &mut out);
            out.push(b'\n');
        }
        out
    }

    pub fn to_plain(&self, model: &Model, input: &[u8]) -> Result<(Vec<u8>, Origins), Fault> {
        let text = String::from_utf8_lossy(input);
        let mut lines = (1..)
            .zip(text.trim_start_matches('\u{feff}').lines())
            .filter(|(_, line)| !line.trim().is_empty());
        let mut given = Vec::new();
        for &step in &self.0 {
            let end = Place { line: text.lines().count().max(1), column: 1 };
            let (line, text) =
                lines.next().ok_or_else(|| end.fault("expected a line for each parameter"))?;
            let not_json = |error: serde_json::Error| {
                Place { line, column: error.column().max(1) }.fault("this is not JSON")
            };
            given.push((step, line, serde_json::from_str::<Value>(text).map_err(not_json)?));
        }
        if let Some((line, _)) = lines.next() {
            return Err(Place { line, column: 1 }.fault("the function has no more parameters"));
        }
        let (mut page, mut origins, mut origin) = (InputText::default(), Vec::new(), 1);
        for &step in &model.loops[ROOT].body {
            let before = page.0.len();
            if let Some((_, line, value)) = given.iter().find(|(own, ..)| *own == step) {
                origin = *line;
                flatten(model, step, value, &mut page);
            } else if let Step::Value(var) = step {
                let length = |(step, line, value): &(Step, usize, Value)| {
                    Some((*line, length(model, var, *step, value)?))
                };
                let (line, length) = given.iter().find_map(length).unwrap_or((origin, 0));
                origin = line;
                page.separate();
                page.0.extend(length.to_string().bytes());
            } else {
                page.end_line();
            }
            origins.push((before, origin));
        }
        Ok((page.0, origins))
    }
}

/// The variable that a count is, and how much more that is than the count: a tree's `n` is 1 more.
fn counted_by(model: &Model, count: VarId) -> Option<(VarId, i128)> {
    model.vars[count].high.expr.shifted_var().map(|(var, shift)| (var, -shift))
}

/// The value of `var`, if it is a length within `value`.
fn length(model: &Model, var: VarId, step: Step, value: &Value) -> Option<i128> {
    let Step::Loop(id) = step else { return None };
    match counted_by(model, model.loops[id].count) {
        Some((by, more)) if by == var => {
            Some(value.as_array().map(Vec::len).or(value.as_str().map(str::len))? as i128 + more)
        }
        _ => length(model, var, model.loops[id].body[0], value.get(0)?),
    }
}

fn flatten(model: &Model, step: Step, value: &Value, page: &mut InputText) {
    if let (Step::Loop(id), Value::Array(items)) = (step, value) {
        let body = &model.loops[id].body;
        for item in items {
            match (&model.loops[id].shape, item) {
                (Shape::Graph(_), Value::Array(parts)) => {
                    parts.iter().for_each(|part| flatten(model, body[0], part, page))
                }
                _ => flatten(model, body[0], item, page),
            }
            if body.contains(&Step::EndLine) {
                page.end_line();
            }
        }
        return;
    }
    let word = match value {
        // Any other white space is escaped, so that it is refused and does not part words.
        Value::String(text) if !text.contains(char::is_control) => text.clone(),
        Value::Number(number) if let Some(real) = number.as_f64().filter(|_| number.is_f64()) => {
            real.to_string()
        }
        _ => value.to_string(),
    };
    if !word.is_empty() {
        page.separate();
    }
    page.0.extend(word.bytes());
}

fn write(model: &Model, step: Step, flat: &FlatInput, at: &mut usize, out: &mut Vec<u8>) {
    let held = flat.0[*at].held;
    *at += 1;
    let quoted = |word: &[u8]| Value::from(String::from_utf8_lossy(word)).to_string().into_bytes();
    let this = match step {
        Step::Loop(id) => &model.loops[id],
        Step::Value(var) => {
            return match &model.vars[var].kind {
                Kind::Choice { options, words: true }
                    if options.iter().any(|one| one.text != "true" && one.text != "false") =>
                {
                    out.extend(quoted(options[held as usize].text.as_bytes()));
                }
                Kind::Time { .. } => {
                    let mut time = Vec::new();
                    model.vars[var].write(held, &mut time);
                    out.extend(quoted(&time));
                }
                _ => model.vars[var].write(held, out),
            };
        }
        Step::EndLine => return,
    };
    if let Shape::Text(_) = this.shape {
        let mut text = Vec::new();
        flat.0[*at..][..held as usize]
            .iter()
            .for_each(|slot| model.vars[slot.var].write(slot.held, &mut text));
        *at += held as usize;
        return out.extend(quoted(&text));
    }
    let parts: Vec<_> = this.body.iter().filter(|step| **step != Step::EndLine).collect();
    let (open, close) = if parts.len() > 1 { ("[", "]") } else { ("", "") };
    out.push(b'[');
    for turn in 0..held {
        out.extend([if turn > 0 { "," } else { "" }, open].concat().bytes());
        for (position, &&part) in parts.iter().enumerate() {
            out.extend((position > 0).then_some(b','));
            write(model, part, flat, at, out);
        }
        out.extend(close.bytes());
    }
    out.push(b']');
}
