//! Answers such as `2, nums = [4,7,_]`: a length, and that much of the first argument after the call.

use serde_json::Value;

use super::values::{Fault, clipped};
use super::{Function, Scalar};

impl Function {
    pub(super) fn may_return_prefix(&self) -> bool {
        let is_count =
            |it: super::Type| it.depth == 0 && [Scalar::Int, Scalar::Long].contains(&it.scalar);
        self.parameters.first().is_some_and(|first| first.kind.depth > 0)
            && self.result.is_some_and(is_count)
    }
}

pub fn is_written_in(answer: &str) -> bool {
    parts(answer).is_some()
}

/// The length, and the text after the list's opening bracket.
fn parts(line: &str) -> Option<(i64, &str)> {
    let (head, items) = line.split_once('[')?;
    let (length, _) = head.split_once(',')?;
    Some((length.split_whitespace().next_back()?.parse().ok()?, items))
}

/// The prefix, as a list. What follows it is not read, since a solution may leave anything there.
pub fn read(line: &[u8]) -> Result<Value, Fault> {
    let text = String::from_utf8_lossy(line);
    let wanted = || Fault::new("a length and a list, as in `2, [4,7,_]`", clipped(line));
    let (length, mut rest) = parts(&text).ok_or_else(wanted)?;
    let mut items = Vec::new();
    while items.len() as i64 != length {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let Some(Ok(item)) = stream.next() else {
            let count = items.len();
            return Err(Fault::saying(format!(
                "the length is {length}, but {count} items are there"
            )));
        };
        items.push(item);
        rest = rest[stream.byte_offset()..].trim_start().trim_start_matches(',');
    }
    Ok(items.into())
}
