//! Expressions as TeX.

use crate::model::range::{Number, Op};
use crate::model::syntax::{Form, Syntax};

/// `subscript` gives what follows a name that stands for many values, as in `_i`.
pub fn formula(syntax: &Syntax, subscript: &dyn Fn(&str) -> &'static str) -> String {
    let tex = |inner: &Syntax| formula(inner, subscript);
    let plain = |inner: &Syntax| formula(inner, &|_| "");
    match &syntax.form {
        Form::Number(Number::Int(int)) => integer(*int),
        Form::Number(real) => real.to_string(),
        Form::Text(word) => {
            let escaped = word.chars().map(|c| match c {
                '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
                '\\' | '^' | '~' => "?".into(),
                _ => c.into(),
            });
            format!("\\texttt{{{}}}", escaped.collect::<String>())
        }
        Form::Name(word) => match syntax.subscripts.iter().map(tex).collect::<Vec<_>>().join(",") {
            own if own.is_empty() => name(word) + subscript(word),
            own if own.len() == 1 => format!("{}_{own}", name(word)),
            own => format!("{}_{{{own}}}", name(word)),
        },
        Form::Brackets(inner) => format!("({})", tex(inner)),
        Form::Bars(inner) if matches!(inner.form, Form::Name(_)) && !inner.text.ends_with(']') => {
            format!("|{}|", plain(inner))
        }
        Form::Bars(inner) => format!("|{}|", tex(inner)),
        Form::Negative(inner) => format!("-{}", tex(inner)),
        Form::Not(inner) => format!("\\text{{not }} {}", tex(inner)),
        Form::Binary(Op::Pow, base, exponent) => match &exponent.form {
            Form::Brackets(inner) => format!("{}^{{{}}}", tex(base), tex(inner)),
            _ => format!("{}^{{{}}}", tex(base), tex(exponent)),
        },
        Form::Binary(Op::Quotient, a, b) => format!("\\lfloor {} / {} \\rfloor", tex(a), tex(b)),
        Form::Binary(op, a, b) => format!("{} {} {}", tex(a), operator(*op), tex(b)),
        Form::Chain(first, rest) => rest
            .iter()
            .fold(tex(first), |all, (op, next)| format!("{all} {} {}", operator(*op), tex(next))),
        Form::Call(function, arguments) => {
            let all: Vec<_> = arguments.iter().map(|one| tex(&one.value)).collect();
            match (function.as_str(), &arguments[..]) {
                ("abs", _) => format!("|{}|", all[0]),
                ("len", [of]) if !of.value.text.ends_with(']') => format!("|{}|", plain(&of.value)),
                ("len", _) => format!("|{}|", all[0]),
                ("sum", [of]) if matches!(of.value.form, Form::Binary(Op::Add | Op::Sub, ..)) => {
                    format!("\\sum ({})", all[0])
                }
                ("sum", _) => format!("\\sum {}", all[0]),
                ("count", [of, _]) => {
                    format!("\\mathrm{{count}}({}, {})", plain(&of.value), all[1])
                }
                _ => format!("\\{function}({})", all.join(", ")),
            }
        }
    }
}

pub fn name(name: &str) -> String {
    match name.chars().count() {
        1 if name != "_" => name.into(),
        _ => format!("\\mathit{{{}}}", name.replace('_', "\\_")),
    }
}

/// Round numbers are easier to read as powers of ten.
fn integer(value: i128) -> String {
    let digits = value.to_string();
    let head = digits.trim_end_matches('0');
    match (head, digits.len() - head.len()) {
        ("1", zeros @ 4..) => format!("10^{{{zeros}}}"),
        (_, zeros @ 4..) if head.len() == 1 => format!("{head} \\cdot 10^{{{zeros}}}"),
        _ => digits,
    }
}

fn operator(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "\\cdot",
        Op::Quotient | Op::Ratio => "/",
        Op::Rem => "\\bmod",
        Op::Pow => "^",
        Op::Min => "\\min",
        Op::Max => "\\max",
        Op::Less => "<",
        Op::AtMost => "\\le",
        Op::Greater => ">",
        Op::AtLeast => "\\ge",
        Op::Equal => "=",
        Op::Unequal => "\\ne",
        Op::And => "\\text{ and }",
        Op::Or => "\\text{ or }",
    }
}
