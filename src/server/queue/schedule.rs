//! Which of the waiting judgements belong in the queue, so that nobody keeps others waiting.

use std::collections::{HashMap, HashSet};

use super::QueueEntry;
use crate::store::WorkerStatus;

const SUBMISSION_PRIORITY: usize = 1000;
const TRIAL_PRIORITY: usize = 500;

/// A judgement that has not been made.
pub struct Waiting<'a> {
    pub judgement: i64,
    pub account: i64,
    pub language: &'a str,
    pub is_trial: bool,
}

/// Each account has one submission and one trial in the queue at a time, and a rejudge one job for
/// each worker. Trials leave each worker a place for a submission. A job that no worker can take
/// holds nothing back. Both lists are oldest first.
pub fn due<'a>(
    submitted: impl Iterator<Item = Waiting<'a>>,
    rejudged: impl Iterator<Item = Waiting<'a>>,
    workers: &[&WorkerStatus],
) -> Vec<QueueEntry> {
    let can_run = |waiting: &Waiting| workers.iter().any(|worker| worker.runs(waiting.language));
    let job = |waiting: Waiting, priority| QueueEntry {
        id: waiting.judgement,
        language: waiting.language.to_owned(),
        priority,
    };
    let (mut earlier, mut busy) = (HashMap::<_, usize>::new(), HashSet::new());
    let mut jobs = Vec::new();
    let mut room_for_trials: i64 = workers.iter().map(|worker| worker.places - 1).sum();
    for waiting in submitted {
        let line = (waiting.account, waiting.is_trial);
        let highest = if waiting.is_trial { TRIAL_PRIORITY } else { SUBMISSION_PRIORITY };
        let earlier = earlier.entry(line).or_default();
        let priority = highest.saturating_sub(*earlier);
        if !can_run(&waiting) {
            jobs.push(job(waiting, priority));
        } else if busy.insert(line) && (!waiting.is_trial || room_for_trials > 0) {
            room_for_trials -= i64::from(waiting.is_trial);
            jobs.push(job(waiting, priority));
        }
        *earlier += 1;
    }
    let mut room = workers.len();
    for waiting in rejudged {
        if !can_run(&waiting) {
            jobs.push(job(waiting, 0));
        } else if room > 0 {
            room -= 1;
            jobs.push(job(waiting, 0));
        }
    }
    jobs
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_TRIAL: i64 = 100;

    /// Rows are a judging, its account and its language. Gives each job's judging and priority.
    fn queued(
        submitted: &[(i64, i64, &'static str)],
        rejudged: &[(i64, i64, &'static str)],
        workers: usize,
    ) -> Vec<(i64, usize)> {
        let worker = WorkerStatus {
            name: String::new(),
            languages: "c".into(),
            sandbox: String::new(),
            seen_at: 0,
            places: 2,
        };
        let waiting = |&(judgement, account, language): &(i64, i64, &'static str)| Waiting {
            judgement,
            account,
            language,
            is_trial: judgement >= FIRST_TRIAL,
        };
        let jobs = due(
            submitted.iter().map(waiting),
            rejudged.iter().map(waiting),
            &vec![&worker; workers],
        );
        jobs.iter().map(|job| (job.id, job.priority)).collect()
    }

    #[test]
    fn a_flood_delays_only_its_sender() {
        assert_eq!(
            queued(&[(1, 1, "c"), (2, 1, "c"), (3, 1, "c"), (4, 2, "c")], &[], 1),
            [(1, 1000), (4, 1000)]
        );
    }

    #[test]
    fn a_submission_passes_its_senders_trials() {
        let submitted = [(FIRST_TRIAL, 1, "c"), (FIRST_TRIAL + 1, 1, "c"), (3, 1, "c")];
        assert_eq!(queued(&submitted, &[], 1), [(FIRST_TRIAL, 500), (3, 1000)]);
    }

    #[test]
    fn trials_never_take_every_place() {
        let trials = [1, 2, 3].map(|account| (FIRST_TRIAL + account, account, "c"));
        assert_eq!([1, 2].map(|workers| queued(&trials, &[], workers).len()), [1, 2]);
    }

    #[test]
    fn a_language_that_no_worker_has_holds_nothing_back() {
        assert_eq!(
            queued(&[(1, 1, "go"), (2, 1, "c"), (3, 1, "c")], &[], 1),
            [(1, 1000), (2, 999)]
        );
    }

    #[test]
    fn a_rejudge_has_one_job_for_each_worker_behind_the_rest() {
        let rejudged = [(5, 1, "go"), (6, 1, "c"), (7, 1, "c"), (8, 2, "c")];
        assert_eq!(queued(&[(9, 1, "c")], &rejudged, 2), [(9, 1000), (5, 0), (6, 0), (7, 0)]);
    }
}
