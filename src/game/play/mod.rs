//! A person plays the solver or a bot, in the terminal.

mod review;

use std::io::{IsTerminal, Write};
use std::sync::Arc;

use anstream::{print, println};
use anyhow::{Context, Result, bail};
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, paint};
use sprague_base::terminal::{self, count};
use sprague_judge::game::{Advice, Outcome, Position, REPETITIONS, Referee, Turn, quoted};
use sprague_judge::program::Program;

use crate::search_bar;

const HELP: &str = "Type a move, or hint, undo, moves or quit.";
const MOST_LISTED: usize = 40;

/// One game. With no bot, the solver is the opponent.
pub struct Session<'a> {
    referee: Referee<'a>,
    bot: Option<Arc<Program>>,
    /// 0 if the person moves first.
    side: usize,
    /// Each turn so far, with the move that was made.
    history: Vec<(Turn, usize)>,
}

enum Choice {
    Move(usize),
    Undo,
    /// The game ends here, with this to say.
    Stop(String),
}

impl<'a> Session<'a> {
    pub fn new(referee: Referee<'a>, bot: Option<Arc<Program>>, moves_second: bool) -> Self {
        Self { referee, bot, side: moves_second.into(), history: Vec::new() }
    }

    /// Plays to the end or until the person quits, and prints the review.
    pub async fn run(mut self, mut position: Position) -> Result<()> {
        let title = paint(BOLD, printable_line(&self.referee.judge.problem.title));
        println!("{title} · you against {}\n{}", self.opponent(), paint(DIM, HELP));
        let (ending, last) = loop {
            let turn = self.referee.turn(&position).await?;
            let is_ours = self.is_ours(self.history.len());
            let ending = self.ending(&turn);
            if is_ours || ending.is_some() {
                show(&turn);
            }
            let choice = match ending {
                Some(ending) => Choice::Stop(ending),
                None if is_ours => self.ask(&turn).await?,
                None => self.reply(&turn).await?,
            };
            match choice {
                Choice::Move(at) => {
                    position = turn.moves[at].to.clone();
                    self.history.push((turn, at));
                }
                Choice::Undo => {
                    let undone = self.history.split_off(self.history.len() - 2);
                    position = undone[0].0.position.clone();
                }
                Choice::Stop(ending) => break (ending, turn),
            }
        };
        println!("\n{ending}");
        if !self.history.is_empty() {
            let review = self.review(&last.position).await?;
            print!("\n{review}");
        }
        Ok(())
    }

    fn opponent(&self) -> String {
        self.bot.as_ref().map_or("the solver".into(), |bot| printable_line(&bot.name))
    }

    /// Whether the person makes the move that follows `moves` others.
    fn is_ours(&self, moves: usize) -> bool {
        moves % 2 == self.side
    }

    fn ending(&self, turn: &Turn) -> Option<String> {
        let earlier = self.history.iter().rev().skip(1).step_by(2);
        if earlier.filter(|(it, _)| it.position == turn.position).count() + 1 >= REPETITIONS.into()
        {
            return Some(paint(WARN.bold(), "A draw: the position has come up three times."));
        }
        let ours =
            if self.is_ours(self.history.len()) { turn.result } else { turn.result.opposite() };
        turn.moves.is_empty().then(|| match ours {
            Outcome::Win => paint(GOOD.bold(), "You win."),
            Outcome::Draw => paint(WARN.bold(), "A draw."),
            Outcome::Loss => paint(BAD.bold(), "You lose."),
        })
    }

    async fn ask(&mut self, turn: &Turn) -> Result<Choice> {
        list_moves(turn, MOST_LISTED);
        loop {
            let Some(line) = read_line().await? else {
                return Ok(Choice::Stop("You left the game.".into()));
            };
            // A move comes first, and `:undo` is there for a game that has a move named so.
            if let Some(at) = turn.find(&line) {
                return Ok(Choice::Move(at));
            }
            match &*line.trim().trim_start_matches(':').to_lowercase() {
                "" | "help" | "?" => println!("{HELP}"),
                "hint" => {
                    let advice = self.advise(&turn.position).await?;
                    println!(
                        "{}",
                        advice
                            .map_or("This position is too large to solve.".into(), |it| hint(&it))
                    );
                }
                "undo" if self.history.len() < 2 => println!("You have made no move yet."),
                "undo" => return Ok(Choice::Undo),
                "moves" => list_moves(turn, usize::MAX),
                "quit" | "exit" | "q" => return Ok(Choice::Stop("You left the game.".into())),
                _ => println!("{} is no move here. {HELP}", quoted(line.trim())),
            }
        }
    }

    async fn reply(&mut self, turn: &Turn) -> Result<Choice> {
        let chosen = match self.bot.clone() {
            Some(bot) => self.referee.bot_move(&bot, turn).await?,
            None => match self
                .advise(&turn.position)
                .await?
                .and_then(|advice| turn.find(&advice.turn.moves[advice.best?].name))
            {
                Some(best) => Ok(best),
                None => bail!(
                    "{} is too large for the solver: raise --limit, start from a smaller position, \
                     or name a bot with --against",
                    quoted(&turn.position.to_string())
                ),
            },
        };
        Ok(match chosen {
            Ok(at) => {
                let name = paint(BOLD, printable_line(&turn.moves[at].name));
                println!("{} plays {name}", self.opponent());
                Choice::Move(at)
            }
            Err(fault) => Choice::Stop(format!(
                "{} {} forfeits: {fault}",
                paint(GOOD.bold(), "You win."),
                self.opponent()
            )),
        })
    }

    async fn advise(&mut self, position: &Position) -> Result<Option<Advice>> {
        let _bar = search_bar(&mut self.referee, "thinking");
        Ok(self.referee.advise(position).await?)
    }
}

fn show(turn: &Turn) {
    println!();
    for line in printable(turn.picture.trim_matches('\n')).lines() {
        println!("  {line}");
    }
    println!("{} {}", paint(DIM, "position"), printable_line(&turn.position.to_string()));
}

fn list_moves(turn: &Turn, most: usize) {
    // A move's own spaces must not break a line.
    let names = turn.moves.iter().take(most).map(|it| printable_line(&it.name).replace(' ', "\0"));
    let more =
        (turn.moves.len() > most).then(|| format!("… ({})", count(turn.moves.len(), "move")));
    let names = names.chain(more).collect::<Vec<_>>().join(", ");
    let options = textwrap::Options::new(terminal::width() * 3 / 4).subsequent_indent("         ");
    println!("{}    {}", paint(DIM, "moves"), textwrap::fill(&names, options).replace('\0', " "));
}

fn hint(advice: &Advice) -> String {
    let best = advice.best.map(|at| quoted(&advice.turn.moves[at].name)).unwrap_or_default();
    let length = advice.value.length().map(|it| format!(" in {}", count(it as usize, "move")));
    match (advice.value.outcome(), length) {
        (Some(Outcome::Win), length) => format!("{best} wins{}.", length.unwrap_or_default()),
        (Some(Outcome::Loss), Some(length)) => {
            format!("Best play beats you{length}. {best} holds out longest.")
        }
        (Some(Outcome::Loss), None) => "Best play beats you, whatever you do.".into(),
        _ => format!("No move wins by force. {best} keeps the draw."),
    }
}

/// `None` at the end of the input.
async fn read_line() -> Result<Option<String>> {
    print!("> ");
    std::io::stdout().flush()?;
    let read = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await?;
    let line = read.transpose().context("cannot read standard input")?;
    if line.is_none() || !std::io::stdin().is_terminal() {
        println!("{}", printable_line(line.as_deref().unwrap_or_default()));
    }
    Ok(line)
}
