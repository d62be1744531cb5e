//! Reads a signature.

use sprague_base::diagnostic::nearest;
use sprague_base::printable::printable_line;

use super::{Function, Parameter, Scalar, Signature, Type, is_same_name};

/// The C driver has room for this many levels of lists.
const DEEPEST: usize = 8;
const MOST_PARAMETERS: usize = 32;
const MOST_METHODS: usize = 64;
const CYCLE_RULE: &str = "a `cycle` comes last in a function that takes one ListNode and returns \
                          one value, as in `hasCycle(head: ListNode, pos: cycle) -> bool`";
const PREFIX_RULE: &str = "`prefix` is for a function whose first parameter is a list, as in \
                           `squeeze(nums: list[int]) -> prefix of nums`";

impl Signature {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut text = Text(text);
        let name = text.name("the function's name, as in `canWinNim(n: int) -> bool`")?;
        if name == "class" {
            return text.class();
        }
        if name.eq_ignore_ascii_case("main") || name == "Solution" {
            return Err(format!("the function cannot be called `{name}`: choose another name"));
        }
        let mut function = text.function(name)?;
        function.returns_node = text.eat_word("in");
        if function.returns_node {
            let tree = text.name("the first parameter's name, as in `TreeNode in root`")?;
            let first = Parameter { name: tree, kind: Type::TREE_NODE };
            if function.result != Some(first.kind) || function.parameters.first() != Some(&first) {
                return Err("`in` is for a node of the tree that is the first parameter, as in \
                            `last(root: TreeNode) -> TreeNode in root`"
                    .into());
            }
        }
        if !text.0.trim().is_empty() {
            return Err(text.expected("nothing after the type of the result"));
        }
        let can_change =
            |Parameter { kind, .. }: &Parameter| kind.depth > 0 || kind.scalar.is_node();
        if function.result.is_none() && !function.parameters.first().is_some_and(can_change) {
            return Err("the answer of a `void` function is its first argument after the call: \
                        make that a list, a ListNode or a TreeNode"
                .into());
        }
        let takes_one_list = function.parameters.iter().map(|it| it.kind).eq([Type::LIST_NODE]);
        let gives_one_value = function.result.is_some_and(|result| result.depth == 0);
        if function.cycle.is_some() && !(takes_one_list && gives_one_value) {
            return Err(CYCLE_RULE.into());
        }
        Ok(Self::Function(function))
    }
}

struct Text<'a>(&'a str);

impl Text<'_> {
    fn class(&mut self) -> Result<Signature, String> {
        let name = self.name("the class's name, as in `class Tally(start: int)`")?;
        if ["main", "ListNode", "TreeNode"].iter().any(|taken| is_same_name(taken, &name)) {
            return Err(format!("the class cannot be called `{name}`: choose another name"));
        }
        let (parameters, cycle) =
            if self.eat("(") { self.parameters()? } else { Default::default() };
        self.eat(":");
        let mut functions =
            vec![Function { name, parameters, result: None, cycle, ..Function::default() }];
        while functions.len() == 1 || !self.0.trim().is_empty() {
            let name = self.name("a method, as in `add(x: int) -> void`")?;
            if functions.iter().any(|earlier| is_same_name(&earlier.name, &name)) {
                return Err(format!("the name `{name}` is taken: give each method its own"));
            }
            if functions.len() > MOST_METHODS {
                return Err(format!("a class has at most {MOST_METHODS} methods"));
            }
            let in_method = |fault| format!("in the method `{name}`: {fault}");
            functions.push(self.function(name.clone()).map_err(in_method)?);
        }
        if functions.iter().any(|function| function.cycle.is_some()) {
            return Err(CYCLE_RULE.into());
        }
        if functions.iter().any(|function| function.returns_prefix) {
            return Err(PREFIX_RULE.into());
        }
        Ok(Signature::Class { constructor: functions.remove(0), methods: functions })
    }

    fn function(&mut self, name: String) -> Result<Function, String> {
        self.expect("(", "`(` after the function's name")?;
        let (parameters, cycle) = self.parameters()?;
        self.expect("->", "`->` and the type of the result")?;
        let mut function = Function { name, parameters, cycle, ..Function::default() };
        if self.eat_word("prefix") {
            (function.returns_prefix, function.result) = (true, Some(Type::INT));
            let names_first = function.may_return_prefix()
                && self.eat_word("of")
                && self.eat_word(&function.parameters[0].name);
            return if names_first { Ok(function) } else { Err(PREFIX_RULE.into()) };
        }
        function.result = if self.eat_word("void") { None } else { Some(self.kind(0)?) };
        Ok(function)
    }

    /// What follows the opening bracket: the parameters, and the name of a `cycle`.
    fn parameters(&mut self) -> Result<(Vec<Parameter>, Option<String>), String> {
        let mut parameters: Vec<Parameter> = Vec::new();
        while !self.eat(")") {
            if !parameters.is_empty() {
                self.expect(",", "`,` or `)`")?;
            }
            let name = self.name("a parameter's name")?;
            if parameters.iter().any(|earlier| earlier.name == name) {
                return Err(format!("two parameters are called `{name}`"));
            }
            if parameters.len() == MOST_PARAMETERS {
                return Err(format!("a function has at most {MOST_PARAMETERS} parameters"));
            }
            self.expect(":", "`:` and a type, as in `n: int`")?;
            if self.eat_word("cycle") {
                return if self.eat(")") {
                    Ok((parameters, Some(name)))
                } else {
                    Err(CYCLE_RULE.into())
                };
            }
            parameters.push(Parameter { name, kind: self.kind(0)? });
        }
        Ok((parameters, None))
    }

    fn eat_word(&mut self, word: &str) -> bool {
        Text(self.0).name("").is_ok_and(|next| next == word) && self.eat(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, token: &str, what: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&self, what: &str) -> String {
        match self.0.trim().chars().take(20).collect::<String>().as_str() {
            "" => format!("expected {what}, but the signature ends"),
            found => format!("expected {what}, but found `{}`", printable_line(found)),
        }
    }

    fn name(&mut self, what: &str) -> Result<String, String> {
        let text = self.0.trim_start();
        if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(self.expected(what));
        }
        self.0 = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        Ok(text[..text.len() - self.0.len()].to_owned())
    }

    /// A type that is itself inside `outer` lists.
    fn kind(&mut self, outer: usize) -> Result<Type, String> {
        let too_deep = || Err(format!("lists nest at most {DEEPEST} deep"));
        if outer > DEEPEST {
            return too_deep();
        }
        let name = self.name("a type, such as `int` or `list[int]`")?;
        let mut kind = if name.eq_ignore_ascii_case("list") {
            let brackets = [("[", "]"), ("<", ">"), ("(", ")")];
            let Some((_, close)) = brackets.into_iter().find(|(open, _)| self.eat(open)) else {
                return Err(self.expected("the type of the items, as in `list[int]`"));
            };
            let item = self.kind(outer + 1)?;
            self.expect(close, &format!("`{close}`"))?;
            Type { depth: item.depth + 1, ..item }
        } else {
            let scalar = Scalar::ALL.into_iter().find(|(_, known)| *known == name);
            Type { scalar: scalar.ok_or_else(|| unknown_type(&name))?.0, depth: 0 }
        };
        while self.eat("[]") {
            kind.depth += 1;
        }
        if kind.depth > DEEPEST { too_deep() } else { Ok(kind) }
    }
}

fn unknown_type(name: &str) -> String {
    let known = Scalar::ALL.map(|(_, known)| known);
    let recased = known.into_iter().find(|known| is_same_name(known, name));
    match recased.or_else(|| nearest(name, known)) {
        _ if name == "void" => "only a result can be `void`".into(),
        _ if name == "None" => "unknown type `None`: a function with no result is `void`".into(),
        Some(near) => format!("unknown type `{name}`: did you mean `{near}`?"),
        None => format!("unknown type `{name}`: use {}, or list[…]", known.join(", ")),
    }
}
