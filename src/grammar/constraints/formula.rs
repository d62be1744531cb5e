//! Finds the formulas and the names in a sentence. Nothing need mark where they start or end.
//!
//! A name keeps its spelling here: `a_i` for any index, and `a_1` or `a_n` for a certain item.

use std::ops::Range;

use super::Term;
use super::sentence::{Kind, Token};
use crate::model::range::{Number, Op};

const MOST_DEPTH: usize = 8;
/// Words that stand next to formulas, and are never names.
const NOT_NAMES: &str = "the of and or is are in to if for be by on it as with where such that then \
                         th each all och";

pub enum Formula {
    /// Each comparison is `Less`, `AtMost`, `Equal` or `Unequal`.
    Chain(Vec<(Term, Op, Term)>),
    /// `(x, y) != (z, w)`.
    Tuples(Vec<Term>, Vec<Term>),
    OneOf(Vec<Term>, Vec<String>),
    /// Outside any comparison.
    Name(String),
}

/// Each with the tokens that spell it.
pub fn find(tokens: &[Token]) -> Vec<(Range<usize>, Formula)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let mut parser = Parser::new(tokens, at);
        let name =
            |it: &mut Parser| it.name()?.names().pop().map(|name| Formula::Name(name.into()));
        let formula = (parser.attempt(Parser::tuples))
            .or_else(|| parser.attempt(Parser::chain))
            .or_else(|| parser.attempt(name));
        found.extend(formula.map(|formula| (at..parser.at, formula)));
        at = parser.at.max(at + 1);
    }
    found
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self { tokens, at, depth: 0 }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    /// Takes the next token if it is one of these.
    pub fn eat(&mut self, any: &str) -> Option<&'a Token> {
        let token = self.peek().filter(|token| token.is(any))?;
        self.at += 1;
        Some(token)
    }

    fn eat_joined(&mut self, any: &str) -> Option<&'a Token> {
        self.peek().filter(|token| token.is_joined || token.is_math)?;
        self.eat(any)
    }

    /// Takes no token unless `parse` succeeds.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        self.depth += 1;
        let parsed = if self.depth > 4 * MOST_DEPTH { None } else { parse(self) };
        self.depth -= 1;
        self.at = if parsed.is_some() { self.at } else { start };
        parsed
    }

    fn tuples(&mut self) -> Option<Formula> {
        let tuple = |it: &mut Self| {
            it.eat("(")?;
            let terms = it.list()?;
            it.eat(")").map(|_| terms)
        };
        let (left, _, right) = (tuple(self)?, self.eat("≠")?, tuple(self)?);
        (left.len() > 1 && left.len() == right.len()).then_some(Formula::Tuples(left, right))
    }

    fn list(&mut self) -> Option<Vec<Term>> {
        let mut terms = vec![self.term()?];
        while let Some(term) = self.attempt(|it| {
            it.eat(",")?;
            while it.eat("… ,").is_some() {}
            it.term()
        }) {
            terms.push(term);
        }
        Some(terms)
    }

    fn chain(&mut self) -> Option<Formula> {
        let is_symbolic = |terms: &[Term]| terms.iter().all(|term| term.number().is_none());
        let follows_word = self.at > 0 && self.tokens[self.at - 1].is_plain_word();
        let is_long = self.peek().is_some_and(|it| it.is_plain_word() && it.text.len() > 2);
        let mut left = self.list()?;
        // The comma of "the number of items, n <= 9" makes no list.
        if left.len() > 1 && (!is_symbolic(&left) || (follows_word && is_long)) {
            return None;
        }
        if self.eat("∈").is_some() {
            return self.set(left);
        }
        let mut links = Vec::new();
        while let Some((sign, right)) = self.attempt(|it| {
            let sign = it.eat("< ≤ > ≥ = ≠")?;
            it.attempt(|it| it.eat("…").and_then(|_| it.eat("< ≤ > ≥")));
            // In `1 <= l, r <= n` both are bounded, but in `1 <= n <= 9, m <= 9` a chain ends.
            let is_shared = |terms: &Vec<Term>, next: Option<&Token>| {
                let goes_on = next.is_some_and(|next| next.is("< ≤ > ≥"));
                let is_bounded = goes_on || !is_symbolic(&left);
                links.is_empty() && !sign.is("= ≠") && is_symbolic(terms) && is_bounded
            };
            let shared = it.attempt(|it| it.list().filter(|terms| is_shared(terms, it.peek())));
            Some((sign, shared.or_else(|| Some(vec![it.term()?]))?))
        }) {
            for (a, b) in left.iter().flat_map(|a| right.iter().map(|b| (a.clone(), b.clone()))) {
                links.push(match &*sign.text {
                    "<" => (a, Op::Less, b),
                    "≤" => (a, Op::AtMost, b),
                    ">" => (b, Op::Less, a),
                    "≥" => (b, Op::AtMost, a),
                    "=" => (a, Op::Equal, b),
                    _ => (a, Op::Unequal, b),
                });
            }
            left = right;
        }
        (!links.is_empty()).then_some(Formula::Chain(links))
    }

    /// What follows `∈`.
    fn set(&mut self, members: Vec<Term>) -> Option<Formula> {
        if let Some([low, high]) = self.attempt(Self::interval) {
            let bounds = |term: &Term| {
                [(low.clone(), Op::AtMost, term.clone()), (term.clone(), Op::AtMost, high.clone())]
            };
            return Some(Formula::Chain(members.iter().flat_map(bounds).collect()));
        }
        self.eat("{")?;
        let mut values = vec![self.value()?];
        while self.eat(",").is_some() {
            values.push(self.value()?);
        }
        self.eat("}").map(|_| Formula::OneOf(members, values))
    }

    /// `[1, n]`.
    pub fn interval(&mut self) -> Option<[Term; 2]> {
        let (_, low, _, high) = (self.eat("[")?, self.term()?, self.eat(", ;")?, self.term()?);
        self.eat("]").map(|_| [low, high])
    }

    /// A whole number or a quoted word.
    pub fn value(&mut self) -> Option<String> {
        if let Some(token) = self.peek().filter(|token| token.kind == Kind::Quoted) {
            self.at += 1;
            return Some(token.text.clone());
        }
        Some(self.attempt(|it| it.term()?.number())?.to_string())
    }

    pub fn term(&mut self) -> Option<Term> {
        let mut term = self.attempt(Self::product)?;
        while let Some((sign, next)) = self.attempt(|it| Some((it.eat("+ -")?, it.product()?))) {
            term = term.with(if sign.is("+") { Op::Add } else { Op::Sub }, next);
        }
        Some(term)
    }

    fn product(&mut self) -> Option<Term> {
        let mut term = self.power()?;
        while let Some((op, next)) = self.attempt(|it| {
            let (last, next) = (&it.tokens[it.at - 1], it.peek()?);
            let is_implied = (next.is_joined || (next.is_math && last.is_math))
                && (next.is("(") || (next.kind == Kind::Word && next.text.len() <= 2));
            let op = match it.eat("* /") {
                Some(sign) if sign.is("/") => Op::Ratio,
                None if !is_implied => return None,
                _ => Op::Mul,
            };
            Some((op, it.power()?))
        }) {
            term = term.with(op, next);
        }
        Some(term)
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat("-").is_some() {
            return Some(Term::int(0).with(Op::Sub, self.attempt(Self::power)?));
        }
        let base = self.atom()?;
        let exponent = self.attempt(|it| it.eat("^").and_then(|_| it.power()));
        Some(exponent.into_iter().fold(base, |base, exponent| base.with(Op::Pow, exponent)))
    }

    fn closed_by(&mut self, end: &str) -> Option<Term> {
        let inner = self.term()?;
        self.eat(end).map(|_| inner)
    }

    fn atom(&mut self) -> Option<Term> {
        let token = self.peek()?;
        if token.kind == Kind::Number {
            self.at += 1;
            let real = token.text.parse::<f64>().ok()?;
            let whole = (real.fract() == 0.0 && real < 1e22).then_some(real as i128);
            let whole = token.text.parse().ok().or(whole);
            return Some(Term::Number(whole.map_or(Number::Real(real), Number::Int)));
        }
        match self.eat("( { | ∑").map(|sign| &*sign.text) {
            Some("(") => self.closed_by(")"),
            Some("{") => self.closed_by("}"),
            Some("|") => Some(Term::Bars(self.closed_by("|")?.into())),
            Some(_) => Some(Term::Sum(self.attempt(Self::product)?.into())),
            None => self.attempt(Self::call).or_else(|| self.name()),
        }
    }

    fn call(&mut self) -> Option<Term> {
        let (name, _) = (self.eat("min max abs len sum")?, self.eat("(")?);
        let mut arguments = self.list()?.into_iter();
        self.eat(")")?;
        let first = arguments.next()?;
        Some(match (&*name.text, first) {
            ("abs" | "len", first) => Term::Bars(first.into()),
            ("sum", first) => Term::Sum(first.into()),
            (_, _) if arguments.len() == 0 => return None,
            ("min", first) => arguments.fold(first, |all, next| all.with(Op::Min, next)),
            (_, first) => arguments.fold(first, |all, next| all.with(Op::Max, next)),
        })
    }

    /// Whether the next word is the start of prose, as in "n - the number of items".
    fn is_at_prose(&self) -> bool {
        let is_word = |at: usize| self.tokens.get(at).is_some_and(Token::is_plain_word);
        let follows_dash = self.at > 0 && self.tokens[self.at - 1].is("- ,");
        let token = &self.tokens[self.at];
        let is_name = token.text.len() <= 2 && token.text != "a";
        (token.text.len() > 1 && token.is(NOT_NAMES))
            || (is_word(self.at) && is_word(self.at + 1) && follows_dash && !is_name)
    }

    /// The text up to the bracket that ends a subscript.
    fn subscript(&mut self, end: &str) -> Option<String> {
        let length = self.tokens[self.at..].iter().take(12).position(|token| token.is(end))?;
        self.at += length + 1;
        Some(self.tokens[self.at - length - 1..self.at - 1].iter().map(|it| &*it.text).collect())
    }

    fn name(&mut self) -> Option<Term> {
        let mut name = self.peek().filter(|it| it.kind == Kind::Word)?.text.clone();
        if self.is_at_prose() {
            return None;
        }
        self.at += 1;
        let mut subscripts = Vec::new();
        while let Some(subscript) = self.attempt(|it| match it.eat_joined("_ [")?.is("[") {
            true => it.subscript("]"),
            false if it.eat("{").is_some() => it.subscript("}"),
            false => it.peek().inspect(|_| it.at += 1).map(|token| token.text.clone()),
        }) {
            subscripts.push(subscript);
        }
        // A browser makes `ai,j` of `a_{i,j}`.
        if name.len() == 2 && name.ends_with('i') {
            self.attempt(|it| it.eat_joined(",").and_then(|_| it.eat_joined("j")));
        }
        let is_index = |text: &String| {
            let mut parts = text.split(|c: char| !c.is_alphabetic());
            text.contains(',') || parts.any(|part| ["i", "j", "k", "ij"].contains(&part))
        };
        let member = self.attempt(|it| {
            let member = it.eat_joined(".").and_then(|_| it.eat_joined("length size val"))?;
            it.attempt(|it| it.eat_joined("(").and_then(|_| it.eat(")")));
            Some(member)
        });
        if member.is_some_and(|member| !member.is("val")) {
            return Some(Term::Length(name, subscripts.len()));
        }
        match &subscripts[..] {
            [] => {}
            [row, column] if is_index(row) && !is_index(column) => name += &format!(".{column}_i"),
            [only] if !is_index(only) => name += &format!("_{only}"),
            _ => name += "_i",
        }
        Some(Term::Symbol(name))
    }
}
