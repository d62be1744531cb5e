//! Draws a `random` test that the problem's validator accepts, and that has the answer asked for.

use sprague_base::units::Size;
use sprague_grammar::Grammar;
use sprague_problem::{Data, Draw, Test};

use super::ProblemPrograms;
use crate::error::{JudgeError, Result};

const MOST_DRAWS: u32 = 300;
/// Once this much has been thrown away, the test may be smaller than was planned.
const MOST_WASTE: Size = Size::mib(200);

impl ProblemPrograms<'_> {
    pub(super) async fn draw(&mut self, test: &Test, draw: Draw) -> Result<Data> {
        let failure = |cause| {
            JudgeError::broken(format!("cannot draw {} from the grammar: {cause}", test.name))
        };
        let (mut attempt, mut waste) = (0, 0);
        loop {
            let Draw { grammar, seed, index, count, answer } = draw.clone();
            let drawn = tokio::task::spawn_blocking(move || match attempt {
                0 => grammar.draw(seed, index, count),
                // A rare answer often needs values that are equal, or add up.
                _ if answer.is_some() && attempt % 3 > 0 => {
                    let input = grammar.redraw(seed, index, count, attempt)?;
                    Ok(grammar
                        .vary(&input, seed, u64::from(index) << 32 | u64::from(attempt))
                        .unwrap_or(input))
                }
                _ => grammar.redraw(seed, index, count, attempt),
            });
            let input = Data::inline(drawn.await?.map_err(|fault| failure(fault.message))?);
            let Some(objection) = self.objection(test, &input, draw.answer.as_deref()).await?
            else {
                return Ok(input);
            };
            if attempt >= MOST_DRAWS {
                return Err(failure(format!("of {MOST_DRAWS} draws {objection}")));
            }
            waste += input.size().0;
            attempt += if waste > MOST_WASTE.0 && attempt < Grammar::SAME_SIZES {
                Grammar::SAME_SIZES
            } else {
                1
            };
        }
    }

    async fn objection(
        &mut self,
        test: &Test,
        input: &Data,
        wanted: Option<&str>,
    ) -> Result<Option<String>> {
        if let Some(reason) = self.validator_objection(test, input).await? {
            return Ok(Some(format!(
                "none is legal, as {reason}\nState that rule under `input`, or use a generator."
            )));
        }
        let Some(wanted) = wanted else { return Ok(None) };
        let answer = self.solve(test, input, None).await?.read()?;
        let mut words = answer.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let begins = wanted
            .split_whitespace()
            .all(|word| words.next().is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes())));
        Ok((!begins).then(|| format!("none has the answer `{wanted}`.\nMake it likelier with `where`, or use a generator.")))
    }
}
