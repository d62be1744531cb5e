//! What each text command becomes.

use super::Converter;
use super::blocks::heading;
use super::scanner::Scanner;

impl Converter<'_> {
    pub(super) fn command(&mut self, name: &str, scanner: &mut Scanner) -> String {
        if let Some(source) = self.expand(name, scanner) {
            return self.text(&source);
        }
        if let Some(signature) = ignored(name) {
            scanner.skip(signature);
            return String::new();
        }
        if let Some(accent) = accent(name) {
            return match self.plain(scanner.argument()) {
                letter if letter.is_empty() => {
                    self.literal(name.chars().next().unwrap_or(' '), "x")
                }
                letter => format!("{}{accent}", letter.replace('ı', "i")),
            };
        }
        if let Some(symbol) = symbol(name) {
            return self.literal(symbol, "x");
        }
        match name {
            "begin" => self.environment(scanner.argument(), scanner),
            "(" => self.inline_maths(scanner.until("\\)")),
            "[" => self.display_maths(scanner.until("\\]")),
            "ensuremath" => self.inline_maths(scanner.argument()),
            "\\" | "newline" => {
                scanner.option();
                "\\\n".into()
            }
            "par" | "medskip" | "bigskip" | "smallskip" => "\n\n".into(),
            "problemname" => {
                self.title = self.plain(scanner.argument());
                String::new()
            }
            "section" => heading(2, &self.line(scanner.argument())),
            "subsection" | "subsubsection" | "paragraph" => {
                heading(3, &self.line(scanner.argument()))
            }
            "InputFile" | "OutputFile" | "Interaction" | "Scoring" | "Note" | "Notes" => {
                heading(2, name.trim_end_matches("File"))
            }
            "textbf" => self.styled("**", scanner.argument()),
            "emph" | "textit" | "textsl" | "underline" => self.styled("*", scanner.argument()),
            "sout" => self.styled("~~", scanner.argument()),
            "texttt" | "t" => self.code(scanner.argument()),
            "bf" | "bfseries" => self.styled("**", std::mem::take(&mut scanner.0).trim_start()),
            "it" | "em" | "itshape" => {
                self.styled("*", std::mem::take(&mut scanner.0).trim_start())
            }
            "tt" | "ttfamily" => self.code(std::mem::take(&mut scanner.0)),
            "verb" | "lstinline" => {
                let end = scanner.char().map_or('|', |c| if c == '{' { '}' } else { c });
                code_span(scanner.verbatim(&end.to_string()))
            }
            "url" => format!("<{}>", scanner.argument()),
            "href" => {
                let address = scanner.argument();
                format!("[{}](<{address}>)", self.line(scanner.argument()))
            }
            "footnote" => {
                let note = self.line(scanner.argument());
                self.footnotes.push(note);
                format!(" ({})", self.footnotes.len())
            }
            "includegraphics" => {
                scanner.option();
                figure(scanner.argument())
            }
            "illustration" => {
                scanner.skip("om");
                figure(scanner.argument()) + &self.caption(scanner.argument())
            }
            "caption" => self.caption(scanner.argument()),
            "epigraph" => {
                let (words, source) =
                    (self.line(scanner.argument()), self.line(scanner.argument()));
                format!("\n\n> {words}\n>\n> {source}\n\n")
            }
            "ref" | "eqref" => self.line(scanner.argument().rsplit(':').next().unwrap_or_default()),
            "LaTeX" | "TeX" => name.into(),
            "newcommand" | "renewcommand" | "providecommand" | "def" => {
                self.define(scanner);
                String::new()
            }
            _ => String::new(),
        }
    }

    fn define(&mut self, scanner: &mut Scanner) {
        let name = scanner.argument().trim_start_matches('\\');
        let listed = scanner.take_while(|c| c == '#' || c.is_ascii_digit()).matches('#').count();
        let count = scanner.option().and_then(|count| count.trim().parse().ok()).unwrap_or(listed);
        scanner.option();
        self.macros.insert(name.into(), (count.min(9), scanner.argument().into()));
    }

    /// Markdown's marks must touch the words between them, within one paragraph.
    fn styled(&mut self, mark: &str, source: &str) -> String {
        let text = self.text(source);
        let words = text.trim();
        if self.plain || words.is_empty() || text.contains('\n') {
            return text;
        }
        text.replacen(words, &format!("{mark}{words}{mark}"), 1)
    }

    fn code(&mut self, source: &str) -> String {
        match self.plain(source) {
            text if self.plain => text,
            text => code_span(&text),
        }
    }

    fn caption(&mut self, source: &str) -> String {
        format!("\n\n{}\n\n", self.line(source))
    }
}

fn code_span(text: &str) -> String {
    match text {
        "" => String::new(),
        _ if text.contains('`') => format!("`` {text} ``"),
        _ => format!("`{text}`"),
    }
}

fn figure(file: &str) -> String {
    format!("\n\n![Figure](<{}>)\n\n", file.trim().replace(['<', '>', '\n', '\\'], ""))
}

/// The arguments of a command that says nothing, as [`Scanner::skip`] takes them.
fn ignored(name: &str) -> Option<&'static str> {
    Some(match name {
        "label" | "vspace" | "hspace" | "cline" | "end" | "color" | "textcolor" | "pagestyle"
        | "phantom" | "scalebox" | "raisebox" | "graphicspath" | "rowcolor" | "cellcolor" => "m",
        "usepackage" | "documentclass" | "parbox" | "usetikzlibrary" => "om",
        "setlength" | "addtolength" | "setcounter" | "resizebox" | "multicolumn" | "multirow"
        | "fontsize" | "exmp" | "exmpfile" => "mm",
        "rule" => "omm",
        "definecolor" => "mmm",
        _ => return None,
    })
}

fn accent(name: &str) -> Option<char> {
    Some(match name {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "c" => '\u{327}',
        _ => return None,
    })
}

fn symbol(name: &str) -> Option<char> {
    Some(match name {
        "%" | "$" | "&" | "#" | "_" | "{" | "}" => return name.chars().next(),
        " " | "\n" | "," | ";" | ":" | "quad" | "qquad" | "enspace" => ' ',
        "ldots" | "dots" | "textellipsis" => '…',
        "textbackslash" => '\\',
        "textasciitilde" => '~',
        "textasciicircum" => '^',
        "textunderscore" => '_',
        "textless" => '<',
        "textgreater" => '>',
        "textbar" => '|',
        "textquotesingle" => '\'',
        "textquotedbl" => '"',
        "textemdash" => '—',
        "textendash" => '–',
        "textdegree" => '°',
        "copyright" => '©',
        "euro" | "texteuro" => '€',
        "pounds" => '£',
        "ss" => 'ß',
        "aa" => 'å',
        "AA" => 'Å',
        "ae" => 'æ',
        "AE" => 'Æ',
        "o" => 'ø',
        "O" => 'Ø',
        "l" => 'ł',
        "L" => 'Ł',
        "i" => 'ı',
        _ => return None,
    })
}
