//! A clash is a place whose letter differs from the one a roller later. Z-functions give the first
//! and the last clash, and hashes say whether there is any between them.

const MODULUS: u128 = (1 << 61) - 1;
const BASE: u128 = 911_382_323_972_663_557;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let ribbon = input.split_whitespace().nth(1).unwrap().as_bytes();
    let n = ribbon.len();
    let forwards = z_function(ribbon);
    let backwards = z_function(&ribbon.iter().rev().copied().collect::<Vec<_>>());

    let (mut hashes, mut powers) = (vec![0], vec![1]);
    for (i, &letter) in ribbon.iter().enumerate() {
        hashes.push((hashes[i] * BASE + u128::from(letter)) % MODULUS);
        powers.push(powers[i] * BASE % MODULUS);
    }
    let hash = |start: usize, end: usize| {
        (hashes[end] + (MODULUS - hashes[start]) * powers[end - start]) % MODULUS
    };

    let possible = |&size: &usize| {
        let first = forwards[size];
        if first + size == n {
            return true;
        }
        let last = n - size - backwards[size] - 1;
        if first == last {
            return first < size || last + 2 * size >= n;
        }
        last == first + size
            && ribbon[first] == ribbon[last + size]
            && hash(first + 1, last) == hash(last + 1, last + size)
    };
    let sizes: Vec<String> = (1..=n).filter(possible).map(|size| size.to_string()).collect();
    println!("{}\n{}", sizes.len(), sizes.join(" "));
}

/// For each shift from 1 to the text's length, how many letters from there match the text's start.
fn z_function(text: &[u8]) -> Vec<usize> {
    let mut z = vec![0; text.len() + 1];
    let (mut start, mut end) = (0, 0);
    for shift in 1..text.len() {
        if shift < end {
            z[shift] = z[shift - start].min(end - shift);
        }
        while text.get(shift + z[shift]) == Some(&text[z[shift]]) {
            z[shift] += 1;
        }
        if shift + z[shift] > end {
            (start, end) = (shift, shift + z[shift]);
        }
    }
    z
}
