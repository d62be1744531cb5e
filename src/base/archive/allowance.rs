//! Bounds what a library reads, and so keeps in memory, before it gives anything back.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Result, ensure};

use super::TooLarge;
use crate::interrupt;
use crate::units::Size;

/// How many more bytes its readers may give, if that is limited.
#[derive(Default)]
pub struct Allowance(Cell<Option<u64>>);

impl Allowance {
    pub fn reader<R>(&self, inner: R) -> Limited<'_, R> {
        Limited { inner, allowance: self }
    }

    /// Lets `step` read up to `most`. `purpose` ends the refusal, as in "for its index".
    pub fn within<T>(&self, most: Size, purpose: &str, step: impl FnOnce() -> T) -> Result<T> {
        self.0.set(Some(most.0));
        let result = step();
        ensure!(self.0.take() != Some(0), TooLarge(format!("{most} {purpose}")));
        Ok(result)
    }
}

pub struct Limited<'a, R> {
    inner: R,
    allowance: &'a Allowance,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check()?;
        let left = self.allowance.0.get();
        let count = self.inner.by_ref().take(left.unwrap_or(u64::MAX)).read(buffer)?;
        self.allowance.0.set(left.map(|left| left - count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for Limited<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }

    /// A buffered reader answers this without emptying its buffer.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
