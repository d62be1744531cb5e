//! The contest as its files had it at one time: as they are read now, or as they were stored.

use std::sync::Arc;

use anyhow::{Result, ensure};
use sprague_contest::Contest;
use sprague_contest::store::Purpose;
use sprague_judge::JudgeContext;

use super::{ServedProblem, ServerState, Snapshot, Standing, SubmissionState};
use crate::store::{ProblemTerms, ServerStore, Terms};

/// Terms, with their problems ready to be served.
pub struct Edition {
    pub terms: Arc<Terms>,
    pub problems: Vec<Arc<ServedProblem>>,
}

impl Edition {
    /// Checks every problem, and stores it for the workers.
    pub async fn prepare(
        contest: &Contest,
        standing: Standing,
        judge_context: &Arc<JudgeContext>,
        store: &ServerStore,
    ) -> Result<Self> {
        let mut problems = Vec::new();
        for (position, written) in contest.problems.iter().enumerate() {
            let problem =
                ServedProblem::prepare(written, standing, position, judge_context, store).await?;
            problems.push(Arc::new(problem));
        }
        ensure!(
            !contest.is_tournament || problems.iter().any(|problem| problem.takes_bots()),
            "{} has `tournament`, but no problem that takes bots: add a game, or remove the key",
            contest.path.display()
        );
        let terms =
            Terms::of(contest, problems.iter().map(|problem| problem.terms.clone()).collect());
        Ok(Self { terms: Arc::new(terms), problems })
    }
}

/// Finds the problems that stored terms name.
pub struct ProblemLoader<'a> {
    pub store: &'a ServerStore,
    pub judge_context: &'a Arc<JudgeContext>,
    /// Those that need not be read from their packages.
    pub available: Vec<Arc<ServedProblem>>,
}

impl ProblemLoader<'_> {
    pub async fn load(&self, wanted: &[ProblemTerms]) -> Result<Vec<Arc<ServedProblem>>> {
        let mut problems = Vec::new();
        for terms in wanted {
            problems.push(match self.available.iter().find(|problem| problem.terms == *terms) {
                Some(problem) => problem.clone(),
                None => ServedProblem::restore(terms, self.judge_context, self.store).await?.into(),
            });
        }
        Ok(problems)
    }
}

impl ServerState {
    /// The contest's file as it is now.
    pub async fn read_file(&self) -> Result<Contest> {
        let path = self.contest.path.clone();
        let contest = tokio::task::spawn_blocking(move || Contest::read(&path)).await??;
        ensure!(
            contest.id == self.contest.id,
            "{} now describes another contest: to rename this one, add `id: {}` to it",
            contest.path.display(),
            self.contest.id
        );
        Ok(contest)
    }

    /// Reads all the files again. If they differ from what is in force, that becomes the proposal.
    pub async fn read_proposal(&self) -> Result<()> {
        let contest = self.read_file().await?;
        let edition =
            Edition::prepare(&contest, Standing::New, &self.judge_context, &self.store).await?;
        self.change().await.apply(|snapshot| snapshot.propose(edition));
        Ok(())
    }
}

impl Snapshot {
    pub fn propose(&mut self, edition: Edition) {
        self.proposal = (*edition.terms != *self.terms()).then(|| Arc::new(edition));
    }

    /// The contest as it would be with `edition` in force.
    pub fn under(&self, edition: &Edition, now: i64) -> Self {
        let mut served = self.served.under(&edition.terms);
        served.set_clock(self.keeping_freeze(served.clock(), now));
        let withdrawn = &mut served.settings.withdrawn;
        withdrawn.extend(self.problems.iter().map(|old| (old.id.clone(), old.scale())));
        withdrawn.retain(|id, _| edition.problems.iter().all(|new| new.id != *id));
        let mut then =
            Self { served, problems: edition.problems.clone(), proposal: None, ..self.clone() };
        for (id, _) in self.returning_on_another_scale(edition) {
            then.submissions.entry(id).and_modify(|it| Arc::make_mut(it).judgement.summary = None);
        }
        then
    }

    /// The submissions to problems that `edition` puts back with other groups or points, each with
    /// its new package. No rejudge can reach them while their problem is out.
    pub fn returning_on_another_scale(&self, edition: &Edition) -> Vec<(i64, String)> {
        let returning = edition.problems.iter().filter(|new| {
            let scale = self.served.settings.withdrawn.get(&new.id);
            self.problem(&new.id).is_none() && scale != Some(&new.scale())
        });
        let its_submissions = |new: &Arc<ServedProblem>| {
            let all = self.all_submissions().filter(|SubmissionState { submission, judgement }| {
                (&submission.problem, submission.purpose) == (&new.id, Purpose::Score)
                    && judgement.package != new.package
            });
            all.map(|entry| (entry.submission.id, new.package.clone())).collect::<Vec<_>>()
        };
        returning.flat_map(its_submissions).collect()
    }

    /// What is in force, with some of its problems replaced.
    pub fn edition_with(&self, replacements: &[Arc<ServedProblem>]) -> Edition {
        let latest = |old: &Arc<ServedProblem>| {
            replacements.iter().find(|new| new.id == old.id).unwrap_or(old).clone()
        };
        let problems: Vec<_> = self.problems.iter().map(latest).collect();
        let listed = problems.iter().map(|problem| problem.terms.clone()).collect();
        Edition { terms: Arc::new(Terms { problems: listed, ..self.terms().clone() }), problems }
    }
}
