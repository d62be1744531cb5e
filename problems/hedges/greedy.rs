//! Makes the move that leaves it the most moves, and its opponent the fewest.

mod game;

fn main() {
    for lawn in game::Lawn::all() {
        let worth = |next: &game::Lawn| {
            let own = game::Lawn { mover: lawn.mover, ..next.clone() }.moves().len();
            own as i32 - next.moves().len() as i32
        };
        println!("{}", lawn.moves().into_iter().min_by_key(|(_, next)| -worth(next)).unwrap().0);
    }
}
