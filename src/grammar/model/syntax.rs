//! Parses one line. Types and expressions have the same syntax, and `lower` tells them apart.

use crate::model::fault::{Fault, Place};
use crate::model::range::{Number, Op};
use crate::model::token::{self, SourceToken, Token};

pub const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub struct Syntax {
    pub form: Form,
    pub at: Place,
    /// As the author wrote it.
    pub text: String,
    /// Those of a name, as in `a[i + 1]`.
    pub subscripts: Vec<Syntax>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(Number),
    Text(String),
    Name(String),
    Call(String, Vec<Argument>),
    /// `|x|`: a length or an absolute value.
    Bars(Box<Syntax>),
    Brackets(Box<Syntax>),
    Negative(Box<Syntax>),
    Not(Box<Syntax>),
    Binary(Op, Box<Syntax>, Box<Syntax>),
    /// `a < b <= c`.
    Chain(Box<Syntax>, Vec<(Op, Syntax)>),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub key: Option<String>,
    pub value: Syntax,
}

pub enum Statement {
    Fields(Vec<Field>),
    /// With the fields that follow the colon, if any.
    Repeat(Syntax, Vec<Field>),
    If(Syntax, Vec<Field>),
    Else,
    Either,
    Require(Vec<Syntax>),
    AllowExtraSpaces,
}

impl Syntax {
    /// One that the author did not write.
    pub fn new(form: Form, at: Place, text: String) -> Self {
        Self { form, at, text, subscripts: Vec::new() }
    }

    /// The expressions that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => self.subscripts.iter().collect(),
            Form::Call(_, arguments) => arguments.iter().map(|one| &one.value).collect(),
            Form::Bars(inner)
            | Form::Brackets(inner)
            | Form::Negative(inner)
            | Form::Not(inner) => vec![inner],
            Form::Binary(_, a, b) => vec![a, b],
            Form::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
            }
        }
    }

    pub fn has_subscripts(&self) -> bool {
        !self.subscripts.is_empty() || self.parts().into_iter().any(Self::has_subscripts)
    }
}

pub struct Field {
    /// Empty for words that are spelled out, whose `kind` is their text.
    pub name: String,
    pub at: Place,
    pub kind: Syntax,
}

/// `None` for a line that is blank or a comment.
pub fn statement(text: &str, line: usize) -> Result<Option<Statement>, Fault> {
    let mut parser = Parser::new(text, line)?;
    let statement = if *parser.peek(0) == Token::End {
        return Ok(None);
    } else if parser.keyword("repeat") {
        Statement::Repeat(parser.expression()?, parser.block_head()?)
    } else if parser.is_whole_line(&["either", ":"]) {
        Statement::Either
    } else if parser.is_whole_line(&["else", ":"]) {
        Statement::Else
    } else if parser.is_whole_line(&["allow", "extra", "spaces"]) {
        Statement::AllowExtraSpaces
    } else if !matches!(parser.peek(1), Token::Symbol(":" | ",")) && parser.keyword("if") {
        Statement::If(parser.expression()?, parser.block_head()?)
    } else if parser.keyword("require") {
        Statement::Require(parser.conditions()?)
    } else {
        Statement::Fields(parser.fields()?)
    };
    parser.finish(Some(statement))
}

pub fn conditions(text: &str, line: usize) -> Result<Vec<Syntax>, Fault> {
    let mut parser = Parser::new(text, line)?;
    let conditions =
        if *parser.peek(0) == Token::End { Vec::new() } else { parser.conditions()? };
    parser.finish(conditions)
}

/// Operators from the loosest to the tightest. `not` binds just above `COMPARISONS`.
const LEVELS: [&[(&str, Op)]; 5] = [
    &[("or", Op::Or)],
    &[("and", Op::And)],
    &[
        ("<", Op::Less),
        ("<=", Op::AtMost),
        (">", Op::Greater),
        (">=", Op::AtLeast),
        ("=", Op::Equal),
        ("!=", Op::Unequal),
    ],
    &[("+", Op::Add), ("-", Op::Sub)],
    &[("*", Op::Mul), ("/", Op::Ratio), ("//", Op::Quotient), ("%", Op::Rem)],
];
const COMPARISONS: usize = 2;

struct Parser<'a> {
    text: &'a str,
    line: usize,
    tokens: Vec<SourceToken>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, line: usize) -> Result<Self, Fault> {
        Ok(Self { text, line, tokens: token::split(text, line)?, next: 0, depth: 0 })
    }

    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn place(&self, token: usize) -> Place {
        Place::within(self.text, self.line, self.tokens[token].1.start)
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek(0) == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn keyword(&mut self, word: &str) -> bool {
        let found = matches!(self.peek(0), Token::Name(name) if name == word);
        self.next += usize::from(found);
        found
    }

    /// Takes the line if it is just these tokens.
    fn is_whole_line(&mut self, words: &[&str]) -> bool {
        let texts = self.tokens.iter().map(|(_, spelling)| &self.text[spelling.clone()]);
        let found = texts.eq(words.iter().copied().chain([""]));
        self.next += if found { words.len() } else { 0 };
        found
    }

    /// The colon that opens a block, and the fields that follow it.
    fn block_head(&mut self) -> Result<Vec<Field>, Fault> {
        self.expect(":")?;
        if *self.peek(0) == Token::End { Ok(Vec::new()) } else { self.fields() }
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let found = match &self.tokens[self.next] {
            (Token::End, _) => "the end of the line".into(),
            (_, spelling) => format!("`{}`", &self.text[spelling.clone()]),
        };
        self.place(self.next).fault(format!("expected {wanted}, found {found}"))
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), Fault> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn finish<T>(self, parsed: T) -> Result<T, Fault> {
        match self.peek(0) {
            Token::End => Ok(parsed),
            _ => Err(self.unexpected("a comma or the end of the line")),
        }
    }

    fn node(&self, start: usize, form: Form) -> Syntax {
        let spelling = self.tokens[start].1.start..self.tokens[self.next - 1].1.end;
        Syntax::new(form, self.place(start), self.text[spelling].into())
    }

    fn fields(&mut self) -> Result<Vec<Field>, Fault> {
        let (mut fields, mut names) = (Vec::new(), Vec::new());
        loop {
            if names.is_empty()
                && let Some(kind) = self.literal()
            {
                fields.push(Field { name: String::new(), at: kind.at, kind });
                if self.eat(",") {
                    continue;
                }
                return Ok(fields);
            }
            if let (Token::Name(_), Token::Name(_), Token::Symbol(":" | ",")) =
                (self.peek(0), self.peek(1), self.peek(2))
            {
                self.next += 1;
                return Err(self.unexpected("a comma between names, as in `n, m: int(1, 100)`"));
            }
            let (Token::Name(name), Token::Symbol(":" | ",")) = (self.peek(0), self.peek(1)) else {
                return Err(self.unexpected("a name and a type, as in `n: int(1, 100)`"));
            };
            names.push((name.clone(), self.place(self.next)));
            self.next += 1;
            if self.eat(",") {
                continue;
            }
            self.expect(":")?;
            let kind = self.expression()?;
            fields.extend(names.drain(..).map(|(name, at)| Field { name, at, kind: kind.clone() }));
            if !self.eat(",") {
                return Ok(fields);
            }
        }
    }

    /// Words in quotes, or a number.
    fn literal(&mut self) -> Option<Syntax> {
        let start = self.next;
        let (length, quoted) = match (self.peek(0), self.peek(1)) {
            (Token::Text(text), _) => (1, Some(text.clone())),
            (Token::Number(_), _) => (1, None),
            (Token::Symbol("-"), Token::Number(_)) => (2, None),
            _ => return None,
        };
        self.next += length;
        let spelling =
            || self.text[self.tokens[start].1.start..self.tokens[self.next - 1].1.end].to_owned();
        Some(self.node(start, Form::Text(quoted.unwrap_or_else(spelling))))
    }

    fn conditions(&mut self) -> Result<Vec<Syntax>, Fault> {
        let mut conditions = vec![self.expression()?];
        while self.eat(",") {
            conditions.push(self.expression()?);
        }
        Ok(conditions)
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Syntax, Fault>,
    ) -> Result<Syntax, Fault> {
        if self.depth == MAX_DEPTH {
            let message = format!("nesting is over the limit of {MAX_DEPTH} levels");
            return Err(self.place(self.next).fault(message));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn expression(&mut self) -> Result<Syntax, Fault> {
        self.nested(|parser| parser.level(0))
    }

    fn level(&mut self, level: usize) -> Result<Syntax, Fault> {
        let start = self.next;
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISONS && self.eat("not") {
            let inner = self.nested(|parser| parser.level(level))?;
            return Ok(self.node(start, Form::Not(inner.into())));
        }
        let mut left = self.level(level + 1)?;
        let mut chain = Vec::new();
        while let Some(&(_, op)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            let right = self.level(level + 1)?;
            if level == COMPARISONS {
                chain.push((op, right));
            } else {
                left = self.node(start, Form::Binary(op, left.into(), right.into()));
            }
        }
        Ok(if chain.is_empty() { left } else { self.node(start, Form::Chain(left.into(), chain)) })
    }

    fn signed(&mut self) -> Result<Syntax, Fault> {
        let start = self.next;
        if self.eat("-") {
            let inner = self.nested(Self::signed)?;
            return Ok(self.node(start, Form::Negative(inner.into())));
        }
        self.eat("+");
        let base = self.atom()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.node(start, Form::Binary(Op::Pow, base.into(), exponent.into())))
    }

    fn atom(&mut self) -> Result<Syntax, Fault> {
        let start = self.next;
        let token = self.peek(0).clone();
        self.next += 1;
        let form = match token {
            Token::Number(number) => Form::Number(number),
            Token::Text(text) => Form::Text(text),
            Token::Name(name) if self.eat("(") => Form::Call(name, self.arguments()?),
            Token::Name(name) => {
                let mut subscripts = Vec::new();
                while self.eat("[") {
                    subscripts.push(*self.closed_by("]")?);
                }
                return Ok(Syntax { subscripts, ..self.node(start, Form::Name(name)) });
            }
            Token::Symbol("(") => Form::Brackets(self.closed_by(")")?),
            Token::Symbol("|") => Form::Bars(self.closed_by("|")?),
            _ => {
                self.next = start;
                return Err(self.unexpected("a number or a name"));
            }
        };
        Ok(self.node(start, form))
    }

    fn closed_by(&mut self, symbol: &'static str) -> Result<Box<Syntax>, Fault> {
        let inner = self.expression()?;
        self.expect(symbol)?;
        Ok(inner.into())
    }

    fn arguments(&mut self) -> Result<Vec<Argument>, Fault> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            let key = match (self.peek(0), self.peek(1)) {
                (Token::Name(key), Token::Symbol("=" | ":")) => Some(key.clone()),
                _ => None,
            };
            self.next += if key.is_some() { 2 } else { 0 };
            arguments.push(Argument { key, value: self.expression()? });
            if !self.eat(",") && *self.peek(0) != Token::Symbol(")") {
                return Err(self.unexpected("`,` or `)`"));
            }
        }
        Ok(arguments)
    }
}
