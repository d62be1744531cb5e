//! `sprague submit`.

use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::flags::RunFlags;
use super::practice::catch_up;
use super::{Output, Status, remote};
use crate::base::printable::printable_line;
use crate::base::terminal;
use crate::base::terminal::progress::count_to;
use crate::base::terminal::progress::spinner;
use crate::base::terminal::style::{DIM, paint};
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::contest::ContestProblem;
use crate::contest::practice::{History, Practice, SubmissionSummary, view};
use crate::contest::store::practice::{SubmissionRow, Upload};
use crate::judge::language::Languages;
use crate::judge::view::failure;
use crate::judge::view::judgement;
use crate::judge::{Event, Judgement};
use crate::problem::Data;

const MAX_SOURCE: Size = Size::mib(1);

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name or label
    problem: String,
    /// A source file
    solution: PathBuf,
    /// The solution's language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    #[command(flatten)]
    remote: remote::Args,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    if args.remote.server.is_some() {
        let Args { remote, problem, solution, lang, output, .. } = args;
        return remote::submit(remote, problem, solution, lang, output).await;
    }
    let history = History::open().await?;
    let store = &history.store;
    let practice = Practice::load(store, None).await?;
    let upload = args.upload(practice.problem(&args.problem)?)?;

    let judging = history.begin_judging().await?;
    let id = store.save_practice_submission(practice.id, &upload).await?;
    let submission = store.practice_submission(id).await?.context("the submission is gone")?;
    let entry = SubmissionSummary::of(&submission);
    if !args.output.json() {
        let names = printable_line(&format!("{} · {}", entry.problem, entry.solution));
        match &entry.contest_time {
            Some(time) => println!("Saved #{id} at {time}: {names}"),
            None => println!("Saved #{id} after the end, so it does not count: {names}"),
        }
    }
    let judged = args.judge(&history, &practice, &submission).await;
    let judged = judged.with_context(|| format!("submission {id} is saved, and stays pending"))?;
    drop(judging);

    if args.output.json() {
        let SubmissionSummary { problem, contest_time, .. } = entry;
        let results = [&judged];
        terminal::json(
            &json!({"problem": problem, "submission": id, "contest_time": contest_time, "results": results}),
        )?;
    } else {
        println!("{}", verdict(&judged));
    }
    catch_up(&history, &practice, args.run_flags, |it| it.result.is_none()).await?;
    if !args.output.json() && submission.contest_time.is_some() {
        let replay = practice.replay(&practice.submissions(store).await?);
        let position = view::position(&practice.board(&replay, None));
        println!("{}", paint(DIM, format!("{position} · {}", view::clock(&practice))));
    }
    store.close().await;
    Ok(Status::of(judged.verdict))
}

impl Args {
    fn upload(&self, problem: &ContestProblem) -> Result<Upload> {
        let path = &self.solution;
        ensure!(!path.is_dir(), "{} is a folder: submit one file", path.display());
        let source = Data::Raw(path.clone()).head(MAX_SOURCE.0 + 1)?;
        ensure!(
            source.len() as u64 <= MAX_SOURCE.0,
            "{} is over the limit of {MAX_SOURCE} for a submission",
            path.display()
        );
        let languages = Languages::load()?;
        let language = match &self.lang {
            Some(id) => languages.named(id),
            None => languages.of_file(path),
        };
        let language = match language {
            Err(_) if problem.load()?.submit_answer => "text".into(),
            language => language?.id.clone(),
        };
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Upload { problem: problem.id.clone(), language, file_name, source })
    }

    /// As much of the judgement as the user may see yet.
    async fn judge(
        &self,
        history: &History,
        practice: &Practice,
        submission: &SubmissionRow,
    ) -> Result<Judgement> {
        let context = self.run_flags.context().await?;
        let progress = spinner("building");
        let judge = practice.judge_of(&submission.problem, &context).await?;
        let show = |event| match event {
            Event::Building { .. } => {}
            Event::Testing { total } => count_to(&progress, total),
            Event::Tested { .. } => progress.inc(1),
        };
        let judged = history.judge(&judge, submission, &show).await?;
        Ok(if practice.finished.is_some() { judged } else { judged.for_contestant(&judge.problem) })
    }
}

fn verdict(judged: &Judgement) -> String {
    let mut sections = Vec::new();
    sections.push(match judged.first_failure() {
        Some(test) => failure::details(test),
        None => judged.message.lines().take(60).map(|line| format!("    {line}\n")).collect(),
    });
    if judged.verdict == Verdict::JudgeError {
        sections.push(
            "    The fault is not yours, and costs nothing. `sprague finish` judges it again.\n"
                .into(),
        );
    }
    if !judged.groups.is_empty() {
        sections.push(judgement::groups(judged).to_string());
    }
    sections.retain(|section| !section.is_empty());
    sections.push(judgement::summary(judged));
    format!("{}{}", if sections.len() > 1 { "\n" } else { "" }, sections.join("\n"))
}
