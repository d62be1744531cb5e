//! Gathers the symbols and facts of a statement's sentences.

mod bounds;

use std::ops::Range;

use super::formula::{self, Formula, Parser};
use super::prose::{ITEMS, LINES};
use super::sentence::{Kind, Section, Sentence, Token, text_of};
use super::symbols::Spellings;
use super::{Claim, Constraints, Counted, Fact, Rule, Symbol, Term, prose};
use crate::model::range::{Number, Op};

const MOST_SYMBOLS: usize = 60;
const MOST_FACTS: usize = 300;
/// A bound in words, or an ellipsis, is about a symbol that is at most this many tokens before it.
const NEAR: usize = 6;

type Formulas = Vec<(Range<usize>, Formula)>;

#[derive(Default)]
struct Reader {
    found: Constraints,
    spellings: Spellings,
    has_limits: bool,
    /// They count only where no formula gives that bound.
    bounds_in_words: Vec<(Term, bool, Term, String)>,
    /// The characters that the latest sentences quote, as a list may give each its own.
    quoted: u128,
    /// The number of the present sentence, and the symbol that counts the lines it tells of.
    sentence: usize,
    lines: Option<String>,
}

pub fn read(sentences: &[Sentence]) -> Constraints {
    let has = |section| sentences.iter().any(|sentence| sentence.section == section);
    let is_about_input = |sentence: &&Sentence| match sentence.section {
        Section::Input | Section::Limits => true,
        Section::Story => !has(Section::Input),
        Section::Output | Section::Other => false,
    };
    let mut about_input: Vec<_> =
        sentences.iter().filter(is_about_input).map(|it| (it, formula::find(&it.tokens))).collect();
    about_input.sort_by_key(|(sentence, _)| sentence.section);
    let mut reader = Reader { has_limits: has(Section::Limits), ..Reader::default() };
    for (sentence, formulas) in &mut about_input {
        // The story's formulas are the question's, where the constraints have their own section.
        let is_question = sentence.section == Section::Story && has(Section::Limits);
        formulas.retain(|(at, formula)| {
            matches!(formula, Formula::Name(_))
                || !(is_question || is_conditional(&sentence.tokens[..at.start]))
        });
        reader.note_spellings(&sentence.tokens, formulas);
    }
    about_input.iter().for_each(|(sentence, formulas)| reader.sentence(sentence, formulas));
    for (term, upper, limit, text) in std::mem::take(&mut reader.bounds_in_words) {
        if reader.found.limits(&term, upper).is_empty() {
            let (low, high) = if upper { (term, limit) } else { (limit, term) };
            reader.add(Rule::Compare(low, Op::AtMost, high), &text);
        }
    }
    reader.give_up_bounds_of_long_numbers();
    sentences.iter().for_each(|sentence| reader.mentions(sentence));
    let is_described =
        reader.found.symbols.iter().any(|it| it.is_described && !it.counts.is_empty());
    reader.found.is_whole = has(Section::Input) || has(Section::Limits) || is_described;
    reader.found
}

/// Whether an "if" is still open at the end of these tokens.
fn is_conditional(before: &[Token]) -> bool {
    before
        .iter()
        .rfind(|token| token.is("if when unless , ; ( :"))
        .is_some_and(Token::is_plain_word)
}

fn terms(formula: &Formula) -> Vec<&Term> {
    match formula {
        Formula::Chain(links) => links.iter().flat_map(|(low, _, high)| [low, high]).collect(),
        Formula::Tuples(left, right) => left.iter().chain(right).collect(),
        Formula::OneOf(members, _) => members.iter().collect(),
        Formula::Name(_) => Vec::new(),
    }
}

impl Reader {
    fn note_spellings(&mut self, tokens: &[Token], formulas: &Formulas) {
        for (at, formula) in formulas {
            let ahead = at.start..tokens.len().min(at.end + NEAR);
            let starts_list = tokens[ahead].iter().any(|token| token.is("…"));
            if let Formula::Name(spelling) = formula {
                self.spellings.note(spelling, false, starts_list);
                self.spellings.has_integer_i |=
                    spelling == "i" && at.start > 0 && tokens[at.start - 1].is("integer integers");
            }
            for spelling in terms(formula).into_iter().flat_map(Term::names) {
                self.spellings.note(spelling, true, starts_list);
            }
        }
    }

    fn add(&mut self, rule: Rule, text: &str) {
        let facts = &mut self.found.facts;
        let is_new = !matches!(rule, Rule::Compare(..)) || facts.iter().all(|it| it.rule != rule);
        if facts.len() < MOST_FACTS && is_new {
            facts.push(Fact { rule, text: text.into() });
        }
    }

    /// Declares it if it is new.
    fn symbol(&mut self, name: &str, is_described: bool) -> Option<&mut Symbol> {
        let symbols = &mut self.found.symbols;
        if symbols.len() < MOST_SYMBOLS && symbols.iter().all(|known| known.name != name) {
            let is_indexed = self.spellings.is_indexed(name);
            symbols.push(Symbol {
                name: name.into(),
                is_indexed,
                is_described,
                counted_by: self.lines.clone(),
                sentence: self.sentence,
                ..Symbol::default()
            });
        }
        symbols.iter_mut().find(|known| known.name == name)
    }

    /// A name that another line of the input bounds again is another symbol there.
    fn renew_symbols(&mut self, tokens: &[Token], formulas: &Formulas) {
        let is_named = |spelling: &str| {
            formulas.iter().any(|(_, it)| matches!(it, Formula::Name(name) if name == spelling))
        };
        let mut renewed = Vec::new();
        for (_, formula) in formulas.iter().filter(|_| !tokens.iter().any(|it| it.is("sum"))) {
            let Formula::Chain(links) = formula else { continue };
            for (low, _, high) in links.iter().filter(|it| matches!(it.1, Op::Less | Op::AtMost)) {
                let is_subject = high.number().is_some() || links.iter().any(|it| it.2 == *low);
                if let [spelling] = low.names()[..]
                    && is_subject
                    && is_named(spelling)
                    && !self.found.limits(&self.spellings.resolved(low), true).is_empty()
                    && !renewed.contains(&spelling)
                {
                    renewed.push(spelling);
                }
            }
        }
        renewed.into_iter().for_each(|spelling| self.spellings.renew(spelling));
    }

    fn sentence(&mut self, sentence: &Sentence, formulas: &Formulas) {
        let tokens = &sentence.tokens[..];
        (self.sentence, self.lines) = (self.sentence + 1, None);
        if sentence.section != Section::Limits {
            self.renew_symbols(tokens, formulas);
        }
        let (text, words) = (text_of(tokens), prose::words(tokens));
        let mut named = Vec::new();
        for (at, formula) in formulas {
            match formula {
                Formula::Name(spelling) => {
                    let is_described = sentence.section != Section::Limits;
                    let name = self.mention(spelling, tokens, at, is_described);
                    named.extend(name.map(|name| (at.end, name)));
                }
                _ => self.formula(formula, &text_of(&tokens[at.clone()]), at.len() == tokens.len()),
            }
        }
        for (term, are_lines) in prose::counts(tokens) {
            let term = self.spellings.resolved(&term);
            let Some((name, times, plus)) = term.linear() else { continue };
            let symbols = self.found.symbols.iter_mut().filter(|it| it.name == name);
            symbols.for_each(|it| it.counts.push(Counted { times, plus, are_lines }));
        }
        let has_formula = formulas.iter().any(|(_, it)| !matches!(it, Formula::Name(_)));
        let has_bounds = self.bounds(tokens, &named, &text);
        if let Some((at, values)) = prose::choices(tokens) {
            self.add(Rule::OneOf { symbols: self.subjects(&named, at), values }, &text);
        }
        let is_count = |name: &String| {
            self.found
                .symbols
                .iter()
                .any(|it| it.name == *name && (it.counts_items || it.counts_lines))
        };
        let mut symbols: Vec<_> = named.into_iter().map(|(_, name)| name).collect();
        symbols.retain(|name| !is_count(name));
        self.choices_and_letters(tokens, &symbols, &text);
        let claims = prose::claims(&words);
        for &(claim, holds) in &claims {
            self.add(Rule::Claim { claim, symbols: symbols.clone(), holds }, &text);
        }
        prose::decimals(&words).into_iter().for_each(|it| self.add(Rule::Decimals(it), &text));
        let is_listed = sentence.section == Section::Limits && !prose::is_about_types(&words);
        // Where the limits have a section, the story tells of the question.
        let rules_out =
            prose::rules_out(&words) && (sentence.section != Section::Story || !self.has_limits);
        let is_promise =
            !has_formula && !has_bounds && (prose::is_promise(&words) || is_listed || rules_out);
        let is_parity = claims.contains(&(Claim::Parity, true)) && rules_out;
        if is_promise || is_parity || prose::counts_kinds(&words) {
            self.found.promises.push(text);
        }
    }

    /// The symbol that a word outside the comparisons names, if it names one.
    fn mention(
        &mut self,
        spelling: &str,
        tokens: &[Token],
        at: &Range<usize>,
        is_described: bool,
    ) -> Option<String> {
        let before = |words| at.start > 0 && tokens[at.start - 1].is(words);
        let (first, next) = (&tokens[at.start], tokens.get(at.end));
        let is_article = first.is_plain_word()
            && first.is("a an")
            && next
                .is_some_and(|it| it.kind == Kind::Word && !it.is("and is") && it.text.len() > 1);
        let is_symbol = first.is_math
            || self.spellings.is_compared(spelling)
            || self
                .spellings
                .split(spelling)
                .1
                .is_some_and(|_| at.len() > 1 || spelling.len() <= 2)
            || (spelling.len() == 1 && before("string word character integer integers"));
        let is_position = ["i", "j"].contains(&spelling) && !self.spellings.is_compared(spelling);
        if !is_symbol || is_article || is_position || self.spellings.is_index(spelling) {
            return None;
        }
        if let (_, Some(last)) = self.spellings.split(spelling) {
            let count = self.spellings.name(last.trim_matches(|c: char| !c.is_alphabetic()));
            let known = self.found.symbols.iter_mut().filter(|known| known.name == count);
            known.for_each(|known| known.counts_items = true);
        }
        // As in "2(n - 1) lines".
        let counted = tokens[at.end..]
            .iter()
            .find(|it| it.kind == Kind::Word && !it.is("distinct positive following more"));
        let counts = |things| {
            counted.is_some_and(|it| it.is(things)) && !next.is_some_and(|it| it.is(", ( :"))
        };
        let name = self.spellings.name(spelling);
        let symbol = self.symbol(&name, is_described)?;
        symbol.counts_items |= (counts(ITEMS) || before("length")) && !symbol.is_indexed;
        symbol.is_text |= before("string strings word character letter");
        if counts(LINES) && !symbol.is_indexed {
            symbol.counts_lines = true;
            self.lines = Some(name.clone());
        }
        Some(name)
    }

    /// An equation in prose is seldom a promise, so it counts only if it `stands_alone`.
    fn formula(&mut self, formula: &Formula, text: &str, stands_alone: bool) {
        let all: Vec<_> = terms(formula).iter().map(|it| self.spellings.resolved(it)).collect();
        for name in all.iter().flat_map(Term::names) {
            self.symbol(name, false);
        }
        let names = |terms: &[Term]| terms.iter().flat_map(Term::names).map(String::from).collect();
        let claim =
            |claim, terms: &[Term]| Rule::Claim { claim, symbols: names(terms), holds: true };
        match formula {
            Formula::Chain(links) => {
                for ((_, op, _), pair) in links.iter().zip(all.chunks(2)) {
                    let (low, high) = (pair[0].clone(), pair[1].clone());
                    let is_of_items = low.names() == high.names()
                        && matches!(low.names()[..], [name] if self.spellings.is_indexed(name));
                    let is_range_of_index = (low == Term::Index || high == Term::Index)
                        && !pair
                            .iter()
                            .flat_map(Term::names)
                            .any(|it| self.spellings.is_indexed(it));
                    // A second constant above a symbol is a subtask's.
                    let is_again = high.number().is_some()
                        && *op != Op::Unequal
                        && self.found.limits(&low, true).iter().any(|it| it.0.number().is_some());
                    let claims: &[_] = match op {
                        _ if is_range_of_index || is_again => &[],
                        Op::Less if is_of_items => &[Claim::Sorted, Claim::Distinct],
                        Op::AtMost if is_of_items => &[Claim::Sorted],
                        Op::Unequal if is_of_items => &[Claim::Distinct],
                        Op::Equal if is_of_items => &[Claim::Symmetric],
                        Op::Equal if !stands_alone => &[],
                        _ if let (Term::Symbol(name), Some(digits)) = (&low, high.digits()) => {
                            self.long_number(name, digits, text);
                            &[Claim::Number]
                        }
                        _ => {
                            self.add(Rule::Compare(low, *op, high), text);
                            &[]
                        }
                    };
                    claims.iter().for_each(|&one| self.add(claim(one, &pair[..1]), text));
                }
            }
            Formula::Tuples(..) => {
                let (left, right) = all.split_at(all.len() / 2);
                let gap =
                    |(a, b): (&Term, &Term)| Term::Bars(a.clone().with(Op::Sub, b.clone()).into());
                match left.iter().zip(right).map(gap).reduce(|all, gap| all.with(Op::Add, gap)) {
                    Some(gaps) if left != right => {
                        self.add(Rule::Compare(gaps, Op::Unequal, Term::int(0)), text)
                    }
                    _ => self.add(claim(Claim::Distinct, left), text),
                }
            }
            Formula::OneOf(_, values) => {
                self.add(Rule::OneOf { symbols: names(&all), values: values.clone() }, text)
            }
            Formula::Name(_) => {}
        }
    }

    fn choices_and_letters(&mut self, tokens: &[Token], symbols: &[String], text: &str) {
        let quoted = tokens.iter().filter(|it| it.kind == Kind::Quoted && !it.text.contains(' '));
        let values: Vec<_> = quoted.map(|token| token.text.clone()).collect();
        if values.iter().filter(|value| value.len() > 1).count() > 1 {
            self.add(Rule::OneOf { symbols: Vec::new(), values }, text);
        }
        let letters = prose::alphabet(tokens);
        self.quoted = if letters.count_ones() == 1 { self.quoted | letters } else { 0 };
        for letters in [letters, self.quoted].into_iter().filter(|it| it.count_ones() > 1) {
            self.add(Rule::Alphabet { symbols: symbols.into(), letters }, text);
        }
    }

    /// What any section may tell.
    fn mentions(&mut self, Sentence { section, tokens }: &Sentence) {
        let (found, words) = (&mut self.found, prose::words(tokens));
        found.several_answers |= prose::allows_several_answers(&words);
        if *section < Section::Output {
            let claims = prose::claims(&words);
            found.mentions_order |=
                claims.contains(&(Claim::Sorted, true)) || prose::mentions_order(&words);
            found.mentions_distinctness |=
                claims.contains(&(Claim::Distinct, true)) || words.contains("different");
        } else if *section == Section::Output && prose::promises_an_answer(&words) {
            found.promises.push(text_of(tokens));
        }
        let quoted = tokens.iter().filter(|token| token.kind == Kind::Quoted);
        found.words.extend(quoted.map(|token| token.text.clone()));
        if *section == Section::Other || tokens.iter().any(Token::is_comparison) {
            return;
        }
        let mut parser = Parser::new(tokens, 0);
        while let Some(token) = parser.peek() {
            match (token.kind == Kind::Number).then(|| parser.term()).flatten() {
                Some(Term::Number(Number::Int(number))) => found.constants.push(number),
                Some(_) => {}
                None => parser.at += 1,
            }
        }
    }
}
