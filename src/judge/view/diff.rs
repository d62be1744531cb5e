//! The lines around the first wrong token, with that token marked.

use std::time::{Duration, Instant};

use anstyle::Style;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use sprague_base::terminal::first_chars;
use sprague_base::terminal::style::{BAD, DIM, GOOD, paint};
use sprague_base::terminal::table::width_of;

use crate::check::{Excerpt, Mismatch};

/// Characters of a line that are shown on each side of the token.
const REACH: usize = 28;

/// The lines to show for the answer and for the output.
pub fn sides(mismatch: &Mismatch) -> [Vec<String>; 2] {
    let (expected, got) = (&mismatch.expected, &mismatch.got);
    let [mut expected_differs, mut got_differs] =
        [expected, got].map(|side| vec![false; later(side).len()]);
    // Lines after the first wrong one are only diffed, as the checker never reached them.
    let [old, new] = [expected, got].map(|side| -> Vec<String> {
        let words = |line: &&str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        later(side).iter().map(words).collect()
    });
    let deadline = Instant::now() + Duration::from_millis(50);
    for change in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline)) {
        if change.tag() != DiffTag::Equal {
            expected_differs[change.old_range()].fill(true);
            got_differs[change.new_range()].fill(true);
        }
    }
    let numbered = [expected, got].iter().any(|side| side.line > 1 || !later(side).is_empty());
    let gutter = numbered.then(|| (expected.line.max(got.line) + 2).to_string().len());
    [side(expected, &expected_differs, GOOD, gutter), side(got, &got_differs, BAD, gutter)]
}

fn later(excerpt: &Excerpt) -> Vec<&str> {
    excerpt.after.lines().skip(usize::from(excerpt.token != "\n")).collect()
}

fn side(excerpt: &Excerpt, differs: &[bool], colour: Style, gutter: Option<usize>) -> Vec<String> {
    let number = |line: u64| {
        gutter.map(|width| paint(DIM, format!("{line:>width$} │ "))).unwrap_or_default()
    };
    let flat = |text: &str| text.replace('\t', " ");
    let mut earlier: Vec<&str> = excerpt.before.split('\n').collect();
    let lead = flat(&last_chars(earlier.pop().unwrap_or_default(), REACH));
    let rest =
        if excerpt.token == "\n" { "" } else { excerpt.after.lines().next().unwrap_or_default() };
    let token = match excerpt.token.as_str() {
        "" => "(end of output)",
        "\n" => "⏎",
        " " => "␣",
        "\t" => "⇥",
        token => token,
    };
    let first = excerpt.line.saturating_sub(earlier.len() as u64);
    let context = |text: &str| flat(&first_chars(text, 2 * REACH));
    let mut lines: Vec<String> =
        (first..).zip(earlier).map(|(at, text)| number(at) + &context(text)).collect();
    let start = number(excerpt.line) + &lead;
    lines.push(format!(
        "{start}{}{}",
        paint(colour.bold(), token),
        flat(&both_ends(rest, excerpt))
    ));
    // Colour alone would not show in a pipe.
    if gutter.is_some() || !lead.is_empty() || !rest.trim().is_empty() {
        lines.push(
            " ".repeat(width_of(&start))
                + &paint(colour.bold(), "^".repeat(width_of(token).max(1))),
        );
    }
    for ((at, text), &differs) in (excerpt.line + 1..).zip(later(excerpt)).zip(differs) {
        lines.push(number(at) + &paint(if differs { colour } else { Style::new() }, context(text)));
    }
    lines
}

/// A sentence has its answer last, so the middle of a line is what is left out, if its end is known.
fn both_ends(rest: &str, excerpt: &Excerpt) -> String {
    let is_whole = excerpt.after.contains('\n') || excerpt.after.len() < Excerpt::REACH;
    match rest.chars().count() {
        _ if !is_whole => first_chars(rest, REACH),
        length if length <= REACH + REACH / 2 => rest.into(),
        _ => rest.chars().take(REACH).collect::<String>() + &last_chars(rest, REACH / 2),
    }
}

fn last_chars(text: &str, count: usize) -> String {
    match text.char_indices().nth_back(count) {
        Some((start, skipped)) => format!("…{}", &text[start + skipped.len_utf8()..]),
        None => text.to_owned(),
    }
}
