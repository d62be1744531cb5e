//! What went wrong on one test, for a page. Each page styles `.block`, `.pair` and `.message`.

use maud::{Markup, html};

use crate::check::Excerpt;
use crate::{NearMiss, TestResult};

/// `text_block` draws a text under its title.
pub fn failure(test: &TestResult, text_block: impl Fn(&str, &str) -> Markup) -> Markup {
    let block = |title, text: &str| html! { @if !text.is_empty() { (text_block(title, text)) } };
    html! {
        @if !test.message.is_empty() && test.message != test.feedback { p.message { (test.message) } }
        (block("From the checker", &test.feedback))
        @if let Some(evidence) = &test.evidence {
            (block("Input", &evidence.input))
            @match &evidence.mismatch {
                // An excerpt might end before the answer.
                Some(mismatch) if evidence.near_miss == Some(NearMiss::ExtraText) => {
                    div.pair { (excerpt("Expected", &mismatch.expected)) (block("Output", &evidence.output)) }
                }
                Some(mismatch) => {
                    div.pair { (excerpt("Expected", &mismatch.expected)) (excerpt("Got", &mismatch.got)) }
                    (block("Output", &evidence.output))
                }
                None => (block("Output", &evidence.output)),
            }
            (block(if evidence.game.is_some() { "Game" } else { "Dialogue" }, &evidence.transcript))
            (block("Standard error", &evidence.stderr))
        }
    }
}

fn excerpt(title: &str, excerpt: &Excerpt) -> Markup {
    html! {
        figure.block {
            figcaption { (title) span { "line " (excerpt.line) } }
            pre tabindex="0" {
                "\n" (excerpt.before)
                mark { @if excerpt.token.is_empty() { i { "nothing more" } } @else { (excerpt.token) } }
                (excerpt.after)
            }
        }
    }
}
