//! Reverses parts of the round for as long as that shortens it.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let houses: Vec<&[u32]> = numbers[1..].chunks(2).collect();
    let way = |from: usize, to: usize| {
        houses[from][0].abs_diff(houses[to][0]) + houses[from][1].abs_diff(houses[to][1])
    };
    let n = houses.len();
    let mut round: Vec<usize> = (0..n).collect();
    let mut is_shorter = true;
    while std::mem::take(&mut is_shorter) {
        for (first, last) in (1..n).flat_map(|first| (first + 1..n).map(move |last| (first, last))) {
            let (before, after) = (round[first - 1], round[(last + 1) % n]);
            let old = way(before, round[first]) + way(round[last], after);
            if way(before, round[last]) + way(round[first], after) < old {
                round[first..=last].reverse();
                is_shorter = true;
            }
        }
    }
    println!("{}", round.iter().map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(" "));
}
