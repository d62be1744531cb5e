//! Prints a ribbon of `a` and `b`: `ribbon LENGTH ROLLER MISPRINTS SEED`.

fn main() {
    let args: Vec<u64> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let (length, size, misprints, mut state) = (args[0], args[1], args[2], args[3]);
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) % bound) as usize
    };
    let roller: Vec<char> = (0..size).map(|_| ['a', 'b'][below(2)]).collect();
    let mut ribbon: Vec<char> = roller.into_iter().cycle().take(length as usize).collect();
    for _ in 0..misprints {
        let letter = &mut ribbon[below(length)];
        *letter = if *letter == 'a' { 'b' } else { 'a' };
    }
    println!("{length}\n{}", String::from_iter(ribbon));
}
