//! The contest in memory, without sources or test results. It is cheap to copy.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Audience, Phase, ServedProblem, length};
use crate::base::verdict::Verdict;
use crate::contest::store::{
    Account, Clarification, Judging, Purpose, Role, ServedContest, Session, Store, Submission,
    WorkerStatus, now,
};
use crate::contest::{Attempt, Contest, Outcome, Rules};
use crate::server::queue::Job;

/// A worker reports every few seconds. One that has been silent for this long is gone.
const SILENCE_MS: i64 = 15_000;
/// A language stays on offer for this long after its last worker went.
const REMEMBERED_MS: i64 = 3_600_000;

#[derive(Clone)]
pub struct Snapshot {
    pub served: ServedContest,
    /// As the contest file has them. `rules()` gives them as they stand.
    pub(super) written_rules: Rules,
    pub problems: Vec<Arc<ServedProblem>>,
    pub accounts: BTreeMap<i64, Arc<Account>>,
    /// By the hash of the token.
    pub sessions: Arc<HashMap<String, Session>>,
    pub submissions: BTreeMap<i64, Arc<SubmissionState>>,
    pub clarifications: Vec<Arc<Clarification>>,
    pub reveals: Arc<Vec<(i64, String)>>,
    pub rejudge: Option<Arc<Rejudge>>,
    pub workers: Vec<WorkerStatus>,
    /// For each audience, how often its scoreboard and API have changed.
    revisions: [u64; 2],
}

/// A submission with the judgement that counts.
#[derive(Clone)]
pub struct SubmissionState {
    pub submission: Submission,
    pub judging: Judging,
}

#[derive(Clone)]
pub struct Rejudge {
    pub round: i64,
    pub subject: String,
    /// By submission.
    pub judgings: BTreeMap<i64, Arc<Judging>>,
}

/// Differs whenever what an audience sees of the standings may differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardVersion(u64, Phase, bool);

impl Snapshot {
    pub(super) async fn load(
        store: &Store,
        contest: &Contest,
        problems: Vec<Arc<ServedProblem>>,
    ) -> Result<Self> {
        let served = store.served(&contest.id).await?.context("the contest is gone")?;
        let id = served.id;
        let by_submission = |judging: Judging| (judging.submission_id, judging);
        let mut counted: HashMap<_, _> =
            store.counted(id).await?.into_iter().map(by_submission).collect();
        let submissions = store.submissions(id).await?.into_iter().filter_map(|submission| {
            let judging = counted.remove(&submission.id)?;
            Some((submission.id, Arc::new(SubmissionState { submission, judging })))
        });
        let submissions = submissions.collect();
        let mut rejudge = None;
        if let Some((round, subject)) = store.open_rejudge(id).await? {
            let judgings = store.of_round(round).await?.into_iter();
            let judgings = judgings.map(|it| (it.submission_id, Arc::new(it))).collect();
            rejudge = Some(Arc::new(Rejudge { round, subject, judgings }));
        }
        let accounts = store.accounts(id).await?.into_iter().map(|it| (it.id, Arc::new(it)));
        let sessions = store.sessions(id).await?.into_iter().map(|it| (it.token_hash.clone(), it));
        Ok(Self {
            served,
            written_rules: contest.rules,
            problems,
            accounts: accounts.collect(),
            sessions: Arc::new(sessions.collect()),
            submissions,
            clarifications: store.clarifications(id).await?.into_iter().map(Arc::new).collect(),
            reveals: Arc::new(store.reveals(id).await?),
            rejudge,
            workers: Self::recent_workers(store).await?,
            revisions: [0; 2],
        })
    }

    pub(super) async fn recent_workers(store: &Store) -> Result<Vec<WorkerStatus>> {
        store.workers_seen_since(now() - REMEMBERED_MS).await
    }

    pub(super) fn replace(&mut self, loaded: Self) {
        *self = Self { revisions: self.revisions, ..loaded };
    }

    /// Notes a change that `widest` can see. The organiser sees whatever the public does.
    pub fn revise(&mut self, widest: Audience) {
        self.revisions[Audience::Organiser as usize] += 1;
        self.revisions[Audience::Public as usize] += u64::from(widest == Audience::Public);
    }

    pub fn version(&self, audience: Audience, now: i64) -> BoardVersion {
        BoardVersion(self.revisions[audience as usize], self.phase(now), self.is_frozen(now))
    }

    pub fn problem(&self, id: &str) -> Option<&Arc<ServedProblem>> {
        self.problems.iter().find(|problem| problem.id == id)
    }

    pub fn account_by_login(&self, login: &str) -> Option<&Arc<Account>> {
        self.accounts.values().find(|account| account.login == login)
    }

    pub fn name_of(&self, account: i64) -> &str {
        self.accounts.get(&account).map_or("", |account| &account.name)
    }

    pub fn teams(&self) -> impl Iterator<Item = &Arc<Account>> {
        self.accounts.values().filter(|account| account.role == Role::Team)
    }

    /// Oldest first.
    pub fn submissions_of(
        &self,
        account: i64,
    ) -> impl DoubleEndedIterator<Item = &SubmissionState> {
        self.all_submissions().filter(move |entry| entry.submission.account_id == account)
    }

    pub fn all_submissions(&self) -> impl DoubleEndedIterator<Item = &SubmissionState> {
        self.submissions.values().map(Arc::as_ref)
    }

    /// Whether it is a team's, and not a trial.
    pub fn is_scored(&self, Submission { purpose, account_id, problem, .. }: &Submission) -> bool {
        *purpose == Purpose::Score
            && self.accounts.get(account_id).is_some_and(|account| account.role == Role::Team)
            && self.problem(problem).is_some()
    }

    pub fn scored(&self) -> impl Iterator<Item = &SubmissionState> {
        self.all_submissions().filter(|entry| self.is_scored(&entry.submission))
    }

    pub fn attempt(&self, entry: &SubmissionState, team: usize, problem: usize) -> Attempt {
        let time = length(self.contest_ms(entry.submission.submitted_at));
        Attempt { id: entry.submission.id as u64, team, problem, time, outcome: entry.outcome() }
    }

    /// How many scored submissions lack a verdict that can stand.
    pub fn undecided(&self) -> usize {
        self.scored().filter(|entry| entry.outcome() == Outcome::Pending).count()
    }

    pub fn live_workers(&self, now: i64) -> impl Iterator<Item = &WorkerStatus> {
        self.workers.iter().filter(move |worker| now - worker.seen_at < SILENCE_MS)
    }

    /// Until some worker has said what it can run, every language is.
    pub fn is_on_offer(&self, language: &str) -> bool {
        self.workers.is_empty() || self.workers.iter().any(|worker| worker.runs(language))
    }

    /// The jobs that belong in the queue now. Each person has one there at a time, and a rejudge
    /// one for each worker, so neither can keep anyone else waiting. A job that no worker can take
    /// holds nothing back.
    pub fn jobs(&self, now: i64) -> Vec<Job> {
        const FIRST: usize = 1000;
        let can_run = |job: &Job| self.live_workers(now).any(|worker| worker.runs(&job.language));
        let job = |entry: &SubmissionState, judging: &Judging, priority| Job {
            judging: judging.id,
            language: entry.submission.language.clone(),
            priority,
        };
        let (mut places, mut busy) = (HashMap::<i64, usize>::new(), HashSet::new());
        let mut jobs = Vec::new();
        for entry in self.all_submissions().filter(|entry| entry.verdict().is_none()) {
            let account = entry.submission.account_id;
            let place = places.entry(account).or_default();
            let job = job(entry, &entry.judging, FIRST.saturating_sub(*place));
            *place += 1;
            if !can_run(&job) || busy.insert(account) {
                jobs.push(job);
            }
        }
        let mut room = self.live_workers(now).count();
        let again = self.rejudge.iter().flat_map(|rejudge| rejudge.judgings.values());
        for judging in again.filter(|judging| judging.summary.is_none()) {
            let Some(entry) = self.submissions.get(&judging.submission_id) else { continue };
            let job = job(entry, judging, 0);
            if !can_run(&job) {
                jobs.push(job);
            } else if room > 0 {
                room -= 1;
                jobs.push(job);
            }
        }
        jobs
    }
}

impl SubmissionState {
    pub fn address(&self) -> String {
        format!("/submissions/{}", self.submission.id)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judging.summary.as_ref().map(|summary| summary.verdict)
    }

    pub fn outcome(&self) -> Outcome {
        match &self.judging.summary {
            Some(it) => Outcome::new(it.verdict, it.score, it.points.clone()),
            None => Outcome::Pending,
        }
    }
}

impl Rejudge {
    pub fn waiting(&self) -> usize {
        self.judgings.values().filter(|judging| judging.summary.is_none()).count()
    }
}
