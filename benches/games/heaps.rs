//! Rules as one would first write them. A move takes 1 to 3 stones from one of the heaps.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let heaps: Vec<u32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut moves = Vec::new();
        for (at, &heap) in heaps.iter().enumerate() {
            for taken in 1..=heap.min(3) {
                let mut after = heaps.clone();
                after[at] -= taken;
                let after: Vec<_> = after.iter().map(u32::to_string).collect();
                moves.push(format!(r#""{at} {taken}": "{}""#, after.join(" ")));
            }
        }
        println!(r#"{{"moves": {{{}}}}}"#, moves.join(", "));
    }
}
