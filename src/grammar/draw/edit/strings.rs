//! Edits that put given words, or their letters, into an input's strings.

use super::{Editor, pick, pick_early, position};
use crate::draw::Rng;
use crate::model::{Shape, Step, word};

/// With a letter left out, doubled, or swapped with the one before.
fn misspelt(word: &str, rng: &mut Rng) -> Option<String> {
    let mut letters: Vec<_> = word.chars().collect();
    let at = position(&letters, rng)?;
    match rng.below(3) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        _ => letters.swap(at, at.saturating_sub(1)),
    }
    Some(letters.into_iter().collect())
}

impl Editor<'_> {
    pub(super) fn change_strings(&mut self, words: &[String], rng: &mut Rng) -> Option<()> {
        let run = self.run_of_one(|shape| matches!(shape, Shape::Text(_)), rng)?;
        let word = pick_early(words, rng)?;
        match rng.below(8) {
            0 | 1 => self.put_word(run, word, rng),
            2 | 3 => self.put_word(run, &misspelt(word, rng)?, rng),
            4 => self.spell_with(run, word, rng),
            _ => self.fill_with_words(run, words, rng),
        }
    }

    /// `word` as the turns of a string. `None` if that has other letters.
    fn letters(&mut self, run: usize, word: &str) -> Option<Vec<Vec<usize>>> {
        let model = self.model;
        let [Step::Value(var)] = model.loops[self.runs[run].id].body[..] else { return None };
        let turn = |letter: &str| {
            let (stored, _) = word::parse(&model.vars[var], letter.as_bytes()).ok()?;
            Some(vec![self.add_value(var, stored)])
        };
        word.split_inclusive(|_| true).map(turn).collect()
    }

    /// As the whole of a string, inside it, or over a part of it.
    fn put_word(&mut self, run: usize, word: &str, rng: &mut Rng) -> Option<()> {
        let letters = self.letters(run, word)?;
        let turns = &mut self.runs[run].turns;
        let (before, at) = (turns.len(), rng.below(turns.len() as u64 + 1) as usize);
        let replaced = match rng.below(4) {
            0 | 1 => 0..before,
            2 => at..at,
            _ => at..before.min(at + letters.len()),
        };
        turns.splice(replaced, letters);
        self.recount(run, before, at);
        Some(())
    }

    /// Gives a string only the letters of `word`.
    fn spell_with(&mut self, run: usize, word: &str, rng: &mut Rng) -> Option<()> {
        let letters = self.letters(run, word)?;
        for turn in &mut self.runs[run].turns {
            turn.clone_from(pick(&letters, rng)?);
        }
        Some(())
    }

    /// Makes most strings of the field that `run` is of one of a few words, so that these meet and repeat.
    fn fill_with_words(&mut self, run: usize, words: &[String], rng: &mut Rng) -> Option<()> {
        let few: Vec<_> = (0..4).map(|_| pick_early(words, rng)).collect::<Option<_>>()?;
        for other in 0..self.runs.len() {
            if self.runs[other].id == self.runs[run].id
                && !rng.one_in(5)
                && let Some(letters) = self.letters(other, pick(&few, rng)?)
            {
                self.runs[other].turns = letters;
            }
        }
        Some(())
    }
}
