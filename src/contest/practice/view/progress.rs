//! A bar for each tag, and the problem to try next.

use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{BOLD, DIM, GOOD, paint};
use sprague_base::terminal::table::Table;

use crate::practice::progress::{Progress, Suggestion, TagProgress};

const BAR: usize = 20;

pub fn render(progress: &Progress) -> String {
    let heading = format!("{} of {} solved", progress.solved, count(progress.total, "problem"));
    let mut text = paint(BOLD, heading) + "\n";
    let (begun, untried): (Vec<_>, Vec<_>) = progress.tags.iter().partition(|it| it.solved > 0);
    let mut table = Table::default().align_right([2]);
    for &TagProgress { ref tag, solved, total } in begun {
        let full = (solved * BAR / total).max(1);
        let bar = paint(GOOD, "█".repeat(full)) + &paint(DIM, "░".repeat(BAR - full));
        table.row([printable_line(tag), bar, format!("{solved} of {total}")]);
    }
    text += &table.to_string();
    if !untried.is_empty() {
        let tags: Vec<String> = untried.iter().map(|it| printable_line(&it.tag)).collect();
        let line = format!("none yet in {}", tags.join(", "));
        let options = textwrap::Options::new(sprague_base::terminal::width())
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        text += &(paint(
            DIM,
            textwrap::fill(&line, options.initial_indent("  ").subsequent_indent("  ")),
        ) + "\n");
    }
    if let Some(Suggestion { name, title, difficulty, reason }) = &progress.next {
        let level = difficulty.map(|level| format!(" · level {level}")).unwrap_or_default();
        let command = format!("sprague show {}", shlex::try_quote(name).unwrap_or_default());
        let [title, reason, command] = [title, reason, &command].map(|it| printable_line(it));
        text += &format!("\n{} {title}{level} · {reason}\n  {command}\n", paint(BOLD, "Next:"));
    }
    text
}
