use std::time::Duration;

use proptest::prelude::*;
use sprague_base::verdict::Verdict::{self, *};

use super::*;

const TEAMS: usize = 4;
const PROBLEMS: usize = 3;

fn rules(scoring: Style) -> Rules {
    Rules { scoring, freeze: Duration::from_mins(20), ..Rules::lasting(Duration::from_mins(60)) }
}

fn rank(scoring: Style, attempts: &[Attempt], frozen: bool) -> Vec<StandingsRow> {
    let teams: Vec<Team> =
        (0..TEAMS).map(|team| Team { id: team.to_string(), name: team.to_string() }).collect();
    let rules = rules(scoring);
    standings(&rules, &teams, PROBLEMS, attempts, |it| frozen && rules.is_frozen(it.time))
}

fn outcome(verdict: Verdict, points: &[f64]) -> AttemptOutcome {
    let groups: Vec<Score> = points.iter().copied().map(Score::new).collect();
    AttemptOutcome::new(verdict, groups.iter().copied().sum(), groups)
}

/// Each row is a team, a problem, a second and an outcome.
fn attempts(rows: impl IntoIterator<Item = (usize, usize, u64, AttemptOutcome)>) -> Vec<Attempt> {
    let attempt = |(id, (team, problem, second, outcome))| Attempt {
        id,
        team,
        problem,
        time: Duration::from_secs(second),
        outcome,
        full: Some(Score::FULL),
    };
    (0..).zip(rows).map(attempt).collect()
}

fn icpc(rows: &[(usize, usize, u64, Verdict)]) -> Vec<StandingsRow> {
    let rows = rows.iter().map(|&(team, problem, at, it)| (team, problem, at, outcome(it, &[])));
    rank(Style::Icpc, &attempts(rows), false)
}

#[test]
fn only_rejections_before_the_solve_cost_time() {
    let rows = icpc(&[
        (0, 0, 10, WrongAnswer),
        (0, 0, 20, CompileError),
        (0, 0, 30, JudgeError),
        (0, 0, 179, Accepted),
        (0, 0, 200, WrongAnswer),
        (0, 0, 300, Accepted),
        (0, 1, 400, TimeLimit),
        (0, 2, 3600, Accepted),
    ]);
    let cell = &rows[0].cells[0];
    assert_eq!((rows[0].solved, rows[0].total_time), (1, 22));
    assert_eq!((cell.judged, cell.rejected, cell.pending, cell.minute), (3, 1, 1, Some(2)));
}

#[test]
fn the_last_solve_breaks_a_tie_and_the_rest_share_a_rank() {
    let solves = [(0, 0, 60), (0, 1, 540), (1, 0, 300), (1, 1, 359), (2, 0, 301), (2, 1, 302)];
    let rows = icpc(&solves.map(|(team, problem, second)| (team, problem, second, Accepted)));
    let ranks: Vec<_> = rows.iter().map(|row| (row.rank, row.team)).collect();
    assert_eq!(ranks, [(1, 1), (1, 2), (3, 0), (4, 3)]);
}

#[test]
fn a_first_solve_waits_for_earlier_verdicts() {
    let firsts = |earlier| -> Vec<usize> {
        let rows = icpc(&[(0, 0, 61, earlier), (1, 0, 62, Accepted), (2, 0, 63, Accepted)]);
        rows.iter().filter(|row| row.cells[0].first).map(|row| row.team).collect()
    };
    assert_eq!(firsts(Accepted), [0]);
    assert_eq!(firsts(WrongAnswer), [1]);
    assert_eq!(firsts(JudgeError), [0; 0]);
}

#[test]
fn ioi_adds_the_best_of_each_group_exactly() {
    let made = attempts([
        (0, 0, 60, outcome(WrongAnswer, &[33.33, 0.0, 33.34])),
        (0, 0, 120, outcome(TimeLimit, &[0.0, 33.33, 0.0])),
        (0, 0, 180, outcome(CompileError, &[])),
        (1, 0, 3000, outcome(Accepted, &[33.33, 33.33, 33.34])),
    ]);
    let rows = rank(Style::Ioi, &made, false);
    assert_eq!((rows[0].score, rows[0].last_minute), (Score::FULL, Some(2)));
    assert_eq!(rows.iter().map(|row| row.rank).collect::<Vec<_>>(), [1, 1, 3, 3]);
    assert_eq!([0, 1].map(|place| rows[place].cells[0].first), [true, false]);
}

#[test]
fn groups_that_do_not_add_up_to_the_score_are_not_added() {
    let least =
        AttemptOutcome::new(Accepted, Score::new(40.0), vec![Score::new(40.0), Score::new(70.0)]);
    assert_eq!(rank(Style::Ioi, &attempts([(0, 0, 0, least)]), false)[0].score, Score::new(40.0));
}

fn any_outcome() -> impl Strategy<Value = AttemptOutcome> {
    let verdict = prop::sample::select(&[Accepted, WrongAnswer, CompileError, JudgeError][..]);
    (verdict, [0..3u8, 0..3u8]).prop_map(|(it, points)| outcome(it, &points.map(f64::from)))
}

fn any_attempts() -> impl Strategy<Value = Vec<Attempt>> {
    let second = (0..26u64).prop_map(|step| step * 150);
    prop::collection::vec((0..TEAMS, 0..PROBLEMS, second, any_outcome()), 0..40).prop_map(attempts)
}

fn any_style() -> impl Strategy<Value = Style> {
    prop::sample::select(&[Style::Icpc, Style::Ioi][..])
}

proptest! {
    #[test]
    fn the_order_of_arrival_never_matters(
        (made, shuffled) in any_attempts().prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
        style in any_style(),
        frozen: bool,
    ) {
        prop_assert_eq!(rank(style, &made, frozen), rank(style, &shuffled, frozen));
    }

    #[test]
    fn no_verdict_behind_the_freeze_changes_anything(
        made in any_attempts(),
        others in prop::collection::vec(any_outcome(), 40),
        style in any_style(),
    ) {
        let mut changed = made.clone();
        for (attempt, other) in changed.iter_mut().zip(others) {
            if attempt.time >= Duration::from_mins(40) {
                attempt.outcome = other;
            }
        }
        prop_assert_eq!(rank(style, &made, true), rank(style, &changed, true));
    }

    #[test]
    fn a_rank_is_one_more_than_the_teams_ahead_by_the_rule_book(made in any_attempts()) {
        let rank_key = |team| {
            let (mut solved, mut total, mut last) = (0, 0, 0);
            for problem in 0..PROBLEMS {
                let own = made.iter().filter(|it| {
                    (it.team, it.problem) == (team, problem) && it.time.as_secs() < 3600
                });
                let solves = own.clone().filter(|it| matches!(it.outcome, AttemptOutcome::Judged { solved: true, .. }));
                let Some(solve) = solves.map(|it| (it.time, it.id)).min() else { continue };
                let rejected = own.filter(|it| {
                    (it.time, it.id) < solve && matches!(it.outcome, AttemptOutcome::Judged { penalty: true, .. })
                });
                solved += 1;
                total += solve.0.as_secs() / 60 + 20 * rejected.count() as u64;
                last = last.max(solve.0.as_secs() / 60);
            }
            (Reverse(solved), total, last)
        };
        for row in rank(Style::Icpc, &made, false) {
            let own = rank_key(row.team);
            prop_assert_eq!((Reverse(row.solved), row.total_time), (own.0, own.1));
            prop_assert_eq!(row.rank, 1 + (0..TEAMS).filter(|&team| rank_key(team) < own).count());
        }
    }
}
