//! A game's page, where a person plays the solver. The address holds the whole game so far.

use std::time::Duration;

use axum::extract::{Path, Query};
use axum::http::StatusCode;
use maud::{Markup, html};
use sprague_base::printable::printable;
use sprague_judge::game::{Outcome, Position, Referee, Turn, mix};
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Game, Problem};
use tokio::sync::Semaphore;

use super::layout::page;
use super::parts::problem_link;
use crate::http::{Refusal, Reply, RequestContext};

/// In a larger game the computer moves by lot.
const MOST_POSITIONS: usize = 200_000;
/// The game is then drawn.
const MOST_MOVES: usize = 500;
/// More moves than this are typed.
const MOST_BUTTONS: usize = 120;
const PATIENCE: Duration = Duration::from_secs(60);

/// Playing never takes more than one core from the contest.
static PERMIT: Semaphore = Semaphore::const_new(1);

/// A game as far as it has come, with the person to move unless it is over.
struct GameSoFar {
    /// Of both players.
    moves: Vec<String>,
    turn: Turn,
    /// The name of a move that was asked for, and that the rules do not have.
    illegal: Option<String>,
    is_by_lot: bool,
}

pub async fn show(
    context: RequestContext,
    Path(id): Path<String>,
    Query(query): Query<Vec<(String, String)>>,
) -> Reply {
    let judge = context.problem(&id)?.judge.as_ref().ok_or_else(Refusal::not_found)?;
    context.app.limits.moves.spend(context.me()?.id)?;
    // Which of the two sides the person has.
    let side = usize::from(query.iter().any(|(key, _)| key == "second"));
    let moves = query.into_iter().filter(|(key, _)| key == "move").map(|(_, name)| name).collect();
    let playing = async {
        let _permit = PERMIT.acquire().await;
        play(judge, side, moves).await
    };
    let busy =
        |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "The computer is busy. Reload the page.");
    let game = tokio::time::timeout(PATIENCE, playing).await.map_err(busy)?;
    let game = game.map_err(anyhow::Error::from)?.ok_or_else(Refusal::not_found)?;
    let content = html! {
        section #play .card.column {
            div.row {
                h1.grow { (problem_link(&context, &id)) }
                a href="?" { "Move first" } a href="?second" { "Move second" }
            }
            (board(&game, side))
        }
    };
    Ok(page(&context, "Play", "/", content))
}

pub fn has_start(problem: &Problem) -> bool {
    let has = |game: &Game| !game.positions.is_empty() || problem.samples().next().is_some();
    problem.game.as_ref().is_some_and(has)
}

/// Only a position that the statement or the spec states, never that of a hidden test.
async fn start(judge: &Judge) -> Result<Option<String>, JudgeError> {
    let Some(game) = &judge.problem.game else { return Ok(None) };
    match (game.positions.last(), judge.problem.samples().last()) {
        (None, Some(sample)) => {
            Ok(Some(Game::position_of(&ProblemPrograms::new(judge).input(sample).await?.read()?)))
        }
        (stated, _) => Ok(stated.cloned()),
    }
}

/// Makes the `asked` moves, and then the computer's if it is to move.
async fn play(
    judge: &Judge,
    side: usize,
    asked: Vec<String>,
) -> Result<Option<GameSoFar>, JudgeError> {
    let Some(start) = start(judge).await? else { return Ok(None) };
    let mut referee = Referee::new(judge);
    referee.limit.positions = referee.limit.positions.min(MOST_POSITIONS);
    let turn = referee.turn(&Position::from(start)).await?;
    let mut game = GameSoFar { moves: Vec::new(), turn, illegal: None, is_by_lot: false };
    let mut asked = asked.into_iter();
    while !game.turn.moves.is_empty() && game.moves.len() < MOST_MOVES {
        let chosen = match asked.next().map(|name| game.turn.find(&name).ok_or(name)) {
            Some(Ok(at)) => at,
            Some(Err(name)) => return Ok(Some(GameSoFar { illegal: Some(name), ..game })),
            None if game.moves.len() % 2 == side => break,
            None => {
                let advice = referee.advise(&game.turn.position).await?;
                let best = advice.and_then(|it| game.turn.find(&it.turn.moves[it.best?].name));
                game.is_by_lot = best.is_none();
                best.unwrap_or(mix(0, game.moves.len() as u64) as usize % game.turn.moves.len())
            }
        };
        let chosen = game.turn.moves.swap_remove(chosen);
        game.moves.push(chosen.name);
        game.turn = referee.turn(&chosen.to).await?;
    }
    Ok(Some(game))
}

fn board(GameSoFar { moves, turn, illegal, is_by_lot }: &GameSoFar, side: usize) -> Markup {
    let is_own_turn = moves.len() % 2 == side;
    let outcome = match turn.moves.is_empty() {
        true => Some(if is_own_turn { turn.result } else { turn.result.opposite() }),
        false => (moves.len() >= MOST_MOVES).then_some(Outcome::Draw),
    };
    html! {
        @if let Some(last) = moves.last().filter(|_| is_own_turn) {
            p { "The computer played " code { (last) } @if *is_by_lot { ", by lot, as the game is too large to solve" } "." }
        }
        @if !turn.picture.is_empty() { pre.block { "\n" (printable(&turn.picture)) } }
        p { "Position: " code #position { (turn.position.to_string()) } }
        @if let Some(name) = illegal { p.alert role="alert" { "There is no move " code { (name) } " here." } }
        @match outcome {
            Some(Outcome::Win) => p.notice.good role="status" { "You win." },
            Some(Outcome::Loss) => p.notice.bad role="status" { "You lose." },
            Some(Outcome::Draw) => p.notice.odd role="status" { "It is a draw." },
            None => form #moves .row {
                @if side == 1 { input type="hidden" name="second"; }
                @for name in moves { input type="hidden" name="move" value=(name); }
                span { "Your move:" }
                @if turn.moves.len() <= MOST_BUTTONS {
                    @for it in &turn.moves { button name="move" value=(it.name) { (it.name) } }
                } @else {
                    input name="move" required autofocus aria-label="Your move" placeholder=(turn.moves[0].name);
                    button { "Play" }
                }
            },
        }
    }
}
