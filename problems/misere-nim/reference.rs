//! Play as in Nim, unless the other heaps are single stones: then leave an odd number of those.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let n = numbers.next().unwrap();
        let heaps: Vec<usize> = numbers.by_ref().take(n).collect();
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let big = heaps.iter().filter(|&&heap| heap > 1).count();
        let take = |&heap: &usize| {
            let others = sum ^ heap;
            let another_is_big = big > usize::from(heap > 1);
            let left = if another_is_big { others } else { 1 - others };
            heap.saturating_sub(left).to_string()
        };
        println!("{}", heaps.iter().map(take).collect::<Vec<_>>().join(" "));
    }
}
