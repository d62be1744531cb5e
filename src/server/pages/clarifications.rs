//! Questions, answers and announcements.

use std::sync::Arc;

use axum::Form;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::printable::printable;

use super::layout::page;
use super::parts::{alert, problem_link, when};
use crate::http::{Refusal, Reply, RequestContext, ensure_that, limits};
use crate::state::{Audience, Phase, Snapshot, To, Topic};
use crate::store::{Clarification, Readers};

const HERE: &str = "/clarifications";
/// As the form's `to`: an announcement that says nothing of the problems.
const ANYONE: &str = "anyone";

/// Whether anyone may read it: an announcement, or an answer to everyone.
pub fn is_public(note: &Clarification) -> bool {
    note.asker_id.is_none() && note.recipient_id.is_none()
}

fn can_read(context: &RequestContext, note: &Clarification) -> bool {
    let is_mine = |me| note.asker_id == Some(me) || note.recipient_id == Some(me);
    let question = || find(&context.snapshot, note.reply_to?);
    let answers_me = || question().is_some_and(|it| it.asker_id == context.account_id());
    let is_told =
        || context.snapshot.shows_announcement(note, context.page_audience(), context.now);
    context.is_organiser()
        || context.account_id().is_some_and(is_mine)
        || is_public(note) && (is_told() || answers_me())
}

pub fn unanswered(snapshot: &Snapshot) -> usize {
    let notes = || snapshot.clarifications.iter();
    let answered: std::collections::HashSet<i64> = notes().filter_map(|it| it.reply_to).collect();
    notes().filter(|note| note.asker_id.is_some() && !answered.contains(&note.id)).count()
}

/// For the organiser, the questions that wait. For a team, the script hides what it has seen.
pub fn badge(context: &RequestContext) -> Markup {
    let is_for_me = |note: &&Arc<Clarification>| note.asker_id.is_none() && can_read(context, note);
    html! {
        @if context.is_organiser() {
            @let waiting = unanswered(&context.snapshot);
            @if waiting > 0 { " " span.badge { (waiting) } }
        } @else if let Some(latest) = context.snapshot.clarifications.iter().rfind(is_for_me) {
            " " span.badge data-written=(latest.written_at) hidden { "new" }
        }
    }
}

/// A team's latest answer and the latest other news, which the script shows until they are seen.
pub fn news(context: &RequestContext) -> Markup {
    let Some(me) = context.account_id().filter(|_| !context.is_organiser()) else {
        return html! {};
    };
    let snapshot = &context.snapshot;
    let asker_of = |note: &Clarification| find(snapshot, note.reply_to?)?.asker_id;
    let latest = |is_answer: bool| {
        let mut notes = snapshot.clarifications.iter();
        notes.rfind(|note| {
            note.asker_id.is_none()
                && can_read(context, note)
                && (asker_of(note) == Some(me)) == is_answer
        })
    };
    html! {
        aside #news role="status" data-live="contest clarifications" {
            @for (is_answer, title) in [(false, "New clarification"), (true, "Your question has an answer")] {
                @if let Some(note) = latest(is_answer) {
                    div id={ "news-" (note.id) } data-written=(note.written_at) hidden {
                        a href={ (HERE) "#clarification-" (note.reply_to.unwrap_or(note.id)) } {
                            b { (title) } " " span { (note.text.chars().take(100).collect::<String>()) }
                        }
                        button type="button" aria-label="Dismiss" { "✕" }
                    }
                }
            }
        }
    }
}

fn find(snapshot: &Snapshot, id: i64) -> Option<&Clarification> {
    let notes = &snapshot.clarifications;
    Some(&notes[notes.binary_search_by_key(&id, |note| note.id).ok()?])
}

pub async fn show(context: RequestContext) -> Markup {
    let mut threads = indexmap::IndexMap::<i64, Vec<&Clarification>>::new();
    for note in context.snapshot.clarifications.iter().filter(|note| can_read(&context, note)) {
        threads.entry(note.reply_to.unwrap_or(note.id)).or_default().push(note);
    }
    // The latest come first, but for the organiser, after those that wait, longest waiting first.
    threads.sort_by_key(|_, notes| match &notes[..] {
        [question] if question.asker_id.is_some() && context.is_organiser() => (0, question.id),
        notes => (1, -notes.last().map_or(0, |note| note.id)),
    });
    let (title, address, button) = match context.is_organiser() {
        true => ("Announce", "/organiser/clarifications", "Tell everyone"),
        false => ("Ask the organiser", "/clarifications", "Ask"),
    };
    let content = html! {
        h1 { "Clarifications" }
        div.split {
            div #threads .stack data-live="contest clarifications" {
                @if threads.is_empty() { p.card.empty { "No questions or announcements yet." } }
                @for (&first, notes) in &threads { (thread(&context, first, notes)) }
            }
            form #write .card method="post" action=(address) autocomplete="off" data-draft="problem text" data-done="Sent." {
                h2 { (title) }
                label {
                    "About"
                    select #about name="problem" data-live="contest" {
                        option value="" { "The contest" }
                        @for problem in context.problems().iter().filter(|_| context.phase() != Phase::Before) {
                            option value=(problem.id) { (problem.label) " · " (problem.title) }
                        }
                    }
                }
                label { "Text" textarea.prose name="text" rows="5" required maxlength=(limits::TEXT_CHARS) {} }
                @if context.is_organiser() && context.snapshot.terms().personal_ms.is_some() {
                    label.inline {
                        input type="checkbox" name="to" value=(ANYONE);
                        "Also tell spectators and teams that have not started"
                    }
                }
                (alert())
                button.primary { (button) }
            }
        }
    };
    page(&context, "Clarifications", "/clarifications", content)
}

/// An answer to everyone shows its question, but not who asked.
fn thread(context: &RequestContext, first: i64, readable: &[&Clarification]) -> Markup {
    let Some(head) = find(&context.snapshot, first) else { return html! {} };
    let answers = readable.iter().filter(|note| note.reply_to.is_some());
    let is_answered = answers.clone().next().is_some();
    let is_withheld = context.is_organiser()
        && is_public(head)
        && !context.snapshot.shows_announcement(head, Audience::Public, context.now);
    html! {
        article.card.thread id={ "clarification-" (first) } {
            div.row {
                b { @match head.asker_id {
                    None => "Announcement",
                    Some(asker) if context.is_organiser() => bdi { (context.snapshot.name_of(asker)) },
                    Some(_) if can_read(context, head) => "Your question",
                    Some(_) => "A question",
                } }
                span.grow { @if let Some(problem) = &head.problem { (problem_link(context, problem)) } }
                @if head.asker_id.is_some() && !is_answered && context.is_organiser() { span.verdict.waiting { "Waiting" } }
                @if is_withheld { span.quiet { "for teams that have started" } }
                span.quiet { (when(context, head.written_at)) }
            }
            p.said { (head.text) }
            @for answer in answers {
                blockquote {
                    p.quiet {
                        @if is_public(answer) { "Answer to everyone" } @else { "Private answer" }
                        " · " (when(context, answer.written_at))
                    }
                    p.said { (answer.text) }
                }
            }
            @if head.asker_id.is_some() && context.is_organiser() {
                // The same elements either way, so that a colleague's answer leaves what is being typed.
                details open[!is_answered] { summary hidden[!is_answered] { "Answer again" } (answer_form(first)) }
            } @else if head.asker_id.is_some() && !is_answered {
                p { span.verdict.waiting { "Waiting for an answer" } }
            }
        }
    }
}

fn answer_form(question: i64) -> Markup {
    html! {
        form method="post" action="/organiser/clarifications" {
            input type="hidden" name="reply_to" value=(question);
            textarea.prose name="text" rows="2" required maxlength=(limits::TEXT_CHARS) aria-label="Answer" {}
            (alert())
            div.row {
                button.primary name="to" value="asker" { "Answer privately" }
                button name="to" value="everyone" { "Show question and answer to everyone" }
            }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ClarificationForm {
    text: String,
    problem: String,
    reply_to: Option<i64>,
    to: String,
}

pub async fn ask(context: RequestContext, Form(form): Form<ClarificationForm>) -> Reply<Redirect> {
    let me = context.me()?.id;
    ensure_that(!context.is_organiser(), "The organiser announces and answers, and does not ask.")?;
    context.app.limits.writes.spend(me)?;
    add(&context, Clarification { asker_id: Some(me), ..note(&context, &form)? }).await
}

pub async fn answer_or_announce(
    context: RequestContext,
    Form(form): Form<ClarificationForm>,
) -> Reply<Redirect> {
    let mut new = note(&context, &form)?;
    if let Some(id) = form.reply_to {
        let mut notes = context.snapshot.clarifications.iter();
        let question = notes.find(|note| note.id == id && note.asker_id.is_some());
        let question = question.ok_or_else(Refusal::not_found)?;
        (new.reply_to, new.problem) = (Some(id), question.problem.clone());
        new.recipient_id = question.asker_id.filter(|_| form.to != "everyone");
        // It is shown with its question, wherever the start has been moved since.
        if question.readers == Readers::Started {
            new.readers = Readers::Started;
        }
    } else if form.to == ANYONE {
        ensure_that(
            new.problem.is_none(),
            "What is said of a problem is only for teams that have started.",
        )?;
        new.readers = Readers::Anyone;
    }
    add(&context, new).await
}

fn note(context: &RequestContext, form: &ClarificationForm) -> Reply<Clarification> {
    let text = form.text.trim().replace("\r\n", "\n");
    if !(1..=limits::TEXT_CHARS).contains(&text.chars().count()) {
        return Err(Refusal::invalid(format!(
            "Write from 1 to {} characters.",
            limits::TEXT_CHARS
        )));
    }
    let problem =
        Some(&form.problem).filter(|id| !id.is_empty() && context.phase() != Phase::Before);
    let problem = problem.map(|id| context.problem(id)).transpose()?.map(|it| it.id.clone());
    let has_started = context.snapshot.phase(context.now) != Phase::Before;
    Ok(Clarification {
        readers: if has_started { Readers::Started } else { Readers::Anyone },
        text: printable(&text),
        problem,
        written_at: context.now,
        ..Default::default()
    })
}

async fn add(context: &RequestContext, mut new: Clarification) -> Reply<Redirect> {
    let state = &context.app.state;
    let mut change = state.change().await;
    ensure_that(!change.is_final(), "The results are final.")?;
    let store = state.store.with_receipt(context.receipt(HERE));
    new.id = store.add_clarification(change.served.id, &new).await?;
    let party = new.asker_id.or(new.recipient_id);
    change.apply(|snapshot| {
        snapshot.clarifications.push(Arc::new(new));
        snapshot.revise(if party.is_some() { Audience::Organiser } else { Audience::Public });
    });
    for to in party.map_or(vec![To::Everyone], |party| vec![To::Account(party), To::Organiser]) {
        state.signals.send(to, Topic::Clarifications);
    }
    Ok(Redirect::to(HERE))
}
