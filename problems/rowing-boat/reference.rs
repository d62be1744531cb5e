//! A round trip moves one walker fewer than the boat holds, and the last crossing moves a full boat.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let (walkers, seats) = (numbers.next().unwrap(), numbers.next().unwrap());
    let round_trips = walkers.saturating_sub(seats).div_ceil(seats - 1);
    println!("{}", 2 * round_trips + 1);
}
