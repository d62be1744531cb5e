//! A contest as plain files that outlast its server: every source, the standings and the feed.

mod download;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::future::LocalBoxFuture;
use serde::Serialize;
use sprague_base::output::{self, Batch};
use sprague_base::terminal::count;
use sprague_contest::Contest;
use sprague_contest::store::{Location, Purpose, Store, Submission, now};
use sprague_judge::JudgeContext;
use tokio::runtime::{Handle, RuntimeFlavor};

pub use self::download::download;
use super::migration::load_migrated;
use super::queue::Queue;
use super::state::{Phase, ServerState, Snapshot};
use super::{App, api};
use crate::store::ServerStore;

/// What was written.
#[derive(Serialize)]
pub struct Archive {
    pub contest: String,
    /// Those that are ranked.
    pub teams: usize,
    pub submissions: usize,
    pub trials: usize,
    /// Why the standings may yet change.
    pub warnings: Vec<String>,
}

impl Archive {
    /// Needs no server, and does not disturb one. `folder` must be new or empty.
    pub fn of_database<'a>(
        contest: Contest,
        location: &'a Location,
        judge_context: Arc<JudgeContext>,
        folder: &'a Path,
    ) -> LocalBoxFuture<'a, Result<Self>> {
        Box::pin(Self::load_and_write(contest, location, judge_context, folder))
    }

    async fn load_and_write(
        contest: Contest,
        location: &Location,
        judge_context: Arc<JudgeContext>,
        folder: &Path,
    ) -> Result<Self> {
        output::ensure_empty(folder)?;
        let never_served = || {
            let id = &contest.id;
            format!(
                "`{id}` was not served from {location}: give the --database that `sprague serve` printed"
            )
        };
        ensure!(location.may_exist(), never_served());
        let store = ServerStore::new(Store::open(location).await?);
        let served = load_migrated(&contest, &judge_context, &store).await?;
        let served = served.with_context(never_served)?;
        let queue = Queue::open(&store).await?;
        let state =
            ServerState::load(contest, served, Vec::new(), store, queue, judge_context).await?;
        Self::write(&App::new(state), folder).await
    }

    async fn write(app: &Arc<App>, folder: &Path) -> Result<Self> {
        let mut batch = Batch::default();
        let mut save =
            |path: &Path, bytes: Vec<u8>| blocking(|| batch.create(&folder.join(path), &bytes));
        let (snapshot, feed) = (app.state.snapshot(), api::whole_feed(app).await?);
        save("event-feed.ndjson".as_ref(), feed)?;
        let tabled = snapshot.clone();
        let tables = move || [tables::standings(&tabled), tables::submissions(&tabled)];
        let [standings, submissions] = tokio::task::spawn_blocking(tables).await?;
        save("standings.csv".as_ref(), standings?)?;
        save("submissions.csv".as_ref(), submissions?)?;

        let mut trials = 0;
        for entry in snapshot.submissions.values() {
            let files = app.state.store.files(entry.submission.id).await?;
            let path = source_path(&snapshot, &entry.submission);
            save(&path, files.source)?;
            if let Some(input) = files.input {
                save(&path.with_added_extension("in"), input)?;
            }
            trials += usize::from(entry.submission.purpose != Purpose::Score);
        }
        batch.commit()?;
        Ok(Self {
            contest: app.state.contest.id.clone(),
            teams: snapshot.teams().count(),
            submissions: snapshot.submissions.len() - trials,
            trials,
            warnings: warnings(&snapshot),
        })
    }
}

/// The server's other requests move to another thread meanwhile. A command has none.
fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::current().runtime_flavor() {
        RuntimeFlavor::CurrentThread => work(),
        _ => tokio::task::block_in_place(work),
    }
}

/// The file keeps its name, which Java needs, and so has a folder to itself.
fn source_path(snapshot: &Snapshot, submission: &Submission) -> PathBuf {
    let kind = if submission.purpose == Purpose::Score { "submissions" } else { "trials" };
    let account = submission.account_id;
    let login = snapshot.accounts.get(&account).map_or("", |account| &account.login);
    let team = format!("{}-{account}", plain_name(login));
    let problem = plain_name(&submission.problem);
    [kind, &team, &problem, &submission.id.to_string(), &submission.file_name].iter().collect()
}

/// As one part of a path, on any system.
fn plain_name(name: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().map(plain).take(50).collect()
}

fn warnings(snapshot: &Snapshot) -> Vec<String> {
    let (now, undecided) = (now(), snapshot.undecided());
    let all = [
        (snapshot.phase(now) != Phase::Over, "the contest is not over".to_owned()),
        (
            undecided > 0,
            format!("the standings lack a verdict for {}", count(undecided, "submission")),
        ),
        (
            snapshot.unplayed_matches().next().is_some(),
            "some matches are not played yet".to_owned(),
        ),
        (snapshot.rejudge.is_some(), "a rejudge is not applied, and is left out".to_owned()),
        (snapshot.is_frozen(now), "the archive shows what is behind the freeze".to_owned()),
    ];
    all.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)).collect()
}
