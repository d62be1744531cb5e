//! The standings and the cross-table, in the terminal.

use std::fmt::{self, Display, Formatter};

use sprague_base::terminal::style::{BOLD, DIM, paint};
use sprague_base::terminal::table::Table;
use sprague_base::terminal::{self, count, first_chars};

use super::Standings;

/// A wider cross-table fits no terminal.
const MOST_COLUMNS: usize = 16;

impl Standings {
    pub(super) fn summary(&self) -> String {
        let (bots, games) = (count(self.bots.len(), "bot"), count(self.games.len(), "game"));
        format!("{bots} · {games} · seed {}", self.seed)
    }

    /// What a reader should know before trusting the order.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for bot in self.bots.iter().filter(|bot| bot.forfeits > 0) {
            let first =
                self.games.iter().find(|it| it.forfeit.is_some() && it.loser() == Some(&bot.name));
            let reason = first.and_then(|game| game.reason.lines().next()).unwrap_or_default();
            notes.push(format!("{} ({})", first_chars(reason, 300), count(bot.forfeits, "game")));
        }
        let pairs = self.undecided_neighbours().map(|[one, other]| format!("{one} and {other}"));
        let pairs = pairs.collect::<Vec<_>>().join("; ");
        if !pairs.is_empty() {
            notes.push(format!(
                "These games cannot tell apart {pairs}. For more evidence, raise --rounds and --opening."
            ));
        }
        if self.distinct_games < self.games.len() {
            let repeats = count(self.games.len() - self.distinct_games, "game");
            notes.push(format!("{repeats} repeated another move for move: --opening varies them."));
        }
        notes
    }
}

impl Display for Standings {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} · {}", paint(BOLD, &self.problem), self.summary())?;
        let columns = if self.bots.len() <= MOST_COLUMNS { self.bots.len() } else { 0 };
        let names = ["", "bot", "rating", "won", "drawn", "lost", ""].map(String::from);
        let names = names.into_iter().chain((1..=columns).map(|rank| format!("v {rank}")));
        let mut table =
            Table::with_header(names).align_right([0].into_iter().chain(3..7 + columns));
        for (at, bot) in self.bots.iter().enumerate() {
            let margin = paint(DIM, format!("± {}", bot.rating.margin));
            let counts =
                [bot.total.wins, bot.total.draws, bot.total.losses].map(|it| it.to_string());
            let against = bot.against[..columns].iter().enumerate();
            let against =
                against.map(|(other, it)| if other == at { paint(DIM, "·") } else { it.points() });
            let start = [
                (at + 1).to_string(),
                bot.name.clone(),
                format!("{:>4} {margin}", bot.rating.rating),
            ];
            table.row(start.into_iter().chain(counts).chain([String::new()]).chain(against));
        }
        write!(out, "{table}")?;
        let mut notes = self.notes();
        notes
            .extend((columns == 0).then(|| "--replays writes a page with the cross-table.".into()));
        if !notes.is_empty() {
            let options = textwrap::Options::new(terminal::width());
            writeln!(out, "\n{}", textwrap::fill(&notes.join("\n"), options))?;
        }
        Ok(())
    }
}
