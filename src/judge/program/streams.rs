//! Reads what a program prints, in bounded memory.

use std::io::{
    PipeReader, Read, {self},
};
use std::os::fd::OwnedFd;
use std::sync::Arc;

use sprague_base::units::Size;
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::sync::Notify;

/// A pipe for a program to write to. Its end blocks, as programs expect.
pub fn pipe_from() -> io::Result<(OwnedFd, Receiver)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((writer.into(), Receiver::from_owned_fd_unchecked(reader.into())?))
}

/// A pipe for a program to read from.
pub fn pipe_to() -> io::Result<(OwnedFd, Sender)> {
    let (reader, writer) = io::pipe()?;
    Ok((reader.into(), Sender::from_owned_fd(writer.into())?))
}

/// A reader of a program's output that writes it all to a file.
pub fn save_to(path: std::path::PathBuf) -> impl FnOnce(&mut dyn Read) -> io::Result<()> {
    move |output| {
        let mut output = io::BufReader::with_capacity(64 << 10, output);
        let saved =
            std::fs::File::create(&path).and_then(|mut file| io::copy(&mut output, &mut file));
        saved.map(drop).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }
}

/// The two ends of a stream: messages start at one, and crashes come at the other.
#[derive(Clone, Debug, Default)]
pub struct HeadAndTail {
    pub head: Vec<u8>,
    /// What came last, not counting the head.
    pub tail: Vec<u8>,
    pub total: u64,
}

impl HeadAndTail {
    const HEAD: usize = 16 << 10;
    /// Room for a sanitizer's report.
    const TAIL: usize = 32 << 10;

    pub async fn read(pipe: Receiver) -> io::Result<Self> {
        Ok(Self::read_and_find(pipe, &[]).await?.0)
    }

    /// Also says whether one of `texts` came, if only in the part that is dropped.
    pub async fn read_and_find(mut pipe: Receiver, texts: &[String]) -> io::Result<(Self, bool)> {
        let overlap = texts.iter().map(String::len).max().unwrap_or(0);
        let (mut kept, mut found) = (Self::default(), false);
        let mut buffer = Vec::with_capacity(512);
        while let count @ 1.. = pipe.read_buf(&mut buffer).await? {
            kept.push(&buffer[buffer.len() - count..]);
            found |= texts.iter().any(|it| memchr::memmem::find(&buffer, it.as_bytes()).is_some());
            buffer.drain(..buffer.len().saturating_sub(overlap));
            buffer.reserve(64 << 10);
        }
        Ok((kept, found))
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(Self::HEAD - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(&rest[rest.len().saturating_sub(Self::TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(Self::TAIL));
        self.total += bytes.len() as u64;
    }

    /// Both ends, with a mark where anything between them was dropped.
    pub fn bytes(&self) -> Vec<u8> {
        let whole = self.total == (self.head.len() + self.tail.len()) as u64;
        [&self.head, if whole { "" } else { "\n…\n" }.as_bytes(), &self.tail].concat()
    }
}

/// Gives the output to `sink`, and says whether it went past `limit`, which also wakes `overflow`.
/// A short output is handled in place. A long one gets a thread, as `sink` may block.
pub(super) async fn consume<T: Send + 'static>(
    mut pipe: Receiver,
    limit: Size,
    overflow: Arc<Notify>,
    sink: impl FnOnce(&mut dyn Read) -> T + Send + 'static,
) -> io::Result<(T, bool)> {
    const SHORT: u64 = 32 << 10;
    let mut head = Vec::with_capacity(1024);
    let short = SHORT.min(limit.0 + 1);
    (&mut pipe).take(short).read_to_end(&mut head).await?;
    if (head.len() as u64) < short {
        return Ok((sink(&mut head.as_slice()), false));
    }
    let pipe = PipeReader::from(pipe.into_blocking_fd()?);
    sprague_sandbox::widen(&pipe);
    let reading = tokio::task::spawn_blocking(move || {
        let mut output = Read::take(Read::chain(head.as_slice(), pipe), limit.0 + 1);
        let value = sink(&mut output);
        // The program may yet crash or run out of time, so it must not be left blocked.
        io::copy(&mut io::BufReader::with_capacity(256 << 10, &mut output), &mut io::sink())?;
        let overflowed = output.limit() == 0;
        if overflowed {
            overflow.notify_one();
        }
        Ok((value, overflowed))
    });
    reading.await?
}
