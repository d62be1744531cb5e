//! Counts the choruses that can be heard in each year, then takes away those first heard in a divisor of it.

const MODULUS: u64 = 1_000_000_007;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, k, years, periods) = (numbers[0], numbers[1], numbers[2], &numbers[3..]);

    let mut with_period = vec![0; years + 1];
    for &period in periods {
        with_period[period] += 1;
    }
    let mut out = vec![0; years + 1];
    for (period, broods) in with_period.iter().enumerate().skip(1) {
        for year in (period..=years).step_by(period) {
            out[year] += broods;
        }
    }

    let mut factorial = vec![1; n + 1];
    for i in 1..=n {
        factorial[i] = factorial[i - 1] * i as u64 % MODULUS;
    }
    let choose_k = |broods: usize| match broods.checked_sub(k) {
        Some(rest) => {
            factorial[broods] * inverse(factorial[k] * factorial[rest] % MODULUS) % MODULUS
        }
        None => 0,
    };
    let mut choruses: Vec<u64> = out.into_iter().map(choose_k).collect();
    for year in 1..=years {
        for later in (2 * year..=years).step_by(year) {
            choruses[later] = (choruses[later] + MODULUS - choruses[year]) % MODULUS;
        }
    }
    println!("{}", choruses[1..].iter().map(u64::to_string).collect::<Vec<_>>().join(" "));
}

/// By Fermat's little theorem.
fn inverse(mut base: u64) -> u64 {
    let (mut power, mut exponent) = (1, MODULUS - 2);
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % MODULUS;
        }
        base = base * base % MODULUS;
        exponent /= 2;
    }
    power
}
