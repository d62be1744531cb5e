//! A survey in the terminal: a row for each position, or a cell for each where they are many.

use std::fmt::{self, Display, Formatter};

use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::terminal::{self, count, first_chars};
use sprague_judge::game::{Analysis, Outcome, stopped_at};

use super::{Pattern, Period, Survey};

/// A longer range is shown as cells.
const MOST_ROWS: usize = 41;
/// No table of cells is longer.
const MOST_LINES: usize = 101;
/// In a shorter range, nobody expects a period.
const SHORTEST_SEQUENCE: usize = 12;
const MOST_LISTED: usize = 30;

impl Display for Survey {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let positions = &self.found.positions;
        let searched = match self.found.searched {
            0 => String::new(),
            searched => paint(DIM, format!(" · searched {}", count(searched, "position"))),
        };
        writeln!(out, "{}{searched}", paint(BOLD, printable_line(&self.problem)))?;
        match (&self.axes()[..], &self.pattern) {
            (&[(first, size)], Some(pattern)) if size > MOST_ROWS => {
                pattern.range(out, positions, first)?;
            }
            (&[rows, columns], Some(pattern)) => pattern.grid(out, positions, rows, columns)?,
            _ => write!(out, "{}", rows(positions))?,
        }
        let mut notes = Vec::new();
        if let Some(pattern) = &self.pattern {
            let lost = positions.iter().filter(|it| it.outcome == Some(Outcome::Loss));
            let lost = list(lost.map(|it| printable_line(&it.position)));
            notes.push(format!("Lost for the player to move: {lost}"));
            notes.extend(pattern.notes(positions.len()));
        }
        if let Some(reach) = &self.found.stopped {
            let flag = if reach.out_of_memory { "--memory" } else { "--limit" };
            let stopped = stopped_at(reach);
            notes.push(format!("Not all is known: {stopped}. Raise {flag} to go further."));
        }
        if !notes.is_empty() {
            writeln!(out, "\n{}", textwrap::fill(&notes.join("\n"), terminal::width()))?;
        }
        Ok(())
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.take(MOST_LISTED + 1).collect();
    if let Some(more) = items.get_mut(MOST_LISTED) {
        *more = "…".into();
    }
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

fn rows(positions: &[Analysis]) -> Table {
    let has_grundy = positions.iter().any(|it| it.grundy.is_some());
    let has_length = positions.iter().any(|it| it.length.is_some());
    let has_moves =
        positions.iter().any(|it| it.outcome != Some(Outcome::Loss) && it.winning_moves.is_some());
    let shown = |cells: [String; 5]| {
        let cells = cells.into_iter().zip([true, true, has_grundy, has_length, has_moves]);
        cells.filter_map(|(cell, is_shown)| is_shown.then_some(cell))
    };
    let names = ["position", "outcome", "Grundy", "best play", "winning moves"];
    let mut table = Table::with_header(shown(names.map(String::from)));
    for it in positions {
        let outcome = match it.outcome {
            Some(Outcome::Win) => paint(GOOD, "win"),
            Some(Outcome::Loss) => paint(BAD, "loss"),
            Some(Outcome::Draw) => paint(WARN, "draw"),
            None => "?".into(),
        };
        let is_fixed = it.length > Some(1)
            && it.shortest_game.is_some()
            && it.shortest_game == it.longest_game;
        let always = if is_fixed { paint(DIM, ", as is any game") } else { String::new() };
        let length = it.length.map(|length| count(length as usize, "move") + &always);
        let names =
            |moves: &[String]| first_chars(&list(moves.iter().map(|it| printable_line(it))), 200);
        let moves = match (&it.winning_moves, &it.drawing_moves) {
            (_, Some(moves)) if !moves.is_empty() => {
                paint(DIM, format!("to draw: {}", names(moves)))
            }
            (Some(moves), _) if moves.is_empty() => String::new(),
            (Some(moves), _) => names(moves),
            (None, _) => "?".into(),
        };
        let grundy = it.grundy.map(|value| value.to_string()).unwrap_or_default();
        let position = first_chars(&printable_line(&it.position), 80);
        table.row(shown([position, outcome, grundy, length.unwrap_or_default(), moves]));
    }
    table
}

/// A loss stands out.
fn cell(analysis: &Analysis, as_grundy: bool, width: usize) -> String {
    let text = match (analysis.grundy.filter(|_| as_grundy), analysis.outcome) {
        (Some(value), _) => &value.to_string(),
        (None, Some(Outcome::Loss)) => "●",
        (None, Some(Outcome::Win)) => "·",
        (None, Some(Outcome::Draw)) => "=",
        (None, None) => "?",
    };
    let text = format!("{text:>width$}");
    if analysis.outcome == Some(Outcome::Loss) { paint(BAD.bold(), text) } else { text }
}

fn digits(numbers: impl IntoIterator<Item = i64>) -> usize {
    numbers.into_iter().map(|number| number.to_string().len()).max().unwrap_or(1)
}

fn legend(as_grundy: bool) -> &'static str {
    if as_grundy { "Grundy values" } else { "● loss  · win  = draw" }
}

impl Pattern {
    fn cell_width(&self, positions: &[Analysis]) -> usize {
        digits(
            positions
                .iter()
                .filter_map(|it| it.grundy)
                .max()
                .filter(|_| self.has_grundy)
                .map(i64::from),
        )
    }

    /// Each line is a whole number of periods, so that a column holds one value.
    fn range(&self, out: &mut Formatter<'_>, positions: &[Analysis], first: i64) -> fmt::Result {
        let label = digits([first, first + positions.len() as i64 - 1]);
        let width = self.cell_width(positions) + 1;
        let room = (terminal::width() - 4).saturating_sub(label) / (width + 1);
        let across = match self.period.map(|period| period.length).filter(|&it| it <= room) {
            Some(length) => length * (12 / length).max(1),
            None if room >= 20 => 20,
            None => room.clamp(1, 10),
        };
        let marked = if self.exceptions.is_empty() { "" } else { "; * marks an exception" };
        writeln!(out, "{}", paint(DIM, format!("  {}{marked}", legend(self.has_grundy))))?;
        for (line, some) in positions.chunks(across).enumerate().take(MOST_LINES) {
            let start = first + (line * across) as i64;
            let cells = (start..).zip(some).map(|(number, it)| {
                let mark = if self.exceptions.binary_search(&number).is_ok() { "*" } else { " " };
                cell(it, self.has_grundy, width) + mark
            });
            let number = paint(DIM, format!("{start:>label$}"));
            writeln!(out, "  {number} {}", cells.collect::<String>().trim_end())?;
        }
        cut(out, positions.len() > across * MOST_LINES)
    }

    /// The first range goes down, and the second across.
    fn grid(
        &self,
        out: &mut Formatter<'_>,
        positions: &[Analysis],
        (first_row, rows): (i64, usize),
        (first_column, columns): (i64, usize),
    ) -> fmt::Result {
        let label = digits([first_row, first_row + rows as i64 - 1]);
        let room = (terminal::width() - 3).saturating_sub(label);
        let heading = digits([first_column, first_column + columns as i64 - 1]);
        let wide = self.cell_width(positions).max(heading) + 1;
        let as_grundy = self.has_grundy && wide * columns <= room;
        let width = [wide, 2].into_iter().find(|width| width * columns <= room).unwrap_or(1);
        let shown = columns.min(room / width);
        let every = [1, 5, 10].into_iter().find(|every| every * width > heading).unwrap_or(25);
        let numbers = (first_column..).take(shown).step_by(every);
        let numbers =
            numbers.map(|number| format!("{:<1$}", format!("{number:>width$}"), every * width));
        let (legend, numbers) = (legend(as_grundy), numbers.collect::<String>());
        writeln!(
            out,
            "{}",
            paint(DIM, format!("  {legend}\n  {:label$} {}", "", numbers.trim_end()))
        )?;
        for (number, row) in (first_row..).zip(positions.chunks(columns)).take(MOST_LINES) {
            let cells: String = row[..shown].iter().map(|it| cell(it, as_grundy, width)).collect();
            writeln!(out, "  {} {cells}", paint(DIM, format!("{number:>label$}")))?;
        }
        cut(out, shown < columns || rows > MOST_LINES)
    }

    pub(super) fn notes(&self, positions: usize) -> Vec<String> {
        let what = if self.has_grundy { "Grundy values" } else { "outcomes" };
        let repeat = |what: &str, Period { from, length }| {
            format!("The {what} repeat every {length} from {from}")
        };
        if let Some(periods) = self.periods {
            let found = ["rows", "columns"].into_iter().zip(periods);
            let found = found.filter_map(|(what, period)| Some(repeat(what, period?)));
            return found.map(|said| said + ": seen in this grid, and not proved.").collect();
        }
        let Some(last) = self.seen_up_to else { return Vec::new() };
        let seen =
            |what, period| format!("{}: seen up to {last}, and not proved.", repeat(what, period));
        let mut notes = vec![match self.period {
            Some(period) => seen(what, period),
            None if positions < SHORTEST_SEQUENCE => return Vec::new(),
            None => format!("No period of the {what} is seen up to {last}."),
        }];
        if !self.exceptions.is_empty() {
            notes.push(format!(
                "The exceptions: {}",
                list(self.exceptions.iter().map(i64::to_string))
            ));
        }
        let other = self.outcome_period.filter(|_| self.outcome_period != self.period);
        notes.extend(other.map(|period| seen("outcomes", period)));
        notes
    }
}

fn cut(out: &mut Formatter<'_>, is_cut: bool) -> fmt::Result {
    match is_cut {
        true => writeln!(out, "{}", paint(DIM, "  … --plot and --format json show it all")),
        false => Ok(()),
    }
}
