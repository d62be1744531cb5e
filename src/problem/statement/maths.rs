//! TeX formulas as lines of Unicode. What is not understood is shown as it was typed.

use super::symbols::{Symbols, is_relation, subscript, superscript};

const DEEPEST: usize = 32;

pub fn to_unicode(tex: &str, symbols: &mut Symbols) -> String {
    let text = Formula { rest: tex, depth: 0, symbols }.sequence(None);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

struct Formula<'a> {
    rest: &'a str,
    depth: usize,
    symbols: &'a mut Symbols,
}

impl<'a> Formula<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_char(&mut self) -> &'a str {
        self.take(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    fn eat(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).map(|rest| self.rest = rest).is_some()
    }

    fn sequence(&mut self, end: Option<char>) -> String {
        let mut text = String::new();
        while !self.rest.is_empty() && !end.is_some_and(|end| self.eat(end)) {
            let is_word = self.rest.starts_with('\\');
            let atom = self.atom();
            if is_relation(&atom) {
                text.extend([" ", &atom, " "]);
                continue;
            }
            // TeX sets `n\log n` with a gap.
            if is_word && atom.starts_with(char::is_lowercase) && atom.is_ascii() {
                text.extend(text.ends_with(char::is_alphanumeric).then_some(' '));
            }
            text.push_str(&atom);
        }
        text
    }

    fn argument(&mut self) -> String {
        self.rest = self.rest.trim_start();
        self.atom().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn atom(&mut self) -> String {
        if self.depth == DEEPEST {
            return self.take(self.rest.len()).to_owned();
        }
        self.depth += 1;
        let atom = match self.take_char() {
            "{" => self.sequence(Some('}')),
            "\\" => self.command(),
            "^" => self.script('^', superscript),
            "_" => self.script('_', subscript),
            "'" => "′".to_owned(),
            "~" | "&" | "\n" => " ".to_owned(),
            other => other.to_owned(),
        };
        self.depth -= 1;
        atom
    }

    fn script(&mut self, mark: char, small: fn(&str) -> Option<String>) -> String {
        let script = self.argument();
        small(&script).unwrap_or_else(|| match script.chars().count() {
            1 => format!("{mark}{script}"),
            _ => format!("{mark}({script})"),
        })
    }

    fn command(&mut self) -> String {
        let name = match self.rest.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => self.take_char(),
            letters => self.take(letters),
        };
        match name {
            "\\" => "\n".to_owned(),
            "frac" | "dfrac" | "tfrac" | "cfrac" => self.fraction(),
            "binom" | "dbinom" | "tbinom" => format!("C({}, {})", self.argument(), self.argument()),
            "sqrt" => {
                let degree = if self.eat('[') { self.sequence(Some(']')) } else { String::new() };
                let degree = superscript(&degree).unwrap_or_else(|| format!("[{degree}]"));
                format!("{degree}√{}", bracketed(self.argument()))
            }
            "pmod" => format!(" (mod {})", self.argument()),
            "text" | "textrm" | "textit" | "textbf" | "texttt" | "textsf" | "mbox" => self.text(),
            "operatorname" | "mathit" | "mathrm" | "mathbf" | "mathsf" | "mathtt" | "mathcal"
            | "mathbin" | "mathop" | "boldsymbol" | "underline" => self.argument(),
            "mathbb" => {
                let letter = self.argument();
                self.symbols.look_up(&format!("mathbb{{{letter}}}")).unwrap_or(letter)
            }
            "bar" | "overline" => self.accented('\u{305}'),
            "hat" | "widehat" => self.accented('\u{302}'),
            "tilde" | "widetilde" => self.accented('\u{303}'),
            "vec" => self.accented('\u{20d7}'),
            "not" => match self.argument().as_str() {
                "=" => "≠".to_owned(),
                "∈" => "∉".to_owned(),
                other => format!("{other}\u{338}"),
            },
            "left" | "right" => self.argument().replace('.', ""),
            "begin" | "end" => {
                if self.argument() == "array" && name == "begin" {
                    self.argument();
                }
                "\n".to_owned()
            }
            _ => self.symbols.get(name).unwrap_or_else(|| self.unknown(name)),
        }
    }

    fn fraction(&mut self) -> String {
        let text = format!("{}/{}", bracketed(self.argument()), bracketed(self.argument()));
        // Half of n must not read as 1/2n.
        let factor = self.rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '^');
        if factor { format!("({text})") } else { text }
    }

    fn accented(&mut self, accent: char) -> String {
        let mut text = String::new();
        for c in self.argument().chars() {
            text.push(c);
            text.extend(c.is_alphanumeric().then_some(accent));
        }
        text
    }

    fn unknown(&mut self, name: &str) -> String {
        let mut text = format!("\\{name}");
        while self.rest.starts_with('{') {
            text.extend(["{", &self.argument(), "}"]);
        }
        text
    }

    /// The argument of `\text`, in which `_` and `=` are only characters.
    fn text(&mut self) -> String {
        self.rest = self.rest.trim_start();
        if !self.eat('{') {
            return self.argument();
        }
        let (mut text, mut open) = (String::new(), 1);
        while open > 0 && !self.rest.is_empty() {
            match self.rest.as_bytes()[0] {
                b'\\' => text.push_str(&self.atom()),
                _ if self.eat('{') => open += 1,
                _ if self.eat('}') => open -= 1,
                _ => text.push_str(&self.take_char().replace('\n', " ")),
            }
        }
        text
    }
}

/// `term`, in brackets unless it is one number or one letter, perhaps with scripts.
fn bracketed(term: String) -> String {
    let letters = term.chars().filter(char::is_ascii_alphabetic).count();
    let digits = term.contains(|c: char| c.is_ascii_digit());
    let simple = term.chars().all(|c| c.is_alphanumeric() || c == '.');
    if simple && letters + usize::from(digits) <= 1 { term } else { format!("({term})") }
}
