//! Splits a plain text into sections, sentences and tokens.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markup::{CLOSE, OPEN, pattern};

/// A longer sentence is data, and is cut.
const MOST_TOKENS: usize = 300;
pub const COMPARISONS: [&str; 7] = ["<", "≤", ">", "≥", "=", "≠", "∈"];

/// In the order of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Input,
    Story,
    Limits,
    Output,
    /// Examples, notes and subtasks.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Sign,
    Quoted,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// It stood between `$`s.
    pub is_math: bool,
    /// No space is before it.
    pub is_joined: bool,
}

impl Token {
    /// Whether it is one of these words or signs, which are in lower case and parted by spaces.
    pub fn is(&self, any: &str) -> bool {
        self.kind != Kind::Quoted && any.split(' ').any(|one| self.text.eq_ignore_ascii_case(one))
    }

    pub fn is_comparison(&self) -> bool {
        self.kind == Kind::Sign && COMPARISONS.contains(&&*self.text)
    }

    pub fn is_plain_word(&self) -> bool {
        self.kind == Kind::Word && !self.is_math
    }
}

pub struct Sentence {
    pub section: Section,
    pub tokens: Vec<Token>,
}

pub fn text_of(tokens: &[Token]) -> String {
    let spelled = tokens.iter().map(|token| {
        let space = if token.is_joined { "" } else { " " };
        let quote = if token.kind == Kind::Quoted { "'" } else { "" };
        format!("{space}{quote}{}{quote}", token.text)
    });
    spelled.collect::<String>().trim_start().into()
}

/// The section that `line` is the title of.
fn title(line: &str) -> Option<Section> {
    const TITLES: [(Section, &str); 4] = [
        (Section::Input, "input indata eingabe entrada entrée invoer вход 输入 入力"),
        (Section::Limits, "constraint limits begränsning ограничен 数据范围 制約"),
        (Section::Output, "output utdata ausgabe salida sortie uitvoer выход 输出 出力"),
        (Section::Other, "example sample note scoring subtask explanation follow poäng grading"),
    ];
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(?:[A-Z][a-z]+|[^ -~]+)(?i:[ -](?:format|specification|data|input|output|up))?(?: ?\d+)?:?$",
        )
    });
    let marked = line.strip_prefix("# ");
    let words = marked.or(BARE.is_match(line).then_some(line))?.to_lowercase();
    let known = TITLES.iter().find(|(_, all)| all.split(' ').any(|one| words.starts_with(one)));
    known.map(|(section, _)| *section).or(marked.map(|_| Section::Story))
}

fn tokens(line: &str, is_math: &mut bool) -> Vec<Token> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+(?:\.\d+)?(?:e\d+)?"));
    let (mut tokens, mut rest, mut is_joined) = (Vec::new(), line, false);
    while let Some(first) = rest.chars().next() {
        let (kind, length) = match first {
            _ if first == '$' || first.is_whitespace() => {
                *is_math ^= first == '$';
                is_joined &= first == '$';
                rest = &rest[first.len_utf8()..];
                continue;
            }
            OPEN => (Kind::Quoted, rest.find(CLOSE).map_or(1, |end| end + 1)),
            '0'..='9' => (Kind::Number, NUMBER.find(rest).map_or(1, |found| found.end())),
            _ if first.is_alphabetic() => {
                let is_inside = |c: char| c.is_alphanumeric() || (!*is_math && "'’".contains(c));
                (Kind::Word, rest.find(|c| !is_inside(c)).unwrap_or(rest.len()))
            }
            _ => (Kind::Sign, first.len_utf8()),
        };
        let mut text = rest[..length].trim_matches([OPEN, CLOSE]);
        if kind == Kind::Quoted && text.len() > 2 {
            text = text.trim_matches(['\'', '"', '`']);
        }
        tokens.push(Token { kind, text: text.into(), is_math: *is_math, is_joined });
        (rest, is_joined) = (&rest[length..], true);
    }
    tokens
}

/// Whether a line is an item of a list of constraints, or a line of an input's format.
fn stands_alone(line: &[Token]) -> bool {
    let is_prose = |pair: &[Token]| pair.iter().all(|it| it.is_plain_word() && it.text.len() > 1);
    let depth = |sign| line.iter().filter(|token| token.is(sign)).count();
    line.iter().any(Token::is_comparison)
        && !line.windows(2).any(is_prose)
        && depth("(") == depth(")")
        && !line[0].is("(")
        && !line[0].is_comparison()
        && !line[line.len() - 1].is_comparison()
}

pub fn split(text: &str) -> Vec<Sentence> {
    let is_wrapped = text.contains('$');
    let (mut sentences, mut open) = (Vec::new(), Vec::<Token>::new());
    let (mut section, mut is_math) = (Section::Story, false);
    let mut close = |open: &mut Vec<Token>, section| {
        open.truncate(MOST_TOKENS);
        if !open.is_empty() {
            sentences.push(Sentence { section, tokens: std::mem::take(open) });
        }
    };
    for line in text.lines().map(str::trim) {
        if line.is_empty() || title(line).is_some() {
            close(&mut open, section);
            (section, is_math) = (title(line).unwrap_or(section), false);
            continue;
        }
        let was_math = is_math;
        let tokens = tokens(line, &mut is_math);
        let is_in_brackets = open.iter().rfind(|it| it.is("( )")).is_some_and(|it| it.is("("));
        let is_alone = !was_math && !is_math && !is_in_brackets && stands_alone(&tokens);
        if is_alone || (!is_wrapped && line.starts_with(char::is_uppercase)) {
            close(&mut open, section);
        }
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            if token.is(". 。") && tokens.peek().is_none_or(|next| !next.is_joined) {
                close(&mut open, section);
            } else {
                open.push(token);
            }
        }
        if is_alone {
            close(&mut open, section);
        }
    }
    close(&mut open, section);
    sentences
}
