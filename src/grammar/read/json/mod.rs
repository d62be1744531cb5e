//! The inputs of function-style problems: a JSON value for each parameter, or a class's calls.
//!
//! A [`Binding`] says which field each parameter is. `write` and `flatten` then translate from and
//! to the plain spelling, on which everything else works.

mod flatten;
pub(crate) mod tree;
mod write;

use serde::Serialize;
use sprague_base::diagnostic::nearest;

use crate::model::fault::{Fault, Place};
use crate::model::{Kind, Loop, LoopId, Model, Name, ROOT, Shape, Step, VarId};

/// As much of a function, a constructor or a method as a grammar needs to know.
pub struct Callable<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
}

/// An `item` inside `depth` lists.
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub item: Item,
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    /// A number, a string or a boolean.
    Plain,
    Char,
    ListNode,
    TreeNode,
    /// A tree, or the value of a node in another.
    TreeNodeOrValue,
}

#[derive(Clone, Debug, Serialize)]
pub struct Binding {
    /// The function or the constructor.
    entry: Call,
    /// The `repeat` of a class's calls.
    calls: Option<LoopId>,
    methods: Vec<Call>,
}

/// The fields of `block` that are one call's arguments. Any other is the length of one of them.
#[derive(Clone, Debug, Serialize)]
struct Call {
    name: String,
    block: LoopId,
    arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Argument {
    step: Step,
    /// Each of its strings stands for a list of characters.
    is_char_list: bool,
}

impl Binding {
    /// `methods` is empty unless `entry` is a constructor.
    pub fn new(model: &Model, entry: &Callable, methods: &[Callable]) -> Result<Self, Fault> {
        let is_repeat = |id: &LoopId| model.loops[*id].is_repeat();
        let calls = model.loops[ROOT].inner_loops().find(is_repeat).filter(|_| !methods.is_empty());
        if !methods.is_empty() && calls.is_none() {
            return Err(Place::START.fault(
                "a class needs its calls: add a `repeat` of an `either`, with a line for each method",
            ));
        }
        let mut bound = Vec::new();
        for (block, word) in
            calls.map(|id| method_blocks(model, id)).transpose()?.unwrap_or_default()
        {
            let Some(method) = methods.iter().find(|method| method.name == word) else {
                let names: Vec<_> = methods.iter().map(|method| method.name).collect();
                let fix = match nearest(word, names.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("use {}", names.join(", ")),
                };
                let message = format!("`{word}` is not a method: {fix}");
                return Err(place(model, Step::Loop(block)).fault(message));
            };
            bound.push(Call::new(model, block, method, calls)?);
        }
        Ok(Self { entry: Call::new(model, ROOT, entry, calls)?, calls, methods: bound })
    }
}

/// The block of each method in the `repeat` of calls, and the word that names it.
fn method_blocks(model: &Model, calls: LoopId) -> Result<Vec<(LoopId, &str)>, Fault> {
    let body = &model.loops[calls].body;
    if let Some(&Step::Value(first)) = body.first()
        && let Some(word) = model.vars[first].literal()
    {
        return Ok(vec![(calls, word)]);
    }
    let alternative = |&step: &Step| match step {
        Step::Loop(id) if let Shape::Alternative(word) = &model.loops[id].shape => {
            Some((id, &**word))
        }
        _ => None,
    };
    let blocks: Option<Vec<_>> = body.iter().skip(1).map(alternative).collect();
    blocks.filter(|blocks| !blocks.is_empty()).ok_or_else(|| {
        place(model, Step::Loop(calls)).fault(
            "each turn of this `repeat` is one call: give it only an `either`, or one method, \
             as in `\"add\", x: int(1, 9)`",
        )
    })
}

impl Call {
    fn new(
        model: &Model,
        block: LoopId,
        callable: &Callable,
        calls: Option<LoopId>,
    ) -> Result<Self, Fault> {
        check_steps(model, block, callable.name, calls)?;
        let names: Vec<_> = model.names.iter().filter(|known| known.owner == block).collect();
        let mut arguments = Vec::new();
        for (position, parameter) in callable.parameters.iter().enumerate() {
            let by_order = names.get(position).filter(|_| names.len() == callable.parameters.len());
            let Some(field) = names.iter().find(|known| known.name == parameter.name).or(by_order)
            else {
                let message =
                    format!("the parameter `{}` needs a line in the grammar", parameter.name);
                return Err(place(model, Step::Loop(block)).fault(message));
            };
            arguments.push(Argument::new(model, field.step, parameter)?);
        }
        let is_length = |var: VarId| {
            let counts = |id: LoopId| counted_by(model, id).is_some_and(|(by, _)| by == var);
            let is_given = |id: LoopId| {
                let is_around =
                    |step| matches!(step, Step::Loop(outer) if model.encloses(outer, id));
                Some(id) == calls || arguments.iter().any(|argument| is_around(argument.step))
            };
            (0..model.loops.len()).any(|id| counts(id) && is_given(id))
        };
        for Name { name, step, .. } in names {
            let is_argument = arguments.iter().any(|argument| argument.step == *step);
            if !is_argument && !matches!(*step, Step::Value(var) if is_length(var)) {
                let message = format!("`{name}` is neither a parameter nor the length of one");
                return Err(place(model, *step).fault(message));
            }
        }
        Ok(Self { name: callable.name.into(), block, arguments })
    }
}

/// A call has only fields. In a class, they may follow its name.
fn check_steps(
    model: &Model,
    block: LoopId,
    name: &str,
    calls: Option<LoopId>,
) -> Result<(), Fault> {
    for &step in &model.loops[block].body {
        let message = match step {
            Step::Loop(id) if Some(id) == calls => continue,
            Step::Loop(id) if model.loops[id].is_repeat() => {
                "a function has no `repeat`: use a `list` or a `grid`"
            }
            Step::Loop(id) if model.loops[id].shape.is_branch() => {
                "a function has no `if` or `either`: each parameter is always there"
            }
            _ => continue,
        };
        return Err(place(model, step).fault(message));
    }
    let is_stray = |word: &str| calls.is_none() || word != name;
    match model.vars.iter().find(|var| var.owner == block && var.literal().is_some_and(is_stray)) {
        Some(word) => Err(word.at.fault("a function has only its parameters: remove this word")),
        None => Ok(()),
    }
}

impl Argument {
    /// Refuses a field that could not be written as this parameter's nodes or characters.
    fn new(model: &Model, field: Step, parameter: &Parameter) -> Result<Self, Fault> {
        let (mut step, mut levels) = (field, 0);
        while let Step::Loop(id) = step
            && !matches!(model.loops[id].shape, Shape::Text(_))
            && !model.loops[id].is_binary_tree()
        {
            (step, levels) = (item_of(model, id), levels + 1);
        }
        let (is_text, is_tree) = match step {
            Step::Loop(id) => (!model.loops[id].is_binary_tree(), model.loops[id].is_binary_tree()),
            _ => (false, false),
        };
        let leaf = &model.vars[match step {
            Step::Loop(id) => model.loops[id].count + usize::from(is_tree),
            Step::Value(var) => var,
            Step::EndLine => unreachable!("a list has items"),
        }];
        let is_integer = match &leaf.kind {
            Kind::Int => true,
            Kind::Choice { options, words: false } => {
                options.iter().all(|it| !it.text.contains('.'))
            }
            _ => false,
        };
        let is_letter = match &leaf.kind {
            Kind::Choice { options, words: true } => options.iter().all(|it| it.text.len() == 1),
            _ => is_text && [&leaf.low, &leaf.high].iter().all(|bound| bound.syntax.text == "1"),
        };
        let Parameter { name, item, depth } = *parameter;
        let is_char_list = item == Item::Char && is_text && levels + 1 == depth;
        let (fits, wanted) = match item {
            Item::Plain => (!is_tree, "is no TreeNode, so it cannot be a `binary_tree`"),
            Item::Char => (
                is_char_list || is_letter && levels == depth,
                "holds characters: write `string(1, \"a-z\")` for one, `string(n, \"a-z\")` for \
                 a list of them, or `grid(r, c, \"01\")`",
            ),
            Item::ListNode => (
                is_integer && !is_tree && levels == depth + 1,
                "holds linked lists: write each as in `list(n, int(0, 9))`",
            ),
            Item::TreeNodeOrValue => (
                is_integer && levels == 0,
                "is a tree or a node: write `binary_tree(n, int(0, 9))`, or `int(1, n)` for a value",
            ),
            Item::TreeNode => (
                is_integer && is_tree && levels == depth,
                "holds binary trees: write each as in `binary_tree(n, int(0, 9))`",
            ),
        };
        if !fits {
            return Err(place(model, field).fault(format!("the parameter `{name}` {wanted}")));
        }
        Ok(Self { step: field, is_char_list })
    }
}

impl Loop {
    fn is_repeat(&self) -> bool {
        matches!(self.shape, Shape::Repeat) && !self.is_nested_list()
    }
}

/// The step that is each item of a list or a grid.
fn item_of(model: &Model, id: LoopId) -> Step {
    let last =
        model.loops[id].inner_loops().next_back().filter(|_| model.loops[id].is_nested_list());
    last.map_or(model.loops[id].body[0], Step::Loop)
}

/// The variable that a loop's count is, and how much more that is: a tree's `n` is 1 more.
fn counted_by(model: &Model, id: LoopId) -> Option<(VarId, i128)> {
    model.vars[model.loops[id].count].high.expr.shifted_var().map(|(var, shift)| (var, -shift))
}

fn place(model: &Model, step: Step) -> Place {
    match step {
        Step::Loop(id) => model.vars[model.loops[id].count].at,
        Step::Value(var) => model.vars[var].at,
        Step::EndLine => Place::START,
    }
}
