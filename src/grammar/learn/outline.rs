//! A layout with a name and a type for each column: all of a grammar but its properties.

use super::function::Call;
use super::layout::Count;
use super::pairing::Pairing;
use super::tables::{ColumnId, Part, Table, TableId, Tables, Values};
use crate::model::range::{Number, Op};
use crate::model::syntax::Syntax;

#[derive(Clone)]
pub struct Outline {
    pub tables: Vec<Table>,
    pub columns: Vec<NamedColumn>,
    /// A function's entry and then its methods, or none.
    pub calls: Vec<Call>,
    pub has_extra_spaces: bool,
}

#[derive(Clone)]
pub struct NamedColumn {
    pub name: String,
    pub table: TableId,
    pub kind: Kind,
    /// It is the count of this table, which the input does not have.
    pub counted: Option<TableId>,
    /// Its bounds where no property gives one.
    pub widest: [Number; 2],
}

#[derive(Clone, Copy)]
pub enum Kind {
    Integer,
    /// One of the words of that column.
    Name(ColumnId),
    /// With no `digits`, there is no limit on them.
    Real {
        digits: Option<u32>,
    },
    Time {
        parts: u32,
    },
    /// `letters` are those that it may have where no property says.
    Word {
        length: Option<Count<ColumnId>>,
        letters: u128,
    },
}

/// Hands out names, each once.
struct Names(Vec<String>);

impl Names {
    fn fresh(&mut self, usual: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", usual[0]));
        let mut all = usual.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = all.find(|name| !self.0.contains(name)).expect("there is no end of numbers");
        self.0.push(name.clone());
        name
    }
}

fn usual_names(tables: &Tables, id: ColumnId) -> &'static [&'static str] {
    let column = &tables.columns[id];
    let counts_cases = tables.tables.iter().any(|table| {
        let is_long = table.parts.len() > 1 && matches!(table.parts[0], Part::Line { .. });
        is_long && table.parent == 0 && table.count == Some(Count::of(id))
    });
    let precedes_size = tables.columns.get(1).is_some_and(|next| next.is_size && next.table == 0);
    match column.values {
        _ if counts_cases => &["t"],
        _ if column.is_size => &["n", "m", "q", "k"],
        Values::Integers(_) if id == 0 && precedes_size => &["n"],
        _ if tables.tables[column.table].is_list => &["a", "b", "c", "d"],
        Values::Words(_) => &["s", "w"],
        _ => &["x", "y", "z", "u", "v", "p", "r"],
    }
}

impl Outline {
    pub fn new(tables: &Tables, pairing: &Pairing, calls: &[Call]) -> Self {
        let reserved = "i j and or not if else repeat require either allow".split(' ');
        let mut names = Names(reserved.map(String::from).collect());
        // Each method of a class may have its own `key`.
        let mut given: Vec<(TableId, &str)> = Vec::new();
        let stated = |(id, column): (ColumnId, &super::tables::Column)| {
            let name = pairing.name_of(id)?;
            let is_apart = |&(table, other): &(TableId, &str)| {
                other != name || (!calls.is_empty() && !tables.encloses(table, column.table))
            };
            let is_shared = given.iter().any(|it| it.1 == name) && given.iter().all(is_apart);
            given.push((column.table, name));
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
            is_plain.then(|| if is_shared { name.into() } else { names.fresh(&[name]) })
        };
        let stated: Vec<_> = tables.columns.iter().enumerate().map(stated).collect();
        let columns = tables.columns.iter().zip(stated).enumerate().map(|(id, (column, name))| {
            let kind = match column.values {
                Values::Integers(_) => column.among.map_or(Kind::Integer, Kind::Name),
                Values::Reals { digits, is_cut, .. } => {
                    Kind::Real { digits: (!is_cut).then_some(digits) }
                }
                Values::Times { parts, .. } => Kind::Time { parts },
                Values::Words(_) => Kind::Word { length: column.length, letters: 0 },
            };
            let name = name.unwrap_or_else(|| names.fresh(usual_names(tables, id)));
            let widest = [Number::Int(0); 2];
            NamedColumn { name, table: column.table, kind, counted: column.counted, widest }
        });
        let columns = columns.collect();
        let mut tables: Vec<_> = tables.tables.iter().map(Table::without_rows).collect();
        for table in tables.iter_mut().filter(|table| table.name.is_empty()) {
            let may_be_graph =
                matches!(&table.parts[..], [Part::Line { columns, .. }] if columns.len() > 1);
            table.name = if may_be_graph { names.fresh(&["edges"]) } else { String::new() };
        }
        Self { tables, columns, calls: calls.into(), has_extra_spaces: false }
    }

    pub fn is_for_function(&self) -> bool {
        !self.calls.is_empty()
    }

    /// How a rule names the value of a column in one row of its table.
    pub fn item(&self, id: ColumnId, row: Syntax) -> Syntax {
        let (column, table) = (&self.columns[id], &self.tables[self.columns[id].table]);
        match table.only_line().filter(|_| table.is_tuples) {
            Some(all) => {
                Syntax::name(&table.name).item(row).item(Syntax::int((id - all.start) as i64 + 1))
            }
            None => Syntax::name(&column.name).item(row),
        }
    }

    /// How a rule or a bound names each value of a column.
    pub fn value(&self, id: ColumnId) -> Syntax {
        let table = &self.tables[self.columns[id].table];
        let outer = &self.tables[table.parent];
        match self.item(id, Syntax::name("i")) {
            row if table.is_list && (outer.is_grid || outer.is_nested) => {
                row.item(Syntax::name("j"))
            }
            item if table.is_list || table.is_tuples || table.is_grid => item,
            _ => Syntax::name(&self.columns[id].name),
        }
    }

    /// As [`Self::value`], but a word stands for its length.
    pub fn number(&self, id: ColumnId) -> Syntax {
        let column = &self.columns[id];
        match (column.counted.map(|table| &self.tables[table]), column.kind) {
            (Some(list), _) if list.is_list => {
                let item = list.first_column(&self.tables);
                let whole = match self.tables[list.parent].is_nested {
                    true => self.item(item, Syntax::name("i")),
                    false => Syntax::name(&self.columns[item].name),
                };
                Syntax::call("len", [whole])
            }
            (_, Kind::Word { .. }) => Syntax::call("len", [self.value(id)]),
            _ => self.value(id),
        }
    }

    /// How a sentence names the number of a column.
    pub fn label(&self, id: ColumnId) -> String {
        match (self.columns[id].counted, self.columns[id].kind) {
            (Some(table), _) if !self.tables[table].is_list => "the number of turns".into(),
            (_, Kind::Word { .. }) => format!("the length of {}", self.value(id).text),
            _ => self.number(id).text,
        }
    }

    /// `None` if it is free.
    pub fn count(&self, count: Count<ColumnId>) -> Option<Syntax> {
        Some(match count {
            Count::Fixed(count) => Syntax::int(count),
            Count::Of { at, times: 1, plus } => self.number(at).plus(plus.into()),
            Count::Of { at, times, plus } => {
                Syntax::int(times).with(Op::Mul, self.number(at)).plus(plus.into())
            }
            Count::Product(a, b) => self.number(a).with(Op::Mul, self.number(b)),
            Count::Free => return None,
        })
    }
}
