//! What the judge and a supervisor say to each other: one packet a message, with descriptors.
//! Paths travel as `OsString`, because serde refuses a `PathBuf` that is not UTF-8.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Command, Mode, ResourceLimits};

/// The first message. It comes with an [`attachment`] of what is `Shown`, and is answered by a `Reply<Ready>`.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    pub write: Option<OsString>,
    pub pipes: Vec<OsString>,
    pub symlinks: bool,
    /// Where to make the scratch folder, in the modes that keep it on the host.
    pub temporary: OsString,
    /// Those that programs may use. The supervisor itself may be pinned to one.
    pub cores: Vec<usize>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ready {
    pub traced: bool,
    /// The scratch folder, if it is on the host.
    pub scratch: Option<OsString>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the three standard streams, and is answered by a `Reply<Outcome>`.
    Run(Job),
    /// Lets a job that `is_held` begin.
    Start,
    /// Has no answer of its own, and may arrive after the run has ended.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub dir: Option<OsString>,
    pub links: Vec<OsString>,
    pub limits: ResourceLimits,
    pub ignore_sigpipe: bool,
    /// Its program is loaded, and runs no instruction until `Request::Start`.
    pub is_held: bool,
}

impl Job {
    pub fn of(command: &Command, is_held: bool) -> Self {
        Self {
            is_held,
            argv: command.argv.clone(),
            env: command.env.clone(),
            dir: command.dir.as_ref().map(Into::into),
            links: command.links.iter().map(Into::into).collect(),
            limits: command.limits,
            ignore_sigpipe: command.ignore_sigpipe,
        }
    }
}

pub type Reply<T> = Result<T, Failure>;

#[derive(Serialize, Deserialize)]
pub struct Failure {
    missing: bool,
    message: String,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self { missing: error.kind() == io::ErrorKind::NotFound, message: error.to_string() }
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let kind = if failure.missing { io::ErrorKind::NotFound } else { io::ErrorKind::Other };
        Self::new(kind, failure.message)
    }
}

pub fn send(socket: impl AsFd, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let parts = [IoSlice::new(&bytes)];
    retry_on_intr(|| rustix::net::sendmsg(&socket, &parts, &mut control, SendFlags::NOSIGNAL))?;
    Ok(())
}

/// A file to send with a message, for a value that may be too long for a packet.
pub fn attachment(value: &impl Serialize) -> io::Result<File> {
    crate::sealed_file(&mut &postcard::to_stdvec(value).map_err(io::Error::other)?[..])
}

pub fn read_attachment<T: DeserializeOwned>(mut files: Vec<OwnedFd>) -> io::Result<T> {
    let mut bytes = Vec::new();
    File::from(files.pop().ok_or(io::ErrorKind::InvalidData)?).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// Fails with `UnexpectedEof` once the other side has gone.
pub fn receive<T: DeserializeOwned>(
    socket: impl AsFd,
    flags: RecvFlags,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let peek = flags | RecvFlags::PEEK | RecvFlags::TRUNC;
    let (_, length) = retry_on_intr(|| rustix::net::recv(&socket, &mut [0; 0], peek))?;
    if length == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut bytes = vec![0; length];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let parts = &mut [IoSliceMut::new(&mut bytes)];
    rustix::net::recvmsg(&socket, parts, &mut control, RecvFlags::CMSG_CLOEXEC)?;
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    Ok((postcard::from_bytes(&bytes).map_err(io::Error::other)?, fds))
}
