//! What a solution must print for a won, a lost and a drawn position.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Answers {
    pub win: Template,
    pub loss: Template,
    pub draw: Option<Template>,
}

/// An answer, which may quote the winning moves.
#[derive(Clone, Debug, Serialize)]
pub struct Template(pub String);

impl Template {
    pub fn quotes_moves(&self) -> bool {
        self.fill(&[]) != self.0
    }

    /// Fills in `{count}`, `{moves}`, `{move}` and `{move WORD}`. Other braces stay.
    pub fn fill(&self, winning_moves: &[String]) -> String {
        let value = |name: &str| match name {
            "count" => Some(winning_moves.len().to_string()),
            "moves" => Some(winning_moves.join(" ")),
            "move" => Some(winning_moves.first().cloned().unwrap_or_default()),
            _ => {
                let start = format!("{} ", name.strip_prefix("move ")?);
                let rest = winning_moves.iter().find_map(|it| it.strip_prefix(&start));
                Some(rest.unwrap_or("0").to_owned())
            }
        };
        let mut pieces = self.0.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| Some(value(name)? + rest));
            filled += &known.unwrap_or_else(|| format!("{{{piece}"));
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_known_names_are_filled_in() {
        let template = Template("{count}: {moves}; {move}; {move up} {move left} {other} {".into());
        let moves = ["down 1".to_owned(), "up 2".to_owned()];
        assert_eq!(template.fill(&moves), "2: down 1 up 2; down 1; 2 0 {other} {");
        assert!(template.quotes_moves() && !Template("{yes}".into()).quotes_moves());
    }
}
