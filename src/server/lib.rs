//! The contest server: pages rendered here, kept current by server-sent events, and the CLICS API.
//!
//! A [`Server`] holds the contest in `state`, as a `Snapshot` of the database. Each request passes
//! `http`, which gives it a `RequestContext`, and `routes` hands it to `pages`, `organiser`, `api`
//! or [`client`]. A submission is stored, then goes through the [`queue`] to a [`worker`], which
//! fetches the problem as a `package` and stores the result for `state` to read. An [`Archive`] is
//! what is left at the end.

mod api;
#[deny(clippy::disallowed_methods)]
mod archive;
mod assets;
pub mod client;
mod events;
mod http;
pub mod listen;
mod organiser;
mod package;
mod pages;
pub mod queue;
mod resume;
mod roster;
mod routes;
mod sign_in;
mod state;
mod submit;
mod text;
pub mod worker;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use sprague_base::terminal::style::warn;
use sprague_contest::Contest;
use sprague_contest::store::{Account, Hold, Store};
use sprague_judge::JudgeContext;
use sprague_judge::language::Languages;
use tokio::net::TcpListener;
use tokio::sync::Notify;

use self::api::Feeds;
pub use self::archive::Archive;
use self::http::limits::RateLimits;
use self::http::repeats::UnderWay;
use self::http::secrets;
pub use self::roster::Roster;
use self::state::{Edition, State};
use crate::queue::Queue;

/// What all requests share.
pub struct App {
    state: State,
    limits: RateLimits,
    under_way: UnderWay,
    feeds: Feeds,
    /// The hash of the key in the organiser's link, until it is used.
    link: Mutex<Option<blake3::Hash>>,
    /// By the hash of the Basic credentials that matched.
    checked_passwords: Mutex<HashMap<blake3::Hash, Arc<Account>>>,
}

impl App {
    fn new(state: State) -> Arc<Self> {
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

/// One contest, ready to be served.
pub struct Server {
    /// The path and query of the organiser's one-time link.
    pub link: String,
    pub join_code: Option<String>,
    /// Whether the database already held the contest.
    pub resumed: bool,
    app: Arc<App>,
    hold: Hold,
}

impl Server {
    /// Refuses if another server has the contest.
    pub async fn hold(contest: &Contest, store: &Store) -> Result<Hold> {
        Hold::take(store, &contest.id, secrets::token()).await
    }

    /// Checks every problem, and takes the contest up where the database left it.
    pub async fn open(
        contest: Contest,
        roster: Option<Roster>,
        hold: Hold,
        queue: Queue,
        judge_context: Arc<JudgeContext>,
    ) -> Result<Self> {
        let store = hold.store.clone();
        let stored = store.served(&contest.id).await?;
        let resumed = stored.is_some();
        let keeps_terms = resume::keeps_its_terms(stored.as_ref(), &store).await?;
        let edition = match Edition::prepare(&contest, &judge_context, &store).await {
            Err(error) if keeps_terms => {
                warn(format!("the contest goes on with the problems in its database: {error:#}"));
                None
            }
            prepared => Some(prepared?),
        };
        let adopted = edition.as_ref().filter(|_| !keeps_terms);
        let served = resume::resume(&contest, stored, adopted, roster.is_none(), &store).await?;
        match roster {
            Some(_) if served.settings.finalised_at.is_some() => {
                warn("the results are final, so no account is added")
            }
            Some(roster) => roster.enrol(&store, served.id).await?,
            None => {}
        }
        let join_code = served.settings.join_code.clone();
        let at_hand = edition.as_ref().map(|it| it.problems.clone()).unwrap_or_default();
        let state = State::load(contest, served, at_hand, store, queue, judge_context).await?;
        if let Some(edition) = edition {
            state.change().await.apply(|snapshot| snapshot.propose(edition));
        }
        resume::warn_of_proposal(&state.contest, &state.snapshot());

        let (app, key) = (App::new(state), secrets::token());
        *state::lock(&app.link) = Some(blake3::hash(key.as_bytes()));
        Ok(Self { link: format!("/organiser/enter?key={key}"), join_code, resumed, app, hold })
    }

    /// For a worker in this process to notify, so that its verdicts show at once.
    pub fn news(&self) -> Arc<Notify> {
        self.app.state.news.clone()
    }

    pub async fn run(self, listener: TcpListener) -> Result<Infallible> {
        let routes = routes::router(self.app.clone());
        tokio::select! {
            ended = state::watch(&self.app.state, self.hold) => ended,
            never = listen::serve(listener, routes) => Ok(never),
        }
    }
}
