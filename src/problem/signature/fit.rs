//! What the examples tell of a signature, where its own text cannot.

use serde_json::Value;

use super::{Function, Parameter, Scalar, Signature, Type, is_same_name, pasted, prefix, stub};

/// An input and its answer, as they were written.
pub type Example<'a> = (&'a str, &'a str);

/// The arguments of one call, and what it returned.
type Call = (Vec<Value>, Value);

impl Signature {
    /// `text` is in the spec's own notation, or is a stub.
    pub fn read(text: &str, examples: &[Example]) -> Result<Self, String> {
        let mut signature = match (Self::parse(text), stub::language_of(text)) {
            (Err(_), Some(language)) => {
                let mut signature = stub::read(text, language)?;
                signature.fit(examples, language);
                signature
            }
            (own, _) => own?,
        };
        if let Self::Function(function) = &mut signature
            && function.may_return_prefix()
            && examples.iter().any(|(_, answer)| prefix::is_written_in(answer))
        {
            (function.returns_prefix, function.result) = (true, Some(Type::INT));
        }
        // A stub keeps the same rules.
        Self::parse(&signature.to_string())
    }

    fn fit(&mut self, examples: &[Example], language: &str) {
        match self {
            Self::Function(function) => {
                let calls: Vec<_> = examples.iter().filter_map(|it| function.take(it)).collect();
                function.returns_node = function.starts_with(Type::TREE_NODE)
                    && function.result == Some(Type::TREE_NODE)
                    && calls.iter().any(|(_, result)| result.is_number());
                function.widen(&calls, language);
            }
            Self::Class { constructor, methods } => {
                let calls: Vec<_> = examples.iter().filter_map(calls_of).flatten().collect();
                for function in [constructor].into_iter().chain(methods) {
                    let own = calls.iter().filter(|(name, _)| is_same_name(name, &function.name));
                    let (names, own): (Vec<_>, Vec<_>) = own.cloned().unzip();
                    function.name = names.into_iter().next().unwrap_or(function.name.clone());
                    function.widen(&own, language);
                }
            }
        }
    }
}

impl Function {
    /// Reads an example, and takes its names for the parameters: the constraints use those.
    fn take(&mut self, (input, answer): &Example) -> Option<Call> {
        let given = pasted::values_under("Input", input)?;
        let mut arguments = vec![Value::Null; self.parameters.len()];
        let is_given = |parameter: &Parameter| {
            given.iter().any(|(label, _)| label.is_some_and(|it| is_same_name(it, &parameter.name)))
        };
        for (place, (label, value)) in given.iter().enumerate() {
            let is_named =
                |it: &Parameter| label.is_some_and(|label| is_same_name(label, &it.name));
            let is_free = |&at: &usize| self.parameters.get(at).is_some_and(|it| !is_given(it));
            match self.parameters.iter().position(is_named).or(Some(place).filter(is_free)) {
                Some(at) => {
                    arguments[at] = value.clone();
                    if let Some(label) = label {
                        self.parameters[at].name = (*label).to_owned();
                    }
                }
                None if *label == Some("pos") && self.starts_with(Type::LIST_NODE) => {
                    self.cycle = Some("pos".into());
                }
                None => {}
            }
        }
        let answer = pasted::values_under("Output", answer).and_then(|it| it.into_iter().next());
        Some((arguments, answer.map_or(Value::Null, |(_, value)| value)))
    }

    /// Python's `int` and `str`, and JavaScript's `number`, each stand for several types.
    fn widen(&mut self, calls: &[Call], language: &str) {
        if !matches!(language, "python" | "javascript" | "typescript") {
            return;
        }
        for (at, parameter) in self.parameters.iter_mut().enumerate() {
            let values = calls.iter().filter_map(|(arguments, _)| arguments.get(at));
            parameter.kind.scalar = scalar_for(parameter.kind, values, language);
        }
        if let Some(result) = &mut self.result {
            result.scalar = scalar_for(*result, calls.iter().map(|(_, it)| it), language);
            // Small examples do not show that a right result fits 32 bits.
            if *result == Type::INT {
                result.scalar = Scalar::Long;
            }
        }
    }
}

fn scalar_for<'a>(kind: Type, values: impl Iterator<Item = &'a Value>, language: &str) -> Scalar {
    let mut items: Vec<&Value> = values.collect();
    for _ in 0..kind.depth {
        items = items.into_iter().filter_map(Value::as_array).flatten().collect();
    }
    let is_large = |it: &&Value| it.as_i64().is_some_and(|it| i32::try_from(it).is_err());
    let is_letter = |it: &&Value| it.as_str().is_some_and(|it| it.len() == 1);
    match kind.scalar {
        Scalar::Int if items.iter().any(|it| it.is_f64()) => Scalar::Double,
        Scalar::Int if items.iter().any(is_large) => Scalar::Long,
        // JavaScript's stubs have a word for a character.
        Scalar::String if language == "javascript" => Scalar::String,
        Scalar::String if items.len() > 1 && items.iter().all(is_letter) => Scalar::Char,
        scalar => scalar,
    }
}

/// Each call of a class's example, with its name.
fn calls_of((input, answer): &Example) -> Option<Vec<(String, Call)>> {
    let mut given = pasted::values_under("Input", input)?.into_iter().map(|(_, value)| value);
    let names: Vec<String> = serde_json::from_value(given.next()?).ok()?;
    let arguments: Vec<Vec<Value>> = serde_json::from_value(given.next()?).ok()?;
    let results = pasted::values_under("Output", answer).and_then(|mut it| it.pop());
    let results = results.map_or(Value::Null, |(_, value)| value);
    let results = (0..).map(|at: usize| results[at].clone());
    Some(names.into_iter().zip(arguments.into_iter().zip(results)).collect())
}
