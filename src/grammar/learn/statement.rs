//! The names and constraints in a statement, such as `$1 \le n \le 2 \cdot 10^5$`.

use regex_lite::Regex;

use crate::model::range::{Number, Op, Range};
use crate::model::syntax::{self, Form, Syntax};

/// A name in a statement's formulas.
#[derive(Debug, Default)]
pub struct Symbol {
    pub name: String,
    /// It is written with an index, as in `a_i`.
    pub is_indexed: bool,
    /// Its bounds are on its length, as in `|s|`.
    pub is_length: bool,
    /// What is below it and above it, from the nearest on.
    pub limits: [Vec<Limit>; 2],
}

#[derive(Clone, Debug)]
pub struct Limit {
    /// A symbol to add to `number`.
    pub symbol: Option<String>,
    pub number: Number,
    /// How many `<` lie between.
    pub gap: i128,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// In the order in which the description of the input first names them.
pub fn symbols(statement: &str) -> Vec<Symbol> {
    let title = pattern(r"(?m)^(?:#+ |\*\*[^*\n]+\*\*:?$)");
    let starts: Vec<_> =
        title.find_iter(statement).map(|found| found.start()).chain([statement.len()]).collect();
    let sections = |titles: &[&str]| -> String {
        let has_title = |section: &&str| {
            titles.iter().any(|title| {
                section.lines().next().is_some_and(|line| line.to_lowercase().contains(title))
            })
        };
        starts.windows(2).map(|ends| &statement[ends[0]..ends[1]]).filter(has_title).collect()
    };
    let input = sections(&[
        "input", "indata", "eingabe", "entrada", "entrée", "invoer", "вход", "输入", "入力",
    ]);
    let described = input.clone()
        + &sections(&["constraint", "limits", "begränsning", "ограничен", "数据范围", "制約"]);
    let text = if input.is_empty() { statement } else { &described };
    let formulas: Vec<_> =
        pattern(r"\$+([^$]+)\$+").captures_iter(text).map(|found| plain(&found[1])).collect();

    let mut symbols = Vec::<Symbol>::new();
    let all = formulas.join(" ");
    let name = pattern(r"[A-Za-z][A-Za-z0-9]*(?:_\w+)?");
    // `a_1` is an item where there is an `a_i` or `a_n`, and else a name of its own.
    let known = |to_source: &str| match to_source.split_once('_') {
        Some((stem, digits))
            if digits.bytes().all(|byte| byte.is_ascii_digit())
                && !pattern(&format!(r"\b{stem}_[A-Za-z]")).is_match(&all) =>
        {
            (format!("{stem}{digits}"), false)
        }
        Some((stem, _)) => (stem.to_owned(), true),
        None => (to_source.to_owned(), false),
    };
    for found in name.find_iter(&all).take(500) {
        let (name, is_indexed) = known(found.as_str());
        match symbols.iter_mut().find(|symbol| symbol.name == name) {
            Some(symbol) => symbol.is_indexed |= is_indexed,
            None if [
                "i", "j", "th", "and", "or", "not", "if", "repeat", "require", "min", "max",
            ]
            .contains(&&*name) => {}
            None => symbols.push(Symbol { name, is_indexed, ..Symbol::default() }),
        }
    }
    for formula in formulas.iter().take(200) {
        let formula = name.replace_all(formula, |found: &regex_lite::Captures| known(&found[0]).0);
        chains(&formula).iter().for_each(|chain| constrain(chain, &mut symbols));
    }
    symbols
}

/// TeX as a grammar would spell it, as far as that goes.
fn plain(tex: &str) -> String {
    const STEPS: [(&str, &str); 12] = [
        (r"\\(?:mathit|mathrm|mathtt|mathbf|texttt|textit)\s*\{([^{}]*)\}", "$1"),
        (r"\^\s*\{?\s*\\?(?:text\w*\s*\{)?(?:th|st|nd)\}*", ""),
        (r"\\(?:leqslant|leqq?|le)(\b|\d)|≤", "<=$1"),
        (r"\\(?:geqslant|geqq?|ge)(\b|\d)|≥", ">=$1"),
        (r"\\lt(\b|\d)", "<$1"),
        (r"\\(?:cdot|times)(\b|\d)", "*$1"),
        (r"\\[lr]vert|\\mid", "|"),
        (r"\\(?:left|right|[,;:! ])|~|\{,\}", " "),
        (r"(\d)(?:\s+|,)(\d{3})(?:\s*,?(\d{3}))?(?:\s*,?(\d{3}))?\b", "$1$2$3$4"),
        (r"_\s*\{\s*(\w)[^{}]*\}", "_$1"),
        (r"\\[A-Za-z]+", "?"),
        (r"\{([^{}]*)\}", "($1)"),
    ];
    static PATTERNS: std::sync::LazyLock<[Regex; 12]> =
        std::sync::LazyLock::new(|| STEPS.map(|(from, _)| pattern(from)));
    PATTERNS
        .iter()
        .zip(STEPS)
        .fold(tex.to_owned(), |text, (from, (_, to))| from.replace_all(&text, to).into())
}

/// What stands between two comparisons, and whether the one before it is strict.
type Link = (Vec<Syntax>, bool);

/// Each run of comparisons in a formula, in rising order.
fn chains(formula: &str) -> Vec<Vec<Link>> {
    let falls = formula.contains('>');
    if falls && formula.contains('<') {
        return Vec::new();
    }
    let mut chains = vec![Vec::<Link>::new()];
    for (at, piece) in formula.split(['<', '>']).enumerate() {
        let is_strict = at > 0 && !piece.starts_with('=');
        let terms =
            piece.trim_start_matches('=').trim_end_matches(['.', ',', ' ']).split([',', ';']);
        let terms: Vec<_> =
            terms.filter_map(|term| syntax::conditions(term, 1).ok()?.pop()).collect();
        let last = chains.len() - 1;
        match &terms[..] {
            // In `1 <= n <= 9, 1 <= m`, the comma ends a chain.
            [end, start] if terms.iter().any(|term| name_of(term).is_none()) => {
                chains[last].push((vec![end.clone()], is_strict));
                chains.push(vec![(vec![start.clone()], false)]);
            }
            _ => chains[last].push((terms, is_strict)),
        }
    }
    for chain in chains.iter_mut().filter(|_| falls) {
        chain.reverse();
        (1..chain.len()).rev().for_each(|at| chain[at].1 = chain[at - 1].1);
    }
    chains
}

fn name_of(term: &Syntax) -> Option<&str> {
    match &term.form {
        Form::Name(name) => Some(name),
        Form::Bars(inner) => name_of(inner),
        _ => None,
    }
}

fn constant(term: &Syntax) -> Option<Range> {
    match &term.form {
        Form::Number(number) => Some(Range::of(*number)),
        Form::Brackets(inner) => constant(inner),
        Form::Negative(inner) => Some(Range::int(0).apply(Op::Sub, constant(inner)?)),
        Form::Binary(op, a, b) => Some(constant(a)?.apply(*op, constant(b)?)),
        _ => None,
    }
}

fn limit(term: &Syntax, gap: i128) -> Option<Limit> {
    let (symbol, number) = match &term.form {
        Form::Name(name) => (Some(name.clone()), Range::int(0)),
        Form::Binary(op @ (Op::Add | Op::Sub), a, b) if let Form::Name(name) = &a.form => {
            (Some(name.clone()), Range::int(0).apply(*op, constant(b)?))
        }
        _ => (None, constant(term)?),
    };
    Some(Limit {
        symbol,
        number: number.value().filter(|number| number.real().abs() <= 1e30)?,
        gap,
    })
}

/// The first constraint on each side of a name stands: later ones are those of subtasks.
fn constrain(chain: &[Link], symbols: &mut [Symbol]) {
    for (at, term) in chain
        .iter()
        .enumerate()
        .flat_map(|(at, (terms, _))| terms.iter().map(move |term| (at, term)))
    {
        let Some(symbol) = symbols.iter_mut().find(|symbol| Some(&*symbol.name) == name_of(term))
        else {
            continue;
        };
        let of_link = |other: usize| {
            let gap = chain[at.min(other) + 1..=at.max(other)]
                .iter()
                .filter(|(_, is_strict)| *is_strict)
                .count();
            chain[other].0.iter().filter_map(move |term| limit(term, gap as i128))
        };
        let sides: [Vec<_>; 2] = [
            (0..at).rev().flat_map(of_link).collect(),
            (at + 1..chain.len()).flat_map(of_link).collect(),
        ];
        for (known, found) in
            symbol.limits.iter_mut().zip(sides).filter(|(known, _)| known.is_empty())
        {
            *known = found;
            symbol.is_length |= matches!(term.form, Form::Bars(_));
        }
    }
}
