//! The mistakes in an expression: its operator, its operands, a number or a call.

use tree_sitter::Node;

use super::visit::{LONGEST_COPY, Place, Stage, Visitor, is_among, names, parts};
use super::{Edit, Form, Mistake};
use crate::code::descendants;

const BINARY: &str = "binary_expression binary_operator boolean_operator comparison_operator";
const NUMBERS: &str = "number_literal integer integer_literal decimal_integer_literal int_literal \
    number float float_literal decimal_floating_point_literal";
const OPPOSITES: [(Mistake, &str, &str); 7] = [
    (Mistake::MinForMax, "min", "max"),
    (Mistake::MinForMax, "Min", "Max"),
    (Mistake::MinForMax, "min_element", "max_element"),
    (Mistake::Operator, "any", "all"),
    (Mistake::Operator, "floor", "ceil"),
    (Mistake::Comparison, "lower_bound", "upper_bound"),
    (Mistake::Comparison, "bisect_left", "bisect_right"),
];
/// From this size on, a number is a limit, and being off by one would hardly show.
const LIMIT: f64 = 100.0;
const INFINITE: f64 = 1e9;

impl Visitor<'_> {
    pub fn mutate_expression(&mut self, place: Place) {
        let Place { node, stage, .. } = place;
        if node.has_error() || node.byte_range().len() > LONGEST_COPY {
            return;
        }
        let (kind, text) = (node.kind(), self.text(node));
        if is_among(kind, NUMBERS) {
            return self.mutate_number(place);
        }
        if stage == Stage::Compiling {
            return;
        }
        if is_among(kind, BINARY) {
            self.mutate_binary(place);
        } else if is_infinity(text) && is_stored(place) {
            self.lower_infinity(node);
        } else if let Some(name) = self.callee(node) {
            self.mutate_call(node, name);
        } else if is_among(kind, "true false boolean_literal") {
            let pairs = [("true", "false"), ("True", "False")];
            for (old, new) in pairs.into_iter().flat_map(|(yes, no)| [(yes, no), (no, yes)]) {
                if old == text {
                    self.replace(Mistake::InitialValue, Form::Value, node, new);
                }
            }
        } else if kind == "range_expression" {
            parts(node).into_iter().for_each(|bound| self.shift(bound, "-"));
        } else if is_among(kind, "subscript_expression subscript index_expression array_access") {
            self.mutate_subscript(place);
        }
    }

    /// Moves a bound by one. A number has its own rule.
    pub fn shift(&mut self, bound: Node, sign: &str) {
        let text = self.text(bound);
        if !is_among(bound.kind(), NUMBERS) && !text.starts_with('*') && text.len() <= LONGEST_COPY
        {
            self.replace(Mistake::OffByOne, Form::Value, bound, format!("{text} {sign} 1"));
        }
    }

    fn lower_infinity(&mut self, node: Node) {
        let is_real = self.dialect.is("rust") && self.text(node).contains("f64");
        for number in ["0", "1000000"] {
            let new = format!("{number}{}", if is_real { ".0" } else { "" });
            self.replace(Mistake::InitialValue, Form::Value, node, new);
        }
    }

    fn mutate_number(&mut self, place: Place) {
        let Place { node, stage, parent, .. } = place;
        let text = self.text(node);
        let (digits, suffix) =
            text.split_at(text.find(['l', 'L', 'u', 'U', 'i', 'n']).unwrap_or(text.len()));
        let digits = digits.replace(['_', '\''], "");
        let Ok(value) = digits.parse::<f64>() else { return };
        let whole = digits.parse::<i128>().ok().filter(|whole| whole.to_string() == digits);
        let mut change =
            |mistake, new: String| self.replace(mistake, Form::Value, node, new + suffix);
        if value.abs() >= LIMIT {
            // A modulus is no size, and the wrong one would show at once.
            let is_size = value < INFINITE / 10.0;
            if is_size || stage != Stage::Compiling && is_stored(place) {
                let new = if is_size { value / 2.0 } else { 1e6f64.copysign(value) };
                let new = if whole.is_some() { format!("{new:.0}") } else { format!("{new:e}") };
                change(if is_size { Mistake::LimitTooSmall } else { Mistake::InitialValue }, new);
            }
        } else if let Some(whole) = whole.filter(|_| stage != Stage::Compiling) {
            let is_start = is_stored(place) && whole.abs() <= 1 && !is_among(parent.kind(), BINARY);
            let mistake = if is_start { Mistake::InitialValue } else { Mistake::OffByOne };
            if whole != 0 {
                change(mistake, (whole - whole.signum()).to_string());
            }
            if whole.abs() != 1 || !is_start {
                change(mistake, (whole + if whole < 0 { -1 } else { 1 }).to_string());
            }
        }
    }

    fn mutate_binary(&mut self, place: Place) {
        let Place { node, parent, .. } = place;
        let &[left, .., right] = &parts(node)[..] else { return };
        let (whole, a, b) = (self.text(node), self.text(left), self.text(right));
        let operators: Vec<_> =
            node.children(&mut node.walk()).filter(|it| !it.is_named()).collect();
        // Where the operator that replaces it binds less tightly.
        let enclosed = |text: String| match is_among(parent.kind(), BINARY) {
            true => format!("({text})"),
            false => text,
        };
        let has_iterator = names(whole).any(|word| is_among(word, "begin end rbegin rend"));
        for operator in operators {
            match self.text(operator) {
                "<" | "<=" | ">" | ">=" | "==" | "!=" => self.mutate_comparison(place, operator),
                "&&" | "||" | "and" | "or" => {
                    for kept in [a, b] {
                        self.replace(Mistake::DroppedCase, Form::Condition, node, kept);
                    }
                }
                "%" if b.parse::<f64>().map_or(!a.contains(['"', '\'']), |it| it >= LIMIT) => {
                    self.replace(Mistake::DroppedModulus, Form::Value, node, a);
                }
                "-" if !has_iterator && !is_among(right.kind(), NUMBERS) => {
                    self.replace(Mistake::SwappedOperands, Form::Value, node, format!("{b} - {a}"));
                }
                "^" => {
                    let new = enclosed(self.with(node, operator, "|"));
                    self.replace(Mistake::Operator, Form::Value, node, new);
                }
                division @ ("/" | "//") => {
                    if let Ok(divisor @ 2..) = b.parse::<u64>() {
                        let up = format!("({a} + {}) {division} {b}", divisor - 1);
                        self.replace(Mistake::OffByOne, Form::Value, node, up);
                    }
                    if division == "//" {
                        self.replace(
                            Mistake::NarrowerType,
                            Form::Value,
                            node,
                            format!("int({a} / {b})"),
                        );
                    }
                }
                "*" | "+" if !has_iterator && b != "1" && !whole.contains(['"', '.']) => {
                    self.narrow(node);
                }
                _ => {}
            }
        }
    }

    /// Lets a sum or a product of 64 bits overflow at 32.
    fn narrow(&mut self, node: Node) {
        let text = self.text(node);
        let is_wide = names(text).any(|word| self.declared.wide.contains(word));
        if let Some(cast) = self.dialect.narrowing_cast.filter(|_| is_wide) {
            let edit = self.edit(Form::Value, node, format!("{cast} ({text})"));
            self.add(Mistake::NarrowerType, [Edit { is_comparable: self.is_pure(node), ..edit }]);
        }
    }

    fn mutate_comparison(&mut self, Place { node, parent, .. }: Place, operator: Node) {
        let (sides, old) = (parts(node), self.text(operator));
        let is_unordered =
            |word| is_among(word, "end rend null NULL nullptr nil None true false EOF __name__");
        let has_order = !names(self.text(node)).any(is_unordered) && !self.text(node).contains('"');
        let others: &[&str] = match old {
            "<" => &["<="],
            "<=" => &["<"],
            ">" => &[">="],
            ">=" => &[">"],
            "==" if has_order => &["<=", ">="],
            "!=" if has_order => &["<", ">"],
            _ => &[],
        };
        for new in others {
            let mut text = self.with(node, operator, new);
            // In Rust, `as usize < n` would open the arguments of a type.
            if *new == "<" && self.text(sides[0]).contains(" as ") {
                text.insert(sides[0].byte_range().len(), ')');
                text.insert(0, '(');
            }
            let is_comparable = (others.len() == 1 || self.dialect.is_typed) && self.is_pure(node);
            let edit = Edit { is_comparable, ..self.edit(Form::Condition, node, text) };
            self.add(Mistake::Comparison, [edit]);
        }
        if old == "<" && is_among(parent.kind(), "for_statement for_clause") {
            self.shift(sides[sides.len() - 1], "-");
        }
    }

    fn mutate_call(&mut self, call: Node, name: Node) {
        let list = call.child_by_field_name("arguments");
        let arguments =
            list.filter(|it| it.kind().contains("argument")).map(parts).unwrap_or_default();
        let function = call.child_by_field_name("function");
        // Rust's `a.min(b)`.
        let receiver = function.and_then(|it| it.child_by_field_name("value"));
        let operands: Vec<_> = receiver.into_iter().chain(arguments.iter().copied()).collect();
        let (called, is_python) = (self.text(name), self.dialect.is("python"));
        for (mistake, a, b) in OPPOSITES {
            let Some(new) = [(a, b), (b, a)].iter().find(|it| it.0 == called).map(|it| it.1) else {
                continue;
            };
            // A function that is the program's own, or is imported by name, may lack its opposite.
            let is_standard = function != Some(name) || is_python || self.dialect.is("cpp");
            // In C++, `all` is a macro.
            let is_macro = a == "any" && self.dialect.is("cpp");
            if (is_standard || self.declared.names.contains(new)) && !is_macro {
                self.replace(mistake, Form::Value, call, self.with(call, name, new));
            }
        }
        let is_plain = |it: &Node| {
            !is_among(it.kind(), "keyword_argument list_splat spread_element initializer_list")
        };
        if !operands.iter().all(is_plain) {
            return;
        }
        match (&*called.to_lowercase(), &operands[..]) {
            ("min" | "max", [_, _, ..]) | ("abs" | "llabs" | "fabs", [_]) => {
                for &kept in &operands {
                    let new = match self.text(kept) {
                        name if names(name).eq([name]) => name.to_owned(),
                        text => format!("({text})"),
                    };
                    self.replace(Mistake::DroppedCase, Form::Value, call, new);
                }
            }
            ("sorted" | "set" | "reversed", [_]) if is_python => {
                self.replace(
                    Mistake::DroppedCase,
                    Form::Value,
                    call,
                    self.with(call, name, "list"),
                );
            }
            ("range", &[end]) if is_python => {
                self.shift(end, "-");
                let new = self.with(call, end, &format!("1, {}", self.text(end)));
                self.replace(Mistake::OffByOne, Form::Value, call, new);
            }
            ("range", &[start, end, ..]) if is_python => {
                self.shift(start, "+");
                self.shift(end, "-");
            }
            ("print", &[value]) if is_python && !self.text(value).contains(['"', '\'']) => {
                let wrapped = format!("(({}) + 2**31) % 2**32 - 2**31", self.text(value));
                self.replace(Mistake::NarrowerType, Form::Value, value, wrapped);
            }
            _ => {}
        }
    }

    fn mutate_subscript(&mut self, place: Place) {
        let index = |node| {
            let last = *parts(node).last()?;
            Some(if last.kind() == "subscript_argument_list" {
                *parts(last).first()?
            } else {
                last
            })
        };
        let node = place.node;
        let (Some(&inner), Some(second)) = (parts(node).first(), index(node)) else { return };
        if self.text(second) == "0" && is_stored(place) && !self.dialect.is_typed {
            self.replace(Mistake::InitialValue, Form::Value, node, "0");
        }
        if let Some(first) = index(inner).filter(|_| inner.kind() == node.kind())
            && [first, second].iter().all(|it| it.kind() == "identifier")
        {
            let edit = |old, new| self.edit(Form::Value, old, self.text(new));
            self.add(Mistake::SwappedOperands, [edit(first, second), edit(second, first)]);
        }
    }

    /// Whether working it out again changes nothing.
    fn is_pure(&self, node: Node) -> bool {
        descendants(node).all(|part| match self.callee(part) {
            Some(name) => is_among(self.text(name), "size len length sz abs min max"),
            None => {
                let kind = part.kind();
                !is_among(kind, "++ -- >> << <- := named_expression await yield macro_invocation")
                    && !["assignment", "creation", "new_"].iter().any(|it| kind.contains(it))
            }
        })
    }
}

/// Whether the node is the value that a variable is given, or that a function returns.
fn is_stored(Place { parent, field, .. }: Place) -> bool {
    let kind = parent.kind();
    let gives = ["assignment", "declarat"].iter().any(|it| kind.contains(it));
    gives && matches!(field, Some("value" | "right")) || kind == "return_statement"
}

fn is_infinity(text: &str) -> bool {
    let name = text.trim_start_matches('-');
    let is_name = !name.contains(|c: char| !c.is_ascii_alphanumeric() && !"_.:".contains(c));
    let is_limit = |word: &str| {
        is_among(
            word,
            "INF inf Inf LINF oo Infinity INFINITY MAX_VALUE MIN_VALUE MaxValue MinValue",
        ) || ["_MAX", "_MIN"].iter().any(|end| word.ends_with(end))
    };
    is_name && (names(name).any(is_limit) || name.ends_with("::MAX"))
        || is_among(name, "float('inf') float(\"inf\") float('-inf') float(\"-inf\")")
}
