//! The tables of a function's inputs. Its signature gives their layout and their names.

use serde_json::Value;

use super::layout::Count;
use super::pairing::{self, Pairing};
use super::tables::{ColumnId, Part, TableId, Tables, Values};
use super::{Unexplained, input, typing};
use crate::constraints::{Constraints, Term};
use crate::model::range::Op;
use crate::read::json::{Callable, Item, Parameter, tree};

/// Rows that are always equally long, and no longer than this, are tuples such as `[u, v, w]`.
const WIDEST_TUPLE: usize = 4;

/// A function, a constructor or a method.
#[derive(Clone)]
pub struct Call {
    pub name: String,
    /// The name of each, and what is inside how many lists.
    pub parameters: Vec<(String, Scalar, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Integer,
    Real,
    Bool,
    String,
    Char,
    ListNode,
    TreeNode,
}

impl Call {
    pub(super) fn callable(&self) -> Callable<'_> {
        let parameters = self.parameters.iter().map(|(name, scalar, depth)| {
            let item = match scalar {
                Scalar::Char => Item::Char,
                Scalar::ListNode => Item::ListNode,
                Scalar::TreeNode => Item::TreeNode,
                _ => Item::Plain,
            };
            Parameter { name, item, depth: *depth }
        });
        Callable { name: &self.name, parameters: parameters.collect() }
    }
}

struct Builder<'a> {
    tables: Tables<'static>,
    pairing: Pairing,
    constraints: &'a Constraints,
}

pub fn tables(
    inputs: &[&[u8]],
    calls: &[Call],
    constraints: &Constraints,
) -> Result<(Tables<'static>, Pairing), Unexplained> {
    let lines = |(at, text): (usize, &&[u8])| {
        let values = serde_json::Deserializer::from_slice(text).into_iter().collect();
        let miss = |error: serde_json::Error| Unexplained {
            input: at,
            line: error.line().max(1),
            reason: "this is not JSON".into(),
        };
        Result::<Vec<Value>, _>::map_err(values, miss)
    };
    let inputs = inputs.iter().enumerate().map(lines).collect::<Result<Vec<_>, _>>()?;
    let (tables, pairing) = (Tables::new(&[]), Pairing::default());
    let mut builder = Builder { tables, pairing, constraints };
    builder.tables.tables[0].rows = inputs.len();
    let built = match calls {
        [function] => {
            builder.call(0, function, &inputs.iter().map(Vec::as_slice).collect::<Vec<_>>())
        }
        _ => builder.class(calls, &inputs),
    };
    built.map_err(|reason| Unexplained { input: 0, line: 1, reason })?;
    builder.pair_tuples();
    Ok((builder.tables, builder.pairing))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Builder<'_> {
    /// Each input has a line of the calls' names, and a line of their arguments.
    fn class(&mut self, calls: &[Call], inputs: &[Vec<Value>]) -> Result<(), String> {
        let made: Vec<Vec<_>> = (inputs.iter())
            .map(|lines| {
                let [names, lists] = [0, 1].map(|line| lines.get(line).map_or(&[][..], items));
                names.iter().zip(lists.iter().map(items)).collect()
            })
            .collect();
        let first: Vec<_> = made.iter().map(|all| all.first().map_or(&[][..], |it| it.1)).collect();
        self.call(0, &calls[0], &first)?;
        let repeat = self.runs(0, Count::Free, made.iter().map(|all| all.len().saturating_sub(1)));
        let (later, mut kinds) = (|| made.iter().flat_map(|all| all.iter().skip(1)), Vec::new());
        for method in &calls[1..] {
            let counts = later().map(|(name, _)| usize::from(**name == *method.name));
            let table = self.runs(repeat, Count::Free, counts);
            self.tables.tables[table].count = None;
            let own = later().filter(|(name, _)| **name == *method.name);
            self.call(table, method, &own.map(|it| it.1).collect::<Vec<_>>())?;
            kinds.push((method.name.clone(), table));
        }
        self.tables.tables[repeat].parts.push(Part::Either(kinds));
        self.tables.tables[0].parts.push(Part::Repeat(repeat));
        Ok(())
    }

    /// `arguments` has an entry for each row of `table`.
    fn call(&mut self, table: TableId, call: &Call, arguments: &[&[Value]]) -> Result<(), String> {
        for (at, (name, scalar, depth)) in call.parameters.iter().enumerate() {
            let values: Option<Vec<_>> = arguments.iter().map(|all| all.get(at)).collect();
            let added =
                values.and_then(|values| self.parameter(table, name, *scalar, *depth, &values));
            added.ok_or_else(|| format!("no field can be learned for `{name}`"))?;
        }
        Ok(())
    }

    /// A table with that many rows for each of its parent's.
    fn runs(
        &mut self,
        parent: TableId,
        count: Count<ColumnId>,
        lengths: impl Iterator<Item = usize>,
    ) -> TableId {
        let table = self.tables.add_table(parent, Some(count));
        for length in lengths {
            self.tables.start_run(table);
            self.tables.tables[table].rows += length;
        }
        table
    }

    fn line(&mut self, table: TableId, id: ColumnId) {
        self.tables.tables[table].parts.push(Part::Line { columns: id..id + 1, list: None });
    }

    /// A field for the length of the lists at that depth of a parameter.
    fn length(
        &mut self,
        table: TableId,
        term: Term,
        lengths: impl Iterator<Item = usize>,
    ) -> Count<ColumnId> {
        let id = self.tables.add_column(table);
        self.tables.columns[id].values = Values::Integers(lengths.map(|it| it as i64).collect());
        self.tables.columns[id].is_size = true;
        self.line(table, id);
        self.pairing.numbers.push((term, id));
        Count::of(id)
    }

    /// Adds to `table` a line that is a list of these items.
    fn list(
        &mut self,
        table: TableId,
        count: Count<ColumnId>,
        lengths: Vec<usize>,
    ) -> (TableId, ColumnId) {
        let list = self.runs(table, count, lengths.into_iter());
        let id = self.tables.add_items(list);
        self.tables.tables[table].parts.push(Part::Line { columns: id..id, list: Some(list) });
        (list, id)
    }

    fn fill(&mut self, id: ColumnId, scalar: Scalar, values: &[&Value]) -> Option<()> {
        let word = |value: &&Value| {
            let text = match (scalar, value) {
                (Scalar::Real, _) => format!("{:?}", value.as_f64()?),
                (Scalar::Bool, Value::Bool(truth)) => truth.to_string(),
                (_, Value::Array(all)) => all.iter().map(Value::as_str).collect::<Option<_>>()?,
                _ => value.as_str()?.into(),
            };
            text.bytes().all(|byte| (b' '..=b'~').contains(&byte)).then(|| text.into_bytes().into())
        };
        let words = || values.iter().map(word).collect::<Option<Vec<_>>>();
        let column = &mut self.tables.columns[id];
        column.values = match scalar {
            Scalar::Real => typing::reals(&words()?)?,
            Scalar::Bool | Scalar::String | Scalar::Char => Values::Words(words()?),
            _ => {
                let integer = |value: &&Value| input::integer(value.to_string().as_bytes());
                Values::Integers(values.iter().map(integer).collect::<Option<_>>()?)
            }
        };
        if column.length.is_none() {
            column.measure();
        }
        column.is_truth = scalar == Scalar::Bool;
        Some(())
    }

    fn parameter(
        &mut self,
        table: TableId,
        name: &str,
        scalar: Scalar,
        depth: usize,
        values: &[&Value],
    ) -> Option<()> {
        let levels = match scalar {
            Scalar::ListNode | Scalar::TreeNode => depth + 1,
            Scalar::Char => depth.saturating_sub(1),
            _ => depth,
        };
        let is_tree = scalar == Scalar::TreeNode;
        let outer = values.iter().map(|value| match value {
            _ if levels == 0 => Some(vec![*value]),
            Value::Array(all) if is_tree => {
                Some(tree::in_order(all)?.iter().map(|it| it.0).collect())
            }
            Value::Array(all) => Some(all.iter().collect()),
            _ => None,
        });
        let outer: Vec<Vec<&Value>> = outer.collect::<Option<_>>()?;
        let (lengths, rows): (Vec<_>, _) = (outer.iter().map(Vec::len).collect(), outer.concat());
        if levels == 0 {
            let id = self.tables.add_column(table);
            self.line(table, id);
            self.fill(id, scalar, &rows)?;
            self.pair(name, id, 0);
            return Some(());
        }
        let count = self.length(table, Term::Length(name.into(), 0), lengths.iter().copied());
        let width = |row: &&Value| row.as_str().map_or(items(row).len(), str::len);
        let is_rectangular =
            outer.iter().all(|rows| rows.iter().all(|it| width(it) == width(&rows[0])));
        let inner = Term::Length(name.into(), 1);
        let is_named = (self.constraints.comparisons())
            .any(|(a, op, b, _)| op == Op::Equal && (*a == inner || *b == inner));
        let is_picture =
            is_rectangular && (scalar == Scalar::Char || (scalar == Scalar::String && is_named));
        let (id, cells) = match levels {
            1 if !is_picture => {
                let (list, id) = self.list(table, count, lengths);
                self.tables.tables[list].is_binary_tree = is_tree;
                if matches!(scalar, Scalar::ListNode | Scalar::TreeNode) {
                    self.pairing.add_count(&self.tables, Term::Length("Node".into(), 0), list);
                }
                (id, rows)
            }
            2 if scalar == Scalar::Integer && self.are_tuples(name, &rows) => {
                return self.tuples(table, name, count, lengths, &rows);
            }
            1 | 2 if !is_tree => {
                let is_grid = is_picture
                    || (is_rectangular && matches!(scalar, Scalar::Integer | Scalar::Real));
                let widths = outer.iter().map(|rows| rows.first().map_or(0, width));
                let columns = if is_grid { self.length(table, inner, widths) } else { Count::Free };
                let repeat = self.runs(table, count, lengths.into_iter());
                self.tables.tables[table].parts.push(Part::Repeat(repeat));
                let own = &mut self.tables.tables[repeat];
                (own.is_grid, own.is_nested) = (is_grid, !is_grid);
                if levels == 1 {
                    let id = self.tables.add_column(repeat);
                    self.tables.columns[id].length = Some(columns);
                    self.line(repeat, id);
                    (id, rows)
                } else {
                    let (_, id) = self.list(repeat, columns, rows.iter().map(width).collect());
                    (id, rows.into_iter().flat_map(items).collect())
                }
            }
            _ => return None,
        };
        self.fill(id, scalar, &cells)?;
        self.pair(name, id, levels);
        if matches!(scalar, Scalar::ListNode | Scalar::TreeNode) {
            self.pairing.add(&self.tables, "Node", id, 0);
        }
        Some(())
    }

    /// A browser makes `hi` of `h_i`, so a name that ends so may have been read as that.
    fn pair(&mut self, name: &str, id: ColumnId, depth: usize) {
        let is_symbol = |name: &str| self.constraints.symbols.iter().any(|it| it.name == name);
        let shorter = name.strip_suffix('i').filter(|stem| !is_symbol(name) && is_symbol(stem));
        for name in [name].into_iter().chain(shorter) {
            self.pairing.add(&self.tables, name, id, depth);
        }
    }

    fn are_tuples(&self, name: &str, rows: &[&Value]) -> bool {
        let width = rows.first().map_or(0, |row| items(row).len());
        let stated = self.constraints.limits(&Term::Length(name.into(), 1), true);
        let is_fixed = match stated.first() {
            Some((limit, ..)) => **limit == Term::int(width as i128),
            None => !["grid", "matrix", "mat", "board"].contains(&name),
        };
        is_fixed
            && (2..=WIDEST_TUPLE).contains(&width)
            && rows.iter().all(|row| items(row).len() == width)
    }

    fn tuples(
        &mut self,
        table: TableId,
        name: &str,
        count: Count<ColumnId>,
        lengths: Vec<usize>,
        rows: &[&Value],
    ) -> Option<()> {
        let repeat = self.runs(table, count, lengths.into_iter());
        self.tables.tables[table].parts.push(Part::Repeat(repeat));
        let start = self.tables.columns.len();
        for at in 0..items(rows[0]).len() {
            let id = self.tables.add_column(repeat);
            self.fill(id, Scalar::Integer, &rows.iter().map(|row| &row[at]).collect::<Vec<_>>())?;
            for name in [format!("{name}.{at}"), name.into()] {
                self.pairing.add(&self.tables, &name, id, 0);
            }
        }
        let columns = start..self.tables.columns.len();
        let own = &mut self.tables.tables[repeat];
        own.parts.push(Part::Line { columns, list: None });
        (own.is_tuples, own.name) = (true, name.into());
        Some(())
    }

    /// Pairs what has no name in the signature: free counts, and the `xi` of `points[i] = [xi, yi]`.
    fn pair_tuples(&mut self) {
        self.tables.add_free_counts();
        for (id, column) in self.tables.columns.iter().enumerate() {
            let Some(table) = column.counted.map(|table| &self.tables.tables[table]) else {
                continue;
            };
            let item = table.first_column(&self.tables.tables);
            let term = match self.pairing.name_of(item).filter(|_| table.is_list) {
                Some(name) => Term::Length(name.into(), 1),
                None => Term::Length("calls".into(), 0),
            };
            self.pairing.numbers.push((term, id));
        }
        self.pairing.add_aliases(self.constraints);
        // A description may leave it to the reader that `n` is the first list's length.
        let n = Term::symbol("n");
        if let Some((length @ Term::Length(..), id)) = self.pairing.numbers.first()
            && self.constraints.limits(length, true).is_empty()
            && !self.constraints.limits(&n, true).is_empty()
            && self.pairing.columns(&n).is_empty()
        {
            self.pairing.numbers.push((n, *id));
        }
        let is_free = |name: &str| self.pairing.values.iter().all(|(own, _)| own != name);
        let symbols =
            self.constraints.symbols.iter().filter(|it| it.is_indexed && is_free(&it.name));
        let tuples = self.tables.tables.iter().filter(|table| table.is_tuples);
        let columns: Vec<_> = tuples.filter_map(|table| table.only_line()).flatten().collect();
        let symbols: Vec<_> = symbols.collect();
        for (symbol, id) in pairing::best(&self.tables, self.constraints, &columns, &symbols).0 {
            self.pairing.add(&self.tables, &symbol.name, id, 0);
        }
    }
}
