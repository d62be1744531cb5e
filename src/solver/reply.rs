//! What the rules say of one position: a line of JSON.
//!
//! Reading these is most of a search's work, so a reply is scanned in place and allocates nothing.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::Outcome;

/// Where a text is in [`Reply::text`].
#[derive(Clone, Copy, Debug, Default)]
struct Span(usize, usize);

#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The line, and after it each string that had escapes, decoded.
    text: String,
    has_moves: bool,
    moves: Vec<[Span; 2]>,
    has_sum: bool,
    parts: Vec<Span>,
    result: Option<Outcome>,
    /// Still in its quotes, as a search never looks at it.
    picture: Option<Span>,
}

impl Reply {
    /// Replaces this with the reply in `line`, or says what is wrong with that.
    pub fn read(&mut self, line: &[u8]) -> Result<(), String> {
        let line = str::from_utf8(line).map_err(|_| "it is not UTF-8")?;
        self.text.clear();
        self.text.push_str(line);
        self.moves.clear();
        self.parts.clear();
        (self.has_moves, self.has_sum, self.result, self.picture) = (false, false, None, None);
        let mut scanner = Scanner { line, at: 0, reply: self };
        scanner.list(b'{', b'}', Scanner::entry)?;
        if scanner.peek().is_some() {
            return Err(scanner.expected("the end of the line"));
        }
        if self.result.is_some() && (self.has_sum || !self.moves.is_empty()) {
            return Err("only a position with no moves has a `result`".into());
        }
        match self.has_moves || self.has_sum || self.result.is_some() {
            true => Ok(()),
            false => Err("it has neither `moves` nor `sum`".into()),
        }
    }

    fn at(&self, Span(start, end): Span) -> &str {
        &self.text[start..end]
    }

    /// Each move's name, and the position that it leads to.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.moves.iter().map(|&[name, to]| (self.at(name), self.at(to)))
    }

    pub fn sum(&self) -> Option<impl DoubleEndedIterator<Item = &str> + Clone> {
        self.has_sum.then(|| self.parts.iter().map(|&part| self.at(part)))
    }

    /// Whether it is a sum whose moves have no names but those of its parts' moves.
    pub fn is_only_a_sum(&self) -> bool {
        self.has_sum && self.moves.is_empty()
    }

    /// How the game ends for the player to move, if there is no move.
    pub fn result(&self) -> Outcome {
        self.result.unwrap_or(Outcome::Loss)
    }

    pub fn picture(&self) -> String {
        let quoted = self.picture.map(|span| self.at(span));
        quoted.map_or_else(String::new, |it| serde_json::from_str(it).unwrap_or_else(|_| it.into()))
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.moves[..]) + size_of::<Self>()
    }

    /// The same for replies that differ only in their order or their picture.
    pub fn digest(&self) -> u64 {
        let moves = self.moves().map(|it| FxBuildHasher.hash_one(it));
        let parts = self.sum().into_iter().flatten().map(|it| FxBuildHasher.hash_one(it));
        // Squared, or two moves that swap their targets could give the same total.
        moves
            .chain(parts)
            .fold(self.result() as u64, |sum, it| sum.wrapping_add(it.wrapping_mul(it | 1)))
    }
}

struct Scanner<'a> {
    line: &'a str,
    at: usize,
    reply: &'a mut Reply,
}

impl Scanner<'_> {
    fn entry(&mut self) -> Result<(), String> {
        let key = self.text()?;
        self.expect(b':')?;
        if self.peek() == Some(b'n') && self.line[self.at..].starts_with("null") {
            self.at += "null".len();
            return Ok(());
        }
        let is_repeated = match self.reply.at(key) {
            "moves" => {
                self.list(b'{', b'}', Self::one_move)?;
                std::mem::replace(&mut self.reply.has_moves, true)
            }
            "sum" => {
                self.list(b'[', b']', |it| {
                    it.line_of_text().map(|part| it.reply.parts.push(part))
                })?;
                std::mem::replace(&mut self.reply.has_sum, true)
            }
            "result" => {
                let word = self.text()?;
                let named = Outcome::ALL.into_iter().find(|it| it.word() == self.reply.at(word));
                let result = named.ok_or("a `result` is \"win\", \"loss\" or \"draw\"")?;
                self.reply.result.replace(result).is_some()
            }
            "picture" => {
                let (quoted, _) = self.quoted()?;
                self.reply.picture.replace(quoted).is_some()
            }
            other => {
                return Err(format!("`{other}` is none of `moves`, `result`, `sum` and `picture`"));
            }
        };
        if is_repeated { Err(format!("it has `{}` twice", self.reply.at(key))) } else { Ok(()) }
    }

    fn one_move(&mut self) -> Result<(), String> {
        let name = self.line_of_text()?;
        self.expect(b':')?;
        let to = self.line_of_text()?;
        self.reply.moves.push([name, to]);
        Ok(())
    }

    fn list(
        &mut self,
        open: u8,
        close: u8,
        item: impl Fn(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.expect(open)?;
        if self.peek() != Some(close) {
            item(self)?;
            while self.peek() == Some(b',') {
                self.at += 1;
                item(self)?;
            }
        }
        self.expect(close)
    }

    #[inline(always)]
    fn line_of_text(&mut self) -> Result<Span, String> {
        let span = self.text()?;
        let had_escapes = span.0 >= self.line.len();
        if had_escapes && self.reply.at(span).contains(['\n', '\r']) {
            return Err("a position or a move must be one line".into());
        }
        Ok(span)
    }

    /// A string, or a whole number as it is written.
    #[inline(always)]
    fn text(&mut self) -> Result<Span, String> {
        if let Some(b'-' | b'0'..=b'9') = self.peek() {
            let (start, rest) = (self.at, &self.line.as_bytes()[self.at + 1..]);
            self.at += 1 + rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            return Ok(Span(start, self.at));
        }
        match self.quoted()? {
            (Span(start, end), false) => Ok(Span(start + 1, end - 1)),
            (quoted, true) => self.decode(quoted),
        }
    }

    #[cold]
    fn decode(&mut self, Span(start, end): Span) -> Result<Span, String> {
        let decoded: String = serde_json::from_str(&self.line[start..end])
            .map_err(|_| format!("the string at column {} has a bad escape", start + 1))?;
        let text = &mut self.reply.text;
        text.push_str(&decoded);
        Ok(Span(text.len() - decoded.len(), text.len()))
    }

    /// A string with its quotes, and whether it has escapes.
    #[inline(always)]
    fn quoted(&mut self) -> Result<(Span, bool), String> {
        self.expect(b'"')?;
        let (bytes, start, mut has_escapes) = (self.line.as_bytes(), self.at - 1, false);
        let mut at = self.at;
        loop {
            match bytes.get(at) {
                Some(b'"') => break,
                Some(b'\\') => (has_escapes, at) = (true, at + 2),
                Some(b' '..) => at += 1,
                _ => return Err(format!("the string at column {} does not end", start + 1)),
            }
        }
        self.at = at + 1;
        Ok((Span(start, self.at), has_escapes))
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.line.as_bytes().get(self.at) {
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                other => return other.copied(),
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Result<(), String> {
        if self.peek() != Some(byte) {
            return Err(self.expected(&format!("`{}`", byte as char)));
        }
        self.at += 1;
        Ok(())
    }

    #[cold]
    fn expected(&self, what: &str) -> String {
        format!("expected {what} at column {}", self.at + 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn read(line: &str) -> Result<Reply, String> {
        let mut reply = Reply::default();
        reply.read(line.as_bytes()).map(|()| reply)
    }

    #[test]
    fn each_mistake_is_named() {
        for (line, cause) in [
            ("", "expected `{` at column 1"),
            ("{'moves': {}}", "expected `\"` at column 2"),
            (r#"{"moves": ["1"]}"#, "expected `{` at column 11"),
            (r#"{"moves": {"1": "0",}}"#, "expected `\"` at column 21"),
            (r#"{"moves": {"1": 0.5}}"#, "expected `}` at column 18"),
            (r#"{"moves": {"1": "a\nb"}}"#, "must be one line"),
            (r#"{"moves": {}} {}"#, "expected the end of the line"),
            (r#"{"move": {}}"#, "`move` is none of"),
            (r#"{"moves": {}, "moves": {}}"#, "`moves` twice"),
            (r#"{"moves": {}, "result": "lost"}"#, "a `result` is"),
            (r#"{"moves": {"1": "0"}, "result": "win"}"#, "only a position with no moves"),
            (r#"{"picture": "x"}"#, "neither `moves` nor `sum`"),
        ] {
            assert!(read(line).unwrap_err().contains(cause), "{line}: {:?}", read(line));
        }
    }

    #[test]
    fn a_digest_ignores_order_and_nothing_else() {
        let digest = |line| read(line).unwrap().digest();
        let usual = digest(r#"{"moves": {"1": "4", "2": "3"}}"#);
        assert_eq!(usual, digest("{\"moves\":{\"2\":3,\"1\":4},\"result\":null}\r"));
        assert_ne!(usual, digest(r#"{"moves": {"1": "3", "2": "4"}}"#));
        assert_ne!(digest(r#"{"moves": {}}"#), digest(r#"{"result": "win"}"#));
    }

    proptest! {
        #[test]
        fn it_reads_what_a_json_library_writes(
            moves in prop::collection::btree_map("[^\n\r]{0,6}", "[^\n\r]{0,6}", 0..5),
            picture in "(?s).{0,9}",
        ) {
            let reply = read(&json!({"picture": picture, "moves": moves}).to_string()).unwrap();
            let wanted: Vec<_> = moves.iter().map(|(name, to)| (&**name, &**to)).collect();
            prop_assert_eq!(reply.moves().collect::<Vec<_>>(), wanted);
            prop_assert_eq!(reply.picture(), picture);
        }

        #[test]
        fn no_cut_reply_is_read(text in "[a\"\\\\é]{0,6}", cut in 0usize..40) {
            let line = json!({"sum": [text, text]}).to_string().into_bytes();
            prop_assert_eq!(Reply::default().read(&line[..cut.min(line.len())]).is_ok(), cut >= line.len());
        }
    }
}
