//! What the name of a file says about its problem and its attempt.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::ProblemNames;

/// Words after which a number is not a problem's.
const NUMBERED: &str = "v version try attempt copy untitled python py s student user team group";
/// Words after which a number is the assignment's, unless the name ends there.
const SHEETS: &str = "hw homework lab week assignment pset sheet";
/// Words that start many titles, and many names of files.
const COMMON: &str = "main sol solution pro prob prog program problem task part test src code new \
    final index lib util utils app the and for";

/// The problem that `name` mentions, and where. The longest mention wins, so that `nim-sum` is
/// not taken for `nim`. A name that mentions two problems apart mentions none.
pub fn mention(name: &str, problems: &[ProblemNames]) -> Option<(usize, Range<usize>)> {
    let words = words(name);
    let mut found: Vec<(usize, Range<usize>)> = Vec::new();
    for (problem, names) in problems.iter().enumerate() {
        let spans = [&names.id, &names.title].map(|wanted| find(name, &words, wanted));
        found.extend(spans.into_iter().flatten().map(|span| (problem, span)));
    }
    let (problem, span) = found.iter().max_by_key(|(_, span)| span.len())?.clone();
    let is_within =
        |other: &Range<usize>| span.start <= other.start && other.end <= span.end && *other != span;
    found.iter().all(|(it, other)| *it == problem || is_within(other)).then_some((problem, span))
}

/// As [`mention`], or else by a label, as in `B`, `problemB` or `ada_b`.
pub fn mention_or_label(name: &str, problems: &[ProblemNames]) -> Option<(usize, Range<usize>)> {
    mention(name, problems).or_else(|| label(name, problems))
}

/// The problem that a shortened name or a label points to. No word of the `author`'s name does.
pub fn guess(name: &str, problems: &[ProblemNames], author: &str) -> Option<(usize, Range<usize>)> {
    match (shortened(name, problems, author), label(name, problems)) {
        // A digit may number anything, but a letter is seldom there by chance.
        (Some((one, _)), Some((other, at))) if one != other && !is_number(&name[at.clone()]) => {
            None
        }
        (shortened, label) => shortened.or(label),
    }
}

pub fn label(name: &str, problems: &[ProblemNames]) -> Option<(usize, Range<usize>)> {
    let all = words(without_attempt(name).0);
    let may_be_label = |at: usize| {
        let follows = |list: &str| {
            at > 0 && list.split(' ').any(|it| it.eq_ignore_ascii_case(&name[all[at - 1].clone()]))
        };
        !is_number(&name[all[at].clone()])
            || !follows(NUMBERED) && (at + 1 == all.len() || !follows(SHEETS))
    };
    let words: Vec<_> =
        (0..all.len()).filter(|&at| may_be_label(at)).map(|at| all[at].clone()).collect();
    let mut found = problems
        .iter()
        .enumerate()
        .filter_map(|(problem, names)| Some((problem, find(name, &words, names.label.as_ref()?)?)));
    found.next().filter(|_| found.next().is_none())
}

/// `inv`, `inversion` or `inversoins` for `inversions`, where it fits no other problem.
fn shortened(name: &str, problems: &[ProblemNames], author: &str) -> Option<(usize, Range<usize>)> {
    let lower_words = |text: &str| -> Vec<String> {
        words(text).into_iter().map(|at| text[at].to_lowercase()).collect()
    };
    let (own, mut found) = (lower_words(author), Vec::new());
    for at in words(name) {
        let word = name[at.clone()].to_lowercase();
        let is_common =
            [NUMBERED, SHEETS, COMMON].iter().any(|list| list.split(' ').any(|it| it == word));
        if word.chars().count() < 3 || is_number(&word) || is_common || own.contains(&word) {
            continue;
        }
        let fits = |full: &String| {
            full.starts_with(&word) || full.len() > 5 && strsim::osa_distance(full, &word) == 1
        };
        for (problem, names) in problems.iter().enumerate() {
            let spellings = [&names.id, &names.title].map(|it| lower_words(it));
            if spellings.iter().any(|words| words.iter().any(fits) || fits(&words.concat())) {
                found.push((problem, at.clone()));
            }
        }
    }
    let first = found.first()?.clone();
    found.iter().all(|(problem, _)| *problem == first.0).then_some(first)
}

fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

pub fn first_word(name: &str) -> &str {
    words(name).first().map_or("", |at| &name[at.clone()])
}

/// Whether `name` is that of a problem, or one that says nothing of its author.
pub fn names_no_student(name: &str, problems: &[ProblemNames]) -> bool {
    let name = without_attempt(name).0;
    let rest = mention_or_label(name, problems).map_or(name.into(), |(_, at)| without(name, at));
    let plain = ["", "main", "solution", "sol", "program", "index", "src", "problem", "task"];
    plain.contains(&rest.to_lowercase().as_str())
        || problems.iter().any(|problem| problem.is_output(&rest))
}

/// `name` less the part at `span`, and less the punctuation that set it off.
pub fn without(name: &str, span: Range<usize>) -> String {
    let punctuation = [' ', '_', '-', '.'];
    let parts = [&name[..span.start], &name[span.end..]].map(|part| part.trim_matches(punctuation));
    parts.join("_").trim_matches('_').to_owned()
}

/// What is left of `ada_q1` or `ada_hw1_nim` without the problem at `span`. `kim1` is a name in full.
pub fn author(name: &str, span: Range<usize>) -> Option<String> {
    static ENDS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let before_number = r"(?i)(?:^|[ _.-])(?:[pq]|ex|hw|lab|part|problem|question|task)$";
        let assignment = r"(?i)(?:[ _.-]+(?:(?:hw|homework|lab|week|assignment|pset)[ _-]?\d+|problem|question))+$";
        [before_number, assignment].map(|it| Regex::new(it).expect("a valid pattern"))
    });
    let before = &name[..span.start];
    let start = match is_number(&name[span.clone()]) && before.ends_with(char::is_alphabetic) {
        true => ENDS[0].find(before)?.start(),
        false => span.start,
    };
    Some(ENDS[1].replace(&without(name, start..span.end), "").into_owned())
}

/// The same for `Mary Ann` and `mary_ann`.
pub fn folded(name: &str) -> String {
    name.nfc()
        .collect::<String>()
        .to_lowercase()
        .replace(|c: char| c.is_whitespace() || c == '-' || c == '.', "_")
}

/// Splits `ada (2)`, `ada_v2` or `ada-final` into `ada` and a number that grows with each attempt.
/// A bare number is left alone, because `student_1` and `student_2` are two people.
pub fn without_attempt(name: &str) -> (&str, u32) {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let mark = r"(?i)^(.+?)(?: ?\((\d{1,2})\)|[ _.-]+(?:(?:v|try|attempt)[ _-]?(\d{1,2})|(final)|copy))$";
        Regex::new(mark).expect("a valid pattern")
    });
    let Some(parts) = MARK.captures(name) else { return (name, 0) };
    let number = parts.get(2).or(parts.get(3)).and_then(|it| it.as_str().parse().ok());
    let last = parts.get(4).map(|_| u32::MAX);
    (parts.get(1).map_or(name, |it| it.as_str()), number.or(last).unwrap_or(0))
}

/// Where the words of `name` are. They end at punctuation, at a capital and around digits.
pub fn words(name: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut before = ' ';
    for (at, c) in name.char_indices() {
        let goes_on = before.is_alphanumeric()
            && before.is_numeric() == c.is_numeric()
            && !(before.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        before = c;
    }
    words
}

/// The run of whole words that spells `wanted`, whatever their case and punctuation.
fn find(name: &str, words: &[Range<usize>], wanted: &str) -> Option<Range<usize>> {
    let wanted: String = wanted.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    (0..words.len()).find_map(|first| {
        let mut rest = wanted.as_str();
        for word in &words[first..] {
            rest = rest.strip_prefix(&name[word.clone()].to_lowercase())?;
            if rest.is_empty() {
                return Some(words[first].start..word.end);
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::class::problem::Takes;

    fn problems() -> Vec<ProblemNames> {
        [("nim", "Nim", "A"), ("nim-sum", "Heaps", "B"), ("sprouts", "Brussels Sprouts", "C")]
            .map(|(id, title, label)| ProblemNames {
                id: id.into(),
                title: title.into(),
                label: Some(label.into()),
                takes: Takes::Program,
            })
            .into()
    }

    #[test]
    fn finds_the_problem_in_a_name() {
        for (name, problem) in [
            ("Nim2", Some(0)),
            ("NimSum", Some(1)),
            ("nimsum (1)", Some(1)),
            ("my_heaps", Some(1)),
            ("problemC", Some(2)),
            ("a_sprouts", Some(2)),
            ("minimum", None),
            ("nim_or_sprouts", None),
            ("a_b", None),
        ] {
            assert_eq!(mention_or_label(name, &problems()).map(|it| it.0), problem, "{name}");
        }
    }

    #[test]
    fn a_shortened_name_comes_before_a_digit() {
        let mut numbered = problems();
        numbered.iter_mut().zip(1..).for_each(|(it, label)| it.label = Some(label.to_string()));
        for (name, problem) in [
            ("hw1_spr", Some(2)),
            ("1_brussel", Some(2)),
            ("sprotus", Some(2)),
            ("hw1_2", Some(1)),
            ("hw2", Some(1)),
            ("q1_mine", Some(0)),
            ("hw1_mine", None),
            ("untitled3", None),
            ("main (2)", None),
            ("bru", None),
        ] {
            assert_eq!(guess(name, &numbered, "Bru Li").map(|it| it.0), problem, "{name}");
        }
        assert_eq!(guess("b_spr", &problems(), ""), None);
    }

    #[test]
    fn only_a_clear_mark_is_an_attempt() {
        assert_eq!(without_attempt("ada (2)"), ("ada", 2));
        assert_eq!(without_attempt("ada_V3"), ("ada", 3));
        assert_eq!(without_attempt("ada - Copy"), ("ada", 0));
        for name in ["student_2", "student-2", "ivanov2", "ada (20231)"] {
            assert_eq!(without_attempt(name), (name, 0));
        }
    }

    proptest! {
        #[test]
        fn a_problem_is_found_beside_any_student(student in "[d-gİßÉ名0-9]{1,8}", glue in "[ _.-]") {
            let name = format!("{student}{glue}Sprouts");
            let (problem, span) = mention_or_label(&name, &problems()).unwrap();
            prop_assert_eq!((problem, without(&name, span)), (2, student));
        }
    }
}
