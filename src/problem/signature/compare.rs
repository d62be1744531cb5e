//! Whether an output holds the same values as an answer.

use std::cmp::Ordering;
use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;

use super::values::{Fault, SHOWN_BYTES, clipped, shown};
use super::{Scalar, Signature, Type};

/// LeetCode prints five decimals, and accepts this much.
const DEFAULT_TOLERANCE: f64 = 1e-5;

/// How an output may differ from the answer.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Leeway {
    /// For doubles, absolute or relative. There is a default one.
    pub tolerance: Option<f64>,
    /// How many levels of lists may be in any order, from the outermost.
    pub unordered: usize,
}

impl Signature {
    /// Says how `output` differs from `answer`, which has passed [`Self::check_answer`].
    pub fn compare(
        &self,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        leeway: Leeway,
    ) -> Result<(), String> {
        let calls = self.calls(input)?;
        let expected = self.results(&calls, answer)?;
        // No driver spells a value this much longer, and parsing it could take gigabytes.
        if output.len() > 32 * answer.len() + (1 << 20) {
            let expected = clipped(answer.trim_ascii());
            return Err(format!("expected {expected}, got a far longer result"));
        }
        let got = self.results(&calls, output)?;
        calls.iter().zip(expected).zip(got).try_for_each(|((call, expected), got)| {
            let Some(kind) = self.answer_type(call.function) else { return Ok(()) };
            let [wanted, returned] = [&expected, &got].map(|it| it.as_array().map_or(0, Vec::len));
            if call.function.returns_prefix && wanted != returned {
                return Err(Fault::new(wanted, returned).at("result"));
            }
            compare(expected, got, kind, leeway).map_err(|fault| self.blame(call, fault))
        })
    }
}

fn compare(mut expected: Value, mut got: Value, kind: Type, leeway: Leeway) -> Result<(), Fault> {
    let tolerance = leeway.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    let tolerance = (kind.scalar == Scalar::Double).then_some(tolerance);
    let unordered = leeway.unordered.min(kind.levels());
    sort(&mut expected, unordered);
    sort(&mut got, unordered);
    match (&expected, &got) {
        (Value::Array(expected), Value::Array(got)) if unordered > 0 => {
            same_items(expected, got, tolerance)
        }
        _ => same(&expected, &got, tolerance).map_err(|fault| {
            // A place in a tree says little without the rest of it.
            let [expected, got] = [&expected, &got].map(Value::to_string);
            let is_short = expected.len().max(got.len()) <= SHOWN_BYTES;
            if kind.scalar.is_node() && is_short { Fault::new(expected, got) } else { fault }
        }),
    }
}

fn sort(value: &mut Value, levels: usize) {
    if let (Value::Array(items), Some(inner)) = (value, levels.checked_sub(1)) {
        items.iter_mut().for_each(|item| sort(item, inner));
        items.sort_by(order);
    }
}

/// Both have one type, but for the `null`s of a tree.
fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            let differing = a.iter().zip(b).map(|(a, b)| order(a, b)).find(|it| it.is_ne());
            differing.unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::String(a), Value::String(b)) => a.cmp(b),
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        // Two longs may be the same double.
        _ => (a.as_f64(), a.as_i64())
            .partial_cmp(&(b.as_f64(), b.as_i64()))
            .expect("JSON has no NaN"),
    }
}

/// Both are sorted. Rounding can sort rows of doubles differently, so the least item that is left
/// looks for its partner among all of the other's.
fn same_items(expected: &[Value], got: &[Value], tolerance: Option<f64>) -> Result<(), Fault> {
    let (mut unseen, mut unclaimed) = (VecDeque::from_iter(expected), VecDeque::from_iter(got));
    let agree = |expected: &Value, got: &Value| agree(expected, got, tolerance);
    let stray = loop {
        let is_expected = match (unseen.front(), unclaimed.front()) {
            (None, None) => return Ok(()),
            (Some(expected), Some(got)) => order(expected, got).is_le(),
            (expected, _) => expected.is_some(),
        };
        let (own, others) =
            if is_expected { (&mut unseen, &mut unclaimed) } else { (&mut unclaimed, &mut unseen) };
        let item = own.pop_front().expect("its front was seen");
        let fits =
            |other: &&Value| if is_expected { agree(item, other) } else { agree(other, item) };
        match others.iter().position(fits) {
            Some(partner) => drop(others.remove(partner)),
            None => break item,
        }
    };
    let wanted = expected.iter().filter(|item| agree(item, stray)).count();
    let found = got.iter().filter(|item| agree(stray, item)).count();
    let stray = shown(stray);
    Err(Fault::saying(match (wanted, found) {
        (0, _) => format!("{stray} is not in the answer"),
        (_, 0) => format!("{stray} is missing"),
        _ => format!("expected {wanted} of {stray}, got {found}"),
    }))
}

fn agree(expected: &Value, got: &Value, tolerance: Option<f64>) -> bool {
    match (expected, got, tolerance) {
        (Value::Array(expected), Value::Array(got), Some(_)) => {
            expected.len() == got.len()
                && expected.iter().zip(got).all(|(expected, got)| agree(expected, got, tolerance))
        }
        (.., Some(tolerance))
            if let Some((expected, got)) = expected.as_f64().zip(got.as_f64()) =>
        {
            // Rounding to binary must not fail an error that is exactly the tolerance.
            let allowed = tolerance + 4.0 * f64::EPSILON * (1.0 + tolerance);
            (expected - got).abs() <= allowed * expected.abs().max(1.0)
        }
        _ => expected == got,
    }
}

fn same(expected: &Value, got: &Value, tolerance: Option<f64>) -> Result<(), Fault> {
    let (Value::Array(expected), Value::Array(got)) = (expected, got) else {
        return if agree(expected, got, tolerance) {
            Ok(())
        } else {
            Err(differing(expected, got))
        };
    };
    for (index, (expected, got)) in expected.iter().zip(got).enumerate() {
        same(expected, got, tolerance).map_err(|fault| fault.in_item(index))?;
    }
    if expected.len() != got.len() {
        return Err(Fault::new(format!("a list of length {}", expected.len()), got.len()));
    }
    Ok(())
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
