//! The words of a field that later values choose among, as in `u: oneof(names)`.

use std::cell::OnceCell;
use std::collections::HashMap;

/// Those that its list or `repeat` has had so far. A position counts from 1.
#[derive(Clone, Default)]
pub struct Names {
    words: Vec<Vec<u8>>,
    /// Made when the first is looked up.
    positions: OnceCell<HashMap<Vec<u8>, i128>>,
}

impl Names {
    /// Starts the word at `position`, in place of any from there on.
    pub fn start(&mut self, position: i128) {
        self.words.truncate(position as usize - 1);
        self.words.push(Vec::new());
        self.positions.take();
    }

    pub fn add_letter(&mut self, letter: u8) {
        self.words.last_mut().into_iter().for_each(|word| word.push(letter));
    }

    pub fn word(&self, position: i128) -> &[u8] {
        self.words.get(position as usize - 1).map_or(&[], Vec::as_slice)
    }

    pub fn position(&self, word: &[u8]) -> Option<i128> {
        let all = || self.words.iter().cloned().zip(1..).collect();
        self.positions.get_or_init(all).get(word).copied()
    }
}
