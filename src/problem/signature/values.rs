//! Inputs, answers and outputs, which hold one JSON value on each line.

use serde_json::Value;

use super::{Scalar, Signature, Type};
use crate::base::printable::printable_bytes;

const DEFAULT_TOLERANCE: f64 = 1e-6;

impl Signature {
    pub fn check_input(&self, input: &[u8]) -> Result<(), String> {
        let mut lines = lines(input);
        for parameter in &self.parameters {
            let (name, kind) = (&parameter.name, parameter.kind);
            let (number, line) = lines.next().ok_or_else(|| {
                format!("no line for `{name}: {kind}`: give one JSON value for each parameter")
            })?;
            read(line, name, kind).map_err(|fault| format!("line {number}: {fault}"))?;
        }
        match lines.next() {
            Some((number, _)) => Err(format!("line {number}: `{self}` takes no more arguments")),
            None => Ok(()),
        }
    }

    pub fn check_answer(&self, answer: &[u8]) -> Result<(), String> {
        self.read_result(answer).map(drop)
    }

    /// Says how `output` differs from `answer`, which has passed [`Self::check_answer`].
    /// A double is right within the tolerance, absolute or relative.
    pub fn compare(
        &self,
        answer: &[u8],
        output: &[u8],
        tolerance: Option<f64>,
    ) -> Result<(), String> {
        let expected = self.read_result(answer)?;
        // No driver spells a value this much longer, and parsing it could take gigabytes.
        if output.len() > 32 * answer.len() + (1 << 20) {
            return Err(format!("expected {}, got a far longer result", shown(&expected)));
        }
        let tolerance = tolerance.unwrap_or(DEFAULT_TOLERANCE);
        let tolerance = (self.result.scalar == Scalar::Double).then_some(tolerance);
        same(&expected, &self.read_result(output)?, tolerance).map_err(|fault| fault.at("result"))
    }

    fn read_result(&self, text: &[u8]) -> Result<Value, String> {
        let mut lines = lines(text);
        match (lines.next(), lines.next()) {
            (Some((_, line)), None) => read(line, "result", self.result),
            (None, _) => Err(format!("result: expected {}, got nothing", self.result)),
            (_, Some((number, _))) => Err(format!("line {number}: a result has only one line")),
        }
    }
}

/// The lines that are not blank, with their numbers.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn read(line: &[u8], name: &str, kind: Type) -> Result<Value, String> {
    let value = serde_json::from_slice(line).map_err(|error| {
        let (got, column) = (clipped(line), error.column());
        let quotes =
            if kind.scalar == Scalar::String { "; strings need double quotes" } else { "" };
        format!("{name}: expected {kind}, got {got}, which is not JSON (column {column}){quotes}")
    })?;
    check(&value, kind).map_err(|fault| fault.at(name))?;
    Ok(value)
}

/// What is wrong, and where in nested lists.
struct Fault {
    place: String,
    message: String,
}

impl Fault {
    fn new(expected: impl std::fmt::Display, got: impl std::fmt::Display) -> Self {
        Self { place: String::new(), message: format!("expected {expected}, got {got}") }
    }

    fn in_item(self, index: usize) -> Self {
        Self { place: format!("[{index}]{}", self.place), ..self }
    }

    fn at(self, name: &str) -> String {
        format!("{name}{}: {}", self.place, self.message)
    }
}

fn check(value: &Value, kind: Type) -> Result<(), Fault> {
    if let (Value::Array(items), Some(depth)) = (value, kind.depth.checked_sub(1)) {
        return items.iter().enumerate().try_for_each(|(index, item)| {
            check(item, Type { depth, ..kind }).map_err(|fault| fault.in_item(index))
        });
    }
    let (fits, range) = match kind.scalar {
        _ if kind.depth > 0 => (false, ""),
        Scalar::Int => (value.as_i64().is_some_and(|n| i32::try_from(n).is_ok()), " (32 bits)"),
        Scalar::Long => (value.is_i64(), " (64 bits)"),
        Scalar::Double => (value.is_number(), ""),
        Scalar::Bool => (value.is_boolean(), ""),
        Scalar::String => (value.is_string(), ""),
    };
    if fits { Ok(()) } else { Err(Fault::new(format!("{kind}{range}"), shown(value))) }
}

fn same(expected: &Value, got: &Value, tolerance: Option<f64>) -> Result<(), Fault> {
    if let (Value::Array(expected), Value::Array(got)) = (expected, got) {
        for (index, (expected, got)) in expected.iter().zip(got).enumerate() {
            same(expected, got, tolerance).map_err(|fault| fault.in_item(index))?;
        }
        if expected.len() != got.len() {
            return Err(Fault::new(format!("a list of length {}", expected.len()), got.len()));
        }
        return Ok(());
    }
    let right = match (expected.as_f64(), got.as_f64(), tolerance) {
        (Some(expected), Some(got), Some(tolerance)) => {
            // Rounding to binary must not fail an error that is exactly the tolerance.
            let allowed = tolerance + 4.0 * f64::EPSILON * (1.0 + tolerance);
            (expected - got).abs() <= allowed * expected.abs().max(1.0)
        }
        _ => expected == got,
    };
    if right { Ok(()) } else { Err(differing(expected, got)) }
}

fn differing(expected: &Value, got: &Value) -> Fault {
    if let (Value::String(expected), Value::String(got)) = (expected, got) {
        let common = expected.chars().zip(got.chars()).take_while(|(a, b)| a == b).count();
        // Long strings would be clipped before they differ.
        if common > SHOWN_BYTES / 4 {
            let tail = |text: &str| shown(&text.chars().skip(common).collect::<String>().into());
            let expected = format!("{} after the first {common} characters", tail(expected));
            return Fault::new(expected, tail(got));
        }
    }
    Fault::new(shown(expected), shown(got))
}

const SHOWN_BYTES: usize = 80;

fn shown(value: &Value) -> String {
    clipped(value.to_string().as_bytes())
}

fn clipped(text: &[u8]) -> String {
    let starts_character = |&at: &usize| text[at] & 0xc0 != 0x80 || at > SHOWN_BYTES + 3;
    match (SHOWN_BYTES..text.len()).find(starts_character) {
        Some(end) => printable_bytes(&text[..end]) + "…",
        None => printable_bytes(text),
    }
}
