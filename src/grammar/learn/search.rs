//! Searches for the layout that is the cheapest to describe, of those that explain some inputs.
//!
//! A layout grows node by node, through all inputs at once. The body of a `repeat` is grown in the
//! same way on first turns alone, and then tried on every turn.

use super::Unexplained;
use super::fit::{LineContext, ScopedLine};
use super::input::Input;
use super::layout::{self, Count, Node, Words};
use super::prior::Bits;
use super::prior::layout::{COINCIDENCE, FREE, NODE, TIE, WORD};
use super::walk::{Cursor, LinesAtPlace, Walk};

const MOST_DEPTH: usize = 3;
const MOST_NODES: usize = 24;
const MOST_LAYOUTS: usize = 100;

/// Each round's most `repeat`s, most nodes in one of them, and highest cost. The first rounds find any
/// plain answer, which bounds the rest.
const ROUNDS: [(usize, usize, Bits); 9] = [
    (0, 0, Bits::MAX),
    (1, 8, Bits::MAX),
    (6, 1, Bits::MAX),
    (2, 3, Bits::MAX),
    (8, 8, 32.0),
    (8, 8, 42.0),
    (8, 8, 55.0),
    (8, 8, 75.0),
    (8, 8, 150.0),
];

/// Which layouts a search is for.
#[derive(Clone, Copy)]
pub struct Wanted<'w> {
    /// Those that cost less than this more than the cheapest.
    pub margin: Bits,
    /// These three are those of a [`LineContext`].
    pub stated_forms: &'w [(i64, i64)],
    pub lines_per_kind: usize,
    pub prefers_lists: bool,
    /// How many lines one round may look at, beyond some passes over the inputs. It bounds the time.
    pub work: usize,
}

impl Wanted<'_> {
    pub const CHEAPEST: Self = Self {
        margin: 0.0,
        stated_forms: &[],
        lines_per_kind: 8,
        prefers_lists: false,
        work: 400_000,
    };
}

/// The start of a block, and where that leaves each input.
#[derive(Clone)]
struct Partial<'a> {
    nodes: Vec<Node>,
    cursors: Vec<Cursor<'a>>,
    heads: Vec<usize>,
    used: Vec<Count>,
    /// Of all that comes before, in the blocks around it too.
    cost: Bits,
    repeats: usize,
    depth: usize,
}

struct Search<'w> {
    inputs: usize,
    wanted: Wanted<'w>,
    most_repeats: usize,
    most_body_nodes: usize,
    /// Only what costs less is wanted.
    limit: Bits,
    work_left: usize,
}

/// At least one, from the cheapest on.
pub fn layouts(inputs: &[&Input], wanted: Wanted) -> Result<Vec<(Vec<Node>, Bits)>, Unexplained> {
    let cursors = inputs.iter().map(|input| Cursor { input, at: 0, scope: Vec::new() }).collect();
    let start = Partial {
        nodes: Vec::new(),
        cursors,
        heads: Vec::new(),
        used: Vec::new(),
        cost: 0.0,
        repeats: 0,
        depth: 0,
    };
    let lines: usize = inputs.iter().map(|input| input.lines.len()).sum();
    let (mut found, mut highest) = (Vec::<(Vec<Node>, Bits)>::new(), Bits::MAX);
    for (most_repeats, most_body_nodes, limit) in ROUNDS {
        let mut search = Search {
            inputs: inputs.len(),
            wanted,
            most_repeats,
            most_body_nodes,
            limit: limit.min(highest),
            work_left: wanted.work + 10 * lines,
        };
        search.extend_block(&start, &mut |search, whole| {
            if whole.cursors.iter().any(|cursor| cursor.at < cursor.input.lines.len())
                || found.iter().any(|(known, _)| *known == whole.nodes)
            {
                return;
            }
            // Sums in another order may differ in their last digits.
            let cost = (whole.cost / TIE).round() * TIE;
            found.insert(found.partition_point(|it| it.1 <= cost), (whole.nodes.clone(), cost));
            let dearest = found[0].1 + wanted.margin;
            found.truncate(found.partition_point(|it| it.1 <= dearest).min(MOST_LAYOUTS));
            highest = found.get(MOST_LAYOUTS - 1).map_or(dearest, |last| last.1) - TIE / 2.0;
            search.limit = search.limit.min(highest);
        });
        if limit < Bits::MAX && highest <= limit && search.work_left > 0 {
            break;
        }
    }
    Some(found).filter(|found| !found.is_empty()).ok_or_else(|| {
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

impl<'w> Search<'w> {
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
                    None => !cursor.is_at_end(&terminator),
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

    fn line_context<'a>(&self, partial: &'a Partial) -> LineContext<'a>
    where
        'w: 'a,
    {
        LineContext {
            stated_forms: self.wanted.stated_forms,
            heads: &partial.heads,
            used: &partial.used,
            inputs: self.inputs,
            lines_per_kind: self.wanted.lines_per_kind,
            prefers_lists: self.wanted.prefers_lists,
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
        let mut walk = Walk::new(node, self.work_left);
        let mut cursors = Vec::with_capacity(partial.cursors.len());
        let walked = partial.cursors.iter().try_for_each(|cursor| {
            let mut cursor = cursor.clone();
            walk.input(node, &mut cursor)?;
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
            let seen = if explains { 0 } else { lines.as_slice()[0].lines * body.len() };
            partial.cost += (seen as Bits * TIE / 2.0).min(2.0 * FREE);
        }
        partial.used.push(*count);
        let (heads, used) = (partial.heads.len(), partial.used.len());
        partial.depth += 1;
        let body = body
            .iter()
            .map(|inner| self.fitted(inner, lines, partial, body.len() == 1, count.is_free()))
            .collect::<Option<Vec<_>>>()?;
        // A heading is commoner than a last line.
        if let [.., Node::Repeat { .. }, Node::Line(_)] = body[..] {
            partial.cost += TIE;
        }
        let is_needless = match &body[..] {
            [Node::Repeat { .. }] => true,
            [first, rest @ ..] => !rest.is_empty() && rest.iter().all(|it| it == first),
            [] => false,
        };
        if is_needless {
            partial.cost += COINCIDENCE;
        }
        partial.depth -= 1;
        partial.heads.truncate(heads);
        let later = partial.used.split_off(used);
        partial.used.extend(
            later.into_iter().filter(|count| count.numbers().iter().all(|at| at.line < heads)),
        );
        Some(Node::Repeat { count: *count, body, terminator: terminator.clone() })
    }
}
