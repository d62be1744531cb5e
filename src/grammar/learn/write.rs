//! Makes the syntax tree of a grammar from an outline and the effects of some properties.

use super::layout::Count;
use super::letters;
use super::outline::{Kind, Outline};
use super::property::{Effect, Flag, Limit};
use super::tables::{ColumnId, Part, TableId};
use crate::model::lower::Block;
use crate::model::range::{Number, Op, Range};
use crate::model::shapes::BRACKETS;
use crate::model::syntax::{Argument, Field, Statement, Syntax};

struct Writer<'a> {
    outline: &'a Outline,
    effects: &'a [&'a Effect],
}

/// The fields of one line of a grammar, and the rules that follow it.
#[derive(Default)]
struct Line {
    fields: Vec<Field>,
    rules: Vec<Syntax>,
}

impl Line {
    fn into_blocks(mut self) -> Vec<Block> {
        if self.fields.is_empty() {
            self.fields.push(Field::literal(""));
        }
        let rules = self.rules.into_iter().map(|rule| Statement::Require(vec![rule]));
        let all = [Statement::Fields(self.fields)].into_iter().chain(rules);
        all.map(|statement| Block::new(statement, Vec::new())).collect()
    }
}

pub fn blocks(outline: &Outline, effects: &[&Effect]) -> Vec<Block> {
    let spaces = outline.has_extra_spaces.then_some(Statement::AllowExtraSpaces);
    let totals = effects.iter().filter_map(|effect| match effect {
        Effect::Total(rule) => Some(Statement::Require(vec![rule.clone()])),
        _ => None,
    });
    let leaf = |statement| Block::new(statement, Vec::new());
    let body = Writer { outline, effects }.block(0);
    spaces.into_iter().map(leaf).chain(body).chain(totals.map(leaf)).collect()
}

fn option(name: &str) -> Argument {
    Syntax::name(name).into()
}

fn first_option(first: i64) -> Option<Argument> {
    (first == 0).then(|| Syntax::int(0).keyed("first"))
}

impl Writer<'_> {
    fn flags(&self, id: ColumnId) -> impl Iterator<Item = Flag> {
        self.effects.iter().filter_map(move |effect| match effect {
            Effect::Flag(column, flag) if *column == id => Some(*flag),
            _ => None,
        })
    }

    fn has(&self, id: ColumnId, flag: Flag) -> bool {
        self.flags(id).any(|own| own == flag)
    }

    fn options(&self, id: ColumnId, all: &[(Flag, &str)]) -> Vec<Argument> {
        all.iter().filter(|(flag, _)| self.has(id, *flag)).map(|(_, name)| option(name)).collect()
    }

    fn limits(&self, id: ColumnId, upper: bool) -> impl Iterator<Item = &Limit> {
        self.effects.iter().filter_map(move |effect| match effect {
            Effect::Bound(column, side, limit) if (*column, *side) == (id, upper) => Some(limit),
            _ => None,
        })
    }

    /// How far a limit may lie on that side, whatever the earlier numbers are.
    fn reach(&self, limit: &Limit, upper: bool) -> Option<Number> {
        match limit {
            Limit::Constant(number) => Some(*number),
            Limit::Column(other, plus) => {
                Range::of(self.end(*other, upper)).apply(Op::Add, Range::int(*plus)).value()
            }
            Limit::Formula(_) => None,
        }
    }

    fn end(&self, id: ColumnId, upper: bool) -> Number {
        let ends = self.limits(id, upper).filter_map(|limit| self.reach(limit, upper));
        let tightest = ends.reduce(if upper { Number::min } else { Number::max });
        tightest.unwrap_or(self.outline.columns[id].widest[usize::from(upper)])
    }

    /// Whether no value can keep `tight` and break `loose`.
    fn implies(&self, tight: &Limit, loose: &Limit, upper: bool) -> bool {
        let is_within = |a: Number, b: Number| if upper { a <= b } else { a >= b };
        if let (&Limit::Column(near, a), &Limit::Column(far, b)) = (tight, loose) {
            let onward = self.limits(near, upper).filter_map(|limit| match *limit {
                Limit::Column(next, plus) if next == far => Some(a + plus),
                _ => None,
            });
            let mut shifts = (near == far).then_some(a).into_iter().chain(onward);
            if shifts.any(|shift| is_within(Number::Int(shift), Number::Int(b))) {
                return true;
            }
        }
        let ends = self.reach(tight, upper).zip(self.reach(loose, !upper));
        ends.is_some_and(|(tight, loose)| is_within(tight, loose))
    }

    /// The limits on one side that no other implies. Of two that are as tight, a name is kept.
    fn needed_limits(&self, id: ColumnId, upper: bool) -> Vec<Syntax> {
        let mut limits: Vec<_> = self.limits(id, upper).collect();
        limits.sort_by_key(|limit| !matches!(limit, Limit::Constant(_)));
        let mut at = 0;
        while at < limits.len() {
            let limit = limits.remove(at);
            if !limits.iter().any(|other| self.implies(other, limit, upper)) {
                limits.insert(at, limit);
                at += 1;
            }
        }
        let syntax = |limit: &Limit| match limit {
            Limit::Constant(number) => Syntax::number(*number),
            Limit::Column(other, plus) => self.outline.number(*other).plus(*plus),
            Limit::Formula(formula) => formula.clone(),
        };
        limits.into_iter().map(syntax).collect()
    }

    fn bounds(&self, id: ColumnId) -> [Syntax; 2] {
        [(false, Op::Max), (true, Op::Min)].map(|(upper, op)| {
            let all = self.needed_limits(id, upper).into_iter();
            let tightest = all.reduce(|all, next| all.with(op, next));
            tightest.unwrap_or_else(|| Syntax::number(self.end(id, upper)))
        })
    }

    /// A length that the input does not give.
    fn free_length(&self, id: ColumnId) -> Syntax {
        match self.bounds(id) {
            [low, high] if low.text == high.text => low,
            bounds => Syntax::call("int", bounds),
        }
    }

    fn count(&self, table: TableId) -> Syntax {
        let own = self.outline.columns.iter().position(|column| column.counted == Some(table));
        match own {
            Some(id) => Syntax::call("int", self.bounds(id)),
            None => (self.outline.tables[table].count)
                .and_then(|count| self.outline.count(count))
                .expect("a free count has a column"),
        }
    }

    /// The length and the letters of a column of words.
    fn text(&self, id: ColumnId, length: Option<Count<ColumnId>>, widest: u128) -> (Syntax, u128) {
        let kept = self.effects.iter().filter_map(|effect| match effect {
            Effect::Letters(column, letters) if *column == id => Some(*letters),
            _ => None,
        });
        let length = length.and_then(|count| self.outline.count(count));
        (length.unwrap_or_else(|| self.free_length(id)), kept.fold(widest, |all, own| all & own))
    }

    fn item_type(&self, id: ColumnId) -> Syntax {
        let mut choices = self.effects.iter().filter_map(|effect| match effect {
            Effect::Choices(column, words) if *column == id => Some(words),
            _ => None,
        });
        let kind = self.outline.columns[id].kind;
        if let Some(words) = choices.next() {
            let choice = |word: &String| match (kind, word.parse::<i128>()) {
                (Kind::Integer, Ok(number)) => Syntax::int(number),
                _ => Syntax::quoted(word),
            };
            return Syntax::call("oneof", words.iter().map(choice));
        }
        match kind {
            Kind::Integer => Syntax::call("int", self.bounds(id)),
            Kind::Name(list) => {
                Syntax::call("oneof", [Syntax::name(&self.outline.columns[list].name)])
            }
            Kind::Real { digits } => {
                let spellings = [(Flag::FixedDigits, "fixed"), (Flag::ShortestDigits, "shortest")];
                let values = self.bounds(id).into_iter().chain(digits.map(Syntax::int));
                Syntax::call("real", values.map(Into::into).chain(self.options(id, &spellings)))
            }
            Kind::Time { parts } => {
                Syntax::call("time", [Syntax::quoted(&"HH:MM:SS"[..parts as usize * 3 - 1])])
            }
            Kind::Word { length, letters } => {
                let (length, letters) = self.text(id, length, letters);
                if self.has(id, Flag::Balanced) {
                    let is_used = |pair: &&str| letters::of(pair.as_bytes()) & letters != 0;
                    let pairs: String = BRACKETS.into_iter().filter(is_used).collect();
                    return Syntax::call("brackets", [length, Syntax::quoted(&pairs)]);
                }
                let values = [length, Syntax::quoted(&letters::spelled(letters))].map(Into::into);
                let options = self.options(id, &[(Flag::DistinctLetters, "distinct")]);
                Syntax::call("string", values.into_iter().chain(options))
            }
        }
    }

    /// Adds the rules that are complete once column `id` is read, but for those on `unnamed` ones.
    fn add_rules(&self, id: ColumnId, unnamed: &[ColumnId], line: &mut Line) {
        line.rules.extend(self.effects.iter().filter_map(|effect| match effect {
            Effect::Rule(columns, rule) if columns.iter().max() == Some(&id) => {
                (!columns.iter().any(|column| unnamed.contains(column))).then(|| rule.clone())
            }
            _ => None,
        }));
    }

    /// The rule that a column rises, falls or never repeats, where no option of a list says so.
    fn add_order(&self, id: ColumnId, line: &mut Line) {
        let is_list = self.outline.tables[self.outline.columns[id].table].is_list;
        let [this, next] = [0, 1].map(|step| self.outline.item(id, Syntax::name("i").plus(step)));
        let has = |flag| self.has(id, flag);
        line.rules.extend(match (has(Flag::Sorted), has(Flag::Descending), has(Flag::Distinct)) {
            (_, true, true) => Some(this.with(Op::Greater, next)),
            (_, true, false) => Some(this.with(Op::AtLeast, next)),
            _ if is_list => None,
            (true, _, true) => Some(this.with(Op::Less, next)),
            (true, _, false) => Some(this.with(Op::AtMost, next)),
            (.., true) => Some(Syntax::call("distinct", [self.outline.value(id)])),
            _ => None,
        });
    }

    /// The rules on a string's first and last letters.
    fn add_ends(&self, id: ColumnId, line: &mut Line) {
        let name = || Syntax::name(&self.outline.columns[id].name);
        let is_not = |at, letter| name().item(at).with(Op::Unequal, Syntax::quoted(letter));
        if self.has(id, Flag::Trimmed) {
            let ends = [Syntax::int(1), Syntax::call("len", [name()])];
            line.rules.extend(ends.map(|at| is_not(at, " ")));
        }
        line.rules.extend(self.has(id, Flag::NoLeadingZero).then(|| is_not(Syntax::int(1), "0")));
    }

    fn list_type(&self, table: TableId, id: ColumnId) -> Syntax {
        let count = self.count(table);
        let vertices = self.outline.tables[table].count.and_then(|it| it.numbers().pop());
        for flag in self.flags(id) {
            let (name, size, first) = match (flag, vertices) {
                (Flag::Permutation(first), _) => ("permutation", count, first),
                (Flag::Parents(first), Some(at)) => ("parents", self.outline.number(at), first),
                _ => continue,
            };
            return Syntax::call(name, [size.into()].into_iter().chain(first_option(first)));
        }
        let all =
            [(Flag::Sorted, "sorted"), (Flag::Distinct, "distinct"), (Flag::Complete, "complete")];
        let name = if self.outline.tables[table].is_binary_tree { "binary_tree" } else { "list" };
        let values = [count, self.item_type(id)].map(Into::into);
        Syntax::call(name, values.into_iter().chain(self.options(id, &all)))
    }

    fn graph(&self, table: TableId, line: &mut Line) -> Option<()> {
        let (vertices, first) = self.effects.iter().find_map(|effect| match **effect {
            Effect::Graph(own, vertices, first) if own == table => Some((vertices, first)),
            _ => None,
        })?;
        let columns = self.outline.tables[table].only_line()?;
        let (id, weight) = (columns.start, columns.clone().nth(2));
        let is_tree = self.has(id, Flag::Tree);
        let mut values = vec![Argument::from(match self.outline.columns[id].kind {
            Kind::Name(list) => Syntax::name(&self.outline.columns[list].name),
            _ => self.outline.number(vertices),
        })];
        values.extend((!is_tree).then(|| self.count(table).into()));
        values.extend(weight.map(|weight| self.item_type(weight).keyed("weights")));
        values.extend(first_option(first));
        values.extend(self.options(id, &[(Flag::Ordered, "ordered")]));
        if is_tree {
            values.extend(self.options(id, &[(Flag::Rooted, "directed")]));
        } else {
            let implies_loopless = [Flag::Simple, Flag::Acyclic, Flag::Ordered];
            let all = [
                (Flag::Transitive, "transitive"),
                (Flag::Connected, "connected"),
                (Flag::Directed, "directed"),
                (Flag::ReachesLast, "reaches_last"),
                (Flag::Acyclic, "acyclic"),
                (Flag::Simple, "simple"),
                (Flag::Loopless, "loopless"),
            ];
            let is_implied = implies_loopless.iter().any(|&flag| self.has(id, flag));
            values.extend(self.options(id, &all[..all.len() - usize::from(is_implied)]));
        }
        let kind = Syntax::call(if is_tree { "tree" } else { "graph" }, values);
        line.fields.push(Field::new(&self.outline.tables[table].name, kind));
        Some(())
    }

    /// A function's rows of a few numbers, each of which has bounds of its own.
    fn tuples(&self, table: TableId, columns: std::ops::Range<ColumnId>, line: &mut Line) {
        let bounds = [false, true].map(|upper| {
            let all: Vec<_> =
                columns.clone().map(|id| self.bounds(id)[usize::from(upper)].clone()).collect();
            if all.iter().all(|bound| bound.text == all[0].text) {
                return all[0].clone();
            }
            let ends = columns.clone().map(|id| self.end(id, upper));
            let widest = ends.reduce(if upper { Number::max } else { Number::min });
            let widest = Syntax::number(widest.expect("a tuple has columns"));
            for id in columns.clone() {
                let own = self.needed_limits(id, upper).into_iter();
                let op = if upper { Op::AtMost } else { Op::AtLeast };
                let rule = |limit| self.outline.value(id).with(op, limit);
                line.rules.extend(own.filter(|limit| limit.text != widest.text).map(rule));
            }
            widest
        });
        let sides = [self.count(table), Syntax::int(columns.len() as i64)];
        let kind = Syntax::call("grid", sides.into_iter().chain([Syntax::call("int", bounds)]));
        line.fields.push(Field::new(&self.outline.tables[table].name, kind));
        for id in columns {
            self.add_order(id, line);
            self.add_rules(id, &[], line);
        }
    }

    /// Adds the one field that stands for a whole `repeat`, if there is one.
    fn whole_table(&self, id: TableId, line: &mut Line) -> Option<()> {
        let table = &self.outline.tables[id];
        let [Part::Line { columns, list }] = &table.parts[..] else { return None };
        if self.graph(id, line).is_some() {
            return Some(());
        }
        if table.is_tuples {
            self.tuples(id, columns.clone(), line);
            return Some(());
        }
        let (cell, rows) = (columns.start, self.count(id));
        let kind = match (*list, self.outline.columns.get(cell)?.kind) {
            (Some(list), _) if table.is_nested => {
                Syntax::call("list", [rows, self.list_type(list, cell)])
            }
            _ if !table.is_grid => return None,
            (Some(list), _) => Syntax::call("grid", [rows, self.count(list), self.item_type(cell)]),
            (None, Kind::Word { length, letters }) => {
                let (width, letters) = self.text(cell, length, letters);
                Syntax::call("grid", [rows, width, Syntax::quoted(&letters::spelled(letters))])
            }
            (None, _) => return None,
        };
        line.fields.push(Field::new(&self.outline.columns[cell].name, kind));
        self.add_rules(cell, &[], line);
        Some(())
    }

    /// The columns that are inside a graph, where no rule can name them.
    fn unnamed(&self) -> Vec<ColumnId> {
        let inside = self.effects.iter().filter_map(|effect| match effect {
            Effect::Graph(table, ..) => self.outline.tables[*table].only_line(),
            _ => None,
        });
        inside.flatten().collect()
    }

    /// Adds the fields of `part`, unless it takes a block of its own.
    fn add_fields(&self, part: &Part, line: &mut Line) -> Option<()> {
        let (columns, list) = match part {
            Part::Line { columns, list } => (columns, list),
            Part::Repeat(table) => return self.whole_table(*table, line),
            Part::Either(_) => return None,
        };
        let singles = columns.clone().map(|id| (id, self.item_type(id)));
        for (id, kind) in
            singles.chain(list.map(|it| (columns.end, self.list_type(it, columns.end))))
        {
            line.fields.push(Field::new(&self.outline.columns[id].name, kind));
            self.add_ends(id, line);
            self.add_order(id, line);
            self.add_rules(id, &self.unnamed(), line);
        }
        Some(())
    }

    fn block(&self, id: TableId) -> Vec<Block> {
        let mut blocks = Vec::new();
        for part in &self.outline.tables[id].parts {
            let mut line = Line::default();
            match (self.add_fields(part, &mut line), part) {
                (None, &Part::Repeat(inner)) => {
                    let head = Statement::Repeat(self.count(inner), Vec::new());
                    blocks.push(Block::new(head, self.block(inner)));
                    if let Some(words) = &self.outline.tables[inner].terminator {
                        line.fields.push(Field::literal(words));
                        blocks.extend(line.into_blocks());
                    }
                }
                (None, Part::Either(kinds)) => {
                    let lines = kinds.iter().flat_map(|(word, inner)| {
                        let mut line =
                            Line { fields: vec![Field::literal(word)], ..Line::default() };
                        for part in &self.outline.tables[*inner].parts {
                            self.add_fields(part, &mut line);
                        }
                        line.into_blocks()
                    });
                    blocks.push(Block::new(Statement::Either, lines.collect()));
                }
                _ => blocks.extend(line.into_blocks()),
            }
        }
        blocks
    }
}
