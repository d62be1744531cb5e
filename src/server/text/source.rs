//! Source code, coloured or compared.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};
use sprague_base::printable::printable_bytes;
use sprague_source::{Code, Style, Syntax};
use tokio::sync::Semaphore;

/// A longer source is shown without colours.
const LONGEST_SOURCE: usize = 64 << 10;

/// Colouring never takes more than one core from the contest.
static PERMIT: Semaphore = Semaphore::const_new(1);

pub fn plain(source: &[u8]) -> String {
    printable_bytes(&sprague_base::text::to_unix(source))
}

pub async fn highlighted(source: &str, syntax: Option<&'static Syntax>) -> Markup {
    if let Some(syntax) = syntax.filter(|_| source.len() <= LONGEST_SOURCE)
        && let Ok(permit) = PERMIT.try_acquire()
    {
        let source = source.to_owned();
        let coloured = tokio::task::spawn_blocking(move || (colour(&source, syntax), permit).0);
        if let Ok(coloured) = coloured.await {
            return coloured;
        }
    }
    html! { (source) }
}

fn colour(source: &str, syntax: &'static Syntax) -> Markup {
    let class = |style| match style {
        Style::Comment => "s-comment",
        Style::Keyword => "s-keyword",
        Style::Text => "s-string",
        Style::Constant => "s-constant",
        Style::Function => "s-function",
    };
    html! {
        @for (style, text) in Code::new(syntax, source).highlight() {
            @if let Some(style) = style { span class=(class(style)) { (text) } } @else { (text) }
        }
    }
}

/// The lines that differ, with a little context. `None` if there are none.
pub fn changes(old: &str, new: &str) -> Option<Markup> {
    let diff = TextDiff::configure().timeout(Duration::from_millis(100)).diff_lines(old, new);
    let hunks = diff.grouped_ops(2);
    (!hunks.is_empty()).then(|| {
        html! {
            @for hunk in &hunks {
                pre.diff tabindex="0" {
                    @for line in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
                        @let text = line.value().trim_end_matches('\n');
                        @match line.tag() {
                            ChangeTag::Delete => del { "- " (text) },
                            ChangeTag::Insert => ins { "+ " (text) },
                            ChangeTag::Equal => span { "  " (text) },
                        }
                    }
                }
            }
        }
    })
}
