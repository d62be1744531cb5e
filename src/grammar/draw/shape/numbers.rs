//! The numbers that take longest to factorise, and to list the divisors of.

/// As the bases of Miller and Rabin's test, they decide every number of 64 bits.
const PRIMES: [u64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

fn in_64_bits(number: i128) -> u64 {
    number.clamp(2, u64::MAX.into()) as u64
}

pub fn prime_up_to(most: i128) -> i128 {
    (2..=in_64_bits(most)).rev().find(|&number| is_prime(number)).unwrap_or(2).into()
}

fn is_prime(number: u64) -> bool {
    if let Some(&factor) = PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    PRIMES.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            times(times(power, power), if (odd >> bit) & 1 == 1 { base } else { 1 })
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

pub fn most_divisible_up_to(most: i128) -> i128 {
    /// The most divisors, and a number that has them. Exponents need never rise with the primes.
    fn best(most: u64, primes: &[u64], highest_exponent: u32) -> (u64, u64) {
        let Some((&prime, later)) = primes.split_first() else { return (1, 1) };
        let with_exponent = |exponent| {
            let power = prime.pow(exponent);
            let (divisors, rest) = best(most / power, later, exponent);
            (divisors * u64::from(exponent + 1), rest * power)
        };
        (1..=most.ilog(prime).min(highest_exponent)).map(with_exponent).max().unwrap_or((1, 1))
    }
    best(in_64_bits(most), &PRIMES, u32::MAX).1.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_counting_divisors() {
        let divisors = |number: i128| (1..=number).filter(|it| number % it == 0).count();
        let (mut prime, mut most) = (2, 0);
        for number in 2..4000 {
            prime = if divisors(number) == 2 { number } else { prime };
            most = most.max(divisors(number));
            assert_eq!(prime_up_to(number), prime);
            assert_eq!(divisors(most_divisible_up_to(number)), most);
        }
        assert_eq!(prime_up_to(10i128.pow(18)), 10i128.pow(18) - 11);
    }
}
