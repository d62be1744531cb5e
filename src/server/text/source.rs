//! Source code, coloured or compared.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use maud::{Markup, PreEscaped, html};
use similar::{ChangeTag, TextDiff};
use sprague_base::printable::printable_bytes;
use syntect::html::{ClassStyle, ClassedHTMLGenerator};
use syntect::parsing::SyntaxSet;
use tokio::sync::Semaphore;

/// Past any of these, a source is shown without colours.
const LONGEST_LINE: usize = 500;
const LONGEST_SOURCE: usize = 64 << 10;
const HIGHLIGHT_DEADLINE: Duration = Duration::from_secs(2);

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
/// Colouring never takes more than one core from the contest.
static TURN: Semaphore = Semaphore::const_new(1);

pub fn plain(source: &[u8]) -> String {
    printable_bytes(source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source))
        .replace("\\r\n", "\n")
}

/// `extensions` are those of its language.
pub async fn highlighted(source: &str, extensions: &[String]) -> Markup {
    let is_modest =
        source.len() <= LONGEST_SOURCE && source.lines().all(|line| line.len() <= LONGEST_LINE);
    if is_modest && let Ok(turn) = TURN.try_acquire() {
        let (source, extensions) = (source.to_owned(), extensions.to_vec());
        let coloured = tokio::task::spawn_blocking(move || (colour(&source, &extensions), turn).0);
        if let Ok(Some(coloured)) = coloured.await {
            return PreEscaped(coloured);
        }
    }
    html! { (source) }
}

fn colour(source: &str, extensions: &[String]) -> Option<String> {
    let syntax = extensions.iter().find_map(|extension| {
        // The nearest of the syntaxes that syntect has.
        SYNTAXES.find_syntax_by_extension(match extension.as_str() {
            "ts" => "js",
            "pypy" => "py",
            "kt" => "scala",
            other => other,
        })
    })?;
    let style = ClassStyle::SpacedPrefixed { prefix: "s-" };
    let mut page = ClassedHTMLGenerator::new_with_class_style(syntax, &SYNTAXES, style);
    let began = Instant::now();
    for line in source.split_inclusive('\n') {
        page.parse_html_for_line_which_includes_newline(line).ok()?;
        if began.elapsed() > HIGHLIGHT_DEADLINE {
            return None;
        }
    }
    Some(page.finalize())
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
