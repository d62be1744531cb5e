//! For each end, the window is the longest extract that would not do. Every earlier start would.

const SPECIES: usize = 100_000;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (wanted, sightings) = (numbers[1], &numbers[2..]);

    let mut counts = vec![0; SPECIES + 1];
    let (mut start, mut believed, mut extracts) = (0, 0, 0);
    for &species in sightings {
        counts[species] += 1;
        if counts[species] == 2 {
            believed += 1;
        }
        while believed >= wanted {
            if counts[sightings[start]] == 2 {
                believed -= 1;
            }
            counts[sightings[start]] -= 1;
            start += 1;
        }
        extracts += start as u64;
    }
    println!("{extracts}");
}
