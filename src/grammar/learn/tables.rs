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

#[derive(Clone, Default)]
pub struct Table {
    /// That of the field that it is written as, if it is a graph or has tuples.
    pub name: String,
    pub parent: TableId,
    /// `None` for the first table, and for a line of an `either`.
    pub count: Option<Count<ColumnId>>,
    pub terminator: Option<String>,
    pub is_list: bool,
    /// Its turns are equally long strings or lists.
    pub is_grid: bool,
    /// These three are a function's: a list of lists, rows of a few numbers, and a `TreeNode`.
    pub is_nested: bool,
    pub is_tuples: bool,
    pub is_binary_tree: bool,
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
    /// It is a function's `bool`.
    pub is_truth: bool,
    /// What gives the length of its words.
    pub length: Option<Count<ColumnId>>,
    /// Those of its words, if nothing gives them.
    pub lengths: Option<Vec<i64>>,
    /// It is the count of this table, which the input does not have.
    pub counted: Option<TableId>,
    /// Its words are among those of this column, and its values are their positions there.
    pub among: Option<ColumnId>,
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

impl Table {
    pub fn without_rows(&self) -> Self {
        Self { starts: Vec::new(), rows: 0, ..self.clone() }
    }

    /// Its columns, if it is one line of single words.
    pub fn only_line(&self) -> Option<Range<ColumnId>> {
        match &self.parts[..] {
            [Part::Line { columns, list: None }] => Some(columns.clone()),
            _ => None,
        }
    }

    /// The first that is in it or after it.
    pub fn first_column(&self, all: &[Self]) -> ColumnId {
        match self.parts.first() {
            Some(Part::Line { columns, .. }) => columns.start,
            Some(Part::Repeat(inner)) => all[*inner].first_column(all),
            Some(Part::Either(kinds)) => {
                let used = kinds.iter().map(|(_, inner)| &all[*inner]);
                let firsts = used.filter(|it| !it.parts.is_empty()).map(|it| it.first_column(all));
                firsts.min().unwrap_or(0)
            }
            None => 0,
        }
    }
}

impl Column<'_> {
    /// What its bounds are about: its values, or the lengths of its words if they are their own.
    pub fn numbers(&self) -> &[i64] {
        self.values.numbers().or(self.lengths.as_deref()).unwrap_or_default()
    }

    /// Whether it has numbers, and they are integers.
    pub fn is_whole(&self) -> bool {
        self.values.integers().is_some() || self.lengths.is_some()
    }

    pub fn words(&self) -> Option<&[Cow<'_, [u8]>]> {
        if let Values::Words(all) = &self.values { Some(all) } else { None }
    }

    /// Gives its words lengths of their own.
    pub fn measure(&mut self) {
        self.lengths = self.words().map(|all| all.iter().map(|word| word.len() as i64).collect());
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
        let columns = self.columns.len()..self.columns.len() + words.head - skipped;
        scope.push(columns.start.wrapping_sub(skipped));
        for _ in columns.clone() {
            self.add_column(table);
        }
        let list = words.list.map(|count| {
            // A first word that counts its own line has fixed that length.
            let is_first_word = |at: &Place| at.line + 1 == scope.len() && at.word < skipped;
            let list = self.declare_table(
                table,
                Some(if count.numbers().iter().any(is_first_word) { Count::Free } else { count }),
                scope,
            );
            self.add_items(list);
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
        self.add_table(parent, count)
    }

    pub fn add_column(&mut self, table: TableId) -> ColumnId {
        let values = Values::Integers(Vec::new());
        let (length, lengths, counted) = (None, None, None);
        self.columns.push(Column {
            table,
            values,
            is_size: false,
            is_truth: false,
            length,
            lengths,
            counted,
            among: None,
        });
        self.columns.len() - 1
    }

    /// Makes a list of a table, and gives the column of its items.
    pub fn add_items(&mut self, list: TableId) -> ColumnId {
        let id = self.add_column(list);
        self.tables[list].is_list = true;
        self.tables[list].parts.push(Part::Line { columns: id..id + 1, list: None });
        id
    }

    pub fn add_table(&mut self, parent: TableId, count: Option<Count<ColumnId>>) -> TableId {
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

    pub fn start_run(&mut self, id: TableId) {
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

    /// Each number of `outer`, with the rows of `table` that it is in force for.
    pub fn under(
        &self,
        table: TableId,
        outer: ColumnId,
    ) -> impl Iterator<Item = (i64, Range<usize>)> + Clone {
        let home = &self.columns[outer].table;
        let values = self.columns[outer].numbers().iter().enumerate();
        values.map(move |(row, &value)| (value, self.rows_under(table, *home, row)))
    }

    pub fn encloses(&self, outer: TableId, inner: TableId) -> bool {
        outer == inner || (inner != 0 && self.encloses(outer, self.tables[inner].parent))
    }

    /// The table that has a row for each line of a column.
    pub fn row_table(&self, id: ColumnId) -> TableId {
        let own = self.columns[id].table;
        if self.tables[own].is_list { self.tables[own].parent } else { own }
    }

    pub fn are_on_one_line(&self, a: ColumnId, b: ColumnId) -> bool {
        self.tables[self.row_table(a)].parts.iter().any(|part| match part {
            Part::Line { columns, list } => {
                let all = columns.start..columns.end + usize::from(list.is_some());
                all.contains(&a) && all.contains(&b)
            }
            _ => false,
        })
    }

    /// Whether a bound of `column` can name `other`.
    pub fn can_name(&self, column: ColumnId, other: ColumnId) -> bool {
        let (own, earlier) = (&self.columns[column], &self.columns[other]);
        let start = own.counted.map_or(column, |it| self.tables[it].first_column(&self.tables));
        other < start && earlier.counted.is_none() && self.encloses(earlier.table, own.table)
    }

    /// The columns of integers that a bound of `column` can name, from the nearest on.
    pub fn in_scope(&self, column: ColumnId) -> impl Iterator<Item = ColumnId> {
        let is_usable = move |&other: &ColumnId| {
            let earlier = &self.columns[other];
            earlier.is_whole() && earlier.among.is_none() && self.can_name(column, other)
        };
        (0..column).rev().filter(is_usable)
    }
}
