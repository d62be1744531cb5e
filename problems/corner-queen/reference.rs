//! Finds the lost square of a row, a column or a diagonal by writing numbers in Fibonacci's base.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut fibonacci = vec![1, 1];
    for place in 2..90 {
        fibonacci.push(fibonacci[place - 1] + fibonacci[place - 2]);
    }
    let raised = |number| places(number, &fibonacci).iter().map(|at| fibonacci[at + 1]).sum();
    let partner = |number| match places(number, &fibonacci).last() {
        Some(lowest) if lowest % 2 == 0 => raised(number) - number,
        _ => raised(number),
    };
    for game in numbers[1..].chunks(2) {
        let (x, y) = (game[0], game[1]);
        let nearer: u64 = x.abs_diff(y).checked_sub(1).map_or(0, |before| raised(before) + 1);
        let (left, down) = (x.saturating_sub(partner(y)), y.saturating_sub(partner(x)));
        println!("{left} {down} {}", x.min(y).saturating_sub(nearer));
    }
}

/// Where the terms of `number` are in `fibonacci`, when each is as large as it can be.
fn places(mut number: u64, fibonacci: &[u64]) -> Vec<usize> {
    let mut places = Vec::new();
    while number != 0 {
        let place = fibonacci.partition_point(|&term| term <= number) - 1;
        number -= fibonacci[place];
        places.push(place);
    }
    places
}
