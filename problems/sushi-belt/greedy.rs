//! Takes the best plate in reach.

mod game;

fn main() {
    for belt in game::Belt::all() {
        println!("{}", belt.best(|at| belt.plates[at]));
    }
}
