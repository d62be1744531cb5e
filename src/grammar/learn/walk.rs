//! Follows a layout's counts through the inputs, whatever is on the lines.
//!
//! It keeps only some lines of a long `repeat`, and jumps over the others where it can, so trying
//! a layout costs about as much on a large input as on a small one.

use super::input::Input;
use super::layout::Node;

/// How many turns of each place are kept from one input, beyond its telling lines.
const KEPT: usize = 100;

/// A place in one input.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub input: &'a Input<'a>,
    pub at: usize,
    pub scope: Vec<usize>,
}

impl Cursor<'_> {
    pub fn is_at_end(&self, terminator: &Option<String>) -> bool {
        self.at >= self.input.lines.len()
            || terminator.as_ref().is_some_and(|line| self.input.line(self.at).is(line))
    }
}

/// The lines that stand at one place of a layout: the input and the scope of each that is kept.
#[derive(Clone, Default)]
pub struct LinesAtPlace<'a> {
    pub inputs: Vec<&'a Input<'a>>,
    pub scopes: Vec<usize>,
    /// How many there are, kept or not.
    pub lines: usize,
    /// How many more the present input may add.
    room: usize,
}

pub struct Walk<'a> {
    pub lines: Vec<LinesAtPlace<'a>>,
    pub work_left: usize,
}

fn lines_in(node: &Node) -> usize {
    if let Node::Repeat { body, .. } = node { body.iter().map(lines_in).sum() } else { 1 }
}

impl<'a> Walk<'a> {
    pub fn new(node: &Node, work_left: usize) -> Self {
        Self { lines: vec![LinesAtPlace::default(); lines_in(node)], work_left }
    }

    pub fn input(&mut self, node: &Node, cursor: &mut Cursor<'a>) -> Option<()> {
        self.lines.iter_mut().for_each(|place| place.room = KEPT);
        self.node(node, 0, cursor)
    }

    /// `first` is the position in `lines` of the node's first line.
    fn node(&mut self, node: &Node, first: usize, cursor: &mut Cursor<'a>) -> Option<()> {
        self.work_left = self.work_left.checked_sub(1)?;
        // An empty list or two may be all that is left.
        let left = (cursor.input.lines.len() + 2).checked_sub(cursor.at).filter(|&it| it > 0)?;
        let Node::Repeat { count, body, terminator } = node else {
            let place = &mut self.lines[first];
            cursor.scope.push(cursor.at);
            if place.room > 0 || cursor.input.telling.contains(&cursor.at) {
                place.room = place.room.saturating_sub(1);
                place.inputs.push(cursor.input);
                place.scopes.extend(&cursor.scope);
            }
            place.lines += 1;
            cursor.at += 1;
            return Some(());
        };
        let turns = match count.is_free() {
            true => usize::MAX,
            false => count.within(cursor.input, &cursor.scope).filter(|&turns| turns <= left)?,
        };
        let is_flat = body.iter().all(|inner| !matches!(inner, Node::Repeat { .. }));
        let (scope, mut turn) = (cursor.scope.len(), 0);
        while turn < turns && !(count.is_free() && cursor.is_at_end(terminator)) {
            let (start, mut place) = (cursor.at, first);
            for inner in body {
                self.node(inner, place, cursor)?;
                place += lines_in(inner);
            }
            cursor.scope.truncate(scope);
            if count.is_free() && cursor.at == start {
                return None;
            }
            turn += 1;
            if is_flat {
                turn += self.skip(&mut cursor.at, cursor.input, first..place, turns - turn);
            }
        }
        if terminator.is_some() {
            cursor.input.lines.get(cursor.at)?;
            cursor.at += 1;
        }
        Some(())
    }

    /// Jumps over some of the `turns` that are left of a `repeat` of single lines, so that those
    /// which are kept spread over all of it. It gives how many.
    fn skip(
        &mut self,
        at: &mut usize,
        input: &Input,
        places: std::ops::Range<usize>,
        turns: usize,
    ) -> usize {
        // The last line may be a terminator.
        let stops = input.telling.iter().copied().chain([input.lines.len().saturating_sub(1)]);
        let free = stops.filter_map(|line| line.checked_sub(*at)).min().unwrap_or(0) / places.len();
        let ahead = turns.min(input.lines.len().saturating_sub(*at) / places.len());
        let skipped = match self.lines[places.start].room {
            0 => ahead,
            room => ahead.saturating_sub(1) / room,
        };
        let skipped = skipped.min(free);
        *at += skipped * places.len();
        self.lines[places].iter_mut().for_each(|place| place.lines += skipped);
        skipped
    }
}
