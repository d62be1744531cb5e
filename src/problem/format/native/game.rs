//! The `game` of a spec.

use serde::Deserialize;
use sprague_base::diagnostic::Diagnostic;

use super::Reader;
use super::spec::{Checker, Spec, Text};
use crate::game::{Answers, Game, Grid, Template};
use crate::{Mode, Problem};

const MOST_POSITIONS: usize = 10_000;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a game, as in {rules: rules.py}")]
#[schemars(rename = "Game")]
pub struct SpecGame {
    /// A program that answers each position with its moves, as a line of JSON.
    rules: Text,
    /// What solutions print for each outcome. Without it, solutions are bots.
    answers: Option<SpecAnswers>,
    /// How an input holds a position, where it is more than that, as in "1\n{position}".
    input: Option<Text>,
    /// Small positions on which `verify` holds the reference to the solver, as in ["1..20"].
    positions: Option<Vec<Text>>,
    /// Bots that a solution must beat, in a game that is too large to solve.
    opponents: Option<Vec<Text>>,
    /// A draw against an opponent passes too.
    #[serde(default)]
    may_draw: bool,
    /// How many positions one search may ask about. By default 2000000.
    limit: Option<std::num::NonZeroU32>,
    /// A game between two bots is drawn after this many moves. By default 100000.
    max_moves: Option<std::num::NonZeroU32>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, expecting = "answers, as in {win: first, loss: second}")]
#[schemars(rename = "Answers")]
struct SpecAnswers {
    /// Where the player to move wins. It may have {count}, {moves}, {move} and {move WORD}.
    win: Text,
    loss: Text,
    draw: Option<Text>,
}

impl Reader {
    /// After the problem's mode has been read.
    pub(super) fn game(&self, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        let Some(game) = &spec.game else { return Ok(()) };
        self.refuse_game_clashes(spec, game, problem)?;
        let mut positions = Vec::new();
        for (at, Text(text)) in game.positions.iter().flatten().enumerate() {
            let grid = Grid::parse(text, MOST_POSITIONS);
            let key = ["game", "positions", &at.to_string()];
            positions.extend(grid.map_err(|fault| self.error(&key, fault))?.positions());
        }
        let opponents = game.opponents.iter().flatten();
        let opponents = opponents.map(|Text(name)| self.program(&["game", "opponents"], name));
        let template = |Text(text): &Text| Template(text.clone());
        let answers = game.answers.as_ref().map(|it| Answers {
            win: template(&it.win),
            loss: template(&it.loss),
            draw: it.draw.as_ref().map(template),
        });
        if answers.is_none() {
            problem.mode = Mode::Bot;
        }
        let usual = Game::new(self.program(&["game", "rules"], &game.rules.0)?);
        problem.game = Some(Game {
            answers,
            input: game.input.clone().map(|text| text.0),
            positions,
            opponents: opponents.collect::<Result<_, _>>()?,
            may_draw: game.may_draw,
            limit: game.limit.map_or(usual.limit, |limit| limit.get() as usize),
            max_moves: game.max_moves.map_or(usual.max_moves, |moves| moves.get() as usize),
            ..usual
        });
        Ok(())
    }

    fn refuse_game_clashes(
        &self,
        spec: &Spec,
        game: &SpecGame,
        problem: &Problem,
    ) -> Result<(), Diagnostic> {
        let has_bots = game.answers.is_none();
        let talks = matches!(spec.checker, Some(Checker::Interactor(_) | Checker::Manager(_)));
        let outputs = spec.samples.iter().flatten().map(|sample| &sample.output);
        let mut outputs = outputs.chain(spec.tests.iter().flatten().map(|test| &test.output));
        let clashes = [
            ("checker", talks || has_bots && spec.checker.is_some()),
            ("passes", spec.passes.is_some()),
            ("objective", spec.objective.is_some()),
            ("function", has_bots && spec.function.is_some()),
            ("io", has_bots && spec.io.is_some()),
            ("output_only", has_bots && spec.output_only),
        ];
        if let Some((key, _)) = clashes.into_iter().find(|(_, clashes)| *clashes) {
            let game = if has_bots { "a game whose solutions are bots" } else { "a game" };
            let error = self.error(&[key], format!("this `{key}` does not go with {game}"));
            return Err(error.help("remove one of the two"));
        }
        let add_answers = "add `answers`, as in {win: first, loss: second}, or remove this";
        let (key, message, help) = if has_bots && outputs.any(Option::is_some) {
            (
                "rules",
                "solutions are bots, so a test has no `output`",
                "remove it, or add `answers`",
            )
        } else if has_bots && game.input.is_some() {
            ("input", "a bot reads only positions", add_answers)
        } else if has_bots && game.positions.is_some() {
            ("positions", "a bot starts from each test, and from no other position", add_answers)
        } else if !has_bots && game.opponents.is_some() {
            ("opponents", "only a bot has opponents", "remove this or `answers`")
        } else if game.opponents.as_ref().is_some_and(Vec::is_empty) {
            ("opponents", "there are no opponents", "name some, or leave the key out")
        } else if game.may_draw && game.opponents.is_none() {
            ("may_draw", "the solver says which positions are drawn", "remove this")
        } else if game.input.as_ref().is_some_and(|input| !input.0.contains(Game::POSITION)) {
            ("input", "this input holds no position", "write {position} where it goes")
        } else if game.input.is_some() && (game.positions.is_none() || problem.reference.is_none())
        {
            let help = "give the game `positions`, and the problem a `reference`";
            ("input", "the solver reads no such input: it only checks the reference", help)
        } else {
            return Ok(());
        };
        Err(self.error(&["game", key], message).help(help))
    }
}
