//! Every word of the inputs, in a table for each block and list of a layout.
//!
//! A table has a row for each turn, and a column for each single word. The first has a row for each input.

use std::borrow::Cow;
use std::ops::Range;

use super::Unexplained;
use super::input::{Input, integer};
use super::layout::{Count, Node, Place, Words};

pub type TableId = usize;
pub type ColumnId = usize;

pub struct Tables<'a> {
    pub tables: Vec<Table>,
    /// In the order of reading.
    pub columns: Vec<Column<'a>>,
}

#[derive(Default)]
pub struct Table {
    pub parent: TableId,
    /// `None` for the first table, and for a line of an `either`.
    pub count: Option<Count<ColumnId>>,
    pub terminator: Option<String>,
    pub is_list: bool,
    pub parts: Vec<Part>,
    /// For each row of its parent, where its own rows start.
    starts: Vec<usize>,
    pub rows: usize,
}

#[derive(Clone)]
pub enum Part {
    Line { columns: Range<ColumnId>, list: Option<TableId> },
    Repeat(TableId),
    Either(Vec<(String, TableId)>),
}

pub struct Column<'a> {
    pub table: TableId,
    pub values: Values<'a>,
    /// It is a count or a length.
    pub is_size: bool,
    /// Those of its words, if no earlier number gives them.
    pub lengths: Option<Vec<i64>>,
}

pub enum Values<'a> {
    Integers(Vec<i64>),
    /// Counted in the last of `digits` digits after the point.
    Reals {
        stored: Vec<i64>,
        digits: u32,
        fixed: bool,
        /// They have more digits than a grammar can count, which were dropped.
        is_cut: bool,
        /// None has a zero at its end, though some have digits after the point.
        shortest: bool,
    },
    Times {
        stored: Vec<i64>,
        parts: u32,
    },
    Words(Vec<Cow<'a, [u8]>>),
}

impl Column<'_> {
    /// The numbers that it offers to later bounds and lengths.
    fn as_bound(&self) -> Option<&[i64]> {
        self.values.integers().or(self.lengths.as_deref())
    }
}

impl<'a> Values<'a> {
    fn push(&mut self, word: &'a [u8]) {
        match self {
            Self::Integers(all) if let Some(number) = integer(word) => all.push(number),
            Self::Words(all) => all.push(word.into()),
            _ => {
                self.retype_as_words();
                self.push(word);
            }
        }
    }

    /// Takes integers as words after all.
    pub fn retype_as_words(&mut self) {
        if let Self::Integers(all) = self {
            *self = Self::Words(
                all.iter().map(|number| number.to_string().into_bytes().into()).collect(),
            );
        }
    }

    pub fn integers(&self) -> Option<&[i64]> {
        if let Self::Integers(all) = self { Some(all) } else { None }
    }

    pub fn numbers(&self) -> Option<&[i64]> {
        match self {
            Self::Integers(stored) | Self::Reals { stored, .. } | Self::Times { stored, .. } => {
                Some(stored)
            }
            Self::Words(_) => None,
        }
    }
}

impl<'a> Tables<'a> {
    pub fn new(layout: &[Node]) -> Self {
        let mut tables = Self { tables: vec![Table::default()], columns: Vec::new() };
        tables.declare(0, layout, &mut Vec::new());
        tables
    }

    /// `scope` has the first column of each line that a count can name.
    fn declare(&mut self, id: TableId, nodes: &[Node], scope: &mut Vec<ColumnId>) {
        for node in nodes {
            let part = match node {
                Node::Line(words) => self.declare_line(id, *words, 0, scope),
                Node::Either(lines) => {
                    let lines = lines.iter().map(|(first, words)| {
                        let inner = self.declare_table(id, None, scope);
                        let line = self.declare_line(inner, *words, 1, &mut scope.clone());
                        self.tables[inner].parts.push(line);
                        (first.clone(), inner)
                    });
                    let either = Part::Either(lines.collect());
                    scope.push(0);
                    either
                }
                Node::Repeat { count, body, terminator } => {
                    let inner = self.declare_table(id, Some(*count), scope);
                    self.tables[inner].terminator.clone_from(terminator);
                    self.declare(inner, body, &mut scope.clone());
                    Part::Repeat(inner)
                }
            };
            self.tables[id].parts.push(part);
        }
    }

    /// The first `skipped` words get no column.
    fn declare_line(
        &mut self,
        table: TableId,
        words: Words,
        skipped: usize,
        scope: &mut Vec<ColumnId>,
    ) -> Part {
        let column = |table| Column {
            table,
            values: Values::Integers(Vec::new()),
            is_size: false,
            lengths: None,
        };
        let columns = self.columns.len()..self.columns.len() + words.head - skipped;
        scope.push(columns.start.wrapping_sub(skipped));
        self.columns.extend(columns.clone().map(|_| column(table)));
        let list = words.list.map(|count| {
            // A first word that counts its own line has fixed that length.
            let is_first_word = |at: &Place| at.line + 1 == scope.len() && at.word < skipped;
            let list = self.declare_table(
                table,
                Some(if count.numbers().iter().any(is_first_word) { Count::Free } else { count }),
                scope,
            );
            self.tables[list].is_list = true;
            self.tables[list].parts.push(Part::Line {
                columns: self.columns.len()..self.columns.len() + 1,
                list: None,
            });
            self.columns.push(column(list));
            list
        });
        Part::Line { columns, list }
    }

    fn declare_table(
        &mut self,
        parent: TableId,
        count: Option<Count>,
        scope: &[ColumnId],
    ) -> TableId {
        let count = count.map(|count| count.map(|at| scope[at.line].wrapping_add(at.word)));
        count
            .into_iter()
            .flat_map(Count::numbers)
            .for_each(|column| self.columns[column].is_size = true);
        self.tables.push(Table { parent, count, ..Table::default() });
        self.tables.len() - 1
    }

    /// After an `Err` the tables are of no use.
    pub fn add(&mut self, input: &Input<'a>) -> Result<(), Unexplained> {
        let parts: Vec<_> = self.tables.iter().map(|table| table.parts.clone()).collect();
        let mut at = 0;
        self.add_row(&parts, 0, input, &mut at, 0)
            .map_err(|reason| input.miss(at.min(input.lines.len()), reason))?;
        if at < input.lines.len() {
            Err(input.miss(at, "by the other inputs, this one should have ended".into()))
        } else {
            Ok(())
        }
    }

    fn count(&self, id: TableId) -> Result<Option<usize>, String> {
        let count = self.tables[id].count.filter(|count| !count.is_free());
        let latest = |column: ColumnId| self.columns[column].values.integers()?.last().copied();
        count
            .map(|count| {
                count
                    .value(latest)
                    .ok_or_else(|| "a count before this line is no whole number".into())
            })
            .transpose()
    }

    fn start_run(&mut self, id: TableId) {
        let table = &mut self.tables[id];
        table.starts.push(table.rows);
    }

    fn add_row(
        &mut self,
        parts: &[Vec<Part>],
        id: TableId,
        input: &Input<'a>,
        at: &mut usize,
        skipped: usize,
    ) -> Result<(), String> {
        self.tables[id].rows += 1;
        for part in &parts[id] {
            let line = input.line(*at);
            match part {
                Part::Line { columns, list } => {
                    let mut words = line.words().skip(skipped);
                    self.columns[columns.clone()]
                        .iter_mut()
                        .zip(&mut words)
                        .for_each(|(column, word)| column.values.push(word));
                    let head = skipped + columns.len();
                    let items = match list {
                        Some(list) if line.length >= head => {
                            self.count(*list)?.unwrap_or(line.length - head)
                        }
                        _ => 0,
                    };
                    if line.length != head + items {
                        return Err(format!(
                            "by the other inputs, this line should have {} words, but it has {}",
                            head + items,
                            line.length
                        ));
                    }
                    if let &Some(list) = list {
                        self.start_run(list);
                        self.tables[list].rows += items;
                        let values = &mut self.columns[columns.end].values;
                        words.for_each(|word| values.push(word));
                    }
                    *at += 1;
                }
                Part::Either(lines) => {
                    lines.iter().for_each(|(_, inner)| self.start_run(*inner));
                    let first = line.words().next();
                    let chosen = lines.iter().find(|(word, _)| Some(word.as_bytes()) == first);
                    self.add_row(
                        parts,
                        chosen.ok_or("no other line here starts as this one does")?.1,
                        input,
                        at,
                        1,
                    )?;
                }
                &Part::Repeat(inner) => {
                    self.start_run(inner);
                    let (count, terminator) =
                        (self.count(inner)?, self.tables[inner].terminator.clone());
                    for _ in 0..count.unwrap_or(input.lines.len()).min(input.lines.len() + 3) {
                        let is_terminator =
                            terminator.as_ref().is_some_and(|line| input.line(*at).is(line));
                        if count.is_none() && (*at >= input.lines.len() || is_terminator) {
                            break;
                        }
                        self.add_row(parts, inner, input, at, 0)?;
                    }
                    if count.is_some_and(|count| count > input.lines.len() + 2) {
                        return Err("by the other inputs, more lines should follow".into());
                    }
                    if let Some(line) = terminator {
                        if !input.line(*at).is(&line) {
                            return Err(format!("the other inputs end with `{line}`"));
                        }
                        *at += 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// The rows of `inner` that belong to one row of `outer`, which is around it or the same.
    pub fn rows_under(&self, inner: TableId, outer: TableId, row: usize) -> Range<usize> {
        if inner == outer {
            return row..row + 1;
        }
        let Table { parent, starts, rows, .. } = &self.tables[inner];
        let above = self.rows_under(*parent, outer, row);
        *starts.get(above.start).unwrap_or(rows)..*starts.get(above.end).unwrap_or(rows)
    }

    /// The rows of each list, or of each time that a `repeat` runs.
    pub fn runs(&self, id: TableId) -> impl Iterator<Item = Range<usize>> + Clone {
        let parent = self.tables[id].parent;
        (0..self.tables[parent].rows).map(move |row| self.rows_under(id, parent, row))
    }

    /// Each value of the integers `outer`, with the rows of `table` that it is in force for.
    pub fn under(
        &self,
        table: TableId,
        outer: ColumnId,
    ) -> impl Iterator<Item = (i64, Range<usize>)> + Clone {
        let home = &self.columns[outer].table;
        let values = self.columns[outer].as_bound().unwrap_or_default().iter().enumerate();
        values.map(move |(row, &value)| (value, self.rows_under(table, *home, row)))
    }

    pub fn encloses(&self, outer: TableId, inner: TableId) -> bool {
        outer == inner || (inner != 0 && self.encloses(outer, self.tables[inner].parent))
    }

    /// The columns of integers that a bound of `column` can name, from the nearest on.
    pub fn in_scope(&self, column: ColumnId) -> impl Iterator<Item = ColumnId> {
        (0..column).rev().filter(move |&earlier| {
            self.columns[earlier].as_bound().is_some()
                && self.encloses(self.columns[earlier].table, self.columns[column].table)
        })
    }

    /// The columns of a table that is one line of single words.
    pub fn only_line(&self, id: TableId) -> Option<Range<ColumnId>> {
        match &self.tables[id].parts[..] {
            [Part::Line { columns, list: None }] => Some(columns.clone()),
            _ => None,
        }
    }
}
