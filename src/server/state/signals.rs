//! Tells open pages that something has changed. A signal never says what: the page asks again,
//! and gets what its visitor may see.

use tokio::sync::broadcast::error::RecvError;
use tokio::sync::broadcast::{self, Receiver, Sender};

use crate::store::{Account, AccountRole};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Anything at all.
    Contest,
    Board,
    Submissions,
    Clarifications,
    /// The queue, the workers and the unfrozen board.
    Organiser,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Board => "board",
            Self::Submissions => "submissions",
            Self::Clarifications => "clarifications",
            Self::Organiser => "jury",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    Everyone,
    Organiser,
    Account(i64),
}

pub struct Signals(Sender<(To, Topic)>);

pub struct Listener {
    receiver: Receiver<(To, Topic)>,
    account: Option<(i64, AccountRole)>,
}

impl Signals {
    pub(super) fn new() -> Self {
        Self(broadcast::channel(1024).0)
    }

    pub fn send(&self, to: To, topic: Topic) {
        let _ = self.0.send((to, topic));
    }

    pub fn listeners(&self) -> usize {
        self.0.receiver_count()
    }

    pub fn listen(&self, account: Option<&Account>) -> Listener {
        Listener { receiver: self.0.subscribe(), account: account.map(|it| (it.id, it.role)) }
    }
}

impl Listener {
    pub async fn next(&mut self) -> (To, Topic) {
        loop {
            let (to, topic) = match self.receiver.recv().await {
                Ok(signal) => signal,
                Err(RecvError::Lagged(_)) => return (To::Everyone, Topic::Contest),
                Err(RecvError::Closed) => std::future::pending().await,
            };
            let is_mine = match to {
                To::Everyone => true,
                To::Organiser => {
                    self.account.is_some_and(|(_, role)| role == AccountRole::Organiser)
                }
                To::Account(id) => self.account.is_some_and(|(mine, _)| mine == id),
            };
            if is_mine {
                return (to, topic);
            }
        }
    }
}
