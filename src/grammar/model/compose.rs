//! Builds syntax that no author wrote, and prints it as an author would have.

use std::fmt;

use crate::model::fault::Place;
use crate::model::range::{Number, Op};
use crate::model::syntax::{Argument, Field, Form, Statement, Syntax};

/// As a statement would write it, so `200000` is `2*10^5`.
pub fn to_source(number: i128) -> String {
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    match (head, digits.len() - head.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{}10^{zeros}", &head[..head.len() - 1]),
        (_, zeros @ 4..) if head.trim_start_matches('-').len() == 1 => format!("{head}*10^{zeros}"),
        _ => digits,
    }
}

/// Its sign, and how tightly it binds.
fn operator(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("or", 0),
        Op::And => ("and", 1),
        Op::Less => ("<", 2),
        Op::AtMost => ("<=", 2),
        Op::Greater => (">", 2),
        Op::AtLeast => (">=", 2),
        Op::Equal => ("=", 2),
        Op::Unequal => ("!=", 2),
        Op::Add => ("+", 3),
        Op::Sub => ("-", 3),
        Op::Mul => ("*", 4),
        Op::Ratio => ("/", 4),
        Op::Quotient => ("//", 4),
        Op::Rem => ("%", 4),
        Op::Pow => ("^", 5),
        Op::Min => ("min", 6),
        Op::Max => ("max", 6),
    }
}

fn joined<T: fmt::Display>(parts: impl IntoIterator<Item = T>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", ")
}

impl Syntax {
    fn of(form: Form, text: String) -> Self {
        Self::new(form, Place::START, text)
    }

    pub fn number(number: Number) -> Self {
        let text = match number {
            Number::Int(int) => to_source(int),
            Number::Real(real) if real.fract() == 0.0 => return Self::int(real as i128),
            Number::Real(real) => real.to_string(),
        };
        Self::of(Form::Number(number), text)
    }

    pub fn int(int: impl Into<i128>) -> Self {
        Self::number(Number::Int(int.into()))
    }

    pub fn quoted(text: &str) -> Self {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        Self::of(Form::Text(text.into()), format!("\"{escaped}\""))
    }

    pub fn name(name: &str) -> Self {
        Self::of(Form::Name(name.into()), name.into())
    }

    /// This name with one more subscript.
    pub fn item(mut self, subscript: Self) -> Self {
        self.text += &format!("[{}]", subscript.text);
        self.subscripts.push(subscript);
        self
    }

    pub fn call<A: Into<Argument>>(name: &str, arguments: impl IntoIterator<Item = A>) -> Self {
        let arguments: Vec<Argument> = arguments.into_iter().map(Into::into).collect();
        let text = format!("{name}({})", joined(&arguments));
        Self::of(Form::Call(name.into(), arguments), text)
    }

    pub fn keyed(self, key: &str) -> Argument {
        Argument { key: Some(key.into()), value: self }
    }

    pub fn with(self, op: Op, other: Self) -> Self {
        let (sign, level) = operator(op);
        if matches!(op, Op::Min | Op::Max) {
            return Self::call(sign, [self, other]);
        }
        let left = self.binding_at(level + u8::from(op == Op::Pow));
        let right = other.binding_at(level + 1);
        let space = if op == Op::Pow { "" } else { " " };
        let text = format!("{}{space}{sign}{space}{}", left.text, right.text);
        match level == operator(Op::Less).1 {
            true => Self::of(Form::Chain(left.into(), vec![(op, right)]), text),
            false => Self::of(Form::Binary(op, left.into(), right.into()), text),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        match amount {
            0 => self,
            ..0 => self.with(Op::Sub, Self::int(-amount)),
            _ => self.with(Op::Add, Self::int(amount)),
        }
    }

    /// In brackets, unless it binds at least that tightly.
    fn binding_at(self, least: u8) -> Self {
        let own = match &self.form {
            Form::Binary(op, ..) => *op,
            Form::Chain(..) => Op::Less,
            Form::Number(_) if self.text.contains(['*', '^', '-']) => Op::Mul,
            _ => return self,
        };
        if operator(own).1 >= least {
            return self;
        }
        let text = format!("({})", self.text);
        Self::of(Form::Brackets(self.into()), text)
    }
}

impl From<Syntax> for Argument {
    fn from(value: Syntax) -> Self {
        Self { key: None, value }
    }
}

impl Field {
    pub fn new(name: &str, kind: Syntax) -> Self {
        Self { name: name.into(), at: Place::START, kind }
    }

    /// Words that are spelled out. A lone number needs no quotes.
    pub fn literal(words: &str) -> Self {
        let is_number = words.parse::<i64>().is_ok_and(|number| number.to_string() == words);
        let quoted = Syntax::quoted(words);
        Self::new("", if is_number { Syntax { text: words.into(), ..quoted } } else { quoted })
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.iter().try_for_each(|key| write!(out, "{key}="))?;
        out.write_str(&self.value.text)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.name.is_empty() { "" } else { ": " };
        write!(out, "{}{colon}{}", self.name, self.kind.text)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Fields(fields) => joined(fields),
            Self::Repeat(count, inline) => format!("repeat {}: {}", count.text, joined(inline)),
            Self::If(condition, inline) => format!("if {}: {}", condition.text, joined(inline)),
            Self::Else => "else:".into(),
            Self::Either => "either:".into(),
            Self::Require(all) => format!("require {}", joined(all.iter().map(|one| &one.text))),
            Self::AllowExtraSpaces => "allow extra spaces".into(),
        };
        out.write_str(text.trim_end())
    }
}
