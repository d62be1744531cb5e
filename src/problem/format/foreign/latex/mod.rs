//! The LaTeX that statements use, as Markdown. Maths passes through; of an unknown command,
//! the text of its arguments is kept.

mod blocks;
mod commands;
mod scanner;

use std::collections::HashMap;
use std::path::Path;

use sprague_base::files;

pub use self::blocks::code_block;
use self::scanner::{Scanner, uncomment};
use super::prose;

const MAX_DEPTH: usize = 32;
/// Bytes that macros and included files may add.
const MAX_EXPANSION: usize = 1 << 20;

pub struct Converted {
    /// Plain text, from `\problemname`.
    pub title: String,
    pub markdown: String,
}

/// Given `constant` or `input` and that command's argument, gives the text that it stands for.
pub type Lookup<'a> = &'a dyn Fn(&str, &str) -> Option<String>;

pub fn convert(source: &str, lookup: Lookup) -> Converted {
    let mut converter = Converter {
        lookup,
        macros: HashMap::new(),
        title: String::new(),
        footnotes: Vec::new(),
        depth: 0,
        expanded: 0,
        plain: false,
    };
    let mut markdown = converter.text(&uncomment(source));
    for (number, note) in (1..).zip(&converter.footnotes) {
        markdown += &format!("\n\n({number}) {note}");
    }
    Converted { title: converter.title, markdown: markdown.trim().to_owned() + "\n" }
}

/// The file that `\input` names from `folder`, if it is in the package.
pub fn included(root: &Path, folder: &Path, name: &str) -> Option<String> {
    let find = |name: &str| files::inside(root, &folder.join(name)).ok().filter(|p| p.is_file());
    prose(&find(&format!("{name}.tex")).or_else(|| find(name))?).ok()
}

struct Converter<'a> {
    lookup: Lookup<'a>,
    /// Each with its number of arguments.
    macros: HashMap<String, (usize, String)>,
    title: String,
    footnotes: Vec<String>,
    depth: usize,
    expanded: usize,
    /// No markup is written, as within code.
    plain: bool,
}

impl Converter<'_> {
    fn text(&mut self, source: &str) -> String {
        let (mut scanner, mut out) = (Scanner(source), String::new());
        if self.depth >= MAX_DEPTH {
            return "…".into();
        }
        self.depth += 1;
        while let Some(c) = scanner.char() {
            let ligature = !self.plain;
            let piece = match c {
                '\\' => self.command(scanner.command(), &mut scanner),
                '{' => self.text(scanner.group()),
                '}' => continue,
                '$' if scanner.eat("$$") => self.inline_maths(scanner.until("$$$")),
                '$' if scanner.eat("$") => self.display_maths(scanner.until("$$")),
                '$' => self.inline_maths(scanner.until("$")),
                '~' => " ".into(),
                '-' if ligature && scanner.eat("--") => "—".into(),
                '-' if ligature && scanner.eat("-") => "–".into(),
                '`' if ligature => if scanner.eat("`") { "“" } else { "‘" }.into(),
                '\'' if ligature && scanner.eat("'") => "”".into(),
                '<' if ligature && scanner.eat("<") => "«".into(),
                '>' if ligature && scanner.eat(">") => "»".into(),
                _ if c.is_whitespace() => {
                    let breaks = scanner.take_while(char::is_whitespace).matches('\n').count();
                    if breaks + usize::from(c == '\n') > 1 { "\n\n" } else { " " }.into()
                }
                _ => self.literal(c, &out),
            };
            append(&mut out, &piece);
        }
        self.depth -= 1;
        out
    }

    /// `c`, escaped if Markdown would read it as markup after `before`.
    fn literal(&self, c: char, before: &str) -> String {
        let starts_line = |text: &str| text.is_empty() || text.ends_with('\n');
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '$' | '&' | '~' => true,
            '#' | '>' | '-' | '+' => starts_line(before.trim_end_matches(' ')),
            '.' | ')' => {
                let rest = before.trim_end_matches(|c: char| c.is_ascii_digit());
                rest.len() < before.len() && starts_line(rest)
            }
            _ => false,
        };
        if is_markup && !self.plain { format!("\\{c}") } else { c.into() }
    }

    /// Text for one line.
    fn line(&mut self, source: &str) -> String {
        self.text(source).replace("\\\n", " ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn plain(&mut self, source: &str) -> String {
        let outer = std::mem::replace(&mut self.plain, true);
        let text = self.line(source);
        self.plain = outer;
        text
    }

    fn inline_maths(&mut self, source: &str) -> String {
        match self.maths(source) {
            maths if self.plain || maths.is_empty() => maths,
            maths => format!("${maths}$"),
        }
    }

    fn display_maths(&mut self, source: &str) -> String {
        format!("\n\n$${}$$\n\n", self.maths(source))
    }

    /// Maths on one line, with the statement's own macros expanded.
    fn maths(&mut self, source: &str) -> String {
        let (mut scanner, mut out) = (Scanner(source), String::new());
        self.depth += 1;
        loop {
            out += scanner.take_while(|c| c != '\\');
            if !scanner.eat("\\") {
                break;
            }
            let name = scanner.command();
            match (self.expand(name, &mut scanner), name) {
                (Some(text), _) if self.depth < MAX_DEPTH => {
                    out += &format!("{{{}}}", self.maths(&text))
                }
                (Some(_), _) | (_, "nonumber" | "ensuremath" | "xspace") => {}
                (_, "label") => scanner.skip("m"),
                (_, "t") => out += "\\texttt",
                (_, " ") => out += "\\;",
                _ => out += &format!("\\{name}"),
            }
        }
        self.depth -= 1;
        out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The source that a macro, constant or included file stands for.
    fn expand(&mut self, name: &str, scanner: &mut Scanner) -> Option<String> {
        if self.expanded > MAX_EXPANSION {
            return None;
        }
        let text = match name {
            "constant" | "input" => {
                let argument = scanner.argument();
                (self.lookup)(name, argument).map_or(argument.into(), |text| uncomment(&text))
            }
            _ => {
                let (count, body) = self.macros.get(name)?;
                let mut text = body.clone();
                for number in 1..=*count {
                    let (mark, argument) = (format!("#{number}"), scanner.argument());
                    if text.matches(&mark).count() * argument.len() > MAX_EXPANSION {
                        return None;
                    }
                    text = text.replace(&mark, argument);
                }
                text
            }
        };
        self.expanded += text.len() + 16;
        Some(text)
    }
}

/// Joins text without doubling spaces or blank lines, or leaving spaces at a line's ends.
fn append(out: &mut String, mut piece: &str) {
    if piece.starts_with("\n\n") || piece.starts_with("\\\n") {
        let paragraph_ended = out.ends_with("\n\n");
        let broken = out.strip_suffix("\\\n").unwrap_or(out);
        out.truncate(broken.trim_end().len());
        if paragraph_ended && piece.starts_with('\\') {
            piece = "\n\n";
        }
    } else if out.ends_with([' ', '\n']) {
        piece = piece.trim_start_matches(' ');
    }
    out.push_str(piece);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    fn markdown(source: &str) -> String {
        super::convert(source, &|_, name| (name == "k").then(|| "10^6".into())).markdown
    }

    #[test]
    fn keeps_the_meaning_of_common_constructs() {
        let cases = [
            ("one\n  two % gone\n\nthree", "one two\n\nthree"),
            (r"\textbf{bold }{\it slanted} \texttt{a\_b --x}", "**bold** *slanted* `a_b --x`"),
            ("``yes'' --- 5\\% of a*b", "“yes” — 5% of a\\*b"),
            (r#"Erd\H{o}s, G\"odel"#, "Erdo\u{30b}s, Go\u{308}del"),
            (r"$ n \le \constant{k} $ and \(m\) \[x\]", "$n \\le {10^6}$ and $m$\n\n$$x$$"),
            (r"\newcommand{\hi}[1]{Hi, #1}\hi{Al} $\hi{x}$", "Hi, Al ${Hi, x}$"),
            (r"\begin{Input}Text\end{Input}", "## Input\n\nText"),
            (
                r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
                "1. a\n\n   - b\n2. c",
            ),
            (
                r"\begin{tabular}{|l|l|}\hline a & $|b|$\\\hline \multicolumn{2}{c}{c}\\\end{tabular}",
                "| a | $\\|b\\|$ |\n|---|---|\n| c |  |",
            ),
            ("\\begin{verbatim}\n 5% \\x\n\\end{verbatim}", "```\n 5% \\x\n```"),
            (r"a\footnote{See \url{http://x/%20}.} b", "a (1) b\n\n(1) See <http://x/%20>."),
            (r"\unheard{of} \noindent\vspace{1em}it", "of it"),
        ];
        for (latex, expected) in cases {
            assert_eq!(markdown(latex).trim_end(), expected, "{latex}");
        }
    }

    #[test]
    fn macros_that_never_end_are_cut_off() {
        assert!(markdown(r"\def\a{\a\a x}\a $\a$").len() < 1 << 21);
        assert!(markdown(&"{".repeat(10_000)).contains('…'));
    }

    proptest! {
        #[test]
        fn broken_source_loses_no_leading_text(
            source in r"(\\(begin|end)\{(itemize|tabular|verbatim|x)\}|\\(item|verb|def|bf|href|H|)|[{}$%&é\[\] \n]){0,30}"
        ) {
            let converted = markdown(&format!("start {source}"));
            prop_assert!(converted.starts_with("start"));
        }
    }
}
