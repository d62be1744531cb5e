//! What the students' pages and the teacher's share. Each is one file, with no scripts.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use sprague_base::verdict::Verdict;

use crate::mistakes::Mistake;
use crate::stress::Counterexample;

/// How every page starts.
pub(super) const START: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>"#;

pub fn is_page(path: &std::path::Path) -> bool {
    sprague_base::output::starts_with(path, START)
}

/// `style` adds to the common rules.
pub fn page(title: &str, style: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

pub fn text_block(title: &str, text: &str) -> Markup {
    html! { figure.block { figcaption { (title) } pre { "\n" (text) } } }
}

pub fn verdict(verdict: Verdict) -> Markup {
    html! { span.good[verdict.is_accepted()].bad[verdict.is_failure()] { (verdict.words()) } }
}

/// The teacher's words, if there are any.
pub fn comment(text: &str) -> Markup {
    html! { @if !text.is_empty() { blockquote.comment { (text) } } }
}

pub fn explanation(mistake: Mistake) -> Markup {
    html! { p.explanation { strong { (mistake.sentence()) } " " (with_code(mistake.advice)) } }
}

/// Sets what is between backticks as code.
pub fn with_code(text: &str) -> Markup {
    html! {
        @for (at, part) in text.split('`').enumerate() {
            @if at % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn counterexample(found: &Counterexample) -> Markup {
    let output = if found.output.trim().is_empty() { "(nothing)" } else { &found.output };
    html! {
        h3 { "A small input that it fails: " (verdict(found.verdict)) }
        (text_block("Input", &found.input))
        div.pair { (text_block("A right answer", &found.expected)) (text_block("Output", output)) }
        @if !found.stderr.is_empty() { (text_block("Standard error", &found.stderr)) }
    }
}
