//! Prints legs on a parabola and just inside it, with places close to them: `bowl CORNERS INNER PLACES SEED`.

fn main() {
    let args: Vec<i64> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let (corners, inner, places, mut state) = (args[0], args[1], args[2], args[3]);
    // The generator of Park and Miller.
    let mut below = |bound: i64| {
        state = state * 48271 % 2147483647;
        state % bound
    };
    let point = |x: i64, above: i64| format!("{x} {}", x * x + above);

    // Corners are two apart, so an edge is 1 above the parabola, and a chord that skips a corner up to 4.
    let mut legs: Vec<String> = (0..corners).map(|i| point(2 * i - corners, 0)).collect();
    legs.extend((1..=inner).map(|i| point(2 * i - corners, 1 + below(4))));
    for i in 1..legs.len() {
        legs.swap(i, below(i as i64 + 1) as usize);
    }
    println!("{} {places}\n{}", legs.len(), legs.join("\n"));
    for _ in 0..places {
        println!("{}", point(below(2 * corners) - corners, below(7) - 1));
    }
}
