//! Every position that has been met, with its value. It keeps no moves.

use std::hash::Hasher;
use std::hint::black_box;
use std::time::Duration;

use rustc_hash::FxHasher;

use crate::Value;
use crate::search::State;
use crate::value::NONE;

/// A position's place in the table.
pub type Id = u32;

/// Texts are found by 32-bit offsets, and one more reply must fit.
pub const MOST_TEXT: usize = 7 << 29;

/// Two fill a line of the processor's cache.
#[derive(Clone, Copy)]
pub struct Node {
    start: u32,
    end: u32,
    /// What the search that is under way has done with it, and its place among the open positions.
    pub state: State,
    pub slot: u32,
    pub value: Value,
}

/// What is known of one game.
pub struct Table {
    pub(crate) texts: String,
    pub(crate) nodes: Vec<Node>,
    /// Hashes and ids, probed in turn from where the hash points. At least half are `EMPTY`.
    index: Vec<(u32, Id)>,
    /// Scratch space.
    hashes: Vec<u32>,
    /// How long the searches since the last saving took.
    pub(crate) unsaved_work: Duration,
}

const EMPTY: (u32, Id) = (0, NONE);

impl Default for Table {
    fn default() -> Self {
        let (texts, nodes, hashes, unsaved_work) = Default::default();
        Self { texts, nodes, index: vec![EMPTY; 16], hashes, unsaved_work }
    }
}

impl Table {
    pub(crate) fn text(&self, id: Id) -> &str {
        let Node { start, end, .. } = self.nodes[id as usize];
        &self.texts[start as usize..end as usize]
    }

    pub(crate) fn value(&self, id: Id) -> Value {
        self.nodes[id as usize].value
    }

    pub(crate) fn value_of(&self, text: &str) -> Value {
        match self.index[self.probe(hash(text), |id| self.text(id) == text)] {
            EMPTY => Value::UNKNOWN,
            (_, id) => self.value(id),
        }
    }

    /// The place in the index of the position that `is_it` accepts, or else of an empty entry.
    fn probe(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> usize {
        let mut at = self.home(hash);
        while let entry @ (its, id) = self.index[at]
            && entry != EMPTY
            && !(its == hash && is_it(id))
        {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.index.len() - 1)
    }

    /// Adds the position if it is new.
    pub(crate) fn id(&mut self, text: &str) -> Id {
        self.id_by(text, hash(text))
    }

    /// Fills `ids` with those of `texts`.
    ///
    /// A search spends most of its time waiting for memory. So each step of a look-up is first made
    /// for all the texts, which lets the waits overlap. No library's map can be read in steps.
    pub(crate) fn ids<'t>(
        &mut self,
        texts: impl Iterator<Item = &'t str> + Clone,
        ids: &mut Vec<Id>,
    ) {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(texts.clone().map(hash));
        black_box(hashes.iter().fold(0, |all, &hash| all ^ self.index[self.home(hash)].1));
        ids.clear();
        ids.extend(hashes.iter().map(|&hash| self.index[self.probe(hash, |_| true)].1));
        let nodes = ids.iter().filter_map(|&id| self.nodes.get(id as usize));
        let bytes = nodes.filter_map(|node| self.texts.as_bytes().get(node.start as usize));
        black_box(bytes.fold(0, |all, byte| all ^ byte));
        for ((text, &hash), id) in texts.zip(&hashes).zip(ids) {
            if *id == NONE || self.text(*id) != text {
                *id = self.id_by(text, hash);
            }
        }
        self.hashes = hashes;
    }

    fn id_by(&mut self, text: &str, hash: u32) -> Id {
        let at = self.probe(hash, |id| self.text(id) == text);
        if self.index[at] != EMPTY {
            return self.index[at].1;
        }
        let (id, start) = (self.nodes.len() as Id, self.texts.len() as u32);
        self.texts.push_str(text);
        let end = self.texts.len() as u32;
        self.nodes.push(Node {
            start,
            end,
            state: State::Closed,
            slot: NONE,
            value: Value::UNKNOWN,
        });
        self.index[at] = (hash, id);
        if self.nodes.len() * 2 > self.index.len() {
            let larger = vec![EMPTY; self.index.len() * 2];
            for entry in
                std::mem::replace(&mut self.index, larger).into_iter().filter(|it| *it != EMPTY)
            {
                let at = self.probe(entry.0, |_| false);
                self.index[at] = entry;
            }
        }
        id
    }

    pub(crate) fn bytes(&self) -> usize {
        self.texts.len() + size_of_val(&self.nodes[..]) + size_of_val(&self.index[..])
    }

    /// The solved positions, if it would take longer to solve them again than to save them.
    pub fn save(&mut self) -> Option<Vec<u8>> {
        let cost = Duration::from_millis(20) + Duration::from_nanos(200) * self.nodes.len() as u32;
        if self.unsaved_work < cost {
            return None;
        }
        self.unsaved_work = Duration::ZERO;
        Some(self.to_bytes())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            Vec::with_capacity(self.texts.len() + self.nodes.len() * (Value::BYTES + 1));
        for id in 0..self.nodes.len() as Id {
            if let Some(value) = self.value(id).to_bytes() {
                bytes.extend_from_slice(&value);
                bytes.extend_from_slice(self.text(id).as_bytes());
                bytes.push(b'\n');
            }
        }
        let checksum = blake3::hash(&bytes);
        bytes.extend_from_slice(checksum.as_bytes());
        bytes
    }

    /// From what [`Self::save`] gave. `None` if that has been damaged.
    pub fn load(bytes: &[u8]) -> Option<Self> {
        let (mut rest, checksum) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        let mut table = (blake3::hash(rest) == *checksum).then(Self::default)?;
        while let Some((value, after)) = rest.split_first_chunk() {
            let length = memchr::memchr(b'\n', after)?;
            let id = table.id(str::from_utf8(&after[..length]).ok()?);
            table.nodes[id as usize].value = Value::from_bytes(value);
            rest = &after[length + 1..];
        }
        Some(table)
    }

    /// Leaves a search at least half of `bytes`: first what is unsolved goes, and then all else.
    pub(crate) fn make_room(&mut self, bytes: usize) {
        let is_crowded = |table: &Self| table.bytes() > bytes.min(MOST_TEXT) / 2;
        if is_crowded(self) {
            let (solved, unsaved_work) = (self.to_bytes(), self.unsaved_work);
            *self = Self::default();
            if let Some(table) = Self::load(&solved).filter(|table| !is_crowded(table)) {
                *self = Self { unsaved_work, ..table };
            }
        }
    }
}

fn hash(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    let hash = hasher.finish();
    (hash ^ hash >> 32) as u32
}
