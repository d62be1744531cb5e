//! A rejudge that is neither applied nor discarded.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use sprague_contest::store::Purpose;

use super::edition::ProblemLoader;
use super::{ServedProblem, Snapshot, SubmissionState};
use crate::store::{JudgementRow, StoredRejudge};

#[derive(Clone, Default)]
pub struct Rejudge {
    pub round: i64,
    pub subject: String,
    /// As it read them. They come into force if it is applied.
    pub problems: Vec<Arc<ServedProblem>>,
    /// The contest's latest when it began.
    pub last_submission: i64,
    /// By submission.
    pub judgements: BTreeMap<i64, Arc<JudgementRow>>,
}

impl Rejudge {
    pub(super) async fn load(contest: i64, loader: &ProblemLoader<'_>) -> Result<Option<Self>> {
        let Some(stored) = loader.store.open_rejudge(contest).await? else { return Ok(None) };
        let StoredRejudge { round, subject, problems, last_submission } = stored;
        let problems = loader.load(&problems).await?;
        let judgements = loader.store.of_round(round).await?.into_iter();
        let judgements = judgements.map(|it| (it.submission_id, Arc::new(it))).collect();
        Ok(Some(Self { round, subject, problems, last_submission, judgements }))
    }

    pub fn waiting(&self) -> usize {
        self.judgements.values().filter(|judgement| judgement.summary.is_none()).count()
    }
}

impl Snapshot {
    /// Whether it was judged on other files than those in force.
    pub fn is_outdated(&self, entry: &SubmissionState) -> bool {
        self.problem(&entry.submission.problem)
            .is_some_and(|it| it.package != entry.judgement.package)
    }

    /// The submissions made since the rejudge began, on files that it replaces, with their new package.
    pub fn late_for(&self, rejudge: &Rejudge) -> impl Iterator<Item = (i64, String)> {
        self.submissions.range(rejudge.last_submission + 1..).filter_map(|(&id, entry)| {
            let SubmissionState { submission, judgement } = &**entry;
            let new = rejudge.problems.iter().find(|new| new.id == submission.problem)?;
            let is_late = submission.purpose == Purpose::Score && judgement.package != new.package;
            is_late.then(|| (id, new.package.clone()))
        })
    }

    /// One of `new` whose groups or points have changed, and that has a submission which is not
    /// `rejudged`. Adding up the best of each group over both versions could pass the full score.
    pub fn left_on_two_scales<'a>(
        &self,
        new: &'a [Arc<ServedProblem>],
        rejudged: impl Fn(&SubmissionState) -> bool,
    ) -> Option<&'a Arc<ServedProblem>> {
        new.iter().find(|new| {
            self.problem(&new.id).is_some_and(|old| old.scale() != new.scale())
                && self.all_submissions().any(|entry| {
                    let it = &entry.submission;
                    it.problem == new.id && it.purpose == Purpose::Score && !rejudged(entry)
                })
        })
    }

    /// With its problems in force, too.
    pub fn with_verdicts_of(&self, rejudge: &Rejudge) -> Self {
        let problems = self.edition_with(&rejudge.problems).problems;
        let mut applied = Self { problems, ..self.clone() };
        for (id, judgement) in &rejudge.judgements {
            let count_it = |entry: &mut Arc<SubmissionState>| {
                Arc::make_mut(entry).judgement = JudgementRow::clone(judgement)
            };
            applied.submissions.entry(*id).and_modify(count_it);
        }
        applied
    }
}
