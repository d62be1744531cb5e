//! The patterns of words: choices, alphabets, brackets and letters that mark something.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::Count;
use super::letters::{self, CLASSES, LOWERCASE, UPPERCASE};
use super::outline::Kind;
use super::prior::{self, Bits, DOUBTFUL, NAT};
use super::property::{Effect, Flag, Limit, WideningKind};
use super::survey::{Survey, id_of};
use super::tables::ColumnId;
use crate::constraints::{Claim, Rule};
use crate::model::range::{Number, Op};
use crate::model::shapes::{BRACKETS, OpenBrackets};
use crate::model::syntax::Syntax;

const MOST_CHOICES: usize = 12;
const LONGEST_CHOICE: usize = 20;
/// Among more letters than this, none marks anything.
const MOST_MARKS: u32 = 8;

fn text(word: &[u8]) -> String {
    String::from_utf8_lossy(word).into()
}

impl Survey<'_> {
    /// The few words that a column has, if many of them come up again.
    pub fn choices(&self, id: ColumnId) -> Option<Vec<String>> {
        let column = &self.tables.columns[id];
        let words = column.words().filter(|all| column.length.is_none() && !all.is_empty())?;
        self.tables.columns.iter().all(|other| other.among != Some(id)).then_some(())?;
        let mut choices = BTreeSet::new();
        for word in words {
            choices.insert(&**word);
            let is_plain = (1..=LONGEST_CHOICE).contains(&word.len()) && !word.contains(&b' ');
            (is_plain && choices.len() <= MOST_CHOICES).then_some(())?;
        }
        // A function's examples often ask about one string twice.
        let may_be_keyword = column.table != 0 || !self.outline.is_for_function();
        (may_be_keyword && words.len() * 2 >= choices.len() * 3)
            .then(|| choices.into_iter().map(text).collect())
    }

    pub fn add_words(&mut self, id: ColumnId) {
        let column = &self.tables.columns[id];
        let Some(words) = column.words() else { return };
        let seen = words.iter().fold(0, |all, word| all | letters::of(word));
        let seen = if seen == 0 { LOWERCASE } else { seen };
        let name = self.outline.columns[id].name.clone();
        let has_alphabet = self.add_alphabet(id, seen, words.iter().map(|word| word.len()).sum());
        if let Some(choices) =
            self.choices(id).filter(|_| !self.is_stated(id, true) && !has_alphabet)
        {
            let evidence = words.len() as Bits / choices.len() as Bits;
            let is_single = self.extents[id].high == 1;
            let effect = Effect::Choices(id, choices);
            match is_single {
                true => self.add(
                    effect,
                    evidence - prior::CHOICES.cost,
                    &[&format!("letters-{}", id + 1)],
                ),
                false => drop(self.pattern(
                    prior::CHOICES,
                    &[id],
                    evidence,
                    format!("{name} may be any word"),
                    vec![effect],
                )),
            }
        }
        self.add_names_from(id);
        self.add_unequal_words(id);
        self.add_spacing(id, seen);
        if self.claimed(Claim::Number, &[id]).is_some() {
            return self
                .state(Effect::Flag(id, Flag::NoLeadingZero), "A number has no leading zeros");
        }
        if self.extents[id].high < 2 || column.is_truth || self.choices(id).is_some() {
            return;
        }
        let is_grid = self.tables.tables[column.table].is_grid;
        let pairs = BRACKETS.iter().map(|pair| letters::of(pair.as_bytes()));
        if !is_grid && pairs.filter(|pair| pair & seen != 0).sum::<u128>() == seen {
            if words.iter().all(|word| OpenBrackets::mismatch(word).is_none()) {
                let (evidence, assumes) =
                    (2.0 * words.len() as Bits, format!("{name} need not be balanced"));
                self.pattern(
                    prior::BALANCED,
                    &[id],
                    evidence,
                    assumes,
                    vec![Effect::Flag(id, Flag::Balanced)],
                );
            }
        } else if !is_grid
            && words.iter().all(|word| letters::of(word).count_ones() as usize == word.len())
        {
            let pairs: usize =
                words.iter().map(|word| word.len() * word.len().saturating_sub(1) / 2).sum();
            let evidence = pairs as f64 * NAT / f64::from(seen.count_ones());
            let pattern = prior::Pattern { id: "repeat-letter", claim: None, ..prior::DISTINCT };
            self.pattern(
                pattern,
                &[id],
                evidence,
                format!("a letter of {name} may repeat"),
                vec![Effect::Flag(id, Flag::DistinctLetters)],
            );
        } else if is_grid {
            self.add_letter_counts(id, seen, self.tables.runs(column.table).collect());
        } else if column.table == 0 || self.tables.tables[column.table].parts.len() > 1 {
            self.add_letter_counts(id, seen, (0..words.len()).map(|row| row..row + 1).collect());
        }
    }

    /// It says whether the statement gives the alphabet. `total` counts all the letters of the column.
    fn add_alphabet(&mut self, id: ColumnId, seen: u128, total: usize) -> bool {
        let is_unseen = self.extents[id].high == 0;
        let stated = self.constraints.facts.iter().filter_map(|fact| {
            let Rule::Alphabet { symbols, letters } = &fact.rule else { return None };
            let named = self.columns_named(symbols);
            let is_named = named.contains(&id);
            let is_anothers = named.iter().any(|&it| self.tables.columns[it].words().is_some());
            // Spaces and signs are often told of in words.
            let needed = if is_unseen {
                0
            } else if is_named {
                seen & CLASSES.iter().sum::<u128>()
            } else {
                seen
            };
            (needed & !letters == 0 && (is_named || !is_anothers)).then_some((
                !is_named,
                letters & (letters::VISIBLE | seen),
                &fact.text,
            ))
        });
        let stated =
            stated.min_by_key(|(is_unnamed, letters, _)| (*is_unnamed, letters.count_ones()));
        let is_keyword =
            self.choices(id).is_some() && self.extents[id].high > 1 && !self.is_stated(id, true);
        let classes = || CLASSES.into_iter().filter(|class| class & seen != 0);
        let widest = match stated {
            Some((_, letters, _)) if is_unseen => letters,
            Some((_, letters, _)) => letters | seen,
            None => seen | classes().sum::<u128>(),
        };
        if let Kind::Word { letters, .. } = &mut self.outline.columns[id].kind {
            *letters = widest;
        }
        if let Some((is_unnamed, _, text)) = stated {
            self.used.insert(text.clone());
            return !(is_unnamed && is_keyword);
        }
        // Few letters, of many kinds, would not have shown the whole class.
        let is_hidden = |class: &u128| {
            let (own, size) = (class & seen, class.count_ones() as usize);
            let is_start = (own + (1 << class.trailing_zeros())).is_power_of_two();
            !is_start && own.count_ones() as usize * 3 >= size && total < 10 * size
        };
        let likeliest = seen | classes().filter(is_hidden).sum::<u128>();
        let own = format!("letters-{}", id + 1);
        let dropped_by: &[&str] = if self.is_complete { &[] } else { &[&own] };
        self.add(
            Effect::Letters(id, seen),
            if seen == likeliest { 0.0 } else { DOUBTFUL },
            dropped_by,
        );
        self.add(Effect::Letters(id, likeliest), 0.0, dropped_by);
        // Capitals and digits more often stand for something.
        let doubt = if seen & !LOWERCASE == 0 || seen != likeliest {
            DOUBTFUL
        } else {
            prior::SURE + DOUBTFUL
        };
        let assumes = format!(
            "{} may have any of {}",
            self.outline.columns[id].name,
            letters::spelled(widest)
        );
        self.offer(&own, WideningKind::Values, doubt, assumes);
        false
    }

    /// That a string is never the one before it, as a start and a goal may not be.
    fn add_unequal_words(&mut self, id: ColumnId) -> Option<()> {
        let before = id.checked_sub(1)?;
        let [first, second] = [before, id].map(|id| &self.tables.columns[id]);
        let is_pair =
            first.table == second.table && first.length.is_some() && first.length == second.length;
        let differ = first.words()?.iter().zip(second.words()?).all(|(a, b)| a != b);
        (is_pair && differ && !self.is_complete).then_some(())?;
        let [a, b] = [before, id].map(|id| self.outline.value(id));
        let assumes = format!("{} may equal {}", b.text, a.text);
        let rule = Effect::Rule(vec![before, id], a.with(Op::Unequal, b));
        self.pattern(prior::UNEQUAL_WORDS, &[before, id], 0.0, assumes, vec![rule]).map(drop)
    }

    /// A line of text has no space at either end, which no reader would keep.
    fn add_spacing(&mut self, id: ColumnId, seen: u128) {
        if seen & letters::of(b" ") != 0 && !self.outline.is_for_function() {
            self.add(Effect::Flag(id, Flag::Trimmed), prior::STATED, &[]);
        }
    }

    /// Where each word is one that a later column of its input lists, as a person's name may be.
    /// No rule can say that, so the narrowest grammar has the longest list of the samples.
    fn add_names_from(&mut self, id: ColumnId) -> Option<()> {
        let tables = self.tables;
        let own = tables.columns[id]
            .words()
            .filter(|all| !all.is_empty() && !self.is_complete && self.extents[id].high > 1)?;
        let of_input =
            |column: ColumnId, input| tables.rows_under(tables.columns[column].table, 0, input);
        let (list, size, names) = (0..tables.columns.len()).find_map(|list| {
            let (all, table) =
                (tables.columns[list].words()?, &tables.tables[tables.columns[list].table]);
            let Some(Count::Of { at: size, times: 1, plus: 0 }) = table.count else { return None };
            let is_apart = tables.columns[list].table != tables.columns[id].table
                && table.parent == 0
                && tables.columns[id].table != 0;
            let lists = (0..tables.tables[0].rows).map(|input| {
                let names: BTreeSet<_> = all[of_input(list, input)].iter().collect();
                let is_known = own[of_input(id, input)].iter().all(|word| names.contains(word));
                (is_apart && is_known && names.len() == of_input(list, input).len())
                    .then_some(names)
            });
            Some((
                list,
                size,
                lists.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(BTreeSet::len)?,
            ))
        })?;
        let count = Limit::Constant(Number::Int(names.len() as i128));
        let names: Vec<_> = names.into_iter().map(|name| text(name)).collect();
        let mut effects = vec![
            Effect::Choices(id, names.clone()),
            Effect::Choices(list, names),
            Effect::Flag(list, Flag::Distinct),
            Effect::Bound(size, false, count.clone()),
            Effect::Bound(size, true, count),
        ];
        if let Some(before) = id.checked_sub(1).filter(|&it| tables.are_on_one_line(it, id))
            && tables.columns[before].words().is_some_and(|all| {
                all.len() == own.len() && all.iter().zip(own).all(|(a, b)| a != b)
            })
        {
            let rule = self.outline.value(before).with(Op::Unequal, self.outline.value(id));
            effects.push(Effect::Rule(vec![before, id], rule));
        }
        self.stand_ins.push(effects);
        Some(())
    }

    /// For the letters that each run of rows has equally often, such as the start of a maze.
    fn add_letter_counts(&mut self, id: ColumnId, seen: u128, runs: Vec<Range<usize>>) {
        let words = self.tables.columns[id].words().unwrap_or_default();
        let name = self.outline.columns[id].name.clone();
        for letter in letters::each(seen).filter(|_| (2..=MOST_MARKS).contains(&seen.count_ones()))
        {
            let count = |rows: &Range<usize>| {
                words[rows.clone()]
                    .iter()
                    .map(|word| memchr::memchr_iter(letter, word).count())
                    .sum::<usize>()
            };
            let counts: BTreeSet<_> = runs.iter().map(count).collect();
            // A capital among other signs marks something, so one sample is enough.
            let is_marker = letter.is_ascii_uppercase() && seen & !UPPERCASE != 0;
            let agreement = 2.0 * runs.len().saturating_sub(1) as Bits;
            let (pattern, op, count, evidence) = match counts.into_iter().collect::<Vec<_>>()[..] {
                [] | [0, ..] => continue,
                [1] if is_marker => (
                    prior::LETTER_ONCE,
                    Op::Equal,
                    1,
                    agreement + prior::LETTER_ONCE.cost + prior::SURE,
                ),
                [1] => (prior::LETTER_ONCE, Op::Equal, 1, agreement),
                [count @ ..=10] if runs.len() > 1 => {
                    (prior::LETTER_COUNT, Op::Equal, count, agreement)
                }
                _ => (prior::LETTER_PRESENT, Op::AtLeast, 1, 0.0),
            };
            let quoted = Syntax::quoted(&text(&[letter]));
            let assumes = format!("{name} may have any number of {}", quoted.text);
            let rule = Syntax::call("count", [Syntax::name(&name), quoted])
                .with(op, Syntax::int(count as i64));
            let own = format!("{}-{letter}", id_of(pattern, &[id]));
            self.pattern_as(
                own,
                pattern,
                &[id],
                evidence,
                assumes,
                vec![Effect::Rule(vec![id], rule)],
            );
        }
    }
}
