//! The contest in memory, without sources or test results. It is cheap to copy.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexSet;
use sprague_base::verdict::Verdict;
use sprague_contest::store::{Purpose, Submission, now};
use sprague_contest::team_name::TeamNames;

use super::background::Background;
use super::edition::ProblemLoader;
use super::{Audience, Edition, Phase, Rejudge, ServedProblem, names_of};
use crate::queue::QueueEntry;
use crate::queue::schedule::{self, Waiting};
use crate::store::{
    Account, Clarification, JudgementRow, Readers, ServedContest, ServerStore, Session,
    WorkerStatus,
};

/// A worker reports every few seconds. One that has been silent for this long is gone.
const SILENCE_MS: i64 = 15_000;
/// A language stays on offer for this long after its last worker went.
const REMEMBERED_MS: i64 = 3_600_000;

/// The contest at one moment.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub served: ServedContest,
    /// Those that are in force.
    pub problems: Vec<Arc<ServedProblem>>,
    /// The contest's files as they were last read, if they differ from what is in force.
    pub proposal: Option<Arc<Edition>>,
    pub accounts: BTreeMap<i64, Arc<Account>>,
    pub(super) names: Arc<TeamNames<i64>>,
    /// The teams that have extra time.
    pub(super) extended: Arc<BTreeSet<i64>>,
    /// The times of the submissions that were made in their teams' own freezes.
    pub(super) in_own_freezes: Arc<BTreeSet<i64>>,
    /// By the hash of the token.
    pub sessions: Arc<HashMap<String, Session>>,
    pub submissions: BTreeMap<i64, Arc<SubmissionState>>,
    pub clarifications: Vec<Arc<Clarification>>,
    /// The accounts and problems whose frozen cells have been shown, in that order.
    pub reveals: Arc<IndexSet<(i64, String)>>,
    pub rejudge: Option<Arc<Rejudge>>,
    pub(super) background: Arc<Background>,
    pub workers: Vec<WorkerStatus>,
    /// How often the public's scoreboard and API have changed, and how often the organiser's.
    pub(super) revisions: [u64; 2],
}

/// A submission with the judgement that counts.
#[derive(Clone)]
pub struct SubmissionState {
    pub submission: Submission,
    pub judgement: JudgementRow,
}

/// Differs whenever what an audience sees of the standings may differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardVersion(u64, Phase, bool);

impl Snapshot {
    pub(super) async fn load(served: ServedContest, loader: &ProblemLoader<'_>) -> Result<Self> {
        let store = loader.store;
        let id = served.id;
        let by_submission = |judgement: JudgementRow| (judgement.submission_id, judgement);
        let mut counted: HashMap<_, _> =
            store.counted(id).await?.into_iter().map(by_submission).collect();
        let submissions = store.submissions(id).await?.into_iter().filter_map(|submission| {
            let judgement = counted.remove(&submission.id)?;
            Some((submission.id, Arc::new(SubmissionState { submission, judgement })))
        });
        let submissions: BTreeMap<_, _> = submissions.collect();
        let frozen = submissions.values().filter(|it| it.submission.own_freeze.is_some());
        let accounts = store.accounts(id).await?.into_iter().map(|it| (it.id, Arc::new(it)));
        let accounts: BTreeMap<_, _> = accounts.collect();
        let sessions = store.sessions(id).await?.into_iter().map(|it| (it.token_hash.clone(), it));
        let mut background = Background::default();
        store.background_jobs(id).await?.into_iter().for_each(|job| background.record(job));
        Ok(Self {
            background: Arc::new(background),
            problems: loader.load(&served.settings.terms.problems).await?,
            proposal: None,
            served,
            names: Arc::new(names_of(accounts.values())),
            extended: Arc::new(
                accounts.values().filter(|it| it.extra_ms > 0).map(|it| it.id).collect(),
            ),
            in_own_freezes: Arc::new(frozen.map(|it| it.submission.submitted_at).collect()),
            accounts,
            sessions: Arc::new(sessions.collect()),
            submissions,
            clarifications: store.clarifications(id).await?.into_iter().map(Arc::new).collect(),
            reveals: Arc::new(store.reveals(id).await?.into_iter().collect()),
            rejudge: Rejudge::load(id, loader).await?.map(Arc::new),
            workers: Self::recent_workers(store).await?,
            revisions: [0; 2],
        })
    }

    pub(super) async fn recent_workers(store: &ServerStore) -> Result<Vec<WorkerStatus>> {
        store.workers_seen_since(now() - REMEMBERED_MS).await
    }

    pub(super) fn replace(&mut self, loaded: Self) {
        let proposal = self.proposal.take().filter(|it| *it.terms != *loaded.terms());
        *self = Self { revisions: self.revisions, proposal, ..loaded };
    }

    /// Notes a change that `widest` can see. The organiser sees whatever the public does.
    pub fn revise(&mut self, widest: Audience) {
        self.revisions[Audience::Organiser as usize] += 1;
        self.revisions[Audience::Public as usize] += u64::from(widest == Audience::Public);
    }

    pub fn version(&self, audience: Audience, now: i64) -> BoardVersion {
        let audience = if audience == Audience::Started { Audience::Public } else { audience };
        BoardVersion(self.revisions[audience as usize], self.phase(now), self.is_frozen(now))
    }

    pub fn problems_for(&self, audience: Audience, now: i64) -> &[Arc<ServedProblem>] {
        let phase = match audience {
            Audience::Public => self.phase_for(None, now),
            Audience::Started | Audience::Organiser => self.phase(now),
        };
        if audience.viewer().sees_problems(phase != Phase::Before) { &self.problems } else { &[] }
    }

    /// Whether an audience may read what was said to everyone.
    pub fn shows_announcement(&self, note: &Clarification, audience: Audience, now: i64) -> bool {
        note.readers == Readers::Anyone || !self.problems_for(audience, now).is_empty()
    }

    /// Whose scoreboard and announcements a team or a spectator gets.
    pub fn audience_of(&self, account: Option<&Account>, now: i64) -> Audience {
        let is_ahead = self.phase_for(None, now) == Phase::Before
            && self.phase_for(account, now) != Phase::Before;
        if is_ahead { Audience::Started } else { Audience::Public }
    }

    pub fn add_submission(&mut self, submission: Submission, judgement: JudgementRow) {
        if submission.own_freeze.is_some() {
            Arc::make_mut(&mut self.in_own_freezes).insert(submission.submitted_at);
        }
        self.submissions.insert(submission.id, Arc::new(SubmissionState { submission, judgement }));
    }

    pub fn problem(&self, id: &str) -> Option<&Arc<ServedProblem>> {
        self.problems.iter().find(|problem| problem.id == id)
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

    /// How many scored submissions lack a verdict that can stand.
    pub fn undecided(&self) -> usize {
        self.scored().filter(|it| matches!(it.verdict(), None | Some(Verdict::JudgeError))).count()
    }

    pub fn live_workers(&self, now: i64) -> impl Iterator<Item = &WorkerStatus> {
        self.workers.iter().filter(move |worker| now - worker.seen_at < SILENCE_MS)
    }

    /// Until some worker has said what it can run, every language is.
    pub fn is_on_offer(&self, language: &str) -> bool {
        self.workers.is_empty() || self.workers.iter().any(|worker| worker.runs(language))
    }

    /// The jobs that belong in the queue now.
    pub fn jobs(&self, now: i64) -> Vec<QueueEntry> {
        let waiting = |judgement: &JudgementRow| {
            let submission = &self
                .submissions
                .get(&judgement.submission_id)
                .filter(|_| judgement.summary.is_none())?
                .submission;
            Some(Waiting {
                judgement: judgement.id,
                account: submission.account_id,
                language: &submission.language,
                is_trial: submission.purpose != Purpose::Score,
            })
        };
        let again = self.rejudge.iter().flat_map(|rejudge| rejudge.judgements.values());
        schedule::due(
            self.all_submissions().filter_map(|entry| waiting(&entry.judgement)),
            again.filter_map(|judgement| waiting(judgement)),
            &self.live_workers(now).collect::<Vec<_>>(),
        )
    }

    /// The judgements that a machine failed, and that it is time to make again.
    pub(super) fn due_retries(&self, now: i64) -> Vec<JudgementRow> {
        let again = self.rejudge.iter().flat_map(|it| it.judgements.values().map(Arc::as_ref));
        let all = self.all_submissions().map(|entry| &entry.judgement).chain(again);
        all.filter(|it| self.is_due_retry(it, now)).cloned().collect()
    }

    pub(super) fn is_due_retry(&self, judgement: &JudgementRow, now: i64) -> bool {
        judgement.retry_at.is_some_and(|time| time <= now) && !self.is_final()
    }

    /// Puts `fresh` in the place of the judgement `failed`.
    pub(super) fn record_retry(&mut self, failed: i64, fresh: JudgementRow) {
        let id = fresh.submission_id;
        match self.submissions.get_mut(&id).filter(|entry| entry.judgement.id == failed) {
            Some(entry) => Arc::make_mut(entry).judgement = fresh,
            None => {
                if let Some(rejudge) = &mut self.rejudge {
                    Arc::make_mut(rejudge).judgements.insert(id, Arc::new(fresh));
                }
            }
        }
        self.revise(Audience::Organiser);
    }

    /// Takes in what a worker wrote. Gives the account that has something new to see.
    pub(super) fn record_judgement(&mut self, judgement: JudgementRow) -> Option<i64> {
        let is_news = |known: &JudgementRow| {
            known.id == judgement.id && known.summary.is_none() && *known != judgement
        };
        let id = judgement.submission_id;
        if let Some(rejudge) = &mut self.rejudge
            && rejudge.judgements.get(&id).is_some_and(|known| is_news(known))
        {
            Arc::make_mut(rejudge).judgements.insert(id, Arc::new(judgement));
            return None;
        }
        let submission =
            self.submissions.get(&id).filter(|it| is_news(&it.judgement))?.submission.clone();
        if judgement.summary.is_some() && self.is_scored(&submission) {
            // Even the moment at which a frozen verdict arrives would tell something of it.
            let hidden = self.is_behind_freeze(&submission);
            self.revise(if hidden { Audience::Organiser } else { Audience::Public });
        }
        let account = submission.account_id;
        self.submissions.insert(id, Arc::new(SubmissionState { submission, judgement }));
        Some(account)
    }
}

impl SubmissionState {
    pub fn address(&self) -> String {
        format!("/submissions/{}", self.submission.id)
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Some(Verdict::Accepted)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.summary.as_ref().map(|summary| summary.verdict)
    }
}

#[cfg(test)]
mod tests;
