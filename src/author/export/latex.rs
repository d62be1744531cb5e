//! A statement's Markdown as the LaTeX that Kattis tools typeset.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub fn statement(title: &str, markdown: &str) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut out = format!("\\problemname{{{}}}\n", escape(title));
    if escape(title) != title {
        out += &format!("%% plainproblemname: {}\n", title.replace('\n', " "));
    }
    out.push('\n');
    let (mut verbatim, mut first_cell) = (false, true);
    for event in Parser::new_ext(markdown, options) {
        out += &match event {
            Event::Start(Tag::TableCell) => {
                if std::mem::take(&mut first_cell) { "" } else { " & " }.into()
            }
            Event::Start(tag) => {
                verbatim = matches!(tag, Tag::CodeBlock(_));
                first_cell |= matches!(tag, Tag::TableHead | Tag::TableRow);
                open(&tag)
            }
            Event::End(tag) => {
                verbatim = false;
                close(tag).into()
            }
            Event::Text(text) if verbatim => text.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escape(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escape(&code).replace("--", "-{}-")),
            Event::InlineMath(maths) => format!("${maths}$"),
            Event::DisplayMath(maths) => format!("\\[{maths}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\{}\n".into(),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => continue,
        };
    }
    out.trim_end().to_owned() + "\n"
}

fn open(tag: &Tag) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::List(None) => "\n\\begin{itemize}\n",
        Tag::List(Some(_)) => "\n\\begin{enumerate}\n",
        Tag::Item => "\\item{} ",
        Tag::Image { dest_url, .. } => {
            return format!(
                "\\begin{{center}}\n\\includegraphics[width=0.6\\textwidth]{{{dest_url}}}\n\n"
            );
        }
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::Strikethrough => "\\sout{",
        Tag::Link { dest_url, .. } => {
            return format!("\\href{{{}}}{{", dest_url.replace('%', "\\%").replace('#', "\\#"));
        }
        Tag::Table(alignments) => {
            let column = |alignment: &Alignment| match alignment {
                Alignment::Right => "r|",
                Alignment::Center => "c|",
                Alignment::Left | Alignment::None => "l|",
            };
            let columns: String = alignments.iter().map(column).collect();
            return format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
        }
        _ => "",
    }
    .into()
}

fn close(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Image => "\n\\end{center}\n",
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => "}",
        TagEnd::TableHead | TagEnd::TableRow => " \\\\ \\hline\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '−' => "$-$".into(),
        _ => c.into(),
    };
    text.chars().map(escaped).collect()
}
