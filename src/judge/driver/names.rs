//! The ways in which one name is written.

use heck::ToSnakeCase;
use sprague_problem::signature::is_same_name;
use sprague_source::Code;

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

/// An acronym keeps its capitals, as in LeetCode's `IsValidBST` and `lRUCacheCreate`. The camel
/// cases of `heck` would lower them.
pub fn cased(name: &str, case: Case) -> String {
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let pascal: String = name.split('_').filter(|word| !word.is_empty()).map(capital).collect();
    match case {
        Case::Snake => name.to_snake_case(),
        Case::Pascal => pascal,
        Case::Camel => pascal[..1].to_ascii_lowercase() + &pascal[1..],
    }
}

pub fn of_parameter(name: &str, case: Case) -> String {
    let mut name = if let Case::Snake = case { cased(name, case) } else { name.to_owned() };
    name.extend(RESERVED.split(' ').any(|word| word == name).then_some('_'));
    name
}

/// The word of `code` that stands for `name`. The language's own habit, `usual`, comes first.
pub fn find<'a>(code: &Code<'a>, name: &str, usual: &str) -> Option<&'a str> {
    let [camel, snake, pascal] = [Case::Camel, Case::Snake, Case::Pascal].map(|to| cased(name, to));
    let (likely, tokens) = ([usual, name, &camel, &snake, &pascal], code.tokens());
    let same = tokens.iter().enumerate().filter(|(_, token)| is_same_name(token.text, usual));
    let best = same.min_by_key(|&(at, token)| {
        // A word after a dot is more likely a library's: `add` may well call a list's `Add`.
        let is_member =
            matches!(&tokens[..at], [.., owner, dot] if dot.text == "." && owner.text != "prototype");
        (is_member, likely.iter().position(|it| *it == token.text).unwrap_or(likely.len()))
    });
    best.map(|(_, token)| token.text)
}

/// The same in comments and strings too, for a script that defines it by name.
pub fn find_in_text<'a>(text: &'a str, usual: &str) -> Option<&'a str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| is_same_name(word, usual)).min_by_key(|word| *word != usual)
}
