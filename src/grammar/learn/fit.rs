//! The simplest shape of the lines that stand at one place of a layout, and what that costs to describe.

use super::input::{Input, Line};
use super::layout::{Count, Node, Place, Words};
use super::prior::Bits;
use super::prior::layout::*;

const MOST_KINDS: usize = 10;
const LONGEST_HEAD: usize = 8;

/// One line of an input, with the lines that are in its scope. It is the last of them.
#[derive(Clone, Copy)]
pub struct ScopedLine<'a> {
    pub input: &'a Input<'a>,
    pub scope: &'a [usize],
}

impl<'a> ScopedLine<'a> {
    fn line(self) -> Line<'a> {
        self.input.line(self.scope[self.scope.len() - 1])
    }
}

/// Where in a layout a line stands.
#[derive(Clone, Copy)]
pub struct LineContext<'a> {
    /// The number of single words on each line before it in scope.
    pub heads: &'a [usize],
    /// The counts before it.
    pub used: &'a [Count],
    pub inputs: usize,
    /// The factor and the addend of each count that the statement has, as `n + 1` has 1 and 1.
    pub stated_forms: &'a [(i64, i64)],
    /// How many lines of each kind it takes to tell kinds apart that have one shape.
    pub lines_per_kind: usize,
    /// Short rows that all have a stated length are taken for a grid, or for lists that give their own lengths.
    pub prefers_lists: bool,
    pub is_repeated: bool,
    /// It is all that its `repeat` has.
    pub is_alone: bool,
    /// Its `repeat` has no count.
    pub is_open_ended: bool,
}

impl LineContext<'_> {
    pub fn cost_of(self, count: Count) -> Bits {
        // Of two numbers that are always equal, the one that counts nothing yet is meant.
        let again = count
            .numbers()
            .iter()
            .any(|at| self.used.iter().any(|used| used.numbers().contains(at)));
        // What is counted first is usually named first.
        let order = |at: &Place| (at.line, at.word);
        let is_late = count.numbers().iter().any(|at| {
            self.used.iter().flat_map(|used| used.numbers()).any(|used| order(&used) > order(at))
        });
        let is_unused = |line: usize| {
            self.heads[line] > 0
                && self.used.iter().flat_map(|it| it.numbers()).all(|it| it.line != line)
        };
        let skips =
            count.numbers().iter().any(|at| (0..at.line.min(self.heads.len())).any(is_unused));
        let ties = usize::from(again) + usize::from(is_late) + usize::from(skips);
        let is_stated = |form| self.stated_forms.contains(&form);
        let is_expected = self.stated_forms.is_empty()
            || matches!(count, Count::Of { times, plus, .. } if (times, plus) == (1, 0) || is_stated((times, plus)));
        TIE * ties as Bits
            + if is_expected { 0.0 } else { UNSTATED }
            + match count {
                Count::Of { plus: 0, times: 1, .. } => COUNTS[0].2,
                Count::Of { times, plus, .. } if is_stated((times, plus)) => COUNTS[0].2 + TIE,
                Count::Of { at, times, plus } => {
                    let form = COUNTS.iter().find(|form| (form.0, form.1) == (times, plus));
                    // A tree's size is usually the first number.
                    let later = if plus < 0 { 2.0 * TIE * at.word as Bits } else { 0.0 };
                    form.map_or(FREE, |form| form.2) + later
                }
                Count::Product(..) => PRODUCT,
                // One input cannot show that a count is always the same.
                Count::Fixed(_) => FIXED + FREE / self.inputs.max(1).pow(2) as Bits,
                Count::Free => FREE + FREE_RUN * self.inputs as Bits,
            }
    }

    pub fn fit(self, seen: &[ScopedLine]) -> Option<(Node, Bits)> {
        let plain = self.words(seen, 0);
        let kinds = if self.is_repeated { kinds(seen) } else { Vec::new() };
        let mut lines = Vec::new();
        let mut split = NODE + KIND;
        for (word, seen) in &kinds {
            let Some((words, cost)) =
                self.words(seen, 1).filter(|(words, _)| words.list != Some(Count::Free))
            else {
                break;
            };
            split += KIND + cost - WORD;
            lines.push((word.clone(), words));
        }
        let can_split = kinds.len() > 1 && lines.len() == kinds.len();
        // Kinds of query may have one shape, and yet other ranges.
        let is_kind = |(word, _): &(String, _)| {
            word.parse::<i64>()
                .ok()
                .is_none_or(|number| (0..=kinds.len().min(5) as i64).contains(&number))
        };
        let are_kinds = self.is_alone
            && seen.len() >= self.lines_per_kind * kinds.len()
            && kinds.iter().all(is_kind)
            && (self.lines_per_kind == 1
                || kinds
                    .windows(2)
                    .any(|two| column_traits(&two[0].1) != column_traits(&two[1].1)));
        match plain.map(|(words, cost)| (words, NODE + cost)) {
            Some((words, cost)) if can_split && (split < cost || (are_kinds && words.head > 1)) => {
                Some((Node::Either(lines), split.min(cost)))
            }
            Some((words, cost)) => Some((Node::Line(words), cost)),
            None => can_split.then_some((Node::Either(lines), split)),
        }
    }

    /// The cheapest shape that has at least `least` single words.
    fn words(self, seen: &[ScopedLine], least: usize) -> Option<(Words, Bits)> {
        let lengths = || seen.iter().map(|one| one.line().length);
        let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let mut shapes = Vec::new();
        if shortest == longest && longest <= LONGEST_HEAD {
            shapes.push((Words { head: longest, list: None }, WORD * longest.max(1) as Bits));
        }
        for head in (least..=shortest.min(3)).filter(|&head| head < longest) {
            let other = if shortest == longest {
                Count::Fixed((longest - head) as i64)
            } else {
                Count::Free
            };
            for count in Count::stated(&[self.heads, &[head]].concat()).into_iter().chain([other]) {
                let is_own = count.numbers().iter().any(|at| at.line == self.heads.len());
                // A length that nothing gives has to be told on every line.
                let told = match count {
                    Count::Free if self.is_repeated => seen.len().saturating_sub(self.inputs),
                    _ => usize::from(is_own && !self.prefers_lists),
                };
                let is_plain = matches!(count, Count::Of { times: 1, plus: 0, .. });
                let is_short = if is_plain {
                    longest <= 3 && !self.prefers_lists
                } else {
                    longest <= LONGEST_HEAD
                };
                let is_chance = self.is_alone && shortest == longest && is_short && !is_own;
                let cost = WORD * head as Bits
                    + LIST
                    + self.cost_of(count)
                    + told as Bits
                    + if is_chance { COINCIDENCE } else { 0.0 };
                shapes.push((Words { head, list: Some(count) }, cost));
            }
        }
        shapes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut best: Option<(Words, Bits)> = None;
        for (words, cost) in shapes {
            let holds = |one: &ScopedLine| {
                words.list.is_none_or(|count| {
                    count.is_free()
                        || count.within(one.input, one.scope)
                            == Some(one.line().length - words.head)
                })
            };
            if best.is_some_and(|(_, least)| least <= cost) || !seen.iter().all(holds) {
                continue;
            }
            let mixed = mixed_columns(seen, words.head);
            // Any lines of any words would fit every text, and explain none.
            if self.is_open_ended && words.list == Some(Count::Free) && mixed > 0.0 {
                continue;
            }
            let cost = cost + MIXED * mixed;
            if best.is_none_or(|(_, least)| cost < least) {
                best = Some((words, cost));
            }
        }
        best
    }
}

/// The lines by their first word, or nothing if there are many such words.
fn kinds<'a>(seen: &[ScopedLine<'a>]) -> Vec<(String, Vec<ScopedLine<'a>>)> {
    let mut kinds = Vec::<(&[u8], Vec<ScopedLine>)>::new();
    for &one in seen {
        let Some(first) = one.line().words().next() else { return Vec::new() };
        match kinds.iter().position(|(word, _)| *word == first) {
            Some(known) => kinds[known].1.push(one),
            None if kinds.len() == MOST_KINDS => return Vec::new(),
            None => kinds.push((first, vec![one])),
        }
    }
    kinds.sort_by_key(|(word, _)| *word);
    kinds.into_iter().map(|(word, seen)| (String::from_utf8_lossy(word).into(), seen)).collect()
}

/// For each word after the first: roughly how large its numbers get, whether any is negative, and
/// whether any is less than the word before it.
fn column_traits(seen: &[ScopedLine]) -> Vec<(u32, bool, bool)> {
    let of_word = |word: usize| {
        let numbers = seen.iter().take(1000).filter_map(|one| {
            Some((one.line().integer(word)?, one.line().integer(word - 1).filter(|_| word > 1)))
        });
        numbers.fold((0, false, false), |(size, negative, falls), (number, before)| {
            (
                size.max(number.unsigned_abs().checked_ilog(6).unwrap_or(0) + 1),
                negative || number < 0,
                falls || before > Some(number),
            )
        })
    };
    (1..seen[0].line().length.min(LONGEST_HEAD)).map(of_word).collect()
}

/// How many of the single words, and the list after them, are numbers only sometimes.
fn mixed_columns(seen: &[ScopedLine], head: usize) -> Bits {
    const MOST_LINES: usize = 150;
    let mut sorts = [0u8; LONGEST_HEAD + 1];
    for one in
        seen.iter().take(MOST_LINES).chain(seen.iter().skip(MOST_LINES).rev().take(MOST_LINES))
    {
        for (at, word) in one.line().words().take(head + 8).enumerate() {
            let is_number = word[word.len() - 1].is_ascii_digit()
                && (word[0].is_ascii_digit() || word[0] == b'-');
            sorts[at.min(head)] |= 1 << u8::from(is_number);
        }
    }
    sorts.iter().filter(|&&sorts| sorts == 3).count() as Bits
}
