//! What a position is worth, and how that follows from its moves or its parts.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a game ends for one player. The order is that of their wishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    /// The same ending, for the other player.
    pub fn opposite(self) -> Self {
        Self::ALL[2 - self as usize]
    }

    pub fn word(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.word())
    }
}

/// Stands for a number that does not exist or is not known. It stays so when 1 is added.
pub(crate) const NONE: u32 = u32::MAX;

/// What is known of a position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(2))]
pub struct Value {
    outcome: Option<Outcome>,
    /// Every position that can follow was solved, so no search would add to this.
    is_complete: bool,
    pub(crate) length: u32,
    grundy: u32,
    shortest: u32,
    longest: u32,
}

impl Value {
    pub const UNKNOWN: Self = Self {
        outcome: None,
        is_complete: false,
        length: NONE,
        grundy: NONE,
        shortest: NONE,
        longest: NONE,
    };
    pub(crate) const BYTES: usize = 18;

    pub fn outcome(self) -> Option<Outcome> {
        self.outcome
    }

    pub fn is_complete(self) -> bool {
        self.is_complete
    }

    /// The moves of both players, where the winner hurries and the loser holds out. A draw has no
    /// length, nor has a sum, unless all its games are equally long.
    pub fn length(self) -> Option<u32> {
        some(self.length)
    }

    /// There is one where every game ends, and ends in a loss for whoever cannot move.
    pub fn grundy(self) -> Option<u32> {
        some(self.grundy)
    }

    /// The shortest and the longest game, however badly played, where every game ends.
    pub fn extremes(self) -> Option<(u32, u32)> {
        some(self.shortest).zip(some(self.longest))
    }

    pub(crate) fn only(outcome: Outcome) -> Self {
        Self { outcome: Some(outcome), ..Self::UNKNOWN }
    }

    /// Of a position from which play can go on for ever.
    pub(crate) fn before_a_cycle(outcome: Outcome, length: u32) -> Self {
        Self { is_complete: true, length, ..Self::only(outcome) }
    }

    pub(crate) fn at_the_end(result: Outcome) -> Self {
        let grundy = if result == Outcome::Loss { 0 } else { NONE };
        Self { grundy, shortest: 0, longest: 0, ..Self::before_a_cycle(result, 0) }
    }

    /// From the complete values of one move or more. `seen` is scratch space.
    pub(crate) fn of_moves(
        after: impl ExactSizeIterator<Item = Self>,
        seen: &mut Vec<bool>,
    ) -> Self {
        seen.clear();
        seen.resize(after.len() + 1, false);
        let (mut outcome, mut has_grundy) = (Outcome::Loss, true);
        let (mut quickest_win, mut has_unmeasured_win, mut slowest) = (NONE, false, 0);
        let (mut shortest, mut longest) = (NONE, 0);
        for next in after {
            let ours = next.outcome.map_or(Outcome::Draw, Outcome::opposite);
            outcome = outcome.max(ours);
            if ours == Outcome::Win {
                quickest_win = quickest_win.min(next.length);
                has_unmeasured_win |= next.length == NONE;
            }
            slowest = slowest.max(next.length);
            (shortest, longest) = (shortest.min(next.shortest), longest.max(next.longest));
            has_grundy &= next.grundy != NONE;
            if let Some(is_seen) = seen.get_mut(next.grundy as usize) {
                *is_seen = true;
            }
        }
        let length = match outcome {
            Outcome::Win if !has_unmeasured_win || quickest_win == 0 => quickest_win,
            Outcome::Loss => slowest,
            _ if shortest == longest => longest,
            _ => NONE,
        };
        let least_missing = seen.iter().take_while(|is_seen| **is_seen).count() as u32;
        Self {
            grundy: if has_grundy { least_missing } else { NONE },
            shortest: if longest == NONE { NONE } else { shortest + 1 },
            longest: longest.saturating_add(1),
            ..Self::before_a_cycle(outcome, length.saturating_add(1))
        }
    }

    /// By the theorem of Sprague and Grundy. `None` if a part has no Grundy value.
    pub(crate) fn of_sum(parts: impl Iterator<Item = Self>) -> Option<Self> {
        let mut sum = Self::at_the_end(Outcome::Loss);
        for part in parts {
            sum.grundy ^= part.grundy()?;
            sum.length = match (sum.longest, part.longest) {
                (_, 0) => sum.length,
                (0, _) => part.length,
                _ => NONE,
            };
            sum.shortest = sum.shortest.saturating_add(part.shortest);
            sum.longest = sum.longest.saturating_add(part.longest);
        }
        if sum.shortest == sum.longest {
            sum.length = sum.longest;
        }
        sum.outcome = Some(if sum.grundy == 0 { Outcome::Loss } else { Outcome::Win });
        Some(sum)
    }

    pub(crate) fn to_bytes(self) -> Option<[u8; Self::BYTES]> {
        let mut bytes = [0; Self::BYTES];
        (bytes[0], bytes[1]) = (self.outcome? as u8, self.is_complete.into());
        let numbers = [self.length, self.grundy, self.shortest, self.longest];
        bytes[2..].copy_from_slice(numbers.map(u32::to_le_bytes).as_flattened());
        Some(bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let [length, grundy, shortest, longest] =
            std::array::from_fn(|at| u32::from_le_bytes(bytes[2..].as_chunks().0[at]));
        let outcome = Outcome::ALL.get(usize::from(bytes[0])).copied();
        Self { outcome, is_complete: bytes[1] != 0, length, grundy, shortest, longest }
    }
}

fn some(number: u32) -> Option<u32> {
    (number != NONE).then_some(number)
}
