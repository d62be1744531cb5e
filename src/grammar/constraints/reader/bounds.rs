//! The bounds that are no plain formula: those in words, and those of numbers with many digits.

use super::{NEAR, Reader};
use crate::constraints::prose::{self, Bound, ITEMS, LINES};
use crate::constraints::sentence::{Token, text_of};
use crate::constraints::{Claim, Rule, Term, UNNAMED, is_unnamed};
use crate::model::range::Op;

fn has_any(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

impl Reader {
    /// The symbols that stand together just before token `at`.
    pub(super) fn subjects(&self, named: &[(usize, String)], mut at: usize) -> Vec<String> {
        let (mut subjects, mut reach) = (Vec::new(), NEAR);
        for (end, name) in named.iter().rev() {
            if *end <= at && at - end <= reach {
                subjects.push(name.clone());
                (at, reach) = (*end, 3);
            }
        }
        subjects
    }

    fn is_term(&self, term: &Term) -> bool {
        term.names().iter().all(|it| self.spellings.is_compared(it))
    }

    /// Whether the sentence has any bounds in words, of something that it names.
    pub(super) fn bounds(
        &mut self,
        tokens: &[Token],
        named: &[(usize, String)],
        text: &str,
    ) -> bool {
        // The bound in "n integers between 1 and 9" is not that of `n`.
        let is_count = |end: usize| tokens.get(end).is_some_and(|it| it.is(ITEMS) || it.is(LINES));
        let uncounted: Vec<_> = named.iter().filter(|it| !is_count(it.0)).cloned().collect();
        let (mut has_named, mut last) = (false, Vec::new());
        for bound in prose::bounds(tokens) {
            let start = bound.at.start;
            let near = match self.subjects(&uncounted, start) {
                // "At least 1 and at most 9" is about one thing.
                near if near.is_empty() && !last.is_empty() && tokens[start - 1].is("and") => last,
                near => near,
            };
            let subjects;
            (subjects, last) = self.bounded(tokens, &bound, near);
            // A numbering keeps no promise that its sentence goes on to make.
            let is_numbering = has_any(&tokens[..=start], "numbered");
            let text = if is_numbering { &text_of(&tokens[bound.at.clone()]) } else { text };
            for (upper, limit) in [false, true].into_iter().zip(bound.ends) {
                let Some(limit) = limit.filter(|it| self.is_term(it)) else { continue };
                let limit = self.spellings.resolved(&limit);
                for subject in subjects.iter().filter(|it| !limit.parts().contains(it)) {
                    has_named |= !subject.names().into_iter().any(is_unnamed);
                    self.bounds_in_words.push((subject.clone(), upper, limit.clone(), text.into()));
                }
            }
        }
        // As in "the number of nodes in the tree is n".
        if let [.., is, _] = tokens
            && let [(_, name)] = named
            && is.is("is")
            && prose::words(tokens).contains("number of nodes")
        {
            let nodes = Term::Length("Node".into(), 0);
            self.add(Rule::Compare(Term::symbol(name), Op::Equal, nodes), text);
            return true;
        }
        has_named
    }

    /// What `bound` is a bound of, and the symbols in that. `near` are the symbols just before it.
    fn bounded(
        &mut self,
        tokens: &[Token],
        bound: &Bound,
        near: Vec<String>,
    ) -> (Vec<Term>, Vec<String>) {
        let (at, any_length) = (&bound.at, || Term::Length(String::new(), 0));
        let before = |words| has_any(&tokens[..at.start], words);
        let next = tokens.get(at.end).filter(|token| token.is_plain_word());
        let unit = |words| tokens[at.end..].iter().take(3).any(|token| token.is(words));
        let sums = prose::sums(&tokens[..at.start]).into_iter().filter_map(|sum| match sum {
            Some(term) => self.is_term(&term).then(|| self.spellings.resolved(&term)),
            None => Some(any_length()),
        });
        let sums: Vec<_> = sums.map(|term| Term::Sum(term.into())).collect();
        let is_numbering = has_any(&tokens[..=at.start], "numbered");
        let terms = match () {
            _ if !sums.is_empty() => sums,
            _ if tokens[at.start].is("≤") => Vec::new(),
            _ if unit("calls") => vec![Term::Length("calls".into(), 0)],
            _ if before("number") && before("nodes") => vec![Term::Length("Node".into(), 0)],
            _ if before("length") || unit("characters letters") => {
                vec![near.first().map_or_else(any_length, |name| Term::Length(name.clone(), 0))]
            }
            // Things that are numbered up to a size may be what any column names.
            _ if is_numbering => match &bound.ends {
                [Some(Term::Number(_)), Some(last)] if last.linear().is_some() => {
                    self.unnamed(true, true).map(Term::Symbol).into_iter().collect()
                }
                _ => Vec::new(),
            },
            _ if before("sum answer") || next.is_some_and(|it| !it.is("and inclusive in")) => {
                Vec::new()
            }
            _ => {
                let near =
                    if near.is_empty() { self.without_symbol(&tokens[..at.start]) } else { near };
                let terms = near.iter().map(|name| Term::symbol(name));
                let is_of_size = before("absolute");
                return (
                    terms.map(|it| if is_of_size { Term::Bars(it.into()) } else { it }).collect(),
                    near,
                );
            }
        };
        (terms, near)
    }

    /// The symbols for what these words tell of, where they have none. That must be a part of the
    /// input, and not what follows from it, as a product does.
    fn without_symbol(&mut self, words: &[Token]) -> Vec<String> {
        let has = |any| has_any(words, any);
        if has("coordinate coordinates") {
            let names = self.found.symbols.iter().map(|it| it.name.clone());
            return names.filter(|name| name.starts_with(['x', 'y', 'z', 'X', 'Y', 'Z'])).collect();
        }
        let describes = has("contains contain containing has consists follow follows given");
        let is_general = !describes && (has("values") || has("all") && has("numbers integers"));
        let is_repeated = is_general || has("each their numbers integers");
        let is_field = (describes || is_general) && !has("if product total difference");
        Vec::from_iter(is_field.then(|| self.unnamed(is_general, is_repeated)).flatten())
    }

    fn unnamed(&mut self, is_general: bool, is_repeated: bool) -> Option<String> {
        let name = format!("{UNNAMED}{}", self.found.symbols.len());
        let symbol = self.symbol(&name, true)?;
        (symbol.is_general, symbol.is_indexed) = (is_general, is_repeated);
        Some(name)
    }

    /// Takes a number with so many digits as a string of them.
    pub(super) fn long_number(&mut self, name: &str, digits: i128, text: &str) {
        let length = Term::Length(name.into(), 0);
        self.symbol(name, false).into_iter().for_each(|symbol| symbol.is_text = true);
        self.add(Rule::Compare(Term::int(1), Op::AtMost, length.clone()), text);
        self.add(Rule::Compare(length, Op::AtMost, Term::int(digits)), text);
        let letters = (b'0'..=b'9').fold(0, |all, digit| all | 1 << digit);
        self.add(Rule::Alphabet { symbols: vec![name.into()], letters }, text);
    }

    /// Such a string is at least 1. Any other bound of it becomes a promise, which no grammar keeps.
    pub(super) fn give_up_bounds_of_long_numbers(&mut self) {
        let found = &mut self.found;
        let long = found.facts.iter().filter_map(|fact| match &fact.rule {
            Rule::Claim { claim: Claim::Number, symbols, .. } => symbols.first().cloned(),
            _ => None,
        });
        let long: Vec<_> = long.map(Term::Symbol).collect();
        found.facts.retain(|fact| match &fact.rule {
            Rule::Compare(low, _, high) if long.contains(low) || long.contains(high) => {
                let is_kept = [0, 1].map(Term::int).contains(low);
                found.promises.extend((!is_kept).then(|| format!("As numbers, {}", fact.text)));
                false
            }
            _ => true,
        });
    }
}
