//! Tells what the words of a column are, and which number gives their length.

use std::borrow::Cow;
use std::collections::HashMap;

use super::layout::Count;
use super::tables::{ColumnId, Part, Table, Tables, Values};
use crate::model::word;

/// Fewer words than this may all be in a list by chance.
const LEAST_MENTIONS: usize = 4;
const MOST_DIGITS: usize = 12;
/// Equally long words of no more letters than this are the rows of a picture.
const MOST_TILES: u32 = 10;

pub fn reals<'a>(words: &[Cow<[u8]>]) -> Option<Values<'a>> {
    let decimals =
        |word: &Cow<[u8]>| memchr::memchr(b'.', word).map_or(0, |point| word.len() - point - 1);
    let held_with = |word: &Cow<[u8]>, digits: usize| {
        let text = str::from_utf8(word).ok()?;
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let unsigned = whole.strip_prefix('-').unwrap_or(whole);
        if unsigned.is_empty()
            || text.ends_with('.')
            || super::input::integer(unsigned.as_bytes())? < 0
        {
            return None;
        }
        let all = unsigned
            .bytes()
            .chain(fraction.bytes())
            .chain(std::iter::repeat(b'0'))
            .take(unsigned.len() + digits);
        if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let stored = all.into_iter().try_fold(0i64, |stored, digit| {
            stored.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        })?;
        (stored < i64::MAX / 2).then_some(if unsigned.len() < whole.len() {
            -stored
        } else {
            stored
        })
    };
    held_with(words.first()?, 0)?;
    let most = words.iter().map(decimals).max().filter(|&most| most > 0)?;
    let digits = if most > MOST_DIGITS { MOST_DIGITS / 2 } else { most };
    let stored = words.iter().map(|word| held_with(word, digits)).collect::<Option<_>>()?;
    Some(Values::Reals {
        stored,
        digits: digits as u32,
        fixed: words.iter().all(|word| decimals(word) == digits),
        is_cut: digits < most,
        shortest: words.iter().all(|word| decimals(word) == 0 || !word.ends_with(b"0")),
    })
}

fn times<'a>(words: &[Cow<[u8]>]) -> Option<Values<'a>> {
    let parts = [2, 3]
        .into_iter()
        .find(|&parts| words.first().and_then(|first| word::time(first, parts)).is_some())?;
    let stored = words
        .iter()
        .map(|word| word::time(word, parts).map(|stored| stored as i64))
        .collect::<Option<_>>()?;
    Some(Values::Times { stored, parts })
}

impl Tables<'_> {
    /// With the words that are reals or times as such, and strings of digits as words.
    pub fn typed(mut self) -> Self {
        for id in 0..self.columns.len() {
            let column = &self.columns[id];
            match &column.values {
                Values::Words(words) => {
                    if let Some(values) = reals(words).or_else(|| times(words)) {
                        self.columns[id].values = values;
                    }
                }
                Values::Integers(all) if !column.is_size => {
                    let digits = |row: usize| match all[row] {
                        ..0 => -1,
                        value => i64::from(value.checked_ilog10().unwrap_or(0)) + 1,
                    };
                    let length = self.length_of(id, digits);
                    if matches!(length, Some(Count::Of { times: 1, plus: 0, .. }))
                        && all.iter().any(|&value| value >= 100)
// Numbers of a few digits are often all as long as some small count.
&& (all.iter().any(|value| !(100..10_000).contains(value)) || all.iter().all(|value| value.to_string().bytes().all(|digit| digit <= b'1')))
                    {
                        self.columns[id].values.retype_as_words();
                    }
                }
                _ => {}
            }
            self.find_names(id);
            self.find_length(id);
        }
        self.add_free_counts();
        self.find_grids();
        self
    }

    /// Where each word is one of the distinct names that an earlier list gives, keeps its position there.
    fn find_names(&mut self, id: ColumnId) -> Option<()> {
        let (own, words) = (self.columns[id].table, self.columns[id].words()?);
        let is_name = |other: &ColumnId| {
            let column = &self.columns[*other];
            self.are_on_one_line(id, *other) && (column.words().is_some() || column.among.is_some())
        };
        let mentions = words.len() * (0..self.columns.len()).filter(is_name).count();
        let positions_in = |list: ColumnId| {
            let (names, table) = (self.columns[list].words()?, self.columns[list].table);
            let Table { parent, count: Some(Count::Of { times: 1, plus: 0, .. }), .. } =
                self.tables[table]
            else {
                return None;
            };
            let is_before = !self.encloses(table, own) && self.encloses(parent, own);
            // Letters and the rows of a picture are alike by chance.
            let are_names = self.columns[list].length.is_none()
                && names.iter().any(|name| name.len() > 1)
                && names.iter().all(|name| !name.contains(&b' '));
            (is_before && are_names && mentions >= LEAST_MENTIONS).then_some(())?;
            let mut positions = Vec::new();
            for (row, listed) in self.runs(table).enumerate() {
                let known: HashMap<_, _> = names[listed.clone()].iter().zip(1..).collect();
                (known.len() == listed.len()).then_some(())?;
                for word in &words[self.rows_under(own, parent, row)] {
                    positions.push(*known.get(word)?);
                }
            }
            Some((list, positions))
        };
        let (list, positions) = (0..id).find_map(positions_in)?;
        let column = &mut self.columns[id];
        (column.values, column.among) = (Values::Integers(positions), Some(list));
        Some(())
    }

    /// Ties the length of a column's words to an earlier number, or else gives it a number of its own.
    pub fn find_length(&mut self, id: ColumnId) {
        let Values::Words(words) = &self.columns[id].values else { return };
        let has_letters = words.iter().any(|word| word.len() > 1);
        match self.length_of(id, |row| words[row].len() as i64).filter(|_| has_letters) {
            Some(length) => {
                length.numbers().into_iter().for_each(|size| self.columns[size].is_size = true);
                self.columns[id].length = Some(length);
            }
            None => self.columns[id].measure(),
        }
    }

    fn length_of(&self, id: ColumnId, length: impl Fn(usize) -> i64) -> Option<Count<ColumnId>> {
        let table = self.columns[id].table;
        let is_integer = |other: &ColumnId| self.columns[*other].values.integers().is_some();
        let mut others: Vec<_> = self.in_scope(id).filter(is_integer).collect();
        // The rows of a square grid are counted by one number, and its columns by the other.
        others.sort_by_key(|&other| (self.columns[other].is_size, other));
        let holds = |&(other, times, plus): &(ColumnId, i64, i64)| {
            self.under(table, other)
                .all(|(size, mut rows)| rows.all(|row| length(row) - plus == size * times))
        };
        let forms = &[(1, 0), (2, 0), (1, -1)][..if self.tables[0].rows > 2 { 3 } else { 1 }];
        let mut all =
            forms.iter().flat_map(|&(times, plus)| others.iter().map(move |&at| (at, times, plus)));
        all.find(holds).map(|(at, times, plus)| Count::Of { at, times, plus })
    }

    /// Gives each count that the input does not have a column, after all the others.
    pub fn add_free_counts(&mut self) {
        for table in 0..self.tables.len() {
            if self.tables[table].count == Some(Count::Free) {
                let counts = self.runs(table).map(|rows| rows.len() as i64).collect();
                let id = self.add_column(self.tables[table].parent);
                let column = &mut self.columns[id];
                (column.values, column.is_size) = (Values::Integers(counts), true);
                column.counted = Some(table);
            }
        }
    }

    /// Marks each `repeat` whose turns are equally long strings or lists.
    pub fn find_grids(&mut self) {
        for id in 1..self.tables.len() {
            let table = &self.tables[id];
            let [Part::Line { columns, list }] = &table.parts[..] else { continue };
            let Some(cell) = self.columns.get(columns.start) else { continue };
            if table.is_list || table.count.is_none_or(Count::is_free) {
                continue;
            }
            match (columns.len(), list, &cell.values) {
                (0, Some(list), values) if values.numbers().is_some() => {
                    self.tables[id].is_grid = self.tables[*list].count != Some(Count::Free);
                }
                (1, None, Values::Words(_)) if cell.length.is_some() => {
                    self.tables[id].is_grid = true;
                }
                // Both of its sides are fixed, as those of a board are.
                (1, None, Values::Words(all)) if let Some(Count::Fixed(_)) = table.count => {
                    let width = all.first().map_or(0, |word| word.len());
                    let letters = all.iter().fold(0, |seen, word| seen | super::letters::of(word));
                    if width > 1
                        && all.iter().all(|word| word.len() == width)
                        && letters.count_ones() <= MOST_TILES
                    {
                        let cell = &mut self.columns[columns.start];
                        (cell.length, cell.lengths) = (Some(Count::Fixed(width as i64)), None);
                        self.tables[id].is_grid = true;
                    }
                }
                _ => {}
            }
        }
    }
}
