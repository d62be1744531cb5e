//! The grammars that one layout leaves open, from the narrowest on.

use std::sync::Arc;

use super::Unexplained;
use super::outline::Outline;
use super::prior::{self, DOUBTFUL, STATED};
use super::property::{Effect, Flag, Limit, Property, Widening, WideningKind, ids};
use super::survey::Survey;
use super::write;
use crate::constraints::{Fact, Rule, Term, is_unnamed};
use crate::grammar::Grammar;
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::syntax::Form;

/// The grammars are tried on the smallest inputs, up to this many bytes.
const CHECKED_BYTES: usize = 2 << 20;
/// A search has no time for more widenings of single patterns.
const MOST_PATTERNS: usize = 10;

#[derive(Clone)]
pub struct GrammarRange {
    outline: Arc<Outline>,
    properties: Vec<Property>,
    /// Effects that keep a rule which no grammar can state. They need not admit the samples.
    stand_ins: Vec<Effect>,
    widenings: Vec<Widening>,
    narrowest: Grammar,
    /// The statement bounds every size, and no pattern keeps the grammar from reaching them.
    pub are_sizes_stated: bool,
    /// It bounds every other number too.
    pub are_bounds_stated: bool,
    /// What the statement promises of the input, and the narrowest grammar does not keep.
    pub unmet: Vec<String>,
    /// Its formulas that fit no field, or that the inputs break.
    pub unused: Vec<String>,
    /// The statement has a whole section on the input, and not just some bounds.
    is_described: bool,
}

fn compose<'a>(
    outline: &Outline,
    effects: impl Iterator<Item = &'a Effect>,
) -> Result<Grammar, Fault> {
    let calls: Vec<_> = outline.calls.iter().map(|call| call.callable()).collect();
    Grammar::of_blocks(&write::blocks(outline, &effects.collect::<Vec<_>>()), &calls)
}

fn is_distinct(property: &Property) -> bool {
    property.effects.iter().any(|effect| match effect {
        Effect::Flag(_, flag) => *flag == Flag::Distinct,
        Effect::Rule(_, rule) => matches!(&rule.form, Form::Call(name, _) if name == "distinct"),
        _ => false,
    })
}

/// Holds a grammar against the inputs, each of which has its position among those given.
struct Trial<'a> {
    outline: &'a Outline,
    inputs: Vec<(usize, &'a [u8])>,
}

impl Trial<'_> {
    fn grammar(&self, properties: &[Property]) -> Result<Grammar, Unexplained> {
        let miss = |input, line, fault: Fault| Unexplained { input, line, reason: fault.message };
        let effects = properties.iter().flat_map(|property| &property.effects);
        let grammar = compose(self.outline, effects).map_err(|fault| miss(0, 1, fault))?;
        for &(at, input) in &self.inputs {
            grammar.validate(input).map_err(|fault| miss(at, fault.line, fault))?;
        }
        grammar.draws_easily().map_err(|fault| miss(0, 1, fault)).map(|()| grammar)
    }

    /// Adds to `kept` as many of `wanted` as a grammar can say and draw together, the first ones first.
    fn keep(&self, kept: &mut Vec<Property>, wanted: &[Property], lost: &mut Vec<Property>) {
        let before = kept.len();
        kept.extend_from_slice(wanted);
        if wanted.is_empty() || self.grammar(kept).is_ok() {
            return;
        }
        kept.truncate(before);
        match wanted {
            [only] => lost.push(only.clone()),
            _ => <[_; 2]>::from(wanted.split_at(wanted.len() / 2))
                .iter()
                .for_each(|half| self.keep(kept, half, lost)),
        }
    }
}

impl GrammarRange {
    pub(super) fn new(survey: Survey, inputs: &[&[u8]]) -> Result<Self, Unexplained> {
        let mut inputs: Vec<_> = inputs.iter().copied().enumerate().collect();
        inputs.sort_by_key(|(_, input)| input.len());
        let mut room = CHECKED_BYTES;
        inputs.retain(|(_, input)| room.checked_sub(input.len()).map(|left| room = left).is_some());
        let (are_sizes_stated, are_bounds_stated) =
            (survey.are_sizes_stated(), survey.are_bounds_stated());
        let Survey {
            outline,
            mut properties,
            widenings,
            mut used,
            broken,
            constraints,
            pairing,
            stand_ins,
            ..
        } = survey;
        let (trial, mut lost) = (Trial { outline: &outline, inputs }, Vec::new());
        let narrowest = trial.grammar(&properties).or_else(|_| {
            // Bounds come first, as all else is drawn within them.
            let is_bound = |it: &Property| {
                matches!(
                    it.effects[..],
                    [Effect::Bound(_, _, Limit::Constant(_)) | Effect::Letters(..)]
                )
            };
            properties
                .sort_by(|a, b| is_bound(b).cmp(&is_bound(a)).then(b.score.total_cmp(&a.score)));
            let wanted = std::mem::take(&mut properties);
            trial.keep(&mut properties, &wanted, &mut lost);
            trial.grammar(&properties)
        })?;
        let lost: Vec<_> = lost.into_iter().filter_map(|property| property.source).collect();
        used.retain(|text| !broken.contains(text));
        let mut unmet: Vec<_> = constraints
            .promises
            .iter()
            .filter(|it| !used.contains(*it))
            .cloned()
            .chain(lost)
            .collect();
        let mut unused = Vec::new();
        for Fact { rule, text } in constraints.facts.iter().filter(|it| !used.contains(&it.text)) {
            let Rule::Compare(low, op, high) = rule else { continue };
            let names = [low.names(), high.names()].concat();
            unused.extend((!names.iter().any(|it| is_unnamed(it))).then(|| text.clone()));
            // It narrows a field, by way of something that is no field.
            let has_field =
                |term: &Term| term.parts().iter().any(|it| !pairing.columns(it).is_empty());
            let narrows = has_field(low) || (*op == Op::Unequal && has_field(high));
            unmet.extend((narrows && !broken.contains(text)).then(|| text.clone()));
        }
        unmet.dedup();
        unused.dedup();
        let mut range = Self {
            outline: outline.into(),
            properties,
            stand_ins: stand_ins.concat(),
            widenings,
            narrowest,
            are_sizes_stated,
            are_bounds_stated,
            unmet,
            unused,
            is_described: constraints.is_whole,
        };
        match range
            .grammar(|_| true)
            .filter(|it| range.stand_ins.is_empty() || it.draws_easily().is_ok())
        {
            Some(narrowest) => range.narrowest = narrowest,
            None => range.stand_ins.clear(),
        }
        range.offer_chance();
        range.are_sizes_stated &= range.stand_ins.is_empty();
        if range.are_sizes_stated {
            range.reach_stated_size();
        }
        Ok(range)
    }

    /// Values cannot all differ where the statement allows more items than values.
    fn reach_stated_size(&mut self) {
        let largest = |grammar: Option<Grammar>| grammar?.largest_size();
        let is_fixed = |it: &Property| it.score == STATED || it.dropped_by.is_empty();
        let stated = largest(self.grammar(is_fixed));
        // A rule such as "an edge joins two vertices" may take a little off a size.
        let is_short = |grammar| largest(grammar).map(|most| most.saturating_mul(2)) < stated;
        if !is_short(self.without(self.ids_for_scaling())) {
            return;
        }
        let open = self.properties.iter().filter(|it| is_distinct(it) && it.score < 0.0);
        let refuted =
            open.filter(|own| is_short(self.grammar(|it| is_fixed(it) || std::ptr::eq(it, *own))));
        for id in refuted.map(|it| it.dropped_by[0].clone()).collect::<Vec<_>>() {
            self.confirm(&id);
        }
        self.are_sizes_stated = !is_short(self.without(self.ids_for_scaling()));
    }

    fn offer_chance(&mut self) {
        let is_weak = |id: &String| {
            self.widenings
                .iter()
                .any(|it| it.id == *id && it.kind == WideningKind::Pattern && it.doubt < 0.0)
        };
        for property in self
            .properties
            .iter_mut()
            .filter(|it| it.score < 0.0 && it.dropped_by.first().is_some_and(is_weak))
        {
            property.dropped_by.push(ids::CHANCE.into());
        }
        self.widenings.push(Widening {
            id: ids::CHANCE.into(),
            assumes: "the patterns that the samples show only weakly are chance".into(),
            kind: WideningKind::Pattern,
            doubt: DOUBTFUL / 2.0,
        });
        self.widenings.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    }

    fn grammar(&self, keeps: impl Fn(&Property) -> bool) -> Option<Grammar> {
        let own = self.properties.iter().filter(|it| keeps(it)).flat_map(|it| &it.effects);
        compose(&self.outline, self.stand_ins.iter().chain(own)).ok()
    }

    fn without(&self, ids: &[&str]) -> Option<Grammar> {
        self.grammar(|property| !ids.iter().any(|id| property.is_dropped_by(id)))
    }

    /// It keeps all that is stated, and every pattern that all the inputs share.
    pub fn narrowest(&self) -> Grammar {
        self.narrowest.clone()
    }

    /// Whether a statement that was understood whole would have promised it, and the inputs show it
    /// only weakly.
    fn is_unpromised(&self, property: &Property) -> bool {
        self.is_described
            && self.unmet.is_empty()
            && property.would_be_stated
            && property.score < 0.0
    }

    /// The narrowest, without the order and the distinctness that the statement does not promise.
    pub fn described(&self) -> Grammar {
        let grammar = self.grammar(|it| !self.is_unpromised(it));
        grammar.filter(|it| it.draws_easily().is_ok()).unwrap_or_else(|| self.narrowest())
    }

    /// It keeps what is likelier than not, and admits every input.
    pub fn likeliest(&self) -> Grammar {
        let likely = self.properties.iter().filter(|it| it.score >= 0.0).flat_map(|it| &it.effects);
        let grammar = compose(&self.outline, likely).ok().filter(|it| it.draws_easily().is_ok());
        grammar.unwrap_or_else(|| self.narrowest())
    }

    fn ids_for_scaling(&self) -> &'static [&'static str] {
        let all =
            &[ids::MODEST_SIZES, ids::SIZES, ids::SMALL_SIZES, ids::MODEST_VALUES, ids::VALUES];
        &all[..if self.properties.iter().any(is_distinct) { 5 } else { 3 }]
    }

    /// The described one with the usual largest sizes, and with values enough for as many to differ.
    pub fn scalable(&self) -> Grammar {
        let ids = self.ids_for_scaling();
        let keeps =
            |it: &Property| !self.is_unpromised(it) && !ids.iter().any(|id| it.is_dropped_by(id));
        self.grammar(keeps).unwrap_or_else(|| self.narrowest())
    }

    /// One whose counts vary freely, so that a program shows whether it reads this layout.
    pub fn with_other_counts(&self) -> Grammar {
        let related = |property: &Property| match property.effects[..] {
            [Effect::Bound(id, upper, Limit::Column(other, 0))] if property.score < STATED => {
                Some((id, upper, other))
            }
            _ => None,
        };
        // Where two numbers are always equal, the samples cannot tell which is the count.
        let all: Vec<_> = self.properties.iter().filter_map(related).collect();
        let keeps = |property: &Property| {
            let is_equality = related(property)
                .is_some_and(|(id, upper, other)| all.contains(&(id, !upper, other)));
            !is_equality
                && ![ids::MODEST_SIZES, ids::CHANCE].iter().any(|id| property.is_dropped_by(id))
        };
        self.grammar(keeps).unwrap_or_else(|| self.narrowest())
    }

    /// Those worth a search, from the likeliest on, each with its grammar. The last ones join sizes and values.
    pub fn widenings(&self) -> Vec<(Widening, Grammar)> {
        let joined =
            [[ids::MODEST_SIZES, ids::MODEST_VALUES], [ids::SIZES, ids::VALUES]].map(|pair| {
                let [sizes, values] = pair.map(|id| self.widenings.iter().find(|it| it.id == id));
                let assumes = format!("{}, and {}", sizes?.assumes, values?.assumes);
                Some(Widening { id: pair.join(","), assumes, ..values?.clone() })
            });
        let (mut found, mut patterns) = (Vec::<(Widening, Grammar)>::new(), 0);
        for widening in
            self.widenings.iter().chain(joined.iter().flatten()).filter(|it| it.doubt < prior::SURE)
        {
            let is_single = widening.kind == WideningKind::Pattern && widening.id != ids::CHANCE;
            let is_new = |grammar: &Grammar| {
                let mut known = found.iter().map(|(_, it)| it).chain([&self.narrowest]);
                known.all(|known| known.text() != grammar.text()) && grammar.draws_easily().is_ok()
            };
            if is_single && patterns == MOST_PATTERNS {
                continue;
            }
            if let Some(grammar) =
                self.without(&widening.id.split(',').collect::<Vec<_>>()).filter(is_new)
            {
                patterns += usize::from(is_single);
                found.push((widening.clone(), grammar));
            }
        }
        found
    }

    /// Whether it has that widening, worth a search or not.
    pub fn offers(&self, id: &str) -> bool {
        self.widenings.iter().any(|widening| widening.id == id)
    }

    /// Takes a widening as true.
    pub fn confirm(&mut self, id: &str) {
        if let Some(grammar) = self.without(&[id]).filter(|_| self.offers(id)) {
            self.narrowest = grammar;
            self.properties.retain(|property| !property.is_dropped_by(id));
            self.widenings.retain(|widening| widening.id != id);
        }
    }

    /// Takes a widening as false, so that no other drops what it would have.
    pub fn deny(&mut self, id: &str) {
        for property in &mut self.properties {
            if property.dropped_by.first().is_some_and(|own| own == id) {
                (property.score, property.dropped_by) = (prior::SURE, Vec::new());
            }
        }
        self.widenings.retain(|widening| widening.id != id);
    }
}
