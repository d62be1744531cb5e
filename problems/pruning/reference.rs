//! Finds Grundy values from the top down to the ground, then the value that each bud must be given.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let parent = |bud: usize| numbers[bud - 1];
    let mut values = vec![0; n + 1];
    for bud in (2..=n).rev() {
        values[parent(bud)] ^= values[bud] + 1;
    }
    // `None` where no cut above the bud wins.
    let mut wanted: Vec<Option<u32>> = vec![None; n + 1];
    wanted[1] = Some(0);
    let mut cuts = Vec::new();
    for bud in 2..=n {
        let siblings = values[parent(bud)] ^ (values[bud] + 1);
        match wanted[parent(bud)].map(|below| below ^ siblings) {
            Some(0) => cuts.push(bud.to_string()),
            branch => wanted[bud] = branch.map(|value| value - 1),
        }
    }
    println!("{}\n{}", cuts.len(), cuts.join(" "));
}
