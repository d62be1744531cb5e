//! `best[day]` is the most that the days up to it can earn. Each day tries every number of jars.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (days, capacity, upset, prices) = (numbers[0], numbers[1], numbers[2], &numbers[3..]);

    let mut best: Vec<u64> = vec![0; days + 1];
    for day in 1..=days {
        best[day] = best[day - 1];
        for jars in 1..=capacity.min(day) {
            let earlier = best[day.saturating_sub(jars + upset)];
            best[day] = best[day].max(earlier + (jars * prices[day - 1]) as u64);
        }
    }
    println!("{}", best[days]);
}
