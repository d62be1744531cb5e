//! The searches and matches that workers do behind their judging.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::{Audience, Change, Snapshot, To, Topic};
use crate::store::{BackgroundJob, Task};

/// So that a worker which is done with one finds the next.
pub const QUEUED_FOR_EACH_WORKER: usize = 2;

#[derive(Clone, Default)]
pub struct Background {
    jobs: BTreeMap<Task, Arc<BackgroundJob>>,
    /// Of those that are not done, with their ids first.
    waiting: BTreeSet<(i64, Task)>,
}

impl Background {
    /// A job never takes the place of a later one.
    pub fn record(&mut self, job: BackgroundJob) {
        if let Some(known) = self.jobs.get(&job.task) {
            if known.id > job.id {
                return;
            }
            self.waiting.remove(&(known.id, known.task));
        }
        self.waiting.extend(job.outcome.is_none().then_some((job.id, job.task)));
        self.jobs.insert(job.task, Arc::new(job));
    }

    /// Oldest first, each with its id.
    pub fn waiting(&self) -> impl Iterator<Item = (i64, Task)> {
        self.waiting.iter().copied()
    }
}

impl Snapshot {
    /// The package in force for the problem that `task` is about.
    fn package_for(&self, task: Task) -> Option<&String> {
        let submission = &self.submissions.get(&task.submissions()[0])?.submission;
        Some(&self.problem(&submission.problem)?.package)
    }

    /// `None` also if its job was on other files than those in force.
    pub fn background_job(&self, task: Task) -> Option<&BackgroundJob> {
        let job = self.background.jobs.get(&task)?;
        (Some(&job.package) == self.package_for(task)).then_some(job)
    }

    pub fn has_worker_for(&self, task: Task, now: i64) -> bool {
        let entries = || task.submissions().iter().filter_map(|id| self.submissions.get(id));
        self.live_workers(now)
            .any(|worker| entries().all(|it| worker.runs(&it.submission.language)))
    }

    /// The ids of those that belong in the queue now. Someone is waiting for a match, or to learn why
    /// a submission was wrong, so those pass the searches of accepted ones.
    pub fn due_background_jobs(&self, now: i64) -> Vec<i64> {
        let mut waiting: Vec<_> = self.background.waiting().collect();
        waiting.sort_by_key(|(_, task)| match task {
            Task::Search(id) => self.submissions.get(id).is_some_and(|it| it.is_accepted()),
            Task::Match(_) => false,
        });
        let due = waiting.into_iter().filter(|&(_, task)| self.has_worker_for(task, now));
        due.map(|(id, _)| id)
            .take(QUEUED_FOR_EACH_WORKER * self.live_workers(now).count())
            .collect()
    }
}

impl Change<'_> {
    pub async fn add_background_jobs(&mut self, tasks: Vec<Task>) -> Result<()> {
        let with_package = |task| Some((task, self.package_for(task)?.clone()));
        let wanted: Vec<_> = tasks.into_iter().filter_map(with_package).collect();
        if !wanted.is_empty() {
            let jobs = self.state.store.add_background_jobs(self.served.id, wanted).await?;
            self.record_background_jobs(jobs);
        }
        Ok(())
    }

    pub(super) fn record_background_jobs(&mut self, jobs: Vec<BackgroundJob>) {
        for job in jobs {
            let entries = job.task.submissions().iter().filter_map(|id| self.submissions.get(id));
            let entries: Vec<_> = entries.cloned().collect();
            let is_result = matches!(job.task, Task::Match(_)) && job.outcome.is_some();
            let is_public = entries.iter().all(|entry| self.shows_verdict(entry, Audience::Public));
            self.apply(|snapshot| {
                Arc::make_mut(&mut snapshot.background).record(job);
                if is_result {
                    snapshot.revise(if is_public { Audience::Public } else { Audience::Organiser });
                }
            });
            // A team is never told of a search of what was accepted.
            if let [entry] = &entries[..]
                && !entry.is_accepted()
            {
                self.state
                    .signals
                    .send(To::Account(entry.submission.account_id), Topic::Submissions);
            }
        }
        self.state.jobs_changed.notify_one();
    }
}
