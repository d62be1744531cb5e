//! Searches for the layout that is the cheapest to describe, of those that explain some inputs.
//!
//! A layout grows node by node, through all inputs at once. The body of a `repeat` is grown in the
//! same way on first turns alone, and then tried on every turn.

use super::Unexplained;
use super::fit::{Cost, LineContext, NODE, ScopedLine, WORD};
use super::input::Input;
use super::layout::{self, Count, Node, Words};

const MOST_DEPTH: usize = 3;
const MOST_NODES: usize = 24;

/// How many lines one round may look at, beyond some passes over the inputs. It bounds the time.
const WORK: usize = 400_000;
/// Each round's most `repeat`s, most nodes in one of them, and highest cost. The first rounds find any
/// plain answer, which bounds the rest.
const ROUNDS: [(usize, usize, Cost); 9] = [
    (0, 0, Cost::MAX),
    (1, 8, Cost::MAX),
    (6, 1, Cost::MAX),
    (2, 3, Cost::MAX),
    (8, 8, 320),
    (8, 8, 420),
    (8, 8, 550),
    (8, 8, 750),
    (8, 8, 1500),
];

/// A place in one input.
#[derive(Clone)]
struct Cursor<'a> {
    input: &'a Input<'a>,
    at: usize,
    scope: Vec<usize>,
}

/// The start of a block, and where that leaves each input.
#[derive(Clone)]
struct Partial<'a> {
    nodes: Vec<Node>,
    cursors: Vec<Cursor<'a>>,
    heads: Vec<usize>,
    used: Vec<Count>,
    /// Of all that comes before, in the blocks around it too.
    cost: Cost,
    repeats: usize,
    depth: usize,
}

struct Search {
    inputs: usize,
    most_repeats: usize,
    most_body_nodes: usize,
    /// Only what costs less is wanted.
    limit: Cost,
    work_left: usize,
}

pub fn simplest(inputs: &[&Input]) -> Result<Vec<Node>, Unexplained> {
    let cursors = inputs.iter().map(|input| Cursor { input, at: 0, scope: Vec::new() }).collect();
    let start = Partial {
        nodes: Vec::new(),
        cursors,
        heads: Vec::new(),
        used: Vec::new(),
        cost: 0,
        repeats: 0,
        depth: 0,
    };
    let lines: usize = inputs.iter().map(|input| input.lines.len()).sum();
    let (mut best, mut least) = (None, Cost::MAX);
    for (most_repeats, most_body_nodes, limit) in ROUNDS {
        let mut search = Search {
            inputs: inputs.len(),
            most_repeats,
            most_body_nodes,
            limit: limit.min(least),
            work_left: WORK + 10 * lines,
        };
        search.extend_block(&start, &mut |search, whole| {
            if whole.cursors.iter().all(|cursor| cursor.at >= cursor.input.lines.len()) {
                (best, least, search.limit) = (Some(whole.nodes.clone()), whole.cost, whole.cost);
            }
        });
        if limit < Cost::MAX && least <= limit && search.work_left > 0 {
            break;
        }
    }
    best.ok_or_else(|| {
        let longest =
            inputs.iter().max_by_key(|input| input.lines.len()).expect("there are inputs");
        let odd = (1..longest.lines.len()).rfind(|&at| {
            at <= MOST_NODES && longest.line(at).length != longest.line(at - 1).length
        });
        longest.miss(
            odd.unwrap_or(0),
            "nothing before this line tells how long it is, or how many follow".into(),
        )
    })
}

impl Search {
    /// Tells `found` of every block that starts as `partial` does.
    fn extend_block<'a>(
        &mut self,
        partial: &Partial<'a>,
        found: &mut dyn FnMut(&mut Self, &Partial<'a>),
    ) {
        let most = if partial.depth == 0 { MOST_NODES } else { self.most_body_nodes };
        let has_ended =
            matches!(partial.nodes.last(), Some(Node::Repeat { count: Count::Free, .. }));
        let is_empty = partial.cursors.iter().all(|cursor| cursor.at >= cursor.input.lines.len());
        if partial.nodes.len() == most
            || has_ended
            || (is_empty && !partial.nodes.is_empty())
            || self.work_left == 0
            || partial.cost + NODE + WORD >= self.limit
        {
            return;
        }
        let mut go_on = |search: &mut Self, node: &Node, repeats| {
            if let Some(longer) = search.extended(partial, node, repeats) {
                found(search, &longer);
                search.extend_block(&longer, found);
            }
        };
        if partial.depth < MOST_DEPTH.min(self.most_body_nodes)
            && partial.repeats < self.most_repeats
        {
            for (count, terminator) in self.counts(partial) {
                let runs = |cursor: &&Cursor| match count.within(cursor.input, &cursor.scope) {
                    Some(turns) => turns > 0,
                    None => !is_at_end(cursor, &terminator),
                };
                let body = Partial {
                    nodes: Vec::new(),
                    cursors: partial.cursors.iter().filter(runs).cloned().collect(),
                    heads: partial.heads.clone(),
                    used: [&partial.used[..], &[count]].concat(),
                    cost: partial.cost + NODE + self.line_context(partial).cost_of(count),
                    repeats: partial.repeats + 1,
                    depth: partial.depth + 1,
                };
                self.extend_block(&body, &mut |search, body| {
                    go_on(
                        search,
                        &Node::Repeat {
                            count,
                            body: body.nodes.clone(),
                            terminator: terminator.clone(),
                        },
                        body.repeats,
                    );
                });
            }
        }
        go_on(self, &Node::Line(Words::default()), partial.repeats);
    }

    fn line_context<'a>(&self, partial: &'a Partial) -> LineContext<'a> {
        LineContext {
            heads: &partial.heads,
            used: &partial.used,
            inputs: self.inputs,
            is_repeated: partial.depth > 0,
            is_alone: false,
            is_open_ended: false,
        }
    }

    /// The counts that a `repeat` could have next, each with its terminator.
    fn counts(&mut self, partial: &Partial) -> Vec<(Count, Option<String>)> {
        let cursors = &partial.cursors;
        let left = |cursor: &Cursor| cursor.input.lines.len().saturating_sub(cursor.at);
        let mut counts = Count::stated(&partial.heads);
        self.work_left = self.work_left.saturating_sub(counts.len());
        // A run of lines that look alike may have a fixed length.
        let column_traits = |cursor: &Cursor, at| {
            (cursor.input.line(at).length, cursor.input.line(at).integer(0).is_some())
        };
        let alike = |cursor: &Cursor| {
            (0..left(cursor).min(1000))
                .take_while(|ahead| {
                    column_traits(cursor, cursor.at + ahead) == column_traits(cursor, cursor.at)
                })
                .count()
        };
        let run = cursors
            .first()
            .map(alike)
            .filter(|&run| run > 2 && cursors.iter().all(|cursor| alike(cursor) == run));
        counts.extend(run.map(|run| Count::Fixed(run as i64)));
        counts.retain(|count| {
            let turns = |cursor: &Cursor| {
                count.within(cursor.input, &cursor.scope).filter(|&turns| turns <= left(cursor) + 1)
            };
            cursors
                .iter()
                .try_fold(0, |most, cursor| Some(turns(cursor)?.max(most)))
                .is_some_and(|most| most > 0)
        });
        let mut counts: Vec<_> = counts.into_iter().map(|count| (count, None)).collect();
        if partial.depth == 0 {
            let last = |cursor: &Cursor<'_>| {
                cursor
                    .input
                    .lines
                    .last()
                    .filter(|line| line.length <= 4)
                    .map(|line| line.normalized())
            };
            let is_usual = |line: &String| {
                line.split(' ')
                    .all(|word| word.parse::<i64>().ok().is_none_or(|number| number <= 0))
            };
            let terminator = last(&cursors[0]).filter(|line| {
                (self.inputs > 2 || is_usual(line))
                    && cursors.iter().all(|cursor| last(cursor).as_ref() == Some(line))
            });
            counts.extend(terminator.map(|line| (Count::Free, Some(line))));
            counts.push((Count::Free, None));
        }
        counts
    }

    /// `partial` and then `node`, whose lines get the shapes that fit all of its turns.
    fn extended<'a>(
        &mut self,
        partial: &Partial<'a>,
        node: &Node,
        repeats: usize,
    ) -> Option<Partial<'a>> {
        let mut walk = Walk {
            lines: vec![LinesAtPlace::default(); lines_in(node)],
            work_left: self.work_left,
        };
        let mut cursors = Vec::with_capacity(partial.cursors.len());
        let walked = partial.cursors.iter().try_for_each(|cursor| {
            let mut cursor = cursor.clone();
            walk.node(node, 0, &mut cursor)?;
            cursors.push(cursor);
            Some(())
        });
        self.work_left = walk.work_left.saturating_sub(cursors.len() + 10);
        walked?;
        let mut longer = Partial {
            nodes: partial.nodes.clone(),
            cursors,
            heads: partial.heads.clone(),
            used: partial.used.clone(),
            repeats,
            ..*partial
        };
        let fitted = self.fitted(node, &mut walk.lines.iter(), &mut longer, false, false)?;
        longer.nodes.push(fitted);
        Some(longer)
    }

    /// Adds the cost, the scope and the counts of `node` to `partial`.
    fn fitted(
        &mut self,
        node: &Node,
        lines: &mut std::slice::Iter<LinesAtPlace>,
        partial: &mut Partial,
        is_alone: bool,
        is_open_ended: bool,
    ) -> Option<Node> {
        let line_context = LineContext { is_alone, is_open_ended, ..self.line_context(partial) };
        let Node::Repeat { count, body, terminator } = node else {
            let gathered = lines.next()?;
            let scopes = gathered.scopes.chunks(partial.heads.len() + 1);
            let seen: Vec<_> = gathered
                .inputs
                .iter()
                .zip(scopes)
                .map(|(&input, scope)| ScopedLine { input, scope })
                .collect();
            self.work_left = self.work_left.saturating_sub(seen.len() + 20);
            let (line, cost) = line_context.fit(&seen)?;
            partial.cost += cost;
            partial.heads.push(if let Node::Line(words) = line { words.head } else { 0 });
            partial.used.extend(layout::counts(std::slice::from_ref(&line)));
            return (partial.cost < self.limit).then_some(line);
        };
        if count.numbers().iter().any(|at| at.word >= partial.heads[at.line]) {
            return None;
        }
        partial.cost += NODE + line_context.cost_of(*count);
        if count.is_free() {
            // Nothing foretells any of its turns, so fewer and longer ones explain more, if counts tell their lengths.
            let explains = layout::stated_counts(body) > 0;
            partial.cost += if explains {
                0
            } else {
                (lines.as_slice()[0].inputs.len() * body.len() / 2).min(250) as Cost
            };
        }
        partial.used.push(*count);
        let (heads, used) = (partial.heads.len(), partial.used.len());
        partial.depth += 1;
        let body = body
            .iter()
            .map(|inner| self.fitted(inner, lines, partial, body.len() == 1, count.is_free()))
            .collect::<Option<_>>()?;
        partial.depth -= 1;
        partial.heads.truncate(heads);
        let later = partial.used.split_off(used);
        partial.used.extend(
            later.into_iter().filter(|count| count.numbers().iter().all(|at| at.line < heads)),
        );
        Some(Node::Repeat { count: *count, body, terminator: terminator.clone() })
    }
}

fn lines_in(node: &Node) -> usize {
    if let Node::Repeat { body, .. } = node { body.iter().map(lines_in).sum() } else { 1 }
}

fn is_at_end(cursor: &Cursor, terminator: &Option<String>) -> bool {
    cursor.at >= cursor.input.lines.len()
        || terminator.as_ref().is_some_and(|line| cursor.input.line(cursor.at).is(line))
}

/// Every line that stands at one place of a layout: its input, and its scope.
#[derive(Clone, Default)]
struct LinesAtPlace<'a> {
    inputs: Vec<&'a Input<'a>>,
    scopes: Vec<usize>,
}

/// Follows a layout's counts through the inputs, whatever is on the lines.
struct Walk<'a> {
    lines: Vec<LinesAtPlace<'a>>,
    work_left: usize,
}

impl<'a> Walk<'a> {
    /// `first` is the position in `lines` of the node's first line.
    fn node(&mut self, node: &Node, first: usize, cursor: &mut Cursor<'a>) -> Option<()> {
        self.work_left = self.work_left.checked_sub(1)?;
        let Node::Repeat { count, body, terminator } = node else {
            // An empty list or two may be all that is left.
            if cursor.at > cursor.input.lines.len() + 1 {
                return None;
            }
            cursor.scope.push(cursor.at);
            cursor.at += 1;
            self.lines[first].inputs.push(cursor.input);
            self.lines[first].scopes.extend(&cursor.scope);
            return Some(());
        };
        let turns =
            if count.is_free() { usize::MAX } else { count.within(cursor.input, &cursor.scope)? };
        if !count.is_free() && turns > (cursor.input.lines.len() + 2).saturating_sub(cursor.at) {
            return None;
        }
        let scope = cursor.scope.len();
        for _ in 0..turns {
            if count.is_free() && is_at_end(cursor, terminator) {
                break;
            }
            let (start, mut first) = (cursor.at, first);
            for inner in body {
                self.node(inner, first, cursor)?;
                first += lines_in(inner);
            }
            cursor.scope.truncate(scope);
            if count.is_free() && cursor.at == start {
                return None;
            }
        }
        if terminator.is_some() {
            cursor.input.lines.get(cursor.at)?;
            cursor.at += 1;
        }
        Some(())
    }
}
