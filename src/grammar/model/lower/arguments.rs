//! Sorts the arguments of a type into values and flags.

use sprague_base::diagnostic::nearest;

use crate::model::fault::Fault;
use crate::model::syntax::{Argument, Form, Syntax};

pub struct Signature {
    pub name: &'static str,
    /// In order, each with the keys that may name it.
    values: &'static [&'static [&'static str]],
    required: usize,
    flags: &'static [&'static str],
    example: &'static str,
}

const LOW: &[&str] = &["min", "low", "lo"];
const HIGH: &[&str] = &["max", "high", "hi"];
const LENGTH: &[&str] = &["length", "len"];
const ALPHABET: &[&str] = &["alphabet", "chars"];
const WEIGHTS: &[&str] = &["weights", "weight", "w"];

const FIRST: &[&str] = &["first"];

const fn signature(
    name: &'static str,
    values: &'static [&'static [&'static str]],
    required: usize,
    flags: &'static [&'static str],
    example: &'static str,
) -> Signature {
    Signature { name, values, required, flags, example }
}

const SIGNATURES: [Signature; 13] = [
    signature("int", &[LOW, HIGH], 2, &[], "int(1, 10^9)"),
    signature(
        "real",
        &[LOW, HIGH, &["digits", "decimals", "precision"]],
        2,
        &["fixed", "shortest"],
        "real(0, 1)",
    ),
    signature("time", &[&["form"]], 1, &[], r#"time("HH:MM")"#),
    signature("oneof", &[], 0, &[], r#"oneof("yes", "no")"#),
    signature("string", &[LENGTH, ALPHABET], 1, &["distinct"], r#"string(n, "a-z")"#),
    signature("brackets", &[LENGTH, ALPHABET], 1, &[], r#"brackets(2*n, "()[]")"#),
    signature(
        "list",
        &[LENGTH, &["of"]],
        2,
        &["distinct", "sorted", "complete"],
        "list(n, int(1, 9))",
    ),
    signature("permutation", &[LENGTH, FIRST], 1, &[], "permutation(n)"),
    signature("parents", &[&["vertices"], FIRST], 1, &[], "parents(n)"),
    signature("grid", &[&["rows"], &["columns", "cols"], ALPHABET], 3, &[], r#"grid(r, c, ".#")"#),
    signature("tree", &[&["vertices"], WEIGHTS, FIRST], 1, &["ordered", "directed"], "tree(n)"),
    signature(
        "binary_tree",
        &[&["nodes"], &["of"]],
        2,
        &["distinct", "sorted"],
        "binary_tree(n, int(1, 9))",
    ),
    signature(
        "graph",
        &[&["vertices"], &["edges"], WEIGHTS, FIRST],
        2,
        &[
            "simple",
            "connected",
            "directed",
            "acyclic",
            "loopless",
            "ordered",
            "reachable",
            "reaches_last",
            "transitive",
        ],
        "graph(n, m, simple, connected)",
    ),
];

pub fn is_type(name: &str) -> bool {
    SIGNATURES.iter().any(|signature| signature.name == name)
}

pub struct Arguments<'a> {
    pub signature: &'static Signature,
    /// At least as many as the type requires.
    pub values: Vec<&'a Syntax>,
    flags: Vec<&'a str>,
    /// The number of the first vertex or item.
    pub first: i128,
}

impl<'a> Arguments<'a> {
    pub fn of(syntax: &'a Syntax) -> Result<Self, Fault> {
        let (name, given) = match &syntax.form {
            Form::Call(name, given) => (name, &given[..]),
            _ => (&syntax.text, &[][..]),
        };
        let Some(signature) = SIGNATURES.iter().find(|signature| signature.name == name) else {
            let known = SIGNATURES.map(|signature| signature.name);
            let fix = match nearest(name, known) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the types are {}", known.join(", ")),
            };
            return Err(syntax.at.fault(format!("`{name}` is not a type: {fix}")));
        };
        let mut sorted = Self { signature, values: Vec::new(), flags: Vec::new(), first: 1 };
        let mut slots = vec![None; signature.values.len()];
        let is_flag =
            |it: &Argument| it.key.is_none() && signature.flags.contains(&&*it.value.text);
        // Where values are missing, a field has the name of a flag.
        let missing =
            signature.required.saturating_sub(given.iter().filter(|it| !is_flag(it)).count());
        for (at, argument) in given.iter().enumerate() {
            if signature.name == "oneof" && argument.key.is_none() {
                sorted.values.push(&argument.value);
            } else if missing > 0
                && at < signature.required
                && is_flag(argument)
                && slots[at].is_none()
            {
                slots[at] = Some(&argument.value);
            } else {
                sorted.place(argument, &mut slots)?;
            }
        }
        sorted.values.extend(slots.iter().map_while(|slot| *slot));
        if sorted.values.len() < signature.required.max(1) {
            return Err(sorted.misuse(syntax, &format!("`{name}` needs more")));
        }
        Ok(sorted)
    }

    fn place(
        &mut self,
        Argument { key, value }: &'a Argument,
        slots: &mut [Option<&'a Syntax>],
    ) -> Result<(), Fault> {
        let Signature { name, values, flags, .. } = self.signature;
        let (key, value) = match (key, &value.form) {
            (None, Form::Call(key, inner)) if WEIGHTS.contains(&&**key) && inner.len() == 1 => {
                (Some(key.as_str()), &inner[0].value)
            }
            _ => (key.as_deref(), value),
        };
        let word = key.unwrap_or(value.text.trim_matches(['"', '\'']));
        if flags.contains(&word) {
            match value.text.as_str() {
                "false" => {}
                text if text == "true" || key.is_none() => self.flags.push(word),
                _ => return Err(value.at.fault(format!("write just `{word}`"))),
            }
            return Ok(());
        }
        if key == Some("first") && values.contains(&FIRST) {
            let first = ["0", "1"].iter().position(|first| *first == value.text);
            self.first =
                first.ok_or_else(|| value.at.fault("write `first=0` or `first=1`"))? as i128;
            return Ok(());
        }
        let fits = |slot: &usize| {
            slots[*slot].is_none()
                && values[*slot] != FIRST
                && key.is_none_or(|key| values[*slot].contains(&key))
        };
        let slot = (0..slots.len()).find(fits);
        // A bare word where weights may stand is a misspelt flag.
        let bare = key.is_none() && matches!(value.form, Form::Name(_));
        if let Some(slot) = slot.filter(|&slot| !(bare && values[slot] == WEIGHTS)) {
            slots[slot] = Some(value);
            return Ok(());
        }
        let problem = format!("`{name}` does not take `{word}`");
        Err(match nearest(word, flags.iter().chain(values.iter().map(|keys| &keys[0])).copied()) {
            Some(near) => value.at.fault(format!("{problem}: did you mean `{near}`?")),
            None => self.misuse(value, &problem),
        })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn misuse(&self, conflict: &Syntax, problem: &str) -> Fault {
        conflict.at.fault(format!("{problem}: write it as in `{}`", self.signature.example))
    }
}
