//! The usual sentences of a statement, in English.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::formula::Parser;
use super::markup::pattern;
use super::sentence::{Kind, Token};
use super::{Claim, Term};

pub const LINES: &str = "lines rows rader raderna";
pub const ITEMS: &str = "integers numbers characters space values heltal tal tecken";

/// What says each claim, and what denies it.
const CLAIMS: [(Claim, &str, &str); 13] = [
    (
        Claim::Distinct,
        r"distinct|unique\b|(are|all|pairwise|at) different|no two .*(same|equal|identical|coincide|share)|strictly (in|de|asc)|no duplicate|(no|not) .*(twice|more than once)",
        r"(not necessarily|need not be|may not be|not have to be) (pairwise )?(distinct|different|unique)|(may|can|might) (\w+ ){0,2}(duplicates?|equal|repeat\w*|coincide|the same)\b",
    ),
    (Claim::Permutation, r"permutation", r"not necessarily a permutation"),
    (
        Claim::Sorted,
        r"sorted|(in|de)creasing|(a|de)scending|chronological|search tree",
        r"not necessarily (sorted|in \w+ order)|in no particular order|unsorted",
    ),
    (
        Claim::Tree,
        r"(forms?|is|are|represents?|describes?|of) (a|the) (\w+ )?tree",
        r"not .*a tree",
    ),
    (
        Claim::Connected,
        r"is connected|connected (\w+ ){0,2}graph|(reach|get|travel) .*(any|every)|reachable",
        r"(not necessarily|may not be|need not be) connected|(may|can|might) be disconnected",
    ),
    (
        Claim::NoLoops,
        r"(no|not|without|neither|nor) .*(loops?|itself)|simple (\w+ ){0,2}graph|graph is simple",
        r"(may|can|might) (be|have|contain) .*loops|loops .*(are|be) (allowed|possible)",
    ),
    (
        Claim::NoRepeatedEdges,
        r"(no|not|without|neither|nor) .*((multi\w*|parallel|duplicate|repeated) ?(edge|road)|pair .*(twice|more than once))|(at most|(not|no|never)( be)? more than) one .*(between|connect)|simple (\w+ ){0,2}graph|graph is simple|pair .*(exactly|at most) once",
        r"(may|can|might) (be|have|contain) .*(multi\w*|parallel|more than one|several) ?(edge|road)|(multiple|parallel) edges .*(are|be) (allowed|possible)",
    ),
    (Claim::Acyclic, r"acyclic|(no|not|without) (\w+ ){0,3}cycles?|\bdag\b", r"(may|can) .*cycles"),
    (
        Claim::Balanced,
        r"(balanced|regular|correct|valid) (bracket|parenthes)",
        r"not necessarily (a )?(balanced|regular|correct|valid)",
    ),
    (Claim::ExactCount, r"(exactly|precisely) (one|once|two|\d+)", r"any number of"),
    (Claim::AtLeastOne, r"at least (one|once)", r"any number of"),
    (
        Claim::Parity,
        r"(is|are|an|be) (even|odd)\b|\w (or|and) \w (even|odd)\b",
        r"not necessarily (even|odd)|(if|when) .*\b(even|odd)\b",
    ),
    (Claim::Symmetric, r"symmetric", r"not necessarily symmetric"),
];

/// Its words in lower case, with one space between them.
pub fn words(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Number));
    words.map(|token| token.text.to_lowercase()).collect::<Vec<_>>().join(" ")
}

/// Each with whether it holds.
pub fn claims(words: &str) -> Vec<(Claim, bool)> {
    static PATTERNS: LazyLock<[(Claim, Regex, Regex); 13]> = LazyLock::new(|| {
        let whole = |text| pattern(&format!(r"\b(?:{text})"));
        CLAIMS.map(|(claim, says, denies)| (claim, whole(says), whole(denies)))
    });
    static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"\b(no|never|neither|none|cannot|(can|may) not (have|contain))\b")
    });
    let of_claim = |(claim, says, denies): &(Claim, Regex, Regex)| {
        // "No two may be equal" denies nothing.
        let is_denied = denies.is_match(words) && !NEGATION.is_match(words);
        (is_denied || says.is_match(words)).then_some((*claim, !is_denied))
    };
    PATTERNS.iter().filter_map(of_claim).collect()
}

pub fn allows_several_answers(words: &str) -> bool {
    static ANY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\b(print|output|return|report)\w* (\w+ )?any\b|(print|output|return).* any order|(multiple|several|many|more than one) .*\b(any|arbitrary)\b|\bany .*(accepted|will do)",
        )
    });
    static OTHER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"any (letter|case|register)|error|not (print|output|return)"));
    ANY.is_match(words) && !OTHER.is_match(words)
}

pub fn mentions_order(words: &str) -> bool {
    static ORDER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b(order|left to right|top to bottom|first to last|earliest)"));
    ORDER.is_match(words)
}

/// Whether it calls itself a promise, or starts as one does.
pub fn is_promise(words: &str) -> bool {
    let count = |phrase| words.matches(phrase).count();
    words.starts_with("no ")
        || count("guarantee") > count("not guarantee")
        || count("may assume") + count("can assume") > 0
}

/// Whether a sentence that describes the input rules something out.
pub fn rules_out(words: &str) -> bool {
    static RULE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\b(are (all |pairwise )?(distinct|unique|different)|and no|never|always|cannot|(do|does|will) not|there (is|are|will be) (no|exactly|at least)|(is|are|an|be) (even|odd)|\w (or|and) \w (even|odd))\b",
        )
    });
    static OTHER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\b(if|when|otherwise|means|meaning|note|you|need|have to|matter|necessarily|not always|leading|spaces|constraints?|(even|odd) or)\b",
        )
    });
    RULE.is_match(words) && !OTHER.is_match(words)
}

/// As "it is guaranteed that an answer exists" does. One that follows from the limits, or is
/// about the answer's size, leaves the input free.
pub fn promises_an_answer(words: &str) -> bool {
    static OTHER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d|\b(fits?|constraints|limits)\b"));
    words.contains("is guaranteed") && !OTHER.is_match(words)
}

/// Whether it says that a number tells how many of the other values differ, which no grammar keeps.
pub fn counts_kinds(words: &str) -> bool {
    static KINDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"number of (different|distinct|unique) .* in the (list|string|array|sequence|input)",
        )
    });
    KINDS.is_match(words)
}

/// What is said to count lines or items, as in "the next `n - 1` lines", with whether they are lines.
pub fn counts(tokens: &[Token]) -> Vec<(Term, bool)> {
    const MOST_WORDS: usize = 3;
    let (mut found, mut start) = (Vec::new(), 0);
    while start < tokens.len() {
        let mut parser = Parser::new(tokens, start);
        let term = parser.term().filter(|term| term.linear().is_some_and(|it| it.0.len() <= 2));
        let is_part = |it: &&Token| {
            (it.is_plain_word() || it.is("-")) && !it.is("is are and or of the to in")
        };
        let mut words = tokens[parser.at..].iter().take_while(is_part).take(MOST_WORDS);
        match term.zip(words.find(|word| word.is(LINES) || word.is(ITEMS))) {
            Some((term, noun)) => {
                found.push((term, noun.is(LINES)));
                start = parser.at;
            }
            None => start += 1,
        }
    }
    found
}

/// Whether it says only what the samples show too, as "all values are integers" does.
pub fn is_about_types(words: &str) -> bool {
    static TYPE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(is|are) (an? |all )?(integers?|strings?)\b|consists? (of|only)|contains? only|letters?$",
        )
    });
    TYPE.is_match(words)
}

pub fn decimals(words: &str) -> Option<u32> {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(\d+|one|two|three|four|five|six) (digits? after|decimals?\b)"));
    let count = &DIGITS.captures(words)?[1];
    let named = ["one", "two", "three", "four", "five", "six"].into_iter().zip(1..);
    count.parse().ok().or_else(|| named.into_iter().find(|it| it.0 == count).map(|it| it.1))
}

/// The characters that a sentence quotes or names, as bits.
pub fn alphabet(tokens: &[Token]) -> u128 {
    let span = |from: u8, to: u8| (from..=to).fold(0, |all, letter| all | 1u128 << letter);
    let letter = |at: usize| match tokens.get(at).map(|it| (it.kind, it.text.as_bytes())) {
        Some((Kind::Quoted, &[letter])) => Some(letter),
        _ => None,
    };
    let mut letters = 0;
    for (at, token) in tokens.iter().enumerate() {
        let is_range = tokens.get(at + 1).is_some_and(|next| {
            next.is("- – to through …")
                || (next.is("and") && at > 0 && tokens[at - 1].is("between"))
        });
        letters |= match (letter(at), letter(at + 2), token.text.as_bytes()) {
            (Some(from), Some(to), _) if is_range && from.is_ascii_alphanumeric() => span(from, to),
            (Some(letter), ..) => span(letter, letter),
            (.., &[from, b'-', to]) if token.kind == Kind::Quoted => span(from, to),
            _ => 0,
        };
    }
    let words = format!(" {} ", words(tokens).replace("er case", "ercase"));
    let has = |any: &[&str]| any.iter().any(|phrase| words.contains(&format!(" {phrase} ")));
    let has_range =
        [span(b'a', b'z'), span(b'A', b'Z')].map(|all| (letters & all).count_ones() > 2);
    // As in "the first k letters" and "letters from a to j".
    static SOME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"first \w+ (\w+ ){0,2}letters|(from|between) \w (to|and) [a-y] ")
    });
    let (lower, upper) = (has(&["lowercase", "small"]), has(&["uppercase", "capital"]));
    let any = !lower && !upper && has(&["english letters", "latin letters", "english alphabet"]);
    let has_letters = has(&["letters", "letter", "characters", "string", "strings", "alphabet"])
        && !SOME.is_match(&words);
    let classes = [
        (has_letters && (lower || any) && !has_range[0], span(b'a', b'z')),
        (has_letters && (upper || any) && !has_range[1], span(b'A', b'Z')),
        (has(&["digits"]) && !has(&["digits after", "binary"]), span(b'0', b'9')),
        (has(&["binary string"]), span(b'0', b'1')),
        (
            has_letters
                && has(&["and spaces", "or spaces"])
                && !has(&["no", "not", "without", "neither"]),
            span(b' ', b' '),
        ),
    ];
    classes.iter().filter(|(is_named, _)| *is_named).fold(letters, |all, (_, class)| all | class)
}

/// A bound in words, such as "between 1 and n".
pub struct Bound {
    /// The tokens that spell it.
    pub at: std::ops::Range<usize>,
    pub ends: [Option<Term>; 2],
}

pub fn bounds(tokens: &[Token]) -> Vec<Bound> {
    let phrase = |parser: &mut Parser, words: &[&str]| {
        parser.attempt(|it| words.iter().try_for_each(|word| it.eat(word).map(drop)))
    };
    let bound = |it: &mut Parser| {
        const UPPER: [&[&str]; 7] = [
            &["≤"],
            &["at", "most"],
            &["up", "to"],
            &["not doesn't won't never don't", "exceed exceeds exceeding"],
            &["not no", "more greater longer larger", "than"],
            &["bounded", "by"],
            &["less", "than", "or", "equal", "to"],
        ];
        if it.eat("between from numbered").is_some() {
            let (low, _, high) = (it.term()?, it.eat("and to through")?, it.term()?);
            Some([Some(low), Some(high)])
        } else if it.eat("range").is_some() {
            Some(it.interval()?.map(Some))
        } else if phrase(it, &["at", "least"]).is_some() {
            Some([Some(it.term()?), None])
        } else {
            UPPER.iter().find_map(|words| phrase(it, words))?;
            Some([None, Some(it.term()?)])
        }
    };
    let found = (0..tokens.len()).filter_map(|start| {
        let mut parser = Parser::new(tokens, start);
        bound(&mut parser).map(|ends| Bound { at: start..parser.at, ends })
    });
    found.collect()
}

/// What follows "sum of", as in "the sum of n and the sum of m". `None` is a total length of strings.
pub fn sums(tokens: &[Token]) -> Vec<Option<Term>> {
    let mut sums = Vec::new();
    for at in (0..tokens.len()).filter(|&at| tokens[at].is("sum sums total")) {
        let (mut parser, mut is_length) = (Parser::new(tokens, at + 1), false);
        while let Some(word) = parser.eat("of the all values value length lengths") {
            is_length |= word.is("length lengths");
        }
        if is_length {
            sums.push(None);
            continue;
        }
        while let Some(term) = parser.term() {
            sums.push(Some(term));
            if parser.eat("and ,").is_none() {
                break;
            }
        }
    }
    sums
}

/// The values in "is either 0 or 1", and where that starts.
pub fn choices(tokens: &[Token]) -> Option<(usize, Vec<String>)> {
    (0..tokens.len()).find_map(|start| {
        let mut parser = Parser::new(tokens, start);
        parser.eat("is are")?;
        while parser.eat("either one of").is_some() {}
        let mut values = vec![parser.value()?];
        while parser.eat(", or").is_some() {
            parser.eat("or");
            values.push(parser.value()?);
        }
        (values.len() > 1).then_some((start, values))
    })
}
