//! The moves of each position, and a picture with the rows and the columns numbered.

mod game;

fn main() {
    for lawn in game::Lawn::all() {
        let moves = lawn.moves().into_iter().map(|(name, next)| {
            let rows: Vec<_> = next.rows.iter().map(String::from_iter).collect();
            format!(r#""{name}": "{} {}""#, rows.join("/"), next.mover)
        });
        let mut picture: String =
            (1..=lawn.rows[0].len()).map(|column| format!(" {column}")).collect();
        for (number, row) in (1..).zip(&lawn.rows) {
            picture += &format!("\n{number}");
            picture.extend(row.iter().flat_map(|&square| [' ', square]));
        }
        let (moves, picture) = (moves.collect::<Vec<_>>().join(", "), format!(" {picture}"));
        println!(r#"{{"moves": {{{moves}}}, "picture": {picture:?}}}"#);
    }
}
