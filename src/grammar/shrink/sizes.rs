//! Steps that take items out.

use super::{Oracle, Shrinker};
use crate::draw::rewrite::Cut;
use crate::model::{Graph, Kind, MAX_MAGNITUDE, Shape};

/// After this many parts in a row that must stay, only the last part is tried.
const MAX_MISSES: u32 = 24;
/// Of more sizes than this, as in an input that needs its many cases, only the first are tried.
const MAX_SIZES: usize = 64;
/// A tree of this many edges is as quickly cut down edge by edge.
const SMALL_TREE: i128 = 16;

impl<O: Oracle> Shrinker<'_, O> {
    /// Size number `rank` of the flat input, and how far it may fall.
    fn size(&self, rank: usize) -> Option<(usize, i128)> {
        let sizes = self.flat.0.iter().enumerate().filter(|(_, slot)| self.roles[slot.var].size);
        sizes.take(MAX_SIZES).nth(rank).map(|(at, slot)| (at, slot.stored - slot.simplest))
    }

    /// Keeps the shortest beginning of everything that has a length.
    pub(super) async fn truncate(&mut self) -> Result<(), O::Stop> {
        for rank in 0.. {
            let Some((slot, slack)) = self.size(rank) else { break };
            let least = self.flat.0[slot].simplest;
            let cut =
                |extra| Cut { slot, start: least + extra, count: slack - extra, renumber: false };
            self.least(slack, |_, extra| Some(cut(extra))).await?;
        }
        Ok(())
    }

    /// Tries shorter paths and stars in place of a tree, as depth and degree are what large trees
    /// most often break.
    pub(super) async fn try_paths_and_stars(&mut self) -> Result<(), O::Stop> {
        let model = self.model;
        for (id, tree) in model.loops.iter().enumerate() {
            let size = model.vars.get(tree.count + 1).and_then(|end| end.high.expr.vars().next());
            for star in [false, true] {
                let slots = &self.flat.0;
                if let Shape::Graph(Graph { tree: true, first, .. }) = tree.shape
                    && let Some(edges) = slots
                        .iter()
                        .position(|slot| slot.var == tree.count && slot.stored > SMALL_TREE)
                    && let Some(slot) =
                        slots[..edges].iter().rposition(|slot| Some(slot.var) == size)
                {
                    let (least, slack) =
                        (slots[slot].simplest, slots[slot].stored - slots[slot].simplest);
                    self.least(slack, |flat, extra| {
                        let mut at = edges + 1;
                        for edge in 1..=flat.0[edges].stored {
                            (flat.0[at].stored, flat.0[at + 1].stored) =
                                (if star { first } else { edge + first - 1 }, edge + first);
                            at = flat.after_turn(model, id, at);
                        }
                        Some(Cut {
                            slot,
                            start: least + extra,
                            count: slack - extra,
                            renumber: false,
                        })
                    })
                    .await?;
                }
            }
        }
        Ok(())
    }

    /// Takes out runs of items, from halves down to single ones.
    pub(super) async fn delete(&mut self) -> Result<(), O::Stop> {
        for rank in 0.. {
            let Some((slot, slack)) = self.size(rank) else { break };
            let mut count = slack.min(self.flat.0[slot].stored / 2 + 1);
            while count > 0 {
                let (mut start, mut misses) = (0, 0);
                while let now = self.flat.0[slot]
                    && count <= now.stored - now.simplest
                    && start < now.stored
                {
                    if self.cut(slot, start.min(now.stored - count), count).await? {
                        misses = 0;
                        continue;
                    }
                    (start, misses) = (start + count, misses + 1);
                    if misses == MAX_MISSES {
                        start = start.max(now.stored - count);
                    }
                }
                // Pairs matter, as in brackets, so the last counts are always 2 and 1.
                count = if count == 3 { 2 } else { count / 2 };
            }
        }
        Ok(())
    }

    async fn cut(&mut self, slot: usize, start: i128, count: i128) -> Result<bool, O::Stop> {
        let cut = |renumber| Some(Cut { slot, start, count, renumber });
        let size = self.flat.0[slot].var;
        let bounds_values = self.model.vars.iter().any(|var| {
            matches!(var.kind, Kind::Int) && var.high.expr.vars().any(|read| read == size)
        });
        Ok((bounds_values && self.attempt(self.flat.clone(), cut(true)).await?)
            || self.attempt(self.flat.clone(), cut(false)).await?)
    }

    /// An overflow needs fewer values if they are larger.
    pub(super) async fn trade_length_for_size(&mut self) -> Result<(), O::Stop> {
        for rank in 0.. {
            let Some((slot, slack)) = self.size(rank) else { break };
            let least = self.flat.0[slot].simplest;
            let roles = self.roles.clone();
            let vars = &self.model.vars;
            self.least(slack, |flat, extra| {
                for other in &mut flat.0 {
                    if !roles[other.var].size
                        && matches!(vars[other.var].kind, Kind::Int)
                        && !roles[other.var].position
                    {
                        other.stored =
                            if other.stored < 0 { -MAX_MAGNITUDE } else { MAX_MAGNITUDE };
                    }
                }
                Some(Cut { slot, start: least + extra, count: slack - extra, renumber: false })
            })
            .await?;
        }
        Ok(())
    }
}
