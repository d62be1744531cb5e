//! Splits an input that holds many cases.

use crate::model::state::State;
use crate::model::{LoopId, Model, ROOT, Shape, Step};
use crate::read::{self, Observer};

struct CaseEnds {
    cases: LoopId,
    ends: Vec<usize>,
}

impl Observer for CaseEnds {
    fn end_turn(&mut self, state: &State, id: LoopId) {
        if id == self.cases {
            self.ends.push(state.position);
        }
    }
}

/// The text of each case, if a legal input is a count and then cases, or cases up to its end.
pub fn split(model: &Model, input: &[u8]) -> Option<Vec<Vec<u8>>> {
    let input = read::without_extra_spaces(input);
    let (cases, mut start) = match model.loops[ROOT].body[..] {
        [Step::Value(_), Step::EndLine, Step::Loop(id)]
            if matches!(model.loops[id].shape, Shape::Repeat | Shape::Grid) =>
        {
            (id, memchr::memchr(b'\n', &input)? + 1)
        }
        [Step::Loop(id), ..] if model.is_open_ended(id) => (id, 0),
        _ => return None,
    };
    let mut found = CaseEnds { cases, ends: Vec::new() };
    read::read(model, &input, &mut found).ok()?;
    Some(
        found
            .ends
            .into_iter()
            .map(|end| input[std::mem::replace(&mut start, end)..end].to_vec())
            .collect(),
    )
}
