//! Reads an input as the model says, and stops at the first fault: the validator.
//!
//! An [`Observer`] hears of each value on the way. That is how `flat` lists an input's values, `cases`
//! splits it, and `coverage` finds the bounds that it reaches. An [`InputFormat`] first turns a
//! function's `json` into plain lines.

pub mod cases;
pub mod coverage;
pub mod flat;
mod format;
pub mod json;

pub use self::format::InputFormat;
use sprague_base::printable::printable_bytes;

use crate::model::expr::{Expr, Formula, INDICES};
use crate::model::fault::{Fault, Place};
use crate::model::range::{Number, Range, Span};
use crate::model::shapes::{self, Key, OpenBrackets};
use crate::model::state::{InputText, State};
use crate::model::{Kind, LoopId, Model, ROOT, Rule, Shape, Step, Var, VarId};

/// Turns that read nothing cost time that the input's size does not bound.
const MAX_EMPTY_TURNS: u32 = 10_000_000;

/// Is told of an input as it is read.
pub trait Observer {
    /// Counts are values too, and come just before their loop's first turn.
    fn value(&mut self, _state: &State, _var: VarId, _held: i128) {}
    fn end_turn(&mut self, _state: &State, _id: LoopId) {}
    /// A loop begins whose count is known only at its end, which `recount` then tells.
    fn open_count(&mut self, _var: VarId) {}
    fn recount(&mut self, _state: &State, _var: VarId, _held: i128) {}
}

impl Observer for () {}

pub fn read(model: &Model, input: &[u8], observer: &mut impl Observer) -> Result<(), Fault> {
    let tidied = model.extra_spaces.then(|| without_extra_spaces(input));
    let input = tidied.as_deref().unwrap_or(input);
    let starts = vec![0; model.vars.len()];
    let mut reader =
        Reader { state: State::new(model), observer, input, at: 0, starts, empty_turns: 0 };
    reader.run(ROOT)?;
    match input[reader.at..].iter().position(|byte| !byte.is_ascii_whitespace()) {
        Some(skip) => Err(reader.unexpected(reader.at + skip, "the end of the input")),
        None => Ok(()),
    }
}

pub fn without_extra_spaces(input: &[u8]) -> Vec<u8> {
    let mut input_text = InputText(Vec::with_capacity(input.len()));
    for line in input.split(|&byte| byte == b'\n') {
        for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            input_text.separate();
            input_text.0.extend_from_slice(word);
        }
        input_text.end_line();
    }
    input_text.0.pop();
    input_text.0
}

struct Reader<'a, O> {
    state: State<'a>,
    observer: &'a mut O,
    input: &'a [u8],
    at: usize,
    /// Where each variable was last read.
    starts: Vec<usize>,
    empty_turns: u32,
}

impl<'a, O: Observer> Reader<'a, O> {
    fn fault(&self, at: usize, message: String) -> Fault {
        let before = &self.input[..at];
        let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let column = String::from_utf8_lossy(&before[start..]).chars().count() + 1;
        Place { line, column }.fault(message)
    }

    fn unexpected(&self, at: usize, wanted: &str) -> Fault {
        let found = match &self.input[at..] {
            [] => "the end of the input".into(),
            [b'\n', ..] | [b'\r', b'\n', ..] => "the end of the line".into(),
            [b' ', ..] => "an extra space".into(),
            [b'\t', ..] => "a tab".into(),
            rest => format!("`{}`", shown(&rest[..self.word_at(at).len().max(1)])),
        };
        self.fault(at, format!("expected {wanted}, found {found}"))
    }

    fn word_at(&self, at: usize) -> &'a [u8] {
        let rest = &self.input[at..];
        &rest[..rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())]
    }

    fn rest_of_line(&self) -> &'a [u8] {
        let rest = &self.input[self.at..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    /// Passes the space before a word, unless this is the start of a line.
    fn separator(&mut self) {
        let starts_line = self.at == 0 || self.input[self.at - 1] == b'\n';
        self.at += usize::from(!starts_line && self.input.get(self.at) == Some(&b' '));
    }

    fn end_line(&mut self) -> Result<(), Fault> {
        self.at += match &self.input[self.at..] {
            [] => 0,
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [b' ', next, ..] if !next.is_ascii_whitespace() => {
                return Err(self.unexpected(self.at + 1, "the end of the line"));
            }
            _ => return Err(self.unexpected(self.at, "the end of the line")),
        };
        Ok(())
    }

    fn run(&mut self, id: LoopId) -> Result<(), Fault> {
        let model = self.state.model;
        let this = &model.loops[id];
        if model.is_open_ended(id) {
            return self.run_to_end(id);
        }
        let count = self.count(id)?;
        self.state.enter(id, count);
        self.observer.value(&self.state, this.count, count);
        let (start, mut keys) = (self.at, Vec::new());
        for turn in 0..count {
            if matches!(this.shape, Shape::List(_)) && self.at_line_end() {
                let wanted = format!("{count} items in `{}`", this.name);
                return Err(self.fault(self.at, format!("expected {wanted}, found {turn}")));
            }
            self.turn(id, turn)?;
            self.keep_keys(id, &mut keys);
        }
        let checked = match this.shape {
            Shape::List(list) => {
                let choices = if list.complete {
                    model.vars[this.count + 1].span(&self.state).len()
                } else {
                    0
                };
                shapes::check_list(list, choices, &mut keys)
            }
            Shape::Text(_) if this.balanced => {
                match OpenBrackets::mismatch(&self.input[start..self.at]) {
                    Some(at) => {
                        Err((Some(start + at), "must be balanced, but is not from here on".into()))
                    }
                    None => Ok(()),
                }
            }
            Shape::Graph(graph) => shapes::check_graph(
                graph,
                model.vars[this.count + 1].span(&self.state).len(),
                &keys,
            ),
            _ => Ok(()),
        };
        checked
            .map_err(|(at, why)| self.fault(at.unwrap_or(start), format!("`{}` {why}", this.name)))
    }

    /// Reads turns up to the loop's terminator, or to the end of the input.
    fn run_to_end(&mut self, id: LoopId) -> Result<(), Fault> {
        let this = &self.state.model.loops[id];
        let var = &self.state.model.vars[this.count];
        let (most, mut count) = (var.span(&self.state).high, 0);
        self.state.enter(id, 0);
        self.observer.open_count(this.count);
        while !self.input[self.at..].iter().all(u8::is_ascii_whitespace)
            && this.terminator.as_ref().is_none_or(|line| line.as_bytes() != self.rest_of_line())
        {
            if count >= most {
                self.check_bounds(var, Number::Int(count + 1), self.at)?;
            }
            self.turn(id, count)?;
            count += 1;
        }
        self.check_bounds(var, Number::Int(count), self.at)?;
        self.state.set(this.count, count);
        self.observer.recount(&self.state, this.count, count);
        Ok(())
    }

    fn turn(&mut self, id: LoopId, index: i128) -> Result<(), Fault> {
        let (this, before) = (&self.state.model.loops[id], self.at);
        self.state.begin_turn(id, index as usize);
        for step in &this.body {
            match *step {
                Step::Value(var) if matches!(this.shape, Shape::Text(_)) => self.letter(var)?,
                Step::Value(var) => self.value(var)?,
                Step::Loop(inner) => self.run(inner)?,
                Step::EndLine => self.end_line()?,
            }
        }
        self.state.end_turn(id).map_err(|rule| self.broken(rule))?;
        let last_value = std::mem::replace(&mut self.state.position, self.at);
        self.observer.end_turn(&self.state, id);
        self.state.position = last_value;
        self.empty_turns += u32::from(self.at == before);
        if self.empty_turns > MAX_EMPTY_TURNS {
            return Err(self.fault(self.at, format!("over {MAX_EMPTY_TURNS} parts are empty")));
        }
        Ok(())
    }

    fn at_line_end(&self) -> bool {
        matches!(self.input.get(self.at), None | Some(b'\n' | b'\r'))
    }

    fn keep_keys(&self, id: LoopId, keys: &mut Vec<(Key<'a>, usize)>) {
        let model = self.state.model;
        let first = model.loops[id].count + 1;
        let number = |var: VarId| (Key::Number(self.state.vars[var].low), self.starts[var]);
        match model.loops[id].shape {
            Shape::Graph(_) => keys.extend([number(first), number(first + 1)]),
            Shape::List(list) if list.distinct || list.sorted || list.complete => {
                keys.push(match model.vars[first].kind {
                    Kind::Count { .. } | Kind::Choice { words: true, .. } => {
                        (Key::Word(&self.input[self.starts[first]..self.at]), self.starts[first])
                    }
                    _ => number(first),
                })
            }
            _ => {}
        }
    }

    fn count(&mut self, id: LoopId) -> Result<i128, Fault> {
        let this = &self.state.model.loops[id];
        let var = &self.state.model.vars[this.count];
        let found = match (&this.shape, &var.kind) {
            (shape, _) if shape.is_branch() => {
                return Ok(var.low.expr.range(&self.state).is_true().into());
            }
            // An empty string is no word, so the next word is not it.
            (Shape::Text(_), _) if var.span(&self.state) == Span::of(0) => 0,
            (Shape::Text(alphabet), _) => {
                self.separator();
                let text = if alphabet.contains(' ') {
                    self.rest_of_line()
                } else {
                    self.word_at(self.at)
                };
                if text.is_empty() && var.span(&self.state).low > 0 {
                    return Err(self.unexpected(self.at, &format!("`{}`", this.name)));
                }
                // A stray letter explains a wrong length better than the length does.
                if let Some(stray) = text.iter().position(|byte| !byte.is_ascii()) {
                    return Err(self.illegal_letter(this.count + 1, self.at + stray));
                }
                text.len() as i128
            }
            (_, Kind::Count { free: true }) => {
                let words = self.rest_of_line().split(u8::is_ascii_whitespace);
                words.filter(|word| !word.is_empty()).count() as i128
            }
            _ => var.low.expr.range(&self.state).low.floor(),
        };
        self.starts[this.count] = self.at;
        if found < 0 {
            let (label, text) = (&var.label, &var.low.syntax.text);
            return Err(
                self.fault(self.at, format!("{label} is {text}, which must not be negative"))
            );
        }
        self.check_bounds(var, Number::Int(found), self.at)?;
        Ok(found)
    }

    fn letter(&mut self, id: VarId) -> Result<(), Fault> {
        let Kind::Choice { options, .. } = &self.state.model.vars[id].kind else { return Ok(()) };
        let letter = self.input[self.at];
        let Ok(stored) = options.binary_search_by_key(&letter, |option| option.text.as_bytes()[0])
        else {
            return Err(self.illegal_letter(id, self.at));
        };
        self.accept(id, stored as i128, options[stored].value, 1);
        Ok(())
    }

    fn illegal_letter(&self, id: VarId, at: usize) -> Fault {
        let var = &self.state.model.vars[id];
        let Shape::Text(alphabet) = &self.state.model.loops[var.owner].shape else {
            return self.unexpected(at, &var.label);
        };
        let letter: String = shown(&self.input[at..]).chars().take(1).collect();
        self.fault(at, format!("{} must be in \"{alphabet}\", but is `{letter}`", var.label))
    }

    fn value(&mut self, id: VarId) -> Result<(), Fault> {
        let var = &self.state.model.vars[id];
        self.separator();
        let word = self.word_at(self.at);
        if let Some(literal) = var.literal().filter(|literal| literal.as_bytes() != word) {
            return Err(self.unexpected(self.at, &format!("`{literal}`")));
        }
        if word.is_empty() {
            return Err(self.unexpected(self.at, &var.label));
        }
        let parsed = match var.name_list {
            Some(list) => (self.state.names[list].position(word))
                .map(|position| (position, Number::Int(position)))
                .ok_or_else(|| format!("one of `{}`", self.state.model.name_of_list(list))),
            None => crate::model::word::parse(var, word),
        };
        let (stored, number) = parsed.map_err(|wanted| {
            self.fault(self.at, format!("{} must be {wanted}, but is `{}`", var.label, shown(word)))
        })?;
        if !matches!(var.kind, Kind::Choice { .. }) {
            self.check_bounds(var, number, self.at)?;
        }
        self.accept(id, stored, number, word.len());
        Ok(())
    }

    fn accept(&mut self, id: VarId, stored: i128, number: Number, length: usize) {
        self.state.vars[id] = Range::of(number);
        (self.starts[id], self.state.position) = (self.at, self.at);
        self.at += length;
        self.observer.value(&self.state, id, stored);
    }

    fn check_bounds(&self, var: &Var, value: Number, at: usize) -> Result<(), Fault> {
        let (low, high) = (var.low.expr.range(&self.state), var.high.expr.range(&self.state));
        let (relation, Formula { syntax, .. }, bound) = match (low.high <= value, value <= high.low)
        {
            (true, true) => return Ok(()),
            _ if var.low.syntax.text == var.high.syntax.text => ("", &var.low, low),
            (false, _) => ("at least ", &var.low, low),
            (_, false) => ("at most ", &var.high, high),
        };
        let bound = match bound.value().map(|bound| bound.to_string()) {
            Some(bound) if bound == syntax.text => bound,
            Some(bound) => format!("{} = {bound}", syntax.text),
            None => format!("{}, which cannot be computed", syntax.text),
        };
        Err(self.fault(at, format!("{} must be {relation}{bound}, but is {value}", var.label)))
    }

    fn broken(&self, rule: &Rule) -> Fault {
        let model = self.state.model;
        let Formula { expr, syntax } = &rule.formula;
        let mut message = format!("the rule `{}` is broken", syntax.text);
        let history = &self.state.history;
        for leaf in expr.leaves() {
            let (label, word) = match *leaf {
                Expr::Var(var) if model.vars[var].label.starts_with("the length") => {
                    (model.vars[var].label.clone(), self.state.vars[var].low.to_string())
                }
                Expr::Var(var) if !matches!(model.vars[var].kind, Kind::Count { .. }) => {
                    (model.vars[var].label.clone(), shown(self.word_at(self.starts[var])))
                }
                Expr::Index(index) => {
                    (format!("`{}`", INDICES[index]), history.indices[index].get().to_string())
                }
                Expr::Total(total) if model.totals[total].text.ends_with(')') => (
                    format!("`{}`", model.totals[total].text),
                    self.state.totals[total].low.to_string(),
                ),
                _ => continue,
            };
            let fact = format!("{label} is {word}");
            if !message.contains(&fact) {
                message +=
                    &format!("{} {fact}", if message.ends_with("broken") { ":" } else { "," });
            }
        }
        let items = expr.items().filter_map(|item| {
            let (row, column) = item.position(&self.state)?;
            Some(history.item(item.series, row, column)?.1)
        });
        let last = match items.max() {
            Some(item) => expr.vars().map(|var| self.starts[var]).chain([item]).max(),
            None => model.reads(expr).into_iter().map(|var| self.starts[var]).max(),
        };
        self.fault(last.unwrap_or(0), message)
    }
}

fn shown(word: &[u8]) -> String {
    const REACH: usize = 40;
    printable_bytes(&word[..word.len().min(REACH)]) + if word.len() > REACH { "…" } else { "" }
}
