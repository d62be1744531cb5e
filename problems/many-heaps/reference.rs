//! A move wins if it makes the nim-sum 0.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let heaps = &numbers[1..];
    let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    match heaps.iter().position(|&heap| heap ^ sum < heap) {
        Some(at) => println!("{} {}", at + 1, heaps[at] - (heaps[at] ^ sum)),
        None => println!("lose"),
    }
}
