//! Writes the tables as the lines of a grammar.

use super::GrammarDraft;
use super::bounds::{Extent, Relation, plus};
use super::layout::Count;
use super::names::{self, Names};
use super::statement::Symbol;
use super::tables::{ColumnId, Part, TableId, Tables, Values};
use super::words::{self, Text, quoted};

pub struct Writer<'a> {
    pub tables: &'a Tables<'a>,
    /// These four have an entry for each column.
    pub extents: Vec<Extent>,
    pub symbols: Vec<Option<&'a Symbol>>,
    pub names: Vec<String>,
    pub upper_bounds: Vec<Option<Relation>>,
    pub draft: GrammarDraft,
    unused_names: Names,
    indent: String,
    /// Those that follow the line being written.
    rules: String,
}

pub fn draft(tables: &Tables, symbols: &[Symbol], extra_spaces: bool) -> GrammarDraft {
    let extent = |values: &Values| match values {
        Values::Words(all) => words::lengths(all),
        Values::Reals { stored, is_cut: true, .. } => {
            Extent::of(stored.iter().flat_map(|&stored| [stored, stored + stored.signum()]))
        }
        _ => Extent::of(values.numbers().unwrap_or_default().iter().copied()),
    };
    let extents: Vec<_> = tables.columns.iter().map(|column| extent(&column.values)).collect();
    let symbols = names::symbols_of(tables, &extents, symbols);
    let mut unused_names = Names::new(&symbols);
    let name = |(id, symbol): (usize, &Option<&Symbol>)| {
        symbol.map_or_else(|| unused_names.of_column(tables, id), |symbol| symbol.name.clone())
    };
    let names = symbols.iter().enumerate().map(name).collect();
    let mut writer = Writer {
        tables,
        extents,
        symbols,
        names,
        upper_bounds: Vec::new(),
        draft: GrammarDraft::default(),
        unused_names,
        indent: String::new(),
        rules: String::new(),
    };
    writer.upper_bounds =
        (0..tables.columns.len()).map(|id| writer.best_relation(id, true)).collect();
    if extra_spaces {
        writer.line("allow extra spaces".into());
    }
    writer.block(0);
    writer.draft
}

impl Writer<'_> {
    /// A rule that every input keeps. It is stated only on enough evidence.
    pub fn rule(&mut self, condition: String, bits: f64, enough: f64) {
        self.rules +=
            &self.draft.claim(format!("{}require {condition}\n", self.indent), bits, enough);
    }

    fn line(&mut self, text: String) {
        self.draft.template += &format!("{}{text}\n", self.indent);
        self.write_rules();
    }

    fn write_rules(&mut self) {
        self.draft.template += &std::mem::take(&mut self.rules);
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indent += "  ";
        write(self);
        self.indent.truncate(self.indent.len() - 2);
    }

    fn block(&mut self, id: TableId) {
        for part in &self.tables.tables[id].parts {
            match part {
                Part::Line { columns, .. } => {
                    let fields = self.fields(part);
                    if id != 0 && self.tables.tables[id].parts.len() == 1 {
                        self.turn_rules(id, columns.clone());
                    }
                    self.line(if fields.is_empty() { quoted("") } else { fields.join(", ") });
                }
                Part::Either(lines) => {
                    self.line("either:".into());
                    self.indented(|writer| {
                        for (word, inner) in lines {
                            let first = if super::input::integer(word.as_bytes()).is_some() {
                                word.clone()
                            } else {
                                quoted(word)
                            };
                            let fields = writer.fields(&writer.tables.tables[*inner].parts[0]);
                            writer.line([vec![first], fields].concat().join(", "));
                        }
                    });
                }
                &Part::Repeat(inner) => self.repeat(inner),
            }
        }
    }

    fn fields(&mut self, line: &Part) -> Vec<String> {
        let Part::Line { columns, list } = line else { return Vec::new() };
        let mut fields: Vec<_> = columns
            .clone()
            .map(|id| {
                let kind = self.item_type(id);
                format!("{}: {kind}", self.names[id])
            })
            .collect();
        for id in columns.clone() {
            if let Values::Words(all) = &self.tables.columns[id].values
                && self.extents[id].high > 3
                && self.tables.columns[id].table == 0
            {
                let letters = self.text(id, all).letters;
                self.counted_letters(id, &letters, (0..all.len()).map(|row| row..row + 1));
            }
        }
        self.line_rules(columns.clone());
        if let &Some(list) = list {
            let count = self.count(list);
            let kind = self.list_type(columns.end, &count);
            self.line_rules(columns.end..columns.end + 1);
            fields.push(format!("{}: {kind}", self.names[columns.end]));
        }
        fields
    }

    pub fn item_type(&mut self, id: ColumnId) -> String {
        match &self.tables.columns[id].values {
            Values::Integers(_) if let Some(kind) = self.parent_type(id) => kind,
            Values::Integers(_) => {
                format!("int({}, {})", self.bound(id, false), self.bound(id, true))
            }
            &Values::Reals { digits, fixed, is_cut, shortest, .. } => {
                let rows = self.tables.tables[self.tables.columns[id].table].rows as f64;
                let spelling = match (fixed, shortest) {
                    (true, _) => self.draft.claim(", fixed".into(), rows, 3.0),
                    (_, true) => self.draft.claim(", shortest".into(), rows / 2.0, 5.0),
                    _ => String::new(),
                };
                let digits = if is_cut { String::new() } else { format!(", {digits}") };
                format!(
                    "real({}, {}{digits}{spelling})",
                    self.bound(id, false),
                    self.bound(id, true)
                )
            }
            Values::Times { parts, .. } => {
                format!("time({})", quoted(&"HH:MM:SS"[..*parts as usize * 3 - 1]))
            }
            Values::Words(all) => self.word_type(id, all),
        }
    }

    pub fn stated_count(&self, at: ColumnId, times: i64, added: i64) -> String {
        let factor = if times == 1 { String::new() } else { format!("{times} * ") };
        plus(&(factor + &self.term(at)), added.into())
    }

    /// How a later bound names a column.
    pub fn term(&self, id: ColumnId) -> String {
        let name = &self.names[id];
        if self.tables.columns[id].lengths.is_some() {
            format!("len({name})")
        } else {
            name.clone()
        }
    }

    fn count(&mut self, id: TableId) -> String {
        match self.tables.tables[id].count.unwrap_or(Count::Free) {
            Count::Fixed(count) => count.to_string(),
            Count::Of { at, times, plus } => self.stated_count(at, times, plus),
            Count::Product(a, b) => format!("{} * {}", self.names[a], self.names[b]),
            Count::Free => self
                .free_range(Extent::of(self.tables.runs(id).map(|rows| rows.len() as i64)), None),
        }
    }

    fn repeat(&mut self, id: TableId) {
        let (table, count) = (&self.tables.tables[id], self.count(id));
        if let Some(graph) = self.graph_type(id, &count) {
            let name = self.unused_names.fresh(&["edges"]);
            return self.line(format!("{name}: {graph}"));
        }
        if let Some(grid) = self.grid(id, &count) {
            return self.line(grid);
        }
        self.line(format!("repeat {count}:"));
        self.indented(|writer| writer.block(id));
        if let Some(line) = &table.terminator {
            self.line(quoted(line));
        }
        if table.parent == 0 {
            self.sum_rules(id);
            self.write_rules();
        }
    }

    /// The line for a `repeat` whose turns are equally long strings or lists.
    fn grid(&mut self, id: TableId, rows: &str) -> Option<String> {
        let tables = self.tables;
        let height = tables.tables[id].count.filter(|count| !count.is_free())?;
        let [Part::Line { columns, list }] = &tables.tables[id].parts[..] else { return None };
        let cell = columns.start;
        let (width, cells) = match (columns.len(), list, &tables.columns.get(cell)?.values) {
            (1, None, Values::Words(all)) if self.extents[cell].high > 1 => {
                let Text { length, alphabet, letters } = self.text(cell, all);
                let length = length
                    .filter(|length| letters.len() <= 10 || length.parse::<u32>().is_err())?;
                self.counted_letters(cell, &letters, tables.runs(id));
                (length, alphabet)
            }
            (0, &Some(list), values)
                if values.numbers().is_some() && tables.tables[list].count != Some(Count::Free) =>
            {
                if tables.tables[list].count == Some(height) {
                    self.matrix_rules(cell, id);
                }
                self.line_rules(cell..cell + 1);
                (self.count(list), self.item_type(cell))
            }
            _ => return None,
        };
        if let [Some(height), Some(width)] =
            [rows, &width].map(|side| self.names.iter().position(|name| name == side))
        {
            self.area_rule(height, width);
        }
        Some(format!("{}: grid({rows}, {width}, {cells})", self.names[cell]))
    }
}
