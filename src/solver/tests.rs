//! The solver against plain definitions, with rules that run on a thread.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Map, json};

use crate::Outcome::{Draw, Loss, Win};
use crate::*;

const ROOMY: Limit = Limit { positions: 1 << 20, bytes: 1 << 30 };

fn solver(mut rules: impl FnMut(&str) -> serde_json::Value + Send + 'static) -> Solver {
    let (pipes, input, output) = Pipes::new(1 << 20).unwrap();
    std::thread::spawn(move || {
        let mut output = File::from(output);
        for line in BufReader::new(File::from(input)).lines() {
            let _ = output.write_all(format!("{}\n", rules(&line.unwrap())).as_bytes());
        }
    });
    Solver::new(pipes, Duration::from_secs(600), Arc::default(), ROOMY)
}

/// Each move is named after the position that it leads to.
fn moves<T: ToString>(to: impl IntoIterator<Item = T>) -> serde_json::Value {
    let moves = to.into_iter().map(|to| (to.to_string(), to.to_string().into()));
    json!({"moves": Map::from_iter(moves)})
}

fn analyse(solver: &mut Solver, positions: &[&str]) -> Analyses {
    solver.analyse(positions.iter().map(|it| it.to_string()).collect(), Detail::All).unwrap()
}

/// Each position's moves, and its result if it has none.
type Graph = Vec<(Vec<usize>, Outcome)>;

fn graphs() -> impl Strategy<Value = Graph> {
    let results = prop::sample::select(vec![Loss, Loss, Loss, Draw, Win]);
    let node = (prop::collection::btree_set(0usize..14, 0..4).prop_map(Vec::from_iter), results);
    prop::collection::vec(node, 14)
}

fn graph_solver(graph: Graph) -> Solver {
    solver(move |position| match &graph[position.parse::<usize>().unwrap()] {
        (to, result) if to.is_empty() => json!({"moves": {}, "result": result}),
        (to, _) => moves(to),
    })
}

/// Who can force the end within 0 moves, then within 1, and so on.
fn by_rounds(graph: &Graph) -> Vec<(Outcome, Option<u32>)> {
    let mut known = vec![(Draw, None); graph.len()];
    for round in 0..=graph.len() as u32 {
        let before = known.clone();
        for (at, (to, result)) in graph.iter().enumerate().filter(|(at, _)| before[*at].0 == Draw) {
            let outcome = to.iter().map(|&to| before[to].0.opposite()).max().unwrap_or(*result);
            known[at] = (outcome, (outcome != Draw).then_some(round));
        }
    }
    known
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_search_agrees_with_the_definition(graph in graphs(), limit in 1usize..14) {
        let wanted = by_rounds(&graph);
        let mut solver = graph_solver(graph.clone());
        // A search that is cut short, then searches for outcomes, then complete ones, share a table.
        solver.limit.positions = limit;
        let outcome = analyse(&mut solver, &["0"]).positions[0].outcome;
        prop_assert!(outcome.is_none_or(|it| it == wanted[0].0));
        solver.limit = ROOMY;
        for (at, (outcome, _)) in wanted.iter().enumerate().take(7) {
            prop_assert_eq!(solver.outcome(&at.to_string().into()).unwrap(), *outcome);
        }
        for (at, (to, _)) in graph.iter().enumerate() {
            let found = analyse(&mut solver, &[&at.to_string()]).positions.remove(0);
            prop_assert_eq!(found.outcome, Some(wanted[at].0));
            prop_assert!(wanted[at].0 == Draw || found.length == wanted[at].1);
            let winning = to.iter().filter(|&&to| wanted[to].0 == Loss).map(usize::to_string);
            prop_assert_eq!(found.winning_moves, Some(winning.collect()));
            if let (Some(best), Some(length)) = (solver.advise(&at.to_string().into()).unwrap().best, wanted[at].1) {
                prop_assert_eq!(wanted[to[best]], (wanted[at].0.opposite(), Some(length - 1)));
            }
        }
    }

    #[test]
    fn a_search_for_an_outcome_agrees_from_an_empty_table(graph in graphs()) {
        let wanted = by_rounds(&graph);
        let mut solver = graph_solver(graph);
        solver.outcome(&"0".into()).unwrap();
        for (at, (outcome, _)) in wanted.into_iter().enumerate() {
            let known = solver.known(&at.to_string().into()).outcome();
            prop_assert!(known == Some(outcome) || known.is_none() && at > 0);
        }
    }
}

fn kayles() -> Solver {
    solver(|position| match position.parse::<usize>() {
        Ok(n) => {
            let left = |k: usize| (0..(n + 1).saturating_sub(k)).map(move |a| (a, n - a - k));
            moves([1, 2].into_iter().flat_map(left).map(|(a, b)| format!("{a} {b}")))
        }
        Err(_) => json!({"sum": position.split(' ').collect::<Vec<_>>()}),
    })
}

#[test]
fn a_sum_has_a_value_and_moves_in_its_parts() {
    let found = analyse(&mut kayles(), &["11", "3 0 2", "2 2"]).positions;
    assert_eq!(found.iter().map(|it| it.grundy.unwrap()).collect::<Vec<_>>(), [6, 1, 0]);
    assert_eq!(found[1].winning_moves.as_ref().unwrap(), &["3: 0 2", "3: 2 0"]);
    assert_eq!((found[1].shortest_game, found[1].longest_game), (Some(3), Some(5)));
    assert_eq!(kayles().turn(&"3 0 2".into()).unwrap().position.to_string(), "3 + 2");
    assert_eq!(kayles().outcome(&"9".into()).unwrap(), Win);
}

#[test]
fn a_sum_of_games_with_no_grundy_value_is_refused() {
    for part in ["misère", "loop", "sum"] {
        let mut solver = solver(move |position| match position {
            "sum" => json!({"sum": [part]}),
            "loop" => moves(["loop"]),
            _ => json!({"result": "win"}),
        });
        let fault = solver.value(&"sum".into()).unwrap_err();
        assert!(matches!(&fault, Fault::BadSum { part: named, .. } if named == part), "{fault:?}");
    }
}

#[test]
fn a_search_for_an_outcome_stops_at_the_first_winning_move() {
    let mut solver = solver(|position| match position.parse::<i64>().unwrap() {
        0 => moves([-1, 1]),
        -3 => moves::<u8>([]),
        endless => moves([endless + endless.signum()]),
    });
    solver.limit.positions = 5;
    assert_eq!(solver.outcome(&"0".into()).unwrap(), Win);
    solver.limit.positions = 500;
    let found = analyse(&mut solver, &["0"]);
    assert_eq!((found.positions[0].outcome, found.stopped.unwrap().positions), (Some(Win), 500));
    assert_eq!(found.positions[0].winning_moves, None);
    solver.limit = Limit { bytes: 100_000, ..ROOMY };
    assert!(analyse(&mut solver, &["1"]).stopped.unwrap().out_of_memory);
}

#[test]
fn rules_that_change_their_answer_leave_nothing_in_the_table() {
    let mut asked = 0;
    let mut solver = solver(move |position| {
        asked += usize::from(position == "b");
        match position {
            "a" => moves(["b"]),
            _ => json!({"result": if asked == 1 { Win } else { Loss }}),
        }
    });
    let fault = solver.value(&"a".into()).unwrap_err();
    assert!(matches!(&fault, Fault::TwoAnswers { position } if position == "b"), "{fault:?}");
    assert_eq!(solver.known(&"a".into()), Value::UNKNOWN);
}

#[test]
fn a_table_loads_whole_or_not_at_all() {
    let mut solver = kayles();
    let value = solver.value(&"7".into()).unwrap();
    let mut bytes = solver.table.lock().unwrap().to_bytes();
    assert_eq!(Table::load(&bytes).unwrap().value_of("7"), value);
    bytes[0] ^= 2;
    assert!(Table::load(&bytes).is_none());
}
