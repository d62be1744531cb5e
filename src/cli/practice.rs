//! `sprague practice`, and what the commands that follow it share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::flags::RunFlags;
use super::{Output, Status};
use crate::base::printable::printable_line;
use crate::base::terminal;
use crate::base::terminal::progress::spinner;
use crate::base::terminal::style::{BOLD, DIM, paint, warn};
use crate::base::terminal::table::Table;
use crate::base::units::show_duration;
use crate::contest::practice::{Ghosts, History, Practice, Settings, view};
use crate::contest::store::practice::SubmissionRow;
use crate::contest::{Contest, ContestProblem, Feed, Rules, Style, clics};
use crate::judge::Judge;

const RUNNING: &str = "a practice is running: end it with `sprague finish` first";

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or one contest file or folder. With none, shows the practice under way
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// How long it lasts, as in 90m or 1:30:00
    #[arg(long = "for", value_name = "TIME", value_parser = clics::parse_length)]
    duration: Option<Duration>,
    /// How it is scored [default: icpc]
    #[arg(long, value_name = "RULES", value_parser = ["icpc", "ioi"])]
    scoring: Option<String>,
    /// Replay the teams of a CLICS event feed against the clock
    #[arg(long, value_name = "FEED")]
    ghosts: Option<PathBuf>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let history = History::open().await?;
    if !args.problems.is_empty() || args.ghosts.is_some() {
        args.start(&history).await?;
    } else if args.duration.is_some() || args.scoring.is_some() {
        bail!("name the problems, as in `sprague practice nim sprouts --for 30m`");
    }
    let practice = Practice::load(&history.store, None).await?;
    history.store.close().await;
    match args.output.json() {
        true => terminal::json(&document(&practice))?,
        false => show(&practice),
    }
    Ok(Status::Success)
}

impl Args {
    async fn start(&self, history: &History) -> Result<()> {
        if history.store.practice(None).await?.is_some() {
            ensure!(Practice::load(&history.store, None).await?.time_left().is_none(), RUNNING);
        }
        let feed = self.ghosts.as_deref().map(Feed::read).transpose()?;
        let (name, mut rules, mut problems) = self.contest(feed.as_ref())?;
        ensure!(
            !rules.duration.is_zero(),
            "a practice needs some time: give --for, as in --for 90m"
        );
        if let Some(scoring) = &self.scoring {
            rules.scoring = if scoring == "ioi" { Style::Ioi } else { Style::Icpc };
        }
        let (ghosts, warnings) = feed.map(|feed| Ghosts::of(feed, &problems)).unwrap_or_default();
        warnings.iter().for_each(warn);

        // A broken problem should be found before the clock runs, and its programs built.
        let context = self.run_flags.context().await?;
        for listed in &mut problems {
            let problem = listed.load()?;
            problem.warnings.iter().for_each(warn);
            let _preparing = spinner(format!("preparing {}", printable_line(&listed.id)));
            let problem = Judge::prepare(context.clone(), problem).await?.problem;
            listed.folder = Path::new(".").join(&listed.folder).canonicalize()?;
            listed.name = Some(problem.title);
            listed.time_limit = Some(problem.limits.time);
        }
        let settings = serde_json::to_string(&Settings { rules, problems, ghosts })?;
        ensure!(history.store.start_practice(&name, rules.duration, &settings).await?, RUNNING);
        Ok(())
    }

    fn contest(&self, feed: Option<&Feed>) -> Result<(String, Rules, Vec<ContestProblem>)> {
        if let [path] = &self.problems[..]
            && Contest::is_at(path)
        {
            let contest = Contest::read_lasting(path, self.duration)?;
            contest.warnings.iter().for_each(warn);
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

fn show(practice: &Practice) {
    let Settings { problems, ghosts, .. } = &practice.settings;
    let mut table = Table::default().align_right([3]);
    for problem in problems {
        let title = problem.name.as_deref().unwrap_or_default();
        let [label, id, title] = [&problem.label, &problem.id, title].map(printable_line);
        let limit = problem.time_limit.map(show_duration).unwrap_or_default();
        table.row([paint(BOLD, label), id, title, paint(DIM, limit)]);
    }
    let company = match ghosts.teams.len() {
        0 => String::new(),
        teams => format!(" · {}", terminal::count(teams, "ghost")),
    };
    let next = "sprague submit <problem> <solution> · sprague standings · sprague finish";
    println!("{}{company}\n{table}\n{}", view::heading(practice), paint(DIM, next));
}

fn document(practice: &Practice) -> serde_json::Value {
    let Settings { rules, problems, ghosts } = &practice.settings;
    let problem = |it: &ContestProblem| json!({"id": it.id, "label": it.label, "name": it.name});
    json!({
        "practice": practice.id,
        "name": practice.name,
        "state": match (practice.finished, practice.time_left()) {
            (Some(_), _) => "finished",
            (None, Some(_)) => "running",
            (None, None) => "ended",
        },
        "start_time": clics::abstime(practice.start),
        "duration": clics::clock(rules.duration),
        "contest_time": clics::clock(practice.elapsed()),
        "scoring": rules.scoring,
        "problems": problems.iter().map(problem).collect::<Vec<_>>(),
        "ghosts": ghosts.teams.len(),
    })
}

/// Judges the submissions that are `due`. Gives `false`, and does nothing, while another
/// terminal is judging.
pub async fn catch_up(
    history: &History,
    practice: &Practice,
    run_flags: RunFlags,
    due: impl Fn(&SubmissionRow) -> bool,
) -> Result<bool> {
    let Some((_judging, mut submissions)) = history.when_idle(practice).await? else {
        return Ok(false);
    };
    submissions.retain(due);
    for submission in submissions {
        let judged = async {
            let context = run_flags.context().await?;
            let _waiting = spinner(format!("judging submission {}", submission.id));
            let judge = practice.judge_of(&submission.problem, &context).await?;
            history.judge(&judge, &submission, &|_| ()).await
        };
        if let Err(error) = judged.await {
            warn(format!("submission {} stays pending: {error:#}", submission.id));
        }
    }
    Ok(true)
}
