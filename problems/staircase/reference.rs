//! Nim on the odd steps, each of which can also grow by what lies on the step above.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let n = numbers.next().unwrap();
        let steps: Vec<usize> = numbers.by_ref().take(n).collect();
        let sum = steps.iter().step_by(2).fold(0, |sum, marbles| sum ^ marbles);
        // An odd step, and the one above it if there is one.
        let can_balance = |pair: &&[usize]| sum != 0 && pair[0] ^ sum <= pair.iter().sum();
        println!("{}", steps.chunks(2).filter(can_balance).count());
    }
}
