//! A game: bots start from positions worth playing, and the reference agrees with the solver.

use std::collections::{HashSet, VecDeque};

use sprague_base::printable::printable_bytes;
use sprague_base::terminal::count;
use sprague_judge::game::{Outcome, Position, quoted};
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Game, Test};

use super::{Check, Verification};

/// How many of the positions that follow the tests are tried too.
const MOST_FOLLOWING: usize = 100;

pub async fn inspect(judge: &Judge, found: &mut Verification) -> anyhow::Result<()> {
    let Some(game) = &judge.problem.game else { return Ok(()) };
    let mut inspection =
        Inspection { game, programs: ProblemPrograms::new(judge), found, agreed: 0 };
    let inspected = match game.answers {
        None => inspection.starts().await,
        Some(_) => inspection.answers().await,
    };
    inspected.or_else(|error| found.failed(Check::Game, error))
}

struct Inspection<'a> {
    game: &'a Game,
    programs: ProblemPrograms<'a>,
    found: &'a mut Verification,
    agreed: usize,
}

enum Comparison {
    Agrees,
    Differs(String),
    TooLarge,
}

impl<'a> Inspection<'a> {
    /// The shortest first, which for numbers is the smallest.
    async fn tests(&mut self) -> Result<Vec<(String, &'a Test)>, JudgeError> {
        let mut tests = Vec::new();
        for test in &self.programs.judge.problem.tests {
            tests.push((Game::position_of(&self.programs.input(test).await?.read()?), test));
        }
        tests.sort_by(|(one, _), (other, _)| (one.len(), one).cmp(&(other.len(), other)));
        Ok(tests)
    }

    async fn starts(&mut self) -> Result<(), JudgeError> {
        let mut counts = [0; 3];
        for (position, Test { name, .. }) in self.tests().await? {
            if self.programs.referee.turn(&Position::from(&position)).await?.moves.is_empty() {
                self.found.warn(Check::Game, format!("{name} is over before the first move"));
            } else if self.game.opponents.is_empty() {
                let outcome = self.programs.referee.best_outcome(name, &position).await?;
                counts[outcome as usize] += 1;
                if outcome == Outcome::Loss {
                    let said =
                        format!("{name} is lost for the first player, so any legal play passes it");
                    self.found.warn(Check::Game, said);
                }
            }
        }
        let [lost, drawn, won] = counts;
        self.found.looked(
            Check::Game,
            match self.game.opponents.is_empty() {
                true => format!("every test is solved: {won} won, {drawn} drawn and {lost} lost"),
                false => "the rules take every test".into(),
            },
        );
        Ok(())
    }

    async fn answers(&mut self) -> Result<(), JudgeError> {
        let mut solved = Vec::new();
        for position in &self.game.positions {
            match self.compare(position, &self.test_of(position)).await? {
                Comparison::Agrees => solved.push(position.clone()),
                Comparison::Differs(said) => return Err(JudgeError::broken(said)),
                Comparison::TooLarge => {
                    let said = format!(
                        "{} is not a small position, so it is not checked",
                        quoted(position)
                    );
                    self.found.warn(Check::Game, said);
                }
            }
        }
        if self.game.positions.is_empty() {
            solved = self.small_tests().await?;
            self.following(&solved).await?;
        }
        if solved.is_empty() {
            let said = "no test is small enough for the solver: give the game some `positions`";
            self.found.warn(Check::Game, said);
        }
        let positions = count(self.agreed, "small position");
        self.found.looked(Check::Game, format!("the answers agree with the solver on {positions}"));
        Ok(())
    }

    /// Compares the tests up to the first that is too large, and gives their positions.
    async fn small_tests(&mut self) -> Result<Vec<String>, JudgeError> {
        let mut solved = Vec::new();
        for (position, test) in self.tests().await? {
            match self.compare(&position, test).await {
                Ok(Comparison::Agrees) => solved.push(position),
                Ok(Comparison::Differs(said)) => return Err(JudgeError::broken(said)),
                Ok(Comparison::TooLarge) => break,
                // The rules need not cope with a test that is meant for a formula.
                Err(JudgeError::BrokenProblem(cause)) if !solved.is_empty() => {
                    self.found
                        .warn(Check::Game, format!("not checked from {} on: {cause}", test.name));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(solved)
    }

    /// A position of play need not be a legal input. Unless the problem says that it is, a
    /// difference there is only a warning.
    async fn following(&mut self, starts: &[String]) -> Result<(), JudgeError> {
        let problem = &self.programs.judge.problem;
        let knows_inputs = problem.grammar.is_some() || !problem.validators.is_empty();
        let mut queue: VecDeque<Position> = starts.iter().map(Position::from).collect();
        let mut seen: HashSet<Position> = queue.iter().cloned().collect();
        while let Some(from) = queue.pop_front().filter(|_| problem.reference.is_some()) {
            for next in self.programs.referee.turn(&from).await?.moves {
                if seen.len() >= starts.len() + MOST_FOLLOWING || !seen.insert(next.to.clone()) {
                    continue;
                }
                let position = next.to.to_string();
                let is_one_line = next.to == Position::from(&position);
                queue.push_back(next.to);
                let (test, input) =
                    (self.test_of(&position), Data::inline(self.game.input_for(&position)));
                if !is_one_line || self.programs.rejection_reason(&test, &input).await?.is_some() {
                    continue;
                }
                match self.compare(&position, &test).await {
                    Ok(Comparison::Differs(said)) if knows_inputs => {
                        return Err(JudgeError::broken(said));
                    }
                    Ok(Comparison::Differs(said)) => {
                        let said =
                            format!("{said}. Say under `input` whether that is a legal input");
                        self.found.warn(Check::Game, said);
                        return Ok(());
                    }
                    Err(JudgeError::BrokenProblem(_)) if !knows_inputs => {}
                    compared => drop(compared?),
                }
            }
        }
        Ok(())
    }

    fn test_of(&self, position: &str) -> Test {
        let input = Data::inline(self.game.input_for(position));
        let test = self.programs.judge.problem.like_last_test(input, None);
        Test { name: format!("the position {}", quoted(position)), ..test }
    }

    async fn compare(&mut self, position: &str, test: &Test) -> Result<Comparison, JudgeError> {
        let Some(solvers) = self.programs.referee.answer_if_small(position).await? else {
            return Ok(Comparison::TooLarge);
        };
        let input = self.programs.input(test).await?;
        let (whose, answer) = match &test.answer {
            Some(given) => ("the spec", given.clone()),
            None => ("the reference", self.programs.solve(test, &input, None).await?),
        };
        if self.programs.check(test, &input, &Data::inline(&solvers), &answer).await?.accepted {
            self.agreed += 1;
            return Ok(Comparison::Agrees);
        }
        let theirs = quoted(printable_bytes(&answer.head(400)?).trim());
        let (position, solvers) = (quoted(position), quoted(solvers.trim()));
        Ok(Comparison::Differs(format!(
            "on {position}, {whose} says {theirs} and the solver {solvers}"
        )))
    }
}
