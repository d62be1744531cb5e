//! A game as it was played, to keep and to show.

use serde::{Deserialize, Serialize};
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::first_chars;
use sprague_base::verdict::Verdict;
use sprague_solver::{Advice, Outcome, Position};

use super::turns::Played;

/// A longer game keeps only the steps around its mistake, or its first ones, and its last ones.
const MOST_STEPS: usize = 300;
const LONGEST_TEXT: usize = 2000;
const MOST_NAMES: usize = 12;

/// Every text is printable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// The first moved first.
    pub players: [String; 2],
    /// The last is the position in which the game ended.
    pub steps: Vec<Step>,
    /// For the first player.
    pub outcome: Outcome,
    /// Why it ended, as in `greedy.py has no move`.
    pub reason: String,
    /// What the loser did wrong, if it lost by that.
    pub forfeit: Option<Verdict>,
    /// The first player's first, where the game is solved.
    pub mistake: Option<Mistake>,
}

/// A position, and the move that was made in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// From 1. The odd ones are the first player's.
    pub number: usize,
    pub position: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
    pub played: Option<String>,
}

/// A move after which its player could no longer get the outcome that they could before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    pub number: usize,
    pub was: Outcome,
    pub became: Outcome,
    /// The first few of the moves that would have kept `was`.
    pub better: Vec<String>,
}

/// A position or a move, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", first_chars(&printable_line(text), 200))
}

/// As in `` `1`, `2` or `3` ``.
pub(super) fn one_of<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = names.len().saturating_sub(MOST_NAMES);
    let mut names: Vec<_> = names.take(MOST_NAMES).map(|name| quoted(name)).collect();
    names.extend((more > 0).then(|| format!("{more} more")));
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn short(line: &str) -> String {
    first_chars(&printable_line(line), LONGEST_TEXT)
}

impl Step {
    pub fn new(number: usize, position: &Position, picture: &str, played: Option<&str>) -> Self {
        let picture = first_chars(&printable(picture.trim_matches('\n')), 2 * LONGEST_TEXT);
        Self { number, position: short(&position.to_string()), picture, played: played.map(short) }
    }
}

impl Mistake {
    /// `before` is the advice that its player did not take.
    pub fn new(number: usize, before: &Advice, became: Outcome) -> Self {
        let was = before.value.outcome().unwrap_or(became);
        let better = before.moves_for(was).iter().take(MOST_NAMES).map(|it| short(it)).collect();
        Self { number, was, became, better }
    }

    /// As in ``throws away the win; `2` would have kept it``.
    pub fn describe(&self) -> String {
        format!("throws away the {}; {} would have kept it", self.was, one_of(self.better.iter()))
    }
}

/// The places of at most `most` of `count` steps: some around `focus`, and the last ones.
fn kept(count: usize, focus: usize, most: usize) -> impl Iterator<Item = usize> {
    let first = focus.saturating_sub(most / 4).min(count.saturating_sub(most));
    let middle = (first + most / 2).min(count);
    (first..middle).chain(count.saturating_sub(most / 2).max(middle)..count)
}

pub(super) fn steps(played: &Played, mistake: Option<&Mistake>) -> Vec<Step> {
    let step = |at: usize| match played.moves.get(at) {
        Some(it) => Step::new(at + 1, &it.position, &it.picture, Some(&it.name)),
        None => Step::new(at + 1, &played.last.position, &played.last.picture, None),
    };
    let focus = mistake.map_or(0, |mistake| mistake.number - 1);
    kept(played.moves.len() + 1, focus, MOST_STEPS).map(step).collect()
}

impl GameRecord {
    /// Who is to move at `step`.
    pub fn mover(&self, step: &Step) -> &str {
        &self.players[step.number.saturating_sub(1) % 2]
    }

    pub fn mistaken_step(&self) -> Option<&Step> {
        let number = self.mistake.as_ref()?.number;
        self.steps.iter().find(|step| step.number == number)
    }

    /// As in `greedy.py loses: greedy.py has no move`.
    pub fn ending(&self) -> String {
        match self.outcome {
            Outcome::Win => format!("{} wins: {}", self.players[0], self.reason),
            Outcome::Loss => format!("{} wins: {}", self.players[1], self.reason),
            Outcome::Draw => format!("a draw: {}", self.reason),
        }
    }

    /// A line for each of at most `most` steps, with the mistake marked.
    pub fn text(&self, most: usize) -> String {
        let mistaken = self.mistaken_step();
        let focus = self.steps.iter().position(|step| Some(step) == mistaken).unwrap_or(0);
        let shown: Vec<_> = kept(self.steps.len(), focus, most).map(|at| &self.steps[at]).collect();
        let position = |step: &Step| first_chars(&step.position, 80);
        let width = shown.iter().map(|step| position(step).chars().count()).max().unwrap_or(0);
        let digits = shown.last().map_or(1, |step| step.number.to_string().len());
        let (mut lines, mut next) = (Vec::new(), 1);
        for step in shown {
            lines.extend((step.number != next).then(|| format!("{:>digits$}", "…")));
            next = step.number + 1;
            let what = match &step.played {
                Some(name) => format!("{} plays {}", self.mover(step), first_chars(name, 80)),
                None => first_chars(self.ending().lines().next().unwrap_or_default(), 80),
            };
            let mark = self.mistake.as_ref().filter(|_| Some(step) == mistaken);
            let mark = mark.map_or(String::new(), |it| format!("  ← throws away the {}", it.was));
            lines.push(format!(
                "{:>digits$}. {:<width$}  {what}{mark}",
                step.number,
                position(step)
            ));
        }
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_cut_game_keeps_its_mistake_and_its_end(count in 1usize..60, focus in 0usize..60) {
            let kept: Vec<_> = super::kept(count, focus % count, 16).collect();
            prop_assert!(kept.contains(&(focus % count)) && kept.last() == Some(&(count - 1)));
            prop_assert!(kept.len() == count.min(16) && kept.is_sorted_by(|a, b| a < b));
        }
    }
}
