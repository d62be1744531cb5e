//! Which problems a short name stands for.

use std::ffi::OsStr;
use std::path::PathBuf;

use sprague_base::verdict::Verdict;

/// Those with just this name, or else those whose names start with its words. Letter case and what
/// stands between words do not count, so `B_Books` and `BBooks` are both `b-books`.
pub fn fitting(name: &str, mut problems: Vec<PathBuf>) -> Vec<PathBuf> {
    let wanted = words(name);
    let name_of = |path: &PathBuf| {
        let name = if path.is_file() { path.file_stem() } else { path.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    };
    let rules: [&dyn Fn(&str) -> bool; 3] =
        [&|own| own == name, &|own| words(own).concat() == wanted.concat(), &|own| {
            words(own).starts_with(&wanted)
        }];
    let rule = rules.into_iter().find(|rule| problems.iter().any(|path| rule(&name_of(path))));
    problems.retain(|path| !wanted.is_empty() && rule.is_some_and(|rule| rule(&name_of(path))));
    problems
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

pub fn is_of_a_verdict(folder: &OsStr) -> bool {
    Verdict::of_folder(&folder.to_string_lossy()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_whole_words_from_the_start() {
        let all = ["a", "a-2", "b-books", "b1-easy", "c-cows", "c-crows"].map(PathBuf::from);
        for (name, expected) in [
            ("a", &["a"][..]),
            ("B", &["b-books"]),
            ("B_Books", &["b-books"]),
            ("BBooks", &["b-books"]),
            ("b1", &["b1-easy"]),
            ("c", &["c-cows", "c-crows"]),
            ("b2", &[]),
            ("b-bo", &[]),
            ("b_brute", &[]),
            ("books", &[]),
            ("_", &[]),
        ] {
            assert_eq!(
                fitting(name, all.to_vec()),
                Vec::from_iter(expected.iter().map(PathBuf::from))
            );
        }
    }
}
