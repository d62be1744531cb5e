//! A grammar as a Python program, so that a package validates its inputs without Sprague.

use sprague_grammar::Grammar;
use sprague_grammar::model::expr::{Expr, INDICES, Item};
use sprague_grammar::model::range::{Number, Op};
use sprague_grammar::model::{Fold, Kind, LoopId, Model, ROOT, Series, Shape, Step, Var, VarId};

/// The program takes the position of a grammar as its argument, and else uses the first.
pub fn program(grammars: &[&Grammar]) -> String {
    let mut code = concat!("#!/usr/bin/env python3\n", include_str!("reader.py")).to_owned();
    let names: Vec<String> = (0..grammars.len()).map(|at| format!("grammar_{at}")).collect();
    for (name, grammar) in names.iter().zip(grammars) {
        code += &format!("\n\ndef {name}(text: Input) -> None:\n");
        let mut writer = Writer { model: grammar.model(), code: &mut code, depth: 1 };
        if grammar.model().extra_spaces {
            writer.line("text.drop_extra_spaces()");
        }
        writer.start_totals(|_| true);
        writer.run(ROOT);
    }
    code + &format!("\n\nmain([{}])\n", names.join(", "))
}

/// Variable 3 is `v3`, total 3 is `t3`, and series 3 is `s3`. Loop 3 is in turn `turn3`, and has read `items3`.
struct Writer<'a> {
    model: &'a Model,
    code: &'a mut String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, text: impl AsRef<str>) {
        *self.code += &format!("{}{}\n", "    ".repeat(self.depth), text.as_ref());
    }

    fn require(&mut self, condition: &str, message: &str) {
        self.line(format!("text.require({condition}, {})", quote(message)));
    }

    fn run(&mut self, id: LoopId) {
        let model = self.model;
        let this = &model.loops[id];
        let (count, first) = (this.count, this.count + 1);
        let found = match (&this.shape, &model.vars[count].kind) {
            _ if model.is_open_ended(id) => format!("turn{id}"),
            (Shape::Text(alphabet), _) => {
                let extent = if alphabet.contains(' ') { "LINE" } else { "WORD" };
                self.line(format!("word{count} = text.take({extent})"));
                format!("len(word{count})")
            }
            (_, Kind::Count { free: true }) => "len(text.peek(LINE).split())".into(),
            _ => format!("max(0, int({}))", expression(&model.vars[count].low.expr)),
        };
        if !model.is_open_ended(id) {
            self.bounded(count, &found);
        }
        self.start_series(id);
        self.start_totals(|outermost| outermost == id && id != ROOT);
        let item = match this.shape {
            Shape::Graph(_) => Some(format!("(v{first}, v{})", first + 1)),
            Shape::List(list) if list.distinct || list.sorted || list.complete => {
                Some(match model.vars[first].kind {
                    Kind::Count { .. } | Kind::Choice { words: true, .. } => format!("word{first}"),
                    _ => format!("v{first}"),
                })
            }
            _ => None,
        };
        if item.is_some() {
            self.line(format!("items{id} = []"));
        }

        self.line(format!("turn{id} = 0"));
        self.line(match this.shape {
            Shape::Text(_) => format!("for word{first} in word{count}:"),
            _ if model.is_open_ended(id) => format!(
                "while text.goes_on({}):",
                this.terminator.as_deref().map_or("None".into(), quote)
            ),
            _ => format!("for _ in range(v{count}):"),
        });
        self.depth += 1;
        self.line(format!("turn{id} += 1"));
        if model.is_open_ended(id) {
            let most = expression(&model.vars[count].high.expr);
            self.require(&format!("turn{id} <= {most}"), "the `repeat` has too many turns");
        }
        for step in &this.body {
            match *step {
                Step::Value(var) => {
                    self.value(var);
                    self.keep(|series| series.value == Expr::Var(var));
                }
                Step::Loop(inner) => {
                    self.run(inner);
                    self.keep(|series| match series.value {
                        Expr::Total(total) => model.totals[total].loops == [inner],
                        ref length => *length == Expr::Var(model.loops[inner].count),
                    });
                }
                Step::EndLine => self.line("text.end_line()"),
            }
        }
        if let Some(item) = item {
            self.line(format!("items{id}.append({item})"));
        }
        self.end_turn(id);
        self.depth -= 1;
        if model.is_open_ended(id) {
            self.bounded(count, &found);
        }
        self.check_shape(id);
    }

    fn start_series(&mut self, id: LoopId) {
        for (at, series) in self.model.series.iter().enumerate() {
            if series.outermost() == id {
                self.line(format!("s{at} = []"));
            }
            if series.items == id {
                self.line(format!("s{at}.append([])"));
            }
        }
        for (at, _) in self.model.distinct.iter().enumerate().filter(|(_, one)| one.within == id) {
            self.line(format!("keys{at} = set()"));
        }
    }

    /// Adds to each series whose value has just become known.
    fn keep(&mut self, is_known: impl Fn(&Series) -> bool) {
        for (at, series) in
            self.model.series.iter().enumerate().filter(|(_, series)| is_known(series))
        {
            self.line(format!("s{at}[-1].append({})", expression(&series.value)));
        }
    }

    fn start_totals(&mut self, begins_in: impl Fn(LoopId) -> bool) {
        for (at, total) in self.model.totals.iter().enumerate() {
            if begins_in(total.loops[0]) {
                self.line(format!("t{at} = {}", number(total.fold.start().low)));
            }
        }
    }

    fn end_turn(&mut self, id: LoopId) {
        let model = self.model;
        for (at, total) in model.totals.iter().enumerate() {
            let term = expression(&total.term);
            match total.fold {
                _ if total.loops.last() != Some(&id) => {}
                Fold::Sum => self.line(format!("t{at} += {term}")),
                Fold::Min => self.line(format!("t{at} = min(t{at}, {term})")),
                Fold::Max => self.line(format!("t{at} = max(t{at}, {term})")),
                Fold::WordHash => {
                    self.line(format!("t{at} = (t{at} * 257 + {term}) % (2**107 - 1)"))
                }
            }
        }
        for rule in model.loops[id].rules.iter().filter(|rule| !rule.implied) {
            let message = format!("the rule `{}` is broken", rule.formula.syntax.text);
            self.require(&expression(&rule.formula.expr), &message);
        }
        for (at, distinct) in model.distinct.iter().enumerate().filter(|(_, one)| one.owner == id) {
            let keys: String = distinct.keys.iter().map(|key| expression(key) + ", ").collect();
            let message = format!("the rule `{}` is broken", distinct.rule.formula.syntax.text);
            self.require(&format!("({keys}) not in keys{at}"), &message);
            self.line(format!("keys{at}.add(({keys}))"));
        }
    }

    fn check_shape(&mut self, id: LoopId) {
        let this = &self.model.loops[id];
        match this.shape {
            Shape::List(list) => {
                if list.sorted {
                    let message = format!("`{}` must be sorted", this.name);
                    self.require(&format!("items{id} == sorted(items{id})"), &message);
                }
                if list.complete {
                    let Var { low, high, .. } = &self.model.vars[this.count + 1];
                    let choices =
                        format!("{} - {} + 1", expression(&high.expr), expression(&low.expr));
                    self.require(
                        &format!("len(set(items{id})) >= {choices}"),
                        &format!("`{}` must have every value", this.name),
                    );
                }
                if list.distinct {
                    let message = format!("the items of `{}` must differ", this.name);
                    self.require(&format!("len(set(items{id})) == len(items{id})"), &message);
                }
            }
            Shape::Text(_) if this.balanced => {
                self.require(
                    &format!("is_balanced(word{})", this.count),
                    &format!("`{}` must be balanced", this.name),
                );
            }
            Shape::Graph(graph) => {
                let last = expression(&self.model.vars[this.count + 1].high.expr);
                let rules = [
                    (graph.simple, "simple"),
                    (graph.connected, "connected"),
                    (graph.directed, "directed"),
                    (graph.loopless, "loopless"),
                    (graph.acyclic, "acyclic"),
                    (graph.ordered, "ordered"),
                    (graph.reachable, "reachable"),
                    (graph.reaches_last, "reaches_last"),
                ];
                let rules: Vec<_> = rules.iter().filter(|rule| rule.0).map(|rule| rule.1).collect();
                self.line(format!(
                    "text.graph(items{id}, range({}, int({last}) + 1), \"{}\")",
                    graph.first,
                    rules.join(" ")
                ));
            }
            _ => {}
        }
    }

    fn value(&mut self, id: VarId) {
        let var = &self.model.vars[id];
        let label = quote(if var.literal().is_some() { "this word" } else { &var.label });
        match &var.kind {
            Kind::Choice { options, .. } => {
                if !matches!(self.model.loops[var.owner].shape, Shape::Text(_)) {
                    self.line(format!("word{id} = text.take(WORD)"));
                }
                let entries =
                    options.iter().map(|o| format!("{}: {}", quote(&o.text), number(o.value)));
                let options = entries.collect::<Vec<_>>().join(", ");
                self.line(format!("v{id} = text.choice(word{id}, {{{options}}}, {label})"));
            }
            Kind::Time { parts } => self.bounded(id, &format!("text.time({parts}, {label})")),
            Kind::Real { digits, capped, fixed, shortest } => {
                if *shortest {
                    self.require(
                        "not TRAILING_ZERO.match(text.text, text.at)",
                        "a number must have no zero at its end",
                    );
                }
                let least = if *fixed { *digits } else { 0 };
                let most =
                    number(if *capped { Number::Int((*digits).into()) } else { Number::MAX });
                self.bounded(id, &format!("text.real({least}, {most}, {label})"));
            }
            Kind::Int | Kind::Count { .. } => self.bounded(id, &format!("text.integer({label})")),
        }
    }

    fn bounded(&mut self, id: VarId, value: &str) {
        let var = &self.model.vars[id];
        let (low, high) = (expression(&var.low.expr), expression(&var.high.expr));
        self.line(format!("v{id} = text.within({value}, {low}, {high}, {})", quote(&var.label)));
    }
}

fn expression(expr: &Expr) -> String {
    let (op, a, b) = match expr {
        Expr::Const(range) => return number(range.low),
        Expr::Var(var) => return format!("v{var}"),
        Expr::Total(total) => return format!("t{total}"),
        Expr::Turn(id) => return format!("turn{id}"),
        Expr::Index(index) => return INDICES[*index].into(),
        Expr::Item(item) => return format!("text.item({})", place(item)),
        Expr::Exists(item) => return format!("exists({})", place(item)),
        Expr::When(guard, body) => {
            return format!("(not {} or {})", expression(guard), expression(body));
        }
        Expr::Each(each) => {
            let (series, index) = (each.series, INDICES[each.index]);
            let items = each.row.as_ref().map_or(format!("s{series}"), |row| {
                format!("row_of(s{series}, {})", expression(row))
            });
            return format!(
                "all({} for {index} in range(1, len({items}) + 1))",
                expression(&each.body)
            );
        }
        Expr::Abs(inner) => return format!("abs({})", expression(inner)),
        Expr::Binary(op, a, b) => (op, expression(a), expression(b)),
    };
    let operator = match op {
        Op::Min => return format!("min({a}, {b})"),
        Op::Max => return format!("max({a}, {b})"),
        Op::Rem => return format!("({a} % abs({b}))"),
        Op::Pow => return format!("pow({a}, {b})"),
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::Quotient => "//",
        Op::Ratio => "/",
        Op::Less => "<",
        Op::AtMost => "<=",
        Op::Greater => ">",
        Op::AtLeast => ">=",
        Op::Equal => "==",
        Op::Unequal => "!=",
        Op::And => "and",
        Op::Or => "or",
    };
    format!("({a} {operator} {b})")
}

fn place(item: &Item) -> String {
    format!("s{}, {}, {}", item.series, expression(&item.row), expression(&item.column))
}

fn number(number: Number) -> String {
    match number {
        Number::Int(int) => int.to_string(),
        Number::Real(real) if real.is_finite() => format!("{real:?}"),
        Number::Real(real) => format!("float(\"{real}\")"),
    }
}

/// A Python string with one character for each byte, as the program reads its input.
fn quote(text: &str) -> String {
    format!("\"{}\"", text.as_bytes().escape_ascii())
}
