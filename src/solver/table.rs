//! Every position that has been met, with its value. It keeps no moves.

use std::hash::Hasher;
use std::time::Duration;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::Value;
use crate::value::NONE;

/// A position's place in the table.
pub type Id = u32;

/// Texts are found by 32-bit offsets, and one more reply must fit.
pub const MOST_TEXT: usize = 7 << 29;

#[derive(Clone, Copy)]
pub struct Node {
    start: u32,
    end: u32,
    /// Its place among the open positions of the search that is under way, or `NONE`.
    pub slot: u32,
    pub value: Value,
}

/// What is known of one game.
#[derive(Default)]
pub struct Table {
    pub(crate) texts: String,
    pub(crate) nodes: Vec<Node>,
    /// Each position's hash and id. With the hash at hand, growing reads no text.
    index: HashTable<(u32, Id)>,
    /// How long the searches since the last saving took.
    pub(crate) unsaved_work: Duration,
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
        self.find(text, hash(text)).map_or(Value::UNKNOWN, |id| self.value(id))
    }

    #[inline(always)]
    fn find(&self, text: &str, hash: u32) -> Option<Id> {
        let is_it = |&(its, id): &(u32, Id)| its == hash && self.text(id) == text;
        self.index.find(widen(hash), is_it).map(|&(_, id)| id)
    }

    /// Adds the position if it is new.
    pub(crate) fn id(&mut self, text: &str) -> Id {
        let hash = hash(text);
        self.find(text, hash).unwrap_or_else(|| {
            let (id, start) = (self.nodes.len() as Id, self.texts.len() as u32);
            self.texts.push_str(text);
            let end = self.texts.len() as u32;
            self.nodes.push(Node { start, end, slot: NONE, value: Value::UNKNOWN });
            self.index.insert_unique(widen(hash), (hash, id), |&(hash, _)| widen(hash));
            id
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.texts.len() + size_of_val(&self.nodes[..]) + self.index.allocation_size()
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

#[inline(always)]
fn hash(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    let hash = hasher.finish();
    (hash ^ hash >> 32) as u32
}

/// The index looks at both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
