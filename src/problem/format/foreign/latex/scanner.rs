//! Takes LaTeX source apart: commands, their arguments, and text up to a delimiter.

pub struct Scanner<'a>(pub &'a str);

impl<'a> Scanner<'a> {
    pub fn char(&mut self) -> Option<char> {
        let next = self.0.chars().next()?;
        self.0 = &self.0[next.len_utf8()..];
        Some(next)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|c| !keep(c)).unwrap_or(self.0.len()))
    }

    /// The name after a backslash: letters, or one other character.
    pub fn command(&mut self) -> &'a str {
        match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => self.take(self.0.chars().next().map_or(0, char::len_utf8)),
            name => {
                self.eat("*");
                name
            }
        }
    }

    /// The text before `end`, taken literally.
    pub fn verbatim(&mut self, end: &str) -> &'a str {
        let text = self.take(self.0.find(end).unwrap_or(self.0.len()));
        self.eat(end);
        text
    }

    /// The text before the first `end` that is in no braces and no inner environment.
    pub fn until(&mut self, end: &str) -> &'a str {
        let (start, mut depth) = (self.0, 0usize);
        loop {
            let passed = &start[..start.len() - self.0.len()];
            if self.0.is_empty() || (depth == 0 && self.eat(end)) {
                return passed;
            }
            match self.char() {
                Some('{') => depth += 1,
                Some('}') => depth = depth.saturating_sub(1),
                Some('\\') => match self.command() {
                    "begin" => depth += 1,
                    "end" => depth = depth.saturating_sub(1),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// The rest, cut at each `separator` that [`Self::until`] would stop at.
    pub fn split(mut self, separator: &str) -> Vec<&'a str> {
        std::iter::from_fn(|| (!self.0.is_empty()).then(|| self.until(separator))).collect()
    }

    /// A group in braces, or else one command or character.
    pub fn argument(&mut self) -> &'a str {
        self.0 = self.0.trim_start();
        let start = self.0;
        match self.char() {
            Some('{') => return self.group(),
            Some('\\') => drop(self.command()),
            _ => {}
        }
        &start[..start.len() - self.0.len()]
    }

    /// The rest of a group whose brace is open.
    pub fn group(&mut self) -> &'a str {
        let (start, mut depth) = (self.0, 1);
        while let Some(c) = self.char() {
            match c {
                '\\' => drop(self.char()),
                '{' => depth += 1,
                '}' if depth == 1 => return &start[..start.len() - self.0.len() - 1],
                '}' => depth -= 1,
                _ => {}
            }
        }
        start
    }

    /// An argument in square brackets.
    pub fn option(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start_matches(' ').strip_prefix('[')?;
        Some(self.until("]"))
    }

    /// Passes over arguments: `o` stands for an optional one and `m` for a mandatory one.
    pub fn skip(&mut self, signature: &str) {
        for kind in signature.chars() {
            if kind == 'o' {
                self.option();
            } else {
                self.argument();
            }
        }
    }

    /// The body of the environment that has just begun.
    pub fn environment(&mut self, name: &str) -> &'a str {
        let (begin, end) = (format!("begin{{{name}}}"), format!("end{{{name}}}"));
        let (start, mut depth) = (self.0, 1);
        while !self.0.is_empty() {
            self.verbatim("\\");
            let length = start.len() - self.0.len();
            if self.eat(&begin) {
                depth += 1;
            } else if self.eat(&end) {
                depth -= 1;
                if depth == 0 {
                    return &start[..length - 1];
                }
            }
        }
        start
    }
}

/// `source` without its comments. Verbatim text and addresses keep their `%`.
pub fn uncomment(source: &str) -> String {
    let (mut scanner, mut kept) = (Scanner(source), String::new());
    loop {
        let start = scanner.0;
        match scanner.char() {
            None => return kept,
            Some('%') => {
                scanner.verbatim("\n");
                scanner.take_while(|c| c == ' ' || c == '\t');
                // A blank line after a comment still ends the paragraph.
                if scanner.0.starts_with('\n') {
                    kept.push('\n');
                }
                continue;
            }
            Some('\\') => match scanner.command() {
                "url" | "href" => drop(scanner.argument()),
                "verb" => drop(scanner.char().map(|end| scanner.verbatim(&end.to_string()))),
                "begin" => {
                    if let name @ ("verbatim" | "lstlisting") = scanner.argument() {
                        scanner.environment(name);
                    }
                }
                _ => {}
            },
            Some(_) => {}
        }
        kept += &start[..start.len() - scanner.0.len()];
    }
}
