//! Starting a server, and running it.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures_util::future::LocalBoxFuture;
use serde::Serialize;
use sprague_base::terminal::count;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_contest::Contest;
use sprague_contest::store::{Location, Store};
use sprague_judge::JudgeContext;
use tokio::net::TcpListener;

use crate::accounts_file::AccountsFile;
use crate::http::secrets;
use crate::migration::load_migrated;
use crate::queue::Queue;
use crate::state::{self, Edition, ServerState};
use crate::store::{Hold, ServerStore};
use crate::{App, Worker, listen, resume, routes};

/// What to serve, and how.
pub struct ServerOptions {
    pub contest: Contest,
    pub address: SocketAddr,
    pub database: Location,
    pub accounts: Option<PathBuf>,
    /// `None` for no worker in this process. Empty takes all that are installed.
    pub worker_languages: Option<Vec<String>>,
}

/// What the organiser is told at the start.
#[derive(Serialize)]
pub struct Announcement {
    pub contest: String,
    pub name: String,
    pub url: String,
    pub join_code: Option<String>,
    /// Works once.
    pub organiser_url: String,
    pub database: String,
    /// Whether the database already held the contest.
    pub resumed: bool,
    /// Of the built-in worker.
    pub languages: Vec<String>,
}

/// One contest, ready to be served.
pub struct Server {
    pub announcement: Announcement,
    pub bound: SocketAddr,
    listener: TcpListener,
    app: Arc<App>,
    hold: Hold,
    worker: Option<Worker>,
}

impl Server {
    /// Checks every problem, and takes the contest up where the database left it. Refuses if
    /// another server has the contest.
    pub fn open(
        options: ServerOptions,
        judge_context: Arc<JudgeContext>,
    ) -> LocalBoxFuture<'static, Result<Self>> {
        Box::pin(Self::start(options, judge_context))
    }

    async fn start(options: ServerOptions, judge_context: Arc<JudgeContext>) -> Result<Self> {
        let ServerOptions { contest, address, database, accounts, worker_languages } = options;
        let accounts_file = accounts.as_deref().map(AccountsFile::read).transpose()?;
        let listener = listen::bind(address).with_context(|| {
            format!("cannot listen on {address}: choose another address with --listen")
        })?;
        let _preparing = spinner(format!("preparing {}", count(contest.problems.len(), "problem")));
        let mut store = Store::open(&database).await?;
        store.secrets.extend(accounts.into_iter().chain([contest.path.clone()]));
        let store = ServerStore::new(store);
        let hold = Hold::take(&store, &contest.id, secrets::token()).await?;
        let queue = Queue::open(&store).await?;
        let mut worker = None;
        if let Some(languages) = worker_languages {
            // The same name at each start, so that it replaces what it last offered.
            let (name, context) = ("built-in".to_owned(), judge_context.clone());
            worker = Some(Worker::new(name, store, queue.clone(), context, &languages).await?);
        }
        let (state, resumed) =
            load(contest, accounts_file, &hold.store, queue, judge_context).await?;
        if let Some(worker) = &mut worker {
            worker.news = state.news.clone();
        }

        let (bound, key) = (listener.local_addr()?, secrets::token());
        let url = format!("http://{}", listen::reachable(bound)[0]);
        let announcement = Announcement {
            contest: state.contest.id.clone(),
            name: state.contest.name.clone(),
            organiser_url: format!("{url}/organiser/enter?key={key}"),
            url,
            join_code: state.snapshot().served.settings.join_code.clone(),
            database: database.to_string(),
            resumed,
            languages: worker.as_ref().map(|worker| worker.languages.clone()).unwrap_or_default(),
        };
        let app = App::new(state);
        *state::lock(&app.link) = Some(blake3::hash(key.as_bytes()));
        Ok(Self { announcement, bound, listener, app, hold, worker })
    }

    pub fn run(self) -> LocalBoxFuture<'static, Result<Infallible>> {
        Box::pin(async move {
            if let Some(worker) = self.worker {
                tokio::spawn(worker.run());
            }
            let routes = routes::router(self.app.clone());
            tokio::select! {
                ended = state::watch(&self.app.state, self.hold) => ended,
                never = listen::serve(self.listener, routes) => Ok(never),
            }
        })
    }
}

/// Also gives whether the database already held the contest.
async fn load(
    contest: Contest,
    accounts_file: Option<AccountsFile>,
    store: &ServerStore,
    queue: Queue,
    judge_context: Arc<JudgeContext>,
) -> Result<(ServerState, bool)> {
    let stored = load_migrated(&contest, &judge_context, store).await?;
    let resumed = stored.is_some();
    let keeps_terms = resume::keeps_its_terms(stored.as_ref(), store).await?;
    let edition =
        match Edition::prepare(&contest, state::Standing::New, &judge_context, store).await {
            Err(error) if keeps_terms => {
                warn(format!("the contest goes on with the problems in its database: {error:#}"));
                None
            }
            prepared => Some(prepared?),
        };
    let adopted = edition.as_ref().filter(|_| !keeps_terms);
    let mut served =
        resume::resume(&contest, stored, adopted, accounts_file.is_none(), store).await?;
    match accounts_file {
        Some(_) if served.settings.finalised_at.is_some() => {
            warn("the results are final, so no account is added or changed")
        }
        Some(accounts_file) => {
            accounts_file.enrol(store, &mut served).await?;
            store.save_served(&contest.id, &served).await?;
        }
        None => {}
    }
    let available = edition.as_ref().map(|it| it.problems.clone()).unwrap_or_default();
    let state =
        ServerState::load(contest, served, available, store.clone(), queue, judge_context).await?;
    if let Some(edition) = edition {
        state.change().await.apply(|snapshot| snapshot.propose(edition));
    }
    resume::warn_of_proposal(&state.contest, &state.snapshot());
    Ok((state, resumed))
}
