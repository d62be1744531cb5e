//! Environments: sections, lists, tables, quotations and code.

use super::Converter;
use super::scanner::Scanner;

const MAX_COLUMNS: usize = 64;

impl Converter<'_> {
    pub(super) fn environment(&mut self, name: &str, scanner: &mut Scanner) -> String {
        let mut body = Scanner(scanner.environment(name));
        let name = name.trim_end_matches('*');
        body.skip(match name {
            "itemize" | "enumerate" | "description" | "lstlisting" | "figure" | "table" => "o",
            "tabular" | "longtable" | "minipage" | "subfigure" | "multicols" => "om",
            "wrapfigure" | "wraptable" | "tabularx" => "omm",
            "problem" => "mmmmm",
            _ => "",
        });
        let block = match name {
            "Input" | "Output" | "Interaction" => {
                format!("## {name}\n\n{}", self.text(body.0).trim())
            }
            "itemize" | "description" => self.list(body, false),
            "enumerate" => self.list(body, true),
            "tabular" | "tabularx" | "longtable" => self.table(body),
            "verbatim" | "lstlisting" => code_block(body.0),
            "quote" | "quotation" => format!("> {}", indent(&self.text(body.0), "> ")),
            "equation" | "displaymath" => self.display_maths(body.0),
            "align" | "eqnarray" | "gather" => {
                self.display_maths(&format!("\\begin{{aligned}}{}\\end{{aligned}}", body.0))
            }
            "tikzpicture" => "*Figure, drawn with TikZ*".into(),
            "comment" | "example" => String::new(),
            _ => self.text(body.0),
        };
        format!("\n\n{}\n\n", block.trim().trim_end_matches('\\'))
    }

    fn list(&mut self, body: Scanner, numbered: bool) -> String {
        let items = body.split("\\item").into_iter().skip(1);
        let items = items.filter(|item| !item.starts_with("sep") && !item.starts_with("indent"));
        let mut lines = Vec::new();
        for (number, item) in (1..).zip(items) {
            let mut item = Scanner(item);
            let label =
                item.option().map(|label| format!("\\textbf{{{label}}} ")).unwrap_or_default();
            let mark = if numbered { format!("{number}. ") } else { "- ".into() };
            let text = self.text(&(label + item.0));
            lines.push(format!("{mark}{}", indent(&text, &" ".repeat(mark.len()))));
        }
        lines.join("\n")
    }

    fn table(&mut self, body: Scanner) -> String {
        let mut rows = Vec::new();
        for row in body.split("\\\\") {
            let (mut row, mut cells) = (Scanner(row), Vec::new());
            row.option();
            for cell in row.split("&") {
                cells.push(self.line(cell).replace('|', "\\|"));
                let span =
                    cell.split_once("\\multicolumn").map(|(_, rest)| Scanner(rest).argument());
                let span = span.and_then(|span| span.parse().ok()).unwrap_or(1usize);
                cells.resize(cells.len() + span.clamp(1, MAX_COLUMNS) - 1, String::new());
            }
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(cells);
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(MAX_COLUMNS);
        let mut lines = Vec::new();
        for mut cells in rows {
            cells.resize(width, String::new());
            lines.push(format!("| {} |", cells.join(" | ")));
            if lines.len() == 1 {
                lines.push("|---".repeat(width) + "|");
            }
        }
        lines.join("\n")
    }
}

pub fn heading(level: usize, text: &str) -> String {
    if text.is_empty() { "\n\n".into() } else { format!("\n\n{} {text}\n\n", "#".repeat(level)) }
}

pub fn code_block(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.trim_start_matches('\n').trim_end())
}

/// `text` with `margin` before every line but the first.
fn indent(text: &str, margin: &str) -> String {
    let text = text.trim().trim_end_matches('\\').replace('\n', &format!("\n{margin}"));
    text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
