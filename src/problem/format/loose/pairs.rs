//! Pairs inputs with answers by their names: two paths that differ only in words such as `in` and
//! `out` are one test.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// The likeliest to be the jury's come first: `out` may be what a solution printed.
const ANSWER_WORDS: [&str; 16] = [
    "ans", "answer", "answers", "expected", "correct", "exp", "sol", "ok", "cmp", "res", "result",
    "results", "out", "output", "outputs", "ou",
];
const TEXT_EXTENSIONS: [&str; 2] = ["txt", "dat"];

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<(PathBuf, PathBuf)>,
    /// Named as the inputs of those pairs are, with no answer.
    pub unanswered: Vec<PathBuf>,
    /// Other files that are named as part of a test.
    pub unpaired: Vec<PathBuf>,
}

/// `paths` start from the folder of tests.
pub fn pair(paths: &[PathBuf]) -> Pairing {
    let mut tests = BTreeMap::<Vec<String>, Vec<Name>>::new();
    for name in paths.iter().filter_map(|path| Name::of(path)) {
        tests.entry(name.rest.clone()).or_default().push(name);
    }
    let (mut pairing, mut left) = (Pairing::default(), Vec::new());
    for mut files in tests.into_values() {
        files.sort_by_key(|file| (-file.leaning, file.answer_rank));
        // A test's own name may have such a word too, so there may be several pairs here.
        for round in 0.. {
            let input = files.remove(0);
            let answers = files.iter().enumerate().filter(|(_, file)| {
                file.leaning < input.leaning && (round == 0 || input.is_twin_of(file))
            });
            let distance = |file: &Name| {
                strsim::levenshtein(&input.path.to_string_lossy(), &file.path.to_string_lossy())
            };
            let answer = answers
                .filter_map(|(at, file)| {
                    Some((!input.is_twin_of(file), file.answer_rank?, distance(file), at))
                })
                .min();
            let is_input = input.leaning > 0
                || input.answer_rank.is_none() && shape(input.path).contains('#')
                || input.has_input_word;
            match answer.filter(|_| is_input) {
                Some((.., at)) => {
                    pairing.pairs.push((input.path.into(), files.remove(at).path.into()))
                }
                None => left.push(input),
            }
            if files.is_empty() {
                break;
            }
        }
    }
    let shapes: HashSet<String> = pairing.pairs.iter().map(|(input, _)| shape(input)).collect();
    for file in left {
        if shapes.contains(&shape(file.path)) {
            pairing.unanswered.push(file.path.into());
        } else if file.has_input_word || file.answer_rank.is_some() {
            pairing.unpaired.push(file.path.into());
        }
    }
    pairing
}

/// The path without the extension that says only that it is text or an input.
pub fn test_name(input: &Path) -> String {
    let extension = super::extension(input);
    let is_plain = TEXT_EXTENSIONS.contains(&&*extension) || INPUT_WORDS.contains(&&*extension);
    if is_plain { input.with_extension("") } else { input.to_owned() }
        .to_string_lossy()
        .into_owned()
}

struct Name<'a> {
    path: &'a Path,
    /// Its words and numbers, but for those that tell an input from an answer.
    rest: Vec<String>,
    words: Vec<String>,
    /// How many more of those words are an input's than an answer's.
    leaning: i32,
    has_input_word: bool,
    answer_rank: Option<usize>,
}

impl<'a> Name<'a> {
    /// Whether they differ in just one word, which names an input here.
    fn is_twin_of(&self, answer: &Self) -> bool {
        let mut different =
            self.words.iter().zip(&answer.words).filter(|(own, other)| own != other);
        self.words.len() == answer.words.len()
            && different.next().is_some_and(|(own, _)| INPUT_WORDS.contains(&own.as_str()))
            && different.next().is_none()
    }

    /// `None` for a file of another kind, such as `input.py`.
    fn of(path: &'a Path) -> Option<Self> {
        let mut words = words(&path.to_string_lossy());
        let extension = super::extension(path);
        let is_number = extension.bytes().all(|byte| byte.is_ascii_digit());
        let stem = path.file_stem()?.to_ascii_lowercase();
        let count = words.len();
        match &*extension {
            "out" if stem == "a" => return None,
            // Polygon's `01.a`, and USACO's `I.1` and `O.1`.
            "a" => words[count - 1] = "ans".into(),
            "" => {}
            _ if is_number && (stem == "i" || stem == "o") => {
                words[count - 2] = if stem == "i" { "in" } else { "out" }.into()
            }
            text if TEXT_EXTENSIONS.contains(&text) => drop(words.pop()),
            _ if is_number
                || words
                    .iter()
                    .rev()
                    .take(2)
                    .any(|word| is_role(word) && extension.starts_with(&**word)) => {}
            _ => return None,
        }
        let (roles, rest): (Vec<_>, Vec<_>) = words.iter().cloned().partition(|word| is_role(word));
        let inputs = roles.iter().filter(|word| INPUT_WORDS.contains(&word.as_str())).count();
        let answer_rank = ANSWER_WORDS.iter().position(|word| roles.iter().any(|own| own == word));
        Some(Self {
            path,
            rest,
            words,
            leaning: 2 * inputs as i32 - roles.len() as i32,
            has_input_word: inputs > 0,
            answer_rank,
        })
    }
}

fn is_role(word: &str) -> bool {
    INPUT_WORDS.contains(&word) || ANSWER_WORDS.contains(&word)
}

/// Runs of letters and of digits, in lower case. A capital after a small letter starts a word.
pub fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for next in text.chars() {
        let continues = last.is_alphanumeric()
            && last.is_numeric() == next.is_numeric()
            && !(last.is_lowercase() && next.is_uppercase());
        match words.last_mut() {
            _ if !next.is_alphanumeric() => {}
            Some(word) if continues => word.extend(next.to_lowercase()),
            _ => words.push(next.to_lowercase().collect()),
        }
        last = next;
    }
    words
}

/// The path with `#` for each number.
pub fn shape(path: &Path) -> String {
    let mut shape: Vec<char> =
        path.to_string_lossy().chars().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
    shape.dedup_by(|a, b| (*a, *b) == ('#', '#'));
    shape.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const LAYOUTS: [&str; 16] = [
        "in/#.txt out/#.txt",
        "input/input#.txt output/output#.txt",
        "a_input#.txt a_output#.txt",
        "# #.a",
        "sum.in.# sum.out.#",
        "in#.txt ans#.txt",
        "in/#.in out/#.out",
        "I.# O.#",
        "#.dat #.ans",
        "#/input.txt #/expected_output.txt",
        "testInput#.txt testOutput#.txt",
        "exp.in.# exp.out.#",
        "in/out-of-range-#.txt out/out-of-range-#.txt",
        "sum.in# sum.out#",
        "#.inp #.sol",
        "inputs/# outputs/#",
    ];

    #[test]
    fn a_test_is_never_taken_for_the_answer_of_another() {
        let names = ["max_01.txt", "max_ans_01.txt", "a-1.txt", "a_1.txt"];
        let expected = names.map(|name| (Path::new("in").join(name), Path::new("out").join(name)));
        let pairs =
            pair(&expected.iter().flat_map(|(a, b)| [a.clone(), b.clone()]).collect::<Vec<_>>())
                .pairs;
        assert!(pairs.len() == 4 && expected.iter().all(|one| pairs.contains(one)), "{pairs:?}");
    }

    proptest! {
        #[test]
        fn each_input_finds_its_own_answer(layout in prop::sample::select(&LAYOUTS[..]), numbers in prop::collection::btree_set(0u32..200, 2..9)) {
            let paths = |number: &u32| layout.replace('#', &number.to_string()).split(' ').map(PathBuf::from).collect::<Vec<_>>();
            let mut all: Vec<_> = numbers.iter().flat_map(paths).collect();
            all.pop();
            all.extend(["input.py", "output.py", "a.out", "README.txt"].map(PathBuf::from));
            let pairing = pair(&all);
            prop_assert_eq!(pairing.pairs.len(), numbers.len() - 1);
            for (input, answer) in pairing.pairs {
                prop_assert!(numbers.iter().any(|number| paths(number) == [input.clone(), answer.clone()]));
            }
            prop_assert_eq!(pairing.unanswered, &paths(numbers.last().unwrap())[..1]);
            prop_assert!(pairing.unpaired.is_empty());
        }
    }
}
