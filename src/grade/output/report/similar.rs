//! The similar pairs, side by side.

use maud::{Markup, html};
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::count;

use crate::similarity::{Listing, Pair, Template};

const MAX_PAIRS: usize = 500;
/// So many pairs start unfolded.
const OPEN_PAIRS: usize = 3;
const MAX_LINES: usize = 400;
const MAX_LINE_CHARS: usize = 200;

pub fn pairs(pairs: &[Pair], template: &Template) -> Markup {
    html! {
        h2 { "Similar solutions" }
        @if pairs.is_empty() {
            p { "No two solutions are suspiciously close." }
        } @else {
            p.quiet { "A lead to read, not proof. Those that share the most code that others lack come first. The marked lines have the same shape in both." }
        }
        @for (at, pair) in pairs.iter().enumerate() {
            details.card open[at < OPEN_PAIRS] {
                summary {
                    strong { "rare code " (pair.rare) } " · " (pair.percent) "% shared · " (pair.problem) " · "
                    (printable_line(&pair.students.join(" and ")))
                }
                @if at < MAX_PAIRS {
                    div.sides { @for side in pair.listings(template) { div { @for file in &side { (listing(file)) } } } }
                } @else {
                    p { (printable_line(&pair.files.join(" and "))) }
                }
            }
        }
    }
}

pub fn listing(Listing { file, lines }: &Listing) -> Markup {
    html! {
        figure {
            figcaption { (printable_line(file)) }
            pre.source tabindex="0" {
                "\n"
                @for (line, is_shared) in lines.iter().take(MAX_LINES) {
                    @let line = printable(&sprague_base::terminal::first_chars(line, MAX_LINE_CHARS));
                    @if *is_shared { mark { (line) } } @else { (line) }
                    "\n"
                }
                @if lines.len() > MAX_LINES { i { "and " (count(lines.len() - MAX_LINES, "more line")) } }
            }
        }
    }
}
