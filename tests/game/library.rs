//! The founding games' rules against what their sources claim.

use serde_json::{Value, json};

use super::{column, solve};
use crate::harness::Workspace;

#[test]
fn nim_is_lost_at_multiples_of_four() {
    let found = solve(&Workspace::new(), &["nim", "--range", "0..400"]);
    let outcomes: Value = (0..=400).map(|n| if n % 4 == 0 { "loss" } else { "win" }).collect();
    assert_eq!(column(&found["positions"], "outcome"), outcomes);
    assert_eq!(found["period"], json!({"from": 0, "length": 4}));
}

#[test]
fn every_game_of_brussels_sprouts_lasts_5n_minus_2_moves() {
    let found = solve(&Workspace::new(), &["sprouts", "--range", "1..5"])["positions"].take();
    for key in ["shortest_game", "longest_game"] {
        assert_eq!(column(&found, key), json!([3, 8, 13, 18, 23]));
    }
}

#[test]
fn grab_bag_has_the_published_outcomes_and_margins() {
    let outcomes = ["loss", "draw", "loss", "draw", "win", "draw", "win", "win"];
    for rules in ["standard", "signed"] {
        let found = solve(
            &Workspace::new(),
            &["grab-bag", "--outcome", "--range", &format!("1..8 {rules}")],
        );
        assert_eq!(column(&found["positions"], "outcome"), json!(outcomes));
        // A handicap of the margin makes the game even.
        let handicapped = (1..).zip([-1, 0, -1, 0, 1, 0, 1]).map(|(n, margin)| {
            let bag: Vec<_> = (1..=n).map(|number: i32| number.to_string()).collect();
            format!("{n} {rules} | {} | | | {}", bag.join(" "), -margin)
        });
        let positions: Vec<_> = handicapped.collect();
        let args: Vec<_> =
            ["grab-bag", "--outcome"].into_iter().chain(positions.iter().map(|it| &**it)).collect();
        assert_eq!(
            column(&solve(&Workspace::new(), &args)["positions"], "outcome"),
            json!(vec!["draw"; 7])
        );
    }
}
