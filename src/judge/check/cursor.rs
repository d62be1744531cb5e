//! A position in a stream that remembers what came just before it, and where it is.

use std::io::{
    Read, {self},
};

use sprague_base::printable::printable_bytes;

use super::Excerpt;

/// How far back a token or an excerpt can reach.
const HISTORY: usize = 4096;
const FIRST_BLOCK: usize = 1024;
const LARGEST_BLOCK: usize = 128 << 10;

/// The white space of the Kattis specification, which is that of C.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub struct Cursor<R> {
    source: R,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    /// The newlines before the buffer, and the bytes since the last of them.
    lines: u64,
    columns: u64,
}

impl<R: Read> Cursor<R> {
    pub fn new(source: R) -> Self {
        Self { source, buffer: vec![0; FIRST_BLOCK], at: 0, end: 0, lines: 0, columns: 0 }
    }

    /// The unread bytes in the buffer, which are none only at the end.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.at == self.end {
            self.read_more()?;
        }
        Ok(&self.buffer[self.at..self.end])
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    #[inline]
    pub fn skip_space(&mut self) -> io::Result<()> {
        while self.peek()?.is_some_and(is_space) {
            self.at += 1;
        }
        Ok(())
    }

    /// The bytes just before the position, as far back as they are kept.
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.at.saturating_sub(HISTORY)..self.at]
    }

    /// How many bytes of the current token are behind the position.
    pub fn token_behind(&self) -> usize {
        self.behind().iter().rev().take_while(|&&b| !is_space(b)).count()
    }

    /// The whole token around the position, and how much of it is ahead, unless it is very long.
    pub fn token(&mut self) -> io::Result<Option<(&[u8], usize)>> {
        let ahead = loop {
            let unread = &self.buffer[self.at..self.end];
            let length = unread.len();
            match unread.iter().position(|&byte| is_space(byte)) {
                Some(ahead) => break ahead,
                None if length > LARGEST_BLOCK => return Ok(None),
                None if !self.read_more()? => break length,
                None => {}
            }
        };
        let behind = self.token_behind();
        Ok((behind < HISTORY).then(|| (&self.buffer[self.at - behind..self.at + ahead], ahead)))
    }

    /// The lines around the position. It marks the token there, or with `spaces` the one character.
    pub fn excerpt(&mut self, spaces: bool) -> io::Result<Excerpt> {
        const TOKEN_REACH: usize = 24;
        const LINES: usize = 2;
        while self.end - self.at < HISTORY && self.read_more()? {}
        let text = &self.buffer[..self.end];
        let boundary = |mut at: usize| {
            let limit = at.saturating_sub(3);
            while at > limit && text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80) {
                at -= 1;
            }
            at
        };
        let (behind, ahead) = if spaces {
            (0, usize::from(self.at < self.end))
        } else {
            (self.token_behind(), text[self.at..].iter().take_while(|&&b| !is_space(b)).count())
        };
        // Of a long token, the part to show is where it differs.
        let whole = behind + ahead <= 2 * TOKEN_REACH;
        let reach = |length: usize| if whole { length } else { length.min(TOKEN_REACH) };
        let start = boundary(self.at - reach(behind));
        let stop =
            if spaces { self.at + ahead } else { boundary(self.at + reach(ahead)).max(start) };
        let marked = if whole { start } else { self.at };
        let (lines, columns) = self.place_after(&text[..marked]);
        let from = memchr::memrchr_iter(b'\n', &text[..start]).nth(LINES).map_or(0, |at| at + 1);
        let to =
            memchr::memchr_iter(b'\n', &text[stop..]).nth(LINES).map_or(self.end, |n| stop + n);
        let show = |bytes: &[u8]| printable_bytes(bytes);
        let context =
            |bytes: &[u8]| if spaces { show(bytes) } else { show(bytes).replace("\\r\n", "\n") };
        Ok(Excerpt {
            line: lines + 1,
            column: columns + 1,
            before: context(&text[boundary(from.max(start.saturating_sub(Excerpt::REACH)))..start]),
            token: show(&text[start..stop]),
            after: context(&text[stop..boundary(to.min(stop + Excerpt::REACH)).max(stop)]),
        })
    }

    fn place_after(&self, bytes: &[u8]) -> (u64, u64) {
        let lines = self.lines + memchr::memchr_iter(b'\n', bytes).count() as u64;
        match memchr::memrchr(b'\n', bytes) {
            Some(last) => (lines, (bytes.len() - last - 1) as u64),
            None => (lines, self.columns + bytes.len() as u64),
        }
    }

    #[cold]
    fn read_more(&mut self) -> io::Result<bool> {
        if self.end == self.buffer.len() {
            let dropped = self.at.saturating_sub(HISTORY);
            (self.lines, self.columns) = self.place_after(&self.buffer[..dropped]);
            self.buffer.copy_within(dropped..self.end, 0);
            self.at -= dropped;
            self.end -= dropped;
            let room = (self.buffer.len() * 4).min(LARGEST_BLOCK);
            self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => {
                    let count = count?;
                    self.end += count;
                    return Ok(count > 0);
                }
            }
        }
    }
}
