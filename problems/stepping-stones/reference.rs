//! Each stone is best reached from the first stone that reaches it.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let mut from = vec![0, 0];
    for stone in 1..n {
        from.resize(from.len().max(n.min(stone + numbers[stone]) + 1), stone);
    }
    let back = std::iter::successors(Some(n), |&stone| Some(from[stone]).filter(|&it| it > 1));
    let mut route: Vec<String> = back.map(|stone| stone.to_string()).collect();
    route.reverse();
    println!("{}\n{}", route.len(), route.join(" "));
}
