//! The contest in memory, without sources or test results. It is cheap to copy.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexSet;

use super::{Audience, Phase, ServedProblem, length};
use crate::base::verdict::Verdict;
use crate::contest::store::{
    Account, Clarification, Judging, Purpose, Role, ServedContest, Session, Store, Submission,
    WorkerStatus, now,
};
use crate::contest::{Attempt, Contest, Outcome, Rules};
use crate::server::queue::Job;
use crate::server::queue::schedule::{self, Waiting};

/// A worker reports every few seconds. One that has been silent for this long is gone.
const SILENCE_MS: i64 = 15_000;
/// A language stays on offer for this long after its last worker went.
const REMEMBERED_MS: i64 = 3_600_000;

/// The contest at one moment.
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
    /// The accounts and problems whose frozen cells have been shown, in that order.
    pub reveals: Arc<IndexSet<(i64, String)>>,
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
            reveals: Arc::new(store.reveals(id).await?.into_iter().collect()),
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

    pub fn problems_for(&self, audience: Audience, now: i64) -> &[Arc<ServedProblem>] {
        if audience.viewer().sees_problems(self.phase(now) != Phase::Before) {
            &self.problems
        } else {
            &[]
        }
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

    /// The jobs that belong in the queue now.
    pub fn jobs(&self, now: i64) -> Vec<Job> {
        let waiting = |judging: &Judging| {
            let submission = &self
                .submissions
                .get(&judging.submission_id)
                .filter(|_| judging.summary.is_none())?
                .submission;
            Some(Waiting {
                judging: judging.id,
                account: submission.account_id,
                language: &submission.language,
            })
        };
        let again = self.rejudge.iter().flat_map(|rejudge| rejudge.judgings.values());
        schedule::due(
            self.all_submissions().filter_map(|entry| waiting(&entry.judging)),
            again.filter_map(|judging| waiting(judging)),
            &self.live_workers(now).collect::<Vec<_>>(),
        )
    }

    /// Takes in what a worker wrote. Gives the account that has something new to see.
    pub(super) fn record_judging(&mut self, judging: Judging) -> Option<i64> {
        let is_news = |known: &Judging| {
            known.id == judging.id && known.summary.is_none() && *known != judging
        };
        let id = judging.submission_id;
        if let Some(rejudge) = &mut self.rejudge
            && rejudge.judgings.get(&id).is_some_and(|known| is_news(known))
        {
            Arc::make_mut(rejudge).judgings.insert(id, Arc::new(judging));
            return None;
        }
        let submission =
            self.submissions.get(&id).filter(|it| is_news(&it.judging))?.submission.clone();
        if judging.summary.is_some() && self.is_scored(&submission) {
            // Even the moment at which a frozen verdict arrives would tell something of it.
            let hidden = self.is_behind_freeze(&submission);
            self.revise(if hidden { Audience::Organiser } else { Audience::Public });
        }
        let account = submission.account_id;
        self.submissions.insert(id, Arc::new(SubmissionState { submission, judging }));
        Some(account)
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

#[cfg(test)]
mod tests;
