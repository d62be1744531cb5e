//! Asks a problem's validators about the inputs that a range's grammars draw.

use anyhow::Result;
use sprague_grammar::Grammar;
use sprague_grammar::learn::{GrammarRange, WideningKind, ids};
use sprague_judge::ProblemPrograms;
use sprague_problem::Data;

use crate::legality::Legality;

/// The sizes of the inputs on which they are asked about one grammar.
pub const TRIAL_SIZES: [u32; 16] = [1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 16, 24, 40, 100];

pub struct Validators<'a> {
    pub programs: ProblemPrograms<'a>,
    pub legality: Legality,
}

impl Validators<'_> {
    /// Settles the patterns that they can. It gives the likeliest grammar that they leave, and how
    /// many of its trial inputs they reject.
    pub async fn settle(&mut self, range: &mut GrammarRange) -> Result<(Grammar, usize)> {
        let likeliest = range.likeliest();
        let at_first = self.rejections(&likeliest, usize::MAX).await?;
        if at_first == 0 {
            range.confirm(ids::CHANCE);
            return Ok((likeliest, 0));
        }
        let least = self.rejections(&range.narrowest(), at_first).await?;
        // A small gain is chance: the grammars draw different inputs.
        if least * 2 > at_first {
            return Ok((likeliest, at_first));
        }
        for (widening, grammar) in range.widenings() {
            if widening.kind == WideningKind::Pattern
                && self.rejections(&grammar, least).await? > least
            {
                range.deny(&widening.id);
            }
        }
        let likeliest = range.likeliest();
        Ok(match self.rejections(&likeliest, least).await? {
            rejected if rejected <= least => (likeliest, rejected),
            _ => (range.narrowest(), least),
        })
    }

    /// It stops counting beyond `most`.
    async fn rejections(&mut self, grammar: &Grammar, most: usize) -> Result<usize> {
        let mut rejected = 0;
        for (index, size) in (0..).zip(TRIAL_SIZES) {
            let Ok(input) = grammar.explore(1, index, Some(size)) else {
                return Ok(TRIAL_SIZES.len());
            };
            let objection =
                self.legality.objection(&mut self.programs, &Data::inline(input)).await?;
            rejected += usize::from(objection.is_some());
            if rejected > most {
                break;
            }
        }
        Ok(rejected)
    }
}
