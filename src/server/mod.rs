//! The contest server: pages rendered here, kept current by server-sent events, and the CLICS API.
//!
//! A [`Server`] holds the contest in `state`, as a `Snapshot` of the database. Each request passes
//! `http`, which gives it a `RequestContext`, and `routes` hands it to `pages`, `organiser`, `api`
//! or [`client`]. A submission is stored, then goes through the [`queue`] to a [`worker`], which
//! fetches the problem as a `package` and stores the result for `state` to read.

mod api;
mod assets;
pub mod client;
mod events;
mod http;
pub mod listen;
mod organiser;
mod package;
mod pages;
pub mod queue;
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
use tokio::net::TcpListener;
use tokio::sync::Notify;

use self::api::Feeds;
use self::http::limits::RateLimits;
use self::http::repeats::UnderWay;
use self::http::secrets;
pub use self::roster::Roster;
use self::state::{ServedProblem, State, length};
use crate::base::terminal::style::warn;
use crate::contest::Contest;
use crate::contest::clics::clock;
use crate::contest::store::{Account, Role, ServedContest, Settings, Store, now};
use crate::judge::JudgeContext;
use crate::judge::language::Languages;
use crate::server::queue::Queue;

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
}

impl Server {
    /// Checks every problem, and takes the contest up where the database left it.
    pub async fn open(
        contest: Contest,
        roster: Option<Roster>,
        store: Store,
        queue: Queue,
        judge_context: Arc<JudgeContext>,
    ) -> Result<Self> {
        let mut problems = Vec::new();
        for (position, written) in contest.problems.iter().enumerate() {
            problems.push(Arc::new(
                ServedProblem::prepare(written, position, &judge_context, &store).await?,
            ));
        }
        let stored = store.served(&contest.id).await?;
        let resumed = stored.is_some();
        let served = resume(&contest, stored, roster.is_none());
        let id = store.save_served(&contest.id, &served).await?;
        if !store.accounts(id).await?.iter().any(|account| account.role == Role::Organiser) {
            let (login, name) = (sign_in::ORGANISER.to_owned(), "Organiser".to_owned());
            store.add_account(id, &Account::new(Role::Organiser, login, name)).await?;
        }
        if let Some(roster) = roster {
            roster.enrol(&store, id).await?;
        }
        let key = secrets::token();
        let app = Arc::new(App {
            state: State::load(contest, problems, store, queue, judge_context).await?,
            limits: RateLimits::new(),
            under_way: UnderWay::default(),
            feeds: Feeds::new(),
            link: Mutex::new(Some(blake3::hash(key.as_bytes()))),
            checked_passwords: Mutex::default(),
        });
        let link = format!("/organiser/enter?key={key}");
        Ok(Self { link, join_code: served.settings.join_code, resumed, app })
    }

    /// For a worker in this process to notify, so that its verdicts show at once.
    pub fn news(&self) -> Arc<Notify> {
        self.app.state.news.clone()
    }

    pub async fn run(self, listener: TcpListener) -> Result<Infallible> {
        let routes = routes::router(self.app.clone());
        tokio::select! {
            ended = state::watch(&self.app.state) => ended,
            never = listen::serve(listener, routes) => Ok(never),
        }
    }
}

/// The file sets the clock until the contest starts. From then on, the database does.
fn resume(contest: &Contest, stored: Option<ServedContest>, with_code: bool) -> ServedContest {
    let fresh =
        || Settings { join_code: with_code.then(secrets::join_code), ..Settings::default() };
    let mut served = match stored {
        Some(stored) if stored.start_at.is_some_and(|start| start <= now()) => {
            let is_moved =
                contest.start.is_some_and(|it| Some(it.as_millisecond()) != stored.start_at);
            if is_moved || length(stored.duration_ms) != contest.rules.duration {
                let length = clock(length(stored.duration_ms));
                warn(format!(
                    "the contest has started, so it keeps its start, and its length of {length}"
                ));
            }
            stored
        }
        stored => ServedContest {
            id: 0,
            name: String::new(),
            start_at: contest.start.map(|start| start.as_millisecond()),
            duration_ms: contest.rules.duration.as_millis() as i64,
            thawed_at: None,
            settings: Settings {
                freeze_ms: contest.rules.freeze.as_millis() as i64,
                ..stored.map_or_else(fresh, |stored| stored.settings)
            },
        },
    };
    (served.name, served.settings.server) = (contest.name.clone(), secrets::token());
    served
}
