//! Taking a submission, from a browser or a terminal, and what its sender may know of the result.

use std::path::Path;

use axum::http::StatusCode;
use sprague_base::archive;
use sprague_contest::outputs;
use sprague_contest::store::{ANSWER, LanguageChoice, Purpose, Submission, SubmittedFiles};
use sprague_judge::language::Language;
use sprague_judge::{Judgement, driver};
use sprague_problem::Problem;

use super::http::{Refusal, Reply, RequestContext, ensure_that, limits};
use super::state::{Audience, Phase, ServedProblem, Snapshot, SubmissionState, To, Topic};
use crate::store::TeamStatus;

pub struct NewSubmission {
    pub problem: String,
    /// Empty means that the file's name tells, or else the source itself.
    pub language: String,
    /// Empty for pasted text.
    pub file_name: String,
    pub purpose: Purpose,
    pub files: SubmittedFiles,
}

/// Gives the submission's id, once it is safely stored. From that id, `location` makes the address
/// to which a repeat of the request is sent.
pub async fn submit(
    context: &RequestContext,
    new: NewSubmission,
    location: impl FnOnce(i64) -> String,
) -> Reply<i64> {
    let (state, me) = (&context.app.state, context.me()?.id);
    let problem = context.problem(&new.problem)?;
    let takes_outputs = problem.model.mode.is_submit_answer();
    check_sizes(&new.files, takes_outputs)?;
    if new.purpose == Purpose::Input && !problem.takes_own_input() {
        return Err(Refusal::invalid("This problem cannot be run on an input of your own."));
    }
    if new.purpose == Purpose::Samples && problem.samples.is_empty() {
        return Err(Refusal::invalid("This problem has no samples."));
    }
    let (language, file_name) = if takes_outputs {
        let given = Some(new.file_name.clone()).filter(|name| is_plain(name));
        (ANSWER.to_owned(), given.unwrap_or_else(|| outputs::usual_name(&new.file_name)))
    } else if archive::stem(&new.file_name).is_some() {
        return Err(Refusal::invalid(
            "This problem takes one source file, not a folder or an archive.",
        ));
    } else {
        let language = language_of(context, problem, &new)?;
        if problem
            .model
            .mode
            .signature()
            .is_some_and(|it| driver::template(it, &language.id).is_none())
        {
            return Err(Refusal::invalid(format!(
                "This problem cannot be solved in {}.",
                language.name
            )));
        }
        (language.id.clone(), file_name(&new.file_name, language))
    };
    let preferred = problem.model.preferred_language(&language);
    let may_move = context.languages_for(problem).any(|it| Some(&*it.id) == preferred);
    let language_choice = if new.language.is_empty() && may_move {
        LanguageChoice::Usual
    } else {
        LanguageChoice::Named
    };
    context.app.limits.submissions.spend(me)?;
    let row = context.app.languages().named(&language).ok().filter(|_| !takes_outputs);
    let entry_point = row.and_then(|it| entry_point(it, &file_name, &new.files.source));

    let mut change = state.change().await;
    ensure_allowed(context, &change, new.purpose)?;
    let counts = new.purpose == Purpose::Score && !context.is_organiser();

    let own_freeze = change.accounts.get(&me).and_then(|team| change.own_freeze_at(team));
    let mut submission = Submission {
        id: 0,
        contest_id: change.served.id,
        account_id: me,
        problem: new.problem,
        language,
        language_choice,
        file_name,
        submitted_at: context.now,
        purpose: new.purpose,
        own_freeze: own_freeze.filter(|&at| counts && at <= context.now),
        entry_point,
    };
    let package = &change.problem(&problem.id).unwrap_or(problem).package;
    let receipt = |id| context.receipt(&location(id));
    let judgement = state.store.add_submission(&submission, new.files, package, receipt).await?;
    let id = judgement.submission_id;
    submission.id = id;
    change.apply(|snapshot| {
        snapshot.add_submission(submission, judgement);
        if counts {
            snapshot.revise(Audience::Public);
        }
    });
    state.jobs_changed.notify_one();
    state.signals.send(To::Account(me), Topic::Submissions);
    Ok(id)
}

/// Trials wait in a line of their own, so they never keep a submission out.
fn ensure_allowed(context: &RequestContext, snapshot: &Snapshot, purpose: Purpose) -> Reply<()> {
    let me = snapshot.accounts.get(&context.me()?.id).ok_or_else(Refusal::not_found)?;
    if !matches!(me.status, TeamStatus::Active | TeamStatus::Hidden) {
        return Err(Refusal::forbidden("The organiser has disqualified you."));
    }
    let is_trial = purpose != Purpose::Score;
    let is_in_time = snapshot.time_of(me).is_some_and(|own| own.contains(&context.now));
    let late = match snapshot.phase(context.now) {
        Phase::Before => "The contest has not started.",
        Phase::Running => "Your time is up. You can still try the samples.",
        Phase::Over => "The contest is over. You can still try the samples.",
    };
    ensure_that(is_in_time || is_trial || context.is_organiser(), late)?;
    let is_ahead = |entry: &&SubmissionState| {
        entry.verdict().is_none() && (entry.submission.purpose != Purpose::Score) == is_trial
    };
    let waiting = snapshot.submissions_of(me.id).filter(is_ahead).count();
    if waiting >= limits::WAITING_SUBMISSIONS {
        let what = if is_trial { "trials" } else { "submissions" };
        let message = format!("You have {waiting} {what} waiting. Wait for a verdict first.");
        return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
    }
    Ok(())
}

fn check_sizes(SubmittedFiles { source, input }: &SubmittedFiles, is_outputs: bool) -> Reply<()> {
    let (what, limit, advice) = match is_outputs {
        true => ("upload", limits::OUTPUTS, "Choose the files of your outputs."),
        false => ("source", limits::SOURCE, "Choose a file, or paste your source."),
    };
    if source.trim_ascii().is_empty() {
        return Err(Refusal::invalid(advice));
    }
    let input = input.as_deref().unwrap_or_default();
    for (what, bytes, limit) in [(what, &**source, limit), ("input", input, limits::INPUT)] {
        if bytes.len() as u64 > limit.0 {
            let message = format!("The {what} is too large: the limit is {limit}.");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
    }
    Ok(())
}

fn language_of<'a>(
    context: &'a RequestContext,
    problem: &ServedProblem,
    new: &NewSubmission,
) -> Reply<&'a Language> {
    let table = context.app.languages();
    let offered: Vec<&Language> = context.languages_for(problem).collect();
    let find = |id: &str| offered.iter().copied().find(|language| language.id == id);
    let language = match (&*new.language, &*new.file_name, &*offered) {
        ("", "", [only]) => Some(*only),
        ("", "", _) => {
            sprague_source::languages_of(&sprague_base::text::to_unix(&new.files.source))
                .iter()
                .find_map(|id| find(id))
        }
        ("", name, _) => table.of_file(Path::new(name)).ok().and_then(|it| find(&it.id)),
        (id, ..) => table.named(id).ok().and_then(|it| find(&it.id)),
    };
    language.ok_or_else(|| {
        let ids: Vec<&str> = offered.iter().map(|language| &*language.id).collect();
        Refusal::invalid(match &ids[..] {
            [] => "No worker has a language that this problem allows. Tell the organiser.".into(),
            _ => format!("Choose one of this problem's languages: {}.", ids.join(", ")),
        })
    })
}

/// Whether a worker may make a file of that name.
fn is_plain(name: &str) -> bool {
    (1..=100).contains(&name.len())
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c))
}

/// The given name if it is plain and of this language.
fn file_name(given: &str, language: &Language) -> String {
    match given.rsplit_once('.') {
        Some((stem, end)) if is_plain(stem) && language.extensions.iter().any(|it| it == end) => {
            given.to_owned()
        }
        _ => format!("solution.{}", language.extensions.first().map_or("txt", String::as_str)),
    }
}

fn entry_point(language: &Language, file_name: &str, source: &[u8]) -> Option<String> {
    if language.classes {
        let main = language.code(&String::from_utf8_lossy(source)).java_classes().main;
        return Some(main.unwrap_or("Main".to_owned()));
    }
    language.starts_from_a_file().then(|| file_name.to_owned())
}

/// The result as this requestor may see it. `None` until there is one.
pub async fn result_of(
    context: &RequestContext,
    entry: &SubmissionState,
) -> Reply<Option<Judgement>> {
    if entry.verdict().is_none() {
        return Ok(None);
    }
    let Some(mut result) = context.app.state.store.result(entry.judgement.id).await? else {
        return Ok(None);
    };
    let gone = Problem::default();
    let problem = context.snapshot.problem(&entry.submission.problem).map_or(&gone, |it| &it.model);
    if let Some(best) = context.bests().of(&entry.submission.problem)
        && entry.submission.purpose == Purpose::Score
    {
        best.rescale(&problem.scoring, &mut result);
    }
    Ok(Some(context.viewer_of(entry).result(entry.submission.purpose, result, problem)))
}
