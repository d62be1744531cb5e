//! Draws a `random` test that the problem's validator accepts.

use std::sync::Arc;

use super::ProblemPrograms;
use crate::base::units::Size;
use crate::grammar::Grammar;
use crate::judge::error::{JudgeError, Result};
use crate::problem::{Data, Test};

const MOST_DRAWS: u32 = 300;
/// Once this much has been thrown away, the test may be smaller than was planned.
const MOST_WASTE: Size = Size::mib(200);

impl ProblemPrograms<'_> {
    pub(super) async fn draw(
        &mut self,
        test: &Test,
        grammar: Arc<Grammar>,
        seed: u64,
        index: u32,
        count: u32,
    ) -> Result<Data> {
        let failure = |cause| {
            JudgeError::broken(format!("cannot draw {} from the grammar: {cause}", test.name))
        };
        let (mut attempt, mut waste) = (0, 0);
        loop {
            let grammar = grammar.clone();
            let drawn = tokio::task::spawn_blocking(move || match attempt {
                0 => grammar.draw(seed, index, count),
                _ => grammar.redraw(seed, index, count, attempt),
            });
            let input = Data::inline(drawn.await?.map_err(|fault| failure(fault.message))?);
            let Some(reason) = self.validator_objection(test, &input).await? else {
                return Ok(input);
            };
            if attempt >= MOST_DRAWS {
                return Err(failure(format!(
                    "of {MOST_DRAWS} draws none is legal, as {reason}\nState that rule under `input`, or use a generator."
                )));
            }
            waste += input.size().0;
            attempt += if waste > MOST_WASTE.0 && attempt < Grammar::SAME_SIZES {
                Grammar::SAME_SIZES
            } else {
                1
            };
        }
    }
}
