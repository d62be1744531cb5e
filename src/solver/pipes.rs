//! Lines to and from a program, without ever waiting on one pipe while it waits on the other.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Time is counted in slices, so that a judge that was stopped blames nobody for it.
const SLICE: Duration = Duration::from_millis(100);
/// What each wait may take on a busy machine, through no fault of the program.
const WAKING: Duration = Duration::from_millis(1);
/// How long replies are left to gather. To wake a reader costs a program more than a reply does.
const GATHERING: Duration = Duration::from_micros(100);
const LARGE_READ: usize = 256 << 10;

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    Ended,
    TimedOut,
    TooLong,
}

/// Our ends of a program's standard input and output.
pub struct Pipes {
    to: PipeWriter,
    from: PipeReader,
    unsent: Vec<u8>,
    buffer: Vec<u8>,
    /// What has been read and not yet given out is `buffer[start..end]`.
    start: usize,
    end: usize,
    last_read: usize,
    longest_line: usize,
}

impl Pipes {
    /// Also gives the program's ends: its input, then its output.
    pub fn new(longest_line: usize) -> io::Result<(Self, OwnedFd, OwnedFd)> {
        let ((input, to), (from, output)) = (io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&to, true)?;
        let (unsent, buffer) = (Vec::new(), vec![0; 4096]);
        let pipes = Self { to, from, unsent, buffer, start: 0, end: 0, last_read: 0, longest_line };
        Ok((pipes, input.into(), output.into()))
    }

    /// The line goes with the next [`Self::flush`] or wait.
    pub fn send(&mut self, line: &str) {
        self.unsent.extend_from_slice(line.as_bytes());
        self.unsent.push(b'\n');
    }

    /// Writes what the pipe has room for.
    pub fn flush(&mut self) {
        if self.unsent.is_empty() {
            return;
        }
        match self.to.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            // The program has gone, and its output will end too.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.unsent.clear(),
            Err(_) => {}
        }
    }

    /// The next line, without its end. The wait is taken off `patience`.
    /// `expects_many` says that the program has enough to do for a while.
    pub fn receive(
        &mut self,
        patience: &mut Duration,
        expects_many: bool,
    ) -> Result<&[u8], Silence> {
        let mut searched = 0;
        loop {
            let waiting = &self.buffer[self.start..self.end];
            if let Some(at) = memchr::memchr(b'\n', &waiting[searched..]) {
                return Ok(self.take(searched + at, 1));
            }
            searched = waiting.len();
            if searched > self.longest_line {
                return Err(Silence::TooLong);
            }
            self.flush();
            if expects_many && self.last_read < LARGE_READ / 8 {
                std::thread::sleep(GATHERING);
            }
            self.wait(patience)?;
            if !self.read() {
                return if searched > 0 { Ok(self.take(searched, 0)) } else { Err(Silence::Ended) };
            }
        }
    }

    fn take(&mut self, length: usize, ending: usize) -> &[u8] {
        let start = self.start;
        self.start += length + ending;
        &self.buffer[start..start + length]
    }

    fn wait(&mut self, patience: &mut Duration) -> Result<(), Silence> {
        let slice = Timespec { tv_sec: 0, tv_nsec: SLICE.as_nanos() as _ };
        while !patience.is_zero() {
            let mut pipes =
                [PollFd::new(&self.from, PollFlags::IN), PollFd::new(&self.to, PollFlags::OUT)];
            let (watched, began) = (1 + usize::from(!self.unsent.is_empty()), Instant::now());
            // An interrupted wait leaves no event, and is repeated.
            let _ = poll(&mut pipes[..watched], Some(&slice));
            *patience = patience.saturating_sub(began.elapsed().saturating_sub(WAKING).min(SLICE));
            if !pipes[0].revents().is_empty() {
                return Ok(());
            }
            self.flush();
        }
        Err(Silence::TimedOut)
    }

    /// Says whether the output goes on.
    fn read(&mut self) -> bool {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() || was_full && self.buffer.len() < LARGE_READ {
            self.buffer.resize(self.buffer.len() * 2, 0);
        }
        self.last_read = self.from.read(&mut self.buffer[self.end..]).unwrap_or(0);
        self.end += self.last_read;
        self.last_read > 0
    }
}
