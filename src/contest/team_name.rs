//! What a team may be called, so that a scoreboard's readers can tell its teams apart.

use std::collections::HashMap;

use sprague_base::printable::printable_line;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

pub const MAX_CHARS: usize = 60;

/// Drawn as a space, though Unicode does not count it as one.
const BRAILLE_BLANK: char = '\u{2800}';

/// `name` with single spaces, if it is fit for a scoreboard.
pub fn tidy(name: &str) -> Result<String, String> {
    let name = single_spaced(name);
    if !(1..=MAX_CHARS).contains(&name.chars().count()) {
        Err(format!("A name has from 1 to {MAX_CHARS} characters."))
    } else if printable_line(&name) != name {
        Err("A name cannot hold control characters or invisible marks.".to_owned())
    } else if name_skeleton(&name).chars().all(|c| c == ' ' || is_combining_mark(c)) {
        Err("A name needs a character that can be seen.".to_owned())
    } else {
        Ok(name)
    }
}

pub fn single_spaced(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Names that are taken, each with a `T` that says by whom.
#[derive(Clone)]
pub struct TeamNames<T> {
    by_skeleton: HashMap<String, T>,
    by_caseless: HashMap<String, T>,
}

impl<T> Default for TeamNames<T> {
    fn default() -> Self {
        Self { by_skeleton: HashMap::new(), by_caseless: HashMap::new() }
    }
}

impl<T: Clone> TeamNames<T> {
    pub fn insert(&mut self, name: &str, owner: T) {
        self.by_skeleton.insert(name_skeleton(name), owner.clone());
        self.by_caseless.insert(caseless(name), owner);
    }

    /// The owner of a name that looks like this one, or differs from it only in letter case.
    pub fn like(&self, name: &str) -> Option<&T> {
        self.by_caseless.get(&caseless(name)).or_else(|| self.by_skeleton.get(&name_skeleton(name)))
    }
}

/// The skeleton of Unicode's UTS 39, in which `I`, `l` and `1` are one letter.
fn name_skeleton(name: &str) -> String {
    let plain: String = name.nfkc().collect();
    single_spaced(&skeleton(&plain).collect::<String>().replace(BRAILLE_BLANK, " "))
}

/// In lower case, with only the look-alikes from outside ASCII merged. Merging them all would make
/// `Team L` the same as `Team 1`.
fn caseless(name: &str) -> String {
    let mut caseless = String::new();
    for c in name.nfkd().flat_map(char::to_lowercase) {
        match c {
            BRAILLE_BLANK => caseless.push(' '),
            _ if c.is_ascii() => caseless.push(c),
            _ => caseless.extend(skeleton(c.encode_utf8(&mut [0; 4]))),
        }
    }
    single_spaced(&caseless)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike(a: &str, b: &str) -> bool {
        let mut names = TeamNames::default();
        names.insert(a, ());
        names.like(b).is_some()
    }

    #[test]
    fn names_that_a_reader_would_confuse_are_alike() {
        for (a, b) in [
            ("Ada", "ADA"),
            ("Ada", "\u{410}da"),
            ("Ada", "\u{430}da"),
            ("Ada", "Ａｄａ"),
            ("Ada", "A\u{200d}d\u{ad}a"),
            ("Ada", "Ada \u{2800}\u{3164}"),
            ("Alice", "AIice"),
            ("Team 10", "Team 1O"),
            ("Équipe", "e\u{301}quipe"),
            ("Вера", "вера"),
        ] {
            assert!(are_alike(a, b) && are_alike(b, a), "{a} and {b}");
        }
    }

    #[test]
    fn ordinary_lists_of_teams_have_no_two_alike() {
        let numbered = (0..200).map(|number| format!("Team {number}"));
        let lettered = ('A'..='Z').map(|letter| format!("Class {letter}"));
        let others = ["Team L", "Rene", "René", "北京", "東京", "🦀", "🐍"].map(String::from);
        let mut names = TeamNames::default();
        for name in numbered.chain(lettered).chain(others) {
            assert_eq!((tidy(&name).as_ref(), names.like(&name)), (Ok(&name), None));
            names.insert(&name, name.clone());
        }
    }

    #[test]
    fn a_name_must_show() {
        for blank in ["", " \t", "\u{3164}", "\u{2800} \u{2800}", "\u{200d}\u{fe0f}", "\u{301}"] {
            assert!(tidy(blank).is_err(), "{blank:?}");
        }
    }
}
