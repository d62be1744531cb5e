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
