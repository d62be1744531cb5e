//! A statement's Markdown and maths, as text for a terminal. `html` has them for a page.

pub mod figures;
mod hints;
pub mod html;
mod layout;
mod maths;
pub mod page;
mod sections;
mod symbols;
#[cfg(test)]
mod tests;

use anstyle::{AnsiColor, Style};
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use sprague_base::printable::printable;
use textwrap::core::display_width;

pub use self::hints::hints;
pub use self::sections::with_derived_sections;

const INDENT: &str = "    ";

/// `markdown` wrapped to `width` columns, with styles as escapes. Only lines of code may be longer.
pub fn to_terminal(markdown: &str, width: usize) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut typesetter = Typesetter { width: width.clamp(20, 1000), ..Typesetter::default() };
    let markdown = markdown.replace("\r\n", "\n");
    Parser::new_ext(&markdown, options).for_each(|event| typesetter.add(event));
    typesetter.done
}

#[derive(Default)]
struct Typesetter {
    width: usize,
    done: String,
    /// Whether an empty line comes before the next one.
    gap: bool,
    /// The open block's text so far. Each word carries its own style, so lines can break anywhere.
    text: String,
    styles: Vec<Style>,
    /// One for each open list item or quotation, as far as there is room.
    margins: Vec<Margin>,
    margins_left_out: usize,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    addresses: Vec<String>,
    rows: Vec<Vec<String>>,
    alignments: Vec<Alignment>,
    symbols: symbols::Symbols,
}

struct Margin {
    next: String,
    later: String,
}

impl Typesetter {
    fn add(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::InlineHtml(tag) if tag.trim_end_matches(['>', '/', ' ']) == "<br" => {
                self.text.push('\n');
            }
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.write(&text, self.style());
            }
            Event::Code(code) => self.write(&code, coloured(self.style())),
            Event::InlineMath(tex) => self.formula(&tex),
            Event::DisplayMath(tex) if !self.rows.is_empty() => self.formula(&tex),
            Event::DisplayMath(tex) => {
                self.end_block();
                let formula = maths::to_unicode(&tex, &mut self.symbols);
                self.push_margin(INDENT.into(), INDENT.into());
                self.write(&formula, self.style());
                self.end_block();
                self.pop_margin();
            }
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            Event::Rule => {
                self.end_block();
                self.text = "─".repeat(self.room());
                self.end_block();
            }
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        let style = self.style();
        self.styles.push(match &tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => style.bold().underline(),
            Tag::Heading { .. } | Tag::Strong | Tag::TableHead => style.bold(),
            Tag::Emphasis => style.italic(),
            Tag::Strikethrough => style.strikethrough(),
            Tag::CodeBlock(_) => coloured(style),
            _ => style,
        });
        match tag {
            Tag::Paragraph | Tag::Heading { .. } | Tag::HtmlBlock => self.flush(),
            Tag::CodeBlock(_) => self.end_block(),
            Tag::BlockQuote(_) => {
                self.flush();
                self.push_margin("│ ".into(), "│ ".into());
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                let mark = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "• ".to_owned(),
                };
                let hanging = " ".repeat(display_width(&mark));
                self.push_margin(mark, hanging);
            }
            Tag::Table(alignments) => {
                self.end_block();
                self.alignments = alignments;
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::Link { dest_url, .. } => self.addresses.push(dest_url.into_string()),
            Tag::Image { dest_url, .. } => {
                self.write("Picture: ", style);
                self.addresses.push(dest_url.into_string());
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        self.styles.pop();
        match tag {
            TagEnd::HtmlBlock if self.text.starts_with("<!--") => self.text.clear(),
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::HtmlBlock => self.end_block(),
            TagEnd::CodeBlock => {
                for line in std::mem::take(&mut self.text).lines() {
                    self.line(&format!("{INDENT}{line}"));
                }
                self.gap = true;
            }
            TagEnd::BlockQuote(_) | TagEnd::Item => {
                self.flush();
                self.pop_margin();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.gap |= self.lists.is_empty();
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.text);
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                for line in layout::table(&rows, &self.alignments, self.room()) {
                    self.line(&line);
                }
                self.gap = true;
            }
            TagEnd::Link | TagEnd::Image => {
                if let Some(address) = self.addresses.pop().filter(|to| !self.text.ends_with(to)) {
                    self.write(&format!(" ({address})"), self.style().dimmed());
                }
            }
            _ => {}
        }
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or_default()
    }

    fn formula(&mut self, tex: &str) {
        let formula = maths::to_unicode(tex, &mut self.symbols).replace('\n', "; ");
        let short = display_width(&formula) <= self.room() / 2;
        self.write(&formula.replace(' ', if short { layout::GLUE } else { " " }), self.style());
    }

    /// All of the author's text passes through here, after entities such as `&#27;` are decoded.
    fn write(&mut self, text: &str, style: Style) {
        for piece in printable(text).replace('\t', INDENT).split_inclusive([' ', '\n']) {
            let word = piece.trim_end_matches([' ', '\n']);
            if !word.is_empty() {
                self.text.push_str(&format!("{style}{word}{style:#}"));
            }
            self.text.push_str(&piece[word.len()..]);
        }
    }

    fn room(&self) -> usize {
        self.width - self.margins.iter().map(|margin| display_width(&margin.later)).sum::<usize>()
    }

    fn push_margin(&mut self, next: String, later: String) {
        if self.margins_left_out > 0 || self.room() < self.width / 2 + display_width(&later) {
            self.margins_left_out += 1;
        } else {
            self.margins.push(Margin { next, later });
        }
    }

    fn pop_margin(&mut self) {
        match self.margins_left_out {
            0 => drop(self.margins.pop()),
            _ => self.margins_left_out -= 1,
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            for line in layout::wrap(text.trim(), self.room()) {
                self.line(&line);
            }
        }
    }

    fn end_block(&mut self) {
        self.flush();
        self.gap = true;
    }

    fn line(&mut self, text: &str) {
        if std::mem::take(&mut self.gap) && !self.done.is_empty() {
            self.done.push('\n');
        }
        let mut line = String::new();
        for margin in &mut self.margins {
            line.push_str(&std::mem::replace(&mut margin.next, margin.later.clone()));
        }
        line.push_str(text);
        self.done.extend([line.trim_end(), "\n"]);
    }
}

fn coloured(style: Style) -> Style {
    style.fg_color(Some(AnsiColor::Cyan.into()))
}
