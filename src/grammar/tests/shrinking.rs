use futures_util::FutureExt;
use proptest::prelude::*;

use super::{GRAMMARS, Grammar, grammar};
use crate::Oracle;

struct RecordingOracle<'a, F> {
    grammar: &'a Grammar,
    bug: F,
    smallest: String,
    trials: u32,
}

impl<F: Fn(&str) -> bool> Oracle for RecordingOracle<'_, F> {
    type Stop = ();

    async fn fails(&mut self, input: Vec<u8>) -> Result<bool, ()> {
        let input = String::from_utf8(input).unwrap();
        self.grammar.validate(input.as_bytes()).unwrap_or_else(|fault| panic!("{fault}\n{input}"));
        let fails = (self.bug)(&input);
        if fails {
            self.smallest = input;
        }
        self.trials += 1;
        if self.trials < 2000 { Ok(fails) } else { Err(()) }
    }
}

/// Shrinks the first input of about `size` that shows the bug.
#[track_caller]
pub fn shrunk(
    grammar: &Grammar,
    seed: u64,
    size: Option<u32>,
    bug: impl Fn(&str) -> bool,
) -> String {
    let inputs =
        (0..500).map(|index| String::from_utf8(grammar.explore(seed, index, size).unwrap()));
    let first = inputs.map(Result::unwrap).find(|input| bug(input)).unwrap();
    let mut watcher = RecordingOracle { grammar, bug, smallest: first.clone(), trials: 0 };
    let finished = grammar.shrink(first.as_bytes(), &mut watcher).now_or_never().unwrap();
    assert!(finished.is_ok(), "too many trials, from\n{first}to\n{}", watcher.smallest);
    watcher.smallest
}

/// Where `in_256` of all inputs fail, by chance, shrinking must end, and the oracle be offered only legal inputs.
pub fn assert_shrinks_legally(text: &str, seed: u64, size: u32, in_256: u8) {
    shrunk(&grammar(text), seed, Some(size), |input| {
        blake3::hash(input.as_bytes()).as_bytes()[0] < in_256
    });
}

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[track_caller]
fn assert_shrinks(text: &str, bug: impl Fn(&[i64]) -> bool, expected: &str) {
    for seed in 0..4 {
        assert_eq!(
            shrunk(&grammar(text), seed, None, |input| bug(&numbers(input))),
            expected,
            "seed {seed}"
        );
    }
}

const LIST: &str = "n: int(1, 300)\na: list(n, int(-10^9, 10^9))";

#[test]
fn numbers_shrink_to_the_least_that_fails() {
    assert_shrinks(
        "n: int(1, 10^18)",
        |all| all[0] > 1 << 53 && all[0] % 2 == 1,
        "9007199254740993\n",
    );
    assert_shrinks("n: int(1, 10^18)", |all| all[0] > 1000 && all[0] % 7 == 3, "1004\n");
    assert_shrinks("a, b: int(1, 10^9)", |all| all[0] == all[1] && all[0] > 99, "100 100\n");
}

#[test]
fn lists_lose_all_that_the_failure_does_not_need() {
    assert_shrinks(LIST, |all| all[1..].windows(2).any(|pair| pair[0] > pair[1]), "2\n1 0\n");
    let overflows = |all: &[i64]| all[1..].iter().sum::<i64>() > i32::MAX.into();
    assert_shrinks(LIST, overflows, "3\n147483648 1000000000 1000000000\n");
    assert_shrinks(LIST, |all| all[0] > 200, &format!("201\n{}0\n", "0 ".repeat(200)));
    let falls_twice =
        |all: &[i64]| all[1..].windows(3).any(|run| run[0] > run[1] && run[1] > run[2]);
    assert_shrinks("n: int(1, 99)\np: permutation(n)", falls_twice, "3\n3 2 1\n");
}

#[test]
fn positions_move_with_their_items() {
    let text = "n: int(1, 99), k: int(1, n)\na: list(n, int(0, 99))";
    assert_shrinks(text, |all| all[1] > 1 && all[1 + all[1] as usize] > 90, "2 2\n0 91\n");
}

#[test]
fn trees_and_graphs_are_contracted() {
    let has_fork = |all: &[i64]| {
        (1..=all[0]).any(|vertex| all[1..].iter().filter(|&&end| end == vertex).count() > 2)
    };
    assert_shrinks("n: int(1, 99)\ne: tree(n)", has_fork, "4\n1 2\n1 3\n1 4\n");
    let text = "n: int(1, 30), m: int(0, 60)\ne: graph(n, m, simple, connected)";
    assert_shrinks(text, |all| all[1] >= all[0], "3 3\n1 2\n1 3\n2 3\n");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn every_step_of_a_shrink_validates(text in proptest::sample::select(GRAMMARS), seed: u64) {
        assert_shrinks_legally(text, seed, 12, 64);
    }
}
