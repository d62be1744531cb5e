//! The form that submits to a problem. `editor.js` makes its text box an editor.

use axum::extract::{Multipart, Path};
use axum::response::Redirect;
use maud::{Markup, html};
use sprague_contest::store::{Purpose, SubmittedFiles};

use super::outputs;
use super::parts::alert;
use crate::http::{Refusal, Reply, RequestContext, limits};
use crate::state::{Phase, ServedProblem};
use crate::submit::{NewSubmission, submit};

pub fn form(context: &RequestContext, problem: &ServedProblem, me: i64) -> Markup {
    if problem.model.mode.is_submit_answer() {
        return outputs::form(context, problem);
    }
    let has_templates = problem.model.mode.signature().is_some() || !problem.stubs.is_empty();
    let hint = has_templates.then_some("Choose a language to start from its template.");
    html! {
        // Without `autocomplete`, a browser may put one team's text back into the next team's page.
        form #editor .card method="post" action={ (problem.address()) "/submissions" } autocomplete="off"
            enctype="multipart/form-data" data-keep data-draft="source file_name language input" {
            div.row {
                label.grow { "Language" (languages(context, problem, me)) }
                label.grow { "File" input type="file" name="file" data-limit=(limits::SOURCE.0); }
            }
            input type="hidden" name="file_name";
            div.field {
                label for="typed" { "Or write or paste your source" }
                div.editor {
                    div.numbers aria-hidden="true" {}
                    textarea #typed name="source" rows="15" wrap="off" spellcheck="false" autocapitalize="off"
                        autocorrect="off" placeholder=[hint] aria-describedby="keys" {}
                }
                p #keys .quiet hidden { "Tab indents. Esc, then Tab, leaves the editor. Ctrl+Enter submits." }
            }
            (alert())
            div #buttons .row data-live="contest" {
                (submit_button(context))
                @if !problem.samples.is_empty() {
                    button name="purpose" value="samples" { "Try the samples" }
                }
            }
            @if problem.takes_own_input() {
                details {
                    summary { "Try your own input" }
                    textarea name="input" rows="4" wrap="off" spellcheck="false" aria-label="Your input" {}
                    button name="purpose" value="input" { "Run on this input" }
                }
            }
        }
    }
}

pub fn submit_button(context: &RequestContext) -> Markup {
    let is_open = context.phase() == Phase::Running || context.is_organiser();
    html! {
        button.primary name="purpose" value="score" disabled[!is_open] data-once {
            @if is_open { "Submit" } @else { "Time is up" }
        }
    }
}

fn languages(context: &RequestContext, problem: &ServedProblem, me: i64) -> Markup {
    let last_used =
        context.snapshot.submissions_of(me).next_back().map(|it| &it.submission.language);
    let offered: Vec<_> = context.languages_for(problem).collect();
    html! {
        select name="language" {
            @if offered.len() != 1 { option value="" { "Detect it" } }
            @for language in offered {
                option value=(language.id) data-extensions=(language.extensions.join(" "))
                    data-template=[problem.template(&language.id)]
                    selected[last_used == Some(&language.id)] { (language.name) }
            }
        }
    }
}

pub async fn post(
    context: RequestContext,
    Path(id): Path<String>,
    mut form: Multipart,
) -> Reply<Redirect> {
    let address = context.problem(&id)?.address();
    let mut new = NewSubmission {
        problem: id,
        language: String::new(),
        file_name: String::new(),
        purpose: Purpose::Score,
        files: SubmittedFiles { source: Vec::new(), input: None },
    };
    let broken =
        |error: axum::extract::multipart::MultipartError| Refusal::invalid(error.body_text());
    let (mut uploads, mut input) = (Vec::new(), String::new());
    while let Some(field) = form.next_field().await.map_err(broken)? {
        let name = field.name().unwrap_or_default().to_owned();
        if name == "file" {
            let file_name = field.file_name().unwrap_or_default().to_owned();
            let bytes = field.bytes().await.map_err(broken)?;
            // With no file chosen, a browser sends one that has neither.
            if !(file_name.is_empty() && bytes.is_empty()) {
                uploads.push((file_name, bytes));
            }
            continue;
        }
        // A browser sends every line of a text box with CRLF.
        let text = field.text().await.map_err(broken)?.replace("\r\n", "\n");
        match &*name {
            "language" => new.language = text,
            "file_name" => new.file_name = text,
            "source" => new.files.source = text.into_bytes(),
            "input" => input = text,
            "purpose" => {
                new.purpose =
                    Purpose::try_from(text).map_err(|it| Refusal::invalid(it.to_string()))?;
            }
            _ => {}
        }
    }
    let typed = String::from_utf8_lossy(&new.files.source).into_owned();
    if let Some(upload) = outputs::as_one_file(uploads).await? {
        (new.file_name, new.files.source) = upload;
    }
    if new.purpose == Purpose::Input {
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        new.files.input = Some(input.into_bytes());
    }
    let location = format!("{address}#result");
    submit(&context, new, |_| location.clone()).await.map_err(|it| Refusal { typed, ..it })?;
    Ok(Redirect::to(&location))
}
