//! The player to move loses when n - 1 is a multiple of k + 1.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for game in numbers[1..].chunks(2) {
        let (matches, most) = (game[0], game[1]);
        println!("{}", (matches - 1) % (most + 1));
    }
}
