//! From what the user asks for to a practice whose clock runs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::LocalBoxFuture;
use sprague_base::printable::printable_line;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_judge::Judge;

use super::{Ghosts, JudgingLock, MakeContext, PracticeHistory, PracticeSettings};
use crate::{Contest, ContestProblem, Feed, Rules, Style};

const RUNNING: &str = "a practice is running: end it with `sprague finish` first";

/// A practice that has yet to start. What it leaves open comes from the contest file or the feed.
pub struct PracticePlan {
    /// Problems, or one contest.
    pub problems: Vec<PathBuf>,
    pub duration: Option<Duration>,
    pub scoring: Option<Style>,
    /// An event feed.
    pub ghosts: Option<PathBuf>,
}

impl PracticePlan {
    pub fn start<'a>(
        &'a self,
        history: &'a PracticeHistory,
        context: MakeContext<'a>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(self.prepare_and_start(history, context))
    }

    async fn prepare_and_start(
        &self,
        history: &PracticeHistory,
        context: MakeContext<'_>,
    ) -> Result<()> {
        if !history.is_empty().await? {
            ensure!(history.practice(None).await?.time_left().is_none(), RUNNING);
        }
        let feed = self.ghosts.as_deref().map(Feed::read).transpose()?;
        let (name, mut rules, mut problems) = self.contest(feed.as_ref())?;
        ensure!(
            !rules.duration.is_zero(),
            "a practice needs some time: give --for, as in --for 90m"
        );
        rules.scoring = self.scoring.unwrap_or(rules.scoring);
        let (ghosts, warnings) = feed.map(|feed| Ghosts::of(feed, &problems)).unwrap_or_default();
        warnings.iter().for_each(warn);

        // A broken problem should be found before the clock runs, and its programs built.
        let context = context().await?;
        // Or another start could delete the files that this one is adding.
        let _alone = JudgingLock::wait(history, File::try_lock).await?;
        let mut packages = Vec::new();
        for listed in &mut problems {
            let problem = listed.load()?;
            problem.warnings.iter().for_each(warn);
            let _preparing = spinner(format!("preparing {}", printable_line(&listed.id)));
            let judge = Judge::prepare(context.clone(), problem).await?;
            packages.push((listed.id.clone(), history.keep(&judge, listed).await?));
            listed.folder = Path::new(".").join(&listed.folder).canonicalize()?;
            listed.name = Some(judge.problem.title);
            listed.time_limit = Some(judge.problem.limits.time);
        }
        let private = sprague_base::private::PrivatePaths::of_this_process();
        let settings =
            serde_json::to_string(&PracticeSettings { rules, problems, ghosts, private })?;
        let start = history.store.start_practice(&name, rules.duration, &settings, &packages);
        ensure!(start.await?, RUNNING);
        history.delete_unused_files().await
    }

    fn contest(&self, feed: Option<&Feed>) -> Result<(String, Rules, Vec<ContestProblem>)> {
        if let [path] = &self.problems[..]
            && Contest::is_at(path)
        {
            let contest = Contest::read_lasting(path, self.duration)?;
            contest.warnings.iter().for_each(warn);
            if contest.is_tournament {
                warn("a practice has no other bots, so yours is scored by the problem's own tests");
            }
            return Ok((contest.name, contest.rules, contest.problems));
        }
        let mut problems: Vec<ContestProblem> = Vec::new();
        for path in &self.problems {
            let problem = ContestProblem::new(problems.len(), Path::new(""), path);
            let is_new = !problems.iter().any(|it| it.id.eq_ignore_ascii_case(&problem.id));
            ensure!(is_new, "`{}` is named twice: leave one out, or rename it", problem.id);
            problems.push(problem);
        }
        let Some((feed, path)) = feed.zip(self.ghosts.as_ref()) else {
            let duration = self.duration.context("say how long it lasts, as in --for 90m")?;
            return Ok(("Practice".into(), Rules::lasting(duration), problems));
        };
        if problems.is_empty() {
            let folder = path.parent().unwrap_or(Path::new(""));
            for (at, theirs) in feed.problems.iter().enumerate() {
                let found = ContestProblem::near(at, folder, &theirs.id);
                found.load().context("name the problems, or put the feed's own beside it")?;
                problems.push(ContestProblem {
                    id: theirs.id.clone(),
                    label: theirs.label.clone(),
                    ..found
                });
            }
            ensure!(!problems.is_empty(), "{} has no problems: name some", path.display());
        }
        // The ghosts freeze at the minute that they really did, however long the practice is.
        let duration = self.duration.unwrap_or(feed.rules.duration);
        let freeze =
            feed.rules.freezes_at().map_or(Duration::ZERO, |at| duration.saturating_sub(at));
        Ok((feed.name.clone(), Rules { duration, freeze, ..feed.rules }, problems))
    }
}
