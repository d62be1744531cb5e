//! Always leaves a multiple of k + 1 ones in each binary column of the heaps.

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let mut read = || -> Vec<usize> {
        lines.next().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
    };
    let k = read()[1];
    let mut heaps = read();
    if balanced(&heaps, k) == heaps {
        println!("second");
        heaps = read();
    } else {
        println!("first");
    }
    loop {
        heaps = balanced(&heaps, k);
        println!("{}", heaps.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
        if heaps.iter().all(|&heap| heap == 0) {
            return;
        }
        heaps = read();
    }
}

/// The heaps after a winning move, or as they are if there is none.
fn balanced(heaps: &[usize], k: usize) -> Vec<usize> {
    let mut after = heaps.to_vec();
    // Heaps that have lost a higher bit. Their lower bits are 0 until a column needs them.
    let mut free: Vec<usize> = Vec::new();
    for bit in (0..30).rev().map(|place| 1 << place) {
        let ones: Vec<usize> = (0..after.len()).filter(|&at| after[at] & bit != 0).collect();
        let extra = ones.len() % (k + 1);
        if extra + free.len() > k {
            free[..k + 1 - extra].iter().for_each(|&at| after[at] |= bit);
        } else {
            ones[..extra].iter().for_each(|&at| after[at] &= !(2 * bit - 1));
            free.extend(&ones[..extra]);
        }
    }
    after
}
