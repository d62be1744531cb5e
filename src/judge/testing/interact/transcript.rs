//! The end of what a solution and an interactor said.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sprague_base::printable::printable_bytes;

/// A solution that has replied this often is not idle by design.
const MANY_REPLIES: u64 = 20;

/// The last lines, each starting with the mark of its side.
#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<Vec<u8>>,
    dropped: u64,
    replies: u64,
    last_reply: Option<Instant>,
}

impl Transcript {
    const LINES: usize = 20;
    const WIDTH: usize = 200;

    pub fn is_lively(&self, within: Duration) -> bool {
        self.replies >= MANY_REPLIES && self.last_reply.is_some_and(|at| at.elapsed() < within)
    }

    pub fn record(&mut self, side: u8, bytes: &[u8]) {
        if side == b'>' {
            (self.replies, self.last_reply) = (self.replies + 1, Some(Instant::now()));
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.lines.back().is_some_and(|line| line[0] == side && !line.ends_with(b"\n")) {
                if self.lines.len() == Self::LINES {
                    self.lines.pop_front();
                    self.dropped += 1;
                }
                self.lines.push_back(vec![side, b' ']);
            }
            if let Some(line) = self.lines.back_mut() {
                line.extend(piece.iter().take(Self::WIDTH.saturating_sub(line.len())));
                if piece.ends_with(b"\n") && !line.ends_with(b"\n") {
                    line.push(b'\n');
                }
            }
        }
    }

    pub fn text(self) -> String {
        let earlier = (self.dropped > 0).then(|| format!("… {} earlier lines", self.dropped));
        let lines = self.lines.iter().map(|line| printable_bytes(line.trim_ascii_end()));
        earlier.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}
