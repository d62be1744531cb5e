//! A heap is won if some move leaves a lost one.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (card, heaps) = numbers[2..].split_at(numbers[0]);
    let mut won: Vec<bool> = Vec::new();
    for heap in 0..=*heaps.iter().max().unwrap() {
        won.push(card.iter().any(|&take| take <= heap && !won[heap - take]));
    }
    let winners: Vec<&str> =
        heaps.iter().map(|&heap| if won[heap] { "first" } else { "second" }).collect();
    println!("{}", winners.join("\n"));
}
