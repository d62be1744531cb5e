//! Inputs, answers and outputs, which hold one JSON value on each line.

use std::fmt::Display;

use serde_json::Value;
use sprague_base::diagnostic::nearest;
use sprague_base::printable::printable_bytes;

use super::{Function, Scalar, Signature, Type, prefix};

/// What every driver writes in place of a list or a tree that has no end.
const CYCLE: &str = "cycle";
pub const SHOWN_BYTES: usize = 80;

/// One call that an input asks for.
pub struct Call<'a> {
    pub function: &'a Function,
    /// Its number from 1 and its arguments, if it is one of a class's.
    among_many: Option<(usize, Vec<Value>)>,
}

impl Signature {
    pub fn check_input(&self, input: &[u8]) -> Result<(), String> {
        let Self::Function(function) = self else { return self.calls(input).map(drop) };
        let mut lines = lines(input);
        let mut first = None;
        for (at, (name, kind)) in function.inputs().enumerate() {
            let (number, line) = lines.next().ok_or_else(|| {
                format!("no line for `{name}: {kind}`: give one JSON value for each parameter")
            })?;
            let on_line = |fault| format!("line {number}: {fault}");
            let is_named = function.names_a_node(at, line);
            let value =
                read(line, name, if is_named { Type::INT } else { kind }).map_err(on_line)?;
            match &first {
                None => first = Some(value),
                Some(first) if is_named => {
                    function.check_named_node(first, &value).map_err(|it| on_line(it.at(name)))?
                }
                Some(_) => {}
            }
        }
        match lines.next() {
            Some((number, _)) => Err(format!("line {number}: `{self}` takes no more arguments")),
            None => Ok(()),
        }
    }

    /// Only a class needs `input`, which tells the type of each result.
    pub fn check_answer(&self, input: &[u8], answer: &[u8]) -> Result<(), String> {
        self.results(&self.calls(input)?, answer).map(drop)
    }

    pub(super) fn calls(&self, input: &[u8]) -> Result<Vec<Call<'_>>, String> {
        if let Self::Function(function) = self {
            return Ok(vec![Call { function, among_many: None }]);
        }
        let class = &self.entry().name;
        let [(first, names), (second, arguments)] = lines(input).take(3).collect::<Vec<_>>()[..]
        else {
            return Err(format!(
                "a class takes two lines: its calls, as in [\"{class}\", \"{}\"], and a list of \
                 arguments for each",
                self.methods()[0].name
            ));
        };
        let names: Vec<String> = serde_json::from_slice(names).map_err(|_| {
            format!("line {first}: expected a list of names in quotes, got {}", clipped(names))
        })?;
        let arguments: Vec<Vec<Value>> = serde_json::from_slice(arguments).map_err(|_| {
            let got = clipped(arguments);
            format!("line {second}: expected a list of arguments for each call, got {got}")
        })?;
        if names.first() != Some(class) {
            return Err(format!("line {first}: the first call must be \"{class}\""));
        }
        if names.len() != arguments.len() {
            let (calls, lists) = (names.len(), arguments.len());
            return Err(format!("line {second}: expected {calls} lists of arguments, got {lists}"));
        }
        let call = |(number, (name, arguments)): (usize, (String, Vec<Value>))| {
            let function = if number == 1 { Ok(self.entry()) } else { self.method(&name) };
            let function =
                function.map_err(|fault| format!("line {first}: call {number}: {fault}"))?;
            check_arguments(function, &arguments)
                .map_err(|fault| format!("line {second}: call {number}: {fault}"))?;
            Ok(Call { function, among_many: Some((number, arguments)) })
        };
        (1..).zip(names.into_iter().zip(arguments)).map(call).collect()
    }

    fn method(&self, name: &str) -> Result<&Function, String> {
        self.methods().iter().find(|method| method.name == name).ok_or_else(|| {
            let known: Vec<_> = self.methods().iter().map(|method| method.name.as_str()).collect();
            let fix = match nearest(name, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("use {}", known.join(", ")),
            };
            format!("there is no method `{}`: {fix}", clipped(name.as_bytes()))
        })
    }

    /// A value of the right type for each call.
    pub(super) fn results(&self, calls: &[Call], text: &[u8]) -> Result<Vec<Value>, String> {
        let kind = self.answer_type(self.entry());
        let wanted = kind.map_or(format!("a list of {} results", calls.len()), |it| it.to_string());
        let name = self.changed_parameter().map_or("result", |parameter| &parameter.name);
        let mut lines = lines(text);
        let line = match (lines.next(), lines.next()) {
            (Some((_, line)), None) => line,
            (None, _) => return Err(Fault::new(wanted, "nothing").at(name)),
            (_, Some((number, _))) => {
                return Err(format!("line {number}: a result has only one line"));
            }
        };
        if let Some(naming) = self.entry().naming_of_result() {
            return Ok(vec![naming.read(line).map_err(|fault| fault.at(name))?]);
        }
        if let Some(fix) = self.entry().advice_on_result(line) {
            return Err(fix.at(name));
        }
        if let Some(kind) = kind.filter(|_| self.entry().returns_prefix) {
            let checked = |mut items| check(&mut items, kind).map(|()| vec![items]);
            return prefix::read(line).and_then(checked).map_err(|fault| fault.at(name));
        }
        if let Some(kind) = kind {
            return Ok(vec![read(line, name, kind)?]);
        }
        let results = serde_json::from_slice(line).ok();
        let results = results.filter(|results: &Vec<Value>| results.len() == calls.len());
        let mut results = results.ok_or_else(|| Fault::new(wanted, clipped(line)).at(name))?;
        for (call, result) in calls.iter().zip(&mut results) {
            match call.function.result {
                Some(kind) => check(result, kind),
                None if result.is_null() => Ok(()),
                None => Err(Fault::new("null", shown(result))),
            }
            .map_err(|fault| self.blame(call, fault))?;
        }
        Ok(results)
    }

    /// Says which result has the fault.
    pub(super) fn blame(&self, call: &Call, fault: Fault) -> String {
        let Some((number, arguments)) = &call.among_many else {
            return fault.at(self.changed_parameter().map_or("result", |it| &it.name));
        };
        let arguments: Vec<_> = arguments.iter().map(Value::to_string).collect();
        let arguments = clipped(arguments.join(", ").as_bytes());
        fault.at(&format!("call {number}, {}({arguments})", call.function.name))
    }
}

/// The lines that are not blank, with their numbers.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn read(line: &[u8], name: &str, kind: Type) -> Result<Value, String> {
    let mut value = serde_json::from_slice(line).map_err(|error| {
        let (got, column) = (clipped(line), error.column());
        let is_text = matches!(kind.scalar, Scalar::String | Scalar::Char);
        let quotes = if is_text { "; strings need double quotes" } else { "" };
        format!("{name}: expected {kind}, got {got}, which is not JSON (column {column}){quotes}")
    })?;
    check(&mut value, kind).map_err(|fault| fault.at(name))?;
    Ok(value)
}

fn check_arguments(function: &Function, arguments: &[Value]) -> Result<(), String> {
    if arguments.len() != function.parameters.len() {
        let got = shown(&arguments.into());
        return Err(format!("expected the arguments of `{}`, got {got}", function.head()));
    }
    function.parameters.iter().zip(arguments).try_for_each(|(parameter, argument)| {
        check(&mut argument.clone(), parameter.kind).map_err(|fault| fault.at(&parameter.name))
    })
}

/// What is wrong, and where in nested lists.
pub struct Fault {
    place: String,
    message: String,
}

impl Fault {
    pub fn new(expected: impl Display, got: impl Display) -> Self {
        Self::saying(format!("expected {expected}, got {got}"))
    }

    pub fn saying(message: impl Into<String>) -> Self {
        Self { place: String::new(), message: message.into() }
    }

    pub fn in_item(self, index: usize) -> Self {
        Self { place: format!("[{index}]{}", self.place), ..self }
    }

    pub fn at(self, name: &str) -> String {
        format!("{name}{}: {}", self.place, self.message)
    }
}

/// Also takes the `null`s off the end of each tree, so that equal trees are equal values.
fn check(value: &mut Value, kind: Type) -> Result<(), Fault> {
    let (fits, range) = match (&mut *value, kind.scalar) {
        (Value::Array(items), _) if let Some(item) = kind.item() => return check_all(items, item),
        _ if kind.depth > 0 => (false, ""),
        (Value::Array(items), Scalar::ListNode) => return check_all(items, Type::INT),
        (Value::Array(items), Scalar::TreeNode) => return check_tree(items),
        (value, Scalar::ListNode) if *value == CYCLE => {
            return Err(Fault::saying("the list has a cycle: a `next` leads to an earlier node"));
        }
        (value, Scalar::TreeNode) if *value == CYCLE => {
            return Err(Fault::saying("the tree has a cycle: a node is its own descendant"));
        }
        (Value::Number(_), Scalar::ListNode | Scalar::TreeNode) => (
            false,
            " (as a list: a value can only name a node of a tree that is the first argument)",
        ),
        (_, Scalar::ListNode | Scalar::TreeNode) => (false, ""),
        (value, Scalar::Int) => {
            (value.as_i64().is_some_and(|n| i32::try_from(n).is_ok()), " (32 bits)")
        }
        (value, Scalar::Long) => (value.is_i64(), " (64 bits)"),
        (value, Scalar::Double) => (value.is_number(), ""),
        (value, Scalar::Bool) => (value.is_boolean(), ""),
        (value, Scalar::String) => (value.is_string(), ""),
        (value, Scalar::Char) => {
            (value.as_str().is_some_and(|text| text.len() == 1), " (one ASCII character in quotes)")
        }
    };
    if fits { Ok(()) } else { Err(Fault::new(format!("{kind}{range}"), shown(value))) }
}

fn check_all(items: &mut [Value], kind: Type) -> Result<(), Fault> {
    let check = |(index, item)| check(item, kind).map_err(|fault| fault.in_item(index));
    items.iter_mut().enumerate().try_for_each(check)
}

/// Level by level, with `null` for each child that a node lacks.
fn check_tree(items: &mut Vec<Value>) -> Result<(), Fault> {
    while items.pop_if(|last| last.is_null()).is_some() {}
    let mut places = 1;
    for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| !item.is_null()) {
        check(item, Type::INT).map_err(|fault| fault.in_item(index))?;
        if index >= places {
            let rule = "list the children of nodes only, and none for a null";
            return Err(Fault::saying(format!("{item} has no parent: {rule}")).in_item(index));
        }
        places += 2;
    }
    Ok(())
}

pub fn shown(value: &Value) -> String {
    clipped(value.to_string().as_bytes())
}

pub fn clipped(text: &[u8]) -> String {
    let starts_character = |&at: &usize| text[at] & 0xc0 != 0x80 || at > SHOWN_BYTES + 3;
    match (SHOWN_BYTES..text.len()).find(starts_character) {
        Some(end) => printable_bytes(&text[..end]) + "…",
        None => printable_bytes(text),
    }
}
