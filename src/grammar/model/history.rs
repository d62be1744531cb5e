//! The earlier items of an input, as far as rules look back at them.

use std::cell::Cell;
use std::collections::HashSet;

use crate::model::range::Number;
use crate::model::{LoopId, Model, SeriesId};

pub struct History {
    /// The turn that each loop is in or ended with, from 1.
    pub turns: Vec<i128>,
    /// What `i` and `j` stand for at the moment.
    pub indices: [Cell<i128>; 2],
    series: Vec<Rows>,
    /// For each rule of distinctness, the keys so far.
    pub keys: Vec<HashSet<Vec<i128>>>,
}

/// An item, and where in the input it is.
pub type Kept = (Number, usize);

#[derive(Clone, Default)]
struct Rows {
    items: Vec<Kept>,
    starts: Vec<usize>,
}

impl Rows {
    fn keep_rows(&mut self, count: usize) {
        if let Some(&end) = self.starts.get(count) {
            self.items.truncate(end);
            self.starts.truncate(count);
        }
    }
}

impl History {
    pub fn new(model: &Model) -> Self {
        Self {
            turns: vec![0; model.loops.len()],
            indices: Default::default(),
            series: vec![Rows::default(); model.series.len()],
            keys: vec![HashSet::new(); model.distinct.len()],
        }
    }

    pub fn enter(&mut self, model: &Model, id: LoopId) {
        self.turns[id] = 0;
        for (rows, series) in self.series.iter_mut().zip(&model.series) {
            if series.outermost() == id {
                rows.keep_rows(0);
            }
            if series.items == id {
                rows.keep_rows(series.rows.map_or(0, |outer| self.turns[outer] as usize - 1));
                rows.starts.push(rows.items.len());
            }
        }
        for (keys, distinct) in self.keys.iter_mut().zip(&model.distinct) {
            if distinct.within == id {
                *keys = HashSet::new();
            }
        }
    }

    /// Begins turn `index`, from 0. That may be the last turn over again.
    pub fn begin_turn(&mut self, model: &Model, id: LoopId, index: usize) {
        self.turns[id] = index as i128 + 1;
        for (rows, series) in self.series.iter_mut().zip(&model.series) {
            if series.items == id {
                rows.items.truncate(rows.starts.last().unwrap_or(&0) + index);
            } else if series.rows == Some(id) {
                rows.keep_rows(index);
            } else if model.encloses(id, series.items) {
                rows.keep_rows(0);
            }
        }
    }

    pub fn keep(&mut self, series: SeriesId, item: Kept) {
        self.series[series].items.push(item);
    }

    pub fn rows(&self, series: SeriesId) -> usize {
        self.series[series].starts.len()
    }

    /// Empty if there is no such row.
    pub fn row(&self, series: SeriesId, row: i128) -> &[Kept] {
        let Rows { items, starts } = &self.series[series];
        if row < 1 || row > starts.len() as i128 {
            return &[];
        }
        &items[starts[row as usize - 1]..*starts.get(row as usize).unwrap_or(&items.len())]
    }

    pub fn item(&self, series: SeriesId, row: i128, column: i128) -> Option<Kept> {
        self.row(series, row).get(usize::try_from(column).ok()?.checked_sub(1)?).copied()
    }

    /// Whether this is the item that the present turn gives.
    pub fn is_present(&self, model: &Model, series: SeriesId, row: i128, column: i128) -> bool {
        let series = &model.series[series];
        row > 0
            && column > 0
            && column == self.turns[series.items]
            && row == series.rows.map_or(1, |rows| self.turns[rows])
    }
}
