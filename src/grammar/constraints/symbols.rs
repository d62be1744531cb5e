//! Tells which symbol a spelling stands for: `a_i`, `a_1`, `ai` and `an` may all be `a`.

use std::collections::{HashMap, HashSet};

use super::Term;
use crate::model::range::Op;

#[derive(Default)]
pub struct Spellings {
    /// The names that are written with an index somewhere.
    indexed: HashSet<String>,
    /// The names that stand in a comparison.
    compared: HashSet<String>,
    /// The letters that stand alone anywhere.
    letters: HashSet<char>,
    /// The text calls `i` or `j` an integer of the input.
    pub has_integer_i: bool,
    /// How often each name has been given a new meaning.
    meanings: HashMap<String, usize>,
}

impl Spellings {
    /// `starts_list` says that an ellipsis follows, as it does `a_1` in `a_1, a_2, ..., a_n`.
    pub fn note(&mut self, spelling: &str, is_compared: bool, starts_list: bool) {
        let flattened = spelling.strip_suffix("ij").or(spelling.strip_suffix('i'));
        let numbered = spelling.strip_suffix(['0', '1', '2']).filter(|_| starts_list);
        let stem = (spelling.strip_suffix("_i"))
            .or(flattened.filter(|_| is_compared))
            .or(spelling.split_once('_').filter(|_| starts_list).map(|(stem, _)| stem))
            .or(numbered.map(|stem| stem.trim_end_matches('_')));
        self.indexed.extend(stem.filter(|stem| !stem.is_empty()).map(String::from));
        self.letters.extend(spelling.chars().next().filter(|_| spelling.len() == 1));
        if is_compared {
            self.compared.insert(spelling.into());
        }
    }

    /// The name with no subscript, and the subscript if it is that of an item.
    pub fn split<'a>(&self, spelling: &'a str) -> (String, Option<&'a str>) {
        let flattened = || {
            let is_subscript = |rest: &str| {
                let letters = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                let is_known =
                    letters.len() == 1 && letters.chars().all(|c| self.letters.contains(&c));
                ["", "i", "j", "ij"].contains(&letters) || is_known
            };
            let mut cuts = spelling.char_indices().skip(1).map(|(at, _)| spelling.split_at(at));
            cuts.find(|(stem, rest)| self.indexed.contains(*stem) && is_subscript(rest))
        };
        match spelling.split_once('_').or_else(flattened) {
            Some((stem, rest)) if self.indexed.contains(stem) => (stem.into(), Some(rest)),
            Some((stem, rest)) if rest.len() <= 2 => (format!("{stem}{rest}"), None),
            _ => (spelling.into(), None),
        }
    }

    pub fn is_compared(&self, spelling: &str) -> bool {
        let stem = self.split(spelling).0;
        self.compared.iter().any(|known| self.split(known).0 == stem)
    }

    pub fn is_indexed(&self, name: &str) -> bool {
        self.indexed.contains(name.trim_end_matches('\''))
    }

    /// Whether it is `i` or `j`, and those are subscripts in this text.
    pub fn is_index(&self, spelling: &str) -> bool {
        ["i", "j"].contains(&spelling) && !self.indexed.is_empty() && !self.has_integer_i
    }

    pub fn name(&self, spelling: &str) -> String {
        let stem = self.split(spelling).0;
        let primes = "'".repeat(self.meanings.get(&stem).copied().unwrap_or(0));
        stem + &primes
    }

    /// From here on, `spelling` is another symbol.
    pub fn renew(&mut self, spelling: &str) {
        *self.meanings.entry(self.split(spelling).0).or_default() += 1;
    }

    /// With names in place of spellings.
    pub fn resolved(&self, term: &Term) -> Term {
        term.replaced(&|part| match part {
            Term::Symbol(spelling) if self.is_index(spelling) => Some(Term::Index),
            Term::Symbol(spelling) => Some(match self.factors(spelling) {
                Some([a, b]) => Term::Symbol(a).with(Op::Mul, Term::Symbol(b)),
                None => Term::Symbol(self.name(spelling)),
            }),
            Term::Length(spelling, depth) => Some(Term::Length(self.name(spelling), *depth)),
            _ => None,
        })
    }

    /// `nm` is a product, where `n` and `m` are symbols.
    fn factors(&self, spelling: &str) -> Option<[String; 2]> {
        let both = spelling.split_at_checked(1).filter(|_| self.split(spelling).1.is_none())?;
        let both = <[_; 2]>::from(both);
        let is_symbol = |letter: &&str| letter.len() == 1 && self.compared.contains(*letter);
        both.iter().all(is_symbol).then(|| both.map(|letter| self.name(letter)))
    }
}
