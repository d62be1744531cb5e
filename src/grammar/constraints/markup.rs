//! Makes one plain text of LaTeX, Markdown, HTML and what a browser copies from a rendered page.
//!
//! In that text `$` starts and ends a formula, each sign has one spelling, a title is a line that
//! starts with `# `, and what was quoted stands between [`OPEN`] and [`CLOSE`].

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

pub const OPEN: char = '\u{1}';
pub const CLOSE: char = '\u{2}';
/// No statement is longer. The rest is not read.
const MOST_CHARACTERS: usize = 50_000;

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Replacements, which are made in order.
struct Steps(Vec<(Regex, &'static str)>);

impl Steps {
    fn new(steps: &[(&str, &'static str)]) -> Self {
        Self(steps.iter().map(|&(from, to)| (pattern(from), to)).collect())
    }

    fn apply(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (from, to)| from.replace_all(&text, *to).into())
    }
}

/// KaTeX puts a script on a line of its own, and follows a subscript with a space of no width.
static SCRIPTS: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(&[
        ("(\\S) *\n(\\S+)\n\u{200b}[ \t]*\n? ?", "${1}_{$2}"),
        (r"\b(10|2) \n(-?−?\d{1,2})(\n |\n?$)", "$1^{$2}"),
        (r"\b(10|2) \n(-?−?\d{1,2})\n", "$1^{$2}\n"),
        (r"<sup>([^<]*)</sup>", "^{$1}"),
        (r"<sub>([^<]*)</sub>", "_{$1}"),
        (r"</?(?:code|var|em|strong|span)\b[^<>]*>", ""),
        (r"</?(?:li|ul|p|br)\s*/?>", "\n\n"),
        (r"&lt;", "<"),
        (r"&gt;", ">"),
    ])
});

static QUOTES: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(&[
        (r"(?m)^%.*|(?s:\\begin\{verbatim\}.*?\\end\{verbatim\}|```.*?```)", ""),
        (r"\\verb\|([^|\n]*)\||\\verb\+([^+\n]*)\+", "\u{1}$1$2\u{2}"),
        (r"\\(?:texttt|mathtt|tt|t)\s*\{((?:[^{}\\]|\\.)*)\}|\\texttt (\w)", "\u{1}$1$2\u{2}"),
        ("[`'\"‘“]+\\$*(\u{1}[^\u{2}]*\u{2})\\$*['\"’”]+", "$1"),
        (r"`([^`\n']*(?:[<>=]=|≤|\w\[|\.length)[^`\n']*)`", "$$$1$$"),
        ("(^|[^\\w\u{1}])(?:``|\"|“|«)([^\n\"“”\u{1}\u{2}]{1,40}?)(?:''|\"|”|»)", "$1\u{1}$2\u{2}"),
        ("(^|[^\\w\u{1}$])[`'‘]([^\n\u{1}\u{2}]|[^\n`'‘’\u{1}\u{2}]{2,20})[`'’]", "$1\u{1}$2\u{2}"),
    ])
});

static TEX: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(&[
        (r"\\(?:sub)*section\*?\{([^{}]*)\}|\\begin\{(Input|Output)\}", "\n# $1$2\n"),
        (r"\\(Input|Output)File|\\(Example|Note|Scoring)", "\n# $1$2\n"),
        (r"(?m)^\*\*([^*\n]+)\*\*:?$|^#+ (.*)", "# $1$2"),
        (r"\\(?:begin|end)\{[^{}]*\}|\\item\b|\\\\|(?m:^ *[-*•] )", "\n\n"),
        (r"\$+|\\[()\[\]]", "$$"),
        (r"\^\s*\{?\s*(?:\\\w+\s*\{)?(?:th|st|nd|rd)\}*", ""),
        (r"\\(?:math[a-z]+|text[a-z]*|emph|operatorname)\s*\{([^{}]*)\}", "$1"),
        (r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", "(($1)/($2))"),
        (r"(?:\\sum|∑|Σ)(?:\\limits)?(?:\s*[_^]\s*(?:\{[^{}]*\}|\w))*", " ∑ "),
        (r"\\not\s*=", "≠"),
        (r"\{,\}|\\[,;:! ]|~|\*\*", " "),
    ])
});

static SIGNS: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(&[
        (r"<=|⩽|≦", "≤"),
        (r">=|⩾|≧", "≥"),
        (r"!=|/=", "≠"),
        (r"==", "="),
        (r"\.\.\.+|⋯|⋮", "…"),
        (r"[⋅·×∗]", "*"),
        (r"−", "-"),
        (r"∣", "|"),
        (r"⌊", "("),
        (r"⌋", ")"),
        (r"([≤<*] *10) +([2-9]|1[0-8])\b", "$1^$2"),
    ])
});

fn command(name: &str) -> &str {
    match name {
        "le" | "leq" | "leqq" | "leqslant" => "≤",
        "ge" | "geq" | "geqq" | "geqslant" => "≥",
        "ne" | "neq" => "≠",
        "lt" => "<",
        "gt" => ">",
        "in" => "∈",
        "cdot" | "times" | "ast" => "*",
        "dots" | "ldots" | "cdots" | "vdots" | "dotsc" => "…",
        "lvert" | "rvert" | "vert" | "mid" => "|",
        "lfloor" => "(",
        "rfloor" => ")",
        "lbrace" => "{",
        "rbrace" => "}",
        "ell" => "l",
        "left" | "right" | "quad" | "qquad" | "displaystyle" | "noindent" => " ",
        _ => name,
    }
}

pub fn plain(text: &str) -> String {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(?:([A-Za-z]+)|([^\s]))"));
    static THOUSANDS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b[1-9]\d{0,2}(?:(?:, ?| +)000|[, ]\d{3})+\b"));
    let is_kept = |letter: &char| !matches!(*letter, '\r' | '\u{feff}' | OPEN | CLOSE);
    let text: String = text.chars().filter(is_kept).take(MOST_CHARACTERS).collect();
    let is_tex = text.contains('$') || text.contains("\\le");
    let text = if is_tex { text } else { without_copies(&text) };
    let text = marked_scripts(&SCRIPTS.apply(text)).nfkc().filter(|&c| c != '\u{200b}').collect();
    let text = TEX.apply(QUOTES.apply(text));
    let text = COMMAND.replace_all(&text, |found: &Captures| match found.get(1) {
        Some(name) => format!(" {} ", command(name.as_str())),
        None => found[2].into(),
    });
    let text = SIGNS.apply(text.into());
    let text = THOUSANDS.replace_all(&text, |found: &Captures| found[0].replace([',', ' '], ""));
    if is_tex { text.into() } else { with_powers(&text) }
}

/// Normalising would make `10⁵` into `105`.
fn marked_scripts(text: &str) -> String {
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern("([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)|([₀-₉ᵢⱼₖₘₙ₊₋]+)"));
    let marked = |found: &Captures| {
        format!("{}{{{}}}", if found.get(1).is_some() { '^' } else { '_' }, &found[0])
    };
    SCRIPT.replace_all(text, marked).into()
}

/// A page may hold each formula twice, once for screen readers, and a browser copies both.
fn without_copies(text: &str) -> String {
    const LONGEST: usize = 60;
    let letters = |text: &str| -> String {
        text.nfkc().filter(|&letter| !letter.is_whitespace() && letter != '\u{200b}').collect()
    };
    // KaTeX's first copy has a line for each token.
    let lines: Vec<_> = text.lines().map(|line| (line, letters(line))).collect();
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let is_token = |line: &&(&str, String)| !line.1.is_empty() && !line.0.contains(' ');
        let tokens = lines[at..].iter().take(LONGEST).take_while(is_token).count();
        let is_repeated = |&count: &usize| {
            let [copy, rest] = [&lines[at..at + count], &lines[at + count..]]
                .map(|lines| lines.iter().flat_map(|(_, letters)| letters.chars()));
            let length = copy.clone().count();
            (count > 1 || length == 1) && copy.eq(rest.take(length))
        };
        let copied = (1..=tokens).rfind(is_repeated).unwrap_or(0);
        kept.extend(lines.get(at + copied).map(|(line, _)| *line));
        at += copied + 1;
    }
    // MathJax's copies stand side by side, as in `(1≤n≤51≤n≤5)`.
    static RUN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\S+"));
    let text = kept.join("\n");
    let halved = |found: &Captures| {
        let word = &found[0];
        let core = word.trim_end_matches([',', '.', ';', ':']);
        let inner = core.strip_prefix('(').unwrap_or(core);
        let cores = [inner.strip_suffix(')').unwrap_or(inner), inner];
        let once = cores.into_iter().find_map(|core| {
            let all: Vec<_> = core.chars().collect();
            let [first, second] =
                <[_; 2]>::from(all.split_at(all.len() / 2)).map(String::from_iter);
            let is_formula = first.contains(['≤', '≠', '<', '…'])
                || (all.len() <= 4 && first.starts_with(char::is_alphabetic));
            (is_formula && letters(&first) == letters(&second))
                .then(|| word.replacen(core, &first, 1))
        });
        once.unwrap_or_else(|| word.into())
    };
    RUN.replace_all(&text, halved).into()
}

/// Puts back the powers that a browser flattens, as it makes `2⋅105` of `2⋅10^5`.
fn with_powers(text: &str) -> String {
    static POWER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(\* *|[\d^]\.?)?\b(?:(10)([2-9]|1[0-8])|(2)(3[0-2]|6[0-4]))\b(\.\d)?")
    });
    let has_powers = text.contains('^');
    let restored = |found: &Captures| {
        let part = |at| found.get(at).map_or("", |part| part.as_str());
        let is_factor = part(1).starts_with('*') && !part(2).is_empty();
        match part(6).is_empty() && (is_factor || (!has_powers && part(1).is_empty())) {
            true => format!("{}{}{}^{}{}", part(1), part(2), part(4), part(3), part(5)),
            false => found[0].into(),
        }
    };
    POWER.replace_all(text, restored).into()
}
