//! Moves by chance, from the seed that the judge gives it.

mod game;

fn main() {
    let mut state: u64 = std::env::var("SPRAGUE_SEED").map_or(1, |seed| seed.parse().unwrap());
    for lawn in game::Lawn::all() {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let moves = lawn.moves();
        println!("{}", moves[(state >> 33) as usize % moves.len()].0);
    }
}
