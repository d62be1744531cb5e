//! Corners that are not neighbours can give way together, so three chains settle each half of the hull.

type Point = (i64, i64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Falls,
    Risky,
    Safe,
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [upper, lower] = [1, -1].map(|sign| {
        let points: Vec<Point> =
            numbers[2..].chunks(2).map(|p| (sign * p[0], sign * p[1])).collect();
        let (legs, places) = points.split_at(numbers[0] as usize);
        outcomes_under(legs.to_vec(), places)
    });
    let words = upper.into_iter().zip(lower).map(|(upper, lower)| match upper.min(lower) {
        Outcome::Falls => "falls\n",
        Outcome::Risky => "risky\n",
        Outcome::Safe => "safe\n",
    });
    print!("{}", words.collect::<String>());
}

/// What happens at each place, as far as the upper half of the hull decides it.
fn outcomes_under(mut legs: Vec<Point>, places: &[Point]) -> Vec<Outcome> {
    legs.sort_unstable();
    let whole = upper_chain(legs.iter());
    let weakened = [0, 1].map(|parity| {
        let gives_way = |leg: &Point| whole.binary_search(leg).is_ok_and(|i| i % 2 == parity);
        upper_chain(legs.iter().filter(|leg| !gives_way(leg)))
    });
    let outcome = |&place: &Point| {
        if !is_under(&whole, place) {
            Outcome::Falls
        } else if weakened.iter().all(|chain| is_under(chain, place)) {
            Outcome::Safe
        } else {
            Outcome::Risky
        }
    };
    places.iter().map(outcome).collect()
}

fn upper_chain<'a>(sorted: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain = Vec::new();
    for &point in sorted {
        while matches!(chain[..], [.., a, b] if cross(a, b, point) >= 0) {
            chain.pop();
        }
        chain.push(point);
    }
    chain
}

/// Points are ordered by x and then y, so an upright edge is no special case.
fn is_under(chain: &[Point], point: Point) -> bool {
    match chain.binary_search(&point) {
        Ok(_) => true,
        Err(i) => i > 0 && i < chain.len() && cross(chain[i - 1], chain[i], point) <= 0,
    }
}

/// Positive if `c` is to the left of the line from `a` to `b`.
fn cross(a: Point, b: Point, c: Point) -> i64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}
