//! The ways in which one name is spelled.

use sprague_problem::signature::is_same_name;

use super::pattern;

/// Likely names for a parameter, which some language keeps for itself.
const RESERVED: &str = "base case char class const default double final float fn for from func in \
                        int is lambda let long loop match mod move new operator out params range \
                        ref return self short string struct switch this type use var";

#[derive(Clone, Copy)]
pub enum Case {
    Camel,
    Pascal,
    Snake,
}

pub fn cased(name: &str, case: Case) -> String {
    let words = pattern("([a-z0-9])([A-Z])").replace_all(name, "${1}_$2");
    let words = pattern("([A-Z])([A-Z][a-z])").replace_all(&words, "${1}_$2");
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let pascal: String = words.split('_').filter(|word| !word.is_empty()).map(capital).collect();
    match case {
        Case::Snake => words.to_ascii_lowercase(),
        Case::Pascal => pascal,
        Case::Camel => pascal[..1].to_ascii_lowercase() + &pascal[1..],
    }
}

pub fn of_parameter(name: &str, case: Case) -> String {
    let mut name = if let Case::Snake = case { cased(name, case) } else { name.to_owned() };
    name.extend(RESERVED.split(' ').any(|word| word == name).then_some('_'));
    name
}

/// The word of `code` that spells `name`. The language's own habit, `usual`, comes first.
pub fn find<'a>(code: &'a str, name: &str, usual: &str) -> Option<&'a str> {
    let [camel, snake, pascal] = [Case::Camel, Case::Snake, Case::Pascal].map(|to| cased(name, to));
    let likely = [usual, name, &camel, &snake, &pascal];
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| is_same_name(word, usual)).min_by_key(|&word| {
        // A word after a dot is more likely a library's: `add` may well call a list's `Add`.
        let before = &code[..word.as_ptr().addr() - code.as_ptr().addr()];
        let is_member = before.ends_with('.') && !before.ends_with(".prototype.");
        (is_member, likely.iter().position(|it| *it == word).unwrap_or(likely.len()))
    })
}
