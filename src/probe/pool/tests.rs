//! What a pool finds, with a function in place of the programs.

use super::*;

const INPUTS: u64 = 6000;

/// How many inputs it takes until `run` gives `None`. Otherwise that gives an answer and branches.
fn inputs_until(
    grammar: &str,
    seed: u64,
    run: impl Fn(&[i64]) -> Option<(&'static str, Vec<u64>)>,
) -> Option<u64> {
    let grammar = Grammar::parse(grammar).unwrap();
    let mut pool = Pool::new(seed, [], Mentions::default());
    (0..INPUTS).find(|&index| {
        let recipe = pool.recipe(index);
        let input: Arc<[u8]> = recipe.make(&grammar).unwrap().into();
        grammar.validate(&input).unwrap();
        let words = str::from_utf8(&input).unwrap().split_whitespace();
        let Some((answer, branches)) =
            run(&words.map(|it| it.parse().unwrap()).collect::<Vec<_>>())
        else {
            return true;
        };
        pool.keep(
            index,
            &input,
            answer.as_bytes(),
            if recipe.wants_trace { &branches } else { &[] },
        );
        false
    })
}

/// How many of its first items are right, unless all are.
fn depth(items: &[i64]) -> Option<usize> {
    items.iter().zip([5, 1, 2, 4, 1, 3, 0, 2]).position(|(&item, wanted)| item != wanted)
}

const LIST: &str = "a: list(8, int(0, 5))";

#[test]
fn new_branches_lead_to_an_input_that_chance_misses() {
    let traced = |items: &[i64]| Some(("0", (0..=depth(items)? as u64).collect()));
    let found: Vec<_> = (1..=6).filter_map(|seed| inputs_until(LIST, seed, traced)).collect();
    assert!(found.len() >= 4, "{found:?}");
    assert_eq!(inputs_until(LIST, 1, |items| depth(items).map(|_| ("0", Vec::new()))), None);
}

#[test]
fn a_rare_kind_of_answer_does_not_stay_rare() {
    let rare = std::cell::Cell::new(0);
    inputs_until(LIST, 1, |items| {
        let is_rare = depth(items).is_none_or(|depth| depth >= 3);
        rare.set(rare.get() + u64::from(is_rare));
        Some((if is_rare { "YES" } else { "NO" }, Vec::new()))
    });
    // Chance gives 1 in 216.
    assert!(rare.get() > INPUTS / 30, "{rare:?}");
}

#[test]
fn the_first_input_is_the_least_and_a_mentioned_size_comes_up() {
    let grammar = Grammar::parse("n: int(1, 10^5), k: int(1, 99)\np: permutation(n)").unwrap();
    let mut mentions = Mentions::default();
    mentions.add_numbers([97]);
    let pool = Pool::new(1, [], mentions);
    assert_eq!(pool.recipe(0).make(&grammar).unwrap(), b"1 1\n1\n");
    let small = (0..500).map(|index| pool.recipe(index)).filter(Recipe::is_small);
    assert!(small.map(|it| it.make(&grammar).unwrap()).any(|input| input.starts_with(b"97 ")));
}

#[test]
fn the_words_that_are_mentioned_most_meet_in_one_input() {
    let grammar = Grammar::parse("n: int(1, 9)\nrepeat n: dish: string(int(1, 30))").unwrap();
    let mut mentions = Mentions::default();
    mentions.add_words((1..40).map(|length| "x".repeat(length)));
    mentions.add_words(["peas", "pancakes", "peas", "pancakes"]);
    let pool = Pool::new(1, [], mentions);
    let small = (0..1000).map(|index| pool.recipe(index)).filter(Recipe::is_small);
    let inputs = small.map(|it| String::from_utf8(it.make(&grammar).unwrap()).unwrap());
    assert!(
        inputs.filter(|it| it.contains("\npeas\n") && it.contains("\npancakes\n")).count() >= 5
    );
}
