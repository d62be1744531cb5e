//! Small pieces that several pages share.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use sprague_base::verdict::Verdict;
use sprague_contest::clics::clock;
use sprague_contest::store::{ANSWER, Purpose};
use sprague_contest::{AttemptOutcome, Style};

use super::standings::short;
use crate::http::{RequestContext, repeats, secrets};
use crate::state::{ServedProblem, SubmissionState, length};

pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A moment by the contest's clock, or by the team's own.
pub fn when(context: &RequestContext, time: i64) -> String {
    match context.start_and_end().map(|own| own.start) {
        Some(start) if time >= start => clock(length(time - start)),
        _ => "before the start".to_owned(),
    }
}

pub fn label(problem: &ServedProblem) -> Markup {
    html! { span.label style={ "--balloon:" (problem.balloon) } { (problem.label) } }
}

pub fn problem_link(context: &RequestContext, id: &str) -> Markup {
    html! {
        @match context.problem(id) {
            Ok(problem) => a.problem href=(problem.address()) { (label(problem)) span { (problem.title) } },
            Err(_) => (id),
        }
    }
}

/// The class that colours a verdict.
pub fn verdict_class(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        None => "waiting",
        Some(Verdict::Accepted) => "good",
        Some(Verdict::Skipped) => "skipped",
        Some(Verdict::CompileError | Verdict::JudgeError) => "odd",
        Some(_) => "bad",
    }
}

pub fn verdict(context: &RequestContext, entry: &SubmissionState) -> Markup {
    let (snapshot, bests) = (&context.snapshot, context.bests());
    let SubmissionState { submission, judgement } = entry;
    let mut verdict_class = verdict_class(entry.verdict());
    let mut words = match (entry.verdict(), submission.purpose) {
        (Some(Verdict::Accepted), Purpose::Input) => "Ran".to_owned(),
        (Some(Verdict::Accepted), Purpose::Samples) => "Samples passed".to_owned(),
        (Some(Verdict::CompileError), _) if submission.language == ANSWER => {
            "Unreadable".to_owned()
        }
        (Some(verdict), _) => sentence(verdict.words()),
        (None, _) if judgement.started_at.is_none() => "Queued".to_owned(),
        (None, _) if judgement.progress.is_empty() => "Building".to_owned(),
        (None, _) => {
            format!(
                "Test {} of {}",
                judgement.progress.iter().flatten().count(),
                judgement.progress.len()
            )
        }
    };
    let problem = snapshot.problem(&submission.problem);
    // A bot's points come from the ladder, whatever it did against the problem's own opponent.
    let is_on_ladder = bests.is_on_ladder(submission);
    if is_on_ladder == Some(true) {
        (words, verdict_class) = ("On the ladder".to_owned(), "good");
    }
    if let Some(problem) = problem.filter(|_| submission.purpose == Purpose::Score)
        && is_on_ladder != Some(false)
        && let AttemptOutcome::Judged { solved, score, .. } = bests.outcome(problem, judgement)
    {
        let is_partial = !solved && entry.verdict() == Some(Verdict::Accepted);
        if is_partial || snapshot.rules().scoring == Style::Ioi {
            let is_relative = bests.of(&problem.id).is_some() || is_on_ladder.is_some();
            let shown = if is_relative { short(score).to_string() } else { score.to_string() };
            words += &format!(" · {shown}/{}", problem.max_score());
            if is_on_ladder.is_none() && !solved && (is_partial || score.points() > 0.0) {
                verdict_class = "odd";
            }
        }
    }
    html! { span.verdict.(verdict_class) { (words) } }
}

/// What every form that posts has: the id that makes it safe to send twice, and the place where the
/// script says why it was refused.
pub fn alert() -> Markup {
    html! {
        input type="hidden" name=(repeats::ID_FIELD) value=(secrets::token());
        p.alert role="alert" hidden {}
    }
}

/// A form that is only a button. `question` is asked first, if there is one.
pub fn action(address: &str, class: &str, text: &str, question: Option<&str>) -> Markup {
    html! {
        form method="post" action=(address) id=(address.replace('/', "-")) data-confirm=[question] {
            button.(class) { (text) } (alert())
        }
    }
}

pub fn text_block(title: &str, text: &str) -> Markup {
    block(title, html! { (text) })
}

pub fn block(title: &str, text: Markup) -> Markup {
    html! {
        figure.block {
            figcaption { (title) button.copy type="button" aria-label={ "Copy: " (title) } { "Copy" } }
            // A browser drops the first newline of a `pre`.
            pre tabindex="0" { "\n" (text) }
        }
    }
}

/// One page of a long list.
pub struct Paging {
    page: usize,
    pages: usize,
    size: usize,
}

impl Paging {
    pub const ROWS: usize = 100;

    pub fn new(wanted: Option<usize>, rows: usize) -> Self {
        Self::by(Self::ROWS, wanted, rows)
    }

    /// With `size` rows on a page.
    pub fn by(size: usize, wanted: Option<usize>, rows: usize) -> Self {
        let pages = rows.div_ceil(size).max(1);
        Self { page: wanted.unwrap_or(1).clamp(1, pages), pages, size }
    }

    /// The next page, and after the last the first.
    pub fn following(&self) -> usize {
        self.page % self.pages + 1
    }

    pub fn range(&self) -> std::ops::Range<usize> {
        (self.page - 1) * self.size..self.page * self.size
    }

    /// `query` holds the list's other parameters, each followed by `&`.
    pub fn links(&self, query: &str) -> Markup {
        let Self { page, pages, .. } = *self;
        html! {
            @if pages > 1 {
                nav.paging aria-label="Pages" {
                    @if page > 1 { a href={ "?" (query) "page=" (page - 1) } { "← Previous" } }
                    span { "Page " (page) " of " (pages) }
                    @if page < pages { a href={ "?" (query) "page=" (page + 1) } { "Next →" } }
                }
            }
        }
    }
}

/// Bytes that a browser saves, and never shows.
pub fn download(name: &str, bytes: impl Into<Body>) -> Response {
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{}", escaped(name))),
    ];
    (headers, bytes.into()).into_response()
}

/// `text` as one part of an address.
pub fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'_' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}
