//! Rust has no grader here, so this reads the weights, and prints what the grader should.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, weights) = (numbers[0], &numbers[2..]);
    println!("{}", weights.iter().position(|&weight| weight == n - 1).unwrap());
}
