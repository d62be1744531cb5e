//! Reads a signature.

use super::{Parameter, Scalar, Signature, Type};
use crate::base::diagnostic::nearest;
use crate::base::printable::printable_line;

/// The C driver has room for this many levels of lists.
const DEEPEST: usize = 8;
const MOST_PARAMETERS: usize = 32;

impl Signature {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut text = Text(text);
        let name = text.name("the function's name, as in `canWinNim(n: int) -> bool`")?;
        if name.eq_ignore_ascii_case("main") || name == "Solution" {
            return Err(format!("the function cannot be called `{name}`: choose another name"));
        }
        text.expect("(", "`(` after the function's name")?;
        let mut parameters: Vec<Parameter> = Vec::new();
        while !text.eat(")") {
            if !parameters.is_empty() {
                text.expect(",", "`,` or `)`")?;
            }
            let name = text.name("a parameter's name")?;
            if parameters.iter().any(|earlier| earlier.name == name) {
                return Err(format!("two parameters are called `{name}`"));
            }
            if parameters.len() == MOST_PARAMETERS {
                return Err(format!("a function has at most {MOST_PARAMETERS} parameters"));
            }
            text.expect(":", "`:` and a type, as in `n: int`")?;
            parameters.push(Parameter { name, kind: text.kind(0)? });
        }
        text.expect("->", "`->` and the type of the result")?;
        let result = text.kind(0)?;
        if !text.0.trim().is_empty() {
            return Err(text.expected("nothing after the type of the result"));
        }
        Ok(Self { name, parameters, result })
    }
}

struct Text<'a>(&'a str);

impl Text<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, token: &str, what: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, what: &str) -> String {
        match self.0.trim().chars().take(20).collect::<String>().as_str() {
            "" => format!("expected {what}, but the signature ends"),
            found => format!("expected {what}, but found `{}`", printable_line(found)),
        }
    }

    fn name(&mut self, what: &str) -> Result<String, String> {
        let text = self.0.trim_start();
        if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(self.expected(what));
        }
        self.0 = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        Ok(text[..text.len() - self.0.len()].to_owned())
    }

    /// A type that is itself inside `outer` lists.
    fn kind(&mut self, outer: usize) -> Result<Type, String> {
        let too_deep = || Err(format!("lists nest at most {DEEPEST} deep"));
        if outer > DEEPEST {
            return too_deep();
        }
        let name = self.name("a type, such as `int` or `list[int]`")?;
        let mut kind = if name.eq_ignore_ascii_case("list") {
            let brackets = [("[", "]"), ("<", ">"), ("(", ")")];
            let Some((_, close)) = brackets.into_iter().find(|(open, _)| self.eat(open)) else {
                return Err(self.expected("the type of the items, as in `list[int]`"));
            };
            let item = self.kind(outer + 1)?;
            self.expect(close, &format!("`{close}`"))?;
            Type { depth: item.depth + 1, ..item }
        } else {
            let scalar = Scalar::ALL.into_iter().find(|scalar| scalar.name() == name);
            Type { scalar: scalar.ok_or_else(|| unknown_type(&name))?, depth: 0 }
        };
        while self.eat("[]") {
            kind.depth += 1;
        }
        if kind.depth > DEEPEST { too_deep() } else { Ok(kind) }
    }
}

fn unknown_type(name: &str) -> String {
    match nearest(name, Scalar::NAMES) {
        Some(near) => format!("unknown type `{name}`: did you mean `{near}`?"),
        None => format!("unknown type `{name}`: use {}, or list[…]", Scalar::NAMES.join(", ")),
    }
}
