//! A position is `x y`, and a move is as in `left 2`, `down 1` or `diagonal 3`.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let square: Vec<usize> =
            line.split_whitespace().map(|it| it.parse().expect("x and y")).collect();
        let [x, y] = square[..] else { panic!("a position is two numbers, as in `9 7`") };
        let ways = [("left", 1, 0, x), ("down", 0, 1, y), ("diagonal", 1, 1, x.min(y))];
        let moves = ways.into_iter().flat_map(|(way, left, down, most)| {
            (1..=most).map(move |d| format!(r#""{way} {d}": "{} {}""#, x - left * d, y - down * d))
        });
        let picture = match x.max(y) {
            ..=24 => ". ".repeat(x) + "Q" + &format!("\n{}.", ". ".repeat(x)).repeat(y),
            _ => String::new(),
        };
        let moves = moves.collect::<Vec<_>>().join(", ");
        println!(r#"{{"moves": {{{moves}}}, "picture": {picture:?}}}"#);
    }
}
