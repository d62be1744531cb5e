//! The statement's constraints: a Markdown list with an item for each line of the input.

use crate::model::expr::{Expr, Formula};
use crate::model::syntax::{Form, Syntax};
use crate::model::tex;
use crate::model::{
    FIRST_WORD, Graph, Kind, List, Loop, LoopId, Model, ROOT, Shape, Step, Var, VarId,
};

pub fn constraints(model: &Model) -> String {
    let mut markdown = String::new();
    Describer { model, lines: !model.is_for_function }.block(ROOT, "", &mut markdown);
    markdown
}

/// A `where` condition, as Markdown with maths. `None` if it is no condition.
pub fn condition(model: &Model, text: &str) -> Option<String> {
    let (describer, mut parts) = (Describer { model, lines: true }, Vec::new());
    for line in text.lines() {
        let conditions = crate::model::syntax::conditions(line, 1).ok()?;
        parts.extend(conditions.iter().map(|one| format!("${}$", describer.tex(one))));
    }
    Some(parts.join(", "))
}

struct Describer<'a> {
    model: &'a Model,
    /// A function's parameters are not on lines.
    lines: bool,
}

impl Describer<'_> {
    fn block(&self, id: LoopId, indent: &str, markdown: &mut String) {
        let item =
            |text: String, markdown: &mut String| *markdown += &format!("{indent}- {text}\n");
        let mut line = Vec::new();
        match &self.model.loops[id].shape {
            Shape::Alternative(word) if self.lines => line.push(code(word)),
            Shape::Alternative(word) => item(format!("A call of {}.", code(word)), markdown),
            _ => {}
        }
        for &step in &self.model.loops[id].body {
            match step {
                Step::Value(var) if self.model.vars[var].label == FIRST_WORD => {
                    item("One of these:".into(), markdown)
                }
                Step::Value(var) if !self.lines && !self.is_named(var) => {
                    if let Some(word) = self.model.vars[var].literal().filter(|_| id != ROOT) {
                        item(format!("A call of {}.", code(word)), markdown);
                    }
                }
                Step::Value(var) => line.push(self.value(step, var)),
                Step::EndLine if !self.lines => {
                    line.drain(..).for_each(|field| item(format!("Given {field}."), markdown));
                }
                Step::EndLine if line.is_empty() => item("An empty line.".into(), markdown),
                Step::EndLine => {
                    item(format!("A line with {}.", listed(&line, "and")), markdown);
                    line.clear();
                }
                Step::Loop(inner) => match &self.model.loops[inner] {
                    Loop { shape: Shape::List(List { depths: true, .. }), .. } => {}
                    this @ Loop { shape: Shape::Repeat, .. } => {
                        let what = match this.is_nested_list() {
                            true => format!("items in ${}$, and for each", tex::name(&this.name)),
                            false => "times".into(),
                        };
                        item(format!("${}$ {what}:", self.count(this)), markdown);
                        self.block(inner, &format!("{indent}  "), markdown);
                    }
                    this @ Loop { shape: Shape::If, .. } => {
                        item(format!("If ${}$:", self.count(this)), markdown);
                        self.block(inner, &format!("{indent}  "), markdown);
                    }
                    Loop { shape: Shape::Alternative(_), .. } => {
                        // Whatever follows its first line is told under that.
                        let mut own = String::new();
                        self.block(inner, &format!("{indent}    "), &mut own);
                        *markdown += &own[2..];
                    }
                    this @ Loop { shape: Shape::Grid, .. } => item(self.grid(this), markdown),
                    this @ Loop { shape: Shape::Graph(graph), .. } => {
                        item(self.graph(this, *graph), markdown)
                    }
                    this @ Loop { shape: Shape::List(list), .. } => {
                        line.push(self.list(this, *list))
                    }
                    this => {
                        let name = tex::name(&this.name);
                        line.push(format!("a string ${name}$ of {}", self.letters(this)));
                    }
                },
            }
        }
        // The rules about a list's items are told with those of the block that holds the list.
        let block_of = |one: &Loop| {
            one.path.iter().copied().rfind(|&around| self.model.loops[around].shape.is_block())
        };
        let loops = self.model.loops.iter().filter(|one| block_of(one) == Some(id));
        for rule in loops.flat_map(|one| &one.rules).filter(|rule| !rule.implied) {
            item(format!("${}$.", self.formula(&rule.formula)), markdown);
        }
        let stated = self.model.distinct.iter().filter(|distinct| !distinct.rule.implied);
        for distinct in
            stated.filter(|distinct| block_of(&self.model.loops[distinct.owner]) == Some(id))
        {
            let formula = &distinct.rule.formula;
            let keys = formula
                .syntax
                .parts()
                .into_iter()
                .map(|key| Formula { syntax: key.clone(), ..formula.clone() });
            item(
                match &keys.map(|key| self.formula(&key)).collect::<Vec<_>>()[..] {
                    _ if matches!(self.model.loops[distinct.within].shape, Shape::Text(_)) => {
                        format!(
                            "No character appears twice in ${}$.",
                            tex::name(&self.model.loops[distinct.within].name)
                        )
                    }
                    [key] => format!("All ${key}$ are different."),
                    keys => format!("All $({})$ are different.", keys.join(", ")),
                },
                markdown,
            );
        }
    }

    fn formula(&self, formula: &Formula) -> String {
        self.tex(&formula.syntax)
    }

    fn tex(&self, syntax: &Syntax) -> String {
        tex::formula(syntax, &|name| match self
            .model
            .names
            .iter()
            .find(|known| known.name == name)
            .map(|known| known.step)
        {
            Some(Step::Loop(id)) => match self.model.loops[id].shape {
                Shape::List(_) | Shape::Graph(_) => "_i",
                Shape::Grid => "_{i,j}",
                _ => "",
            },
            _ => "",
        })
    }

    fn is_named(&self, var: VarId) -> bool {
        self.model.names.iter().any(|known| known.step == Step::Value(var))
    }

    fn count(&self, of: &Loop) -> String {
        let range =
            |var: &Var| format!("{}$ to ${}", self.formula(&var.low), self.formula(&var.high));
        let var = &self.model.vars[of.count];
        match (&var.kind, &var.low.expr) {
            (Kind::Count { free: true }, _) => range(var),
            (_, &Expr::Var(length)) if matches!(&var.low.syntax.form, Form::Call(name, _) if name == "int") => {
                range(&self.model.vars[length])
            }
            _ => self.formula(&var.low),
        }
    }

    fn value(&self, step: Step, var: VarId) -> String {
        if let Some(word) = self.model.vars[var].literal() {
            return code(word);
        }
        let name = self.model.names.iter().find(|known| known.step == step);
        let name = tex::name(name.map_or("x", |known| &known.name));
        let noun = self.noun(var);
        let article = if noun == "integer" { "an" } else { "a" };
        format!("{article} {noun} ${name}$ ({})", self.limits(var, &name))
    }

    fn noun(&self, var: VarId) -> &'static str {
        match self.model.vars[var].kind {
            Kind::Int if self.model.vars[var].name_list.is_some() => "word",
            Kind::Int => "integer",
            Kind::Real { .. } => "real number",
            Kind::Choice { words: true, .. } => "word",
            Kind::Choice { .. } => "number",
            Kind::Count { .. } => "string",
            Kind::Time { .. } => "time",
        }
    }

    fn limits(&self, id: VarId, symbol: &str) -> String {
        let var = &self.model.vars[id];
        let between =
            format!("${} \\le {symbol} \\le {}$", self.formula(&var.low), self.formula(&var.high));
        match &var.kind {
            _ if let Some(list) = var.name_list => {
                format!("among the ${}$", tex::name(self.model.name_of_list(list)))
            }
            Kind::Choice { options, .. } => {
                listed(&options.iter().map(|option| code(&option.text)).collect::<Vec<_>>(), "or")
            }
            Kind::Real { digits, capped: true, fixed, .. } => {
                format!(
                    "{between}, with {} {digits} digits after the point",
                    if *fixed { "exactly" } else { "at most" }
                )
            }
            Kind::Time { parts } => format!("as {}", code(&"HH:MM:SS"[..*parts as usize * 3 - 1])),
            Kind::Count { .. } => {
                format!("of {}", self.letters(&self.model.loops[self.model.vars[id + 1].owner]))
            }
            _ => between,
        }
    }

    fn letters(&self, text: &Loop) -> String {
        let Shape::Text(alphabet) = &text.shape else { return String::new() };
        // A space would not show, and would pull its neighbours apart.
        let from = match alphabet.split_once(' ') {
            _ if alphabet.trim().is_empty() => "space".to_owned(),
            Some((before, after)) if !before.ends_with('-') && !after.starts_with('-') => {
                format!("{} and space", code(&format!("{before}{after}")))
            }
            _ => code(alphabet),
        };
        let balanced = if text.balanced { ", which are balanced" } else { "" };
        format!("${}$ characters from {from}{balanced}", self.count(text))
    }

    fn list(&self, this: &Loop, list: List) -> String {
        let (name, count, item) = (tex::name(&this.name), self.count(this), this.count + 1);
        let Var { low, high, .. } = &self.model.vars[item];
        let (first, last) = (self.formula(low), self.formula(high));
        if list.permutation {
            return format!("a permutation ${name}$ of ${first}, \\ldots, {last}$");
        }
        if list.parents {
            return format!(
                "${count}$ integers ${name}$: the parents, in order, of the vertices after ${first}$, the root. Each is less than its child"
            );
        }
        let complete = if list.complete { ", and each such value appears" } else { "" };
        let distinct = if list.distinct { "distinct " } else { "" };
        if list.binary_tree {
            let search = if list.sorted { "search " } else { "" };
            let limits = self.limits(item, &format!("{name}_i"));
            return format!(
                "a binary {search}tree ${name}$ of ${count}$ nodes, with {distinct}values ${name}_i$ ({limits})"
            );
        }
        let order = match (list.sorted, list.distinct) {
            (false, _) => "",
            (true, true) => " in increasing order",
            (true, false) => " in non-decreasing order",
        };
        let (noun, limits) = (self.noun(item), self.limits(item, &format!("{name}_i")));
        format!("${count}$ {distinct}{noun}s ${name}_i${order} ({limits}{complete})")
    }

    fn rows(&self) -> &'static str {
        if self.lines { "lines" } else { "items" }
    }

    fn grid(&self, this: &Loop) -> String {
        let row = &self.model.loops[self.model.vars[this.count + 2].owner];
        let (name, cell) = (tex::name(&this.name), row.count + 1);
        let cells = match row.shape {
            Shape::Text(_) => self.letters(row),
            _ => {
                let limits = self.limits(cell, &format!("{name}_{{i,j}}"));
                format!("${}$ {}s ({limits})", self.count(row), self.noun(cell))
            }
        };
        format!("${}$ {}, the rows of ${name}$, each with {cells}.", self.count(this), self.rows())
    }

    fn graph(&self, this: &Loop, graph: Graph) -> String {
        let ends = self.limits(this.count + 1, "u, v");
        let weight = match this.count + 3 {
            weight if weight < this.end => {
                format!(" and its weight $w$ ({})", self.limits(weight, "w"))
            }
            _ => String::new(),
        };
        let edge = if graph.directed { "from $u$ to $v$" } else { "between $u$ and $v$" };
        let mut text = format!(
            "${}$ {}, each with an edge {edge} ({ends}){weight}.",
            self.count(this),
            self.rows()
        );
        if graph.tree {
            return text + " The edges form a tree.";
        }
        text += match graph.simple {
            true => " There are no self-loops or repeated edges.",
            false if graph.loopless => " There are no self-loops, but there may be repeated edges.",
            false => " There may be self-loops and repeated edges.",
        };
        if graph.ordered {
            text += " Each edge has $u < v$.";
        }
        if graph.acyclic {
            text += " There are no cycles.";
        }
        if graph.transitive {
            text += " Any two neighbours of a vertex are joined too.";
        }
        if graph.reaches_last {
            text += " A path leads from the first vertex to the last.";
        }
        if graph.reachable {
            return text + &format!(" A path leads from vertex ${}$ to every other.", graph.first);
        }
        text + match (graph.connected, graph.directed) {
            (false, _) => "",
            (true, false) => " The graph is connected.",
            (true, true) => " The graph is connected if directions are ignored.",
        }
    }
}

fn code(text: &str) -> String {
    if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }
}

fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
