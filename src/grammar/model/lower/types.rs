//! Turns each type into variables and loops.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::{Length, Lowerer, constant, shifted};
use crate::model::expr::{Expr, Formula};
use crate::model::fault::Fault;
use crate::model::range::{Number, Op};
use crate::model::shapes::BRACKETS;
use crate::model::syntax::{Form, Syntax};
use crate::model::{Choice, Kind, List, MAX_MAGNITUDE, Shape, Step, VarId, word_hash};

const DEFAULT_DIGITS: u32 = 6;
const MAX_DIGITS: u32 = 15;

impl Lowerer {
    /// `name` is the field's, and `label` what messages call this part of it.
    pub fn lower_type(&mut self, name: &str, label: &str, kind: &Syntax) -> Result<Step, Fault> {
        let arguments = Arguments::of(kind)?;
        let values = &arguments.values;
        match arguments.signature.name {
            "int" => {
                let (low, high) = (self.integer(values[0])?, self.integer(values[1])?);
                self.number(label, Kind::Int, low, high)
            }
            "real" => self.real_type(label, &arguments),
            "time" => {
                let parts = match &values[0].form {
                    Form::Text(form) if form.eq_ignore_ascii_case("HH:MM") => 2,
                    Form::Text(form) if form.eq_ignore_ascii_case("HH:MM:SS") => 3,
                    _ => return Err(values[0].at.fault(r#"a time is "HH:MM" or "HH:MM:SS""#)),
                };
                let last = constant(24 * 60i128.pow(parts - 1) - 1, kind.at);
                self.number(label, Kind::Time { parts }, constant(0, kind.at), last)
            }
            "oneof" => self.oneof(label, &arguments),
            "string" | "brackets" => self.string(name, &arguments, kind),
            "list" if self.is_nested(values[1]) => self.nested_list(name, &arguments, kind),
            "binary_tree" => self.binary_tree(name, &arguments, kind),
            "list" => {
                let (distinct, sorted) = (arguments.has("distinct"), arguments.has("sorted"));
                let list = List {
                    distinct,
                    sorted,
                    complete: arguments.has("complete"),
                    ..List::default()
                };
                if matches!((&values[0].form, &values[1].form), (Form::Call(..), Form::Name(_))) {
                    return Err(arguments.misuse(kind, "the length comes first"));
                }
                let length = self.length(values[0])?;
                self.list(name, length, values[1], list, kind)
            }
            "permutation" => {
                let length = self.fixed_length(values[0])?;
                let (low, high) = (
                    constant(arguments.first, kind.at),
                    shifted(&length.high, arguments.first - 1),
                );
                let list = List { distinct: true, permutation: true, ..List::default() };
                self.open_loop(name, Shape::List(list), length)?;
                let item = self.number(&format!("an item of `{name}`"), Kind::Int, low, high)?;
                self.push(item);
                Ok(self.close_loop())
            }
            "parents" => self.parents(name, &arguments, kind),
            "grid" => {
                let (rows, columns) =
                    (self.fixed_length(values[0])?, self.fixed_length(values[1])?);
                self.open_loop(name, Shape::Grid, rows)?;
                let row = match &values[2].form {
                    Form::Text(alphabet) => self.text(name, columns, alphabet, values[2])?,
                    _ => self.list(name, columns, values[2], List::default(), kind)?,
                };
                self.push(row);
                self.push(Step::EndLine);
                Ok(self.close_loop())
            }
            _ => self.graph(name, &arguments, kind),
        }
    }

    pub fn fixed_length(&mut self, syntax: &Syntax) -> Result<Length, Fault> {
        self.integer(syntax).map(Length::fixed)
    }

    pub fn length(&mut self, syntax: &Syntax) -> Result<Length, Fault> {
        if !matches!(&syntax.form, Form::Call(name, _) if name == "int") {
            return self.fixed_length(syntax);
        }
        let ends = Arguments::of(syntax)?.values;
        Ok(Length { low: self.integer(ends[0])?, high: self.integer(ends[1])?, free: true })
    }

    pub fn number(
        &mut self,
        label: &str,
        kind: Kind,
        low: Formula,
        high: Formula,
    ) -> Result<Step, Fault> {
        let digits = if let Kind::Real { digits, .. } = kind { digits } else { 0 };
        let limit = MAX_MAGNITUDE / 10i128.pow(digits);
        for Formula { expr, syntax } in [&low, &high] {
            if matches!(expr, Expr::Const(range) if range.abs().high > Number::Int(limit)) {
                return Err(syntax.at.fault(format!(
                    "`{}` is beyond the limit of 10^{}: use a string of digits for longer numbers",
                    syntax.text,
                    limit.ilog10()
                )));
            }
        }
        self.add_var(label.into(), kind, low, high).map(Step::Value)
    }

    fn real_type(&mut self, label: &str, arguments: &Arguments) -> Result<Step, Fault> {
        let (values, fixed) = (&arguments.values, arguments.has("fixed"));
        let shortest = arguments.has("shortest");
        if fixed && shortest {
            return Err(values[1].at.fault("a real is either `fixed` or `shortest`"));
        }
        let (low, high) = (self.real(values[0])?, self.real(values[1])?);
        let kind = match values.get(2) {
            Some(given) => match given.text.parse() {
                Ok(digits @ 0..=MAX_DIGITS) => Kind::Real { digits, capped: true, fixed, shortest },
                _ => return Err(given.at.fault(format!("give 0 to {MAX_DIGITS} digits"))),
            },
            None if fixed => {
                return Err(values[1]
                    .at
                    .fault("`fixed` needs the digits: write it as in `real(0, 1, 2, fixed)`"));
            }
            None => {
                let needed = |bound: &Formula| match &bound.expr {
                    Expr::Const(range) => {
                        range.low.to_string().split_once('.').map_or(0, |(_, rest)| rest.len())
                    }
                    _ => 0,
                };
                let digits = needed(&low).max(needed(&high)) as u32;
                Kind::Real {
                    digits: digits.clamp(DEFAULT_DIGITS, MAX_DIGITS),
                    capped: false,
                    fixed,
                    shortest,
                }
            }
        };
        self.number(label, kind, low, high)
    }

    fn oneof(&mut self, label: &str, arguments: &Arguments) -> Result<Step, Fault> {
        if let [field] = arguments.values[..]
            && let Some((list, count)) = self.name_list(field)?
        {
            return self.position(label, [constant(1, field.at), count], Some(list));
        }
        let words = arguments.values.iter().any(|value| matches!(value.form, Form::Text(_)));
        let mut options = Vec::<Choice>::new();
        for value in &arguments.values {
            let (text, number) = match &value.form {
                Form::Text(text) if text.is_empty() || text.contains(|c: char| c <= ' ') => {
                    return Err(value.at.fault("a choice is one word, with no spaces"));
                }
                Form::Text(text) => (text.clone(), word_hash(text)),
                Form::Number(number @ Number::Real(_)) => (value.text.clone(), *number),
                Form::Name(_) => return Err(arguments.misuse(value, "a word goes in quotes")),
                _ => match self.real(value)?.expr {
                    Expr::Const(range) => (range.low.to_string(), range.low),
                    _ => return Err(arguments.misuse(value, "a choice must be a constant")),
                },
            };
            let value = if words { word_hash(&text) } else { number };
            if options.iter().all(|option| option.value != value) {
                options.push(Choice { text, value });
            }
        }
        if !words {
            options.sort_by(|a, b| a.value.real().total_cmp(&b.value.real()));
        }
        self.choice(label.into(), options, words, arguments.values[0]).map(Step::Value)
    }

    pub fn choice(
        &mut self,
        label: String,
        options: Vec<Choice>,
        words: bool,
        of: &Syntax,
    ) -> Result<VarId, Fault> {
        let (low, high) = (constant(0, of.at), constant(options.len() as i128 - 1, of.at));
        self.add_var(label, Kind::Choice { options, words }, low, high)
    }

    fn string(&mut self, name: &str, arguments: &Arguments, of: &Syntax) -> Result<Step, Fault> {
        let balanced = arguments.signature.name == "brackets";
        let (alphabet, at) = match arguments.values.get(1) {
            None => (if balanced { "()" } else { "a-z" }, of),
            Some(&at @ Syntax { form: Form::Text(alphabet), .. }) => (alphabet.as_str(), at),
            Some(other) => return Err(arguments.misuse(other, "the alphabet goes in quotes")),
        };
        if balanced
            && !alphabet
                .as_bytes()
                .chunks(2)
                .all(|pair| BRACKETS.iter().any(|kind| kind.as_bytes() == pair))
        {
            return Err(at
                .at
                .fault(format!("give brackets in pairs, from {}", BRACKETS.join(" "))));
        }
        let (length, id) = (self.length(arguments.values[0])?, self.model.loops.len());
        let step = self.text(name, length, alphabet, at)?;
        let count = self.model.loops[id].count;
        self.model.loops[id].balanced = balanced;
        if balanced {
            self.imply(of, Expr::Var(count).with(Op::Rem, Expr::int(2)), Expr::int(0));
        }
        if arguments.has("distinct") {
            self.add_distinct(vec![Expr::Var(count + 1)], id, id, of, false);
        }
        Ok(step)
    }

    fn text(
        &mut self,
        name: &str,
        length: Length,
        alphabet: &str,
        of: &Syntax,
    ) -> Result<Step, Fault> {
        let letter =
            |byte: u8| Choice { text: char::from(byte).into(), value: Number::Int(byte.into()) };
        let options = letters(alphabet).map_err(|why| of.at.fault(why))?.into_iter().map(letter);
        self.open_loop(name, Shape::Text(alphabet.into()), length)?;
        let letter = self.choice(format!("a letter of `{name}`"), options.collect(), true, of)?;
        self.push(Step::Value(letter));
        Ok(self.close_loop())
    }

    pub fn list(
        &mut self,
        name: &str,
        length: Length,
        item: &Syntax,
        list: List,
        of: &Syntax,
    ) -> Result<Step, Fault> {
        let id = self.open_loop(name, Shape::List(list), length)?;
        let step = self.lower_type(name, &format!("an item of `{name}`"), item)?;
        self.check_single(step, item)?;
        self.push(step);
        let closed = self.close_loop();
        if list.distinct
            && let Step::Value(var) = step
            && let var = &self.model.vars[var]
            && !matches!(var.kind, Kind::Real { .. })
        {
            let gap = var.high.expr.clone().with(Op::Sub, var.low.expr.clone());
            let max_values = gap.with(Op::Add, Expr::int(1)).with(Op::Max, Expr::int(0));
            self.imply(of, Expr::Var(self.model.loops[id].count), max_values);
        }
        if list.complete {
            let Step::Value(var) = step else {
                return Err(of.at.fault("`complete` is for a list of `int` or `oneof`"));
            };
            let var = &self.model.vars[var];
            if matches!(var.kind, Kind::Real { .. }) || var.depends_on_turn() {
                return Err(of.at.fault("`complete` is for a list of `int` or `oneof`"));
            }
            let choices = var.high.expr.clone().with(Op::Sub, var.low.expr.clone()).plus(1);
            self.imply(of, choices, Expr::Var(self.model.loops[id].count));
        }
        Ok(closed)
    }

    pub fn check_single(&self, step: Step, of: &Syntax) -> Result<(), Fault> {
        match step {
            Step::Loop(id)
                if self.runs_to_line_end(step)
                    || !matches!(self.model.loops[id].shape, Shape::Text(_)) =>
            {
                Err(of
                    .at
                    .fault("only a number or a word fits here: use `repeat` or `grid` for more"))
            }
            _ => Ok(()),
        }
    }
}

/// A `-` makes a range only between two letters or two digits, or from `!` or a space to `~`,
/// so that `+-*` is three characters.
fn letters(alphabet: &str) -> Result<BTreeSet<u8>, String> {
    if alphabet.is_empty() || !alphabet.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return Err(r#"an alphabet is one or more printable ASCII characters, as in "a-z""#.into());
    }
    let (mut letters, mut rest) = (BTreeSet::new(), alphabet.as_bytes());
    while let [first, after @ ..] = rest {
        rest = match after {
            [b'-', last, after @ ..]
                if (first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric())
                    || (*first <= b'!' && *last == b'~') =>
            {
                if first > last {
                    return Err(format!("`{}-{}` runs backwards", *first as char, *last as char));
                }
                letters.extend(*first..=*last);
                after
            }
            _ => {
                letters.insert(*first);
                after
            }
        };
    }
    Ok(letters)
}
