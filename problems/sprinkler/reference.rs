//! Prefix sums over one lap, there and back.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut read = || numbers.next().unwrap();
    let (n, bills) = (read() as usize, read());
    let beds: Vec<u64> = (0..n).map(|_| read()).collect();

    let mut sums = vec![0];
    for water in beds.iter().chain(beds[1..n - 1].iter().rev()) {
        sums.push(sums.last().unwrap() + water);
    }
    let lap = sums.len() as u64 - 1;
    let used = |minutes: u64| minutes / lap * sums[lap as usize] + sums[(minutes % lap) as usize];

    let mut output = String::new();
    for _ in 0..bills {
        let (first, last) = (read(), read());
        output += &format!("{}\n", used(last) - used(first - 1));
    }
    print!("{output}");
}
