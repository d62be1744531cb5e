//! Lists every property that the inputs share or the statement gives, each with its score.

use std::collections::HashSet;

use super::bounds::Relation;
use super::extent::Extent;
use super::outline::Outline;
use super::pairing::Pairing;
use super::prior::{self, Bits, Pattern, Topic};
use super::property::{Effect, Limit, Property, Widening, WideningKind};
use super::tables::{Column, ColumnId, Tables, Values};
use crate::constraints::{Claim, Constraints, Rule};

pub struct Survey<'a> {
    pub tables: &'a Tables<'a>,
    pub pairing: &'a Pairing,
    pub constraints: &'a Constraints,
    /// The inputs are a problem's whole set of tests, so they reach its limits.
    pub is_complete: bool,
    /// These three have an entry for each column.
    pub extents: Vec<Extent>,
    pub stated: Vec<[Vec<Limit>; 2]>,
    pub upper_bounds: Vec<Option<Relation>>,
    pub outline: Outline,
    pub properties: Vec<Property>,
    pub widenings: Vec<Widening>,
    /// Effects that keep a rule which no grammar can state, at the price of refusing some inputs.
    pub stand_ins: Vec<Vec<Effect>>,
    /// The formulas and sentences that some property keeps.
    pub used: HashSet<String>,
    /// Those that the inputs break, so that they were misread.
    pub broken: Vec<String>,
    /// The ids of the widenings that the statement allows.
    allowed: Vec<String>,
}

fn extent(column: &Column) -> Extent {
    match &column.values {
        Values::Reals { stored, is_cut: true, .. } => {
            Extent::of(stored.iter().flat_map(|&stored| [stored, stored + stored.signum()]))
        }
        Values::Words(all) => Extent::of(all.iter().map(|word| word.len() as i64)),
        _ => Extent::of(column.numbers().iter().copied()),
    }
}

/// It counts the columns from 1, so it is the same whatever names a statement gives them.
pub fn id_of(pattern: Pattern, columns: &[ColumnId]) -> String {
    columns.iter().fold(pattern.id.into(), |id, column| format!("{id}-{}", column + 1))
}

impl<'a> Survey<'a> {
    pub fn new(
        tables: &'a Tables<'a>,
        outline: Outline,
        pairing: &'a Pairing,
        constraints: &'a Constraints,
        is_complete: bool,
    ) -> Self {
        let mut survey = Self {
            tables,
            pairing,
            constraints,
            is_complete,
            extents: tables.columns.iter().map(extent).collect(),
            stated: vec![Default::default(); tables.columns.len()],
            upper_bounds: Vec::new(),
            outline,
            properties: Vec::new(),
            widenings: Vec::new(),
            stand_ins: Vec::new(),
            used: HashSet::new(),
            broken: Vec::new(),
            allowed: Vec::new(),
        };
        let columns = 0..tables.columns.len();
        survey.upper_bounds = columns.clone().map(|id| survey.best_relation(id, true)).collect();
        survey.add_stated();
        for id in columns.clone() {
            survey.add_bounds(id);
            survey.add_words(id);
            survey.add_number_patterns(id);
        }
        for table in 1..tables.tables.len() {
            survey.add_series(table);
            survey.add_graph(table);
            survey.add_totals(table);
        }
        columns.for_each(|id| _ = survey.bound_subset(id));
        let allowed = std::mem::take(&mut survey.allowed);
        survey.properties.retain(|it| !allowed.iter().any(|id| it.is_dropped_by(id)));
        survey
    }

    pub fn add(&mut self, effect: Effect, score: Bits, dropped_by: &[&str]) {
        let dropped_by = dropped_by.iter().map(|&id| id.into()).collect();
        self.properties.push(Property {
            effects: vec![effect],
            score,
            dropped_by,
            source: None,
            would_be_stated: false,
        });
    }

    pub fn state(&mut self, effect: Effect, source: &str) {
        self.used.insert(source.into());
        self.properties.push(Property {
            effects: vec![effect],
            score: prior::STATED,
            dropped_by: Vec::new(),
            source: Some(source.into()),
            would_be_stated: false,
        });
    }

    /// Offers a widening, unless one has that id.
    pub fn offer(&mut self, id: &str, kind: WideningKind, doubt: Bits, assumes: String) {
        if self.widenings.iter().all(|known| known.id != id) {
            self.widenings.push(Widening { id: id.into(), assumes, kind, doubt });
        }
    }

    /// The columns of lists, rows and words that these names have.
    pub fn columns_named(&self, names: &[String]) -> Vec<ColumnId> {
        let all = self.pairing.values.iter().filter(|(name, _)| names.contains(name));
        all.map(|(_, id)| *id).collect()
    }

    /// Whether the statement says that `claim` holds of `columns`, and whether it names them.
    pub fn claimed(&mut self, claim: Claim, columns: &[ColumnId]) -> Option<(bool, bool)> {
        let table = self.tables.columns[*columns.first()?].table;
        let is_whole_row =
            self.tables.tables[table].only_line().is_none_or(|all| all.len() == columns.len());
        let found = self.constraints.facts.iter().find_map(|fact| {
            let Rule::Claim { claim: stated, symbols, holds } = &fact.rule else { return None };
            let mut named = self.columns_named(symbols);
            named.retain(|&id| {
                self.tables.columns[id].table != 0 || self.tables.columns[id].words().is_some()
            });
            let is_named = match claim {
                _ if *stated != claim => return None,
                Claim::Distinct if named.is_empty() => is_whole_row.then_some(false)?,
                Claim::Distinct => {
                    named.retain(|&id| self.tables.columns[id].table == table);
                    let is_same = columns.iter().all(|id| named.contains(id))
                        && named.iter().all(|id| columns.contains(id));
                    is_same.then_some(true)?
                }
                Claim::Sorted | Claim::Permutation if !named.is_empty() => {
                    named.contains(&columns[0]).then_some(true)?
                }
                Claim::Number => named.contains(&columns[0]).then_some(true)?,
                Claim::Tree
                | Claim::Connected
                | Claim::NoLoops
                | Claim::NoRepeatedEdges
                | Claim::Acyclic => true,
                _ => false,
            };
            Some((&fact.text, *holds, is_named))
        });
        let (text, holds, is_named) = found?;
        self.used.insert(text.clone());
        Some((holds, is_named))
    }

    /// Adds a pattern that all the inputs have, on this `evidence`. `assumes` says that it does not hold.
    pub fn pattern(
        &mut self,
        pattern: Pattern,
        columns: &[ColumnId],
        evidence: Bits,
        assumes: String,
        effects: Vec<Effect>,
    ) -> Option<&mut Property> {
        self.pattern_as(id_of(pattern, columns), pattern, columns, evidence, assumes, effects)
    }

    /// As [`Self::pattern`], where the columns may have several of one kind.
    pub fn pattern_as(
        &mut self,
        id: String,
        pattern: Pattern,
        columns: &[ColumnId],
        evidence: Bits,
        assumes: String,
        effects: Vec<Effect>,
    ) -> Option<&mut Property> {
        let is_name = |&id: &ColumnId| self.tables.columns[id].among.is_some();
        if matches!(pattern.topic, Topic::Listing | Topic::Comparison)
            && columns.iter().any(is_name)
        {
            return None;
        }
        let claimed = pattern.claim.and_then(|claim| self.claimed(claim, columns));
        let evidence = match claimed {
            Some((false, _)) => {
                self.allowed.push(id);
                return None;
            }
            Some((true, true)) => prior::STATED,
            Some((true, false)) => evidence + pattern.cost.max(0.0),
            None => evidence,
        };
        if !pattern.is_usual && evidence < pattern.cost / 2.0 {
            return None;
        }
        let is_unpromised = self.constraints.is_whole
            && pattern.topic == Topic::Structure
            && pattern.claim.is_some()
            && claimed.is_none();
        let score = evidence - pattern.cost - if is_unpromised { prior::UNPROMISED } else { 0.0 };
        self.offer(&id, WideningKind::Pattern, score, assumes);
        let is_described =
            |&id: &ColumnId| self.is_stated(id, true) || self.tables.columns[id].words().is_some();
        // Any sentence on the topic may be about this column, though it does not name it.
        let is_unmentioned = match pattern.topic {
            Topic::Listing => !self.constraints.mentions_order,
            Topic::Repeats => !self.constraints.mentions_distinctness,
            Topic::Comparison | Topic::Structure => false,
        };
        let would_be_stated = is_unmentioned && columns.iter().all(is_described);
        self.properties.push(Property {
            effects,
            score,
            dropped_by: vec![id],
            source: None,
            would_be_stated,
        });
        self.properties.last_mut()
    }
}

/// Says which weaker patterns one implies, so that it goes when they do.
pub fn implies(property: Option<&mut Property>, weaker: impl IntoIterator<Item = String>) {
    if let Some(property) = property.filter(|property| property.score < prior::STATED) {
        property.dropped_by.extend(weaker);
    }
}
