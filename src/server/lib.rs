//! The contest server: pages rendered here, kept current by server-sent events, and the CLICS API.
//!
//! A [`Server`] holds the contest in `state`, as a `Snapshot` of the database. Each request passes
//! `http`, which gives it a `RequestContext`, and `routes` hands it to `pages`, `organiser`, `api`
//! or [`client`]. A submission is stored, then goes through the `queue` to a [`Worker`], which
//! fetches the problem's package and puts the result in the `store` for `state` to read. An
//! [`Archive`] is what is left at the end.
//!
//! Each public future is boxed. An `async fn` is compiled by the crate that awaits it, and the
//! binary would compile all of this one again after each edit.

mod accounts_file;
mod api;
#[deny(clippy::disallowed_methods)]
mod archive;
mod assets;
pub mod client;
mod events;
mod http;
pub mod listen;
mod migration;
mod organiser;
mod pages;
mod queue;
mod resume;
mod routes;
mod server;
mod sign_in;
mod state;
mod store;
mod submit;
mod text;
mod worker;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sprague_judge::language::Languages;

use self::api::Feeds;
pub use self::archive::Archive;
use self::http::limits::RateLimits;
use self::http::repeats::UnderWay;
pub use self::server::{Announcement, Server, ServerOptions};
use self::state::ServerState;
use self::store::Account;
pub use self::worker::Worker;

/// What all requests share.
struct App {
    state: ServerState,
    limits: RateLimits,
    under_way: UnderWay,
    feeds: Feeds,
    /// The hash of the key in the organiser's link, until it is used.
    link: Mutex<Option<blake3::Hash>>,
    /// By the hash of the Basic credentials that matched.
    checked_passwords: Mutex<HashMap<blake3::Hash, Arc<Account>>>,
}

impl App {
    fn new(state: ServerState) -> Arc<Self> {
        Arc::new(Self {
            state,
            limits: RateLimits::new(),
            under_way: UnderWay::default(),
            feeds: Feeds::default(),
            link: Mutex::default(),
            checked_passwords: Mutex::default(),
        })
    }

    fn languages(&self) -> &Languages {
        self.state.judge_context.languages()
    }
}
