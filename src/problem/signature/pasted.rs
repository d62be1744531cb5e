//! Examples as LeetCode shows them, such as `Input: nums = [4,5,6], target = 6`.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::values::clipped;
use super::{Function, Signature, Type, is_same_name};
use crate::Data;

/// A pasted example gives itself away within this many bytes.
const HEAD: u64 = 256;

impl Signature {
    /// `input` with a value on each line. `Err` is what keeps a pasted example from being read.
    pub fn in_lines(&self, input: &Data) -> anyhow::Result<Result<Data, String>> {
        let head = input.head(HEAD)?;
        let head = String::from_utf8_lossy(&head);
        if heading(&head, "Input").is_none() && label(&head).is_none() {
            return Ok(Ok(input.clone()));
        }
        let bytes = input.read()?;
        let text = str::from_utf8(&bytes).map_err(|_| "the input is not UTF-8".to_owned());
        Ok(text.and_then(|text| self.unpack(text)).map(Data::inline))
    }

    /// `answer` on one line and with no heading, if it is one value. Otherwise, as it is.
    pub fn in_one_line(answer: &str) -> String {
        match values(heading(answer, "Output").unwrap_or(answer)).as_deref() {
            Ok([(None, value)]) => line(value),
            _ => answer.to_owned(),
        }
    }

    fn unpack(&self, text: &str) -> Result<String, String> {
        let given = values(heading(text, "Input").unwrap_or(text))?;
        let values = match self {
            Self::Function(function) => in_order(function, &given)?,
            Self::Class { .. } => given.iter().map(|(_, value)| *value).collect(),
        };
        Ok(values.into_iter().map(line).collect())
    }
}

/// What follows `word` and its colon, unless that is a parameter's name.
fn heading<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(word).filter(|_| label(text).is_none())?;
    Some(rest.strip_prefix(':').unwrap_or(rest))
}

/// The values of an input or an answer, each with its name if it has one.
pub fn values_under<'a>(word: &str, text: &'a str) -> Option<Vec<(Option<&'a str>, Value)>> {
    let found = values(heading(text, word).unwrap_or(text)).ok()?.into_iter();
    found.map(|(name, text)| Some((name, serde_json::from_str(text).ok()?))).collect()
}

/// The name in `name =`, and what follows.
fn label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &text[..text.len() - rest.len()];
    Some((name, rest.trim_start().strip_prefix('=')?)).filter(|_| !name.is_empty())
}

/// The text of each value, with its name if it has one.
fn values(mut text: &str) -> Result<Vec<(Option<&str>, &str)>, String> {
    let mut found = Vec::new();
    while !text.trim().is_empty() {
        let (name, rest) = label(text).map_or((None, text), |(name, rest)| (Some(name), rest));
        let rest = rest.trim_start();
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        if !matches!(stream.next(), Some(Ok(_))) {
            let got = rest.lines().next().map_or("nothing".into(), |it| clipped(it.as_bytes()));
            let wanted = name.map_or("`name = value`".into(), |it| format!("JSON after `{it} =`"));
            return Err(format!("expected {wanted}, got {got}"));
        }
        let (value, rest) = rest.split_at(stream.byte_offset());
        found.push((name, value));
        text = rest.trim_start().strip_prefix(',').unwrap_or(rest);
    }
    Ok(found)
}

/// A value with no name is for the parameter at its place.
fn in_order<'a>(
    function: &Function,
    given: &[(Option<&str>, &'a str)],
) -> Result<Vec<&'a str>, String> {
    let names: Vec<_> = function.inputs().map(|(name, _)| name).collect();
    let mut values = vec![None; names.len()];
    for (place, &(name, value)) in given.iter().enumerate() {
        let at = match name {
            Some(name) => (names.iter().position(|it| *it == name))
                .or_else(|| names.iter().position(|it| is_same_name(it, name)))
                .ok_or_else(|| {
                    let is_cycle = name == "pos" && function.starts_with(Type::LIST_NODE);
                    let fix = if is_cycle { ": if it makes a cycle, add `pos: cycle`" } else { "" };
                    format!("`{function}` has no parameter `{name}`{fix}")
                })?,
            None if place < values.len() => place,
            None => return Err(format!("`{function}` takes no more arguments")),
        };
        if values[at].replace(value).is_some() {
            return Err(format!("`{}` is given twice", names[at]));
        }
    }
    let value = |(at, value): (usize, Option<_>)| {
        value.ok_or_else(|| format!("there is no value for `{}`", names[at]))
    };
    values.into_iter().enumerate().map(value).collect()
}

/// No JSON string holds a line break, so the white space around one means nothing.
fn line(value: &str) -> String {
    value.split(['\n', '\r']).map(str::trim_ascii).chain(["\n"]).collect()
}
